"""A text as the editor holds it, with places and edits in the protocol's terms."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from lsprotocol.types import Position, Range, TextEdit

from m6spell.analysis.places import column_at, units
from m6spell.language.lines import LINE_ENDING
from m6spell.model.diagnostics import Span

BOM = "\ufeff"
WHOLE_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(frozen=True)
class Text:
    """Its lines end where the protocol's do. pygls also ends one at a form feed or U+2028."""

    content: str
    encoding: str

    @cached_property
    def lines(self) -> list[str]:
        return LINE_ENDING.split(self.content)

    def _skipped(self, line: int) -> int:
        """What the language's columns leave out."""
        return int(line == 1 and self.content.startswith(BOM))

    def position(self, line: int, column: int) -> Position:
        """Line 0 is the start, and a line past the last is the end."""
        if line > len(self.lines):
            line, column = len(self.lines), len(self.lines[-1]) + 1
        line = max(1, line)
        column += self._skipped(line)
        return Position(line - 1, units(self.lines[line - 1], column, self.encoding))

    def place(self, position: Position) -> tuple[int, int]:
        """Its line and column."""
        line = min(position.line + 1, len(self.lines))
        column = column_at(self.lines[line - 1], position.character, self.encoding)
        return line, max(1, column - self._skipped(line))

    def range(self, span: Span) -> Range:
        end = span.column + span.length
        return Range(self.position(span.line, span.column), self.position(span.line, end))

    def edit(self, place: Range, new: str) -> TextEdit:
        ending = LINE_ENDING.search(self.content)
        return TextEdit(place, new.replace("\n", ending[0]) if ending else new)

    def lines_edit(self, first: int, following: int, new: str) -> TextEdit:
        return self.edit(Range(self.position(first, 1), self.position(following, 1)), new)

    def edits_to(self, new: str) -> list[TextEdit]:
        """Only of the lines that differ, so that the cursor and the marks on the rest stay."""
        olds = WHOLE_LINE.findall("\n".join(self.lines).removeprefix(BOM))
        news = WHOLE_LINE.findall(new)
        return [
            self.lines_edit(first + 1, end + 1, "".join(news[start:stop]))
            for kind, first, end, start, stop in SequenceMatcher(None, olds, news).get_opcodes()
            if kind != "equal"
        ]
