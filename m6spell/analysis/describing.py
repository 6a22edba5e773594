"""What to say, in plain text, of a spell, a term or an effect that is pointed at."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten

from m6spell.analysis.odds import odds_chart
from m6spell.analysis.pointing import Pointed
from m6spell.model.effect import Effect
from m6spell.model.grimoire import Grimoire
from m6spell.model.limits import HIGHEST_LISTED_LEVEL
from m6spell.model.spell import Spell
from m6spell.model.templates import fill
from m6spell.model.term import Term
from m6spell.output.runs import capitalized
from m6spell.output.view.build import level_label
from m6spell.rules.casters import system_of
from m6spell.rules.design import design_of

GIST = 400  # characters
MOST_CASTERS = 5


def description(pointed: Pointed, grimoire: Grimoire) -> str | None:
    thing = pointed.thing
    if isinstance(thing, Effect):
        return "\n".join(_amounts(thing, pointed.level))
    if isinstance(thing, Term):
        return f"{thing.name}\n\n{_gist(thing.text, Spell('', 0))}"
    if pointed.spell and any(thing is each for each in pointed.spell.results):
        return None  # it is not cast by itself
    design = design_of(thing)
    paragraphs = (
        f"{thing.name} · {level_label(thing.level, grimoire.settings.system)}",
        design.working if design else "",
        "" if pointed.span == thing.span else _gist(thing.text, thing),
        *_odds(thing, grimoire),
    )
    return "\n\n".join(filter(None, paragraphs))


def _gist(text: str, spell: Spell) -> str:
    return shorten(fill(text, spell), GIST, placeholder=" …")


def _amounts(effect: Effect, level: int) -> Iterator[str]:
    def amount(level: int) -> str:
        total = effect.amount_at(level)
        mean = total.mean if total.dice and effect.is_settled() else None
        return effect.phrase(level) + ("" if mean is None else f", {float(mean):.10g} on average")

    yield f"{effect.name}: {amount(level)}"
    if effect.scales_by("spell level"):
        higher = range(level + 1, HIGHEST_LISTED_LEVEL + 1)
        yield from (f"At level {each}: {amount(each)}" for each in higher)


def _odds(spell: Spell, grimoire: Grimoire) -> Iterator[str]:
    """For the caster who stands in, and then for those of the party who can cast it."""
    settings = grimoire.settings
    for caster in (None, *list(settings.casters.values())[:MOST_CASTERS]):
        own = replace(settings, system=system_of(caster)) if caster else settings
        chart = odds_chart(spell, replace(grimoire, settings=own), caster)
        if chart.bars:
            chances = " · ".join(f"{step}: {chance}" for step, chance in chart.bars)
            yield f"{chart.note}, by {chart.axis.lower()}\n{chances}"
        elif not caster:
            yield capitalized(chart.note)
