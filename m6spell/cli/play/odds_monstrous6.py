"""Monstrous6 odds: each attempt of the day, for each level, tier or spell."""

from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

from rich.text import Text

from m6spell.cli.play.odds_question import Question
from m6spell.cli.play.odds_tables import (
    bar,
    color,
    decimal,
    results_data,
    show_effects,
    show_results,
    show_table,
)
from m6spell.cli.terminal import print_json, say
from m6spell.model.caster import Monstrous6Caster
from m6spell.output.play.day import day_summary
from m6spell.output.play.risks import design_working
from m6spell.output.play.working import modifier_text, roll_text
from m6spell.output.view.casting import percent
from m6spell.rules import monstrous6
from m6spell.rules.casting import Casting, possible
from m6spell.rules.day import Day, settled
from m6spell.rules.day_file import day_to_data
from m6spell.rules.monstrous6_casting import Attempt, prepare
from m6spell.rules.wording import calls_for_save

USUAL_TRIES = 6
MOST_COLUMNS = 8  # of attempts, to fit a terminal


def monstrous6_odds(question: Question, caster: Monstrous6Caster) -> None:
    request, settings = question.request, question.settings
    tries = request.tries or USUAL_TRIES
    day, notes = settled(caster, question.day, pay=True), list(question.notes)
    if question.day != Day():
        notes.append(f"Today so far: {day_summary(caster, question.day)}.")
    if day.paid != question.day.paid:
        notes.append("These odds suppose that those doubles are paid for.")

    def attempt_at(casting: Casting, day: Day) -> Attempt:
        day = replace(day, attempts=request.attempt - 1) if request.attempt else day
        return prepare(
            casting.form, caster, settings, day, casting.level, request.magic, request.bonus or 0
        )

    after_rest = question.asked is not None and attempt_at(question.asked, day).locked_out
    if after_rest:
        day = Day()
        notes.append("It cannot be cast until a long rest. These are the odds after one.")
    asked = attempt_at(question.asked, day) if question.asked else None
    others = possible(question.others, lambda casting: attempt_at(casting, day))
    if request.json:
        print_json(
            {
                **(_data(asked, tries) if asked else {}),
                "system": "monstrous6",
                "caster": request.caster and caster.name,
                "day": day_to_data(question.day),
                "after_rest": after_rest,
                "castings": [_data(each, tries) for each in others],
            }
        )
        return
    if asked:
        _show_one(asked, caster.name if request.caster else None, notes, tries)
    else:
        say(f"{caster.name}'s spells", style="bold")
        say(*notes)
    if len(others) > 1 or not asked:
        _show_grid(others, tries)
    listed = others if not asked or asked in others else [asked, *others]
    show_effects([(each.form, each.level, each.results, each.chances()) for each in listed])


def _chance(attempt: Attempt) -> Fraction:
    return attempt.forecast(1)[0].success


def _data(attempt: Attempt, tries: int) -> dict[str, Any]:
    way, forecast = attempt.aptitude, attempt.forecast(tries)
    return {
        "difficulty": attempt.difficulty,
        "success": forecast[0].success,
        "save_difficulty": way.save_difficulty,
        "spell": attempt.form.name or None,
        "level": attempt.level,
        "magic": way.magic if attempt.form.name else None,
        "attempt": attempt.number,
        "attribute": way.attribute,
        "skill": way.skill,
        "locked_out": attempt.locked_out,
        "expected_successes": forecast[-1].expected_successes,
        "outlook": [asdict(each) for each in forecast],
        **design_working(attempt.form, attempt.level).data,
        **results_data(attempt.form, attempt.results, attempt.chances()),
    }


def _show_one(attempt: Attempt, caster: str | None, notes: list[str], tries: int) -> None:
    way, forecast = attempt.aptitude, attempt.forecast(tries)
    what = f"{attempt.form.name or 'A spell'} at level {attempt.level}"
    roll = f"2d6 + attribute {way.attribute} + skill {way.skill}{modifier_text(attempt.modifier)}"
    roll = roll_text(way, attempt.modifier) if caster else roll
    has_save = not attempt.form.name or any(
        map(calls_for_save, (attempt.form, *attempt.form.results))
    )
    say(f"{what}, cast by {caster}" if caster else what, style="bold")
    say(
        *notes,
        *design_working(attempt.form, attempt.level).lines,
        f"{roll} against {attempt.difficulty}: {percent(_chance(attempt))} ({_chance(attempt)})."
        + f" Save difficulty {way.save_difficulty}." * has_save,
    )
    rows = (
        (
            str(each.attempt),
            str(each.difficulty),
            _needed(each.difficulty - attempt.bonus),
            bar(each.success, 24),
            decimal(each.expected_successes),
        )
        for each in forecast
    )
    columns = ("Attempt", "Difficulty", "Dice", "Chance", "Successes")
    show_table("Through the day", columns, rows, left=["Chance"])
    say("Successes is the mean so far, paying for doubles whenever possible.", style="dim")
    show_results(attempt.form, attempt.chances())


def _needed(natural: int) -> str:
    natural = max(natural, monstrous6.NATURAL_FAILURE + 1)
    return (
        f"{natural}+" if natural < monstrous6.NATURAL_SUCCESS else str(monstrous6.NATURAL_SUCCESS)
    )


def _show_grid(attempts: list[Attempt], tries: int) -> None:
    tries = min(tries, MOST_COLUMNS)
    named = any(each.form.name for each in attempts)
    rows: list[list[str | Text]] = []
    for attempt in attempts:
        forecast = attempt.forecast(tries)
        name = attempt.form.name + (" (locked out)" if attempt.locked_out else "")
        chances = [Text(percent(each.success), color(each.success)) for each in forecast]
        mean = decimal(forecast[-1].expected_successes)
        rows.append([*[name] * named, str(attempt.level), *chances, mean])
    numbers = (f"#{attempts[0].number + later}" for later in range(tries))
    columns = (*["Spell"] * named, "Level", *numbers, "Successes")
    show_table("Chance on each attempt", columns, rows, left=["Spell"])
