"""The looks of a line, from the printed rows that it was made of."""

from collections.abc import Sequence

from m6spell.convert.readers.looks import Looks
from m6spell.convert.readers.pdf.phrase import NO_INK, Phrase, Row, letterings_of


def looks_of(
    text: str, phrases: Sequence[Phrase], *, centred: bool = False, space: float = 0
) -> Looks:
    """`text` is what the phrases were joined into."""
    changes = letterings_of(phrases)
    if changes[1:]:
        places = [at for at, each in enumerate(text) if each not in NO_INK]
        later = ((places[at], each) for at, each in changes[1:] if at < len(places))
        changes = (changes[0], *later)
    return Looks(changes, centred, round(max(0, space), 1))


def is_centred(rows: Sequence[Row]) -> bool:
    """In their column; or on the page, where nothing wider shows a column."""
    column, size = rows[0].column, rows[0].whole.size
    middles = [(row.whole.left + row.whole.right) / 2 for row in rows]
    if max(middles) - min(middles) > 0.3 * size or any(row.phrases[1:] for row in rows):
        return False
    indent = max(row.indent for row in rows)
    off_page = abs(middles[0] - column.page_width / 2)
    if indent < size / 2:
        return off_page < 1.5 and column.right - column.left < 0.6 * column.page_width
    off = min(off_page, abs(middles[0] - (column.left + column.right) / 2))
    return off < (0.4 * size if indent > 2.5 * size else 0.75)
