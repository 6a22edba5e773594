// Typed text that is not saved yet. The browser keeps it, so it outlives the tab and the server.

const PREFIX = `m6spell draft ${document.body.dataset.folder}\n`;

export const recall = (key) => JSON.parse(localStorage.getItem(PREFIX + key));
export const forget = (key) => localStorage.removeItem(PREFIX + key);

/** False if the browser has no room for it. */
export function keep(key, draft) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function everyDraft() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length)).map((key) => ({ ...recall(key), key }));
}
