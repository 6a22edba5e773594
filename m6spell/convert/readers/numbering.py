"""What stands before each item of a list: its count, as its document writes it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import ascii_lowercase

from m6spell.convert.readers.document import Line
from m6spell.prose import Run, merged

BULLET = "-"
DEEPEST_LIST = 9
PLAIN_NUMBER = re.compile(r"\(?(\d{1,9})[.):]?")
ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
HIGHEST_LETTERED = 3999


@dataclass(frozen=True, slots=True)
class Level:
    """Of a list."""

    style: str = "1"  # how it writes one: "1", "01", "1st", "a", "A", "i", "I", a BULLET or ""
    pattern: str = "%1."  # in which %1 is the count at the outermost level
    start: int = 1
    restarts_under: int = DEEPEST_LIST  # an item at a lesser depth than this starts it again


def counted(counts: dict[int, int], levels: Mapping[int, Level], depth: int) -> str:
    """Counts one more item at this depth, and gives its label."""
    if not (level := levels.get(depth)):
        return ""
    for outer in range(depth):
        counts.setdefault(outer, levels.get(outer, level).start)
    counts[depth] = counts.get(depth, level.start - 1) + 1
    for inner in [each for each in counts if each > depth]:
        if depth < levels.get(inner, level).restarts_under:
            del counts[inner]

    def count(place: re.Match[str]) -> str:
        at = int(place[1]) - 1
        return figure(counts[at], levels.get(at, level).style) if at in counts else ""

    return BULLET if level.style == BULLET else re.sub(r"%(\d)", count, level.pattern[:100]).strip()


def figure(count: int, style: str) -> str:
    if style in ("", BULLET):
        return ""
    if style == "1st":
        ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if count % 100 // 10 == 1 else count % 10, "th")
        return f"{count}{ending}"
    if style.lower() not in ("a", "i") or not 0 < count <= HIGHEST_LETTERED:
        return str(count).zfill(len(style))
    letters = ""
    if style.lower() == "a":
        letters = ascii_lowercase[(count - 1) % 26] * ((count + 25) // 26)
    else:
        for numeral, value in ROMAN.items():
            letters, count = letters + numeral * (count // value), count % value
    return letters.upper() if style.isupper() else letters


def put_label(line: Line, label: str) -> None:
    """A label such as "(b)" becomes words of the line, since a spell's lists only have numbers."""
    if number := PLAIN_NUMBER.fullmatch(label):
        line.marker = f"{number[1]}."
    elif not any(map(str.isalnum, label)):
        line.marker = label and BULLET
    else:
        line.runs = merged((Run(f"{label} "), *line.runs))
        line.plain = f"{label} {line.plain}"
        moved = tuple((at and at + len(label) + 1, each) for at, each in line.looks.letterings)
        line.looks = replace(line.looks, letterings=moved)
