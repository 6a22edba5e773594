"""A book that is open on the Import screen."""

from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path, PurePath
from threading import Event
from typing import TYPE_CHECKING, Any

from m6spell import edition, project
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome, error
from m6spell.model.source import Binary
from m6spell.output.messages import counted
from m6spell.project.inputs import PASTED

if TYPE_CHECKING:  # the converter is slow to import
    from m6spell.convert.report.printed import Printed
    from m6spell.convert.report.sheets import Sheet, Sheets

MOST_PRINTED = 12  # pages whose pictures are kept


class CancelledError(Exception):
    pass


@dataclass
class Reading:
    """A conversion on a thread of its own, which writes nothing."""

    books: dict[Path, bytes]
    options: dict[str, Any]  # those that were set
    forget: bool = False  # whether they are all, and not added to what the book had before
    share: float = 0
    converted: project.Converted | None = None
    problems: tuple[Diagnostic, ...] = ()
    earlier: project.Converted | None = None  # of the same books, which need no opening again
    turn: int = 0  # how often it has been read again, which moves its spells' places
    copied: str = ""  # a passage of it, as a spell for the editor
    _sheets: "tuple[project.Converted, Sheets] | None" = None
    _printed: dict[tuple[Binary, int], "Printed | None"] = field(default_factory=dict)
    cancelled: Event = field(default_factory=Event)
    finished: Event = field(default_factory=Event)

    @property
    def is_pasted(self) -> bool:
        return PASTED in self.books

    @property
    def folder(self) -> str:
        """The one that was dropped, if they all came in it."""
        first, *others = {path.parts[0] if path.parts[1:] else "" for path in self.books}
        return "" if others else first

    @property
    def all_options(self) -> dict[str, Any]:
        """With those that were remembered for the book."""
        return (self.converted.options if self.converted else {}) | self.options

    @property
    def sheets(self) -> "Sheets":
        from m6spell.convert.report.sheets import Sheets

        converted, made = self.converted, self._sheets
        assert converted
        if not made or made[0] is not converted:
            made = self._sheets = converted, Sheets(converted.conversion)
        return made[1]

    def printed(self, sheet: "Sheet") -> "Printed | None":
        from m6spell.convert.report.printed import printed_page

        if not sheet.page:
            return None
        key = self.sheets.clippings(sheet, sheet.lines[0])[0].file, sheet.page
        page = self._printed.pop(key, None) or printed_page(*key)
        self._printed = dict([*self._printed.items(), (key, page)][-MOST_PRINTED:])
        return page

    @property
    def title(self) -> str:
        first, *others = self.books
        if others:
            return self.folder or counted(len(self.books), "file")
        return "the pasted text" if self.is_pasted else first.name

    def run(self, home: list[Path]) -> None:
        self.problems = (error("app", "m6spell could not read this"),)  # should it crash
        try:
            with suppress(CancelledError):
                outcome = self._read(home)
                self.converted, self.problems = outcome.value, outcome.diagnostics
        except M6SpellError as problem:
            self.problems = problem.diagnostics
        finally:
            self.finished.set()

    def take(self, options: dict[str, Any], outcome: Outcome[project.Converted]) -> None:
        """What came of reading it again with these."""
        self.options, self.forget, self.turn = options, True, self.turn + 1
        self.converted, self.problems = outcome.value, outcome.diagnostics

    def _read(self, home: list[Path]) -> Outcome[project.Converted]:
        common: dict[str, Any] = {"home": home, "progress": self._advance}
        if self.earlier:
            return project.read_again(self.earlier, options=self.options, **common)
        streams = {path: BytesIO(content) for path, content in self.books.items()}
        outcome = project.read_books(
            list(streams), streams=streams, options=self.options, forget=self.forget, **common
        )
        if self.folder and _are_chapters(outcome.value):
            self.options |= {"source": self.folder}
            return project.read_again(outcome.value, options=self.options, **common)
        return outcome

    def _advance(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.share = done / total
        edition.advance(self.share)


def _are_chapters(converted: project.Converted) -> bool:
    """Whether a new folder's files are one book: none is a PDF, has a title or repeats a spell."""
    entries = converted.conversion.entries
    blocks = [entry.blocks[0] for entry in entries]
    stems = (PurePath(block.span.file).stem.replace("_", " ") for block in blocks)
    return (
        len(converted.books) > 1
        and not converted.baseline
        and all((x.book or "").endswith(stem) for x, stem in zip(blocks, stems, strict=True))
        and not any(block.clippings for block in blocks)
        and len({block.name for block in blocks}) > 0.9 * len(blocks)
    )
