"""Where a table's cells stand, and whether it is a table at all."""

from collections.abc import Callable, Iterator

from m6spell.convert.readers.composing import Look
from m6spell.convert.readers.document import MOST_COLUMNS
from m6spell.convert.readers.grids import Cell
from m6spell.convert.readers.html.tree import CELLS, HEADINGS, Tag

WIDEST_SPAN = 20
LONGEST_REPEAT = 500  # characters, of a cell that is merged downwards


def grid(
    rows: list[list[tuple[Tag, Look]]], read: Callable[[Tag, Look], Cell]
) -> Iterator[list[Cell]]:
    """A cell that spans columns leaves the others empty, so that columns stay true."""
    merged: dict[int, tuple[Cell, int]] = {}  # by column, with the row that it ends before

    def fill(cells: list[Cell], down: int) -> None:
        while merged.get(len(cells), ([], 0))[1] > down:
            cells.append(merged[len(cells)][0])

    for down, row in enumerate(rows):
        cells: list[Cell] = []
        for tag, look in row:
            fill(cells, down)
            width = max(1, min(tag.number("colspan", 1), WIDEST_SPAN - len(cells)))
            end = down + (tag.number("rowspan", 1) or len(rows))
            for cell in (read(tag, look), *([] for _ in range(width - 1))):
                if end > down + 1 and len(cells) < MOST_COLUMNS:
                    is_short = sum(len(line.plain) for line in cell) <= LONGEST_REPEAT
                    merged[len(cells)] = cell if is_short else [], end
                cells.append(cell)
        fill(cells, down)
        yield cells


def places_columns(table: Tag) -> bool:
    """Older pages place their columns with tables."""
    holds_blocks = any(x.tag == "table" or x.tag in HEADINGS for x in table.tags()[1:])
    widths = (sum(x.tag in CELLS for x in row.iter()) for row in table.iter("tr"))
    return holds_blocks or all(width < 2 for width in widths)
