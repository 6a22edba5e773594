"""PDFium runs in a process of its own, which ends itself if a page takes endless time or memory."""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, Span, error
from m6spell.model.source import Binary

T = TypeVar("T")

START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
SECONDS_PER_MB = 60  # for the whole file, on top of one page's time: ample on a slow machine
REOPEN_BYTES = 200_000_000  # PDFium keeps every picture that it has passed until the file is closed
DAMAGED = ("this PDF is damaged or cut off", "download or export it again")
LOCKED = (
    "this PDF is locked with a password",
    "open it in a PDF reader, save or export a copy with no password, and convert that",
)
REFUSALS = {4: LOCKED, 5: LOCKED}  # by PDFium's error code


class Pdf:
    def __init__(self, name: str, process: "subprocess.Popen[bytes]") -> None:
        self.name, self._process = name, process
        self.pages = 0

    def ask(self, job: Callable[..., T], page: int, *more: object) -> T:
        """What `job` makes of the page with this number, from 1."""
        return cast(T, self.exchange((job, page, more), page))

    def exchange(self, request: object, page: int) -> Any:
        assert self._process.stdin and self._process.stdout
        span = Span(self.name, page=page)
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            failure, answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            message = "this PDF takes more time or memory to read than any book should"
            hint = "leave this page out with --pages" if page else DAMAGED[1]
            raise M6SpellError(error("too-large", message, span, hint)) from None
        if failure is None:
            return answer
        message, hint = REFUSALS.get(failure, DAMAGED)
        hint += ", or leave this page out with --pages" if page else ""
        raise M6SpellError(error("cannot-read", message, span, hint))


@contextmanager
def opened(file: Binary, extra_seconds: float = 0) -> Iterator[Pdf]:
    size = file.content.stat().st_size if isinstance(file.content, Path) else len(file.content)
    seconds = limits.PAGE_SECONDS + SECONDS_PER_MB * size / 1e6 + extra_seconds
    command = [sys.executable, "-c", START, *sys.path]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    try:
        pdf = Pdf(file.name, process)
        pdf.pages = pdf.exchange((file.content, seconds, limits.PAGE_SECONDS), 0)
        yield pdf
    finally:
        process.kill()
        with suppress(OSError):
            process.communicate()


def serve() -> None:
    """The other process: it answers until its input ends."""
    import psutil
    from pypdfium2 import PdfDocument, PdfiumError

    def answer(failure: int | None, value: object) -> None:
        pickle.dump((failure, value), sys.stdout.buffer)
        sys.stdout.buffer.flush()

    def watch() -> None:
        # Processor time, so that a busy machine refuses nothing.
        while time.process_time() < deadline and own.memory_info().rss < limits.PAGE_MEMORY:
            time.sleep(0.05)
        os._exit(1)

    content, seconds, page_seconds = pickle.load(sys.stdin.buffer)
    gc.set_threshold(100_000)
    own, deadline = psutil.Process(), page_seconds
    threading.Thread(target=watch, daemon=True).start()
    try:
        document = PdfDocument(content)
        answer(None, len(document))
        floor, page, open_page = own.memory_info().rss, None, 0
        while True:
            job, number, more = pickle.load(sys.stdin.buffer)
            deadline = min(seconds, time.process_time() + page_seconds)
            if number != open_page:  # a page's text is asked for, and then its phrases
                if page is not None:
                    page.close()
                page, open_page = document[number - 1], number
            answer(None, job(page, *more))
            if own.memory_info().rss > floor + REOPEN_BYTES:
                document.close()
                document, floor = PdfDocument(content), own.memory_info().rss
                page, open_page = None, 0
    except PdfiumError as problem:
        answer(problem.err_code or 0, None)
