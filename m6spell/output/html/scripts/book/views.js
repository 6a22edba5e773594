// What a reader is looking at: the search, the filters and the place. Back and a reload restore it.
// The browser cannot, since spells out of sight have only a guessed height.

const PAUSE_MS = 150; // Safari refuses a page that changes its history too often

/** Such as "Class Cleric". Unlike its number, this holds when the book is built again. */
function choiceName(box) {
  const title = box.closest("fieldset")?.querySelector("legend")?.textContent ?? box.name;
  return `${title} ${box.labels[0]?.textContent ?? box.value}`;
}

/** The parts by which a place is known. One without an id goes by its number among the chapters. */
function landmarks() {
  const parts = [...shelf.main.querySelectorAll(".chapter")];
  const all = shelf.main.querySelectorAll(".spell:not([hidden]), .lists, .appendix");
  return new Map([...all].map((each) => [each, each.id || `_${parts.indexOf(each)}`]));
}

function currentView() {
  const names = landmarks();
  const anchor = scrollY > 0 && shelf.topmost([...names.keys()]);
  return {
    hash: location.hash,
    query: control("search").value,
    choices: tickedFilters().map(choiceName),
    open: [...shelf.main.querySelectorAll(".spell.open")].map(({ id }) => id),
    areListsOpen: control("lists")?.open,
    linked: shelf.linked?.id,
    place: anchor ? [names.get(anchor), anchor.getBoundingClientRect().top] : null,
  };
}

function restoreView({ query, choices, open, areListsOpen, linked, place }) {
  if (control("search").value !== query) control("search").value = query; // else the caret moves
  for (const box of control("filters").querySelectorAll("input"))
    box.checked = choices.includes(choiceName(box));
  refresh();
  for (const { element } of shelf.spells)
    element.classList.toggle("open", open.includes(element.id));
  if (control("lists")) control("lists").open = areListsOpen;
  shelf.reveal(linked ? document.getElementById(linked) : null);
  returnTo(place);
}

function returnTo(place) {
  if (!place) return scrollTo(0, 0);
  const [name, top] = place;
  const [anchor] = [...landmarks()].find(([, each]) => each === name) ?? [];
  if (!anchor) return;
  anchor.style.contentVisibility = "visible"; // so that it has its real height at once
  const align = () => scrollBy(0, anchor.getBoundingClientRect().top - top);
  align();
  // Again when its neighbours have been laid out, and the fonts have come.
  requestAnimationFrame(() => document.fonts.ready.then(align));
}

const keepViewForBack = () => history.replaceState(currentView(), "");

/** Call before a link within the page is followed. */
function leaveViewFor(link) {
  keepViewForBack();
  if (link.hash === location.hash) history.pushState(null, ""); // the browser would add no step
}

/** Calls `followAddress` whenever the address leads somewhere that the reader has not yet been. */
function watchViews(followAddress) {
  const key = `view ${location.pathname}`;
  const keep = () => remember(key, currentView(), "sessionStorage");
  history.scrollRestoration = "manual";
  const follow = () => {
    followAddress();
    keepViewForBack();
  };
  addEventListener("popstate", ({ state }) => (state ? restoreView(state) : follow()));
  // An address that is typed or pasted gives no warning, so the view is kept at each pause.
  let pause;
  for (const type of ["scroll", "input", "click", "keydown"])
    addEventListener(type, () => {
      clearTimeout(pause);
      pause = setTimeout(keepViewForBack, PAUSE_MS);
    });
  addEventListener("pagehide", keep);
  // A phone may drop a page that is out of sight, with no further event.
  document.addEventListener("visibilitychange", () => document.hidden && keep());

  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const kept = recalled(key, "sessionStorage");
  const view = isReturn && (kept?.hash === location.hash ? kept : history.state);
  if (view) restoreView(view);
  else follow();
}
