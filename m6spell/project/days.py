"""A caster's day, kept beside m6spell.toml and changed by one command at a time."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from m6spell.files import decode, read_file
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import M6SpellError, Span, error
from m6spell.model.grimoire import name_key
from m6spell.project.finding import settings_file
from m6spell.project.writing import ADVICE, write_files
from m6spell.rules.day import Day, History
from m6spell.rules.day_file import damaged, read_day_and_history, write_day

if TYPE_CHECKING:
    from filelock import BaseFileLock

WAIT_SECONDS = 30


@dataclass(frozen=True)
class SavedDay:
    """A day that no other command can change until the `with` block ends."""

    caster: Caster
    file: Path
    day: Day
    history: History
    _lock: "BaseFileLock"

    def save(self, day: Day, history: History) -> None:
        if _read(self.file) != (self.day, self.history):
            message = f"another command changed {self.caster.name}'s day, so this one was not saved"
            raise M6SpellError(error("day-changed", message, Span(str(self.file)), "run it again"))
        if (day, history) != (self.day, self.history):
            text = write_day(self.caster.name, day, history)
            write_files({self.file: text.encode()}, keep_links=True)

    @contextmanager
    def unlocked(self) -> Iterator[None]:
        """For a question, which can wait a long time for its answer."""
        self._lock.release()
        yield
        _acquire(self._lock, self.file)


def saved_day(paths: Sequence[Path], caster: Caster) -> Day:
    """The day as it stands, to look at."""
    return _read(_file(paths, caster))[0]


def saved_history(paths: Sequence[Path], caster: Caster) -> tuple[Day, History]:
    return _read(_file(paths, caster))


@contextmanager
def locked_day(paths: Sequence[Path], caster: Caster) -> Iterator[SavedDay]:
    from filelock import SoftFileLock

    file = _file(paths, caster)
    # This kind leaves no file behind, and is taken over from a command that was killed.
    lock = SoftFileLock(file.with_name(f".{file.name}.lock"), timeout=WAIT_SECONDS)
    _acquire(lock, file)
    try:
        yield SavedDay(caster, file, *_read(file), lock)
    finally:
        lock.release()


def day_file_name(caster_name: str) -> str:
    """Safe on every system, and different for every caster."""
    from pathvalidate import is_valid_filename

    key = name_key(caster_name)
    stem = re.sub(r"[^a-z0-9_]+", "-", key)[:40].strip("-") or "caster"
    if stem != key or not is_valid_filename(stem):
        stem += "+" + sha256(key.encode()).hexdigest()[:8]
    return f"{stem}.day.json"


def _file(paths: Sequence[Path], caster: Caster) -> Path:
    return (settings_file(paths) or Path()).parent / day_file_name(caster.name)


def _acquire(lock: "BaseFileLock", file: Path) -> None:
    try:
        lock.acquire()
    except TimeoutError:
        message = f"another command has held this day for {WAIT_SECONDS} seconds"
        hint = f"let it finish, then run this one again; if there is none, delete {lock.lock_file}"
        raise M6SpellError(error("day-busy", message, Span(str(file)), hint)) from None
    except OSError as problem:
        message = f"this file cannot be written, so nothing was changed: {problem.strerror}"
        raise M6SpellError(error("cannot-write", message, Span(str(file)), ADVICE)) from problem


def _read(file: Path) -> tuple[Day, History]:
    if not os.path.lexists(file):
        return Day(), ()
    data = read_file(file)
    try:
        source = decode(data, str(file))
    except M6SpellError:
        raise damaged(Span(str(file)), "it is not text") from None
    return read_day_and_history(source)
