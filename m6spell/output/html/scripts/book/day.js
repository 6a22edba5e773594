// The bar that shows and changes the caster's day. It is made here and not in a template, so that
// no author's template can have the day change difficulties with nothing to say so.

// `paid` is by the name of the attribute's field, and `before` holds the days that Undo returns to.
const RESTED = { attempts: 0, wounds: 0, paid: {}, lockedOut: [], before: [] };
const MOST_UNDONE = 50;

/** NaN for an attribute that has not been entered. */
function pointsLeft(points, name, day, { lowestAttribute }) {
  return Math.max(lowestAttribute, (points ?? NaN) - (day.paid[name] ?? 0));
}

const attributesIn = (entered) => entered.filter(({ name }) => name.startsWith("attribute"));

/** In the words of `m6spell day`: "2 attempts, Knowledge 2 of 3, locked out of Divine". */
function daySummary(day, entered, { system, tables }) {
  const parts = [counted(day.attempts, "attempt")];
  if (system === "ars") {
    const left = tables.life - day.wounds;
    const state = left > 0 ? `${left} of ${tables.life} life left` : "dying";
    const note = tables.life && day.wounds ? ` (${state})` : "";
    return `${parts[0]}, ${counted(day.wounds, "Wound")}${note}`;
  }
  for (const { name, label, value } of attributesIn(entered)) {
    const left = pointsLeft(value, name, day, tables);
    if (left < value) parts.push(`${label} ${left} of ${value}`);
    else if (day.paid[name]) parts.push(`${label} paid ${day.paid[name]}`);
  }
  if (day.lockedOut.length) parts.push(`locked out of ${day.lockedOut.join(" and ")}`);
  return parts.join(", ");
}

class DayBar {
  /** Calls `changed` when the day does, and `askFor` with the name of a field that it needs. */
  constructor(key, changed, askFor) {
    Object.assign(this, { key, changed, askFor, day: recalled(key) ?? RESTED });
    const more = (name) => () => this.change({ [name]: this.day[name] + 1 });
    this.buttons = {
      attempt: button("+1 attempt", more("attempts")),
      pay: button("Pay a point", () => this.openPrices(this.prices.hidden)),
      wound: button("+1 Wound", more("wounds")),
      rest: button("Rest", () => this.change(RESTED)),
      undo: button("Undo", () => this.undo()),
    };
    this.status = made("p", "");
    this.status.setAttribute("role", "status");
    this.prices = made("div", "prices");
    this.openPrices(false);
    const buttons = made("div", "buttons", ...Object.values(this.buttons));
    this.element = made("section", "day", this.status, buttons, this.prices);
    this.element.setAttribute("aria-label", "The day so far");
    document.body.append(this.element);
    this.watch();
  }

  watch() {
    new ResizeObserver(() =>
      root.style.setProperty("--day-height", `${this.element.offsetHeight}px`),
    ).observe(this.element);
    addEventListener("pointerdown", ({ target }) => {
      if (!this.element.contains(target)) this.openPrices(false);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.prices.hidden) return;
      event.stopPropagation();
      this.openPrices(false);
    });
    // The same book in another tab, which this one may have slept through.
    const catchUp = () => {
      this.day = recalled(this.key) ?? this.day;
      this.changed();
    };
    addEventListener("storage", ({ key }) => key?.endsWith(this.key) && catchUp());
    addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  }

  change(changes) {
    const { before, ...now } = this.day;
    this.keep({ ...now, ...changes, before: [...before, now].slice(-MOST_UNDONE) });
  }

  undo() {
    const { before } = this.day;
    this.keep({ ...before.at(-1), before: before.slice(0, -1) });
  }

  keep(day) {
    this.day = day;
    remember(this.key, day);
    this.openPrices(false);
    this.changed();
  }

  openPrices(isOpen) {
    if (this.prices.contains(document.activeElement)) this.buttons.pay.focus();
    this.prices.hidden = !isOpen;
    this.buttons.pay.setAttribute("aria-expanded", isOpen);
    if (isOpen) this.prices.querySelector(":enabled")?.focus();
  }

  show(entered, data) {
    const { day, buttons } = this;
    const { attempts, wounds, paid, lockedOut } = day;
    const isArs = data.system === "ars";
    const isRested = !(attempts || wounds || Object.keys(paid).length || lockedOut.length);
    const unusual = entered
      .filter(
        ({ name, isChanged }) => isChanged && (data.hasCaster || PASSING_FIELDS.includes(name)),
      )
      .map((each) => each.words);
    const difficulties = isArs ? null : data.tables.difficulty[0];
    const isFull = attempts + 1 === difficulties?.length;
    const today = isRested ? "Rested." : `Today: ${daySummary(day, entered, data)}.`;
    const notes = [
      difficulties && `Next difficulty: ${difficulties[attempts]}\u00a0+\u00a0level.`,
      isFull && "This page counts no further.",
      unusual.length && `With ${unusual.join(", ")}.`,
    ].filter(Boolean);
    const words = [today, ...notes].join(" ");
    if (words !== this.words)
      this.status.replaceChildren(made("b", "", today), " ", notes.join(" "));
    this.words = words;
    this.isFresh = isRested && !unusual.length;
    this.element.classList.toggle("spent", !this.isFresh);
    buttons.attempt.disabled = isFull;
    buttons.rest.disabled = isRested;
    buttons.undo.disabled = !day.before.length;
    buttons.pay.hidden = isArs;
    buttons.wound.hidden = !isArs;
    if (!isArs) this.showPrices(entered, data);
  }

  /** What doubles can cost: a point of an attribute, or a kind of magic. */
  showPrices(entered, { tables, castings }) {
    const { paid, lockedOut } = this.day;
    const payments = attributesIn(entered).map(({ name, label, value }) => {
      const left = pointsLeft(value, name, this.day, tables);
      if (value === null)
        return button(`Enter your ${label} first`, () => {
          this.openPrices(false);
          this.askFor(name);
        });
      if (left === tables.lowestAttribute)
        return Object.assign(button(`${label} cannot go below ${left}`), { disabled: true });
      return button(`${label} ${left} → ${left - 1}`, () =>
        this.change({ paid: { ...paid, [name]: (paid[name] ?? 0) + 1 } }),
      );
    });
    const kinds = new Set(castings.flatMap(([, , , ways]) => ways.map(([magic]) => magic)));
    const lockOuts = [...kinds]
      .filter((magic) => magic && !lockedOut.includes(magic))
      .map((magic) => button(magic, () => this.change({ lockedOut: [...lockedOut, magic] })));
    const row = (words, choices) =>
      choices.length ? [made("p", "", words), made("div", "buttons", ...choices)] : [];
    this.prices.replaceChildren(
      ...row("After doubles, pay a point:", payments),
      ...row("Or give up a kind of magic until a rest:", lockOuts),
    );
  }
}
