"""The project that the app has open, and the little that it remembers until it stops."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

from flask import current_app
from werkzeug.local import LocalProxy

from m6spell.app.obstacles import new_obstacles
from m6spell.app.readings import Reading
from m6spell.app.shelf import Shelf
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.limits import SPELLS
from m6spell.model.settings import Settings
from m6spell.output.play.told import Told
from m6spell.project import Change, Project, load, perform, undone
from m6spell.project.editing import SAMPLE
from m6spell.project.finding import DEFAULT_FOLDER, real
from m6spell.project.watching import Stamp, since, stamp
from m6spell.rules.casters import look_up

T = TypeVar("T")
MOST_UNDONE = 50


class History(dict[str, Change[Any]]):
    """Changes that can be reversed, oldest first, each by the token that its button carries."""

    def add(self, change: Change[Any]) -> None:
        self[token_hex(8)] = change
        for token in list(self)[:-MOST_UNDONE]:
            self.pop(token, None)

    def token_of(self, change: Change[Any]) -> str | None:
        return next((token for token, each in list(self.items()) if each is change), None)


@dataclass
class Workspace:
    folder: Path
    done: History = field(default_factory=History)
    undos: History = field(default_factory=History)
    last_written: str = ""  # a spell's id
    last_caster: str = ""
    imports: dict[str, Reading] = field(default_factory=dict)  # by their addresses
    # Each caster's last working, with the version of the day that it led to.
    told: dict[str, tuple[str, Told]] = field(default_factory=dict)
    _plans: dict[str, str] = field(default_factory=dict)
    # Replaced whole and under no lock of ours, since loading may wait for the project's.
    _loaded: tuple[Shelf, Stamp] | None = None

    def __post_init__(self) -> None:
        """As for a command run in that folder, a content folder takes over."""
        content = self.folder / DEFAULT_FOLDER
        self.folder = real(content if os.path.isdir(content) else self.folder)  # noqa: PTH112

    @property
    def paths(self) -> list[Path]:
        return [self.folder]

    @property
    def shelf(self) -> Shelf:
        """As the files are now."""
        shelf, then = self._loaded or (None, None)
        now = stamp(self.paths, shelf.project if shelf else None)
        if not shelf or now != then:
            # The file for new spells lets a folder with none be opened.
            empty = {} if self.new_spells in now else {self.new_spells: ""}
            shelf = Shelf(load(self.paths, unsaved=empty), shelf.wordings if shelf else {})
            self._loaded = shelf, since(now, stamp(self.paths, shelf.project))
        return shelf

    @property
    def project(self) -> Project:
        return self.shelf.project

    @property
    def last_project(self) -> Project:
        """Without a look at the files, for what must keep up with typing."""
        return self._loaded[0].project if self._loaded else self.project

    @property
    def title(self) -> str:
        """Never an error, since the page that shows errors has a title too."""
        return self.last_project.grimoire.title if self._loaded else ""

    @property
    def settings(self) -> Settings:
        return self.project.grimoire.settings

    def caster_shown(self, name: str | None = None) -> Caster | None:
        """The one named, or else the one last named, or else the first."""
        party = self.settings.casters
        caster = look_up(name or self.last_caster, party)
        self.last_caster = caster.name if caster else ""
        return caster or next(iter(party.values()), None)

    @property
    def whose_deck(self) -> str | None:
        """The caster last named, if still there. Like the title, never an error."""
        party = self.last_project.grimoire.settings.casters if self._loaded else {}
        return self.last_caster if self.last_caster in party else None

    @property
    def plans(self) -> dict[str, str]:
        if len(self._plans) > 2 * SPELLS:
            self._plans = {}
        return self._plans

    @property
    def new_spells(self) -> Path:
        return self.folder / SAMPLE

    def name_of(self, file: str | Path) -> str:
        """What pages call a file."""
        return Path(os.path.relpath(file, self.folder)).as_posix()

    def change(
        self, operation: Callable[[Project], Change[T]], history: History | None = None
    ) -> Change[T]:
        """Its notices also tell of any spell that a caster can no longer cast."""
        before = self.settings
        change = perform(self.paths, lambda: operation(self.project))
        if change.edits:
            lost = new_obstacles(before, self.project.grimoire)
            change = replace(change, notices=(*change.notices, *lost))
            (self.done if history is None else history).add(change)
        return change

    def reverse(self, token: str, *, is_redo: bool = False) -> Change[Any]:
        """The reverse has the words of the change itself, and can be reversed in its turn."""
        source, target = (self.undos, self.done) if is_redo else (self.done, self.undos)

        def operation(project: Project) -> Change[Any]:
            if not (change := source.get(token)):
                message = f"that has been {'redone' if is_redo else 'undone'} already"
                raise M6SpellError(error("nothing-to-undo", message))
            return replace(undone(project, change), words=change.words)

        try:
            reverse = self.change(operation, target)
        except M6SpellError as problem:
            if problem.diagnostics[0].code == "file-changed":  # it would bar the way to older ones
                source.pop(token, None)
            raise
        source.pop(token, None)
        return reverse


workspace: Workspace = LocalProxy(lambda: current_app.extensions["workspace"])  # type: ignore[assignment]
