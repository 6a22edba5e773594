"""One Ars casting, from the dice it needs to the Wounds it deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from m6spell.model.arts import DIFFICULTY_PER_LEVEL, FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.settings import ArsRules, Settings
from m6spell.model.spell import Spell
from m6spell.rules import ars, results
from m6spell.rules.casters import caster_numbers, life, obstacle, pools, spell_level
from m6spell.rules.casting import (
    Casting,
    CastResult,
    cast_results,
    forms,
    possible,
    refusal,
    too_low,
)
from m6spell.rules.day import Day
from m6spell.rules.stretching import Stretch, wild_design
from m6spell.rules.tiers import only_tier, tier_reached


@dataclass(frozen=True, slots=True)
class Attempt:
    form: Spell
    level: int
    difficulty: int
    pools: ars.Pools  # before any ley line
    results: Mapping[str, CastResult]
    modifier: int = 0  # for the situation, on the casting roll alone
    life_left: int = ars.USUAL_LIFE

    def odds(self, ley_lines: int, rules: ArsRules) -> ars.ArsOdds:
        pools = self.pools.on_ley_lines(ley_lines, rules)
        return ars.odds(pools, self.difficulty, rules, self.modifier, self.life_left)

    def chances(self, ley_lines: int, rules: ArsRules) -> dict[str, Fraction]:
        pools = self.pools.on_ley_lines(ley_lines, rules)
        return results.ars_chances(self.form.results, pools, self.difficulty, self.modifier)


def wild_spell(
    caster: ArsCaster, arts: Sequence[str], against: int | Stretch, rules: ArsRules
) -> Spell:
    """Arts combined with no learned spell, by a difficulty or a design. Raises M6SpellError."""
    if caster.role != "mage":
        message = f"{caster.name} is a {caster.role}, and only a mage can wild cast"
        raise refusal("no-wild-casting", message, "name a spell that has been granted")
    spell, against = (Spell("", 0), against) if isinstance(against, int) else wild_design(against)
    return replace(
        spell,
        name=" ".join(arts),
        techniques=tuple(art for art in arts if art in TECHNIQUES),
        forms=tuple(art for art in arts if art in FORMS),
        difficulty=against + rules.wild,
    )


def at_difficulty(form: Spell, caster: ArsCaster, settings: Settings, against: int) -> Casting:
    """The tier that has this difficulty, or else the level that gives it. Raises M6SpellError."""
    ladder = [
        (ars.difficulty(each, spell_level(each, caster, settings)), each)
        for each in (form, *form.tiers)
    ]
    own = ladder[0][0]
    if against != own and (tiers := [tier for rung, tier in ladder if rung == against]):
        return Casting(only_tier(form, tiers))
    higher, between = divmod(against - own, DIFFICULTY_PER_LEVEL)
    level = spell_level(form, caster, settings) + higher
    if higher < 0 or between or level > HIGHEST_LEVEL:
        rungs = ", ".join(f"{each.name} is {rung}" for rung, each in ladder)
        hint = f"{rungs}, and each level higher adds {DIFFICULTY_PER_LEVEL}"
        raise refusal("unknown-tier", f"{form.name} has no casting of difficulty {against}", hint)
    return Casting(form, level)


def prepare(
    form: Spell,
    caster: ArsCaster,
    settings: Settings,
    level: int | None = None,
    modifier: int = 0,
    day: Day | None = None,
) -> Attempt:
    """Raises M6SpellError if the caster has nothing to roll, or the level is too low."""

    def least(each: Spell) -> int:
        return ars.difficulty(each, spell_level(each, caster, settings))

    if level is not None and form.tiers:
        against = ars.difficulty(form, level)
        if (tier := tier_reached(form, against, least)) is not form:
            higher = (against - least(tier)) // DIFFICULTY_PER_LEVEL
            form, level = tier, spell_level(tier, caster, settings) + higher
    dice = pools(form, caster)
    if dice is None:
        raise M6SpellError(*filter(None, [obstacle(form, caster, settings)]))
    lowest = spell_level(form, caster, settings)
    if level is not None and level < lowest:
        raise too_low(form, lowest, level)
    level = lowest if level is None else level
    outcomes = cast_results(form, "ars", level, caster_numbers(form, caster, settings))
    left = life(caster) - (day.wounds if day else 0)
    return Attempt(form, level, ars.difficulty(form, level), dice, outcomes, modifier, left)


def tier_attempts(
    spell: Spell, caster: ArsCaster, settings: Settings, day: Day | None = None, modifier: int = 0
) -> list[Attempt]:
    """The spell, its tiers and its reversed form, easiest first, less those that cannot be cast."""
    attempts = possible(
        map(Casting, forms(spell)),
        lambda each: prepare(each.form, caster, settings, None, modifier, day),
    )
    return sorted(attempts, key=lambda each: each.difficulty)


@dataclass(frozen=True, slots=True)
class Cast:
    attempt: Attempt
    dice: tuple[int, ...]
    drain_dice: tuple[int, ...]
    total: int
    succeeded: bool
    wounds: int
    result: CastResult
    beside: CastResult | None
    day: Day  # afterwards


def cast(
    attempt: Attempt, day: Day, dice: tuple[int, ...], drain_dice: tuple[int, ...], rules: ArsRules
) -> Cast:
    wounds = ars.wounds(sum(drain_dice), attempt.difficulty, rules)
    after = replace(day, attempts=day.attempts + 1, wounds=day.wounds + wounds)
    against, total = attempt.difficulty, sum(dice) + attempt.modifier
    name = results.ars_outcome(
        attempt.form.results, len(dice), sum(dice), attempt.modifier, against
    )
    beside = attempt.results.get(results.BESIDE["ars"]) if wounds else None
    result = attempt.results[name]
    return Cast(attempt, dice, drain_dice, total, total >= against, wounds, result, beside, after)
