"""The parts of a PDF's pages that its spells are printed on, as pictures inside the report."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from m6spell.convert.stat_block import Clipping
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.source import Binary

MOST_PICTURES = 1_500  # about 30 MB
SECONDS_PER_PAGE = 2


@dataclass(frozen=True, slots=True)
class Picture:
    width: int
    height: int
    address: str


def media_type(picture: bytes) -> str:
    return "image/png" if picture.startswith(b"\x89PNG") else "image/webp"


def pictures_of(clippings: Iterable[Clipping]) -> dict[Clipping, Picture]:
    """Of as many as there is room for, and as can be drawn. The report tells of the others."""
    wanted: dict[Binary, dict[int, list[Clipping]]] = defaultdict(lambda: defaultdict(list))
    for each in islice(clippings, MOST_PICTURES):
        wanted[each.file][each.page].append(each)
    pictures = {}
    for file, pages in wanted.items():
        from m6spell.convert.readers.pdf import glyphs, process

        with suppress(M6SpellError), process.opened(file, SECONDS_PER_PAGE * len(pages)) as pdf:
            for number, own in pages.items():
                drawn = pdf.ask(glyphs.pictures_of, number, [each.box for each in own]) or ()
                for each, (width, height, data) in zip(own, drawn, strict=False):
                    address = f"data:{media_type(data)};base64,{b64encode(data).decode()}"
                    pictures[each] = Picture(width, height, address)
    return pictures
