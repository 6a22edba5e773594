"""A whole project as a ZIP file, which carries it between a browser and a folder."""

import os
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, error, quoted
from m6spell.project.baseline import OF_A_FOLDER
from m6spell.project.change import Change, Edit
from m6spell.project.finding import SETTINGS_FILE, is_spell_file

OUTPUTS = "build"  # the folder beside the settings, which can be made again
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def packed(folder: Path) -> bytes:
    """Without the cache, which holds whole books that are not the author's to pass on."""
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for file in _files(folder):
            if _is_wanted(name := PurePosixPath(file.relative_to(folder).as_posix())):
                archive.writestr(str(name), file.read_bytes())
    return stream.getvalue()


def unpacking(folder: Path, data: bytes) -> Change[None]:
    """The ZIP file's project takes the place of all that is in the folder."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = _members(archive)
            new = {folder / name: _content(archive, each) for name, each in members.items()}
    except DAMAGE:
        raise _refusal("bad-document", "this is not a ZIP file, or is damaged or locked") from None
    old = {file: file.read_bytes() for file in _files(folder)}
    edits = (Edit(file, old.get(file), new.get(file)) for file in sorted({*old, *new}))
    return Change("opening a project", folder, tuple(edits))


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders.sort()
        yield from (Path(parent, name) for name in sorted(names))


def _members(archive: ZipFile) -> dict[PurePosixPath, ZipInfo]:
    """By their places in the project, which may lie in a folder of the archive."""
    named = {PurePosixPath(x.filename.replace("\\", "/")): x for x in archive.infolist()}
    files = {
        name: each
        for name, each in named.items()
        if not each.filename.endswith(("/", "\\")) and _is_wanted(name)
    }
    root = _root(list(files))
    members = {
        name.relative_to(root): each
        for name, each in files.items()
        if name.is_relative_to(root) and not _is_output(name, root)
    }
    if len(members) > limits.ARCHIVE_FILES:
        raise _too_large(f"this project has more than {limits.ARCHIVE_FILES:,} files")
    if sum(each.file_size for each in members.values()) > limits.DOCUMENT_BYTES:
        raise _too_large(f"this project is over {limits.DOCUMENT_BYTES // 1_000_000} MB, unpacked")
    for name, each in members.items():
        if each.file_size > limits.FILE_BYTES:
            raise _too_large(f"{quoted(name.name)} is over {limits.FILE_BYTES // 1_000_000} MB")
    return members


def _content(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # so that a false size unpacks no further


def _is_wanted(name: PurePosixPath) -> bool:
    """Of what is hidden, only our own records. A name that leads out of the folder is hidden."""
    is_record = name.name == OF_A_FOLDER or name.name.endswith((".baseline", ".day.json"))
    rest = name.parts[:-1] if is_record else name.parts
    return bool(name.parts) and not any(x.startswith((".", "/", "__MACOSX")) for x in rest)


def _is_output(name: PurePosixPath, root: PurePosixPath) -> bool:
    return name.parent.is_relative_to(root / OUTPUTS) and not is_spell_file(name.name)


def _root(names: list[PurePosixPath]) -> PurePosixPath:
    """The folder of the topmost settings, or else the archive less any folders that wrap it."""
    settings = [x.parent for x in names if x.name in (SETTINGS_FILE, f"{SETTINGS_FILE}.txt")]
    if not (settings or any(is_spell_file(name.name) for name in names)):
        hint = "choose a project that you downloaded; a book of spells goes to the Import screen"
        raise _refusal("no-spells", "this ZIP file holds no m6spell project", hint)
    if not settings:
        return next(x for x in names[0].parents if all(name.is_relative_to(x) for name in names))
    top = min(settings, key=lambda folder: len(folder.parts))
    if not all(folder.is_relative_to(top) for folder in settings):
        hint = "make a ZIP file of only one of them"
        raise _refusal("two-projects", "this ZIP file holds several projects", hint)
    return top


def _too_large(reason: str) -> M6SpellError:
    return _refusal("too-large", reason, "leave out the books and other files that it does not use")


def _refusal(code: str, reason: str, hint: str | None = None) -> M6SpellError:
    return M6SpellError(error(code, f"{reason}, so nothing was changed", hint=hint))
