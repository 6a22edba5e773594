// The Import screen: taking dropped files, and following a reading.

import { byId, change, refresh } from "./requests.js";

const LOOK_PAUSE = 250; // milliseconds

async function* filesIn(entry) {
  if (entry.isFile) {
    yield [await new Promise((resolve, reject) => entry.file(resolve, reject)), entry.fullPath];
    return;
  }
  const reader = entry.createReader();
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch; (batch = await more()).length; ) for (const each of batch) yield* filesIn(each);
}

async function dropped(event) {
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (!byId("books").reportValidity()) return;
  const body = new FormData(byId("books"));
  // The items are gone after the first await.
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    if (!entry?.isDirectory) body.append("files", file);
    else for await (const [inner, path] of filesIn(entry)) body.append("files", inner, path);
  }
  change(byId("books").action, body);
}

if (byId("books")) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  byId("files").onchange = () => {
    byId("books").requestSubmit();
    byId("files").value = ""; // so that the same file can be chosen again
  };
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => hasFiles(event) && dropped(event));
}

if (byId("progress")) {
  const look = () => setTimeout(() => refresh(), LOOK_PAUSE);
  document.addEventListener("refreshed", look);
  look();
}
