"""An XLSX or ODS workbook: the rows of each sheet.

Only cells that hold something are kept. A library would fill out the whole rectangle around them,
which takes gigabytes for a tiny file with one far cell.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product

from m6spell.convert.readers.csv import Row
from m6spell.convert.readers.office.archive import Archive, Element, attributes
from m6spell.model import limits

PLACE = re.compile(r"([A-Z]{1,3})(\d{1,7})")  # "AB12"
ESCAPE = re.compile(r"_x(00[0-9A-F]{2})_")  # of a control character
DATE_FORMATS = {str(number): "d" for number in (14, 15, 16, 17, 22)}  # those built in
ROW_COST = 10  # cells
MOST_REPEATS = 300  # of one cell's words, down or across: more say nothing new
FIRST_DAY = date(1899, 12, 30)
UNIT_FORMAT = re.compile(r'(?:General|[#0,]+)((?:"[^"]*"|\\.| )+)')  # 0" feet"
SIGNS = {"tab": "\t", "line-break": "\n", "s": " "}


class _Sheet:
    def __init__(self, archive: Archive, used: list[int]) -> None:
        """`used` counts the cells and characters of the whole workbook."""
        self._archive, self._used = archive, used
        self.cells: dict[int, dict[int, str]] = defaultdict(dict)
        self._merged: dict[int, set[int]] = defaultdict(set)

    def put(self, row: int, column: int, text: str) -> None:
        self._spend(1, len(text))
        self.cells[row][column] = text

    def merge(self, row: int, column: int, height: int) -> None:
        """A cell that is merged with those below it speaks for their rows too."""
        if text := self.cells.get(row, {}).get(column):
            for below in range(row + 1, row + height):
                self.put(below, column, text)
                self._merged[below].add(column)

    def rows(self) -> list[Row]:
        """Without the columns that are empty."""
        columns = sorted({column for row in self.cells.values() for column in row})
        # Empty cells and rows cost little, but not nothing.
        self._spend((len(columns) * len(self.cells) + max(self.cells, default=0)) // 10, 0)
        self._spend(ROW_COST * len(self.cells), 0)
        return [
            Row(
                number,
                [row.get(column, "") for column in columns],
                merged=frozenset(at for at, x in enumerate(columns) if x in self._merged[number]),
            )
            for number, row in sorted(self.cells.items())
        ]

    def _spend(self, cells: int, characters: int) -> None:
        self._used[:] = self._used[0] + cells, self._used[1] + characters
        if self._used[0] > limits.CELLS or self._used[1] > limits.FILE_BYTES:
            most = f"{limits.CELLS:,} cells or {limits.FILE_BYTES // 1_000_000} MB of text"
            raise self._archive.too_large(f"holds more than {most}")


def xlsx_sheets(archive: Archive) -> Iterator[tuple[str, list[Row]]]:
    links = archive.xml("xl/_rels/workbook.xml.rels")
    paths = {x.get("Id"): archive.beside("xl/workbook.xml", x.get("Target", "")) for x in links}
    strings = [_string(each) for each in archive.xml("xl/sharedStrings.xml", is_needed=False)]
    styles = archive.xml("xl/styles.xml", is_needed=False)
    codes = DATE_FORMATS | {x.get("numFmtId"): x.get("formatCode") for x in styles.iter("numFmt")}
    formats = [codes.get(each.get("numFmtId")) or "" for each in styles.iterfind("cellXfs/xf")]
    used = [0, 0]
    for about in map(attributes, archive.xml("xl/workbook.xml").iter("sheet")):
        sheet, root = _Sheet(archive, used), archive.xml(paths[about["id"]])
        number = 0
        for row in root.iter("row"):
            number, column = int(row.get("r", number + 1)), 0
            for cell in row:
                column = _place(cell.get("r"))[1] if cell.get("r") else column + 1
                if len(cell) and (text := _value(cell, strings, formats).strip()):
                    sheet.put(number, column, text)
        for merged in root.iter("mergeCell"):
            first, _, last = merged.get("ref", "").partition(":")
            top, left = _place(first)
            sheet.merge(top, left, _place(last or first)[0] - top + 1)
        yield about["name"], sheet.rows()


def _place(written: str) -> tuple[int, int]:
    """Its row and column."""
    if not (place := PLACE.fullmatch(written)):
        raise ValueError(written)
    letters = enumerate(reversed(place[1]))
    return int(place[2]), sum((ord(each) - ord("A") + 1) * 26**at for at, each in letters)


def _string(holder: Element) -> str:
    """Without the reading aids that Japanese text may carry."""
    text = "".join(each.text or "" for each in holder.iter("t") if each.getparent().tag != "rPh")
    return ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).replace("\r\n", "\n")


def _value(cell: Element, strings: list[str], formats: list[str]) -> str:
    kind, value = cell.get("t", "n"), cell.findtext("v") or ""
    if kind == "inlineStr":
        return _string(cell)
    if kind == "s" and value:
        return strings[int(value)]
    if kind == "b":
        return "true" if value == "1" else "false"
    if kind != "n" or not value:
        return str(value)
    number, style = float(value), int(cell.get("s", 0))
    shown = formats[style] if 0 <= style < len(formats) else ""
    if unit := UNIT_FORMAT.fullmatch(shown[:100]):
        return f"{number:.10g}" + re.sub(r'["\\]', "", unit[1])
    if re.search("[dy]", re.sub(r'"[^"]*+"|\[[^\]]*+\]', "", shown[:100])) and 0 < number < 1e5:
        return str(FIRST_DAY + timedelta(days=number))
    return f"{number:.10g}"


def ods_sheets(archive: Archive) -> Iterator[tuple[str, list[Row]]]:
    used = [0, 0]
    for table in archive.xml("content.xml").iterfind("body/spreadsheet/table"):
        sheet, number = _Sheet(archive, used), 1
        for row in table.iter("table-row"):
            height, column = int(attributes(row).get("number-rows-repeated", 1)), 0
            for cell in row:
                about = attributes(cell)
                width = int(about.get("number-columns-repeated", 1))
                text = "\n".join(map(_words, cell.iterfind("p"))).strip() if len(cell) else ""
                if text and cell.tag == "table-cell":
                    for down, across in product(
                        *(range(min(x, MOST_REPEATS)) for x in (height, width))
                    ):
                        sheet.put(number + down, column + across, text)
                    sheet.merge(number, column, int(about.get("number-rows-spanned", 1)))
                column += width
            number += height
        yield attributes(table).get("name", ""), sheet.rows()


def _words(element: Element) -> str:
    inside = (SIGNS.get(each.tag, "") + _words(each) + (each.tail or "") for each in element)
    return str(element.text or "") + "".join(inside)
