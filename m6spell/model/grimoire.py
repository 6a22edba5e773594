"""A project's compiled spells, and finding one by what an author calls it."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from m6spell.model.design import Guideline
from m6spell.model.diagnostics import M6SpellError, did_you_mean, error, quoted
from m6spell.model.picture import Pictures
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.model.term import Term

UNTITLED = "Spellbook"


@lru_cache(maxsize=4096)
def name_key(name: str | None) -> str:
    """Equal for two names that differ only in case, spacing or the shape of an apostrophe."""
    return " ".join(unicodedata.normalize("NFC", name or "").casefold().replace("’", "'").split())


@dataclass(frozen=True)
class Grimoire:
    """Spells sorted by name, each with its id, under the settings they were compiled with."""

    spells: tuple[Spell, ...]
    settings: Settings = field(default_factory=Settings)
    terms: tuple[Term, ...] = ()  # the author's own, sorted by name
    pictures: Pictures = field(default_factory=Pictures)
    chapters: Mapping[str, Source] = field(default_factory=dict)  # by their paths under [book]
    guidelines: tuple[Guideline, ...] = ()  # the author's own, as their files have them

    @cached_property
    def title(self) -> str:
        """The project's title, or else the source that all its spells share."""
        sources = {spell.source for spell in self.spells}
        return self.settings.title or (sources.pop() if len(sources) == 1 else None) or UNTITLED

    @cached_property
    def _by_name(self) -> dict[str, list[Spell]]:
        by_name: dict[str, list[Spell]] = {}
        for spell in self.spells:
            by_name.setdefault(name_key(spell.name), []).append(spell)
        return by_name

    @cached_property
    def _by_short_name(self) -> dict[str, list[Spell]]:
        by_name: dict[str, list[Spell]] = {}
        for spell in self.spells:
            by_name.setdefault(name_key(spell.short_name), []).append(spell)
        return by_name

    @cached_property
    def _by_id(self) -> dict[str, Spell]:
        return {spell.id: spell for spell in self.spells}

    @cached_property
    def _by_variant_name(self) -> dict[str, list[Spell]]:
        by_name: dict[str, list[Spell]] = {}
        for spell in self.spells:
            for key in {name_key(variant.name) for variant in spell.variants}:
                by_name.setdefault(key, []).append(spell)
        return by_name

    @cached_property
    def terms_by_spelling(self) -> dict[str, Term]:
        return {name_key(spelling): term for term in self.terms for spelling in term.spellings}

    def matching(self, name: str) -> list[Spell]:
        """The spells with this name, or else the one with this id."""
        key = name_key(name)
        return self._by_name.get(key) or ([self._by_id[key]] if key in self._by_id else [])

    def namesakes(self, name: str) -> list[Spell]:
        """Those that `matching` gives, with "Glow (cleric)" and its like for "Glow"."""
        return self._by_short_name.get(name_key(name)) or self.matching(name)

    def linked(self, name: str, source: str | None) -> Spell | None:
        """Where [[name]] leads from a spell of `source`. A variant's name leads to its spell."""
        spells = [*self.matching(name), *self._by_variant_name.get(name_key(name), [])]
        at_home = (spell for spell in spells if name_key(spell.source) == name_key(source))
        return next(at_home, spells[0] if spells else None)

    def find(self, name: str) -> Spell:
        """The one spell with this name or id. Raises M6SpellError if there is none, or several."""
        spells = self.matching(name) or self.namesakes(name)
        if not spells:
            hint = did_you_mean(name, (spell.name for spell in self.spells))
            raise M6SpellError(
                error("unknown-spell", f"no spell is named {quoted(name)}", hint=hint)
            )
        if len(spells) > 1:
            message = f"{len(spells)} spells are named {quoted(name)}"
            hint = f"use an id: {' or '.join(spell.id for spell in spells)}"
            raise M6SpellError(error("ambiguous-spell", message, hint=hint))
        return spells[0]
