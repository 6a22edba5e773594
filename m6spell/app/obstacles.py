"""Why a caster cannot cast some spells, with each reason said once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from m6spell.model.caster import Caster
from m6spell.model.diagnostics import Diagnostic
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.output.messages import counted
from m6spell.rules import casters


def obstacles(spells: Iterable[Spell], caster: Caster, settings: Settings) -> Iterator[Diagnostic]:
    by_lack = defaultdict(list)
    for spell in spells:
        if reason := casters.obstacle(spell, caster, settings):
            by_lack[casters.lacked(spell, caster, settings)].append(reason)
    for first, *others in by_lack.values():
        more = f". The same goes for {counted(len(others), 'other spell')}" if others else ""
        yield replace(first, severity="warning", message=first.message + more)


def new_obstacles(before: Settings, after: Grimoire) -> Iterator[Diagnostic]:
    """To the spells that each caster could cast under the earlier settings."""
    settings = after.settings
    for name, caster in settings.casters.items():
        was = before.casters.get(name)
        if was and (before.magic, replace(was, spells=caster.spells)) != (settings.magic, caster):
            known = casters.known_spells(after, caster)
            could = (spell for spell in known if not casters.obstacle(spell, was, before))
            yield from obstacles(could, caster, settings)
