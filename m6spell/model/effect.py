"""Effects: named amounts that may grow with the spell's level or the caster's numbers."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from m6spell.model.dice import Amount

Scale = Literal["spell level", "caster level", "attribute", "skill"]
UNIT_MARKS = ("'", '"', "%", "-")  # written with no space: 30', 5%, 20-foot cube

ONE = Amount.of(number=1)
PLURALS = {"foot": "feet", "inch": "inches"} | {
    word: f"{word}s"
    for word in (
        *("second", "segment", "round", "minute", "turn", "hour", "day", "week", "month", "year"),
        *("yard", "mile", "pace", "meter", "metre", "pound", "gallon"),
        *("creature", "target", "point"),
    )
}
# The last word of "cubic foot", or the first of "point of fire damage".
MEASURE = re.compile(rf"(?<![\w-])(?:{'|'.join(PLURALS)})(?=$| of )")


@dataclass(frozen=True, slots=True)
class CasterNumbers:
    """What is known of whoever casts. Anything left None prints as words."""

    attribute: int | None = None
    skill: int | None = None
    level: int | None = None

    def on(self, scale: Scale, spell_level: int) -> int | None:
        """How far up the scale a casting stands, if that is known."""
        if scale.endswith("level"):
            return spell_level if scale == "spell level" else self.level
        return self.skill if scale == "skill" else self.attribute


NO_CASTER = CasterNumbers()


@dataclass(frozen=True, slots=True)
class Scaling:
    """`add` once for each `every` levels past `after`, or else once at each level in `at`.

    By spell level, `after` is normally the spell's own level; with `at`, it is 0.
    """

    add: Amount
    by: Scale
    every: int = 1
    after: int = 0
    at: tuple[int, ...] = ()

    def steps(self, level: int) -> int:
        if self.at:
            return sum(level >= step for step in self.at)
        return max(0, level - self.after) // self.every

    def rate(self, counted_from: int = 0) -> str:
        """Such as "per 3 caster levels after 1"; an `after` of `counted_from` goes unsaid."""
        if self.at:
            return f"at {self.by} {', '.join(map(str, self.at))}"
        plural = "s" if self.by.endswith("level") else ""
        per = f"per {self.by}" if self.every == 1 else f"per {self.every} {self.by}{plural}"
        return per if self.after == counted_from else f"{per} after {self.after}"

    def clause(self, counted_from: int = 0) -> str:
        """Such as "+1d6 per spell level"."""
        add = str(self.add)
        return f"{'' if add.startswith('-') else '+'}{add} {self.rate(counted_from)}"


@dataclass(frozen=True, slots=True)
class Stage:
    """What an effect is from `at` on, in place of its amount, its unit and all its growth."""

    amount: Amount
    unit: str | None
    by: Scale
    at: int

    def clause(self, *, unit: bool = True) -> str:
        """Such as "then 1 hour at spell level 3"."""
        return f"then {measured(self.amount, self.unit if unit else None)} at {self.by} {self.at}"


@dataclass(frozen=True, slots=True)
class Effect:
    """`1d6 fire per caster level` is an `amount` of zero with one Scaling."""

    name: str
    amount: Amount
    unit: str | None = None
    scaling: tuple[Scaling, ...] = ()
    max: Amount | None = None
    stages: tuple[Stage, ...] = ()  # on one scale, lowest first

    def scales_by(self, scale: Scale) -> bool:
        return any(step.by == scale for steps in (self.scaling, self.stages) for step in steps)

    @property
    def changes_unit(self) -> bool:
        return any(stage.unit != self.unit for stage in self.stages)

    def staged(self, level: int, caster: CasterNumbers = NO_CASTER) -> "Effect":
        """The effect that holds in one casting. It keeps only stages that may or may not apply."""
        reached = caster.on(self.stages[0].by, level) if self.stages else None
        if reached is None:
            return self
        for stage in reversed(self.stages):
            if reached >= stage.at:
                return Effect(self.name, stage.amount, stage.unit)
        return replace(self, stages=())

    def amount_at(self, level: int, caster: CasterNumbers = NO_CASTER) -> Amount:
        """The amount when cast at `level`. What is unknown of the caster adds nothing."""
        if (staged := self.staged(level, caster)) is not self:
            return staged.amount_at(level, caster)
        total = self.amount
        for step in self.scaling:
            if (reached := caster.on(step.by, level)) is not None:
                total += step.add.repeated(step.steps(reached))
        total = total.for_caster(caster.attribute, caster.skill)
        if self.max is None:
            return total
        most = self.max.for_caster(caster.attribute, caster.skill)
        excess = (total + most.repeated(-1)).mean
        return most if excess is not None and excess > 0 else total

    def is_settled(self, caster: CasterNumbers = NO_CASTER) -> bool:
        """Whether `amount_at` tells all, or it waits on a number that the caster lacks."""
        scales = (step.by for steps in (self.scaling, self.stages) for step in steps)
        return all(caster.on(scale, 0) is not None for scale in scales)

    def phrase(self, level: int, caster: CasterNumbers = NO_CASTER, *, unit: bool = True) -> str:
        """What the effect's placeholder prints, such as "1d6 fire (+1 per caster level)"."""
        if (staged := self.staged(level, caster)) is not self:
            return staged.phrase(level, caster, unit=unit)
        amount = self.amount_at(level, caster)
        pending = [step for step in self.scaling if caster.on(step.by, level) is None]
        head = self.with_unit(amount) if unit else str(amount)
        if pending and not amount and not pending[0].at:
            first = pending.pop(0)
            add = first.add.for_caster(caster.attribute, caster.skill)
            head = f"{self.with_unit(add) if unit else add} {first.rate()}"
        notes = [step.clause() for step in pending]
        if self.max is not None:
            most = self.max.for_caster(caster.attribute, caster.skill)
            if not self.is_settled(caster) or (amount + most.repeated(-1)).mean is None:
                notes.append(f"max {most}")
        notes += (stage.clause(unit=unit or self.changes_unit) for stage in self.stages)
        return f"{head} ({', '.join(notes)})" if notes else head

    def with_unit(self, amount: Amount) -> str:
        return measured(amount, self.unit_for(amount))

    def unit_for(self, amount: Amount) -> str | None:
        """Where "1 round" has grown to 5, the measure follows: "rounds"."""
        written = self.amount or (self.scaling[0].add if self.scaling else amount)
        if self.unit and written == ONE and amount != ONE:
            return MEASURE.sub(lambda word: PLURALS[word[0]], self.unit, count=1)
        return self.unit


def measured(amount: Amount, unit: str | None) -> str:
    if unit is None:
        return str(amount)
    return f"{amount}{'' if unit.startswith(UNIT_MARKS) else ' '}{unit}"
