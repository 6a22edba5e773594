"""Where cards, backs, crop marks and the ruler go on paper, in millimetres from the top left."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.print_options import INCH, PAPER_SIZES, PRESETS, PrintOptions, Size

SAFE = INCH / 8  # text stays this far inside the trim
EDGE = 3.2  # nothing is drawn closer to the paper's edge, or viewers shrink the page to print it
MARGIN = 6.0  # the least that leaves room for crop marks
RULER_MARGIN = 9.5  # one pair of margins also has room for the ruler
RULER_DEPTH, RULER_INWARD = 3.0, 3.0
MARK_GAP, MARK_LENGTH = 0.8, 4.0

Line = tuple[float, float, float, float]  # x and y of each end


@dataclass(frozen=True, slots=True)
class Slot:
    """One side of one card. `x` and `y` are its trimmed corner, with the bleed outside."""

    card: int  # counted from 0 through the deck
    side: Literal["front", "back"]
    x: float
    y: float
    turned: bool = False  # upside down


@dataclass(frozen=True, slots=True)
class Ruler:
    """From (x, y) to the right along the bottom, or else upwards along the right edge."""

    x: float
    y: float
    upright: bool
    length: float
    ticks: int  # spaces between marks
    label: str


@dataclass(frozen=True, slots=True)
class Sheet:
    """One page. A folded back comes before its front, whose bleed it must not cover."""

    size: Size
    slots: tuple[Slot, ...]
    cuts: tuple[Line, ...] = ()
    folds: tuple[Line, ...] = ()
    ruler: Ruler | None = None


@dataclass(frozen=True, slots=True)
class _Grid:
    page: Size
    cell: Size  # a card, or a front and back side by side, with the bleed
    columns: int
    rows: int

    @property
    def left(self) -> float:
        return (self.page.width - self.columns * self.cell.width) / 2

    @property
    def top(self) -> float:
        return (self.page.height - self.rows * self.cell.height) / 2


def sheets(cards: int, options: PrintOptions) -> list[Sheet]:
    """Raises M6SpellError, even for no cards, if the options cannot be printed."""
    grid = _grid(options)
    count = min(grid.columns * grid.rows, options.per_sheet or cards or 1)
    backs_first = PRESETS[options.preset].backs_first if options.preset else False
    pages = []
    for first in range(0, cards, count):
        fronts = [
            Slot(
                card,
                "front",
                grid.left + (card - first) % grid.columns * grid.cell.width + options.bleed,
                grid.top + (card - first) // grid.columns * grid.cell.height + options.bleed,
            )
            for card in range(first, min(cards, first + count))
        ]
        pages.append(_front_sheet(fronts, grid, options))
        if options.backs in ("long-edge", "short-edge"):
            backs = Sheet(grid.page, tuple(_behind(each, grid, options) for each in fronts))
            pages.insert(len(pages) - backs_first, backs)
    return pages


def _grid(options: PrintOptions) -> _Grid:
    """The paper upright, unless more cards fit with it on its side."""
    size, bleed = options.size, options.bleed
    cell = Size(
        size.width * (2 if options.backs == "fold" else 1) + 2 * bleed, size.height + 2 * bleed
    )
    if options.paper == "card":
        _check_offset(options, bleed, bleed)
        return _Grid(cell, cell, 1, 1)
    paper = PAPER_SIZES[options.paper]
    grids = [
        _Grid(
            page,
            cell,
            int((page.width - 2 * across) / cell.width),
            int((page.height - 2 * down) / cell.height),
        )
        for page in (paper, Size(paper.height, paper.width))
        for across, down in ((MARGIN, RULER_MARGIN), (RULER_MARGIN, MARGIN))
    ]
    best = max(grids, key=lambda grid: grid.columns * grid.rows)
    if not best.columns * best.rows:
        what = "a card beside its back" if options.backs == "fold" else "one card"
        message = (
            f"{what}{' with its bleed' if bleed else ''} is {_words(cell)}, which does not fit"
            f" inside the margins of {options.paper.title()} paper ({_words(paper)})"
        )
        hint = "use a smaller size or bleed, or --paper card for one card a page"
        large = error("cards-do-not-fit", message, hint=hint)
        raise M6SpellError(large.in_the_app("choose a smaller size or bleed, or one card a page"))
    if options.per_sheet and options.per_sheet < best.columns * best.rows:
        best = _roomiest(grids, options.per_sheet)
    _check_offset(options, best.left + bleed, best.top + bleed)
    return best


def _roomiest(grids: list[_Grid], cards: int) -> _Grid:
    """The smallest grid that holds so many, with the widest margins."""
    smaller = (
        replace(grid, columns=columns, rows=rows)
        for grid in grids
        for columns, rows in product(range(1, grid.columns + 1), range(1, grid.rows + 1))
        if columns * rows >= cards
    )
    return min(smaller, key=lambda grid: (grid.columns * grid.rows, -min(grid.left, grid.top)))


def _check_offset(options: PrintOptions, *room: float) -> None:
    if options.backs not in ("long-edge", "short-edge"):
        return
    for offset, most, way in zip(
        options.back_offset, room, ("sideways", "up or down"), strict=True
    ):
        if abs(offset) > most:
            message = f"a back offset of {abs(offset):.3g} mm {way} moves backs off the page"
            hint = f"with this paper, size and bleed there is room for {most:.3g} mm"
            raise M6SpellError(error("cards-do-not-fit", message, hint=hint))


def _words(size: Size) -> str:
    return f"{size.width:.0f} × {size.height:.0f} mm"


def _behind(front: Slot, grid: _Grid, options: PrintOptions) -> Slot:
    """Turning the sheet like a book mirrors the columns; like a notepad, the rows."""
    page, size, (right, down) = grid.page, options.size, options.back_offset
    if (options.backs == "long-edge") == (page.height >= page.width):
        return Slot(front.card, "back", page.width - front.x - size.width + right, front.y + down)
    y = page.height - front.y - size.height + down
    return Slot(front.card, "back", front.x + right, y, turned=True)


def _front_sheet(fronts: list[Slot], grid: _Grid, options: PrintOptions) -> Sheet:
    size, bleed = options.size, options.bleed
    folded = fronts if options.backs == "fold" else []
    backs = [Slot(each.card, "back", each.x + size.width, each.y) for each in folded]
    if options.paper == "card":
        return Sheet(grid.page, (*backs, *fronts))
    width = grid.cell.width - 2 * bleed
    xs = sorted({round(each.x + side, 3) for each in fronts for side in (0, width)})
    ys = sorted({round(each.y + side, 3) for each in fronts for side in (0, size.height)})
    upright = grid.top < RULER_MARGIN
    # Home printers leave an edge blank, so the ruler moves in where the margin allows.
    inward = min(RULER_INWARD, (grid.left if upright else grid.top) - RULER_MARGIN)
    depth = RULER_DEPTH + inward
    across = _mark_spans(grid.left, xs[-1] + bleed, grid.page.width - depth * upright)
    down = _mark_spans(grid.top, ys[-1] + bleed, grid.page.height - depth * (not upright))
    cuts = [(x, start, x, end) for x in xs for start, end in down]
    cuts += [(start, y, end, y) for y in ys for start, end in across]
    folds = [(x, start, x, end) for x in sorted({each.x for each in backs}) for start, end in down]
    ruler = _ruler(grid.page, upright, EDGE + 0.6 + inward, in_inches=options.paper == "letter")
    return Sheet(grid.page, (*backs, *fronts), tuple(cuts), tuple(folds), ruler)


def _mark_spans(first: float, last: float, limit: float) -> list[tuple[float, float]]:
    """Where marks start and end on either side of the cards."""
    before, after = first - MARK_GAP, last + MARK_GAP
    return [
        (max(EDGE, before - MARK_LENGTH), before),
        (after, min(limit - EDGE, after + MARK_LENGTH)),
    ]


def _ruler(page: Size, upright: bool, inset: float, *, in_inches: bool) -> Ruler:
    length, ticks, words = (2 * INCH, 8, "2 inches") if in_inches else (50, 10, "5 cm")
    label = f"This ruler is {words} long at actual size"
    if upright:
        return Ruler(page.width - inset, page.height - 20, True, length, ticks, label)
    return Ruler(20, page.height - inset, False, length, ticks, label)
