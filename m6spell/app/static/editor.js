// Monaco, set up for the spell language: its colours, its suggestions and the Add menus.

import { ROOT, ask } from "./requests.js";

const HEADER = /^\s*(spell|term|guideline|tier|reverse|result)(?!\S)(?!\s*:)/i;
const TOP_HEADER = /^\s*(spell|term|guideline)(?!\S)(?!\s*:)/i;
const TEXT = /^\s*>/;
const FIELD = /^\s*[^\s:>#][^:]*:/;
const COLORS = {
  light: { header: "8a2f1c", key: "1f5a94", dice: "9c2562", mark: "1b6b62", quiet: "8b8375" },
  dark: { header: "f0b070", key: "8fbcec", dice: "f29ac4", mark: "74d0c2", quiet: "8f8c86" },
};
const GROUNDS = { light: ["#fffdf8", "#1d1a17", "#f4efe4"], dark: ["#1f2128", "#e9e5dc", "#282a33"] };

const SYNTAX = {
  ignoreCase: true,
  tokenizer: {
    root: [
      [/^\s*#.*/, "quiet"],
      [/^\s*(?:spell|term|tier|reverse|result)(?!\S)(?!\s*:).*/, "header"],
      [/^(\s*guideline)(\s(?!\s*:)[^:]*:?)(.*)/, ["header", "key", ""]],
      [/^(\s*(?:base|magnitudes)\s*:)(.*)/, ["key", "dice"]],
      [/^\s*>/, "quiet"],
      [/^(\s*effect\s)([^:]*)(:)/, ["key", "mark", "key"]],
      [/^\s*[^\s:>#][^:]*:/, "key"],
      [/\{[^{}]*\}|\[\[[^\[\]]*\]\]/, "mark"],
      [/\d*d\d+(?:[+-]\d+)?\b/, "dice"],
      [/\w+/, ""],
    ],
  },
};

export async function makeEditor(host, opened) {
  require.config({ paths: { vs: `${location.origin}${ROOT}editor/vs` } });
  const loaded = new Promise((resolve) => require(["vs/editor/editor.main"], resolve));
  await Promise.all([loaded, ...["", "bold "].map((each) => document.fonts.load(`${each}1em "Alegreya Sans"`))]);
  monaco.languages.register({ id: "spell" });
  monaco.languages.setMonarchTokensProvider("spell", SYNTAX);
  monaco.languages.setLanguageConfiguration("spell", {
    colorizedBracketPairs: [],
    onEnterRules: [{ beforeText: /^\s*>\s*\S/, action: { indentAction: 0, appendText: "> " } }],
  });
  monaco.languages.registerCompletionItemProvider("spell", {
    triggerCharacters: ["{", "["],
    provideCompletionItems: suggestions,
  });
  paint();
  document.addEventListener("themed", paint);
  const isSpell = opened.language === "spell";
  host.replaceChildren();
  const editor = monaco.editor.create(host, {
    value: opened.text,
    language: opened.language,
    ariaLabel: "The spell's text",
    automaticLayout: true,
    ...(isSpell && { fontFamily: '"Alegreya Sans", sans-serif', fontLigatures: '"lnum"' }),
    fontSize: isSpell ? 19 : 15,
    lineHeight: 28,
    tabSize: 2,
    wordWrap: "on",
    wrappingIndent: "indent",
    wrappingStrategy: opened.kind === "file" ? "simple" : "advanced", // which is slow when long
    lineNumbers: opened.kind === "file" ? "on" : "off",
    lineDecorationsWidth: 20,
    padding: { top: 14, bottom: 14 },
    scrollBeyondLastLine: false,
    scrollbar: { alwaysConsumeMouseWheel: false, useShadows: false },
    fixedOverflowWidgets: true,
    quickSuggestions: false,
    dropIntoEditor: { enabled: false },
    // What serves a programmer would only be in the way.
    ...Object.fromEntries(
      ["minimap", "stickyScroll", "lightbulb"].map((each) => [each, { enabled: false }]),
    ),
    ...{ contextmenu: false, folding: false, links: false, colorDecorators: false },
    ...{ matchBrackets: "never", occurrencesHighlight: "off", wordBasedSuggestions: "off" },
    ...{ selectionHighlight: false, renderWhitespace: "none", overviewRulerBorder: false },
    ...{ autoSurround: "never", autoClosingBrackets: "never", autoClosingQuotes: "never" },
    hideCursorInOverviewRuler: true,
    suggest: { showIcons: false },
    guides: { indentation: false },
    unicodeHighlight: { ambiguousCharacters: false },
  });
  editor.getModel().setEOL(monaco.editor.EndOfLineSequence.LF);
  // Monaco colours when the browser is idle, and a spell would first be seen in black.
  editor.getModel().tokenization.forceTokenization(Math.min(100, editor.getModel().getLineCount()));
  editor.onKeyDown(({ browserEvent: { key } }) => {
    if (!["Shift", "Tab"].includes(key)) editor.updateOptions({ tabFocusMode: key === "Escape" });
  });
  return editor;
}

function paint() {
  const { theme } = document.documentElement.dataset;
  const [ground, ink, line] = GROUNDS[theme];
  monaco.editor.defineTheme("m6spell", {
    base: theme === "dark" ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(COLORS[theme]).map(([token, foreground]) => ({
      token,
      foreground,
      fontStyle: token === "quiet" ? "" : "bold",
    })),
    colors: {
      "editor.background": ground,
      "editor.foreground": ink,
      "editor.lineHighlightBackground": line,
      "editor.lineHighlightBorder": line,
      "scrollbarSlider.background": "#8883",
    },
  });
  monaco.editor.setTheme("m6spell");
}

/** The first and last lines of the block that holds `line`, where `header` starts a block. */
function blockAround(model, line, header) {
  const lines = model.getLinesContent();
  const first = lines.findLastIndex((text, index) => index < line && header.test(text)) + 1 || 1;
  const next = lines.findIndex((text, index) => index >= first && header.test(text));
  return lines.slice(first - 1, next < 0 ? undefined : next).map((text, at) => [first + at, text]);
}

async function suggestions(model, { lineNumber: line, column }) {
  const place = new URLSearchParams({ text: model.getValue(), line, column });
  const found = (await (await ask(`${ROOT}write/complete`, place))?.json()) ?? [];
  return {
    suggestions: found.map(({ label, text, note, start, end }, rank) => ({
      label: { label, description: note },
      kind: monaco.languages.CompletionItemKind.Text,
      range: new monaco.Range(line, start, line, end),
      insertText: text,
      sortText: String(rank).padStart(5, "0"),
    })),
  };
}

/** The line that starts the spell, tier or result at the cursor. */
export const partStart = (editor) => blockAround(editor.getModel(), editor.getPosition().lineNumber, HEADER)[0][0];

/** The name of the spell at the cursor, as a range. */
export function nameRange(editor) {
  const lines = blockAround(editor.getModel(), editor.getPosition().lineNumber, TOP_HEADER);
  const [line, text] = lines.find(([, text]) => TOP_HEADER.test(text)) ?? [];
  return line && new monaco.Range(line, text.match(/^\s*\S+\s*/)[0].length + 1, line, text.length + 1);
}

/** Gives the spell or tier at the cursor this picture, in place of any that it has. */
export function setPicture(editor, path) {
  editor.pushUndoStop();
  insert(editor, "  image: ${1:path}", "fields");
  editor.executeEdits("picture", [{ range: editor.getSelection(), text: path }]);
  editor.getContribution("snippetController2").cancel();
  editor.setPosition(editor.getSelection().getEndPosition());
}

/** Puts a snippet where it belongs: with the fields, in the text, or after the whole spell. */
export function insert(editor, snippet, place) {
  const model = editor.getModel();
  const { lineNumber } = editor.getPosition();
  const lines = blockAround(model, lineNumber, place === "end" ? TOP_HEADER : HEADER);
  const lastOf = (pattern) => lines.findLast(([, text]) => pattern.test(text));
  const key = snippet.match(/^\s*(\w+):/)?.[1];
  const stated = key && lastOf(new RegExp(`^\\s*${key}\\s*:`, "i"));
  const isInText = place === "text" && TEXT.test(model.getLineContent(lineNumber));
  const [line, text] =
    stated ?? lastOf({ fields: FIELD, text: TEXT, end: /^\s*[^\s#]/ }[place]) ?? lastOf(/\S/) ?? lines[0];
  const end = model.getLineMaxColumn(line);
  editor.focus();
  if (stated) {
    // A field can stand only once, so its value is offered for typing over.
    editor.setSelection(new monaco.Range(line, text.search(/(?<=:\s*)(\S|$)/) + 1, line, end));
    return;
  }
  if (!isInText) editor.setPosition({ lineNumber: line, column: end });
  else if (snippet.startsWith("\n"))
    editor.setPosition({ lineNumber, column: model.getLineMaxColumn(lineNumber) });
  let lead = "\n";
  if (place === "text") lead = isInText ? "" : TEXT.test(text) ? " " : "\n  > ";
  const indent = place === "fields" && !TOP_HEADER.test(lines[0][1]) ? "  " : "";
  editor.getContribution("snippetController2").insert(lead + indent + snippet, { adjustWhitespace: false });
  if (/^[{[]/.test(snippet)) editor.trigger("menu", "editor.action.triggerSuggest");
}
