"""The book's page, and the sections and pieces that fill its columns. Lengths are points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING, Literal

from m6spell.model.print_options import PAPER_SIZES, Paper
from m6spell.output.pdf.deck.frame import POINTS
from m6spell.output.pdf.flow import Flow
from m6spell.output.pdf.pieces import Grid, Piece, Row
from m6spell.output.pdf.spans import TITLE, Spans, Widths, spans_of, text_of
from m6spell.output.pdf.tables import table_pieces
from m6spell.output.runs import printable
from m6spell.prose import Blocks, Code, Paragraph, Run, Table

if TYPE_CHECKING:
    from m6spell.output.pdf.book.spells import TypesetSpell

BODY_SIZE = 10.0
LINE = 1.24  # ems from one line to the next
HEADING_SIZES = {1: 20.0, 2: 13.0, 3: 10.0}
SERIES_SIZES = (8.5, 8.0)
SIDE_MARGIN, END_MARGIN, GUTTER = 54.0, 64.0, 22.0
# What is shorter than this is never parted by the end of a column.
SHORT = 150.0
LEADER = 3.2  # ems for a hanging indent, a few dots and a page number
AVERAGE_LETTER = 0.43  # ems

Start = Literal["page", "column"] | None


@dataclass(frozen=True, slots=True)
class Page:
    width: float
    height: float
    side: float = SIDE_MARGIN
    end: float = END_MARGIN
    gutter: float = GUTTER
    size: float = BODY_SIZE
    line: float = LINE
    columns: int = 2
    list_size: float = 11

    @classmethod
    def of(cls, paper: Paper) -> "Page":
        """A book is no card, so with the paper "card" it takes Letter."""
        size = PAPER_SIZES.get(paper, PAPER_SIZES["letter"])
        return cls(size.width * POINTS, size.height * POINTS)

    def for_lists(self) -> "Page":
        return replace(self, columns=3, gutter=15, list_size=8.5)

    @property
    def column_width(self) -> float:
        return (self.width - 2 * self.side + self.gutter) / self.columns - self.gutter

    @property
    def column_height(self) -> float:
        return self.height - 2 * self.end


@dataclass(frozen=True, slots=True)
class Placed:
    """A piece with what a column needs to know of it."""

    piece: Piece
    whole: bool  # a table that stays in one column
    sticky: bool  # a heading, or a band of a table that the next piece continues
    repeats: bool  # a table whose header is short enough to repeat


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the contents, a spell list or the index, which ends in its target's page."""

    rows: list[Spans]  # broken beforehand, so that the page number moves nothing
    target: str
    indent: int = 0


@dataclass(frozen=True, slots=True)
class Section:
    page: Page  # its columns take effect where a page starts
    title: str = ""
    spans: Spans = ()  # the title as it is drawn
    size: float = 0
    depth: int = 0  # of its heading; 0 for none
    start: Start = None
    label: str = ""
    lines: tuple[Line, ...] = ()
    pieces: tuple[Placed, ...] = ()
    legend: tuple[tuple[str, int], ...] = ()  # what each emblem stands for, and its style
    spells: tuple["TypesetSpell", ...] = ()


@dataclass(frozen=True)
class Setter:
    """Fits wording to the width of a column."""

    page: Page
    widths: Widths

    def flow(self, inset: float = 0) -> Flow:
        return Flow(BODY_SIZE, self.page.column_width - inset, self.widths)

    def fitted(self, runs: Iterable[Run], style: int, size: float, inset: float = 0) -> Spans:
        room = (self.page.column_width - inset) / size
        return self.widths.with_words_broken(spans_of(tuple(runs), style), room)

    def section(self, title: str, depth: int, start: Start = None) -> Section:
        title, size = printable(title), HEADING_SIZES[depth]
        spans = self.fitted([Run(title)], TITLE, size, 20)
        return Section(self.page, title, spans, size, depth, start)

    def shortened(self, text: str, style: int, ems: float) -> str:
        """For a running head, which has one line."""
        first, *rest = self.widths.lines(spans_of((Run(text),), style), ems) or [()]
        return text_of(first) + "…" * bool(rest)

    def line(self, name: str, note: str, target: str, style: int = 0, indent: int = 0) -> Line:
        runs = (Run(printable(name)), Run(note and f"  {printable(note)}", italic=True))
        room = self.page.column_width / self.page.list_size - indent - LEADER
        return Line(self.widths.lines(spans_of(runs, style), room), target, indent)

    def prose(self, blocks: Blocks) -> tuple[Placed, ...]:
        return self.placed(self.pieces(blocks))

    def pieces(self, blocks: Blocks) -> list[Piece]:
        """As on a card, but a page has the room to keep code and tables of levels large."""
        pieces: list[Piece] = []
        for block in blocks:
            if isinstance(block, Table) and block.series:
                pieces += table_pieces(block, SERIES_SIZES, self.page.column_width, self.widths)
            elif isinstance(block, Code):
                pieces += self.flow().blocks((Paragraph((Run(block.text, code=True),)),))
            else:
                pieces += self.flow().blocks((block,))
        return pieces

    def placed(self, pieces: Sequence[Piece]) -> tuple[Placed, ...]:
        placed = []
        for piece, next_kind in zip_longest(pieces, [each.kind for each in pieces[1:]]):
            whole = self.height([piece]) <= SHORT
            leads_on = next_kind and (
                piece.kind == "heading" or piece.kind == next_kind == "series"
            )
            repeats = isinstance(piece, Grid) and 0 < _row_height(piece, piece.header) <= SHORT / 2
            placed.append(Placed(piece, whole, whole and bool(leads_on), repeats))
        return tuple(placed)

    def height(self, pieces: Iterable[Piece]) -> float:
        """A guess. What is kept whole by it would fit a column at three times the height."""
        return sum(
            piece.gap + sum(_row_height(piece, row) for row in (piece.header, *piece.rows))
            if isinstance(piece, Grid)
            else piece.gap + _height(piece.spans, piece.size, self.page.column_width - piece.indent)
            for piece in pieces
        )


def _row_height(grid: Grid, row: Row) -> float:
    cells = zip(row, grid.widths, strict=False)
    return max((_height(cell, grid.size, width) + 1.5 for cell, width in cells), default=0)


def _height(spans: Spans, size: float, width: float) -> float:
    letters = max(1, width / (size * AVERAGE_LETTER))
    lines = sum(ceil(len(line) / letters) or 1 for line in text_of(spans).split("\n"))
    return lines * size * LINE
