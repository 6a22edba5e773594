"""The tables of a spell's levels and tiers, with the amount and difficulty of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from m6spell.model.effect import ONE, PLURALS, UNIT_MARKS, Effect, measured
from m6spell.model.limits import HIGHEST_LISTED_LEVEL
from m6spell.model.spell import Spell
from m6spell.model.templates import as_played, placed_effects
from m6spell.output.runs import capitalized, printable, runs_of
from m6spell.output.view.casting import Casting
from m6spell.prose import Align, Run, Runs, Table

MEASURES = {*PLURALS, *PLURALS.values(), *UNIT_MARKS}


@dataclass(frozen=True, slots=True)
class LevelsTable(Table):
    rule: Runs = ()  # all that the table says in one line, if its steps are regular


def growing_effects(casting: Casting) -> list[Effect]:
    """Those whose amount differs at some listed level above the spell's."""
    return [
        effect
        for effect in casting.spell.effects
        if effect.scales_by("spell level")
        and any(
            effect.phrase(level, casting.numbers) != casting.phrase(effect.name)
            for level in _levels(casting)[1:]
        )
    ]


def levels_table(casting: Casting) -> Table | None:
    """A row for the spell's level and for each higher one at which an amount changes."""
    effects = growing_effects(casting)
    if not effects:
        return None
    rows, before = [], None
    for level in _levels(casting):
        amounts = [each.phrase(level, casting.numbers, unit=each.changes_unit) for each in effects]
        if amounts != before:
            rows.append((*_numbers(casting, level), *map(_amount, amounts)))
        before = amounts
    placed = placed_effects(casting.spell)
    header = ["Level", "Difficulty", *(_column_name(effect, placed) for effect in effects)]
    align: tuple[Align, ...] = ("center",)
    rule = _growth_rule(casting, effects, placed)
    return LevelsTable(
        tuple(map(runs_of, header)), tuple(rows), align * len(header), series=True, rule=rule
    )


def _growth_rule(casting: Casting, effects: list[Effect], placed: set[str]) -> Runs:
    """Such as "Each level higher: fire +1d6, difficulty +1". Nothing, where that would mislead."""
    growths = [_regular_growth(casting, effect) for effect in effects]
    paces = {(growth.every, growth.last) for growth in growths if growth}
    if None in growths or len(paces) > 1:
        return ()
    ((every, last),) = paces
    harder = casting.difficulty(casting.level + every) - casting.difficulty()
    changes = [*(growth.words for growth in growths if growth), f"difficulty +{harder}"]
    lead = "Each level higher" if every == 1 else f"Every {every} levels higher"
    lead += f", up to level {last}" if last else ""
    starts = (
        run
        for effect in effects
        if effect.name.casefold() not in placed
        for run in (
            Run(f"{capitalized(effect.name)} ", bold=True),
            *runs_of(f"{casting.wording(effect.name)}. "),
        )
    )
    return (*starts, Run(f"{lead}: ", bold=True), *runs_of(f"{', '.join(changes)}."))


@dataclass(frozen=True, slots=True)
class _Growth:
    words: str  # "radius +20 feet"
    every: int
    last: int | None  # the level at which it reaches its most


def _regular_growth(casting: Casting, effect: Effect) -> _Growth | None:
    """Checked against the amount at every level, so that it can never differ from the table."""
    steps = [step for step in effect.scaling if step.by == "spell level"]
    if len(steps) != 1 or steps[0].at or effect.stages:
        return None
    every, numbers = steps[0].every, casting.numbers
    add = steps[0].add.for_caster(numbers.attribute, numbers.skill)
    amounts = [effect.amount_at(level, numbers) for level in _levels(casting)]
    top = amounts.index(amounts[-1])
    if amounts != [amounts[0] + add.repeated(min(n, top) // every) for n in range(len(amounts))]:
        return None
    shown = measured(add, _measure(effect.unit or "", is_one=add == ONE))
    words = f"{printable(effect.name)} {'' if shown.startswith('-') else '+'}{shown}"
    return _Growth(words, every, casting.level + top if top + every < len(amounts) else None)


def _measure(unit: str, *, is_one: bool) -> str | None:
    """The "feet" of "-foot-radius sphere". The effect's name says the rest."""
    word = unit.strip("-").replace("-", " ").partition(" ")[0].casefold()
    for one, several in PLURALS.items():
        if word in (one, several):
            return one if is_one else several
    return word if word in UNIT_MARKS else None


def tier_columns(casting: Casting, tiers: Sequence[Casting]) -> list[str]:
    """The names of the spell's effects that some tier changes."""
    names = (effect.name for effect in casting.spell.effects)
    return [name for name in names if any(t.phrase(name) != casting.phrase(name) for t in tiers)]


def tiers_table(casting: Casting, tiers: Sequence[Casting]) -> Table | None:
    """The spell among its tiers, easiest first."""
    if not tiers:
        return None
    names = tier_columns(casting, tiers)
    with_chance = casting.chance() is not None
    rows = [
        (
            (Run(printable(each.spell.name), bold=each is casting),),
            *_numbers(each, each.level),
            *([runs_of(each.chance() or "")] if with_chance else []),
            *(_tier_amount(each, casting.spell, name) for name in names),
        )
        for each in sorted((casting, *tiers), key=Casting.difficulty)
    ]
    header = ["Tier", "Level", "Difficulty", *["Chance"] * with_chance, *map(capitalized, names)]
    align: list[Align] = ["center" if place else "left" for place in range(len(header))]
    return Table(tuple(map(runs_of, header)), tuple(rows), tuple(align))


def _levels(casting: Casting) -> range:
    return range(casting.level, HIGHEST_LISTED_LEVEL + 1)


def _numbers(casting: Casting, level: int) -> tuple[Runs, Runs]:
    return (Run(str(level)),), (Run(str(casting.difficulty(level))),)


def _amount(phrase: str) -> Runs:
    return runs_of(phrase) if " " in phrase else (Run(phrase, dice=True),)


def _tier_amount(tier: Casting, spell: Spell, name: str) -> Runs:
    """A dash for an effect that the tier inherits, but that its own text has no use for."""
    is_used = as_played(tier.spell, spell).effect(name)
    return runs_of((is_used and tier.phrase(name)) or "–")


def _column_name(effect: Effect, placed: set[str]) -> str:
    """With the unit if it is a measure, or if the text does not give it."""
    name, unit = effect.name.casefold(), (effect.unit or "").casefold()
    is_needed = unit in MEASURES or name not in placed
    if unit and is_needed and not effect.changes_unit and unit not in (name, f"{name}s"):
        return f"{capitalized(effect.name)} ({printable(effect.unit or '')})"
    return capitalized(effect.name)
