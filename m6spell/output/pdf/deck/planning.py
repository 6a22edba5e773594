"""Planning cards: every cut and size, worked out on all cores and ready to draw."""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import Any

from m6spell.output.pdf.deck.fitting import Fitting, fit, stack_height
from m6spell.output.pdf.deck.frame import Metrics, back_labels, frames
from m6spell.output.pdf.flow import Flow
from m6spell.output.pdf.spans import Widths
from m6spell.output.pdf.typesetter import Typesetter, on_all_cores, to_json
from m6spell.output.pdf.widths import measured_widths
from m6spell.output.view.cards import CardView

BATCH = 32  # spells that share each run of Typst


def plans(cards: Sequence[CardView], metrics: Metrics, typesetter: Typesetter) -> Iterator[str]:
    """Each card's plan as JSON, in order. No plan depends on the cards beside it."""

    def planned(batch: Sequence[CardView]) -> list[str]:
        fittings = [_plan(card, metrics, widths) for card in batch]
        return _run(fittings, metrics, typesetter)

    widths = measured_widths("".join(card.wording() for card in cards), typesetter)
    batches = [cards[first : first + BATCH] for first in range(0, len(cards), BATCH)]
    return chain.from_iterable(on_all_cores(planned, batches))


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
    stacks = yield from fit(
        lambda size: Flow(size, metrics.room, widths).pieces(card, tuple(spilled)),
        first.room,
        later.room,
    )
    back = back_labels(card, metrics, widths)
    faces: list[dict[str, Any]] = []
    for number, stack in enumerate(stacks, 1):
        frame = first if number == 1 else later
        stats = list(takewhile(lambda each: each[0].zone == "stats", stack))
        faces.append(
            {
                "number": number,
                "count": len(stacks),
                "frame": frame,
                "difficulty": card.difficulty if number == 1 else None,
                "pieces": [piece for piece, _ in stack],
                "band": round(stack_height(stats), 2),
                "spare": round(frame.room - stack_height(stack), 2),
                "back": back,
            }
        )
    characters = "".join(dict.fromkeys(card.wording()))
    # Faces stay JSON until Typst draws each, which takes far less memory in a large deck.
    drawn = list(map(to_json, faces))
    return to_json({"id": card.id, "characters": characters, "faces": drawn})
