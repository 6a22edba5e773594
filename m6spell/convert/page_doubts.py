"""Signs, in the spells found, that a document's pages were read in the wrong order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from m6spell.convert.readers.document import Document
from m6spell.convert.stat_block import StatBlock
from m6spell.model.diagnostics import quoted
from m6spell.prose import Paragraph, plain

STARTS_MIDWAY = (
    "{} starts in mid-sentence, and may be another spell's. Check that against the page."
)
STOPS_MIDWAY = (
    "{} stops in mid-sentence, and the rest may be elsewhere. Check that against the page."
)
CUT_CELL = (
    "This spell is in a table whose row breaks at the end of page {}, which may mix it up with "
    "its neighbour. Check that against the pages."
)
PROSE_WORDS = 8
LOWER_CASE_WORD = re.compile(r"[a-z]++[ ,.]")


def with_page_doubts(blocks: Sequence[StatBlock], document: Document) -> Iterator[StatBlock]:
    """For a document whose order of reading had to be worked out from its pages."""
    cut_cells = _cut_cells(blocks, document)
    causes = {doubt for line in document.lines for doubt in line.doubts}
    for at, block in enumerate(blocks):
        doubts = [CUT_CELL.format(cut_cells[at])] if at in cut_cells else []
        if not doubts and causes.isdisjoint(block.review):
            doubts = [*_cut_sentences(block)]
        yield replace(block, review=(*block.review, *doubts)) if doubts else block


def _cut_sentences(block: StatBlock) -> Iterator[str]:
    """A paragraph opens in lower case, or the text stops short where a column may have ended."""
    texts = [plain(x.runs) if isinstance(x, Paragraph) else "" for x in block.body]
    # Some lists of one-line spells are written with no capitals or full stops.
    for above, text in pairwise(["." if block.fields else "", *texts]):
        words = text.split()
        if above.endswith(".") and len(words) > PROSE_WORDS and LOWER_CASE_WORD.match(text):
            yield STARTS_MIDWAY.format(quoted(" ".join(words[:5])))
    for text in texts[-1:] if block.fields else ():
        words = text.split()
        if len(words) > PROSE_WORDS and text[-1].islower() and "." in "".join(texts):
            yield STOPS_MIDWAY.format(quoted(" ".join(words[-5:])))


def _cut_cells(blocks: Sequence[StatBlock], document: Document) -> dict[int, int]:
    """For each spell in a row of cells that runs over a page's end, that page."""
    rows = {line.number for line in document.lines if line.cells}
    starts = [
        (x.clippings[0].page, x.clippings[0].box[1]) if x.clippings else (0, 0) for x in blocks
    ]
    beside = {
        at for at, (a, b) in enumerate(pairwise(starts)) if a[0] == b[0] and abs(a[1] - b[1]) < 2
    }
    is_grid = len(beside) >= max(2, len(blocks) / 5)
    cut: dict[int, int] = {}
    for at, block in enumerate(blocks):
        pages = {each.page for each in block.clippings}
        if len(pages) > 1 and (is_grid or block.span.line in rows):
            # What was cut off goes to a spell of the same row, which may have lost its name.
            near = range(max(0, at - 1), at + 1) if is_grid else (at,)
            cut |= dict.fromkeys(near, min(pages))
    return cut
