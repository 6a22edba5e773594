// The Write screen: trying the text at each pause, and saving it without losing any.

import { designPanel } from "./design.js";
import * as drafts from "./drafts.js";
import { insert, makeEditor, nameRange, setPicture } from "./editor.js";
import { ROOT, ask, byId, element, leave, noticeOf, notify, parsed, show } from "./requests.js";

const PAUSE = 40; // milliseconds
const HINT_PAUSE = 500; // a half-typed line is always wrong, so its hint waits a little

const opened = JSON.parse(byId("opened").textContent);
const asked = new URLSearchParams(location.search);
const spot = (each) => `${each.kind} ${each.file} ${each.kind === "spell" ? each.title : ""}\n`;
// Each tab has a draft of its own. One that is taken up again becomes this tab's.
const draftKey = spot(opened) + crypto.randomUUID();
const earlier = drafts
  .everyDraft()
  .filter(({ unchanged }) => !asked.has("copied") || unchanged === opened.text)
  .find(({ key }) => (asked.has("draft") ? key === asked.get("draft") : key.startsWith(spot(opened))));
opened.unchanged = opened.text;
if (earlier) {
  if (asked.has("draft")) asked.set("draft", draftKey);
  history.replaceState(null, "", `?${asked}`);
  Object.assign(opened, earlier);
  document.querySelector("h1").textContent = opened.title;
}
const editor = await makeEditor(byId("editor"), opened);
const model = editor.getModel();
let isKept = true;
const isChanged = () => model.getValue() !== opened.unchanged;

function noteChange() {
  if (isChanged()) isKept = drafts.keep(draftKey, { ...opened, text: model.getValue() });
  else drafts.forget(draftKey);
  byId("state").textContent = isChanged() || opened.kind === "new" ? "Not saved yet" : "Saved";
  byId("discard").hidden = !isChanged();
}

function body(more) {
  const { kind, file, old, defaults } = opened;
  return new URLSearchParams({ kind, file, old, defaults, text: model.getValue(), ...more });
}

// ---- Trying ----

let pause, hintPause;
let isTrying = false;
let isOutdated = false;
const design = byId("design-toggle") && designPanel(editor, (more) => ask(`${ROOT}write/design`, body(more)), trySoon);

function trySoon() {
  clearTimeout(pause);
  clearTimeout(hintPause);
  pause = setTimeout(tryOut, PAUSE);
}

async function tryOut() {
  isOutdated = isTrying;
  if (isTrying) return;
  isTrying = true;
  const version = model.getVersionId();
  const more = { line: editor.getPosition().lineNumber, caster: byId("caster").value, ...design?.asked() };
  const answer = await (await ask(`${ROOT}write/try`, body(more)))?.json();
  isTrying = false;
  if (answer?.shown) showCards(parsed(answer.shown));
  if (isOutdated) return tryOut();
  if (!answer || version !== model.getVersionId()) return;
  if (more.line === editor.getPosition().lineNumber) design?.show(answer.design);
  else if (more.design) trySoon();
  const delay = answer.failed && byId("marks").matches(":not(:has(.error))") ? HINT_PAUSE : 0;
  hintPause = setTimeout(showMarks, delay, answer);
}

function showCards(shown) {
  const across = document.querySelector(".cards")?.scrollLeft;
  byId("shown").replaceChildren(...shown.body.childNodes);
  document.querySelector(".cards").scrollLeft = across;
}

const sentence = (words) => words[0].toUpperCase() + words.slice(1);
const rangeOf = ({ line, start, end }) => new monaco.Range(line, start, line, end);

function showMarks({ marks, failed }) {
  byId("shown").classList.toggle("outdated", failed);
  const { Error, Warning } = monaco.MarkerSeverity;
  const markers = marks.map((mark) => ({
    message: [mark.message, mark.hint].filter(Boolean).map(sentence).join("\n"),
    severity: mark.kind === "error" ? Error : Warning,
    ...rangeOf(mark),
  }));
  monaco.editor.setModelMarkers(model, "m6spell", markers);
  const items = markers.map((marker, at) => listed(marks[at], marker));
  byId("marks").replaceChildren(...items);
  if (!items.length) byId("marks").append(element("li", { className: "good" }, "No mistakes."));
}

function listed(mark, range) {
  const button = (label, onclick) => element("button", { type: "button", onclick }, label);
  const point = () => {
    editor.setSelection(range);
    editor.revealLineInCenterIfOutsideViewport(mark.line);
    editor.focus();
  };
  const version = model.getVersionId();
  const edit = (range, text) => {
    if (version !== model.getVersionId()) return false; // its place is out of date
    editor.pushUndoStop();
    editor.executeEdits("hint", [{ range, text }]);
    byId("marks").replaceChildren();
    editor.focus();
    return true;
  };
  const item = element("li", { className: mark.kind }, element("b", {}, sentence(mark.message)));
  const buttons = element("div", { className: "buttons" }, button("Show me", point));
  if (mark.kind === "review") {
    const line = new monaco.Range(mark.line, 1, mark.line + 1, 1);
    const settle = button("Settled", () => {
      const isLast = byId("marks").querySelectorAll(".review, .error").length === 1;
      if (edit(line, "") && isLast) byId("save-and-next")?.click();
    });
    settle.classList.toggle("main", asked.has("review"));
    buttons.append(settle);
  } else if (mark.hint) {
    item.append(element("span", {}, sentence(mark.hint)));
    const { mend } = mark;
    if (mend) buttons.append(button(mend.label, () => edit(rangeOf(mend), mend.text)));
  }
  item.append(buttons);
  return item;
}

// ---- Saving ----

function choice(dialog) {
  dialog.returnValue = "stay";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** Takes what the file holds as the text, by an edit that Ctrl+Z takes back. */
function startFrom(stored) {
  Object.assign(opened, stored, { unchanged: stored.old });
  document.querySelector("h1").textContent = opened.title;
  if (model.getValue() !== stored.old) {
    const view = editor.saveViewState();
    editor.pushUndoStop();
    editor.executeEdits("file", [{ range: model.getFullModelRange(), text: stored.old }]);
    editor.pushUndoStop();
    editor.restoreViewState(view);
  }
  noteChange();
}

function forgetTyping() {
  opened.unchanged = model.getValue();
  noteChange();
}

/** Shows the file's text as it is now, which need not be what was opened. */
async function reopen() {
  if (opened.kind === "new") {
    editor.executeEdits("file", [{ range: model.getFullModelRange(), text: opened.unchanged }]);
    return;
  }
  const version = model.getVersionId();
  const response = await ask(`${ROOT}write/stored`, body());
  const answer = await response?.json();
  if (!answer || isSaving || version !== model.getVersionId()) return;
  if (answer.opened) return startFrom(answer.opened);
  forgetTyping();
  leave(answer.address, noticeOf(response));
}

let isSaving = false;

/** The server's answer, with the address of what was saved or comes next; null if nothing was. */
async function save(more = {}) {
  if (isSaving) return null;
  isSaving = true;
  const sent = model.getValue();
  const response = await ask(`${ROOT}write/save`, body(more));
  const answer = await response?.json();
  isSaving = false;
  if (!answer) return null;
  if (response.status === 409) return settleClash(answer, more);
  if (model.getValue() === sent) startFrom(answer.opened);
  else {
    // Typing went on meanwhile, so what the file has besides is merged again at the next save.
    Object.assign(opened, answer.opened, { old: sent, unchanged: sent });
    noteChange();
  }
  return { ...answer, notice: noticeOf(response) };
}

async function settleClash({ sides, theirs }, more) {
  opened.unchanged = theirs || null; // what was opened is no longer what is saved
  noteChange();
  byId("sides").replaceChildren(...parsed(sides).body.childNodes);
  const choosing = choice(byId("clash"));
  for (const side of byId("sides").querySelectorAll("pre"))
    side.querySelector("mark")?.scrollIntoView({ block: "center" });
  const chosen = await choosing;
  if (chosen === "mine") return save({ ...more, overrule: theirs });
  if (chosen === "theirs") await reopen();
  return null;
}

async function saveHere() {
  const saved = await save();
  if (!saved) return;
  for (const outdated of ["last", "left"]) byId(outdated)?.remove();
  history.replaceState(null, "", saved.address + (asked.has("review") ? "&review=1" : ""));
  show(saved.notice);
}

byId("save")?.addEventListener("click", saveHere);
byId("discard").onclick = reopen;
byId("save-and-next")?.addEventListener("click", async () => {
  const saved = await save({ review: 1 });
  if (saved) leave(saved.address, saved.notice);
});
byId("delete")?.addEventListener("click", async () => {
  const response = await ask(`${ROOT}write/delete`, body({ name: opened.title }));
  if (!response) return;
  forgetTyping();
  leave(response.headers.get("Location"), noticeOf(response));
});
byId("rename")?.addEventListener("click", async () => {
  const range = nameRange(editor);
  if (!range) return;
  byId("new-name").value = model.getValueInRange(range).trim();
  const choosing = choice(byId("renaming"));
  byId("new-name").select();
  if ((await choosing) !== "rename") return;
  editor.executeEdits("rename", [{ range, text: byId("new-name").value.trim() }]);
  saveHere();
});
// The commands or another tab may have changed the file meanwhile.
addEventListener("focus", () => opened.kind === "new" || isChanged() || isSaving || reopen());
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  saveHere();
});
addEventListener("pagehide", noteChange); // another tab may have taken this one's draft
addEventListener("beforeunload", (event) => isChanged() && !isKept && event.preventDefault());
for (const link of document.querySelectorAll("a[href]:not(.skip)"))
  link.addEventListener("click", async (event) => {
    if (!isChanged() || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const chosen = await choice(byId("leaving"));
    if (chosen === "discard") forgetTyping();
    const saved = chosen === "save" && (await save());
    if (chosen === "discard" || saved) leave(link.href, saved?.notice ?? "");
  });

// ---- Pictures ----

async function addPicture(picture) {
  const form = new FormData();
  form.append("file", opened.file);
  form.append("picture", picture);
  const response = await ask(`${ROOT}write/picture`, form);
  if (!response) return;
  setPicture(editor, (await response.json()).path);
  show(noticeOf(response));
}

if (byId("picture")) {
  byId("choose-picture").onclick = () => byId("picture").click();
  byId("picture").onchange = ({ target }) => {
    if (target.files.length) addPicture(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
  const onFiles = (kind, handle) =>
    addEventListener(
      kind,
      (event) => {
        const { types, files } = event.dataTransfer ?? event.clipboardData;
        // Words copied from a word processor come with a picture of themselves.
        if (!types.includes("Files") || (kind === "paste" && types.includes("text/plain"))) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dragging", kind === "dragover");
        handle?.(files);
      },
      { capture: true },
    );
  const take = (files) =>
    files.length === 1 ? addPicture(files[0]) : notify("error", "A spell takes one picture at a time.");
  onFiles("dragover");
  onFiles("dragleave");
  onFiles("drop", take);
  onFiles("paste", take);
}

// ---- Starting ----

document.addEventListener("click", ({ target }) => {
  const { snippet, place, line } = target.closest("[data-snippet]")?.dataset ?? {};
  if (!snippet) return;
  target.closest("details")?.removeAttribute("open");
  if (line) editor.setPosition({ lineNumber: Number(line), column: 1 });
  insert(editor, snippet, place);
});
byId("caster").onchange = tryOut;
model.onDidChangeContent(() => {
  noteChange();
  trySoon();
});
if (opened.kind === "file") editor.onDidChangeCursorPosition(trySoon);
noteChange();
if (earlier) {
  if (isKept) drafts.forget(earlier.key);
  notify("", "Here is what you had typed and not yet saved.");
}
if (opened.kind === "new" && !earlier) editor.setSelection(new monaco.Range(1, 7, 1, Infinity));
else editor.setPosition({ lineNumber: opened.line || 1, column: Infinity });
editor.revealLineInCenterIfOutsideViewport(opened.line || 1);
editor.focus();
tryOut();
