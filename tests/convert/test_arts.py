"""Suggested Arts, and converting for the Ars rules."""

from dataclasses import replace

import pytest

from m6spell.convert.arts import suggest_arts
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.model.templates import filled
from tests.convert.converting import block, spell_of, spells_of, table

ARS = Settings(system="ars")


def for_ars(text, **more):
    return spell_of(text, settings=ARS, keep_dice=False, **more)


def arts(spell):
    return " ".join(spell.techniques + spell.forms)


@pytest.mark.parametrize(
    ("name", "school", "text", "expected"),
    [
        ("Cinder Burst", "evocation", "All nearby take 6d6 fire damage.", "Creo Ignem"),
        ("Drowse", "enchantment", "Up to four creatures fall asleep.", "Rego Mentem"),
        ("Stitch", "evocation", "One ally regains 2d8 hit points.", "Creo Corpus"),
        ("Rime Lash", "evocation", "One foe takes 2d8 cold damage.", "Perdo Ignem"),
        ("Unseen", "illusion", "You become invisible for a minute.", "Perdo Imaginem"),
        ("Dowse", "", "You sense the nearest river or pond.", "Intellego Aquam"),
        ("Soft Wall", "", "Turns a slab of stone into clay.", "Muto Terram"),
        ("Unweave", "abjuration", "Dispels one magical effect.", "Perdo Vim"),
        ("Heel", "", "A hound obeys your commands.", "Rego Animal"),
        ("Autumn", "", "Trees start rotting, and their leaves wither.", "Perdo Herbam"),
    ],
)
def test_a_converted_spell_gets_arts(name, school, text, expected):
    spell = for_ars(text, name=name, school=school)
    assert (arts(spell), spell.arts_suggested) == (expected, True)


def test_the_reasons_are_the_spells_own_words_for_both_arts():
    spell = Spell("Wisp", 1, school="Divination", text="It finds the nearest\nhorses.")
    first, *others = suggest_arts(spell)
    assert first.reasons == ("school: divination", "horses", "finds")
    assert len({(each.technique, each.form) for each in (first, *others)}) == 3


def test_what_a_spell_does_first_outweighs_its_exceptions():
    spell = Spell("Wisp", 1, text="Creates water. It lasts. It does not put out fire or flames.")
    assert suggest_arts(spell)[0].form == "Aquam"
    assert suggest_arts(replace(spell, text="Creates fire. It boils water."))[0].form == "Ignem"


def test_words_that_say_nothing_give_no_reasons():
    spell = Spell("Zorp", 1, text="One you can see has a saving throw.")
    assert [each.reasons for each in suggest_arts(spell)] == [(), (), ()]


def test_a_reversed_form_gets_its_own_arts():
    text = "Heals 1d6 wounds.\n\nReversed: Unstitch\n\nThe touch deals 1d6 damage instead."
    spell = for_ars(text, name="Stitch", game="osr")
    assert (arts(spell), arts(spell.reverse)) == ("Creo Corpus", "Perdo Corpus")


def test_published_arts_stay():
    (spell,) = spells_of(block("A flame.", game="ars", level=10, arts="Rego Aquam"), settings=ARS)
    assert (arts(spell), spell.arts_suggested) == ("Rego Aquam", False)


def test_dice_and_tables_stay():
    rows = table("d8 | Mood", "1-3 | calm", "4-8 | cross")
    spell = for_ars(f"It takes 2d10 fire damage for 1d4 rounds.\n\n{rows}")
    assert filled(spell).text.startswith("It takes 2d10 fire damage for 1d4 rounds.")
    assert "4-8" in spell.text
    assert spell.review == spell.allow == ()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("It has advantage on attack rolls.", "It has a die step up on attack rolls."),
        ("It makes the save with Disadvantage.", "It makes the save with a die step down."),
        ("It rolls saves at disadvantage.", "It rolls saves with a die step down."),
        ("Foes take advantage of it.", "Foes take advantage of it."),
    ],
)
def test_advantage_steps_a_die(old, new):
    assert for_ars(old).text == new


def test_no_review_speaks_of_the_other_system():
    spell = for_ars(
        "Escape is a DC 15 flat check. A natural 20 ends it. The spell slot is not expended. "
        "It can't gain advantage on attack rolls. Add 1d4 to the attack roll."
    )
    assert len(spell.review) == 4
    assert not any(word in " ".join(spell.review) for word in ("d6", "Monstrous6", "bonus"))
