"""cards.html: the deck of cards.pdf, fitted and laid on sheets by the browser."""

from m6spell.model.diagnostics import Outcome
from m6spell.model.print_options import PrintOptions
from m6spell.output.html.frames import frame_styles
from m6spell.output.html.markup import Writer
from m6spell.output.html.page import render_page
from m6spell.output.html.view_cache import spell_views
from m6spell.output.pdf.deck import frame
from m6spell.output.pdf.flow import SIZES, SMALLEST
from m6spell.output.selection import Handout
from m6spell.output.sheets import Sheet, sheets
from m6spell.output.view.cards import closing_cards, opening_cards, spell_card


def cards_html(handout: Handout) -> Outcome[str]:
    """Raises M6SpellError for options that cannot work, or a mistake in an author's template."""
    options = handout.settings.print
    layouts = _layouts(options)
    metrics = frame.Metrics.of(options.size)
    spells = map(spell_card, spell_views(handout))
    cards = [*opening_cards(handout), *spells, *closing_cards(handout)]
    values = {
        "cards": cards,
        "metrics": metrics,
        "layouts": layouts,
        "paper": layouts[0][0].size,
        "sizes": _type_sizes(metrics),
        "frame_styles": frame_styles({card.look for card in cards}, options, metrics),
    }
    writer = Writer(ems=metrics.room / SMALLEST)
    return render_page("cards", handout, writer, [card.look for card in cards], values)


def _layouts(options: PrintOptions) -> list[list[Sheet]]:
    """The sides of a sheet with one card, two and so on: only the browser will know how many."""
    layouts = [sheets(1, options)]
    while len(sides := sheets(len(layouts) + 1, options)) == len(layouts[0]):
        layouts.append(sides)
    return layouts


def _type_sizes(metrics: frame.Metrics) -> dict[str, object]:
    """What the script tries, in order: sizes in points, for labels each with its most lines."""

    def tries(sizes: frame.Sizes, scale: float = metrics.scale) -> list[tuple[float, int]]:
        return frame.size_tries(sizes, scale)

    is_tall = metrics.height > frame.LOW_CARD
    return {
        "text": SIZES,
        "name": tries(frame.TITLE_SIZES if is_tall else frame.LATER_TITLE_SIZES),
        "name-again": tries(frame.LATER_TITLE_SIZES),
        "subtitle": tries(frame.SUBTITLE_SIZES),
        "notes": tries(frame.FOOTER_SIZES, 1),
        "back-lead": tries(frame.BACK_LEAD_SIZES),
        "back-name": tries(frame.BACK_TITLE_SIZES),
    }
