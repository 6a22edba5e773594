"""The bytes of a picture file as a Picture that every output can show, or the reason why not."""

import re
from functools import cache
from hashlib import sha256

import typst

from m6spell.model.picture import Picture
from m6spell.output import fonts
from m6spell.output.drawings import bare_svg
from m6spell.output.rasters import redrawn, unusable

# Typst repeats a drawing's every stroke wherever it is used, but stores a page of PDF once.
AS_PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(font: sys.inputs.font)
#context {
  let drawing = image.with(bytes(sys.inputs.svg), format: "svg")
  let (width, height) = measure(drawing())
  drawing(width: width / calc.max(width, height) * 1000pt)
}
"""
PAGE_SIZE = re.compile(rb"/MediaBox ?\[0 0 ([\d.]+) ([\d.]+)\]")


def picture_of(data: bytes) -> Picture:
    """The content decides what kind it is, not the file's name. Raises Mistake.

    No output sees the file itself, only what is made here, which has none of its metadata.
    """
    if raster := redrawn(data):
        size, kind = (raster.width, raster.height), raster.media_type
        return Picture(_named(raster.data), *size, False, kind, raster.data, raster.data)
    svg = bare_svg(data)
    inputs = {"svg": svg, "font": fonts.BODY_FONT}
    try:
        page = typst.Compiler(AS_PAGE, font_paths=_fonts(), sys_inputs=inputs).compile(timestamp=0)
    except typst.TypstError as problem:
        raise unusable(f"cannot be drawn: {problem.message}") from None
    assert isinstance(page, bytes)
    width, height = map(float, PAGE_SIZE.findall(page)[0])
    return Picture(_named(svg.encode()), width, height, True, "image/svg+xml", svg.encode(), page)


def _named(data: bytes) -> str:
    return sha256(data).hexdigest()[:20]


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[str(fonts.FOLDER)])
