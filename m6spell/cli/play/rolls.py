"""Rolling dice and telling what came of them, in both systems."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

import click

from m6spell.model.dice import faces
from m6spell.model.effect import CasterNumbers
from m6spell.model.spell import Spell
from m6spell.model.templates import filled
from m6spell.rules import ars
from m6spell.rules.casting import CastEffect

MOST_DICE_SHOWN = 30


@dataclass(frozen=True)
class Roller:
    random: Random

    def die(self, sides: int) -> int:
        return self.random.choice(faces(sides))

    def pool(self, pool: ars.Pool, given: tuple[int, ...] | None, flag: str) -> tuple[int, ...]:
        """The faces given with `flag` if they fit the pool, or else a roll of it."""
        if given is None:
            return tuple(map(self.die, pool))
        check_faces(pool, given, flag)
        return given

    def effects(self, effects: Iterable[CastEffect]) -> tuple[list[str], list[dict[str, Any]]]:
        """Each effect rolled, as a line to read and as data."""
        lines, data = [], []
        for each in effects:
            rolled = each.roll(self.die)
            line = f"  {effect_text(each)}"
            if rolled and rolled.dice:
                shown = len(rolled.dice) <= MOST_DICE_SHOWN
                line += f", rolled {', '.join(map(str, rolled.dice))}" if shown else ""
                line += f": {each.effect.with_unit(rolled.result)}"
                line += " (the minimum roll)" if rolled.raised else ""
            total = rolled.result.mean if rolled else None
            lines.append(line)
            data.append(
                {
                    **effect_data(each),
                    "dice": rolled.dice if rolled else (),
                    "total": None if total is None else int(total),
                }
            )
        return lines, data


def check_faces(pool: ars.Pool, given: tuple[int, ...], flag: str) -> None:
    order = f"this roll is {ars.pool_text(pool)}, so give {len(pool)} numbers"
    order += "" if len(set(pool)) == 1 else " in that order"
    order += ", with commas between and no spaces."
    if len(given) != len(pool):
        raise click.BadParameter(order, param_hint=flag)
    for face, sides in zip(given, pool, strict=True):
        if not 1 <= face <= sides:
            raise click.BadParameter(f"a d{sides} cannot show {face}; {order}", param_hint=flag)


def effect_text(each: CastEffect) -> str:
    """Such as "burn: 3d6 fire", but not "damage: 3d6 damage"."""
    effect = each.effect
    is_named = (effect.unit or "").casefold() == effect.name.casefold()
    return f"{effect.name}: {effect.phrase(each.level, each.caster, unit=not is_named)}"


def effect_data(each: CastEffect) -> dict[str, Any]:
    amount = each.effect.phrase(each.level, each.caster, unit=False)
    return {"name": each.effect.name, "amount": amount, "unit": each.effect.unit}


def added_up(numbers: Iterable[int]) -> str:
    """Such as "3 + 3 + 5 = 11"."""
    numbers = list(numbers)
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}"


def save_lines(form: Spell, level: int, caster: CasterNumbers, against: int) -> list[str]:
    save = filled(form, level, caster).save
    if save is None:
        return []
    outcome = f"; on a success, {save.success}" if save.success else ""
    return [f"  save: {save.against}, difficulty {against}{outcome}"]
