"""An ODS workbook. Its cells store their words as they show, in paragraphs like a document's."""

from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element

from m6spell.convert.readers.composing import Look, Piece
from m6spell.convert.readers.document import HIDDEN
from m6spell.convert.readers.office.archive import Archive, attributes
from m6spell.convert.readers.office.odt import MOST_REPEATS, Writer
from m6spell.convert.readers.office.workbook import COMMENT, LAST_COLUMN, Sheet, Shown, shown

UNFORMATTED = "A cell stores {} without saying how it shows. Check it against the sheet."


def ods_sheets(archive: Archive) -> Iterator[Sheet]:
    writer, content, used = Writer(archive), archive.xml("content.xml"), [0, 0]
    writer.learn_styles(archive.xml("styles.xml", is_needed=False))
    writer.learn_styles(content)
    hidden = {
        attributes(style).get("name")
        for style in content.iterfind("automatic-styles/style")
        if attributes(style.find("table-properties")).get("display") == "false"
    }
    for table in content.iterfind("body/spreadsheet/table"):
        about = attributes(table)
        is_hidden = about.get("style-name", "") in hidden
        sheet = Sheet(archive, about.get("name", ""), used, is_hidden=is_hidden)
        _fill(sheet, table, writer)
        yield sheet.close()


def _fill(sheet: Sheet, table: Element, writer: Writer) -> None:
    styles: list[str] = []  # that of each column's cells
    for about, is_hidden in ((attributes(x), y) for x, y in _parts(table, "column")):
        width = min(int(about.get("number-columns-repeated", 1)), LAST_COLUMN - len(styles))
        sheet.hide_columns(len(styles), len(styles) + width * is_hidden - 1)
        styles += [about.get("default-cell-style-name", "")] * width
    number, merges = 1, []
    for row, is_hidden in _parts(table, "row"):
        stated, column = attributes(row), 0
        height = int(stated.get("number-rows-repeated", 1))
        rows = range(number, number + min(height, MOST_REPEATS))
        for cell in row:
            about = attributes(cell)
            width = int(about.get("number-columns-repeated", 1))
            if len(cell) or "value-type" in about:
                usual = stated.get("default-cell-style-name") or "".join(
                    styles[column : column + 1]
                )
                look = writer.styled(Look(), f"table-cell {about.get('style-name', usual)}")
                own = _shown(cell, about, look, writer)
                for down, across in product(rows, range(min(width, MOST_REPEATS))):
                    sheet.put(down, column + across, own)
                sheet.hidden_rows.update(rows if is_hidden else ())
                if (spanned := int(about.get("number-rows-spanned", 1))) > 1:
                    merges.append((range(number, number + spanned), range(column, column + 1)))
            column += width
        number += height
    for merge in merges:
        sheet.merge(*merge)
    for shapes in table.iterfind("shapes"):
        sheet.omit(0, _words(shapes), COMMENT)


def _parts(holder: Element, kind: str, is_hidden: bool = False) -> Iterator[tuple[Element, bool]]:
    """Its rows or columns, each with whether it is hidden."""
    for each in holder:
        about = attributes(each)
        is_own = about.get("visibility", "visible") != "visible" or about.get("display") == "false"
        if each.tag == f"table-{kind}":
            yield each, is_hidden or is_own
        elif kind in each.tag:
            yield from _parts(each, kind, is_hidden or is_own)


def _shown(cell: Element, about: dict[str, str], look: Look, writer: Writer) -> Shown:
    pieces: list[Piece] = []
    for paragraph in cell.iterfind("p"):
        pieces += (*writer.pieces(paragraph, look, []), ("\n", look))
    stored = next((about[x] for x in about if x.endswith("value")), "")
    own = shown(pieces or [(stored, look)], look)
    if stored and not pieces and about.get("value-type") not in ("float", "string", "boolean"):
        own = own._replace(doubts=(UNFORMATTED.format(stored[:30]),))
    if cell.tag == "covered-table-cell":
        own = Shown("", omitted=((own.text, HIDDEN), *own.omitted))
    notes = ((_words(each), COMMENT) for each in cell if each.tag != "p")
    return own._replace(omitted=tuple(each for each in (*own.omitted, *notes) if each[0]))


def _words(holder: Element) -> str:
    return "\n".join("".join(each.itertext()) for each in holder.iter("p"))
