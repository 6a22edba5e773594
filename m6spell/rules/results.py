"""Results by the roll: which of a spell's results a casting has, and the chance of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod

from m6spell.model.settings import System
from m6spell.model.spell import RESULT_FIELDS, Spell
from m6spell.model.templates import as_played
from m6spell.rules import ars, monstrous6

SUCCESS, FAILURE, FUMBLE = "success", "failure", "fumble"
BESIDE = {"monstrous6": "doubles", "ars": "drain"}  # what may come with any outcome
RESTATED = (*(name for name in RESULT_FIELDS if name not in ("allow", "review")), "stats", "text")

Chances = dict[str, Fraction]


def played(form: Spell, spell: Spell) -> Spell:
    """The spell or one of its variants, with the effects and the results that a casting has."""
    own = as_played(form, spell)
    if not spell.results:
        return own
    margins = [each for each in spell.results if each.margin] if has_margins(form, spell) else []
    mishaps = (each for each in spell.results if not each.margin)
    results = (as_played(_restating(each, own, spell), own) for each in margins)
    return replace(own, results=(*results, *mishaps))


def has_margins(form: Spell, spell: Spell) -> bool:
    """A variant has none if it changes anything that a margin changes: neither could be right."""
    kept = as_played(form, spell)
    dropped = {each.name.casefold() for each in spell.effects if each not in kept.effects}
    own = _changes(kept, spell) | dropped
    return not any(own & _changes(each, spell) for each in spell.results if each.margin)


def _changes(part: Spell, spell: Spell) -> set[str]:
    """Effects by their names, and fields with a dot in front."""
    fields = {f".{name}" for name in RESTATED if getattr(part, name) != getattr(spell, name)}
    return fields | {each.name.casefold() for each in part.effects if each not in spell.effects}


def _restating(result: Spell, form: Spell, spell: Spell) -> Spell:
    changes = _changes(result, spell)
    fields = {name: getattr(result, name) for name in RESTATED if f".{name}" in changes}
    effects = {each.name.casefold(): each for each in form.effects}
    effects |= {each.name.casefold(): each for each in result.effects if each not in spell.effects}
    return replace(form.variant(result.name), **fields, effects=tuple(effects.values()))


def names(results: Sequence[Spell], system: System) -> list[str]:
    """Every outcome from worst to best, then what may come beside them."""
    stated = {each.name for each in results}
    margins = sorted(each.margin for each in results if each.margin)
    ordered = (FUMBLE, FAILURE, SUCCESS, *(f"+{each}" for each in margins), BESIDE[system])
    return [name for name in ordered if name in stated or name in (FAILURE, SUCCESS)]


def monstrous6_outcome(results: Sequence[Spell], natural: int, bonus: int, against: int) -> str:
    if monstrous6.succeeds(natural, bonus, against):
        return _success(results, natural + bonus - against)
    return _failure(results, all_ones=natural == monstrous6.NATURAL_FAILURE)


def ars_outcome(results: Sequence[Spell], dice: int, natural: int, bonus: int, against: int) -> str:
    """`dice` is how many were rolled, and `natural` what they show together."""
    if natural + bonus >= against:
        return _success(results, natural + bonus - against)
    return _failure(results, all_ones=natural == dice)


def _success(results: Sequence[Spell], margin: int) -> str:
    reached = [each.margin for each in results if each.margin and each.margin <= margin]
    return f"+{max(reached)}" if reached else SUCCESS


def _failure(results: Sequence[Spell], *, all_ones: bool) -> str:
    return FUMBLE if all_ones and any(each.name == FUMBLE for each in results) else FAILURE


def monstrous6_chances(results: Sequence[Spell], bonus: int, against: int) -> Chances:
    ways: Counter[str] = Counter()
    for natural, count in ars.ways(monstrous6.CASTING_DICE).items():
        ways[monstrous6_outcome(results, natural, bonus, against)] += count
    return _chances(results, "monstrous6", ways, monstrous6.DOUBLES_CHANCE)


def ars_chances(
    results: Sequence[Spell], pools: ars.Pools, against: int, bonus: int = 0
) -> Chances:
    ways: Counter[str] = Counter()
    for natural, count in ars.ways(pools.casting).items():
        ways[ars_outcome(results, len(pools.casting), natural, bonus, against)] += count
    drained = sum(count for total, count in ars.ways(pools.drain).items() if total < against)
    return _chances(results, "ars", ways, Fraction(drained, prod(pools.drain)))


def _chances(
    results: Sequence[Spell], system: System, ways: Counter[str], beside: Fraction
) -> Chances:
    return {
        name: beside if name == BESIDE[system] else Fraction(ways[name], ways.total())
        for name in names(results, system)
    }
