"""A skimmed PDF is read whole after all, unless what was found in it bears the skimming out."""

from dataclasses import replace

from m6spell.convert.readers.document import Document
from m6spell.convert.sources import Kept
from m6spell.convert.stat_block import Reading
from m6spell.model.source import Binary, Source

MANY_SPELLS = 40


def pages_put_off(file: Kept) -> frozenset[int]:
    return file.opened.put_off if isinstance(file.opened, Document) else frozenset()


def unskimmed(source: Source | Binary | Kept) -> Source | Binary | Kept:
    """What gives all its pages."""
    if isinstance(source, Kept) and pages_put_off(source):
        source = source.source
    return replace(source, skim=False) if isinstance(source, Binary) else source


def is_borne_out(file: Kept, reading: Reading) -> bool:
    """Its spells are many, all of a kind that raw text shows, and clear of the pages put off."""
    pages = {each.page for block in reading.blocks for each in block.clippings}
    return not pages_put_off(file) or (
        len(reading.blocks) >= MANY_SPELLS
        and not reading.diagnostics
        and all(block.fields.keys() & {"range", "duration"} for block in reading.blocks)
        and pages_put_off(file).isdisjoint(page + step for page in pages for step in (-1, 1))
    )
