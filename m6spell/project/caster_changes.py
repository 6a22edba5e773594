"""Changing m6spell.toml: settings, casters and their lists. Only sound settings are changed."""

import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from m6spell.model.caster import Caster
from m6spell.model.diagnostics import Diagnostic, M6SpellError, error, notice, quoted
from m6spell.model.grimoire import name_key
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.project.change import Change, text_edit
from m6spell.project.days import day_file_name, days_following
from m6spell.project.following import listed_name, meanings_in, meant_by
from m6spell.project.loading import Project
from m6spell.project.spell_changes import checked_name
from m6spell.rules import ars
from m6spell.rules.casters import find_caster, look_up, spelled
from m6spell.settings.read import read_settings
from m6spell.settings.toml_editor import setting, with_key_renamed, with_setting

Keys = tuple[str, ...]
ATTRIBUTE, SKILL, DIE = 3, 2, "d6"  # a new caster's


def set_settings(
    project: Project,
    values: Mapping[Keys, object],
    words: str,
    was: Mapping[Keys, object] | None = None,
) -> Change[None]:
    """None leaves a setting out. One that is neither as it `was` nor as asked is not replaced."""

    def edited(text: str) -> str:
        for keys, value in values.items():
            if was and keys in was and (now := setting(text, keys)) not in (was[keys], value):
                shown = "nothing" if now is None else quoted(str(now))
                message = f"{keys[-1]} was changed elsewhere, to {shown}, so yours was not saved"
                hint = "enter it again to replace that"
                raise M6SpellError(error("file-changed", message, hint=hint))
            text = with_setting(text, keys, value)
        return text

    return _changing(project, words, edited)


def add_caster(project: Project, name: str, kind: str) -> Change[str]:
    """`kind` is a system and its kind of magic or role: "monstrous6:Arcane", "ars:cleric"."""
    settings = _sound(project)
    name = _free_name(name, settings.casters)
    system, _, choice = kind.partition(":")
    if system == "ars":
        drain = ars.DRAIN_ATTRIBUTES["cleric" if choice == "cleric" else "mage"]
        skills = dict.fromkeys(ars.GENERAL_SKILLS.values(), DIE)
        values: dict[str, object] = {"role": choice, "attributes": {drain: DIE}, "skills": skills}
    elif attribute := look_up(choice, settings.magic):
        values = {"attributes": {attribute: ATTRIBUTE}, "skills": {choice: SKILL}}
    else:
        raise M6SpellError(error("unknown-magic", f"{quoted(choice)} is not a kind of magic"))
    keyed: dict[Keys, object] = {("casters", name, key): value for key, value in values.items()}
    return set_settings(project, keyed, f"adding {name}").giving(name)


def remove_caster(project: Project, name: str) -> Change[str]:
    """With their day."""
    settings = _sound(project)
    name = find_caster(settings, name).name
    values: dict[Keys, object] = {("casters", name): None}
    if spelled(settings.print.selection.caster, [name]):
        values["print", "caster"] = None
    return set_settings(project, values, f"removing {name}").giving(name)


def rename_caster(project: Project, old: str, new: str) -> Change[str]:
    """With their day. Gives the new name."""
    settings = _sound(project)
    old = find_caster(settings, old).name
    new = _free_name(new, settings.casters.keys() - {old})

    def edited(text: str) -> str:
        text = with_key_renamed(text, ["casters", old], new)
        is_chosen = spelled(settings.print.selection.caster, [old])
        return with_setting(text, ["print", "caster"], new) if is_chosen else text

    return _changing(project, f"renaming {old} to {new}", edited, {old: new}).giving(new)


def set_known(
    project: Project, caster_name: str, spells: Collection[Spell], is_known: bool
) -> Change[None]:
    """Puts spells on a caster's list, or takes them off."""
    grimoire = project.grimoire
    caster = find_caster(_sound(project), caster_name)
    changed = {spell.id: spell for spell in spells}
    names: list[str] = []
    for name in caster.spells or ():
        meant = meant_by(name, caster, grimoire)
        if is_known or all(spell.id not in changed for spell in meant):
            names.append(name)
        else:
            names += (listed_name(spell, grimoire) for spell in meant if spell.id not in changed)
        for spell in meant if is_known else ():
            changed.pop(spell.id, None)
    names += (listed_name(spell, grimoire) for spell in changed.values() if is_known)
    return _listing(project, caster, names)


def forget_listed(project: Project, caster_name: str, entry: str) -> Change[None]:
    """Takes a name off a caster's list, whether or not a spell has it."""
    caster = find_caster(_sound(project), caster_name)
    names = [name for name in caster.spells or () if name_key(name) != name_key(entry)]
    return _listing(project, caster, names)


def rewriting_settings(
    project: Project, words: str, text: str, renamed: Mapping[str, str] | None = None
) -> Change[None]:
    """A day follows its caster to a new name, and passes to nobody else."""
    file, source = project.settings_file, project.source(project.settings_file)
    before, after = project.grimoire.settings, read_settings(Source(str(file), text))
    edits = [text_edit(file, source.text if source else None, text)]
    said = []
    if after.ok:
        olds, news = before.casters, after.value.casters
        gone = [name for name in olds if not spelled(name, news)]
        come = [name for name in news if not spelled(name, olds)]
        moved = dict(renamed or _renamed([olds[x] for x in gone], [news[x] for x in come]))
        # Where the settings had a mistake, a caster who seems new may only have been unreadable.
        was_sound = not source or read_settings(source).ok
        cleared = (*gone, *(come if was_sound else ()))
        edits += days_following(file.parent, moved, cleared)
        for name in gone:
            if name not in moved and os.path.lexists(file.parent / day_file_name(name)):
                said.append(notice("day-removed", f"{name}'s day is removed with them"))
    meanings = meanings_in(project, {file: ""}, {file: text})
    return Change(words, project.folder, tuple(edits), tuple(said), meanings=meanings)


def _renamed(gone: list[Caster], come: list[Caster]) -> dict[str, str]:
    """Those who have only a new name; or one for one, if the two have the same numbers."""
    pairs: dict[str, str] = {}
    for old in gone:
        for new in come:
            is_same = replace(old, name=new.name) == new or (
                len(gone) == len(come) == 1
                and (old.attributes, old.skills) == (new.attributes, new.skills)
            )
            if is_same and old.name not in pairs and new.name not in pairs.values():
                pairs[old.name] = new.name
    return pairs


def _listing(project: Project, caster: Caster, names: list[str]) -> Change[None]:
    """An empty list is left out, unless it has comments to keep."""
    keys = ("casters", caster.name, "spells")

    def edited(text: str) -> str:
        if names == list(caster.spells or ()):
            return text
        listed = with_setting(text, keys, names)
        bare = listed if names else with_setting(listed, keys, None)
        return bare if bare.count("#") == listed.count("#") else listed

    change = _changing(project, f"changing {caster.name}'s spells", edited)
    if change.edits and setting(change.edits[0].texts[1], keys) is None:
        message = f"{caster.name} has no list now, and so may cast any spell"
        return replace(change, notices=(notice("list-follows", message),))
    return change


def _changing(
    project: Project,
    words: str,
    edited: Callable[[str], str],
    renamed: Mapping[str, str] | None = None,
) -> Change[None]:
    _sound(project)
    source = project.source(project.settings_file)
    text = edited(source.text if source else "")
    if not (after := read_settings(Source(str(project.settings_file), text))).ok:
        raise M6SpellError(*map(of_a_form, after.diagnostics))
    return rewriting_settings(project, words, text, renamed)


def _sound(project: Project) -> Settings:
    source = project.source(project.settings_file)
    if source and not (read := read_settings(source)).ok:
        raise M6SpellError(*read.diagnostics)
    return project.grimoire.settings


def _free_name(name: str, taken: Collection[str]) -> str:
    name = checked_name(name, "caster")
    if spelled(name, taken):
        raise M6SpellError(error("bad-value", "a caster needs a name that no other has"))
    return name


def of_a_form(problem: Diagnostic) -> Diagnostic:
    """A form has no lines, and no quotes."""
    hint = problem.hint and problem.hint.removesuffix(", with no quotes")
    return replace(problem, span=None, hint=hint)
