"""The baseline: a hidden spell file beside converted spells, with each as it was last converted.

Format 1 is spells alone. Comment lines that start with "#:" add notes in JSON: each book's flags,
what the author has done with a spell, and what the last few conversions changed.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

from m6spell.files import decode
from m6spell.language.parse import parse_source
from m6spell.language.write import write_guidelines, write_spells
from m6spell.model.design import Guideline
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, notice
from m6spell.model.source import Source, without_controls
from m6spell.model.spell import Spell
from m6spell.project.change import Edit, text_of
from m6spell.project.finding import real
from m6spell.project.flags import Flags, from_stored, stored
from m6spell.project.pairing import SURE, likeness, own_copies
from m6spell.prose.lexicon import UNPRINTABLE

OF_A_FOLDER = ".m6spell-baseline"
HEADING = (
    "# These spells as they were last converted. m6spell convert --update tells your edits from\n"
    "# the source's changes by this file, so keep it with them, and do not edit it.\n"
)
NOTE = re.compile(r"^#:(.*)\n", re.MULTILINE)
MOST_EARLIER = 3
MOST_KNOWN = 20  # titles and inputs of one book

Key = tuple[str, str]  # a recorded spell's name and source


@dataclass(frozen=True, slots=True)
class Book:
    """How a book was converted, and what else it may be known by."""

    flags: Flags = field(default_factory=dict)
    titles: tuple[str, ...] = ()  # that it has come under, besides the one that it has here
    inputs: tuple[str, ...] = ()  # the checksums of what it was last read from
    is_selective: bool = False  # whether spells are added only when they are named


@dataclass(frozen=True, slots=True)
class Earlier:
    """What one conversion changed in the baseline, by which the one before can be had again."""

    spells: str  # as they were before it
    added: list[Key]
    output: str  # the checksum of the spell file before it, if that would tell of an older copy


@dataclass
class Baseline:
    file: Path
    data: bytes | None = None
    text: str = ""  # of its spells
    books: dict[str, Book] = field(default_factory=dict)  # by their titles
    own_names: dict[Key, str | None] = field(default_factory=dict)  # None for a deleted spell
    skipped: set[Key] = field(default_factory=set)  # which the author did not choose
    earlier: list[Earlier] = field(default_factory=list)  # oldest first
    is_damaged: bool = False
    guidelines: list[Guideline] = field(default_factory=list)  # each with its book's title

    @classmethod
    def read(cls, file: Path, unsaved: str | None = None) -> "Baseline":
        """One that cannot be read counts as none, and so does a link."""
        baseline = cls(file, is_damaged=os.path.lexists(file))
        if os.path.isfile(file) and not os.path.islink(file):
            with suppress(OSError, M6SpellError):
                typed = None if unsaved is None else unsaved.encode(errors="replace")
                baseline.data = file.read_bytes() if typed is None else typed
                text = decode(baseline.data, str(file)).text
                for note in NOTE.findall(text):
                    with suppress(ValueError, RecursionError):
                        baseline._take(json.loads(note))
                baseline.text = NOTE.sub("", text).removeprefix(HEADING).lstrip("\n")
                baseline.is_damaged = False
        return baseline

    def _take(self, note: Any) -> None:
        match note:
            case {"book": str(title), "flags": dict(flags), "titles": [*names], "inputs": [*sums]}:
                titles, inputs = tuple(map(str, names)), tuple(map(str, sums))
                self.books[title] = Book(from_stored(flags), titles, inputs, "selective" in note)
            case {"spell": [str(name), str(source)], "now": str() | None as now}:
                self.own_names[name, source] = now
            case {"guidelines": str(lines), "of": str() | None as book}:
                found = parse_source(Source("", lines)).guidelines
                self.guidelines += (replace(each, source=book) for each in found)
            case {"skipped": [str(name), str(source)]}:
                self.skipped.add((name, source))
            case {"earlier": str(spells), "added": list(added), "output": str(output)}:
                keys = [(str(x[0]), str(x[1])) for x in added if isinstance(x, list) and x[1:]]
                self.earlier.append(Earlier(spells, keys, output))

    def _notes(self) -> Iterator[Mapping[str, object]]:
        for title, book in self.books.items():
            known_by = {"titles": book.titles, "inputs": book.inputs}
            selective = {"selective": True} if book.is_selective else {}
            yield {"book": title, "flags": stored(book.flags), **known_by, **selective}
        yield from ({"spell": key, "now": now} for key, now in sorted(self.own_names.items()))
        yield from ({"skipped": key} for key in sorted(self.skipped))
        for source, run in groupby(self.guidelines, lambda each: each.source):
            yield {"guidelines": write_guidelines(run), "of": source}
        for each in self.earlier[-MOST_EARLIER:]:
            yield {"earlier": each.spells, "added": each.added, "output": each.output}

    @cached_property
    def spells(self) -> list[Spell]:
        parsed = parse_source(Source(str(self.file), self.text))
        self.is_damaged = self.is_damaged or not parsed.ok
        return [each.spell for each in parsed.value if parsed.ok]

    @property
    def notices(self) -> tuple[Diagnostic, ...]:
        message = "this record of the last conversion cannot be read, so it is started afresh"
        return (notice("no-baseline", message, Span(str(self.file))),) * self.is_damaged

    def record(self, spells: Sequence[Spell], output: str = "") -> None:
        """In place of those that it has. `output` is as in Earlier."""
        if list(spells) == self.spells:
            return
        if self.spells:
            was = {key_of(spell): spell for spell in self.spells}
            now = {key_of(spell): spell for spell in spells}
            changed = [spell for key, spell in was.items() if now.get(key) != spell]
            added = [key for key in now if key not in was]
            self.earlier.append(Earlier(spell_text(changed, {}), added, output))
        # With nothing at the top, one book's lines do not change when another is added.
        self.text, self.spells = spell_text(spells, {}), list(spells)

    def remember(self, title: str, book: Book) -> None:
        """With all that the book was known by before."""
        old = self.books.get(title, Book())
        titles = tuple(each for each in dict.fromkeys((*old.titles, *book.titles)) if each != title)
        inputs = tuple(dict.fromkeys((*old.inputs, *book.inputs)))
        self.books[title] = replace(book, titles=titles[-MOST_KNOWN:], inputs=inputs[-MOST_KNOWN:])

    def go_back(self) -> None:
        """To before the last conversion that changed it."""
        last = self.earlier.pop()
        spells = {key_of(spell): spell for spell in (*self.spells, *spells_in(last.spells))}
        added = set(last.added)
        self.spells = [spell for key, spell in spells.items() if key not in added]
        self.text = spell_text(self.spells, {})
        self.own_names = {key: now for key, now in self.own_names.items() if now}

    def edit(self) -> Edit:
        notes = "".join(f"#: {json.dumps(note)}\n" for note in self._notes())
        data = f"{HEADING}{notes}\n{self.text}".encode()
        is_same = self.data and self.data.replace(b"\r\n", b"\n") == data
        return Edit(self.file, self.data, self.data if is_same else data, "record")


def key_of(spell: Spell) -> Key:
    return spell.name, spell.source or ""


def baseline_of(file: Path) -> Path:
    return real(file).with_name(f".{real(file).name}.baseline")


def baseline_for(file: Path) -> Path:
    """Its own; or, where the author has renamed the file, the one that was left behind."""
    own = baseline_of(file)
    if os.path.lexists(own) or not os.path.isfile(file):
        return own
    for other in sorted(own.parent.glob(".*.baseline")):
        if not os.path.lexists(other.with_name(other.stem[1:])):
            with suppress(M6SpellError):
                old, mine = Baseline.read(other).spells, spells_in(text_of(file) or "")
                pairs = own_copies(dict(enumerate(old)), dict(enumerate(mine))).items()
                alike = sum(likeness(old[first], mine[second]) >= SURE for first, second in pairs)
                if 2 * alike > min(len(old), len(mine)):
                    return other
    return own


def baselines_over(file: Path, top: Path) -> list[Path]:
    """Those that may record a spell of this file: its own, and those of the folders round it."""
    folders = (each for each in real(file).parents if each.is_relative_to(top))
    candidates = (baseline_for(file), *(folder / OF_A_FOLDER for folder in folders))
    return list(filter(os.path.isfile, candidates))


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def spells_in(text: str) -> list[Spell]:
    return [each.spell for each in parse_source(Source("", text)).value]


def spell_text(spells: Sequence[Spell], top: Mapping[str, Any] | None = None) -> str:
    return without_controls(UNPRINTABLE.sub("", write_spells(spells, top)))
