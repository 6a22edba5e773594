"""A DOCX file, as Word, Google Docs, Pages and LibreOffice save it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from m6spell.convert.readers.document import MOST_COLUMNS, Document, Line
from m6spell.convert.readers.office.archive import Archive, Element, attributes
from m6spell.convert.readers.office.flow import Cell, Changes, Flow, Look

# Properties, tracked deletions, the codes of fields, and a text box's copy for older programs
UNSEEN = {"pPr", "rPr", "sdtPr", "del", "moveFrom", "instrText", "Fallback"}
SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
SWITCHES = {"b": "bold", "i": "italic", "vanish": "hidden"}
HEADING_STYLE = re.compile(r"heading ([1-9])|title", re.IGNORECASE)
FURNITURE = re.compile(r"word/(?:header\d*|footer\d*|comments)\.xml")
NO_HEADING = 9  # as an outline level
DEEPEST_LIST = 8


def read_docx(archive: Archive) -> Document:
    return _Word(archive).read()


class _Word(Flow):
    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        styles, numbering, *notes = (
            self.part(f"word/{part}.xml", is_needed=False)
            for part in ("styles", "numbering", "footnotes", "endnotes")
        )
        self.usual = Look(**_changes(styles.find("docDefaults/rPrDefault")))
        for style in styles.iter("style"):
            changes, about = _changes(style), attributes(style)
            if named := HEADING_STYLE.fullmatch(_value(style, "name")):
                changes["heading"] = int(named[1] or 1)
            self.styles[about.get("styleId", "")] = _value(style, "basedOn"), changes
            if about.get("type") == "paragraph" and about.get("default") in ("1", "true"):
                self.usual = self.styled(self.usual, "", changes)
        formats = {
            attributes(each).get("abstractNumId"): [_value(x, "numFmt") for x in each.iter("lvl")]
            for each in numbering.iter("abstractNum")
        }
        self.formats = {
            attributes(each).get("numId"): formats.get(_value(each, "abstractNumId"), [])
            for each in numbering.iter("num")
        }
        self.counts: dict[str, list[int]] = defaultdict(list)
        self.unused_notes = {(x.tag, attributes(x).get("id")): x for part in notes for x in part}

    def read(self) -> Document:
        for part in filter(FURNITURE.fullmatch, self.archive.sizes):
            self.furniture += self.blocks(self.part(part))
        main = min(part for part in self.archive.sizes if part.startswith("word/document"))
        return self.document(self.blocks(self.part(main)))

    def blocks(self, parent: Element) -> Iterator[Line]:
        for each in parent:
            if each.tag == "p":
                look = self.styled(self.usual, _value(each, "pPr/pStyle"), _changes(each))
                boxes: list[Line] = []
                pieces = list(self.pieces(each, look, boxes))
                yield from self.paragraph(pieces, look, self.marker(look))
                yield from boxes
            elif each.tag == "tbl":
                yield from self.table([self.cells(row) for row in _own(each, "tr")])
            elif each.tag not in UNSEEN:
                yield from self.blocks(each)

    def pieces(self, parent: Element, look: Look, boxes: list[Line]) -> Iterator[tuple[str, Look]]:
        if parent.tag == "r" and parent.find("rPr") is not None:
            look = self.styled(look, _value(parent, "rPr/rStyle"), _changes(parent))
        for each in parent:
            if each.tag == "t":
                yield (each.text or "").replace("\n", " "), look
            elif each.tag in SIGNS:
                yield SIGNS[each.tag], look
            elif each.tag == "txbxContent":
                boxes += self.aside(self.blocks(each))
            elif each.tag in ("footnoteReference", "endnoteReference"):
                key = each.tag.removesuffix("Reference"), attributes(each).get("id")
                self.notes += self.aside(self.blocks(self.unused_notes.pop(key, ())))
            elif each.tag not in UNSEEN:
                yield from self.pieces(each, look, boxes)

    def cells(self, row: Element) -> list[Cell]:
        cells: list[Cell] = []
        own = list(_own(row, "tc"))
        for cell in own:
            span = min(int(_value(cell, "tcPr/gridSpan") or 1), MOST_COLUMNS - len(cells))
            cells += [list(self.blocks(cell)), *([] for _ in range(span - 1) if own[1:])]
        return cells

    def marker(self, look: Look) -> str:
        formats = self.formats.get(look.listing, [])[look.depth :]
        if not formats or formats[0] in ("none", "bullet"):
            return "-" if formats[:1] == ["bullet"] else ""
        counts = [*self.counts[look.listing], *[0] * (look.depth + 1)][: look.depth + 1]
        counts[-1] += 1
        self.counts[look.listing] = counts
        return f"{counts[-1]}."


def _own(parent: Element, tag: str) -> Iterator[Element]:
    """Its rows or cells, also those inside a form's controls."""
    for each in parent:
        yield from [each] if each.tag == tag else _own(each, tag)


def _value(parent: Element, path: str) -> str:
    return attributes(parent.find(path)).get("val", "")


def _changes(holder: Element | None) -> Changes:
    """What a style, a paragraph or a run sets."""
    changes: Changes = {}
    for each in () if holder is None else holder.iterchildren("pPr", "rPr"):
        for setting in (*each, *each.iterfind("numPr/*")):
            value = attributes(setting).get("val", "")
            with suppress(ValueError):
                if setting.tag in SWITCHES:
                    changes[SWITCHES[setting.tag]] = value not in ("0", "false", "off")
                elif setting.tag == "sz":
                    changes["size"] = float(value) / 2
                elif setting.tag == "outlineLvl":
                    changes["heading"] = int(value) + 1 if 0 <= int(value) < NO_HEADING else 0
                elif setting.tag == "numId":
                    changes["listing"] = value
                elif setting.tag == "ilvl":
                    changes["depth"] = max(0, min(int(value), DEEPEST_LIST))
    return changes
