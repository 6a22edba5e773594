"""Keeping Typst's cache from growing with the book.

Typst remembers all that it lays out, and forgets only what has gone unused for ten compiles. A
book is one compile, so empty ones run beside it. They cost time, and never change the result.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import typst

from m6spell.output.pdf.typesetter import COMPILES_REMEMBERED, TEMPLATES

PAUSE = 0.02  # seconds


@contextmanager
def forgetful() -> Iterator[None]:
    done = Event()
    no_fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)

    def forget() -> None:
        typst.Compiler(b"", TEMPLATES, font_paths=no_fonts).compile(format="svg")

    def keep_forgetting() -> None:
        while not done.wait(PAUSE):
            forget()

    for _ in range(COMPILES_REMEMBERED + 1):
        forget()
    _give_back_free_memory()
    thread = Thread(target=keep_forgetting)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _give_back_free_memory() -> None:
    """glibc keeps what a deck has freed for the threads that used it, so a book would add to it."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)
