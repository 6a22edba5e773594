"""The headings and settings of a TOML text, as tomlkit reads them, each with its place.

tomlkit keeps no places, and refuses loose spellings that stored files hold. So it is given the text
with comments blanked, and each key swapped for its offset. No two keys are then alike: they come
back in order, and whether two are the same is left to the reader, which ignores letter case.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import tomlkit
from tomlkit import items
from tomlkit.exceptions import ParseError

from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, Span, error
from m6spell.model.source import Source
from m6spell.settings.toml_slips import IN_QUOTES, explained

STRING_OR_BLANK = re.compile(
    r"""
      (?P<string>
          "{3} (?:\\.|"(?!"")|[^"\\])*+ "{3,5}
        | '{3} (?:'(?!'')|[^'])*+ '{3,5}
        | "(?!"") (?:\\[^\n]|[^"\\\n])*+ "
        | '(?!'') [^'\n]*+ '
      )
    | (?P<unclosed>(?:"{3}|'{3}).*|["'][^\n]*)
    | (?P<blank>\#[^\n]*|(?<![^\n])```\w*|[^\S\n ])  # a comment, a code fence, an odd space
    """,
    re.VERBOSE | re.DOTALL,
)
TITLE = re.compile(r"\s*+(?!(?:title|system)\b)([^=\[\n]*[^=\[\s])[^\S\n]*(?=\n|\Z)", re.IGNORECASE)
NAME = re.compile(rf"[\w-]++|{IN_QUOTES}++")
DOTTED = rf"(?:{NAME.pattern})(?:\s*+\.\s*+(?:{NAME.pattern}))*+"
LOOSE = re.compile(
    rf"^ *+\[\s*+(?P<heading>{DOTTED}(?=\s*+\])|\[)|(?P<key>{DOTTED})(?=\s*+=)|{DOTTED}|[][{{}}]",
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Placed:
    """A name or a value. `content` is a scalar, a list of Placed, or a tuple of Entries."""

    content: object
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Entry:
    """A setting, or a heading, whose settings are `below` it."""

    names: list[Placed]
    start: int
    end: int
    value: Placed | None = None
    below: tuple["Entry", ...] = ()


class Document:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self.text = re.sub(r"\r\n?", "\n", source.text.removeprefix("\ufeff"))
        spaced = re.sub("[\u00a0\u202f]", " ", self.text)
        self._lines = spaced.split("\n")
        self._starts = [0, *(newline.end() for newline in re.finditer("\n", spaced))]
        # Both are as long as the text. In `bare`, strings are masked as well.
        self._plain = STRING_OR_BLANK.sub(lambda found: _filled(found, blank=" "), spaced)
        self.bare = STRING_OR_BLANK.sub(lambda found: _filled(found, string=IN_QUOTES), self._plain)
        self.title: Span | None = None
        if title := TITLE.match(self._plain):
            self.title, blank = self.span(*title.span(1)), " " * title.end()
            self._plain, self.bare = (
                blank + self._plain[len(blank) :],
                blank + self.bare[len(blank) :],
            )
        self._keys: dict[str, tuple[int, int]] = {}

    def span(self, start: int, end: int) -> Span:
        """As much of the stretch as lies on its first line."""
        index = bisect_right(self._starts, start) - 1
        line, column = self._lines[index], start - self._starts[index]
        length = max(1, min(end - start, len(line) - column))
        return Span(self.name, index + 1, column + 1, length, line)

    def entries(self) -> tuple[Entry, ...]:
        """Raises M6SpellError at the first slip."""
        if unclosed := re.search("[\"']", self.bare):
            raise self._slip(unclosed.start())
        pieces = list(self._strict())
        strict = "".join(piece for _, piece in pieces)
        try:
            return self._entries(tomlkit.parse(strict + "\n").body)
        except ParseError as fault:
            offset = sum(map(len, strict.splitlines(True)[: fault.line - 1])) + fault.col
            for start, piece in pieces:
                if offset < len(piece):
                    raise self._slip(start + offset * (str(start) not in self._keys)) from None
                offset -= len(piece)
            raise self._slip(len(self.text.rstrip())) from None

    def _strict(self) -> Iterator[tuple[int, str]]:
        """What tomlkit is to read, in pieces, each with its offset in the text."""
        done = depth = 0
        for found in LOOSE.finditer(self.bare):
            start, end = found.span(found.lastgroup or 0)
            piece = self._plain[start:end]
            if found["key"] or (found["heading"] and not depth):
                if piece == "[" or self.bare.count(".", start, end) > limits.NESTING:
                    raise self._slip(start)
                self._keys[str(start)] = start, end
                piece = f'"{start}"'
            elif piece.lower() in ("true", "false"):
                piece = piece.lower()
            # Between brackets, a line may end anywhere.
            inside = done if depth else found.start()
            yield done, self._plain[done:inside] + self._plain[inside:start].replace("\n", " ")
            yield start, piece
            shape = self.bare[found.start() : end]
            depth += sum(map(shape.count, "[{")) - sum(map(shape.count, "]}"))
            done = end
        yield done, self._plain[done:]

    def _entries(self, body: list[tuple[items.Key | None, items.Item]]) -> tuple[Entry, ...]:
        return tuple(self._entry(*self._keys[key.key], item) for key, item in body if key)

    def _entry(self, start: int, end: int, item: items.Item) -> Entry:
        names = [self._name(*found.span()) for found in NAME.finditer(self.bare, start, end)]
        if isinstance(item, items.Table):
            brackets = self.bare.rindex("[", 0, start), self.bare.index("]", end) + 1
            return Entry(names, *brackets, below=self._entries(item.value.body))
        value = self._value(item, end)
        return Entry(names, start, value.end, value)

    def _name(self, start: int, end: int) -> Placed:
        name = self._plain[start:end]
        try:
            return Placed(
                str(tomlkit.value(name)) if IN_QUOTES in self.bare[start:end] else name, start, end
            )
        except ParseError:
            raise self._slip(start) from None

    def _value(self, item: items.Item, after: int) -> Placed:
        if isinstance(item, items.InlineTable):
            start, inside = self.bare.index("{", after), self._entries(item.value.body)
            return Placed(
                inside, start, self.bare.index("}", inside[-1].end if inside else start) + 1
            )
        if isinstance(item, items.Array):
            start = after = self.bare.index("[", after)
            listed: list[Placed] = []
            for each in map(item.item, range(len(item))):
                listed.append(self._value(each, listed[-1].end if listed else start + 1))
                after = listed[-1].end
            return Placed(listed, start, self.bare.index("]", after) + 1)
        while self.bare[after] in " \n=,":
            after += 1
        return Placed(item.unwrap(), after, after + len(item.as_string()))

    def _slip(self, offset: int) -> M6SpellError:
        slip = explained(self.text, self.bare, offset)
        span = self.span(*(slip.where or (offset, offset)))
        return M6SpellError(error(slip.code, slip.message, span, slip.hint))


def _filled(found: re.Match[str], **fillings: str) -> str:
    filling = fillings.get(found.lastgroup or "")
    return filling * len(found[0]) if filling else found[0]
