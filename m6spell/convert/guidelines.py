"""An Ars Magica book's guidelines: its tables, or its "Level 5:" lines, under a title with Arts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from m6spell.convert.passes.numbers.scales import ars_damage
from m6spell.convert.readers.document import Document, Line
from m6spell.convert.stat_block import LeftOut, Reading
from m6spell.convert.vocabulary.ars import OTHER_SPELLINGS
from m6spell.model import limits
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.design import GENERAL, HIGHEST_BASE, Base, Guideline
from m6spell.prose import plain
from m6spell.prose.lexicon import UNPRINTABLE, cue, ends_sentence

SAYS_GUIDELINE = cue(r"\bguidelines?\b")
TITLE_WORDS = {"new", "spell", "level", "levels", "base", "effect", "for", "of", "guideline"}
LONGEST_TITLE = 80
_BASE = r"(?:(?:level|base|lvl)[ ])?(?:(?P<number>\d{1,3})|gen(?:eral|\.)?)"
BASE_CELL = cue(rf"{_BASE}:?")
BASE_LABEL = cue(rf"(?=[a-z]){_BASE}(?:[ ]?:|[ ][-–—])\s*(?P<text>.*)")
BULLET = re.compile(r"\s*[•●▪◦]\s*")
DAMAGE = cue(r"(?<![\w)])\+(\d{1,3})(?=[ ](?:(?!to\b|bonus)[a-z]+[ ])?damage\b)")
SPELL_STATS = cue(r"R(?:ange)?:.*\bD(?:uration)?:")

Arts = tuple[str, str]


@dataclass
class _Entry:
    """What a book lists at one base. It may be several effects."""

    arts: Arts
    base: Base
    texts: list[str]
    lines: list[Line]

    def take(self, line: Line, words: str) -> None:
        if self.texts and not (line.marker or ends_sentence(self.texts[-1])):
            words = f"{self.texts.pop()} {words}"  # the line was wrapped
        self.texts += filter(None, [words])
        self.lines.append(line)


def guidelines_in(document: Document | Reading) -> tuple[list[Guideline], set[str]]:
    """With the lines that they were read from."""
    if isinstance(document, Reading) or not any(
        "guideline" in line.plain.lower() for line in document.lines
    ):
        return [], set()
    entries = list(_entries(document.lines))
    guidelines = [
        Guideline(entry.arts[:1], entry.arts[1:], entry.base, DAMAGE.sub(_as_dice, text))
        for entry in entries
        for listed in entry.texts
        for effect in BULLET.split(UNPRINTABLE.sub("", listed))
        if 0 < len(text := " ".join(effect.split())) < limits.LINE_CHARACTERS // 2
    ]
    return guidelines, {line.written for entry in entries for line in entry.lines}


def _as_dice(bonus: re.Match[str]) -> str:
    """As in the book's spells, so that a wild casting has something to roll."""
    return str(ars_damage(int(bonus[1])))


def less_those_read(ledger: Sequence[LeftOut], read: set[str]) -> Iterator[LeftOut]:
    for each in ledger:
        rows = each.text.split("\n") if read else [each.text]
        if kept := [row for row in rows if row not in read]:
            yield each if len(kept) == len(rows) else replace(each, text="\n".join(kept))


def _entries(lines: Sequence[Line]) -> Iterator[_Entry]:
    arts: Arts | None = None
    are_announced = False  # by a title such as "New Guidelines", so that bare Arts may follow
    entry: _Entry | None = None
    waiting: list[Line] = []  # the entry's other effects, if another base follows them
    for line in lines:
        label = None if line.cells else BASE_LABEL.fullmatch(line.plain)
        named = _arts_named(line)
        if named or (line.heading and not label) or SPELL_STATS.match(line.plain):
            says_so = bool(SAYS_GUIDELINE.search(line.plain))
            is_table = bool(line.cells and named)
            are_announced = says_so or (are_announced and bool(named))
            arts = named if are_announced or (is_table and named == arts) else None
            entry, waiting = None, []
            continue
        if arts is None:
            continue
        cells = [plain(cell).strip() for cell in line.cells]
        found = BASE_CELL.fullmatch(cells[0]) if cells else label
        if found and (base := _base(found)):
            for other in waiting if entry and label else ():
                assert entry
                entry.take(other, other.plain)
            text = " ".join(filter(None, cells[1:])) if cells else found["text"]
            entry, waiting = _Entry(arts, base, [text] if text else [], [line]), []
            yield entry
        elif entry and cells and not cells[0]:
            entry.texts.append(" ".join(cells[1:]))
            entry.lines.append(line)
        elif entry and line.marker and not (cells or line.gap or waiting):
            entry.take(line, line.plain)  # in a PDF, the rest of a cell may look like a list
        elif cells or line.runs[0].italic or (entry and entry.lines[0].cells):
            entry = None  # a note
        elif entry and not waiting and (line.marker or not line.gap or not entry.texts):
            entry.take(line, line.plain)
        elif entry:
            waiting.append(line)


def _arts_named(line: Line) -> Arts | None:
    """Of a title or a table's header that is a Technique and a Form, and little else."""
    if len(line.plain) > LONGEST_TITLE or (line.plain.endswith(".") and not line.heading):
        return None
    words = [OTHER_SPELLINGS.get(x, x) for x in re.findall(r"[^\W_]+", line.plain.casefold())]
    rest = [word.title() for word in words if word.removesuffix("s") not in TITLE_WORDS]
    if len(rest) == 2 and rest[0] in TECHNIQUES and rest[1] in FORMS:
        is_list_of_spells = "spells" in words and not SAYS_GUIDELINE.search(line.plain)
        return None if is_list_of_spells else (rest[0], rest[1])
    return None


def _base(found: re.Match[str]) -> Base | None:
    if found["number"] is None:
        return GENERAL
    return int(found["number"]) if 1 <= int(found["number"]) <= HIGHEST_BASE else None
