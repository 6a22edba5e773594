"""Reading books, each with the flags that a baseline remembers for it. This writes nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from m6spell.language.terms import count_foreign_terms
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome, notice
from m6spell.model.settings import Settings
from m6spell.model.source import Binary, Source, without_controls
from m6spell.project.baseline import Baseline, Book
from m6spell.project.flags import FLAGS, Flags, as_typed
from m6spell.project.inputs import Inputs
from m6spell.project.same_book import PASTED_TITLE, recorded_titles

if TYPE_CHECKING:  # the converter is slow to import, and other commands do without it
    from m6spell.convert.pipeline import Conversion
    from m6spell.project.updating import Update

Sources = Sequence[Source | Binary]


@dataclass(frozen=True, slots=True)
class Converted:
    conversion: "Conversion"
    books: Mapping[str, Book] = field(default_factory=dict)  # how each was read, by its title
    forget: bool = False  # whether the flags that were remembered are to be dropped
    baseline: Path | None = None  # that has recorded this book before
    update: "Update | None" = None  # what a merge did
    inputs: Inputs | None = field(default=None, compare=False, repr=False)  # to read them again

    @property
    def options(self) -> Flags:
        """The flags that the first book was read with."""
        return next(iter(self.books.values()), Book()).flags

    @property
    def text(self) -> str:
        """One spell file with them all."""
        return without_controls(self.conversion.text)

    def foreign_terms(self) -> tuple[int, Mapping[str, int]]:
        """How many spells keep another game's term, and how many keep each, commonest first."""
        return count_foreign_terms(self.conversion.spells)


@dataclass
class Reader:
    """A book is known only once it is read, so one with remembered flags may be read twice."""

    inputs: Inputs
    settings: Settings
    given: Flags
    baselines: Sequence[Baseline]
    forget: bool
    progress: Callable[[int, int], None]
    baseline: Path | None = None

    @property
    def sources(self) -> Sources:
        return self.inputs.sources

    def read(self) -> Outcome[Converted]:
        checksum = _checksum(self.sources)
        known = (
            book.flags
            for baseline in self.baselines
            for book in baseline.books.values()
            if checksum in book.inputs
        )
        first = {} if self.forget else next(known, {})
        outcome = self._converted(self.sources, first)
        wanted = self._remembered(outcome.value, checksum)
        if self.forget or first:
            wanted = {each.name: first for each in self.sources}
        elif not wanted:
            wanted = next(filter(None, self._tried(checksum)), {})
        groups = defaultdict(list)
        for source in self.sources:
            groups[tuple(wanted.get(source.name, {}).items())].append(source)
        parts = [(first, outcome)]
        if list(groups) != [tuple(first.items())]:
            again = [(dict(key), self._converted(each, dict(key))) for key, each in groups.items()]
            parts = again if any(each.value.spells for _, each in again) else parts
        return self._joined(parts, checksum)

    def _converted(self, sources: Sources, remembered: Flags) -> Outcome["Conversion"]:
        from m6spell.convert.pipeline import convert_sources
        from m6spell.convert.teaching import Teaching

        flags = remembered | self.given
        pages, system = flags.pop("pages", ()), flags.pop("system", self.settings.system)
        teaching = Teaching(*(flags.pop(x, ()) for x in ("examples", "labels", "not_spells")))
        paged = (replace(x, pages=pages) if isinstance(x, Binary) else x for x in sources)
        outcome = convert_sources(
            [self.inputs.opened.get(each, each) for each in paged],
            replace(self.settings, system=system),
            teaching=teaching,
            progress=self.progress,
            folders=self.inputs.folders,
            **flags,
        )
        self.inputs.opened |= {each.source: each for each in outcome.value.kept}
        return outcome

    def _remembered(self, conversion: "Conversion", checksum: str) -> dict[str, Flags]:
        """The flags of each source whose book is known."""
        wanted: dict[str, Flags] = {}
        books = _books(conversion, {}, checksum)
        for baseline in self.baselines:
            titles = recorded_titles(baseline.spells, baseline.books, conversion.spells, books)
            if titles and not self.baseline:
                self.baseline = baseline.file
            if PASTED_TITLE in books and len(titles) < len(conversion.spells):
                continue  # one book's title and credit are not for what was pasted along with it
            for place, title in titles.items():
                file = conversion.entries[place].blocks[0].span.file
                wanted.setdefault(file, baseline.books.get(title, Book()).flags)
        return wanted

    def _tried(self, checksum: str) -> Iterator[dict[str, Flags]]:
        """A book that had to be taught may be unrecognisable until it is read in the same way."""
        ways = (
            tuple((name, value) for name, value in book.flags.items() if FLAGS[name].finds)
            for baseline in self.baselines
            for book in baseline.books.values()
        )
        for way in dict.fromkeys(filter(None, ways)):
            with suppress(M6SpellError):
                yield self._remembered(self._converted(self.sources, dict(way)).value, checksum)

    def _joined(
        self, parts: list[tuple[Flags, Outcome["Conversion"]]], checksum: str
    ) -> Outcome[Converted]:
        books: dict[str, Book] = {}
        said: list[Diagnostic] = []
        for remembered, outcome in parts:
            books |= _books(outcome.value, remembered | self.given, checksum)
            said += outcome.diagnostics
            if used := {key: value for key, value in remembered.items() if key not in self.given}:
                message = f"this book was converted as it was before, with {as_typed(used)}"
                again = notice("remembered-flags", message, hint="--forget drops these flags")
                said.append(again.in_the_app("they can be changed among the options"))
        if len(books) > 1:
            books = {title: replace(book, inputs=()) for title, book in books.items()}
        conversion = replace(
            parts[0][1].value,
            entries=tuple(entry for _, each in parts for entry in each.value.entries),
            left_out=tuple(part for _, each in parts for part in each.value.left_out),
            studies=tuple(study for _, each in parts for study in each.value.studies),
            guidelines=tuple(one for _, each in parts for one in each.value.guidelines),
        )
        converted = Converted(conversion, books, self.forget, self.baseline, inputs=self.inputs)
        return Outcome(converted, tuple(said))


def _books(conversion: "Conversion", flags: Flags, checksum: str) -> dict[str, Book]:
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in conversion.entries:
        found[entry.spell.source or ""][entry.blocks[0].book or ""] = None
    inputs = (checksum,) * (len(found) == 1)
    return {
        title: Book(flags, tuple(each for each in titles if each not in ("", title)), inputs)
        for title, titles in found.items()
    }


def _checksum(sources: Sources) -> str:
    whole = sha256()
    for source in sources:
        if isinstance(source, Source):
            whole.update(source.text.encode(errors="replace"))
        else:
            with suppress(OSError), source.open() as stream:  # the converter reports a failure
                while part := stream.read(1 << 20):
                    whole.update(part)
    return whole.hexdigest()[:16]
