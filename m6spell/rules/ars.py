"""Ars: Ars Magica's Arts on Cortex dice, with one roll to cast and one against drain."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from m6spell.model.arts import DIFFICULTY_PER_LEVEL, FORMS, LADDER, TECHNIQUES
from m6spell.model.dice import Amount
from m6spell.model.settings import ArsRules
from m6spell.model.spell import Spell

BASE_DIFFICULTY = 3
GENERAL_SKILLS = dict.fromkeys(TECHNIQUES, "Ars") | dict.fromkeys(FORMS, "Morph")
DRAIN_ATTRIBUTES = {"mage": "Intelligence", "cleric": "Willpower"}
MOST_LEY_LINES = 20
LIFE_ATTRIBUTES = ("Vitality", "Willpower")  # the sides of their dice are a caster's life
USUAL_DIE = Amount.of(1, 6)  # for each that is missing
USUAL_LIFE = 12

# The dice a skill or an attribute can be, lowest first.
STEPS = (
    *(Amount.of(1, sides) for sides in range(2, 13, 2)),
    *(Amount.of(1, 12) + Amount.of(1, sides) for sides in (2, 4)),
)
STEPS_HINT = 'the dice are "d2", "d4" and so on to "d12", then "d12+d2" and "d12+d4"'

Pool = tuple[int, ...]  # the sides of each die, in the order they are read out


def pool_of(*steps: Amount) -> Pool:
    return tuple(dice.sides for step in steps for dice in step.dice for _ in range(dice.count))


def pool_text(pool: Pool) -> str:
    """Such as "d10 + d6"."""
    return " + ".join(f"d{sides}" for sides in pool)


def step_text(step: Amount) -> str:
    """Such as "d8" or "d12+d2"."""
    return pool_text(pool_of(step)).replace(" ", "")


def step_named(text: str) -> Amount | None:
    """The step for "d8", "1D8" or "d12 + d2"."""
    name = "+".join(die.strip().removeprefix("1") for die in text.lower().split("+"))
    return next((step for step in STEPS if step_text(step) == name), None)


def lowest(steps: Iterable[Amount]) -> Amount:
    return min(steps, key=lambda step: sum(pool_of(step)))


@dataclass(frozen=True, slots=True)
class Pools:
    casting: Pool
    drain: Pool

    def on_ley_lines(self, lines: int, rules: ArsRules) -> "Pools":
        extra = pool_of(rules.ley_die) * lines
        return Pools(self.casting + extra, self.drain + extra)


def pools(techniques: Iterable[Amount], forms: Iterable[Amount], attribute: Amount) -> Pools:
    technique, form = lowest(techniques), lowest(forms)
    return Pools(pool_of(technique, form), pool_of(lowest((technique, form)), attribute))


def level_difficulty(level: int) -> int:
    return BASE_DIFFICULTY + DIFFICULTY_PER_LEVEL * level


def difficulty(spell: Spell, level: int | None = None) -> int:
    """Of a spell, a tier or a reversed form, cast at its own level or at `level`."""
    level = spell.level if level is None else level
    if spell.difficulty is None:
        return level_difficulty(level)
    return max(1, spell.difficulty + DIFFICULTY_PER_LEVEL * (level - spell.level))


def ladder_name(against: int) -> str | None:
    """Such as "Hard" for 11; None between two rungs."""
    return next((name for name, rung in LADDER.items() if rung == against), None)


def wounds(drain_total: int, against: int, rules: ArsRules) -> int:
    shortfall = against - drain_total
    if shortfall <= 0:
        return 0
    if isinstance(rules.wounds, int):
        return rules.wounds
    return (shortfall + 1) // 2 if rules.wounds == "half" else shortfall


@dataclass(frozen=True, slots=True)
class ArsOdds:
    difficulty: int
    success: Fraction
    wounded: Fraction  # the chance that the drain roll fails
    mean_wounds: Fraction
    dying: Fraction  # the chance that the Wounds reach what is left of the caster's life


def odds(
    dice: Pools, against: int, rules: ArsRules, bonus: int = 0, life_left: int = USUAL_LIFE
) -> ArsOdds:
    """`bonus` is added to the casting roll alone."""
    hits = sum(count for total, count in ways(dice.casting).items() if total + bonus >= against)
    misses = {total: count for total, count in ways(dice.drain).items() if total < against}
    harm = sum(count * wounds(total, against, rules) for total, count in misses.items())
    drains = ways(dice.drain).items()
    deaths = sum(count for total, count in drains if wounds(total, against, rules) >= life_left)
    return ArsOdds(
        difficulty=against,
        success=Fraction(hits, prod(dice.casting)),
        wounded=Fraction(sum(misses.values()), prod(dice.drain)),
        mean_wounds=Fraction(harm, prod(dice.drain)),
        dying=Fraction(deaths, prod(dice.drain)),
    )


@lru_cache(maxsize=1024)
def ways(pool: Pool) -> Mapping[int, int]:
    """How many of the pool's rolls give each total."""
    if not pool:
        return {0: 1}
    totals: Counter[int] = Counter()
    for total, count in ways(pool[:-1]).items():
        for face in range(1, pool[-1] + 1):
            totals[total + face] += count
    return totals
