"""Each file in cases/ goes through the command, and what comes out through the compiler."""

from pathlib import Path

from m6spell.language.effects import write_effect
from m6spell.model.spell import Save
from m6spell.model.templates import filled
from tests.support import grimoire_of, run

CASES = Path(__file__).parent / "cases"


def converted(name):
    result = run("convert", CASES / name)
    assert result.exit_code == 0, result.stderr
    return {spell.name: filled(spell) for spell in grimoire_of(result.stdout).spells}


def effects(spell):
    return [write_effect(effect, spell.level).replace(" damage", "") for effect in spell.effects]


def test_homebrewery():
    spells = converted("homebrewery.md")
    assert list(spells) == ["Brine Lash", "Heron's Patience"]
    lash, patience = spells.values()
    assert (lash.level, lash.save) == (2, Save("Strength", "half"))
    assert effects(lash) == ["3d6+6 bludgeoning, +1d6+2 per spell level"]
    assert "It takes 3d6+6 bludgeoning damage on a failed save" in lash.text
    assert (patience.level, patience.ritual, patience.concentration) == (1, True, True)
    assert "a +2 bonus on Wisdom" in patience.text
    assert "take advantage of any reeds" in patience.text


def test_web_paste():
    (spell,) = converted("web-paste.txt").values()
    assert (spell.level, spell.school, spell.concentration) == (3, "illusion", True)
    assert spell.save.against == "Wisdom"
    assert "2d6 psychic damage" in spell.text
    assert spell.components == "V, S, M (a firefly in a jar)"
    rows = [line.split("|")[1].strip() for line in spell.text.split("\n") if "|" in line]
    assert rows == ["d66", "---", "11-23", "24-53", "54-62", "63-66"]


def test_card_generator():
    spells = converted("card-generator.csv")
    sting, socks = spells["Gnat Sting"], spells["Dry Socks"]
    assert sting.level == 0
    assert effects(sting) == ["1d6-1 piercing, +1d6-1 at caster level 5, 11, 17"]
    assert (socks.ritual, socks.components) == (True, "V, S, M (a pinch of talc)")
    assert 'has a +2 bonus on saving throws against "marsh foot".' in socks.text


def test_5etools():
    (spell,) = converted("5etools.json").values()
    assert (spell.level, spell.school, spell.time) == (3, "evocation", "1 bonus action")
    assert (spell.area, spell.concentration) == ("30-foot cone", True)
    assert effects(spell) == ["2d6+6 lightning, +1d6+3 per spell level", "1d6-1"]
    assert "a -2 penalty" in spell.text
    assert "stunned for 1d6-1 rounds" in spell.text
    assert "@" not in spell.text
    assert spell.source == "Spells of the Fens"


def test_first_edition():
    (spell,) = converted("first-edition.txt").values()
    assert (spell.level, [kind.name for kind in spell.magic]) == (2, ["Arcane"])
    assert spell.range.startswith("60 feet")
    assert (spell.area, spell.duration) == ("20-foot cube", "2d6-2 rounds")
    assert "1-4 hit dice" in spell.text
    assert "cough for 1d6 rounds" in spell.text
    assert (spell.save, spell.reverse.name) == (Save("poison", "negates"), "Clear Air")


def test_glog():
    (spell,) = converted("glog.md").values()
    assert (spell.techniques, spell.forms, spell.duration) == ((), (), "[dice] rounds")
    assert "[sum] damage" in spell.text
    assert any("[dice]" in review and "[sum]" in review for review in spell.review)
    assert any("no level" in review for review in spell.review)
