"""Spells' views, kept from one output to the next: later ones and the preview need few new."""

from collections.abc import Iterable

from m6spell.model.spell import Spell
from m6spell.output.selection import Handout
from m6spell.output.view.build import spell_view
from m6spell.output.view.spell import SpellView

Views = dict[tuple[str, Spell], SpellView]

_last: tuple[object, Views] = (None, {})


def spell_views(handout: Handout, spells: Iterable[Spell] | None = None) -> list[SpellView]:
    """Of all its spells, or of some."""
    global _last
    grimoire, caster = handout.grimoire, handout.caster
    # Besides its spell, a view depends on the settings, the caster, links and pictures.
    names = [
        (spell.id, spell.name, spell.source, [variant.name for variant in spell.variants])
        for spell in grimoire.spells
    ]
    circumstances = (
        repr(grimoire.settings),
        repr(caster),
        names,
        grimoire.pictures,
        grimoire.terms,
    )
    before, known = _last
    if before != circumstances:
        known = {}
    keys = ((spell.id, spell) for spell in handout.spells)
    kept = {key: view for key in keys if (view := known.get(key))}
    views = []
    for spell in handout.spells if spells is None else spells:
        if (key := (spell.id, spell)) not in kept:
            kept[key] = spell_view(spell, grimoire, caster)
        views.append(kept[key])
    _last = (circumstances, kept)
    return views


def forget_views() -> None:
    global _last
    _last = (None, {})
