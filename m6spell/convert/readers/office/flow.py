"""What word processors' formats share: paragraphs with looks, notes and tables become Lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

from m6spell.convert.readers.composing import Composer, Look, Mark, Piece, with_typed_marker
from m6spell.convert.readers.document import DEEPEST_HEADING, Document, Line, retyped
from m6spell.convert.readers.grids import Cell, grid_lines, without_repeats
from m6spell.convert.readers.numbering import PLAIN_NUMBER, put_label
from m6spell.convert.readers.office.archive import Archive
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, meaning_of
from m6spell.convert.vocabulary.names import could_be_name
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic
from m6spell.prose.lexicon import ends_sentence

Changes = dict[str, Any]  # to a Look, by its fields' names; "scale" multiplies its size

PIECES = {"p", "h", "br", "cr", "line-break", "tbl", "tr", "tc"}
PIECES |= {"table-row", "table-cell", "list-item"}
BACKDROPS = {"background", "anchor", "pict", "framePr", "frame", "custom-shape", "rect"}
BACKDROPS |= {"background-image", "section-properties", "fill-image"}
LARGER = 1.15  # times the text's size, from which a line is a title
LEADING = 1.2  # times its type's size, the height of an empty paragraph
LONGEST_ANCESTRY = 20  # of a style, which may be based on itself
HEADING_NUMBER = "The number before a heading"
PROMPT = "The prompt of a form's field that was not filled in"


class Flow:
    """A format's reader fills `styles`, and sends each paragraph and table through here."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.styles: dict[str, tuple[str, Changes]] = {}  # each with the style it is based on
        self.furniture: list[Line] = []
        self.diagnostics: list[Diagnostic] = []
        self.composer = Composer()
        self.open_cells = 0
        self.has_backdrop = False  # a colour or a picture that white letters may stand on
        self._pieces = self._letters = 0
        self._styled: dict[tuple[Look, str], Look] = {}

    def part(self, path: str, *, is_needed: bool = True) -> Element:
        """Of the file. Its size is judged before any work is spent on it."""
        root = self.archive.xml(path, is_needed=is_needed)
        tags = Counter([each.tag for each in root.iter()])
        self.has_backdrop |= not BACKDROPS.isdisjoint(tags)
        self.spend(sum(tags[each] for each in PIECES), sum(map(len, root.itertext())))
        return root

    def spend(self, pieces: int, letters: int) -> None:
        self._pieces += pieces
        self._letters += letters
        if self._pieces > limits.DOCUMENT_LINES or self._letters > limits.FILE_BYTES:
            most = f"{limits.DOCUMENT_LINES:,} paragraphs and cells"
            raise self.archive.too_large(
                f"has over {most}, or {limits.FILE_BYTES // 1_000_000} MB of text"
            )

    def styled(self, look: Look, style: str) -> Look:
        if (look, style) not in self._styled:
            ancestry: list[Changes] = []
            name, own = style, look
            while name in self.styles and len(ancestry) < LONGEST_ANCESTRY:
                name, changes = self.styles[name]
                ancestry.append(changes)
            for changes in reversed(ancestry):
                own = changed(own, changes)
            self._styled[look, style] = own
        return self._styled[look, style]

    def learn_style(self, name: str, parent: str, changes: Changes) -> None:
        self.styles[name] = parent, changes
        self._styled.clear()

    def paragraph(self, pieces: Iterable[Piece], look: Look, label: str = "") -> Iterator[Line]:
        """A line break in it starts a line, and two start a paragraph. `label` is a list's."""
        if not (self.has_backdrop or self.open_cells):
            pieces = map(_on_white_paper, pieces)
        parts = broken(pieces, is_one_line=bool(look.heading))
        gap, is_empty = True, True
        for at, part in enumerate(parts):
            own = look if not at else look._replace(above=0)
            own = own if at == len(parts) - 1 else own._replace(below=0)
            if line := self.composer.line(part, own):
                line.heading, line.indent = min(look.heading, DEEPEST_HEADING), 4 * look.depth
                line.gap = gap
                if look.heading and not any(x.isalpha() and x[1:] for x in label.split()):
                    self.composer.omit(label.strip("-"), HEADING_NUMBER)
                elif label:
                    put_label(line, label)
                yield with_typed_marker(line)
                label, is_empty = "", False
            elif not look.hidden:
                self.composer.space += LEADING * look.size
            gap = not line
        if is_empty and self.open_cells and any(map(str.isalnum, label)):  # a column of numbers
            number = PLAIN_NUMBER.fullmatch(label)
            yield from filter(
                None, [self.composer.line([(number[1] if number else label, look)], look)]
            )

    def aside(self, lines: Iterable[Line]) -> list[Line]:
        """Reads a note, a comment or a text box, which takes no room in the text around it."""
        with self.composer.aside():
            return list(lines)

    def cell(self, lines: Iterable[Line]) -> list[Line]:
        self.open_cells += 1
        found = list(lines)
        self.open_cells -= 1
        return found

    def table(self, rows: Sequence[Sequence[Cell]]) -> Iterator[Line]:
        """A cell that spans columns is followed by empty ones; one that spans rows recurs."""
        rows = [row for row in rows if any(row)]
        self.spend(sum(map(len, rows)) // 10, 0)
        if any(_places_text(cell) for row in without_repeats(rows) for cell in row):
            yield from (line for row in without_repeats(rows) for cell in row for line in cell)
            return
        self.spend(0, sum(len(line.plain) for row in rows for cell in row for line in cell))
        for is_grid, each in groupby(map(_without_text_label, rows), key=lambda row: len(row) > 1):
            group = list(each)
            if is_grid:
                yield from grid_lines([(-1, row) for row in group], self.composer)
            else:
                yield from (line for row in without_repeats(group) for line in row[0])

    def document(self, written: Iterable[Line]) -> Document:
        lines = list(written)
        self._find_titles([line for line in lines if line.number >= 0])
        document = retyped(self.archive.name, lines, self.furniture, omitted=self.composer.omitted)
        return replace(document, diagnostics=tuple(self.diagnostics))

    def _find_titles(self, lines: Sequence[Line]) -> None:
        """Many authors use no heading styles, and only make their titles larger."""
        sizes = [min((x.size for _, x in line.looks.letterings), default=0) for line in lines]
        letters: Counter[float] = Counter()
        for line, size in zip(lines, sizes, strict=True):
            letters[size] += len(line.plain)
        least = LARGER * max(letters, key=letters.__getitem__, default=0)
        titles = [
            (line, size)
            for line, size, below in zip(lines, sizes, sizes[1:], strict=False)
            if line.heading or (size >= least and size > below and _may_be_title(line))
        ]
        ranks = sorted({size for _, size in titles}, reverse=True)[: DEEPEST_HEADING - 1]
        depths = {size: line.heading for line, size in titles if line.heading}
        for line, size in titles:
            rank = ranks.index(size) + 1 if size in ranks else DEEPEST_HEADING
            line.heading = line.heading or depths.get(size, rank)


def changed(look: Look, changes: Changes) -> Look:
    if "scale" in changes:
        changes = dict(changes)
        changes["size"] = round(look.size * changes.pop("scale"), 1)
    return look._replace(**changes) if changes else look


def broken(pieces: Iterable[Piece], *, is_one_line: bool = False) -> list[list[Piece]]:
    """At each line break that shows."""
    parts: list[list[Piece]] = [[]]
    for piece in pieces:
        if isinstance(piece, Mark) or piece[0] != "\n":
            parts[-1].append(piece)
        elif is_one_line or piece[1].hidden or piece[1].deleted:
            parts[-1].append((" ", piece[1]))
        else:
            parts.append([])
    return parts


def _on_white_paper(piece: Piece) -> Piece:
    """White letters are a common way to keep a secret from the players."""
    if isinstance(piece, Mark) or piece[1].colour not in ("ffffff", "FFFFFF") or piece[1].shaded:
        return piece
    return piece if piece[0].isspace() else (piece[0], piece[1]._replace(hidden=True))


def _may_be_title(line: Line) -> bool:
    return not (line.marker or _is_field(line)) and could_be_name(line.plain)


def _is_field(line: Line) -> bool:
    return ":" in line.plain and meaning_of(line.plain.partition(":")[0]) in SPELL_FIELDS


def _without_text_label(row: Sequence[Cell]) -> Sequence[Cell]:
    """A cell beside "Description" keeps its paragraphs, which a table's cell could not."""
    label, *others = filter(None, row)
    is_text = len(others) == len(label) == 1 and meaning_of(label[0].plain) == "text"
    return others if is_text and ends_sentence(others[0][-1].plain) else row


def _places_text(cell: Cell) -> bool:
    """Tables also lay out a page's columns, or a sheet of cards."""
    has_stat_block = len(cell) > 2 and any(map(_is_field, cell))
    return has_stat_block or any(line.cells or (line.heading and cell[1:]) for line in cell)
