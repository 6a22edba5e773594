import pytest

from tests.convert.reading import block_of, reading_of, text_of

SPELL = {
    "name": "Eel Skin",
    "source": "FN",
    "level": 1,
    "school": "T",
    "time": [{"number": 1, "unit": "action"}],
    "range": {"type": "point", "distance": {"type": "touch"}},
    "components": {"s": True, "m": "an {@item eel|FN}"},
    "duration": [{"type": "instant"}],
    "entries": ["Slick."],
}


def spell(**changes):
    return block_of({"spell": [{**SPELL, **changes}]})


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({}, "components", "S, M (an eel)"),
        ({}, "range", "Touch"),
        ({"range": {"type": "special"}}, "range", "Special"),
        (
            {"range": {"type": "point", "distance": {"type": "miles", "amount": 1}}},
            "range",
            "1 mile",
        ),
        (
            {"range": {"type": "radius", "distance": {"type": "feet", "amount": 10}}},
            "range",
            "Self (10-foot radius)",
        ),
        (
            {"time": [{"number": 1, "unit": "action"}, {"number": 8, "unit": "hour"}]},
            "time",
            "1 action or 8 hours",
        ),
        (
            {"time": [{"number": 1, "unit": "reaction", "condition": "when {@condition prone}"}]},
            "time",
            "1 reaction, when prone",
        ),
        (
            {"duration": [{"type": "permanent", "ends": ["dispel", "trigger"]}]},
            "duration",
            "Until dispelled or triggered",
        ),
    ],
)
def test_fields(changes, field, words):
    assert spell(**changes).fields[field] == words


@pytest.mark.parametrize(
    ("entry", "markdown"),
    [
        ("{@spell mend|FN|mending} or {@creature eel|FN}", "mending or eel"),
        ("{@b Mind {@i the {@dice 1d4|a d4}}}", "**Mind** ***the a d4***"),
        ("{@scaledamage 2d8|1-9|1d8}, {@dc 15}, {@chance 25|||Yes|No}", "1d8, DC 15, 25 percent"),
        ("{@atk ms,rs} {@hit 4}. {@h}5", "*Melee or Ranged Spell Attack:* +4. *Hit:* 5"),
        (
            "{@filter beasts|bestiary|type=beast} {@quickref Cover||3||half cover}",
            "beasts half cover",
        ),
        ("{@variantrule Sphere [Area of Effect]|FN|Sphere}", "Sphere"),
        ("{plain} * {@open", r"\{plain} * {@open"),
        ({"type": "entries", "name": "Wet", "entries": ["One.", "Two."]}, "**Wet.** One.\n\nTwo."),
        (
            {
                "type": "list",
                "items": [
                    {"type": "item", "name": "Dry:", "entries": ["One.", "Two."]},
                    {"type": "list", "items": ["Inner."]},
                ],
            },
            "- **Dry:** One.\n\n  Two.\n\n  - Inner.",
        ),
        (
            {
                "type": "table",
                "caption": "Moods",
                "colLabels": ["{@dice d10}", "Mood"],
                "rows": [
                    [{"type": "cell", "roll": {"min": 1, "max": 9, "pad": True}}, "Calm"],
                    {"type": "row", "row": [{"type": "cell", "roll": {"exact": 10}}, 5]},
                ],
                "footnotes": ["Daily."],
            },
            "**Moods**\n\n| d10 | Mood |\n| --- | --- |\n| 01–09 | Calm |\n| 10 | 5 |\n\nDaily.",
        ),
        ({"type": "quote", "entries": ["Squelch."], "by": "a hag"}, "Squelch.\n\n— a hag"),
        ({"type": "inline", "entries": ["See ", {"type": "link", "text": "eels"}]}, "See eels"),
        ({"type": "dice", "toRoll": [{"number": 2, "faces": 4, "modifier": 1}]}, "2d4 + 1"),
        ({"type": "inset", "entries": [{"type": "unheard of", "entry": "Kept."}]}, "Kept."),
    ],
)
def test_entries(entry, markdown):
    assert text_of(spell(entries=[entry])) == markdown


def test_a_creature_block_kept_elsewhere_gets_a_review():
    block = spell(entries=["It comes.", {"type": "statblock", "tag": "creature", "name": "Eel"}])
    assert '"Eel"' in block.review[0]


def test_a_copy_is_reported_and_other_things_are_skipped():
    copy = {"name": "Eel Skin II", "_copy": {"name": "Eel Skin"}}
    fluff = [{"name": "Eel Skin", "source": "FN", "entries": ["Old lore."]}]
    reading = reading_of(
        {"spell": [SPELL, copy], "spellFluff": fluff, "monster": [{"name": "Eel"}]}
    )
    assert (len(reading.blocks), len(reading.left_out)) == (1, 2)
    assert "kept elsewhere" in reading.diagnostics[0].message
