"""What odds are wanted: for whom, and of which castings. Flags can stand in for both."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import click

from m6spell.cli.play.caster import (
    foreign_flags,
    loaded_project,
    named_caster,
    named_casting,
    named_spell,
    wild_casting,
)
from m6spell.cli.play.request import Request
from m6spell.cli.terminal import show_diagnostics, stop_for
from m6spell.language.mistake import Mistake
from m6spell.model.arts import FORMS, LADDER, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.design import GENERAL
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.limits import HIGHEST_LISTED_LEVEL
from m6spell.model.settings import SYSTEM_NAMES, Settings
from m6spell.model.spell import Listing, Spell
from m6spell.project import load_settings, saved_day
from m6spell.rules import ars, monstrous6
from m6spell.rules.ars_casting import wild_spell
from m6spell.rules.casters import known_spells, obstacle
from m6spell.rules.casting import Casting, castings, knows, refusal
from m6spell.rules.day import Day
from m6spell.rules.results import played
from m6spell.rules.stretching import stretched
from m6spell.settings import values

T = TypeVar("T")
GENERAL_BASES = range(5, 35, 5)
EXAMPLES = {
    "monstrous6": "--attribute 3 --skill 2",
    "ars": "--technique d10 --form d8 --attribute d8",
}


@dataclass(frozen=True)
class Question:
    request: Request
    settings: Settings
    caster: Caster
    day: Day
    asked: Casting | None = None  # None for all of a caster's spells at once
    others: tuple[Casting, ...] = ()  # to set beside it
    notes: tuple[str, ...] = ()


def ask(request: Request) -> Question:
    if request.caster is None:
        return _by_flags(request)
    request.refuse(("attribute", "skill", "technique", "form"), "and --caster do not go together")
    caster, settings = named_caster(request)
    question = Question(request, settings, caster, saved_day(request.project, caster))
    if request.is_wild and isinstance(caster, ArsCaster):
        return _on_the_ladder(question, caster, request.arts or ())
    if request.spell is not None:
        return _of_spell(question)
    request.refuse(["level"], "needs a spell when there is a caster")
    loaded = loaded_project(request)
    stop_for(loaded.errors)
    show_diagnostics((*loaded.about_caster(caster), *loaded.left_out))
    spells = sorted(known_spells(loaded.grimoire, caster), key=lambda spell: spell.level)
    able = tuple(
        Casting(played(each, each)) for each in spells if not obstacle(each, caster, settings)
    )
    if not able:
        message = f"{caster.name} has no spell to cast"
        raise refusal("cannot-cast", message, "m6spell check says what the caster lacks")
    return replace(question, others=able)


def _of_spell(question: Question) -> Question:
    request, caster = question.request, question.caster
    chosen, grimoire = named_spell(request, caster)
    known = knows(grimoire, caster, chosen.spell)
    others = castings(chosen.spell, caster, question.settings)
    if chosen.form.base == GENERAL and request.difficulty is None:
        strengths = (replace(request.stretch, base=base) for base in GENERAL_BASES)
        with suppress(M6SpellError):  # its duration, say, may be one that has no steps
            others += tuple(Casting(stretched(chosen.form, each)) for each in strengths)
    return replace(
        question,
        asked=named_casting(request, chosen, caster, question.settings),
        others=others,
        notes=() if known else (f"{chosen.spell.name} is not among {caster.name}'s spells.",),
    )


def _by_flags(request: Request) -> Question:
    if not (request.technique and request.form):
        request.refuse(["arts"], "needs --caster; without one, give --technique and --form")
    settings = load_settings(request.project).value
    system = request.system or _system_meant(request) or settings.system
    if foreign := foreign_flags(request, system):
        raise click.UsageError(f"{foreign[0]} is not for the {SYSTEM_NAMES[system]} rules.")
    if request.attribute is None or (system == "ars" and not (request.technique and request.form)):
        raise click.UsageError(f"Give --caster NAME, or numbers such as {EXAMPLES[system]}.")
    caster = _ars_caster(request) if system == "ars" else _monstrous6_caster(request, settings)
    question = Question(request, settings, caster, Day())
    if request.spell is not None:
        return _of_spell(question)
    if isinstance(caster, ArsCaster):
        return _on_the_ladder(question, caster, request.arts or (TECHNIQUES[0], FORMS[0]))
    spell = Spell("", 0, magic=(Listing(next(iter(settings.magic)), 0),))
    levels = tuple(Casting(spell, level) for level in range(HIGHEST_LISTED_LEVEL + 1))
    asked = Casting(spell, 1 if request.level is None else request.level)
    asked = Casting(stretched(spell, request.stretch)) if request.base else asked
    return replace(question, asked=asked, others=levels)


def _system_meant(request: Request) -> str | None:
    """Most flags belong to one system, and so does the form of the attribute."""
    if request.attribute is not None:
        return "ars" if "d" in request.attribute.lower() else "monstrous6"
    return "ars" if foreign_flags(request, "monstrous6") else None


def _on_the_ladder(question: Question, caster: ArsCaster, arts: tuple[str, ...]) -> Question:
    request = question.request
    rules = question.settings.ars if request.is_wild else replace(question.settings.ars, wild=0)
    default = LADDER["Average"] if request.level is None else ars.level_difficulty(request.level)
    asked = wild_casting(request, caster, rules, default)
    rungs = (replace(wild_spell(caster, arts, n, rules), name=name) for name, n in LADDER.items())
    asked = asked if request.caster else replace(asked, name="")
    return replace(question, asked=Casting(asked), others=tuple(map(Casting, rungs)))


def _monstrous6_caster(request: Request, settings: Settings) -> Monstrous6Caster:
    """One with the same numbers for every kind of magic."""
    text = str(request.attribute).strip()
    number = int(text) if text.isdecimal() and len(text) < 10 else text
    attribute = _read("--attribute", values.number_from(monstrous6.LOWEST_ATTRIBUTE), number)
    return Monstrous6Caster(
        "this caster",
        dict.fromkeys(settings.magic.values(), attribute),
        dict.fromkeys(settings.magic, request.skill or 0),
    )


def _ars_caster(request: Request) -> ArsCaster:
    """A mage whose general skills are the lowest of the dice given."""
    skills = {
        ars.GENERAL_SKILLS[art]: ars.lowest(_read(flag, values.cortex_die, die) for die in dice)
        for art, flag, dice in (
            (TECHNIQUES[0], "--technique", request.technique),
            (FORMS[0], "--form", request.form),
        )
    }
    attribute = _read("--attribute", values.cortex_die, request.attribute)
    return ArsCaster("this caster", "mage", {ars.DRAIN_ATTRIBUTES["mage"]: attribute}, skills)


def _read(flag: str, read: Callable[[object], T], value: object) -> T:
    try:
        return read(value)
    except Mistake as mistake:
        raise click.BadParameter(f"{mistake.message}; {mistake.hint}", param_hint=flag) from None
