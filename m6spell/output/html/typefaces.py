"""Fonts as CSS, with their files inside."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from m6spell.files import read_file
from m6spell.model.print_options import PrintOptions
from m6spell.output import fonts

# Cinzel has a few Greek letters for mathematics, which would stand out in a Greek name.
NOT_GREEK = "unicode-range: U+0-36F, U+400-10FFFF;"


def font_styles(options: PrintOptions) -> str:
    """Raises M6SpellError for a chosen font that is not to be found."""
    if not (options.title_font or options.body_font):
        return _our_fonts()
    return "\n".join((_our_fonts(), *_chosen_fonts(options)))


@cache
def _our_fonts() -> str:
    return "\n".join(
        _face(
            face.family,
            _inside(face.woff2(), "woff2"),
            face.weight,
            "italic" if face.italic else "normal",
            NOT_GREEK if face.family == fonts.TITLE_FONT else "",
        )
        for face in fonts.FACES
    )


def _chosen_fonts(options: PrintOptions) -> Iterator[str]:
    """Typst finds them, so that a name means the same font here as in the PDFs."""
    from m6spell.output.pdf.typesetter import Typesetter

    faces = Typesetter(options).faces
    for alias, family in (("Chosen Title", options.title_font), ("Chosen Body", options.body_font)):
        for face in faces:
            if family and face.family.casefold() == family.casefold():
                # Typst's own fonts have no file, so a page has them only where they are installed.
                source = _inside(read_file(Path(face.path)), "ttf") if face.path else None
                yield _face(alias, source or f'local("{face.family}")', face.weight, face.style)


def _inside(data: bytes, kind: str) -> str:
    return f"url(data:font/{kind};base64,{b64encode(data).decode()})"


def _face(family: str, source: str, weight: int, style: str, more: str = "") -> str:
    return (
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; font-style: {style};'
        f" {more} src: {source}; }}"
    )
