"""Styled text with known widths, for fitting sideways. Typst never breaks a word by itself."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from math import ceil

from m6spell.prose import TICK_BOX, Run, Runs

# A style is a sum of these; spans.typ has the same numbers.
BOLD, ITALIC, CODE, TITLE, BOX, ACCENT, UNKERNED = 1, 2, 4, 8, 16, 32, 64
FACE = BOLD | ITALIC | CODE | TITLE | BOX  # the part of a style that decides widths
FACES = (0, BOLD, ITALIC, BOLD | ITALIC, CODE, TITLE, BOX)
KERNING = 1.03  # room for pairs of letters that are set wider than the two alone
STRANDED = 3  # letters; so few on a last line, as in "Ward II", are joined by the word before

Span = tuple[str, int]
Spans = tuple[Span, ...]

IDEOGRAPH = "[\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3]"
LETTER = "[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0388-\u0481]"  # Latin, Greek or Cyrillic
# Where a line can surely end: "a b", "on/|off" and "火|球", but not "( a" or "a !"
BREAK = re.compile(
    rf"""
      (?<![ (\[{{«“‘¿¡—]) [ ]+ (?![ )\]}}!?,.;:/»”’])
    | \n
    | (?<={LETTER}[-/]) (?={LETTER})
    | (?<={IDEOGRAPH}) (?={IDEOGRAPH})
    """,
    re.VERBOSE,
)


def spans_of(runs: Runs, style: int = 0) -> Spans:
    # A soft hyphen would cut a word in two for anyone who searches or copies the text.
    return tuple(
        (run.text.replace("\N{SOFT HYPHEN}", "").expandtabs(4), _style(run, style)) for run in runs
    )


def _style(run: Run, style: int) -> int:
    if run.text == TICK_BOX:
        return BOX
    if run.code:
        return CODE
    picked = (BOLD | ACCENT) * run.dice
    return style | picked | BOLD * run.bold | ITALIC * (run.italic or run.link is not None)


def text_of(spans: Spans) -> str:
    return "".join(text for text, _ in spans)


def between(spans: Spans, start: int, end: int) -> Spans:
    """The part from one offset in the text to another."""
    part, offset = [], 0
    for text, style in spans:
        if piece := text[max(0, start - offset) : end - offset]:
            part.append((piece, style))
        offset += len(text)
        if offset >= end:
            break
    return tuple(part)


def word_bounds(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch that Typst keeps on one line."""
    start = 0
    for gap in BREAK.finditer(text):
        yield start, gap.start()
        start = gap.end()
    yield start, len(text)


@lru_cache(maxsize=1024)
def _longest_stretch(text: str) -> int:
    """In characters. Kept, since a paragraph is tried at several sizes."""
    return max(map(len, BREAK.split(text)))


@dataclass(frozen=True)
class Widths:
    """Each character's width in each of FACES, in ems. So are all widths here."""

    by_face: Mapping[int, Mapping[str, float]]

    @cached_property
    def _widest(self) -> float:
        return max(max(face.values()) for face in self.by_face.values())

    def _each(self, spans: Spans) -> list[float]:
        return [
            width
            for text, style in spans
            for width in map(self.by_face[style & FACE].__getitem__, text)
        ]

    def of(self, spans: Spans) -> float:
        """On one line."""
        return sum(self._each(spans)) * KERNING

    def of_longest_word(self, spans: Spans) -> float:
        each = self._each(spans)
        return max(sum(each[start:end]) for start, end in word_bounds(text_of(spans))) * KERNING

    def with_words_broken(self, spans: Spans, room: float) -> Spans:
        """With line breaks inside just those words that are wider than `room`."""
        if _longest_stretch(text_of(spans)) * self._widest * KERNING <= room:
            return spans
        if self.of_longest_word(spans) <= room:
            return spans
        each = self._each(spans)
        letters = [(letter, style) for text, style in spans for letter in text]
        for start, end in word_bounds(text_of(spans)):
            whole = sum(each[start:end])
            if whole * KERNING <= room:
                continue
            even = whole / ceil(whole * KERNING / room)  # so that no letter is left alone
            used = 0.0
            for place in range(start, end):
                letter, style = letters[place]
                if used and (used >= even or used + each[place] > room / KERNING):
                    letter, used = f"\n{letter}", 0
                letters[place] = (letter, style | UNKERNED)
                used += each[place]
        grouped = groupby(letters, key=lambda letter: letter[1])
        return tuple((text_of(tuple(same)), style) for style, same in grouped)

    def lines(self, spans: Spans, room: float) -> list[Spans]:
        """Filled line by line, for the short texts of a card's frame."""
        spans = self.with_words_broken(spans, room)
        text, each = text_of(spans), self._each(spans)
        words = list(word_bounds(text))
        bounds = words[:1]
        for (_, before), (start, end) in pairwise(words):
            first = bounds[-1][0]
            if "\n" in text[before:start] or sum(each[first:end]) * KERNING > room:
                bounds.append((start, end))
            else:
                bounds[-1] = (first, end)
        if len(bounds) > 1 and bounds[-1][1] - bounds[-1][0] <= STRANDED and len(words) > 2:
            (above, _), (last, end) = bounds[-2:]
            (_, before), (start, _) = words[-3:-1]
            may_move = above < start < last and "\n" not in text[start:end]
            if may_move and sum(each[start:end]) * KERNING <= room:
                bounds[-2:] = (above, before), (start, end)
        return [between(spans, start, end) for start, end in bounds if end > start]
