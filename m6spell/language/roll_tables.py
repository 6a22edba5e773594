"""The gaps and overlaps between the rows of a roll table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from m6spell.model.dice import DIGIT_DICE, Amount
from m6spell.prose import Table, plain, walk
from m6spell.prose.lexicon import NO_RESULT, read_results, rolls_in, totals_of

# What a heading may hold besides its die: "Roll (d6)", "d66 result".
HEADING_WORDS = re.compile(r"\b(?:roll(?:ed|s)?|die|dice|results?|total|an?|on|of)\b", re.I)
MOST_FAULTS = 10  # for one table; more would only bury the first


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class TableFault:
    line: int  # index among the text's lines
    message: str
    hint: str


def table_faults(markdown: str) -> Iterator[TableFault]:
    """Only a column headed by a die is judged, and only if each of its cells is a roll."""
    if "|" not in markdown:
        return
    from m6spell.prose.read_markdown import read_markdown  # slow to load, and seldom needed

    for table in (block for block in walk(read_markdown(markdown)) if isinstance(block, Table)):
        # Columns under one die are the halves of a table, set side by side.
        by_roll: dict[Amount, list[list[Cell]]] = {}
        for heading, *column in zip(table.header, *table.rows, strict=True):
            if roll := _heading_roll(plain(heading)):
                cells = [Cell(plain(cell), at) for at, cell in enumerate(column, table.line + 2)]
                by_roll.setdefault(roll, []).append(cells)
        for roll, columns in by_roll.items():
            whole = [cell for column in columns for cell in column]
            starts = {re.split(r"\D", column[0].text)[0] for column in columns if column}
            for cells in [whole] if len(starts) == len(columns) else columns:
                filled = [cell for cell in cells if cell.text not in NO_RESULT]
                yield from islice(_faults(roll, filled), MOST_FAULTS)


def _heading_roll(heading: str) -> Amount | None:
    """The roll that a heading such as "d6" or "Roll (2d6)" names, if it says nothing else."""
    for roll in islice(rolls_in(heading), 1):
        rest = HEADING_WORDS.sub("", heading[: roll.start] + heading[roll.end :])
        if not any(letter.isalnum() or letter == "+" for letter in rest):
            return roll.amount
    return None


def _faults(roll: Amount, cells: list[Cell]) -> Iterator[TableFault]:
    rows = [(cell, rolls) for cell in cells if (rolls := read_results(cell.text))]
    totals = totals_of(roll)
    if not totals or not rows or len(rows) < len(cells):
        return
    name = str(roll).removeprefix("1") if roll.dice[0].count == 1 else str(roll)
    # An open-ended row shows that something is added to the roll, so any row may be reached.
    modified = any(None in (rolls.low, rolls.high) for _, rolls in rows)
    covered: set[int] = set()
    for cell, rolls in rows:
        own = [total for total in totals if total in rolls]
        if twice := [total for total in own if total in covered]:
            message = f"two rows of this {name} table cover {_listed(twice, totals)}"
            yield TableFault(cell.line, message, "give each roll to one row only")
        elif not own and not modified:
            message = f"{name} cannot roll {cell.text}, so this row never comes up"
            yield TableFault(cell.line, message, _reach(roll, name, totals))
        covered.update(own)
    if missing := [total for total in totals if total not in covered]:
        after = (cell for cell, rolls in rows if (rolls.low or 0) > missing[0])
        message = f"no row of this {name} table covers {_listed(missing, totals)}"
        yield TableFault(next(after, cells[-1]).line, message, "add a row, or widen one")


def _reach(roll: Amount, name: str, totals: Sequence[int]) -> str:
    digits = ", with no digit above 6 and no 0" if roll.dice[0].sides in DIGIT_DICE else ""
    return f"{name} rolls {totals[0]} to {totals[-1]}{digits}"


def _listed(some: list[int], totals: Sequence[int]) -> str:
    """Such as "3, 15-22", where 21 follows 16 on a d66."""
    place = {total: index for index, total in enumerate(totals)}
    runs: list[list[int]] = []
    for total in some:
        if runs and place[total] == place[runs[-1][-1]] + 1:
            runs[-1].append(total)
        else:
            runs.append([total])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
