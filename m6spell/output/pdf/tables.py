"""Fitting tables sideways: shared-out columns, smaller type, then a few columns at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from m6spell.output.pdf.pieces import Grid, Piece, Row, Text
from m6spell.output.pdf.spans import ACCENT, BOLD, Widths, spans_of, text_of
from m6spell.prose import Table

PADDING = 0.5  # ems, of both sides of a cell together; pieces.typ has half of it as `inset`
WIDEST_WORD = 0.6  # of the table; a wider word is broken, so that it starves no other column
GAP = 0.55
MOST_BAND_ROWS = 5  # a band is never cut, so it must fit the smallest card


def table_pieces(table: Table, sizes: Sequence[float], room: float, widths: Widths) -> list[Grid]:
    """At the first of `sizes` at which no word needs breaking, or else at the last."""
    header = tuple(spans_of(cell, BOLD | ACCENT) for cell in table.header)
    rows = [header, *(tuple(map(spans_of, row)) for row in table.rows)]
    if (
        table.series
        and len(header) <= MOST_BAND_ROWS
        and (bands := _bands(rows, sizes, room, widths))
    ):
        return bands
    columns = list(zip(*rows, strict=True))
    least = [max(map(widths.of_longest_word, column)) + PADDING for column in columns]
    most = [max(map(widths.of, column)) + PADDING for column in columns]
    size = next((size for size in sizes if sum(least) * size <= room), sizes[-1])
    ems = room / size
    if sum(least) > ems:
        least = [min(each, ems * WIDEST_WORD) for each in least]
    grids = []
    for group in _groups(least, ems):
        shares = _shared([least[each] for each in group], [most[each] for each in group], ems)
        head, *body = (
            tuple(
                widths.with_words_broken(row[each], share - PADDING + 1e-6)
                for each, share in zip(group, shares, strict=True)
            )
            for row in rows
        )
        points = tuple(round(share * size, 2) for share in shares)
        align = tuple(table.align[each] for each in group)
        grids.append(Grid(head, tuple(body), points, align, size, GAP * size))
    return grids


def _groups(least: list[float], room: float) -> Iterator[list[int]]:
    """Columns that fit side by side. The first names the rows, so it is repeated if narrow."""
    repeated = [0] if least[0] <= room * (1 - WIDEST_WORD) else []
    group = [0]
    for column in range(1, len(least)):
        if sum(least[each] for each in group) + least[column] > room:
            yield group
            group = [*repeated]
        group.append(column)
    yield group


def _shared(least: list[float], most: list[float], room: float) -> list[float]:
    """Each column gets its longest word; those that need little more are then served first."""
    shares, spare = least[:], room - sum(least)
    waiting = sorted(range(len(least)), key=lambda column: most[column] - least[column])
    for served, column in enumerate(waiting):
        extra = min(most[column] - least[column], spare / (len(least) - served))
        shares[column] += extra
        spare -= extra
    return [share + spare * share / (room - spare) for share in shares]


def _bands(rows: list[Row], sizes: Sequence[float], room: float, widths: Widths) -> list[Grid]:
    """The table on its side, in as few bands as any size allows; none if that would be taller."""
    labels, *entries = rows
    label = max(map(widths.of, labels)) + PADDING
    entry = max(widths.of(cell) for cells in entries for cell in cells) + PADDING

    def bands_at(size: float) -> int:
        return ceil(len(entries) / max(0.5, (room / size - label) // entry))

    size = min(sizes, key=bands_at)
    if label + entry > room / size or bands_at(size) * len(labels) > max(len(rows), len(labels)):
        return []
    abreast = ceil(len(entries) / bands_at(size))
    first_width, width = round(label * size, 2), round((room - label * size) / abreast, 2)
    bands = []
    for first in range(0, len(entries), abreast):
        band = entries[first : first + abreast]
        head, *body = zip(labels, *band, strict=True)
        points, align = (first_width, *[width] * len(band)), ("left", *["center"] * len(band))
        bands.append(Grid(head, tuple(body), points, align, size, GAP * size, kind="series"))
    return bands


def unfolded(grid: Grid) -> list[Piece]:
    """For a row taller than a card: each cell as a paragraph under its heading, then the rest."""
    lines = [row for row in (grid.header, *grid.rows[:1]) if row]
    cells = (cell for column in zip(*lines, strict=True) for cell in column if cell)
    pieces: list[Piece] = [Text(cell, grid.size, GAP * grid.size / 2, grid.zone) for cell in cells]
    if len(grid.rows) > 1:
        # If the header was what made it too tall, it has been printed once and is not repeated.
        longest = max(lines, key=lambda row: sum(len(text_of(cell)) for cell in row))
        pieces.append(replace(grid.after(1), header=() if longest is grid.header else grid.header))
    return pieces
