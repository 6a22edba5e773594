"""Where a book keeps its levels, when no word of the vocabulary marks them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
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
HIGHEST = 10
BARE_TITLE = ("above", "#", 0)

# Such as ("label", "Order", 0), ("foot", "1", -1) or ("above", "#. grad", 0), with the number's
# own place among those there
Place = tuple[str, str, int]


@dataclass(frozen=True, slots=True)
class _Number:
    level: int
    before: str  # the words around it
    after: str
    line: int = -1


Numbers = dict[Place, dict[Entry, _Number]]


def place_levels(spells: Sequence[Entry], shown: Sequence[tuple[Entry, int]]) -> None:
    """Gives them the number that stands where an example's level does. With no example, only
    titles that count up will do, or a number beside a school."""
    _take_closing_lines(spells)
    if not shown and share(each.has_level for each in spells) > 1 - USUAL:
        return
    numbers = _numbers(spells)

    def fit(place: Place) -> tuple[int, bool, int]:
        own = numbers[place]
        hits = sum(each in own and own[each].level == level for each, level in shown)
        return hits, 1 < len({each.level for each in own.values()}) < 15, len(own)

    if shown:
        places = [place for place in sorted(numbers, key=fit, reverse=True) if fit(place)[0]]
    else:
        schools = {x.label for each in spells for x in each.stats.labelled if x.meaning == "school"}
        places = [x for x in _likely(numbers, spells) if x[0] == "label" and x[1] in schools]
        places += [BARE_TITLE] * _counts_up(list(numbers[BARE_TITLE].values()))
    for place in places[:1]:
        is_overruled = any(each.states_level for each, _ in shown)
        beside = {x.before + x.after for x in numbers[place].values()}
        are_labels = len(beside) < 3 and all(len(words.split()) < 3 for words in beside)
        titles = {(each.book, x.line) for each, x in numbers[place].items() if place[0] == "above"}
        for each in spells:
            text = range(each.stats.end, each.end)
            each.end = next((at for at in text if (each.book, at) in titles), each.end)
            if each in numbers[place] and (is_overruled or not each.states_level):
                _take(each, place, numbers[place][each], is_label=are_labels)


def likely_place(spells: Sequence[Entry]) -> Place | None:
    """One where most of them have a number that could be a level."""
    places = _likely(_numbers(spells), spells)
    return next((each for each in places if each[0] not in ("file", "text")), None)


def _likely(numbers: Numbers, spells: Sequence[Entry]) -> Iterator[Place]:
    for place, own in sorted(numbers.items(), key=lambda each: each[0][0] != "label"):
        levels = {each.level for each in own.values()}
        is_word = place[0] != "label" or not any(
            x.after[:2].strip().isalpha() for x in own.values()
        )
        if (
            len(own) >= USUAL * len(spells)
            and is_word
            and len(levels) > 1
            and max(levels) <= HIGHEST
        ):
            yield place


def _counts_up(numbers: Sequence[_Number]) -> bool:
    """As titles do, each over a few spells. The numbers of pages and of entries do not."""
    levels = [each.level for each in dict.fromkeys(numbers)]
    steps = share(b == a + 1 or b < 2 for a, b in pairwise(levels))
    is_low = steps == 1 and levels[0] < 2 and max(levels) <= HIGHEST
    return is_low and len(numbers) >= 1.5 * len(levels)


def _numbers(spells: Sequence[Entry]) -> Numbers:
    numbers: Numbers = defaultdict(dict)
    above: dict[Place, _Number] = {}
    done = 0
    for each, following in zip_longest(spells, spells[1:]):
        for at in range(done, each.start):
            words = each.book.lines[at].written
            for _, number in list(_in("above", "", words, at))[:1] if len(words) < SHORT else ():
                # "Order 2: Lamps" and "Order 3: Stars" are alike.
                after = re.sub(r"^(?:st|nd|rd|th)\b| ?(?:[:–—]|- ).*|[.) ]+$", "", number.after)
                above.pop(place := ("above", f"{number.before}#{after}".casefold(), 0), None)
                above[place] = number
        is_last = not following or following.book is not each.book
        limit = len(each.book.lines) if is_last else following.start
        for place, number in (*_own_numbers(each, limit), *list(above.items())[-30:]):
            numbers[place][each] = number
        above, done = ({}, 0) if is_last else (above, each.stats.end)
    return numbers


def _own_numbers(entry: Entry, limit: int) -> Iterator[tuple[Place, _Number]]:
    """`limit` is the start of the next spell. A number at the foot looks like that one's title."""
    lines, stats = entry.book.lines, entry.stats
    for field in stats.fields:
        is_open = field.meaning in (None, OWN, "kind", "level", "stat", "school", "classes")
        yield from _in("label", field.label, field.value) if is_open else ()
    yield from _in("name", "", entry.name.text if entry.name else "")
    text = [*stats.between, *range(stats.end, limit if limit <= entry.end + 2 else entry.end)]
    for where, own in (("under", text[:2]), ("foot", text[:-3:-1])):
        for count, at in enumerate(own):
            words = lines[at].written
            yield from _in(where, str(count), words, at) if len(words) < SHORT else ()
    yield from _in("text", "start", entry.opening(1)[:20])
    yield from _in("text", "end", lines[entry.end - 1].plain[-20:])
    yield from _in("file", "", PureWindowsPath(entry.book.document.source.name).stem)


def _in(where: str, which: str, words: str, line: int = -1) -> Iterator[tuple[Place, _Number]]:
    """The first number there, and the last."""
    numbers = list(NUMBER.finditer(words))
    for position in (0, -1) if numbers else ():
        found = numbers[position]
        level = int(found[0]) if found[0].isdigit() else NAMES[found[0].casefold()]
        yield (
            (where, which, position),
            _Number(level, words[: found.start()], words[found.end() :], line),
        )


def _take(entry: Entry, place: Place, number: _Number, *, is_label: bool) -> None:
    """With `is_label`, the words beside the number are the same for all, and say no more."""
    (where, which, _), stats = place, entry.stats
    if where in ("above", "file"):
        entry.titles = replace(entry.titles, level=number.level)
        return
    rest = "" if is_label else f"{number.before}{number.after}".strip(" ,")
    if where == "label" and not rest:
        stats.fields = [each for each in stats.fields if each.label != which]
    elif where == "name" and entry.name:  # "Mend Pot (1)", "Mend Pot - Order 1" or "1 Mend Pot"
        name = re.sub(r"(?:[(\[,:–—]|- )[^(\[,:–—]*$", "", number.before).strip()
        name = name or number.after.lstrip(".:)]-–— ") or entry.name.text
        entry.name = replace(entry.name, text=name)
    elif (
        which == "start"
        and stats.glued
        and (mark := re.match(r"\W*\d+\W+(?=\w)", stats.glued.plain))
    ):
        stats.glued = stats.glued.rest(mark.end())
    elif number.line >= 0:
        stats.skipped.add(number.line)
        stats.fields += [Field("Note", None, rest)] * bool(rest)
    stats.fields.insert(0, Field("Level", "level", str(number.level)))


def _take_closing_lines(spells: Sequence[Entry]) -> None:
    """Cards may have their level lines at the foot, where each looks like the next one's title."""

    def is_level(entry: Entry, at: int) -> bool:
        line = entry.book.line(at)
        traits = parse_level_line(line.plain) if line and not line.heading else None
        return bool(traits and traits.has_level)

    closed = [each for each in spells if is_level(each, each.end) and not each.states_level]
    if not closed or len(closed) + 1 < USUAL * len(spells):
        return
    first, last = spells[0], spells[-1]
    if not is_level(first, first.start - 1) and (last in closed or is_level(last, last.end - 1)):
        for each in spells:
            each.titles = replace(each.titles, level=None, school=None, classes=())
            each.end, each.cut_short = each.end + (each in closed), False
