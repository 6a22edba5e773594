import pytest

from tests.convert.reading import block_of, class_levels, names, reading_of, text_of

BITS = {
    "index": "peat-flare",
    "name": "Peat Flare",
    "desc": ["Fire fills a 20-foot-radius sphere.", "- It glows.", "- It smokes."],
    "higher_level": ["It burns longer."],
    "range": "60 feet",
    "components": ["V", "M"],
    "material": "A lump of peat.",
    "ritual": True,
    "duration": "Up to 1 minute",
    "concentration": True,
    "casting_time": "1 action",
    "level": 3,
    "area_of_effect": {"type": "sphere", "size": 20},
    "school": {"index": "evocation", "name": "Evocation", "url": "/x"},
    "classes": [{"index": "druid", "name": "Druid"}],
    "subclasses": [{"index": "bog", "name": "Bog"}],
}
OPEN5E_V2 = {
    "name": "Reed Step",
    "desc": "You step aside.",
    "level": 1,
    "school": "abjuration",
    "range_text": "Self",
    "range": 0,
    "casting_time": "reaction",
    "reaction_condition": "which you take when you slip",
    "verbal": True,
    "somatic": False,
    "material": True,
    "material_specified": "a reed",
    "duration": "instantaneous",
    "classes": ["fens_ranger"],
}


def test_5e_bits():
    block = block_of([BITS])
    assert (block.name, block.game, block.level) == ("Peat Flare", "5e", 3)
    assert block.fields == {
        "school": "evocation",
        "time": "1 action",
        "range": "60 feet",
        "area": "20-foot-radius sphere",
        "duration": "Up to 1 minute",
        "components": "V, M (a lump of peat)",
    }
    assert (block.ritual, block.concentration, block.tags) == (True, True, ("bog",))
    assert class_levels(block) == {"druid": None}
    assert text_of(block) == (
        "Fire fills a 20-foot-radius sphere.\n\n- It glows.\n- It smokes.\n\n"
        "**At Higher Levels.** It burns longer."
    )


def test_5e_bits_2024_has_one_description():
    record = {**BITS, "description": "One.\nTwo.", "higher_level": "Cantrip Upgrade. More."}
    del record["desc"]
    assert text_of(block_of(record)) == "One.\n\nTwo.\n\nCantrip Upgrade. More."


@pytest.mark.parametrize(
    ("shape", "size", "text", "area"),
    [
        ("line", 5, "A 100-foot-long, 5-foot-wide line.", None),
        ("line", 100, "A line 100 feet long.", "100-foot line"),
        ("cone", 40, "You dig a 40-foot square.", None),
        ("cone", 15, "All in the cone sneeze.", "15-foot cone"),
        ("sphere", 10, "A ward in a 10-foot radius.", "10-foot radius"),
    ],
)
def test_an_area_counts_only_if_the_text_bears_it_out(shape, size, text, area):
    record = {**BITS, "desc": [text], "area_of_effect": {"type": shape, "size": size}}
    assert block_of(record).fields.get("area") == area


def test_open5e_v1_page():
    record = {
        "slug": "dry-socks",
        "name": "Dry Socks",
        "desc": "As [mend](https://example.org/mend), for feet.",
        "range": "Touch",
        "components": "V, S",
        "material": "",
        "ritual": "yes",
        "duration": "8 hours",
        "concentration": "no",
        "casting_time": "1 minute",
        "level": "1st-level",
        "school": "Transmutation",
        "dnd_class": "Bard, Wizard",
        "archetype": "Cleric: Hearth",
        "document__title": "Spells of the Fens",
    }
    block = block_of({"count": 1, "next": None, "results": [record]})
    assert (block.level, block.ritual, block.concentration) == (1, True, False)
    assert (text_of(block), block.book) == ("As mend, for feet.", "Spells of the Fens")
    assert (list(class_levels(block)), block.tags) == (["bard", "wizard"], ("hearth",))


def test_open5e_v2_fixture_skips_other_models():
    option = {"model": "api_v2.spellcastingoption", "fields": {"range": "5", "desc": "x"}}
    reading = reading_of([{"model": "api_v2.spell", "pk": "x", "fields": OPEN5E_V2}, option])
    assert (names(reading), len(reading.left_out), reading.diagnostics) == (["Reed Step"], 1, ())
    block = reading.blocks[0]
    assert block.fields["time"] == "1 reaction, which you take when you slip"
    assert block.fields["components"] == "V, M (a reed)"
    assert list(class_levels(block)) == ["ranger"]


def test_open5e_v2_page():
    record = {
        **OPEN5E_V2,
        "casting_time": "10minutes",
        "reaction_condition": None,
        "school": {"name": "Abjuration", "key": "abjuration"},
        "classes": [{"name": "Ranger", "key": "fens_ranger"}],
        "document": {"name": "Spells of the Fens"},
    }
    block = block_of({"results": [record]})
    assert (block.fields["time"], block.fields["school"]) == ("10 minutes", "abjuration")
    assert (block.book, list(class_levels(block))) == ("Spells of the Fens", ["ranger"])


def test_a_bad_record_costs_only_itself():
    reading = reading_of([{**BITS, "level": "high"}, {**BITS, "name": None}, BITS])
    assert names(reading) == ["Peat Flare"]
    assert [each.message for each in reading.diagnostics] == [
        '"Peat Flare" was left out: its level, "high", is not a level',
        "this spell was left out: it has no name",
    ]
    assert reading.diagnostics[0].span.line == 2
