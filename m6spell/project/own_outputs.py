"""Telling a file that m6spell made from an author's file of the same name, by what is in it.

The cache's record cannot settle this alone: it is not in version control, may be deleted, and was
not kept by version 0.1.0. Earlier releases left no stamp, so theirs are known by these signs.
"""

import re
from pathlib import PurePath

from m6spell.output.stamps import has_stamp

GENERATOR = b'<meta name="generator" content="m6spell'
OPENINGS = {
    ".json": re.compile(rb'\{\s*"format": \d+,\s*"title": .*,\s*"rules": \{'),
    ".csv": re.compile(rb'\xef\xbb\xbf"?name\W+level\W+difficulty\W+magic\W+classes\W+arts\W'),
    ".md": re.compile(
        rb"# .*\s+## .*\s+\*.*\*\s+- \*\*Difficulty:\*\* |---\r?\ngenerator: m6spell\r?\n"
    ),
}
OPENING_BYTES = 20_000
# Typst's own command dates what it makes, and so does every other program.
UNDATED_PDF = re.compile(rb"/Creator\(Typst [\d.]+\)>>")
PDF_FONT = re.compile(rb"/BaseFont/[A-Z]{6}\+([^/-]+)")
OUR_FONTS = {b"AlegreyaSans", b"CinzelRoman"}
# Eight bits of RGBA at 300 dpi, and then the pixels.
CARD_IMAGE = re.compile(
    rb"\x89PNG.{8}IHDR.{8}\x08\x06.{11}pHYs\0\0\x2e\x23\0\0\x2e\x23\x01.{4}(?P<size>.{4})IDAT",
    re.DOTALL,
)
PNG_TAIL = 16  # bytes after the pixels: their checksum, and the chunk that ends the file


def is_ours(name: str, old: bytes, new: bytes = b"") -> bool:
    """`new` is what would replace `old`, and shows what the author's fonts and templates make."""
    if has_stamp(name, old):
        return True
    match suffix := PurePath(name).suffix.lower():
        case ".html" | ".htm":
            has_own_template = bool(new) and GENERATOR not in new
            return GENERATOR in old or (has_own_template and _shares_most_words(old, new))
        case ".pdf":
            fonts = OUR_FONTS.union(PDF_FONT.findall(new))
            return bool(UNDATED_PDF.search(old) and fonts.intersection(PDF_FONT.findall(old)))
        case ".png":  # drawing programs cut the pixels into chunks, or add chunks of their own
            head = CARD_IMAGE.match(old)
            size = head and head.end() + int.from_bytes(head["size"]) + PNG_TAIL
            return size == len(old)
    return suffix in OPENINGS and bool(OPENINGS[suffix].match(old, 0, OPENING_BYTES))


def _shares_most_words(old: bytes, new: bytes) -> bool:
    before, after = (set(re.findall(rb"\w+", page)) for page in (old, new))
    return 2 * len(before & after) >= len(before | after)
