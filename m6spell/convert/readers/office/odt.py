"""An ODT file, as LibreOffice, Google Docs and Word save it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from m6spell.convert.readers.composing import EDGE, OBJECT, PICTURE, SEAM, Look, Mark, Piece
from m6spell.convert.readers.document import DELETED, MOST_COLUMNS, Document, Line
from m6spell.convert.readers.equations import equation
from m6spell.convert.readers.grids import Cell
from m6spell.convert.readers.numbering import BULLET, Level, counted
from m6spell.convert.readers.office.archive import Archive, attributes
from m6spell.convert.readers.office.flow import PROMPT, Flow, changed
from m6spell.convert.readers.office.odt_styles import changes_in, faces_in, levels_in
from m6spell.convert.readers.office.symbols import drawn

# Bookmarks, a list's stored number, a picture's description, an index's pattern and the like
SILENT = re.compile(
    r"[\w-]+-(?:start|end|mark|source|decls)|bookmark|change|soft-page-break|number|note-citation"
    r"|ruby-text|label|desc|script|forms|tracked-changes|event-listeners|binary-data"
)
# Links, and fields, which hold what they show
HOLDERS = re.compile(
    r"span|a|meta|ruby(?:-base)?|[\w-]+-(?:ref|get|set|input|count|name|text|number|field|display)"
    r"|sequence|date|time|title|chapter|expression|drop-down|content-control|user-defined"
)
SHAPES = {"frame", "g", "custom-shape", "rect", "ellipse", "circle", "line", "polygon", "caption"}
SIGNS = {"tab": "\t", "line-break": "\n", "s": " "}
SPACES = re.compile(r"[\t\n\r][ \t\n\r]*| [ \t\n\r]+")
MOST_REPEATS = 300  # of one row
AS_WRITTEN = Look()


@dataclass(slots=True)
class _List:
    """The list that a paragraph is in."""

    style: str
    depth: int
    counts: dict[int, int] = field(default_factory=dict)
    is_due: bool = False  # the next paragraph opens an item


def read_odt(archive: Archive) -> Document:
    return Writer(archive).read()


class Writer(Flow):
    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self.usual = Look()
        self.levels: dict[str, dict[int, Level]] = {}  # by each list style's name
        self.counts: dict[str, dict[int, int]] = {}  # by a list's id, and a style's for its last
        self.outline: dict[int, Level] = {}
        self.controls: dict[str, Element] = {}
        self.deletions: set[str] = set()
        self.is_deleting = False

    def read(self) -> Document:
        shared = self.part("styles.xml", is_needed=False)
        self.learn_styles(shared)
        pages = (*shared.iter("page-layout-properties"), *shared.iter("drawing-page-properties"))
        self.has_backdrop |= any(
            {"background-color", "fill-color"} & {*attributes(x)} for x in pages
        )
        for page in shared.iter("master-page"):
            self.furniture += self.aside(self.blocks(page))
        content = self.part("content.xml")
        self.learn_styles(content)
        self.controls = {attributes(x).get("id", ""): x for x in content.iterfind("*/*/forms/*/*")}
        for region in content.iterfind("*/*/tracked-changes/*[deletion]"):
            self.deletions.add(attributes(region).get("id", ""))
            gone = (x for x in region.iterfind("deletion/*") if x.tag != "change-info")
            self.composer.omit("\n".join("".join(x.itertext()) for x in gone), DELETED)
        return self.document(self.blocks(content.iterfind("body")))

    def learn_styles(self, root: Element) -> None:
        faces = faces_in(root)
        for style in (x for part in root if part.tag != "body" for x in part.iter()):
            about = attributes(style)
            name, family = about.get("name", ""), about.get("family")
            if style.tag == "style":
                parent = f"{family} {about.get('parent-style-name')}"
                self.learn_style(f"{family} {name}", parent, changes_in(style, faces))
            elif style.tag == "default-style" and family == "paragraph":
                self.usual = changed(Look(), changes_in(style, faces))
            elif style.tag == "list-style":
                self.levels[name] = levels_in(style)
            elif style.tag == "outline-style":
                self.outline = levels_in(style)

    def blocks(
        self, parent: Iterable[Element], around: Look = AS_WRITTEN, inside: _List | None = None
    ) -> Iterator[Line]:
        """`around` may hide them, or strike them out."""
        for each in parent:
            about = attributes(each)
            if each.tag in ("p", "h"):
                yield from self.own_paragraph(each, about, around, inside)
            elif each.tag in ("list", "numbered-paragraph"):
                yield from self.items(each, about, around, inside)
            elif each.tag == "table":
                yield from self.table(list(self.rows(each, around)))
            elif each.tag in ("change-start", "change-end"):
                self.change(each)
            elif each.tag == "annotation":
                self.furniture += self.aside(self.blocks(each))
            elif not SILENT.fullmatch(each.tag):
                own = around._replace(hidden=True) if _is_hidden(about) else around
                yield from self.blocks(each, own)

    def own_paragraph(
        self, element: Element, about: dict[str, str], around: Look, inside: _List | None
    ) -> Iterator[Line]:
        look = self.styled(self.usual, f"paragraph {about.get('style-name')}")
        is_hidden = around.hidden or look.hidden
        is_hidden |= any(_is_hidden(attributes(x)) for x in element.iter("hidden-paragraph"))
        level = int(about.get("outline-level", 1)) if element.tag == "h" else look.heading
        label, depth = "", inside.depth + (not inside.is_due) if inside else 0
        if inside and inside.is_due and not is_hidden:
            levels = self.levels.get(inside.style or look.listing) or {depth: Level(BULLET)}
            label, inside.is_due = counted(inside.counts, levels, inside.depth), False
        elif element.tag == "h" and not (inside or is_hidden or "is-list-header" in about):
            label = counted(self.counts.setdefault("", {}), self.outline, level - 1)
        if level or depth or is_hidden or around.struck:
            is_struck = look.struck or around.struck
            look = look._replace(
                heading=max(level, 0), depth=depth, hidden=is_hidden, struck=is_struck
            )
        boxes: list[Line] = []
        yield from self.paragraph(list(self.pieces(element, look, boxes)), look, label)
        yield from boxes

    def items(
        self, element: Element, about: dict[str, str], around: Look, outer: _List | None
    ) -> Iterator[Line]:
        style = about.get("style-name") or (outer.style if outer else "")
        own = _List(style, outer.depth + 1, outer.counts) if outer else _List(style, 0)
        is_continued = about.get("continue-numbering") == "true"
        if element.tag == "numbered-paragraph":
            own.depth = min(int(about.get("level", 1)), 10) - 1
            own.counts = self.counts.setdefault(f"#{about.get('list-id')}", {})
        elif not outer:
            before = f"#{about['continue-list']}" if "continue-list" in about else f".{style}"
            if is_continued or "continue-list" in about:
                own.counts = self.counts.get(before, {})
            self.counts[f".{style}"] = self.counts[f"#{about.get('id')}"] = own.counts
        for item in [element] if element.tag == "numbered-paragraph" else element:
            stated = attributes(item)
            if "start-value" in stated:
                own.counts[own.depth] = int(stated["start-value"]) - 1
            is_due = item.tag != "list-header"
            place = replace(own, style=stated.get("style-override", style), is_due=is_due)
            yield from self.blocks(item, around, place)

    def pieces(self, parent: Element, look: Look, boxes: list[Line]) -> Iterator[Piece]:
        if parent.text:
            yield from self.words(parent.text, look)
        for each in parent:
            if each.tag == "span":
                own = self.styled(look, f"text {attributes(each).get('style-name')}")
                yield from self.pieces(each, own, boxes)
            elif each.tag in SIGNS:
                is_wide = each.tag == "s" and attributes(each).get("c", "1") != "1"
                yield SIGNS[each.tag] * (1 + is_wide), look
            elif each.tag in ("change-start", "change-end"):
                self.change(each)
            elif not SILENT.fullmatch(each.tag):
                inside = self.other_pieces(each, look, boxes)
                is_unseen = look.hidden or look.struck
                yield from (x for x in inside if not (is_unseen and isinstance(x, Mark)))
            if each.tail:
                yield from self.words(each.tail, look)

    def words(self, text: str, look: Look) -> Iterator[Piece]:
        return drawn(
            SPACES.sub(" ", text), look._replace(deleted=True) if self.is_deleting else look
        )

    def change(self, edge: Element) -> None:
        """Some programs leave deleted text in its place, between two marks."""
        if attributes(edge).get("change-id") in self.deletions:
            self.is_deleting = edge.tag == "change-start"

    def other_pieces(self, element: Element, look: Look, boxes: list[Line]) -> Iterator[Piece]:
        about = attributes(element)
        match element.tag:
            case "note":
                yield Mark(note=self.aside(self.blocks(element, look)))
            case "annotation":
                self.furniture += self.aside(self.blocks(element))
            case "placeholder":
                self.composer.omit("".join(element.itertext()), PROMPT)
            case "control":
                yield from _filled_in(self.controls.get(about.get("control", "")), look)
            case tag if tag in SHAPES:
                boxes += (found := self.aside(self.blocks(element, look)))
                is_floating = found or about.get("anchor-type", "as-char") != "as-char"
                yield from self.formula(element, look) or [EDGE if is_floating else PICTURE]
            case _ if _is_hidden(about):
                yield (
                    "".join(element.itertext()) or about.get("string-value", ""),
                    look._replace(hidden=True),
                )
            case tag if HOLDERS.fullmatch(tag) or tag == "hidden-paragraph":
                yield from self.pieces(element, look, boxes)
            case _ if element.find("p") is not None:
                boxes += self.aside(self.blocks(element, look))
            case _:
                inside = list(self.pieces(element, look, boxes))
                yield from [SEAM, *inside, SEAM] if inside else [PICTURE]

    def formula(self, frame: Element, look: Look) -> list[Piece]:
        held = next((each for each in frame if each.tag in ("object", "object-ole")), None)
        if held is None:
            return []
        path = self.archive.beside("", f"{attributes(held).get('href', '')}/content.xml")
        is_apart = path != "content.xml" and self.archive.has(path)
        root = self.part(path) if is_apart else held.find("math")
        return equation(root, look) if root is not None and root.tag == "math" else [OBJECT]

    def rows(self, table: Element, around: Look) -> Iterator[list[Cell]]:
        merged: dict[int, tuple[Cell, int]] = {}  # by column, with the rows that it has yet to fill
        for row in rows_in(table):
            cells: list[Cell] = []
            for cell in row:
                about = attributes(cell)
                is_covered = cell.tag == "covered-table-cell"
                lines = self.cell(
                    self.blocks(cell, around._replace(hidden=around.hidden or is_covered))
                )
                repeats = min(
                    int(about.get("number-columns-repeated", 1)), MOST_COLUMNS - len(cells)
                )
                for copy in range(max(1, repeats)):
                    above, left = merged.pop(len(cells), ([], 0))
                    own = above if is_covered and left else _copied(lines) if copy else lines
                    left = left - 1 if is_covered else int(about.get("number-rows-spanned", 1)) - 1
                    merged[len(cells)] = own, max(0, left)
                    cells.append(own)
            is_spanned = len(row.findall("table-cell")) == 1 and row[0].tag == "table-cell"
            yield (cells := cells[:1] if is_spanned and not any(cells[1:]) else cells)
            repeats = min(int(attributes(row).get("number-rows-repeated", 1)), MOST_REPEATS)
            for _ in range(repeats - 1 if any(cells) else 0):
                self.spend(sum(len(cell) + 1 for cell in cells), 0)
                yield list(map(_copied, cells))


def rows_in(table: Element) -> Iterator[Element]:
    """Also those in groups, but not those of a table in a cell."""
    for each in table:
        if each.tag == "table-row":
            yield each
        elif each.tag in ("table-header-rows", "table-rows", "table-row-group"):
            yield from rows_in(each)


def _copied(cell: Cell) -> Cell:
    return [replace(line) for line in cell]


def _is_hidden(about: dict[str, str]) -> bool:
    """A condition's last result is stored with it."""
    if "is-hidden" in about:
        return about["is-hidden"] == "true"
    return about.get("display") in ("none", "false")


def _filled_in(control: Element | None, look: Look) -> list[Piece]:
    if control is None:
        return [OBJECT]
    about = attributes(control)
    if control.tag in ("checkbox", "radio"):
        is_ticked = (
            about.get("current-state") == "checked" or about.get("current-selected") == "true"
        )
        return [(f"{'☒' if is_ticked else '☐'} {about.get('label', '')}".strip(), look)]
    chosen = (x for x in map(attributes, control) if x.get("current-selected") == "true")
    said = about.get("current-value") or about.get("value") or next(chosen, about).get("label", "")
    return [EDGE, (SPACES.sub(" ", said), look), EDGE]
