"""A spreadsheet saved as text: one spell in each row."""

from dataclasses import dataclass, replace
from itertools import islice

from m6spell.convert.readers.csv import SEPARATORS, Row, rows_of
from m6spell.convert.readers.record import MOST_SLIPS, Places, left_out, record_at, slips
from m6spell.convert.stat_block import Game, Reading
from m6spell.convert.vendors import card_generators, ordinary
from m6spell.convert.vendors.search import Collector, Read
from m6spell.convert.vocabulary.labels import key_of, meaning_of
from m6spell.convert.vocabulary.level_line import sort_words

MOST_TITLE_ROWS = 10
MOST_COLUMNS = 300
SAMPLE_CHARACTERS = 20_000
TOTALS = ("total", "totals", "grandtotal", "sum", "count")
HINT = "put double quotes around a cell that holds the separator, and double the quotes inside it"


@dataclass(frozen=True, slots=True)
class Sheet:
    separator: str
    labels: list[str]
    first_line: int  # of the header, or of the first spell where there is none
    read: Read


def find_sheet(text: str) -> Sheet | None:
    for separator in SEPARATORS:
        for row in islice(rows_of(text[:SAMPLE_CHARACTERS], separator), MOST_TITLE_ROWS):
            if separator == "|" and not row.cells[0]:
                break  # a Markdown table, which belongs to the text around it
            if _is_header(row.cells):
                return Sheet(separator, row.cells, row.line, ordinary.read)
            if card_generators.is_row(row.cells):
                return Sheet(
                    separator, [*card_generators.COLUMNS], row.line, card_generators.read_row
                )
    return None


def read_sheet(places: Places, sheet: Sheet, game: Game | None) -> Reading:
    found = Collector(places, game)
    around, labels, broken = found.around, _unique(sheet.labels), 0
    for row in rows_of(places.text, sheet.separator):
        said = list(filter(None, row.cells))
        is_above = row.line < sheet.first_line
        if len(said) == 1 and (keys := _under_heading(around.keys, said[0])):
            around = replace(around, keys=keys)
        elif is_above or row.cells == sheet.labels:
            continue
        elif (len(said) == 1 and not row.is_doubtful) or _is_total(said):
            found.skipped += 1
        elif (cells := _fitted(row, sheet)) is None:
            reason = f"its row does not split into the {len(sheet.labels)} columns"
            name = ordinary.name_of(record_at(0, zip(sheet.labels, row.cells, strict=False)))
            found.problems.append(left_out(name, reason, places.span_at(row.line), HINT))
            if (broken := broken + 1) >= MOST_SLIPS:
                return replace(found.reading(), diagnostics=slips(found.problems))
        else:
            found.read(sheet.read, record_at(row.line, zip(labels, cells, strict=False)), around)
    return found.reading()


def _is_header(cells: list[str]) -> bool:
    """A list of names, levels and pages is an index, and holds no spells."""
    if len(cells) > MOST_COLUMNS:
        return False
    meanings = {meaning_of(ordinary.usual_label(cell)) for cell in cells}
    has_text = any(map(_is_text, cells))
    return "name" in meanings and (has_text or len(meanings & ordinary.STAT_MEANINGS) > 1)


def _is_text(label: str) -> bool:
    return meaning_of(ordinary.usual_label(label)) == "text" or key_of(label) in ordinary.TEXT_KEYS


def _is_total(cells: list[str]) -> bool:
    return key_of(cells[0]) in TOTALS and not any(map(str.isalpha, "".join(cells[1:])))


def _under_heading(keys: tuple[str, ...], cell: str) -> tuple[str, ...] | None:
    """The headings in force after this cell, if it is one such as "Cleric" or "Level 2"."""
    line = sort_words(cell[:100])
    if line.unknown:
        return None
    return (cell,) if line.traits.classes else (*keys[:1], cell)


def _unique(written: list[str]) -> list[str]:
    """A repeated label gains a space, which changes its key and not its meaning."""
    seen: dict[str, int] = {}
    labels = []
    for label in written:
        labels.append(label + " " * seen.get(label, 0))
        seen[label] = seen.get(label, 0) + 1
    return labels


def _fitted(row: Row, sheet: Sheet) -> list[str] | None:
    """Separators typed into a text that stands last are part of it; elsewhere they are a doubt."""
    width = len(sheet.labels)
    if row.is_doubtful and (len(row.cells) < width or any(c.count('"') % 2 for c in row.cells)):
        return None
    if not any(row.cells[width:]):
        return row.cells
    if _is_text(sheet.labels[-1]):
        text = f"{sheet.separator} ".join(filter(None, row.cells[width - 1 :]))
        return [*row.cells[: width - 1], text]
    return None
