"""Spells' views, kept from one page to the next: the second page and the preview need few new."""

from m6spell.model.spell import Spell
from m6spell.output.selection import Handout
from m6spell.output.view.build import spell_view
from m6spell.output.view.spell import SpellView

Views = dict[tuple[str, Spell], SpellView]

_last: tuple[object, Views] = (None, {})


def spell_views(handout: Handout) -> list[SpellView]:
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
    views = {
        (spell.id, spell): known.get((spell.id, spell)) or spell_view(spell, grimoire, caster)
        for spell in handout.spells
    }
    _last = (circumstances, views)
    return list(views.values())
