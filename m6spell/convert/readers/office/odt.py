"""An ODT file, as LibreOffice, Google Docs and Word save it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from m6spell.convert.readers.document import Document, Line
from m6spell.convert.readers.office.archive import Archive, Element, attributes
from m6spell.convert.readers.office.flow import Cell, Changes, Flow, Look

# Tracked deletions, a footnote's number, a picture's description and an index's pattern
UNSEEN = {"tracked-changes", "note-citation", "title", "desc", "table-of-content-source"}
SIGNS = {"tab": "\t", "line-break": "\n", "s": " "}
SPACES = re.compile(r"[ \t\n\r]+")
POINTS = re.compile(r"(\d{1,3}(?:\.\d+)?)pt")
HEADING_STYLE = re.compile(r"Heading_20_([1-9])|Title")


def read_odt(archive: Archive) -> Document:
    return _Writer(archive).read()


class _Writer(Flow):
    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self.usual = Look()
        self.numbered: set[tuple[str, str]] = set()  # list styles, each with a level that counts

    def read(self) -> Document:
        shared = self.part("styles.xml", is_needed=False)
        self.learn_styles(shared)
        for page in shared.iter("master-page"):
            self.furniture += self.blocks(page)
        content = self.part("content.xml")
        self.learn_styles(content)
        return self.document(
            line for body in content.iterfind("body") for line in self.blocks(body)
        )

    def learn_styles(self, root: Element) -> None:
        for style in root.iter("style", "default-style", "list-style"):
            about = attributes(style)
            name, changes = about.get("name", ""), _changes(style)
            if named := HEADING_STYLE.fullmatch(name):
                changes["heading"] = int(named[1] or 1)
            if style.tag == "style" and about.get("family") in ("paragraph", "text"):
                self.styles[name] = about.get("parent-style-name", ""), changes
            elif about.get("family") == "paragraph":
                self.usual = Look(**changes)
            levels = map(attributes, style.iterfind("list-level-style-number"))
            self.numbered |= {(name, x.get("level", "")) for x in levels if x.get("num-format")}

    def blocks(
        self, parent: Element, marker: str = "", place: Look | None = None
    ) -> Iterator[Line]:
        """`marker` is for the first paragraph, and `place` is that of the list around them."""
        for each in parent:
            about = attributes(each)
            if each.tag in ("p", "h"):
                look = self.styled(self.usual, about.get("style-name", ""), {})
                level = int(about.get("outline-level", 1)) if each.tag == "h" else look.heading
                depth = place.depth + (not marker) if place else 0
                look = replace(look, heading=max(level, 0), depth=depth)
                boxes: list[Line] = []
                yield from self.paragraph(list(self.pieces(each, look, boxes)), look, marker)
                yield from boxes
                marker = ""
            elif each.tag == "list":
                listing = about.get("style-name") or (place.listing if place else "")
                inside = Look(listing=listing, depth=place.depth + 1 if place else 0)
                is_numbered = (listing, str(inside.depth + 1)) in self.numbered
                for number, item in enumerate(each, 1):
                    yield from self.blocks(item, f"{number}." if is_numbered else "-", inside)
            elif each.tag == "table":
                rows = each.xpath("table-row | *[not(self::table-row)]/table-row")
                yield from self.table([self.cells(row) for row in rows])
            elif each.tag not in UNSEEN:
                yield from self.blocks(each)

    def pieces(self, parent: Element, look: Look, boxes: list[Line]) -> Iterator[tuple[str, Look]]:
        yield SPACES.sub(" ", parent.text or ""), look
        for each in parent:
            if each.tag in SIGNS:
                is_wide = each.tag == "s" and attributes(each).get("c", "1") != "1"
                yield SIGNS[each.tag] * (1 + is_wide), look
            elif each.tag == "text-box" or each.find("p") is not None:
                places = {"note-body": self.notes, "annotation": self.furniture}
                places.get(each.tag, boxes).extend(self.aside(self.blocks(each)))
            elif each.tag not in UNSEEN:
                own = self.styled(look, attributes(each).get("style-name", ""), {})
                yield from self.pieces(each, own, boxes)
            yield SPACES.sub(" ", each.tail or ""), look

    def cells(self, row: Element) -> list[Cell]:
        own = row.findall("table-cell")
        is_spanned = len(own) == 1 and row[0] is own[0]
        return [list(self.blocks(cell)) for cell in (own if is_spanned else row)]


def _changes(style: Element) -> Changes:
    stated = attributes(style.find("text-properties"))
    changes: Changes = {"hidden": True} if stated.get("display") == "none" else {}
    if weight := stated.get("font-weight"):
        changes["bold"] = weight in ("bold", "600", "700", "800", "900")
    if slant := stated.get("font-style"):
        changes["italic"] = slant != "normal"
    if size := POINTS.fullmatch(stated.get("font-size", "")):
        changes["size"] = float(size[1])
    return changes
