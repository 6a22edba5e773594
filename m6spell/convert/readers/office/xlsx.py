"""An XLSX workbook, as Excel, Google Sheets and LibreOffice save it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from xml.etree.ElementTree import Element

from xlfmt import format_value

from m6spell.convert.readers.composing import Look, Piece
from m6spell.convert.readers.document import HIDDEN
from m6spell.convert.readers.office.archive import Archive, attributes
from m6spell.convert.readers.office.docx_styles import SCRIPTS, is_on, value
from m6spell.convert.readers.office.symbols import FONTS, drawn
from m6spell.convert.readers.office.workbook import COMMENT, Sheet, Shown, shown

PLACE = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})", re.IGNORECASE)  # "AB12"
ESCAPE = re.compile(r"_x((?!D[89A-F])[0-9A-F]{4})_", re.IGNORECASE)  # mostly of a control character
TRUE = ("1", "true")
# The formats that a file names by number alone. 14 and 22 follow the computer's own settings.
BUILT_IN = dict(enumerate(("General", "0", "0.00", "#,##0", "#,##0.00")))
BUILT_IN |= dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0;(#,##0)")
BUILT_IN |= dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00;(#,##0.00)")
BUILT_IN |= dict(enumerate(("0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "yyyy-mm-dd"), 9))
BUILT_IN |= dict(enumerate(("d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM"), 15))
BUILT_IN |= dict(enumerate(("h:mm", "h:mm:ss", "yyyy-mm-dd h:mm"), 20))
BUILT_IN |= dict(enumerate(("mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@"), 45))
BUILT_IN |= dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd")  # East Asian dates
LONGEST_FORMAT = 255
UNFORMATTED = "A cell's number format could not be applied to {}. Check it against the sheet."
UNCALCULATED = (
    "A cell's formula has no saved result, so it was left out. "
    "Open the workbook in its own program, save it, and convert it again."
)


def xlsx_sheets(archive: Archive) -> Iterator[Sheet]:
    return _Excel(archive).sheets()


class _Excel:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        main = archive.linked("", "officeDocument", "xl/workbook.xml")
        self.book, self.links = archive.xml(main), archive.links(main)
        paths = dict(self.links.values())
        strings, styles = (
            archive.xml(paths.get(part, f"xl/{part}.xml"), is_needed=False)
            for part in ("sharedStrings", "styles")
        )
        self.strings = strings.findall("si")
        self.is_1904 = attributes(self.book.find("workbookPr")).get("date1904") in TRUE
        codes = {str(number): code for number, code in BUILT_IN.items()}
        own = reversed(list(styles.iter("numFmt")))  # the later ones are for conditions
        codes |= {x.get("numFmtId", ""): x.get("formatCode", "")[:LONGEST_FORMAT] for x in own}
        fonts = {str(at): _look(x, Look()) for at, x in enumerate(styles.iterfind("fonts/font"))}
        self.styles = {
            str(at): (codes.get(each.get("numFmtId", ""), ""), _placed(each, fonts))
            for at, each in enumerate(styles.iterfind("cellXfs/xf"))
        }
        self.used = [0, 0]
        self.shared: dict[tuple[str, Look], Shown] = {}

    def sheets(self) -> Iterator[Sheet]:
        for about in map(attributes, self.book.iterfind("sheets/sheet")):
            is_hidden = about.get("state", "visible") != "visible"
            sheet = Sheet(self.archive, about["name"], self.used, is_hidden=is_hidden)
            if link := about.get("id"):  # an old module of macros has none
                self.fill(sheet, self.links[link][1])
            yield sheet.close()

    def fill(self, sheet: Sheet, path: str) -> None:
        root, number = self.archive.xml(path), 0
        for each in root.iter("col"):
            if each.get("hidden") in TRUE or each.get("width") == "0":
                sheet.hide_columns(int(each.get("min", 0)), int(each.get("max", 0)))
        for row in root.iterfind(".//row[c]"):
            number, column = int(row.get("r", number + 1)), 0
            if row.get("hidden") in TRUE or row.get("ht") == "0":
                sheet.hidden_rows.add(number)
            for cell in row.iterfind("c"):
                column = _place(place)[1] if (place := cell.get("r")) else column + 1
                if len(cell):
                    sheet.put(number, column, self.cell(cell))
        for merged in root.iter("mergeCell"):
            first, _, last = merged.get("ref", "").partition(":")
            (top, left), (bottom, right) = _place(first), _place(last or first)
            sheet.merge(range(top, bottom + 1), range(left, right + 1))
        for kind, part in self.archive.links(path).values():
            if kind in ("comments", "drawing"):
                notes = self.archive.xml(part, is_needed=False)
                for note in (*notes.iter("comment"), *notes.iter("txBody")):
                    paragraphs = map(_words, note.findall("p") or [note])
                    sheet.omit(_place(note.get("ref", "A0"))[0], "\n".join(paragraphs), COMMENT)

    def cell(self, cell: Element) -> Shown:
        kind, stored = cell.get("t", "n"), cell.findtext("v") or ""
        code, look = self.styles.get(cell.get("s") or "0", ("", Look()))
        if (inline := cell.find("is")) is not None:
            return _as_text(_string(inline, look), code)
        if not stored.strip():
            is_unsaved = cell.find("f") is not None and (kind != "str" or cell.find("v") is None)
            return Shown("", look, (UNCALCULATED,) * is_unsaved)
        if kind == "s":
            if (stored, look) not in self.shared:
                self.shared[stored, look] = _string(self.strings[int(stored)], look)
            return _as_text(self.shared[stored, look], code)
        if kind == "b":
            return _plain("true" if stored in TRUE else "false", look)
        if kind not in ("n", "d"):
            return _as_text(_plain(_unescaped(stored), look), code)
        if (text := _formatted(stored, kind, code, self.is_1904)) is None:
            return _plain(stored, look)._replace(doubts=(UNFORMATTED.format(stored[:30]),))
        is_hidden = not text and stored.strip("0.")
        return Shown("", look, (), ((stored, HIDDEN),)) if is_hidden else _plain(text, look)


@lru_cache(maxsize=4096)
def _formatted(stored: str, kind: str, code: str, is_1904: bool) -> str | None:
    is_general = code.lower() in ("", "general", "@")
    with suppress(ValueError, ArithmeticError):
        if kind == "d":
            if is_general or "-" not in stored:
                return stored
            return str(format_value(datetime.fromisoformat(stored).replace(tzinfo=None), code))
        if is_general:
            return f"{float(stored):.15g}" if stored.isdecimal() else f"{float(stored):.10g}"
        text = " ".join(format_value(float(stored), code, date1904=is_1904).split())
        return None if text.startswith("###") else text
    return stored if is_general else None


def _as_text(cell: Shown, code: str) -> Shown:
    """A format may add to a cell's words, or hide them."""
    if not cell.text or code == "@" or not ("@" in code or code.count(";") > 2):
        return cell
    if text := format_value(cell.text, code).strip() if code.count("@") < 3 else cell.text:
        return cell._replace(text=text)
    return cell._replace(text="", omitted=(*cell.omitted, (cell.text, HIDDEN)))


def _plain(text: str, look: Look) -> Shown:
    is_simple = not (look.struck or look.script or look.face.casefold() in FONTS)
    return (
        Shown(text.strip(), look)
        if is_simple and text.isascii()
        else shown(_pieces(text, look), look)
    )


def _string(holder: Element, look: Look) -> Shown:
    """Without the reading aids that Japanese text may carry."""
    if holder.find("r") is None:
        return _plain(_unescaped(holder.findtext("t") or ""), look)
    pieces: list[Piece] = []
    for run in (each for each in holder if each.tag in ("r", "t")):
        own = run.find("rPr")
        pieces += _pieces(_unescaped(_words(run)), look if own is None else _look(own, look))
    return shown(pieces, look)


def _pieces(text: str, look: Look) -> Iterator[Piece]:
    return (piece for part in re.split("(\n)", text) for piece in drawn(part, look))


def _words(holder: Element) -> str:
    return "".join(each.text or "" for each in holder.iter("t"))


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).replace("\r\n", "\n")


def _look(font: Element, outer: Look) -> Look:
    size = value(font, "sz")
    return outer._replace(
        struck=is_on(font, "strike"),
        script=SCRIPTS.get(value(font, "vertAlign"), 0),
        face=value(font, "name") or value(font, "rFont"),
        size=float(size) if re.fullmatch(r"\d{1,3}(?:\.\d+)?", size) else outer.size,
        colour=attributes(font.find("color")).get("rgb", "")[-6:],
    )


def _placed(style: Element, fonts: dict[str, Look]) -> Look:
    is_centred = attributes(style.find("alignment")).get("horizontal", "").startswith("center")
    return fonts.get(style.get("fontId", "0"), Look())._replace(centred=is_centred)


def _place(written: str) -> tuple[int, int]:
    """Its row and column."""
    if not (place := PLACE.fullmatch(written)):
        raise ValueError(written)
    letters = enumerate(reversed(place[1].upper()))
    return int(place[2]), sum((ord(each) - ord("A") + 1) * 26**at for at, each in letters)
