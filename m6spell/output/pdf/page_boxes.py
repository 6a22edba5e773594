"""Telling a printer where the bleed ends. Typst writes a page's TrimBox, but not its BleedBox."""

import re
from itertools import accumulate, pairwise

TRIMMED_PAGE = re.compile(rb"\d+ 0 obj\n<</Type/Page/[^\n]*?/MediaBox(\[[^]]*\])(?=/TrimBox)")
PLACE = re.compile(rb"\d{10}(?= 00000 n)")  # of an object, in the table that ends the file


def with_bleed_boxes(pdf: bytes) -> bytes:
    """On each page that has a TrimBox, the bleed reaches to the edge of the paper."""
    if b"/TrimBox" not in pdf:
        return pdf
    table_start = int(pdf.rpartition(b"startxref")[2].split()[0])
    table = pdf[table_start:].rpartition(b"startxref")[0]
    starts = [0, *sorted(map(int, PLACE.findall(table))), table_start]
    parts = [_with_box(pdf[start:end]) for start, end in pairwise(starts)]
    moved = dict(zip(starts, accumulate(map(len, parts), initial=0), strict=True))
    table = PLACE.sub(lambda place: b"%010d" % moved[int(place[0])], table)
    return b"".join([*parts, table, b"startxref\n%d\n%%%%EOF" % moved[table_start]])


def _with_box(part: bytes) -> bytes:
    page = TRIMMED_PAGE.match(part)
    return page[0] + b"/BleedBox" + page[1] + part[page.end() :] if page else part
