"""How odds look in the terminal."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from m6spell.cli.play.rolls import effect_data, effect_text
from m6spell.cli.terminal import out, plain, say
from m6spell.output.view.casting import percent
from m6spell.rules.casting import CastEffect

EIGHTHS = " ▏▎▍▌▋▊▉"


def decimal(number: Fraction, places: int = 2) -> str:
    return f"{float(number):,.{places}f}"


def color(chance: Fraction) -> str:
    return "green" if chance >= Fraction(2, 3) else "yellow" if chance >= Fraction(1, 3) else "red"


def bar(chance: Fraction, width: int) -> Text:
    whole, part = divmod(round(chance * width * 8), 8)
    drawn = ("█" * whole + EIGHTHS[part].strip()).ljust(width)
    return Text.assemble(f"{percent(chance):>4} ", (drawn, color(chance)))


def show_table(
    title: str, columns: Sequence[str], rows: Iterable[Sequence[str | Text]], left: Sequence[str]
) -> None:
    """Columns are set to the right, like numbers, unless named in `left`."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for name in columns:
        table.add_column(name, justify="left" if name in left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(plain(cell) if isinstance(cell, str) else cell for cell in row))
    say("", title, style="bold")
    out.print(table)


def effects_data(effects: Iterable[CastEffect]) -> list[dict[str, Any]]:
    means = ((each, each.mean) for each in effects)
    return [
        {**effect_data(each), "mean": None if mean is None else float(mean)} for each, mean in means
    ]


def show_effects(castings: Sequence[tuple[str, int, Fraction, Sequence[CastEffect]]]) -> None:
    """From each casting's name, level, chance and effects. Only rolled effects have odds."""
    rows = []
    for name, level, chance, effects in castings:
        for each in effects:
            if each.effect.amount_at(level, each.caster).dice and (mean := each.mean) is not None:
                means = [decimal(mean, 1), decimal(mean * chance, 1)]
                rows.append([name, str(level), effect_text(each), *means])
    if rows:
        columns = ("Spell", "Level", "Effect", "Mean", "× chance")
        show_table("Rolled effects", columns, rows, left=("Spell", "Effect"))
