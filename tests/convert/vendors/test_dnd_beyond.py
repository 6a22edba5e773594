"""A D&D Beyond character: its spells, and none of its other definitions."""

import json

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.model.source import Source

NO_RANGE = {"origin": None, "rangeValue": None, "aoeType": None, "aoeValue": None}
WHIP = {
    "id": 7,
    "name": "Reed Whip",
    "level": 2,
    "school": "Evocation",
    "duration": {"durationInterval": 10, "durationUnit": "Minute", "durationType": "Concentration"},
    "activation": {"activationTime": 1, "activationType": 3},
    "range": {"origin": "Ranged", "rangeValue": 60, "aoeType": "Sphere", "aoeValue": 20},
    "description": "<p>Each creature there takes 2d8 slashing damage.</p>",
    "concentration": True,
    "ritual": False,
    "components": [1, 3],
    "componentsDescription": "a dry reed",
    "castingTimeDescription": "",
}


def spells_of(**changes):
    action = {"activationTime": 1, "activationType": 1}
    other = {"description": "<p>It hums.</p>", "activation": action}
    sling = {"name": "Sling", "type": "Sling", "range": 30, "weight": 1, "level": None, **other}
    character = {
        "name": "A marsh druid",
        "inventory": [{"definition": sling}],
        "feats": [{"definition": {"name": "Wader", **other}}],
        "classes": [{"classFeatures": [{"definition": {"name": "Reed Lore", **other}}]}],
        "actions": {"class": [{"name": "Wade", "range": NO_RANGE, **other}]},
        "classSpells": [{"spells": [{"definition": WHIP | changes, "prepared": True}]}],
    }
    return convert_sources([Source("character.json", json.dumps({"data": character}))]).value.spells


def test_codes_become_words():
    (spell,) = spells_of()
    assert (spell.level, spell.school, spell.time) == (2, "evocation", "1 bonus action")
    assert (spell.range, spell.area) == ("60 feet", "20-foot-radius sphere")
    assert (spell.duration, spell.concentration) == ("Up to 10 minutes", True)
    assert (spell.components, spell.stats, spell.review) == ("V, M (a dry reed)", (), ())


@pytest.mark.parametrize(
    ("changes", "field", "expected"),
    [
        ({"activation": {"activationTime": 10, "activationType": 6}}, "time", "10 minutes"),
        (
            {"activation": {"activationType": 4}, "castingTimeDescription": "when you sink"},
            "time",
            "1 reaction, when you sink",
        ),
        ({"range": NO_RANGE | {"origin": "Touch", "rangeValue": 0}}, "range", "Touch"),
        ({"duration": {"durationType": "Until Dispelled"}}, "duration", "Until dispelled"),
    ],
)
def test_other_codes(changes, field, expected):
    assert getattr(spells_of(**changes)[0], field) == expected
