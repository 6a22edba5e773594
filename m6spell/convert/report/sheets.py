"""A conversion's documents a sheet at a time, with what each piece of a line was read as."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from m6spell.convert.readers.document import Line
from m6spell.convert.stat_block import Box, Clipping
from m6spell.model.diagnostics import Span
from m6spell.model.grimoire import name_key

if TYPE_CHECKING:
    from m6spell.convert.find.study import Part, Place
    from m6spell.convert.pipeline import Conversion

USUAL_LINES, MOST_LINES = 60, 120  # on a sheet of a book that has no pages


class Spot(NamedTuple):
    file: int  # its place among the studies
    line: int  # its place in that document's lines


@dataclass(frozen=True, slots=True)
class Sheet:
    file: int
    page: int  # 0 in a book that has none
    lines: Sequence[int]


@dataclass(frozen=True, slots=True)
class Marked:
    spot: Spot
    line: Line
    place: "Place | None"
    pieces: Sequence[tuple[str, str]]  # all its words, each with its role or ""
    boxes: Sequence[Box]  # where it is on the sheet's page


class Sheets:
    def __init__(self, conversion: "Conversion") -> None:
        self.studies = conversion.studies
        self.all = [each for file in range(len(self.studies)) for each in self._sheets(file)]
        self._numbers: dict[Spot, int] = {}
        for number, sheet in enumerate(self.all):
            for line in sheet.lines:
                self._numbers.setdefault(Spot(sheet.file, line), number)
        self._spots: dict[tuple[str, int], Spot] = {}
        self._places: dict[Spot, Place] = {}
        self._parts: dict[Spot, list[Part]] = defaultdict(list)
        for file, study in enumerate(self.studies):
            for at, each in enumerate(study.document.lines):
                self._spots.setdefault((study.document.source.name, each.number), Spot(file, at))
            for place in (*study.near_misses, *study.spells):
                self._places |= {Spot(file, line): place for line in place.lines}
                for part in place.parts:
                    self._parts[Spot(file, part.line)].append(part)
        entries = reversed(list(enumerate(conversion.entries)))
        self._entries = {block.span: at for at, entry in entries for block in entry.blocks}

    def _sheets(self, file: int) -> Iterator[Sheet]:
        study = self.studies[file]
        document = study.document
        if document.clippings:
            pages = defaultdict(list)
            for at, line in enumerate(document.lines):
                for page in {each.page for each in document.clippings_of([line])}:
                    pages[page].append(at)
            yield from (Sheet(file, page, pages[page]) for page in sorted(pages))
            return
        start, count = 0, len(document.lines)
        inside = {line for place in study.spells for line in place.lines[1:]}
        for end in range(1, count + 1):
            if end == count or end - start >= (MOST_LINES if end in inside else USUAL_LINES):
                yield Sheet(file, 0, range(start, end))
                start = end

    def number_of(self, spot: Spot | None) -> int | None:
        """Of the sheet that it starts on; None if the book has no such line."""
        return self._numbers.get(spot) if spot else None

    def spot_of(self, span: Span | None) -> Spot | None:
        return self._spots.get((span.file, span.line)) if span and span.line else None

    def place_at(self, spot: Spot | None) -> "Place | None":
        return self._places.get(spot) if spot else None

    def entry_of(self, place: "Place | None") -> int | None:
        """Where its spell is in the conversion."""
        return self._entries.get(place.span) if place else None

    def line_at(self, spot: Spot) -> Line:
        return self.studies[spot.file].document.lines[spot.line]

    def label_spot(self, word: str) -> Spot | None:
        """Where it is first used."""
        return next((x for x in sorted(self._parts) if (word, "label") in self._pieces(x)), None)

    def search(self, words: str) -> list[Spot]:
        """Lines that start with them come first, as a spell's name does."""
        key = name_key(words)
        places = ((name_key(self.line_at(spot).plain).find(key), spot) for spot in self._numbers)
        return [spot for _, spot in sorted((at > 0, spot) for at, spot in places if at >= 0)]

    def clippings(self, sheet: Sheet, line: int) -> list[Clipping]:
        document = self.studies[sheet.file].document
        return [x for x in document.clippings_of([document.lines[line]]) if x.page == sheet.page]

    def marked(self, sheet: Sheet) -> Iterator[Marked]:
        for spot in (Spot(sheet.file, line) for line in sheet.lines):
            boxes = [each.box for each in self.clippings(sheet, spot.line)]
            yield Marked(spot, self.line_at(spot), self.place_at(spot), self._pieces(spot), boxes)

    def _pieces(self, spot: Spot) -> list[tuple[str, str]]:
        words, done = self.line_at(spot).plain, 0
        pieces: list[tuple[str, str]] = []
        for part in sorted(self._parts.get(spot, ()), key=lambda part: part.start):
            if part.start >= done:
                pieces += (words[done : part.start], ""), (words[part.start : part.end], part.role)
                done = part.end
        return [each for each in (*pieces, (words[done:], "")) if each[0]]
