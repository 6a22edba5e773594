// Pouring a long text onto as many cards as it takes. See fit.js for why these are generators.

const SLACK = 0.5; // pixels kept free, since print may round differently
const HELPING = 1200; // letters poured at a time, so that a card's cost does not grow with its spell

/** Where the card's text must end on the screen. */
function limitOf(text) {
  const panel = text.parentElement;
  return bottomOf(panel) - parseFloat(getComputedStyle(panel).paddingBottom) - SLACK;
}

/** Moves as much as fits from `waiting` into a card's text. */
function* pour(text, waiting, isFirst, tidiness) {
  const excess = () => bottomOf(text) - limitOf(text);
  const rules = () => {
    const room = limitOf(text) - text.getBoundingClientRect().top;
    return { ...tidiness, room, text: tidiness.text * room, table: tidiness.table * room };
  };
  do {
    for (
      let letters = 0;
      letters < HELPING && waiting.firstChild;
      letters += text.lastChild.textContent.length
    ) {
      text.append(waiting.firstChild);
    }
  } while (waiting.firstChild && (yield excess) <= 0);

  for (let margin = 0; ;) {
    const place = yield () => excess() > 0 && placeBelow(text, limitOf(text) - margin, rules());
    if (!place) return;
    if (place.isStart) {
      const table = text.querySelector("table");
      if (!table && isFirst) waiting.prepend(...text.childNodes); // the next card has more room
      if (!table) return;
      unfoldFirstRow(table);
      margin = 0;
      continue;
    }
    const whole = text.cloneNode(true);
    const rest = takeRest(text, place);
    // Padding, or a table's columns shared out anew, can leave the part taller than it was.
    const still = yield excess;
    if (
      still <= 0 &&
      (isFirst || rest.textContent !== whole.textContent || text.querySelector("hr"))
    ) {
      return waiting.prepend(rest);
    }
    text.replaceChildren(...whole.childNodes);
    margin += Math.max(still, 2);
  }
}

/** The cards that one size takes, or null if that is more than `most`. */
function* cardsAt(size, first, later, most, tidiness) {
  const cards = [];
  const waiting = document.createDocumentFragment();
  do {
    const card = (cards.length ? later : first).cloneNode(true);
    const text = card.querySelector(".text");
    if (!cards.length) waiting.append(...text.childNodes);
    card.style.setProperty("--size", `${size}pt`);
    first.after(card);
    yield* pour(text, waiting, !cards.length, tidiness);
    card.remove();
    cards.push(card);
  } while (waiting.firstElementChild && cards.length < most);
  return waiting.firstElementChild ? null : cards;
}
