// This tab's Python: giving it requests in turn, answering its calls, and ending it if need be.

import { filesOf, joined, split } from "./framing.js";
import { redrawn } from "./pictures.js";
import * as store from "./store.js";

const GRACE = 2; // seconds for Python to stop by itself, once cancelled
const SITE = new URL(".", import.meta.url);
// The app keeps unsaved typing by its folder, so sites that share an origin each have their own.
const HOME = `/sites/${encodeURIComponent(SITE.pathname)}/my-spells`;
const CANCELLED = "That was cancelled, and nothing was changed.";
const CRASHED = "That took more memory than this browser has, or met a fault. All that was saved is safe.";
const FULL = ["the browser's storage is full", "download the project, then free some space on this device"];
const RACED = ["another tab changed the project at the same moment", "try again"];

export class Engine extends EventTarget {
  job = null; // what Python is doing: its words, its share done, and whether it can be cancelled
  #setup;
  #worker;
  #started;
  #queue = Promise.resolve();
  #version; // of the stored project, as Python has it

  constructor(root, later) {
    super();
    this.#setup = { home: HOME, root, later };
    // Ticks are counted, since a clock runs on while the device sleeps.
    setInterval(() => {
      if (!this.job) return;
      navigator.serviceWorker.controller?.postMessage("stay awake");
      if (this.job.limit && --this.job.limit.seconds < 0) this.#end(this.job.limit.reason);
    }, 1000);
  }

  start() {
    return (this.#started ??= this.#launch());
  }

  #launch() {
    this.#version = undefined;
    this.#worker = new Worker("worker.js", { type: "module" });
    this.#worker.onerror = (event) => this.#end(CRASHED, event.message);
    this.#worker.onmessage = ({ data: { done, crashed, limit, doing } }) => {
      if (done) this.job.resolve(done);
      else if (crashed) this.#end(this.job.limit?.reason ?? CRASHED, crashed);
      else if (doing) this.#update({ doing });
      else if (!this.job.isCancelled) this.job.limit = limit.seconds ? limit : null;
    };
    return this.#run(this.#setup, { doing: "Starting…", isFinal: true });
  }

  #end(reason, cause) {
    this.#worker.terminate();
    this.#worker.onmessage = this.#started = null;
    this.job?.reject(new Error(reason[0].toUpperCase() + reason.slice(1), { cause }));
  }

  #update(change) {
    if (this.job) Object.assign(this.job, change);
    this.dispatchEvent(new Event("job"));
  }

  async #run(message, job) {
    try {
      return await new Promise((resolve, reject) => {
        this.job = { resolve, reject };
        this.#update(job);
        this.#worker.postMessage(message, message.body ? [message.body] : []);
      });
    } finally {
      this.job = null;
      this.#update();
    }
  }

  /** Always gives a response, with the version of the project that it leaves. */
  request({ method = "GET", path, headers = [], body = new ArrayBuffer(0) }) {
    const answer = async () => {
      await this.start();
      const { version, files: stored } = await store.since(this.#version);
      this.#version = version;
      const asked = { home: HOME, stored, method, path, headers, body };
      return { ...(await this.#run(asked, { doing: "Working…" })), version: this.#version };
    };
    return (this.#queue = this.#queue.then(answer).catch((problem) => refusal(problem.message)));
  }

  cancel() {
    if (!this.job || this.job.isFinal) return;
    const limit = { seconds: GRACE, reason: CANCELLED };
    this.#update({ doing: "Cancelling…", isCancelled: true, isFinal: true, limit });
  }

  /** The other side of `ask` in m6spell/edition.py. */
  async called(name, body) {
    const [details, data] = split(body);
    if (name === "advance") this.#update({ share: details });
    const answers = {
      advance: () => [Boolean(this.job?.isCancelled)],
      keep: async () => [await this.#keep(details, data)],
      redraw: () => redrawn(details, data),
    };
    return { status: 200, body: await joined(...(await answers[name]())) };
  }

  /** Gives null, or why nothing was stored and what to do. */
  async #keep(sizes, data) {
    if (!this.job || this.job.isCancelled) return ["that was cancelled", null];
    this.#update({ isFinal: true });
    const files = [...filesOf(sizes, data)].map(([path, bytes]) => [path.slice(HOME.length + 1), bytes]);
    try {
      const version = await store.keep(this.#version, files);
      if (!version) return RACED;
      this.#version = version;
    } catch (problem) {
      if (problem.name === "QuotaExceededError") return FULL;
      return [`the browser would not store this (${problem.message})`, FULL[1]];
    }
    this.dispatchEvent(new Event("kept"));
    return null;
  }
}

/** As the app's own refusals, for when there is no Python to word one. */
function refusal(words) {
  const said = Object.assign(document.createElement("p"), { id: "refusal", textContent: words });
  const page = `<!doctype html><meta charset="utf-8"><title>That did not work</title>
    <link rel="stylesheet" href="${SITE}frame.css"><script src="${SITE}theme.js"></script>
    <main><section class="panel narrow stack"><h1>That did not work</h1>${said.outerHTML}
    <p><a href="${SITE}#library">Back to the Library</a></p></section></main>`;
  return { status: 422, headers: [["Content-Type", "text/html"]], body: new TextEncoder().encode(page).buffer };
}
