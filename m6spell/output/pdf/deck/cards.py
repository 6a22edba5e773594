"""A deck as one PDF of sheets, or as a PNG of each card."""

import re
from dataclasses import replace
from itertools import product
from typing import Any

from m6spell.model.diagnostics import Outcome, quoted
from m6spell.model.print_options import PrintOptions
from m6spell.model.spell import Spell
from m6spell.output.pdf.deck.frame import POINTS, Metrics
from m6spell.output.pdf.deck.plan_cache import Cache, Plan, Progress, deck_plans
from m6spell.output.pdf.deck.styles import card_style
from m6spell.output.pdf.glyphs import missing_glyphs
from m6spell.output.pdf.typesetter import Typesetter, on_all_cores
from m6spell.output.runs import printable
from m6spell.output.selection import Handout
from m6spell.output.sheets import sheets
from m6spell.output.view.palette import Look

WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file can have these names
LONGEST_STEM = 60  # characters of a PNG's name, each of up to four bytes


def cards_pdf(
    handout: Handout, cache: Cache | None = None, progress: Progress | None = None
) -> Outcome[bytes]:
    """The same bytes with or without `cache`. Raises M6SpellError for options that cannot work."""
    options = handout.settings.print
    typesetter, plans = _planned(handout, options, cache, progress)
    drawing = _drawing(plans.value, options, handout.grimoire.title)
    document = typesetter.pdf("deck.typ", drawing, one_pass=True)
    if progress:
        progress(len(plans.value) + 1, len(plans.value) + 1)
    return Outcome(document, plans.diagnostics)


def cards_png(
    handout: Handout, cache: Cache | None = None, progress: Progress | None = None
) -> Outcome[dict[str, bytes]]:
    """By file name, such as "cinder-lance.png", or "wish-2.png" and "wish-2-back.png"."""
    options = replace(handout.settings.print, paper="card", back_offset=(0, 0))
    sides = [""]
    if options.backs != "none":
        sides.append("-back")
        upright = options.size.height >= options.size.width  # so that no back is upside down
        options = replace(options, backs="long-edge" if upright else "short-edge")
    typesetter, plans = _planned(handout, options, cache, progress)

    def drawn(plan: Plan) -> list[bytes]:
        return typesetter.pngs("deck.typ", _drawing([plan], options, ""))

    images: dict[str, bytes] = {}
    for done, pictures in enumerate(on_all_cores(drawn, plans.value), 1):
        plan = plans.value[done - 1]
        count = len(plan["faces"])
        numbers = [f"-{number}" for number in range(1, count + 1)] if count > 1 else [""]
        for (number, side), picture in zip(product(numbers, sides), pictures, strict=True):
            stem = plan["id"][:LONGEST_STEM] + number + side
            while f"{stem}.png" in images or WINDOWS_DEVICE.fullmatch(stem):
                stem += "_"
            images[f"{stem}.png"] = picture
        if progress:
            progress(done, len(plans.value))
    return Outcome(images, plans.diagnostics)


def _planned(
    handout: Handout, options: PrintOptions, cache: Cache | None, progress: Progress | None
) -> tuple[Typesetter, Outcome[list[Plan]]]:
    sheets(0, options)  # refuse what cannot be printed before any work is done
    typesetter = Typesetter(options)
    planned = deck_plans(handout, typesetter, {} if cache is None else cache, progress)
    printed = [
        (each if isinstance(each, Spell) else f"the card {quoted(each.name)}", plan["characters"])
        for each, plan in planned
    ]
    return typesetter, Outcome([plan for _, plan in planned], missing_glyphs(typesetter, printed))


def _drawing(plans: list[Plan], options: PrintOptions, title: str) -> dict[str, Any]:
    """The data for deck.typ."""
    metrics = Metrics.of(options.size)
    looks: dict[Look, int] = {}
    faces = [
        (face, looks.setdefault(plan["look"], len(looks)))
        for plan in plans
        for face in plan["faces"]
    ]
    return {
        "title": printable(title),
        "metrics": metrics,
        "bleed": options.bleed * POINTS,
        "folded": options.backs == "fold",
        "styles": [card_style(look, options, metrics) for look in looks],
        "faces": faces,
        "sheets": sheets(len(faces), options),
    }
