"""Designing a spell in Write, from its menus."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from m6spell.analysis.odds import tier_odds
from m6spell.app.design_menus import guideline_menu
from m6spell.project import load
from tests.app.visits import ask, click, editor_text, sees, set_text, spells, tried
from tests.convert.test_guidelines import TABLE

OWN = """\
spell Ember
  # Mine.
  arts: Creo Ignem Vim
  base: 5
  range: Voice
  effect burn: 2d6 fire
  > My own words, for {burn} damage.

  tier Flare
    level: 6
    magnitudes: +1 fancy
"""


def key_of(words, arts=("Creo", "Ignem")):
    return next(key for key, each in guideline_menu((), arts).items() if words in each.text)


def chosen(server, text, menu, value, line=1):
    form = {"file": "spells.spell", "text": text, "old": "", "defaults": "source: Mine\n"}
    answer = ask(server, "write/design", form | {"menu": menu, "value": value, "line": line})
    return json.loads(answer[1])["text"]


def test_a_fire_spell_gets_three_tiers_and_no_number_is_typed(server, page):
    ask(server, "party/add", {"name": "Ilse", "kind": "ars:mage"})
    page.goto(server.address + "write", wait_until="domcontentloaded")
    editor_text(page)
    page.keyboard.type("Ember")
    if not page.locator("#design").is_visible():
        click(page, "Design")
    page.get_by_label("Show for").select_option("Ilse")
    page.get_by_label("What it does").select_option(key_of("forge"))
    page.get_by_label("Range").select_option("Voice")
    result = page.locator("#design-result")
    expect(result).to_contain_text("Base 10, +2 Voice = Ars level 20")
    click(page, "Make a ladder of tiers")
    difficulties = result.locator("th[scope=row] + td")
    expect(difficulties).to_have_text(["5", "7", "9", "11"])
    expect(result).to_contain_text("Wounds")
    expect(page.locator(".balance .own")).to_have_count(4)

    page.get_by_label("The part to design").select_option(label="Lesser Ember")
    page.get_by_label("Target").select_option("Boundary")
    expect(difficulties).to_have_text(["5", "9", "11", "15"])
    click(page, "Save")
    assert sees(page, "Saved.")
    assert [tier.base for tier in spells()["Ember"].tiers] == [4, 5, 20]
    assert load().diagnostics == ()


@pytest.mark.parametrize(
    ("menu", "value", "line", "old", "new"),
    [
        ("range", "Sight", 1, "Voice", "Sight"),
        ("technique", "Rego", 7, "Creo", "Rego"),
        ("size", "1", 10, "level: 6\n    magnitudes: +1 fancy", "magnitudes: +1 fancy, +1 size"),
    ],
)
def test_a_menu_changes_only_its_own_lines(server, menu, value, line, old, new):
    assert chosen(server, OWN, menu, value, line) == OWN.replace(old, new)


def test_damage_follows_the_guideline_unless_it_is_the_authors(server):
    forge, stronger = key_of("forge"), OWN.replace("base: 5", "base: 10")
    assert chosen(server, OWN, "guideline", forge) == stronger.replace("2d6", "3d6")
    own = OWN.replace("2d6", "1d6+2")
    assert chosen(server, own, "guideline", forge) == stronger.replace("2d6", "1d6+2")


def test_a_level_stays_until_the_design_has_a_sum(server):
    text = "spell Glow\n  level: 4\n  range: 60 feet\n  > It glows.\n"
    text = chosen(server, text, "guideline", key_of("candle"))
    assert "level: 4" in text
    assert "Choose a range" in tried(server, text, design=1)["design"]
    assert chosen(server, text, "range", "Touch") == (
        "spell Glow\n  arts: Creo Ignem\n  base: 2\n  range: Touch\n  > It glows.\n"
    )


def test_a_ladder_for_a_fire_spell_is_all_fire_and_a_new_mage_can_cast_it(server):
    ask(server, "party/add", {"name": "Ilse", "kind": "ars:mage"})
    text = chosen(server, "spell Ember\n  range: Voice\n", "guideline", key_of("forge"))
    Path("spells.spell").write_text(chosen(server, text, "ladder", ""))
    ember, grimoire = spells()["Ember"], load().grimoire
    assert [(x.name, re.findall(r"\dd6", x.text), x.range) for x in ember.tiers] == [
        ("Least Ember", ["1d6"], "Voice"),
        ("Lesser Ember", ["2d6"], "Voice"),
        ("Greater Ember", ["5d6"], "Touch"),
    ]
    odds = tier_odds(ember, grimoire, grimoire.settings.casters["Ilse"])
    assert [row.success for row in odds.rows] == ["83%", "58%", "28%", "8%"]


def test_a_second_ladder_adds_nothing_and_the_next_spell_is_left_alone(server):
    after = "\nspell Ash\n  level: 0\n  > It settles.\n"
    once = chosen(server, OWN + after, "ladder", "")
    assert (once.startswith(OWN), once.endswith(after), once.count("tier ")) == (True, True, 4)
    assert not tried(server, once)["failed"]
    assert chosen(server, once, "ladder", "") == once


def test_a_summary_is_offered_to_a_spell_that_spills_over(server, page):
    Path("spells.spell").write_text(OWN)
    page.goto(server.address + "write?spell=ember")
    set_text(page, OWN.replace("My own words", "Words go on and on. " * 150))
    click(page, "Add a summary")
    page.keyboard.insert_text("It burns.")
    expect(page.locator(".cards img")).to_have_count(1)
    assert "  summary: It burns.\n  > Words" in editor_text(page)
    expect(page.get_by_role("button", name="Add a summary")).to_have_count(0)


def test_a_book_of_guidelines_alone_is_imported_into_the_menus(server, page):
    page.goto(server.address + "import")
    book = {"name": "hearth.md", "mimeType": "text/plain", "buffer": TABLE.encode()}
    page.locator("#files").set_input_files(book)
    click(page, "Add 4 guidelines")
    assert sees(page, "Took in 4 guidelines.")
    assert {each.source for each in load().grimoire.guidelines} == {"Hearth Lore"}
    assert "10: Fire a kiln" in tried(server, OWN, design=1)["design"]
