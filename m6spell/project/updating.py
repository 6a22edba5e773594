"""Merging a newer conversion into an output that its author may have edited.

The baseline is a hidden spell file beside the output, which holds each spell as last converted.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from m6spell.files import read_source
from m6spell.language.blocks import Block
from m6spell.language.lines import Line
from m6spell.language.parse import Parsed, parse_source
from m6spell.language.revision import Revision
from m6spell.language.write import FILE_WIDE, write_spells
from m6spell.model import limits
from m6spell.model.diagnostics import (
    Diagnostic,
    M6SpellError,
    Outcome,
    Span,
    error,
    first_few,
    has_errors,
    notice,
    quoted,
)
from m6spell.model.source import Source, without_controls
from m6spell.model.spell import Spell
from m6spell.project.editing import save_all
from m6spell.project.finding import files_in, is_spell_file, real
from m6spell.project.merging import merge_spell
from m6spell.project.pairing import own_copies, same_conversions, same_names
from m6spell.project.writing import file_stems
from m6spell.prose.lexicon import UNPRINTABLE

BASELINE_HEADING = (
    "# These spells as they were last converted. m6spell convert --update tells your edits from\n"
    "# the source's changes by this file, so keep it with them, and do not edit it.\n\n"
)


@dataclass(frozen=True, slots=True)
class Destination:
    """With neither a file nor a folder, no spell is written."""

    file: Path | None = None  # for all the spells
    folder: Path | None = None  # with a file for each
    report: Path | None = None

    @property
    def baseline(self) -> Path | None:
        if self.file:
            return real(self.file).with_name(f".{real(self.file).name}.baseline")
        return self.folder and self.folder / ".m6spell-baseline"


@dataclass(slots=True)
class Update:
    """The names of the spells that each thing happened to."""

    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    clashing: list[str] = field(default_factory=list)  # changed, and with a new review
    deleted: list[str] = field(default_factory=list)  # by the author, and so not added again
    absent: list[str] = field(default_factory=list)  # from the newer source, and kept


def update(
    spells: Sequence[Spell],
    destination: Destination,
    others: Mapping[Path, bytes] | None = None,
    *,
    retitle: bool = False,
) -> Outcome[Update]:
    """Merges converted spells into the file or folder, which need not exist yet.

    `others` are written along with them. A book keeps its earlier title, unless `retitle`.
    Raises M6SpellError if the author's files have errors.
    """
    assert destination.baseline
    output = _Output.read(destination)
    recorded = _recorded(destination.baseline) if output.revisions else Outcome([])
    old, new = recorded.value, _spells_in(_text_of(spells))
    mine = [each.spell for each in output.spells]
    to_new = same_conversions(old, new)
    new = _attributed(new, ((old[first], new[second]) for first, second in to_new.items()), retitle)
    fresh = _without(new, to_new.values())
    to_mine = own_copies(dict(enumerate(old)), dict(enumerate(mine)))
    # A spell of the author's may have no baseline, or a name that the source only now uses.
    unrecorded = same_names(fresh, _without(mine, to_mine.values()))

    done = Update(deleted=[old[place].name for place in to_new if place not in to_mine])
    done.absent = [mine[own].name for place, own in to_mine.items() if place not in to_new]
    paired = {place: own for place, own in to_mine.items() if place in to_new}
    output.merge({own: (old[place], new[to_new[place]]) for place, own in paired.items()}, done)
    homes = unrecorded | {to_new[place]: own for place, own in paired.items()}
    above = None
    for place, spell in enumerate(new):
        if place in fresh and place not in unrecorded:
            output.add(spell, above)
            done.added.append(spell.name)
        above = homes.get(place, above)

    contents = dict(others or {})
    if (record := _brought_up_to_date(old, new, to_new)) != old:
        contents[destination.baseline] = _baseline_bytes(_text_of(record))
    differing = [mine[own] for place, own in unrecorded.items() if mine[own] != new[place]]
    saved = save_all(output.texts(), contents)
    return Outcome(done, (*output.notices, *recorded.diagnostics, *_unmerged(differing), *saved))


def names_in(destination: Destination) -> list[str]:
    """Of the spells that it holds now."""
    return [each.spell.name for each in _Output.read(destination).spells]


def new_baseline(text: str, destination: Destination) -> dict[Path, bytes]:
    """For spells that are written afresh, as this text. A folder's other spells stay recorded."""
    if not destination.baseline:
        return {}
    if destination.folder and (old := _recorded(destination.baseline).value):
        new = _spells_in(text)
        pairs = same_conversions(old, new).items()
        same = {first: second for first, second in pairs if old[first].source == new[second].source}
        text = _text_of(_brought_up_to_date(old, new, same))
    return {destination.baseline: _baseline_bytes(text)}


def refuse_too_large(file: Path, size: int) -> None:
    if size > limits.FILE_BYTES:
        message = f"it would be over the limit of {limits.FILE_BYTES // 1_000_000} MB"
        raise M6SpellError(error("too-large", message, Span(str(file)), "give -o a folder"))


@dataclass
class _Output:
    """The author's files, and the changes that are to be made to them."""

    destination: Destination
    revisions: dict[str, Revision] = field(default_factory=dict)
    spells: list[Parsed] = field(default_factory=list)
    notices: list[Diagnostic] = field(default_factory=list)
    appended: list[Spell] = field(default_factory=list)  # for a file's end, or files of their own
    # What a spell of the one file need not state: by field, the values that its top stands for.
    understood: dict[str, set[str | None]] = field(default_factory=lambda: defaultdict(set))

    @classmethod
    def read(cls, destination: Destination) -> "_Output":
        output = cls(destination)
        files = [destination.file] if destination.file and os.path.lexists(destination.file) else []
        if destination.folder and os.path.isdir(destination.folder):
            files += files_in(destination.folder, is_spell_file, output.notices, if_shut=error)
        for source in map(read_source, files):
            parsed = parse_source(source)
            output.revisions[source.name] = Revision(source)
            output.spells += parsed.value
            output.notices += source.notices
            output.notices += (each for each in parsed.diagnostics if each.severity == "error")
        if has_errors(output.notices):
            message = "the spells to update have mistakes, so nothing was changed"
            refusal = error("cannot-update", message, hint="correct those above, and try again")
            raise M6SpellError(*output.notices, refusal)
        return output

    def merge(self, versions: Mapping[int, tuple[Spell, Spell]], done: Update) -> None:
        """`versions` has the old and the new conversion, by the place of the author's spell."""
        by_file = defaultdict(list)
        for place, parsed in enumerate(self.spells):
            by_file[self._revision(parsed)].append(place)
        for revision, places in by_file.items():
            spells = [(self.spells[place], versions.get(place)) for place in places]
            moved = {key: self._merge_top(revision, key, spells) for key in FILE_WIDE}
            for mine, pair in spells:
                if not pair or pair[0] == pair[1]:
                    continue
                settled = [key for key in FILE_WIDE if moved[key] and _inherits(mine, key)]
                changes = revision.changes
                if merge_spell(revision, mine, *pair, settled):
                    done.clashing.append(mine.spell.name)
                if settled or revision.changes != changes:
                    done.changed.append(mine.spell.name)

    def _merge_top(
        self, revision: Revision, key: str, spells: list[tuple[Parsed, tuple[Spell, Spell] | None]]
    ) -> bool:
        """Whether the line for a whole file was changed, as it is if all who use it agree."""
        heirs = [(mine, pair) for mine, pair in spells if _inherits(mine, key)]
        if not heirs:
            return False
        top = Block(None, heirs[0][0].defaults)
        own = getattr(heirs[0][0].spell, key)
        values = {
            getattr(pair[1], key) if pair and getattr(pair[0], key) == own else own
            for _, pair in heirs
        }
        value = values.pop() if len(values) == 1 else own
        # Where the author has reworded it, it stands for what the converter says.
        reworded = (pair for _, pair in heirs if pair and getattr(pair[0], key) != own)
        self.understood[key] |= {value, *(getattr(pair[1], key) for pair in reworded)}
        if value == own:
            return False
        lines = [Line("field", key, value)] if value else []
        if own:
            revision.replace(next(line for line in top.of_kind("field") if line.key == key), lines)
        else:
            revision.add(top, *lines)
        return True

    def add(self, spell: Spell, above: int | None) -> None:
        """In one file, it goes below the spell that is above it in the source."""
        if self.destination.file and above is not None:
            parsed = self.spells[above]
            last = (parsed, *parsed.variants)[-1].block
            self._revision(parsed).add_block(last, self._under_top(spell))
        else:
            self.appended.append(spell)

    def texts(self) -> dict[Path, tuple[str, str | None]]:
        """Those that change, each with the text that it replaces."""
        texts: dict[Path, tuple[str, str | None]] = {
            Path(name): (revision.text, revision.source.text)
            for name, revision in self.revisions.items()
        }
        if folder := self.destination.folder:
            named = zip(_free_files(folder, self.appended), self.appended, strict=True)
            texts |= {file: (_text_of([spell]), None) for file, spell in named}
        elif (file := self.destination.file) and self.appended and texts:
            text, over = texts[file]
            above = [text.rstrip("\n") + "\n"] if text.strip() else []
            texts[file] = "\n".join((*above, *map(self._under_top, self.appended))), over
        elif file and self.appended:
            texts[file] = _text_of(self.appended), None
        for path, (text, _) in texts.items():
            refuse_too_large(path, len(text.encode()))
        return {path: pair for path, pair in texts.items() if pair[0] != pair[1]}

    def _under_top(self, spell: Spell) -> str:
        values = {key: getattr(spell, key) for key in FILE_WIDE}
        given = {key: value for key, value in values.items() if value in self.understood[key]}
        if self.understood["credit"] - {None} and "credit" not in given and not spell.credit:
            review = "This spell takes the credit at the top of the file. Check that it is right."
            spell = replace(spell, review=(*spell.review, review))
        return write_spells([spell], given)

    def _revision(self, parsed: Parsed) -> Revision:
        assert parsed.block.header
        return self.revisions[parsed.block.header.span.file]


def _inherits(spell: Parsed, key: str) -> bool:
    return all(line.key != key for line in spell.block.of_kind("field"))


def _attributed(
    spells: Sequence[Spell], versions: Iterable[tuple[Spell, Spell]], retitle: bool
) -> list[Spell]:
    """With their books' earlier titles and credits: a new file name or a lost flag is no news."""
    earlier = defaultdict(list)
    for old, new in versions:
        earlier[new.source].append(old)
    credits = {book: {old.credit for old in olds} for book, olds in earlier.items()}

    def attributed(spell: Spell) -> Spell:
        if spell.source not in earlier:
            return spell
        credit, *others = credits[spell.source]
        return replace(
            spell,
            source=spell.source if retitle else earlier[spell.source][0].source,
            credit=spell.credit or (None if others else credit),
            results=tuple(map(attributed, spell.results)),
            tiers=tuple(map(attributed, spell.tiers)),
            reverse=spell.reverse and attributed(spell.reverse),
        )

    return list(map(attributed, spells))


def _free_files(folder: Path, spells: Sequence[Spell]) -> Iterator[Path]:
    taken = {path.name.casefold() for path in folder.iterdir()} if os.path.isdir(folder) else set()
    for stem in file_stems(spell.name for spell in spells):
        names = (f"{stem}_{n}.spell" if n > 1 else f"{stem}.spell" for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield folder / name


def _without(spells: Sequence[Spell], places: Iterable[int]) -> dict[int, Spell]:
    skipped = set(places)
    return {place: spell for place, spell in enumerate(spells) if place not in skipped}


def _spells_in(text: str) -> list[Spell]:
    return [each.spell for each in parse_source(Source("", text)).value]


def _text_of(spells: Sequence[Spell]) -> str:
    return without_controls(UNPRINTABLE.sub("", write_spells(spells)))


def _baseline_bytes(text: str) -> bytes:
    return (BASELINE_HEADING + text).encode()


def _brought_up_to_date(
    old: Sequence[Spell], new: Sequence[Spell], pairs: Mapping[int, int]
) -> list[Spell]:
    """Spells that this conversion lacks stay, since it may be of a part of the book."""
    known = (new[pairs[place]] if place in pairs else spell for place, spell in enumerate(old))
    return [*known, *_without(new, pairs.values()).values()]


def _recorded(baseline: Path) -> Outcome[list[Spell]]:
    """A baseline that cannot be read counts as none."""
    if not os.path.lexists(baseline):
        return Outcome([])
    try:
        parsed = parse_source(read_source(baseline))
        if parsed.ok:
            return Outcome([each.spell for each in parsed.value])
    except M6SpellError:
        pass
    message = "this record of the last conversion cannot be read, so it is started afresh"
    return Outcome([], (notice("no-baseline", message, Span(str(baseline))),))


def _unmerged(spells: Sequence[Spell]) -> Iterator[Diagnostic]:
    if spells:
        message = (
            f"nothing was merged into {first_few([quoted(each.name) for each in spells], 1)}: "
            "with no record of an earlier conversion, your edits cannot be told from the source's"
        )
        hint = "what the source changes from now on will be merged"
        yield notice("no-baseline", message, spells[0].span, hint)
