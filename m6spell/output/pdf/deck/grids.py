"""A deck as a few large images, each a grid of cards, as online tables import one."""

from dataclasses import replace
from itertools import product
from math import floor

from m6spell.model.diagnostics import Outcome
from m6spell.model.print_options import INCH, Size
from m6spell.output.pdf.deck.cards import drawing_of, planned_deck
from m6spell.output.pdf.deck.plan_cache import Cache, Progress
from m6spell.output.pdf.typesetter import PNG_DPI, on_all_cores
from m6spell.output.selection import Handout
from m6spell.output.sheets import Sheet, Slot
from m6spell.output.view.cards import common_card

COLUMNS, ROWS = range(2, 11), range(2, 8)
MOST_PIXELS = 4096
MOST_CARDS = COLUMNS[-1] * ROWS[-1] - 1  # the last place is what others see of a card in a hand


def card_grids(
    handout: Handout, cache: Cache | None = None, progress: Progress | None = None
) -> Outcome[dict[str, bytes]]:
    """By file name: "back.png", and for each grid such as "deck-1-10x7-69-cards.png"."""
    options = replace(handout.settings.print, backs="long-edge", bleed=0, preset=None).singly()
    typesetter, plans = planned_deck(handout, options, cache, progress, common_card(handout))
    drawing, size = drawing_of(plans.value, options, ""), options.size
    count = len(drawing["faces"]) - len(plans.value[-1]["faces"])
    most = min(options.per_sheet or MOST_CARDS, MOST_CARDS)

    def drawn(cards: range) -> tuple[str, bytes]:
        columns, rows = _grid(len(cards) + 1, size) if cards else (1, 1)
        places = [(x * size.width, y * size.height) for y in range(rows) for x in range(columns)]
        slots = [Slot(card, "front", *places[card]) for card in range(len(cards))]
        slots.append(Slot(len(cards), "back", *places[-1]))
        own = {
            "faces": [drawing["faces"][card] for card in (*cards, count)],
            "sheets": [Sheet(Size(columns * size.width, rows * size.height), tuple(slots))],
        }
        dpi = _card_pixels(columns, rows, size) / size.width * INCH
        (image,) = typesetter.pngs("deck.typ", drawing | own, dpi)
        name = f"deck-{cards.start // most + 1}-{columns}x{rows}-{len(cards)}-cards"
        return f"{name if cards else 'back'}.png", image

    parts = [range(first, min(count, first + most)) for first in range(0, count, most)]
    return Outcome(dict(on_all_cores(drawn, [*parts, range(0)])), plans.diagnostics)


def _grid(places: int, size: Size) -> tuple[int, int]:
    """The one with the sharpest cards, and then with the fewest places."""
    enough = (grid for grid in product(COLUMNS, ROWS) if grid[0] * grid[1] >= places)
    return max(enough, key=lambda grid: (_card_pixels(grid[0], grid[1], size), -grid[0] * grid[1]))


def _card_pixels(columns: int, rows: int, size: Size) -> int:
    """Across one card."""
    by_height = MOST_PIXELS // rows * size.width / size.height
    return floor(min(round(PNG_DPI * size.width / INCH), MOST_PIXELS / columns, by_height))
