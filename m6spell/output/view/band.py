"""The band at the top of a card: a strip in which each stat keeps its place, and lines below it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from m6spell.model.print_options import INCH
from m6spell.output.selection import Handout
from m6spell.output.view.spell import StatLine
from m6spell.prose import Run, Runs, cut, plain
from m6spell.rules.casters import known_spells

STRIP_EMS = 22.8  # four stats fit abreast in so many, and a strip's type is sized to give them
LEAST_SIZE, MARGINS = 6.5, 20  # in points
# The ems that each needs, in the strip's order. A narrow card has no place for the last ones.
WIDTHS = {"Time": 6.1, "Range": 4.4, "Duration": 7.3, "Components": 5, "Target": 5, "Area": 7}
COMMON = 1 / 3  # of a deck's spells have each stat of its strip
LETTER = 0.44  # ems, roughly
# Where a stat's detail starts: "V, M (a feather)", "1 reaction, which you take when…"
DETAIL = re.compile(r" \((?P<bracketed>.*)\)\.?$|(?:;|,(?= [a-z]{2})) (?P<trailing>.+)$")
LAST = {"Attack": 1, "Save": 2}  # of the lines, so that the caster's numbers follow them
FOOTNOTES = "*†‡§"
ABSENT, BELOW = (Run("–"),), (Run("see below", italic=True),)


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    ems: float


@dataclass(frozen=True, slots=True)
class Cell:
    label: str
    value: Runs
    share: float  # of the strip's width


@dataclass(frozen=True, slots=True)
class Band:
    strip: tuple[Cell, ...] = ()
    notes: tuple[Runs, ...] = ()  # what the strip's cells had no room for
    lines: tuple[StatLine, ...] = ()


NO_BAND = Band()


def strip_columns(handout: Handout) -> tuple[Column, ...]:
    """By the whole grimoire, or the caster's list, so that a card printed later still matches."""
    grimoire, caster = handout.grimoire, handout.caster
    spells = known_spells(grimoire, caster) if caster and caster.spells else grimoire.spells
    room = min(STRIP_EMS, (handout.settings.print.size.width * 72 / INCH - MARGINS) / LEAST_SIZE)
    widths: dict[str, float] = {}
    for label, ems in WIDTHS.items():
        stated = sum(getattr(spell, label.lower()) is not None for spell in spells)
        if stated >= max(1, COMMON * len(spells)) and sum(widths.values()) + ems <= room + 2:
            widths[label] = ems
    if len(widths) < 2:
        return ()
    spare = room - sum(widths.values())
    if max(widths.values()) <= room / len(widths):
        return tuple(Column(label, room / len(widths)) for label in widths)
    return tuple(Column(label, ems + spare / len(widths)) for label, ems in widths.items())


def band_of(stats: Sequence[StatLine], columns: Sequence[Column]) -> Band:
    """A spell with none of the strip's stats goes without it."""
    lines = sorted(stats, key=lambda stat: LAST.get(stat.label, 0))
    if not {column.label for column in columns} & {stat.label for stat in stats}:
        return Band(lines=tuple(lines))
    whole = sum(column.ems for column in columns)
    strip: list[Cell] = []
    notes: list[Runs] = []
    for column in columns:
        stat = next((each for each in lines if each.label == column.label), None)
        value: Runs = ABSENT
        if stat:
            letters = column.ems / LETTER
            value, detail = _parted(stat.value, letters)
            if not _fits(plain(value), letters):
                value, detail = BELOW, ()
            else:
                lines.remove(stat)
            if detail:
                mark = Run(FOOTNOTES[len(notes)])
                value = (*value, mark)
                notes.append((mark, Run(" "), *(replace(run, italic=True) for run in detail)))
        strip.append(Cell(column.label, value, round(column.ems / whole, 4)))
    return Band(tuple(strip), tuple(notes), tuple(lines))


def _fits(text: str, letters: float) -> bool:
    """On two lines, with no word broken."""
    longest = max(map(len, re.split(r"[ /-]", text)))
    return len(text) <= 1.8 * letters and longest <= 0.95 * letters


def _parted(value: Runs, letters: float) -> tuple[Runs, Runs]:
    """What stays in the cell, and any detail that would take it past one line."""
    text = plain(value)
    detail = DETAIL.search(text) if len(text) > letters else None
    if not (detail and detail.start()):
        return value, ()
    name = detail.lastgroup or ""
    if name == "bracketed" and ")" in detail[name].partition("(")[0]:  # "M (a), F (b)"
        return cut(value, 0, detail.start()), cut(value, detail.start() + 1)
    return cut(value, 0, detail.start()), cut(value, *detail.span(name))
