"""A card's stats and prose as a flat list of pieces, at one size of type and one width."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from m6spell import prose
from m6spell.output.pdf.pieces import Art, Piece, Text
from m6spell.output.pdf.spans import ACCENT, BOLD, CODE, ITALIC, Spans, Widths, spans_of
from m6spell.output.pdf.tables import table_pieces
from m6spell.output.view.cards import CardView
from m6spell.output.view.spell import SEPARATOR, StatLine

SMALLEST, USUAL, ROOMY, LARGEST = 6.5, 8.5, 10.5, 14  # of type; ROOMY is for a half-empty card
# In ems
PARAGRAPH_GAP, ITEM_GAP, HEADING_GAP, STAT_GAP, ZONE_GAP = 0.42, 0.22, 0.65, 0.1, 1.0
CLOSE_GAP = 0.32  # between paragraphs of the smallest type
STAT_SPACE = 0.7  # between two stats on one line
STATS_AHEAD = 4
QUOTE_INDENT = 0.7
DEEPEST_INDENT = 0.4  # of the width


def sizes_from(largest: float) -> tuple[float, ...]:
    """Downwards: by half points to the usual size, and then by quarters."""
    sizes = (quarters / 4 for quarters in range(int(4 * largest), int(4 * SMALLEST) - 1, -1))
    return tuple(size for size in sizes if size <= USUAL or size % 0.5 == 0)


@dataclass(frozen=True)
class _StatRow:
    """A stat, perhaps with another to its left, and where it may start beside that one."""

    right: Spans
    left: Spans = ()
    earliest: float = 0
    latest: float = 0


@dataclass(frozen=True)
class Flow:
    size: float
    room: float
    widths: Widths

    def pieces(self, card: CardView, spilled: tuple[Spans, ...]) -> list[Piece]:
        """`spilled` is what the card's header and footer had no room for."""
        return [each for each in self.with_art(card, spilled, 0) if not isinstance(each, Art)]

    def with_art(self, card: CardView, spilled: tuple[Spans, ...], most: int) -> list[Piece | Art]:
        """With the first so many of its pictures."""
        small = replace(self, size=max(SMALLEST, self.size - (1.5 if self.size > 10 else 0.5)))
        stats = list(map(_stat, card.stats))
        if card.marks and card.difficulty is not None:
            stats.append(((SEPARATOR.join(card.marks), BOLD | ITALIC | ACCENT),))
        top: list[Piece] = [
            *(self._run_in(stats) if self.size == SMALLEST else small._stats(stats))
        ]
        if card.caster:
            rolls = small._stats(list(map(_stat, card.caster.stats)))
            own = [*rolls, *self.blocks(_some(card.caster.chances))]
            top += [replace(first, gap=PARAGRAPH_GAP * self.size) for first in own[:1]] + own[1:]
        image = prose.Figure("", "", card.image) if card.image else None
        seen, whole = count(), self._blocks((*_some(image), *card.body), 0)
        text = [each for each in whole if not isinstance(each, Art) or next(seen) < most]
        text += [small._text(spans, PARAGRAPH_GAP) for spans in spilled]
        if top and text:
            text[0] = replace(text[0], gap=ZONE_GAP * self.size)
        return [*(replace(piece, zone="stats") for piece in top), *text]

    def _text(self, spans: Spans, gap: float, indent: float = 0) -> Text:
        broken = self.widths.with_words_broken(spans, (self.room - indent) / self.size)
        return Text(broken, self.size, round(gap * self.size, 2), indent=round(indent, 2))

    def _run_in(self, stats: list[Spans]) -> Iterator[Text]:
        """As one paragraph, which takes the fewest lines."""
        if spans := [span for stat in stats for span in ((SEPARATOR, 0), *stat)][1:]:
            yield self._text(tuple(spans), ITEM_GAP)

    def _stats(self, stats: list[Spans]) -> Iterator[Text]:
        """Two to a line where both fit, in one pair of columns if they can be."""
        rows = list(self._stat_rows(stats))
        earliest = max((row.earliest for row in rows if row.left), default=0)
        latest = min((row.latest for row in rows if row.left), default=0)
        column = min(latest, max(earliest, self.room / 2)) if earliest <= latest else self.room / 2
        gap = ITEM_GAP
        for row in rows:
            if row.left:
                indent = min(row.latest, max(row.earliest, column))
                yield replace(self._text(row.right, gap, indent - 0.01), lead=row.left)
            else:
                yield self._text(row.right, gap)
            gap = STAT_GAP

    def _stat_rows(self, stats: list[Spans]) -> Iterator[_StatRow]:
        """A stat that the next one cannot stand beside takes a later one that can."""
        waiting = [(spans, self.widths.of(spans) * self.size) for spans in reversed(stats)]
        while waiting:
            first, width = waiting.pop()
            earliest = width + STAT_SPACE * self.size
            near = range(len(waiting))[: -STATS_AHEAD - 1 : -1]
            beside = next((n for n in near if earliest + waiting[n][1] <= self.room), None)
            if beside is None:
                yield _StatRow(first)
            else:
                second, width = waiting.pop(beside)
                yield _StatRow(second, first, earliest, self.room - width)

    def blocks(self, blocks: prose.Blocks, indent: float = 0) -> Iterator[Piece]:
        """Without their pictures."""
        return (piece for piece in self._blocks(blocks, indent) if not isinstance(piece, Art))

    def _blocks(self, blocks: prose.Blocks, indent: float) -> Iterator[Piece | Art]:
        gap = apart = CLOSE_GAP if self.size == SMALLEST else PARAGRAPH_GAP
        for block in blocks:
            match block:
                case prose.Paragraph():
                    yield self._text(spans_of(block.runs), gap, indent)
                case prose.Heading():
                    yield replace(self._text(_heading(block), HEADING_GAP, indent), kind="heading")
                case prose.Code():
                    small = replace(self, size=SMALLEST)
                    yield small._text(((block.text.expandtabs(4), CODE),), gap, indent)
                case prose.Divider():
                    yield replace(self._text((), gap), kind="divider")
                case prose.Listed():
                    yield from self._list(block, indent)
                case prose.Quote():
                    for piece in self._blocks(block.blocks, self._deeper(indent, QUOTE_INDENT)):
                        yield replace(piece, quoted=True) if isinstance(piece, Text) else piece
                case prose.Figure() if picture := block.picture:
                    yield Art(picture.name, picture.aspect, block.description, gap * self.size)
                case prose.Table():
                    sizes = sizes_from(max(SMALLEST, self.size - 0.5))
                    yield from table_pieces(block, sizes, self.room, self.widths)
            gap = ITEM_GAP if isinstance(block, prose.Heading) else apart

    def _deeper(self, indent: float, ems: float) -> float:
        return min(indent + ems * self.size, self.room * DEEPEST_INDENT)

    def _list(self, block: prose.Listed, indent: float) -> Iterator[Piece | Art]:
        markers = [((f"{item.marker} ", BOLD | ACCENT),) for item in block.items]
        needed = max(map(self.widths.of, markers)) + 0.15
        inner = self._deeper(indent, needed)
        outer = round(max(0, inner - needed * self.size), 2)
        for marker, item in zip(markers, block.items, strict=True):
            pieces = list(self._blocks(item.blocks, inner))
            first = pieces[0] if pieces else None
            if isinstance(first, Text) and not first.lead and needed * self.size <= inner + 0.01:
                gap = round(ITEM_GAP * self.size, 2)
                pieces[0] = replace(first, lead=marker, lead_indent=outer, gap=gap)
            else:
                pieces.insert(0, self._text(marker, ITEM_GAP, outer))
            yield from pieces


def _some(block: prose.Block | None) -> prose.Blocks:
    return (block,) if block else ()


def _stat(stat: StatLine) -> Spans:
    """Only the label is in colour, so that it stands apart from dice in the value."""
    value = ((text, style & ~ACCENT) for text, style in spans_of(stat.value))
    return ((f"{stat.label} ", BOLD | ACCENT), *value)


def _heading(block: prose.Heading) -> Spans:
    """Italics in a heading are a note, such as a tier's level, and stay light."""
    return tuple(
        span for run in block.runs for span in spans_of((run,), 0 if run.italic else BOLD | ACCENT)
    )
