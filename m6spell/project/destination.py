"""Where converted spells go, and changing the spell files that are there already."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error, has_errors
from m6spell.model.spell import Spell
from m6spell.project.baseline import OF_A_FOLDER, baseline_for, baseline_of, spell_text
from m6spell.project.finding import files_in, is_spell_file
from m6spell.project.merging import merge_spell
from m6spell.project.writing import file_stems

CREDIT = "field", "credit"


@dataclass(frozen=True, slots=True)
class Destination:
    """With neither a file nor a folder, no spell is written."""

    file: Path | None = None  # for all the spells
    folder: Path | None = None  # with a file for each
    report: Path | None = None

    @property
    def baseline(self) -> Path | None:
        if self.file:
            return baseline_of(self.file)
        return self.folder and self.folder / OF_A_FOLDER

    def earlier_baseline(self) -> Path:
        """The one to merge by, which may have an earlier name of the file."""
        assert self.baseline
        return baseline_for(self.file) if self.file else self.baseline

    @property
    def paths(self) -> list[Path]:
        """By which its project is found."""
        place = self.file or self.folder or (self.report and self.report.parent)
        return [place] if place else []


def refuse_too_large(file: Path, size: int) -> None:
    if size > limits.FILE_BYTES:
        message = f"it would be over the limit of {limits.FILE_BYTES // 1_000_000} MB"
        raise M6SpellError(error("too-large", message, Span(str(file)), "give -o a folder"))


@dataclass
class Output:
    """The author's files, and the changes that are to be made to them."""

    destination: Destination
    revisions: dict[str, Revision] = field(default_factory=dict)
    spells: list[Parsed] = field(default_factory=list)
    as_read: dict[str, str] = field(default_factory=dict)  # each file's text
    notices: list[Diagnostic] = field(default_factory=list)
    appended: list[Spell] = field(default_factory=list)  # for a file's end, or files of their own
    # What a spell of the one file need not state: by field, the values that its top stands for.
    understood: dict[str, set[str | None]] = field(default_factory=lambda: defaultdict(set))

    @classmethod
    def read(cls, destination: Destination) -> "Output":
        output = cls(destination)
        files = [destination.file] if destination.file and os.path.lexists(destination.file) else []
        if destination.folder and os.path.isdir(destination.folder):
            files += files_in(destination.folder, is_spell_file, output.notices, if_shut=error)
        for source in map(read_source, files):
            parsed = parse_source(source)
            output.revisions[source.name] = Revision(source)
            output.as_read[source.name] = source.text
            output.spells += parsed.value
            output.notices += source.notices
            output.notices += (each for each in parsed.diagnostics if each.severity == "error")
        if has_errors(output.notices):
            message = "the spells to update have mistakes, so nothing was changed"
            refusal = error("cannot-update", message, hint="correct those above, and try again")
            raise M6SpellError(*output.notices, refusal)
        return output

    def move_credit_down(self) -> None:
        """From the top of the one file to each spell, or another book's spells would take it."""
        heirs = [
            each for each in self.spells if self.destination.file and _inherits(each, "credit")
        ]
        top = next((x for each in heirs for x in each.defaults if (x.kind, x.key) == CREDIT), None)
        if top:
            revision = self._revision(heirs[0])
            revision.replace(top, [])
            for each in heirs:
                revision.add(each.block, top)
            source = replace(revision.source, text=revision.text)
            self.revisions[source.name] = Revision(source)
            self.spells = parse_source(source).value

    def merge(self, versions: Mapping[int, tuple[Spell, Spell]]) -> Iterator[tuple[str, bool]]:
        """`versions` has the old and the new conversion, by the place of the author's spell.

        Gives the name of each spell that changes, and whether it has a clash.
        """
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
                has_clash = merge_spell(revision, mine, *pair, settled)
                if settled or has_clash or revision.changes != changes:
                    yield mine.spell.name, has_clash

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
            Path(name): (revision.text, self.as_read[name])
            for name, revision in self.revisions.items()
        }
        if folder := self.destination.folder:
            named = zip(_free_files(folder, self.appended), self.appended, strict=True)
            texts |= {file: (spell_text([spell]), None) for file, spell in named}
        elif (file := self.destination.file) and self.appended and texts:
            text, over = texts[file]
            above = [text.rstrip("\n") + "\n"] if text.strip() else []
            texts[file] = "\n".join((*above, *map(self._under_top, self.appended))), over
        elif file and self.appended:
            texts[file] = spell_text(self.appended), None
        for path, (text, _) in texts.items():
            refuse_too_large(path, len(text.encode()))
        return {path: pair for path, pair in texts.items() if pair[0] != pair[1]}

    def _under_top(self, spell: Spell) -> str:
        values = {key: getattr(spell, key) for key in FILE_WIDE}
        given = {key: value for key, value in values.items() if value in self.understood[key]}
        return write_spells([spell], given)

    def _revision(self, parsed: Parsed) -> Revision:
        assert parsed.block.header
        return self.revisions[parsed.block.header.span.file]


def _inherits(spell: Parsed, key: str) -> bool:
    return all(line.key != key for line in spell.block.of_kind("field"))


def _free_files(folder: Path, spells: Sequence[Spell]) -> Iterator[Path]:
    taken = {path.name.casefold() for path in folder.iterdir()} if os.path.isdir(folder) else set()
    for stem in file_stems(spell.name for spell in spells):
        names = (f"{stem}_{n}.spell" if n > 1 else f"{stem}.spell" for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield folder / name
