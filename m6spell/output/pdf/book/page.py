"""The book's page, and the sections and pieces that fill its columns. Lengths are points."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING, Literal

from m6spell.model.picture import Picture
from m6spell.model.settings import Settings
from m6spell.output.pdf.deck.frame import POINTS
from m6spell.output.pdf.flow import Flow
from m6spell.output.pdf.pieces import Grid, Piece, Row, Text
from m6spell.output.pdf.spans import BOLD, TITLE, Spans, Widths, spans_of, text_of
from m6spell.output.pdf.tables import table_pieces
from m6spell.output.runs import printable
from m6spell.prose import Blocks, Code, Figure, Heading, Paragraph, Run, Table, walk

if TYPE_CHECKING:
    from m6spell.output.pdf.book.spells import PackedSpell

BODY_SIZE = 10.0
LINE = 1.24  # ems from one line to the next
HEADING_SIZES = {1: 20.0, 2: 13.0, 3: 10.0}
SERIES_SIZES = (8.5, 8.0)
WIDE_TABLE_SIZES = (9.5, 8.5, 7.5, 6.5)
SIDE_MARGIN, END_MARGIN, GUTTER = 54.0, 64.0, 22.0
SMALL_SIDE_MARGIN, SMALL_END_MARGIN = 45.0, 52.0
NARROWEST_TWO_COLUMNS = 500.0  # of the page
BINDING = 6.0  # taken from the outer margin and given to the inner one
# What is shorter than this is never parted by the end of a column.
SHORT = 150.0
WHOLE_TABLE = 0.45  # of a column's height: likewise for a table, whose height is better known
TALLEST_ART = 0.6  # of a column's height
LEAST_DPI = 150  # a picture is not enlarged past this
CARD_WIDTH = 180.0  # but may be as large as on a card, where it has been checked for coarseness
RUNNING_PART = 16.0  # ems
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
    bleed: float = 0
    binding: float = 0  # margins are mirrored if there is any

    @classmethod
    def of(cls, settings: Settings) -> "Page":
        size, book = settings.book_size, settings.book
        page = cls(size.width * POINTS, size.height * POINTS, bleed=book.bleed * POINTS)
        if page.width < NARROWEST_TWO_COLUMNS:
            page = replace(page, side=SMALL_SIDE_MARGIN, end=SMALL_END_MARGIN, columns=1)
        return replace(page, binding=BINDING) if book.bleed or book.booklet else page

    def for_lists(self) -> "Page":
        return replace(self, columns=self.columns + 1, gutter=15, list_size=8.5)

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.side

    @property
    def column_width(self) -> float:
        return (self.text_width + self.gutter) / self.columns - self.gutter

    @property
    def column_height(self) -> float:
        return self.height - 2 * self.end


@dataclass(frozen=True, slots=True)
class Art:
    picture: Picture
    description: str
    width: float
    height: float
    gap: float = 6
    kind: Literal["art"] = "art"


@dataclass(frozen=True, slots=True)
class Placed:
    """A piece with what a column needs to know of it."""

    piece: Piece | Art
    whole: bool  # a table that stays in one column
    sticky: bool  # stays in the column where the next piece starts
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
    running: str = ""  # the title, for the top of the page
    is_quiet: bool = False  # a subheading in the author's own prose
    at_foot: bool = False  # across the foot of a page
    links: Mapping[str, str] = field(default_factory=dict)
    lines: tuple[Line, ...] = ()
    pieces: tuple[Placed, ...] = ()
    legend: tuple[tuple[str, int], ...] = ()  # what each emblem stands for, and its style
    spells: tuple["PackedSpell", ...] = ()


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
        running = self.shortened(title, BOLD, RUNNING_PART / depth)
        return Section(self.page, title, spans, size, depth, start, running=running)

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

    def art(self, picture: Picture, description: str, width: float, height: float) -> Art:
        """All of it, as large as fits."""
        width = min(width, height * picture.aspect)
        if not picture.is_vector:
            smallest = CARD_WIDTH * min(1, picture.aspect)
            width = min(width, max(smallest, picture.width / LEAST_DPI * 72))
        return Art(picture, description, round(width, 2), round(width / picture.aspect, 2))

    def pieces(self, blocks: Blocks, tallest_art: float = TALLEST_ART) -> list[Piece | Art]:
        """As on a card, but a page has the room to keep code and tables of levels large."""
        pieces: list[Piece | Art] = []
        room = (self.page.column_width, self.page.column_height * tallest_art)
        for block in blocks:
            if isinstance(block, Table) and block.series:
                pieces += table_pieces(block, SERIES_SIZES, self.page.column_width, self.widths)
            elif isinstance(block, Table) and self.page.columns == 1:
                pieces += table_pieces(block, WIDE_TABLE_SIZES, self.page.column_width, self.widths)
            elif isinstance(block, Code):
                pieces += self.flow().blocks((Paragraph((Run(block.text, code=True),)),))
            else:
                flowed = self.flow().blocks((block,))
                pieces += (piece for piece in flowed if isinstance(piece, Text | Grid))
            figures = (each for each in walk((block,)) if isinstance(each, Figure))
            pieces += (
                self.art(one.picture, one.description, *room) for one in figures if one.picture
            )
        return pieces

    def placed(self, pieces: Sequence[Piece | Art]) -> tuple[Placed, ...]:
        """A heading stays with what follows it, and a table with what leads up to it."""
        placed = []
        for piece, following in zip_longest(pieces, pieces[1:]):
            is_table = isinstance(piece, Grid)
            most = self.page.column_height * WHOLE_TABLE if is_table else SHORT
            whole = self.height([piece]) <= most
            leads_on = isinstance(following, Grid) or (
                following is not None and piece.kind == "heading"
            )
            repeats = isinstance(piece, Grid) and 0 < _row_height(piece, piece.header) <= SHORT / 2
            placed.append(Placed(piece, whole, leads_on and (whole or not is_table), repeats))
        return tuple(placed)

    def height(self, pieces: Iterable[Piece | Art], inset: float = 0) -> float:
        """A guess, which what is kept whole has room to exceed."""
        return sum(
            each.gap + _piece_height(each, self.page.column_width - inset) for each in pieces
        )


def kept_together(pieces: Sequence[Placed], and_next: bool = False) -> tuple[Placed, ...]:
    """In one column, unless they are taller than one."""
    last = len(pieces) - 1
    return tuple(replace(each, sticky=and_next or at < last) for at, each in enumerate(pieces))


def link_targets(blocks: Blocks, ids: Collection[str]) -> dict[str, str]:
    """Each link's words, with the id of the spell that it names, if that is in the book."""
    runs = (run for run in _runs(blocks) if run.link in ids)
    return {text_of(spans_of((run,))): run.link for run in runs if run.link}


def _runs(blocks: Blocks) -> Iterator[Run]:
    for block in walk(blocks):
        if isinstance(block, Paragraph | Heading):
            yield from block.runs
        elif isinstance(block, Table):
            yield from (run for row in (block.header, *block.rows) for cell in row for run in cell)


def _piece_height(piece: Piece | Art, width: float) -> float:
    if isinstance(piece, Art):
        return piece.height
    if isinstance(piece, Grid):
        return sum(_row_height(piece, row) for row in (piece.header, *piece.rows))
    return _height(piece.spans, piece.size, width - piece.indent)


def _row_height(grid: Grid, row: Row) -> float:
    cells = zip(row, grid.widths, strict=False)
    return max((_height(cell, grid.size, width) + 1.5 for cell, width in cells), default=0)


def _height(spans: Spans, size: float, width: float) -> float:
    letters = max(1, width / (size * AVERAGE_LETTER))
    lines = sum(ceil(len(line) / letters) or 1 for line in text_of(spans).split("\n"))
    return lines * size * LINE
