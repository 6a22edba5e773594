"""A Change: what an operation would do to a project's files. Making one writes nothing."""

import os
from codecs import BOM_UTF8
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from m6spell.files import decode, read_file
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error
from m6spell.model.grimoire import Grimoire
from m6spell.model.source import Source
from m6spell.project.finding import real

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True, slots=True)
class Edit:
    """One file's bytes, before and after. None is no file.

    An author's "own" file keeps its owner and its links. A "record" of ours, such as a baseline, is
    never read or written through a link. An "output" is written whatever it held before.
    """

    file: Path
    before: bytes | None
    after: bytes | None
    kind: Literal["own", "record", "output"] = "own"
    keep: bool = False  # whether what it held stays in a copy
    is_program: bool = False

    @property
    def texts(self) -> tuple[str, str]:
        """Before and after, as an editor holds them."""
        name = str(self.file)
        return decode(self.before or b"", name).text, decode(self.after or b"", name).text


@dataclass(frozen=True, slots=True)
class Meanings:
    """What the names that a change takes out meant. By its undo, those spells may have others."""

    grimoire: Grimoire  # of only those spells
    others: frozenset[tuple[str, str]]  # the keys of the names and sources of the rest


@dataclass(frozen=True)
class Change(Generic[T]):
    words: str  # such as "deleting Moth"
    home: Path  # the folder that is locked for it, and that no link may lead it out of
    edits: tuple[Edit, ...] = ()
    notices: tuple[Diagnostic, ...] = ()  # what follows from it, which the author should know
    value: T = None  # type: ignore[assignment]
    meanings: Meanings | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        real_edits = (x for x in self.edits if x.before != x.after or x.kind == "output")
        object.__setattr__(self, "edits", tuple(real_edits))

    def giving(self, value: U) -> "Change[U]":
        change: Change[Any] = self
        return replace(change, value=value)


def overwriting(
    folder: Path, contents: Mapping[Path, bytes | None], keep: Collection[Path] = ()
) -> Change[None]:
    """Of outputs, which can be made again. None deletes one, and those in `keep` leave a copy."""
    edits = (Edit(file, None, data, "output", file in keep) for file, data in contents.items())
    return Change(f"writing to {folder}", real(folder), tuple(edits))


def held(file: Path) -> bytes | None:
    return read_file(file) if os.path.lexists(file) else None


def text_of(file: Path) -> str | None:
    data = held(file)
    return None if data is None else decode(data, str(file)).text


def text_edit(file: Path, old: str | None, new: str) -> Edit:
    """`old` is the text that was read, or None for a new file. If the file has another, as when
    `old` is an editor's unsaved text, the edit can be looked at but will not be applied.

    It is saved as UTF-8, and a file that was not Unicode leaves a copy.
    """
    data = held(file)
    source = None if data is None else decode(data, str(file))
    if (source and source.text) != old and (source or old):
        data, source = None if old is None else old.encode(errors="replace"), None
    if new == old or (new == "" and old is None):
        return Edit(file, data, data)
    text = with_endings_of(data or b"", Source.of(str(file), new).text)
    after = text.encode("utf-8-sig" if data and data.startswith(BOM_UTF8) else "utf-8", "replace")
    return Edit(file, data, after, keep=bool(source and source.encoding))


def with_endings_of(data: bytes, text: str) -> str:
    """A file keeps Windows line endings if it has them, or git would call it changed."""
    is_windows = b"\r\n" in data or b"\r\0\n" in data  # the second in UTF-16
    return text.replace("\n", "\r\n") if is_windows else text


def stale(what: str, file: Path | None = None) -> M6SpellError:
    message = f"{what} has changed since it was read, so nothing was done"
    place = Span(str(file)) if file else None
    return M6SpellError(error("file-changed", message, place, "look at it again, and try again"))
