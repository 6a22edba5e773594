"""Reading TOML into nested tables that remember where each key and value stands.

The text is cut into headings and settings first, so that a slip spoils only one of them. tomllib
keeps no places and stops at the first slip, so it is only given single values.
"""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from m6spell.language.mistake import Mistake
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, Outcome, Span, error, quoted, warning
from m6spell.model.grimoire import name_key
from m6spell.model.source import Source

# skills = { "Old Magic" = 2 }  # a comment
TOKEN = re.compile(
    r"""
      (?P<newline>\n)
    | (?P<comment>\#[^\n]*|(?<![^\n])```\w*)  # or the fence around a pasted example
    | (?P<string>
          "{3} (?:\\.|"(?!"")|[^"\\])*+ "{3,5}
        | '{3} (?:'(?!'')|[^'])*+ '{3,5}
        | "(?!"") (?:\\[^\n]|[^"\\\n])*+ "
        | '(?!'') [^'\n]*+ '
      )
    | (?P<unclosed>(?:"{3}|'{3}).*|["'][^\n]*)
    | (?P<mark>[][{}=,.])
    | (?P<word>[^][{}=,.\s"'\#]+)
    """,
    re.VERBOSE | re.DOTALL,
)
NEXT_HEADING = re.compile(r"[ \t]*+\[[ \t]*+\w")  # [casters.mira]
NEXT_SETTING = re.compile(r"""[ \t]*+(?:[\w.-]++|"[^"\n]*+")[ \t]*+=""")  # level = 3


@dataclass(frozen=True, slots=True)
class Token:
    kind: str  # a group of TOKEN
    text: str
    start: int
    end: int


class Document:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        text = re.sub(r"\r\n?", "\n", source.text.removeprefix("\ufeff"))
        self.text = re.sub("[\u00a0\u202f]", " ", text)
        self._lines = self.text.split("\n")
        self._starts = [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def span(self, start: int, end: int) -> Span:
        """As much of the stretch as lies on its first line."""
        index = bisect_right(self._starts, start) - 1
        line, column = self._lines[index], start - self._starts[index]
        length = max(1, min(end - start, len(line) - column))
        return Span(self.name, index + 1, column + 1, length, line)

    def statements(self) -> Iterator[list[Token]]:
        """The tokens of each heading and setting, without comments."""
        tokens: list[Token] = []
        brackets: list[Token] = []
        spread: set[Token] = set()  # what ended a line with a bracket still open
        for match in TOKEN.finditer(self.text):
            token = Token(match.lastgroup or "", match[0], *match.span())
            if token.kind == "newline" and tokens:
                spread.add(tokens[-1])
                if not brackets or self._left_open(brackets[-1], tokens[-1], spread, token.end):
                    yield tokens
                    tokens, brackets, spread = [], [], set()
            elif token.kind not in ("newline", "comment"):
                tokens.append(token)
                if token.text in ("[", "{"):
                    brackets.append(token)
                elif token.text in ("]", "}") and brackets:
                    brackets.pop()
        if tokens:
            yield tokens

    def _left_open(self, bracket: Token, last: Token, spread: set[Token], next_line: int) -> bool:
        """Whether the next line starts afresh, so that the bracket was never closed."""
        if NEXT_HEADING.match(self.text, next_line):
            return True
        table_goes_on = bracket.text == "{" and (bracket in spread or last.text == ",")
        return not table_goes_on and bool(NEXT_SETTING.match(self.text, next_line))


CURLY_QUOTES = "“”„‘’‚«»″"
SETTING_HINT = 'a setting looks like title = "My Spells", and a comment starts with #'


@dataclass(frozen=True, slots=True)
class Key:
    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class Value:
    """`content` is a scalar, a list of Values, a tuple of Pairs, or None after a slip."""

    content: object
    span: Span


Pair = tuple[list[Key], Value]


class Statement:
    """Each method reads on from the last. A Mistake's `where` counts from the document's start."""

    def __init__(self, document: Document, tokens: list[Token]) -> None:
        self.document = document
        self.tokens = [*tokens, Token("end", "", tokens[-1].end, tokens[-1].end + 1)]
        self.index = 0

    def heading(self) -> list[Key]:
        self._take("[")
        if self._next.text == "[":
            raise self._slip("a heading has single brackets", "write it like [casters.mira]")
        keys = self._keys()
        if not self._take("]"):
            raise self._slip("this heading is not closed", "end it with ]")
        self.finish()
        return keys

    def assigned_keys(self) -> list[Key]:
        keys = self._keys()
        if not self._take("="):
            raise self._slip(f"an = is missing after {quoted(keys[-1].text)}", SETTING_HINT)
        return keys

    def value(self, depth: int = 0) -> Value:
        first = self._next
        if depth > limits.NESTING:
            raise self._slip("there are too many brackets here", code="too-large")
        content: object
        if self._take("["):
            items: list[Value] = []
            while self._has_more(first, "]", is_first=not items):
                items.append(self.value(depth + 1))
            content = items
        elif self._take("{"):
            pairs: list[Pair] = []
            while self._has_more(first, "}", is_first=not pairs):
                pairs.append((self.assigned_keys(), self.value(depth + 1)))
            content = tuple(pairs)
        else:
            content = self._scalar()
        return Value(content, self.document.span(first.start, self._last.end))

    def finish(self) -> None:
        if self._next.text == ",":
            raise self._slip("a comma is out of place", 'a list has brackets: ["one", "two"]')
        if self._next.kind != "end":
            hint = "give each setting a line of its own; a comment starts with #"
            raise self._slip(f"{quoted(self._next.text)} is left over", hint)

    @property
    def _next(self) -> Token:
        return self.tokens[self.index]

    @property
    def _last(self) -> Token:
        return self.tokens[self.index - 1]

    def _take(self, mark: str) -> bool:
        found = self._next.text == mark
        self.index += found
        return found

    def _has_more(self, opening: Token, closing: str, is_first: bool) -> bool:
        separated = is_first or self._take(",")
        if self._take(closing):
            return False
        if self._next.kind == "end" or self._next.text in ("]", "}"):
            raise self._slip(f"this {opening.text} is not closed", f"add a {closing}", opening)
        if not separated:
            raise self._slip("a comma is missing", "put one before this")
        return True

    def _keys(self) -> list[Key]:
        keys = [self._key()]
        while self._take("."):
            if len(keys) > limits.NESTING:
                raise self._slip("there are too many dots here", code="too-large")
            keys.append(self._key())
        return keys

    def _key(self) -> Key:
        first = self._next
        if first.kind == "string":
            name = str(self._scalar())
        elif first.kind == "word":
            while self._next.kind == "word":
                self.index += 1
            name = self.document.text[first.start : self._last.end]
            if not re.fullmatch(r"[\w-]+", name):
                raise self._bad_key(name, first)
        else:
            raise self._slip("a name is missing here", SETTING_HINT)
        return Key(name, self.document.span(first.start, self._last.end))

    def _bad_key(self, name: str, first: Token) -> Mistake:
        if colon := re.match(r"([\w-]+) *:", name):
            message, hint = "a setting takes = and not a colon", f"write {colon[1]} = …"
        elif self._next.text in ("=", ".", "]") and not name.startswith(("//", ";")):
            message, hint = "a name with spaces or signs needs quotes", f"write {quoted(name)}"
        else:
            message, hint = "this is not a setting or a [heading]", SETTING_HINT
        return self._slip(message, hint, first, self._last)

    def _scalar(self) -> object:
        first = self._next
        if first.kind in ("mark", "end"):
            raise self._slip("a value is missing here", 'words go in quotes, such as "Arcane"')
        self.index += 1
        while first.kind == "word" and self._continues_bare_words():
            self.index += 1
        text = self.document.text[first.start : self._last.end]
        if first.kind == "word" and len(text) > limits.NAME_CHARACTERS:
            raise self._slip("this value is too long", None, first, code="too-large")
        if text.lower() in ("true", "false"):
            return text.lower() == "true"
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            if first.kind == "word":
                message, hint = "words need quotes around them", f"write {quoted(text)}"
            elif "\\" in text:
                message = "a backslash has a special meaning between double quotes"
                hint = "write / or \\\\ in its place"
            else:
                message, hint = "this text has an invisible control character", "type it again"
            raise self._slip(message, hint, first, self._last) from None

    def _continues_bare_words(self) -> bool:
        if self._next.kind == "end" or (self._next.kind == "mark" and self._next.text != "."):
            return False
        on_new_line = "\n" in self.document.text[self._last.end : self._next.start]
        return not on_new_line and self.tokens[self.index + 1].text != "="

    def _slip(
        self,
        message: str,
        hint: str | None = None,
        first: Token | None = None,
        last: Token | None = None,
        code: str = "settings-syntax",
    ) -> Mistake:
        """A fault in the quotes explains whatever else seems wrong, so it takes precedence."""
        for before, token in zip([None, *self.tokens], self.tokens, strict=False):
            curly = re.search(f"[{CURLY_QUOTES}]", token.text)
            opens = token.kind == "word" and curly and curly.start() == 0
            if curly and (opens or token.kind == "unclosed"):
                start = token.start + curly.start()
                hint = 'type straight ones (") in a plain text editor, not a word processor'
                return Mistake("curly quotes do not work here", hint, (start, start + 1), code)
            is_apostrophe = before and before.kind == "word" and before.end == token.start
            if token.kind == "unclosed" and not is_apostrophe:
                message, hint = "this quote is not closed", f"end the text with {token.text[0]}"
                return Mistake(message, hint, (token.start, token.end), code)
        first = first or self._next
        return Mistake(message, hint, (first.start, (last or first).end), code)


MOST_CHARACTERS = 200_000


@dataclass(frozen=True, slots=True)
class Setting:
    """`content` is a scalar, a list of Settings, a Table, or None after a slip was reported."""

    key: Key
    content: object
    span: Span

    def plain(self) -> object:
        """The content as tomllib would give it."""
        if isinstance(self.content, dict):
            return {entry.key.text: entry.plain() for entry in self.content.values()}
        if isinstance(self.content, list):
            return [entry.plain() for entry in self.content]
        return self.content


Table = dict[str, Setting]  # by folded key


def folded(key: str) -> str:
    """Equal for keys that differ only in letter case or in "-", "_" and spaces."""
    return re.sub("[- ]", "_", name_key(key))


def read_tree(source: Source) -> Outcome[Table]:
    if len(source.text) > MOST_CHARACTERS:
        message = f"the settings are over the limit of {MOST_CHARACTERS:,} characters"
        return Outcome({}, (error("too-large", message, Span(source.name)),))
    builder = _Builder(Document(source))
    for index, tokens in enumerate(builder.document.statements()):
        if index == 0 and builder.skips_title(tokens):
            continue
        try:
            builder.add(tokens)
        except Mistake as slip:
            span = builder.document.span(*(slip.where or (0, 1)))
            builder.diagnostics.append(error(slip.code, slip.message, span, slip.hint))
    return Outcome(builder.root, tuple(builder.diagnostics))


class _Builder:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.root: Table = {}
        self.section = self.root
        self.headings: dict[tuple[str, ...], Span] = {}
        self.diagnostics: list[Diagnostic] = []

    def skips_title(self, tokens: list[Token]) -> bool:
        line = self.document.text[tokens[0].start : tokens[-1].end]
        if re.search(r"[=\[\n]|^(?:title|system)\b", line, re.IGNORECASE):
            return False
        span = self.document.span(tokens[0].start, tokens[-1].end)
        message = "this first line is not a setting, so it is ignored"
        self.diagnostics.append(warning("ignored-line", message, span, "put a # before it"))
        return True

    def add(self, tokens: list[Token]) -> None:
        statement = Statement(self.document, tokens)
        if tokens[0].text == "[":
            self.section = {}  # what stands under a faulty heading belongs nowhere
            self._open(statement.heading())
            return
        keys = statement.assigned_keys()
        try:
            value = statement.value()
            statement.finish()
        except Mistake:
            self._put(self.section, keys, Value(None, keys[-1].span))
            raise
        self._put(self.section, keys, value)

    def _open(self, keys: list[Key]) -> None:
        path = tuple(folded(key.text) for key in keys)
        if path in self.headings:
            self._repeated(keys[-1], self.headings[path])
        else:
            self.headings[path] = keys[-1].span
            self.section = self._table(self.root, keys)

    def _table(self, table: Table, keys: list[Key]) -> Table:
        for key in keys:
            entry = table.setdefault(folded(key.text), Setting(key, {}, key.span))
            if not isinstance(entry.content, dict):
                self._repeated(key, entry.key.span)
                return {}
            table = entry.content
        return table

    def _put(self, table: Table, keys: list[Key], value: Value) -> None:
        table, key = self._table(table, keys[:-1]), keys[-1]
        if earlier := table.get(folded(key.text)):
            self._repeated(key, earlier.key.span)
        else:
            table[folded(key.text)] = self._entry(key, value)

    def _entry(self, key: Key, value: Value) -> Setting:
        content = value.content
        if isinstance(content, list):
            content = [self._entry(key, item) for item in content]
        elif isinstance(content, tuple):
            table: Table = {}
            for keys, inner in content:
                self._put(table, keys, inner)
            content = table
        return Setting(key, content, value.span)

    def _repeated(self, key: Key, first: Span) -> None:
        message = f"{quoted(key.text)} is given twice"
        self.diagnostics.append(error("repeated-setting", message, key.span, "keep one", first))
