"""What the book can be filtered by, and which choices each spell answers to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from m6spell.model.grimoire import name_key
from m6spell.model.spell import Listing, Spell
from m6spell.model.templates import fill
from m6spell.output.runs import capitalized
from m6spell.output.view.indexes import alphabetical

# For each filter by name, the choices that a spell answers to, each with its level there.
Answers = dict[str, dict[int, int]]


@dataclass(frozen=True, slots=True)
class Filter:
    name: str
    choices: dict[int, str]

    @property
    def title(self) -> str:
        return self.name.title()


def _school(spell: Spell) -> list[str]:
    """Without any note in brackets, as in "Evocation (fire)"."""
    school = fill(spell.school or "", spell)
    return [school.partition("(")[0].partition("[")[0].strip() or school] if school else []


def filters(spells: Sequence[Spell], levels: Sequence[int]) -> tuple[list[Filter], list[Answers]]:
    """`levels` are the spells' own, or a caster's. A filter that could hide nothing is left out."""

    def listed(names: Callable[[Spell], Iterable[str]]) -> list[tuple[Listing, ...]]:
        pairs = zip(spells, levels, strict=True)
        return [tuple(Listing(name, level) for name in names(spell)) for spell, level in pairs]

    listings = {
        "magic": [spell.magic for spell in spells],
        "class": [spell.classes for spell in spells],
        "school": listed(_school),
        "technique": listed(lambda spell: spell.techniques),
        "form": listed(lambda spell: spell.forms),
        "source": listed(lambda spell: [spell.source] if spell.source else []),
    }
    found, answers = [], [{"level": {level: level}} for level in levels]
    every_level = {*levels}
    for name, by_spell in listings.items():
        titles = {name_key(each.name): capitalized(each.name) for own in by_spell for each in own}
        if all(len(own) == len(titles) for own in by_spell):
            continue
        places = {key: place for place, key in enumerate(sorted(titles, key=alphabetical))}
        found.append(Filter(name, {place: titles[key] for key, place in places.items()}))
        for own, answer in zip(by_spell, answers, strict=True):
            answer[name] = {places[name_key(each.name)]: each.level for each in own}
            every_level.update(answer[name].values())
    if len(every_level) > 1:
        found.insert(0, Filter("level", {level: str(level) for level in sorted(every_level)}))
    return found, answers
