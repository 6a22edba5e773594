"""Changing where [[links]] lead."""

import re
from collections.abc import Callable
from dataclasses import replace

from m6spell.model.spell import Spell
from m6spell.model.templates import MARK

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
