"""What paying for doubles does to an amount that a card prints for the rested caster."""

from dataclasses import replace
from itertools import groupby, pairwise

from m6spell.model.effect import Effect
from m6spell.rules.casters import Aptitude
from m6spell.rules.monstrous6 import LOWEST_ATTRIBUTE


def after_paying(effect: Effect, level: int, way: Aptitude) -> str | None:
    """Such as "-1 per Presence paid" or "2 at Presence 3, 1 at Presence 1"; None for no change."""
    left = range(way.attribute, LOWEST_ATTRIBUTE - 1, -1)
    numbers = [replace(way.numbers, attribute=points) for points in left]
    with_unit = effect.changes_unit
    phrases = [effect.phrase(level, each, unit=with_unit) for each in numbers]
    if len(set(phrases)) == 1:
        return None
    amounts = [effect.amount_at(level, each) for each in numbers]
    means = {(after.mean or 0) - (before.mean or 0) for before, after in pairwise(amounts)}
    if len(means) == 1 and len({each.dice for each in amounts}) == 1 and not with_unit:
        return f"{int(means.pop()):+,} per {way.attribute_name} paid"
    steps = [next(run) for _, run in groupby(zip(phrases, left, strict=True), lambda x: x[0])]
    return ", ".join(f"{phrase} at {way.attribute_name} {points}" for phrase, points in steps[1:])
