"""What the Table's boxes and menus ask of a casting."""

import re
from dataclasses import replace

from flask import request

from m6spell.app.design_menus import guideline_menu
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster
from m6spell.model.design import GENERAL, HIGHEST_BASE, MOST_MAGNITUDES, Guideline, Magnitude
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.grimoire import Grimoire
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.project import Order
from m6spell.rules import ars, ars_casting, casters
from m6spell.rules.design import STEPS, parameter_named
from m6spell.rules.ladder import worded_by
from m6spell.rules.stretching import Stretch

# Each number that a casting may have, with what it is called, its least and its most.
NUMBERS = {
    "level": ("a level", 0, HIGHEST_LEVEL),
    "bonus": ("a bonus", -99, 99),
    "ley": ("the number of ley lines", 0, ars.MOST_LEY_LINES),
    "difficulty": ("a wild casting's difficulty", 1, 99),
    "base": ("a base", 1, HIGHEST_BASE),
    "steps": ("the number of extra steps", -MOST_MAGNITUDES, MOST_MAGNITUDES),
}
WITH_NO_GUIDELINE = ("base", "difficulty")  # each is chosen from their menu, and has a box


def out_of_date() -> M6SpellError:
    return M6SpellError(error("file-changed", "this page was out of date, so nothing was done"))


def order_for(form: Spell, caster: Caster, settings: Settings) -> Order:
    """A level below the spell's own leaves it at its own."""
    level = _number("level")
    is_higher = level is not None and level > casters.spell_level(form, caster, settings)
    return Order(
        level=level if is_higher else None, bonus=_number("bonus") or 0, ley=_number("ley") or 0
    )


def faces(name: str) -> tuple[int, ...] | None:
    words = re.findall(r"[^\s,+]+", request.form.get(name, ""))
    if not all(word.isdecimal() and len(word) < 4 for word in words):
        raise M6SpellError(error("wrong-dice", "give what each die shows, such as 4, 5"))
    return tuple(map(int, words)) or None


def stretch_for(form: Spell) -> Stretch:
    """A menu that shows what the spell has changes nothing."""
    range_, duration, target = (
        None if chosen == parameter_named(name, getattr(form, name)) else chosen
        for name in STEPS
        for chosen in [request.values.get(name) or None]
    )
    steps = _number("steps")
    extra = (Magnitude(steps, "for this casting"),) if steps else None
    return Stretch(_number("base"), range_, duration, target, extra)


def wild_arts(caster: ArsCaster) -> list[str]:
    """The Technique, the Form, and then any requisites. Until chosen, the caster's best."""

    def sides(art: str) -> int:
        die = casters.art_die(caster, art)
        return sum(ars.pool_of(die)) if die else 0

    primary = (
        chosen if chosen in group else max(group, key=sides)
        for name, group in (("technique", TECHNIQUES), ("form", FORMS))
        for chosen in [request.values.get(name, "")]
    )
    requisites = (art for art in request.values.getlist("requisite") if art in TECHNIQUES + FORMS)
    return list(dict.fromkeys((*primary, *requisites)))


def wild_effect(menu: dict[str, Guideline]) -> str:
    """What is chosen from the menu of guidelines. Other Arts start at their first with a number."""
    chosen = request.values.get("effect", "")
    if chosen in menu or chosen in WITH_NO_GUIDELINE:
        return chosen
    if request.method == "POST":  # what is cast is what was seen
        raise out_of_date()
    return next((key for key, each in menu.items() if each.base != GENERAL), "base")


def wild_casting(caster: ArsCaster, grimoire: Grimoire) -> tuple[Spell, Order]:
    arts, settings = wild_arts(caster), grimoire.settings
    menu = guideline_menu(grimoire.guidelines, arts)
    effect = wild_effect(menu)
    guideline = menu.get(effect)
    against: int | Stretch
    if effect == "difficulty":
        against = _number("difficulty", is_needed=True) or 0
    else:
        stated = guideline.base if guideline else GENERAL
        base = _number("base", is_needed=True) if stated == GENERAL else stated
        against = replace(stretch_for(Spell("", 0)), base=base)
    form = ars_casting.wild_spell(caster, arts, against, settings.ars)
    order = replace(order_for(form, caster, settings), level=None, wild=True)
    return worded_by(form, guideline) if guideline else form, order


def _number(name: str, *, is_needed: bool = False) -> int | None:
    called, least, most = NUMBERS[name]
    number = request.values.get(name, type=int)
    if number is not None and least <= number <= most:
        return number
    if is_needed or request.values.get(name, "").strip():
        raise M6SpellError(error("bad-value", f"{called} is a whole number from {least} to {most}"))
    return None
