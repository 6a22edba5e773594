"""A loaded project's spells, ready to be searched and filtered at each keystroke."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from m6spell.model.diagnostics import Diagnostic
from m6spell.model.spell import Spell
from m6spell.output.search import Findable, found
from m6spell.output.selection import NAMES, Handout
from m6spell.output.view.build import level_label, spell_view
from m6spell.output.view.cards import deck_card
from m6spell.project import Project
from m6spell.project.editing import is_sample
from m6spell.rules.casters import system_of

# Each filter's name in an address, its label, and a spell's own values.
FILTERS: dict[str, tuple[str, Callable[[Spell], Iterable[str]]]] = {
    "class": ("Class", NAMES["classes"][1]),
    "magic": ("Magic", NAMES["magic"][1]),
    "school": ("School", NAMES["schools"][1]),
    "art": ("Ars Art", NAMES["arts"][1]),
    "tag": ("Tag", NAMES["tags"][1]),
    "mark": ("Casting", lambda spell: filter(partial(getattr, spell), ("concentration", "ritual"))),
    "source": ("Book", lambda spell: [spell.source] if spell.source else []),
}
LEFT_OUT = "not:"  # before a filter's value
# -ritual, -"line of sight" or -8d6, but not the penalty -2
UNWANTED = re.compile(r'"[^"]*"|(?<!\S)-(?P<term>["“][^"”]*["”]?|\d*[^\W\d]\S*)')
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
    # What each card says under each system. Slow to make, so a shelf hands them to the next.
    wordings: dict[tuple[Spell, str], str]

    @cached_property
    def caster_labels(self) -> dict[str, str]:
        return {
            name: name[:1].upper() + name[1:] + (" (sample)" if is_sample(caster) else "")
            for name, caster in self.project.grimoire.settings.casters.items()
        }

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
        grimoire = self.project.grimoire
        deck, system = Handout(grimoire, ()), grimoire.settings.system

        def wording(spell: Spell) -> str:
            known = self.wordings.get((spell, system))
            return known or deck_card(spell_view(spell, grimoire), deck).wording()

        said = {spell: wording(spell) for spell in grimoire.spells}
        self.wordings.clear()
        self.wordings.update({(spell, system): words for spell, words in said.items()})
        return [
            Findable.of(row, row.spell.name, (said[row.spell], *row.spell.tags))
            for row in self.rows
        ]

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

        def is_of_use(key: str, choices: dict[str, str]) -> bool:
            if len(choices) != 1 or key == "level":
                return len(choices) > 1
            return not all(any(FILTERS[key][1](spell)) for spell in spells)

        return {key: each for key, each in filters.items() if is_of_use(key, each[1])}

    def filters_with(self, asked: Mapping[str, str]) -> dict[str, tuple[str, dict[str, str]]]:
        """A choice that is in force stays in its menu, even when its last spell has gone."""
        filters = dict(self.filters)
        for key, label in {"level": "Level", **{key: x[0] for key, x in FILTERS.items()}}.items():
            if value := asked.get(key, "").removeprefix(LEFT_OUT):
                choices = dict(filters.get(key, ("", {}))[1])
                choices.setdefault(value, value.capitalize())
                filters[key] = label, choices
        return filters

    def searched(self, query: str) -> list[Row]:
        """Those with the words in their names come first."""
        if not query:
            return self.rows
        findables = self.findables
        for unwanted in filter(None, UNWANTED.findall(query)):
            with_it = set(map(id, found(findables, unwanted)))
            findables = [each for each in findables if id(each.item) not in with_it]
        return found(findables, UNWANTED.sub(lambda part: "" if part["term"] else part[0], query))

    def matching(self, asked: Mapping[str, str]) -> list[Row]:
        def values_of(row: Row, key: str) -> Iterable[str]:
            if key == "level":
                return [str(row.level_for(asked.get("class")))]
            return map(str.casefold, FILTERS[key][1](row.spell))

        rows = self.searched(asked.get("q", ""))
        for key in ("level", *FILTERS):
            if choice := asked.get(key):
                value = choice.removeprefix(LEFT_OUT)
                rows = [row for row in rows if (value in values_of(row, key)) == (value == choice)]
        if state := asked.get("state"):
            rows = [row for row in rows if state in row.states]
        return rows
