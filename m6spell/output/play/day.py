"""A caster's day in words."""

from m6spell.model.caster import ArsCaster, Caster
from m6spell.output.messages import counted
from m6spell.output.play.told import Told
from m6spell.rules import monstrous6
from m6spell.rules.casters import life
from m6spell.rules.day import Day, History, casts_today, weakened
from m6spell.rules.day_file import day_to_data


def day_summary(caster: Caster, day: Day) -> str:
    """Such as "2 attempts, Knowledge 2 of 3, locked out of Divine"."""
    parts = [counted(day.attempts, "attempt")]
    if isinstance(caster, ArsCaster):
        left = life(caster) - day.wounds
        state = f"{left} of {life(caster)} life left" if left > 0 else "dying"
        return f"{parts[0]}, {counted(day.wounds, 'Wound')}" + f" ({state})" * bool(day.wounds)
    for name, left in weakened(caster, day).attributes.items():
        if left < caster.attributes[name]:
            parts.append(f"{name} {left} of {caster.attributes[name]}")
    if day.locked_out:
        parts.append(f"locked out of {' and '.join(day.locked_out)}")
    if day.open_choice:
        parts.append("doubles still to be settled")
    return ", ".join(parts)


def today(caster: Caster, day: Day) -> Told:
    """The last line of a cast."""
    data: dict[str, object] = {"caster": caster.name, "day": day_to_data(day)}
    if isinstance(caster, ArsCaster):
        data["life"] = life(caster)
    return Told((f"Today: {day_summary(caster, day)}.",), data)


def day_so_far(caster: Caster, day: Day, history: History) -> Told:
    line = f"{caster.name}: {'rested' if day == Day() else day_summary(caster, day)}."
    if not isinstance(caster, ArsCaster):
        line += f" Next difficulty: {monstrous6.difficulty(0, day.attempts + 1)} + level."
    casts = casts_today(history)
    lines = (line, *(f"  {note}" for note in casts))
    return Told(lines, today(caster, day).data | {"casts": casts})
