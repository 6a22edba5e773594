"""The working of one cast, in each system."""

from m6spell.model.caster import Caster
from m6spell.model.settings import ArsRules
from m6spell.output.messages import counted
from m6spell.output.play.results import Force, added_up, beside, what_happens
from m6spell.output.play.risks import chances_told, design_working
from m6spell.output.play.told import Told
from m6spell.rules import ars, ars_casting, monstrous6, monstrous6_casting
from m6spell.rules.casters import Aptitude
from m6spell.rules.rolling import Roller


def monstrous6_working(caster: Caster, cast: monstrous6_casting.Cast, roller: Roller) -> Told:
    attempt, way = cast.attempt, cast.attempt.aptitude
    verdict = "succeeds" if cast.succeeded else "fails"
    if cast.succeeded != (cast.total >= attempt.difficulty):
        verdict += f" on a natural {sum(cast.dice)}"
    rolled = roll_text(way, attempt.modifier, " + ".join(map(str, cast.dice)))
    design = design_working(attempt.form, attempt.level)
    lines = (
        f"{caster.name} casts {attempt.form.name} with {roll_text(way, attempt.modifier)}.",
        *design.lines,
        f"Difficulty: {monstrous6.BASE_DIFFICULTY} + level {attempt.level} + attempt "
        f"{attempt.number} = {attempt.difficulty}.",
        f"Rolled {rolled} = {cast.total} against {attempt.difficulty}: {verdict}."
        + " Doubles." * cast.doubles,
    )
    data = {
        "difficulty": attempt.difficulty,
        "total": cast.total,
        "succeeded": cast.succeeded,
        "doubles": cast.doubles,
        "save_difficulty": way.save_difficulty,
        "system": "monstrous6",
        "caster": caster.name,
        "spell": attempt.form.name,
        "level": attempt.level,
        "magic": way.magic,
        "attempt": attempt.number,
        "attribute": way.attribute,
        "skill": way.skill,
        "bonus": attempt.modifier,
        "dice": cast.dice,
        **design.data,
    }
    force = Force(way.save_difficulty, way.attribute + way.skill, monstrous6.CASTING_DICE)
    return (
        Told(lines, data)
        + what_happens(cast.result, attempt.form, force, roller)
        + beside(cast.beside, attempt.form, force, roller)
    )


def ars_working(
    caster: Caster, cast: ars_casting.Cast, ley: int, wild: bool, rules: ArsRules, roller: Roller
) -> Told:
    attempt, form, against = cast.attempt, cast.attempt.form, cast.attempt.difficulty
    pools = attempt.pools.on_ley_lines(ley, rules)
    if wild:
        what = f"wild casts {form.name}"
        difficulty = f"{against - rules.wild} + {rules.wild} for wild casting = {against}"
    else:
        what = f"casts {form.name} ({' '.join(form.techniques + form.forms)})"
        difficulty = f"{named_difficulty(against)} at level {attempt.level}"
    where = f" on {counted(ley, 'ley line')}" if ley else ""
    design = design_working(form, attempt.level, is_wild=wild)
    chances = chances_told(attempt.odds(ley, rules))
    lines = (
        f"{caster.name} {what}{where}.",
        *design.lines,
        f"Difficulty: {difficulty}.",
        *chances.lines,
        f"Casting, {ars.pool_text(pools.casting)}{modifier_text(attempt.modifier)}: "
        f"{added_up([*cast.dice, *filter(None, [attempt.modifier])])} against {against}: "
        + ("succeeds." if cast.succeeded else "fails."),
    )
    harm = f"fails. {counted(cast.wounds, 'Wound')}." if cast.wounds else "no Wounds."
    drain = f"{ars.pool_text(pools.drain)}: {added_up(cast.drain_dice)} against {against}"
    data = {
        "difficulty": against,
        "total": cast.total,
        "succeeded": cast.succeeded,
        "drain_total": sum(cast.drain_dice),
        "wounds": cast.wounds,
        "save_difficulty": against,
        "system": "ars",
        "caster": caster.name,
        "spell": None if wild else form.name,
        "level": None if wild else attempt.level,
        "arts": form.techniques + form.forms,
        "bonus": attempt.modifier,
        "dice": cast.dice,
        "drain_dice": cast.drain_dice,
        **design.data,
        **chances.data,
    }
    force = Force(against, cast.total)
    return (
        Told(lines, data)
        + what_happens(cast.result, form, force, roller)
        + Told((f"Drain, {drain}: {harm}",))
        + beside(cast.beside, form, force, roller)
    )


def roll_text(way: Aptitude, modifier: int, dice: str = "2d6") -> str:
    skill = f"+ {way.skill_name} {way.skill}" if way.skill_name else f"(no {way.magic} skill)"
    return f"{dice} + {way.attribute_name} {way.attribute} {skill}{modifier_text(modifier)}"


def modifier_text(modifier: int) -> str:
    if not modifier:
        return ""
    return f" + bonus {modifier}" if modifier > 0 else f" - penalty {-modifier}"


def named_difficulty(against: int) -> str:
    """Such as "11 (Hard)"."""
    name = ars.ladder_name(against)
    return f"{against} ({name})" if name else str(against)
