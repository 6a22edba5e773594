"""The "rules" of spells.json: the settings that printing needs, bar casters and print options."""

from collections.abc import Mapping
from typing import Any

from m6spell.language.mistake import Mistake
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.settings import ArsRules, ConvertSettings, Monstrous6Rules, Settings
from m6spell.rules.ars import step_text
from m6spell.settings import read
from m6spell.settings.table_walk import Readers


def rules_to_data(settings: Settings) -> dict[str, Any]:
    return {
        "system": settings.system,
        "magic": [{"name": kind, "attribute": name} for kind, name in settings.magic.items()],
        "advantage": settings.convert.advantage,
        "monstrous6": {
            "minimum_roll": settings.monstrous6.minimum_roll,
            "caster_level": str(settings.monstrous6.caster_level),
        },
        "ars": {
            "wild": settings.ars.wild,
            "ley_die": step_text(settings.ars.ley_die),
            "wounds": settings.ars.wounds,
        },
    }


def rules_from_data(data: Mapping[str, Any]) -> Settings:
    """From data that fits the schema. Raises M6SpellError for a value m6spell.toml would refuse."""
    return Settings(
        system=data["system"],
        magic={kind["name"]: kind["attribute"] for kind in data["magic"]},
        convert=ConvertSettings(**_fields(data, {"advantage": read.CONVERT["advantage"]})),
        monstrous6=Monstrous6Rules(**_fields(data["monstrous6"], read.MONSTROUS6)),
        ars=ArsRules(**_fields(data["ars"], read.ARS)),
    )


def _fields(data: Mapping[str, Any], readers: Readers) -> dict[str, Any]:
    fields = {}
    for key, read_value in readers.items():
        try:
            fields[key] = read_value(data[key])
        except Mistake as mistake:
            message = f"{key}, in the database's rules: {mistake.message}"
            raise M6SpellError(error(mistake.code, message, hint=mistake.hint)) from None
    return fields
