"""A card's header and footer, set line by line so that their heights are known. In points."""

from dataclasses import dataclass

from m6spell.model.print_options import INCH, Size
from m6spell.output.pdf.flow import SMALLEST, sizes_from
from m6spell.output.pdf.spans import BOLD, TITLE, Spans, Widths
from m6spell.output.sheets import SAFE
from m6spell.output.view.band import STRIP_EMS
from m6spell.output.view.cards import CardView
from m6spell.output.view.spell import SEPARATOR

POINTS = 72 / INCH  # in a millimetre
LINE = 1.12  # a line's height, in ems
FOOTER_SIZE = 6  # no type is smaller
LOW_CARD = 150  # on one no taller, the name gets two lines at most
POKER_BODY, LEAST_BODY, LARGEST_BODY = 8, 7, 14
BODY_GROWTH = 0.4  # the body size goes as this power of the card's area
SHORTEST_LINE = 15  # ems
COUNTER_WIDTH = 16  # for "2/3"
PADDING = 3  # above and below the text, inside its panel

# What to try, in order: the largest and least size on a poker card, and the most lines.
Sizes = tuple[tuple[float, float, int], ...]
TITLE_SIZES: Sizes = ((11.5, 8.5, 1), (8, 7.5, 2), (7.5, 7.5, 3), (7, 6, 4))
LATER_TITLE_SIZES: Sizes = ((10, 7, 1), (7, 6, 2))
SUBTITLE_SIZES: Sizes = ((7, 6, 1), (6.5, 6, 2))
FOOTER_SIZES: Sizes = ((FOOTER_SIZE, FOOTER_SIZE, 2),)
BACK_LEAD_SIZES: Sizes = ((16, 6, 1),)
BACK_TITLE_SIZES: Sizes = ((12, 9, 2), (9, 6, 3))


@dataclass(frozen=True, slots=True)
class Metrics:
    """What follows from the card's size alone."""

    width: float
    height: float
    scale: float  # of the header, against a poker card's
    safe: float
    margin: float  # from the trim to the text
    emblem: float
    badge: float
    padding: float = PADDING
    line: float = LINE

    @classmethod
    def of(cls, size: Size) -> "Metrics":
        width, height = size.width * POINTS, size.height * POINTS
        scale = min(1.2, max(0.78, min(width / 180, height / 252)))
        safe = SAFE * POINTS + 0.3  # some letters reach a little past their own width
        return cls(width, height, scale, safe, safe + 0.7, 20 * scale, 24.5 * scale)

    @property
    def room(self) -> float:
        return self.width - 2 * self.margin

    @property
    def text_sizes(self) -> tuple[float, ...]:
        """The card's one body size, and then those that a long spell may shrink to."""
        grown = POKER_BODY * (self.width * self.height / (180 * 252)) ** BODY_GROWTH + 0.25
        return sizes_from(max(LEAST_BODY, min(LARGEST_BODY, grown, self.room / SHORTEST_LINE)))

    @property
    def stats_size(self) -> float:
        return max(SMALLEST, min(self.text_sizes[0] - 1, round(self.room / STRIP_EMS, 1)))


@dataclass(frozen=True, slots=True)
class Lines:
    lines: list[Spans]
    size: float
    shortened: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE


@dataclass(frozen=True, slots=True)
class Frame:
    title: Lines
    subtitle: Lines
    footer: Lines
    top: float  # the panel's edges, from the top of the card
    bottom: float

    @property
    def room(self) -> float:
        return self.bottom - self.top - 2 * PADDING


def frames(card: CardView, metrics: Metrics, widths: Widths) -> tuple[Frame, Frame, list[Spans]]:
    """The first card's, that of the cards after it, and whatever must go in the text instead."""
    scale, inside = metrics.scale, metrics.width - 2 * metrics.safe
    room = inside - metrics.emblem - 4 * scale
    if card.difficulty is not None:
        room -= metrics.badge + 2 * scale
    name = ((card.name, TITLE),)
    kind = ((card.lead, BOLD), (card.kind and SEPARATOR + card.kind, 0))
    notes = ((SEPARATOR.join(card.footer), 0),)
    tall = metrics.height > LOW_CARD
    title = _fitted(name, room, TITLE_SIZES if tall else LATER_TITLE_SIZES, scale, widths)
    subtitle = _fitted(kind, room, SUBTITLE_SIZES, scale, widths)
    footer = _fitted(notes, inside - COUNTER_WIDTH, FOOTER_SIZES, 1, widths)
    again = _fitted(name, inside - 16 * scale, LATER_TITLE_SIZES, scale, widths)

    def frame(title: Lines, subtitle: Lines, footer: Lines, least: float) -> Frame:
        height = title.height + subtitle.height
        top = metrics.safe + (least if height <= least + 1.5 else height) + 2.5
        bottom = metrics.height - metrics.safe - max(1, len(footer.lines)) * FOOTER_SIZE * LINE - 1
        return Frame(title, subtitle, footer, round(top, 2), round(bottom, 2))

    wholes = ((title, ((card.name, BOLD),)), (subtitle, kind), (footer, notes))
    return (
        frame(title, subtitle, footer, metrics.badge),
        frame(again, Lines([], 0), Lines([(("continued", 0),)], FOOTER_SIZE), 12 * scale),
        [whole for lines, whole in wholes if lines.shortened],
    )


def back_labels(card: CardView, metrics: Metrics, widths: Widths) -> dict[str, Lines]:
    room = metrics.width - 2 * metrics.safe - 44 * metrics.scale  # between the ornate corners
    return {
        "lead": _fitted(((card.lead, TITLE),), room, BACK_LEAD_SIZES, metrics.scale, widths),
        "title": _fitted(((card.name, TITLE),), room, BACK_TITLE_SIZES, metrics.scale, widths),
    }


def _fitted(spans: Spans, room: float, sizes: Sizes, scale: float, widths: Widths) -> Lines:
    """At the first size that needs no more than its lines and breaks no word, or else the last."""
    word, whole = widths.of_longest_word(spans), widths.of(spans)
    tries = size_tries(sizes, scale)
    for size, most in tries:
        may_fit = word * size <= room and whole * size <= room * most
        if may_fit and len(lines := widths.lines(spans, room / size)) <= most:
            return Lines(lines, size)
    size, most = tries[-1]
    if len(lines := widths.lines(spans, room / size)) <= most:
        return Lines(lines, size)
    dots = (("…", spans[-1][1]),)
    *lines, last = widths.lines(spans, room / size - widths.of(dots))[:most]
    return Lines([*lines, last + dots], size, shortened=True)


def size_tries(sizes: Sizes, scale: float) -> list[tuple[float, int]]:
    """Each size to try, by half points, with the most lines allowed at it."""
    return [
        (half / 2, most)
        for largest, least, most in sizes
        for half in range(_halves(largest * scale), _halves(least * scale) - 1, -1)
    ]


def _halves(size: float) -> int:
    return int(2 * max(FOOTER_SIZE, size))
