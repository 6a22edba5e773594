"""The reference card for casting an Ars spell at another range, duration or target."""

from m6spell.model.arts import DIFFICULTY_PER_LEVEL, LADDER
from m6spell.model.settings import ArsRules
from m6spell.output.runs import blocks_of, runs_of
from m6spell.prose import Align, Blocks, Table
from m6spell.rules.design import LOWEST_RITUAL, MAGNITUDE, STEPS, difficulty_of

BEFORE = """
For another range, duration or target, **add {step} to the difficulty for each step more,**
or take off {step} for each step less.
"""
AFTER = """
Steps are free until base + steps is {magnitude}. No difficulty is under {least},
or {ritual} for a ritual, or over {most}.

**Wild casting:** a guideline's base of {bases} is difficulty {difficulties}.
Add its steps, and **+{wild}**.
"""
BASES = (5, 10, 15, 20)


def stretching_blocks(rules: ArsRules) -> Blocks:
    numbers = {
        "step": DIFFICULTY_PER_LEVEL,
        "magnitude": MAGNITUDE,
        "least": difficulty_of(MAGNITUDE),
        "ritual": difficulty_of(LOWEST_RITUAL),
        "most": max(LADDER.values()),
        "bases": ", ".join(map(str, BASES)),
        "difficulties": ", ".join(str(difficulty_of(base)) for base in BASES),
        "wild": rules.wild,
    }
    before, after = (blocks_of(text.format(**numbers)) for text in (BEFORE, AFTER))
    return (*before, _steps_table(), *after)


def _steps_table() -> Table:
    header = ("Step", *(name.title() for name in STEPS))
    rows = (
        (str(step), *(", ".join(x for x in each if each[x] == step) for each in STEPS.values()))
        for step in sorted(set(STEPS["range"].values()))
    )
    cells = tuple(tuple(map(runs_of, row)) for row in rows)
    align: tuple[Align, ...] = ("center", "left", "left", "left")
    return Table(tuple(map(runs_of, header)), cells, align)
