"""Choosing a size of type and cutting a spell into cards, by asking Typst for heights.

A fitting is a generator: it yields pieces and is sent their heights. Many can then share each run
of Typst, and tests can answer in its place.
"""

from bisect import bisect
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from m6spell.output.pdf.pieces import Art, Grid, Piece, Text
from m6spell.output.pdf.tables import unfolded

T = TypeVar("T")
Fitting = Generator[list[Piece], list[float], T]
Stack = list[tuple[Piece | Art, float]]  # pieces with their heights

GROWTH = 1.7  # text's height goes roughly as this power of its size
MANY = 20  # words or rows
LEAST_LINES = 2.2  # in ems: a paragraph starts only where two of its lines fit
HEADING_ROOM = 3.0  # and a heading only where its text can start below it
SHORT_TABLE = 4  # rows; it is cut only if it is taller than a card
# Shares of a card's room
NEAR, NEAR_TABLE = 0.3, 0.6  # the most that is left empty to keep a paragraph or a table whole
LEAST_ART = 0.22
MOST_PICTURES = 8  # on the cards of one spell
LEAST_BESIDE_ART = 7.0  # points: type shrinks no further for a picture's sake


@dataclass(frozen=True)
class Fit:
    size: float
    cards: list[Stack]


@dataclass(frozen=True)
class Fitter:
    """For one wording of one spell. A picture needs its least height, and is never cut."""

    pieces_at: Callable[[float], Sequence[Piece | Art]]
    first_room: float
    later_room: float
    measured: dict[float, Stack] = field(default_factory=dict)

    def fewest_cards(self, sizes: Sequence[float]) -> Fitting[Fit]:
        """At the largest size that needs no more cards than the smallest does."""
        # Most spells need one card or two, and then the smallest size is seldom worth measuring.
        if fit := (yield from self.on(1, sizes)) or (yield from self._search(2, sizes, tidy=True)):
            return fit
        fewest = yield from self._at(sizes[-1], None, tidy=False)
        assert fewest
        return (yield from self.on(len(fewest.cards), sizes)) or fewest

    def on(self, most: int, sizes: Sequence[float]) -> Fitting[Fit | None]:
        """At the largest size that needs no more cards, with tidy cuts if any size allows them."""
        tidy = most > 1 and (yield from self._search(most, sizes, tidy=True))
        return tidy or (yield from self._search(most, sizes, tidy=False))

    def _room_on(self, cards: int) -> float:
        return self.first_room + (cards - 1) * self.later_room

    def _search(self, most: int, sizes: Sequence[float], *, tidy: bool) -> Fitting[Fit | None]:
        sample = sizes[0]
        scale = self._room_on(most) / max(1, stack_height((yield from self._measured(sample))))
        likely = sample * scale ** (1 / GROWTH)
        guess = sum(size <= likely for size in sizes)

        def attempt(number: int) -> Fitting[Fit | None]:
            return self._at(sizes[-number], most, tidy=tidy)

        return (yield from _highest(attempt, len(sizes), guess, 1))

    def _measured(self, size: float) -> Fitting[Stack]:
        if size not in self.measured:
            pieces = self.pieces_at(size)
            heights = iter((yield [piece for piece in pieces if not isinstance(piece, Art)]))
            self.measured[size] = [
                (piece, piece.height if isinstance(piece, Art) else next(heights))
                for piece in pieces
            ]
        return self.measured[size]

    def _at(self, size: float, most: int | None, *, tidy: bool) -> Fitting[Fit | None]:
        """None as soon as it is clear that `most` cards are too few."""
        waiting = (yield from self._measured(size))[::-1]
        if most and sum(height for _, height in waiting) > self._room_on(most):
            return None
        cards: list[Stack] = []
        card: Stack = []
        left = self.first_room
        while waiting:
            piece, height = waiting.pop()
            if not card:
                piece = replace(piece, gap=0)
            room = left - piece.gap
            is_heading = isinstance(piece, Text) and piece.kind == "heading"
            leads_on = is_heading and bool(card and waiting) and height < self.later_room / 2
            if height + leads_on * HEADING_ROOM * size <= room:
                card.append((piece, height))
                left = room - height
                continue
            if len(cards) + 1 == most:
                return None
            if (
                isinstance(piece, Art)
                or leads_on
                or (card and self._moves(piece, height, room, tidy))
            ):
                waiting.append((piece, height))
            elif cut := (yield from self._cut(piece, height, room, tidy)):
                count, used = cut
                card.append((piece.first(count), used))
                waiting += yield from _rest(piece, count, height - used, self.later_room)
            elif isinstance(piece, Grid) and (yield [piece.first(1)])[0] > self.later_room:
                parts = unfolded(piece)
                waiting += list(zip(parts, (yield parts), strict=True))[::-1]
                continue
            else:
                assert card or not cards, "a line of text always fits an empty card"
                waiting.append((piece, height))
            # A heading goes on with its text.
            if len(card) > 1 and waiting[-1][0] is piece and self._ends_in_heading(card):
                waiting.append(card.pop())
            cards.append(card)
            card, left = [], self.later_room
        return Fit(size, [*cards, card] if card or not cards else cards)

    def _ends_in_heading(self, card: Stack) -> bool:
        last, height = card[-1]
        return isinstance(last, Text) and last.kind == "heading" and height < self.later_room / 2

    def _moves(self, piece: Piece, height: float, room: float, tidy: bool) -> bool:
        """Whether it goes to the next card whole, though a part of it might stay."""
        if isinstance(piece, Text):
            return tidy and room < NEAR * self.later_room
        is_near = tidy and room < NEAR_TABLE * self.later_room
        return height <= self.later_room and (is_near or len(piece) <= SHORT_TABLE)

    def _cut(
        self, piece: Piece, height: float, room: float, tidy: bool
    ) -> Fitting[tuple[int, float] | None]:
        """How many words or rows stay, short of all, and their height."""
        if room < LEAST_LINES * piece.size:
            return None
        if tidy:
            cut = yield from _most_that_fits(piece, height, room, piece.stops(), 1)
            if cut and room - cut[1] < NEAR * self.later_room:
                return cut
        stride = 3 if isinstance(piece, Text) else 1
        return (yield from _most_that_fits(piece, height, room, range(1, len(piece)), stride))


def stack_height(stack: Stack) -> float:
    return sum(piece.gap + height for piece, height in stack)


def _highest(
    attempt: Callable[[int], Fitting[T | None]], most: int, guess: int, stride: int
) -> Fitting[T | None]:
    """What the highest number from 1 to `most` that succeeds gives, searching out from a guess."""
    best, good, bad = None, 0, most + 1
    number = min(most, max(1, guess))
    while bad - good > 1:
        if not good < number < bad:
            number = (good + bad) // 2
        if result := (yield from attempt(number)):
            best, good, number = result, number, number + stride
        else:
            bad, number = number, number - stride
        stride *= 2
    return best


def _most_that_fits(
    piece: Piece, height: float, room: float, counts: Sequence[int], stride: int
) -> Fitting[tuple[int, float] | None]:
    def attempt(number: int) -> Fitting[tuple[int, float] | None]:
        (used,) = yield [piece.first(counts[number - 1])]
        return (counts[number - 1], used) if used <= room else None

    guess = bisect(counts, len(piece) * room / height)
    return (yield from _highest(attempt, len(counts), guess, stride))


def _rest(piece: Piece, count: int, estimate: float, room: float) -> Fitting[Stack]:
    """What is left of a cut piece, measured only once it might fit on a card."""
    rest = piece.after(count)
    is_long = len(rest) > MANY and estimate > 3 * room
    (height,) = [estimate] if is_long else (yield [rest])
    return [(rest, height)]
