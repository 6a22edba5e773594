"""A record from any data file, forgiving ways to read its values, and what can be wrong with it.

Numbers stay text, as their file wrote them, so that a huge one costs nothing to load.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from m6spell.convert.stat_block import Game
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error, quoted, warning
from m6spell.model.source import Source

YES = {"true", "yes", "t", "y", "1", "x", "✓", "✔", "✅", "☑"}
NO = {"false", "no", "f", "n", "0"}
# Where a nested value keeps its wording, as in {"index": "wizard", "name": "Wizard"}.
WORDING_KEYS = ("name", "value", "text", "raw")
LONGEST_SHOWN_LINE = 300  # data files often have everything on one line
SPACES = str.maketrans("10", " \t")  # a count in these stays short however often a key recurs
MOST_SLIPS = 50  # each costs another try at reading, so there must be an end


class Record(dict[str, Any]):
    """Values are text, booleans, None, lists and other Records."""

    line = 0

    def at(self, path: str) -> Any:
        """The value under dotted keys, such as "range.units", or None."""
        value: Any = self
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def part(self, *paths: str) -> "Record":
        """The first of these values that is a record, or else an empty one."""
        return next((each for each in map(self.at, paths) if isinstance(each, Record)), Record())

    def words(self, *paths: str) -> str:
        """The first of these values that says anything, on one line."""
        return next(filter(None, map(words_of, map(self.at, paths))), "")

    def lines(self, *paths: str) -> str:
        """The first of these values that says anything, with a list's items as paragraphs."""
        return next(filter(None, map(lines_of, map(self.at, paths))), "")

    def flag(self, *paths: str) -> bool:
        return any(is_yes(self.at(path)) for path in paths)

    def each(self, path: str) -> list[Any]:
        return listed(self.at(path))

    def parts(self, path: str) -> list["Record"]:
        return [each for each in self.each(path) if isinstance(each, Record)]


@dataclass(frozen=True, slots=True)
class Surroundings:
    span: Span
    game: Game | None = None  # where the author says so
    keys: tuple[str, ...] = ()  # that lead to the record, outermost first
    name: str = ""  # the record's key, in a map of spells by name
    titles: Mapping[str, str] = field(default_factory=dict)  # of books, by their codes


class Places:
    """Where in a data file something is."""

    def __init__(self, source: Source) -> None:
        self.name = source.name
        self.text = source.text
        self._starts = [0, *(end.end() for end in re.finditer("\n", source.text))]

    def line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def span(self, offset: int) -> Span:
        line = self.line(offset)
        return self.span_at(line, offset - self._starts[line - 1] + 1)

    def span_at(self, line: int, column: int = 1) -> Span:
        line = max(1, min(line, len(self._starts)))
        start = self._starts[line - 1]
        shown = self.text[start : start + LONGEST_SHOWN_LINE + 1].partition("\n")[0]
        return Span(self.name, line, column, 1, shown if len(shown) <= LONGEST_SHOWN_LINE else "")


class BadRecordError(Exception):
    """A record that is meant as a spell but cannot be read. The message says why."""


class TooDeepError(BadRecordError):
    """Markup nested past the limit, at this line of the text that holds it."""

    def __init__(self, line: int = 1) -> None:
        super().__init__(f"it is nested more than {limits.NESTING} levels deep")
        self.line = line


def record_at(line: int, pairs: Any = ()) -> Record:
    """A repeated key gains spaces, which keeps its value and does not change its meaning."""
    pairs = list(pairs.items() if isinstance(pairs, dict) else pairs)
    record = Record(pairs)
    if len(record) < len(pairs):
        record = Record(zip(distinct(key for key, _ in pairs), (x for _, x in pairs), strict=True))
    record.line = line
    return record


def distinct(keys: Iterable[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for key in keys:
        yield key + format(seen[key], "b").lstrip("0").translate(SPACES)
        seen[key] += 1


def listed(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None or value == "" else [value]


def is_yes(value: Any) -> bool:
    return value is True or (isinstance(value, str) and value.strip().casefold() in YES)


def words_of(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(words_of, value)))
    if isinstance(value, Record):
        return value.words(*WORDING_KEYS)
    words = " ".join(value.split()) if isinstance(value, str) else ""
    return words.removesuffix(".0") if words[:-2].isdecimal() else words  # as spreadsheets write 2


def lines_of(value: Any) -> str:
    if isinstance(value, list):
        return "\n\n".join(filter(None, map(lines_of, value)))
    if isinstance(value, Record):
        parts = ((key, lines_of(each)) for key, each in value.items() if key != "type")
        return lines_of(
            [f"**{k}.** {text}" if k[:1].isupper() else text for k, text in parts if text]
        )
    return value.strip() if isinstance(value, str) else ""


def too_deep(span: Span) -> M6SpellError:
    message = f"the file cannot be read: {TooDeepError()}"
    return M6SpellError(error("too-deep", message, span, "look for brackets or tags left open"))


def too_large(message: str, span: Span | None, hint: str | None = None) -> M6SpellError:
    return M6SpellError(error("too-large", message, span, hint))


def too_many_records(span: Span) -> M6SpellError:
    message = "this file holds far more records than any book of spells"
    return too_large(message, span, "export the spells alone")


def too_many_spells(span: Span | None) -> M6SpellError:
    message = f"there are more than {limits.SPELLS:,} spells"
    return too_large(message, span, "convert one book at a time")


def not_read(part: str, file: str, hint: str) -> Diagnostic:
    message = f"{quoted(part)}, which this file names as a part of its text, was not read"
    return warning("part-not-read", message, Span(file), hint)


def over_limit() -> BadRecordError:
    return BadRecordError(f"it is over the limit of {limits.TEXT_CHARACTERS:,} characters")


def left_out(name: str, reason: str, span: Span, hint: str | None = None) -> Diagnostic:
    subject = quoted(name) if name else "this spell"
    return error("bad-spell", f"{subject} was left out: {reason}", span, hint)


def slips(problems: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """The problems, and a last word if there were so many that reading stopped."""
    found = tuple(problems)
    if len(found) < MOST_SLIPS:
        return found
    message = f"reading stopped after {MOST_SLIPS} mistakes, so later spells are missing"
    return (*found, error("too-broken", message, found[-1].span, "mend these and convert again"))
