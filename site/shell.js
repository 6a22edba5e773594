// The page that stays: it starts Python, and holds the app's screens in a frame.

import { Engine } from "./engine.js";
import { openProject, refusalIn, showKeeping } from "./keeping.js";
import * as store from "./store.js";

const SLOW = 700; // milliseconds, after which work is shown
const SITE = new URL(".", import.meta.url).href;
const byId = (id) => document.getElementById(id);
const workers = navigator.serviceWorker;
const registration = await workers.ready;

/** A version that is waiting takes over now, unless another tab is using the old. */
async function takeNewVersion() {
  if (!registration.waiting) return;
  await new Promise((resolve) => {
    workers.oncontrollerchange = () => location.reload();
    workers.onmessage = resolve;
    setTimeout(resolve, 5000);
    registration.waiting.postMessage("take over");
  });
}

/** Has the service worker store a file. */
async function fetchAhead(name) {
  const response = await fetch(name, { method: "HEAD" });
  if (response.ok) return;
  registration.update().catch(() => {}); // the host may have moved on to another version
  throw new Error("Not all of it arrived. Check the connection and this device's free space, then load the page again.");
}

async function fetchFirst({ first, size }) {
  const news = new BroadcastChannel(`m6spell ${SITE} `);
  let arrived = 0;
  news.onmessage = ({ data }) => {
    byId("loaded").value = (arrived += data.arrived) / size;
    byId("step").textContent = `Loading ${Math.round(size / 1e6)} MB, for this first visit only…`;
  };
  await Promise.all(first.map(fetchAhead));
  news.close();
  byId("loaded").removeAttribute("value");
  byId("step").textContent = "Starting…";
}

async function fetchRest({ later }) {
  const say = (words) => (byId("offline").textContent = words);
  say("The last parts are still arriving, so stay online for now.");
  try {
    for (const name of later) await fetchAhead(name);
    say("m6spell now works offline too.");
    document.body.dataset.whole = true;
  } catch {
    say("Some parts have not arrived, so printing and reading PDFs still need a connection.");
    addEventListener("online", () => fetchRest({ later }), { once: true });
  }
}

function showWork(engine) {
  let timer;
  const draw = () => {
    const { job } = engine;
    if (!job) {
      timer = void clearTimeout(timer);
      byId("working").hidden = true;
      return;
    }
    timer ??= setTimeout(() => (byId("working").hidden = false), SLOW);
    byId("doing").textContent = job.doing;
    byId("cancel").disabled = Boolean(job.isFinal);
    if (job.share) byId("share").value = job.share;
    else byId("share").removeAttribute("value");
  };
  engine.addEventListener("job", draw);
  byId("cancel").onclick = () => engine.cancel();
}

/** Gives a function that shows one of the app's addresses. The tab's own follows the screen's. */
function frameFor(root) {
  const frame = Object.assign(document.createElement("iframe"), { title: "m6spell", name: "screen" });
  const follow = () => {
    const { URL: address = "", title, documentElement } = frame.contentDocument ?? {};
    if (!address.startsWith(root)) return;
    const hash = `#${address.slice(root.length)}`;
    if (hash !== location.hash) history.replaceState(null, "", hash);
    document.title = title;
    document.documentElement.dataset.theme = documentElement?.dataset.theme ?? "";
  };
  const show = (path) => {
    const address = URL.canParse(path, root) ? new URL(path, root).href : root;
    frame.contentWindow.location.replace(address.startsWith(root) ? address : root);
  };
  frame.onload = () => {
    if (frame.contentDocument?.URL === "about:blank") return;
    byId("starting").hidden = true;
    frame.contentWindow.focus();
    follow();
  };
  setInterval(follow, 250); // a screen changes its address without an event
  addEventListener("hashchange", () => show(location.hash.slice(1)));
  addEventListener("message", ({ source, origin, data }) => {
    if (source === frame.contentWindow && origin === location.origin && data.show !== undefined) show(data.show);
  });
  byId("screens").append(frame);
  return [show, new Promise((resolve) => frame.addEventListener("load", resolve))];
}

async function start() {
  await takeNewVersion();
  const about = await (await fetch("about")).json();
  await fetchFirst(about);
  const root = `${SITE}tab/${about.tab}/`;
  const engine = new Engine(root, about.later.map((name) => name.replace(".bundle", "")));
  workers.onmessage = async ({ data, ports: [port] }) => {
    if (!port) return;
    const [, call] = data.path.match(/^\.call\/(\w+)$/) ?? [];
    const response = await (call ? engine.called(call, data.body) : engine.request(data));
    port.postMessage(response, [response.body]);
  };
  await engine.start().catch(({ cause }) => {
    throw new Error(`This browser cannot run it: try a current Chrome, Edge, Firefox or Safari. (${cause})`);
  });
  if (!(await store.state())) {
    const response = await openProject(engine, await fetch("starter.zip"));
    // Another tab may have been first.
    if (!(await store.state())) throw new Error(refusalIn(response).textContent);
  }
  const [show, shown] = frameFor(root);
  show(location.hash.slice(1) || "library");
  showWork(engine);
  await shown;
  showKeeping(engine, show);
  await fetchRest(about);
  registration.update().catch(() => {}); // offline
}

start().catch((problem) => {
  byId("loaded").hidden = true;
  byId("step").textContent = `m6spell could not start. ${problem.message}`;
});
