import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from m6spell.language.compile import gather
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.settings import Monstrous6Rules, Settings
from m6spell.model.source import Source
from m6spell.output.database import database_json
from m6spell.output.database_read import read_database
from m6spell.output.schema import schema_errors, schema_text
from m6spell.output.selection import select
from tests.language.strategies import spells
from tests.support import handout_of

LANCE = """
spell Cinder Lance
  level: 8
  classes: wizard, cleric 9
  arts: Creo Ignem
  range: {reach}
  save: Dexterity, half
  stat Glow: like [[Cinder Lance]]
  effect burn: 3d6 fire, +1d6 per spell level
  effect reach: 10 feet per caster level, max 50
  > It deals {burn} damage.
  tier Spark
"""
PUBLISHED = Draft202012Validator(json.loads(schema_text()))


def lance_data():
    return json.loads(database_json(handout_of(LANCE)))


def read(data):
    return read_database(Source("spells.json", data if isinstance(data, str) else json.dumps(data)))


def test_a_spell_in_the_database():
    (spell,) = lance_data()["spells"]
    assert spell["difficulty"] == {"monstrous6": 19, "ars": 19}
    assert spell["classes"] == [{"name": "wizard", "level": 8}, {"name": "cleric", "level": 9}]
    assert (spell["text"], spell["range"]) == (
        "It deals 3d6 fire damage.",
        "10 feet per caster level (max 50)",
    )
    assert spell["templates"] == {
        "range": "{reach}",
        "stats": [{"label": "Glow", "value": "like [[Cinder Lance]]"}],
        "text": "It deals {burn} damage.",
    }
    burn, reach = spell["effects"]
    assert burn == {
        "name": "burn",
        "amount": "3d6",
        "unit": "fire",
        "max": None,
        "scaling": [{"add": "1d6", "by": "spell level", "every": 1, "after": 8, "at": []}],
        "levels": [
            {"level": 8, "amount": "3d6", "mean": 10.5},
            {"level": 9, "amount": "4d6", "mean": 14},
        ],
    }
    assert (reach["amount"], reach["max"], reach["levels"][0]["mean"]) == ("0", "50", None)
    assert spell["tiers"][0].keys() == spell.keys()


@settings(max_examples=40)
@given(spells())
def test_a_database_reads_back_as_the_same_spells(spell):
    grimoire = gather([spell], Settings()).value
    text = database_json(select(grimoire))
    again = read(text)
    assert database_json(select(again)) == text
    without_defaults = {"difficulty": None, "results": (), "tiers": (), "reverse": None}
    assert replace(again.spells[0], **without_defaults) == replace(
        grimoire.spells[0], **without_defaults
    )


@pytest.mark.parametrize(
    ("change", "place"),
    [
        (lambda spell: spell.update(colour="red"), "spells[0]"),
        (lambda spell: spell.pop("ritual"), "spells[0]"),
        (lambda spell: spell.update(level=13), "spells[0].level"),
        (lambda spell: spell.update(id="../up"), "spells[0].id"),
        (lambda spell: spell.update(forms=["Ignam"]), "spells[0].forms[0]"),
        (lambda spell: spell.update(tiers=[None]), "spells[0].tiers[0]"),
        (lambda spell: spell["tiers"][0].update(reverse={}), "spells[0].tiers[0].reverse"),
        (lambda spell: spell["effects"][0]["scaling"][0].update(every=0), "every"),
    ],
)
def test_the_schema_is_strict(change, place):
    data = lance_data()
    assert PUBLISHED.is_valid(data)
    change(data["spells"][0])
    assert not PUBLISHED.is_valid(data)
    assert f"{place}:" in schema_errors(data, "spells.json")[0].message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{\n"format": 1,,}', "spells.json:2:13: this is not valid JSON"),
        ('[{"name": "Light"}]', "not an m6spell database"),
        ('{"format": 2, "spells": []}', "newer m6spell"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ('"\\ud800"', "character out of range"),
    ],
)
def test_what_is_not_a_database(text, said):
    with pytest.raises(M6SpellError) as caught:
        read(text)
    assert said in str(caught.value)


def test_a_bad_amount_names_its_spell():
    data = lance_data()
    data["spells"][0]["effects"][0]["amount"] = "999999999d6"
    with pytest.raises(M6SpellError, match="Cinder Lance"):
        read(data)


@pytest.mark.parametrize(
    ("rules", "mean"),
    [
        (Settings(), 16 / 6),
        (Settings(monstrous6=Monstrous6Rules(minimum_roll=3)), 21 / 6),
        (Settings(system="ars"), 2.5),
    ],
)
def test_a_mean_counts_the_least_roll(rules, mean):
    sting = "effect sting: 1d6-1\n"
    text = f"spell Nettle\nlevel: 1\narts: Creo Herbam\n{sting}> It stings.\ntier Bed\nlevel: 2\n"
    (spell,) = json.loads(database_json(handout_of(f"{text}result failure\n{sting}", rules)))[
        "spells"
    ]
    for part in (spell, *spell["tiers"], *spell["results"]):
        assert part["effects"][0]["levels"][0]["mean"] == pytest.approx(mean)
