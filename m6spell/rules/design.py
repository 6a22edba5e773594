"""The sum that gives an Ars spell its level: a base, and a step for each thing that adds to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from m6spell.model.arts import DIFFICULTY_PER_LEVEL, LADDER
from m6spell.model.design import GENERAL, Base, Magnitude
from m6spell.model.limits import HIGHEST_LISTED_LEVEL
from m6spell.model.spell import Spell
from m6spell.rules.ars import level_difficulty

Parameter = Literal["range", "duration", "target"]


def _by_steps(*rows: str) -> dict[str, int]:
    return {name: steps for steps, row in enumerate(rows) for name in row.split(", ")}


STEPS: dict[Parameter, dict[str, int]] = {
    "range": _by_steps("Personal", "Touch, Eye", "Voice", "Sight", "Arcane Connection"),
    "duration": _by_steps("Momentary", "Concentration, Diameter", "Sun, Ring", "Moon", "Year"),
    "target": _by_steps(
        "Individual, Circle, Taste",
        "Part, Touch",
        "Group, Room, Smell",
        "Structure, Hearing",
        "Boundary, Vision",
    ),
}
DESIGN_FIELDS = ("base", "magnitudes", *STEPS, "ritual")  # all that the sum depends on
MAGNITUDE = 5  # Ars levels; up to this level, a step is one
LOWEST_RITUAL = 20
WEAKEST = 1  # the base of a General spell, until a casting gives it another
SHORTEST_NAME = 3  # letters, as in "Mom" and "Ind"


@lru_cache(maxsize=256)
def parameter_named(parameter: Parameter, text: str | None) -> str | None:
    """ "Concentration" for "conc". No text at all is the least: Personal, Momentary, Individual."""
    if not text:
        return next(iter(STEPS[parameter]))
    start = " ".join(text.rstrip(".*").casefold().split())
    names = (name for name in STEPS[parameter] if name.casefold().startswith(start))
    return next(names, None) if len(start) >= SHORTEST_NAME else None


def stepped(level: int, steps: int) -> int:
    """The Ars level so many steps higher or lower, and at least 1."""
    for _ in range(steps):
        level += 1 if level < MAGNITUDE else MAGNITUDE
    for _ in range(-steps):
        level -= 1 if level <= MAGNITUDE else MAGNITUDE
    return max(level, 1)


def ars_level(base: Base, steps: Iterable[Magnitude], *, is_ritual: bool = False) -> int:
    level = stepped(WEAKEST if base == GENERAL else base, sum(each.steps for each in steps))
    return max(level, LOWEST_RITUAL if is_ritual else MAGNITUDE if base == GENERAL else 1)


def level_of(ars_level: int) -> int:
    return min(_magnitudes_above_first(ars_level), HIGHEST_LISTED_LEVEL)


def difficulty_of(ars_level: int) -> int:
    return min(level_difficulty(_magnitudes_above_first(ars_level)), max(LADDER.values()))


def _magnitudes_above_first(ars_level: int) -> int:
    return max(0, (ars_level - 1) // MAGNITUDE)


@dataclass(frozen=True, slots=True)
class Design:
    base: Base
    steps: tuple[Magnitude, ...]  # the range, duration and target that add any, then the others
    is_ritual: bool = False
    unknown: tuple[Parameter, ...] = ()  # not in the table, so that there is no sum

    @property
    def ars_level(self) -> int | None:
        return None if self.unknown else ars_level(self.base, self.steps, is_ritual=self.is_ritual)

    def __str__(self) -> str:
        """Such as "Base 10, +3 Sight, +2 Group"."""
        base = GENERAL if self.base == GENERAL else f"Base {self.base}"
        return ", ".join((base, *map(str, self.steps)))

    @property
    def working(self) -> str:
        """Such as "Base 10, +2 Voice = Ars level 20"."""
        if self.unknown:
            return str(self)
        is_raised = self.ars_level != ars_level(self.base, self.steps)
        note = " or more" if self.base == GENERAL else ", the least for a ritual" * is_raised
        return f"{self} = Ars level {self.ars_level}{note}"


def design_of(spell: Spell) -> Design | None:
    """None for a spell with no base."""
    if spell.base is None:
        return None
    steps, unknown = [], []
    for parameter, table in STEPS.items():
        if (name := parameter_named(parameter, getattr(spell, parameter))) is None:
            unknown.append(parameter)
        elif table[name]:
            is_sense = parameter == "target" and name in STEPS["range"]
            steps.append(Magnitude(table[name], f"{name} target" if is_sense else name))
    return Design(spell.base, (*steps, *spell.magnitudes), spell.ritual, tuple(unknown))


def graded(ars_level: int, level: int | None = None) -> tuple[int, int | None]:
    """A Spell's `level` and `difficulty`. A stated level takes the difficulty along with it."""
    own = level_of(ars_level)
    level = own if level is None else level
    difficulty = max(1, difficulty_of(ars_level) + DIFFICULTY_PER_LEVEL * (level - own))
    return level, None if difficulty == level_difficulty(level) else difficulty


def own_design(spell: Spell, parent: Spell | None = None) -> Design | None:
    """The design that sets its level. A tier that changes none of its spell's has none."""
    if parent and all(getattr(spell, name) == getattr(parent, name) for name in DESIGN_FIELDS):
        return None
    return design_of(spell)
