"""Asking Typst once how wide each character is."""

from m6spell.output.pdf.spans import FACES, Widths
from m6spell.output.pdf.typesetter import Typesetter

ALWAYS_USED = "".join(map(chr, range(32, 127))) + "…·•\t–†‡§\N{NO-BREAK SPACE}"


def measured_widths(text: str, typesetter: Typesetter) -> Widths:
    """Of the characters in `text`, and of those that we add ourselves."""
    characters = sorted({*text, *ALWAYS_USED} - {"\n"})
    answer = typesetter.answer("widths.typ", [FACES, characters])
    return Widths(
        {
            face: {"\n": 0, **dict(zip(characters, widths, strict=True))}
            for face, widths in zip(FACES, answer, strict=True)
        }
    )
