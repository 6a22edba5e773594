"""Foundry's systems for games other than 5e."""

import pytest

from tests.convert.reading import block_of, class_levels, text_of

ARS = {
    "description": "<p>Fog gathers.</p>",
    "technique": {"value": "cr"},
    "form": {"value": "au"},
    "technique-req": {"re": True, "mu": False},
    "form-req": {"aq": True},
    "range": {"value": "voice"},
    "duration": {"value": "diam"},
    "target": {"value": "ind"},
    "baseLevel": 3,
    "targetSize": 1,
}
CASTING = {
    "activation": {"type": "standard", "cost": 1},
    "range": {"units": "medium"},
    "duration": {"value": "10 * @cl", "units": "minute", "dismiss": True},
    "save": {"description": "Will negates"},
    "area": "20-ft. radius",
}
D20 = {
    "shortDescription": "<p>Fog gathers.</p>",
    "school": "con",
    "sr": False,
    "components": {"verbal": True, "somatic": True, "material": True, "divineFocus": 2},
    "materials": {"value": "a sponge"},
}


def fog(system):
    return block_of({"_id": "a1", "name": "Fog", "type": "spell", "system": system})


def test_ars_magica_arts_and_parameters():
    block = fog(ARS)
    assert (block.game, block.techniques, block.forms) == (
        "ars",
        ("Creo", "Rego"),
        ("Auram", "Aquam"),
    )
    assert block.fields == {"range": "Voice", "duration": "Diameter", "target": "Individual"}
    assert block.origin == "Base 3, +2 Voice, +1 Diameter, +1 size"


@pytest.mark.parametrize(
    ("boxes", "level"),
    [
        ({}, "15"),
        ({"baseLevel": 10}, "30"),
        ({"baseLevel": 10, "targetSize": -5}, "4"),
        ({"ritual": True}, "20"),
        ({"general": True}, "General"),
        ({"range": {"value": "water-way"}, "level": 25}, "25"),
    ],
)
def test_ars_magica_level_comes_from_the_design(boxes, level):
    assert fog(ARS | boxes).ars_level == level


def test_ars_magica_level_is_not_guessed_from_an_unknown_range():
    block = fog(ARS | {"range": {"value": "water-way"}})
    assert (block.ars_level, block.level, block.origin) == (None, None, "Base 3")


@pytest.mark.parametrize(
    "boxes",
    [
        {"learnedAt": {"class": {"wizard": 2, "druid": 3}}, "actions": [CASTING]},
        {"learnedAt": {"class": [["Wizard", 2], ["Druid", 3]]}, **CASTING},
    ],
)
def test_third_edition_and_its_heir(boxes):
    block = fog(D20 | boxes)
    assert (block.game, class_levels(block)) == ("osr", {"wizard": 2, "druid": 3})
    assert block.fields == {
        "school": "conjuration",
        "time": "1 standard action",
        "components": "V, S, M/DF (a sponge)",
        "range": "Medium (100 ft. + 10 ft./level)",
        "area": "20-ft. radius",
        "duration": "10 minutes/level (D)",
        "save": "Will negates",
    }
    assert [(stat.label, stat.value) for stat in block.stats] == [("Spell Resistance", "no")]


def test_a_system_that_counts_actions():
    block = fog(
        {
            "description": {"value": "<p>Fog gathers.</p>"},
            "level": {"value": 2},
            "time": {"value": "2"},
            "traits": {"value": ["water"]},
            "defense": {"save": {"statistic": "reflex", "basic": True}},
        }
    )
    assert block.fields == {"time": "2 actions", "save": "basic Reflex"}


def test_rules_kept_outside_the_description_join_the_text():
    mishap = "The fog turns on you" + ", and on your friends" * 10 + "."
    block = fog({"description": "<p>Fog gathers.</p>", "tier": 1, "mishap": mishap})
    assert text_of(block) == f"Fog gathers.\n\n**Mishap.** {mishap}"
