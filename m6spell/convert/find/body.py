"""A spell's lines become whole paragraphs, lists, tables and small headings."""

from collections.abc import Sequence

from m6spell.convert.readers.document import Line
from m6spell.convert.readers.prose import literal
from m6spell.convert.readers.text import body, line
from m6spell.convert.readers.text.wrapping import Wrapping
from m6spell.model import templates
from m6spell.prose import Blocks
from m6spell.prose.read_markdown import read_markdown
from m6spell.prose.write_markdown import MarkdownWriter


def body_of(lines: Sequence[Line]) -> Blocks:
    """A text that stands alone, such as a record's description."""
    written = as_markdown(lines)
    return read_markdown(templates.escape("\n\n".join(body.blocks_of(written, Wrapping(written)))))


def as_markdown(lines: Sequence[Line]) -> list[line.Line]:
    write = MarkdownWriter(lambda run: literal(run.text)).runs
    return [
        line.Line(
            *(each.number, write(each.runs), each.plain, each.indent, each.heading, each.quote),
            each.marker,
            tuple(map(write, each.cells)),
            *(each.gap, each.fresh, each.new_page),
        )
        for each in lines
    ]
