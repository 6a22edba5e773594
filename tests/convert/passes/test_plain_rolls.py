import pytest

from tests.convert.converting import effects_of, spell_of


@pytest.mark.parametrize(
    ("text", "marked", "effect"),
    [
        ("It takes 2d8 cold damage.", "It takes {damage}.", "damage: 2d8 cold damage"),
        (
            "It deals 2d4 points of damage.",
            "It deals {damage} points of damage.",
            "damage: 2d4",
        ),
        (
            "It heals 1d6+1 hit points of damage.",
            "It heals {healing} of damage.",
            "healing: 1d6+1 hit points",
        ),
        (
            "It regains hit points equal to 1d4 + your spellcasting ability modifier.",
            "It regains hit points equal to {healing}.",
            "healing: 1d4 + attribute",
        ),
    ],
)
@pytest.mark.parametrize("game", ["5e", "osr"])
def test_a_sole_roll_becomes_an_effect(game, text, marked, effect):
    spell = spell_of(text, game=game)
    assert (spell.text, effects_of(spell)) == (marked, [effect])


@pytest.mark.parametrize(
    "text",
    [
        "It takes 2d8 cold damage and shivers for 1d4 rounds.",
        "It takes 2d8 cold damage, which doubles at 5th level.",
        "It takes 1d6 damage for every 10 feet that it falls.",
        "It takes 1d6 damage plus your Strength.",
        "It takes [dice]d6 damage.",
        "The ward blocks 2d8 damage.",
        "When it takes a blow, it rolls a d4 and lessens the damage.",
        "You step through. If it is shut, you and your mount each take 2d6 damage.",
        "You step through the door.\n\nIf it is shut, you take 2d6 damage.",
    ],
)
def test_other_rolls_stay_prose(text):
    spell = spell_of(text)
    assert (spell.text, spell.effects) == (text, ())
