// What every screen does: its forms, its settings, its keys and its theme.

import * as drafts from "./drafts.js";
import { ROOT, ask, asked, byId, change, element, noticeOf, notify, refresh, settled, show } from "./requests.js";

const SETTING_PAUSE = 600; // milliseconds without typing, after which a setting is saved
const on = (kind, selector, handle) =>
  document.addEventListener(kind, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });

// ---- Forms ----

// By a double click's second half, another button may have come to stand under the pointer.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button:not(.pager *, #zoom, #theme)")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
// A browser refuses a form in silence if the box at fault is folded away.
addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

const pressed = new Set(); // the addresses of buttons whose answer the page does not show yet

// Another search starts on its first page. Typing in one's dice does not turn the page.
on("input", "form[data-live]", (_, { target }) => (target.closest(".filters") ? refresh(null) : refresh()));
on("change", "form[data-at-once]", (form) => change(form.action, new FormData(form)));
on("submit", "form", async (form, event) => {
  if (form.method === "dialog") return;
  event.preventDefault();
  const { submitter } = event;
  if ((submitter?.formMethod || form.method) === "get") return refresh(submitter?.value);
  const address = submitter?.hasAttribute("formaction") ? submitter.formAction : form.action;
  if (pressed.has(address)) return;
  pressed.add(address);
  await change(address, new FormData(form, submitter), (response) => {
    if (!response) return;
    for (const each of form.querySelectorAll("[data-draft]:not([data-stays])"))
      drafts.forget(each.dataset.draft);
    for (const each of form.querySelectorAll("[data-once]")) each.value = "";
  });
  pressed.delete(address);
});

on("input", "[data-draft]", (field) => drafts.keep(field.dataset.draft, { text: field.value }));
for (const field of document.querySelectorAll("[data-draft]"))
  field.value ||= drafts.recall(field.dataset.draft)?.text ?? "";

for (const box of document.querySelectorAll("[data-index]")) fetch(box.dataset.index).catch(() => {});

// ---- Settings, each saved by itself ----

function valueOf(control) {
  if (control.type === "checkbox") return control.checked || null;
  const text = control.value.trim();
  const isNumber = control.type !== "text" && /^-?\d+$/.test(text);
  return isNumber ? Number(text) : text || null;
}

function saveSetting(control) {
  clearTimeout(control.dataset.typing);
  delete control.dataset.typing;
  // A box for a number reads as empty when it holds anything else, and empty would delete.
  if (control.validity.badInput) {
    control.ariaInvalid = true;
    return notify("error", `${control.labels[0].innerText.trim()} needs a whole number, so it was not saved.`);
  }
  const value = JSON.stringify(valueOf(control));
  const body = () => new URLSearchParams({ ...control.dataset, value });
  change(`${ROOT}party/setting`, body, (response) => {
    control.ariaInvalid = response ? null : true;
    if (!response) return;
    control.dataset.was = value;
    drafts.forget(control.id);
  });
}

on("change", "[data-keys]", (control) => "typing" in control.dataset && saveSetting(control));
on("input", "[data-keys]", (control) => {
  clearTimeout(control.dataset.typing);
  control.dataset.typing = setTimeout(saveSetting, SETTING_PAUSE, control);
  if (control.validity.badInput) drafts.forget(control.id);
  else if (control.matches("input:not([type=checkbox])"))
    drafts.keep(control.id, { text: control.value, was: control.dataset.was });
});
for (const control of document.querySelectorAll("[data-keys]")) {
  const draft = drafts.recall(control.id);
  drafts.forget(control.id);
  if (draft?.was !== control.dataset.was) continue;
  control.value = draft.text;
  saveSetting(control);
}

// ---- Links ----

on("click", "a[href]:not([data-download], [download])", (link, event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || link.hash);
  if (!isPlain || !document.body.ariaBusy || event.defaultPrevented) return;
  event.preventDefault(); // or the change on its way would be dropped
  settled().then(() => location.assign(link.href));
});

on("click", "a[data-download]", async (link, event) => {
  event.preventDefault();
  if (link.ariaBusy || event.detail > 1) return;
  link.ariaBusy = true;
  const response = await ask(link.pathname + asked());
  if (response) {
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: decodeURIComponent(response.headers.get("File-Name")) }).click();
    show(noticeOf(response));
  }
  link.ariaBusy = null;
});

on("click", "#zoom", () => document.body.classList.toggle("zoomed"));
on("click", ".notice .close", (button) => button.parentElement.remove());

// ---- Keys ----

on("keydown", "body", (_, event) => {
  const { key, target } = event;
  const isTyping = target.closest("#editor, textarea, select, input:not([type=checkbox])");
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  } else if (key === "/" && !isTyping && document.querySelector("[type=search]")) {
    document.querySelector("[type=search]").focus();
  } else if (key === "z" && (event.ctrlKey || event.metaKey) && !isTyping && byId("undo")) {
    if (!event.repeat) byId("undo").click();
  } else if (/^Arrow(Up|Down)$/.test(key) && target.matches("[data-step], [type=search], .menu *")) {
    const steps = [...(menu ?? document).querySelectorAll("[data-step]")];
    steps[steps.indexOf(target) + (key === "ArrowUp" ? -1 : 1)]?.focus();
  } else return;
  event.preventDefault();
});
on("click", "body", (_, event) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && !menu.contains(event.target)) menu.open = false;
});

// ---- The frame ----

byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  localStorage.setItem("m6spell theme", dataset.theme);
  document.dispatchEvent(new Event("themed"));
});

// The commands or another tab may have changed the files meanwhile.
if (!byId("editor")) {
  addEventListener("focus", () => document.body.ariaBusy || refresh());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  for (const draft of drafts.everyDraft().filter((each) => each.title)) {
    const href = `${ROOT}write?${new URLSearchParams({ draft: draft.key, file: draft.file })}`;
    byId("drafts").append(element("a", { href }, draft.title));
    byId("drafts").hidden = false;
  }
}
