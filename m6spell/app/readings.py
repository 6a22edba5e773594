"""A book that is being read for the Import screen."""

from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from threading import Event
from typing import Any

from m6spell import edition, project
from m6spell.model.diagnostics import Diagnostic, M6SpellError, error
from m6spell.output.messages import counted
from m6spell.project.inputs import PASTED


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
    cancelled: Event = field(default_factory=Event)
    finished: Event = field(default_factory=Event)

    @property
    def is_pasted(self) -> bool:
        return PASTED in self.books

    @property
    def title(self) -> str:
        first, *others = self.books
        if others:
            return counted(len(self.books), "file")
        return "the pasted text" if self.is_pasted else first.name

    def run(self, home: list[Path]) -> None:
        streams = {path: BytesIO(content) for path, content in self.books.items()}
        self.problems = (error("app", "m6spell could not read this"),)  # should it crash
        try:
            with suppress(CancelledError):
                outcome = project.read_books(
                    list(streams),
                    streams=streams,
                    home=home,
                    options=self.options,
                    forget=self.forget,
                    progress=self._advance,
                )
                self.converted, self.problems = outcome.value, outcome.diagnostics
        except M6SpellError as problem:
            self.problems = problem.diagnostics
        finally:
            self.finished.set()

    def _advance(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.share = done / total
        edition.advance(self.share)
