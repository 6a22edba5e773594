// Finding where a card's text must end, from one layout of it, and taking off the rest.

const UNBROKEN = "h4, .series, .strip, .tabs, figure";
const LOOK_BACK = 24; // letters measured at a time, since a space at a line's end has no box

const bottomOf = (thing) => thing.getBoundingClientRect().bottom;

/**
 * The first place below `limit`: before a block, a row, a sentence or a line.
 * `rules` say how many pixels may be left empty to keep text or a table whole.
 */
function placeBelow(parent, limit, rules) {
  // If only padding is below the limit, the last child takes it along.
  const child =
    [...parent.children].find((each) => bottomOf(each) > limit) ?? parent.lastElementChild;
  if (!child) return before(parent);
  if (child.matches("tr") || (child.matches(UNBROKEN) && !opensText(child))) return before(child);
  const { top, height } = child.getBoundingClientRect();
  if (top >= limit) return before(child);
  if (child.matches("table") && height <= rules.room && !opensText(child)) {
    if (limit - top < rules.table || child.rows.length <= rules.shortTable + 1) return before(child);
  }
  if (!child.matches("p, pre, h4")) return placeBelow(child, limit, rules);
  if (limit - top < rules.text && !opensText(child)) return before(child);
  const line = lineBelow(child, limit);
  return line ? (sentenceBefore(child, line, limit - rules.text) ?? line) : before(child);
}

/** Where the sentence that reaches this place starts, if that is below `highest`. */
function sentenceBefore(paragraph, place, highest) {
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  walker.currentNode = place.node;
  for (let node = place.node; node; node = walker.previousNode()) {
    const words = node === place.node ? node.data.slice(0, place.offset + 1) : node.data;
    const end = [...words.matchAll(/[.!?][)”"’]* +(?=\p{Lu})/gu)].at(-1);
    if (!end) continue;
    const range = document.createRange();
    range.setStart(node, end.index);
    range.setEnd(node, end.index + 1);
    return bottomOf(range) > highest ? { node, offset: end.index + end[0].length } : null;
  }
  return null;
}

/** Whether nothing comes before this element on its card. */
function opensText(element) {
  return before(element, false).isStart;
}

/** Outside whatever the element opens, and before a heading or marker that would be left alone. */
function before(element, takesHeading = true) {
  while (!element.matches(".text")) {
    const previous = element.previousElementSibling;
    if (takesHeading && previous?.matches("h4") && !opensText(previous))
      return before(previous, false);
    if (previous && !previous.matches("thead, .marker")) {
      const node = element.parentNode;
      return { node, offset: [...node.childNodes].indexOf(element) };
    }
    element = previous ?? element.parentElement;
  }
  return { isStart: true };
}

/** Where the first line below `limit` starts, unless that would leave one line behind alone. */
function lineBelow(paragraph, limit) {
  const range = document.createRange();
  const size = parseFloat(getComputedStyle(paragraph).fontSize);
  if (limit - paragraph.getBoundingClientRect().top < 2.2 * size && !opensText(paragraph))
    return null;
  // A line's box is a little deeper than its letters, so the last line goes even if they fit.
  range.selectNodeContents(paragraph);
  limit = Math.min(limit, bottomOf(range) - 1);
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const reachesBelow = (end) => {
      range.setStart(node, Math.max(0, end - LOOK_BACK));
      range.setEnd(node, end);
      return bottomOf(range) > limit;
    };
    if (!reachesBelow(node.length)) continue;
    let [above, below] = [0, node.length];
    while (below - above > 1) {
      const middle = (above + below) >> 1;
      [above, below] = reachesBelow(middle) ? [above, middle] : [middle, below];
    }
    return { node, offset: above };
  }
  return null;
}

/** Removes and returns all after the place. A table that is cut keeps its header in both parts. */
function takeRest(text, { node, offset }) {
  const range = document.createRange();
  range.selectNodeContents(text);
  range.setStart(node, offset);
  const rest = range.extractContents();
  const header = node.closest?.("table")?.tHead;
  if (header) rest.querySelector("table").prepend(header.cloneNode(true), "\n");
  return rest;
}

/** For a row taller than a card: its cells become paragraphs, which can be cut. */
function unfoldFirstRow(table) {
  const rows = table.matches(".series")
    ? [...table.rows]
    : [...table.rows].slice(0, table.tHead ? 2 : 1);
  const paragraphs = [...rows[0].cells].flatMap((_, column) =>
    rows.map((row) => {
      const paragraph = document.createElement("p");
      paragraph.append(...row.cells[column].cloneNode(true).childNodes, "\n");
      return paragraph;
    }),
  );
  table.before(...paragraphs);
  const [header, first] = rows;
  // A header too long to repeat has now been printed once.
  if (table.tHead && first && header.textContent.length <= first.textContent.length) first.remove();
  else if (table.tHead) [table.tHead, first].forEach((each) => each?.remove());
  else rows.forEach((row) => row.remove());
  if (!table.querySelector("td")) table.remove();
}
