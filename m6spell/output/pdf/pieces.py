"""The pieces that a card's text is stacked from, each of which can be cut. Lengths are points."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from m6spell.output.pdf.spans import Spans, between, text_of, word_bounds
from m6spell.prose.lexicon import sentence_spans

# Stats and the caster's numbers stand on a tinted band at the top of the card.
Zone = Literal["stats", "text"]
Row = tuple[Spans, ...]


@dataclass(frozen=True)
class Text:
    """A paragraph. `lead` stands in its indent: a list's marker, or the first of two stats."""

    spans: Spans
    size: float
    gap: float  # above it, unless it starts a card
    zone: Zone = "text"
    kind: Literal["text", "heading", "divider"] = "text"
    indent: float = 0
    lead: Spans = ()
    lead_indent: float = 0
    quoted: bool = False

    @cached_property
    def _words(self) -> list[tuple[int, int]]:
        return list(word_bounds(text_of(self.spans)))

    def __len__(self) -> int:
        return len(self._words)

    def stops(self) -> list[int]:
        """The numbers of words that end a sentence."""
        ends = {end for _, end in sentence_spans(text_of(self.spans))}
        return [count for count, (_, end) in enumerate(self._words[:-1], 1) if end in ends]

    def first(self, count: int) -> "Text":
        return replace(self, spans=between(self.spans, 0, self._words[count - 1][1]))

    def after(self, count: int) -> "Text":
        rest = between(self.spans, self._words[count][0], self._words[-1][1])
        return replace(self, spans=rest, lead=())


@dataclass(frozen=True)
class Grid:
    """A table. Each part of it repeats the header."""

    header: Row
    rows: tuple[Row, ...]
    widths: tuple[float, ...]
    align: tuple[str, ...]
    size: float
    gap: float
    zone: Zone = "text"
    kind: Literal["table", "series", "strip"] = "table"

    def __len__(self) -> int:
        return len(self.rows) if self.kind == "table" else 1

    def stops(self) -> list[int]:
        """The numbers of rows that leave no row alone."""
        return list(range(2, len(self) - 1))

    def first(self, count: int) -> "Grid":
        return replace(self, rows=self.rows[:count]) if count < len(self) else self

    def after(self, count: int) -> "Grid":
        return replace(self, rows=self.rows[count:])


@dataclass(frozen=True)
class Art:
    """The place of a picture on a card. It is never cut, and grows into what room is left."""

    name: str  # of the Picture
    aspect: float
    description: str
    gap: float
    height: float = 0
    zone: Zone = "text"


Piece = Text | Grid
