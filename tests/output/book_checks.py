"""Reading a built book back: its bookmarks, its links and what stands in each column."""

import ctypes
from dataclasses import dataclass

import pypdfium2
from pypdfium2 import raw

from m6spell.output.pdf.book.page import BODY_SIZE, Page
from tests.output.pdf_checks import MM, Box, lost_words, read_pages, wording

OVERHANG = 0.5  # millimetres that a letter such as an italic f may reach out of its column
LONG_STATS = 50  # millimetres, with the head; an ordinary spell takes about 30


@dataclass(frozen=True)
class Place:
    page: int
    x: float
    y: float


@dataclass(frozen=True)
class Bookmark:
    title: str
    depth: int
    place: Place


class Book:
    def __init__(self, pdf):
        self.pages = read_pages(pdf)
        with pypdfium2.PdfDocument(pdf) as document:
            self.bookmarks = [
                Bookmark(each.get_title(), each.level, self._place(each.get_dest()))
                for each in document.get_toc()
            ]
            areas = [
                link for number in range(len(document)) for link in self._links(document, number)
            ]
        # A name, its note, its dots and its page number are areas of their own.
        self.links, is_open = [], False
        for number, words, place in areas:
            joins = is_open and self.links[-1][::2] == (number, place)
            before = self.links.pop()[1] if joins else ""
            self.links.append((number, f"{before} {words}".strip(), place))
            is_open = not words.isdigit()

    def _place(self, destination):
        number, (x, y, *_) = destination.get_index(), destination.get_view()[1]
        return Place(number, x * MM, self.pages[number].box.height - y * MM)

    def _links(self, document, number):
        """Each as its page, its words and where it leads."""
        page, link, position = document[number], raw.FPDF_LINK(), ctypes.c_int(0)
        text = page.get_textpage()
        while raw.FPDFLink_Enumerate(page, position, link):
            area = raw.FS_RECTF()
            raw.FPDFLink_GetAnnotRect(link, area)
            words = text.get_text_bounded(area.left, area.bottom + 3, area.right, area.top - 3)
            destination = pypdfium2.PdfDest(raw.FPDFLink_GetDest(document, link), document)
            yield number, " ".join(words.split()), self._place(destination)

    def place_of(self, title):
        return next(each.place for each in self.bookmarks if each.title == title)

    def text(self, number, top=0, bottom=1000):
        """Of one page, between two heights."""
        letters = self.pages[number].letters
        kept = (each for each in letters if not each.box or top < each.box.middle[1] < bottom)
        return " ".join("".join(each.text for each in kept).split())


def book_faults(pdf, handout):
    """A line for lost words, for letters outside their column and for each stranded heading."""
    book, page = Book(pdf), Page.of(handout.settings)
    top, bottom = page.end * MM, (page.height - page.end) * MM
    chapters = {each.title: each.place.page for each in book.bookmarks if each.depth == 0}
    is_compact = "Contents" not in chapters
    numbers = range(chapters.get("Spells", 0), chapters.get("Index", len(book.pages)))
    printed = " ".join(book.text(number, top, bottom) for number in numbers)
    owed = "\n".join(wording(spell, handout) for spell in handout.spells)
    faults = [f"lost {lost[:10]}"] if (lost := lost_words(owed, printed)) else []

    for number, sheet in list(enumerate(book.pages))[0 if is_compact else 1 :]:
        is_listing = not is_compact and number >= chapters["Spell Lists"] and number not in numbers
        columns = _columns(page.for_lists() if is_listing else page)
        width = Box(columns[0].left, 8, columns[-1].right, sheet.box.height - 8)
        if chapters.get("Credits") == number and not is_compact:
            columns.append(Box(width.left, book.place_of("Credits").y, width.right, bottom + 1))
        strays = [
            letter.text
            for letter in sheet.letters
            if letter.box
            and not any(column.holds(letter.box) for column in columns)
            and not (width.holds(letter.box) and _may_span(letter, top, bottom))
        ]
        faults += [f"page {number + 1}: misplaced {''.join(strays)[:60]!r}"] * bool(strays)

    names = {spell.name for spell in handout.spells if spell.text[:1].isalpha()}
    return faults + [
        f"{each.title[:40]}: stranded"
        for each in book.bookmarks
        if each.title in names and not _has_text_below(book, each.place, page)
    ]


def _columns(page):
    lefts = (page.side + (page.column_width + page.gutter) * each for each in range(page.columns))
    top, bottom = page.end * MM - OVERHANG, (page.height - page.end) * MM + OVERHANG
    return [
        Box(left * MM - OVERHANG, top, (left + page.column_width) * MM + OVERHANG, bottom)
        for left in lefts
    ]


def _may_span(letter, top, bottom):
    """Running heads and feet, and titles in large type."""
    is_title = letter.size > BODY_SIZE and letter.box.bottom < top + 30
    return is_title or letter.box.bottom < top - 3 or letter.box.top > bottom + 3


def _has_text_below(book, place, page):
    """Or so many stat lines that they run on like text."""
    column = next(each for each in _columns(page) if each.left <= place.x + 4 <= each.right)
    return any(
        letter.size == BODY_SIZE or letter.box.bottom > place.y + LONG_STATS
        for letter in book.pages[place.page].letters
        if letter.box and column.holds(letter.box) and letter.box.top > place.y
    )
