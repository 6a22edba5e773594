"""The odds panel: its fields, and tables from the rules in which the page looks numbers up."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations_with_replacement

from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.settings import ArsRules
from m6spell.output.runs import capitalized
from m6spell.output.view.casting import percent
from m6spell.rules import ars, casters, monstrous6

MOST_ATTEMPTS = 30
MOST_POINTS = 12  # of an attribute or a skill, unless the caster has more
MOST_LEY_LINES = 4


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    value: int | None = None  # a number, or a die's place among the steps
    least: int = 0
    most: int = MOST_POINTS


@dataclass(frozen=True, slots=True)
class Panel:
    tables: Mapping[str, object]
    numbers: tuple[Field, ...]
    dice: tuple[Field, ...] = ()
    arts: tuple[Field, ...] = ()
    wild: int | None = None  # what wild casting adds, for those who can
    steps: list[str] = field(default_factory=lambda: [ars.step_text(each) for each in ars.STEPS])


def field_name(kind: str, name: str | None) -> str:
    return f"{kind} {name or ''}".strip()


def monstrous6_panel(caster: Caster | None, used: Collection[str]) -> Panel:
    """With a caster, a field for each attribute and skill that is `used`; else one of each."""
    lowest = monstrous6.LOWEST_ATTRIBUTE
    fields = [Field("attribute", "Attribute", least=lowest), Field("skill", "Skill")]
    most = MOST_POINTS
    if isinstance(caster, Monstrous6Caster):
        most = max(most, *caster.attributes.values(), *caster.skills.values(), 0)
        kinds = (("attribute", caster.attributes, lowest), ("skill", caster.skills, 0))
        fields = [
            Field(field_name(kind, name), capitalized(name), value, least, most)
            for kind, values, least in kinds
            for name, value in values.items()
            if field_name(kind, name) in used
        ]
    attempts = Field("attempts", "Attempts so far", 0, most=MOST_ATTEMPTS)
    return Panel(_monstrous6_tables(most), (*fields, attempts))


@lru_cache(maxsize=4)
def _monstrous6_tables(most: int) -> dict[str, object]:
    """Difficulty by level and attempts so far; the others by attribute + skill."""
    difficulty = [
        [monstrous6.difficulty(level, before + 1) for before in range(MOST_ATTEMPTS + 1)]
        for level in range(HIGHEST_LEVEL + 1)
    ]
    every = sorted({each for row in difficulty for each in row})
    bonuses = range(2 * most + 1)
    return {
        "difficulty": difficulty,
        "chance": [
            {against: percent(monstrous6.roll_chance(bonus, against)) for against in every}
            for bonus in bonuses
        ],
        "roll": [str(Amount.of(len(monstrous6.CASTING_DICE), 6, bonus)) for bonus in bonuses],
        "save": [monstrous6.save_difficulty(bonus, 0) for bonus in bonuses],
    }


def ars_panel(caster: Caster | None, difficulties: Iterable[int], rules: ArsRules) -> Panel:
    known = caster if isinstance(caster, ArsCaster) else None

    def die(name: str, label: str, step: Amount | None) -> Field:
        return Field(name, label, ars.STEPS.index(step) if step else None)

    def skill(name: str) -> Field:
        return die(name, name, casters.look_up(name, known.skills) if known else None)

    attribute = ars.DRAIN_ATTRIBUTES[known.role] if known else "Drain attribute"
    general = map(skill, dict.fromkeys(ars.GENERAL_SKILLS.values()))
    wild = None if known and known.role != "mage" else rules.wild
    choices = {against: [against, against + (wild or 0)] for against in sorted(set(difficulties))}
    pairs = list(combinations_with_replacement(range(len(ars.STEPS)), 2))
    tables = {
        "general": ars.GENERAL_SKILLS,
        "difficulty": choices,
        "pairs": {f"{low} {high}": place for place, (low, high) in enumerate(pairs)},
        "pools": [[ars.pool_text(dice.casting) for dice in row] for row in _pools(rules)],
        "odds": {each: _ars_odds(each, rules) for both in choices.values() for each in both},
    }
    return Panel(
        tables,
        (Field("ley", "Ley lines", 0, most=MOST_LEY_LINES),),
        (*general, die("attribute", attribute, casters.drain_die(known) if known else None)),
        tuple(map(skill, ars.GENERAL_SKILLS)),
        wild,
    )


def _pools(rules: ArsRules) -> list[list[ars.Pools]]:
    """Both rolls are a pair of dice, so each pair stands for both: by pair, then by ley lines."""
    pairs = (ars.pool_of(high, low) for low, high in combinations_with_replacement(ars.STEPS, 2))
    return [
        [ars.Pools(pair, pair).on_ley_lines(lines, rules) for lines in range(MOST_LEY_LINES + 1)]
        for pair in pairs
    ]


@lru_cache(maxsize=128)
def _ars_odds(against: int, rules: ArsRules) -> list[list[str]]:
    """Such as "75% 25% 0.6": success, wounded and mean Wounds."""

    def worded(odds: ars.ArsOdds) -> str:
        return f"{percent(odds.success)} {percent(odds.wounded)} {float(odds.mean_wounds):.1f}"

    return [[worded(ars.odds(dice, against, rules)) for dice in row] for row in _pools(rules)]
