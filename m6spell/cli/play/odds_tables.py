"""How odds and mean damage look in the terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from m6spell.cli.terminal import out, plain, say
from m6spell.model.spell import Spell
from m6spell.output.balance import factors, rounded
from m6spell.output.play.results import effect_data, effect_text
from m6spell.output.view.casting import percent
from m6spell.rules.balance import Standing
from m6spell.rules.balance_weighing import total_mean
from m6spell.rules.casting import CastEffect, CastResult
from m6spell.rules.results import BESIDE, SUCCESS, Chances

Results = Mapping[str, CastResult]
EIGHTHS = " ▏▎▍▌▋▊▉"
VERDICT_STYLES = {"low": "yellow", "usual": "green", "high": "red"}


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


def results_data(form: Spell, results: Results, chances: Chances) -> dict[str, Any]:
    data: dict[str, Any] = {"effects": list(map(_effect_data, results[SUCCESS].effects))}
    if form.results:
        data["results"] = [{"name": name, "chance": chance} for name, chance in chances.items()]
        data["result_effects"] = {
            name: list(map(_effect_data, each.effects)) for name, each in results.items()
        }
    return data


def _effect_data(each: CastEffect) -> dict[str, Any]:
    data = {**effect_data(each), "mean": _number(each.mean)}
    return data | {"times": _number(each.count.mean)} if each.count else data


def _number(mean: Fraction | None) -> float | None:
    return None if mean is None else float(mean)


def show_results(form: Spell, chances: Chances) -> None:
    if form.results:
        rows = (
            (name + ", as well" * (name in BESIDE.values()), bar(chance, 24), str(chance))
            for name, chance in chances.items()
        )
        show_table("Results", ("Result", "Chance", "Exactly"), rows, left=("Result", "Chance"))


def show_effects(castings: Sequence[tuple[Spell, int, Results, Chances]]) -> None:
    """From each casting's form, level, results and their chances."""
    has_results = any(form.results for form, *_ in castings)
    rows = []
    for form, level, results, chances in castings:
        lead = [form.name, str(level)]
        for name, result in results.items():
            named = [name] * has_results
            for words, mean in _rolled(result):
                rows.append(
                    [*lead, *named, words, decimal(mean, 1), decimal(mean * chances[name], 1)]
                )
                lead, named = ["", ""], [""] * has_results
    if rows:
        columns = ("Spell", "Level", *["Result"] * has_results, "Effect", "Mean", "× chance")
        show_table("Rolled effects", columns, rows, left=("Spell", "Result", "Effect"))


def show_standings(standings: Sequence[Standing]) -> None:
    """The same effects and means, for all who are hit, beside those of published spells."""
    rows: list[list[str | Text]] = []
    for each in standings:
        weight, (lower, _, upper) = each.weight, each.quartiles
        name = each.form.name if each.form is each.spell else f"{each.spell.name}: {each.form.name}"
        dealt = " + ".join(map(_effect_words, weight.effects))
        verdict = Text(each.verdict, VERDICT_STYLES[each.verdict])
        if each.suggested_level != each.form.level:
            verdict.append(f": try level {each.suggested_level}")
        effect = "\n× ".join([dealt, *factors(weight)])
        usual = f"{rounded(lower)}–{rounded(upper)}"
        rows.append([name, str(each.form.level), effect, f"{weight.mean:,.1f}", usual, verdict])
    if rows:
        title = f"Damage and healing of one casting, beside {standings[0].peers.name}"
        columns = ("Spell", "Level", "Effect", "Mean", "Peers", "Verdict")
        show_table(title, columns, rows, left=("Spell", "Effect", "Verdict"))


def _rolled(result: CastResult) -> Iterator[tuple[str, Fraction]]:
    """Only rolled effects have odds."""
    for each in result.effects:
        mean = total_mean(each)
        if mean is not None and each.effect.amount_at(each.level, each.caster).dice:
            yield _effect_words(each), mean


def _effect_words(each: CastEffect) -> str:
    if each.count and each.count.mean is not None:
        count = each.count.effect.phrase(each.level, each.caster, unit=False)
        return f"{effect_text(each)}, × {count}"
    return effect_text(each)
