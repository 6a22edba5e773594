// Asking the server, and showing its answers in the page that is already there.

export const ROOT = document.body.dataset.root;
export const byId = (id) => document.getElementById(id);
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The response, or null once the page says why there is none. */
export async function ask(address, body) {
  const response = await fetch(address, { method: body ? "POST" : "GET", body }).catch(() => null);
  const isStopped = !response || response.status === 403; // or started again, with another key
  byId("stopped").hidden = !isStopped;
  if (isStopped) return null;
  if (response.ok || response.status === 409) return response;
  notify("error", parsed(await response.text()).getElementById("refusal"));
  return null;
}

// ---- Notices. Each comes with the answer to its own request, so no other tab can get it. ----

const CARRIED = "m6spell notice";
let unshown = null; // the notice that waits for the page to catch up with it

export const noticeOf = (response) => decodeURIComponent(response.headers.get("Notice") ?? "");
export const show = (html) => byId("notices").replaceChildren(...parsed(html).body.childNodes);

export function notify(kind, content) {
  const close = element("button", { type: "button", className: "close", ariaLabel: "Close" }, "×");
  const said = typeof content === "string" ? element("p", {}, content) : content;
  unshown = null;
  byId("notices").replaceChildren(element("div", { className: `notice ${kind}` }, said, close));
}

/** Goes to another page, which shows the notice. */
export function leave(address, notice) {
  sessionStorage.setItem(CARRIED, notice);
  location.assign(address);
}

show(sessionStorage.getItem(CARRIED) ?? "");
sessionStorage.removeItem(CARRIED);

// ---- Changes ----

let queue = Promise.resolve();
let waiting = 0;
let newest = 0;

/** Changes go one at a time and in order. The page is fetched again after the last. */
export function change(address, body, then = () => {}) {
  waiting += 1;
  newest += 1;
  document.body.ariaBusy = true;
  return (queue = queue.then(async () => {
    const response = await ask(address, typeof body === "function" ? body() : body);
    if (response) unshown = noticeOf(response) || unshown || "";
    then(response);
    if (response?.headers.has("Location")) leave(response.headers.get("Location"), unshown);
    else if (!--waiting) await refresh();
  }));
}

/** Resolves when no change is on its way. */
export const settled = () => queue;

// ---- The page ----

let pageNumber = new URLSearchParams(location.search).get("page");

/** What the menus and boxes ask for now, which may be ahead of what the page shows. */
export function asked() {
  const form = document.querySelector("form[data-live]");
  if (!form) return location.search;
  const filled = [...new FormData(form), ["page", pageNumber]].filter(([, value]) => value);
  return `?${new URLSearchParams(filled)}`;
}

/** Fetches the page again; a long list stays on its page unless another is named. */
export async function refresh(page = pageNumber) {
  const turn = ++newest;
  pageNumber = page;
  document.body.ariaBusy = true;
  const address = location.pathname + asked();
  const html = await (await ask(address))?.text();
  if (turn !== newest || waiting) return;
  document.body.ariaBusy = null;
  if (!html) return;
  history.replaceState(null, "", address);
  const fresh = parsed(html);
  if (!fits(fresh)) return leave(address, unshown ?? byId("notices").innerHTML);
  swapIn(fresh);
  if (unshown !== null) show(unshown);
  unshown = null;
  document.dispatchEvent(new Event("refreshed"));
}

/** Whether it is the same screen, about the same caster. */
const fits = (page) =>
  page.getElementById("main").dataset.of === byId("main").dataset.of &&
  [...document.querySelectorAll("[data-swap]")].every((part) => page.getElementById(part.id));

function swapIn(page) {
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-swap]")) {
    const fresh = page.getElementById(part.id);
    // What is open or shut is the reader's own doing.
    for (const each of part.querySelectorAll("details[id]"))
      page.getElementById(each.id)?.toggleAttribute("open", each.open);
    const isTicked = (box) => box.checked === box.defaultChecked;
    if (!fresh.isEqualNode(part) || ![...part.querySelectorAll("[type=checkbox]")].every(isTicked))
      part.replaceWith(fresh);
  }
  for (const control of document.querySelectorAll("[data-keys]")) {
    const fresh = page.getElementById(control.id);
    if (!fresh) continue;
    // One that is being typed in goes on showing the old value, so it must not claim the new.
    if (control.ariaInvalid) control.dataset.was = fresh.dataset.was;
    else if (!("typing" in control.dataset) && control.dataset.was !== fresh.dataset.was) {
      Object.assign(control, { value: fresh.value, checked: fresh.checked });
      control.dataset.was = fresh.dataset.was;
    }
  }
  if (!focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
}
