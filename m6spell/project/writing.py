"""Putting one file on disk in steps that can be taken back. Only `applying` takes them."""

import filecmp
import os
import shutil
import stat
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path

from m6spell.language.compile import slug
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error
from m6spell.project.change import Edit
from m6spell.project.finding import real

COPY_ENDING = ".bak"
LONGEST_NAME_BYTES = 100
ADVICE = "check that it and its folder allow writing, the disk has room and no program has it open"


@dataclass
class Replacement:
    edit: Edit
    target: Path
    spare: Path | None = None  # the old file, to go back to
    copy: Path | None = None  # where the old file stays for good
    in_place: bool = False  # so that it keeps its owner and its hard links
    is_applied: bool = False

    @classmethod
    def of(cls, edit: Edit) -> "Replacement":
        file = edit.file
        return cls(edit, real(file.parent) / file.name if _is_link_itself(edit) else real(file))

    @property
    def draft(self) -> Path:
        return _beside(self.target, "new")

    def prepare(self) -> None:
        """Puts the new file beside the old, which stays as it is."""
        edit, target = self.edit, self.target
        old = None
        if not (_is_link_itself(edit) and os.path.islink(target)):
            with suppress(FileNotFoundError):
                old = target.stat()
        if old and not stat.S_ISREG(old.st_mode):
            kind = "a folder" if stat.S_ISDIR(old.st_mode) else "not an ordinary file"
            raise OSError(0, f"it is {kind}")
        if old and not old.st_mode & stat.S_IWUSR:
            raise OSError(0, "it is read-only")
        _create(self.draft, 0o600 if old else 0o777 if edit.is_program else 0o666)
        with self.draft.open("wb") as stream:
            stream.write(edit.after or b"")
            if old or edit.kind != "output":
                stream.flush()
                os.fsync(stream.fileno())
        if not old:
            return
        self.spare = _create(_beside(target, "old"), 0o600)
        shutil.copyfile(target, self.spare)
        for file in (self.spare, self.draft):
            with suppress(OSError):  # a memory stick has no permissions to set
                shutil.copystat(target, file)
        os.utime(self.draft)
        new = self.draft.stat()
        is_shared = old.st_nlink > 1 or (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid)
        self.in_place = edit.kind == "own" and is_shared
        if edit.keep:
            self.copy = _copy_name(target)
            if not os.path.lexists(self.copy):
                self.spare = self.spare.rename(self.copy)

    def apply(self) -> None:
        """The draft goes in the same step or after it, so one that is left is still to be done."""
        if self.edit.after is None:
            self.target.unlink(missing_ok=True)
        elif self.in_place:
            with self.target.open("r+b") as stream:
                self.is_applied = True
                stream.write(self.edit.after)
                stream.truncate()
                stream.flush()
                os.fsync(stream.fileno())
        else:
            self.draft.replace(self.target)
        self.is_applied = True
        self.draft.unlink(missing_ok=True)

    def undo(self) -> bool:
        """Whether the file is as it was. If not, its spare is left."""
        try:
            if self.is_applied and self.spare is None:
                self.target.unlink(missing_ok=True)
            elif self.is_applied and self.spare and self.in_place:
                shutil.copyfile(self.spare, self.target)
            elif self.is_applied and self.spare:
                self.spare.replace(self.target)
        except OSError:
            with suppress(OSError):
                self.spare = self.spare and self.set_aside(self.spare)
            return False
        self.copy = None
        self.tidy()
        return True

    def set_aside(self, file: Path) -> Path:
        """Keeps a draft or a spare for good, as a copy of the target."""
        copy = _copy_name(self.target, file)
        return copy if os.path.lexists(copy) else file.rename(copy)

    def tidy(self) -> None:
        for file in {self.draft, self.spare or _beside(self.target, "old")} - {self.copy}:
            with suppress(OSError):
                file.unlink()


@contextmanager
def folder_made(folder: Path) -> Iterator[None]:
    """Those folders that had to be made are removed again, if nothing is put in them."""
    missing = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    try:
        try:
            if missing:
                folder.mkdir(parents=True, exist_ok=True)
            folder.stat()
        except OSError as problem:
            raise M6SpellError(cannot_write(folder, problem)) from problem
        yield
    finally:
        for each in missing:
            with suppress(OSError):
                each.rmdir()


def make_durable(folder: Path) -> None:
    """After this, a power cut undoes none of the renames in the folder. Windows has no way to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def cannot_write(file: Path, problem: OSError, *, is_undone: bool = True) -> Diagnostic:
    result = ", so nothing was changed" if is_undone else ""
    message = f"this cannot be written{result}: {problem.strerror or problem}"
    return error("cannot-write", message, Span(str(file)), ADVICE)


def _is_link_itself(edit: Edit) -> bool:
    """A symbolic link is written through, unless it is deleted or stands for a record."""
    return edit.kind == "record" or edit.after is None


def _beside(file: Path, role: str) -> Path:
    """Always the same name, so that the next write clears what a killed one left."""
    return file.with_name(f".m6spell-{sha256(os.fsencode(file.name)).hexdigest()[:16]}-{role}.tmp")


def _create(file: Path, mode: int) -> Path:
    file.unlink(missing_ok=True)
    file.touch(mode, exist_ok=False)
    return file


def _copy_name(file: Path, holding: Path | None = None) -> Path:
    """The first that is free, or that holds the very same bytes already."""
    numbers = (f".{number}" if number > 1 else "" for number in count(1))
    names = (file.with_name(f"{file.name}{number}{COPY_ENDING}") for number in numbers)
    return next(
        name
        for name in names
        if not os.path.lexists(name)
        or (os.path.isfile(name) and filecmp.cmp(holding or file, name, False))
    )


def file_stems(names: Iterable[str]) -> Iterator[str]:
    """Safe on every system, and different even where case or accents do not count."""
    from pathvalidate import sanitize_filename

    uses: Counter[str] = Counter()
    for name in names:
        stem = sanitize_filename(
            slug(name),
            max_len=LONGEST_NAME_BYTES,
            fs_encoding="utf-8",
            reserved_name_handler=lambda refusal: f"{refusal.reserved_name}-spell",
        )
        uses[stem.casefold()] += 1
        number = uses[stem.casefold()]
        yield f"{stem}_{number}" if number > 1 else stem  # no slug has a _
