// The Write screen: trying the text at each pause, and saving it without losing any.

import * as drafts from "./drafts.js";
import { insert, makeEditor } from "./editor.js";
import { ROOT, ask, byId, change, element, notify, parsed } from "./requests.js";

const PAUSE = 40; // milliseconds
const HINT_PAUSE = 500; // a half-typed line is always wrong, so its hint waits a little

const opened = JSON.parse(byId("opened").textContent);
const asked = new URLSearchParams(location.search);
const spot = (each) => `${each.kind} ${each.file} ${each.kind === "spell" ? each.title : ""}\n`;
// Each tab has a draft of its own. One that is taken up again becomes this tab's.
const draftKey = spot(opened) + crypto.randomUUID();
const earlier = drafts
  .everyDraft()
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
  const more = { line: editor.getPosition().lineNumber, caster: byId("caster").value };
  const answer = await (await ask(`${ROOT}write/try`, body(more)))?.json();
  isTrying = false;
  if (answer?.shown) showCards(parsed(answer.shown));
  if (isOutdated) return tryOut();
  if (!answer || version !== model.getVersionId()) return;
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
  const show = () => {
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
  const buttons = element("div", { className: "buttons" }, button("Show me", show));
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

function startFrom(text) {
  opened.unchanged = text;
  if (model.getValue() !== text) editor.executeEdits("file", [{ range: model.getFullModelRange(), text }]);
  noteChange();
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
  if (response.status === 409) return settleClash(answer.theirs, more);
  Object.assign(opened, answer.opened);
  document.querySelector("h1").textContent = opened.title;
  opened.unchanged = sent;
  noteChange();
  return answer;
}

async function settleClash(theirs, more) {
  byId("mine").textContent = model.getValue();
  byId("theirs").textContent = theirs || "(It has been renamed or deleted.)";
  const chosen = await choice(byId("clash"));
  if (chosen === "stay") return null;
  opened.old = theirs;
  if (chosen === "mine") return save(more);
  startFrom(theirs);
  return null;
}

async function saveHere() {
  const saved = await save();
  if (!saved) return;
  for (const outdated of ["last", "left"]) byId(outdated)?.remove();
  history.replaceState(null, "", saved.address + (asked.has("review") ? "&review=1" : ""));
  const hasMistakes = byId("marks").querySelector(".error");
  const words = hasMistakes ? "Saved, but it cannot be printed until it is mended." : "Saved.";
  const givings = (hasMistakes ? [] : saved.givings).map(([name, address]) => {
    const onclick = () => change(address, new URLSearchParams({ on: 1 }));
    return element("button", { type: "button", onclick }, `Give it to ${name}`);
  });
  const said = element("div", { className: "buttons" }, element("p", {}, words), ...givings);
  notify(givings.length ? "" : "brief", said);
}

byId("save")?.addEventListener("click", saveHere);
byId("discard").onclick = () => startFrom(opened.unchanged);
byId("save-and-next")?.addEventListener("click", async () => {
  const saved = await save({ review: 1 });
  if (saved) location.assign(saved.address);
});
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
    if (chosen === "discard") startFrom(opened.unchanged);
    if (chosen === "discard" || (chosen === "save" && (await save()))) location.assign(link.href);
  });

// ---- Starting ----

for (const button of document.querySelectorAll("[data-snippet]"))
  button.onclick = () => {
    button.closest("details").open = false;
    insert(editor, button.dataset.snippet, button.dataset.place);
  };
byId("caster").onchange = tryOut;
model.onDidChangeContent(() => {
  noteChange();
  trySoon();
});
if (opened.kind === "file") editor.onDidChangeCursorPosition(trySoon);
noteChange();
if (earlier) {
  if (isKept) drafts.forget(earlier.key);
  notify("", element("p", {}, "Here is what you had typed and not yet saved."));
}
if (opened.kind === "new" && !earlier) editor.setSelection(new monaco.Range(1, 7, 1, Infinity));
else editor.setPosition({ lineNumber: opened.line || 1, column: Infinity });
editor.revealLineInCenterIfOutsideViewport(opened.line || 1);
editor.focus();
tryOut();
