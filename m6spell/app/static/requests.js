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
export async function ask(address, body, headers) {
  const method = body ? "POST" : "GET";
  const response = await fetch(address, { method, body, headers }).catch(() => null);
  const isStopped = !response || response.status === 403; // or started again, with another key
  byId("stopped").hidden = !isStopped;
  if (isStopped) return null;
  if (response.ok || response.status === 409) return response;
  notify("error", parsed(await response.text()).getElementById("refusal"));
  return null;
}

export function notify(kind, content) {
  const close = element("button", { type: "button", className: "close", ariaLabel: "Close" }, "×");
  byId("notices").replaceChildren(element("div", { className: `notice ${kind}` }, content, close));
}

let queue = Promise.resolve();
let waiting = 0;
let newest = 0;

/** Changes go one at a time and in order. The page is fetched again after the last. */
export function change(address, body, then = () => {}) {
  waiting += 1;
  newest += 1;
  document.body.ariaBusy = true;
  queue = queue.then(async () => {
    const response = await ask(address, typeof body === "function" ? body() : body);
    if (response) byId("notices").replaceChildren();
    then(response);
    if (response?.headers.has("Location")) location.assign(response.headers.get("Location"));
    else if (!--waiting) await refresh(location.href, true);
  });
}

/** Resolves when no change is on its way. */
export const settled = () => queue;

/** The server tells of what was done only once, so only the page that did it may hear. */
export async function refresh(address = location.href, wantsNotice = false) {
  const turn = ++newest;
  document.body.ariaBusy = true;
  const html = await (await ask(address, null, wantsNotice ? {} : { "No-Notice": 1 }))?.text();
  if (turn !== newest || waiting) return;
  document.body.ariaBusy = null;
  if (!html) return;
  history.replaceState(null, "", address);
  swapIn(parsed(html));
  document.dispatchEvent(new Event("refreshed"));
}

function swapIn(page) {
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-swap]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh) return location.reload();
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
  const notice = page.querySelector("#notices .notice");
  if (notice) byId("notices").replaceChildren(notice);
  if (!focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
}
