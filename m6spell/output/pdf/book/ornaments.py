"""A look's colours in the book's theme, with its drawings as SVG. Lengths are points."""

from typing import Any

from m6spell.model.print_options import PrintOptions
from m6spell.output.pdf.book.page import Page
from m6spell.output.pdf.deck.frame import Metrics
from m6spell.output.pdf.deck.styles import card_style
from m6spell.output.view.ornaments import binding_svg
from m6spell.output.view.palette import Look

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}pt" height="{1}pt" viewBox="0 0 {0} {1}">'
HEXAGONS = (
    '<path d="M12 1.2l11 6.1v13.4l-11 6.1l-11-6.1V7.3z" stroke-width="1.2"/>'
    '<path d="M12 3.3l9.1 5.1v11.2l-9.1 5.1l-9.1-5.1V8.4z" stroke-width="0.4"/>'
)
COVER_INSET = 26.0  # of the tooling


def book_style(look: Look, options: PrintOptions, page: Page) -> dict[str, Any]:
    """A card's style, with the emblem on a disc, and a spell's head: disc and badge, far apart."""
    style = card_style(look, options, Metrics.of(options.size))
    paint = f'fill="{style["ground"] or "none"}" stroke="{look.color}" stroke-width="0.7"'
    disc = f'<circle cx="12" cy="12" r="11.6" {paint}/>'
    if not look.picture:
        disc += f'<svg x="4" y="4" width="16" height="16">{style["emblem"]}</svg>'
    seal = style["ornate"] and style["ornate"]["seal"]
    badge = f'<svg x="-2" width="27" height="28">{seal}</svg>' if seal else HEXAGONS
    at_right = f'transform="translate({page.column_width - 24})" fill="none"'
    at_right += "" if seal else f' stroke="{look.color}"'
    head = f'<g transform="translate(0 2)">{disc}</g><g {at_right}>{badge}</g>'
    if style["ornate"]:
        room = (page.width - 2 * COVER_INSET, page.height - 2 * COVER_INSET)
        style["ornate"]["binding"] = binding_svg(*room, style["metal"])
    return {
        **style,
        "width": page.column_width,
        "picture": look.picture,
        "disc": f"{SVG.format(24, 24)}{disc}</svg>",
        "head": f"{SVG.format(page.column_width, 28)}{head}</svg>",
    }


def badge_name(options: PrintOptions) -> str:
    return "seal" if options.is_ornate and options.theme == "grimoire" else "hexagon"
