"""Checking the casters in m6spell.toml against the project's spells.

These are warnings, since a build of some of a project's files sees only some of its spells.
"""

from collections.abc import Iterator
from dataclasses import replace

from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.diagnostics import Diagnostic, M6SpellError, did_you_mean, quoted, warning
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.rules import ars
from m6spell.rules.casters import aptitude, drain_die, meant_by, obstacle, or_own_magic, spelled
from m6spell.rules.starting_spells import excess_spells
from m6spell.settings.casters import spell_entries
from m6spell.settings.toml_reader import Setting, Table, folded, read_tree


def check_casters(
    grimoire: Grimoire, source: Source, *, has_all_spells: bool = True
) -> dict[str, tuple[Diagnostic, ...]]:
    """By caster. `source` is the m6spell.toml that the grimoire's settings were read from.

    Some of a project's files are not expected to hold every caster's spells, but a name that fits
    two spells in them is still worth a warning.
    """
    entries = _table(read_tree(source).value.get("casters"))
    return {
        caster.name: tuple(
            each
            for each in _check(grimoire, caster, entry)
            if has_all_spells or each.code == "ambiguous-spell"
        )
        for caster in grimoire.settings.casters.values()
        if (entry := entries.get(folded(caster.name)))
    }


def _table(entry: Setting | None) -> Table:
    return entry.content if entry and isinstance(entry.content, dict) else {}


def _check(grimoire: Grimoire, caster: Caster, entry: Setting) -> Iterator[Diagnostic]:
    table = _table(entry)
    if isinstance(caster, ArsCaster):
        faults = list(_ars_traits(caster, entry))
    else:
        faults = list(_monstrous6_skills(grimoire, caster, _table(table.get("skills"))))
    yield from faults
    known: dict[str, Spell] = {}
    for listed in spell_entries(table):
        try:
            meant = meant_by(str(listed.plain()), grimoire, caster)
            spell = meant[0] if len(meant) == 1 else grimoire.find(str(listed.plain()))
        except M6SpellError as problem:
            for each in problem.diagnostics:
                gets = "all of them" if each.code == "ambiguous-spell" else "none"
                message = f"{each.message}, so {caster.name} gets {gets}"
                yield warning(each.code, message, listed.span, each.hint)
            continue
        if spell.id in known:
            message = f"{caster.name} has {quoted(spell.name)} twice"
            yield warning("repeated-spell", message, listed.span, "keep one")
        elif not faults and (reason := obstacle(spell, caster, grimoire.settings)):
            yield replace(reason, severity="warning", span=listed.span)
        elif not faults and isinstance(caster, Monstrous6Caster):
            yield from _unskilled(spell, caster, grimoire.settings, listed)
        known[spell.id] = spell
    if isinstance(caster, Monstrous6Caster) and caster.starting:
        for excess in excess_spells(known.values(), caster, grimoire.settings):
            message = (
                f"{caster.name} knows {excess.spells} spells, but a starting caster with "
                f"{' and '.join(f'{name} {caster.attributes[name]}' for name in excess.attributes)}"
                f" knows {excess.allowed}"
            )
            remove = f"remove {excess.spells - excess.allowed}"
            hint = f"{remove}, or set starting = false"
            too_many = warning("too-many-spells", message, table["spells"].key.span, hint)
            yield too_many.in_the_app(f"{remove}, or untick “A starting character”")


def _unskilled(
    spell: Spell, caster: Monstrous6Caster, settings: Settings, listed: Setting
) -> Iterator[Diagnostic]:
    if (best := aptitude(spell, caster, settings)) and not best.skill_name:
        message = f"{caster.name} would cast {spell.name} with no skill: it is {best.magic} magic"
        hint = f"give {caster.name} the skill {best.magic} = 0 or more"
        unskilled = warning("no-skill", message, listed.span, hint)
        unskilled = unskilled.in_the_app(f"give {caster.name} a {best.magic} skill of 0 or more")
        yield or_own_magic(unskilled, caster, settings)


def _ars_traits(caster: ArsCaster, entry: Setting) -> Iterator[Diagnostic]:
    if drain_die(caster) is None:
        needed = ars.DRAIN_ATTRIBUTES[caster.role]
        message = f"{caster.name} has no {needed}, which a {caster.role} rolls against drain"
        hint = f'add {needed} = "d6" to the attributes'
        yield warning("missing-attribute", message, entry.key.span, hint)


def _monstrous6_skills(
    grimoire: Grimoire, caster: Monstrous6Caster, skills: Table
) -> Iterator[Diagnostic]:
    magic = grimoire.settings.magic
    schools = sorted({spell.school for spell in grimoire.spells if spell.school})
    for entry in skills.values():
        name = entry.key.text
        if kind := spelled(name, magic):
            if not spelled(magic[kind], caster.attributes):
                message = f"{caster.name} has no {magic[kind]}, which governs {kind}"
                hint = f"add {magic[kind]} = 1 or more to the attributes"
                yield warning("missing-attribute", message, entry.key.span, hint)
        elif not spelled(name, schools):
            message = f"{quoted(name)} is not a kind of magic or the school of any spell"
            meant = did_you_mean(name, [*magic, *schools]) or "a new kind goes under [magic]"
            yield warning("unknown-skill", message, entry.key.span, meant)
