"""Finding a project's files, with a word on each place that could not be searched.

Questions about a path go to os.path here. pathlib's raise for a name that is too long, a link that
loops or a folder that cannot be entered.
"""

import os
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from m6spell.model.diagnostics import (
    Diagnostic,
    M6SpellError,
    Outcome,
    Span,
    error,
    notice,
    warning,
)

SETTINGS_FILE = "m6spell.toml"
DEFAULT_FOLDER = Path("content")
MOST_LINKED_FOLDERS = 1000  # looked into, to tell whether a link hides anything


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def identity(path: Path) -> Hashable:
    """Equal for two names of one file, be they links or differ in letter case."""
    try:
        status = path.stat()
    except OSError:
        return real(path)
    return (status.st_dev, status.st_ino) if status.st_ino else real(path)


def roots(paths: Sequence[Path]) -> list[Path]:
    return list(paths) or [DEFAULT_FOLDER if os.path.isdir(DEFAULT_FOLDER) else Path()]


def files_in(
    folder: Path,
    is_wanted: Callable[[str], bool],
    report: list[Diagnostic],
    *,
    if_shut: Callable[[str, str, Span], Diagnostic] = warning,
    ignored: Collection[str] = (),
) -> Iterator[Path]:
    """In the same order on every system. Hidden files and folders are no part of a project."""

    def unreadable(problem: OSError) -> None:
        message = f"this folder cannot be read, so it is left out: {problem.strerror}"
        report.append(if_shut("cannot-read", message, Span(str(Path(problem.filename)))))

    def shown(names: list[str]) -> list[str]:
        visible = (name for name in names if not name.startswith(".") and name not in ignored)
        return sorted(visible, key=lambda name: (name.casefold(), name))

    def hides_files(link: Path) -> bool:
        if real(link).is_relative_to(real(folder)):
            return False
        below = islice(os.walk(link), MOST_LINKED_FOLDERS)
        return any(is_wanted(name) for _, _, names in below for name in shown(names))

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = shown(folders)
        for link in (Path(parent, name) for name in folders):
            if os.path.islink(link) and hides_files(link):
                message = "this is a link to a folder elsewhere, so it is left out"
                hint = "to read it, name it in the command as well"
                report.append(notice("linked-folder", message, Span(str(link)), hint))
        for file in (Path(parent, name) for name in shown(names) if is_wanted(name)):
            if os.path.exists(file) and not os.path.isfile(file):  # reading a pipe would never end
                message = "this is not an ordinary file, so it is left out"
                report.append(warning("cannot-read", message, Span(str(file))))
            else:
                yield file


def spell_files(paths: Sequence[Path], unsaved: Iterable[Path] = ()) -> Outcome[list[Path]]:
    """Named files, and the .spell files in and below named folders; each once."""
    files: dict[Path, Path] = {}
    report = list(_beside_content(paths))
    for root in roots(paths):
        for file in files_in(root, is_spell_file, report) if os.path.isdir(root) else [root]:
            files.setdefault(real(file), file)
    for file in unsaved:
        if is_spell_file(file.name):
            files.setdefault(real(file), file)
    named = {real(root) for root in roots(paths)}
    report = [each for each in report if not _is_named_link(each, named)]
    if not files:
        raise M6SpellError(*report, _no_spell_file(paths))
    return Outcome(list(files.values()), tuple(report))


def _is_named_link(remark: Diagnostic, named: set[Path]) -> bool:
    return remark.code == "linked-folder" and real(Path(str(remark.span))) in named


def _no_spell_file(paths: Sequence[Path]) -> Diagnostic:
    hint = "start with m6spell init, or bring in your spells with m6spell convert"
    above = None if paths else _nearest_settings(Path())
    if above and above.parent != real(Path()):
        hint = f'go to the project\'s folder first: cd "{above.parent}"'
    place = " or ".join(str(root) if root.parts else "this folder" for root in roots(paths))
    return error("no-spells", f"there is no .spell file in {place}", hint=hint)


def is_spell_file(name: str) -> bool:
    """Notepad and TextEdit add endings, and editors keep hidden copies beside a file."""
    endings = (".spell", ".spell.txt", ".spell.rtf")
    return name.lower().endswith(endings) and not name.startswith((".", "~$"))


def _beside_content(paths: Sequence[Path]) -> Iterator[Diagnostic]:
    """A content folder takes over from the spell files beside it, unless it is a project itself."""
    if paths or not os.path.isdir(DEFAULT_FOLDER) or _settings_in(DEFAULT_FOLDER):
        return
    for file in sorted(Path().glob("*")):
        if is_spell_file(file.name):
            message = f"this file is left out, because there is a folder named {DEFAULT_FOLDER}"
            hint = f"move it into {DEFAULT_FOLDER}, or give that folder another name"
            yield warning("outside-content", message, Span(str(file)), hint)


def are_all_spell_files(files: Iterable[Path], folder: Path) -> bool:
    given = set(map(real, files))
    return all(real(file) in given for file in files_in(folder, is_spell_file, []))


def settings_file(paths: Sequence[Path]) -> Path | None:
    """The nearest m6spell.toml at or above the sources."""
    found = list(dict.fromkeys(filter(None, map(_nearest_settings, roots(paths)))))
    if len(found) > 1:
        message = f"these sources belong to two projects: this one and {_shown(found[1])}"
        hint = "build each project on its own"
        raise M6SpellError(error("two-projects", message, Span(str(_shown(found[0]))), hint))
    return _shown(found[0]) if found else None


def project_folder(paths: Sequence[Path]) -> Path:
    """That of m6spell.toml, or else of the first path. A link to a file does not lead elsewhere."""
    first = roots(paths)[0]
    is_file = os.path.isfile(first) or (is_spell_file(first.name) and not os.path.isdir(first))
    folder = real(first.parent if is_file else first)
    return found.parent if (found := _nearest_settings(folder)) else folder


def whole_project(paths: Sequence[Path]) -> list[Path]:
    """Where all the spells are that could refer to those in these paths."""
    folder = project_folder(paths)
    if not _settings_in(folder):
        return list(paths)
    content = folder / DEFAULT_FOLDER
    is_inside = all(real(root).is_relative_to(real(content)) for root in roots(paths))
    return [_shown(content if is_inside else folder)]


def _nearest_settings(path: Path) -> Path | None:
    start = real(path)
    return next(filter(None, map(_settings_in, (start, *start.parents))), None)


def _settings_in(folder: Path) -> Path | None:
    """A link that leads nowhere counts, so that it is reported and not replaced by defaults."""
    candidates = (folder / SETTINGS_FILE, folder / f"{SETTINGS_FILE}.txt")
    return next((each for each in candidates if os.path.isfile(each) or os.path.islink(each)), None)


def _shown(path: Path) -> Path:
    here = real(Path())
    return path.relative_to(here) if path.is_relative_to(here) else path
