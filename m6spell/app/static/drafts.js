// Typed text that is not saved yet. The browser keeps it, so it outlives the tab and the server.
// It does so by the port, which may be another next time, so the app is sent a copy.

const PREFIX = `m6spell draft ${document.body.dataset.folder}\n`;
const PAUSE = 500; // milliseconds
const copies = JSON.parse(document.getElementById("draft-copies").textContent); // null with no ports
const unsent = new Map();
let sending = null;

const stored = (key) => JSON.parse(localStorage.getItem(PREFIX + key));
const storedKeys = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));

export const recall = (key) => (stored(key)?.isGone ? null : stored(key));
export const everyDraft = () => storedKeys().filter(recall).map((key) => ({ ...recall(key), key }));

/** False if the browser has no room for it. */
export function keep(key, draft) {
  const keptAt = Math.max(Date.now(), (stored(key)?.keptAt ?? 0) + 1);
  const text = JSON.stringify({ ...draft, keptAt });
  if (copies) sendSoon(key, text);
  return store(key, text);
}

/** A note stays in its place until the app has that too, or the app's copy would come back. */
export function forget(key) {
  if (!copies) localStorage.removeItem(PREFIX + key);
  else if (recall(key) || unsent.has(key)) keep(key, { isGone: true });
}

function store(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

function sendSoon(key, text) {
  unsent.set(key, text);
  sending ??= setTimeout(send, PAUSE);
}

function send(keepalive = false) {
  const body = new URLSearchParams([...unsent]);
  if (unsent.size) fetch(`${document.body.dataset.root}drafts`, { method: "POST", body, keepalive }).catch(() => {});
  unsent.clear();
  sending = null;
}

addEventListener("pagehide", () => send(true));
for (const key of copies ? new Set([...storedKeys(), ...Object.keys(copies)]) : []) {
  const [own, copy] = [stored(key), JSON.parse(copies[key] ?? null)];
  if (!copy || own?.keptAt > copy.keptAt) sendSoon(key, JSON.stringify({ keptAt: 0, ...own }));
  else if (copy.isGone) localStorage.removeItem(PREFIX + key);
  else store(key, copies[key]);
}
