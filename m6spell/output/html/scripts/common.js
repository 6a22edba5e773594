// What both pages share. A page's script is this file, then its own folder's, in order of name.

const root = document.documentElement;
root.classList.add("scripted");

/**
 * The live preview calls m6spell.update(page) with each new version, parsed, and reloads on false.
 * If nothing differs but `part`, that part is taken over.
 */
function acceptUpdates(part, takeOver) {
  const surroundings = (page) =>
    [...page.head.children, ...page.body.children]
      .filter((each) => !each.matches("meta, noscript, body > script, #m6spell-preview"))
      .map((each) => (each.matches(part) ? each.cloneNode() : each).outerHTML)
      .join("") + page.body.className;
  const ours = surroundings(document);
  window.m6spell = {
    update(page) {
      if (!("ready" in root.dataset) || surroundings(page) !== ours) return false;
      takeOver(page.querySelector(part));
      return true;
    },
  };
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
