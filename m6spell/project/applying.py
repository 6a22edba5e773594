"""The one way that a file is written: `apply` does all of a Change, or none of it.

Every new file is first put beside the old. A journal then lists them, and they are renamed into
place. If the program is killed among the renames, whoever comes next does the rest.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from m6spell import edition
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error, notice, warning
from m6spell.project.change import Change, Edit, stale
from m6spell.project.finding import project_folder, real
from m6spell.project.locking import locked
from m6spell.project.writing import (
    COPY_ENDING,
    Replacement,
    cannot_write,
    folder_made,
    make_durable,
)

T = TypeVar("T")
JOURNAL = ".m6spell-journal"


def perform(paths: Sequence[Path], operation: Callable[[], Change[T]]) -> Change[T]:
    """Makes a change and applies it with no other in between, so that it is never out of date."""
    folder = project_folder(paths)
    with locked(folder):
        finished = finish_interrupted([folder])
        change = operation()
        return replace(change, notices=(*finished, *change.notices, *apply(change)))


def apply(change: Change[Any]) -> tuple[Diagnostic, ...]:
    """Gives a notice of any copies kept. Raises M6SpellError, with every file as it was, if one
    has changed since it was read, lies behind a link out of the project, or cannot be written.
    """
    if not change.edits:
        return ()
    home = change.home
    # Records come last: one that is ahead of its spells would make the next merge wrong.
    files = sorted(map(Replacement.of, change.edits), key=lambda each: each.edit.kind == "record")
    for each in files:
        _refuse_to_leave(home, each)
    checked = [each for each in files if each.edit.kind != "output"]
    # With no m6spell.toml, a folder below may be another command's whole project.
    below = {each.target.parent for each in checked if each.target.is_relative_to(home)}
    homes = sorted({home, *(project_folder([x]) for x in below - {home} if os.path.isdir(x))})
    with ExitStack() as stack:
        for folder in homes:
            stack.enter_context(locked(folder))
        finished = finish_interrupted(homes)
        for folder in dict.fromkeys(each.target.parent for each in files):
            stack.enter_context(folder_made(folder))
        _write(home, files, checked)
        for folder in {each.target.parent for each in checked}:
            make_durable(folder)
    return (*finished, *_copies([each for each in files if each.copy]))


def _refuse_to_leave(home: Path, file: Replacement) -> None:
    """A file that the author named elsewhere is theirs to name, but not one that a link names."""
    path = file.edit.file
    is_elsewhere = not Path(os.path.abspath(path)).is_relative_to(home)  # noqa: PTH100
    if not (file.target.is_relative_to(home) or (is_elsewhere and not os.path.islink(path))):
        message = f"this is a link out of the project, to {file.target}, so nothing was changed"
        hint = "put the file itself in its place, or run the command on that one"
        raise M6SpellError(error("outside-project", message, Span(str(path)), hint))


def _write(home: Path, files: list[Replacement], checked: list[Replacement]) -> None:
    listed = [each for each in checked if each.target.is_relative_to(home)]
    journal = None
    current = files[0]
    try:
        for current in files:
            current.prepare()
        if listed[1:] or any(each.in_place for each in listed):
            entries = json.dumps([_entry(home, each) for each in listed]).encode()
            current = journal = Replacement.of(Edit(home / JOURNAL, None, entries, "record"))
            journal.prepare()
        for current in checked:  # at the last moment, since an author's editor takes no lock
            if _now(current) != current.edit.before:
                raise stale("this file", current.edit.file)
        for current in (journal, *files) if journal else files:
            current.apply()
        edition.keep(each.target for each in files)
    except BaseException as problem:  # Ctrl+C too
        stuck = [each for each in reversed(files) if not each.undo()]
        if journal:
            journal.undo()
        if isinstance(problem, edition.NotKeptError):
            reason, hint = problem.args
            message = f"{reason}, so nothing was changed"
            raise M6SpellError(error("cannot-write", message, hint=hint)) from problem
        if isinstance(problem, OSError):
            raise M6SpellError(*_failure(current, problem, stuck)) from problem
        raise
    for each in files:
        each.tidy()
    if journal:
        journal.undo()


def _now(file: Replacement) -> bytes | None:
    if file.edit.kind == "record" and os.path.islink(file.target):
        return None
    return file.target.read_bytes() if os.path.isfile(file.target) else None


def _entry(home: Path, file: Replacement) -> dict[str, Any]:
    return {
        "file": file.target.relative_to(home).as_posix(),
        "before": _checksum(file.edit.before),
        "after": _checksum(file.edit.after),
        "is_record": file.edit.kind == "record",
        "in_place": file.in_place,
    }


def _checksum(data: bytes | None) -> str | None:
    return None if data is None else sha256(data).hexdigest()


def finish_interrupted(folders: Iterable[Path]) -> tuple[Diagnostic, ...]:
    """Completes a change that was killed half done. Whatever reads a project calls this first."""
    said: list[Diagnostic] = []
    for folder in folders:
        if os.path.isfile(journal := folder / JOURNAL):
            try:
                with locked(real(folder)):
                    said += _finish(real(folder)) if os.path.isfile(journal) else ()
            except OSError as problem:
                raise M6SpellError(cannot_write(journal, problem, is_undone=False)) from problem
    return tuple(said)


def _finish(home: Path) -> Iterator[Diagnostic]:
    listed = list(_listed(home))
    waiting = [(file, entry) for file, entry in listed if os.path.lexists(file.draft)]
    # A change that had not begun was never reported as done, and is dropped.
    has_begun = len(waiting) < len(listed) or any(
        entry["in_place"] or _checksum(_now(file)) == entry["after"] for file, entry in waiting[:1]
    )
    is_whole = True
    for file, entry in waiting if has_begun else ():
        now = _checksum(_now(file))
        if _checksum(file.edit.after) != entry["after"] or (entry["is_record"] and not is_whole):
            is_whole = False
        elif now in (entry["before"], entry["after"]):
            file.apply()
        elif entry["in_place"]:  # it may be half written
            whole = Replacement.of(replace(file.edit, keep=True))
            whole.prepare()
            whole.apply()
            yield from _copies([whole])
        else:
            is_whole = False
            copy = file.edit.after is not None and file.set_aside(file.draft)
            message = "a change was stopped before it reached this file, which was edited since"
            hint = f"as the change would have left it, it is in {copy.name}" if copy else None
            yield warning("interrupted", message, Span(str(file.target)), hint)
    for file, _ in listed:
        file.tidy()
    Replacement.of(Edit(home / JOURNAL, None, None)).apply()


def _listed(home: Path) -> Iterator[tuple[Replacement, dict[str, Any]]]:
    """A journal may come with someone else's project, so it reaches no file outside."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        for written in json.loads((home / JOURNAL).read_bytes()):
            entry = {key: written[key] for key in ("before", "after", "is_record", "in_place")}
            target = home / written["file"]
            kind: Any = "record" if entry["is_record"] else "own"
            file = Replacement.of(Edit(target, None, entry["after"] and b"", kind))
            if file.target == target and target.is_relative_to(home) and ".." not in target.parts:
                if entry["after"] and os.path.isfile(file.draft) and not file.draft.is_symlink():
                    file.edit = replace(file.edit, after=file.draft.read_bytes())
                file.in_place = bool(entry["in_place"]) and os.path.isfile(target)
                yield file, entry


def _copies(files: list[Replacement]) -> Iterator[Diagnostic]:
    if files and (first := files[0]).copy:
        message = f"this file was replaced, and what it held is kept as {first.copy.name}"
        hint = f"{len(files):,} files were kept in all, each ending in {COPY_ENDING}"
        yield notice("copy-kept", message, Span(str(first.edit.file)), hint if files[1:] else None)


def _failure(
    failed: Replacement, problem: OSError, stuck: list[Replacement]
) -> Iterator[Diagnostic]:
    yield cannot_write(failed.edit.file, problem, is_undone=not stuck)
    for file in stuck:
        message = "this file was written already, and could not be put back as it was"
        hint = f"what it held is in {file.spare}" if file.spare else None
        yield error("cannot-write", message, Span(str(file.edit.file)), hint)
