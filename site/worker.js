// Python, with the project in its memory. It answers one request at a time.

import { filesOf, split } from "./framing.js";

const LIBRARY = "/m6spell"; // as in tools/site/parts.py
let python, site;

// Typst asks the time zone through `eval`, which this worker is forbidden. No other text is run.
self.eval = (script) => {
  if (script.includes("timeZone")) return "UTC";
  throw new EvalError(script);
};

/** Python cannot wait for a promise, but a worker may wait for a request. */
function fetchNow(address, body) {
  const request = new XMLHttpRequest();
  request.open(body ? "POST" : "GET", address, false);
  request.responseType = "arraybuffer";
  request.send(body);
  return request.status === 200 ? request.response : null;
}

function write(path, data) {
  python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  python.FS.writeFile(path, data, { canOwn: true });
}

function unbundle(buffer) {
  for (const [name, data] of filesOf(...split(buffer))) write(`${LIBRARY}/${name}`, data);
}

function fetchPart(name) {
  postMessage({ doing: "Getting ready…" });
  const bundle = fetchNow(`${name}.bundle`);
  if (bundle) unbundle(bundle);
  postMessage({ doing: "Working…" });
  return Boolean(bundle);
}

/** Makes a folder hold only these files. */
function mirror(folder, files) {
  const { FS } = python;
  const empty = (parent) => {
    for (const name of FS.readdir(parent).filter((each) => each !== "." && each !== "..")) {
      const path = `${parent}/${name}`;
      if (!FS.isDir(FS.stat(path).mode)) FS.unlink(path);
      else empty(path), FS.rmdir(path);
    }
  };
  empty(folder);
  for (const [name, data] of files) write(`${folder}/${name}`, data);
}

async function start({ home, root, later }) {
  const bundle = fetch("python.bundle").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  python = await loadPyodide({ env: { PYTHONPATH: LIBRARY } });
  unbundle(await bundle);
  python.FS.mkdirTree(home);
  python.registerJsModule("m6spell_page", {
    ask: (name, call) => fetchNow(`${root}.call/${name}`, call),
    limit: (seconds, reason) => postMessage({ limit: { seconds, reason } }),
  });
  python.pyimport("importlib").invalidate_caches();
  python.pyimport("m6spell.browser.parts").put_off(later, fetchPart);
  site = python.pyimport("m6spell.browser.site").Site(home, root);
  return {};
}

function answer({ home, stored, body, ...asked }) {
  if (stored) mirror(home, stored);
  const bytes = python.toPy(new Uint8Array(body));
  const answered = site.answer(JSON.stringify(asked), bytes);
  const [head, content] = answered.toJs();
  bytes.destroy();
  answered.destroy();
  return { ...JSON.parse(head), body: content.buffer };
}

onmessage = async ({ data }) => {
  try {
    const done = site ? answer(data) : await start(data);
    postMessage({ done }, done.body ? [done.body] : []);
  } catch (problem) {
    console.error(problem);
    postMessage({ crashed: String(problem) });
  }
};
