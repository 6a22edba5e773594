"""Pieces of styled text become a Line that says what the page shows, in any format that has styles.

What is struck out, hidden or deleted goes to the ledger. Nothing that stands between two numbers
lets them run together.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple
from unicodedata import normalize

from m6spell.convert.readers.document import (
    CHARACTERS,
    DELETED,
    HIDDEN,
    LIST_ITEM,
    STRUCK,
    Line,
    Omitted,
    joined,
)
from m6spell.convert.readers.looks import Lettering, Looks
from m6spell.convert.readers.scripts import subscript, superscript
from m6spell.prose import Run, Runs, cut

LETTERS = CHARACTERS | str.maketrans({"\xad": "", "\r": " "})
UNKNOWN = "\ufffc"  # in text, it stands for a PICTURE; doubled, for an OBJECT
MOST_DOUBTS = 5  # of one line
QUOTED = 24  # characters on each side of a doubtful place
BETWEEN_NUMBERS = re.compile(r"\d ?\0 ?\d")
AS_A_SIGN = re.compile(r"[^\0]\0\d")
UNREAD = 'Something that could not be read stands at "{}". Check the numbers against the book.'
UNCALLED_NOTE = "A footnote that nothing in the text calls"
LENGTH = re.compile(r"(-?\d{0,4}\.?\d{1,20})(pt|px|in|cm|mm|pc|r?em|%)")
POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "rem": 12}


class Look(NamedTuple):
    """All that styles say of a piece of text, and of the paragraph that holds it."""

    bold: bool = False
    italic: bool = False
    hidden: bool = False
    struck: bool = False
    deleted: bool = False
    script: int = 0  # 1 if raised, -1 if lowered
    face: str = ""
    size: float = 0
    colour: str = ""
    small_caps: bool = False
    shaded: bool = False  # it has a background of its own
    centred: bool = False
    above: float = 0  # points of space
    below: float = 0
    heading: int = 0
    listing: str = ""  # names the list that a paragraph is in
    depth: int = 0  # in that list

    def of_a_line(self) -> Looks:
        return Looks(((0, _lettering(self)),), self.centred)


@dataclass(frozen=True, slots=True)
class Mark:
    """Something in a line that is no text. It parts two numbers."""

    doubt: str = ""  # with {} for the words around it
    when: Literal["always", "near numbers", "in a number"] = "always"
    note: Sequence[Line] = ()  # the footnote that it calls


Piece = tuple[str, Look] | Mark

EDGE = Mark()  # of something that is understood, such as an equation
SEAM = Mark(UNREAD, "in a number")  # an edge of markup that is not understood
PICTURE = Mark(UNREAD, "near numbers")  # or empty markup that is not understood: it may be a sign
OBJECT = Mark('A symbol, formula or object at "{}" could not be read. Add it from the book.')
STRIKE = Mark('Words are struck out between two figures at "{}". Check the number.', "in a number")


class Composer:
    """One for each document, whose omissions it gathers."""

    def __init__(self, *, squeezes: bool = False) -> None:
        self._squeezes = squeezes  # spaces, where pieces meet
        self._omitted: list[Omitted] = []
        self._rows: dict[int, tuple[Line, Line]] = {}  # by the id of a cell's line: it, and its row
        self._last: Line | None = None
        self.space = 0.0  # since the last line

    @property
    def omitted(self) -> list[Omitted]:
        rows = self._rows
        return [
            replace(each, near=rows[id(each.near)][1]) if id(each.near) in rows else each
            for each in self._omitted
        ]

    def omit(self, text: str, reason: str) -> None:
        if not (words := text.strip()):
            return
        last = self._omitted[-1] if self._omitted else None
        if last and last.near is self._last and last.reason == reason and len(last.text) < 5_000:
            self._omitted[-1] = replace(last, text=f"{last.text}\n{words}")
        else:
            self._omitted.append(Omitted(words, reason, self._last))

    def line(self, pieces: Iterable[Piece], look: Look, number: int = 0) -> Line | None:
        """None if nothing shows; then its remarks go with the line before."""
        shown, marks, unseen = self._shown(pieces)
        line = None
        if shown:
            runs, letterings = _set(shown)
            space, self.space = max(self.space, look.above), look.below
            looks = Looks(letterings, look.centred, round(space, 1))
            line = self._last = Line(number, runs, looks=looks, gap=True, fresh=True)
        if marks and self._last:
            self._remark(self._last, "".join(text for text, _ in shown), marks)
        elif marks:
            notes = (each.written for _, mark in marks for each in mark.note)
            self.omit("\n".join(notes), UNCALLED_NOTE)
        for text, reason in unseen:
            self.omit(text, reason)
        return line

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For lines that stand apart from the text, such as a footnote's."""
        last, space = self._last, self.space
        yield
        self._last, self.space = last, space

    def adopt(self, row: Line, lines: Sequence[Line]) -> None:
        """A table's row takes over what was noted of the lines in its cells."""
        for line in lines:
            row.doubts += line.doubts
            row.footnotes += line.footnotes
            self._rows[id(line)] = line, row
        if lines and not row.looks.letterings:
            row.looks = replace(lines[0].looks, letterings=lines[0].looks.letterings[:1])
        if any(line is self._last for line in lines):
            self._last = row

    def _shown(
        self, pieces: Iterable[Piece]
    ) -> tuple[list[tuple[str, Look]], list[tuple[int, Mark]], list[tuple[str, str]]]:
        """The text with no space at either end; each mark by its place; the rest, with reasons."""
        shown: list[tuple[str, Look]] = []
        marks: list[tuple[int, Mark]] = []
        unseen: list[tuple[str, str]] = []
        waiting: list[Mark] = []  # since the last text
        length, is_cut = 0, False
        for piece in _whole(pieces):
            if isinstance(piece, Mark):
                waiting.append(piece)
                is_cut = True
                continue
            text, look = piece
            if look.hidden or look.deleted or (look.struck and not text.isspace()):
                unseen.append(
                    (text, DELETED if look.deleted else HIDDEN if look.hidden else STRUCK)
                )
                waiting += [STRIKE] * (not look.hidden and not look.deleted)
                is_cut = True
                continue
            before = shown[-1][0][-1] if shown else " "
            if not shown or (before == " " and (is_cut or self._squeezes)):
                text = text.lstrip(" " if shown else None)
            if look.script and (shown or len(text) < 4):  # or else the whole line is shifted
                text = superscript(text) if look.script > 0 else subscript(text)
            if waiting and before.isdecimal() and text[:1].isdecimal():
                text = f" {text}"
                waiting = [replace(each, when="always") for each in waiting]
            if text:
                marks += ((length, each) for each in waiting)
                waiting = []
                shown.append((text, look))
                length, is_cut = length + len(text), False
        while shown and shown[-1][0][-1].isspace():
            text, look = shown.pop()
            shown += [(text.rstrip(), look)] * (not text.isspace())
        return shown, marks + [(length, each) for each in waiting], unseen

    def _remark(self, line: Line, text: str, marks: list[tuple[int, Mark]]) -> None:
        doubts = []
        for place, mark in marks:
            before, after = text[max(0, place - QUOTED) : place], text[place : place + QUOTED]
            around = f"{before[-2:]}\0{after[:2]}"
            is_near = BETWEEN_NUMBERS.search(around) or AS_A_SIGN.search(around)
            if mark.doubt and (mark.when == "always" or (mark.when == "near numbers" and is_near)):
                words = f"{before}…{after}" if text else f"{line.plain[-QUOTED:]}…"
                doubts.append(mark.doubt.format(" ".join(words.split())))
            for each in mark.note:
                line.footnotes += (joined(each.cells, " | ") or each.marked, *each.footnotes)
                doubts += each.doubts
        line.doubts = tuple(dict.fromkeys((*line.doubts, *doubts)))[:MOST_DOUBTS]


def with_typed_marker(line: Line) -> Line:
    """A list may be typed by hand."""
    item = LIST_ITEM.match(line.plain[:40].replace("\t", " "))
    if item and not (line.marker or line.heading):
        line.marker, line.runs = item[0].strip(), cut(line.runs, item.end())
        line.plain, line.looks = line.plain[item.end() :], line.looks.rest(item.end())
    return line


def points(length: str, size: float) -> float | None:
    """Of a length as CSS and OpenDocument write it; `size` is that of the type around it."""
    if not (found := LENGTH.fullmatch(length)):
        return 0 if length == "0" else None
    return round(float(found[1]) * (POINTS | {"em": size, "%": size / 100})[found[2]], 2)


def _whole(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Programs cut a word or a number into runs wherever it was once edited."""
    for look, alike in groupby(pieces, lambda each: None if isinstance(each, Mark) else each[1]):
        if look is None:
            yield from alike
        else:
            text = "".join([each[0] for each in alike if not isinstance(each, Mark)])
            if not text.isascii() or "\r" in text:
                text = normalize("NFC", text.translate(LETTERS))
            if text:
                yield text, look


def _set(shown: list[tuple[str, Look]]) -> tuple[Runs, tuple[tuple[int, Lettering], ...]]:
    letterings: list[tuple[int, Lettering]] = []
    place = 0
    for text, look in shown:
        lettering = _lettering(look)
        if not text.isspace() and (not letterings or letterings[-1][1] != lettering):
            letterings.append((place, lettering))
        place += len(text)
    alike = groupby(shown, lambda each: (each[1].bold, each[1].italic))
    runs = tuple(Run("".join([text for text, _ in each]), *style) for style, each in alike)
    return runs, tuple(letterings)


@lru_cache(maxsize=1024)
def _lettering(look: Look) -> Lettering:
    colour = look.colour.lower()
    return Lettering(look.face, look.size, "" if colour == "000000" else colour, look.small_caps)
