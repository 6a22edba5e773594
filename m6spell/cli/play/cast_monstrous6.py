"""Casting under Monstrous6, with the question that doubles raise."""

import sys
from random import Random

import click

from m6spell.cli.play.caster import day_summary
from m6spell.cli.play.request import Request
from m6spell.cli.play.rolls import Roller, added_up, save_lines
from m6spell.cli.terminal import err, plain, print_json, say
from m6spell.model.caster import Monstrous6Caster
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.project import SavedDay
from m6spell.rules import monstrous6
from m6spell.rules.casters import Aptitude
from m6spell.rules.casting import refusal
from m6spell.rules.day import Choice, Day, can_pay, settled
from m6spell.rules.day_file import day_to_data
from m6spell.rules.monstrous6_casting import Cast, cast, prepare


def cast_monstrous6(
    request: Request,
    settings: Settings,
    caster: Monstrous6Caster,
    form: Spell | None,
    saved: SavedDay,
) -> None:
    """With no `form`, it only settles doubles that were left open."""
    if form is None:
        _only_settle(request, caster, saved)
        return
    roller = Roller(Random(request.seed))
    dice = roller.pool(monstrous6.CASTING_DICE, request.roll, "--roll")
    day, earlier = _settle(request, caster, saved, saved.day, "The last cast was doubles. ")
    attempt = prepare(form, caster, settings, day, request.level, request.magic)
    if attempt.locked_out and not saved.day.is_locked_out(attempt.aptitude.magic):
        raise refusal(
            "locked-out",
            f"unless the last doubles are paid for, {caster.name} can cast no more "
            f"{attempt.aptitude.magic} magic until a long rest",
            "nothing was saved; to record the lock-out, give --no-pay with no spell",
        )
    result = cast(attempt, caster, day, dice)
    effect_lines, effects = roller.effects(attempt.effects if result.succeeded else ())
    way = attempt.aptitude
    working = [*earlier, *_working(caster, result), *effect_lines]
    if result.succeeded:
        working += save_lines(attempt.form, attempt.level, way.numbers, way.save_difficulty)
    if not request.json:
        say(*working)
    elif _will_ask(request, caster, result.day):
        err.print(plain("\n".join(working)))
    day, price = _settle(request, caster, saved, result.day)
    saved.save(day)
    if not request.json:
        say(*price, f"Today: {day_summary(caster, day)}.")
        return
    print_json(
        {
            "difficulty": attempt.difficulty,
            "total": result.total,
            "succeeded": result.succeeded,
            "doubles": result.doubles,
            "save_difficulty": way.save_difficulty,
            "system": "monstrous6",
            "caster": caster.name,
            "spell": attempt.form.name,
            "level": attempt.level,
            "magic": way.magic,
            "attempt": attempt.number,
            "attribute": way.attribute,
            "skill": way.skill,
            "dice": result.dice,
            "effects": effects,
            "day": day_to_data(day),
        }
    )


def roll_text(way: Aptitude) -> str:
    skill = f"+ {way.skill_name} {way.skill}" if way.skill_name else f"(no {way.magic} skill)"
    return f"2d6 + {way.attribute_name} {way.attribute} {skill}"


def _working(caster: Monstrous6Caster, result: Cast) -> list[str]:
    attempt, natural = result.attempt, sum(result.dice)
    verdict = "succeeds" if result.succeeded else "fails"
    if result.succeeded != (result.total >= attempt.difficulty):
        verdict += f" on a natural {natural}"
    return [
        f"{caster.name} casts {attempt.form.name} with {roll_text(attempt.aptitude)}.",
        f"Difficulty: {monstrous6.BASE_DIFFICULTY} + level {attempt.level} + attempt "
        f"{attempt.number} = {attempt.difficulty}.",
        f"{added_up([*result.dice, attempt.bonus])} against {attempt.difficulty}: {verdict}."
        + (" Doubles." if result.doubles else ""),
    ]


def _only_settle(request: Request, caster: Monstrous6Caster, saved: SavedDay) -> None:
    if saved.day.open_choice is None:
        raise refusal(
            "no-choice", f"{caster.name} has no doubles to settle", "name a spell to cast"
        )
    day, price = _settle(request, caster, saved, saved.day)
    saved.save(day)
    if request.json:
        print_json({"caster": caster.name, "day": day_to_data(day)})
    else:
        say(*price, f"Today: {day_summary(caster, day)}.")


def _settle(
    request: Request, caster: Monstrous6Caster, saved: SavedDay, day: Day, lead: str = ""
) -> tuple[Day, list[str]]:
    """The day with any open choice made, if there is a way to make it, and what to say of it."""
    choice = day.open_choice
    if choice is None:
        return day, []
    locked = f"can cast no more {choice.magic} magic until a long rest."
    if not can_pay(caster, day, choice):
        told = f"{caster.name} has no {choice.attribute} to spare, and {locked}"
        return settled(caster, day, pay=False), [lead + told]
    pay = request.pay
    if _will_ask(request, caster, day):
        with saved.unlocked():
            pay = _ask(choice, lead)
    if pay is None:
        return day, [
            f"The next cast needs --pay (lose 1 {choice.attribute}) or --no-pay "
            f"(no more {choice.magic} magic until a long rest)."
        ]
    told = f"pays 1 {choice.attribute}." if pay else f"does not pay, and {locked}"
    return settled(caster, day, pay), [f"{lead}{caster.name} {told}"]


def _will_ask(request: Request, caster: Monstrous6Caster, day: Day) -> bool:
    is_open = day.open_choice is not None and can_pay(caster, day, day.open_choice)
    return is_open and request.pay is None and has_terminal()


def has_terminal() -> bool:
    # Both ends: Windows calls an input from NUL a terminal too.
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _ask(choice: Choice, lead: str) -> bool:
    question = f"{lead}Pay 1 {choice.attribute} to go on casting {choice.magic} magic today?"
    try:
        return click.confirm(plain(question), default=None, err=True)
    except click.Abort:
        err.print("\nStopped. Nothing was saved: the day is as it was before this command.")
        raise click.exceptions.Exit(1) from None
