"""HTML becomes lines: a web page, an e-book, a record's description or a table in Markdown."""

from collections.abc import Iterator
from contextlib import contextmanager

from m6spell.convert.readers.composing import Composer
from m6spell.convert.readers.document import Document, Line, Omitted
from m6spell.convert.readers.html.css import apply_styles
from m6spell.convert.readers.html.lines import lines_of
from m6spell.convert.readers.html.margins import link_notes, take_furniture
from m6spell.convert.readers.html.tree import Tag, parsed
from m6spell.convert.readers.record import BadRecordError, Places, TooDeepError, too_deep, too_large
from m6spell.model.diagnostics import Span
from m6spell.model.source import Source

MOST_TAGS_IN_TEXT = 10_000
MOST_TAGS_IN_PAGE = 50_000  # a thousand spells take about half as many


def read_html(source: Source, most_tags: int = MOST_TAGS_IN_PAGE) -> Document:
    with refusals(source):
        page = parsed(source.text, most_tags)
        apply_styles(page)
    return read_pages(source, {"": page})


def read_pages(source: Source, pages: dict[str, Tag]) -> Document:
    """By their paths, in order. Without a site's navigation and footer."""
    link_notes(pages)
    furniture = tuple(line for page in pages.values() for line in take_furniture(page))
    composer = Composer(squeezes=True)
    lines = [line for page in pages.values() for line in lines_of(page, composer)]
    omitted = tuple(composer.omitted)
    return Document(source, lines, is_legible=False, furniture=furniture, omitted=omitted)


def html_lines(html: str, omitted: list[Omitted] | None = None) -> list[Line]:
    """Raises BadRecordError past the limits. What does not show is added to `omitted`."""
    page, composer = parsed(html, MOST_TAGS_IN_TEXT), Composer(squeezes=True)
    apply_styles(page)
    lines = lines_of(page, composer)
    if omitted is not None:
        omitted += composer.omitted
    return lines


@contextmanager
def refusals(source: Source) -> Iterator[None]:
    """Of a page that is past a limit."""
    try:
        yield
    except TooDeepError as problem:
        raise too_deep(Places(source).span_at(problem.line)) from problem
    except BadRecordError as problem:
        hint = "split it into chapters, or copy its text into a .txt file"
        raise too_large(f"this page cannot be read: {problem}", Span(source.name), hint) from None
