"""What casting is in both systems: which form of which spell, at what level, to what effect."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from m6spell.model import limits
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import M6SpellError, did_you_mean, error, quoted
from m6spell.model.effect import CasterNumbers, Effect
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.settings import Settings, System
from m6spell.model.spell import Spell
from m6spell.rules import amounts, results
from m6spell.rules.casters import known_spells, look_up, spell_level
from m6spell.rules.wording import effects_of

T = TypeVar("T")
MOST_DICE_ROLLED = 100 * limits.DICE  # an amount within the limit can grow past it with levels
REPEATED = re.compile(r"(?:each|.+ per|.+ for each) (?P<counted>.+)")  # an effect's name


def refusal(
    code: str, message: str, hint: str | None = None, app_hint: str | None = None
) -> M6SpellError:
    return M6SpellError(error(code, message, hint=hint).in_the_app(app_hint))


@dataclass(frozen=True, slots=True)
class Chosen:
    spell: Spell
    form: Spell  # the spell itself, one of its tiers or its reversed form


def choose(
    grimoire: Grimoire,
    caster: Caster | None,
    name: str,
    tier: str | None = None,
    reverse: bool = False,
) -> Chosen:
    """By a spell's name or id, or a tier's or reversed form's name; the caster's own come first."""
    known = {spell.id for spell in known_spells(grimoire, caster)} if caster else set()
    found = [Chosen(spell, spell) for spell in grimoire.namesakes(name)]
    named = [
        Chosen(spell, form)
        for spell in grimoire.spells
        for form in spell.variants
        if name_key(form.name) == name_key(name)
    ]
    own = [[each for each in group if each.spell.id in known] for group in (found, named)]
    matches = own[0] or own[1] or found or named
    if len(matches) > 1 and matches[0].form is not matches[0].spell:
        message = f"{len(matches)} spells have a tier or reversed form named {quoted(name)}"
        hint = "name the spell, and add --tier or --reverse"
        raise refusal("ambiguous-spell", message, hint, "choose the spell that you mean")
    spell = matches[0].spell if len(matches) == 1 else grimoire.find(name)
    matches = [each for each in matches if each.spell is spell] or [Chosen(spell, spell)]
    if reverse and spell.reverse is None:
        raise refusal("no-reverse", f"{spell.name} has no reversed form")
    form = spell.reverse if reverse and spell.reverse else matches[0].form
    return Chosen(spell, results.played(form if tier is None else _tier(spell, tier), spell))


def _tier(spell: Spell, name: str) -> Spell:
    tiers = {tier.name: tier for tier in spell.tiers}
    if tier := look_up(name, tiers):
        return tier
    hint = f"its tiers are {', '.join(tiers)}" if tiers else "it has none; --level casts it higher"
    message = f"{spell.name} has no tier named {quoted(name)}"
    raise refusal("unknown-tier", message, did_you_mean(name, tiers) or hint, "choose another")


def knows(grimoire: Grimoire, caster: Caster, spell: Spell) -> bool:
    if caster.spells is None:
        return True
    return any(known.id == spell.id for known in known_spells(grimoire, caster))


def require_known(grimoire: Grimoire, caster: Caster, spell: Spell) -> None:
    if not knows(grimoire, caster, spell):
        role = getattr(caster, "role", None)
        lacks = "has not been granted" if role == "cleric" else "does not know"
        hint = f"add it to {caster.name}'s spells in m6spell.toml"
        hint += ", or combine its Arts with --wild" if role == "mage" else ""
        raise refusal(
            "spell-not-known", f"{caster.name} {lacks} {spell.name}", hint, "tick it under Party"
        )


def too_low(form: Spell, lowest: int, level: int) -> M6SpellError:
    weaker = [f"--tier {quoted(tier.name)}" for tier in form.tiers if tier.level < form.level]
    hint = f"for a weaker casting, use {' or '.join(weaker)}" if weaker else None
    message = f"{form.name} cannot be cast at level {level}: its lowest level is {lowest}"
    return refusal("level-too-low", message, hint, "cast a weaker tier" if weaker else None)


@dataclass(frozen=True, slots=True)
class CastEffect:
    """One of a spell's effects, at the level and with the numbers of one casting."""

    effect: Effect
    level: int
    caster: CasterNumbers
    minimum_roll: int | None
    count: "CastEffect | None" = None  # how many times it is rolled: "darts", for "each dart"

    @property
    def mean(self) -> Fraction | None:
        """None while the amount waits on a number that the caster lacks."""
        if not self.effect.is_settled(self.caster):
            return None
        return amounts.mean(self.effect.amount_at(self.level, self.caster), self.minimum_roll)

    def roll(self, roll_die: amounts.RollDie) -> amounts.Rolled | None:
        """None if it is not known how many dice to roll, or there are far too many."""
        amount = self.effect.amount_at(self.level, self.caster)
        too_many = sum(abs(dice.count) for dice in amount.dice) > MOST_DICE_ROLLED
        if too_many or not self.effect.is_settled(self.caster):
            return None
        return amounts.roll(amount, roll_die, self.minimum_roll)


def cast_effects(
    form: Spell, level: int, caster: CasterNumbers, minimum_roll: int | None = None
) -> tuple[CastEffect, ...]:
    by_name = {
        each.name.casefold(): CastEffect(each.staged(level, caster), level, caster, minimum_roll)
        for each in effects_of(form)
    }

    def count_of(name: str) -> CastEffect | None:
        found = REPEATED.fullmatch(name)
        plurals = (f"{found['counted']}{ending}" for ending in ("s", "es", "")) if found else ()
        counts = (each for each in plurals if each in by_name and not REPEATED.fullmatch(each))
        return by_name.get(next(counts, ""))

    return tuple(
        replace(each, count=count_of(name)) if each.effect.amount_at(level, caster).dice else each
        for name, each in by_name.items()
    )


@dataclass(frozen=True, slots=True)
class CastResult:
    """One thing that may come of a casting. A plain success is the spell itself."""

    name: str
    form: Spell
    level: int
    caster: CasterNumbers
    effects: tuple[CastEffect, ...]


def cast_results(
    form: Spell, system: System, level: int, caster: CasterNumbers, minimum_roll: int | None = None
) -> dict[str, CastResult]:
    """By name, from worst to best."""
    forms = {results.FAILURE: form.result(results.FAILURE), results.SUCCESS: form}
    forms |= {each.name: each for each in form.results}
    return {
        name: CastResult(
            name, forms[name], level, caster, cast_effects(forms[name], level, caster, minimum_roll)
        )
        for name in results.names(form.results, system)
    }


@dataclass(frozen=True, slots=True)
class Casting:
    form: Spell
    level: int | None = None  # None for the lowest at which the caster has it


def castings(spell: Spell, caster: Caster, settings: Settings) -> tuple[Casting, ...]:
    """The spell, each higher level if it grows with them, then its tiers and reversed form."""
    own, *variants = forms(spell)
    levels = range(spell_level(spell, caster, settings) + 1, limits.HIGHEST_LISTED_LEVEL + 1)
    higher = (Casting(own, level) for level in levels if grows(spell))
    return (Casting(own), *higher, *map(Casting, variants))


def forms(spell: Spell) -> list[Spell]:
    """The spell, its tiers and its reversed form, each as it is cast."""
    return [results.played(each, spell) for each in (spell, *spell.variants)]


def grows(spell: Spell) -> bool:
    effects = (effect for part in (spell, *spell.results) for effect in part.effects)
    return any(effect.scales_by("spell level") for effect in effects)


def possible(wanted: Iterable[Casting], prepare: Callable[[Casting], T]) -> list[T]:
    """Those that can be prepared: a tier may need an Art or a magic that its spell does not."""
    prepared = []
    for casting in wanted:
        with suppress(M6SpellError):
            prepared.append(prepare(casting))
    return prepared
