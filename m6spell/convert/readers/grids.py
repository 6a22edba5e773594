"""A drawn table, whose cells hold lines, becomes a line for each row."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from m6spell.convert.readers.composing import Composer
from m6spell.convert.readers.document import Line, joined, table_lines, without_empty_columns
from m6spell.prose import Run, Runs, squeezed

# A cell that is merged downwards is the same list in each of its rows.
Cell = list[Line]


def grid_lines(
    rows: Sequence[tuple[int, Sequence[Cell]]], composer: Composer, quote: int = 0
) -> list[Line]:
    """From each row's number and cells."""
    grid = without_empty_columns(list(_as_read([cells for _, cells in rows])))
    runs = [[joined((line.marked for line in cell), " ") for cell in row] for row in grid]
    lines = table_lines(_with_header(list(enumerate(runs))), quote)
    for line in lines:
        line.number, cells = rows[line.number]
        composer.adopt(line, [each for cell in cells for each in cell])
    return lines


def without_repeats(rows: Sequence[Sequence[Cell]]) -> Iterator[list[Cell]]:
    """Each merged cell only in its first row."""
    above: set[int] = set()
    for row in rows:
        yield [[] if id(cell) in above else cell for cell in row]
        above = set(map(id, row))


def in_bold(runs: Iterable[Run], bold: bool = True) -> Runs:
    return squeezed(replace(run, bold=bold) for run in runs)


def _as_read(rows: Sequence[Sequence[Cell]]) -> Iterator[list[Cell]]:
    """A merged cell speaks for each of its rows. At the top or the left, it is a heading."""
    headings = {id(cell) for row in rows[:1] for cell in row} | {id(row[0]) for row in rows if row}
    for row, once in zip(rows, without_repeats(rows), strict=True):
        yield [x if id(cell) in headings else cell for cell, x in zip(row, once, strict=True)]


def _with_header(rows: list[tuple[int, list[Runs]]]) -> list[tuple[int, list[Runs]]]:
    """The first row, out of its bold; or a blank one, where the labels run down the side."""
    number, header = rows[0]
    is_sideways = rows[1:] and all(row and _is_bold(row[0]) for _, row in rows)
    if is_sideways and not all(map(_is_bold, header)):
        return [(number, [()] * len(header)), *rows]
    header = [in_bold(cell, False) if _is_bold(cell) else cell for cell in header]
    return [(number, header), *rows[1:]]


def _is_bold(cell: Runs) -> bool:
    return bool(cell) and all(run.bold or run.text.isspace() for run in cell)
