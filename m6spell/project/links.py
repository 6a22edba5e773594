"""Changing where [[links]] lead."""

import re
from collections.abc import Callable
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
