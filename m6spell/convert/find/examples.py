"""What an owner's examples do to the entries that were found."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from m6spell.convert.find.book import Book
from m6spell.convert.find.labels import OWN
from m6spell.convert.find.names import LIST_NUMBER, is_mark
from m6spell.convert.find.pattern import Entry, Pattern, share, spells_among
from m6spell.convert.teaching import REFUSED
from m6spell.convert.vocabulary.labels import key_of
from m6spell.convert.vocabulary.names import is_title, split_name

NEARLY_ALL = 0.8


def named(entries: Sequence[Entry], name: str) -> list[Entry]:
    keys = keys_of([name])
    exact = [each for each in entries if each.name and each.name.is_among(keys)]
    longer = [each for each in entries if not exact and _tail(each, name)]
    return exact or [x for x in longer if share(_ending(y, _tail(x, name)) for y in entries) > 0.3]


def _tail(entry: Entry, name: str) -> str:
    """What the entry's name has after these words."""
    is_longer = entry.title.casefold().startswith(f"{name.casefold()} ")
    return entry.title[len(name) + 1 :] if is_longer else ""


def _ending(entry: Entry, tail: str) -> str:
    """The end of its name, if that opens with the same word or sign as the tail."""
    _, found, rest = entry.title.rpartition(f" {tail.split()[0] if tail[0].isalnum() else tail[0]}")
    return f"{found}{rest}".strip() if found else ""


def keys_of(names: Collection[str]) -> set[str]:
    return {key_of(each) for name in names for each in (name, split_name(name)[0])}


def refuse(entries: Sequence[Entry], names: Collection[str], examples: Collection[Entry]) -> None:
    """Sets them aside, with the others that differ from the book's spells in the same ways."""
    spells = spells_among(entries) if names else []
    pattern, levelled = Pattern.of(spells), share(each.has_level for each in spells)
    for wrong in [each for name in names for each in named(spells, name)]:
        odd = set(_oddities(wrong, pattern, levelled))
        alike = [x for x in spells if odd and odd <= set(_oddities(x, pattern, levelled))]
        if not (odd or wrong.stats.fields or wrong.has_level):
            alike = [x for x in spells if (x.book, x.section) == (wrong.book, wrong.section)]
            alike = alike if 2 * len(alike) < len(spells) and wrong.section >= 0 else []
        if any(each in examples for each in alike):
            alike = []
        for each in (wrong, *alike):
            each.kind = REFUSED


def _oddities(entry: Entry, pattern: Pattern, levelled: float) -> Iterator[object]:
    if pattern.looks[entry.look] < pattern.size / 2:
        yield entry.look
    own = (key_of(x.label) for x in entry.stats.fields if x.meaning in (None, OWN, "item"))
    yield from (("has", mark) for mark in own if pattern.marks[mark] < pattern.size / 2)
    yield from (("lacks", mark) for mark in pattern.usual(0.6) - entry.marks)
    yield from ["no level"] * (levelled > 0.5 and not entry.has_level)


def take_off_marks(spells: Sequence[Entry], names: Collection[str]) -> None:
    """What numbers most names or ends them alike, or an example leaves off, is no part of them."""
    numbered = {x: x.name for x in spells if x.name and LIST_NUMBER.match(x.name.text)}
    for each, name in numbered.items() if len(numbered) > max(2, NEARLY_ALL * len(spells)) else ():
        each.name = replace(name, text=LIST_NUMBER.sub("", name.text, 1))
    tails = {x: x.title.rpartition(" ")[2] for x in spells if " " in x.title}
    marks = {
        x: tail
        for x, tail in tails.items()
        if is_mark(tail, x.title) and x.name and x.name.text.endswith(tail)
    }
    for shown in names:
        for tail in filter(None, (_tail(each, shown) for each in named(spells, shown)[:1])):
            for each in spells:
                each.mark = _ending(each, tail)
    examples = keys_of(names)
    is_shown = any(x.key not in examples and x.name and x.name.is_among(examples) for x in marks)
    is_usual = len(marks) > max(2, NEARLY_ALL * len(spells)) and 2 * len(
        set(marks.values())
    ) <= len(marks)
    if is_shown or (is_usual and share(x.isalpha() for x in marks.values()) == 1):
        for each, mark in marks.items():
            each.mark = mark


def possible_names(books: Sequence[Book], spells: Sequence[Entry]) -> Iterator[str]:
    openings = (x.plain[:60].partition(":")[0].strip() for book in books for x in book.lines)
    yield from (split_name(each)[0] for each in openings if is_title(each))
    yield from (each.title for each in spells)
