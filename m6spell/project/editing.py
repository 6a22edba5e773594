"""Changing the author's own files: starting a project, saving a file and formatting one."""

import os
import shlex
import stat
import sys
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from m6spell.files import decode, read_file
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome, Span, error, notice
from m6spell.model.source import Source
from m6spell.project.finding import DEFAULT_FOLDER, SETTINGS_FILE
from m6spell.project.reading import settings_in
from m6spell.project.writing import write_files

SAMPLE = "spells.spell"
ASCII = bytes(range(128))


def create(folder: Path) -> list[Path]:
    """Start a project, and give the files made: its settings, a sample spell and a launcher."""
    # Where there is a content folder, that is where build looks.
    sources = folder / DEFAULT_FOLDER if os.path.isdir(folder / DEFAULT_FOLDER) else folder
    targets = [folder / SETTINGS_FILE, sources / SAMPLE]
    for path in (*targets, sources / SETTINGS_FILE, folder / f"{SETTINGS_FILE}.txt"):
        if os.path.lexists(path):
            hint = "name a new folder, as in m6spell init my-spells"
            raise M6SpellError(error("exists", "this file is here already", Span(str(path)), hint))
    starter = files(__package__) / "starter"
    contents = {path: (starter / path.name).read_bytes() for path in targets}
    name, script = _launcher()
    launcher = folder / name
    is_new = not os.path.lexists(launcher)
    write_files(contents | ({launcher: script} if is_new else {}))
    if is_new:
        with suppress(OSError):  # a memory stick has no permissions to set
            launcher.chmod(launcher.stat().st_mode | stat.S_IXUSR)
    return [*targets, launcher]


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


def save(file: Path, text: str, *, over: str | None) -> None:
    """`over` is the text that was edited, or None for a new file. Any other is never replaced.

    It is saved as UTF-8, and a file that was not Unicode leaves a copy.
    """
    save_all({file: (text, over)})


def save_all(
    texts: Mapping[Path, tuple[str, str | None]], others: Mapping[Path, bytes] | None = None
) -> tuple[Diagnostic, ...]:
    """Each file's text and what it is saved `over`, and `others` as they are: all or none."""
    contents, keep = dict(others or {}), []
    for file, (text, over) in texts.items():
        data = read_file(file) if os.path.lexists(file) else None
        old = None if data is None else decode(data, str(file))
        if (old and old.text) != over:
            message = "this file has changed since it was read, so it was not saved"
            raise M6SpellError(error("file-changed", message, Span(str(file)), "open it again"))
        new = _with_endings_of(data or b"", Source.of(str(file), text).text)
        contents[file] = new.encode("utf-8-sig" if data and data.startswith(BOM_UTF8) else "utf-8")
        keep += [file] if old and old.encoding else []
    return write_files(contents, keep=keep, keep_links=True)


def format_file(file: Path, *, write: bool = True) -> Outcome[bool]:
    """Whether it needed formatting. Raises M6SpellError if it has errors or cannot be written."""
    from m6spell.language.format import format_source

    data = read_file(file)
    source = decode(data, str(file))
    outcome = format_source(source)
    if not outcome.ok:
        raise M6SpellError(*source.notices, *outcome.diagnostics)
    # An encoding that was guessed is kept, since a wrong guess saved as UTF-8 would be for good.
    new = _with_endings_of(data, outcome.value).encode(source.encoding or "utf-8", "replace")
    if source.encoding and _letters(new) != _letters(data):
        message = "this file is not formatted, since that could change its letters"
        left = notice("not-unicode", message, Span(source.name), "save it as UTF-8 first")
        return Outcome(False, (*source.notices, left))
    if write and new != data:
        write_files({file: new}, keep_links=True)
    return Outcome(new != data, (*source.notices, *outcome.diagnostics))


def _with_endings_of(data: bytes, text: str) -> str:
    """A file keeps Windows line endings if it has them, or git would call it changed."""
    is_windows = b"\r\n" in data or b"\r\0\n" in data  # the second in UTF-16
    return text.replace("\n", "\r\n") if is_windows else text


def _letters(data: bytes) -> Counter[int]:
    return Counter(data.translate(None, ASCII))
