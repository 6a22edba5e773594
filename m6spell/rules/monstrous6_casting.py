"""One Monstrous6 casting, from what the caster must roll to what it costs them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from m6spell.model.caster import Monstrous6Caster
from m6spell.model.diagnostics import M6SpellError, did_you_mean, quoted
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.rules import monstrous6, results
from m6spell.rules.casters import Aptitude, aptitudes, as_own_magic, look_up, obstacle, spell_level
from m6spell.rules.casting import CastResult, cast_results, refusal, too_low
from m6spell.rules.day import Choice, Day, weakened
from m6spell.rules.tiers import tier_reached


@dataclass(frozen=True, slots=True)
class Forecast:
    attempt: int
    difficulty: int
    success: Fraction  # with the attribute as it is now
    expected_successes: Fraction  # up to and with this attempt, paying whenever possible


@dataclass(frozen=True, slots=True)
class Attempt:
    form: Spell
    aptitude: Aptitude
    level: int
    number: int  # in the day
    results: Mapping[str, CastResult]
    locked_out: bool
    modifier: int = 0  # for the situation, on the casting roll alone

    @property
    def bonus(self) -> int:
        return self.aptitude.attribute + self.aptitude.skill + self.modifier

    @property
    def difficulty(self) -> int:
        return monstrous6.difficulty(self.level, self.number)

    def chances(self) -> dict[str, Fraction]:
        chances = results.monstrous6_chances(self.form.results, self.bonus, self.difficulty)
        return dict.fromkeys(chances, Fraction(0)) if self.locked_out else chances

    def forecast(self, tries: int) -> list[Forecast]:
        """This attempt and those after it, if the caster keeps to this spell."""
        numbers = (self.aptitude.attribute, self.aptitude.skill + self.modifier, self.level)
        expected = islice(monstrous6.expected_successes(*numbers, self.number), tries)
        allowed = Fraction(not self.locked_out)
        return [
            Forecast(
                number,
                monstrous6.difficulty(self.level, number),
                allowed * monstrous6.success_chance(*numbers, number),
                allowed * successes,
            )
            for number, successes in enumerate(expected, self.number)
        ]


def prepare(
    form: Spell,
    caster: Monstrous6Caster,
    settings: Settings,
    day: Day,
    level: int | None = None,
    magic: str | None = None,
    modifier: int = 0,
) -> Attempt:
    """The day's next attempt, by the best kind of magic still open. Raises M6SpellError."""
    if level is not None and form.tiers:
        form = tier_reached(form, level, lambda each: spell_level(each, caster, settings))
    form = form if magic is None else _as_magic(as_own_magic(form, caster), magic)
    if reason := obstacle(form, caster, settings):
        raise M6SpellError(reason)
    ways = aptitudes(form, weakened(caster, day), settings)
    # Being locked out must not slide a caster, unasked, into magic they have no skill in.
    ways = [way for way in ways if way.skill_name] or ways
    ways = [way for way in ways if not day.is_locked_out(way.magic)] or ways
    way = ways[0]
    if level is not None:
        lowest = min(way.level for way in ways)
        if level < lowest:
            raise too_low(form, lowest, level)
        allowed = (way for way in ways if way.level <= level)
        way = max(allowed, key=lambda way: way.attribute + way.skill)
    level = way.level if level is None else level
    possible = cast_results(
        form, "monstrous6", level, way.numbers, settings.monstrous6.minimum_roll
    )
    locked_out = day.is_locked_out(way.magic)
    return Attempt(form, way, level, day.attempts + 1, possible, locked_out, modifier)


def _as_magic(form: Spell, magic: str) -> Spell:
    kinds = {kind.name: kind for kind in form.magic}
    if kind := look_up(magic, kinds):
        return replace(form, magic=(kind,))
    hint = did_you_mean(magic, kinds) or f"it is {' or '.join(kinds)} magic"
    raise refusal("wrong-magic", f"{form.name} cannot be cast as {quoted(magic)} magic", hint)


@dataclass(frozen=True, slots=True)
class Cast:
    attempt: Attempt
    dice: tuple[int, ...]
    total: int
    succeeded: bool
    doubles: bool
    result: CastResult
    beside: CastResult | None
    day: Day  # afterwards; doubles leave a choice open, for `day.settled` to close


def cast(attempt: Attempt, caster: Monstrous6Caster, day: Day, dice: tuple[int, ...]) -> Cast:
    """Raises M6SpellError if the day forbids it."""
    way = attempt.aptitude
    if choice := day.open_choice:
        raise refusal(
            "open-choice",
            f"{caster.name} rolled doubles on the last cast, and has yet to choose the price",
            f"add --pay to lose 1 {choice.attribute}, or --no-pay to give up {choice.magic} magic",
            "choose it first",
        )
    if attempt.locked_out:
        raise refusal(
            "locked-out",
            f"{caster.name} can cast no more {way.magic} magic until a long rest",
            f"after one, run: m6spell rest --caster {quoted(caster.name)}",
            "after one, press “Long rest”",
        )
    natural, doubles = sum(dice), len(set(dice)) == 1
    choice = Choice(way.magic, way.attribute_name) if doubles else None
    name = results.monstrous6_outcome(
        attempt.form.results, natural, attempt.bonus, attempt.difficulty
    )
    return Cast(
        attempt,
        dice,
        total=natural + attempt.bonus,
        succeeded=monstrous6.succeeds(natural, attempt.bonus, attempt.difficulty),
        doubles=doubles,
        result=attempt.results[name],
        beside=attempt.results.get(results.BESIDE["monstrous6"]) if doubles else None,
        day=replace(day, attempts=attempt.number, open_choice=choice),
    )
