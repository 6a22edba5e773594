"""A DOCX file, as Word, Google Docs, Pages and LibreOffice save it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from m6spell.convert.readers.composing import (
    EDGE,
    OBJECT,
    PICTURE,
    SEAM,
    UNCALLED_NOTE,
    Look,
    Mark,
    Piece,
)
from m6spell.convert.readers.document import MOST_COLUMNS, Document, Line
from m6spell.convert.readers.equations import equation
from m6spell.convert.readers.grids import Cell
from m6spell.convert.readers.office.archive import Archive, attributes, opened
from m6spell.convert.readers.office.docx_fields import Field
from m6spell.convert.readers.office.docx_styles import Lists, changes_in, is_on, value
from m6spell.convert.readers.office.flow import PROMPT, Flow, changed
from m6spell.convert.readers.office.symbols import drawn, symbol
from m6spell.convert.readers.record import not_read
from m6spell.model.source import Binary

# Properties, bookmarks and the like, which show nothing
SILENT = re.compile(
    r"\w*Pr|\w+(?:Start|End)|proofErr|lastRenderedPageBreak|softHyphen|comment\w+|\w+Ref|rt"
    r"|\w*[sS]eparator|fldData|tblGrid|Fallback"
)
HOLDERS = {"hyperlink", "ins", "moveTo", "smartTag", "customXml", "sdt", "sdtContent", "dir", "bdo"}
HOLDERS |= {"ruby", "rubyBase"}
SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNDERSTOOD = {"wps", "wpg", "wpc", "wp14", "w14", "a14", "v"}  # of newer markup: shapes and boxes
HEADING_STYLE = re.compile(r"heading ([1-9])|title", re.IGNORECASE)
FURNITURE = re.compile(r"word/(?:header\d*|footer\d*|comments|diagrams/data\d*)\.xml")
SAVE_IN_WORD = "open the document in Word and save it, which makes that file a part of its text"
AS_WRITTEN = Look()


def read_docx(archive: Archive) -> Document:
    word = Word(archive)
    return word.document(word.lines())


class Word(Flow):
    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self.main = archive.linked("", "officeDocument", "word/document.xml")
        self.links = archive.links(self.main)
        paths = dict(self.links.values())
        styles, numbering, theme, *notes = (
            self.part(paths.get(part, f"word/{part}.xml"), is_needed=False)
            for part in ("styles", "numbering", "theme", "footnotes", "endnotes")
        )
        self.theme = {
            kind: attributes(theme.find(f".//{kind}Font/latin")).get("typeface", "")
            for kind in ("major", "minor")
        }
        self.lists = Lists(numbering)
        self.unused_notes = {(x.tag, attributes(x).get("id")): x for part in notes for x in part}
        self.fields: list[Field] = []  # those that are open
        self.carried: list[Piece] = []  # from a paragraph whose end does not show
        self.usual, self.usual_style = Look(), ""
        self._looks: dict[object, Look] = {}
        self.learn_styles(styles)

    def learn_styles(self, styles: Element) -> None:
        for defaults in styles.iterfind("docDefaults/*/*"):
            self.usual = changed(self.usual, changes_in(defaults, self.theme))
        for style in styles.iter("style"):
            about = attributes(style)
            name = about.get("styleId", "")
            changes = changes_in(style.find("pPr"), self.theme)
            changes |= changes_in(style.find("rPr"), self.theme)
            if named := HEADING_STYLE.fullmatch(value(style, "name")):
                changes["heading"] = int(named[1] or 1)
            if name and name in self.lists.style_depths:
                changes["depth"] = self.lists.style_depths[name]
            if name:
                self.learn_style(name, value(style, "basedOn"), changes)
            if about.get("type") == "paragraph" and about.get("default") in ("1", "true"):
                self.usual_style = name

    def lines(self) -> list[Line]:
        for part in list(map(self.part, filter(FURNITURE.fullmatch, self.archive.sizes))):
            self.furniture += self.aside(self.story(part))
        lines = list(self.story(self.part(self.main)))
        for note in self.unused_notes.values():
            self.composer.omit("".join(note.itertext()), UNCALLED_NOTE)
        return lines

    def story(self, parent: Iterable[Element], around: Look = AS_WRITTEN) -> Iterator[Line]:
        """The body, a cell, a note or a box. `around` may hide it, or delete it."""
        outer = self.fields, self.carried
        self.fields, self.carried = [], []
        yield from self.blocks(parent, around)
        yield from self.uncarried()
        self.fields, self.carried = outer

    def uncarried(self) -> Iterator[Line]:
        pieces, self.carried = self.carried, []
        yield from self.paragraph(pieces, self.usual) if pieces else ()

    def blocks(self, parent: Iterable[Element], around: Look) -> Iterator[Line]:
        for each in parent:
            if each.tag == "p":
                yield from self.own_paragraph(each, around)
            elif each.tag == "tbl":
                yield from self.uncarried()
                yield from self.table(self.rows(each, around))
            elif each.tag == "altChunk":
                yield from self.inserted(attributes(each).get("id", ""))
            elif each.tag in ("oMath", "oMathPara"):
                yield from self.paragraph(equation(each, _within(self.usual, around)), self.usual)
            elif not (SILENT.fullmatch(each.tag) or self.is_prompt(each)):
                is_deleted = around.deleted or each.tag in ("del", "moveFrom")
                yield from self.blocks(_shown(each), around._replace(deleted=is_deleted))

    def own_paragraph(self, element: Element, around: Look) -> Iterator[Line]:
        own = element.find("pPr")
        look = _within(self.look(self.usual, own, "pStyle", self.usual_style), around)
        boxes: list[Line] = []
        self.carried += self.pieces(element, look, boxes)
        if not self.runs_on(own, look):
            pieces, self.carried = self.carried, []
            label = self.lists.label(look.listing, look.depth) if look.listing else ""
            yield from self.paragraph(pieces, look, label)
        yield from boxes

    def runs_on(self, own: Element | None, look: Look) -> bool:
        """A paragraph's end may be deleted or hidden, and a drop capital has a paragraph too."""
        if own is None or look.deleted:
            return look.hidden or look.deleted
        end = own.find("rPr")
        if end is not None and any(each.tag in ("del", "moveFrom") for each in end):
            return True
        is_capital = attributes(own.find("framePr")).get("dropCap", "none") != "none"
        is_hidden = self.look(look, end, "rStyle").hidden
        return is_capital or (is_hidden and not (look.heading and not look.hidden))

    def look(self, outer: Look, own: Element | None, style: str, usual: str = "") -> Look:
        """Inside these properties. A book has few that differ."""
        if own is None:
            return self.styled(outer, usual)
        key = outer, *[(each.tag, *each.items()) for each in own.iter()]
        if key not in self._looks:
            styled = self.styled(outer, value(own, style) or usual)
            self._looks[key] = changed(styled, changes_in(own, self.theme))
        return self._looks[key]

    def pieces(self, parent: Iterable[Element], look: Look, boxes: list[Line]) -> Iterator[Piece]:
        for each in parent:
            tag = each.tag
            if tag == "r":
                yield from self.pieces(each, self.look(look, each.find("rPr"), "rStyle"), boxes)
            elif tag in ("rPr", "pPr"):
                continue
            elif tag == "fldChar":
                yield from self.field_edge(each, look)
            elif self.fields and any(field.is_in_code for field in self.fields):
                self.fields[-1].code += "".join(each.itertext())[:200]
                self.fields[-1].code = self.fields[-1].code[:200]
            elif tag in ("t", "delText"):
                for field in self.fields:
                    field.has_result = True
                yield from drawn((each.text or "").replace("\n", " "), look)
            elif tag in SIGNS:
                yield SIGNS[tag], look
            elif not (SILENT.fullmatch(tag) or tag.endswith("nstrText") or self.is_prompt(each)):
                inside = self.other_pieces(each, look, boxes)
                is_unseen = look.hidden or look.deleted or look.struck
                yield from (x for x in inside if not (is_unseen and isinstance(x, Mark)))

    def other_pieces(self, element: Element, look: Look, boxes: list[Line]) -> Iterator[Piece]:
        about = attributes(element)
        match element.tag:
            case tag if tag in HOLDERS or tag == "AlternateContent":
                yield from self.pieces(_shown(element), look, boxes)
            case "del" | "moveFrom":
                yield from self.pieces(element, look._replace(deleted=True), boxes)
            case "sym":
                yield symbol(int(about.get("char", "0"), 16), about.get("font", ""), look)
            case "oMath" | "oMathPara":
                yield from equation(element, look)
            case "fldSimple":
                inside = list(self.pieces(element, look, boxes))
                yield from inside or Field(about.get("instr", "")).drawn(look)
            case "footnoteReference" | "endnoteReference":
                key = element.tag.removesuffix("Reference"), about.get("id")
                yield Mark(note=self.aside(self.story(self.unused_notes.pop(key, ()), look)))
            case "drawing" | "pict" | "object":
                found = list(_own(element, "txbxContent"))
                boxes += (line for box in found for line in self.aside(self.story(box, look)))
                is_object = any(x.tag in ("OLEObject", "chart", "relIds") for x in element.iter())
                is_floating = found or element.find("anchor") is not None
                yield (
                    OBJECT
                    if is_object or element.tag == "object"
                    else (EDGE if is_floating else PICTURE)
                )
            case "txbxContent":
                boxes += self.aside(self.story(element, look))
            case _:
                inside = list(self.pieces(element, look, boxes))
                inside += [(element.text, look)] if element.text and element.text.strip() else []
                yield from [SEAM, *inside, SEAM] if inside else [PICTURE]

    def field_edge(self, element: Element, look: Look) -> list[Piece]:
        edge = attributes(element).get("fldCharType")
        if edge == "begin":
            self.fields = [*self.fields[-20:], Field(form=element.find("ffData"))]
        elif edge == "separate" and self.fields:
            self.fields[-1].is_in_code = False
        elif self.fields:
            field = self.fields.pop()
            return [] if any(each.is_in_code for each in self.fields) else field.drawn(look)
        return []

    def is_prompt(self, element: Element) -> bool:
        """Such as "Click or tap here to enter text", which then goes to the ledger."""
        if element.tag != "sdt" or not is_on(element, "sdtPr/showingPlcHdr"):
            return False
        self.composer.omit("".join(each.text or "" for each in element.iter("t")), PROMPT)
        return True

    def rows(self, table: Element, around: Look) -> list[list[Cell]]:
        rows: list[list[Cell]] = []
        for row in _own(table, "tr"):
            is_deleted = around.deleted or row.find("trPr/del") is not None
            skipped = min(int(value(row, "trPr/gridBefore") or 0), MOST_COLUMNS)
            cells: list[Cell] = [[] for _ in range(skipped)]
            written = list(_own(row, "tc"))
            for cell in written:
                is_gone = is_deleted or cell.find("tcPr/cellDel") is not None
                merge = cell.find("tcPr/vMerge") if rows else None
                is_covered = merge is not None and attributes(merge).get("val") != "restart"
                inside = around._replace(deleted=is_gone, hidden=around.hidden or is_covered)
                lines = self.cell(self.story(cell, inside))
                if is_covered:
                    lines = next(iter(rows[-1][len(cells) :]), lines)
                span = min(int(value(cell, "tcPr/gridSpan") or 1), MOST_COLUMNS - len(cells))
                cells += [lines, *([] for _ in range(span - 1) if written[1:])]
            rows += [cells] * (not is_deleted)
        return rows

    def inserted(self, link: str) -> list[Line]:
        """Another file, which Word reads into the document when it opens it."""
        from m6spell.convert.readers.office.inserted import inserted_text  # seldom needed

        path = self.links.get(link, ("", link))[1]
        data = self.archive.read(path) if self.archive.has(path) else b""
        if data.startswith(b"PK\3\4") and not self.archive.outer:
            with opened(Binary(self.archive.name, data), self.archive) as archive:
                inner = read_docx(archive) if archive.kind == "docx" else None
        else:
            inner = inserted_text(self.archive, path, data)
        if inner is None:
            self.diagnostics.append(not_read(path, self.archive.name, SAVE_IN_WORD))
            return []
        self.spend(len(inner.lines) + 10, len(inner.source.text))
        self.furniture += inner.furniture
        self.diagnostics += inner.diagnostics
        for each in inner.omitted:
            self.composer.omit(each.text, each.reason)
        return [replace(line, number=-1) for line in inner.lines]


def _within(look: Look, around: Look) -> Look:
    if not (around.hidden or around.deleted or around.struck):
        return look
    return look._replace(hidden=around.hidden, deleted=around.deleted, struck=around.struck)


def _shown(element: Element) -> Iterable[Element]:
    """Its children. Of the versions that it offers, those of the first that is understood."""
    if element.tag != "AlternateContent":
        return element
    for each in element:
        if UNDERSTOOD.issuperset(each.get("Requires", "").split()):
            return each
    return element[:1]


def _own(parent: Iterable[Element], tag: str) -> Iterator[Element]:
    """Its rows, cells or boxes, also those inside a form's controls or a group."""
    for each in parent:
        yield from [each] if each.tag == tag else _own(_shown(each), tag)
