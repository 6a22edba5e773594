"""The gaps and overlaps between the rows of a roll table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from m6spell.model.dice import DIGIT_DICE, Amount
from m6spell.prose.lexicon import totals_of
from m6spell.prose.roll_tables import RollTable, roll_tables

MOST_FAULTS = 10  # for one table; more would only bury the first


@dataclass(frozen=True, slots=True)
class TableFault:
    line: int  # index among the text's lines
    message: str
    hint: str


def table_faults(markdown: str) -> Iterator[TableFault]:
    if "|" not in markdown:
        return
    from m6spell.prose.read_markdown import read_markdown  # slow to load, and seldom needed

    for table in roll_tables(read_markdown(markdown)):
        yield from islice(_faults(table), MOST_FAULTS)


def _faults(table: RollTable) -> Iterator[TableFault]:
    totals, name = totals_of(table.roll), table.name
    # An open-ended row shows that something is added to the roll, so any row may be reached.
    modified = any(None in (row.totals.low, row.totals.high) for row in table.rows)
    covered: set[int] = set()
    for row in table.rows:
        own = [total for total in totals if total in row.totals]
        if twice := [total for total in own if total in covered]:
            message = f"two rows of this {name} table cover {_listed(twice, totals)}"
            yield TableFault(row.line, message, "give each roll to one row only")
        elif not own and not modified:
            message = f"{name} cannot roll {row.label}, so this row never comes up"
            yield TableFault(row.line, message, _reach(table.roll, name, totals))
        covered.update(own)
    if missing := [total for total in totals if total not in covered]:
        after = (row for row in table.rows if (row.totals.low or 0) > missing[0])
        message = f"no row of this {name} table covers {_listed(missing, totals)}"
        yield TableFault(next(after, table.rows[-1]).line, message, "add a row, or widen one")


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
