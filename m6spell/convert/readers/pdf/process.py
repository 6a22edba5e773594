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
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error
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
ENDLESS = ("this PDF takes more time or memory to read than any book should", DAMAGED[1])
MOST_LOST = 2  # pages; one more refuses the file, so that a hostile one soon ends
LATER_SECONDS = 2  # for each page after one was lost
LOST = "this page was left out: it is damaged, or takes too much time or memory to read"
REPRINT = "if it has spells, copy its text from a PDF reader and convert that"
REFUSALS = {4: LOCKED, 5: LOCKED}  # by PDFium's error code


class Pdf:
    def __init__(self, file: Binary, seconds: float) -> None:
        self.name, self._content, self._seconds = file.name, file.content, seconds
        self._process: subprocess.Popen[bytes] | None = None
        self.pages = 0
        self.lost: dict[int, Diagnostic] = {}  # the pages that could not be read, and why

    def start(self, page_seconds: float) -> None:
        self.stop()
        command, pipe = [sys.executable, "-c", START, *sys.path], subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
        request = self._content, self._seconds + page_seconds, page_seconds
        self.pages = self._exchange(request, 0)

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(OSError):
                self._process.communicate()
            self._process = None

    def ask(self, job: Callable[..., T], page: int, *more: object) -> T | None:
        """What `job` makes of the page with this number, from 1; None if that page is lost."""
        try:
            return None if page in self.lost else cast(T, self._exchange((job, page, more), page))
        except M6SpellError as problem:
            if len(self.lost) == MOST_LOST:
                raise
            (cause,) = problem.diagnostics
            self.lost[page] = error(cause.code, LOST, Span(self.name, page=page), REPRINT)
        self.start(LATER_SECONDS)
        return None

    def _exchange(self, request: object, page: int) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            failure, answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            code, (message, hint) = "too-large", ENDLESS
        else:
            if failure is None:
                return answer
            code, (message, hint) = "cannot-read", REFUSALS.get(failure, DAMAGED)
        hint += ", or choose other pages with --pages" if page else ""
        raise M6SpellError(error(code, message, Span(self.name, page=page), hint))


@contextmanager
def opened(file: Binary, extra_seconds: float = 0) -> Iterator[Pdf]:
    size = file.content.stat().st_size if isinstance(file.content, Path) else len(file.content)
    pdf = Pdf(file, SECONDS_PER_MB * size / 1e6 + extra_seconds)
    try:
        pdf.start(limits.PAGE_SECONDS)
        yield pdf
    finally:
        pdf.stop()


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
