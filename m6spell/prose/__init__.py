"""The prose tree: blocks of styled runs, which hold plain strings and no markup.

Readers build it, passes edit it, the checker reads it and the outputs draw it. Each block has a
`kind`, so that a template can choose by it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from m6spell.model.picture import Picture

Align = Literal["left", "center", "right"]
TICK_BOX = "☐"  # a run of just this may be drawn as a larger, empty box


@dataclass(frozen=True, slots=True)
class Run:
    text: str  # "\n" is a line break
    bold: bool = False
    italic: bool = False
    code: bool = False
    dice: bool = False  # dice, a modifier or an effect's amount, to be picked out
    link: str | None = None  # a spell's name; in a view its id, which a selection may lack
    placeholder: str | None = None  # an effect's name; the text is then "{name}"


Runs = tuple[Run, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: Runs
    kind: Literal["paragraph"] = "paragraph"


@dataclass(frozen=True, slots=True)
class Heading:
    runs: Runs
    kind: Literal["heading"] = "heading"
    depth: int = field(default=0, compare=False, repr=False)  # its # marks, if from Markdown


@dataclass(frozen=True, slots=True)
class Item:
    marker: str  # "•", or a number such as "3."
    blocks: "Blocks"


@dataclass(frozen=True, slots=True)
class Listed:
    items: tuple[Item, ...]
    ordered: bool = False
    kind: Literal["list"] = "list"


@dataclass(frozen=True, slots=True)
class Table:
    """The header, each row and `align` have one entry for each column."""

    header: tuple[Runs, ...]
    rows: tuple[tuple[Runs, ...], ...]
    align: tuple[Align, ...]
    series: bool = False  # short cells that read as well with each row turned into a column
    kind: Literal["table"] = "table"
    line: int = field(default=0, compare=False, repr=False)  # of its header in Markdown, from 0


@dataclass(frozen=True, slots=True)
class Quote:
    blocks: "Blocks"
    kind: Literal["quote"] = "quote"


@dataclass(frozen=True, slots=True)
class Code:
    text: str
    kind: Literal["code"] = "code"


@dataclass(frozen=True, slots=True)
class Divider:
    kind: Literal["divider"] = "divider"


@dataclass(frozen=True, slots=True)
class Figure:
    path: str  # as written
    description: str  # for those who cannot see it
    picture: Picture | None = None  # in a view, always there
    kind: Literal["figure"] = "figure"


Block = Paragraph | Heading | Listed | Table | Quote | Code | Divider | Figure
Blocks = tuple[Block, ...]


def plain(runs: Runs) -> str:
    return runs[0].text if len(runs) == 1 else "".join(run.text for run in runs)


def cut(runs: Runs, start: int, end: int | None = None) -> Runs:
    """What `plain(runs)[start:end]` is, with its styles. Places are never negative."""
    kept, done = [], 0
    for run in runs:
        text = run.text[max(0, start - done) : None if end is None else max(0, end - done)]
        if text:
            kept.append(run if text == run.text else replace(run, text=text))
        done += len(run.text)
    return tuple(kept)


def squeezed(runs: Iterable[Run]) -> Runs:
    """With one space for any white space, and none at either end."""
    kept: list[Run] = []
    for run in runs:
        text = re.sub(r"\s+", " ", run.text)
        if text := text if kept and not kept[-1].text.endswith(" ") else text.lstrip():
            kept.append(run if text == run.text else replace(run, text=text))
    return stripped(merged(kept))


def stripped(runs: Runs) -> Runs:
    text = plain(runs)
    return cut(runs, len(text) - len(text.lstrip()), len(text.rstrip()))


def merged(runs: Iterable[Run]) -> Runs:
    """With neighbours of one style as one run, and no empty run."""

    def style(run: Run) -> object:
        return object() if run.link or run.placeholder else (run.bold, run.italic, run.code)

    alike = (tuple(group) for _, group in groupby((run for run in runs if run.text), style))
    return tuple(replace(each[0], text=plain(each)) if each[1:] else each[0] for each in alike)


def substituted(
    runs: Runs, pattern: re.Pattern[str], words: str | Callable[[re.Match[str]], str]
) -> Runs:
    """As `pattern.sub` on the plain text. New words take the style at the start of their match."""
    matches = list(pattern.finditer(plain(runs)))[::-1]
    if not matches:
        return runs
    changed, start, done = [], 0, 0
    for run in runs:
        end, pieces = start + len(run.text), []
        while matches and matches[-1].start() < end:
            found = matches.pop()
            pieces.append(run.text[max(0, done - start) : found.start() - start])
            pieces.append(words if isinstance(words, str) else words(found))
            done = found.end()
        changed.append(replace(run, text="".join(pieces) + run.text[max(0, done - start) :]))
        start = end
    return merged(changed)


def table_of(rows: Iterable[Iterable[Runs]]) -> Table:
    """The first row is the header. Short rows are filled out."""
    cells = [tuple(row) for row in rows]
    width = max(map(len, cells))
    header, *body = (row + ((),) * (width - len(row)) for row in cells)
    left: tuple[Align, ...] = ("left",)
    return Table(header, tuple(body), left * width)


def walk(blocks: Blocks) -> Iterator[Block]:
    """Every block in reading order, those in lists and quotes too."""
    for block in blocks:
        yield block
        if isinstance(block, Quote):
            yield from walk(block.blocks)
        elif isinstance(block, Listed):
            for item in block.items:
                yield from walk(item.blocks)


def texts(blocks: Blocks) -> Iterator[str]:
    """The wording of each paragraph, heading and cell, in reading order."""
    for block in walk(blocks):
        match block:
            case Paragraph() | Heading():
                yield plain(block.runs)
            case Table():
                yield from (plain(cell) for row in (block.header, *block.rows) for cell in row)
            case Code():
                yield block.text


def with_pictures(blocks: Blocks, find: Callable[[str], Picture | None]) -> Blocks:
    """Each figure gets its picture. Where there is none, any description stands in."""

    def changed(block: Block) -> Block:
        match block:
            case Figure() if picture := find(block.path):
                return replace(block, picture=picture)
            case Figure():
                return Paragraph((Run(block.description, italic=True),))
            case Listed():
                items = (
                    Item(each.marker, with_pictures(each.blocks, find)) for each in block.items
                )
                return replace(block, items=tuple(items))
            case Quote():
                return Quote(with_pictures(block.blocks, find))
        return block

    def is_lost(block: Block) -> bool:
        return isinstance(block, Figure) and not (block.description or find(block.path))

    return tuple(changed(block) for block in blocks if not is_lost(block))


def with_runs(blocks: Blocks, change: Callable[[Runs], Runs]) -> Blocks:
    """With `change` applied to each paragraph, heading and cell."""

    def changed(block: Block) -> Block:
        match block:
            case Paragraph() | Heading():
                return replace(block, runs=change(block.runs))
            case Listed():
                items = (Item(item.marker, with_runs(item.blocks, change)) for item in block.items)
                return replace(block, items=tuple(items))
            case Table():
                header, *rows = (tuple(map(change, row)) for row in (block.header, *block.rows))
                return replace(block, header=header, rows=tuple(rows))
            case Quote():
                return Quote(with_runs(block.blocks, change))
        return block

    return tuple(map(changed, blocks))
