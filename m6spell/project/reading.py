"""Reading one of an author's files, and their settings, with no need of the spells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from m6spell.files import read_source
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome, Span, notice
from m6spell.model.settings import Settings
from m6spell.model.source import CONTROLS, Source
from m6spell.project.applying import finish_interrupted
from m6spell.project.finding import project_folder, real, settings_file


def load_settings(paths: Sequence[Path] = ()) -> Outcome[Settings]:
    """The settings alone, with any notice on their file. Raises M6SpellError for errors."""
    finished = finish_interrupted([project_folder(paths)])
    file = settings_file(paths)
    source = read_own_file(file, {}) if file else None
    outcome = settings_in(source)
    if not outcome.ok:
        raise M6SpellError(*outcome.diagnostics)
    return Outcome(outcome.value, (*finished, *(source.notices if source else ())))


def read_own_file(file: Path, typed: Mapping[Path, str]) -> Source:
    text = typed.get(real(file)) if typed else None
    source = read_source(file) if text is None else Source.of(str(file), text)
    return replace(source, notices=(*source.notices, *_first_control(source)))


def _first_control(source: Source) -> Iterator[Diagnostic]:
    if found := CONTROLS.search(source.text):
        *above, before = source.text[: found.start()].split("\n")
        line = before + source.text[found.start() :].partition("\n")[0]
        span = Span(source.name, len(above) + 1, len(before) + 1, 1, line)
        message = f"this file holds an unseen control character, U+{ord(found[0]):04X}"
        yield notice("control-character", message, span, "delete it; no output will have it")


def settings_in(source: Source | None) -> Outcome[Settings]:
    if source is None:
        return Outcome(Settings())
    from m6spell.settings.read import read_settings

    outcome = read_settings(source)
    options = outcome.value.print
    folder = real(Path(source.name).parent)
    options = replace(
        options,
        font_folders=tuple(str(folder / name) for name in options.font_folders),
        templates=options.templates and str(folder / options.templates),
    )
    return replace(outcome, value=replace(outcome.value, print=options))
