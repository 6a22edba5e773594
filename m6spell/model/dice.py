"""Amounts: sums of dice, numbers and a caster's attribute and skill."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

# A d66 is two d6 read as digits, and a d666 three.
DIGIT_DICE = {66: 2, 666: 3}
D6_SIDES = frozenset({2, 3, 6, *DIGIT_DICE})  # what six-sided dice roll exactly


def faces(sides: int) -> tuple[int, ...]:
    """Every result of one die, lowest first, all equally likely."""
    if sides in DIGIT_DICE:
        return tuple(int("".join(roll)) for roll in product("123456", repeat=DIGIT_DICE[sides]))
    return tuple(range(1, sides + 1))


@dataclass(frozen=True, slots=True)
class Dice:
    count: int  # negative when subtracted
    sides: int

    @property
    def mean(self) -> Fraction:
        lowest = int("1" * DIGIT_DICE.get(self.sides, 1))
        return Fraction(self.count * (lowest + self.sides), 2)


@dataclass(frozen=True, slots=True)
class Sum:
    """(dice + number + so many times attribute and skill) × multiplier."""

    dice: tuple[Dice, ...] = ()
    number: int = 0
    attribute: int = 0
    skill: int = 0
    multiplier: int = 1

    @property
    def mean(self) -> Fraction:
        return sum((dice.mean for dice in self.dice), Fraction(self.number)) * self.multiplier

    def __str__(self) -> str:
        terms = [f"{dice.count:+}d{dice.sides}" for dice in self.dice]
        terms += [f"{self.number:+,}"] if self.number else []
        text = "".join(terms)
        for word, count in (("attribute", self.attribute), ("skill", self.skill)):
            if count:
                terms.append(word if abs(count) == 1 else f"{abs(count)} × {word}")
                text += f" {'+' if count > 0 else '-'} {terms[-1]}"
        text = text.lstrip("+ ")
        if self.multiplier == 1:
            return text
        needs_brackets = len(terms) > 1 or "×" in text or text.startswith("-")
        return (
            f"({text}) × {self.multiplier:,}" if needs_brackets else f"{text} × {self.multiplier:,}"
        )


@dataclass(frozen=True, slots=True)
class Amount:
    """One Sum for each multiplier, so nearly always just one; none at all is zero.

    Build amounts with `of` and arithmetic, which keep equal amounts equal.
    """

    sums: tuple[Sum, ...] = ()

    @classmethod
    def of(
        cls, count: int = 0, sides: int = 6, number: int = 0, *, attribute: int = 0, skill: int = 0
    ) -> "Amount":
        """`Amount.of(3, 6, -3)` is 3d6-3, and `Amount.of(number=5)` is 5."""
        part = Sum((Dice(count, sides),) if count else (), number, attribute, skill)
        return cls((part,) if count or number or attribute or skill else ())

    def __add__(self, other: "Amount") -> "Amount":
        return _collect(self.sums + other.sums) if other else self

    def __bool__(self) -> bool:
        return bool(self.sums)

    def repeated(self, times: int) -> "Amount":
        """The whole amount taken so many times: 1d6-1 three times is 3d6-3."""
        return _collect(_repeated(part, times) for part in self.sums)

    def multiplied(self, factor: int) -> "Amount":
        """The result of the roll times a factor: (1d6-1) × 10."""
        return _collect(replace(part, multiplier=part.multiplier * factor) for part in self.sums)

    def for_caster(self, attribute: int | None, skill: int | None) -> "Amount":
        """With the caster's numbers put in. What is None stays a word."""
        if not any(part.attribute or part.skill for part in self.sums):
            return self
        return _collect(
            replace(
                part,
                number=part.number + part.attribute * (attribute or 0) + part.skill * (skill or 0),
                attribute=part.attribute if attribute is None else 0,
                skill=part.skill if skill is None else 0,
            )
            for part in self.sums
        )

    @property
    def dice(self) -> tuple[Dice, ...]:
        return tuple(dice for part in self.sums for dice in part.dice)

    @property
    def mean(self) -> Fraction | None:
        """The plain average, before any minimum roll; None while it depends on the caster."""
        if any(part.attribute or part.skill for part in self.sums):
            return None
        return sum((part.mean for part in self.sums), Fraction(0))

    def __str__(self) -> str:
        return " + ".join(map(str, self.sums)).replace("+ -", "- ") or "0"


def _repeated(part: Sum, times: int) -> Sum:
    dice = tuple(Dice(each.count * times, each.sides) for each in part.dice)
    return Sum(
        dice, part.number * times, part.attribute * times, part.skill * times, part.multiplier
    )


def _added(parts: list[Sum], multiplier: int) -> Sum:
    counts: dict[tuple[int, bool], int] = {}
    for part in parts:
        for dice in part.dice:
            # 1d6-1d6 is not zero, so added and subtracted dice never cancel.
            key = (dice.sides, dice.count > 0)
            counts[key] = counts.get(key, 0) + dice.count
    return Sum(
        tuple(Dice(count, sides) for (sides, _), count in counts.items() if count),
        sum(part.number for part in parts),
        sum(part.attribute for part in parts),
        sum(part.skill for part in parts),
        multiplier,
    )


def _collect(parts: Iterable[Sum]) -> Amount:
    by_multiplier: dict[int, list[Sum]] = {}
    for part in parts:
        if not part.multiplier or not any(dice.count for dice in part.dice):
            part = _repeated(replace(part, dice=(), multiplier=1), part.multiplier)
        by_multiplier.setdefault(part.multiplier, []).append(part)
    sums = (_added(by_multiplier[key], key) for key in sorted(by_multiplier, reverse=True))
    return Amount(tuple(part for part in sums if part != Sum(multiplier=part.multiplier)))
