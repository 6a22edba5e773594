"""Keeping Typst's cache from growing with the deck or the book.

Typst remembers all that it lays out, and forgets only what has gone unused for ten compiles. So
empty compiles run beside the real work. They never change the result, but what is forgotten too
soon is laid out twice, so only a large document gets many.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from threading import Event, Thread

import typst

from m6spell import edition

PAUSE, LARGE_PAUSE = 0.3, 0.01  # seconds
COMPILES_REMEMBERED = 10
COMPILES_A_TRIM = 25
M_MMAP_THRESHOLD, OWN_PAGES = -3, 65_536  # for glibc: a block of so many bytes goes back when freed


@contextmanager
def forgetting(*, is_large: bool) -> Iterator[None]:
    done = Event()
    no_fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)

    def forget() -> None:
        typst.Compiler(b"", font_paths=no_fonts).compile(format="svg")

    def keep_forgetting() -> None:
        for number in count(1):
            if done.wait(LARGE_PAUSE if is_large else PAUSE):
                return
            forget()
            if number % COMPILES_A_TRIM == 0:
                _give_back_free_memory()

    if is_large:  # or a book would add to its deck's memory
        for _ in range(COMPILES_REMEMBERED + 1):
            forget()
        _give_back_free_memory()
    if not edition.IS_INSTALLED:
        yield
        return
    thread = Thread(target=keep_forgetting)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _give_back_free_memory() -> None:
    """glibc keeps what a thread has freed for that thread, though others need it."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            library = ctypes.CDLL(None)
            library.mallopt(M_MMAP_THRESHOLD, OWN_PAGES)
            library.malloc_trim(0)
