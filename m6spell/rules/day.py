"""What a caster has spent since the last long rest. A rest is simply a new Day."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Literal

from m6spell.model.caster import Monstrous6Caster
from m6spell.rules import monstrous6
from m6spell.rules.casters import look_up, spelled


@dataclass(frozen=True, slots=True)
class Choice:
    """After doubles: pay a point of the attribute, or be locked out of the kind of magic."""

    magic: str
    attribute: str


@dataclass(frozen=True, slots=True)
class Day:
    """Holds losses and not what is left, so that it stays true when the settings change."""

    attempts: int = 0
    paid: Mapping[str, int] = field(default_factory=dict)  # points, by attribute
    locked_out: tuple[str, ...] = ()  # kinds of magic
    open_choice: Choice | None = None
    wounds: int = 0

    def is_locked_out(self, magic: str) -> bool:
        return spelled(magic, self.locked_out) is not None


@dataclass(frozen=True, slots=True)
class Step:
    """A cast or a rest, with what is needed to take it back."""

    did: Literal["cast", "rest"]
    note: str  # "Cinder Lance: succeeds"
    before: Day


History = tuple[Step, ...]  # oldest first


def casts_today(history: History) -> list[str]:
    since_rest = takewhile(lambda step: step.did == "cast", reversed(history))
    return [step.note for step in since_rest][::-1]


def weakened(caster: Monstrous6Caster, day: Day) -> Monstrous6Caster:
    """The caster with the day's payments taken off."""
    attributes = {
        name: max(monstrous6.LOWEST_ATTRIBUTE, points - (look_up(name, day.paid) or 0))
        for name, points in caster.attributes.items()
    }
    return replace(caster, attributes=attributes, rested=caster)


def can_pay(caster: Monstrous6Caster, day: Day, choice: Choice) -> bool:
    left = look_up(choice.attribute, weakened(caster, day).attributes)
    return left is not None and monstrous6.can_pay(left)


def settled(caster: Monstrous6Caster, day: Day, pay: bool) -> Day:
    """With the open choice made. A caster who cannot pay is locked out, whatever `pay` says."""
    choice = day.open_choice
    if choice is None:
        return day
    if pay and can_pay(caster, day, choice):
        name = spelled(choice.attribute, day.paid) or choice.attribute
        return replace(day, open_choice=None, paid={**day.paid, name: day.paid.get(name, 0) + 1})
    return replace(day, open_choice=None, locked_out=(*day.locked_out, choice.magic))
