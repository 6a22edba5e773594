// Matching spells against words and filters.

// Letters that Unicode does not take apart into a plain one and an accent.
const PLAIN = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  "−": "-",
  "–": "-",
};
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
const IGNORED = /[\p{Diacritic}\u00ad'’]/gu;
const CASED_LETTER = /\p{Ll}/u;
const MOST_MARKED = 30; // spells in which the matching words are highlighted
// What every spell has alike, and what changes with the odds.
const UNSEARCHED = "footer cite, .roll, .spot, .listing";

function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(IGNORED, "")
    .replace(UNPLAIN, (letter) => PLAIN[letter]);
}

/** Words, and phrases in quotes. */
function termsOf(query) {
  const terms = [...folded(query).matchAll(/["“„]([^"“”]*)|[^\s"“”„,]+/g)];
  return terms.map(([word, phrase]) => (phrase ?? word).trim()).filter(Boolean);
}

/** Where `term` next starts a word, so that "ice" does not find "twice"; -1 if nowhere. */
function wordStart(text, term, from = 0) {
  let at = text.indexOf(term, from);
  while (at > 0 && CASED_LETTER.test(text[at - 1]) && CASED_LETTER.test(term[0]))
    at = text.indexOf(term, at + 1);
  return at;
}

function searchedTexts(element, texts = []) {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text) texts.push(node);
    else if (node instanceof Element && !node.matches(UNSEARCHED)) searchedTexts(node, texts);
  }
  return texts;
}

/** Its words are read only when first needed. */
function indexed(element, answers) {
  const text = () => searchedTexts(element).reduce((all, node) => all + node.data, "");
  let words;
  return {
    element,
    name: folded(element.querySelector("h3")?.textContent ?? ""),
    answers: answers[element.id] ?? {},
    words: () => (words ??= folded(text())),
  };
}

function hasTerms(spell, terms) {
  return terms.every((term) => spell.name.includes(term) || wordStart(spell.words(), term) >= 0);
}

/** How well the name alone matches: lower is better, and Infinity is not at all. */
function nameRank({ name }, terms) {
  if (!terms.length || !terms.every((term) => name.includes(term))) return Infinity;
  const query = terms.join(" ");
  const tests = [
    name === query,
    name.startsWith(query),
    terms.every((term) => wordStart(name, term) >= 0),
    true,
  ];
  return tests.indexOf(true);
}

/**
 * The lowest level at which a spell passes the filters, or null if it does not. One choice of each
 * filter must hold. With a class or a kind of magic, a level is theirs.
 */
function passingLevel({ answers }, { level: wanted, ...others }) {
  const levelsIn = (name) =>
    (others[name] ?? []).map((choice) => answers[name]?.[choice]).filter(Number.isInteger);
  if (!Object.keys(others).every((name) => levelsIn(name).length)) return null;
  const own = [levelsIn("class"), levelsIn("magic")].find((each) => each.length);
  const levels = (own ?? Object.values(answers.level ?? [0])).filter(
    (level) => !wanted || wanted.includes(String(level)),
  );
  return levels.length ? Math.min(...levels) : null;
}

function highlight(spells, terms) {
  if (!CSS.highlights) return;
  const ranges = [];
  for (const { element } of terms.length ? spells.slice(0, MOST_MARKED) : []) {
    for (const node of searchedTexts(element)) {
      const text = folded(node.data);
      const find = node.parentElement.closest("h3")
        ? (term, from) => text.indexOf(term, from)
        : wordStart.bind(null, text);
      let offsets; // of each folded letter in the text as written
      for (const term of terms.filter((each) => each.length > 1)) {
        for (let at = find(term, 0); at >= 0; at = find(term, at + term.length)) {
          offsets ??= node.data
            .split("")
            .flatMap((letter, offset) => Array(folded(letter).length).fill(offset));
          const [startOffset, endOffset] = [
            offsets[at] ?? node.length,
            offsets[at + term.length] ?? node.length,
          ];
          ranges.push(
            new StaticRange({ startContainer: node, endContainer: node, startOffset, endOffset }),
          );
        }
      }
    }
  }
  CSS.highlights.set(
    "found",
    ranges.reduce((all, range) => all.add(range), new Highlight()),
  );
}
