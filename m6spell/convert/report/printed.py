"""A PDF's page as a picture, and where on it a line's words are printed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from unicodedata import normalize

from m6spell.convert.report.pictures import SECONDS_PER_PAGE, media_type
from m6spell.convert.stat_block import Box
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.source import Binary


@dataclass(frozen=True, slots=True)
class Printed:
    width: float  # in points, as boxes are
    height: float
    letters: Sequence[tuple[str, Box]]
    picture: bytes

    @property
    def media_type(self) -> str:
        return media_type(self.picture)

    def boxes_of(self, pieces: Sequence[str], within: Box) -> Iterator[list[Box]]:
        """For each piece of a line in turn, a box for each row that it takes, if it is found."""
        left, top, right, bottom = within
        inside = [
            (bare, box)
            for letter, box in self.letters
            if left <= box[0] <= right and top <= (box[1] + box[3]) / 2 <= bottom
            for bare in _bare(letter)
        ]
        letters, done = "".join(letter for letter, _ in inside), 0
        for piece in map(_bare, pieces):
            start = letters.find(piece, done)
            if start < 0:  # a file need not hold its words in the order of reading
                start = letters.find(piece)
            done = done if start < 0 else start + len(piece)
            yield _rows([] if start < 0 else [box for _, box in inside[start:done]])


def printed_page(file: Binary, number: int) -> Printed | None:
    """None if it cannot be drawn."""
    from m6spell.convert.readers.pdf import glyphs, process
    from m6spell.convert.readers.pdf.letters import letters_of

    with suppress(M6SpellError), process.opened(file, SECONDS_PER_PAGE) as pdf:
        if found := pdf.ask(letters_of, number):
            width, height, letters = found
            if drawn := pdf.ask(glyphs.pictures_of, number, [(0, 0, width, height)]):
                return Printed(width, height, letters, drawn[0][2])
    return None


def _bare(words: str) -> str:
    """Ligatures, accents, case and hyphens differ between a page and the line made of it."""
    return "".join(filter(str.isalnum, normalize("NFKD", words).casefold()))


def _rows(letters: Sequence[Box]) -> list[Box]:
    rows: list[Box] = []
    for left, top, right, bottom in letters:
        if rows and rows[-1][1] <= (top + bottom) / 2 <= rows[-1][3]:
            row = rows.pop()
            left, top = min(left, row[0]), min(top, row[1])
            right, bottom = max(right, row[2]), max(bottom, row[3])
        rows.append((left, top, right, bottom))
    return rows
