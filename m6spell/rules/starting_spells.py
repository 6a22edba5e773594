"""A starting Monstrous6 caster knows one spell for each point of the governing attribute."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from m6spell.model.caster import Monstrous6Caster
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.rules.casters import aptitudes


@dataclass(frozen=True, slots=True)
class Excess:
    attributes: tuple[str, ...]
    spells: int  # that can count against no other attribute
    allowed: int


def excess_spells(
    spells: Iterable[Spell], caster: Monstrous6Caster, settings: Settings
) -> list[Excess]:
    """A spell of several kinds counts against whichever of their attributes has room."""
    choices = Counter(
        frozenset(way.attribute_name for way in ways)
        for spell in spells
        if (ways := aptitudes(spell, caster, settings))
    )
    groups = {*choices, frozenset().union(*choices)}
    found: list[Excess] = []
    for group in sorted(groups, key=lambda group: (len(group), sorted(group))):
        count = sum(spells for choice, spells in choices.items() if choice <= group)
        allowed = sum(caster.attributes[name] for name in group)
        if count > allowed and not any(group.issuperset(each.attributes) for each in found):
            found.append(Excess(tuple(sorted(group)), count, allowed))
    return found
