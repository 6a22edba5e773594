"""An Ars casting before anything is rolled: its design, its dice and its chances."""

from m6spell.model.design import GENERAL
from m6spell.model.spell import Spell
from m6spell.model.templates import filled
from m6spell.output.database import design_data
from m6spell.output.play.told import Told
from m6spell.output.runs import blocks_of
from m6spell.output.view.casting import percent
from m6spell.prose import texts
from m6spell.rules.ars import ArsOdds
from m6spell.rules.design import MAGNITUDE, design_of
from m6spell.rules.stretching import UNSCALED


def design_working(form: Spell, level: int, *, is_wild: bool = False) -> Told:
    """Nothing for a spell with no design. A wild casting has no card, so its words are told."""
    if not (design := design_of(form)):
        return Told()
    line, data = design.working, design_data(form) or {}
    if design.base == GENERAL and level > form.level:
        data["ars_level"] = MAGNITUDE * (level + 1)
        line = f"{design}, cast as Ars level {data['ars_level']}"
    elif design.base == GENERAL:
        line = f"{design}, at its weakest: Ars level {design.ars_level}"
    words = " ".join(texts(blocks_of(filled(form).text))) if is_wild else ""
    notes = (f"{each.label}: {each.value}." for each in form.stats if each.label == UNSCALED)
    lines = (*[f"Guideline: {words}"] * bool(words), f"Design: {line}.", *notes)
    return Told(lines, {"design": data})


def chances_told(odds: ArsOdds) -> Told:
    chances = {"success": odds.success, "wounded": odds.wounded, "dying": odds.dying}
    line = (
        f"Chances: {percent(odds.success)} of success, {percent(odds.wounded)} of Wounds, "
        f"{percent(odds.dying)} of dying."
    )
    return Told((line,), {"chances": chances})
