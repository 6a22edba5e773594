"""A spell among the published ones of each level, as the shapes of a drawing."""

from dataclasses import dataclass
from math import ceil, log10
from typing import Any

from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.output.balance import chart_data

LEFT, RIGHT, TOP, BOTTOM = 44, 292, 10, 140  # of the plot, in a drawing of 300 by 175
LEAST_DECADES, MOST_DECADES = 2, 4  # what lies beyond is drawn on the edge

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class BalanceChart:
    against: str
    note: str
    levels: list[tuple[float, int]]  # each with its place across
    amounts: list[tuple[float, int]]  # and down
    band: list[Point]  # around the middle half
    peers: list[Point]
    forms: list[tuple[Point, dict[str, Any]]]


def balance_chart(spell: Spell, settings: Settings) -> BalanceChart | None:
    """None for a spell that neither deals damage nor heals."""
    data = chart_data(spell, settings)
    levels, forms = data["levels"], data["forms"]
    if not forms:
        return None
    means = [*(x for each in levels for x in each["means"]), *(each["mean"] for each in forms)]
    decades = min(MOST_DECADES, max(LEAST_DECADES, ceil(log10(max(1, *means)))))

    def at(level: int, mean: float) -> Point:
        across = (level + 0.5) / len(levels)
        up = min(1, log10(max(1, mean)) / decades)
        return round(LEFT + across * (RIGHT - LEFT), 1), round(BOTTOM - up * (BOTTOM - TOP), 1)

    lower, upper = ([at(x["level"], x["peers"][cut]) for x in levels] for cut in (0, -1))
    return BalanceChart(
        data["against"],
        data["note"],
        [(at(each["level"], 1)[0], each["level"]) for each in levels],
        [(at(0, 10**power)[1], 10**power) for power in range(decades + 1)],
        lower + upper[::-1],
        [at(each["level"], mean) for each in levels for mean in each["means"]],
        [(at(each["level"], each["mean"]), each) for each in forms],
    )
