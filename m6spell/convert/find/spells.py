"""A Document in, StatBlocks out."""

from m6spell.convert.find.body import as_markdown
from m6spell.convert.readers.document import Document
from m6spell.convert.readers.text.front_matter import FrontMatter
from m6spell.convert.readers.text.read import read_lines
from m6spell.convert.stat_block import Game, Reading


def find_spells(document: Document, game: Game | None) -> Reading:
    front = FrontMatter(document.title, document.values)
    return read_lines(document.source, front, as_markdown(document.lines), game)
