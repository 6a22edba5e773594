"""A table with a numbered caption may have floated away from the text that it belongs to."""

import re
from collections.abc import Sequence

from m6spell.convert.readers.document import Line, table_end
from m6spell.convert.readers.label_shapes import opens_field
from m6spell.convert.readers.pdf.paragraphs import CAPTION, Printed
from m6spell.convert.vocabulary.labels import key_of
from m6spell.model.diagnostics import quoted

REACH = 60  # lines, which is about three pages
ASTRAY = "{} stands among this spell's fields, and may be another's. Check that against the page."


def with_floats_home(printed: list[Printed]) -> list[Printed]:
    """Each goes after the paragraph that refers to it, or ends the section that it is named for."""
    lines = [line for line, _ in printed]
    places: dict[int, float] = {}
    for at, line in enumerate(lines):
        caption = None if line.cells else CAPTION.fullmatch(line.plain)
        if not caption or not (table := _table_of(lines, at)):
            continue
        home = _after_mention(lines, table, caption[1]) or _end_of_section(lines, table, caption[2])
        if home and any(map(_opens_section, lines[home : table.start] + lines[table.stop : home])):
            places |= dict.fromkeys(table, home - 0.5)
        elif table.start and all(
            map(_is_field, lines[table.start - 1 : table.stop + 1 : len(table) + 1])
        ):
            line.doubts += (ASTRAY.format(quoted(line.plain)),)
    order = sorted(range(len(lines)), key=lambda at: places.get(at, at)) if places else ()
    return [printed[at] for at in order] or printed


def _table_of(lines: Sequence[Line], caption: int) -> range:
    """With its caption, which is over it or else under it."""
    if (end := table_end(lines, caption + 1)) > caption + 1:
        return range(caption, end)
    start = caption
    while start and lines[start - 1].cells and (start == caption or not lines[start].gap):
        start -= 1
    return range(start, caption + 1) if start < caption else range(0)


def _near(lines: Sequence[Line], table: range) -> list[int]:
    """Those before it first, since a table seldom floats back."""
    before = range(table.start - 1, max(-1, table.start - REACH), -1)
    return [*before, *range(table.stop, min(len(lines), table.stop + REACH))]


def _after_mention(lines: Sequence[Line], table: range, number: str) -> int:
    mention = re.compile(rf"(?i)\b{re.escape(number)}(?![.–-]?\d)")
    found = (at for at in _near(lines, table) if mention.search(lines[at].plain))
    prose = (at for at in found if not (lines[at].cells or _is_field(lines[at])))
    return next((at + 1 for at in prose if not CAPTION.fullmatch(lines[at].plain)), 0)


def _end_of_section(lines: Sequence[Line], table: range, title: str) -> int:
    for at in _near(lines, table):
        name = lines[at]
        if name.style != "plain" and not name.cells and key_of(name.plain) == key_of(title):
            later = range(at + 1, min(len(lines), at + REACH))
            return next(
                (
                    x
                    for x in later
                    if x not in table and lines[x].style == name.style and not lines[x].cells
                ),
                0,
            )
    return 0


def _opens_section(line: Line) -> bool:
    return bool(line.heading) or _is_field(line)


def _is_field(line: Line) -> bool:
    return not line.cells and opens_field(line.runs, line.plain)
