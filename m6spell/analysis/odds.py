"""A spell's odds as the bars of a chart."""

from dataclasses import dataclass
from fractions import Fraction

from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.grimoire import Grimoire
from m6spell.model.spell import Spell
from m6spell.output.runs import capitalized
from m6spell.output.view.casting import Casting, percent
from m6spell.rules import ars, casters, monstrous6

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


def odds_chart(spell: Spell, grimoire: Grimoire, caster: Caster | None) -> Chart:
    settings = grimoire.settings
    is_ars = settings.system == "ars"
    title = "Odds of casting it" if is_ars else "Odds through the day"
    if caster:
        note = f"For {capitalized(caster.name)}"
    elif is_ars:
        dice = dict.fromkeys((*TECHNIQUES, *FORMS, *ars.DRAIN_ATTRIBUTES.values()), DIE)
        caster, note = ArsCaster("a mage", "mage", dice, dice), "For a d8 in every Art"
    else:
        attributes = dict.fromkeys(settings.magic.values(), ATTRIBUTE)
        caster = Monstrous6Caster("a caster", attributes, dict.fromkeys(settings.magic, SKILL))
        note = f"For attribute {ATTRIBUTE} and skill {SKILL}"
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
