"""Markdown's footnotes leave their place, and their calls become raised figures."""

import re
from bisect import bisect
from collections import defaultdict
from itertools import count

from m6spell.convert.readers.scripts import superscript

LABEL = r"\[\^([^\s\[\]]{1,40})\]"
# With the lines that run on from it, and the indented paragraphs under it
NOTE = re.compile(
    rf"^ {{0,3}}{LABEL}:(.*+(?:\n(?![#\[|>]|[-*_]{{3}})(?=\S).++|\n++(?: {{2}}|\t).++)*+)",
    re.MULTILINE,
)
CALL = re.compile(rf"{LABEL}|\^\[((?:[^\[\]\n]|\[[^\[\]\n]*+\])++)\]")
MOST_CALLS = 5_000

Notes = dict[int, dict[str, str]]  # by the number of the line that calls them, and by their marks


def without_footnotes(text: str) -> tuple[str, Notes]:
    """Each line keeps its number. A note that nothing calls is left as no line's."""
    if "[^" not in text and "^[" not in text:
        return text, {}
    written: dict[str, list[tuple[int, str]]] = defaultdict(list)
    number, done = 1, 0
    for note in NOTE.finditer(text):
        number, done = number + text.count("\n", done, note.start()), note.start()
        written[note[1]].append((number, " ".join(note[2].split())))
    lines = NOTE.sub(lambda note: "\n" * note[0].count("\n"), text).split("\n")
    notes: Notes = defaultdict(dict)
    marks: dict[str, str] = {}
    calls = count(1)

    def called(call: re.Match[str]) -> str:
        own = written.get(call[1])
        if not (own or call[2]) or next(calls) > MOST_CALLS:
            return call[0]
        # Files that were joined into one may each count from 1.
        words = own[min(bisect(own, (number,)), len(own) - 1)][1] if own else call[2]
        mark = marks.setdefault(words, superscript(str(len(marks) + 1)))
        notes[number][mark] = words
        return mark

    for number, line in enumerate(lines, 1):
        lines[number - 1] = CALL.sub(called, line) if "^" in line else line
    return "\n".join(lines), notes
