"""Finding the tables and lists that a die is rolled on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from m6spell.model.dice import Amount
from m6spell.prose import Block, Blocks, Listed, Paragraph, Table, plain, texts, walk
from m6spell.prose.lexicon import NO_RESULT, RESULTS, Results, read_results, rolls_in, totals_of

# What a heading may hold besides its die: "Roll (d6)", "d66 result".
HEADING_WORDS = re.compile(r"\b(?:roll(?:ed|s)?|die|dice|results?|total|an?|on|of)\b", re.I)
LABELLED = re.compile(rf"(?P<label>{RESULTS})[.:][ ](?P<words>.+)", re.I | re.VERBOSE | re.DOTALL)
MOST_LISTED = 216  # entries, as for a d666


@dataclass(frozen=True, slots=True)
class Row:
    label: str  # "2-5"
    totals: Results
    cells: tuple[tuple[str, str], ...]  # each with its heading
    line: int  # in the Markdown, from 0


@dataclass(frozen=True, slots=True)
class RollTable:
    roll: Amount
    rows: tuple[Row, ...]

    @property
    def name(self) -> str:
        """Such as "d66" or "2d6"."""
        return str(self.roll).removeprefix("1" if self.roll.dice[0].count == 1 else "")


def roll_tables(blocks: Blocks) -> Iterator[RollTable]:
    """Each column headed by a die, if every cell of it is a roll."""
    for table in (block for block in walk(blocks) if isinstance(block, Table)):
        rolls = {at: roll for at, cell in enumerate(table.header) if (roll := _die(plain(cell)))}
        for roll in dict.fromkeys(rolls.values()):
            # Columns under one die are the halves of a table, unless they start alike.
            columns = [at for at in rolls if rolls[at] == roll]
            tops = (plain(row[at]) for row in table.rows[:1] for at in columns)
            starts = {re.split(r"\D", top)[0] for top in tops}
            for halves in [columns] if len(starts) == len(columns) else [[at] for at in columns]:
                rows = [row for at in halves for row in _rows(table, at, [*rolls])]
                if rows and all(rows) and totals_of(roll):
                    yield RollTable(roll, tuple(filter(None, rows)))


def roll_lists(blocks: Blocks) -> Iterator[RollTable]:
    """A paragraph that names a die, above numbered entries that cover each of its rolls once."""
    for at, block in enumerate(blocks):
        rolls = rolls_in(plain(block.runs)) if isinstance(block, Paragraph) else ()
        if not (amounts := [roll.amount for roll in rolls if roll.amount]):
            continue
        entries = (
            entry for each in blocks[at + 1 : at + MOST_LISTED + 1] for entry in _entries(each)
        )
        rows = tuple(filter(None, takewhile(bool, map(_labelled, entries))))
        for roll in dict.fromkeys(reversed(amounts)) if rows else ():
            totals = totals_of(roll)
            covered = [total for row in rows for total in totals if total in row.totals]
            if covered == list(totals) and 1 < len(rows) <= len(totals):
                yield RollTable(roll, rows)
                break


def _entries(block: Block) -> Iterator[str]:
    if isinstance(block, Listed):
        for item in block.items:
            yield " ".join((*[item.marker] * block.ordered, *texts(item.blocks)))
    else:
        yield plain(block.runs) if isinstance(block, Paragraph) else ""


def _labelled(entry: str) -> Row | None:
    found = LABELLED.match(entry)
    totals = read_results(found["label"]) if found else None
    return Row(found["label"], totals, (("", found["words"]),), 0) if found and totals else None


def _die(heading: str) -> Amount | None:
    """The roll that a heading such as "d6" or "Roll (2d6)" names, if it says nothing else."""
    for roll in islice(rolls_in(heading), 1):
        rest = HEADING_WORDS.sub("", heading[: roll.start] + heading[roll.end :])
        if not any(letter.isalnum() or letter == "+" for letter in rest):
            return roll.amount
    return None


def _rows(table: Table, column: int, dice_columns: list[int]) -> Iterator[Row | None]:
    """A die governs the columns up to the next die; one at the far right, those before it."""
    width = len(table.header)
    after = range(column + 1, min((at for at in dice_columns if at > column), default=width))
    places = after or [at for at in range(width) if at not in dice_columns]
    for line, row in enumerate(table.rows, table.line + 2):
        if (label := plain(row[column])) not in NO_RESULT:
            cells = tuple((plain(table.header[at]), plain(row[at])) for at in places)
            totals = read_results(label)
            yield Row(label, totals, cells, line) if totals else None
