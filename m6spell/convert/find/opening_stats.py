"""A record's description may open with the stat lines of the page that it was copied from."""

from collections.abc import Sequence

from m6spell.convert.find.body import as_markdown
from m6spell.convert.readers import opening_stats
from m6spell.convert.readers.document import Line
from m6spell.convert.readers.text.lines import markdown_lines


def split_opening(name: str, lines: Sequence[Line]) -> tuple[list[tuple[str, str]], Sequence[Line]]:
    """The (label, value) pairs that stand over the prose, and the prose."""
    text = "\n".join(each.text for each in as_markdown(lines))
    values, rest = opening_stats.split_opening(name, text)
    first, *others = rest.split("\n")
    return values, [*markdown_lines(first), *lines[len(lines) - len(others) :]] if values else lines
