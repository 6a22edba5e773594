"""An EPUB e-book: its pages, in reading order, are one book."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from time import process_time

from m6spell.convert.readers.document import Document, retyped
from m6spell.convert.readers.html import MOST_TAGS_IN_PAGE, read_pages, refusals
from m6spell.convert.readers.html.css import SECONDS, apply_styles, is_for_screens
from m6spell.convert.readers.html.tree import Tag, parsed
from m6spell.convert.readers.office.archive import SAVE_AGAIN, Archive, attributes
from m6spell.convert.readers.record import not_read
from m6spell.files import decode
from m6spell.model import limits
from m6spell.model.source import Source

IMPORT = re.compile(r"""@import\s++(?:url\(\s*+)?["']?([^"')\s;]++)""")
TAGS_FOR_A_LINE = 4


def read_epub(archive: Archive) -> Document:
    path = attributes(archive.xml("META-INF/container.xml").find(".//rootfile"))["full-path"]
    package = archive.xml(path)
    items = {each.get("id"): each.attrib for each in package.iter("item")}
    spine = (items.get(each.get("idref"), {}) for each in package.iter("itemref"))
    shown = (each if _is_page(each) else items.get(each.get("fallback"), {}) for each in spine)
    paths = dict.fromkeys(archive.beside(path, x["href"]) for x in shown if x and _is_page(x))
    locks = archive.xml("META-INF/encryption.xml", is_needed=False).iter("CipherReference")
    if paths.keys() & {archive.beside("", each.get("URI", "")) for each in locks}:
        raise archive.locked()
    pages = dict(_pages(archive, list(filter(archive.has, paths))))
    book = read_pages(Source(archive.name, ""), pages)
    if len(book.lines) > limits.DOCUMENT_LINES:
        raise archive.too_large(f"has over {limits.DOCUMENT_LINES:,} paragraphs")
    title = package.findtext(".//title", "")
    missing = (not_read(each, archive.name, SAVE_AGAIN) for each in paths if each not in pages)
    document = retyped(archive.name, list(book.lines), book.furniture, title, book.omitted)
    return replace(document, diagnostics=tuple(missing))


def _is_page(item: dict[str, str]) -> bool:
    """A cover or a plate may stand in the reading order too."""
    kind = item.get("media-type", "html")
    return "html" in kind or kind in ("image/svg+xml", "application/xml", "text/x-oeb1-document")


def _pages(archive: Archive, paths: list[str]) -> Iterator[tuple[str, Tag]]:
    @cache
    def sheet(path: str) -> str:
        data = archive.read(path, limits.FILE_BYTES) if archive.has(path) else b""
        return data.decode("utf-8-sig", errors="ignore")

    every_sheet = [each for each in archive.sizes if each.endswith(".css")]
    tags, deadline = 0, process_time() + 4 * SECONDS
    for path in paths:
        source = decode(archive.read(path, limits.FILE_BYTES), archive.name)
        with refusals(source):
            page = parsed(source.text, MOST_TAGS_IN_PAGE)
            linked = list(_linked(archive, path, page, sheet)) or every_sheet
            apply_styles(page, list(map(sheet, linked)), deadline)
        if (tags := tags + len(page.tags())) > TAGS_FOR_A_LINE * limits.DOCUMENT_LINES:
            raise archive.too_large(f"has over {TAGS_FOR_A_LINE * limits.DOCUMENT_LINES:,} tags")
        yield path, page


def _linked(archive: Archive, path: str, page: Tag, sheet: Callable[[str], str]) -> Iterator[str]:
    """The paths of a page's style sheets, each after those that it imports."""
    for link in page.iter("link"):
        if link.get("rel", "").lower() == "stylesheet" and is_for_screens(link.get("media", "")):
            own = archive.beside(path, link.get("href", ""))
            yield from (archive.beside(own, each) for each in IMPORT.findall(sheet(own)[:2000]))
            yield own
