// Hints that say exactly what to write become buttons that write it.

/** Each is a label, the range to replace and its new text. */
export function mends(model, hint, range) {
  const line = range.startLineNumber;
  const end = model.getLineMaxColumn(line);
  const marked = model.getValueInRange(range);
  let found;
  if ((found = hint.match(/^did you mean (\{[^{}]+\}|\w+)\?$/)) && /^(\{[^{}]+\}|\w+)$/.test(marked))
    return [[`Use ${found[1]}`, range, found[1]]];
  const start = model.getLineFirstNonWhitespaceColumn(line);
  const opening = new monaco.Range(line, start, line, start);
  if (hint.startsWith("for an amount to roll")) return [["Make it an effect", opening, "effect "]];
  if (hint.startsWith("put > before")) return [["Make it text", opening, "> "]];
  if ((found = hint.match(/^write (\d*d6[-+\d]*), or keep it/))) return [[`Use ${found[1]}`, range, found[1]]];
  if ((found = hint.match(/^write (\{[^{}]+\}) in the text in place of "(.+)"/))) {
    const next = model.findNextMatch(found[2], { lineNumber: line, column: end }, false, false, null, false);
    if (next?.range.startLineNumber > line) return [[`Use ${found[1]}`, next.range, found[1]]];
  }
  if ((found = hint.match(/^write (\{[^{}]+\}) in the text where/))) {
    const text = model.getLinesContent().findIndex((each, at) => at >= line && /^\s*>/.test(each)) + 1;
    const last = text && model.getLineMaxColumn(text);
    if (text) return [["Put it in the text", new monaco.Range(text, last, text, last), ` ${found[1]}`]];
  }
  return [];
}
