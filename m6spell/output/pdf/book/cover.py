"""The book's title: on a page of its own, or across the top of a compact handout."""

from collections.abc import Sequence
from dataclasses import dataclass

from m6spell.output.pdf.book.page import Setter
from m6spell.output.pdf.spans import TITLE, Spans, spans_of
from m6spell.output.runs import capitalized, printable
from m6spell.output.selection import Handout
from m6spell.output.view.rules import SYSTEM_NAMES
from m6spell.prose import Run

ROOM = 420.0  # points
# Each size of type, with the most lines that a title may take at it
COVER_SIZES = {44: 2, 34: 3, 26: 4, 18: 6, 11: 11}
COMPACT_SIZES = {26: 1, 20: 2, 14: 4, 11: 11}
SUBTITLE_SIZE = 14
RUNNING_TITLE = 17.0  # ems


@dataclass(frozen=True, slots=True)
class Cover:
    compact: bool
    name: str
    running: str  # short enough for the top of each page
    title: list[Spans]
    size: int
    subtitle: list[Spans]
    emblems: Sequence[int]  # styles


def cover(handout: Handout, emblems: Sequence[int], setter: Setter, compact: bool) -> Cover:
    widths = setter.widths
    name = printable(handout.grimoire.title)
    spans = spans_of((Run(name),), TITLE)
    for size, most in (COMPACT_SIZES if compact else COVER_SIZES).items():
        lines = widths.lines(spans, ROOM / size)
        if len(lines) <= most and widths.of_longest_word(spans) * size <= ROOM:
            break
    subtitle = widths.lines(spans_of((Run(_subtitle(handout)),)), ROOM / SUBTITLE_SIZE)
    return Cover(
        compact,
        name,
        setter.shortened(name, TITLE, RUNNING_TITLE),
        _first(lines, most),
        size,
        _first(subtitle, 2),
        emblems,
    )


def _first(lines: list[Spans], count: int) -> list[Spans]:
    if len(lines) <= count:
        return lines
    return [*lines[: count - 1], (*lines[count - 1], ("…", 0))]


def _subtitle(handout: Handout) -> str:
    """Such as "Mira’s 3 spells for Monstrous6"."""
    count = len(handout.spells)
    owner = f"{capitalized(handout.caster.name)}’s " if handout.caster else ""
    system = SYSTEM_NAMES[handout.settings.system]
    return f"{owner}{count:,} spell{'s' * (count != 1)} for {system}"
