"""The bytes of a picture file as a Picture that every output can show, or the reason why not."""

import re
import struct
import warnings
from base64 import b64decode
from binascii import Error as NotBase64
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from lxml import etree
from PIL import Image, ImageOps, UnidentifiedImageError

from m6spell.language.mistake import Mistake
from m6spell.model import limits
from m6spell.model.picture import Picture
from m6spell.output import fonts

RASTER_FORMATS = ("PNG", "JPEG", "WEBP")
PLAIN_MODES = ("1", "L", "LA", "P", "RGB", "RGBA")
LONGEST_SIDE = 3600  # pixels: A4 with bleed, at 300 to the inch
JPEG_QUALITY = 92
SVG = "{http://www.w3.org/2000/svg}"
ACTIVE_ELEMENTS = {"script", "foreignObject", "set", "animate", "animateMotion", "animateTransform"}
INLINE_RASTER = re.compile(r"data:image/(?:png|jpe?g|webp);base64,")
OUTSIDE_STYLE = re.compile(r"""@import[^;]*;?|url\((?![\s"']*+(?:\#|data:))[^)]*\)?""", re.I)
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
# Measuring decodes a picture. Only a JPEG is read once more to make a PDF, which is quick for it.
TRIAL = b"""
#let data = read("picture", encoding: none)
#context if data.at(0) == 0xff { image(data) } else { let _ = measure(image(data)) }
"""
PAGE_SIZE = re.compile(rb"/MediaBox ?\[0 0 ([\d.]+) ([\d.]+)\]")
SAVE_AGAIN = "open it in a drawing program, and save it as PNG, JPEG, WebP or SVG"


def picture_of(data: bytes) -> Picture:
    """The content decides what kind it is, not the file's name. Raises Mistake."""
    with warnings.catch_warnings(action="ignore"):  # Pillow's, on large or odd files
        try:
            return _raster(data)
        except UnidentifiedImageError:
            return _drawing(data)


def _named(data: bytes) -> str:
    return sha256(data).hexdigest()[:20]


def _unusable(reason: str) -> Mistake:
    return Mistake(reason, SAVE_AGAIN, code="bad-picture")


def _too_large() -> Mistake:
    reason = f"is over the limit of {limits.PICTURE_PIXELS // 1_000_000} million pixels"
    hint = f"scale it down; {LONGEST_SIDE:,} pixels along its longer side fill a page"
    return Mistake(reason, hint, code="huge-picture")


def _decoded(data: bytes) -> Image.Image:
    """Its size is known from its first bytes, before any pixel is read."""
    try:
        image = Image.open(BytesIO(data), formats=RASTER_FORMATS)
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise _too_large()
        image.load()
        image.getexif()  # which may be the damaged part
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (UnidentifiedImageError, Mistake):
        raise
    except (OSError, SyntaxError, ValueError, struct.error):
        raise _unusable("is damaged or cut short") from None
    return image


def _raster(data: bytes) -> Picture:
    """A camera's notes are dropped, since they can say where a photograph was taken."""
    name, image = _named(data), _decoded(data)
    kind = "JPEG" if image.format == "MPO" else str(image.format)
    is_plain = image.mode in PLAIN_MODES and not getattr(image, "is_animated", False)
    if not is_plain or image.getexif() or max(image.size) > LONGEST_SIDE or _trips_typst(data):
        profile = image.info.get("icc_profile") if image.mode.startswith("RGB") else None
        image.info.pop("exif", None)  # once read; or turning would write it out again
        image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
            image = image.point(lambda value: value / 256)
        kind = "PNG" if image.has_transparency_data or kind == "PNG" else "JPEG"
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        image.save(saved := BytesIO(), kind, quality=JPEG_QUALITY, icc_profile=profile)
        data = saved.getvalue()
    return Picture(name, *image.size, False, f"image/{kind.lower()}", data, data)


def _trips_typst(data: bytes) -> bool:
    """It refuses slight damage that Pillow and browsers read past, such as a wrong checksum."""
    with TemporaryDirectory(prefix="m6spell-") as folder:
        Path(folder, "picture").write_bytes(data)
        try:
            typst.Compiler(TRIAL, Path(folder), font_paths=_fonts()).compile()
        except typst.TypstError:
            return True
    return False


def _drawing(data: bytes) -> Picture:
    # lxml expands only the entities that the file itself defines, and only so far.
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as problem:
        if b"<svg" in data:
            raise _unusable(f"is not a sound SVG, at its line {problem.lineno}") from None
        root = None
    if root is not None and root.tag == "svg":
        hint = f'add xmlns="{SVG[1:-1]}" to its <svg>'
        raise Mistake("is an SVG that no browser would show", hint, code="bad-picture")
    if root is None or root.tag != f"{SVG}svg":
        raise _unusable("is not a PNG, JPEG, WebP or SVG")
    _make_inert(root)
    svg = etree.tostring(root, encoding="unicode")
    inputs = {"svg": svg, "font": fonts.BODY_FONT}
    try:
        page = typst.Compiler(AS_PAGE, font_paths=_fonts(), sys_inputs=inputs).compile(timestamp=0)
    except typst.TypstError as problem:
        raise _unusable(f"cannot be drawn: {problem.message}") from None
    assert isinstance(page, bytes)
    width, height = map(float, PAGE_SIZE.findall(page)[0])
    return Picture(_named(data), width, height, True, "image/svg+xml", svg.encode(), page)


def _make_inert(root: etree._Element) -> None:
    """Nothing is left that runs, moves, or leads to another file."""
    for element in list(root.iter(etree.Element)):
        tag, parent = etree.QName(element).localname, element.getparent()
        if tag in ACTIVE_ELEMENTS and parent is not None:
            parent.remove(element)
        elif tag == "style":
            element.text = OUTSIDE_STYLE.sub("", element.text or "")
        for key, written in element.items():
            name, value = etree.QName(key).localname, str(written)
            if name.lower().startswith("on") or (name == "href" and tag == "a"):
                del element.attrib[key]
            elif name == "href" and not value.startswith("#"):
                _require_inline(value)
            elif "url(" in value.lower():
                element.set(key, OUTSIDE_STYLE.sub("none", value))


def _require_inline(reference: str) -> None:
    """Without the part that it links to, a drawing would print with a hole in it."""
    if not (start := INLINE_RASTER.match(reference)):
        hint = "embed that part in the drawing, or export the whole as PNG"
        raise Mistake("draws on another file or an address", hint, code="bad-picture")
    try:
        _decoded(b64decode(reference[start.end() :]))
    except (NotBase64, UnidentifiedImageError):
        raise _unusable("holds a damaged picture") from None


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[str(fonts.FOLDER)])
