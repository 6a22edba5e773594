"""Gathering what is to be converted: named files, folders, archives and streams."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from m6spell.files import decode, read_input
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error
from m6spell.model.source import Binary, Source
from m6spell.project.finding import files_in, real
from m6spell.project.own_outputs import is_ours
from m6spell.project.writing import COPY_ENDING

if TYPE_CHECKING:
    from m6spell.convert.sources import Kept
    from m6spell.convert.stat_block import LeftOut

PASTED = Path("-")  # stands for a stream that has no name
# Files that lie about in folders of spells, and are not worth opening.
PASSED_OVER = {".spell", ".toml", ".css", ".js", ".mjs", ".py", ".zip", ".ttf", ".otf", ".woff2"}
PASSED_OVER |= {".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".mp3", ".ogg", ".mp4", ".webm"}
PASSED_OVER |= {".bat", ".command", ".sh"}
OTHER_KIND = "A file of a kind that holds no stat blocks, such as a picture"
OUR_PDF = "m6spell made this PDF, so its spells need no converting"
USE_SOURCE = "use the .spell files that it was built from, or the spells.json beside it"
ARCHIVE = "An archive in a folder, which is read only if you name it"
KEPT_COPY = re.compile(rf"\.(spell|html)(\.\d+)?{re.escape(COPY_ENDING)}$")  # left by `force`


@dataclass(slots=True)
class Inputs:
    streams: Mapping[Path, BinaryIO]
    files: list[Path] = field(default_factory=list)  # all that were opened, bar our own outputs
    sources: list[Source | Binary] = field(default_factory=list)
    folders: dict[str, str] = field(default_factory=dict)  # by a source's name
    problems: list[Diagnostic] = field(default_factory=list)
    passed_over: list["LeftOut"] = field(default_factory=list)
    unnamed: set[str] = field(default_factory=set)  # documents that lay in a folder
    seen: set[Path] = field(default_factory=set)
    opened: dict[Source | Binary, "Kept"] = field(default_factory=dict)  # each is opened once

    def judged(self, problem: Diagnostic) -> Diagnostic:
        """A document that only lay in a folder need not be readable."""
        is_excused = problem.span and not problem.span.page and problem.span.file in self.unnamed
        is_shut = problem.code in ("cannot-read", "no-text")
        return replace(problem, severity="warning") if is_excused and is_shut else problem

    def gather(self, path: Path) -> None:
        is_folder = path not in self.streams and os.path.isdir(path)
        folder = real(path) if is_folder else real(path).parent
        below = files_in(path, _is_no_copy, self.problems, if_shut=error, ignored=["node_modules"])
        files = below if is_folder else [path]
        if path in self.streams and not path.is_absolute():  # its name is all that is known of it
            is_folder = len(path.parts) > 1
            folder = Path(path.parts[0] if is_folder else "")
        for file in files:
            if real(file) in self.seen:
                continue
            self.seen.add(real(file))
            self.folders[str(file)] = folder.name
            if is_folder and file.suffix.lower() in PASSED_OVER:
                self._pass_over(str(file), ARCHIVE if file.suffix.lower() == ".zip" else OTHER_KIND)
            else:
                self._add(file, is_named=not is_folder)

    def _add(self, file: Path, *, is_named: bool) -> None:
        from m6spell.convert.books import STANDARD_INPUT

        name = STANDARD_INPUT if file == PASTED else str(file)
        self.files.append(file)
        if not self._read(self.streams.get(file, file), name, is_named=is_named):
            self.files.pop()

    def _read(self, file: Path | BinaryIO, name: str, *, is_named: bool) -> bool:
        """A file that the author named must be readable; one that lay in a folder need not be.

        False for an output of ours.
        """
        from m6spell.convert.detect import PDF, ZIP, document_refusal, is_document

        try:
            data, document = read_input(file, name, is_document)
            if not is_named and is_ours(name, data):
                self._pass_over(name, "A file that m6spell made")
                return False
            if PDF.match(data) and is_ours("any.pdf", data):
                self.problems.append(error("already-converted", OUR_PDF, Span(name), USE_SOURCE))
            elif refusal := document_refusal(data, name):
                self.problems.append(refusal if is_named else replace(refusal, severity="warning"))
            elif document and data.startswith(ZIP) and self._unpack(document):
                pass
            elif document:
                self.sources.append(document)
                self.unnamed.update(() if is_named else [name])
            else:
                source = decode(data, name)
                self.sources.append(source)
                self.problems += source.notices
        except M6SpellError as problem:
            (reason,) = problem.diagnostics
            if not is_named and reason.code == "not-text":
                self._pass_over(name, OTHER_KIND)
            elif not is_named and isinstance(file, Path) and not os.path.exists(file):
                self.problems.append(replace(reason, severity="warning"))  # a link to nowhere
            else:
                self.problems.append(reason)
        return True

    def _unpack(self, file: Binary) -> bool:
        """An archive of files is read as a folder is, in memory. False for an office file."""
        from m6spell.convert.readers.office.unpacking import unpacked

        inside = unpacked(file, PASSED_OVER - {".zip"})
        for name, data in (inside or {}).items():
            self.folders[name] = Path(file.name).stem
            if data is None:
                self._pass_over(name, OTHER_KIND)
            else:
                self._read(BytesIO(data), name, is_named=False)
        return inside is not None

    def _pass_over(self, name: str, reason: str) -> None:
        from m6spell.convert.stat_block import LeftOut

        self.passed_over.append(LeftOut(Span(name), "file", reason))


def _is_no_copy(name: str) -> bool:
    return not KEPT_COPY.search(name)
