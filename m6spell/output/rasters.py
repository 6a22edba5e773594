"""Redrawing a PNG, JPEG or WebP from its pixels. All use of Pillow is behind `redrawn`."""

import struct
import warnings
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from PIL import Image, ImageCms, ImageOps, JpegImagePlugin, PngImagePlugin, UnidentifiedImageError

from m6spell.language.mistake import Mistake
from m6spell.model import limits

FORMATS = ("PNG", "JPEG", "WEBP")
LONGEST_SIDE = 3600  # pixels: A4 with bleed, at 300 to the inch
QUALITY = 92
PNG_EFFORT = 3  # of 9; each load of a project pays for it
PNG_COLOUR_CHUNKS = {"gamma": b"gAMA", "chromaticity": b"cHRM"}  # numbers, in 100,000ths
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
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, on large or odd files
            original = Image.open(BytesIO(data), formats=FORMATS)
            if original.width * original.height > limits.PICTURE_PIXELS:  # no pixel is read yet
                raise _too_large()
            original.load()
            image = _in_srgb(_upright(original), original.info.get("icc_profile"))
    except UnidentifiedImageError:
        return None
    except (Image.DecompressionBombError, Mistake):
        raise _too_large() from None
    except (OSError, SyntaxError, ValueError, struct.error):
        raise unusable("is damaged or cut short") from None
    if max(image.size) > LONGEST_SIDE:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info = {key: image.info[key] for key in image.info.keys() & {"transparency"}}
    kind = "JPEG" if original.format == "MPO" else str(original.format)
    image.save(saved := BytesIO(), kind, **_as_before(original, image, data))
    return Raster(saved.getvalue(), f"image/{kind.lower()}", *image.size)


def unusable(reason: str) -> Mistake:
    return Mistake(reason, SAVE_AGAIN, code="bad-picture")


def _too_large() -> Mistake:
    reason = f"is over the limit of {limits.PICTURE_PIXELS // 1_000_000} million pixels"
    hint = f"scale it down; {LONGEST_SIDE:,} pixels along its longer side fill a page"
    return Mistake(reason, hint, code="huge-picture")


def _upright(image: Image.Image) -> Image.Image:
    image.getexif()
    for key in ("exif", "Raw profile type exif"):  # once read; or turning would write them again
        image.info.pop(key, None)
    return ImageOps.exif_transpose(image) or image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.point(lambda value: value / 256).convert("L")
    if profile:
        with suppress(ImageCms.PyCMSError):  # a browser too passes over a damaged profile
            mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
            srgb = ImageCms.createProfile("sRGB")
            colours = image.convert(mode)
            shown = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB")
            assert shown
            if image.has_transparency_data:
                shown.putalpha(image.convert("RGBA").getchannel("A"))
            return shown
    return image.convert("RGB") if image.mode == "CMYK" else image


def _as_before(original: Image.Image, image: Image.Image, data: bytes) -> dict[str, Any]:
    """How to save it, so that it is no coarser than it was, nor much larger."""
    if original.format == "WEBP":
        return {"quality": QUALITY, "lossless": b"VP8L" in data, "method": 1}
    if isinstance(original, JpegImagePlugin.JpegImageFile):
        if (image.mode, image.size) != (original.mode, original.size):
            return {"quality": QUALITY, "optimize": True}
        sampling = JpegImagePlugin.get_sampling(original)
        return {"qtables": original.quantization, "subsampling": sampling, "optimize": True}
    chunks = PngImagePlugin.PngInfo()
    for key, chunk in PNG_COLOUR_CHUNKS.items():
        value = None if {"icc_profile", "srgb"} & original.info.keys() else original.info.get(key)
        if isinstance(value, float | tuple):
            numbers = value if isinstance(value, tuple) else (value,)
            chunks.add(chunk, b"".join(round(each * 1e5).to_bytes(4) for each in numbers))
    return {"compress_level": PNG_EFFORT, "pnginfo": chunks}
