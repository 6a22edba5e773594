"""Which kind of document an archive is, and its spells."""

import re
from dataclasses import replace
from itertools import zip_longest

from m6spell.convert.find.spells import find_spells
from m6spell.convert.readers.csv import Row
from m6spell.convert.readers.document import CHARACTERS, Document, Line, table_lines
from m6spell.convert.readers.office.archive import opened
from m6spell.convert.readers.office.docx import read_docx
from m6spell.convert.readers.office.epub import read_epub
from m6spell.convert.readers.office.odt import read_odt
from m6spell.convert.readers.office.workbook import ods_sheets, xlsx_sheets
from m6spell.convert.readers.record import Places
from m6spell.convert.stat_block import Game, LeftOut, Reading
from m6spell.convert.vendors.spreadsheet import header_in, read_rows
from m6spell.model.diagnostics import Span
from m6spell.model.source import Binary, Source
from m6spell.prose import Run, squeezed

BOOKS = {"docx": read_docx, "odt": read_odt, "epub": read_epub}
WORKBOOKS = {"xlsx": xlsx_sheets, "ods": ods_sheets}


def read_office(file: Binary, game: Game | None) -> Document | Reading:
    with opened(file) as archive:
        kind = archive.kind
        if kind not in (*BOOKS, *WORKBOOKS):
            message = "this is a kind of document that m6spell cannot read"
            raise archive.refusal(message, "export it as PDF, DOCX or XLSX, and convert that")
        book = BOOKS[kind](archive) if kind in BOOKS else None
        sheets = [] if book else list(WORKBOOKS[kind](archive))
    if book:
        return book
    readings = [_read_sheet(file.name, title, rows, game) for title, rows in sheets if rows]
    return Reading(
        tuple(each for reading in readings for each in reading.blocks),
        tuple(each for reading in readings for each in reading.diagnostics),
        tuple(each for reading in readings for each in reading.left_out),
    )


def _read_sheet(file: str, title: str, rows: list[Row], game: Game | None) -> Reading:
    """A spell in each row, or else in each column, or else laid out as on a page."""
    shown = {row.line: " | ".join(filter(None, row.cells)).replace("\n", " ") for row in rows}
    text = "\n".join(shown.get(line, "") for line in range(1, rows[-1].line + 1))
    source = Source(f"{file} [{re.sub(r'[./]', ' ', title)}]", text)
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    turned = (Row(rows[0].line, list(each)) for each in columns)
    if header := header_in(rows):
        reading = read_rows(Places(source), rows, header, game, title)
    elif (header := header_in([next(turned)])) and len(set(header.labels)) > len(rows) / 2 + 1:
        reading = read_rows(Places(source), turned, header, game, title)
    else:
        reading = find_spells(Document(source, _lines(rows), title), game)
    if reading.blocks or reading.diagnostics:
        return reading
    whole = LeftOut(Span(source.name), "sheet", "A sheet in which no spell was found", title)
    return replace(reading, left_out=(whole,))


def _lines(rows: list[Row]) -> list[Line]:
    lines: list[Line] = []
    for row in rows:
        said = [cell.translate(CHARACTERS) for cell in row.cells if cell]
        parts = [said] if said[1:] else [[each] for each in said[0].split("\n")]
        found = table_lines((row.line, [squeezed([Run(x)]) for x in part]) for part in parts)
        for line in found:
            line.gap = not (line.cells and lines and lines[-1].number == row.line - 1)
        lines += found
    return lines
