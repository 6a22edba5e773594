"""Reading the [casters.NAME] tables."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, get_args

from m6spell.language.mistake import Mistake
from m6spell.model.arts import art_named
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster, Role
from m6spell.model.diagnostics import closest, did_you_mean, error, quoted
from m6spell.rules import ars, monstrous6
from m6spell.rules.casters import spelled
from m6spell.settings import values
from m6spell.settings.table_walk import Readers, Walk
from m6spell.settings.toml_reader import Setting, Table

FIELDS: Readers = {
    "class": values.text,
    "level": values.number_from(1),
    "life": values.number_from(1),
    "role": values.one_of(get_args(Role), "a role"),
    "starting": values.flag,
}
COLLECTIONS = ("attributes", "skills", "spells")
CASTER_KEYS = (*FIELDS, *COLLECTIONS)
MONSTROUS6_ONLY = {"starting": "counts starting spells", "magic": "has kinds of magic"}
ARS_SKILLS = (*ars.GENERAL_SKILLS, *dict.fromkeys(ars.GENERAL_SKILLS.values()))


def read_casters(walk: Walk, entry: Setting | None, magic: Mapping[str, str]) -> dict[str, Caster]:
    casters = {}
    entries = walk.table(entry, "a heading such as [casters.mira]")
    if nameless := [each for key, each in entries.items() if key in COLLECTIONS]:
        message, hint = "this caster has no name", "put it in the heading, as in [casters.mira]"
        walk.diagnostics.append(error("bad-value", message, nameless[0].key.span, hint))
        return {}
    for each in entries.values():
        table = walk.table(each, "a heading such as [casters.mira]")
        with walk.noting(each.key.span):
            name = values.text(each.key.text)
            casters[name] = _caster(walk, name, each, table, magic)
    return casters


def spell_entries(table: Table) -> list[Setting]:
    """One for each name on a caster's list, which may be a single name with no brackets."""
    entry = table.get("spells")
    if entry is None:
        return []
    return entry.content if isinstance(entry.content, list) else [entry]


def _caster(
    walk: Walk, name: str, entry: Setting, table: Table, magic: Mapping[str, str]
) -> Caster:
    readers = {**FIELDS, "magic": lambda value: kind_of_magic(value, magic)}
    fields = walk.fields(table, readers, also=COLLECTIONS)
    attributes = walk.table(table.get("attributes"), "attributes = { Knowledge = 3 }")
    skills = walk.table(table.get("skills"), "skills = { Arcane = 2 }")
    spells = []
    for spell in spell_entries(table):
        with walk.noting(spell.span):
            spells.append(values.text(spell.plain()))
    shared: dict[str, Any] = {
        "spells": tuple(spells) if "spells" in table else None,
        "class_name": fields.get("class"),
        "level": fields.get("level"),
    }
    if "role" not in table and not _all_dice([*attributes.values(), *skills.values()]):
        if fields.get("life"):
            message = "only Ars counts Wounds against a life, and this caster has no role"
            span = table["life"].key.span
            walk.diagnostics.append(error("unknown-setting", message, span, "delete this line"))
        attribute_name = _open_name(set(magic.values()), attributes, "unknown-attribute")
        return Monstrous6Caster(
            name,
            walk.named(attributes, attribute_name, values.number_from(monstrous6.LOWEST_ATTRIBUTE)),
            walk.named(skills, _open_name(magic, skills, "unknown-skill"), values.number_from(0)),
            starting=fields.get("starting", False),
            magic=fields.get("magic"),
            **shared,
        )
    if not closest("role", table):  # a mistyped key has been reported already
        message = f"{name} has dice for the Ars system, but no role"
        hint = 'add role = "mage" or role = "cleric"'
        walk.diagnostics.append(error("missing-role", message, entry.key.span, hint))
    for key in filter(fields.get, MONSTROUS6_ONLY):
        message = f"only Monstrous6 {MONSTROUS6_ONLY[key]}, and a caster with a role uses Ars"
        span = table[key].key.span
        walk.diagnostics.append(error("unknown-setting", message, span, "delete this line"))
    attribute_name = _open_name(ars.DRAIN_ATTRIBUTES.values(), attributes, "unknown-attribute")
    return ArsCaster(
        name,
        fields.get("role", "mage"),
        walk.named(attributes, attribute_name, values.cortex_die),
        walk.named(skills, _ars_skill, values.cortex_die),
        life=fields.get("life"),
        **shared,
    )


def kind_of_magic(value: object, kinds: Collection[str]) -> str:
    """As `kinds` spells it. Raises a Mistake."""
    name = values.text(value)
    if kind := spelled(name, kinds):
        return kind
    choices = f"choose from {', '.join(kinds)}, or add it under [magic] in m6spell.toml"
    raise Mistake(f"{quoted(name)} is not a kind of magic", did_you_mean(name, kinds) or choices)


def _all_dice(entries: list[Setting]) -> bool:
    return bool(entries) and all(
        isinstance(each.content, str) and re.match(r"1?[dD]\d", each.content) for each in entries
    )


def _open_name(used: Collection[str], given: Table, code: str) -> Callable[[str], str]:
    """Any name will do, but for a near miss of one that the rules use and the caster lacks."""
    written = [entry.key.text for entry in given.values()]
    lacking = sorted(name for name in used if not spelled(name, written))

    def read(key: str) -> str:
        name = values.text(key)
        if known := spelled(name, used):
            return known
        if meant := closest(name, lacking, values.NEAR_MISS):
            message = f"no magic uses the {code.removeprefix('unknown-')} {quoted(name)}"
            raise Mistake(message, f"did you mean {meant}?", code=code)
        return name

    return read


def _ars_skill(key: str) -> str:
    if skill := art_named(key) or spelled(key, ARS_SKILLS):
        return skill
    hint = did_you_mean(key, ARS_SKILLS) or "a caster with a role uses the Ars rules"
    message = f"{quoted(key)} is not a Technique, a Form, Ars or Morph"
    raise Mistake(message, hint, code="unknown-skill")
