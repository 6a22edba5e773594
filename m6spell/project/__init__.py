"""An author's folder, for every face of m6spell. Nothing else finds, writes or watches its files.

Nothing here prints or asks. What stops a whole step raises M6SpellError, and leaves every file as
it was; the rest comes back as diagnostics.
"""

from m6spell.project.building import Build, Deck, build
from m6spell.project.converting import Converted, Destination, convert
from m6spell.project.days import SavedDay, locked_day, saved_day
from m6spell.project.editing import create, format_file, save
from m6spell.project.finding import spell_files
from m6spell.project.loading import Choices, Project, load, load_settings
from m6spell.project.suggesting import suggest_arts, write_arts
from m6spell.project.watching import watching

__all__ = [
    "Build",
    "Choices",
    "Converted",
    "Deck",
    "Destination",
    "Project",
    "SavedDay",
    "build",
    "convert",
    "create",
    "format_file",
    "load",
    "load_settings",
    "locked_day",
    "save",
    "saved_day",
    "spell_files",
    "suggest_arts",
    "watching",
    "write_arts",
]
