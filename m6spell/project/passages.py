"""One spell's lines within its file, to edit by themselves: finding and replacing them."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from m6spell.model.diagnostics import M6SpellError, error

# A line that starts a spell, a term or a guideline, with the unindented comments right above it.
START = re.compile(
    r"^(?:#.*\n)*+[^\S\n]*(?:spell|term|guideline)(?!\S)(?![^\S\n]*:)(?P<name>.*)|^(?:#.*\n)++",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Passage:
    name: str
    start: int
    text: str  # with no empty line at its end

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def alone(self) -> "Passage":
        """Without the unindented comments at its end, which may be about what follows."""
        lines = self.text.split("\n")
        notes = takewhile(lambda line: line.strip()[:1] in ("", "#"), reversed(lines))
        back = max((n for n, line in enumerate(notes, 1) if line.startswith("#")), default=0)
        return replace(self, text="\n".join(lines[: len(lines) - back]).rstrip())


def passages(text: str) -> list[Passage]:
    starts = [found for found in START.finditer(text) if found["name"] is not None]
    places = pairwise([*(found.start() for found in starts), len(text)])
    return [
        Passage(found["name"].strip(), start, text[start:end].rstrip())
        for found, (start, end) in zip(starts, places, strict=True)
    ]


def passage_at(text: str, line: int) -> Passage | None:
    """None above the first spell."""
    place = sum(len(each) + 1 for each in text.split("\n", line)[: line - 1])
    return next((each for each in reversed(passages(text)) if each.start <= place), None)


def defaults_of(text: str) -> str:
    """What stands above the first spell, and so applies to them all."""
    first = next((found for found in START.finditer(text) if found["name"] is not None), None)
    return text[: first.start()] if first else text and text.rstrip() + "\n\n"


def renamed(passage: str, name: str) -> str:
    found = START.match(passage)
    assert found
    return f"{passage[: found.start('name')]} {name}{passage[found.end('name') :]}"


def refuse_stray_lines(text: str) -> None:
    if any(line.strip()[:1] not in ("", "#") for line in defaults_of(text).split("\n")):
        message = "this was not saved, since its first lines would join the spell above it"
        raise M6SpellError(error("outside-spell", message, hint="start it with: spell Its Name"))


def place_of(text: str, spells: str) -> int | None:
    """Where these whole spells start, if the text has them as they are."""
    found = (each for passage in passages(text) for each in (passage, passage.alone))
    ends = (each.end for each in found if _ends_in(text, each.end, spells))
    return next((end - len(spells) for end in ends), None)


def _ends_in(text: str, end: int, lines: str) -> bool:
    return text.endswith(f"\n{lines}", 0, end) or (end == len(lines) and text.startswith(lines))
