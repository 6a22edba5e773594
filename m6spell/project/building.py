"""Building outputs into a folder, where only m6spell's own files are replaced."""

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome, Span, error, notice
from m6spell.model.limits import SPELLS
from m6spell.output.formats import (
    BOOKLET,
    DECKS,
    FOLDERS,
    Progress,
    default_formats,
    render_files,
    wanted_files,
)
from m6spell.output.reminders import booklet_advice, deck_reminders
from m6spell.output.selection import Handout
from m6spell.output.stamps import is_as_stamped
from m6spell.project import cache
from m6spell.project.applying import apply
from m6spell.project.change import overwriting
from m6spell.project.finding import identity
from m6spell.project.loading import Project
from m6spell.project.own_outputs import is_ours
from m6spell.project.writing import COPY_ENDING, file_stems


@dataclass(frozen=True)
class Deck:
    folder: Path
    handout: Handout
    names: tuple[str, ...]  # of the files written; those in a folder count as it


@dataclass(frozen=True)
class Build:
    decks: tuple[Deck, ...]  # none, if errors or `strict` stopped it
    doubts: tuple[Diagnostic, ...]  # the warnings that change nothing of what was built


def build(
    projects: Iterable[Project],
    folder: Path,
    formats: Sequence[str],
    *,
    force: bool = False,
    strict: bool = False,
    progress: Progress | None = None,
) -> Outcome[Build]:
    """A project, loaded once for each caster who gets a deck. Several get a folder each.

    With no `formats`, the usual ones are made.
    """
    projects = list(projects)
    formats = formats or default_formats(projects[0].grimoire.settings.print)
    selected = [project.handout() for project in projects]
    report = [each for outcome in selected for each in outcome.diagnostics]
    by_caster = {_caster_name(outcome.value): outcome.value for outcome in selected}
    folders = [folder / stem for stem in file_stems(by_caster)] if len(by_caster) > 1 else [folder]
    inputs = {identity(file) for project in projects for file in _inputs(project)}
    doubts = dict.fromkeys(chain.from_iterable(map(Project.doubts, projects, selected)))
    del projects  # a large one's parsed lines would add to the peak of memory
    outputs = [_OutputFolder(*each) for each in zip(folders, by_caster.values(), strict=True)]
    for output in outputs:
        report += output.render(formats, inputs, progress)
        report += output.claim(force=force)
    stoppers = ("error", "warning") if strict else ("error",)
    decks: tuple[Deck, ...] = ()
    if any(output.files for output in outputs) and not any(
        each.severity in stoppers for each in (*report, *doubts)
    ):
        contents = {out.folder / name: data for out in outputs for name, data in out.files.items()}
        kept = {file for output in outputs for file in output.to_keep}
        report += apply(overwriting(folder, contents, kept))
        report += (each for output in outputs for each in output.delete_old_files(formats))
        decks = tuple(output.finish(formats) for output in outputs)
    return Outcome(Build(decks, tuple(doubts)), tuple(dict.fromkeys(report)))


def _caster_name(handout: Handout) -> str:
    return handout.caster.name if handout.caster else ""


def _inputs(project: Project) -> Iterator[Path]:
    yield from project.files
    if templates := project.grimoire.settings.print.templates:
        with suppress(OSError):  # reported if a page needs them
            yield from Path(templates).glob("*.[hH][tT][mM][lL]")


@dataclass
class _OutputFolder:
    folder: Path
    handout: Handout
    files: dict[str, bytes] = field(default_factory=dict)
    to_keep: list[Path] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.plans = cache.recall(self.folder / cache.PLANS)
        self.checksums = cache.recall(self.folder / cache.OUTPUTS)

    def render(
        self, formats: Sequence[str], inputs: set[Hashable], progress: Progress | None
    ) -> Iterator[Diagnostic]:
        rendered = render_files(self.handout, formats, self.plans, progress)
        for name, data in rendered.value.items():
            if identity(self.folder / name) in inputs:
                message = "this file is read by the build, so it is not written"
                hint = "to get a new one, name another folder with -o"
                yield notice("output-is-input", message, Span(str(self.folder / name)), hint)
            else:
                self.files[name] = data
        yield from rendered.diagnostics
        if rendered.ok and {*wanted_files(formats)}.intersection(DECKS):
            yield from deck_reminders(self.handout, formats)
        if BOOKLET in rendered.value:
            advice = booklet_advice(self.handout.settings)
            yield notice("folding", f"{BOOKLET} has two pages to a side", hint=advice)

    def claim(self, *, force: bool) -> Iterator[Diagnostic]:
        """Refuse the files that are the author's, and note those with work in them to keep."""
        for name, new in self.files.items():
            file = self.folder / name
            if not os.path.isfile(file):
                continue
            old = _contents(file)
            if old == new or self._is_untouched(name, old):
                continue
            if force or is_ours(name, old, new):
                self.to_keep.append(file)
            else:
                hint = "name another folder with -o, or add --force to replace it"
                yield error("not-ours", "m6spell did not make this file", Span(str(file)), hint)

    def _is_untouched(self, name: str, old: bytes) -> bool:
        return self.checksums.get(name) == cache.checksum(old) or is_as_stamped(name, old)

    def finish(self, formats: Sequence[str]) -> Deck:
        self.checksums |= {name: cache.checksum(data) for name, data in self.files.items()}
        cache.remember(self.folder / cache.OUTPUTS, self.checksums)
        if self.plans:
            newest = list(self.plans.items())[-SPELLS:]
            cache.remember(self.folder / cache.PLANS, dict(newest))
        written = {name.partition("/")[0] for name in self.files}
        names = tuple(name for name in wanted_files([*formats, BOOKLET]) if name in written)
        return Deck(self.folder, self.handout, names)

    def delete_old_files(self, formats: Sequence[str]) -> tuple[Diagnostic, ...]:
        """Those of earlier builds that this one lacks, unless the author has changed them."""
        old: dict[Path, None] = {}
        unproven = set()
        listed = {*cache.listed_images(self.folder)} - self.checksums.keys()
        for folder in {*wanted_files(formats)}.intersection(FOLDERS):
            for file in sorted((self.folder / folder).glob("*")):
                name = f"{folder}/{file.name}"
                if name in self.files or file.suffix == COPY_ENDING:
                    continue
                if self._is_untouched(name, data := _contents(file)):
                    old[file] = None
                    self.checksums.pop(name, None)
                elif name in listed and is_ours(name, data):
                    old[file] = None
                    unproven.add(file)
        try:
            return apply(overwriting(self.folder, old, unproven))
        except M6SpellError as problem:  # what was asked for is built
            return tuple(replace(each, severity="warning") for each in problem.diagnostics)


def _contents(file: Path) -> bytes:
    with suppress(OSError):
        return file.read_bytes() if file.is_file() else b""
    return b""
