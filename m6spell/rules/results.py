"""Results by the roll: which of a spell's results a casting has, and the chance of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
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


def outcome(results: Sequence[Spell], succeeded: bool, margin: int, *, all_ones: bool) -> str:
    """`margin` is the total less the difficulty, which a natural 12 may leave below 0."""
    if not succeeded:
        return FUMBLE if all_ones and any(each.name == FUMBLE for each in results) else FAILURE
    reached = [each.margin for each in results if each.margin and each.margin <= margin]
    return f"+{max(reached)}" if reached else SUCCESS


def monstrous6_chances(results: Sequence[Spell], bonus: int, against: int) -> Chances:
    naturals = [sum(dice) for dice in product(range(1, 7), repeat=2)]
    ways = Counter(
        outcome(
            results,
            monstrous6.succeeds(natural, bonus, against),
            natural + bonus - against,
            all_ones=natural == monstrous6.NATURAL_FAILURE,
        )
        for natural in naturals
    )
    return dict(_chances(results, "monstrous6", ways, len(naturals), monstrous6.DOUBLES_CHANCE))


def ars_chances(
    results: Sequence[Spell], pools: ars.Pools, against: int, bonus: int = 0
) -> Chances:
    ways: Counter[str] = Counter()
    for total, count in ars.ways(pools.casting).items():
        margin, all_ones = total + bonus - against, total == len(pools.casting)
        ways[outcome(results, margin >= 0, margin, all_ones=all_ones)] += count
    drained = sum(count for total, count in ars.ways(pools.drain).items() if total < against)
    beside = Fraction(drained, prod(pools.drain))
    return dict(_chances(results, "ars", ways, prod(pools.casting), beside))


def _chances(
    results: Sequence[Spell], system: System, ways: Counter[str], rolls: int, beside: Fraction
) -> Iterator[tuple[str, Fraction]]:
    for name in names(results, system):
        yield name, beside if name == BESIDE[system] else Fraction(ways[name], rolls)
