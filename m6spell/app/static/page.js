// What every screen does: its forms, its settings, its keys and its theme.

import * as drafts from "./drafts.js";
import { ROOT, ask, byId, change, element, notify, refresh, settled } from "./requests.js";

const SETTING_PAUSE = 600; // milliseconds without typing, after which a setting is saved
const on = (kind, selector, handle) =>
  document.addEventListener(kind, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });

// ---- Forms ----

function addressOf(form, submitter) {
  const filled = [...new FormData(form, submitter)].filter(([, value]) => value !== "");
  return `${location.pathname}?${new URLSearchParams(filled)}`;
}

on("input", "form[data-live]", (form) => refresh(addressOf(form)));
on("change", "form[data-at-once]", (form) => form.requestSubmit());
on("submit", "form", (form, event) => {
  if (form.method === "dialog") return;
  event.preventDefault();
  const { submitter } = event;
  if ((submitter?.formMethod || form.method) === "get") return refresh(addressOf(form, submitter));
  const address = submitter?.hasAttribute("formaction") ? submitter.formAction : form.action;
  change(address, new FormData(form, submitter), (response) => {
    if (!response) return;
    for (const each of form.querySelectorAll("[data-draft]:not([data-stays])"))
      drafts.forget(each.dataset.draft);
    for (const each of form.querySelectorAll("[data-once]")) each.value = "";
    if ("live" in form.dataset) history.replaceState(null, "", addressOf(form));
  });
});

on("input", "[data-draft]", (field) => drafts.keep(field.dataset.draft, { text: field.value }));
for (const field of document.querySelectorAll("[data-draft]"))
  field.value ||= drafts.recall(field.dataset.draft)?.text ?? "";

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
  const value = JSON.stringify(valueOf(control));
  const body = () => new URLSearchParams({ ...control.dataset, value });
  change(`${ROOT}party/setting`, body, (response) => {
    control.ariaInvalid = response ? null : true;
    if (!response) return;
    control.dataset.was = value;
    drafts.forget(control.id);
    notify("brief", element("p", {}, "Saved."));
  });
}

on("change", "[data-keys]", (control) => "typing" in control.dataset && saveSetting(control));
on("input", "[data-keys]", (control) => {
  clearTimeout(control.dataset.typing);
  control.dataset.typing = setTimeout(saveSetting, SETTING_PAUSE, control);
  if (control.matches("input:not([type=checkbox])"))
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

on("click", "a[href]:not([data-download])", (link, event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || link.hash);
  if (!isPlain || !document.body.ariaBusy || event.defaultPrevented) return;
  event.preventDefault(); // or the change on its way would be dropped
  settled().then(() => location.assign(link.href));
});

on("click", "a[data-download]", async (link, event) => {
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = true;
  const response = await ask(link.href);
  if (response) {
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: link.dataset.download }).click();
    refresh(location.href, true);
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
    byId("undo").click();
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
