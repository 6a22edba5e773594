"""The one module that knows whether m6spell is installed, or is running in a browser.

A browser has no threads, processes, disk or Pillow. Work runs in place there, and what Python
cannot do is asked of the page, whose side of each call is in site/engine.js.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

IS_INSTALLED = sys.platform != "emscripten"
TELLING_PAUSE = 0.25  # seconds
SLOWER = 4  # times as long as the same work takes when installed, at most
_told_at = 0.0


class Cancelled(BaseException):
    """The author pressed Cancel. Like Ctrl+C, it passes every `except Exception`."""


class NotKeptError(Exception):
    """Its arguments are why the browser stored nothing, and what to do."""


def start(work: Callable[..., object], *arguments: object) -> None:
    """In the background; or at once, while the page shows the progress."""
    if IS_INSTALLED:
        from threading import Thread

        Thread(target=work, args=arguments, daemon=True).start()
    else:
        work(*arguments)


def pool(most_threads: int) -> "Executor":
    from concurrent.futures import Executor, Future, ThreadPoolExecutor

    class InPlace(Executor):
        def submit(self, work: Callable[..., T], /, *more: Any, **named: Any) -> Future[T]:
            future: Future[T] = Future()
            future.set_result(work(*more, **named))
            return future

        def map(self, fn: Callable[..., T], *jobs: Iterable[Any], **_: Any) -> Iterator[T]:
            listed = list(zip(*jobs, strict=False))
            for done, job in enumerate(listed, 1):
                yield fn(*job)
                advance(done / (len(listed) + 1))  # something always follows

    return ThreadPoolExecutor(most_threads) if IS_INSTALLED else InPlace()


def advance(share: float) -> None:
    """Tells the page how far long work has come. Raises Cancelled."""
    global _told_at
    if not IS_INSTALLED and time.monotonic() > _told_at + TELLING_PAUSE:
        is_cancelled, _ = ask("advance", share)
        _told_at = time.monotonic()
        if is_cancelled:
            raise Cancelled


@contextmanager
def ended_after(seconds: float, reason: str) -> Iterator[None]:
    """The page ends Python, and gives this reason, if the block runs away or crashes it."""
    if IS_INSTALLED:
        yield
        return
    page = import_module("m6spell_page")
    page.limit(seconds * SLOWER, reason)
    try:
        yield
    finally:
        page.limit(0, "")


def keep(files: Iterable[Path]) -> None:
    """Puts these files as they now are in the browser's storage, or raises NotKeptError."""
    if IS_INSTALLED:
        return
    contents = {str(file): file.read_bytes() if file.exists() else None for file in files}
    sizes = [(name, None if data is None else len(data)) for name, data in contents.items()]
    refusal, _ = ask("keep", sizes, b"".join(filter(None, contents.values())))
    if refusal:
        raise NotKeptError(*refusal)


def ask(name: str, details: object, data: bytes = b"") -> tuple[Any, bytes]:
    """Waits for the page. Each way, a call is a line of JSON and then bytes."""
    call = import_module("pyodide.ffi").to_js(json.dumps(details).encode() + b"\n" + data)
    answer, _, data = import_module("m6spell_page").ask(name, call).to_bytes().partition(b"\n")
    return json.loads(answer), data
