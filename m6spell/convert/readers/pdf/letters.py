"""Where each letter of a page stands, so that words can be marked on its picture."""

from pypdfium2 import PdfPage

from m6spell.convert.readers.pdf.pdfium import UprightPage
from m6spell.convert.readers.pdf.words import WordReader
from m6spell.convert.stat_block import Box


def letters_of(page: PdfPage) -> tuple[float, float, list[tuple[str, Box]]]:
    """With the page's width and height. Digits count as letters."""
    upright = UprightPage(page)
    letters = [
        (letter, upright.box(*upright.text.get_charbox(at, loose=True)))
        for at, letter in enumerate(WordReader(upright).text)
        if letter.isalnum()
    ]
    return upright.width, upright.height, letters
