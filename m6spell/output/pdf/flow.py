"""Stats and prose as a flat list of pieces, at one size of type and one width."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from m6spell import prose
from m6spell.output.pdf.pieces import Art, Piece, Text
from m6spell.output.pdf.spans import ACCENT, BOLD, CODE, Spans, Widths, between, spans_of, text_of
from m6spell.output.pdf.tables import table_pieces
from m6spell.output.view.spell import StatLine

SMALLEST = 6.5  # points of type
# In ems
PARAGRAPH_GAP, ITEM_GAP, HEADING_GAP, STAT_GAP = 0.42, 0.22, 0.65, 0.1
CLOSE_GAP = 0.28  # between paragraphs of the smallest type
STAT_SPACE = 0.7  # between two stats on one line
STATS_AHEAD = 4
QUOTE_INDENT = 0.7
DEEPEST_INDENT = 0.4  # of the width
LAST_FIGURE = re.compile(r"(?<=\w) (?=[-+]\d{1,3}\W?$)")  # it never stands alone on a line


def sizes_from(largest: float) -> tuple[float, ...]:
    """Downwards by half points, with a last step before the smallest type, which is set closer."""
    sizes = (quarters / 4 for quarters in range(int(4 * largest), int(4 * SMALLEST) - 1, -1))
    return tuple(size for size in sizes if size < 7 or size % 0.5 == 0)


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

    def text(self, spans: Spans, gap: float, indent: float = 0) -> Text:
        broken = self.widths.with_words_broken(spans, (self.room - indent) / self.size)
        return Text(broken, self.size, round(gap * self.size, 2), indent=round(indent, 2))

    def stats(self, stats: Sequence[StatLine]) -> Iterator[Text]:
        """Two to a line where both fit, in one pair of columns if they can be."""
        rows = list(self._stat_rows(list(map(stat_spans, stats))))
        earliest = max((row.earliest for row in rows if row.left), default=0)
        latest = min((row.latest for row in rows if row.left), default=0)
        column = min(latest, max(earliest, self.room / 2)) if earliest <= latest else self.room / 2
        gap = ITEM_GAP
        for row in rows:
            if row.left:
                indent = min(row.latest, max(row.earliest, column))
                yield replace(self.text(row.right, gap, indent - 0.01), lead=row.left)
            else:
                yield self.text(row.right, gap)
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
        return (piece for piece in self.with_art(blocks, indent) if not isinstance(piece, Art))

    def with_art(self, blocks: prose.Blocks, indent: float = 0) -> Iterator[Piece | Art]:
        gap = apart = CLOSE_GAP if self.size == SMALLEST else PARAGRAPH_GAP
        for block in blocks:
            match block:
                case prose.Paragraph():
                    yield self.text(_without_runt(spans_of(block.runs)), gap, indent)
                case prose.Heading():
                    yield replace(self.text(_heading(block), HEADING_GAP, indent), kind="heading")
                case prose.Code():
                    small = replace(self, size=SMALLEST)
                    yield small.text(((block.text.expandtabs(4), CODE),), gap, indent)
                case prose.Divider():
                    yield replace(self.text((), gap), kind="divider")
                case prose.Listed():
                    yield from self._list(block, indent)
                case prose.Quote():
                    for piece in self.with_art(block.blocks, self._deeper(indent, QUOTE_INDENT)):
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
            pieces = list(self.with_art(item.blocks, inner))
            first = pieces[0] if pieces else None
            if isinstance(first, Text) and not first.lead and needed * self.size <= inner + 0.01:
                gap = round(ITEM_GAP * self.size, 2)
                pieces[0] = replace(first, lead=marker, lead_indent=outer, gap=gap)
            else:
                pieces.insert(0, self.text(marker, ITEM_GAP, outer))
            yield from pieces


def _without_runt(spans: Spans) -> Spans:
    text = text_of(spans)
    if not (space := LAST_FIGURE.search(text, max(0, len(text) - 8))):
        return spans
    joint = ("\N{NO-BREAK SPACE}", between(spans, *space.span())[0][1])
    return (*between(spans, 0, space.start()), joint, *between(spans, space.end(), len(text)))


def stat_spans(stat: StatLine) -> Spans:
    """Only the label is in colour, so that it stands apart from dice in the value."""
    value = ((text, style & ~ACCENT) for text, style in spans_of(stat.value))
    return ((f"{stat.label} ", BOLD | ACCENT), *value)


def _heading(block: prose.Heading) -> Spans:
    """Italics in a heading are a note, such as a tier's level, and stay light."""
    return tuple(
        span for run in block.runs for span in spans_of((run,), 0 if run.italic else BOLD | ACCENT)
    )
