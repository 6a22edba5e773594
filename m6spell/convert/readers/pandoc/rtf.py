"""Rich text, made ready for pandoc, which recounts lists and knows no symbol font."""

import re

from m6spell.convert.readers.composing import UNKNOWN, Look
from m6spell.convert.readers.office.symbols import FONTS, symbol

FONT = re.compile(r"\\f(\d++)(?:\\[a-z]++-?\d*+ ?|\{[^{}]*+\}){0,12}+ ?([\w ]{1,20});")
SYMBOL_FIELD = re.compile(
    r'\{\\field\s*+\{\\\*\\fldinst[^"]{0,200}?SYMBOL (\d{1,5}) \\\\f "([^"]{1,20})"[^{}]*+\}++'
    r"\s*+\{\\fldrslt[^{}]*+\}\}"
)
# A character by its number, with the byte that stands in for it; a control word; a byte; any other
TOKEN = re.compile(
    r"\\u(-?\d{1,5}) ?(?:\\'[0-9a-f]{2}|\?)?|\\([a-z]++)(-?\d*+) ?|\\'([0-9a-f]{2})|\\.|[{}]"
    r"|([^\\{}\r\n]++)",
    re.IGNORECASE,
)
# Hidden words go to the ledger as struck ones do, and a list's labels are read as they were saved.
RENAMED = {"v": "strike", "listtext": "pntext", "ls": "nols"}


def prepared(text: str) -> str:
    faces = {number: face.strip() for number, face in FONT.findall(text[:200_000])}
    text = SYMBOL_FIELD.sub(lambda field: _sign(int(field[1]), field[2]), text)
    fonts = [""]  # of each group that is open

    def rewritten(token: re.Match[str]) -> str:
        number, word, value, byte, words = token.groups("")
        font = fonts[-1] if fonts[-1].casefold() in FONTS else ""
        if token[0] in "{}":
            fonts[-1:] = fonts[-1:] * (2 if token[0] == "{" else not fonts[:-1])
        elif word in ("f", "plain"):
            fonts[-1] = faces.get(value, "")
        elif word in RENAMED:
            return rf"\{RENAMED[word]}{value} "
        elif number and 0xF020 <= (code := int(number) % 0x10000) <= 0xF0FF:
            return _sign(code, font)
        elif font and (byte or (words and not words.endswith(";"))):  # or else it names the font
            return "".join(_sign(x, font) for x in ([int(byte, 16)] if byte else map(ord, words)))
        return token[0]

    # Pandoc would swallow the letter after "\u8217?".
    return re.sub(r"(\\u-?\d++)(?![ \\{}])", r"\1 ", TOKEN.sub(rewritten, text))


def _sign(code: int, font: str) -> str:
    piece = symbol(code, font, Look())
    sign = piece[0] if isinstance(piece, tuple) else UNKNOWN * 2
    return "".join(rf"{{\uc1\u{ord(each)} ?}}" for each in sign)
