"""The canonical order and indentation of a spell file, shared by the writer and the formatter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from m6spell.language.fields import FIELDS
from m6spell.language.lines import Line

_TAGS = FIELDS.index("tags")
ORDER = (*FIELDS[:_TAGS], "stat", "effect", *FIELDS[_TAGS:], "text")
DEFAULTS_ORDER = ("source", "credit", *ORDER)
INDENT = "  "


@dataclass
class CommentedLine:
    """A line, and the comments that go wherever it goes."""

    line: Line
    above: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)


def laid_out(header: CommentedLine | None, entries: Sequence[CommentedLine]) -> str:
    """One block: a spell or a part of one, a term, or with no header the file's defaults."""
    depth = 0 if header is None else 1 if header.line.key in ("spell", "term") else 2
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
    """With an empty line between blocks, but for results, which read as the rows of one table."""
    parts, follows_result = [], False
    for paragraph in filter(None, paragraphs):
        is_result = paragraph.startswith(f"{INDENT}result ")
        parts += ["" if is_result and follows_result else "\n", paragraph, "\n"]
        # A closing comment would go with the next line, if it touched it.
        follows_result = is_result and not paragraph.rpartition("\n")[2].lstrip().startswith("#")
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
