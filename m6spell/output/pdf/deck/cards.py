"""A deck as one PDF of sheets, or as a PNG of each card."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from m6spell.model.diagnostics import Diagnostic, Outcome, first_few, notice, quoted
from m6spell.model.print_options import PrintOptions
from m6spell.model.spell import Spell
from m6spell.output.pdf.deck.frame import POINTS, Metrics
from m6spell.output.pdf.deck.plan_cache import Cache, Plan, Progress, Subject, deck_plans
from m6spell.output.pdf.deck.styles import card_style
from m6spell.output.pdf.glyphs import missing_glyphs
from m6spell.output.pdf.typesetter import Typesetter, on_all_cores
from m6spell.output.pdf.typst_memory import forgetting
from m6spell.output.runs import printable
from m6spell.output.selection import Handout
from m6spell.output.sheets import sheets
from m6spell.output.view.cards import closing_cards, opening_cards
from m6spell.output.view.palette import Look, deck_look

WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file can have these names
LONGEST_STEM = 60  # characters of a PNG's name, each of up to four bytes
MOST_NAMED = 5


def cards_to_draw(
    handout: Handout, cache: Cache | None, progress: Progress | None
) -> Outcome[Callable[[], bytes]]:
    """All is done but Typst's last run, which any thread may make.

    The bytes are the same with or without `cache`. Raises M6SpellError for unworkable options.
    """
    options = handout.settings.print.for_cards()
    typesetter, plans = planned_deck(handout, options, cache, progress)
    drawing = drawing_of(plans.value, options, handout.grimoire.title)
    drawing["trim"] = options.bleed if options.paper == "card" else 0

    def draw() -> bytes:
        with forgetting(is_large=handout.is_large):
            return typesetter.pdf("deck.typ", drawing)

    return Outcome(draw, plans.diagnostics)


def cards_png(
    handout: Handout, cache: Cache | None = None, progress: Progress | None = None
) -> Outcome[dict[str, bytes]]:
    """By file name, such as "cinder-lance.png", or "wish-2.png" and "wish-2-back.png"."""
    options = replace(handout.settings.print.for_cards().singly(), preset=None)
    typesetter, plans = planned_deck(handout, options, cache, progress)
    images: dict[str, bytes] = {}
    if options.backs != "none" and plans.value[0]["common_back"]:
        drawing = drawing_of(plans.value[:1], options, "")
        drawing["sheets"] = drawing["sheets"][1:2]
        (images["back.png"],) = typesetter.pngs("deck.typ", drawing)
        options = replace(options, backs="none")
    sides = [""] if options.backs == "none" else ["", "-back"]

    def drawn(plan: Plan) -> list[bytes]:
        return typesetter.pngs("deck.typ", drawing_of([plan], options, ""))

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


def planned_deck(
    handout: Handout,
    options: PrintOptions,
    cache: Cache | None,
    progress: Progress | None,
    *last: Subject,
    spells_only: bool = False,
) -> tuple[Typesetter, Outcome[list[Plan]]]:
    sheets(0, options)  # refuse what cannot be printed before any work is done
    typesetter = Typesetter(options)
    subjects: list[Subject] = list(handout.spells)
    if not spells_only:
        subjects = [*opening_cards(handout), *subjects, *closing_cards(handout), *last]
    planned = deck_plans(subjects, handout, typesetter, {} if cache is None else cache, progress)
    printed = [
        (each if isinstance(each, Spell) else f"the card {quoted(each.name)}", plan["characters"])
        for each, plan in planned
    ]
    picture = handout.grimoire.pictures.of_setting(options.back_image)
    common_back = picture and (picture, deck_look(handout.settings))
    return typesetter, Outcome(
        [plan | {"name": each.name, "common_back": common_back} for each, plan in planned],
        (*missing_glyphs(typesetter, printed), *_pictures_left_out(planned)),
    )


def _pictures_left_out(planned: list[tuple[Subject, Plan]]) -> Iterator[Diagnostic]:
    if names := [quoted(each.name) for each, plan in planned if plan["left_out"]]:
        listed = first_few(names, MOST_NAMED)
        message = f"the text leaves no room for a picture on the cards of {listed}"
        no_room = notice("no-room-for-picture", message, hint="shorten it, or try --size tarot")
        yield no_room.in_the_app("shorten it, or try the tarot size")


def drawing_of(plans: list[Plan], options: PrintOptions, title: str) -> dict[str, Any]:
    """The data for deck.typ."""
    metrics = Metrics.of(options.size)
    looks: dict[Look, int] = {}
    faces = [
        (face, looks.setdefault(plan["look"], len(looks)))
        for plan in plans
        for face in plan["faces"]
    ]
    common_back = None
    if options.backs != "none" and plans[0]["common_back"]:
        picture, look = plans[0]["common_back"]
        common_back = (picture, card_style(look, options, metrics))
    return {
        "title": printable(title),
        "metrics": metrics,
        "bleed": options.bleed * POINTS,
        "trim": 0,  # the millimetres of each page that a printer cuts off
        "folded": options.backs == "fold",
        "styles": [card_style(look, options, metrics) for look in looks],
        "common_back": common_back,
        "pictures": list(dict.fromkeys(each for plan in plans for each in plan["pictures"])),
        "faces": faces,
        "sheets": sheets(len(faces), options),
    }
