"""Rewriting a spell file in the canonical layout, with its comments and its meaning kept."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from m6spell.language.blocks import Block, joined, read_blocks, text_lines
from m6spell.language.check import indentation_warnings
from m6spell.language.compile import compile_sources
from m6spell.language.effects import parse_effect, write_effect
from m6spell.language.fields import (
    read_field,
    read_guideline,
    result_name,
    write_field,
    write_guideline,
)
from m6spell.language.layout import CommentedLine, as_file, laid_out
from m6spell.language.lines import Line
from m6spell.model.diagnostics import Outcome
from m6spell.model.source import Source

NO_LEVEL = -1  # no `after` equals it, so only one that the author wrote is printed


@dataclass
class Section:
    header: CommentedLine | None
    entries: list[CommentedLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # comments that stand apart, above it
    opening: list[str] = field(default_factory=list)  # comments right above the file's defaults

    def __str__(self) -> str:
        return "\n".join([*self.opening, laid_out(self.header, self.entries)])


def format_source(source: Source) -> Outcome[str]:
    """The formatted text; or, with errors, the text as it was."""
    compiled = compile_sources([source])
    if not compiled.ok:
        errors = tuple(each for each in compiled.diagnostics if each.severity == "error")
        return Outcome(source.text, errors)
    blocks = read_blocks(source).value
    lines = [line for block in blocks for line in _canonical_lines(block)]
    paragraphs = (
        paragraph for section in _sections(lines) for paragraph in (*section.remarks, str(section))
    )
    # Formatting indents these lines under their tier, so this is the last chance to say so.
    doubts = tuple(doubt for block in blocks for doubt in indentation_warnings(block))
    return Outcome(as_file(paragraphs), doubts)


def _canonical_lines(block: Block) -> list[Line]:
    text = text_lines(block)
    rows = dict(zip(map(id, text), joined(text).split("\n"), strict=False))
    lines = [replace(block.header, value=canonical_value(block.header))] if block.header else []
    for line in block.lines:
        if line.kind != "text":
            lines.append(replace(line, value=canonical_value(line)))
        elif id(line) in rows:
            lines.append(replace(line, value=rows[id(line)]))
    return lines


def canonical_value(line: Line) -> str:
    if line.kind == "effect":
        return write_effect(parse_effect(line.key, line.value, NO_LEVEL), NO_LEVEL)
    if (line.kind, line.key) == ("header", "result"):
        return result_name(line.value)
    if (line.kind, line.key) == ("header", "guideline"):
        return write_guideline(read_guideline(line.value))
    if line.kind != "field":
        return line.value
    if line.key in ("level", "difficulty") and line.value.isalpha():
        return line.value.lower() if line.key == "level" else line.value.capitalize()
    return write_field(line.key, read_field(line.key, line.value))


def _sections(lines: list[Line]) -> list[Section]:
    """A comment goes with the line right below it; failing that, if indented, the one above."""
    sections = [Section(None)]
    last: CommentedLine | None = None
    waiting: list[list[str]] = []  # runs of comments since the last line
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line.kind == "comment")]
    for run, following in zip(runs, [*runs[1:], [Line("blank")]], strict=False):
        if run[0].kind == "comment":
            comments = [line.value for line in run]
            stands_apart = following[0].kind == "blank"
            if stands_apart and last and run[0].indent and len(sections) > 1 and not waiting:
                last.below += comments
            else:
                waiting += [comments, []] if stands_apart else [comments]
            continue
        for line in run:
            if line.kind == "blank":
                continue
            if line.kind == "header":
                last = CommentedLine(line, waiting.pop() if waiting else [])
                sections.append(Section(last, remarks=list(map("\n".join, waiting))))
            elif last is None:  # comments that open the file stay on top when defaults are sorted
                last = CommentedLine(line)
                opening = waiting.pop() if waiting else []
                sections[0] = Section(None, [last], list(map("\n".join, waiting)), opening)
            else:
                last = CommentedLine(
                    line, [comment for comments in waiting for comment in comments]
                )
                sections[-1].entries.append(last)
            waiting = []
    return [*sections, Section(None, remarks=list(map("\n".join, waiting)))]
