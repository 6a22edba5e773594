"""One spell, tier or reversed form as it is cast: under a system, perhaps by a caster."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from m6spell.language.terms import term_named
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.effect import CasterNumbers, Effect
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import Settings
from m6spell.model.spell import Listing, Spell
from m6spell.output.runs import Filling, capitalized, runs_of
from m6spell.output.view.spell import CasterView, StatLine
from m6spell.prose import Run, Table
from m6spell.rules import ars, casters, monstrous6, results
from m6spell.rules.paying import after_paying
from m6spell.rules.wording import calls_for_save

MOST_ATTEMPTS = 16  # in a table of chances
TERMS = "_terms"  # where a link to a term leads; no spell's id has an underscore


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that it is not."""
    rounded = int(chance * 100 + Fraction(1, 2))
    return f"{rounded if chance in (0, 1) else min(99, max(1, rounded))}%"


def link_target(grimoire: Grimoire, name: str, source: str | None = None) -> str | None:
    if spell := grimoire.linked(name, source):
        return spell.id
    return TERMS if term_named(grimoire, name) else None


@dataclass(frozen=True)
class Casting:
    spell: Spell
    grimoire: Grimoire
    caster: Caster | None

    @property
    def is_ars(self) -> bool:
        return self.grimoire.settings.system == "ars"

    @cached_property
    def level(self) -> int:
        return casters.spell_level(self.spell, self.caster, self.grimoire.settings)

    @cached_property
    def numbers(self) -> CasterNumbers:
        return casters.caster_numbers(self.spell, self.caster, self.grimoire.settings)

    @cached_property
    def aptitude(self) -> casters.Aptitude | None:
        if not isinstance(self.caster, Monstrous6Caster):
            return None
        return casters.aptitude(self.spell, self.caster, self.grimoire.settings)

    @cached_property
    def pools(self) -> ars.Pools | None:
        return (
            casters.pools(self.spell, self.caster) if isinstance(self.caster, ArsCaster) else None
        )

    @property
    def filling(self) -> Filling:
        return Filling(self.wording, self._link, self.working)

    def phrase(self, effect_name: str) -> str | None:
        effect = self.spell.effect(effect_name)
        return effect.phrase(self.level, self.numbers) if effect else None

    def wording(self, effect_name: str) -> str | None:
        """The phrase, and on a rested caster's card what paying for doubles does to it."""
        effect, way = self.spell.effect(effect_name), self.aptitude
        change = after_paying(effect, self.level, way) if effect and way and self.can_pay else None
        phrase = self.phrase(effect_name)
        return f"{phrase} ({change})" if change else phrase

    def working(
        self, effect_name: str, level: int | None = None, *, with_unit: bool = True
    ) -> "Working | None":
        """None for an amount that is the same whoever casts it, and as whatever class."""
        if not (effect := self.spell.effect(effect_name)):
            return None
        levels = {self.level if level is None else level}
        if level is None and effect.scales_by("spell level"):
            levels.update(each.level for each in (*self.spell.magic, *self.spell.classes))
        needs = _numbers_needed(effect)
        if not needs and len(levels) == 1:
            return None
        own = self.level if level is None else level
        return Working(self, effect, own, tuple(sorted(levels)), needs, with_unit)

    @property
    def can_pay(self) -> bool:
        """Whether the numbers are a rested caster's, which paying for doubles will lower."""
        return isinstance(self.caster, Monstrous6Caster) and not self.caster.rested

    @property
    def has_save(self) -> bool:
        return any(map(calls_for_save, self.spell.parts))

    def _link(self, name: str) -> str | None:
        return link_target(self.grimoire, name, self.spell.source)

    def difficulty(self, level: int | None = None) -> int:
        level = self.level if level is None else level
        return ars.difficulty(self.spell, level) if self.is_ars else monstrous6.difficulty(level)

    def chance(self, level: int | None = None) -> str | None:
        """The caster's, on the day's first attempt; None with no caster who can cast it."""
        against = self.difficulty(level)
        if self.pools:
            return percent(ars.odds(self.pools, against, self.grimoire.settings.ars).success)
        if best := self.aptitude:
            return percent(monstrous6.roll_chance(best.attribute + best.skill, against))
        return None

    def risk(self) -> str | None:
        """Of Wounds, for an Ars caster who can cast it."""
        if not self.pools:
            return None
        return percent(ars.odds(self.pools, self.difficulty(), self.grimoire.settings.ars).wounded)

    def result_chances(self) -> results.Chances:
        """The caster's, on the day's first attempt; empty with no caster who can cast it."""
        stated, against = self.spell.results, self.difficulty()
        if self.pools:
            return results.ars_chances(stated, self.pools, against)
        if best := self.aptitude:
            return results.monstrous6_chances(stated, best.attribute + best.skill, against)
        return {}

    def caster_view(self) -> CasterView | None:
        if self.caster is None:
            return None
        name = capitalized(self.caster.name)
        if self.aptitude:
            roll, save = roll_lines(self.aptitude)
            stats = (roll, save) if self.has_save else (roll,)
            return CasterView(name, stats, _chances(self.aptitude))
        if self.pools:
            odds = ars.odds(self.pools, self.difficulty(), self.grimoire.settings.ars)
            lines = (
                _line(
                    "Cast", ars.pool_text(self.pools.casting), f"{percent(odds.success)} success"
                ),
                _line("Drain", ars.pool_text(self.pools.drain), f"{percent(odds.wounded)} wounded"),
            )
            return CasterView(name, lines, None)
        lack = casters.lacked(self.spell, self.caster, self.grimoire.settings)
        return CasterView(name, (StatLine("Cannot cast", runs_of(f"without {lack}")),), None)


@dataclass(frozen=True, eq=False)
class Working:
    """How one printed amount came about, so that a page can work it out again."""

    casting: Casting
    effect: Effect
    level: int
    levels: tuple[int, ...]  # all that it may be cast at, by one class or another
    needs: frozenset[str]  # of the fields of CasterNumbers
    with_unit: bool


def _numbers_needed(effect: Effect) -> frozenset[str]:
    amounts = [effect.amount, effect.max or Amount(), *(step.add for step in effect.scaling)]
    sums = [part for each in (*amounts, *(x.amount for x in effect.stages)) for part in each.sums]
    needed = {
        "attribute": effect.scales_by("attribute") or any(part.attribute for part in sums),
        "skill": effect.scales_by("skill") or any(part.skill for part in sums),
        "level": effect.scales_by("caster level"),
    }
    return frozenset(name for name, is_needed in needed.items() if is_needed)


def _line(label: str, value: str, note: str = "") -> StatLine:
    return StatLine(label, (Run(value, dice=True), *runs_of(note and f" ({note})")))


def usual_aptitude(caster: Caster | None, settings: Settings) -> casters.Aptitude | None:
    """With the caster's best kind of magic, for a spell of no school."""
    if not isinstance(caster, Monstrous6Caster):
        return None
    any_spell = Spell("", 0, tuple(Listing(kind, 0) for kind in settings.magic))
    return casters.aptitude(any_spell, caster, settings)


def roll_lines(best: casters.Aptitude) -> tuple[StatLine, StatLine]:
    roll = Amount.of(len(monstrous6.CASTING_DICE), 6, best.attribute + best.skill)
    skill = f", {best.skill_name} {best.skill}" if best.skill_name else ""
    return (
        _line("Cast", str(roll), f"{best.attribute_name} {best.attribute}{skill}"),
        _line("Save difficulty", str(best.save_difficulty), f"-1 per {best.attribute_name} paid"),
    )


def _chances(best: casters.Aptitude) -> Table:
    """Up to the attempt from which only a natural 12 succeeds."""
    least = monstrous6.roll_chance(0, monstrous6.NATURAL_SUCCESS)
    rows = []
    for attempt in range(1, MOST_ATTEMPTS + 1):
        chance = monstrous6.success_chance(best.attribute, best.skill, best.level, attempt)
        label = f"{attempt}+" if chance == least else str(attempt)
        rows.append(((Run(label),), (Run(percent(chance)),)))
        if chance == least:
            break
    return Table((runs_of("Attempt"), runs_of("Chance")), tuple(rows), ("center",) * 2, series=True)
