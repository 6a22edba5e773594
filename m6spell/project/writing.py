"""Putting files on disk: all of them or none, under names that every system allows."""

import filecmp
import os
import shutil
import stat
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from secrets import token_hex

from m6spell.language.compile import slug
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error, notice
from m6spell.project.finding import real

COPY_ENDING = ".bak"
LONGEST_NAME_BYTES = 100
ADVICE = "check that it and its folder allow writing, the disk has room and no program has it open"


def write_files(
    contents: Mapping[Path, bytes], *, keep: Collection[Path] = (), keep_links: bool = False
) -> tuple[Diagnostic, ...]:
    """Every file is written, or M6SpellError is raised with every file as it was.

    A file keeps its permissions. One named in `keep` leaves a copy, which the notice returned
    tells of. With `keep_links`, a file also keeps its owner and its hard links.
    """
    changes = [_Change(path, real(path), data) for path, data in contents.items()]
    new_folders: list[Path] = []
    current = None
    try:
        for current in changes:
            _make_folder(current.target.parent, new_folders)
            current.prepare(keep=current.path in keep, keep_links=keep_links)
        for current in changes:
            current.apply()
    except BaseException as problem:  # Ctrl+C too
        stuck = [change for change in reversed(changes) if not change.undo()]
        for folder in reversed(new_folders):
            with suppress(OSError):
                folder.rmdir()
        if current and isinstance(problem, OSError):
            raise M6SpellError(*_failure(current, problem, stuck)) from problem
        raise
    for change in changes:
        change.tidy()
    return tuple(_copies([change for change in changes if change.copy]))


@dataclass
class _Change:
    path: Path
    target: Path  # a symbolic link is written through, not over
    data: bytes
    draft: Path | None = None  # the new file, beside the target
    spare: Path | None = None  # the old one, to go back to
    copy: Path | None = None  # where the old one stays for good
    in_place: bool = False
    is_applied: bool = False

    def prepare(self, *, keep: bool, keep_links: bool) -> None:
        old = self.target.stat() if os.path.lexists(self.target) else None
        if old and not stat.S_ISREG(old.st_mode):
            kind = "a folder" if stat.S_ISDIR(old.st_mode) else "not an ordinary file"
            raise OSError(0, f"it is {kind}")
        if old and not old.st_mode & stat.S_IWUSR:
            raise OSError(0, "it is read-only")
        self.draft = self._private_file() if old else self._hidden_name()
        with self.draft.open("wb") as stream:
            stream.write(self.data)
            if old:
                stream.flush()
                os.fsync(stream.fileno())
        if not old:
            return
        self.spare = self._private_file()
        shutil.copyfile(self.target, self.spare)
        for file in (self.spare, self.draft):
            with suppress(OSError):  # a memory stick has no permissions to set
                shutil.copystat(self.target, file)
        os.utime(self.draft)
        new = self.draft.stat()
        is_shared = old.st_nlink > 1 or (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid)
        self.in_place = keep_links and is_shared
        if keep:
            self.copy = _copy_name(self.target)
            if not os.path.lexists(self.copy):
                self.spare = self.spare.rename(self.copy)

    def apply(self) -> None:
        assert self.draft
        if self.in_place:
            with self.target.open("r+b") as stream:
                self.is_applied = True
                stream.write(self.data)
                stream.truncate()
        else:
            self.draft.replace(self.target)
            self.is_applied = True

    def undo(self) -> bool:
        """Whether the file is as it was. If not, its spare is left."""
        try:
            if self.is_applied and self.spare is None:
                self.target.unlink()
            elif self.is_applied and self.spare and self.in_place:
                shutil.copyfile(self.spare, self.target)
            elif self.is_applied and self.spare:
                self.spare.replace(self.target)
        except OSError:
            return False
        self.copy = None
        self.tidy()
        return True

    def tidy(self) -> None:
        for file in (self.draft, self.spare):
            if file and file != self.copy:
                with suppress(OSError):
                    file.unlink()

    def _hidden_name(self) -> Path:
        return self.target.with_name(f".m6spell-{token_hex(8)}.tmp")

    def _private_file(self) -> Path:
        file = self._hidden_name()
        file.touch(0o600, exist_ok=False)
        return file


def _make_folder(folder: Path, made: list[Path]) -> None:
    if not os.path.lexists(folder) and folder != folder.parent:
        _make_folder(folder.parent, made)
        folder.mkdir(exist_ok=True)
        made.append(folder)


def _copy_name(file: Path) -> Path:
    """The first that is free, or that holds the very same bytes already."""
    numbers = (f".{number}" if number > 1 else "" for number in count(1))
    names = (file.with_name(f"{file.name}{number}{COPY_ENDING}") for number in numbers)
    return next(
        name
        for name in names
        if not os.path.lexists(name) or (os.path.isfile(name) and filecmp.cmp(file, name, False))
    )


def _copies(changes: list[_Change]) -> Iterator[Diagnostic]:
    if changes and (first := changes[0]).copy:
        message = f"this file was replaced, and what it held is kept as {first.copy.name}"
        hint = f"{len(changes):,} files were kept in all, each ending in {COPY_ENDING}"
        yield notice("copy-kept", message, Span(str(first.path)), hint if changes[1:] else None)


def _failure(failed: _Change, problem: OSError, stuck: list[_Change]) -> Iterator[Diagnostic]:
    result = "" if stuck else ", so nothing was changed"
    message = f"this file cannot be written{result}: {problem.strerror or problem}"
    yield error("cannot-write", message, Span(str(failed.path)), ADVICE)
    for change in stuck:
        message = "this file was written already, and could not be put back as it was"
        hint = f"what it held is in {change.spare}" if change.spare else None
        yield error("cannot-write", message, Span(str(change.path)), hint)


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
