"""Find what may be roll tables: pipe tables, lists, run-in paragraphs and runs within a line."""

from collections.abc import Iterator
from dataclasses import dataclass

from m6spell.convert.remap.cues import UNITS, cue
from m6spell.convert.remap.labels import Label, Scale, follows, is_unbroken
from m6spell.convert.remap.old_tables import (
    NO_ROLL,
    ROLLS,
    Cell,
    PipeTable,
    pipe_tables,
    read_rolls,
)

_LABEL = rf"(?P<label>{ROLLS.pattern})"
_NO_UNIT = rf"(?![ ]?{UNITS})"
# Plainest first. All rows of one table are written in the same style.
ROW_STYLES = (
    # "1. Red", "- **2-3:** Blue" or "04-10 Green", starting a line.
    cue(rf"(?<![^\n]) (?:[-*+•][ ])? [*(]{{0,3}} {_LABEL} (?=[.:,)*]|[ \t]{_NO_UNIT})(?![.,]\d)"),
    # "1-2: red, 3-4: blue", "1 = red", "(1) red", "red (1-2)".
    cue(rf"(?<![^ (*]) {_LABEL} (?=\*{{0,3}}(?: [:)] | [ ]?= | [ ][-–—][ ] | —[^\W\d] ))"),
    # "1, red; 2, blue; or 3, green", "1 red, 2-3 blue".
    cue(rf"""
        [:;,.(—][ ]? (?:(?:or|and)[ ])? \*{{0,3}} {_LABEL}
        (?=\*{{0,3}}[,.]?[ ]{_NO_UNIT}[^\W\d])"""),
    # "1 Red 2 Blue", a table that lost its layout.
    cue(rf"(?<=[ ]) {_LABEL} (?=[ ](?-i:[A-Z]))"),
)
# A column under such a heading is looked up, not rolled.
NOT_ROLLED = cue(
    r"\b(?: levels? | rounds? | turns? | days? | hd | hit[ ]dice | score | cr | age )\b"
)
ROLL_HEADING = cue(r"\b(?: rolls? | die | dice )\b(?<!hit[ ]dice)(?<!hit[ ]die) | ^%$")


@dataclass(frozen=True, slots=True)
class Table:
    start: int
    end: int
    scales: tuple[Scale, ...]  # none if its rolls have a gap or an overlap
    headings: tuple[Cell, ...] = ()  # of the columns that hold the rolls
    in_prose: bool = False


def grids(text: str, die_starts: set[int]) -> Iterator[Table]:
    """The pipe tables that hold rolls. `die_starts` are the places where a die is mentioned."""
    for table in pipe_tables(text):
        cells = [cell for row in (table.heading, *table.rows) for cell in row]
        if not table.rows or not cells:
            continue
        span = (cells[0].start, cells[-1].end)
        columns = {
            heading: labels
            for heading, column in zip(table.heading, table.columns(), strict=True)
            if (labels := _labels(column))
        }
        by_die: dict[str, list[Cell]] = {}
        for heading in columns:
            if not die_starts.isdisjoint(range(heading.start, heading.end)):
                by_die.setdefault(heading.text.casefold(), []).append(heading)
        for headings in by_die.values():
            yield Table(*span, _down([columns[each] for each in headings]), tuple(headings))
        if not by_die:
            yield from _without_die(table, columns, span)


def _without_die(
    table: PipeTable, columns: dict[Cell, list[Label]], span: tuple[int, int]
) -> Iterator[Table]:
    rolled = {
        heading: labels
        for heading, labels in columns.items()
        if ROLL_HEADING.search(heading.text) or not NOT_ROLLED.search(heading.text)
    }
    if not rolled:
        return
    first = next(iter(rolled))
    # Past the first column, plain numbers are results such as how many appear.
    headings = [
        heading
        for heading, labels in rolled.items()
        if heading.text == first.text or any(each.rolls.low != each.rolls.high for each in labels)
    ]
    across = [labels for row in table.rows if (labels := _labels(_roll_cells(row)))]
    if len(rolled) > 1 and all(map(is_unbroken, across)) and _same_start(across):
        yield Table(*span, tuple(across), tuple(rolled))
    else:
        yield Table(*span, _down([rolled[heading] for heading in headings]), tuple(headings))


def _roll_cells(row: tuple[Cell, ...]) -> list[Cell]:
    return [cell for cell in row if read_rolls(cell.text)]


def _labels(cells: list[Cell]) -> list[Label]:
    """None, unless every cell is a roll or a blank."""
    filled = [cell for cell in cells if cell.text not in NO_ROLL]
    labels = [
        Label(cell.start, cell.end, rolls) for cell in filled if (rolls := read_rolls(cell.text))
    ]
    return labels if len(labels) == len(filled) else []


def _same_start(scales: list[list[Label]]) -> bool:
    return len({scale[0].rolls.low for scale in scales}) == 1


def _down(columns: list[list[Label]]) -> tuple[Scale, ...]:
    """Each column is a table of its own, or all are one table set side by side."""
    ordered = [sorted(column, key=lambda label: label.rolls.low or 0) for column in columns]
    if all(map(is_unbroken, ordered)) and _same_start(ordered):
        return tuple(ordered)
    whole = [label for column in columns for label in column]
    whole.sort(key=lambda label: label.rolls.low or 0)
    return (whole,) if is_unbroken(whole) else ()


def runs(text: str) -> Iterator[Table]:
    """Labels of one style that count upwards without a break."""
    for style in ROW_STYLES:
        run: list[Label] = []
        for found in style.finditer(text):
            if not (rolls := read_rolls(found["label"])):
                continue
            label = Label(*found.span("label"), rolls)
            if run and not follows(run[-1], label):
                yield from _run_table(run)
                run = []
            run.append(label)
        yield from _run_table(run)


def _run_table(run: list[Label]) -> Iterator[Table]:
    if len(run) > 1:
        yield Table(run[0].start, run[-1].end, (run,), in_prose=True)
