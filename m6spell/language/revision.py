"""Changing single lines of an author's file, with every other line left as they typed it."""

from collections.abc import Sequence

from m6spell.language.blocks import Block
from m6spell.language.layout import DEFAULTS_ORDER, INDENT, ORDER, slot, written
from m6spell.language.lines import Line
from m6spell.model.source import Source

TEXT_RANK = len(ORDER)


class Revision:
    """Lines are named by the `Line`s read from the source, whose numbers no change moves."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.changes = 0
        self._original = source.text.split("\n")
        # By line number: what stands in its place, and what follows it. 0 is the file's top.
        self._instead: dict[int, list[str]] = {}
        self._after: dict[int, list[tuple[int, str]]] = {}

    @property
    def text(self) -> str:
        return self.between(0, len(self._original))

    def between(self, first: int, last: int) -> str:
        """What those lines, and the ones between them, have become."""
        rows = []
        for number in range(first, last + 1):
            rows += self._instead.get(number, self._original[max(0, number - 1) : number])
            rows += (row for _, row in sorted(self._after.get(number, ()), key=lambda x: x[0]))
        return "\n".join(rows)

    def restore(self, first: int, last: int) -> None:
        for number in range(first, last + 1):
            self._instead.pop(number, None)
            self._after.pop(number, None)

    def replace(self, old: Line, new: Sequence[Line]) -> None:
        self._instead[old.span.line] = [_margin(old) + written(line) for line in new]
        self.changes += 1

    def add(self, block: Block, line: Line) -> None:
        """A field, stat or effect, where the standard order would have it."""
        order = ORDER if block.header else DEFAULTS_ORDER
        rank = order.index(slot(line))
        above = [each for each in stated_lines(block) if order.index(slot(each)) <= rank]
        anchor = above[-1] if above else block.header
        row = _inner_margin(block) + written(line)
        self._follow(anchor.span.line if anchor else 0, rank, [row])

    def insert(self, beside: Line, lines: Sequence[Line], *, before: bool = False) -> None:
        rows = [_margin(beside) + written(line) for line in lines]
        self._follow(beside.span.line - before, TEXT_RANK, rows)

    def add_text(self, block: Block, lines: Sequence[Line]) -> None:
        """To a block that has none."""
        gap = [""] if block.header and block.header.key == "spell" else []
        rows = [_inner_margin(block) + written(line) for line in lines]
        self._follow(last_line(block), TEXT_RANK, gap + rows)

    def add_block(self, after: Block, text: str) -> None:
        """With an empty line above it."""
        self._follow(last_line(after), TEXT_RANK + 1, ["", *text.strip("\n").split("\n")])

    def remove_block(self, block: Block) -> None:
        """Its comments stay."""
        assert block.header
        above = block.header.span.line - 1
        if above and not self._original[above - 1].strip():
            self._instead[above] = []
        for line in (block.header, *stated_lines(block)):
            self.replace(line, [])

    def _follow(self, number: int, rank: int, rows: Sequence[str]) -> None:
        """What is added at one place comes in the order of its ranks."""
        self._after.setdefault(number, []).extend((rank, row) for row in rows)
        self.changes += 1


def stated_lines(block: Block) -> list[Line]:
    """Without comments, empty lines, and the breaks between paragraphs that those stand for."""
    return [line for line in block.lines if line.kind != "comment" and line.span.length]


def last_line(block: Block) -> int:
    """Its number. An indented comment right below belongs to the block."""
    lines = filter(None, (block.header, *stated_lines(block)))
    number = max((line.span.line for line in lines), default=0)
    for line in block.of_kind("comment"):
        number += line.span.line == number + 1 and line.indent > 0
    return number


def _margin(line: Line) -> str:
    return line.span.source_line[: line.span.column - 1]


def _inner_margin(block: Block) -> str:
    if lines := stated_lines(block):
        return _margin(lines[0])
    return _margin(block.header) + INDENT if block.header else ""
