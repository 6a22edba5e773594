from xml.etree import ElementTree

import pytest

from m6spell.model.arts import FORMS
from m6spell.model.print_options import PrintOptions
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.model.spell import Listing, Spell
from m6spell.output.view.emblems import EMBLEMS, emblem_svg
from m6spell.output.view.palette import COLORS, WHITE, contrast, look, spell_look
from m6spell.output.view.subjects import SUBJECTS
from m6spell.settings.read import read_settings
from tests.support import grimoire_of


def look_of(system="monstrous6", colors=None, magic="Arcane", **fields):
    settings = Settings(system=system, print=PrintOptions(colors=colors or {}))
    return spell_look(Spell("Any", 1, magic=(Listing(magic, 1),), **fields), settings)


@pytest.mark.parametrize(
    ("fields", "emblem"),
    [
        ({"school": "Evocation [Fire]", "forms": ("Ignem",)}, "evocation"),
        ({"school": "evocation", "forms": ("Ignem",), "system": "ars"}, "ignem"),
        ({"school": "Alteration"}, "transmutation"),
        ({"forms": ("Aquam", "Vim")}, "aquam"),
        ({"magic": "Divine"}, "divine"),
        ({"magic": "Runic"}, "spark"),
    ],
)
def test_the_emblem_goes_by_school_form_or_magic(fields, emblem):
    assert look_of(**fields).emblem == emblem


@pytest.mark.parametrize(
    ("name", "text", "emblem"),
    [
        ("Wall of Thorns and Vines", "It burns in a fire.", "plants"),
        ("Mending Touch", "It heals a wound, even under water.", "healing"),
        ("Hum", "A tune.", "arcane"),
    ],
)
def test_a_spell_with_no_school_looks_like_what_it_is_about(name, text, emblem):
    spell = Spell(name, 1, magic=(Listing("Arcane", 1),), text=text)
    assert spell_look(spell, Settings()).emblem == emblem
    chosen = Settings(print=PrintOptions(colors={"arcane": "#222222"}))
    assert spell_look(spell, chosen).color == "#222222"


def test_unknown_schools_get_colours_of_their_own():
    assert len({look_of(school=name).color for name in ("song", "blood", "weather")}) > 1


def test_an_authors_most_particular_colour_wins():
    colors = {"evocation": "#111111", "arcane": "#222222", "default": "#333333"}
    assert look_of(colors=colors, school="Invocation").color == "#111111"
    assert look_of(colors=colors, school="illusion").color == "#222222"
    assert look_of(colors=colors, magic="Divine").color == "#333333"


@pytest.mark.parametrize("color", [*COLORS.values(), "#ffff00", "#ffffff", "#808080"])
def test_text_is_readable_on_any_colour(color):
    chosen = look("spark", color)
    assert contrast(chosen.accent, WHITE) >= 4.5
    assert contrast(chosen.on_color, color) >= 4


def test_every_form_and_colour_has_an_emblem_of_its_own():
    assert {form.lower() for form in FORMS} <= set(COLORS) <= set(EMBLEMS)
    assert len(set(EMBLEMS.values())) == len(EMBLEMS.keys() - SUBJECTS.keys())
    assert all(len(ElementTree.fromstring(emblem_svg(name))) for name in EMBLEMS)


def test_a_spell_of_two_kinds_takes_the_look_of_its_casters():
    settings = read_settings(Source("", "[casters.Wren]\nattributes = { Presence = 3 }")).value
    (spell,) = grimoire_of("spell Hum\n  level: 1\n  magic: Arcane, Divine\n  > It hums.").spells
    assert spell_look(spell, settings).emblem == "arcane"
    assert spell_look(spell, settings, caster=settings.casters["Wren"]).emblem == "divine"
