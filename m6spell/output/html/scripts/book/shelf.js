// Which spells are shown, and in what order.

const MOST_NAMED = 12; // spells brought to the top because their names match

/** Returns the marker left in its place. */
function takeOut(element) {
  const marker = document.createComment("");
  element.replaceWith(marker);
  return marker;
}

class Shelf {
  constructor(main) {
    this.main = main;
    this.data = JSON.parse(main.querySelector("#_data").textContent);
    this.spells = [...main.querySelectorAll(".spell")].map((element) =>
      indexed(element, this.data.answers),
    );
    this.lifted = []; // each with a marker at its usual place
    this.relisted = new Map(); // spells shown at another level, each with the way back
    this.groups = new Map(); // by level, once needed
    this.linked = null; // the spell that shows only because a link led to it
  }

  /** Shows the spells that match. Returns how many do, and whether any has changed its level. */
  show(terms, chosen) {
    for (const [element, marker] of this.lifted.splice(0)) marker.replaceWith(element);
    this.reveal(null);
    const found = [];
    let isRelisted = false;
    for (const spell of this.spells) {
      const level = passingLevel(spell, chosen);
      const matches = level !== null && hasTerms(spell, terms);
      if (this.relist(spell, level)) isRelisted = true;
      if (spell.element.hidden === matches) spell.element.hidden = !matches;
      if (matches) found.push(spell);
    }
    if (isRelisted) this.sortRelisted();
    const named = found
      .map((spell) => [nameRank(spell, terms), spell])
      .filter(([rank]) => rank < Infinity)
      .sort(([one], [other]) => one - other)
      .slice(0, MOST_NAMED)
      .map(([, spell]) => spell);
    for (const { element } of named) {
      this.lifted.push([element, takeOut(element)]);
      this.main.querySelector("#_named").append(element);
    }
    highlight([...new Set([...named, ...found])], terms);
    this.hideEmptyGroups();
    return { count: found.length, isRelisted };
  }

  /** Gives a spell the odds and the place of the level that a class has it at. True on a change. */
  relist(spell, level) {
    const { element } = spell;
    const [other, before] = [this.data.otherLevels[element.id]?.[level], this.relisted.get(spell)];
    if (other === before?.other) return false;
    before?.undo();
    this.relisted.delete(spell);
    const heading = other && element.querySelector("h3");
    if (!heading) return true;
    const [names, casting] = other;
    const note = made("p", "listing", `Level ${level} for ${names}`);
    const odds = [...element.querySelectorAll(".badge .spot, .body > .roll, [data-result]")];
    const usual = odds[0]?.dataset.casting;
    odds.push(...element.querySelectorAll(`[data-amount][data-casting="${usual}"]`));
    if (!this.groups.has(level)) this.groups.set(level, this.groupOf(level));
    const group = this.groups.get(level);
    const marker = group && takeOut(element);
    heading.parentElement.append(note);
    for (const each of odds) each.dataset.casting = casting;
    group?.append(element);
    const undo = () => {
      note.remove();
      for (const each of odds) each.dataset.casting = usual;
      marker?.replaceWith(element);
    };
    this.relisted.set(spell, { other, undo });
    return true;
  }

  /** Moves each in among those whose level it now shares. */
  sortRelisted() {
    const moved = new Set([...this.relisted.keys()].map(({ element }) => element));
    for (const group of [...this.groups.values()].filter(Boolean)) {
      const spells = [...group.querySelectorAll(":scope > .spell")];
      spells.sort((one, other) => (one.id < other.id ? 1 : -1));
      spells.forEach(
        (each, place) => moved.has(each) && group.insertBefore(each, spells[place - 1] ?? null),
      );
    }
  }

  /** The section for a level, made if there is none yet; null unless the book is by level. */
  groupOf(level) {
    const { headings } = this.data;
    const groups = [...this.main.querySelectorAll(".group")];
    const levelOf = (group) => headings.indexOf(group.querySelector("h2")?.textContent);
    const below = groups.findLast((group) => levelOf(group) <= level);
    if (!headings.length || !below) return null;
    if (levelOf(below) < level)
      below.after(made("section", "group", made("h2", "", headings[level])));
    return levelOf(below) < level ? below.nextElementSibling : below;
  }

  /** The spell last linked to shows whatever the filters say, until they next change. */
  reveal(element) {
    if (this.linked === element) return;
    this.linked?.classList.remove("unmatched");
    this.linked?.toggleAttribute("hidden", true);
    this.linked = element?.hidden ? element : null;
    this.linked?.classList.add("unmatched");
    this.linked?.toggleAttribute("hidden", false);
    this.hideEmptyGroups();
  }

  hideEmptyGroups() {
    for (const group of this.main.querySelectorAll(".group"))
      group.hidden = !group.querySelector(".spell:not([hidden])");
    this.main.querySelector(".nothing").hidden = this.shown().length > 0;
  }

  shown() {
    return [...this.main.querySelectorAll(".spell:not([hidden])")];
  }

  /** The first of `elements` that reaches into the window, below what sticks to its top. */
  topmost(elements = this.shown()) {
    const edge = parseFloat(getComputedStyle(root).scrollPaddingTop) || 0;
    return elements.find((element) => element.getBoundingClientRect().bottom > edge);
  }
}
