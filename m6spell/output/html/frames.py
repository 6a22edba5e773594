"""The ornate frame's colours and drawings, as the variables that ornate.css draws with."""

from collections.abc import Collection, Iterator
from urllib.parse import quote

from markupsafe import Markup

from m6spell.model.print_options import PrintOptions
from m6spell.output.html.looks import look_class
from m6spell.output.pdf.deck.frame import Metrics
from m6spell.output.pdf.deck.styles import card_style
from m6spell.output.view.palette import Look

TURNS = {"": "1, 1", "-across": "-1, 1", "-down": "1, -1", "-both": "-1, -1"}
CORNERS = ("mount", "faint_corner")


def frame_styles(looks: Collection[Look], options: PrintOptions, metrics: Metrics) -> Markup:
    if not options.is_ornate:
        return Markup()
    by_class = {look_class(look): look for look in looks}
    rules = (
        f".card:where(.{name}) {{ {' '.join(_variables(by_class[name], options, metrics))} }}"
        for name in sorted(by_class)
    )
    return Markup("\n".join(rules))


def _variables(look: Look, options: PrintOptions, metrics: Metrics) -> Iterator[str]:
    style = card_style(look, options, metrics)
    for name, key in (
        ("tint", "stripe"),
        ("faint", "faint"),
        ("metal", "metal"),
        ("stain", "stain"),
    ):
        yield f"--{name}: {style[key] or 'transparent'};"
    for key, svg in style["ornate"].items():
        name = key.replace("_", "-")
        if key in CORNERS:  # a background cannot be mirrored, so each corner has its own
            for suffix, scale in TURNS.items():
                mirror = f'<g style="transform: scale({scale}); transform-origin: center" '
                yield f"--{name}{suffix}: {_address(svg.replace('<g ', mirror, 1))};"
        else:
            yield f"--{name}: {_address(svg) if svg else 'none'};"


def _address(svg: str) -> str:
    return f'url("data:image/svg+xml,{quote(svg, safe=" =/:,")}")'
