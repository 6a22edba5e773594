"""Stretching a spell, casting wild by a design, and what either may cost."""

import json
from fractions import Fraction
from itertools import product

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.model.source import Source
from m6spell.rules.stretching import Stretch, stretched
from tests.language.test_design import GUIDELINES, KINDLE
from tests.rules.table import lay_table
from tests.support import typed

CASTERS = """
[casters.oswin]
role = "mage"
attributes = { Intelligence = "d8", Vitality = "d4" }
skills = { Ars = "d6", Morph = "d4", Creo = "d10", Ignem = "d8" }

[casters.hilde]
role = "cleric"
life = 3
attributes = { Willpower = "d10" }
skills = { Ars = "d6", Morph = "d6" }

[casters.mira]
attributes = { Knowledge = 3 }
"""
SPELLS = f"""\
{KINDLE}
spell Undo
  arts: Perdo Vim
  base: General
  range: Voice
  > An imp loses Might.

spell Frost
  arts: Perdo Ignem
  base: 5
  range: Touch
  magnitudes: +1 metal
  effect chill: 1d6, +1d6 per spell level
  > It deals {{chill}}.

  result +1
    > It deals {{chill}}, and cracks.

spell Old Ward
  level: 3
  arts: Rego Vim
  range: Touch
  target: Circle
  duration: Ring
  > Nothing gets in.

spell Jab
  level: 1
  arts: Perdo Corpus
  range: 30 feet
  > It hurts.

{GUIDELINES}"""


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_table(tmp_path, CASTERS, SPELLS))


def data(line):
    result = typed(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("flags", "spell", "ars_level", "difficulty"),
    [
        ("Kindle --range Sight --target group", "Kindle", 15, 7),
        ("Dart --range Sight --target Group", "Dart", 35, 15),
        ("Kindle --base 10 --range Voice", "Dart", 20, 9),
        ("Kindle --base 10 --range Sight --target Group --magnitudes '+1 size'", "Blaze", 40, 17),
        ("Blaze --base 2", "Kindle", 20, 9),
        ("Blaze --magnitudes '+2 size'", "Blaze", 45, 19),
        ("Frost --magnitudes '+1 size'", "Frost", 20, 9),
        ("Frost --magnitudes none", "Frost", 10, 5),
        ("Undo", "Undo", 5, 3),
        ("Undo --base 10", "Undo", 20, 9),
        ("Undo --level 3", "Undo", 20, 9),
        ("Old Ward --duration Moon", "Old Ward", 25, 11),
        ("Jab --base 5 --range Voice", "Jab", 15, 7),
        ("--arts 'Creo Ignem' --base 10 --range Voice", None, 20, 13),
        ("--arts CrIg --guideline 'fierce forge' --range Voice", None, 20, 13),
        ("--arts CrIg --guideline dare --base 15", None, 15, 11),
        ("--wild --arts CrIg --base 4 --range Voice --duration Diam", None, 15, 11),
    ],
)
def test_odds_and_cast_agree_on_a_design(flags, spell, ars_level, difficulty):
    odds, cast = (data(f"{command} {flags} --caster oswin") for command in ("odds", "cast"))
    for told in (odds, cast):
        assert (told["spell"], told["design"]["ars_level"]) == (spell, ars_level)
        assert told["difficulty"] == difficulty
    assert cast["chances"] == {key: odds[key] for key in ("success", "wounded", "dying")}


def test_the_working_comes_before_the_dice_and_a_requisite_lowers_them():
    line = "cast --arts 'Creo Ignem Auram' --base 10 --range Voice --caster oswin"
    assert typed(f"{line} --roll 9,4 --drain-roll 4,4").stdout.splitlines() == [
        "oswin wild casts Creo Ignem Auram.",
        "Design: Base 10, +2 Voice = Ars level 20.",
        "Difficulty: 9 + 4 for wild casting = 13.",
        "Chances: 8% of success, 100% of Wounds, 9% of dying.",
        "Casting, d10 + d4: 9 + 4 = 13 against 13: succeeds.",
        "Drain, d4 + d8: 4 + 4 = 8 against 13: fails. 5 Wounds.",
        "Today: 1 attempt, 5 Wounds (5 of 10 life left).",
    ]
    assert typed(f"{line} --drain-roll 4,4").stdout.endswith("10 Wounds (dying).\n")


def test_a_wild_casting_says_its_guideline_and_rolls_the_damage_in_it():
    said = typed("cast --arts CrIg --guideline melts --caster oswin --roll 10,8").stdout
    assert "Guideline: Make a fire that melts iron, and deals 5d6 fire damage." in said
    assert "damage: 5d6 fire damage, rolled" in said


def test_a_base_that_no_tier_has_says_whose_amounts_it_keeps():
    assert "those of base 10" in typed("cast Kindle --caster oswin --base 15").stdout
    for flags in ("Kindle --base 10", "Undo --base 10", "Frost --base 10"):
        assert "those of base" not in typed(f"cast {flags} --caster oswin").stdout


def test_reaching_further_makes_a_spell_harder_and_not_stronger():
    cast = "cast Frost --caster mira --bonus 20 --roll 2,1"
    far = data(f"{cast} --range Sight")
    assert (far["level"], far["result"], far["effects"][0]["amount"]) == (4, "+1", "1d6")
    assert "range:" not in typed(f"{cast} --range Sight").stdout
    assert data(f"{cast} --base 15 --range Sight")["effects"][0]["amount"] == "3d6"


@pytest.mark.parametrize("rule", ['"shortfall"', '"half"', "4"])
@pytest.mark.parametrize(("caster", "life", "dice"), [("oswin", 10, (8, 8)), ("hilde", 3, (6, 10))])
def test_the_chance_of_dying_agrees_with_brute_force(tmp_path, rule, caster, life, dice):
    lay_table(tmp_path, f"ars.wounds = {rule}\n{CASTERS}", SPELLS)

    def wounds(short):
        return 0 if short <= 0 else {"4": 4, '"half"': -(-short // 2)}.get(rule, short)

    for taken in (0, wounds(2)):
        odds = data(f"odds Kindle --caster {caster}")
        assert (odds["life"], odds["day"]["wounds"]) == (life, taken)
        for each in odds["castings"]:
            for key, pool in (("off_ley", dice), ("on_ley", (*dice, 6))):
                rolls = list(product(*(range(1, sides + 1) for sides in pool)))
                dead = sum(taken + wounds(each["difficulty"] - sum(x)) >= life for x in rolls)
                assert Fraction(each[key]["dying"]) == Fraction(dead, len(rolls))
        typed(f"cast Dart --caster {caster} --drain-roll 3,4")


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("Jab --range Sight --caster oswin", 1, "has no design"),
        ("Jab --base 5 --caster oswin", 1, "add --range"),
        ("Kindle --range Far --caster oswin", 2, "Personal, Touch"),
        ("Kindle --magnitudes big --caster oswin", 2, "+1 size"),
        ("Kindle --base 5 --difficulty 7 --caster oswin", 2, "do not go together"),
        ("--arts CrIg --range Sight --caster oswin", 2, "--base"),
        ("--arts CrIg --guideline damage --caster oswin", 1, "3 guidelines say"),
        ("--arts CrIg --guideline frost --caster oswin", 1, "no guideline for Creo Ignem"),
        ("--arts CrIg --guideline dare --caster oswin", 1, "is General"),
        ("--base 5 --caster oswin", 2, "needs --arts"),
        ("--arts CrIg --base 5 --caster hilde", 1, "only a mage"),
        ("--arts CrIg --base 5 --caster mira", 1, "leave out --arts"),
    ],
)
def test_a_design_that_has_no_sum_is_refused(flags, status, words):
    for command in ("odds", "cast"):
        result = typed(f"{command} {flags}")
        assert (result.exit_code, words in result.stderr) == (status, True), result.stderr


def test_a_design_needs_no_caster():
    dice = "--technique d10 --form d8 --attribute d8 --base 10 --range Voice"
    assert [data(f"odds {dice} {x}")["difficulty"] for x in ("", "--wild")] == [9, 13]
    assert data("odds --attribute 3 --base 10 --range Voice")["level"] == 3


def test_listing_guidelines(tmp_path_factory, monkeypatch):
    found = data("guidelines Creo Ignem spells.spell --search forge")
    assert found == [
        {
            "techniques": ["Creo"],
            "forms": ["Ignem"],
            "base": 10,
            "text": "A fire as fierce as a forge",
            "source": None,
            "difficulty": 5,
        }
    ]
    assert "Did you mean Ignem?" in typed("guidelines Creo Ingem").stderr
    monkeypatch.chdir(tmp_path_factory.mktemp("empty"))
    assert {each["forms"][0] for each in data("guidelines 'Vim'")} == {"Vim"}
    assert "(House)" in typed("guidelines CrIg").stdout


def test_an_ars_level_in_a_converted_text_follows_the_stretch():
    book = "Ash Ward\nReIg 15\nR: Touch, D: Sun, T: Ind\nIt stops fire up to this spell's level.\n"
    spell = convert_sources([Source("book.txt", book)]).value.spells[0]
    assert "Ars level (15)" in spell.text
    cast = stretched(spell, Stretch(range="Sight"))
    assert cast.text == spell.text.replace("(15)", "(25)")
    assert [stat.value for stat in cast.stats if stat.label == "Ars level"] == ["25"]
