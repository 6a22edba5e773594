"""The colours and drawings of the cards of one look, for the PDF and the page alike."""

from typing import Any

from m6spell.model.print_options import PrintOptions
from m6spell.output.pdf.deck.frame import Metrics
from m6spell.output.pdf.theme import theme_style
from m6spell.output.view import ornaments
from m6spell.output.view.emblems import emblem_svg
from m6spell.output.view.palette import BLACK, INK, WHITE, Look, mix

WAX, STAIN = "#a3231b", "#96621f"


def card_style(look: Look, options: PrintOptions, metrics: Metrics) -> dict[str, Any]:
    """`ornate` is None in a plain frame. The ink-saver theme has no wax and no leather."""
    style: dict[str, Any] = theme_style(look, options.theme)
    # An author's emblem has colours of its own, so it cannot be made faint.
    own = {"emblem": look.picture, "watermark": None} if look.picture else {}
    if not options.is_ornate:
        return {**style, **own, "ornate": None}
    is_old, saves_ink = options.theme == "grimoire", options.theme == "ink-saver"
    metal = look.accent if saves_ink else mix(look.on_color, STAIN if is_old else look.color, 0.3)
    faint = mix(look.accent, look.paper, 0.68)
    inset = 2 * (metrics.safe - 1)
    return {
        **style,
        "watermark": emblem_svg(look.emblem, faint),
        **own,
        "stripe": mix(look.paper, STAIN, 0.14) if is_old else style["stripe"],
        "faint": faint,
        "metal": metal,
        "stain": mix(look.paper, STAIN, 0.3) if is_old else None,
        "ornate": {
            "binding": ornaments.binding_svg(metrics.width - inset, metrics.height - inset, metal),
            "mount": ornaments.mount_svg(metal, look.paper if saves_ink else look.color),
            "fleuron": ornaments.fleuron_svg(look.accent),
            "sigil": ornaments.sigil_svg(metal),
            "faint_sigil": ornaments.sigil_svg(faint),
            "faint_corner": ornaments.corner_svg(faint),
            "seal": ornaments.seal_svg(WAX) if is_old else None,
            "diaper": None if saves_ink else ornaments.diaper_svg(_pressed(look)),
        },
    }


def _pressed(look: Look) -> str:
    """A shade away from the lettering, so that the pattern never makes that harder to read."""
    has_dark_letters = look.on_color == INK
    return mix(look.color, WHITE if has_dark_letters else BLACK, 0.24)
