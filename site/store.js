// The project in the browser's storage: each file's bytes by its name, and a version of them all.
// A change is one transaction, so a tab that closes leaves all of it or none.

const NAME = `m6spell ${new URL(".", import.meta.url).pathname}`;
const result = (request) =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
let opening;

function database() {
  if (opening) return opening;
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => ["files", "facts"].forEach((each) => request.result.createObjectStore(each));
  request.onsuccess = () => (request.result.onclose = () => (opening = null));
  request.onerror = () => (opening = null);
  return (opening = result(request));
}

/** Resolves with what `work` gives, once all that it wrote is on the disk. */
async function transact(mode, work) {
  const transaction = (await database()).transaction(["files", "facts"], mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("it was stopped"));
  });
  const working = work(transaction.objectStore("files"), transaction.objectStore("facts"));
  working.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([working, ended]))[0];
}

/** The version, and when and at which version the author last had a copy. Null at a first visit. */
export const state = () => transact("readonly", async (_, facts) => (await result(facts.get("state"))) ?? null);

/** The version now, with every file unless it is the one that is `known`. */
export const since = (known) =>
  transact("readonly", async (files, facts) => {
    const version = (await result(facts.get("state")))?.version ?? null;
    if (version === known) return { version };
    const [names, contents] = await Promise.all([result(files.getAllKeys()), result(files.getAll())]);
    return { version, files: names.map((name, at) => [name, contents[at]]) };
  });

/** Gives the new version; or null, having written nothing, if the stored one is not `known`. */
export const keep = (known, changed) =>
  transact("readwrite", async (files, facts) => {
    const before = await result(facts.get("state"));
    if ((before?.version ?? null) !== known) return null;
    for (const [name, data] of changed) data ? files.put(data, name) : files.delete(name);
    const version = crypto.randomUUID();
    facts.put({ ...before, version }, "state");
    return version;
  });

/** `at` is null for a project that came from elsewhere, and has not been downloaded. */
export const noteCopy = (version, at) =>
  transact("readwrite", async (_, facts) => {
    facts.put({ ...(await result(facts.get("state"))), copied: { version, at } }, "state");
  });
