"""Converting into a project: which files are read, and where their spells are written."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from m6spell.files import decode, read_input
from m6spell.language.terms import count_foreign_terms
from m6spell.model.diagnostics import (
    Diagnostic,
    M6SpellError,
    Outcome,
    Span,
    error,
    has_errors,
    notice,
)
from m6spell.model.settings import Settings, System
from m6spell.model.source import Binary, Source, without_controls
from m6spell.model.spell import Spell
from m6spell.project import updating
from m6spell.project.finding import files_in, identity, real, settings_file
from m6spell.project.own_outputs import is_ours
from m6spell.project.reading import load_settings
from m6spell.project.updating import Destination, Update, names_in, new_baseline, refuse_too_large
from m6spell.project.writing import COPY_ENDING, file_stems, write_files

if TYPE_CHECKING:  # the converter is slow to import, and other commands do without it
    from m6spell.convert.pipeline import Conversion
    from m6spell.convert.stat_block import LeftOut

PASTED = Path("-")  # stands for a stream that has no name
# Files that lie about in folders of spells, and are not worth opening.
PASSED_OVER = {".spell", ".toml", ".css", ".js", ".mjs", ".py", ".zip", ".ttf", ".otf", ".woff2"}
PASSED_OVER |= {".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".mp3", ".ogg", ".mp4", ".webm"}
PASSED_OVER |= {".bat", ".command", ".sh"}
OTHER_KIND = "A file of a kind that holds no stat blocks, such as a picture"
OUR_PDF = "m6spell made this PDF, so its spells need no converting"
USE_SOURCE = "use the .spell files that it was built from, or the spells.json beside it"
ARCHIVE = "An archive in a folder, which is read only if you name it"
KEPT_COPY = re.compile(rf"\.(spell|html)(\.\d+)?{re.escape(COPY_ENDING)}$")  # left by `force`


@dataclass(frozen=True, slots=True)
class Converted:
    conversion: "Conversion"
    update: Update | None = None  # what a merge did

    @property
    def text(self) -> str:
        """One spell file with them all."""
        return without_controls(self.conversion.text)

    def foreign_terms(self) -> tuple[int, Mapping[str, int]]:
        """How many spells keep another game's term, and how many keep each, commonest first."""
        return count_foreign_terms(self.conversion.spells)


def convert(
    paths: Sequence[Path],
    destination: Destination,
    *,
    streams: Mapping[Path, BinaryIO] | None = None,
    pages: tuple[range, ...] = (),
    force: bool = False,
    update: bool = False,
    system: System | None = None,
    home: Sequence[Path] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
    **options: Any,
) -> Outcome[Converted]:
    """`streams` are read in place of the files of those names. `options` go to the converter.

    `pages` are those wanted of each PDF.
    With `force`, a file that is replaced leaves a copy. With `update`, the spells are merged into
    what the destination holds. An input is never replaced. `home` names the project whose settings
    apply, where neither the inputs nor the destination do.
    """
    from m6spell.convert.pipeline import convert_sources

    inputs = _Inputs(streams or {}, pages)
    named = list(filter(None, (destination.file, destination.report)))
    update = update and bool(destination.baseline)
    # An update is meant to change its output, and its own report.
    spared = [x for x in named if update and (x == destination.file or not _holds_work(x, b""))]
    refuse = partial(_refuse_to_replace, force=force, spared=spared)
    if streams:  # before anything is pasted, which could not be read a second time
        refuse(named, paths)
    if update and options.get("only"):
        options["present"] = names_in(destination)
    home = home or _home([path for path in paths if path not in inputs.streams], destination)
    settings = load_settings(home)
    for path in paths:
        inputs.gather(path)
    read = [*inputs.files, *filter(None, [settings_file(home)])]
    refuse(named, read)
    if not inputs.sources and has_errors(inputs.problems):
        raise M6SpellError(*inputs.problems)
    rules = replace(settings.value, system=system or settings.value.system)
    if pages and not any(isinstance(each, Binary) for each in inputs.sources):
        raise M6SpellError(error("no-such-page", "--pages is for PDFs, and no input is one"))
    outcome = convert_sources(
        inputs.sources, rules, folders=inputs.folders, progress=progress, **options
    )
    problems = (*settings.diagnostics, *inputs.problems, *map(inputs.judged, outcome.diagnostics))
    if not outcome.value.spells:
        raise M6SpellError(*problems)
    conversion = replace(outcome.value, left_out=(*outcome.value.left_out, *inputs.passed_over))
    files = {} if update else _spell_files(conversion.spells, destination)
    refuse([*files, *filter(None, [destination.report])], read)
    _refuse_to_replace([*filter(None, [destination.baseline, destination.report])], read)
    baseline = {} if update else new_baseline(Converted(conversion).text, destination)
    if destination.report:
        from m6spell.convert.report.page import report_html

        page = report_html(conversion, problems)
        files[destination.report] = without_controls(page).encode(errors="replace")
    cautions = _cautions(conversion.spells, rules, settings.value.system)
    if update:
        retitle = bool(options.get("source"))
        merged = updating.update(conversion.spells, destination, files, retitle=retitle)
        said = (*problems, *cautions, *merged.diagnostics)
        return Outcome(Converted(conversion, merged.value), said)
    edited = {file for file in files if _holds_work(file, files[file])}
    kept = write_files(files | baseline, keep=edited)
    return Outcome(Converted(conversion), (*problems, *cautions, *kept))


def _cautions(spells: Sequence[Spell], rules: Settings, own: System) -> Iterator[Diagnostic]:
    """What would stop these spells being played, each said once."""
    if rules.system != own:
        message = f"these spells are for the {rules.system} rules, but the project uses {own}"
        hint = f'put system = "{rules.system}" in m6spell.toml'
        other = notice("other-system", message, hint=hint)
        yield other.in_the_app("change “Rules” under Party, in House rules")
    count = sum(not spell.magic for spell in spells)
    if count and len(rules.magic) > 1 and rules.system == "monstrous6":
        first, *others = rules.magic
        which = "any spell" if count == len(spells) else f"{count:,} of these spells"
        message = f"no class tells the kind of magic of {which}, so the kind is {first}"
        hint = (
            f"convert with --magic {others[0]} for another kind, "
            f'or give a caster the line magic = "{others[0]}" in m6spell.toml'
        )
        yield notice("assumed-magic", message, hint=hint).in_the_app(
            "for another, choose “Its kind of magic” among the options, "
            "or set a caster's “Casts every spell as” under Party"
        )


@dataclass(slots=True)
class _Inputs:
    streams: Mapping[Path, BinaryIO]
    pages: tuple[range, ...] = ()
    files: list[Path] = field(default_factory=list)  # all that were opened, bar our own outputs
    sources: list[Source | Binary] = field(default_factory=list)
    folders: dict[str, str] = field(default_factory=dict)  # by a source's name
    problems: list[Diagnostic] = field(default_factory=list)
    passed_over: list["LeftOut"] = field(default_factory=list)
    unnamed: set[str] = field(default_factory=set)  # documents that lay in a folder
    seen: set[Path] = field(default_factory=set)

    def judged(self, problem: Diagnostic) -> Diagnostic:
        """A document that only lay in a folder need not be readable."""
        is_excused = problem.span and not problem.span.page and problem.span.file in self.unnamed
        is_shut = problem.code in ("cannot-read", "no-text")
        return replace(problem, severity="warning") if is_excused and is_shut else problem

    def gather(self, path: Path) -> None:
        is_folder = path not in self.streams and os.path.isdir(path)
        folder = real(path) if is_folder else real(path).parent
        below = files_in(path, _is_no_copy, self.problems, if_shut=error, ignored=["node_modules"])
        files = below if is_folder else [path]
        if path in self.streams and not path.is_absolute():  # its name is all that is known of it
            is_folder = len(path.parts) > 1
            folder = Path(path.parts[0] if is_folder else "")
        for file in files:
            if real(file) in self.seen:
                continue
            self.seen.add(real(file))
            self.folders[str(file)] = folder.name
            if is_folder and file.suffix.lower() in PASSED_OVER:
                self._pass_over(str(file), ARCHIVE if file.suffix.lower() == ".zip" else OTHER_KIND)
            else:
                self._add(file, is_named=not is_folder)

    def _add(self, file: Path, *, is_named: bool) -> None:
        from m6spell.convert.books import STANDARD_INPUT

        name = STANDARD_INPUT if file == PASTED else str(file)
        self.files.append(file)
        if not self._read(self.streams.get(file, file), name, is_named=is_named):
            self.files.pop()

    def _read(self, file: Path | BinaryIO, name: str, *, is_named: bool) -> bool:
        """A file that the author named must be readable; one that lay in a folder need not be.

        False for an output of ours.
        """
        from m6spell.convert.detect import PDF, ZIP, document_refusal, is_document

        try:
            data, document = read_input(file, name, is_document)
            if not is_named and is_ours(name, data):
                self._pass_over(name, "A file that m6spell made")
                return False
            if PDF.match(data) and is_ours("any.pdf", data):
                self.problems.append(error("already-converted", OUR_PDF, Span(name), USE_SOURCE))
            elif refusal := document_refusal(data, name):
                self.problems.append(refusal if is_named else replace(refusal, severity="warning"))
            elif document and data.startswith(ZIP) and self._unpack(document):
                pass
            elif document:
                self.sources.append(replace(document, pages=self.pages))
                self.unnamed.update(() if is_named else [name])
            else:
                source = decode(data, name)
                self.sources.append(source)
                self.problems += source.notices
        except M6SpellError as problem:
            (reason,) = problem.diagnostics
            if not is_named and reason.code == "not-text":
                self._pass_over(name, OTHER_KIND)
            elif not is_named and isinstance(file, Path) and not os.path.exists(file):
                self.problems.append(replace(reason, severity="warning"))  # a link to nowhere
            else:
                self.problems.append(reason)
        return True

    def _unpack(self, file: Binary) -> bool:
        """An archive of files is read as a folder is, in memory. False for an office file."""
        from m6spell.convert.readers.office.unpacking import unpacked

        inside = unpacked(file, PASSED_OVER - {".zip"})
        for name, data in (inside or {}).items():
            self.folders[name] = Path(file.name).stem
            if data is None:
                self._pass_over(name, OTHER_KIND)
            else:
                self._read(BytesIO(data), name, is_named=False)
        return inside is not None

    def _pass_over(self, name: str, reason: str) -> None:
        from m6spell.convert.stat_block import LeftOut

        self.passed_over.append(LeftOut(Span(name), "file", reason))


def _is_no_copy(name: str) -> bool:
    return not KEPT_COPY.search(name)


def _home(inputs: Sequence[Path], destination: Destination) -> list[Path]:
    """Books often lie outside the project that their spells are going into, so that counts too."""
    places = [*inputs[:1], *filter(None, [destination.file or destination.folder])]
    return next(([place] for place in places if settings_file([place])), [])


def _spell_files(spells: Sequence[Spell], destination: Destination) -> dict[Path, bytes]:
    from m6spell.convert.pipeline import source_text

    def written(spells: Sequence[Spell]) -> bytes:
        return without_controls(source_text(tuple(spells))).encode()

    if folder := destination.folder:
        named = zip(file_stems(spell.name for spell in spells), spells, strict=True)
        return {folder / f"{stem}.spell": written([spell]) for stem, spell in named}
    if not destination.file:
        return {}
    data = written(spells)
    refuse_too_large(destination.file, len(data))
    return {destination.file: data}


def _refuse_to_replace(
    targets: Sequence[Path], inputs: Iterable[Path], force: bool = True, spared: Sequence[Path] = ()
) -> None:
    """Not even `force` replaces an input, or one output with another."""
    uses = dict.fromkeys(map(identity, inputs), "is read by this conversion")
    for target in targets:
        if use := uses.get(identity(target)):
            message, hint = f"{target} {use}, so nothing was written", "choose another output"
            raise M6SpellError(error("output-is-input", message, hint=hint))
        uses[identity(target)] = "is named twice"
    if not force and (taken := [x for x in targets if os.path.exists(x) and x not in spared]):
        others = f", as do {len(taken) - 1:,} more" if taken[1:] else ""
        message = f"this file exists already{others}, so nothing was written"
        hint = "choose another name, add --update to merge, or --force to replace and keep a copy"
        raise M6SpellError(error("file-exists", message, Span(str(taken[0])), hint))


def _holds_work(file: Path, new: bytes) -> bool:
    """An earlier report holds none, and nor does a file that would not change."""
    if not os.path.isfile(file):
        return False
    with suppress(OSError):
        old = file.read_bytes()
        return old != new and not is_ours(file.name, old)
    return True
