from fractions import Fraction

import pytest

from m6spell.model.caster import ArsCaster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.settings import Settings
from m6spell.output.view.build import credits_of, spell_view
from m6spell.output.view.casting import percent
from m6spell.prose import plain, texts
from tests.support import grimoire_of

LANCE = """
    spell Lance
      level: 2
      school: evocation
      classes: wizard, cleric 3
      arts: Creo Ignem Vim
      range: {reach}
      ritual: yes
      save: Dexterity, half
      stat Odour: smoke
      effect burn: 3d6 fire, +1d6 per 3 spell levels
      effect reach: 10 feet per caster level
      effect smoke: 2 rounds
      > Deals {burn}.
      tier Blaze
        level: 7
        difficulty: 19
        effect burn: 9d6 fire
      tier Spark
        level: 0
        range: touch
        ritual: no
        > Lights a wick.
      reverse Quench
        effect burn: 1d6 cold
"""
MIRA = Monstrous6Caster("mira", {"Knowledge": 3}, {"Arcane": 2}, class_name="cleric")


def view_of(caster=None, system="monstrous6", source=LANCE):
    grimoire = grimoire_of(source, Settings(system=system))
    return spell_view(grimoire.spells[0], grimoire, caster)


def stats(lines):
    return {line.label: plain(line.value) for line in lines}


def cells(table):
    return [list(map(plain, row)) for row in (table.header, *table.rows)]


def test_the_heading_and_stats():
    view = view_of()
    assert view.subtitle == "Level 2 · Evocation · Arcane"
    assert (view.difficulty, view.difficulty_note) == (13, "+1 for each earlier attempt")
    assert (view.classes, view.marks) == (("Wizard", "Cleric 3"), ("Ritual",))
    assert stats(view.stats) == {
        "Range": "10 feet per caster level",
        "Save": "Dexterity for half",
        "Odour": "smoke",
        "Smoke": "2 rounds",
    }


def test_levels_are_listed_where_an_amount_changes():
    assert cells(view_of().levels) == [
        ["Level", "Difficulty", "Burn"],
        ["2", "13", "3d6"],
        ["5", "16", "4d6"],
        ["8", "19", "5d6"],
    ]


def test_a_column_of_measures_names_its_unit():
    source = "spell Pit\nlevel: 8\neffect depth: 5 feet, +5 per spell level\n> It is {depth} deep."
    assert cells(view_of(source=source).levels)[0] == ["Level", "Difficulty", "Depth (feet)"]


def test_tiers_are_listed_easiest_first_with_the_amounts_that_they_use():
    assert cells(view_of().tiers) == [
        ["Tier", "Level", "Difficulty", "Burn"],
        ["Spark", "0", "11", "–"],
        ["Lance", "2", "13", "3d6 fire"],
        ["Blaze", "7", "18", "9d6 fire"],
    ]


def test_a_variant_shows_only_what_it_changes():
    blaze, spark, quench = view_of().variants
    assert (blaze.stats, blaze.text) == ((), ())
    assert stats(spark.stats) == {"Range": "touch", "Ritual": "no"}
    assert list(texts(spark.text)) == ["Lights a wick."]
    assert stats(quench.stats) == {"Burn": "1d6 cold"}
    assert "Quench Reversed · Level 2 · Difficulty 13" in texts(view_of().body)


def test_ars_shows_arts_and_its_own_difficulties():
    view = view_of(system="ars")
    assert (view.category, view.difficulty, view.difficulty_note) == (
        "Creo Ignem (Vim)",
        7,
        "Average",
    )
    assert [row[2] for row in cells(view.tiers)[1:]] == ["3", "7", "19"]


def test_a_caster_has_her_class_level_amounts_and_chances():
    view = view_of(MIRA)
    assert (view.level, view.difficulty, stats(view.stats)["Range"]) == (3, 14, "50 feet")
    assert stats(view.caster.stats) == {
        "Cast": "2d6+5 (Knowledge 3, Arcane 2)",
        "Save difficulty": "13 (-1 per Knowledge paid)",
    }
    assert cells(view.caster.chances)[1:] == [["1", "28%"], ["2", "17%"], ["3", "8%"], ["4+", "3%"]]


def test_an_ars_caster_has_both_pools():
    skills = {art: Amount.of(1, sides) for art, sides in (("Creo", 10), ("Ignem", 8), ("Vim", 6))}
    view = view_of(ArsCaster("oswin", "mage", {"Intelligence": Amount.of(1, 8)}, skills), "ars")
    assert stats(view.caster.stats) == {
        "Cast": "d10 + d6 (75% success)",
        "Drain": "d6 + d8 (31% wounded)",
    }


def test_a_caster_who_cannot_cast_the_spell_is_told_so():
    view = view_of(Monstrous6Caster("pip", {"Presence": 3}))
    assert stats(view.caster.stats) == {"Cannot cast": "without Knowledge"}


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/999", "1%"), ("5/8", "63%"), ("998/999", "99%"), ("1", "100%")],
)
def test_rounding_makes_no_chance_certain(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_each_credit_is_given_once():
    source = "source: Airs\ncredit: Ours\nlevel: 1\nspell A\nspell B\nspell C\ncredit: Theirs"
    assert credits_of(grimoire_of(source).spells) == (("Airs", "Ours"), ("Airs", "Theirs"))
