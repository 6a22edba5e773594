"""A card's band and text as pieces. The band keeps its size of type, whatever the text needs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from m6spell.output.pdf.deck.frame import Metrics
from m6spell.output.pdf.flow import PARAGRAPH_GAP, SMALLEST, STAT_GAP, Flow, stat_spans
from m6spell.output.pdf.pieces import Art, Grid, Piece
from m6spell.output.pdf.spans import ACCENT, BOLD, Spans, Widths, spans_of
from m6spell.output.view.band import Cell
from m6spell.output.view.cards import CardView
from m6spell.output.view.spell import SEPARATOR
from m6spell.prose import Figure

# In points
ZONE_GAP, STRIP_GAP = 7.5, 3  # between the band and the text, and below the strip
CLOSER = 1.5  # both are, in the smallest type
MARK_ROOM = 3.5  # more, where marks stand on the band's edge
LABEL_SCALE = 0.86  # of a strip's labels; pieces.typ has the same


def card_pieces(
    card: CardView,
    spilled: tuple[Spans, ...],
    pictures: int,
    size: float,
    metrics: Metrics,
    widths: Widths,
) -> list[Piece | Art]:
    """With the first so many pictures. `spilled` is what the header and footer had no room for."""
    flow = Flow(size, metrics.room, widths)
    closer = CLOSER * (size == SMALLEST)
    small = replace(flow, size=min(size, metrics.stats_size))
    top: list[Piece] = [_strip(card.band.strip, metrics, widths)] if card.band.strip else []
    for place, line in enumerate(_lines(card, run_in=size == SMALLEST)):
        piece = small.text(line, STAT_GAP)
        top.append(piece if place else replace(piece, gap=STRIP_GAP - closer))
    image = (Figure("", "", card.image),) if card.image else ()
    seen, whole = count(), flow.with_art((*image, *card.body))
    text = [each for each in whole if not isinstance(each, Art) or next(seen) < pictures]
    text += [small.text(spans, PARAGRAPH_GAP) for spans in spilled]
    if top and text:
        text[0] = replace(text[0], gap=ZONE_GAP - closer + MARK_ROOM * bool(card.marks))
    return [*(replace(piece, zone="stats") for piece in top), *text]


def has_band(card: CardView) -> bool:
    return bool(card.band.strip or card.band.lines or (card.caster and card.caster.stats))


def _lines(card: CardView, *, run_in: bool) -> Iterator[Spans]:
    """One paragraph takes the fewest lines, which is the last resort before another card."""
    lines = [*map(spans_of, card.band.notes), *map(stat_spans, card.band.lines)]
    if card.marks and not has_band(card):
        lines.append(((SEPARATOR.join(card.marks), BOLD | ACCENT),))
    if run_in and lines:
        lines = [tuple(span for line in lines for span in ((SEPARATOR, 0), *line))[1:]]
    yield from lines
    yield from map(stat_spans, card.caster.stats if card.caster else ())


def _strip(cells: tuple[Cell, ...], metrics: Metrics, widths: Widths) -> Grid:
    size = metrics.stats_size
    points = tuple(round(cell.share * metrics.room, 2) for cell in cells)
    labels, values = [], []
    for cell, room in zip(cells, points, strict=True):
        label = ((cell.label, BOLD | ACCENT),)
        labels.append(widths.with_words_broken(label, room / size / LABEL_SCALE))
        values.append(widths.with_words_broken(spans_of(cell.value), room / size))
    align = ("center",) * len(cells)
    return Grid(tuple(labels), (tuple(values),), points, align, size, 0, kind="strip")
