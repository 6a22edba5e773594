"""One casting's own design: a known spell stretched, or a General spell given its strength."""

import re
from dataclasses import dataclass, replace
from typing import Any

from m6spell.model.design import GENERAL, Magnitude
from m6spell.model.diagnostics import quoted
from m6spell.model.effect import Effect
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.spell import Spell, Stat
from m6spell.rules import ars
from m6spell.rules.casting import grows, refusal
from m6spell.rules.design import (
    MAGNITUDE,
    STEPS,
    design_of,
    difficulty_of,
    level_of,
    parameter_named,
    stepped,
)
from m6spell.rules.results import played

UNSCALED = "Words and amounts"  # a stat, where they cannot follow a new base
ARS_LEVEL = "Ars level"
# As conversion writes it: "this spell's Ars level (25)", "the Ars level of the ward (25)".
OWN_LEVEL = re.compile(rf"({ARS_LEVEL}(?: of \w+ (?:spell|ritual|effect|ward))?[*_]* \()\d+(?=\))")


@dataclass(frozen=True, slots=True)
class Stretch:
    """What is None stays as the spell has it."""

    base: int | None = None
    range: str | None = None
    duration: str | None = None
    target: str | None = None
    # Each replaces the spell's own of the same reason. An empty tuple drops them all.
    magnitudes: tuple[Magnitude, ...] | None = None

    def __bool__(self) -> bool:
        return self != Stretch()

    def over(self, spell: Spell) -> Spell:
        """The spell with this design, but still its own level."""
        given: dict[str, Any] = {name: getattr(self, name) for name in ("base", *STEPS)}
        changes = {name: value for name, value in given.items() if value}
        if self.magnitudes is not None:
            restated = {each.reason.casefold() for each in self.magnitudes}
            kept = [each for each in spell.magnitudes if each.reason.casefold() not in restated]
            changes["magnitudes"] = self.magnitudes and (*kept, *self.magnitudes)
        return replace(spell, **changes)


def stretched(form: Spell, stretch: Stretch, spell: Spell | None = None) -> Spell:
    """As it is cast. A new base brings the words and effects of the greatest tier that it reaches.

    `spell` is the form's own, if that is a tier. Raises M6SpellError if there is no design.
    """
    if not stretch:
        return form
    usual = with_base(form)
    wanted = stretch.over(usual)
    after = _ars_level(wanted)
    start = with_base(_nearest_tier(form, wanted, spell)) if stretch.base else usual
    design = design_of(start)
    before = design.ars_level if design else None
    level, difficulty = level_of(after), difficulty_of(after)
    if before:  # a level or difficulty that the author states moves with the design
        level = min(HIGHEST_LEVEL, max(0, level + start.level - level_of(before)))
        difficulty = max(1, difficulty + ars.difficulty(start) - difficulty_of(before))
    # Reaching further makes a spell harder, not stronger. A General spell's level is its strength.
    unearned = level - start.level
    if before and wanted.base != start.base:
        unearned -= level_of(_ars_level(replace(start, base=wanted.base))) - level_of(before)
    unearned *= start.base != GENERAL

    def moved(part: Spell) -> Spell:
        fields = ("base", "magnitudes", *STEPS)
        inherited = (name for name in fields if getattr(part, name) == getattr(start, name))
        return replace(
            part.variant(part.name, level),
            **{name: getattr(wanted, name) for name in inherited},
            difficulty=difficulty,
            text=OWN_LEVEL.sub(rf"\g<1>{after}", part.text),
            stats=tuple(
                Stat(x.label, str(after)) if x.label == ARS_LEVEL else x for x in part.stats
            ),
            effects=tuple(_counted_from(each, unearned) for each in part.effects),
            results=tuple(map(moved, part.results)),
        )

    cast = moved(start)
    if (
        isinstance(start.base, int)
        and wanted.base != start.base
        and not (grows(start) and int(wanted.base or 0) > start.base)
    ):
        note = f"those of base {start.base}, for the game master to adjust"
        cast = replace(cast, stats=(*cast.stats, Stat(UNSCALED, note)))
    return cast


def with_base(spell: Spell) -> Spell:
    """A spell with an Ars range, duration and target has the base that its level implies."""
    if spell.base or not all(getattr(spell, name) for name in STEPS):
        return spell
    design = design_of(replace(spell, base=1))
    if not design or design.unknown:
        return spell
    printed = (each.value for each in spell.stats if each.label == ARS_LEVEL)
    numbers = (int(text) for text in printed if text.isdecimal() and len(text) < 4)
    ars_level = next((n for n in numbers if level_of(n) == spell.level), None)
    steps = sum(each.steps for each in design.steps)
    return replace(spell, base=stepped(ars_level or MAGNITUDE * (spell.level + 1), -steps))


def _ars_level(spell: Spell) -> int:
    design = design_of(spell)
    if design and design.ars_level:
        return design.ars_level
    if design is None:
        message = f"{spell.name} has no design, so it is not known what that would add"
        hint = "give the spell a base line, or add --base; m6spell guidelines lists them"
        raise refusal("no-base", message, hint, "choose a guideline for it")
    name = design.unknown[0]
    message = f"{quoted(getattr(spell, name))} is not an Ars {name}, so there is no sum"
    choices = ", ".join(STEPS[name])
    raise refusal("unknown-step", message, f"add --{name}: {choices}", f"choose one of {choices}")


def _nearest_tier(form: Spell, wanted: Spell, spell: Spell | None) -> Spell:
    is_tier = spell and any(tier.name == form.name for tier in spell.tiers)
    whole = spell if spell and is_tier else form

    def nearness(tier: Spell) -> tuple[int, int]:
        named = (
            parameter_named(name, getattr(tier, name))
            == parameter_named(name, getattr(wanted, name))
            for name in STEPS
        )
        return int(tier.base or 0), sum(named) + (tier.magnitudes == wanted.magnitudes)

    reached = [
        tier
        for tier in (form, whole, *whole.tiers)
        if isinstance(tier.base, int) and tier.base <= int(wanted.base or 0)
        if (tier.techniques, tier.forms) == (form.techniques, form.forms)
    ]
    nearest = max(reached, key=nearness, default=form)
    return form if nearest is form else played(nearest, whole)


def _counted_from(effect: Effect, higher: int) -> Effect:
    """With its growth by spell level starting so many levels higher."""
    if not (higher and effect.scales_by("spell level")):
        return effect
    scaling = (
        step
        if step.by != "spell level"
        else replace(step, at=tuple(level + higher for level in step.at))
        if step.at
        else replace(step, after=step.after + higher)
        for step in effect.scaling
    )
    stages = (replace(x, at=x.at + higher * (x.by == "spell level")) for x in effect.stages)
    return replace(effect, scaling=tuple(scaling), stages=tuple(stages))


def wild_design(stretch: Stretch) -> tuple[Spell, int]:
    """A nameless spell of this design, and its difficulty before wild casting raises it."""
    spell = stretch.over(Spell("A wild casting", 0))
    return spell, difficulty_of(_ars_level(spell))
