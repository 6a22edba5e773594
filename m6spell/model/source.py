"""Text on its way into a stage, with the name that messages call it by."""

import re
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from m6spell.model.diagnostics import Diagnostic

# Escape codes, and what overrides the direction of writing: both can disguise the text near them.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    text: str
    encoding: str | None = None  # that of a file that was not Unicode, and so is a guess
    notices: tuple[Diagnostic, ...] = ()  # on how the file was read

    @classmethod
    def of(cls, name: str, text: str) -> "Source":
        """With no byte order mark, and "\\n" for every line ending."""
        return cls(name, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


@dataclass(frozen=True, slots=True)
class Binary:
    """A document that is not text, such as a PDF. One on disk stays there: it may be huge."""

    name: str
    content: Path | bytes = field(repr=False)
    pages: tuple[range, ...] = ()  # of a PDF, where only some are wanted
    skim: bool = field(default=False, compare=False)  # a long PDF's far pages may be put off

    def open(self) -> BinaryIO:
        return self.content.open("rb") if isinstance(self.content, Path) else BytesIO(self.content)


def without_controls(text: str) -> str:
    """A control code becomes a space. A mark of direction never had a width."""
    return CONTROLS.sub(lambda found: " " if found[0] < "\u202a" else "", text)
