"""What a card says, `cast` does."""

import json
from pathlib import Path

import pytest

from m6spell.output.view.build import spell_view
from m6spell.output.view.cards import spell_card
from m6spell.project import load
from m6spell.rules.wording import calls_for_save
from tests.rules.table import lay_table
from tests.support import grimoire_of, typed

CASTERS = """
[casters.jo]
attributes = { Knowledge = 3, Presence = 4 }
skills = { Arcane = 2, Divine = 1 }

[casters.oswin]
role = "mage"
attributes = { Intelligence = "d8" }
skills = { Ars = "d8", Morph = "d8" }
"""
SPELLS = """\
spell Rays
  level: 1
  arts: Creo Ignem
  attack: ranged
  effect rays: 3, +1 per spell level
  effect damage per ray: 2d6 fire damage
  > Hurl {rays} rays. On a hit, each deals {damage per ray}.

spell Hail
  level: 1
  save: Dexterity, negates
  effect stones: 3
  effect each stone: 1d6
  > {stones} stones fall, for {each stone} each.

spell Kindle
  level: 0
  arts: Creo Ignem
  difficulty: 3
  effect burn: 1 fire
  > A spark deals {burn} damage.

  tier Torch
    difficulty: 7
    effect burn: 1d6 fire
  tier Blaze
    difficulty: 15
    effect burn: 3d6 fire

spell Gust
  level: 1
  > It blows.

  tier Puff
    level: 0
  tier Gale
    level: 3
  tier Squall
    level: 5
  tier Storm
    level: 5

spell Plain Jab
  level: 1
  > One foe takes 2d6 damage.

spell Lull
  level: 1
  > One foe must save or sleep.

spell Salve
  level: 1
  magic: Divine
  effect life: 1d6 + attribute
  effect friends: 1, +1 per 2 attribute
  effect span: 1 round per caster level
  > It gives {life} to {friends} for {span}.
"""
NAMESAKES = """\
# Made Up Old

## 1st Level Cleric Spells

### Glow
Duration: 12 turns
Range: 120'
A lamp's worth of light.

## 1st Level Magic-User Spells

### Glow
Duration: 6 turns
Range: 120'
A candle's worth of light.
"""


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_table(tmp_path, CASTERS, SPELLS))


def data(line):
    result = typed(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def card(name):
    grimoire = load().grimoire
    return spell_view(grimoire.find(name), grimoire, grimoire.settings.casters["jo"])


def test_paying_lowers_the_attribute_and_not_the_caster_level_and_the_card_says_so():
    assert (
        "It gives 1d6+4 (-1 per Presence paid) to 3 (2 at Presence 3, 1 at Presence 1) "
        "for 5 rounds."
    ) in " ".join(spell_card(card("Salve")).wording().split()).replace(" .", ".")
    typed("cast Salve --caster jo --roll 2,2 --pay")
    effects = data("cast Salve --caster jo --roll 6,5")["effects"]
    assert [each["amount"] for each in effects] == ["1d6+3", "2", "5"]


@pytest.mark.parametrize(
    ("text", "has_save"),
    [
        ("One foe must save or sleep.", True),
        ("It makes a Wisdom saving throw, with a +2 bonus on the save if it is hurt.", True),
        ("A creature may make a check against your spell save DC.", True),
        ("- **Save bonus:** Gain a +2 bonus to saving throws versus frost.", False),
        ("Make an ability check. The DC equals 10 + the spell's level.", False),
        ("It works like a candle, save that it is green. No saving throw is allowed.", False),
        ("It adds 1d6 to one saving throw, before or after making the saving throw.", False),
    ],
)
def test_only_a_save_that_the_spell_calls_for_counts(text, has_save):
    (spell,) = grimoire_of(f"spell A\nlevel: 1\n> {text}").spells
    assert calls_for_save(spell) == has_save


@pytest.mark.parametrize(("name", "has_save"), [("Lull", True), ("Hail", True), ("Gust", False)])
def test_the_card_odds_and_cast_give_a_save_difficulty_together(name, has_save):
    assert ("Save difficulty" in [each.label for each in card(name).caster.stats]) == has_save
    assert ("Save difficulty 13" in typed(f"odds {name} --caster jo").stdout) == has_save
    assert ("difficulty 13" in typed(f"cast {name} --caster jo --roll 6,5").stdout) == has_save


def test_each_ray_has_its_attack_and_nothing_that_may_miss_is_added_up():
    line = "cast Rays --caster jo --level 2 --bonus 30 --seed 1"
    cast, said = data(line), typed(line).stdout
    assert len(cast["attacks"]) == 4
    for number, (attack, ray) in enumerate(zip(cast["attacks"], cast["effects"][1:], strict=True)):
        one, other = attack["dice"]
        assert (
            f"attack {number + 1}: {one} + {other} + 5 = {attack['total']} against the target's "
            f"Defense; on a hit, {ray['total']} fire damage"
        ) in said
    said += typed("cast Hail --caster jo --roll 6,5").stdout
    said += typed("cast Rays --caster oswin --roll 6,5").stdout
    assert "attack: the casting roll, 11, against" in said
    assert said.count("rolled 3 times") == 2
    assert "in all" not in said


def test_damage_that_only_the_text_states_is_rolled():
    (jab,) = data("cast Plain Jab --caster jo --roll 6,5")["effects"]
    assert (jab["amount"], jab["total"]) == ("2d6", sum(jab["dice"]))


@pytest.mark.parametrize(
    ("flags", "spell", "difficulty"),
    [
        ("Kindle --caster oswin --level 6", "Blaze", 15),
        ("Kindle --caster oswin --difficulty Formidable", "Blaze", 15),
        ("Kindle --caster oswin --level 4", "Torch", 11),
        ("Kindle --caster oswin --difficulty 5", "Kindle", 5),
        ("Kindle --caster jo --level 6", "Kindle", 17),
        ("Gust --caster jo --level 3", "Gale", 14),
        ("Gust --caster jo --level 0", "Puff", 11),
    ],
)
def test_casting_at_a_tiers_difficulty_casts_that_tier(flags, spell, difficulty):
    for command in ("odds", "cast"):
        told = data(f"{command} {flags}")
        assert (told["spell"], told["difficulty"]) == (spell, difficulty)
    assert f"  {spell}: " in typed("day").stdout


def test_a_difficulty_that_fits_no_tier_or_two_is_refused():
    assert "Torch is 7" in typed("cast Kindle --caster oswin --difficulty 8").stderr
    assert '--tier "Squall" or --tier "Storm"' in typed("cast Gust --caster jo --level 5").stderr


@pytest.mark.parametrize(
    "cleric",
    [
        'class = "cleric"\nskills = { Arcane = 1, Divine = 1 }',
        "skills = { Divine = 1 }",
        'skills = { Divine = 1 }\nspells = ["Glow"]',
    ],
)
def test_a_casters_own_spell_wins_over_its_namesakes(cleric):
    Path("spells.spell").unlink()
    Path("old.md").write_text(NAMESAKES)
    attributes = "attributes = { Knowledge = 2, Presence = 3 }"
    Path("m6spell.toml").write_text(f"[casters.jo]\n{attributes}\n{cleric}\n")
    typed("convert old.md -o old.spell")
    assert len(load().grimoire.spells) == 2
    assert data("cast Glow --caster jo")["magic"] == "Divine"
    assert [each["spell"] for each in data("odds --caster jo")["castings"]] == ["Glow (cleric)"]
    assert "ambiguous-spell" not in typed("check").output
