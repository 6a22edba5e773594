from m6spell.model.spell import Stat
from tests.convert.reading import blocks_of, class_levels, text_of
from tests.support import ROOT


def case(name):
    return blocks_of((ROOT / "tests/convert/cases" / name).read_text(encoding="utf-8"), name)


def test_homebrewery():
    lash, patience = case("homebrewery.md")
    assert (lash.name, lash.game, lash.level) == ("Brine Lash", "5e", 2)
    assert lash.fields["components"] == "V, S, M (a knotted reed)"
    assert "It takes 3d10 bludgeoning damage on a failed save" in text_of(lash)
    assert text_of(lash).endswith("for each slot level above 2nd.")
    assert (patience.name, patience.level, patience.ritual) == ("Heron's Patience", 1, True)
    assert patience.fields["duration"] == "Concentration, up to 1 hour"
    assert lash.book == patience.book == "Spells of the Salt Marsh"


def test_web_paste():
    (block,) = case("web-paste.txt")
    assert (block.name, block.game, block.level) == ("Bog Lantern", "5e", 3)
    assert block.fields == {
        "time": "1 Action",
        "range": "60 ft. (20 ft.)",
        "components": "V, S, M (a firefly in a jar)",
        "duration": "Concentration 1 Minute",
        "school": "illusion",
        "save": "WIS Save",
    }
    assert block.stats == (Stat("Damage/Effect", "Psychic"),)
    assert text_of(block).startswith("A pale light drifts")
    assert text_of(block).endswith("| 7 | It drops what it holds. |\n| 8 | It acts normally. |")


def test_first_edition():
    (block,) = case("first-edition.txt")
    assert (block.name, block.game, block.reversible) == ("Peat Smoke", "osr", True)
    assert class_levels(block) == {"magic-user": 2}
    assert block.fields == {
        "school": "evocation",
        "components": "V, S, M",
        "range": '6" + 1"/level',
        "time": "2 segments",
        "duration": "2-8 rounds",
        "save": "Neg.",
        "area": '2" cube',
    }
    assert text_of(block).startswith(
        "Thick smoke fills the area. Creatures having 1-4 hit dice must"
    )
    assert "\n" not in text_of(block)


def test_glog():
    (block,) = case("glog.md")
    assert (block.name, block.game, block.level) == ("Sink", "osr", None)
    assert block.fields == {"range": "50'", "target": "creature", "duration": "[dice] rounds"}
    assert text_of(block).endswith("for [sum] damage. Save negates.")
