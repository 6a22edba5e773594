"""What a reader noted beside a book's lines goes to the spells that hold them, or to the ledger."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from m6spell.convert.page_doubts import with_page_doubts
from m6spell.convert.readers.document import Document, Line
from m6spell.convert.stat_block import LeftOut, Reading, StatBlock
from m6spell.model.diagnostics import Span
from m6spell.prose import Paragraph, plain

STRAY_FOOTNOTE = "A footnote to text that is in no spell"


def with_remarks(block: StatBlock, own: Sequence[Line]) -> StatBlock:
    """The doubts of its lines become reviews, and their footnotes end its text."""
    doubts = [doubt for line in own for doubt in line.doubts]
    notes = dict.fromkeys(note for line in own for note in line.footnotes)
    if not (doubts or notes):
        return block
    review = tuple(dict.fromkeys((*block.review, *doubts)))
    return replace(block, review=review, body=(*block.body, *map(Paragraph, notes)))


def concluded(reading: Reading, document: Document) -> Reading:
    """With what the reader had to say of the whole document."""
    blocks = reading.blocks
    are_bare = 2 * sum(bool(block.fields) for block in blocks) <= len(blocks)
    cause = (None if blocks else document.if_no_spells) or (are_bare and document.if_no_fields)
    if cause:
        return Reading(diagnostics=(cause,))
    diagnostics, left_out = (*document.diagnostics, *reading.diagnostics), reading.left_out
    if document.clippings:
        blocks = tuple(with_page_doubts(blocks, document))
        left_out = tuple(sorted(left_out, key=lambda each: each.span.page))
    return replace(reading, blocks=blocks, diagnostics=diagnostics, left_out=left_out)


def omissions(
    document: Document, in_spells: Iterable[Line], span_of: Callable[[Line], Span]
) -> Iterator[LeftOut]:
    for each in document.omitted:
        span = span_of(each.near) if each.near else Span(document.source.name, page=each.page)
        yield LeftOut(span, "passage", each.reason, each.text)
    placed = {note for line in in_spells for note in line.footnotes}
    for line in document.lines:
        for note in (each for each in line.footnotes if each not in placed):
            yield LeftOut(span_of(line), "passage", STRAY_FOOTNOTE, plain(note))
