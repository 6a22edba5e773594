"""Casting under Ars: the casting roll, then the drain roll whatever it did."""

from random import Random

from m6spell.cli.play.caster import day_summary
from m6spell.cli.play.request import Request
from m6spell.cli.play.rolls import Roller, added_up, save_lines
from m6spell.cli.terminal import counted, print_json, say
from m6spell.model.caster import ArsCaster
from m6spell.model.effect import CasterNumbers
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.project import SavedDay
from m6spell.rules import ars
from m6spell.rules.ars_casting import cast, prepare, wild_spell
from m6spell.rules.day_file import day_to_data


def cast_ars(
    request: Request, settings: Settings, caster: ArsCaster, form: Spell | None, saved: SavedDay
) -> None:
    """With no `form`, it is a wild casting."""
    rules = settings.ars
    form = form or wild_spell(caster, request.arts or (), request.difficulty or 0, rules)
    attempt = prepare(form, caster, settings, request.level)
    pools = attempt.pools.on_ley_lines(request.ley or 0, rules)
    roller = Roller(Random(request.seed))
    dice = roller.pool(pools.casting, request.roll, "--roll")
    drain_dice = roller.pool(pools.drain, request.drain_roll, "--drain-roll")
    result = cast(attempt, saved.day, dice, drain_dice, rules)
    effect_lines, effects = roller.effects(attempt.effects if result.succeeded else ())
    saved.save(result.day)
    against = attempt.difficulty
    if request.json:
        print_json(
            {
                "difficulty": against,
                "total": sum(dice),
                "succeeded": result.succeeded,
                "drain_total": sum(drain_dice),
                "wounds": result.wounds,
                "save_difficulty": against,
                "system": "ars",
                "caster": caster.name,
                "spell": None if request.wild else form.name,
                "level": None if request.wild else attempt.level,
                "arts": form.techniques + form.forms,
                "dice": dice,
                "drain_dice": drain_dice,
                "effects": effects,
                "day": day_to_data(result.day),
            }
        )
        return
    if request.wild:
        what = f"wild casts {form.name}"
        difficulty = f"{request.difficulty} + {rules.wild} for wild casting = {against}"
    else:
        what = f"casts {form.name} ({' '.join(form.techniques + form.forms)})"
        difficulty = f"{named_difficulty(against)} at level {attempt.level}"
    where = f" on {counted(request.ley, 'ley line')}" if request.ley else ""
    numbers = CasterNumbers(level=caster.level)
    harm = f"fails. {counted(result.wounds, 'Wound')}." if result.wounds else "no Wounds."
    say(
        f"{caster.name} {what}{where}.",
        f"Difficulty: {difficulty}.",
        f"Casting, {ars.pool_text(pools.casting)}: {added_up(dice)} against {against}: "
        + ("succeeds." if result.succeeded else "fails."),
        *effect_lines,
        *(save_lines(form, attempt.level, numbers, against) if result.succeeded else ()),
        f"Drain, {ars.pool_text(pools.drain)}: {added_up(drain_dice)} against {against}: {harm}",
        f"Today: {day_summary(caster, result.day)}.",
    )


def named_difficulty(against: int) -> str:
    """Such as "11 (Hard)"."""
    name = ars.ladder_name(against)
    return f"{against} ({name})" if name else str(against)
