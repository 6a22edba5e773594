"""Taking turns at a project's files, between threads and between programs."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from m6spell import edition
from m6spell.model.diagnostics import M6SpellError, Span, error
from m6spell.project.writing import cannot_write, folder_made

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_FILE = ".m6spell.lock"
WAIT_SECONDS = 30
POLL_SECONDS = 0.01
BUSY = "busy"


class _Held(threading.local):
    def __init__(self) -> None:
        self.locks: dict[Path, BaseFileLock] = {}


_held = _Held()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """A thread may take it again while it holds it. In a browser, nothing else runs meanwhile."""
    if folder in _held.locks or not edition.IS_INSTALLED:
        yield
        return
    from filelock import SoftFileLock

    # This kind leaves no file behind, and is taken over from a program that was killed.
    lock = SoftFileLock(folder / LOCK_FILE, timeout=WAIT_SECONDS)
    with folder_made(folder):
        _acquire(lock)
        _held.locks[folder] = lock
        try:
            yield
        finally:
            del _held.locks[folder]
            lock.release()


@contextmanager
def unlocked() -> Iterator[None]:
    """For a question, which can wait a long time for its answer."""
    for lock in _held.locks.values():
        lock.release()
    yield
    for lock in _held.locks.values():
        _acquire(lock)


def _acquire(lock: "BaseFileLock") -> None:
    folder = os.path.dirname(lock.lock_file)  # noqa: PTH120
    try:
        lock.acquire(poll_interval=POLL_SECONDS)
    except TimeoutError:
        message = f"another command has been changing these files for {WAIT_SECONDS} seconds"
        hint = f"let it finish, then try again; if there is none, delete {lock.lock_file}"
        raise M6SpellError(error(BUSY, message, Span(folder), hint)) from None
    except OSError as problem:
        raise M6SpellError(cannot_write(Path(folder), problem)) from problem
