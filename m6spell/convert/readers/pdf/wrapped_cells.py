"""Cells of a grid that wrap or are centred, and so stand between the lines of their neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from m6spell.convert.find.field_lines import starts_field
from m6spell.convert.find.wrapping import Hyphens
from m6spell.convert.readers.document import Line
from m6spell.convert.readers.pdf.phrase import Phrase
from m6spell.convert.vocabulary.labels import meaning_of
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.prose.lexicon import read_results

TALLEST = 4  # ems, from a centred number up to its row's first line


def with_cells_level(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """Each such cell becomes one phrase, level with the next. `phrases` are in drawing order."""
    at = 0
    while at < len(phrases):
        cell, *others = phrases[at : at + 3]
        if others[1:] and _is_wrapped(cell, *others):
            cell = replace(cell, runs=Hyphens(()).joined([cell.runs, others.pop(0).runs]))
            at += 1
        if others and _is_row_number(cell, others[0]):
            cell = replace(cell, y=others[0].y)
        yield cell
        at += 1


def _is_wrapped(first: Phrase, rest: Phrase, beside: Phrase) -> bool:
    """Whether `rest` is the second line of a cell that has `beside` to its right."""
    size = first.size
    is_under = 0.8 * size < rest.y - first.y < 1.5 * size and rest.left < first.left + 1
    is_beside = first.y - size / 2 < beside.y < rest.y - size / 4 and beside.left > first.right - 1
    if not (is_under and is_beside and rest.size == size):
        return False
    if first.text.endswith(("-", "–")) and read_results(first.text + rest.text):
        return True
    is_full = beside.left - first.right < 2 * size
    is_alike = replace(first.runs[-1], text="") == replace(rest.runs[0], text="")
    is_own = _opens_with_label(rest) or parse_level_line(rest.text)
    return is_full and is_alike and _opens_with_label(beside) and not is_own


def _opens_with_label(phrase: Phrase) -> bool:
    return bool(meaning_of(phrase.text)) or starts_field(Line(0, phrase.runs))


def _is_row_number(cell: Phrase, beside: Phrase) -> bool:
    is_off_level = -0.6 * cell.size < cell.y - beside.y < TALLEST * cell.size
    is_next = 0 < beside.left - cell.right < 2 * TALLEST * cell.size and beside.size == cell.size
    return is_off_level and is_next and len(cell.text) < 8 and bool(read_results(cell.text))
