"""Tiers for a designed spell, from the least that its Arts can do to the greatest."""

from collections.abc import Iterable
from dataclasses import replace

from m6spell.model.design import Guideline
from m6spell.model.spell import Spell
from m6spell.model.templates import escape, escape_markdown
from m6spell.rules import ars
from m6spell.rules.design import STEPS, design_of, graded, parameter_named
from m6spell.rules.wording import effects_of

NEAREST, FARTHEST, WIDEST = "Touch", "Sight", "Group"


def ladder_of(spell: Spell, guidelines: Iterable[Guideline]) -> list[Spell]:
    """Up to three tiers, easiest first, each as hard as no other. None if the design has no sum.

    `guidelines` are those of the spell's Arts. The least is cast by touch, and the greatest on a
    group in sight.
    """
    design = design_of(spell)
    if not (design and design.ars_level and isinstance(spell.base, int)):
        return []
    by_base = {x.base: x for x in reversed(list(guidelines)) if isinstance(x.base, int)}
    lower = sorted(base for base in by_base if base < spell.base)
    higher = sorted(base for base in by_base if base > spell.base)
    reach = STEPS["range"][parameter_named("range", spell.range) or NEAREST]
    breadth = STEPS["target"][parameter_named("target", spell.target) or WIDEST]
    near = replace(spell, range=NEAREST) if reach > STEPS["range"][NEAREST] else spell
    far = replace(spell, range=FARTHEST) if 0 < reach < STEPS["range"][FARTHEST] else spell
    wide = replace(far, target=WIDEST) if reach and not breadth else far
    rungs = (
        ("Lesser", near, by_base[lower[0]] if lower else None),
        ("Greater", spell if higher else far, by_base[higher[0]] if higher else None),
        ("Greatest", wide, by_base[higher[:3][-1]] if higher else None),
    )
    tiers = {ars.difficulty(spell): spell}
    for word, shape, guideline in rungs:
        tier = _tier(f"{word} {spell.name}", spell, shape, guideline)
        tiers.setdefault(ars.difficulty(tier), tier)
    return [tier for _, tier in sorted(tiers.items()) if tier is not spell]


def _tier(name: str, spell: Spell, shape: Spell, guideline: Guideline | None) -> Spell:
    designed = replace(shape, base=guideline.base) if guideline else shape
    design = design_of(designed)
    assert design and design.ars_level
    level, difficulty = graded(design.ars_level)
    tier = replace(designed.variant(name, level), difficulty=difficulty)
    return worded_by(tier, guideline) if guideline else tier


def words_of(guideline: Guideline) -> str:
    """As a spell's text."""
    return escape(escape_markdown(guideline.text.rstrip("."))) + "."


def worded_by(spell: Spell, guideline: Guideline) -> Spell:
    """In the guideline's words. If they state damage and the spell rolls some, just that."""
    text = words_of(guideline)
    stated = effects_of(Spell("", 0, text=text))
    rolled = next((each for each in spell.effects if each.amount.dice), None)
    if not (stated and rolled):
        return replace(spell, text=text)
    stronger = replace(rolled, amount=stated[0].amount, scaling=(), max=None, stages=())
    return replace(spell, effects=tuple(stronger if x is rolled else x for x in spell.effects))
