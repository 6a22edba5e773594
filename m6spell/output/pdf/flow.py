"""A card's stats and prose as a flat list of pieces, at one size of type and one width."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from m6spell import prose
from m6spell.output.pdf.pieces import Piece, Text
from m6spell.output.pdf.spans import ACCENT, BOLD, CODE, ITALIC, Spans, Widths, spans_of
from m6spell.output.pdf.tables import table_pieces
from m6spell.output.view.cards import CardView
from m6spell.output.view.spell import SEPARATOR, StatLine

SIZES = tuple(quarters / 4 for quarters in range(34, 25, -1))  # 8.5 pt down to 6.5
SMALLEST = SIZES[-1]
# In ems
PARAGRAPH_GAP, ITEM_GAP, HEADING_GAP, STAT_GAP, ZONE_GAP = 0.42, 0.22, 0.65, 0.1, 1.0
STAT_SPACE = 0.7  # between two stats on one line
QUOTE_INDENT = 0.7
DEEPEST_INDENT = 0.4  # of the width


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
        small = replace(self, size=max(SMALLEST, self.size - 0.5))
        top: list[Piece] = [*self._difficulty(card), *small._stats(card.stats)]
        if card.caster:
            first, *others = small._stats(card.caster.stats)
            top += [replace(first, gap=PARAGRAPH_GAP * self.size), *others]
            top += self.blocks(tuple(filter(None, [card.caster.chances])))
        text = list(self.blocks(card.body))
        text += [small._text(spans, PARAGRAPH_GAP) for spans in spilled]
        if top and text:
            text[0] = replace(text[0], gap=ZONE_GAP * self.size)
        return [*(replace(piece, zone="stats") for piece in top), *text]

    def _text(self, spans: Spans, gap: float, indent: float = 0) -> Text:
        broken = self.widths.with_words_broken(spans, (self.room - indent) / self.size)
        return Text(broken, self.size, round(gap * self.size, 2), indent=round(indent, 2))

    def _difficulty(self, card: CardView) -> Iterator[Text]:
        """What the badge above means, with any marks to its left."""
        if card.difficulty is None:
            return
        small = replace(self, size=SMALLEST)
        note = ", ".join(filter(None, (f"Difficulty {card.difficulty}", card.difficulty_note)))
        line = replace(small._text(((note, ITALIC),), 0), kind="note")
        marks = ((SEPARATOR.join(card.marks), BOLD | ACCENT),)
        if not card.marks:
            yield line
        elif (self.widths.of((*marks, *line.spans)) + STAT_SPACE) * SMALLEST <= self.room:
            yield replace(line, lead=marks)
        else:
            yield from (line, small._text(marks, STAT_GAP))

    def _stats(self, stats: tuple[StatLine, ...]) -> Iterator[Text]:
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

    def _stat_rows(self, stats: tuple[StatLine, ...]) -> Iterator[_StatRow]:
        lines = [_stat(stat) for stat in reversed(stats)]
        while lines:
            first = lines.pop()
            earliest = (self.widths.of(first) + STAT_SPACE) * self.size
            latest = self.room - self.widths.of(lines[-1]) * self.size if lines else 0
            if earliest <= latest:
                yield _StatRow(lines.pop(), first, earliest, latest)
            else:
                yield _StatRow(first)

    def blocks(self, blocks: prose.Blocks, indent: float = 0) -> Iterator[Piece]:
        gap = PARAGRAPH_GAP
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
                    for piece in self.blocks(block.blocks, self._deeper(indent, QUOTE_INDENT)):
                        yield replace(piece, quoted=True) if isinstance(piece, Text) else piece
                case prose.Table():
                    sizes = [size for size in SIZES if size <= max(SMALLEST, self.size - 0.5)]
                    yield from table_pieces(block, sizes, self.room, self.widths)
            gap = ITEM_GAP if isinstance(block, prose.Heading) else PARAGRAPH_GAP

    def _deeper(self, indent: float, ems: float) -> float:
        return min(indent + ems * self.size, self.room * DEEPEST_INDENT)

    def _list(self, block: prose.Listed, indent: float) -> Iterator[Piece]:
        markers = [((f"{item.marker} ", BOLD | ACCENT),) for item in block.items]
        needed = max(map(self.widths.of, markers)) + 0.15
        inner = self._deeper(indent, needed)
        outer = round(max(0, inner - needed * self.size), 2)
        for marker, item in zip(markers, block.items, strict=True):
            pieces = list(self.blocks(item.blocks, inner))
            first = pieces[0] if pieces else None
            if isinstance(first, Text) and not first.lead and needed * self.size <= inner + 0.01:
                gap = round(ITEM_GAP * self.size, 2)
                pieces[0] = replace(first, lead=marker, lead_indent=outer, gap=gap)
            else:
                pieces.insert(0, self._text(marker, ITEM_GAP, outer))
            yield from pieces


def _stat(stat: StatLine) -> Spans:
    """Only the label is in colour, so that it stands apart from dice in the value."""
    value = ((text, style & ~ACCENT) for text, style in spans_of(stat.value))
    return ((f"{stat.label} ", BOLD | ACCENT), *value)


def _heading(block: prose.Heading) -> Spans:
    """Italics in a heading are a note, such as a tier's level, and stay light."""
    return tuple(
        span for run in block.runs for span in spans_of((run,), 0 if run.italic else BOLD | ACCENT)
    )
