"""booklet.pdf: the book's pages two to a side, in the order in which the sheets fold."""

import re
from collections.abc import Callable
from dataclasses import replace

from m6spell.model.diagnostics import Outcome
from m6spell.model.picture import Picture
from m6spell.model.settings import Settings
from m6spell.output.formats import for_booklet
from m6spell.output.pdf.book.document import book_to_draw
from m6spell.output.pdf.book.page import Page
from m6spell.output.pdf.deck.frame import POINTS
from m6spell.output.pdf.typesetter import Typesetter
from m6spell.output.selection import Handout

PAGE_COUNT = re.compile(rb"/Type/Pages/Count (\d+)")
PAGES_ON_A_SHEET = 4
A5_WIDTH, A4_HEIGHT = 148, 297  # millimetres; two pages fall one short of the sheet


def booklet_to_draw(handout: Handout) -> Outcome[Callable[[], bytes]]:
    settings = for_booklet(handout.settings)
    book = book_to_draw(replace(handout, grimoire=replace(handout.grimoire, settings=settings)))
    return Outcome(lambda: booklet_pdf(book.value(), settings), book.diagnostics)


def booklet_pdf(book: bytes, settings: Settings) -> bytes:
    page, size = Page.of(settings), settings.book_size
    data = {
        "book": Picture("book", page.width, page.height, True, "application/pdf", b"", book),
        "page": page,
        "width": POINTS * (A4_HEIGHT if size.width == A5_WIDTH else 2 * size.width),
        "sides": folding_order(int(PAGE_COUNT.findall(book)[0])),
    }
    return Typesetter(settings.print).pdf("booklet.typ", data)


def folding_order(count: int) -> list[tuple[int | None, int | None]]:
    """The left and right page of each side, outermost first. Blanks, as None, end the book."""
    pages = [*range(1, count + 1), *[None] * (-count % PAGES_ON_A_SHEET)]
    pairs = list(zip(pages[: len(pages) // 2], reversed(pages), strict=False))
    return [(low, high) if side % 2 else (high, low) for side, (low, high) in enumerate(pairs)]
