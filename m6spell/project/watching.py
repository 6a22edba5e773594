"""Watching a project's files for saves."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from m6spell.project.finding import real, roots, settings_file

WATCHED_SUFFIXES = (
    *("", ".spell", ".toml", ".txt", ".html", ".css", ".js", ".jinja"),  # "": folders
    *(".md", ".png", ".jpg", ".jpeg", ".webp", ".svg"),
)
QUIET_MILLISECONDS = 10  # long enough for an editor to finish one save
READY_MILLISECONDS = 100


@contextmanager
def watching(
    paths: Sequence[Path], templates: str | None, on_change: Callable[[], None]
) -> Iterator[None]:
    """`on_change` is called from another thread, after each save."""
    from watchfiles import Change, watch

    sources = [real(root) for root in roots(paths)]
    trees = set(filter(os.path.isdir, (*sources, Path(templates or sources[0]))))
    # Editors save by replacing a file, so it is its folder that has to be watched.
    files = {real(path) for path in (*sources, settings_file(paths)) if path}
    folders = {path.parent for path in files - trees if not trees & set(path.parents)}
    stop = Event()

    def matters(change: Change, name: str) -> bool:
        path = Path(name)
        is_source = path.suffix.lower() in WATCHED_SUFFIXES and not path.name.startswith(".")
        return path in files or is_source

    def follow(places: set[Path], recursive: bool, ready: Event) -> None:
        for changes in watch(
            *places,
            watch_filter=matters,
            step=QUIET_MILLISECONDS,
            stop_event=stop,
            rust_timeout=READY_MILLISECONDS,
            yield_on_timeout=True,
            recursive=recursive,
            ignore_permission_denied=True,
        ):
            ready.set()
            if changes:
                on_change()

    threads = []
    for places, recursive in ((trees, True), (folders, False)):
        if places:
            ready = Event()
            threads.append(Thread(target=follow, args=(places, recursive, ready), daemon=True))
            threads[-1].start()
            ready.wait(10)
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
