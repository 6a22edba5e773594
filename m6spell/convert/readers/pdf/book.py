"""A whole PDF: which of its pages are read, and what is said of the others."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from itertools import groupby

from m6spell.convert.find.sections import ABOUT_SPELLS
from m6spell.convert.find.spells import MOST_STRAYS, find_spells
from m6spell.convert.readers.document import Document, Line
from m6spell.convert.readers.pdf import glyphs
from m6spell.convert.readers.pdf.columns import rows_of
from m6spell.convert.readers.pdf.doubts import page_of_spell_table, with_doubts
from m6spell.convert.readers.pdf.margins import in_margins
from m6spell.convert.readers.pdf.paragraphs import Printed, lines_of
from m6spell.convert.readers.pdf.phrase import Page, Row
from m6spell.convert.readers.pdf.process import Pdf, opened
from m6spell.convert.readers.pdf.tables import with_values_beside_labels
from m6spell.convert.readers.pdf.wrapped_cells import with_cells_level
from m6spell.convert.stat_block import Clipping, Game, LeftOut, Reading
from m6spell.convert.vocabulary.names import is_title
from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, Span, error, warning
from m6spell.model.source import Binary, Source

SHORT_BOOK = 60  # pages, all of which are read
NEIGHBOURS = 2  # pages that are read after one with a sign of spells; one before it is too
# A label or a level line that opens a printed line, as only a spell's does
SIGN = re.compile(
    r"""
    [\n;|•]\W{0,3}(?=[A-Z\d]) (?:
        (?:Duration|DURATION|Cast(?:ing)?\ Time|CAST(?:ING)?\ TIME)\b
      | (?i:(?:range|level|school|tier|circle|components?|area\ of\ effect|traditions?)\ ?:)
      | (?:Range|RANGE|Traditions)\ (?:\d|[Tt]ouch|[Ss]elf|arcane|divine|occult|primal)
      | R:\ .{0,40}\bD:
      | (?i:(?:\d\w\w\W{1,4}|level\ \d\ |tier\ \d,\ )(?:level\ )?[a-z]{6,}(?:\ \(.*)?)$
      | \w{8,}\ [Cc]antrip(?:\ \(.*)?$
      | .{0,60}\ (?:SPELL|CANTRIP|Range:|Duration:)\ \w
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
SCAN = "this PDF has no text to read: its pages are pictures, as a scan's are"
GARBLED = "the text of this PDF comes out as nonsense: its fonts do not say which letter is which"
USE_OCR = "have a text recognition (OCR) program such as OCRmyPDF read it, and convert the result"
RECOGNISED = "the text of this PDF was read from a scan by a program, which may have misread it"
PROOFREAD = "compare the numbers and dice with the pages: --report shows them side by side"
SHEET = "page {} starts a table of spells, such as a printed spreadsheet, whose rows run together"
USE_SHEET = (
    "convert the spreadsheet itself (.xlsx, .ods or .csv), or the file that the PDF was made from"
)
NO_SIGN = "Pages with no sign of a spell; --pages reads them all the same"
NO_TEXT = "Pages with no text, such as pictures or scans"
NOT_ASKED = "Pages that --pages leaves out"


def read_pdf(file: Binary, game: Game | None, progress: Callable[[float], None]) -> Reading:
    with opened(file) as pdf:
        asked = _asked(file, pdf)
        texts: dict[int, str] = {}
        is_searched = not file.pages and len(asked) > SHORT_BOOK
        numbers = _with_texts(pdf, asked, texts, lambda share: progress(0.7 * share))
        likely = _with_spells(numbers, texts) if is_searched else numbers
        pages = dict(_laid_out(pdf, (x for x in likely if texts[x].strip())))
        reading = _spells_on(file, pages, _skipped(pdf, texts, pages), game)
        unread = [number for number in asked if number not in pages and texts[number].strip()]
        # With hardly a stat block, the book's spells are set in some other way.
        if unread and sum(bool(block.fields) for block in reading.blocks) <= MOST_STRAYS:
            for done, (number, page) in enumerate(_laid_out(pdf, unread), 1):
                pages[number] = page
                progress(0.7 + 0.2 * done / len(unread))
            reading = _spells_on(file, dict(sorted(pages.items())), set(pdf.lost), game)
    notes = list(pdf.lost.values())
    if not (reading.blocks or notes):
        _refuse_if_illegible(file, texts)
    are_bare = 2 * sum(bool(block.fields) for block in reading.blocks) <= len(reading.blocks)
    if are_bare and (table := page_of_spell_table(pages.items())):
        message = SHEET.format(table)
        raise M6SpellError(error("cannot-read", message, Span(file.name), USE_SHEET))
    if reading.blocks and 2 * sum(page.is_recognised for page in pages.values()) > len(pages):
        notes.append(warning("scanned-text", RECOGNISED, Span(file.name), PROOFREAD))
    left_out = (*reading.left_out, *_unread(pdf, texts, pages))
    in_order = tuple(sorted(left_out, key=lambda each: each.span.page))
    return Reading(reading.blocks, (*notes, *reading.diagnostics), in_order)


def _laid_out(pdf: Pdf, numbers: Iterable[int]) -> Iterator[tuple[int, Page]]:
    return ((x, page) for x in numbers if (page := pdf.ask(glyphs.phrases_of, x)))


def _skipped(pdf: Pdf, texts: Mapping[int, str], pages: Container[int]) -> set[int]:
    """The pages that may have text, and were not read."""
    unread = (number for number in range(1, pdf.pages + 1) if number not in pages)
    return {number for number in unread if number not in texts or texts[number].strip()} | {
        *pdf.lost
    }


def _spells_on(
    file: Binary, pages: Mapping[int, Page], skipped: set[int], game: Game | None
) -> Reading:
    document = document_of(file, pages, skipped)
    reading = find_spells(document, game)
    return replace(reading, blocks=tuple(with_doubts(reading.blocks, document, skipped)))


def _asked(file: Binary, pdf: Pdf) -> list[int]:
    span = Span(file.name)
    if any(each.start > pdf.pages for each in file.pages):
        message = f"--pages goes past the end of this PDF, which is page {pdf.pages:,}"
        hint = "count pages as a PDF reader does, from 1 at the cover"
        raise M6SpellError(error("no-such-page", message, span, hint))
    ranges = [range(1, pdf.pages + 1)] if not file.pages else file.pages
    ranges = [range(x.start, min(x.stop, pdf.pages + 1))[: limits.PAGES + 1] for x in ranges]
    if len(asked := sorted(set().union(*ranges))) > limits.PAGES:
        message = f"this PDF is over the limit of {limits.PAGES:,} pages"
        raise M6SpellError(error("too-large", message, span, "choose some with --pages"))
    return asked


def _with_texts(
    pdf: Pdf, asked: list[int], texts: dict[int, str], progress: Callable[[float], None]
) -> Iterator[int]:
    """Each page's number once its text is in `texts`, while the other process still has it open."""
    total = 0
    for done, number in enumerate(asked, 1):
        text = pdf.ask(glyphs.text_of, number) or ""
        total += len(text)
        if len(text) > limits.PAGE_CHARACTERS or total > limits.FILE_BYTES:
            message = "this PDF holds more text than any book should"
            hint = "leave this page out with --pages, or choose fewer"
            raise M6SpellError(error("too-large", message, Span(pdf.name, page=number), hint))
        texts[number] = "\n".join(" ".join(line.split()) for line in text.split("\r\n"))
        progress(done / len(asked))
        yield number


def _with_spells(numbers: Iterable[int], texts: Mapping[int, str]) -> Iterator[int]:
    """Laying a page out takes far longer than searching its text."""
    wanted_until = given = 0
    is_list = False
    for number in numbers:
        lines = texts[number].split("\n")
        short = [line for line in lines if len(line) < 40 and is_title(line)]
        is_list = is_list or any(map(ABOUT_SPELLS.search, short))  # they give classes and levels
        is_list = is_list and 2 * len(short) > len(lines)
        if SIGN.search(f"\n{texts[number]}"):
            wanted_until = number + NEIGHBOURS
            if given < number - 1:
                yield number - 1
        if is_list or number <= wanted_until:
            yield (given := number)


def document_of(
    file: Binary, pages: Mapping[int, Page], skipped: Set[int] = frozenset()
) -> Document:
    sizes: Counter[float] = Counter()
    for page in pages.values():
        for phrase in page.phrases:
            sizes[phrase.size] += len(phrase.text)
    size = max(sizes, key=sizes.__getitem__, default=10.0)
    margins = in_margins(pages, size)
    rows: list[Row] = []
    furniture: list[Printed] = []
    for number, page in pages.items():
        inside = [each for each in page.phrases if each not in margins]
        inside = list(with_values_beside_labels([*with_cells_level(inside)]))
        rows += rows_of(inside, number, page.width)
        for each in (*filter(margins.__contains__, page.phrases), *page.sideways):
            furniture.append((Line(0, each.runs), [(number, (0, 0, 0, 0))]))
    printed = list(lines_of(rows, size, skipped))
    lines = [line for line, _ in (*printed, *furniture)]
    if 1 in pages and [x for x, line in enumerate(lines) if line.heading == 2] == [0]:
        lines[0].heading = 1  # the book's title
    for number, line in enumerate(lines, 1):
        line.number = number
    return Document(
        Source(file.name, "\n".join(line.written for line in lines)),
        lines[: len(printed)],
        is_legible=False,
        furniture=tuple(lines[len(printed) :]),
        clippings=[[Clipping(file, *x) for x in places] for _, places in (*printed, *furniture)],
    )


def _refuse_if_illegible(file: Binary, texts: Mapping[int, str]) -> None:
    text = "".join(texts.values())
    if len(text) < 40 * len(texts):  # a scan may have a stamp or a number on each page
        raise M6SpellError(error("no-text", SCAN, Span(file.name), USE_OCR))
    if 3 * sum(map(str.isalpha, text[:100_000])) < len(text[:100_000]):
        raise M6SpellError(error("no-text", GARBLED, Span(file.name), USE_OCR))


def _unread(pdf: Pdf, texts: Mapping[int, str], done: Container[int]) -> Iterator[LeftOut]:
    def reason(number: int) -> str:
        if number not in texts:
            return NOT_ASKED
        return (
            ""
            if number in done or number in pdf.lost
            else NO_SIGN
            if texts[number].strip()
            else NO_TEXT
        )

    for why, group in groupby(range(1, pdf.pages + 1), reason):
        first, *others = group
        title = f"Pages {first} to {others[-1]}" if others else f"Page {first}"
        if why:
            yield LeftOut(Span(pdf.name, page=first), "passage", why, title)
