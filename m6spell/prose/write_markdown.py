"""The prose tree as Markdown. Reading what is written gives the same words and blocks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from textwrap import indent

from m6spell import prose
from m6spell.model import templates
from m6spell.prose import Block, Blocks, Run, Runs
from m6spell.prose.fields import mark_of

# Authors read and edit their files, so only what m6spell itself would take for markup is escaped.
MARKUP = re.compile(
    r"""
      ` | \\(?![^\W_]|[ ]\S) | (?<![ ])\* | \*(?![ ]) | (?<=\])\(
    | (?<![\w ])_++ | (?<=[ ])_++(?![ ]) | (?<=[^\W_])_++(?![^\W_])
    """,
    re.VERBOSE,
)
MAY_BE_MARKUP = re.compile(r"[`\\*_\]]")
# What would make a line a list item, a heading, a quote, a rule or a fence.
LINE_START = re.compile(
    r"""^([ ]*\d*)
    ( (?<=\d)[.)](?=[ ]|$) | (?<!\d)(?: [>=] | \#(?=\#*(?:[ ]|$)) | [+-](?![\w(]) | ~(?=~~) ) )""",
    re.MULTILINE | re.VERBOSE,
)
HEADING_END = re.compile(r"(?<![^ ])#++$")
# Emphasis starts and ends at a letter where one touches it, and never at a space.
LETTERS = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)
RULES = {"left": "---", "center": ":-:", "right": "--:"}


def write_markdown(blocks: Blocks) -> str:
    """A spell's text, with its placeholders and links."""
    return MarkdownWriter(_as_template).blocks(blocks)


def _as_template(run: Run) -> str:
    text = run.text
    if MAY_BE_MARKUP.search(text):
        text = MARKUP.sub(lambda marks: "".join(f"\\{mark}" for mark in marks[0]), text)
    return mark_of(run) or templates.escape(text)


@dataclass(frozen=True, slots=True)
class MarkdownWriter:
    escaped: Callable[[Run], str]  # a run's words, with no emphasis
    path_of: Callable[[prose.Figure], str] = attrgetter("path")

    def blocks(self, blocks: Blocks) -> str:
        return "\n\n".join(map(self._block, blocks))

    def runs(self, runs: Runs) -> str:
        if not any(run.bold or run.italic for run in runs):
            return self._words(runs)
        runs = prose.merged(runs)
        parts, done = [], 0
        for start, end, stars in _emphasis(runs):
            before, inside = prose.cut(runs, done, start), prose.cut(runs, start, end)
            parts += [self._words(before), stars, self._words(inside), stars]
            done = end
        return "".join(parts) + self._words(prose.cut(runs, done))

    def _words(self, runs: Runs) -> str:
        bare = (run if mark_of(run) else Run(run.text) for run in runs)
        return "".join(map(self.escaped, prose.merged(bare)))

    def _block(self, block: Block) -> str:
        match block:
            case prose.Paragraph():
                return LINE_START.sub(r"\1\\\2", self.runs(block.runs)).replace("\n", "\\\n")
            case prose.Heading():
                return "### " + HEADING_END.sub(r"\\\g<0>", self._one_line(block.runs))
            case prose.Listed():
                return "\n".join(self._item(item, block.ordered) for item in block.items)
            case prose.Table():
                header, *rows = (map(self._cell, row) for row in (block.header, *block.rows))
                lines = (header, (RULES[align] for align in block.align), *rows)
                return "\n".join(f"| {' | '.join(line)} |" for line in lines)
            case prose.Quote():
                return indent(self.blocks(block.blocks), "> ", lambda line: True)
            case prose.Code():
                fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
                return f"{fence}\n{block.text.rstrip()}\n{fence}"
            case prose.Divider():
                return "---"
            case prose.Figure():
                path = re.sub(
                    r"[ ()<>\\]", lambda mark: f"%{ord(mark[0]):02X}", self.path_of(block)
                )
                return f"![{templates.escape_markdown(block.description)}]({path})"

    def _one_line(self, runs: Runs) -> str:
        return self.runs(runs).replace("\n", " ")

    def _cell(self, runs: Runs) -> str:
        return self._one_line(runs).replace(self.escaped(Run("|")), "\\|")

    def _item(self, item: prose.Item, ordered: bool) -> str:
        marker = f"{item.marker} " if ordered else "- "
        return marker + indent(self.blocks(item.blocks), " " * len(marker)).lstrip(" ")


def _emphasis(runs: Runs) -> Iterator[tuple[int, int, str]]:
    """Each stretch in bold or italics, drawn in to where Markdown can mark it."""
    text = "".join("x" * len(run.text) if mark_of(run) else run.text for run in runs)
    end, marked_to = 0, -1
    for stars, alike in groupby(runs, key=lambda run: "*" * (2 * run.bold + run.italic)):
        start, end = end, end + sum(len(run.text) for run in alike)
        if not stars or not (letters := LETTERS.search(text, start, end)):
            continue
        first, last = end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
        if first == marked_to or text[max(0, first - 1) : first].isalnum():
            first = letters.start()
        if text[last : last + 1].isalnum():
            last = letters.end()
        if first != marked_to:
            marked_to = last
            yield first, last, stars
