"""Amounts in a spell's words that follow the odds panel, each by a table of all that it can be."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product

from m6spell.model.caster import Monstrous6Caster
from m6spell.model.effect import CasterNumbers, Effect
from m6spell.output.html.markup import Writer
from m6spell.output.html.odds import caster_levels, most_points
from m6spell.output.runs import amount_runs
from m6spell.output.view.casting import Working
from m6spell.rules.monstrous6 import LOWEST_ATTRIBUTE

# By the page's name for each number, and then ours
NUMBERS = {"attribute": "attribute", "skill": "skill", "casterLevel": "level"}
Key = tuple[Effect, bool, tuple[int, ...], int, CasterNumbers]


@dataclass
class AmountTables:
    """Numbers the different tables that a book needs."""

    tables: list[dict[str, object]] = field(default_factory=list)
    _places: dict[Key, int] = field(default_factory=dict)

    def place_of(self, working: Working) -> int:
        casting = working.casting
        key = (working.effect, working.with_unit, working.levels, working.level, casting.numbers)
        if key not in self._places:
            self._places[key] = len(self.tables)
            self.tables.append(_table(working))
        return self._places[key]


def _table(working: Working) -> dict[str, object]:
    """The page joins the numbers named in "by" with commas, and leaves out any that it lacks."""
    effect, built = working.effect, working.casting.numbers
    ranges = _ranges(working)
    follows_level = len(working.levels) > 1

    def key(level: int, values: Iterable[int | None]) -> str:
        numbers = (*[level] * follows_level, *values)
        return ",".join("" if each is None else str(each) for each in numbers)

    writer, phrases = Writer(ems=0), {}
    for level in working.levels:
        for values in {(None,) * len(ranges), *product(*ranges.values())}:
            known = {name: getattr(built, name) for name in NUMBERS.values()}
            known |= {NUMBERS[name]: value for name, value in zip(ranges, values, strict=True)}
            phrase = effect.phrase(level, CasterNumbers(**known), unit=working.with_unit)
            phrases[key(level, values)] = writer.runs(amount_runs(phrase))
    return {
        "by": [*["level"] * follows_level, *ranges],
        "built": key(working.level, (getattr(built, NUMBERS[name]) for name in ranges)),
        "phrases": dict(sorted(phrases.items())),
    }


def _ranges(working: Working) -> dict[str, Iterable[int]]:
    """Of the numbers that the amount depends on, and that the panel can change."""
    casting = working.casting
    if casting.is_ars:
        return {}
    caster = casting.caster if isinstance(casting.caster, Monstrous6Caster) else None
    most = most_points(caster)
    ranks = caster_levels(most, casting.grimoire.settings.monstrous6)
    every: dict[str, Iterable[int]] = {
        "attribute": range(LOWEST_ATTRIBUTE, most + 1),
        "skill": range(most + 1),
        "casterLevel": {rank for row in ranks for rank in row},
    }
    if caster and caster.level:
        del every["casterLevel"]
    return {name: values for name, values in every.items() if NUMBERS[name] in working.needs}
