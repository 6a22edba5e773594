"""A file's lines, grouped under the header they belong to."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from textwrap import dedent

from m6spell.language.lines import Line, read_lines
from m6spell.language.recovery import is_unfit, mend
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, Outcome, error
from m6spell.model.source import Source


@dataclass
class Block:
    """A header and the lines below it. A file's first block, its defaults, has no header."""

    header: Line | None
    lines: list[Line] = field(default_factory=list)  # comments and blanks too

    def of_kind(self, kind: str) -> list[Line]:
        return [line for line in self.lines if line.kind == kind]


def read_blocks(source: Source) -> Outcome[list[Block]]:
    report: list[Diagnostic] = []
    blocks = [Block(None)]
    lines, unfit = [], 0
    for line in read_lines(source):
        lines.append(line)
        unfit += is_unfit(line)
        if unfit > limits.UNFIT_LINES:
            message = f"over {limits.UNFIT_LINES:,} lines here are not in the spell language"
            hint = "m6spell convert reads other games' spells"
            refusal = error("too-large", message, line.span, hint)
            return Outcome(blocks, (refusal.in_the_app("Import reads other games' spells"),))
    last_text, after_blank = None, False
    for line in mend(lines, report):
        if line.kind == "header":
            blocks.append(Block(line))
            last_text = None
            continue
        if line.kind == "text":
            if last_text and after_blank and _are_paragraphs(last_text, line):
                blocks[-1].lines.append(Line("text", span=replace(line.span, length=0)))
            last_text, after_blank = line, False
        after_blank = after_blank or line.kind == "blank"
        blocks[-1].lines.append(line)
    return Outcome(blocks, tuple(report))


def _are_paragraphs(above: Line, below: Line) -> bool:
    """An empty line between two lines of text parts them, unless that would cut a table."""
    starts = {line.value.lstrip()[:1] for line in (above, below)}
    return "" not in starts and starts != {"|"}


def text_lines(block: Block) -> list[Line]:
    """The block's text, without empty lines at its ends."""
    lines = block.of_kind("text")
    filled = [index for index, line in enumerate(lines) if line.value]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def joined(lines: Iterable[Line]) -> str:
    return dedent("\n".join(line.value for line in lines))
