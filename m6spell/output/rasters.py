"""Redrawing a PNG, JPEG or WebP from its pixels: with Pillow, or on a browser's canvas."""

import re
from dataclasses import dataclass

from m6spell import edition
from m6spell.language.mistake import Mistake
from m6spell.model import limits

LONGEST_SIDE = 3600  # pixels: A4 with bleed, at 300 to the inch
QUALITY = 92
SIGNATURE = re.compile(rb"(?P<png>\x89PNG)|(?P<jpeg>\xff\xd8\xff)|(?P<webp>RIFF.{4}WEBP)", re.S)
DAMAGED = "is damaged or cut short"
SAVE_AGAIN = "open it in a drawing program, and save it as PNG, JPEG, WebP or SVG"


@dataclass(frozen=True, slots=True)
class Raster:
    data: bytes
    media_type: str
    width: int
    height: int


def redrawn(data: bytes) -> Raster | None:
    """Upright, in sRGB, and no larger than a page needs. None for a file of another kind.

    Only the pixels are carried over, since any other part of a file, its colour profile too, can
    say who made it and where. Raises Mistake.
    """
    if edition.IS_INSTALLED:
        from m6spell.output import pillow_rasters

        return pillow_rasters.redrawn(data)
    if not (kind := SIGNATURE.match(data)):
        return None
    wanted = {"type": f"image/{kind.lastgroup}", "quality": QUALITY / 100}
    most = {"mostPixels": limits.PICTURE_PIXELS, "longestSide": LONGEST_SIDE}
    drawn, data = edition.ask("redraw", wanted | most, data)
    if fault := drawn.get("fault"):
        raise too_large() if fault == "huge" else unusable(DAMAGED)
    return Raster(data, drawn["type"], drawn["width"], drawn["height"])


def unusable(reason: str) -> Mistake:
    return Mistake(reason, SAVE_AGAIN, code="bad-picture")


def too_large() -> Mistake:
    reason = f"is over the limit of {limits.PICTURE_PIXELS // 1_000_000} million pixels"
    hint = f"scale it down; {LONGEST_SIDE:,} pixels along its longer side fill a page"
    return Mistake(reason, hint, code="huge-picture")
