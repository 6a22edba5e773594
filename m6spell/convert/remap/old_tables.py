"""Roll tables in Markdown: which rolls each row covers, and the gaps and overlaps between rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from m6spell.convert.remap.old_foreign import DIE, die_amount
from m6spell.model.dice import DIGIT_DICE, Amount, faces
from m6spell.model.limits import DIE_SIDES

# "7", "2-6", "01–05", "3 to 4", "1, 2 or 3", "9+", "20 or more", "2 or less", "up to 3".
ROLLS = re.compile(
    r"""
    (?P<up_to> up[ ]to[ ] | ≤[ ]? )?
    \d{1,4} %?
    (?: (?: [ ]?(?:--|[-–—−‑‒])[ ]? | [ ](?:to|through)[ ] ) \d{1,4} %?
      | (?P<others> (?:,[ ]?\d{1,4}){0,8} ,?[ ](?:or|and)[ ](?:an?[ ])?\d{1,4} )
      | (?P<or_more> \+ | [ ](?:or|and)[ ](?:more|higher|greater|above|over|better|up)\b )
      | (?P<or_less> [ ](?:or|and)[ ](?:less|lower|fewer|below|under)\b )
    )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
CELL = re.compile(r"(?:\\.|[^|\\])*")
RULE_ROW = re.compile(r"[|:\s]*-[-|:\s]*")
NO_ROLL = frozenset(("", "-", "--", "–", "—", "−"))
# What a heading may hold besides its die: "Roll (d6)", "d66 result".
HEADING_WORDS = re.compile(r"\b(?:roll(?:ed|s)?|die|dice|results?|total|an?|on|of)\b", re.I)
MOST_FAULTS = 10  # for one table; more would only bury the first
DECORATION = " \t*_`"


@dataclass(frozen=True, slots=True)
class Rolls:
    """The rolls from `low` to `high`; None is an open end."""

    low: int | None
    high: int | None

    def __contains__(self, roll: int) -> bool:
        return (self.low is None or self.low <= roll) and (self.high is None or roll <= self.high)


@dataclass(frozen=True, slots=True)
class Cell:
    text: str  # without the spaces and emphasis around it
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class PipeTable:
    heading: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]

    def columns(self) -> list[list[Cell]]:
        """The cells under each heading."""
        columns: list[list[Cell]] = [[] for _ in self.heading]
        for row in self.rows:
            for column, cell in zip(columns, row, strict=False):
                column.append(cell)
        return columns


@dataclass(frozen=True, slots=True)
class TableFault:
    line: int  # index among the text's lines
    message: str
    hint: str


def read_rolls(label: str) -> Rolls | None:
    """What a label such as "2-6" covers. On percentile dice, "00" is 100."""
    found = ROLLS.fullmatch(re.sub(r", ?(?=\d+$)", " or ", label.rstrip(".:")))
    if not found:
        return None
    numbers = [100 if number == "00" else int(number) for number in re.findall(r"\d+", label)]
    low, high = numbers[0], numbers[-1]
    if high < low or (found["others"] and numbers != list(range(low, high + 1))):
        return None
    open_below = found["up_to"] or found["or_less"]
    return Rolls(None if open_below else low, None if found["or_more"] else high)


def results(roll: Amount) -> Sequence[int]:
    """Every total of one kind of dice plus a number, lowest first; none if there are too many."""
    if len(roll.dice) != 1 or roll.dice[0].count * roll.dice[0].sides > DIE_SIDES:
        return ()
    dice, number = roll.dice[0], roll.sums[0].number
    if dice.sides in DIGIT_DICE:
        return [face + number for face in faces(dice.sides)] if dice.count == 1 else ()
    return range(dice.count + number, dice.count * dice.sides + number + 1)


def pipe_tables(markdown: str) -> Iterator[PipeTable]:
    lines = markdown.split("\n")
    rows: list[tuple[Cell, ...]] = []
    offset = 0
    for number, line in enumerate([*lines, ""]):
        if "|" not in line:
            if rows:
                yield PipeTable(rows[0], tuple(rows[2:]))
            rows = []
        elif rows or (number + 1 < len(lines) and RULE_ROW.fullmatch(lines[number + 1])):
            rows.append(tuple(_cells(line, offset, number)))
        offset += len(line) + 1


def _cells(line: str, offset: int, number: int) -> Iterator[Cell]:
    line = line.rstrip()
    position = line.index("|") + 1 if line.lstrip().startswith("|") else 0
    while position < len(line) and (cell := CELL.match(line, position)):
        indent = len(cell[0]) - len(cell[0].lstrip(DECORATION))
        yield Cell(cell[0].strip(DECORATION), offset + position + indent, number)
        position = cell.end() + 1


def _heading_die(heading: Cell) -> re.Match[str] | None:
    """The die that a heading such as "d6" or "Roll (2d6)" names, if it says nothing else."""
    die = DIE.search(heading.text)
    if not die:
        return None
    rest = HEADING_WORDS.sub("", heading.text[: die.start()] + heading.text[die.end() :])
    return None if any(letter.isalnum() or letter == "+" for letter in rest) else die


def table_faults(markdown: str) -> Iterator[TableFault]:
    """Only a column headed by a die is judged, and only if each of its cells is a roll."""
    for table in pipe_tables(markdown):
        # Columns under one die are the halves of a table, set side by side.
        by_roll: dict[Amount, list[list[Cell]]] = {}
        for heading, column in zip(table.heading, table.columns(), strict=True):
            if (die := _heading_die(heading)) and (roll := die_amount(die)):
                by_roll.setdefault(roll, []).append(column)
        for roll, columns in by_roll.items():
            whole = [cell for column in columns for cell in column]
            starts = {re.split(r"\D", column[0].text)[0] for column in columns if column}
            for cells in [whole] if len(starts) == len(columns) else columns:
                filled = [cell for cell in cells if cell.text not in NO_ROLL]
                yield from islice(_faults(roll, filled), MOST_FAULTS)


def _faults(roll: Amount, cells: list[Cell]) -> Iterator[TableFault]:
    rows = [(cell, rolls) for cell in cells if (rolls := read_rolls(cell.text))]
    totals = results(roll)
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
