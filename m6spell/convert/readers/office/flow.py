"""What word processors' formats share: paragraphs with looks, notes and tables become Lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from m6spell.convert.readers.document import (
    CHARACTERS,
    DEEPEST_HEADING,
    LIST_ITEM,
    Document,
    Line,
    joined,
    retyped,
    table_lines,
    without_empty_columns,
)
from m6spell.convert.readers.html import with_header
from m6spell.convert.readers.office.archive import Archive, Element
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, meaning_of
from m6spell.convert.vocabulary.names import could_be_name
from m6spell.model import limits
from m6spell.prose import Run, Runs, cut, merged, stripped
from m6spell.prose.lexicon import ends_sentence

Changes = dict[str, Any]  # to a Look, by its fields' names
Cell = list[Line]

# Soft hyphens go, and the Symbol font's bullets become real ones.
LETTERS = CHARACTERS | str.maketrans({"\xad": "", "\uf0b7": "•", "\uf0a7": "•", "\r": " "})
PIECES = (
    "p",
    "h",
    "br",
    "cr",
    "line-break",
    "tbl",
    "tr",
    "tc",
    "table-row",
    "table-cell",
    "list-item",
)
LARGER = 1.15  # times the text's size, from which a line is a title
LONGEST_ANCESTRY = 20  # of a style, which may be based on itself


@dataclass(frozen=True, slots=True)
class Look:
    bold: bool = False
    italic: bool = False
    hidden: bool = False
    size: float = 0
    heading: int = 0
    listing: str = ""  # the id of the list that a paragraph is in
    depth: int = 0  # in that list


class Flow:
    """A format's reader fills `styles`, and sends each paragraph and table through here."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.styles: dict[str, tuple[str, Changes]] = {}  # each with the style it is based on
        self.notes: list[Line] = []  # footnotes, which wait for the end of a sentence
        self.furniture: list[Line] = []
        self._pieces = self._letters = 0
        self._sizes: list[float] = []  # of each line's smallest letters, by the line's number

    def part(self, path: str, *, is_needed: bool = True) -> Element:
        """Of the file. Its size is judged before any work is spent on it."""
        root = self.archive.xml(path, is_needed=is_needed)
        self._pieces += sum(1 for _ in root.iter(*PIECES))
        self._letters += int(root.xpath("string-length()"))
        if self._pieces > limits.DOCUMENT_LINES or self._letters > limits.FILE_BYTES:
            most = f"{limits.DOCUMENT_LINES:,} paragraphs and cells"
            raise self.archive.too_large(
                f"has over {most}, or {limits.FILE_BYTES // 1_000_000} MB of text"
            )
        return root

    def styled(self, look: Look, style: str, own: Changes) -> Look:
        for _ in range(LONGEST_ANCESTRY):
            if style not in self.styles:
                break
            style, inherited = self.styles[style]
            own = inherited | own
        return replace(look, **own) if own else look

    def paragraph(
        self, pieces: Iterable[tuple[str, Look]], look: Look, marker: str = ""
    ) -> Iterator[Line]:
        """A line break in it starts a line, and two start a paragraph."""
        parts: list[list[tuple[str, Look]]] = [[]]
        for text, own in pieces:
            first, *others = ("" if own.hidden else text).translate(LETTERS).split("\n")
            parts[-1].append((first, own))
            parts += ([(each, own)] for each in others)
        if look.heading:
            parts, marker = [[each for part in parts for each in (*part, (" ", look))]], ""
        line, gap = None, True
        for part in parts:
            if runs := stripped(merged(Run(text, own.bold, own.italic) for text, own in part)):
                if not (marker or look.heading) and (item := LIST_ITEM.match(_typed(runs))):
                    marker, runs = item[0].strip(), cut(runs, item.end())
                line = Line(len(self._sizes), runs, 4 * look.depth, marker=marker, gap=gap)
                line.heading, line.fresh, marker = min(look.heading, DEEPEST_HEADING), True, ""
                self._sizes.append(min(own.size for text, own in part if text.strip()))
                yield line
            gap = not runs
        if line and ends_sentence(line.plain):
            yield from self.notes
            self.notes.clear()

    def aside(self, lines: Iterable[Line]) -> list[Line]:
        """Reads a note, a comment or a text box, and lets no waiting note into it."""
        waiting, self.notes = self.notes, []
        found = [*lines, *self.notes]
        self.notes = waiting
        return found

    def table(self, rows: Sequence[Sequence[Cell]]) -> Iterator[Line]:
        """A cell that spans columns is followed by empty ones."""
        rows = [row for row in rows if any(row)]
        if any(_places_text(cell) for row in rows for cell in row):
            yield from (line for row in rows for cell in row for line in cell)
            return
        for is_grid, each in groupby(map(_without_text_label, rows), key=lambda row: len(row) > 1):
            group = list(each)
            if is_grid:
                grid = without_empty_columns(group)
                cells = [[joined((x.marked for x in cell), " ") for cell in row] for row in grid]
                yield from table_lines(with_header([(-1, row) for row in cells]))
            else:
                yield from (line for row in group for line in row[0])

    def document(self, written: Iterable[Line]) -> Document:
        lines = [*written, *self.notes]
        self._find_titles([line for line in lines if line.number >= 0])
        return retyped(self.archive.name, lines, self.furniture)

    def _find_titles(self, lines: Sequence[Line]) -> None:
        """Many authors use no heading styles, and only make their titles larger."""
        sizes = [self._sizes[line.number] for line in lines]
        letters: Counter[float] = Counter()
        for line, size in zip(lines, sizes, strict=True):
            letters[size] += len(line.plain)
        least = LARGER * max(letters, key=letters.__getitem__, default=0)
        titles = [
            (line, size)
            for line, size, below in zip(lines, sizes, sizes[1:], strict=False)
            if line.heading or (size >= least and size > below and _may_be_title(line))
        ]
        ranks = sorted({size for _, size in titles}, reverse=True)[: DEEPEST_HEADING - 1]
        depths = {size: line.heading for line, size in titles if line.heading}
        for line, size in titles:
            rank = ranks.index(size) + 1 if size in ranks else DEEPEST_HEADING
            line.heading = line.heading or depths.get(size, rank)


def _typed(runs: Runs) -> str:
    return "".join(run.text for run in runs[:2]).replace("\t", " ")


def _may_be_title(line: Line) -> bool:
    return not (line.marker or _is_field(line)) and could_be_name(line.plain)


def _is_field(line: Line) -> bool:
    return ":" in line.plain and meaning_of(line.plain.partition(":")[0]) in SPELL_FIELDS


def _without_text_label(row: Sequence[Cell]) -> Sequence[Cell]:
    """A cell beside "Description" keeps its paragraphs, which a table's cell could not."""
    label, *others = filter(None, row)
    is_text = len(others) == len(label) == 1 and meaning_of(label[0].plain) == "text"
    return others if is_text and ends_sentence(others[0][-1].plain) else row


def _places_text(cell: Cell) -> bool:
    """Tables also lay out a page's columns, or a sheet of cards."""
    has_stat_block = len(cell) > 2 and any(map(_is_field, cell))
    return has_stat_block or any(line.cells or (line.heading and cell[1:]) for line in cell)
