"""Converting into a project: reading books, and then writing or merging their spells."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from m6spell.language.write import with_guidelines
from m6spell.model.diagnostics import (
    Diagnostic,
    M6SpellError,
    Outcome,
    Span,
    did_you_mean,
    error,
    has_errors,
    notice,
    quoted,
)
from m6spell.model.grimoire import name_key
from m6spell.model.settings import Settings, System
from m6spell.model.source import Binary, without_controls
from m6spell.model.spell import Spell
from m6spell.project.applying import finish_interrupted, perform
from m6spell.project.baseline import (
    Baseline,
    baselines_over,
    checksum,
    key_of,
    spell_text,
    spells_in,
)
from m6spell.project.book_guidelines import IN_A_FOLDER, file_top, record_guidelines
from m6spell.project.book_reading import Converted, Reader
from m6spell.project.change import Change, Edit, held
from m6spell.project.destination import Destination, refuse_too_large
from m6spell.project.finding import (
    DEFAULT_FOLDER,
    identity,
    project_folder,
    real,
    settings_file,
    spell_files,
)
from m6spell.project.flags import flags_among
from m6spell.project.inputs import Inputs
from m6spell.project.links import relinked
from m6spell.project.own_outputs import is_ours
from m6spell.project.reading import load_settings
from m6spell.project.updating import Merge, remember_books
from m6spell.project.writing import file_stems

Progress = Callable[[int, int], None]


def read_books(
    paths: Sequence[Path],
    *,
    streams: Mapping[Path, BinaryIO] | None = None,
    home: Sequence[Path] = (),
    options: Mapping[str, Any] | None = None,
    forget: bool = False,
    progress: Progress = lambda done, total: None,
) -> Outcome[Converted]:
    """For the project at `home`, with the flags of any of its books that this one proves to be.

    `streams` are read in place of the files of those names. `options` are as in flags.FLAGS.
    A document in which no spell is found is given all the same, so that it can be taught.
    """
    inputs = Inputs(streams or {})
    for path in paths:
        inputs.gather(path)
    return _read(inputs, home, _baselines(home), options or {}, forget, progress)


def read_again(
    earlier: Converted,
    *,
    home: Sequence[Path] = (),
    options: Mapping[str, Any],
    progress: Progress = lambda done, total: None,
) -> Outcome[Converted]:
    """With these options and no others. No file is opened again, but for other pages of it."""
    assert earlier.inputs
    return _read(earlier.inputs, home, _baselines(home), options, True, progress)


def _baselines(home: Sequence[Path]) -> list[Path]:
    folder = project_folder(home)
    files: list[Path] = []
    with suppress(M6SpellError):  # a new project has none
        files = spell_files(home).value
    return list(dict.fromkeys(each for file in files for each in baselines_over(file, folder)))


def convert(
    paths: Sequence[Path],
    destination: Destination,
    *,
    streams: Mapping[Path, BinaryIO] | None = None,
    force: bool = False,
    update: bool = False,
    forget: bool = False,
    only: Collection[str] = (),
    progress: Progress = lambda done, total: None,
    **options: Any,
) -> Outcome[Converted]:
    """Reads as `read_books` does, and writes. An input is never replaced.

    With `force`, a file that is replaced leaves a copy. With `update`, the spells are merged into
    what the destination holds. `only` names the spells that are wanted, if not all are.
    """
    inputs = Inputs(streams or {})
    named = list(filter(None, (destination.file, destination.report)))
    update = update and bool(destination.baseline)
    # An update is meant to change its output, and its own report.
    spared = [x for x in named if update and (x == destination.file or not _holds_work(x, b""))]
    refuse = partial(_refuse_to_replace, force=force, spared=spared)
    finished = finish_interrupted([project_folder(destination.paths)])
    if streams:  # before anything is pasted, which could not be read a second time
        refuse(named, paths)
    home = _home([path for path in paths if path not in inputs.streams], destination)
    for path in paths:
        inputs.gather(path)
    if not only:
        inputs.sources = [
            replace(x, skim=True) if isinstance(x, Binary) else x for x in inputs.sources
        ]
    read = [*inputs.files, *filter(None, [settings_file(home)])]
    refuse(named, read)
    _refuse_to_replace([*filter(None, [destination.baseline, destination.report])], read)
    baselines = [destination.earlier_baseline()] if update else []
    outcome = _read(inputs, home, baselines, options, forget, progress)
    whole = outcome.value
    if not (whole.conversion.spells or whole.conversion.guidelines):
        raise M6SpellError(*outcome.diagnostics)
    wanted, unknown = _wanted(whole, only)
    problems = (*finished, *outcome.diagnostics, *unknown)
    if wanted == set():
        raise M6SpellError(*problems)
    chosen = whole if wanted is None else _narrowed(whole, wanted)
    report: list[Edit] = []
    if file := destination.report:
        from m6spell.convert.report.page import report_html

        page = without_controls(report_html(chosen.conversion, problems)).encode(errors="replace")
        report.append(Edit(file, None, page, "output", _holds_work(file, page)))

    def writing() -> Change[Any]:
        change: Change[Any] = Change("converting", project_folder(destination.paths))
        if update:
            change = _with_lists(Merge(whole, destination).of_command(wanted), destination)
        elif destination.baseline:
            files = _spell_files(chosen, destination)
            refuse([*files, *filter(None, [destination.report])], read)
            change = _with_lists(_afresh(whole, wanted, files, destination), destination)
        return replace(change, edits=(*change.edits, *report))

    done = perform(destination.paths, writing) if destination.paths else writing()
    return Outcome(replace(chosen, update=done.value), (*problems, *done.notices))


def _read(
    inputs: Inputs,
    home: Sequence[Path],
    baselines: Sequence[Path],
    options: Mapping[str, Any],
    forget: bool,
    progress: Progress,
) -> Outcome[Converted]:
    settings, flags = load_settings(home), flags_among(options)
    if not inputs.sources and has_errors(inputs.problems):
        raise M6SpellError(*inputs.problems)
    if "pages" in flags and not any(isinstance(each, Binary) for each in inputs.sources):
        raise M6SpellError(error("no-such-page", "pages were chosen, but no input is a PDF"))
    recorded = list(map(Baseline.read, baselines))
    outcome = Reader(inputs, settings.value, flags, recorded, forget, progress).read()
    problems = (*settings.diagnostics, *inputs.problems, *map(inputs.judged, outcome.diagnostics))
    conversion = outcome.value.conversion
    if not (conversion.spells or any(each.document.lines for each in conversion.studies)):
        raise M6SpellError(*problems)
    conversion = replace(conversion, left_out=(*conversion.left_out, *inputs.passed_over))
    own = settings.value.system
    rules = replace(settings.value, system=outcome.value.options.get("system", own))
    cautions = _cautions(conversion.spells, rules, own)
    return Outcome(replace(outcome.value, conversion=conversion), (*problems, *cautions))


def _wanted(
    converted: Converted, names: Collection[str]
) -> tuple[set[int] | None, list[Diagnostic]]:
    """The places of the spells with these names, and an error for each name that none has."""
    from m6spell.convert.passes.sequence import names_of

    if not names:
        return None, []
    entries, keys = converted.conversion.entries, set(map(name_key, names))
    known = [names_of(entry.spell, entry.blocks) for entry in entries]
    unknown = [
        error(
            "unknown-spell",
            f"the input has no spell named {quoted(name)}",
            hint=did_you_mean(name, (entry.spell.name for entry in entries)),
        )
        for name in names
        if not any(name_key(name) in each for each in known)
    ]
    return {place for place, each in enumerate(known) if each & keys}, unknown


def _narrowed(converted: Converted, wanted: Collection[int]) -> Converted:
    """With no link to a spell that is left out."""
    entries = [each for at, each in enumerate(converted.conversion.entries) if at in wanted]
    names = {name_key(x.name) for each in entries for x in (each.spell, *each.spell.variants)}

    def if_there(name: str) -> str | None:
        return name if name_key(name) in names else None

    unlinked = (replace(each, spell=relinked(each.spell, if_there)) for each in entries)
    narrowed = replace(converted.conversion, entries=tuple(unlinked), guidelines=())
    return replace(converted, conversion=narrowed)


def _spell_files(converted: Converted, destination: Destination) -> dict[Path, bytes]:
    from m6spell.convert.pipeline import source_text

    def written(spells: Sequence[Spell]) -> bytes:
        return without_controls(source_text(tuple(spells))).encode()

    spells, guidelines = converted.conversion.spells, converted.conversion.guidelines
    if folder := destination.folder:
        named = zip(file_stems(spell.name for spell in spells), spells, strict=True)
        files = {folder / f"{stem}.spell": written([spell]) for stem, spell in named}
        if guidelines:
            files[folder / IN_A_FOLDER] = with_guidelines(file_top(spells), guidelines).encode()
        return files
    assert destination.file
    data = converted.text.encode()
    refuse_too_large(destination.file, len(data))
    return {destination.file: data}


def _afresh(
    converted: Converted,
    wanted: Collection[int] | None,
    files: Mapping[Path, bytes],
    destination: Destination,
) -> Change[None]:
    """In place of what the files hold. A folder's other spells stay recorded."""
    assert destination.baseline
    edits = [Edit(x, held(x), data, keep=_holds_work(x, data)) for x, data in files.items()]
    old, spells = Baseline.read(destination.baseline), converted.conversion.spells
    left = {key_of(x) for at, x in enumerate(spells) if wanted is not None and at not in wanted}
    if destination.folder and old.spells:
        baseline, new = old, {key_of(spell): spell for spell in spells_in(spell_text(spells))}
        left -= set(map(key_of, old.spells)) - old.skipped
        written = {key: x for key, x in new.items() if key in left or wanted is None} | {
            key_of(spells[at]): new[key_of(spells[at])] for at in wanted or ()
        }
        old.record([*({key_of(spell): spell for spell in old.spells} | written).values()])
        old.own_names = {key: now for key, now in old.own_names.items() if key not in written}
        old.skipped -= written.keys()
    else:
        baseline = Baseline(old.file, old.data, old.text)
        if edits[0].keep and edits[0].before and old.spells:
            baseline.record(spells_in(spell_text(spells)), checksum(edits[0].before))
        else:
            baseline.text = spell_text(spells, {})
    baseline.skipped |= left
    record_guidelines(baseline, converted.conversion.guidelines if wanted is None else ())
    titles = {title: title for title in converted.books}
    remember_books(baseline, converted, titles, is_selective=wanted is not None)
    return Change("converting", project_folder(destination.paths), (*edits, baseline.edit()))


def _with_lists(change: Change[Any], destination: Destination) -> Change[Any]:
    """A new spell may have the name of one on a caster's list."""
    paths, content = destination.paths, change.home / DEFAULT_FOLDER
    is_apart = os.path.isdir(content) and not real(paths[0]).is_relative_to(content)
    with suppress(M6SpellError):
        casters = load_settings(paths).value.casters.values()
        if not is_apart and any(caster.spells for caster in casters):
            from m6spell.project.importing import followed
            from m6spell.project.loading import load_for_change

            return followed(load_for_change(paths, pictures=False), change)
    return change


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


def _home(inputs: Sequence[Path], destination: Destination) -> list[Path]:
    """Books often lie outside the project that their spells are going into, so that counts too."""
    places = [*inputs[:1], *filter(None, [destination.file or destination.folder])]
    return next(([place] for place in places if settings_file([place])), [])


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
