"""The caster and the spell that a request names."""

from dataclasses import replace

from m6spell import project
from m6spell.cli.guidelines import own_guidelines
from m6spell.cli.play.request import Request
from m6spell.cli.terminal import show_diagnostics, stop_for
from m6spell.language.guidelines import guideline_meant
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import SYSTEM_NAMES, ArsRules, Settings
from m6spell.model.spell import Spell
from m6spell.rules.ars_casting import at_difficulty, wild_spell
from m6spell.rules.casters import find_caster, system_of
from m6spell.rules.casting import Casting, Chosen, choose, refusal
from m6spell.rules.ladder import worded_by
from m6spell.rules.stretching import stretched

SYSTEM_FLAGS = {
    "monstrous6": ("magic", "pay", "skill", "attempt", "tries"),
    "ars": ("wild", "arts", "difficulty", "ley", "drain_roll", "technique", "form"),
}


def named_caster(request: Request) -> tuple[Caster, Settings]:
    """From the settings alone: a rest or a wild casting needs no spell file."""
    settings = loaded_settings(request)
    caster = find_caster(settings, request.caster or "")
    system = system_of(caster)
    foreign = foreign_flags(request, system)
    if request.system not in (None, system):
        foreign.append(f"--system {request.system}")
    if foreign:
        message = f"{caster.name} casts under the {SYSTEM_NAMES[system]} rules"
        raise refusal("wrong-system", message, f"leave out {foreign[0]}")
    return caster, settings


def loaded_settings(request: Request) -> Settings:
    settings = project.load_settings(request.project)
    show_diagnostics(settings.diagnostics)
    return settings.value


def loaded_project(request: Request) -> project.Project:
    chosen = {"caster": request.caster} if request.caster else {}
    return project.load(request.project, project.Choices(print=chosen), pictures=False)


def named_spell(request: Request, caster: Caster) -> tuple[Chosen, Grimoire]:
    """Only a mistake in that spell stands in its way."""
    loaded = loaded_project(request)
    try:
        chosen = choose(loaded.grimoire, caster, request.spell or "", request.tier, request.reverse)
    except M6SpellError as problem:  # what could not be read may be the very spell
        causes = dict.fromkeys((*loaded.left_out, *loaded.errors))
        raise M6SpellError(*causes, *problem.diagnostics) from None
    stop_for([each for each in loaded.about_spells([chosen.spell]) if each.severity == "error"])
    file = chosen.spell.span and chosen.spell.span.file
    show_diagnostics([each for one in loaded.sources if one.name == file for each in one.notices])
    return chosen, loaded.grimoire


def named_casting(request: Request, chosen: Chosen, caster: Caster, settings: Settings) -> Casting:
    if request.difficulty is not None and isinstance(caster, ArsCaster):
        return at_difficulty(chosen.form, caster, settings, request.difficulty)
    return Casting(stretched(chosen.form, request.stretch, chosen.spell), request.level)


def wild_casting(request: Request, caster: ArsCaster, rules: ArsRules, usual: int = 0) -> Spell:
    """`usual` is the difficulty, if the request has neither one nor a design."""
    arts = request.arts or (TECHNIQUES[0], FORMS[0])
    if not request.guideline:
        return wild_spell(caster, arts, request.difficulty or request.stretch or usual, rules)
    own = own_guidelines(request.project)
    guideline = guideline_meant(own, arts, request.guideline, request.base)
    stretch = replace(request.stretch, base=request.base or int(guideline.base))
    return worded_by(wild_spell(caster, arts, stretch, rules), guideline)


def foreign_flags(request: Request, system: str) -> list[str]:
    """The flags given that belong to the other system."""
    return request.given(*SYSTEM_FLAGS["ars" if system == "monstrous6" else "monstrous6"])
