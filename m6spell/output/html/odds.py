"""The odds panel: its fields, and tables from the rules in which the page looks numbers up."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.settings import ArsRules, Monstrous6Rules, Settings
from m6spell.output.runs import capitalized
from m6spell.output.view.casting import Casting, percent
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


class Way(NamedTuple):
    """A kind of magic that a spell can be cast as, with the panel's fields for its roll."""

    magic: str
    level: int
    attribute: str
    skill: str


class Monstrous6Key(NamedTuple):
    lacks: str  # what keeps the caster from casting it at all
    level: int
    is_stated: bool  # the level is printed beside it, so no way may change it
    ways: tuple[Way, ...]
    has_save: bool


class ArsKey(NamedTuple):
    lacks: str
    difficulty: int
    techniques: tuple[str, ...]
    forms: tuple[str, ...]
    level: int


Key = Monstrous6Key | ArsKey


def key_of(casting: Casting, stated_level: int | None) -> Key:
    """What the page needs to look up one casting's odds."""
    spell, caster, settings = casting.spell, casting.caster, casting.grimoire.settings
    lacks = ""
    if caster and not (casting.aptitude or casting.pools):
        lacks = casters.lacked(spell, caster, settings)
    level = casting.level if stated_level is None else stated_level
    if casting.is_ars:
        return ArsKey(lacks, casting.difficulty(level), spell.techniques, spell.forms, level)
    if not isinstance(caster, Monstrous6Caster):
        return Monstrous6Key(
            lacks, level, True, (Way("", level, "attribute", "skill"),), casting.has_save
        )
    found = casters.aptitudes(spell, caster, settings)
    # As in the rules: no sliding into magic without the skill, and a tie goes to the first listed.
    listed = [each.name for each in casters.as_own_magic(spell, caster).magic]
    found = [each for each in found if each.skill_name] or found
    found.sort(key=lambda each: listed.index(each.magic))
    ways = tuple(map(_way, found))
    return Monstrous6Key(lacks, level, stated_level is not None, ways, casting.has_save)


def _way(aptitude: casters.Aptitude) -> Way:
    attribute = _field_name("attribute", aptitude.attribute_name)
    skill = _field_name("skill", aptitude.skill_name)
    return Way(aptitude.magic, aptitude.level, attribute, skill)


def _field_name(kind: str, name: str | None) -> str:
    return f"{kind} {name or ''}".strip()


def odds_panel(caster: Caster | None, keys: Collection[Key], settings: Settings) -> Panel:
    if settings.system == "ars":
        difficulties = (key.difficulty for key in keys if isinstance(key, ArsKey))
        return _ars_panel(caster, difficulties, settings.ars)
    ways = (way for key in keys if isinstance(key, Monstrous6Key) for way in key.ways)
    used = {name for way in ways for name in (way.attribute, way.skill)}
    return _monstrous6_panel(caster, used, settings.monstrous6)


def most_points(caster: Caster | None) -> int:
    if not isinstance(caster, Monstrous6Caster):
        return MOST_POINTS
    return max(MOST_POINTS, *caster.attributes.values(), *caster.skills.values(), 0)


@lru_cache(maxsize=4)
def caster_levels(most: int, rules: Monstrous6Rules) -> list[list[int]]:
    """By the rested attribute, then the skill."""
    points = range(most + 1)
    return [[monstrous6.caster_level(each, skill, rules) for skill in points] for each in points]


def _monstrous6_panel(
    caster: Caster | None, used: Collection[str], rules: Monstrous6Rules
) -> Panel:
    """With a caster, a field for each attribute and skill that is `used`; else one of each."""
    lowest = monstrous6.LOWEST_ATTRIBUTE
    fields = [Field("attribute", "Attribute", least=lowest), Field("skill", "Skill")]
    most = most_points(caster)
    if isinstance(caster, Monstrous6Caster):
        kinds = (("attribute", caster.attributes, lowest), ("skill", caster.skills, 0))
        fields = [
            Field(_field_name(kind, name), capitalized(name), value, least, most)
            for kind, values, least in kinds
            for name, value in values.items()
            if _field_name(kind, name) in used
        ]
    return Panel(
        _monstrous6_tables(most) | {"casterLevel": caster_levels(most, rules)}, tuple(fields)
    )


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
        "lowestAttribute": monstrous6.LOWEST_ATTRIBUTE,
        "difficulty": difficulty,
        "chance": [
            {against: percent(monstrous6.roll_chance(bonus, against)) for against in every}
            for bonus in bonuses
        ],
        "roll": [str(Amount.of(len(monstrous6.CASTING_DICE), 6, bonus)) for bonus in bonuses],
        "save": [monstrous6.save_difficulty(bonus, 0) for bonus in bonuses],
    }


def _ars_panel(caster: Caster | None, difficulties: Iterable[int], rules: ArsRules) -> Panel:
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
        "life": casters.life(known) if known else None,
        "general": ars.GENERAL_SKILLS,
        "difficulty": choices,
        "pairs": {f"{low} {high}": place for place, (low, high) in enumerate(pairs)},
        "pools": [[ars.pool_text(dice.casting) for dice in row] for row in ars_pools(rules)],
        "odds": {each: _ars_odds(each, rules) for both in choices.values() for each in both},
    }
    return Panel(
        tables,
        (Field("ley", "Ley lines", 0, most=MOST_LEY_LINES),),
        (*general, die("attribute", attribute, casters.drain_die(known) if known else None)),
        tuple(map(skill, ars.GENERAL_SKILLS)),
        wild,
    )


def ars_pools(rules: ArsRules) -> list[list[ars.Pools]]:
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

    return [[worded(ars.odds(dice, against, rules)) for dice in row] for row in ars_pools(rules)]
