"""Loose Markdown or plain text becomes a Document."""

from dataclasses import replace

from m6spell import prose
from m6spell.convert.readers.document import Line
from m6spell.convert.readers.prose import literal
from m6spell.convert.readers.text import markup
from m6spell.model import templates
from m6spell.prose import Run, Runs
from m6spell.prose.read_markdown import read_markdown


def markdown_lines(text: str) -> list[Line]:
    return [
        Line(
            each.number,
            _runs(each.text),
            *(each.indent, each.heading, each.quote, each.marker),
            tuple(map(_runs, each.cells)),
            *(each.gap, each.fresh, each.new_page),
        )
        for each in markup.lines_of(text)
    ]


def plain_lines(text: str) -> list[Line]:
    """For text that is known to hold no emphasis, links or tags."""
    return markdown_lines(literal(text))


def _runs(text: str) -> Runs:
    block = read_markdown(templates.escape(f"x {text}"))[0]
    runs = block.runs if isinstance(block, prose.Paragraph) else (Run(f"x {text}"),)
    return tuple(replace(run, code=False) for run in prose.cut(runs, 2))
