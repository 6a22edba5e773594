"""Noticing that a project's files have changed.

The files are listed afresh at each look. A system's own watcher follows a folder and not its name,
so it loses one that is replaced, and knows nothing of one that the settings name later.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from m6spell.model.diagnostics import M6SpellError
from m6spell.project.finding import files_in, is_spell_file, settings_file, spell_files
from m6spell.project.loading import Project

SHORTEST_REST = 0.05  # seconds
REST_PER_LOOK = 20  # times as long as a look took, so that a large project keeps no core busy

Stamp = dict[Path, tuple[int, ...] | None]


def stamp(paths: Sequence[Path], loaded: Project | None = None) -> Stamp:
    """Differs whenever loading or printing the project could. `loaded` names its other files."""
    files: list[Path | None] = []
    with suppress(M6SpellError):
        files.append(settings_file(paths))
        files += spell_files(paths).value
    if loaded:
        options = loaded.grimoire.settings.print
        files += loaded.files
        for folder in map(Path, filter(None, (*options.font_folders, options.templates))):
            files += (folder, *files_in(folder, lambda name: True, []))
    return {file: _state(file) for file in files if file}


def since(before: Stamp, after: Stamp) -> Stamp:
    """The stamp of a loading: one that a file saved in the middle of it will not match."""
    spells = {file: None for file in after.keys() - before.keys() if is_spell_file(file.name)}
    return after | spells | before


def _state(file: Path) -> tuple[int, ...] | None:
    try:
        status = os.stat(file)  # noqa: PTH116 (twice as quick)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@contextmanager
def watching(look: Callable[[], None]) -> Iterator[None]:
    """Calls `look` from another thread, again and again, until the `with` block ends."""
    stop = Event()

    def follow() -> None:
        took = 0.0
        while True:
            start = time.thread_time()
            look()
            # A look that found a change was slow for that reason, so the quicker of two counts.
            before, took = took, time.thread_time() - start
            if stop.wait(max(SHORTEST_REST, min(1, REST_PER_LOOK * min(before, took)))):
                return

    thread = Thread(target=follow, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
