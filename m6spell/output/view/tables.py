"""The tables of a spell's levels and tiers, with the amount and difficulty of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from m6spell.model.effect import PLURALS, UNIT_MARKS, Effect
from m6spell.model.limits import HIGHEST_LISTED_LEVEL
from m6spell.model.spell import Spell
from m6spell.model.templates import as_played, placed_effects
from m6spell.output.runs import amount_runs, capitalized, field_runs, printable, runs_of
from m6spell.output.view.casting import Casting
from m6spell.output.view.growth import growth_in_words
from m6spell.output.view.spell import StatLine
from m6spell.prose import Align, Blocks, Run, Runs, Table, plain

MEASURES = {*PLURALS, *PLURALS.values(), *UNIT_MARKS}
RISK = "Wounded"


@dataclass(frozen=True, slots=True)
class LevelsTable(Table):
    in_words: Blocks | None = None  # all that the table says, if its steps are regular
    starts: tuple[StatLine, ...] = ()  # but for the first row of effects that no text shows


@dataclass(frozen=True, slots=True)
class TiersTable(Table):
    pass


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
            sources = (casting.working(x.name, level, with_unit=x.changes_unit) for x in effects)
            rows.append((*_numbers(casting, level), *map(_amount, amounts, sources)))
        before = amounts
    placed = placed_effects(casting.spell)
    header = ["Level", "Difficulty", *(_column_name(effect, placed) for effect in effects)]
    align: tuple[Align, ...] = ("center",)
    words = growth_in_words(casting, effects)
    starts = tuple(
        StatLine(capitalized(each.name), field_runs(f"{{{each.name}}}", casting.filling))
        for each in effects
        if words and each.name.casefold() not in placed and casting.phrase(each.name) != "0"
    )
    return LevelsTable(
        tuple(map(runs_of, header)),
        tuple(rows),
        align * len(header),
        series=True,
        in_words=words,
        starts=starts,
    )


def tier_columns(casting: Casting, tiers: Sequence[Casting]) -> list[str]:
    """The names of the spell's effects that some tier changes."""
    names = (effect.name for effect in casting.spell.effects)
    return [name for name in names if any(t.phrase(name) != casting.phrase(name) for t in tiers)]


def tiers_table(casting: Casting, tiers: Sequence[Casting]) -> Table | None:
    """The spell among its tiers, easiest first."""
    if not tiers:
        return None
    names = tier_columns(casting, tiers)
    with_chance, with_risk = casting.chance() is not None, casting.pools is not None
    rows = [
        (
            (Run(printable(each.spell.name), bold=each is casting),),
            *_numbers(each, each.level),
            *([runs_of(each.chance() or "")] if with_chance else []),
            *([runs_of(each.risk() or "")] if with_risk else []),
            *(_tier_amount(each, casting.spell, name) for name in names),
        )
        for each in sorted((casting, *tiers), key=Casting.difficulty)
    ]
    odds = [*["Chance"] * with_chance, *[RISK] * with_risk]
    header = ["Tier", "Level", "Difficulty", *odds, *map(capitalized, names)]
    align: list[Align] = ["center" if place else "left" for place in range(len(header))]
    return TiersTable(tuple(map(runs_of, header)), tuple(rows), tuple(align))


def without_column(table: Table, label: str) -> Table:
    """Without the first column of that name, if it has one: an effect's would come after ours."""
    labels = [plain(cell) for cell in table.header]
    if label not in labels:
        return table
    kept = [place for place in range(len(labels)) if place != labels.index(label)]
    return replace(
        table,
        header=tuple(table.header[place] for place in kept),
        rows=tuple(tuple(row[place] for place in kept) for row in table.rows),
        align=tuple(table.align[place] for place in kept),
    )


def _levels(casting: Casting) -> range:
    return range(casting.level, HIGHEST_LISTED_LEVEL + 1)


def _numbers(casting: Casting, level: int) -> tuple[Runs, Runs]:
    return (Run(str(level)),), (Run(str(casting.difficulty(level))),)


def _amount(phrase: str, source: object) -> Runs:
    if source:
        return amount_runs(phrase, source)
    return runs_of(phrase) if " " in phrase else (Run(phrase, dice=True),)


def _tier_amount(tier: Casting, spell: Spell, name: str) -> Runs:
    """A dash for an effect that the tier inherits, but that its own text has no use for."""
    is_used = as_played(tier.spell, spell).effect(name)
    return field_runs(f"{{{name}}}", tier.filling) if is_used else runs_of("–")


def _column_name(effect: Effect, placed: set[str]) -> str:
    """With the unit if it is a measure, or if the text does not give it."""
    name, unit = effect.name.casefold(), (effect.unit or "").casefold()
    is_needed = unit in MEASURES or name not in placed
    if unit and is_needed and not effect.changes_unit and unit not in (name, f"{name}s"):
        return f"{capitalized(effect.name)} ({printable(effect.unit or '')})"
    return capitalized(effect.name)
