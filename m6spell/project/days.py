"""A caster's day, kept beside m6spell.toml."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from m6spell.files import decode
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import M6SpellError, Span, error
from m6spell.model.grimoire import name_key
from m6spell.project.change import Edit, held
from m6spell.project.finding import settings_file
from m6spell.rules.day import Day, History
from m6spell.rules.day_file import damaged, read_day_and_history, write_day


@dataclass(frozen=True)
class SavedDay:
    name: str  # the caster's
    file: Path
    data: bytes | None
    day: Day
    history: History

    @classmethod
    def read(cls, paths: Sequence[Path], name: str, seen: str | None = None) -> "SavedDay":
        """Refuses a day whose `version` is not the one `seen`."""
        file = (settings_file(paths) or Path()).parent / day_file_name(name)
        data = held(file)
        saved = cls(name, file, data, *_day_in(data, file))
        if seen not in (None, saved.version):
            message = f"{name}'s day has changed meanwhile, so this was not saved"
            hint = "look at the day, and do it again if it is still to do"
            raise M6SpellError(error("day-changed", message, Span(str(file)), hint))
        return saved

    @property
    def version(self) -> str:
        return sha256(self.data or b"").hexdigest()[:16]

    def edit(self, day: Day, history: History) -> Edit:
        is_same = (day, history) == (self.day, self.history)
        after = self.data if is_same else write_day(self.name, day, history).encode()
        return Edit(self.file, self.data, after)


def saved_day(paths: Sequence[Path], caster: Caster) -> Day:
    return SavedDay.read(paths, caster.name).day


def saved_history(paths: Sequence[Path], caster: Caster) -> tuple[Day, History]:
    saved = SavedDay.read(paths, caster.name)
    return saved.day, saved.history


def day_version(paths: Sequence[Path], caster: Caster) -> str:
    """For a request to say which day it was made against."""
    return SavedDay.read(paths, caster.name).version


def days_left_behind(paths: Sequence[Path], party: Iterable[str]) -> Iterator[SavedDay]:
    """By casters who were taken out of the settings in another editor. None that is damaged."""
    taken = set(map(day_file_name, party))
    for file in (settings_file(paths) or Path()).parent.glob("*.day.json"):
        if file.name not in taken and not file.is_symlink():
            with suppress(M6SpellError, ValueError, TypeError, KeyError, RecursionError):
                name = str(json.loads(held(file) or b"")["caster"])
                if day_file_name(name) == file.name:
                    yield SavedDay.read(paths, name)


def days_following(folder: Path, renamed: Mapping[str, str], cleared: Iterable[str]) -> list[Edit]:
    """For casters who get new names, and for names that are given up or newly taken."""

    def file_of(name: str) -> Path:
        return folder / day_file_name(name)

    days: dict[Path, bytes | None] = {file_of(name): None for name in (*cleared, *renamed)}
    for old, new in renamed.items():
        days[file_of(new)] = data = held(file_of(old))
        with suppress(M6SpellError):  # a damaged day moves as it is
            days[file_of(new)] = data and write_day(new, *_day_in(data, file_of(old))).encode()
    return [Edit(file, held(file), data) for file, data in days.items()]


def day_file_name(caster_name: str) -> str:
    """Safe on every system, and different for every caster."""
    from pathvalidate import is_valid_filename

    key = name_key(caster_name)
    stem = re.sub(r"[^a-z0-9_]+", "-", key)[:40].strip("-") or "caster"
    if stem != key or not is_valid_filename(stem):
        stem += "+" + sha256(key.encode()).hexdigest()[:8]
    return f"{stem}.day.json"


def _day_in(data: bytes | None, file: Path) -> tuple[Day, History]:
    if data is None:
        return Day(), ()
    try:
        source = decode(data, str(file))
    except M6SpellError:
        raise damaged(Span(str(file)), "it is not text") from None
    return read_day_and_history(source)
