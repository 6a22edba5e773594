"""Where a book keeps its levels, when no word of the vocabulary marks them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PureWindowsPath

from m6spell.convert.find.labels import OWN, Field
from m6spell.convert.find.pattern import USUAL, Entry, share
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.prose.lexicon import NUMBER_NAMES, ROMAN_NUMERALS

NAMES = NUMBER_NAMES | {word: number for number, word in enumerate(ROMAN_NUMERALS, 1)}
NUMBER = re.compile(
    rf"(?<![\d,/])(?<!\d[.d])\d{{1,3}}(?![\d/]|[.,d]\d)|\b(?:{'|'.join(NAMES)})\b", re.IGNORECASE
)
SHORT = 60  # characters, of a line that is no prose
ABOVE, BARE = "above", "#"

# Such as ("label", "Order", 0), ("foot", "1", -1) or ("above", "#. grad", 0), with the number's
# own place among those there
Place = tuple[str, str, int]


@dataclass(frozen=True, slots=True)
class _Number:
    level: int
    words: str  # those around it
    line: int = -1


def place_levels(spells: Sequence[Entry], shown: Sequence[tuple[Entry, int]]) -> None:
    """Gives them the number that stands where an example's level does, or that counts up."""
    if not shown and share(each.has_level for each in spells) > 1 - USUAL:
        _take_closing_lines(spells)
        return
    numbers = _numbers(spells)
    places = Counter(place for each in numbers.values() for place in each)
    if shown:
        fitting = Counter(
            x for y, level in shown for x, z in numbers[y].items() if z.level == level
        )
        spread = {x: len({y[x].level for y in numbers.values() if x in y}) for x in fitting}
        best = max(fitting, key=lambda x: (fitting[x], 1 < spread[x] < 15, places[x]), default=None)
    else:
        _take_closing_lines(spells)
        best = (ABOVE, BARE, 0)
        if not _counts_up([x[best] for x in numbers.values() if best in x]):
            # A number beside a school, as in "School: Fire, 2"
            schools = (
                x.label for each in spells for x in each.stats.fields if x.meaning == "school"
            )
            best = ("label", next(schools, ""), -1)
            best = best if best[1] and places[best] >= USUAL * len(spells) else None
    examples = {each for each, _ in shown}
    for each, found in numbers.items():
        is_open = not each.states_level or any(x.states_level for x in examples)
        if best and best in found and is_open:
            _take(each, best, found[best])
    if best and best[0] == ABOVE:
        titles = {(each.book, found[best].line) for each, found in numbers.items() if best in found}
        for each in spells:
            each.end = next(
                (x for x in range(each.stats.end, each.end) if (each.book, x) in titles), each.end
            )


def level_like_label(spells: Sequence[Entry]) -> str | None:
    """An unknown label that most of them have, with a small number after it."""
    own = (x for each in spells for x in each.stats.fields if x.meaning in (None, OWN))
    small = Counter(
        x.label for x in own if re.fullmatch(r"\D{0,30}\b\d\b(?:\D{0,3}|, .*)", x.value)
    )
    return next((x for x, count in small.most_common(1) if count >= USUAL * len(spells)), None)


def has_small_numbers(spells: Sequence[Entry]) -> bool:
    """Whether most of them have, in one place, a number that could be a level."""
    found: dict[Place, list[int]] = {}
    for each in _numbers(spells).values():
        for place, number in each.items():
            found.setdefault(place, []).append(number.level)
    return any(
        len(levels) >= USUAL * len(spells)
        and 1 < len(set(levels)) <= len(levels) / 2
        and max(levels) < 11
        for place, levels in found.items()
        if place[0] not in ("file", "text")
    )


def _counts_up(numbers: Sequence[_Number]) -> bool:
    """As titles do, each over a few spells. The numbers of pages and of entries do not."""
    levels = [each.level for each in dict.fromkeys(numbers)]
    steps = share(b == a + 1 or b < 2 for a, b in pairwise(levels))
    return steps == 1 and levels[0] < 2 and max(levels) < 11 and len(numbers) >= 1.5 * len(levels)


def _numbers(spells: Sequence[Entry]) -> dict[Entry, dict[Place, _Number]]:
    found: dict[Entry, dict[Place, _Number]] = {}
    above: dict[Place, _Number] = {}
    for last, each in pairwise([None, *spells]):
        assert each
        is_first = not last or last.book is not each.book
        above = {} if is_first else above
        for at in range(0 if is_first or not last else last.stats.end, each.start):
            words = each.book.lines[at].written
            if len(words) < SHORT and (numbers := list(_in(ABOVE, "", words, at))):
                shape = NUMBER.sub(BARE, re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", words.casefold()))
                # "Order 2: Lamps" and "Order 3: Stars" are alike.
                shape = re.sub(r"(#[^:–—]*?) ?(?:[:–—]|- ).*", r"\1", shape.rstrip(".:) "))
                above.pop((ABOVE, shape, 0), None)
                above[ABOVE, shape, 0] = numbers[0][1]
        above = dict(list(above.items())[-30:])
        found[each] = dict(_own_numbers(each)) | above
    return found


def _own_numbers(entry: Entry) -> Iterator[tuple[Place, _Number]]:
    lines, stats = entry.book.lines, entry.stats
    for field in stats.fields:
        is_open = field.meaning in (None, OWN, "kind", "level", "stat", "school", "classes")
        yield from _in("label", field.label, field.value) if is_open else ()
    yield from _in("name", "", entry.name.text if entry.name else "")
    text = [*stats.between, *range(stats.end, entry.end)]
    for where, own in (("under", text[:2]), ("foot", text[:-3:-1])):
        for count, at in enumerate(own):
            words = lines[at].written
            yield from _in(where, str(count), words, at) if len(words) < SHORT else ()
    if stats.glued or text:
        yield from _in("text", "start", (stats.glued or lines[text[0]]).plain[:20])
        yield from _in("text", "end", (lines[text[-1]] if text else lines[entry.start]).plain[-20:])
    yield from _in("file", "", PureWindowsPath(entry.book.document.source.name).stem)


def _in(where: str, which: str, words: str, line: int = -1) -> Iterator[tuple[Place, _Number]]:
    """The first number there, and the last."""
    numbers = list(NUMBER.finditer(words))
    for position in (0, -1) if numbers else ():
        number = numbers[position]
        level = int(number[0]) if number[0].isdigit() else NAMES[number[0].casefold()]
        rest = f"{words[: number.start()]}\n{words[number.end() :]}"
        yield (where, which, position), _Number(level, rest, line)


def _take(entry: Entry, place: Place, number: _Number) -> None:
    where, which, _ = place
    stats, (before, _, after) = entry.stats, number.words.partition("\n")
    if where in (ABOVE, "file"):
        entry.titles, entry.listed = (
            replace(x, level=number.level) for x in (entry.titles, entry.listed)
        )
        return
    is_alone = not re.search(r"\w{3}", before + after)
    if where == "label" and is_alone:
        stats.fields = [each for each in stats.fields if each.label != which]
    elif where == "name" and entry.name:
        # "Mend Pot (1)", "Mend Pot - Order 1" or "1 Mend Pot"
        kept = (
            re.sub(r"\s*(?:[(\[,:–—]|- )[^(\[,:–—]*$|\s+$", "", before)
            if before.strip("([ ")
            else ""
        )
        entry.name = replace(entry.name, text=kept or after.lstrip(".:)]-–— ") or entry.name.text)
    elif number.line >= 0 and not re.search(r"\w", before + after):
        stats.skipped.add(number.line)
    stats.fields.insert(0, Field("Level", "level", str(number.level)))


def _take_closing_lines(spells: Sequence[Entry]) -> None:
    """Cards may have their level lines at the foot, where each looks like the next one's title."""

    def is_level(entry: Entry, at: int) -> bool:
        line = entry.book.line(at)
        traits = parse_level_line(line.plain) if line and not line.heading else None
        return bool(traits and traits.has_level)

    closed = [each for each in spells if not each.states_level and is_level(each, each.end)]
    if (
        not closed
        or len(closed) + 1 < USUAL * len(spells)
        or is_level(spells[0], spells[0].start - 1)
    ):
        return
    if closed[-1] is spells[-1] or is_level(spells[-1], spells[-1].end - 1):
        for each in closed:
            each.end, each.cut_short = each.end + 1, False
        for each in spells:
            each.titles = replace(each.titles, level=None, school=None, classes=())
