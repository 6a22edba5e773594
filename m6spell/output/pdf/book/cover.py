"""The book's title: on a cover, or across the top of a compact handout. Lengths are points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from m6spell.model.picture import Picture
from m6spell.model.settings import SYSTEM_NAMES
from m6spell.output.pdf.book.page import Setter
from m6spell.output.pdf.spans import ITALIC, TITLE, Spans, spans_of
from m6spell.output.runs import capitalized, printable
from m6spell.output.selection import Handout
from m6spell.prose import Run

FULL_WIDTH = 612.0  # of the page that the lengths here are for; a smaller one is in scale
ROOM = 420.0
# Each size of type, with the most lines that the words may take at it
COVER_SIZES = {44: 2, 34: 3, 26: 4, 18: 6, 11: 11}
COMPACT_SIZES = {26: 1, 20: 2, 14: 4, 11: 11}
COVER_NOTE_SIZES = {18: 2, 14: 3, 9: 5}
COMPACT_NOTE_SIZES = {12: 2, 9: 5}
RUNNING_TITLE = 17.0  # ems


@dataclass(frozen=True, slots=True)
class Words:
    lines: list[Spans]
    size: float


@dataclass(frozen=True, slots=True)
class Cover:
    compact: bool
    name: str
    by: str
    running: str  # short enough for the top of each page
    scale: float
    title: Words
    subtitle: Words
    author: Words
    count: Words
    picture: Picture | None
    emblems: Sequence[int]  # styles


def cover(handout: Handout, emblems: Sequence[int], setter: Setter, compact: bool) -> Cover:
    settings, widths, page = handout.settings, setter.widths, setter.page
    scale = min(1, page.width / FULL_WIDTH) if page.columns == 1 else 1

    def fitted(text: str | None, style: int, sizes: Mapping[int, int], zoom: float) -> Words:
        room = ROOM * scale / zoom
        spans = spans_of((Run(printable(text or "")),), style)
        for size, most in sizes.items():
            lines = widths.lines(spans, room / size)
            if len(lines) <= most and widths.of_longest_word(spans) * size <= room:
                break
        if len(lines) > most:
            lines = [*lines[: most - 1], (*lines[most - 1], ("…", 0))]
        return Words(lines, round(size * zoom, 2))

    name = printable(handout.grimoire.title)
    notes = COMPACT_NOTE_SIZES if compact else COVER_NOTE_SIZES
    milder = scale**0.4  # small type cannot shrink as far as a title
    is_counted = handout.caster or not settings.subtitle
    return Cover(
        compact=compact,
        name=name,
        by=printable(settings.author or ""),
        running=setter.shortened(name, TITLE, RUNNING_TITLE),
        scale=scale,
        title=fitted(name, TITLE, COMPACT_SIZES if compact else COVER_SIZES, scale),
        subtitle=fitted(settings.subtitle, ITALIC, notes, milder),
        author=fitted(settings.author, TITLE, notes, milder),
        count=fitted(_count(handout) if is_counted else "", 0, {11 if compact else 14: 2}, milder),
        picture=handout.grimoire.pictures.of_setting(settings.book.cover),
        emblems=emblems,
    )


def _count(handout: Handout) -> str:
    """Such as "Mira’s 3 spells for Monstrous6"."""
    count = len(handout.spells)
    owner = f"{capitalized(handout.caster.name)}’s " if handout.caster else ""
    system = SYSTEM_NAMES[handout.settings.system]
    return f"{owner}{count:,} spell{'s' * (count != 1)} for {system}"
