"""What the sheets of XLSX and ODS workbooks share: cells that show, and those that do not.

Only cells that hold something are kept. A library would fill out the whole rectangle around them,
which takes gigabytes for a tiny file with one far cell.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from m6spell.convert.readers.composing import Composer, Look, Piece
from m6spell.convert.readers.csv import Row
from m6spell.convert.readers.document import HIDDEN
from m6spell.convert.readers.looks import Looks
from m6spell.convert.readers.office.archive import Archive
from m6spell.convert.readers.office.flow import broken
from m6spell.model import limits

ROW_COST = 10  # cells
LAST_COLUMN = 16_384
HIDDEN_ROW, HIDDEN_COLUMN = "A row that is hidden or filtered out", "A column that is hidden"
COMMENT = "A comment on a cell, or a box that floats over the sheet"


class Shown(NamedTuple):
    """What a cell shows."""

    text: str
    look: Look = Look()
    doubts: tuple[str, ...] = ()
    omitted: tuple[tuple[str, str], ...] = ()  # what it holds besides, each with the reason


def shown(pieces: Iterable[Piece], look: Look) -> Shown:
    composer = Composer()
    lines = [composer.line(part, look) for part in broken(pieces)]
    text = "\n".join(line.plain if line else "" for line in lines).strip()
    doubts = tuple(doubt for line in lines if line for doubt in line.doubts)
    return Shown(text, look, doubts, tuple((x.text, x.reason) for x in composer.omitted))


class Sheet:
    def __init__(self, archive: Archive, title: str, used: list[int], *, is_hidden: bool) -> None:
        """`used` counts the cells and characters of the whole workbook."""
        self.title, self.is_hidden = title, is_hidden
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.omitted: list[tuple[int, str, str]] = []  # each with its row and its reason
        self.looks: dict[int, Looks] = {}  # of each row's first cell
        self.rows: list[Row] = []  # once it is closed
        self._archive, self._used = archive, used
        self._cells: dict[int, dict[int, Shown]] = defaultdict(dict)
        self._merged: dict[int, set[int]] = defaultdict(set)

    def put(self, row: int, column: int, cell: Shown) -> None:
        self.spend(1, len(cell.text))
        for text, reason in cell.omitted:
            self.omit(row, text, reason)
        if cell.text or cell.doubts:
            self._cells[row][column] = cell

    def omit(self, row: int, text: str, reason: str) -> None:
        self.spend(ROW_COST, len(text))
        self.omitted += [(row, text.strip(), reason)] * bool(text.strip())

    def hide_columns(self, first: int, last: int) -> None:
        columns = range(max(first, 0), min(last, LAST_COLUMN) + 1)
        self.spend(len(columns) // 100, 0)
        self.hidden_columns.update(columns)

    def merge(self, rows: range, columns: range) -> None:
        """A cell that is merged with those below it speaks for their rows too."""
        if not (cell := self._cells.get(rows.start, {}).get(columns.start)):
            return
        for row in rows:
            own = self._cells[row]
            self.spend(1 + min(len(own), len(columns)) // 10, 0)
            for column in [x for x in min(own, columns, key=len) if x in own and x in columns]:
                if (covered := own.pop(column)).text != cell.text:
                    self.omit(row, covered.text, HIDDEN)
            column = next((x for x in columns if x not in self.hidden_columns), columns.start)
            self.put(row, column, cell._replace(omitted=()))
            self._merged[row] |= {column} if row > rows.start else set()

    def close(self) -> "Sheet":
        """Makes its rows, without the columns that are empty or hidden."""
        self._take_hidden()
        columns = sorted({column for row in self._cells.values() for column in row})
        # Empty cells and rows cost little, but not nothing.
        self.spend((len(columns) * len(self._cells) + max(self._cells, default=0)) // 10, 0)
        self.spend(ROW_COST * len(self._cells), 0)
        places = {column: at for at, column in enumerate(columns)}
        for number, row in sorted(self._cells.items()):
            if any(cell.text for cell in row.values()):
                cells = [row[column].text if column in row else "" for column in columns]
                merged = frozenset(places[x] for x in self._merged[number] if x in row)
                doubts = {places[x]: cell.doubts for x, cell in row.items() if cell.doubts}
                self.rows.append(Row(number, cells, merged=merged, doubts=doubts))
                self.looks[number] = row[min(row)].look.of_a_line()
        return self

    def _take_hidden(self) -> None:
        columns: dict[int, list[str]] = defaultdict(list)
        for number, row in sorted(self._cells.items()):
            if number in self.hidden_rows:
                self.omit(number, " | ".join(cell.text for cell in row.values()), HIDDEN_ROW)
                del self._cells[number]
            else:
                for column in self.hidden_columns.intersection(row):
                    columns[column].append(row.pop(column).text)
        for _, texts in sorted(columns.items()):
            self.omit(0, "\n".join(texts), HIDDEN_COLUMN)

    def spend(self, cells: int, characters: int) -> None:
        self._used[:] = self._used[0] + cells, self._used[1] + characters
        if self._used[0] > limits.CELLS or self._used[1] > limits.FILE_BYTES:
            most = f"{limits.CELLS:,} cells or {limits.FILE_BYTES // 1_000_000} MB of text"
            raise self._archive.too_large(f"holds more than {most}")
