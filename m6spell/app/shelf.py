"""A loaded project's spells, ready to be searched and filtered at each keystroke."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from m6spell.model.diagnostics import Diagnostic
from m6spell.model.spell import Spell
from m6spell.output.search import Findable, found
from m6spell.output.selection import NAMES
from m6spell.output.view.build import level_label
from m6spell.project import Project
from m6spell.rules.casters import system_of

# Each filter's name in an address, its label, and a spell's own values.
FILTERS: dict[str, tuple[str, Callable[[Spell], Iterable[str]]]] = {
    "class": ("Class", NAMES["classes"][1]),
    "magic": ("Magic", NAMES["magic"][1]),
    "school": ("School", NAMES["schools"][1]),
    "art": ("Ars Art", NAMES["arts"][1]),
    "tag": ("Tag", NAMES["tags"][1]),
    "source": ("Book", lambda spell: [spell.source] if spell.source else []),
}
STATES = {"error": "With mistakes", "review": "To review", "warning": "With warnings"}


@dataclass(frozen=True, slots=True)
class Row:
    spell: Spell
    states: frozenset[str]

    def level_for(self, class_name: str | None) -> int:
        wanted = (class_name or "").casefold()
        listed = (each for each in self.spell.classes if each.name.casefold() == wanted)
        return next(listed, self.spell).level


@dataclass(frozen=True)
class Shelf:
    project: Project

    @cached_property
    def problems(self) -> list[Diagnostic]:
        """An empty project is no mistake here."""
        return [each for each in self.project.diagnostics if each.code != "no-spells"]

    @cached_property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.problems if each.severity == "error"]

    @cached_property
    def rows(self) -> list[Row]:
        """By name."""
        states: dict[object, set[str]] = {}
        for each in self.problems:
            state = "review" if each.code == "review" else each.severity
            states.setdefault(self.project.header_above(each.span), set()).add(state)
        spells = self.project.grimoire.spells
        return [Row(spell, frozenset(states.get(spell.span, ()))) for spell in spells]

    @cached_property
    def findables(self) -> list[Findable[Row]]:
        def words(spell: Spell) -> Iterator[str]:
            yield from (word for each in spell.parts for word in (each.name, *each.templates()))
            yield from (effect.unit or "" for effect in spell.effects)
            yield from (*spell.tags, *(each.name for each in spell.classes))

        return [Findable.of(row, row.spell.name, words(row.spell)) for row in self.rows]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(state for row in self.rows for state in row.states)

    @cached_property
    def filters(self) -> dict[str, tuple[str, dict[str, str]]]:
        """Each one's label and choices, less those that would choose nothing or everything."""
        spells, settings = self.project.grimoire.spells, self.project.grimoire.settings
        levels = {each.level for spell in spells for each in spell.classes}
        levels |= {spell.level for spell in spells}
        labels = {str(level): level_label(level, settings.system) for level in sorted(levels)}
        filters = {"level": ("Level", labels)}
        for key, (label, values_of) in FILTERS.items():
            names = {name.casefold(): name for spell in spells for name in values_of(spell)}
            filters[key] = (
                label,
                {key: names[key][0].upper() + names[key][1:] for key in sorted(names)},
            )
        if "ars" not in (settings.system, *map(system_of, settings.casters.values())):
            del filters["art"]
        return {key: each for key, each in filters.items() if len(each[1]) > 1}

    def matching(self, asked: Mapping[str, str]) -> list[Row]:
        """Those with the words in their names come first."""
        rows = found(self.findables, asked["q"]) if asked.get("q") else self.rows
        for key, (_, values_of) in FILTERS.items():
            if wanted := asked.get(key):
                rows = [row for row in rows if wanted in map(str.casefold, values_of(row.spell))]
        if level := asked.get("level"):
            rows = [row for row in rows if str(row.level_for(asked.get("class"))) == level]
        if state := asked.get("state"):
            rows = [row for row in rows if state in row.states]
        return rows
