"""Casting through the screens."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.app.visits import address_in, ask, at_rest, click, sees, slow_double_click
from tests.support import run

SALVE = """\
spell Salve
  level: 1
  effect healing: 2d6 + attribute, +1d6 per spell level
  effect span: 1 round per caster level
  > It heals {healing} and lasts {span}.
"""
KINDLE = """\
arts: Creo Ignem
range: Touch

spell Kindle
  base: 2
  > It lights.
  tier Dart
    base: 10
    range: Voice

spell Douse
  base: General
  > It goes out.
"""
MAGE = """\
[casters.ilse]
role = "mage"
attributes = { Intelligence = "d8" }
skills = { Creo = "d10", Ignem = "d8", Vim = "d6" }
"""


def casts(*caster):
    return json.loads(run("day", "--json", "--caster", *caster).stdout)["casts"]


def cast(page, name, dice):
    page.get_by_label("Your own dice").fill(dice)
    page.get_by_role("button", name=name).click()
    at_rest(page)


def test_after_paying_the_roll_and_the_text_have_one_amount(server, page):
    Path("spells.spell").write_text(SALVE)
    page.goto(server.address + "table")
    cast(page, "Salve", "4 4")
    click(page, "Pay 1 Knowledge")
    expect(page.locator(".offers")).to_contain_text("It heals 2d6+2 and lasts 5 rounds.")
    page.get_by_label("Cast at level").fill("2")
    cast(page, "Salve", "6 5")
    expect(page.locator(".working").first).to_contain_text("Healing: 3d6+2, rolled")
    expect(page.locator(".working").first).to_contain_text("Span: 5 rounds")
    expect(page.locator(".wording")).to_contain_text("It heals 3d6+2 and lasts 5 rounds.")


def test_a_cast_happens_once_in_sight_and_on_the_same_page(server, page):
    many = (f"spell Charm {number:02}\n  level: 1\n  > It works.\n" for number in range(47))
    Path("spells.spell").write_text("\n".join(many))
    page.goto(server.address + "table")
    click(page, "Next")
    for width, name in ((820, "Charm 46"), (1280, "Charm 45")):
        page.set_viewport_size({"width": width, "height": 700})
        page.get_by_label("Your own dice").fill("6 5")
        slow_double_click(page, page.get_by_role("button", name=name))
        expect(page.locator("#told")).to_contain_text(f"casts {name}")
        expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
        assert sees(page, "Page 2 of 2")
    assert casts("mira") == ["Charm 46: succeeds", "Charm 45: succeeds"]
    slow_double_click(page, page.locator("#undo"))
    assert casts("mira") == ["Charm 46: succeeds"]

    for start in ("table/cast", "table/undo"):
        address, form = address_in(server, "table", start), {"caster": "mira", "roll": "6 5"}
        assert [ask(server, address, form)[0] for _ in range(2)] == [204, 422]
    assert casts("mira") == ["Charm 46: succeeds"]


def test_a_number_that_is_missing_or_out_of_range_is_refused(server, page):
    ask(server, "party/add", {"name": "Ilse", "kind": "ars:mage"})
    page.goto(server.address + "table?caster=Ilse")
    click(page, "Cast wild")
    page.get_by_label("What it does").select_option("difficulty")
    at_rest(page)
    for label, value in (("Difficulty", ""), ("Difficulty", "0"), ("Bonus", "500")):
        page.get_by_label("Difficulty", exact=True).fill("7")
        page.get_by_label(label, exact=True).fill(value)
        expect(page.locator("#forecast")).to_contain_text(f"{label.lower()} is a whole number from")
        expect(page.locator("#cast")).to_be_disabled()
        form = {"caster": "Ilse", "effect": "difficulty", "difficulty": 7, label.lower(): value}
        status, said = ask(
            server, address_in(server, "table?caster=Ilse&wild=1", "table/cast"), form
        )
        assert (status, "is a whole number from" in said) == (422, True)
    assert casts("Ilse") == []


def with_a_mage():
    Path("spells.spell").write_text(KINDLE)
    Path("m6spell.toml").write_text(MAGE)


def chances(*asked):
    """As the command gives them, in the words of the Table."""
    said = run("cast", "--caster", "ilse", *asked).stdout
    run("cast", "--caster", "ilse", "--undo")
    return re.search("Chances: (.*)\\.", said)[1].replace(" of", "").split(", ")


def test_each_tier_shows_its_dice_and_risk_and_can_be_stretched(server, page):
    with_a_mage()
    page.goto(server.address + "party?caster=ilse")
    page.get_by_label("Life", exact=True).fill("6")
    assert sees(page, "Saved.")
    click(page, "Table")
    success, wounds, dying = chances("Dart")
    for words in ("d10 + d8 against 9", f"Drain d8 + d8: {wounds}, {dying}", success.split()[0]):
        expect(page.locator("#cast-kindle-1")).to_contain_text(words)

    click(page, "Stretch: Dart")
    page.get_by_label("Range").select_option("Sight")
    expect(page.locator("#forecast")).to_contain_text("Base 10, +3 Sight = Ars level 25")
    expect(page.locator(".figures li")).to_have_text(rested := chances("Dart", "--range", "Sight"))
    page.get_by_label("And for drain").fill("4 3")
    cast(page, "Cast it", "6 5")
    expect(page.locator(".verdict")).to_contain_text("11 against 11")
    expect(page.locator(".wounds")).to_have_text("4 Wounds of 6 life")
    expect(page.locator(".figures li")).to_have_text(hurt := chances("Dart", "--range", "Sight"))
    assert hurt[2] != rested[2]

    click(page, "Back to the spells")
    click(page, "Set its strength: Douse")
    page.get_by_label("Strength").fill("15")
    expect(page.locator("#forecast")).to_contain_text("Base 15, +1 Touch = Ars level 20")


def test_a_wild_casting_is_priced_from_a_guideline_and_then_cast(server, page):
    with_a_mage()
    page.goto(server.address + "table")
    click(page, "Cast wild")
    forge = page.locator("option", has_text="forge").get_attribute("value")
    page.get_by_label("What it does").select_option(forge)
    page.get_by_label("Range").select_option("Voice")
    page.get_by_text("Requisites").click()
    page.get_by_label("Vim", exact=True).check()
    for words in ("9 + 4 for wild casting = 13", "Roll d10 + d6 against 13, then d6 + d8"):
        expect(page.locator("#forecast")).to_contain_text(words)
    asked = ("--arts", "Creo Ignem Vim", "--base", "10", "--range", "Voice")
    expect(page.locator(".figures li")).to_have_text(chances(*asked))
    cast(page, "Cast it", "9 4")
    expect(page.locator("#told")).to_contain_text("3d6 fire damage, rolled")

    address = address_in(server, "table?wild=1", "table/cast")
    other_arts = {"caster": "ilse", "technique": "Perdo", "form": "Ignem", "effect": forge}
    assert ask(server, address, other_arts)[0] == 422
    assert casts("ilse") == ["Creo Ignem Vim: succeeds"]
