"""Starting a project, and formatting a file of one."""

import os
import shlex
import sys
from collections import Counter
from functools import cache
from importlib.resources import files
from pathlib import Path

from m6spell.files import decode, read_file
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import M6SpellError, Span, error, notice
from m6spell.model.source import Source
from m6spell.project.change import Change, Edit, with_endings_of
from m6spell.project.finding import DEFAULT_FOLDER, SETTINGS_FILE, project_folder, real
from m6spell.project.reading import settings_in

SAMPLE = "spells.spell"
ASCII = bytes(range(128))


def create(folder: Path) -> Change[list[Path]]:
    """Start a project, and give the files made: its settings, a sample spell and a launcher."""
    # Where there is a content folder, that is where build looks.
    sources = folder / DEFAULT_FOLDER if os.path.isdir(folder / DEFAULT_FOLDER) else folder
    targets = [folder / SETTINGS_FILE, sources / SAMPLE]
    for path in (*targets, sources / SETTINGS_FILE, folder / f"{SETTINGS_FILE}.txt"):
        if os.path.lexists(path):
            hint = "name a new folder, as in m6spell init my-spells"
            raise M6SpellError(error("exists", "this file is here already", Span(str(path)), hint))
    starter = files(__package__) / "starter"
    edits = [Edit(path, None, (starter / path.name).read_bytes()) for path in targets]
    name, script = _launcher()
    if not os.path.lexists(launcher := folder / name):
        edits.append(Edit(launcher, None, script, is_program=True))
    return Change("starting a project", real(folder), tuple(edits), value=[*targets, launcher])


def is_sample(caster: Caster) -> bool:
    """Whether it is the one that `create` wrote, and still unchanged."""
    return caster in _sample_casters()


@cache
def _sample_casters() -> list[Caster]:
    text = (files(__package__) / "starter" / SETTINGS_FILE).read_text(encoding="utf-8")
    return list(settings_in(Source.of(SETTINGS_FILE, text)).value.casters.values())


def _launcher() -> tuple[str, bytes]:
    """A file to double-click, which opens the app on its own folder with this Python."""
    if os.name == "nt":
        python = sys.executable.replace("%", "%%")
        lines = ("@echo off", "chcp 65001 >nul", f'"{python}" -P -m m6spell app "%~dp0." || pause')
        return "Open m6spell.bat", "".join(f"{line}\r\n" for line in lines).encode()
    python = shlex.quote(sys.executable)
    script = f'#!/bin/sh\nexec {python} -P -m m6spell app "$(dirname "$0")" "$@"\n'
    return f"Open m6spell.{'command' if sys.platform == 'darwin' else 'sh'}", os.fsencode(script)


def format_file(file: Path) -> Change[None]:
    """Raises M6SpellError if it has errors."""
    from m6spell.language.format import format_source

    data = read_file(file)
    source = decode(data, str(file))
    outcome = format_source(source)
    said = (*source.notices, *outcome.diagnostics)
    if not outcome.ok:
        raise M6SpellError(*said)
    # An encoding that was guessed is kept, since a wrong guess saved as UTF-8 would be for good.
    new = with_endings_of(data, outcome.value).encode(source.encoding or "utf-8", "replace")
    if source.encoding and _letters(new) != _letters(data):
        message = "this file is not formatted, since that could change its letters"
        left = notice("not-unicode", message, Span(source.name), "save it as UTF-8 first")
        new, said = data, (*source.notices, left)
    return Change(f"formatting {file.name}", project_folder([file]), (Edit(file, data, new),), said)


def _letters(data: bytes) -> Counter[int]:
    return Counter(data.translate(None, ASCII))
