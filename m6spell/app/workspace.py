"""The project that the app has open, and the little that it remembers until it stops."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from flask import current_app
from werkzeug.local import LocalProxy

from m6spell.app.shelf import Shelf
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import Diagnostic, M6SpellError, error, quoted
from m6spell.model.limits import SPELLS
from m6spell.model.settings import Settings
from m6spell.output.play.told import Told
from m6spell.project import Project, load, save
from m6spell.project.editing import SAMPLE, is_sample, save_all
from m6spell.project.finding import (
    DEFAULT_FOLDER,
    SETTINGS_FILE,
    is_spell_file,
    real,
    settings_file,
)
from m6spell.project.passages import text_of, with_passage
from m6spell.project.watching import Stamp, since, stamp
from m6spell.rules.casters import look_up
from m6spell.rules.day import Day, History

if TYPE_CHECKING:
    from m6spell.app.importing import Reading

MOST_UNDONE = 50


@dataclass(frozen=True, slots=True)
class Change:
    words: str  # such as "deleting Moth"
    texts: Mapping[Path, tuple[str, str | None]]  # each file's, before and after
    deleted: str = ""  # a spell that can go back even if the file has changed since


@dataclass(frozen=True, slots=True)
class Notice:
    words: str
    diagnostics: tuple[Diagnostic, ...] = ()
    can_undo: bool = False
    can_redo: bool = False
    next_step: tuple[str, str] | None = None  # its label and address


@dataclass
class Workspace:
    folder: Path
    changes: deque[Change] = field(default_factory=lambda: deque(maxlen=MOST_UNDONE))
    notice: Notice | None = None  # for the next page to show
    last_written: str = ""  # a spell's id
    last_caster: str = ""
    imports: dict[str, "Reading"] = field(default_factory=dict)  # by their addresses
    # Each caster's last working, with the day that it led to.
    told: dict[str, tuple[tuple[Day, History], Told]] = field(default_factory=dict)
    _plans: dict[str, str] = field(default_factory=dict)
    _lock: RLock = field(default_factory=RLock)
    _undone: Change | None = None
    _stamp: Stamp | None = None
    _shelf: Shelf | None = None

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
        with self._lock:
            now = stamp(self.paths, self._shelf.project if self._shelf else None)
            if not self._shelf or now != self._stamp:
                # The file for new spells lets a folder with none be opened.
                empty = {} if self.new_spells in now else {self.new_spells: ""}
                self._shelf = Shelf(load(self.paths, unsaved=empty))
                self._stamp = since(now, stamp(self.paths, self._shelf.project))
            return self._shelf

    @property
    def project(self) -> Project:
        return self.shelf.project

    @property
    def last_project(self) -> Project:
        """Without a look at the files, for what must keep up with typing."""
        return (self._shelf or self.shelf).project

    @property
    def title(self) -> str:
        """Never an error, since the page that shows errors has a title too."""
        return self._shelf.project.grimoire.title if self._shelf else ""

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
        party = self._shelf.project.grimoire.settings.casters if self._shelf else {}
        return self.last_caster if self.last_caster in party else None

    def caster_label(self, name: str) -> str:
        caster = self.last_project.grimoire.settings.casters[name]
        return name[:1].upper() + name[1:] + (" (sample)" if is_sample(caster) else "")

    @property
    def plans(self) -> dict[str, str]:
        if len(self._plans) > 2 * SPELLS:
            self._plans = {}
        return self._plans

    @property
    def new_spells(self) -> Path:
        return self.folder / SAMPLE

    @property
    def settings_file(self) -> Path:
        return (
            real(found.parent) / found.name
            if (found := settings_file(self.paths))
            else (self.folder / SETTINGS_FILE)
        )

    def name_of(self, file: str | Path) -> str:
        """What pages call a file."""
        return Path(os.path.relpath(file, self.folder)).as_posix()

    def file_named(self, name: str) -> Path:
        """The settings or a spell file. No name leads anywhere else, not even through a link."""
        if name == self.name_of(self.settings_file):
            file, home = self.settings_file, self.settings_file.parent
        else:
            file, home = self.folder / name, self.folder
        is_plain = "\0" not in name and not any(each[0] == "." for each in Path(name).parts)
        is_ours = file == self.settings_file or (is_plain and is_spell_file(file.name))
        if not (is_ours and real(file).is_relative_to(home)):
            message = f"{quoted(name)} is not one of this project's own files"
            raise M6SpellError(error("outside-project", message))
        return file

    def edit(self, file: Path, edited: Callable[[str], str], words: str, deleted: str = "") -> None:
        file = self.file_named(self.name_of(file))
        with self.changing([file], words, deleted):
            before = text_of(file)
            if (after := edited(before or "")) != before:
                save(file, after, over=before)

    @contextmanager
    def changing(self, files: list[Path], words: str, deleted: str = "") -> Iterator[None]:
        """Notes what the `with` block does to these files, so that it can be undone."""
        with self._lock:
            before = list(map(text_of, files))
            yield
            if (after := list(map(text_of, files))) != before:
                texts = zip((text or "" for text in before), after, strict=True)
                self.changes.append(Change(words, dict(zip(files, texts, strict=True)), deleted))

    def undo(self) -> Change:
        with self._lock:
            if not self.changes:
                raise M6SpellError(error("nothing-to-undo", "there is nothing to undo"))
            change = self.changes[-1]
            texts = change.texts
            if any(text_of(file) != after for file, (_, after) in texts.items()):
                if not change.deleted:
                    self.changes.pop()
                    message = f"{change.words} cannot be undone, as its file has changed since"
                    raise M6SpellError(error("file-changed", message))
                now = {file: text_of(file) for file in texts}
                texts = {
                    file: (with_passage(text or "", None, change.deleted), text)
                    for file, text in now.items()
                }
            save_all(texts)
            back = {file: (over or "", text) for file, (text, over) in texts.items()}
            self._undone = replace(change, texts=back)
            return self.changes.pop()

    def redo(self) -> Change:
        """Or an undo pressed by mistake would lose what was last saved."""
        with self._lock:
            if not (change := self._undone):
                raise M6SpellError(error("nothing-to-undo", "there is nothing to redo"))
            with self.changing(list(change.texts), change.words, change.deleted):
                save_all(change.texts)
            self._undone = None
            return change


workspace: Workspace = LocalProxy(lambda: current_app.extensions["workspace"])  # type: ignore[assignment]
