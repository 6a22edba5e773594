"""What may be roll tables: drawn tables, lists, run-in paragraphs and runs within a line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from m6spell.convert.passes.dice.purposes import UNITS
from m6spell.prose.lexicon import NO_RESULT, RESULTS, Results, cue, read_results
from m6spell.prose.passage import Passage, Piece

_LABEL = rf"(?P<label>{RESULTS})"
_NO_UNIT = rf"(?![ ]?{UNITS})"
# Plainest first. All rows of one table are written in the same style.
ROW_STYLES = (
    # "1. Red", "2-3: Blue" or "04-10 Green", starting a line.
    cue(rf"(?<![^\n]) \(? {_LABEL} (?=[.:,)]|[ ]{_NO_UNIT})(?![.,]\d|\W?\t)"),
    # "1-2: red, 3-4: blue", "1 = red", "(1) red", "red (1-2)".
    cue(rf"(?<![^ \t(]) {_LABEL} (?= [:)] | [ ]?= | [ ][-–—][ ] | —[^\W\d] )"),
    # "1, red; 2, blue; or 3, green", "1 red, 2-3 blue".
    cue(rf"[:;,.(—][ ]? (?:(?:or|and)[ ])? {_LABEL} (?=[,.]?[ ]{_NO_UNIT}[^\W\d])"),
    # "1 Red 2 Blue", a table that lost its layout.
    cue(rf"(?<=[ ]) {_LABEL} (?=[ ](?-i:[A-Z]))"),
)
# A column under such a heading is looked up, not rolled.
NOT_ROLLED = cue(
    r"\b(?: levels? | rounds? | turns? | days? | hd | hit[ ]dice | score | cr | age )\b"
)
ROLL_HEADING = cue(r"\b(?: rolls? | die | dice )\b(?<!hit[ ]dice)(?<!hit[ ]die) | ^%$")


@dataclass(frozen=True, slots=True)
class Label:
    """A number in the text that names results of a roll."""

    start: int
    end: int
    rolls: Results


Scale = Sequence[Label]  # the outcomes of one throw


def follows(earlier: Label, later: Label) -> bool:
    return earlier.rolls.high is not None and later.rolls.low == earlier.rolls.high + 1


def is_unbroken(scale: Scale) -> bool:
    return bool(scale) and all(follows(*pair) for pair in pairwise(scale))


def is_within(rolls: Results, totals: Sequence[int]) -> bool:
    """Whether the die can roll them. "20 or more" on a d20 shows that something is added."""
    if not totals:
        return False
    if rolls.low is None:
        return rolls.high is not None and totals[0] < rolls.high < totals[-1]
    if rolls.high is None:
        return totals[0] < rolls.low < totals[-1]
    return totals[0] <= rolls.low and rolls.high <= totals[-1]


def covers(scale: Scale, totals: Sequence[int]) -> bool:
    """Whether an unbroken scale runs from the die's lowest total to its highest."""
    first, last = scale[0].rolls, scale[-1].rolls
    return (
        is_within(first, totals)
        and is_within(last, totals)
        and totals[0] in first
        and totals[-1] in last
    )


@dataclass(frozen=True, slots=True)
class RollTable:
    start: int
    end: int
    scales: tuple[Scale, ...]  # none if its rolls have a gap or an overlap
    headings: tuple[Piece, ...] = ()  # of the columns that hold the rolls
    in_prose: bool = False


def drawn_tables(passage: Passage, die_starts: set[int]) -> Iterator[RollTable]:
    """Those that hold rolls. `die_starts` are the places where a die is mentioned."""
    for header, *rows in passage.tables:
        span = (header[0].start, (header, *rows)[-1][-1].end)
        columns = {
            heading: labels
            for heading, *column in zip(header, *rows, strict=True)
            if (labels := _labels(column))
        }
        by_die: dict[str, list[Piece]] = {}
        for heading in columns:
            if not die_starts.isdisjoint(range(heading.start, heading.end)):
                by_die.setdefault(heading.text.casefold(), []).append(heading)
        for headings in by_die.values():
            yield RollTable(*span, _down([columns[each] for each in headings]), tuple(headings))
        if not by_die:
            yield from _without_die(rows, columns, span)


def _without_die(
    rows: list[list[Piece]], columns: dict[Piece, list[Label]], span: tuple[int, int]
) -> Iterator[RollTable]:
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
    across = [labels for row in rows if (labels := _labels(_roll_cells(row)))]
    if len(rolled) > 1 and all(map(is_unbroken, across)) and _same_start(across):
        yield RollTable(*span, tuple(across), tuple(rolled))
    else:
        yield RollTable(*span, _down([rolled[heading] for heading in headings]), tuple(headings))


def _roll_cells(row: list[Piece]) -> list[Piece]:
    return [cell for cell in row if read_results(cell.text)]


def _labels(cells: list[Piece]) -> list[Label]:
    """None, unless every cell is a roll or a blank."""
    filled = [cell for cell in cells if cell.text not in NO_RESULT]
    labels = [
        Label(cell.start, cell.end, rolls) for cell in filled if (rolls := read_results(cell.text))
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


def tables_in_prose(text: str) -> Iterator[RollTable]:
    """Labels of one style that count upwards without a break."""
    for style in ROW_STYLES:
        run: list[Label] = []
        for found in style.finditer(text):
            if not (rolls := read_results(found["label"])):
                continue
            label = Label(*found.span("label"), rolls)
            if run and not follows(run[-1], label):
                yield from _run_table(run)
                run = []
            run.append(label)
        yield from _run_table(run)


def _run_table(run: list[Label]) -> Iterator[RollTable]:
    if len(run) > 1:
        yield RollTable(run[0].start, run[-1].end, (run,), in_prose=True)
