import pytest

from m6spell.model.settings import ConvertSettings
from tests.convert.converting import assert_kept, outcome, remapped


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("It has advantage on attack rolls.", "It has a +2 bonus on attack rolls."),
        ("It makes the save with Disadvantage.", "It makes the save with a -2 penalty."),
        ("Advantage on saves.", "A +2 bonus on saves."),
        ("It grants you _advantage_.", "It grants you *a +2 bonus*."),
        ("It is at a disadvantage on checks.", "It is at a -2 penalty on checks."),
        ("It rolls at advantage.", "It rolls with a +2 bonus."),
        ("Roll with advantage or disadvantage.", "Roll with a +2 bonus or a -2 penalty."),
        ("It has advantage; this advantage fades.", "It has a +2 bonus; this +2 bonus fades."),
        ("If it is wet, it has disadvantage.", "If it is wet, it has a -2 penalty."),
        ("Imps that can't see have disadvantage.", "Imps that can't see have a -2 penalty."),
    ],
)
def test_advantage(source, result):
    assert outcome(source) == (result, ())


def test_the_house_sets_the_size_of_advantage():
    source = "You have advantage and it has disadvantage."
    result = "You have a +1 bonus and it has a -1 penalty."
    assert outcome(source, settings=ConvertSettings(advantage=1)) == (result, ())


@pytest.mark.parametrize(
    "text",
    [
        "You take advantage of the fog.",
        "Foes gain no special advantage.",
        "Turn the tide to your advantage.",
        "The ridge gives a tactical advantage.",
        "Add the Attack Advantage.",
        "It is an advantageous spot.",
    ],
)
def test_ordinary_english_stays(text):
    assert outcome(text) == (text, ())


def test_advantage_of_unclear_sense_stays_with_a_review():
    assert_kept("The ridge gives an advantage.", "advantage", "ordinary English")


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("It can't gain advantage.", "It can't gain a +2 bonus."),
        ("If you already have advantage, it glows.", "If you already have a +2 bonus, it glows."),
        ("This cancels any disadvantage on saves.", "This cancels any -2 penalty on saves."),
        ("Fog doesn't impose disadvantage.", "Fog doesn't impose a -2 penalty."),
        ("No arrow has advantage against it.", "No arrow has a +2 bonus against it."),
    ],
)
def test_a_rule_about_advantage_is_reworded_with_a_review(source, result):
    text, (review,) = outcome(source)
    assert text == result
    assert "cancels or depends on" in review


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("against your spell save DC", "against your save difficulty"),
        (
            "escape DC equal to your spell save DC",
            "escape difficulty equal to your save difficulty",
        ),
        ("plus your spellcasting ability modifier", "plus your magic attribute"),
        ("a check using your spellcasting ability", "a check using your magic attribute"),
        ("it loses its spellcasting ability", "it loses its spellcasting ability"),
        ("cast it using a spell slot of 4th level or higher", "cast it at level 4 or higher"),
        ("cast it with a 7th- or 8th-level spell slot", "cast it at level 7 or 8"),
        ("cast it using a slot of third level", "cast it at level 3"),
        ("cast it with a level 5+ spell slot", "cast it at level 5 or higher"),
        ("cast it with a level 3–5 spell slot", "cast it at level 3–5"),
        ("cast it using a higher-level spell slot", "cast it at a higher level"),
        ("If you use a level 9 spell slot, it rains.", "If you cast it at level 9, it rains."),
        ("Using a 5th-level slot adds hail.", "Casting it at level 5 adds hail."),
        ("With a 4th-level slot, it snows.", "When cast at level 4, it snows."),
        ("a week (level 6 spell slot)", "a week (level 6)"),
        ("one more for each slot level above 2nd", "one more for each level above 2nd"),
        ("one more for each spell slot level above 2", "one more for each level above 2"),
        ("one for every two slot levels above 1st", "one for every two levels above 1st"),
        ("up to the level of the spell slot you used", "up to the level you used"),
        ("_Using a Higher-Level Spell Slot._ More.", "*At Higher Levels.* More."),
        ("a slot in the door opens", "a slot in the door opens"),
        ("the spell fills 2 gear slots", "the spell fills 2 gear slots"),
    ],
)
def test_rules_wording(source, result):
    assert outcome(source) == (result, ())


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("It makes a DC 15 Wisdom save.", "DC 15"),
        ("It hexes foes (spell save DC 11).", "DC 11"),
        ("The DC equals 10 + its level.", "DC equals 10 + …"),
        ("The DC to pick the lock increases by 5.", "increases by 5"),
        ("You regain one spell slot.", "spell slots"),
        ("The slot is not expended.", "spell slots"),
        ("A creature with a spell slot of 3rd level glows.", "spell slots"),
    ],
)
def test_a_kept_dc_or_a_rule_about_slots_stays_with_a_review(text, named):
    new, reviews = outcome(text, settings=ConvertSettings(modifiers="kept"))
    assert new == text
    assert any(named in line for line in reviews)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("It takes disadvantage on its next blow.", "It takes a -2 penalty on its next blow."),
        ("You have ADV on checks.", "You have a +2 bonus on checks."),
        ("Foes have disadv. on attacks.", "Foes have a -2 penalty on attacks."),
        ("Cast **Wisp** using a 3rd-level slot.", "Cast **Wisp** at level 3."),
    ],
)
def test_terse_and_unusual_wordings(text, new):
    assert outcome(text) == (new, ())


@pytest.mark.parametrize(
    "text",
    [
        "You get double advantage on the check.",
        "Its attacks are disadvantaged.",
        "You have advantage over it on Athletics checks.",
    ],
)
def test_advantage_that_takes_no_flat_number(text):
    assert_kept(text, "write a bonus or a penalty")


def test_advantage_on_a_table_gets_a_review():
    new, (review,) = outcome("Roll on the omen table with advantage.")
    assert new == "Roll on the omen table with a +2 bonus."
    assert "on a table" in review


def test_the_authors_own_wording():
    settings = ConvertSettings(wording={"Armor Class": "Guard", "AC": "Guard"})
    spell = remapped("It has an armor class of 9; its AC beats an ac unit or a pact.", settings)
    assert spell.text == "It has a Guard of 9; its Guard beats an ac unit or a pact."


@pytest.mark.parametrize(
    ("opening", "said"),
    [
        ("Using a spell slot above 3rd level", "Casting it at a level above 3"),
        (
            "When you cast it using a spell slot above 3rd level",
            "When you cast it at a level above 3",
        ),
        ("If you use a slot higher than 3rd level", "If you cast it at a level above 3"),
    ],
)
def test_a_slot_above_a_level(opening, said):
    assert outcome(f"{opening}, you turn it blue.") == (f"{said}, you turn it blue.", ())


def test_a_level_that_you_reach_is_your_caster_level():
    said = "It turns blue when you reach {}."
    assert outcome(said.format("5th level")) == (said.format("caster level 5"), ())
