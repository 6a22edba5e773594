"""An author's folder, for every face of m6spell. Nothing else finds, writes or watches its files.

Nothing here prints or asks. What stops a whole step raises M6SpellError, and leaves every file as
it was; the rest comes back as diagnostics.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from m6spell.project.building import Build, Deck, build
    from m6spell.project.converting import Converted, convert
    from m6spell.project.days import SavedDay, locked_day, saved_day
    from m6spell.project.editing import create, format_file, save
    from m6spell.project.finding import spell_files
    from m6spell.project.loading import Choices, Project, load
    from m6spell.project.playing import (
        Order,
        cast_spell,
        caster_day,
        party_day,
        rest,
        rest_all,
        settle_doubles,
        undo,
    )
    from m6spell.project.reading import load_settings
    from m6spell.project.suggesting import suggest_arts, write_arts
    from m6spell.project.updating import Destination, Update, update

__all__ = [
    "Build",
    "Choices",
    "Converted",
    "Deck",
    "Destination",
    "Order",
    "Project",
    "SavedDay",
    "Update",
    "build",
    "cast_spell",
    "caster_day",
    "convert",
    "create",
    "format_file",
    "load",
    "load_settings",
    "locked_day",
    "party_day",
    "rest",
    "rest_all",
    "save",
    "saved_day",
    "settle_doubles",
    "spell_files",
    "suggest_arts",
    "undo",
    "update",
    "write_arts",
]
# Searched in this order for a name, so that converting does not wait for what builds and plays.
_MODULES = "finding reading updating converting editing loading days playing building suggesting"


def __getattr__(name: str) -> Any:
    for each in _MODULES.split() if name in __all__ else ():
        found = getattr(import_module(f"{__name__}.{each}"), name, None)
        if found and found.__module__ == f"{__name__}.{each}":
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
