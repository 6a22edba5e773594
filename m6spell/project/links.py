"""Changing where [[links]] lead."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from m6spell.model.grimoire import name_key
from m6spell.model.spell import Spell
from m6spell.model.templates import MARK, Link, pieces

NewName = Callable[[str], str | None]  # for a link's name; None leaves its words with no link


def with_links(wording: str, new_name: NewName) -> str:
    def changed(mark: re.Match[str]) -> str:
        name = (mark["link"] or "").strip()
        new = name and new_name(name)
        return mark[0] if new == name else f"[[{new}]]" if new else name

    return MARK.sub(changed, wording) if "[[" in wording else wording


def relinked(spell: Spell, new_name: NewName) -> Spell:
    return replace(
        spell.with_templates(lambda wording: with_links(wording, new_name)),
        results=tuple(relinked(each, new_name) for each in spell.results),
        tiers=tuple(relinked(each, new_name) for each in spell.tiers),
        reverse=spell.reverse and relinked(spell.reverse, new_name),
    )


def links_in(spell: Spell) -> set[str]:
    """The keys of the names that it links to."""
    marks = (mark for part in spell.parts for each in part.templates() for mark in pieces(each))
    return {name_key(mark.name) for mark in marks if isinstance(mark, Link)}


class BookLinks:
    """A book's links, as they must read where its spells have other names or are not there."""

    def __init__(
        self, spells: Iterable[tuple[Spell, str | None]], present: Collection[str]
    ) -> None:
        """Each spell comes with the author's name for it. `present` are all their names' keys."""
        self.present = present
        self.names: dict[tuple[str, str], str | None] = {}
        for spell, name in spells:
            for part in (*spell.variants, spell):
                now = name if part is spell else name and part.name
                self.names[name_key(part.name), name_key(spell.source)] = now

    def _now(self, name: str, spell: Spell) -> str | None:
        now = self.names.get((name_key(name), name_key(spell.source)), name)
        is_kept = name_key(now) == name_key(name) or (not now and name_key(name) in self.present)
        return name if is_kept else now

    def fresh(self, spell: Spell) -> Spell:
        return relinked(spell, lambda name: self._now(name, spell))

    def versions(self, old: Spell, new: Spell, mine: Spell) -> tuple[Spell, Spell]:
        """A link that `old` had reads as the author has it, so that it passes for no edit."""
        had, own = links_in(old), links_in(mine)

        def as_mine(name: str) -> str | None:
            now = self._now(name, new)
            if name_key(name) not in had or name_key(now) in own:
                return now
            return name if name_key(name) in own else None

        return relinked(old, as_mine), relinked(new, as_mine)
