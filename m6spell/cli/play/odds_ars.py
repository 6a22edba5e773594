"""Ars odds: success, risk and mean Wounds, off and on a ley line."""

from typing import Any

from rich.text import Text

from m6spell.cli.play.odds_question import Question
from m6spell.cli.play.odds_tables import (
    bar,
    decimal,
    results_data,
    show_effects,
    show_results,
    show_table,
)
from m6spell.cli.terminal import counted, print_json, say
from m6spell.model.caster import ArsCaster
from m6spell.model.settings import ArsRules
from m6spell.output.play.day import day_summary
from m6spell.output.play.risks import design_working
from m6spell.output.play.working import modifier_text, named_difficulty
from m6spell.output.view.casting import percent
from m6spell.rules import ars
from m6spell.rules.ars_casting import Attempt, prepare
from m6spell.rules.casters import life
from m6spell.rules.casting import Casting, possible
from m6spell.rules.day import Day
from m6spell.rules.day_file import day_to_data


def ars_odds(question: Question, caster: ArsCaster) -> None:
    request, rules = question.request, question.settings.ars
    lines = request.ley or 0
    of_spells = request.spell is not None or question.asked is None  # and not of the ladder

    def attempt_at(casting: Casting) -> Attempt:
        bonus, day = request.bonus or 0, question.day
        return prepare(casting.form, caster, question.settings, casting.level, bonus, day)

    asked = attempt_at(question.asked) if question.asked else None
    others = possible(question.others, attempt_at)
    if request.json:
        print_json(
            {
                **(_data(asked, lines, rules, of_spells) if asked else {}),
                "system": "ars",
                "caster": request.caster and caster.name,
                "life": life(caster),
                "day": day_to_data(question.day),
                "castings": [_data(each, lines, rules, of_spells) for each in others],
            }
        )
        return
    say(_title(question, asked), style="bold")
    say(*question.notes)
    if question.day != Day():
        say(f"Today so far: {day_summary(caster, question.day)}.")
    if asked:
        _show_design(question, asked)
        _show_one(asked, lines, rules)
    for count in (0, lines or 1):
        _show_all(others, count, rules, of_spells)
    listed = others if not asked or asked in others else [asked, *others]
    show_effects(
        [(each.form, each.level, each.results, each.chances(lines, rules)) for each in listed]
    )


def _data(attempt: Attempt, lines: int, rules: ArsRules, is_spell: bool) -> dict[str, Any]:
    def figures(lines: int) -> dict[str, Any]:
        odds, pools = attempt.odds(lines, rules), attempt.pools.on_ley_lines(lines, rules)
        return {
            "success": odds.success,
            "wounded": odds.wounded,
            "mean_wounds": odds.mean_wounds,
            "dying": odds.dying,
            "ley": lines,
            "casting_dice": pools.casting,
            "drain_dice": pools.drain,
        }

    return {
        "difficulty": attempt.difficulty,
        **figures(lines),
        "save_difficulty": attempt.difficulty,
        "spell": attempt.form.name if is_spell else None,
        "level": attempt.level if is_spell else None,
        "off_ley": figures(0),
        "on_ley": figures(lines or 1),
        **design_working(attempt.form, attempt.level).data,
        **results_data(attempt.form, attempt.results, attempt.chances(lines, rules)),
    }


def _title(question: Question, asked: Attempt | None) -> str:
    request, name = question.request, question.caster.name
    if asked is None:
        return f"{name}'s spells"
    title = asked.form.name or "A spell"
    title += "" if request.spell is None else f" at level {asked.level}"
    title += f", wild (+{question.settings.ars.wild})" if request.is_wild else ""
    title += f", on {counted(request.ley, 'ley line')}" if request.ley else ""
    return f"{title}, cast by {name}" if request.caster else title


def _show_design(question: Question, asked: Attempt) -> None:
    if design := design_working(asked.form, asked.level, is_wild=question.request.is_wild).lines:
        wild = question.settings.ars.wild if question.request.is_wild else 0
        added = f"{asked.difficulty - wild} + {wild} for wild casting = " * bool(wild)
        say(*design, f"Difficulty: {added}{asked.difficulty}.")


def _show_one(attempt: Attempt, lines: int, rules: ArsRules) -> None:
    odds, pools = attempt.odds(lines, rules), attempt.pools.on_ley_lines(lines, rules)
    say(
        f"Casting, {ars.pool_text(pools.casting)}{modifier_text(attempt.modifier)} "
        f"against {named_difficulty(odds.difficulty)}: {percent(odds.success)} ({odds.success}).",
        f"Drain, {ars.pool_text(pools.drain)}: wounded {percent(odds.wounded)} ({odds.wounded}), "
        f"mean Wounds {decimal(odds.mean_wounds)} ({odds.mean_wounds}).",
        f"Dying, with {max(0, attempt.life_left)} life left: {percent(odds.dying)} ({odds.dying}).",
    )
    show_results(attempt.form, attempt.chances(lines, rules))


def _show_all(attempts: list[Attempt], lines: int, rules: ArsRules, of_spells: bool) -> None:
    rows: list[tuple[str | Text, ...]] = []
    for attempt in attempts:
        odds = attempt.odds(lines, rules)
        rows.append(
            (
                attempt.form.name,
                *[str(attempt.level)] * of_spells,
                str(odds.difficulty),
                bar(odds.success, 12),
                percent(odds.wounded),
                decimal(odds.mean_wounds),
                percent(odds.dying),
            )
        )
    first = ("Spell", "Level") if of_spells else ("Ladder",)
    title = f"On {counted(lines, 'ley line')}" if lines else "With no ley line"
    columns = (*first, "Difficulty", "Success", "Wounded", "Mean Wounds", "Dying")
    show_table(title, columns, rows, left=(first[0], "Success"))
