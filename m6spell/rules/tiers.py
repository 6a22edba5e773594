"""A spell's tiers as a ladder: casting at a tier's difficulty casts that tier."""

from collections.abc import Callable

from m6spell.model.diagnostics import quoted
from m6spell.model.spell import Spell
from m6spell.rules.casting import grows, refusal
from m6spell.rules.results import played


def tier_reached(spell: Spell, against: int, difficulty_of: Callable[[Spell], int]) -> Spell:
    """The greatest tier within reach of `against`, or else the spell itself.

    A spell that grows with its level keeps to its own table of levels, as its card does.
    """
    own = difficulty_of(spell)
    tiers = [(difficulty_of(tier), tier) for tier in spell.tiers]
    if against < own:
        tiers = [each for each in tiers if each[0] == against]
    else:
        tiers = [each for each in tiers if own < each[0] <= against and not grows(spell)]
    if not tiers:
        return spell
    highest = max(difficulty for difficulty, _ in tiers)
    return only_tier(spell, [tier for difficulty, tier in tiers if difficulty == highest])


def only_tier(spell: Spell, tiers: list[Spell]) -> Spell:
    """Raises M6SpellError if there are several."""
    if len(tiers) > 1:
        message = f"{len(tiers)} tiers of {spell.name} are as hard as that"
        hint = f"use {' or '.join(f'--tier {quoted(tier.name)}' for tier in tiers)}"
        raise refusal("ambiguous-spell", message, hint, "cast the tier that you mean")
    return played(tiers[0], spell)
