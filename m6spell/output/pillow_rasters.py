"""How the installed edition does `rasters.redrawn`. All use of Pillow is here."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO
from typing import Any

from PIL import Image, ImageCms, ImageOps, JpegImagePlugin, PngImagePlugin, UnidentifiedImageError

from m6spell.language.mistake import Mistake
from m6spell.model import limits
from m6spell.output.rasters import DAMAGED, LONGEST_SIDE, QUALITY, Raster, too_large, unusable

FORMATS = ("PNG", "JPEG", "WEBP")
PNG_EFFORT = 3  # of 9; each load of a project pays for it
PNG_COLOUR_CHUNKS = {"gamma": b"gAMA", "chromaticity": b"cHRM"}  # numbers, in 100,000ths


def redrawn(data: bytes) -> Raster | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, on large or odd files
            original = Image.open(BytesIO(data), formats=FORMATS)
            if original.width * original.height > limits.PICTURE_PIXELS:  # no pixel is read yet
                raise too_large()
            original.load()
            image = _in_srgb(_upright(original), original.info.get("icc_profile"))
    except UnidentifiedImageError:
        return None
    except (Image.DecompressionBombError, Mistake):
        raise too_large() from None
    except (OSError, SyntaxError, ValueError, struct.error):
        raise unusable(DAMAGED) from None
    if max(image.size) > LONGEST_SIDE:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info = {key: image.info[key] for key in image.info.keys() & {"transparency"}}
    kind = "JPEG" if original.format == "MPO" else str(original.format)
    image.save(saved := BytesIO(), kind, **_as_before(original, image, data))
    return Raster(saved.getvalue(), f"image/{kind.lower()}", *image.size)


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
