"""The canonical order and indentation of a spell file, shared by the writer and the formatter."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from m6spell.language.fields import FIELDS
from m6spell.language.lines import TOP_HEADERS, Line

_TAGS = FIELDS.index("tags")
ORDER = (*FIELDS[:_TAGS], "stat", "effect", *FIELDS[_TAGS:], "text")
DEFAULTS_ORDER = ("source", "credit", *ORDER)
INDENT = "  "
ROW = re.compile(rf"{INDENT}result |guideline \w+ \w+")  # with what the rows of a table share


@dataclass
class CommentedLine:
    """A line, and the comments that go wherever it goes."""

    line: Line
    above: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)


def laid_out(header: CommentedLine | None, entries: Sequence[CommentedLine]) -> str:
    """One block: a spell or a part of one, a term, or with no header the file's defaults."""
    depth = 0 if header is None else 1 if header.line.key in TOP_HEADERS else 2
    order = ORDER if header else DEFAULTS_ORDER
    lines = list(_written(header, depth - 1)) if header else []
    in_text = False
    for entry in sorted(entries, key=lambda entry: order.index(slot(entry.line))):
        if entry.line.kind == "text" and not in_text:
            in_text = True
            lines += [""] if header and header.line.key == "spell" else []
        lines += _written(entry, depth)
    return "\n".join(lines)


def as_file(paragraphs: Iterable[str]) -> str:
    """With an empty line between blocks, but for those that read as the rows of one table."""
    parts, above = [], None
    for paragraph in filter(None, paragraphs):
        table = found[0] if (found := ROW.match(paragraph)) else None
        parts += ["" if table and table == above else "\n", paragraph, "\n"]
        # A closing comment would go with the next line, if it touched it.
        above = None if paragraph.rpartition("\n")[2].lstrip().startswith("#") else table
    return "".join(parts[1:])


def slot(line: Line) -> str:
    return line.key if line.kind == "field" else line.kind


def written(line: Line) -> str:
    match line.kind:
        case "header":
            return f"{line.key} {line.value}"
        case "field":
            return f"{line.key}: {line.value}"
        case "text":
            return f"> {line.value}".rstrip()
    return f"{line.kind} {line.key}: {line.value}"


def _written(entry: CommentedLine, depth: int) -> Iterator[str]:
    line = entry.line
    yield from (INDENT * depth + each for each in (*entry.above, written(line)))
    yield from (INDENT * (depth + (line.kind == "header")) + each for each in entry.below)
