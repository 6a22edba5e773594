"""A character who casts spells, as m6spell.toml describes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from m6spell.model.dice import Amount

Role = Literal["mage", "cleric"]


@dataclass(frozen=True, slots=True)
class Monstrous6Caster:
    name: str
    attributes: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)  # by kind of magic or by school
    spells: tuple[str, ...] | None = None  # with no list, any spell may be cast
    class_name: str | None = None
    level: int | None = None
    starting: bool = False
    magic: str | None = None  # the kind that all their spells are, whatever the spells say
    rested: "Monstrous6Caster | None" = None  # of a caster as the day has left them


@dataclass(frozen=True, slots=True)
class ArsCaster:
    name: str
    role: Role
    attributes: Mapping[str, Amount] = field(default_factory=dict)
    skills: Mapping[str, Amount] = field(default_factory=dict)
    spells: tuple[str, ...] | None = None
    class_name: str | None = None
    level: int | None = None
    life: int | None = None  # the Wounds that kill, where the author states them


Caster = Monstrous6Caster | ArsCaster
