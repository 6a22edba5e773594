"""Files as authors keep them and programs export them, each through the command."""

import json
from pathlib import Path

import pytest

from m6spell.model.templates import filled
from m6spell.rules.design import design_of
from tests.support import grimoire_of, run

CASES = Path(__file__).parent / "cases"


def converted(path):
    result = run("convert", CASES / path)
    assert result.exit_code == 0, result.stderr
    return {spell.name: filled(spell) for spell in grimoire_of(result.stdout).spells}


def levels(spells):
    return {name: spell.level for name, spell in spells.items()}


def stats(spell):
    return {stat.label: stat.value for stat in spell.stats}


def pandoc_case(*values):
    return pytest.param(*values, marks=pytest.mark.pandoc)


# Each spell's level and whole text
WHOLE = [
    ("layouts/hash-line.txt", {"Reed Snare": (2, "Reeds bind your foes.\n\n\\# of targets: 3\n\n"
                                                 "Each takes 2d6 damage and cannot move.")}),
    ("layouts/angle.json", {"Command": (1, "Shout <name> and *run*. If STR<DEX it falls, and if "
                                           "DEX>CON it flies.")}),
    ("layouts/continued-row.csv", {
        "Bog Sink": (1, "The ground swallows a foe.\n\nIt takes 2d6 damage each round."),
        "Reed Snare": (2, "Reeds bind a foe.")}),
    ("layouts/duplicate-key.json", {"Light (cleric)": (1, "The cleric one."),
                                    "Light (wizard)": (2, "The wizard one.")}),
    ("layouts/decimal-level.csv", {"Bog Sink": (3, "The ground swallows a foe."),
                                   "Reed Snare": (2, "Reeds bind a foe.")}),
    ("layouts/second-header.csv", {"Bog Sink": (1, "Sinks."), "Reed Snare": (2, "Binds.")}),
    ("layouts/toml-front-matter-note-taken-as-name.md", {"Shanty of Slack Ropes": (
        2, "*Only sailors can learn this*\n\nEvery knot within range comes undone.")}),
    ("layouts/mkdocs-heading-in-list-item.md", {
        "Candle Count": (1, "You know how long each flame in range will last."),
        "Wax Seal": (2, "One jar cannot be opened.")}),
    ("layouts/homebrewery-level-line-with-style.md", {
        "Kettle Scream": (3, "*The pot has opinions.*\n\nA whistle deafens one creature."),
        "Slow Steep": (5, "*Patience, by force.*\n\nOne creature waits politely.")}),
    ("layouts/html-next-list-item-glued-on.html", {
        "Stilt Legs": (1, "Your legs grow long enough to wade a river."),
        "Slick Coat": (2, "Cold water cannot chill one creature.")}),
    ("layouts/mojibake-bullets.json", {
        "Pantry Trick": (0, "Choose one:\n\n- You ripen a pear.\n"
                            "- You chill a jug that isn’t held."),
        "Crumb Trail": (1, "You see a creature’s crumbs glow.")}),
    ("layouts/dungeon-world-xml-one-root-spell.xml", {
        "Oil": (0, "One hinge you touch stops squeaking."),
        "Wind Up": (3, "A toy walks where you point and reports what it bumped into."),
        "Shear Pin": (3, "One machine you can see breaks in a way that is easy to mend.")}),
    pandoc_case("layouts/latex-dndspellheader.tex", {
        "Inkburst": (1, "Black ink sprays from your sleeve and stains all that it touches."),
        "Blotting Hand": (4, "Your palm soaks up one written ward.")}),
    ("exports/5etools-spells-and-gear.json", {
        "Bog Sink": (2, "The ground swallows one creature.")}),
    ("exports/rpg-cards-mixed.json", {"Bog Sink": (
        2, "The ground swallows one creature.\n\n| d4 | Depth |\n| --- | --- |\n| 1 | Ankle |\n"
           "| 2 | Knee |")}),
    ("other-things.md", {"Reed Snare": (2, "Reeds bind a foe."),
                         "Bog Sink": (1, "The ground swallows a foe.")}),
]  # fmt: skip


@pytest.mark.parametrize(("path", "right"), WHOLE)
def test_the_spells_are_whole_and_nothing_else_is_one(path, right):
    assert {name: (each.level, each.text) for name, each in converted(path).items()} == right


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("table-short-description-dropped.md", "Dry Boots, Gull Call, Low Tide, Tar Thumb"),
        ("mork-borg-scroll-list.md", "Grey Milk, Teeth of the Well, The Ninth Nail"),
    ],
)
def test_lists_with_no_fields(path, names):
    assert ", ".join(converted(f"layouts/{path}")) == names


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("exports/fightclub-items-spells.xml", "no-spells"),
        ("exports/bad-ampersand.xml", "bad-xml"),
        pandoc_case("layouts/typst-function-call.typ", "bad-document"),
    ],
)
def test_files_that_give_no_spell(path, code):
    result = run("convert", CASES / path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"error[{code}]" in result.stderr


def test_a_note_on_the_level_gives_a_class_its_own():
    (spell,) = converted("layouts/level-note.csv").values()
    assert ({x.name: x.level for x in spell.classes}, spell.tags) == ({"wizard": 3, "druid": 1}, ())


def test_short_headers_and_ticks():
    guard, thatch, stone = converted("layouts/csv-short-headers-and-ticks.csv").values()
    assert (guard.components, guard.concentration) == ("V, S, M (a white feather)", True)
    assert "**At Higher Levels.** When" in guard.text
    assert (guard.stats, stone.components, stone.concentration) == ((), "V, S", False)
    assert (thatch.text, len(thatch.review)) == ("", 1)


def test_a_long_description_is_the_text():
    lure, mail = converted("layouts/yaml-long-description-label.yml").values()
    assert (mail.text[:17], lure.text[:8]) == ("Grey moths settle", "One lamp")


@pytest.mark.pandoc
def test_ranks_in_org_headings():
    spells = converted("layouts/org-mode-rank-in-heading.org")
    assert levels(spells) == {"Burr Toss": 0, "Smell Rain": 0, "Hedge Gate": 3}
    assert (spells["Burr Toss"].range, spells["Smell Rain"].area) == (
        "30 feet",
        "30-foot emanation",
    )


@pytest.mark.pandoc
def test_the_fields_of_the_latex_template():
    spell = converted("layouts/latex-dndspellheader.tex")["Inkburst"]
    assert (spell.time, spell.components) == ("1 action", "V, S, M (a quill)")
    assert [each.name for each in spell.classes] == ["wizard", "bard"]


def test_every_kind_of_5etools_entry():
    line, near, tags = converted("exports/5etools-schema.json").values()
    for words in ("+2 to hit", "1d6 mud damage", "Wrapped words.", "Mud save", "| Wet | Mire |"):
        assert words in line.text
    assert "10 feet wide" in f"{line.range} {line.area}"
    assert near.time == "special"
    assert "gone under +4 +3 +4 one die, foot," in tags.text


def test_pathfinder_2():
    burn, rite = converted("exports/pf2e.json").values()
    assert (burn.level, burn.magic[0].name, burn.time) == (0, "Divine", "1 to 3 actions")
    for words in ("2d6 persistent fire", "1 persistent acid", "DC 5 flat check", "20-foot burst"):
        assert words in burn.text
    assert burn.text.endswith("It may try difficulty 12 Athletics.")
    assert (burn.ritual, rite.ritual, stats(rite)["Secondary Casters"]) == (False, True, "2")


def test_foundrys_defaults_and_counters():
    def only(path):
        (spell,) = converted(f"exports/{path}").values()
        return spell

    assert stats(only("pf1-sr-default.json"))["Spell Resistance"] == "yes"
    assert only("ose.json").time is None
    assert [each.name for each in only("dnd5e-sourceItem.json").classes] == ["druid"]
    year = only("arm5e-ritual.json")
    assert (year.ritual, design_of(year).ars_level) == (True, 20)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("@Damage[(@item.rank)d6[sonic],(@item.rank)d6[cold]] damage", "3d6 sonic and 3d6 cold"),
        ("@Damage[(@item.rank+1)d6[acid]|options:area-damage] damage", "4d6 acid"),
        ("@Damage[(ceil(@item.level/2))[persistent,acid]] damage", "2 persistent acid"),
        ("@Damage[2d6[fire]]{searing} damage", "searing"),
        ("@Damage[2d6[fire]] fire damage", "2d6 fire"),
        ("[[/r (2d6+4)[fire] #Burning]] damage", "2d6+4 fire"),
        ("@Check[reflex|basic|against:spell] damage", "basic Reflex"),
        ("@Template[cone|distance:30] damage", "30-foot cone"),
    ],
)
def test_the_buttons_of_pathfinder_2(written, words):
    record = json.loads((CASES / "exports/pf2e.json").read_text())[1]
    record["system"] |= {"level": {"value": 3}, "description": {"value": f"<p>Mud: {written}.</p>"}}
    (spell,) = grimoire_of(run("convert", "-", input=json.dumps(record)).stdout).spells
    assert filled(spell).text == f"Mud: {words} damage."


def test_shadowdarks_effect_buttons_go_and_its_links_stay():
    link = "@UUID[Compendium.shadowdark.spell-effects.aaaaaaaaaaaaaaaa]"
    text = f"<p>Mud brings {link}{{Sleep}} on.</p><p>{link}{{Spell Effect: Mud}}</p>"
    system = {"description": text, "tier": 1, "class": ["Compendium.x.Item.oZWzXx1WRLg286zD"]}
    record = json.dumps({"name": "Mud", "type": "Spell", "system": system})
    (spell,) = grimoire_of(run("convert", "-", input=record).stdout).spells
    assert (spell.text, spell.classes[0].name) == ("Mud brings Sleep on.", "priest")


def test_homebrewerys_marks_go():
    sink, whistle = converted("exports/homebrewery-v3.md").values()
    assert sink.text.split("\n\n") == [
        "The ground swallows one creature for 2d6 damage in 10 ft².",
        "A centred line.",
        "Wet feet.",
        "The mud then dries.",
    ]
    assert "| 11th | 3d6 | louder |" in whistle.text
    assert sink.source == whistle.source == "Fen Lore"


def test_a_records_own_type_outranks_its_files_name(tmp_path):
    rows = "Name,Type,Range,Description\nSink,Spell,5 feet,It sinks.\nBow,Weapon,80,It twangs.\n"
    records = [
        {"name": "Sink", "type": "attack", "description": "It sinks."},
        {"name": "Rage", "type": "class feature", "level": 3, "description": "You rage."},
        {"name": "Pit", "category": "Trap", "save": "Dexterity", "description": "You fall."},
    ]
    for name, text in (("spells.csv", rows), ("spells.json", json.dumps(records))):
        (tmp_path / name).write_text(text)
        assert list(converted(tmp_path / name)) == ["Sink"]


def test_our_own_csv_is_recognised_also_after_a_spreadsheet_saved_it(project):
    assert run("build", "--format", "csv", "-o", "out").exit_code == 0
    ours = Path("out/spells.csv").read_text(encoding="utf-8-sig")
    for text in (ours, ours.replace('","', ";").replace('"', "", 2)):
        assert "error[already-converted]" in run("convert", "-", input=text).stderr
