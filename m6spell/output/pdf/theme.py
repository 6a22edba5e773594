"""The colours and emblems that templates draw with, in any theme."""

from m6spell.model.print_options import Theme
from m6spell.output.view.emblems import emblem_svg
from m6spell.output.view.palette import BLACK, Look, mix


def theme_style(look: Look, theme: Theme) -> dict[str, str | None]:
    """The ink-saver theme keeps the colours in lines and letters, and fills nothing."""
    saves_ink = theme == "ink-saver"
    on_ground = look.accent if saves_ink else look.on_color
    return {
        "paper": look.paper,
        "ink": look.ink,
        "color": look.color,
        "accent": look.accent,
        "rule": mix(look.color, look.paper, 0.55),
        "stripe": None if saves_ink else look.tint,
        "ground": None if saves_ink else look.color,
        "shade": None if saves_ink else mix(look.color, BLACK, 0.22),
        "on_ground": on_ground,
        "ornament": on_ground if saves_ink else mix(on_ground, look.color, 0.3),
        "emblem": emblem_svg(look.emblem, on_ground),
        "watermark": emblem_svg(look.emblem, look.tint),
    }
