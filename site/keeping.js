// Saying where the project is, and taking it out and in as a ZIP file.

import * as store from "./store.js";

const MOST_BYTES = 500_000_000; // as DOCUMENT_BYTES in m6spell/model/limits.py
const byId = (id) => document.getElementById(id);
const header = (response, name) => new Headers(response.headers).get(name);
const isAhead = (state) => state && state.version !== state.copied?.version;

export function refusalIn(response) {
  const page = new TextDecoder().decode(response.body);
  const html = page.slice(page.indexOf("<main")); // this page allows no style from the head
  return new DOMParser().parseFromString(html, "text/html").getElementById("refusal");
}

async function tell() {
  const state = await store.state();
  const at = state?.copied?.at;
  const when = at && new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const changed = isAhead(state) ? ", and changed since" : "";
  byId("downloaded").textContent = at ? `Downloaded ${when}${changed}.` : "Never downloaded.";
  byId("downloaded").className = isAhead(state) ? "warning" : "";
  byId("lasting").textContent = (await navigator.storage.persisted?.())
    ? "The browser has agreed not to clear them by itself."
    : "The browser may also clear them by itself, if space runs short or you stay away for long.";
}

function refuse(reason) {
  byId("refused").replaceChildren(reason);
  if (!byId("project").open) byId("project").showModal();
}

async function download(engine) {
  const response = await engine.request({ path: "project.zip" });
  if (response.status !== 200) return refuse(refusalIn(response));
  const href = URL.createObjectURL(new Blob([response.body], { type: "application/zip" }));
  const download = decodeURIComponent(header(response, "File-Name"));
  Object.assign(document.createElement("a"), { href, download }).click();
  await store.noteCopy(response.version, Date.now()).catch(() => {}); // a full store must not stop it
  tell();
  return true;
}

export async function openProject(engine, file) {
  const response = await engine.request({ method: "POST", path: "project.zip", body: await file.arrayBuffer() });
  if (response.status === 204) await store.noteCopy(response.version, null);
  return response;
}

export function showKeeping(engine, show) {
  byId("download").onclick = byId("download-too").onclick = () => download(engine);
  byId("more").onclick = () => refuse("");
  byId("choose").onclick = () => byId("zip").click();
  byId("zip").onchange = async ({ target }) => {
    const [file] = target.files;
    target.value = ""; // so that the same file can be chosen again
    if (!file) return;
    if (file.size > MOST_BYTES) return refuse(`That is over the limit of ${MOST_BYTES / 1e6} MB.`);
    byId("project").close();
    if (isAhead(await store.state()) && !(await download(engine))) return;
    const response = await openProject(engine, file);
    if (response.status !== 204) return refuse(refusalIn(response));
    sessionStorage.setItem("m6spell notice", decodeURIComponent(header(response, "Notice")));
    show("library");
    tell();
  };
  const tabs = new BroadcastChannel(`m6spell kept ${location.pathname}`);
  tabs.onmessage = tell;
  engine.addEventListener("kept", () => tell().then(() => tabs.postMessage("")));
  // Some browsers put the question to the author, who now has something to lose.
  engine.addEventListener("kept", () => navigator.storage.persist?.().then(tell), { once: true });
  byId("keeping").hidden = false;
  tell();
}
