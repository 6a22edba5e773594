import pytest

from tests.convert.converting import spell_of
from tests.convert.reading import (
    block_of,
    blocks_of,
    class_levels,
    names,
    places,
    reading_of,
    text_of,
)

SINK = {"level": 2, "range": "50 feet", "duration": "1 turn", "description": "It sinks, slowly."}
NAMED = {"name": "Bog Sink", **SINK}
HEADER = "Name,Level,Range,Duration,Description"
ROW = 'Bog Sink,2,50 feet,1 turn,"It sinks, slowly."'
YAML = "name: Bog Sink\nlevel: 2\nrange: 50 feet\nduration: 1 turn\ndescription: It sinks, slowly."


@pytest.mark.parametrize(
    "content",
    [
        NAMED,
        [NAMED],
        {"Bog Sink": SINK},
        {"bog-sink": SINK},
        {"bog-sink": NAMED},
        {"data": {"spells": [{**NAMED, "id": 7, "slug": "bog-sink"}]}},
        {"title": "Bog Sink", "stats": {"Level": 2, "Range": "50 feet", "Duration": "1 turn"}}
        | {"text": ["It sinks, slowly."]},
        {**NAMED, "level": "2nd", "range": {"value": 50, "unit": "feet"}},
        YAML,
        YAML.replace(" ", "\xa0"),
        f"```yaml\n{YAML}\n```\n",
        {**NAMED, "name": "**Bog Sink**", "level": 2.0},
        "# My spells\nspells:\n  - " + YAML.replace("\n", "\n    "),
        "usual: &usual {range: 50 feet, duration: 1 turn}\n"
        "Bog Sink:\n  <<: *usual\n  level: 2\n  description: It sinks, slowly.",
        '<spells><spell name="Bog Sink" level="2"><range>50 feet</range><duration>1 turn</duration>'
        "<description><p>It sinks, slowly.</p></description></spell></spells>",
        '<book><spell name="Bog Sink" level="2" range="50 feet" duration="1 turn">'
        "It sinks, slowly.</spell></book>",
        f"{HEADER}\n{ROW}",
        f"My spells,,\n\n{HEADER}\n,,,,\n{ROW}\n{HEADER}\n",
        f"sep=,\n{HEADER.upper()},,\n{ROW},,",
        f"{HEADER}\n{ROW}".replace('"', ""),
        "Spell Name;Lvl;Range;Duration;Effect\nBog Sink;2;50 feet;1 turn;It sinks, slowly.",
        "#\tspell\tlvl\trange\tduration\ttext\n1\tBog Sink\t2\t50 feet\t1 turn\tIt sinks, slowly.",
        "Name|Range|Duration|Text\nLevel 2|||\nBog Sink|50 feet|1 turn|It sinks, slowly.",
    ],
)
def test_the_same_spell_however_it_is_kept(content):
    block = block_of(content)
    assert (block.name, block.level, text_of(block)) == ("Bog Sink", 2, "It sinks, slowly.")
    assert (block.fields, block.stats) == ({"range": "50 feet", "duration": "1 turn"}, ())


def test_keys_give_class_level_and_book():
    sink = {"name": "Sink", "range": "5'", "duration": "1 turn", "text": "Down."}
    book = {"title": "Fen Lore", "description": "Wet.", "spells": {"cleric": {"3": [sink]}}}
    block = block_of(book)
    assert (class_levels(block), block.book) == ({"cleric": 3}, "Fen Lore")


def test_nested_values_and_unknown_fields_are_kept():
    block = block_of(
        {
            **NAMED,
            "level": {"cleric": 2, "wizard": 3},
            "components": {"verbal": True, "somatic": False, "materials_needed": ["mud", "a reed"]},
            "higherLevels": "Deeper.",
            "manaCost": 4,
            "forbidden": False,
        }
    )
    assert class_levels(block) == {"cleric": 2, "wizard": 3}
    assert block.fields["components"] == "V, M (mud, a reed)"
    assert text_of(block).endswith("**At Higher Levels.** Deeper.")
    assert [(stat.label, stat.value) for stat in block.stats] == [("Mana Cost", "4")]


def test_columns_of_ticks():
    block = block_of("Name,Level,V,S,M,Ritual,Bard,Wizard,Text\nSink,1,x,,x,Y,,x,Down.")
    assert (block.fields["components"], block.ritual) == ("V, M", True)
    assert class_levels(block) == {"wizard": 1}


def test_ars_magica_columns():
    block = block_of(
        "Name,Technique,Form,Level,Range,Duration,Target,Description\n"
        "Still Water,Rego,Aquam,15,Voice,Sun,Part,It calms."
    )
    assert (block.game, block.ars_level) == ("ars", "15")
    assert (block.techniques, block.forms) == (("Rego",), ("Aquam",))


def test_a_list_with_no_levels():
    entries = {"Sink": "The ground swallows one creature.", "Rise": "It comes back up again."}
    assert [block.name for block in blocks_of(entries, "spells.json")] == ["Sink", "Rise"]
    assert block_of([{"name": "Sink", "description": "Down."}]).level is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("package.json", {"name": "fen", "description": "A module.", "version": "1.0"}),
        ("feats.json", [{"name": "Wader", "description": "You wade."}]),
        ("a.json", [{"name": "Hag", "hp": 9, "range": "5", "level": 3, "description": "Old."}]),
        ("a.json", {"name": "Hag", "actions": [{"name": "Claw", "desc": "It hurts."}]}),
        ("a.json", {"name": "Hag", "spells": [{"name": "Sink", "level": 1, "url": "/sink"}]}),
    ],
)
def test_other_things_are_no_spells(name, content):
    assert blocks_of(content, name) == ()


def test_a_row_knows_its_line_and_a_broken_one_costs_only_itself():
    rows = ['A,1,5,5,"One.\nTwo."', 'B,1,5,5,"Never closed', 'C,1,5,5,"Fine."', 'D,1,"a"b,5,x']
    reading = reading_of("\n".join([HEADER, *rows]))
    assert (names(reading), places(reading)) == (["A", "C", "D"], [("bad-spell", 4)])
    assert [block.span.line for block in reading.blocks] == [2, 5, 6]


@pytest.mark.parametrize("level", ["#DIV/0!", "2.5", "-1"])
def test_a_level_that_is_none_is_not_guessed_at(level):
    reading = reading_of(f"Name,Level,Text\nA,{level},Down.\nB,2.0,Fine.")
    assert ([block.level for block in reading.blocks], places(reading)) == ([2], [("bad-spell", 2)])


def test_too_many_cells_are_not_guessed_at():
    reading = reading_of("Name,Text,Level\nA,One, two,1\nB,Fine.,1")
    assert (names(reading), places(reading)) == (["B"], [("bad-spell", 2)])


def test_the_parts_of_a_value_are_all_kept():
    time = {"amount": 1, "unit": "reaction", "condition": "when you slip"}
    block = block_of({**NAMED, "castingTime": time, "description": ["Down.", {"Wet": "Drip."}]})
    assert block.fields["time"] == "1 reaction, when you slip"
    assert text_of(block) == "Down.\n\n**Wet.** Drip."


def test_a_long_unknown_field_is_prose_unless_it_repeats_the_text():
    text, lore = "It sinks. " * 30, "Old tale. " * 30
    block = block_of({**NAMED, "description": text, "html": f"<p>{text}</p>", "lore": lore})
    assert (text_of(block), block.stats) == (f"{text.strip()}\n\n**Lore.** {lore.strip()}", ())


def test_fields_as_a_list_of_names_and_values():
    block = block_of("""
        <elements><element name="Sink" type="Spell" id="X"><supports>Druid</supports>
          <description type="formattedtext"><p>Down.</p></description>
          <setters><set name="level">2</set><set name="hasVerbalComponent">true</set>
            <set name="hasSomaticComponent">false</set><set name="isRitual">true</set></setters>
        </element></elements>
    """)
    assert (class_levels(block), block.ritual, text_of(block)) == ({"druid": 2}, True, "Down.")
    assert (block.fields, block.stats) == ({"components": "V"}, ())


def test_a_card_of_the_rpg_card_generator():
    lines = ["subtitle | 1st level evocation", "rule", "property | Range | Self", "fill | 2"]
    lines += [
        "text | Down <b>now</b>.",
        "bullet | a",
        "bullet | b",
        "section | Wet",
        "text | Drip.",
    ]
    block = block_of([{"count": 1, "title": "Sink", "contents": lines}])
    assert (block.level, block.fields) == (1, {"range": "Self", "school": "evocation"})
    assert text_of(block) == "Down **now**.\n\n- a\n- b\n\n**Wet.** Drip."


def test_heading_rows_give_class_and_level():
    levels = "".join(f"Level {level}\nSpell {level},Down.\n" for level in range(1, 7))
    blocks = blocks_of(f"Cleric spells\nName,Text\n{levels}Druid\n2nd level\nRise,Up.")
    assert [class_levels(block) for block in blocks[-2:]] == [{"cleric": 6}, {"druid": 2}]


def test_a_school_of_several_words_keeps_its_spaces():
    assert spell_of(school="Marsh necromancy").school == "marsh necromancy"
