"""Casting through the screens."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.app.visits import address_in, ask, at_rest, click, notice, sees, slow_double_click
from tests.support import run

SALVE = """\
spell Salve
  level: 1
  effect healing: 2d6 + attribute, +1d6 per spell level
  effect span: 1 round per caster level
  > It heals {healing} and lasts {span}.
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
    page.get_by_text("Cast wild").click()
    for label, value in (("Difficulty", ""), ("Difficulty", "0"), ("Bonus", "500")):
        page.get_by_label("Difficulty", exact=True).fill("7")
        page.get_by_label(label, exact=True).fill(value)
        click(page, "Cast it")
        expect(notice(page)).to_contain_text(f"{label.lower()} is a whole number from")
        at_rest(page)
        click(page, "Close")
    assert casts("Ilse") == []
