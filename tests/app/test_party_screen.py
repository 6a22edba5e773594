"""Casters and house rules, through the screens."""

from pathlib import Path

from playwright.sync_api import expect

from m6spell.project import load
from tests.app.visits import at_rest, click, notice, sees
from tests.support import all_files, run

SETTINGS = Path("m6spell.toml")


def party():
    return load().grimoire.settings.casters


def test_a_day_follows_a_rename_and_not_a_name(server, page):
    SETTINGS.write_text(
        'system = "ars"\n[casters.Ilse]\nrole = "mage"\nattributes.Intelligence = "d6"\n'
        'skills = { Ars = "d6", Morph = "d6" }\n'
    )
    run("cast", "Thistle Volley", "--caster", "Ilse", "--roll", "1,2", "--drain-roll", "1,2")
    page.goto(server.address + "party")
    page.get_by_label("Name").fill("Ilse the Grey")
    click(page, "Rename")
    assert sees(page, "Renamed Ilse to Ilse the Grey.")
    assert "Wounds" in run("day", "--caster", "Ilse the Grey").output

    click(page, "Remove Ilse the Grey")
    assert sees(page, "A new caster")
    before = all_files()
    page.get_by_label("Name").fill("\x7f")
    click(page, "Add caster")
    expect(notice(page).locator(".problems .error")).to_contain_text("name")
    assert all_files() == before
    page.get_by_label("Name").fill("Ilse the Grey")
    click(page, "Add caster")
    assert sees(page, "has example numbers")
    click(page, "Table")
    expect(page.locator("#seat-1 small")).to_have_text("Rested")


def test_a_list_keeps_its_comments_and_a_number_is_never_deleted_by_a_slip(server, page):
    Path("more.spell").write_text("spell Moth\n  level: 0\n  > It flutters.\n")
    listed = 'spells = [\n  "Thistle Volley",  # from her aunt\n  # next: Moth\n  "Gone",\n]\n'
    SETTINGS.write_text(SETTINGS.read_text() + listed)
    page.goto(server.address + "party")
    click(page, "Take Gone off the list")
    assert sees(page, "Took Gone off the list.")
    assert party()["mira"].spells == ("Thistle Volley",)
    click(page, "Untick all")
    assert sees(page, "Changed the list.")
    assert not party()["mira"].spells
    assert all(each in SETTINGS.read_text() for each in ("# from her aunt", "# next: Moth"))

    page.route("**/party?*", lambda route: None)  # the list on the screen has not caught up
    page.get_by_label("Search").fill("moth")
    with page.expect_response("**/all-spells*"):
        click(page, "Tick all")
    assert party()["mira"].spells == ("Moth",)
    page.unroute_all(behavior="ignoreErrors")

    page.reload()
    page.get_by_label("Knowledge").press("End")
    page.keyboard.type("e")
    assert sees(page, "Knowledge needs a whole number")
    page.reload()
    at_rest(page)
    assert party()["mira"].attributes == {"Knowledge": 3}


def test_a_house_rule_that_stops_a_caster_says_why(server, page):
    page.goto(server.address + "party?rules=1")
    page.get_by_label("Arcane magic uses").fill("Craft")
    reason = "cannot cast Thistle Volley: it is Arcane magic, which needs Craft"
    expect(notice(page)).to_contain_text(reason)
    click(page, "Table")
    expect(page.locator("#found")).to_contain_text(reason)
    assert "no such spell" not in page.inner_text("#found")
