"""A short text for the card, beside the whole one."""

import json

from m6spell.language.format import format_source
from m6spell.model.source import Source
from m6spell.model.templates import placed_effects
from m6spell.output.database import database
from m6spell.output.database_read import read_database
from tests.support import compiled

SPELL = """\
spell Long Burn
  level: 1
  summary: Deals {burn} damage, as [[Ember]] does.
  effect burn: 2d6 fire

  > At great length, it deals {burn} damage.

  result +3
    effect burn: 3d6 fire

  tier Ember
    level: 0
"""


def test_it_is_the_spells_alone_and_keeps_its_place():
    outcome = compiled(SPELL)
    (spell,) = outcome.value.spells
    assert outcome.diagnostics == ()
    assert [part.summary for part in spell.parts[1:]] == [None, None]
    assert format_source(Source("a.spell", SPELL)).value == SPELL


def test_its_placeholders_and_links_are_checked():
    wrong = SPELL.replace("Deals {burn} damage, as [[Ember]]", "Deals {bum} damage, as [[Nil]]")
    found = [(each.code, each.span.line) for each in compiled(wrong).diagnostics]
    assert found == [("unknown-placeholder", 3), ("unknown-link", 3)]


def test_the_database_has_it_filled_and_as_written():
    grimoire = compiled(SPELL).value
    data = database(grimoire, "Book")
    assert data["spells"][0]["summary"] == "Deals 2d6 fire damage, as Ember does."
    assert "summary" not in data["spells"][0]["tiers"][0]
    assert read_database(Source("spells.json", json.dumps(data))).spells == grimoire.spells


def test_an_effect_that_only_it_shows_still_needs_a_place_in_the_book():
    (spell,) = compiled(SPELL.replace("deals {burn} damage.", "burns.")).value.spells
    assert placed_effects(spell) == set()
