"""What one caster brings to one spell: its level for them, and their numbers or dice."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.diagnostics import Diagnostic, M6SpellError, did_you_mean, error, quoted
from m6spell.model.dice import Amount
from m6spell.model.effect import NO_CASTER, CasterNumbers
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.settings import Settings, System
from m6spell.model.spell import Listing, Spell
from m6spell.rules import ars, monstrous6

T = TypeVar("T")


def spelled(name: str | None, names: Iterable[str]) -> str | None:
    """`name` as `names` spells it, whatever its letter case."""
    key = name_key(name)
    return next((each for each in names if name_key(each) == key), None) if key else None


def look_up(name: str | None, table: Mapping[str, T]) -> T | None:
    key = spelled(name, table)
    return None if key is None else table[key]


def find_caster(settings: Settings, name: str) -> Caster:
    """Raises M6SpellError if the settings have no such caster."""
    if caster := look_up(name, settings.casters):
        return caster
    if longer := [each for each in settings.casters if name_key(name) in name_key(each).split()]:
        hint: str | None = f"did you mean {quoted(longer[0])}? A name with spaces needs its quotes"
    elif settings.casters:
        hint = did_you_mean(name, settings.casters)
        hint = hint or f"the casters are {', '.join(settings.casters)}"
    else:
        hint = (
            "describe one in m6spell.toml, under a heading such as [casters.mira], "
            "and run m6spell in that file's folder"
        )
    unknown = error("unknown-caster", f"no caster is named {quoted(name)}", hint=hint)
    raise M6SpellError(unknown if settings.casters else unknown.in_the_app("add one under Party"))


def system_of(caster: Caster) -> System:
    return "ars" if isinstance(caster, ArsCaster) else "monstrous6"


def known_spells(grimoire: Grimoire, caster: Caster) -> tuple[Spell, ...]:
    """Those on the caster's list, in the grimoire's order; with no list, all of them."""
    every = (spell.short_name for spell in grimoire.spells)
    names = set(every if caster.spells is None else caster.spells)
    ids = {spell.id for name in names for spell in meant_by(name, grimoire, caster)}
    return tuple(spell for spell in grimoire.spells if spell.id in ids)


def meant_by(name: str, grimoire: Grimoire, caster: Caster) -> list[Spell]:
    """Of spells with one name, a caster means that of their class, or else of their magic."""
    spells, settings = grimoire.namesakes(name), grimoire.settings
    if len(spells) < 2:
        return spells

    def claim(spell: Spell) -> tuple[bool, ...]:
        skills = (spell.school, *(kind.name for kind in spell.magic))
        own_kind = caster.magic if isinstance(caster, Monstrous6Caster) else None
        return (
            not obstacle(spell, caster, settings),
            _class_listing(spell, caster) is not None,
            spelled(own_kind, (kind.name for kind in spell.magic)) is not None,
            any(spelled(skill, caster.skills) for skill in skills),
        )

    best = max(map(claim, spells))
    own = [spell for spell in spells if claim(spell) == best]
    exact = [spell for spell in own if spell in grimoire.matching(name)]
    return own if caster.spells is None else exact or own


def as_own_magic(spell: Spell, caster: Caster | None) -> Spell:
    """The spell as the one kind of magic that the caster's `magic` names, if they have one."""
    if not (isinstance(caster, Monstrous6Caster) and caster.magic):
        return spell
    listed = look_up(caster.magic, {each.name: each for each in spell.magic})
    return replace(
        spell,
        magic=(listed or Listing(caster.magic, spell.level),),
        results=tuple(as_own_magic(result, caster) for result in spell.results),
        tiers=tuple(as_own_magic(tier, caster) for tier in spell.tiers),
        reverse=spell.reverse and as_own_magic(spell.reverse, caster),
    )


@dataclass(frozen=True, slots=True)
class Aptitude:
    """How a Monstrous6 caster casts a spell as one kind of magic."""

    magic: str
    attribute_name: str
    attribute: int
    skill_name: str | None  # the school or the kind of magic; None for a caster with neither
    skill: int
    level: int  # the spell's, for this caster
    caster_level: int

    @property
    def numbers(self) -> CasterNumbers:
        return CasterNumbers(self.attribute, self.skill, self.caster_level)

    @property
    def save_difficulty(self) -> int:
        return monstrous6.save_difficulty(self.attribute, self.skill)


def aptitudes(spell: Spell, caster: Monstrous6Caster, settings: Settings) -> list[Aptitude]:
    """One for each of the spell's kinds of magic whose attribute the caster has, best first."""
    found = []
    for kind in as_own_magic(spell, caster).magic:
        attribute_name = spelled(look_up(kind.name, settings.magic), caster.attributes)
        if attribute_name is None:
            continue
        attribute = caster.attributes[attribute_name]
        skill_name = spelled(spell.school, caster.skills) or spelled(kind.name, caster.skills)
        skill = caster.skills[skill_name] if skill_name else 0
        level = (_class_listing(spell, caster) or kind).level
        rested = (caster.rested or caster).attributes[attribute_name]
        rank = caster.level or monstrous6.caster_level(rested, skill, settings.monstrous6)
        found.append(Aptitude(kind.name, attribute_name, attribute, skill_name, skill, level, rank))
    return sorted(
        found, key=lambda each: (not each.skill_name, each.level - each.attribute - each.skill)
    )


def aptitude(spell: Spell, caster: Monstrous6Caster, settings: Settings) -> Aptitude | None:
    """The caster's best way to cast the spell; None if they lack every attribute it could use."""
    return next(iter(aptitudes(spell, caster, settings)), None)


def spell_level(spell: Spell, caster: Caster | None, settings: Settings) -> int:
    """That of the caster's class, else of the kind of magic they use, else the spell's own."""
    if isinstance(caster, Monstrous6Caster) and (best := aptitude(spell, caster, settings)):
        return best.level
    return ((caster and _class_listing(spell, caster)) or spell).level


def caster_numbers(spell: Spell, caster: Caster | None, settings: Settings) -> CasterNumbers:
    """What fills in the spell's effects."""
    if isinstance(caster, Monstrous6Caster) and (best := aptitude(spell, caster, settings)):
        return best.numbers
    return CasterNumbers(level=caster.level) if caster else NO_CASTER


def art_die(caster: ArsCaster, art: str) -> Amount | None:
    """The caster's die for a Technique or Form, or else for its general skill."""
    return look_up(art, caster.skills) or look_up(ars.GENERAL_SKILLS[art], caster.skills)


def drain_die(caster: ArsCaster) -> Amount | None:
    return look_up(ars.DRAIN_ATTRIBUTES[caster.role], caster.attributes)


def life(caster: ArsCaster) -> int:
    """The Wounds that kill."""
    dice = (look_up(name, caster.attributes) or ars.USUAL_DIE for name in ars.LIFE_ATTRIBUTES)
    return caster.life or sum(ars.pool_of(*dice))


def pools(spell: Spell, caster: ArsCaster) -> ars.Pools | None:
    """None if the spell has no Arts, or the caster lacks a die that it needs."""
    techniques = [art_die(caster, art) for art in spell.techniques]
    forms = [art_die(caster, art) for art in spell.forms]
    attribute = drain_die(caster)
    if not (techniques and forms and attribute and all(techniques + forms)):
        return None
    return ars.pools(filter(None, techniques), filter(None, forms), attribute)


def obstacle(spell: Spell, caster: Caster, settings: Settings) -> Diagnostic | None:
    """Why the caster has nothing to roll for this spell, if so."""

    def cannot(reason: str, hint: str) -> Diagnostic:
        return error("cannot-cast", f"{caster.name} cannot cast {spell.name}: {reason}", hint=hint)

    def lacking(reason: str, what: str) -> Diagnostic:
        give = f"give {caster.name} {what}"
        return cannot(reason, f"{give} in m6spell.toml").in_the_app(f"{give} under Party")

    if isinstance(caster, Monstrous6Caster):
        if aptitudes(spell, caster, settings):
            return None
        kinds = " or ".join(kind.name for kind in as_own_magic(spell, caster).magic)
        reason = f"it is {kinds} magic, which needs {lacked(spell, caster, settings)}"
        return or_own_magic(lacking(reason, "that attribute"), caster, settings)
    if not (spell.techniques and spell.forms):
        hint = "give the spell a line such as arts: Creo Ignem"
        return cannot("it has no Arts", f"{hint}, or run m6spell arts --write").in_the_app(hint)
    if not all(art_die(caster, art) for art in spell.techniques + spell.forms):
        reason = f"it needs a die in {lacked(spell, caster, settings)}"
        return lacking(reason, "one of those skills")
    if not drain_die(caster):
        reason = f"a {caster.role}'s drain roll needs {ars.DRAIN_ATTRIBUTES[caster.role]}"
        return lacking(reason, "that attribute")
    return None


def lacked(spell: Spell, caster: Caster, settings: Settings) -> str:
    """What a caster who cannot cast the spell is without: "Knowledge", or "Ignem or Morph"."""
    if isinstance(caster, Monstrous6Caster):
        kinds = (kind.name for kind in as_own_magic(spell, caster).magic)
        return " or ".join(dict.fromkeys(look_up(kind, settings.magic) or kind for kind in kinds))
    if not (spell.techniques and spell.forms):
        return "the Arts"
    lacking = (art for art in spell.techniques + spell.forms if not art_die(caster, art))
    art = next(lacking, None)
    return f"{art} or {ars.GENERAL_SKILLS[art]}" if art else ars.DRAIN_ATTRIBUTES[caster.role]


def or_own_magic(problem: Diagnostic, caster: Monstrous6Caster, settings: Settings) -> Diagnostic:
    """With another way out, for a caster who is skilled in some other kind of magic."""
    kinds = [kind for kind in settings.magic if spelled(kind, caster.skills)]
    if caster.magic or not kinds:
        return problem
    kind = kinds[0]
    return replace(
        problem,
        hint=f'{problem.hint}, or the line magic = "{kind}" to make all their spells {kind}',
        app_hint=f"{problem.app_hint}, or set “Casts every spell as” to {kind}",
    )


def _class_listing(spell: Spell, caster: Caster) -> Listing | None:
    return look_up(caster.class_name, {each.name: each for each in spell.classes})
