"""A spell's odds as the bars of a chart."""

from dataclasses import dataclass
from fractions import Fraction

from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.output.runs import capitalized
from m6spell.output.view.casting import Casting, percent
from m6spell.rules import ars, casters, monstrous6
from m6spell.rules.ars_casting import tier_attempts
from m6spell.rules.casting import forms

ATTEMPTS = range(1, 9)
LEY_LINES = range(5)
# The caster who stands in when none is chosen.
ATTRIBUTE, SKILL, DIE = 3, 2, Amount.of(1, 8)


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    note: str
    axis: str = ""
    bars: tuple[tuple[int, str], ...] = ()  # each with its chance, such as "58%"


@dataclass(frozen=True, slots=True)
class TierRow:
    name: str
    difficulty: int
    success: str
    wounds: str | None = None


@dataclass(frozen=True, slots=True)
class TierOdds:
    note: str
    rows: tuple[TierRow, ...] = ()


def tier_odds(spell: Spell, grimoire: Grimoire, caster: Caster | None) -> TierOdds:
    """The spell and its variants, easiest first, each as the first casting of a day."""
    settings = grimoire.settings
    caster, note = _or_a_stand_in(caster, settings)
    if reason := casters.obstacle(spell, caster, settings):
        return TierOdds(reason.message)
    if isinstance(caster, ArsCaster):
        rows = [
            TierRow(each.form.name, each.difficulty, percent(odds.success), percent(odds.wounded))
            for each in tier_attempts(spell, caster, settings)
            for odds in [each.odds(0, settings.ars)]
        ]
        return TierOdds(note, tuple(rows))
    ways = ((form, casters.aptitude(form, caster, settings)) for form in forms(spell))
    rows = [
        TierRow(form.name, monstrous6.difficulty(way.level, 1), percent(chance))
        for form, way in ways
        if way
        for chance in [monstrous6.success_chance(way.attribute, way.skill, way.level, 1)]
    ]
    rows.sort(key=lambda row: row.difficulty)
    return TierOdds(f"{note}, on the day's first attempt", tuple(rows))


def _or_a_stand_in(caster: Caster | None, settings: Settings) -> tuple[Caster, str]:
    if caster:
        return caster, f"For {capitalized(caster.name)}"
    if settings.system == "ars":
        dice = dict.fromkeys((*TECHNIQUES, *FORMS, *ars.DRAIN_ATTRIBUTES.values()), DIE)
        return ArsCaster("a mage", "mage", dice, dice), "For a d8 in every Art"
    attributes = dict.fromkeys(settings.magic.values(), ATTRIBUTE)
    stand_in = Monstrous6Caster("a caster", attributes, dict.fromkeys(settings.magic, SKILL))
    return stand_in, f"For attribute {ATTRIBUTE} and skill {SKILL}"


def odds_chart(spell: Spell, grimoire: Grimoire, caster: Caster | None) -> Chart:
    settings = grimoire.settings
    is_ars = settings.system == "ars"
    title = "Odds of casting it" if is_ars else "Odds through the day"
    caster, note = _or_a_stand_in(caster, settings)
    if reason := casters.obstacle(spell, caster, settings):
        return Chart(title, reason.message)
    casting = Casting(spell, grimoire, caster)

    def chance(step: int) -> Fraction:
        if way := casting.aptitude:
            return monstrous6.success_chance(way.attribute, way.skill, way.level, step)
        assert casting.pools
        pools = casting.pools.on_ley_lines(step, settings.ars)
        return ars.odds(pools, casting.difficulty(), settings.ars).success

    axis, steps = ("Ley lines", LEY_LINES) if is_ars else ("Attempt of the day", ATTEMPTS)
    return Chart(title, note, axis, tuple((step, percent(chance(step))) for step in steps))
