"""cards.html: the deck of cards.pdf, fitted and laid on sheets by the browser."""

from m6spell.model.diagnostics import Outcome
from m6spell.model.print_options import PrintOptions
from m6spell.output.html.frames import frame_styles
from m6spell.output.html.markup import Writer
from m6spell.output.html.page import render_page
from m6spell.output.pdf.deck import fitting, frame
from m6spell.output.pdf.flow import SMALLEST
from m6spell.output.selection import Handout
from m6spell.output.sheets import Sheet, sheets
from m6spell.output.view.band import strip_columns
from m6spell.output.view.cache import spell_views
from m6spell.output.view.cards import closing_cards, deck_card, opening_cards
from m6spell.output.view.palette import deck_look


def cards_html(handout: Handout) -> Outcome[str]:
    """Raises M6SpellError for options that cannot work, or a mistake in an author's template."""
    options = handout.settings.print.for_cards()
    layouts = _layouts(options)
    metrics = frame.Metrics.of(options.size)
    columns = strip_columns(handout)
    spells = (deck_card(view, handout, columns) for view in spell_views(handout))
    cards = [*opening_cards(handout), *spells, *closing_cards(handout)]
    looks = {deck_look(handout.settings), *(card.look for card in cards)}
    values = {
        "options": options,
        "back_image": handout.grimoire.pictures.of_setting(options.back_image),
        "deck_look": deck_look(handout.settings),
        "cards": cards,
        "metrics": metrics,
        "layouts": layouts,
        "paper": layouts[0][0].size,
        "sizes": _type_sizes(metrics),
        "frame_styles": frame_styles(looks, options, metrics),
    }
    writer = Writer(ems=metrics.room / SMALLEST)
    return render_page("cards", handout, writer, looks, values)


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
        "text": metrics.text_sizes,
        "extras": {
            "least": fitting.LEAST_BESIDE_ART,
            "pictures": fitting.MOST_PICTURES,
        },
        "shares": {"art": fitting.LEAST_ART, "text": fitting.NEAR, "table": fitting.NEAR_TABLE},
        "shortTable": fitting.SHORT_TABLE,
        "name": tries(frame.TITLE_SIZES if is_tall else frame.LATER_TITLE_SIZES),
        "name-again": tries(frame.LATER_TITLE_SIZES),
        "subtitle": tries(frame.SUBTITLE_SIZES),
        "notes": tries(frame.FOOTER_SIZES, 1),
        "back-lead": tries(frame.BACK_LEAD_SIZES),
        "back-name": tries(frame.BACK_TITLE_SIZES),
    }
