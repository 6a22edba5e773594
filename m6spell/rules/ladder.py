"""Tiers for a designed spell: weaker and stronger forms of the same effect."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from m6spell.model.arts import LADDER
from m6spell.model.design import Guideline
from m6spell.model.spell import Spell
from m6spell.model.templates import escape, escape_markdown
from m6spell.rules import ars
from m6spell.rules.design import Parameter, design_of, graded, parameter_named
from m6spell.rules.wording import effects_of

MOST_TIERS = 3
HARDEST = LADDER["Hard"]  # the highest rung that a new mage's two d6 can reach
NEARER = {"Arcane Connection": "Sight", "Sight": "Voice", "Voice": "Touch"}
# For each word in a tier's name: what it changes, from what, and to what.
RESHAPINGS: dict[str, tuple[Parameter, dict[str, str]]] = {
    "Far": ("range", {"Touch": "Voice", "Eye": "Voice", "Voice": "Sight"}),
    "Close": ("range", NEARER),
    "Mass": ("target", {"Individual": "Group", "Part": "Group"}),
    "Lasting": ("duration", {"Concentration": "Sun", "Diameter": "Sun", "Sun": "Moon"}),
    "Brief": ("duration", {"Sun": "Diameter", "Moon": "Sun", "Year": "Moon"}),
}


def ladder_of(spell: Spell, guidelines: Iterable[Guideline]) -> list[Spell]:
    """Up to three tiers, easiest first, each as hard as no other. None if the design has no sum.

    `guidelines` are those of the spell's Arts.
    """
    design = design_of(spell)
    if not (design and design.ars_level and isinstance(spell.base, int)):
        return []
    tiers = {ars.difficulty(spell): spell}
    hardest = max(HARDEST, ars.difficulty(spell))
    for tier in (*_by_strength(spell, spell.base, guidelines, hardest), *_by_shape(spell)):
        if ars.difficulty(tier) <= hardest and len(tiers) <= MOST_TIERS:
            tiers.setdefault(ars.difficulty(tier), tier)
    return [tier for _, tier in sorted(tiers.items()) if tier is not spell]


def _by_strength(
    spell: Spell, base: int, guidelines: Iterable[Guideline], hardest: int
) -> Iterator[Spell]:
    """From the nearest guidelines that roll less or more. One with no roll is another effect."""
    if not (own := _mean_roll(spell)):
        return
    weaker: dict[Fraction, Guideline] = {}
    stronger: dict[Fraction, Guideline] = {}
    for each in guidelines:
        mean = _mean_roll(Spell("", 0, text=words_of(each)))
        if mean and isinstance(each.base, int) and (mean - own) * (each.base - base) > 0:
            (stronger if mean > own else weaker).setdefault(mean, each)
    down = [weaker[mean] for mean in sorted(weaker, reverse=True)]
    up = [stronger[mean] for mean in sorted(stronger)]
    rungs = (("Lesser", down), ("Greater", up), ("Greatest", up[1:]), ("Least", down[1:]))
    for name, guideline in ((f"{word} {spell.name}", some[0]) for word, some in rungs if some):
        tier = _tier(name, spell, guideline)
        # Strength is worth more than reach, where a caster cannot have both.
        reach = parameter_named("range", spell.range)
        while ars.difficulty(tier) > hardest and (reach := NEARER.get(reach or "")):
            tier = _tier(name, replace(spell, range=reach), guideline)
        yield tier


def _by_shape(spell: Spell) -> Iterator[Spell]:
    is_personal = parameter_named("range", spell.range) == "Personal"
    for word, (parameter, changes) in RESHAPINGS.items():
        step = changes.get(parameter_named(parameter, getattr(spell, parameter)) or "")
        if step and not (is_personal and parameter == "target"):
            changed: dict[str, Any] = {parameter: step}
            yield _tier(f"{word} {spell.name}", replace(spell, **changed), None)


def _mean_roll(spell: Spell) -> Fraction | None:
    return next((each.amount.mean for each in effects_of(spell) if each.amount.dice), None)


def _tier(name: str, shape: Spell, guideline: Guideline | None) -> Spell:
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
