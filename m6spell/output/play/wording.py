"""A spell's words for one casting, with the amounts that its dice are rolled for."""

from dataclasses import replace

from m6spell.model.caster import Caster, Monstrous6Caster
from m6spell.model.grimoire import Grimoire
from m6spell.model.spell import Listing, Spell
from m6spell.output.runs import runs_of
from m6spell.output.view.build import spell_view
from m6spell.output.view.spell import stats_paragraph
from m6spell.prose import Blocks, Figure, Heading, Paragraph
from m6spell.rules.casters import Aptitude, system_of


def as_cast(form: Spell, level: int) -> Spell:
    """The spell at this level for whoever casts it, without its other forms."""
    return replace(
        form,
        level=level,
        magic=tuple(Listing(kind.name, level) for kind in form.magic),
        classes=(),
        results=tuple(as_cast(result, level) for result in form.results),
        tiers=(),
        reverse=None,
    )


def casting_with(way: Aptitude, caster: Monstrous6Caster) -> Monstrous6Caster:
    """The caster with just the numbers of one attempt, after all that the day has cost them."""
    attributes = {**caster.attributes, way.attribute_name: way.attribute}
    return replace(caster, attributes=attributes, magic=way.magic, rested=caster)


def wording(form: Spell, grimoire: Grimoire, caster: Caster) -> Blocks:
    """As in the caster's book, without the pictures and what holds only at other levels."""
    settings = replace(grimoire.settings, system=system_of(caster))
    grimoire = replace(grimoire, settings=settings)
    view = spell_view(form, grimoire, caster)
    marks = Paragraph(runs_of(", ".join(view.marks)))
    body = (block for block in (*view.text, *view.results) if not isinstance(block, Figure))
    return (Heading(runs_of(view.name)), stats_paragraph(view.stats), marks, *body)
