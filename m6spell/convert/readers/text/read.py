"""Text in, StatBlocks out."""

import re

from m6spell.convert.readers.record import too_many_spells
from m6spell.convert.readers.text import problems
from m6spell.convert.readers.text.assembly import Book, as_one_book
from m6spell.convert.readers.text.bare_lists import read_bare_lists
from m6spell.convert.readers.text.columns import first_interleaved
from m6spell.convert.readers.text.finder import Found, find_spells
from m6spell.convert.readers.text.front_matter import FrontMatter, split_front_matter
from m6spell.convert.readers.text.furniture import without_furniture
from m6spell.convert.readers.text.heads import Head
from m6spell.convert.readers.text.line import Line
from m6spell.convert.readers.text.markup import lines_of
from m6spell.convert.readers.text.naming import Name
from m6spell.convert.readers.text.sections import BOOK_PART
from m6spell.convert.readers.text.stat_blocks import read_stat_blocks
from m6spell.convert.readers.text.wrapping import Wrapping
from m6spell.convert.stat_block import Game, Reading
from m6spell.convert.vocabulary.level_line import sort_words
from m6spell.model import limits
from m6spell.model.diagnostics import Span
from m6spell.model.source import Source


def read_text(source: Source, game: Game | None) -> Reading:
    front, text = split_front_matter(source)
    return read_lines(source, front, lines_of(text), game)


def read_lines(source: Source, front: FrontMatter, lines: list[Line], game: Game | None) -> Reading:
    lines = without_furniture(lines)
    book = Book(source, game, front, lines, Wrapping(lines))
    if (mixed := first_interleaved(lines)) is not None:
        return Reading(diagnostics=(problems.interleaved(book.span(mixed)),))
    findings = find_spells(lines, book.wrapping)
    spells = findings.spells or _whole_page(book)
    if len(spells) > limits.SPELLS:
        raise too_many_spells(Span(source.name))
    has_names = any(found.name for found in spells) or book.front.is_spell
    if not has_names and (listed := read_bare_lists(book)):
        return Reading(tuple(listed), skipped=findings.others)
    if not spells:
        return Reading(skipped=findings.others)
    read = read_stat_blocks(book, spells)
    title = _book_title(book) if spells[0].start else None
    return Reading(as_one_book(read.value, title), read.diagnostics, findings.others)


def _whole_page(book: Book) -> list[Found]:
    """A page whose fields are all in its front matter."""
    if not book.front.is_spell:
        return []
    titles = [line.plain for line in book.lines[:1] if line.heading]
    name = Name(book.front.title or titles[0], 0, 1) if titles else None
    return [Found(Head(len(titles), len(titles)), name, "spell", len(book.lines))]


def _book_title(book: Book) -> str | None:
    """A top heading that opens the file, and names more than a chapter or a kind of spell."""
    first = book.lines[0]
    if first.heading != 1 or len(first.plain) > 80 or BOOK_PART.match(first.plain):
        return None
    words = [word for word in sort_words(first.plain).unknown if len(word) > 2]
    is_generic = re.search(r"(?i)\b(?:descriptions|spellcasting|alphabetical)\b", first.plain)
    return first.plain if len(words) > 1 and not is_generic else None
