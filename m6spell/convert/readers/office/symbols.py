"""What the symbol fonts draw. Documents store a letter's code, or that code plus F000."""

import re
from collections.abc import Iterator

from m6spell.convert.readers.composing import OBJECT, Look, Piece

# From the code 0x20 and from 0xA0. A null stands for a part of a tall bracket, or for nothing.
SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…\0\0↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
SYMBOL = dict(enumerate(SYMBOL_LOW, 0x20)) | dict(enumerate(SYMBOL_HIGH, 0xA0))
WINGDINGS = dict.fromkeys(b"lnquvw\x9e\x9f\xa7\xd8", "•") | dict(
    zip(b" o\xa8\xab\xdf\xe0\xe7\xe8\xfb\xfc\xfd\xfe", " ☐☐★←→←→✗✓☒☑", strict=True)
)
FONTS = {"symbol": SYMBOL, "wingdings": WINGDINGS}
FONTS |= {name: {0x20: " "} for name in ("wingdings 2", "wingdings 3", "webdings", "mt extra")}
BULLETS = {0xB7: "•", 0xA7: "•"}  # pasted without their font
CODED = re.compile("([\uf020-\uf0ff])")


def symbol(code: int, font: str, look: Look) -> Piece:
    signs = FONTS.get(font.casefold())
    if signs is None and not 0xF000 <= code <= 0xF0FF:
        return (chr(code), look) if 0x20 <= code < 0xD800 else OBJECT
    sign = (signs or BULLETS).get(code % 0xF000, "\0")
    return (sign, look) if sign != "\0" else ("", look) if look.hidden else OBJECT


def drawn(text: str, look: Look) -> Iterator[Piece]:
    """The text as its font shows it."""
    if look.face.casefold() in FONTS:
        for each in text:
            is_coded = (each <= "\xff" and not each.isspace()) or CODED.match(each)
            yield symbol(ord(each), look.face, look) if is_coded else (each, look)
    elif text.isascii():
        yield text, look
    else:
        for at, each in enumerate(CODED.split(text)):
            yield symbol(ord(each), "", look) if at % 2 else (each, look)
