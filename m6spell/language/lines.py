"""One line of a spell file, sorted into its kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from m6spell.language.grammar import NoFit, parse, tokens
from m6spell.model import limits
from m6spell.model.diagnostics import Span
from m6spell.model.source import Source

Kind = Literal["header", "field", "stat", "effect", "text", "comment", "blank", "unfit"]
TOP_HEADERS = ("spell", "term", "guideline")  # the others start a part of a spell

LINE_ENDING = re.compile(r"\r\n?|\n")
# Word processors put these where the author typed a space; a BOM can turn up mid-file.
SPACES = re.compile("[\u00a0\u2007\u202f\ufeff]")


@dataclass(frozen=True, slots=True)
class Line:
    kind: Kind
    key: str = ""  # a header's word, a field's name, a stat's label or an effect's name
    value: str = ""
    span: Span = field(default=Span(""))  # all but the indent; the value is the end of it
    broken: bool = False  # already reported: it keeps its place, but its value is not read

    @property
    def start(self) -> Span:
        return self.span.within(0, 0)

    @property
    def value_span(self) -> Span:
        return self.span.within(self.span.length - len(self.value), len(self.value))

    @property
    def key_span(self) -> Span:
        start = self.span.column - 1
        keyword = len(self.kind) if self.kind in ("stat", "effect") else 0
        found = self.span.source_line.find(self.key, start + keyword) if keyword else start
        return self.span.within(max(0, found - start), len(self.key))

    @property
    def indent(self) -> int:
        return len(self.span.source_line[: self.span.column - 1].expandtabs(4))


def read_lines(source: Source) -> Iterator[Line]:
    text = SPACES.sub(" ", source.text.removeprefix("\ufeff"))
    for number, written in enumerate(LINE_ENDING.split(text), 1):
        content = written.strip()
        column = len(written) - len(written.lstrip()) + 1
        span = Span(source.name, number, column, len(content), written)
        if len(content) > limits.LINE_CHARACTERS:
            yield Line("unfit", "", content, span)
        else:
            yield Line(*_sorted(content), span)


@lru_cache(maxsize=4096)
def _sorted(content: str) -> tuple[Kind, str, str]:
    if not content:
        return "blank", "", ""
    if content[0] == ">":  # as the grammar has it; most of a file is text, and none of it recurs
        return "text", "", content[2:] if content[1:2].isspace() else content[1:]
    try:
        tree = parse(content, "line")
    except NoFit:
        return "unfit", "", content
    first, value = (*map(str, tokens(tree)), "")[:2]
    match tree.data:
        case "comment":
            return "comment", "", first
        case "stat_line":
            return "stat", first.strip(), value
        case "effect_line":
            return "effect", first.strip(), value
        case "header":
            return "header", first.casefold(), value
    return "field", first.strip().lower(), value
