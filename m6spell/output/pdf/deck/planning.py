"""Planning cards: every cut and size, worked out on all cores and ready to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any

from m6spell.output.pdf.deck.card_flow import card_pieces, has_band
from m6spell.output.pdf.deck.fitting import (
    LEAST_ART,
    LEAST_BESIDE_ART,
    MOST_PICTURES,
    Fitter,
    Fitting,
    Stack,
    stack_height,
)
from m6spell.output.pdf.deck.frame import Metrics, back_labels, frames
from m6spell.output.pdf.pieces import Art, Piece
from m6spell.output.pdf.spans import Spans, Widths
from m6spell.output.pdf.typesetter import Typesetter, on_all_cores, to_json
from m6spell.output.pdf.typst_memory import forgetting
from m6spell.output.pdf.widths import measured_widths
from m6spell.output.selection import MANY_SPELLS
from m6spell.output.view.cards import CardView
from m6spell.prose import Paragraph, Run

BATCH = 32  # spells that share each run of Typst


def plans(cards: Sequence[CardView], metrics: Metrics, typesetter: Typesetter) -> Iterator[str]:
    """Each card's plan as JSON, in order. No plan depends on the cards beside it."""

    def planned(batch: Sequence[CardView]) -> list[str]:
        fittings = [_plan(card, metrics, widths) for card in batch]
        return _run(fittings, metrics, typesetter)

    widths = measured_widths("".join(card.wording() for card in cards), typesetter)
    batches = [cards[first : first + BATCH] for first in range(0, len(cards), BATCH)]
    with forgetting(is_large=len(cards) > MANY_SPELLS):
        yield from chain.from_iterable(on_all_cores(planned, batches))


def _run(fittings: list[Fitting[str]], metrics: Metrics, typesetter: Typesetter) -> list[str]:
    """Advance the fittings together, measuring all that they ask for at once."""
    done = [""] * len(fittings)
    asking = {place: next(fitting) for place, fitting in enumerate(fittings)}
    while asking:
        pieces = [piece for asked in asking.values() for piece in asked]
        heights = iter(typesetter.answer("heights.typ", [metrics.room, pieces]))
        for place, asked in list(asking.items()):
            try:
                asking[place] = fittings[place].send([next(heights) for _ in asked])
            except StopIteration as finished:
                done[place] = finished.value
                del asking[place]
    return done


def _plan(card: CardView, metrics: Metrics, widths: Widths) -> Fitting[str]:
    first, later, spilled = frames(card, metrics, widths)
    rooms = (first.room, later.room)
    stacks, left_out = yield from _fitted(card, tuple(spilled), rooms, metrics, widths)
    spills_over = len(stacks) > 1
    if spills_over and card.abridged:
        card = replace(card, body=card.abridged)
        stacks, left_out = yield from _fitted(card, tuple(spilled), rooms, metrics, widths)
    back = back_labels(card, metrics, widths)
    faces: list[dict[str, Any]] = []
    for number, planned in enumerate(stacks, 1):
        frame = first if number == 1 else later
        stack = _with_art_grown(planned, frame.room, metrics.room)
        stats = list(takewhile(lambda each: each[0].zone == "stats", stack))
        faces.append(
            {
                "number": number,
                "count": len(stacks),
                "frame": frame,
                "difficulty": card.difficulty if number == 1 else None,
                "marks": card.marks if number == 1 and has_band(card) else (),
                "pieces": [piece for piece, _ in stack],
                "band": round(stack_height(stats), 2),
                "spare": round(frame.room - stack_height(stack), 2),
                "back": back,
            }
        )
    characters = "".join(dict.fromkeys(card.wording()))
    # Faces stay JSON until Typst draws each, which takes far less memory in a large deck.
    drawn = list(map(to_json, faces))
    pictures = [each.name for stack in stacks for each, _ in stack if isinstance(each, Art)]
    return to_json(
        {"id": card.id, "characters": characters, "faces": drawn}
        | {"pictures": pictures, "left_out": left_out, "spills_over": spills_over}
    )


def _fitted(
    card: CardView,
    spilled: tuple[Spans, ...],
    rooms: tuple[float, float],
    metrics: Metrics,
    widths: Widths,
) -> Fitting[tuple[list[Stack], int]]:
    """The cards, and how many pictures found no room. The words alone decide how many cards."""

    def fitter(pictures: int, *, flavor: bool) -> Fitter:
        body = (*card.body, *[Paragraph((Run(card.flavor, italic=True),))] * flavor)

        def pieces_at(size: float) -> list[Piece | Art]:
            pieces = card_pieces(replace(card, body=body), spilled, pictures, size, metrics, widths)
            return [
                replace(each, height=min(LEAST_ART * rooms[1], metrics.room / each.aspect))
                if isinstance(each, Art)
                else each
                for each in pieces
            ]

        return Fitter(pieces_at, rooms[0], rooms[1])

    plain = yield from fitter(0, flavor=False).fewest_cards(metrics.text_sizes)
    count = card.picture_count()
    for pictures, flavor in _extras(count, has_flavor=bool(card.flavor)):
        least = plain.size if flavor else min(plain.size, LEAST_BESIDE_ART)
        sizes = [size for size in metrics.text_sizes if least <= size <= plain.size]
        if fit := (yield from fitter(pictures, flavor=flavor).on(len(plain.cards), sizes)):
            return fit.cards, count - pictures
    return plain.cards, count


def _extras(pictures: int, *, has_flavor: bool) -> list[tuple[int, bool]]:
    """What to try beside the words, best first: so many pictures, and the flavor or not."""
    fewer = range(min(pictures, MOST_PICTURES), 0, -1)
    tries = [(count, flavor) for count in fewer for flavor in (True, False)] + [(0, True)]
    return [(count, flavor) for count, flavor in tries if has_flavor or not flavor]


def _with_art_grown(stack: Stack, room: float, width: float) -> Stack:
    """The pictures share what the text leaves, each up to the card's width."""
    grown, spare = stack[:], room - stack_height(stack)
    art = [(place, piece) for place, (piece, _) in enumerate(stack) if isinstance(piece, Art)]
    for served, (place, piece) in enumerate(sorted(art, key=lambda each: -each[1].aspect)):
        height = min(width / piece.aspect, piece.height + spare / (len(art) - served))
        spare -= height - piece.height
        grown[place] = (replace(piece, height=round(height, 2)), height)
    return grown
