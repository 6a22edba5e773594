import json

import pytest

from m6spell.convert.vendors.foundry_text import worked_out
from tests.convert.reading import block_of, class_levels, names, places, reading_of, text_of

OLD = {
    "description": {"value": "<p>Sparks fill the cone.</p>"},
    "source": "Spells of the Fens pg. 12",
    "activation": {"type": "reaction", "cost": 1, "condition": "Which you take when you slip"},
    "duration": {"value": "@item.level * 5", "units": "minute"},
    "target": {"value": 15, "units": "ft", "type": "cone"},
    "range": {"value": None, "units": "self"},
    "damage": {"parts": [["2d10 + @mod", "fire"]]},
    "save": {"ability": "dex"},
    "level": 2,
    "school": "evo",
    "components": {"vocal": True, "somatic": False, "material": True, "concentration": True},
    "materials": {"value": "flint"},
}


def item(system, name="Spark Fan", key="system", kind="spell"):
    return {"_id": "a1", "name": name, "type": kind, key: system}


def described(html):
    return block_of(item({**OLD, "description": {"value": f"<p>{html}</p>"}}))


@pytest.mark.parametrize("key", ["system", "data"])
def test_old_data_model(key):
    block = block_of(item(OLD, key=key))
    assert block.fields == {
        "school": "evocation",
        "time": "1 reaction, which you take when you slip",
        "range": "Self",
        "area": "15-foot cone",
        "duration": "10 minutes",
        "components": "V, M (flint)",
        "save": "Dexterity",
    }
    assert block.stats[0].value == "2d10 + your spellcasting ability modifier fire"
    assert (block.level, block.concentration, block.book) == (2, True, "Spells of the Fens")


def test_new_data_model_in_yaml():
    block = block_of("""
        name: Marsh Light
        system:
          description:
            value: >-
              <p>[[lookup @labels.description.affects capitalize]] in a
              [[lookup @labels.description.template]] takes [[/damage]] damage.</p>
              <section class="secret"><p><strong>Foundry Note</strong></p><p>Click.</p></section>
          activation: {type: bonus, value: null}
          duration: {value: '', units: inst}
          range: {value: '1000', units: ft}
          target:
            affects: {type: creature, count: ''}
            template: {type: sphere, size: 10 * @item.level, units: ft}
          level: 1
          school: ill
          properties: [somatic, ritual]
          activities:
            a1:
              damage:
                parts:
                  - {number: 2, denomination: 8, bonus: '', types: [radiant]}
        type: spell
    """)
    assert text_of(block) == "Each creature in a 10-foot-radius sphere takes 2d8 radiant damage."
    assert block.fields["time"] == "1 bonus action"
    assert block.fields["range"] == "1,000 feet"
    assert (block.fields["components"], block.ritual) == ("S", True)


@pytest.mark.parametrize(
    ("enricher", "words"),
    [
        ("[[/r 1d10 * 10 # Depth]] feet", "1d10 × 10 feet"),
        ("[[/r 2d4[fire]]]", "2d4 fire"),
        ("[[/r 1d100cs&lt;26]]{25 percent}", "25 percent"),
        ("[[/damage (@item.level + 1)d8 type=cold]] damage", "3d8 Cold damage"),
        ("[[/damage 2d6 fire average]]", "2d6 Fire"),
        ("[[/heal 2d4 temp]]", "2d4 temporary hit points"),
        ("[[/save dex 15 format=long]]", "DC 15 Dexterity saving throw"),
        ("[[/save ability=wis dc=@attributes.spell.dc]] saving throw", "Wisdom saving throw"),
        ("[[/check skill=ath]] check", "Strength (Athletics) check"),
        ("&amp;Reference[heavilyobscured apply=false]", "Heavily Obscured"),
        ("&Reference[condition=prone]", "Prone"),
        ("@UUID[Compendium.x.y.Item.abcdefghijklmnop]{Mend}", "Mend"),
        ("@Compendium[x.spells.Dry Socks]", "Dry Socks"),
        ("More. [[2 + @item.level]]{Level [[lookup @item.level]] darts}", "More."),
        ("{@dice 1d6} rounds", "1d6 rounds"),
        ("write to me@fen[sic]", "write to me@fen[sic]"),
    ],
)
def test_enrichers_become_their_words(enricher, words):
    block = described(enricher)
    assert (text_of(block), block.review) == (words, ())


@pytest.mark.parametrize(
    ("enricher", "review"),
    [
        ("@Embed[Compendium.x.RollTable.abc rollable]{Moods}", 'the table "Moods" outside'),
        ("Roll on @RollTable[abc]{Moods}.", 'the table "Moods" outside'),
        ("[[/r @flags.x.count]]", "Only Foundry can work out"),
    ],
)
def test_what_is_kept_elsewhere_gets_a_review(enricher, review):
    assert review in described(enricher).review[0]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("@item.level < 9 ? 1 : 8", "1"),
        ("15 * pow(2, @scaling.increase)", "15"),
        ("floor(@item.level / 2)", "1"),
        ("1 / 0", "1 / 0"),
        ("9**9**9", "9××9××9"),
        ("exit()", "exit()"),
    ],
)
def test_formulas(formula, value):
    assert worked_out(formula, 3) == value


def test_a_pack_has_a_record_on_each_line_and_a_broken_one_costs_only_itself():
    lines = [json.dumps(item(OLD, name)) for name in "ABC"]
    folder = json.dumps({"name": "Level 1", "type": "Item", "_key": "!folders!x"})
    reading = reading_of("\n".join([lines[0], lines[1][:-30], folder, lines[2]]), "spells.db")
    assert (names(reading), places(reading)) == (["A", "C"], [("bad-json", 2)])
    assert ([block.span.line for block in reading.blocks], len(reading.left_out)) == ([1, 4], 1)


def test_an_actor_gives_its_spells():
    sword = item({"description": {"value": "Sharp."}}, "Sword", kind="weapon")
    actor = {**item({"hp": 3}, "Hag", kind="npc"), "items": [sword, item(OLD)]}
    assert names(reading_of(actor)) == ["Spark Fan"]


def test_basic_fantasy():
    system = {
        "description": "<p>Fog gathers.</p>",
        "class": {"value": "Magic-User", "label": "X.Class"},
        "duration": {"value": "", "label": "X.Duration"},
        "prepared": {"value": 1, "label": "X.Prepared"},
        "range": {"value": "30'", "label": "X.Range"},
        "spellLevel": {"value": 2, "label": "X.SpellLevel"},
    }
    block = block_of(item(system, "Fog*"))
    assert (block.name, block.game, block.reversible) == ("Fog", "osr", True)
    assert (class_levels(block), block.fields, block.stats) == (
        {"magic-user": 2},
        {"range": "30'"},
        (),
    )


def test_old_school_essentials():
    system = {"lvl": 1, "class": "Cleric", "range": "60’", "roll": "1d8", "save": "death"}
    block = block_of(item({**system, "description": "<p>It stings.</p>", "memorized": 0}))
    assert block.fields == {"range": "60’", "save": "death or poison"}
    assert [(stat.label, stat.value) for stat in block.stats] == [("Roll", "1d8")]


def test_shadowdark():
    system = {
        "class": ["Compendium.shadowdark.classes.Item.abcdefgh12345678"],
        "description": "<p>Fog gathers.</p>",
        "duration": {"type": "rounds", "value": "5"},
        "range": "doubleNear",
        "tier": 3,
    }
    block = block_of(item(system, kind="Spell"))
    assert (block.level, block.fields) == (3, {"duration": "5 rounds", "range": "double near"})
    assert "only by a code" in block.review[0]
