"""CSV: rows that know their lines. A lost quote mark spoils only its own row."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from unicodedata import normalize

SEPARATORS = ",;\t|"


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]
    is_doubtful: bool = False  # its quote marks do not pair up
    merged: frozenset[int] = frozenset()  # in a workbook, columns whose cell starts in a row above
    doubts: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by their columns


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold anything."""
    lines = [f"{line}\n" for line in normalize("NFC", text).split("\n")]
    done = 0
    while done < len(lines):
        start = done
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if any(cell.strip() for cell in cells):
                    yield Row(done + 1, [cell.strip() for cell in cells])
                done = start + reader.line_num
        except csv.Error:
            typed = lines[done].split(separator)  # by hand, as in: Shout,1,"Halt!" stops one foe.
            done += 1
            yield Row(done, [cell.strip() for cell in typed], is_doubtful=True)
