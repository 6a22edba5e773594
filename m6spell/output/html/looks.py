"""Each colour and emblem of a page, stated once for all the spells that have it."""

from collections.abc import Collection
from colorsys import hls_to_rgb, rgb_to_hls

from markupsafe import Markup

from m6spell.output.view.emblems import emblem_svg
from m6spell.output.view.palette import Look, contrast

DARK_GROUND = "#3a3a44"  # no ground of the book's dark theme is lighter
GLOW_CONTRAST = 5.0


def look_class(look: Look) -> str:
    return f"look-{look.color[1:]}"


def look_styles(looks: Collection[Look]) -> str:
    return "\n".join(sorted({_rule(look) for look in set(looks)}))


def _rule(look: Look) -> str:
    colors = {
        "color": look.color,
        "on-color": look.on_color,
        "deep": look.accent,
        "glow": _glow(look.color),
        "pale": look.tint,
        "paper-color": look.paper,
        "ink-color": look.ink,
    }
    declarations = " ".join(f"--{name}: {color};" for name, color in colors.items())
    return f".{look_class(look)} {{ {declarations} }}"


def _glow(color: str) -> str:
    """The colour, made light enough for text in the dark theme without turning grey."""
    hue, lightness, saturation = rgb_to_hls(*(each / 255 for each in bytes.fromhex(color[1:])))
    while contrast(color, DARK_GROUND) < GLOW_CONTRAST:
        lightness += (1 - lightness) / 20
        color = (
            "#" + bytes(round(255 * each) for each in hls_to_rgb(hue, lightness, saturation)).hex()
        )
    return color


def emblem(look: Look) -> Markup:
    if look.picture:
        return Markup(f'<span class="emblem picture picture-{look.picture.name}"></span>')
    return Markup(f'<svg class="emblem" aria-hidden="true"><use href="#_{look.emblem}"/></svg>')


def emblem_sprite(looks: Collection[Look]) -> Markup:
    names = sorted({look.emblem for look in looks})
    return Markup("\n".join(f'<symbol id="_{name}">{emblem_svg(name)}</symbol>' for name in names))
