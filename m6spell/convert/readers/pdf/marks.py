"""What the setting of words means: struck out, raised or lowered."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from m6spell.convert.readers.pdf.drawing import Stroke
from m6spell.convert.readers.pdf.words import Word, WordReader
from m6spell.convert.readers.scripts import subscript, superscript

LAST_FIGURE = re.compile(r"[0-9](?<=[^\s(+][0-9])(?![^\W_])|[0-9](?<![^\n0-9].)(?=[A-Z][a-z ])")
FIGURE = re.compile(r"[0-9]")
SLASHES = ("/", "⁄", "∕")
SMALLER = 0.85  # than the text, for type that is raised or lowered


def without_struck(
    words: list[Word], strokes: Iterable[Stroke], reader: WordReader
) -> tuple[list[Word], list[str]]:
    """The words, of which those struck out keep their room but have no text; and what they said."""
    downwards: list[Word] = []
    heights: list[float] = []
    letters: dict[int, list[Word]] = {}  # of each word that a stroke crosses, by its start
    struck: set[int] = set()
    for y, left, right in strokes:
        if not downwards:
            downwards = sorted(words, key=lambda word: word.y)
            heights = [word.y for word in downwards]
        crossed: list[Word] = []
        for word in downwards[bisect(heights, y) : bisect(heights, y + 15)]:
            is_level = 0.14 < (word.y - y) / word.style.size < 0.52 and word.style.is_upright
            if is_level and word.left < right and left < word.right and not word.style.is_hidden:
                if word.start not in letters:
                    letters[word.start] = reader.parts(word, range(word.start, word.end))
                crossed += (x for x in letters[word.start] if left < (x.left + x.right) / 2 < right)
        if crossed:  # a line that goes on past the words rules or adorns the page
            beyond = min(x.left for x in crossed) - left, right - max(x.right for x in crossed)
            if max(beyond) < crossed[0].style.size:
                struck.update(each.start for each in crossed)
    if not struck:
        return words, []
    cuts = sorted(struck ^ {at + 1 for at in struck})
    parts = [x for y in words for x in (reader.parts(y, cuts) if y.start in letters else [y])]
    said = [
        text_of(own) for is_struck, own in groupby(parts, lambda x: x.start in struck) if is_struck
    ]
    return [replace(x, text="") if x.start in struck else x for x in parts], said


def text_of(words: Iterable[Word]) -> str:
    return "".join([f" {word.text}" if word.is_spaced else word.text for word in words]).lstrip(" ")


def with_raised_glyphs(words: list[Word], reader: WordReader) -> list[Word]:
    """A font may have raised figures of its own, which the file calls ordinary ones."""
    starts = [word.start for word in words]
    for figure in reversed(list(LAST_FIGURE.finditer(reader.text))):
        at, first = bisect(starts, figure.start()) - 1, figure.end()
        if at < 0 or first > words[at].end:
            continue
        word = words[at]
        while first > word.start and FIGURE.match(reader.text, first - 1):
            if reader.rise(first - 1, word.y) < 0.2 * word.style.size:
                break
            first -= 1
        if first < figure.end() and word.text and not word.style.is_hidden:
            parts = reader.parts(word, (first, figure.end()))
            for part in (each for each in parts if each.start == first):
                part.y -= 0.35 * word.style.size
                part.style = replace(part.style, size=0.7 * part.style.size)
            words[at : at + 1], starts[at : at + 1] = parts, [each.start for each in parts]
    return words


def with_scripts(line: Sequence[Word], main: Word) -> Iterator[Word]:
    """Raised and lowered figures in characters of their own, and fractions as "1/2"."""
    groups = [(shift, list(own)) for shift, own in groupby(line, lambda x: _shift(x, main))]
    texts = [text_of(own) for _, own in groups]
    is_denominator = False
    for at, (shift, own) in enumerate(groups):
        first, text, after = own[0], texts[at], "".join(texts[at + 1 : at + 3])[:2]
        below = groups[at + 1][1][0] if groups[at + 1 :] and groups[at + 1][0] < 0 else None
        is_over = bool(below and below.left < own[-1].right - 1 and after[:1].isdecimal())
        is_slashed = text.endswith(SLASHES) or (after.startswith(SLASHES) and after[1:].isdecimal())
        if shift > 0 and text[:1].isdecimal() and (is_over or is_slashed):
            is_mixed = at > 0 and texts[at - 1][-1:].isdecimal()  # "1 1/2"
            text, first = (
                text + "/" * is_over,
                replace(first, is_spaced=first.is_spaced or is_mixed),
            )
            is_denominator = True
        elif shift < 0 and is_denominator:
            first, is_denominator = replace(first, is_spaced=False), False
        elif shift:
            text = superscript(text) if shift > 0 else subscript(text)
        else:
            is_denominator = is_denominator and text in SLASHES
            yield from own
            continue
        yield replace(first, text=text, right=own[-1].right)


def _shift(word: Word, main: Word) -> int:
    """1 if it is raised, and -1 if it is lowered."""
    rise = (main.y - word.y) / main.style.size
    is_small = word.style.size < SMALLER * main.style.size
    return 1 if rise > (0.15 if is_small else 0.24) else -(-rise > (0.07 if is_small else 0.2))
