// Ties the controls, links and keys to the shelf of spells.

const control = (name) => document.getElementById(`_${name}`);
let shelf, dayBar, paperNote;

const tickedFilters = () => [...control("filters").querySelectorAll(":checked")];

function refresh() {
  const ticked = new FormData(control("filters"));
  const chosen = Object.fromEntries([...ticked.keys()].map((name) => [name, ticked.getAll(name)]));
  const terms = termsOf(control("search").value);
  const { count, isRelisted } = shelf.show(terms, chosen);
  const [all, filters] = [counted(shelf.spells.length, "spell"), [...ticked].length];
  const isNarrowed = terms.length + filters > 0;
  for (const each of [control("count"), control("total")].filter(Boolean))
    each.textContent = isNarrowed ? `${count.toLocaleString("en")} of ${all}` : all;
  control("clear").hidden = !isNarrowed;
  document.querySelector("[aria-controls=_filters]").dataset.count = filters || "";
  root.classList.toggle("narrowed", isNarrowed);
  if (isRelisted) showToday();
}

function showToday() {
  const entered = entriesOf(control("odds"));
  showOdds(control("odds"), shelf.data, entered, dayBar.day);
  dayBar.show(entered, shelf.data);
  // Only a browser that prints without warning the page puts this on paper.
  paperNote.textContent = dayBar.isFresh ? "" : dayBar.words;
}

/** Paper outlasts a day, so it is for a rested caster, and says what else was chosen. */
function showForPaper() {
  const entered = entriesOf(control("odds")).filter(({ name }) => !PASSING_FIELDS.includes(name));
  showOdds(control("odds"), shelf.data, entered, RESTED);
  const query = control("search").value.trim();
  const choices = [...tickedFilters().map(choiceName), ...(query ? [`“${query}”`] : [])];
  const numbers = entered.filter((each) => each.isChanged).map((each) => each.words);
  paperNote.textContent = [
    choices.length ? `Chosen by ${choices.join(", ")}.` : "",
    numbers.length ? `Odds with ${numbers.join(", ")}.` : "",
  ]
    .join(" ")
    .trim();
}

function narrow() {
  refresh();
  if (shelf.main.getBoundingClientRect().top < 0) shelf.main.scrollIntoView();
}

function clear() {
  control("search").value = "";
  control("filters").reset();
  narrow();
}

/** On a narrow screen, one panel at most is open. */
function openPanel(opener) {
  for (const each of document.querySelectorAll(".opener")) {
    each.setAttribute("aria-expanded", each === opener);
    document
      .getElementById(each.getAttribute("aria-controls"))
      .classList.toggle("open", each === opener);
  }
  // Below the masthead, a long panel would end behind the day's bar.
  const tools = opener?.closest(".tools")?.getBoundingClientRect();
  if (tools?.bottom > dayBar.element.getBoundingClientRect().top) scrollBy(0, tools.top);
}

function askFor(name) {
  const opener = document.querySelector("[aria-controls=_odds]");
  if (opener?.offsetParent) openPanel(opener);
  control("odds").elements.namedItem(name)?.focus();
}

function goTo(target) {
  if (!target) return;
  openPanel(null);
  if (target === control("lists")) clear();
  if (target.matches("details")) target.open = true;
  if (target.matches(".spell")) {
    shelf.reveal(target);
    target.classList.add("open");
  }
  target.scrollIntoView();
  target.querySelector("h3 a")?.focus({ preventScroll: true });
}

function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // a link that was cut off within a letter
  }
}

function onClick(event) {
  const link = event.target.closest("a[href^='#']");
  const spell = event.target.closest(".spell > header")?.parentElement;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (spell && control("brief").checked) {
    event.preventDefault();
    spell.classList.toggle("open");
  } else if (link) {
    leaveViewFor(link);
    goTo(targetOf(link.hash));
  }
}

function step(by) {
  const shown = shelf.shown();
  const current = shown.indexOf(document.activeElement.closest(".spell"));
  const next = current < 0 ? shelf.topmost() : shown[current + by];
  next?.scrollIntoView();
  next?.querySelector("h3 a")?.focus({ preventScroll: true });
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isTyping = target.matches("select, input:not([type=checkbox])");
  const opener = document.querySelector(".opener[aria-expanded=true]");
  if (key === "Escape" && opener) {
    openPanel(null);
    opener.focus();
  } else if (key === "Escape") clear();
  else if (key === "Enter" && target === control("search")) goTo(shelf.shown()[0]);
  else if (isTyping) return;
  else if (key === "/") {
    control("search").focus();
    control("search").select();
  } else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  else return;
  event.preventDefault();
}

function stock(main) {
  shelf = new Shelf(main);
  paperNote = made("p", "paper-note");
  main.prepend(paperNote);
  watchWideTables(main);
  refresh();
  showToday();
}

/** Keeps the search, the filters, the odds and the reader's place. */
function takeOver(main) {
  const view = currentView();
  shelf.main.replaceWith(main);
  stock(main);
  restoreView(view);
}

addEventListener("DOMContentLoaded", () => {
  if (!control("search") || !control("data")) return; // an author's template may do without
  acceptUpdates("main", takeOver);
  if (control("theme")) watchTheme(control("theme"));
  const data = JSON.parse(control("data").textContent);
  watchOdds(control("odds"), keyInBook("odds", data.book), showToday);
  dayBar = new DayBar(keyInBook("day", data.player), showToday, askFor);
  stock(document.querySelector("main"));

  control("search").addEventListener("input", narrow);
  control("filters").addEventListener("input", narrow);
  control("clear").addEventListener("click", () => {
    clear();
    control("count").parentElement.querySelector("input").focus({ preventScroll: true });
  });
  control("brief").checked = recalled("brief") === true;
  root.classList.toggle("brief", control("brief").checked);
  control("brief").addEventListener("input", ({ target }) => {
    const anchor = shelf.main.getBoundingClientRect().top < 0 && shelf.topmost();
    remember("brief", root.classList.toggle("brief", target.checked));
    if (anchor) anchor.scrollIntoView();
  });
  for (const opener of document.querySelectorAll(".opener")) {
    opener.addEventListener("click", () =>
      openPanel(opener.getAttribute("aria-expanded") === "true" ? null : opener),
    );
  }
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  addEventListener("beforeprint", showForPaper);
  addEventListener("afterprint", showToday);
  watchViews(() => goTo(targetOf(location.hash)));
  root.dataset.ready = "";
});
