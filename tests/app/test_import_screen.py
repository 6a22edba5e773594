"""Importing through the screens: nothing is doubled, overwritten or forgotten."""

import re
from pathlib import Path

import typst
from playwright.sync_api import expect

from tests.app.visits import click, drop, names, notice, picture, sees, spells
from tests.support import all_files

SPELL = """\
## {}

*1st-level evocation (wizard)*

**Casting Time:** 1 action
**Range:** 60 feet
**Duration:** Instantaneous

{}

"""
TEXTS = {
    "Hail Dart": "A splinter of ice flies out, and one creature takes 2d10 cold damage.",
    "Gull Luck": "A gull follows you all day, and cries out before any stranger comes near.",
    "Dry Socks": "Whatever the weather, the wool on your feet stays as dry as a hayloft.",
    "Low Tide": "The water draws back a stone's throw, and leaves the sand firm enough to walk on.",
}
BOOK = "# Salt Charms\n\n" + "".join(SPELL.format(*each) for each in TEXTS.items())
SILVER = SPELL.format("Moonbeam", "A silver shaft falls from the sky, and burns for 1d10 damage.")
LANTERN = SPELL.format("Moonbeam", "Your lantern needs no oil tonight. Moths avoid it, as do owls.")


def paste(server, page, text):
    page.goto(server.address + "import")
    page.get_by_label("Or paste spells").fill(text)
    click(page, "Read the pasted text")


def row(page, name):
    return page.locator("#chosen li", has_text=name)


def test_a_book_dropped_again_under_another_name_is_merged_as_it_was_chosen(server, page):
    markup = re.sub(r"\*+", lambda stars: "_*"[len(stars[0]) - 1], BOOK.replace("#", "="))
    pdf = typst.compile(re.sub(r"(?m)^(\*.*)$", r"\1 \\", markup).encode())
    page.goto(server.address + "import")
    page.get_by_text("More options").click()
    page.get_by_label("The book's title").fill("Gran's Book")
    page.get_by_label("Keep the dice").check()
    drop(page, ".drop", "charms.pdf", pdf)
    page.get_by_label("Add Dry Socks").uncheck()
    click(page, "Add 3 spells")
    click(page, "Delete Low Tide")
    assert sees(page, "Deleted Low Tide.")
    before = Path(spells()["Hail Dart"].span.file).read_text()

    page.goto(server.address + "import")
    drop(page, ".drop", "charms_v2.pdf", pdf)
    expect(row(page, "Low Tide")).to_contain_text("Deleted")
    expect(row(page, "Dry Socks")).to_contain_text("Left out before")
    expect(page.get_by_label("Keep the dice")).to_be_checked()
    click(page, "Merge 2 spells")
    assert sees(page, "Left out 1 spell that you had deleted.")
    assert names() == ["Gull Luck", "Hail Dart", "Thistle Volley"]
    assert spells()["Hail Dart"].source == "Gran's Book"
    file = Path(spells()["Hail Dart"].span.file)
    assert (file.read_text(), "2d10" in before) == (before, True)


def test_a_pasted_namesake_is_kept_beside_and_a_deleted_spell_is_ticked_back(server, page):
    paste(server, page, SILVER)
    assert sees(page, "1 die changed")
    click(page, "Add 1 spell")
    assert sees(page, "Added 1 spell.")
    click(page, "Delete Moonbeam")
    assert sees(page, "Deleted Moonbeam.")
    paste(server, page, SILVER)
    expect(row(page, "Moonbeam")).to_contain_text("Deleted")
    page.get_by_label("Moonbeam").check()
    click(page, "Merge 1 spell")
    assert sees(page, "Brought back 1 spell")

    settings = Path("m6spell.toml")
    settings.write_text(settings.read_text() + 'spells = ["Moonbeam"]\n')
    paste(server, page, LANTERN)
    expect(row(page, "Moonbeam")).to_contain_text("Another has this name")
    click(page, "Add 1 spell")
    expect(notice(page)).to_contain_text(re.compile("mira", re.IGNORECASE))
    texts = "".join(file.read_text() for file in Path().glob("*.spell"))
    assert (names().count("Moonbeam"), "silver shaft" in texts, "lantern" in texts) == (
        2,
        True,
        True,
    )


def test_a_picture_and_too_long_a_name_get_their_reasons(server, page):
    page.goto(server.address + "import")
    drop(page, ".drop", "page.png", picture((40, 40)))
    assert sees(page, "OCR")
    page.goto(server.address + "import")
    drop(page, ".drop", "a" * 300 + ".md", ("Some words first.\n\n" + SILVER).encode())
    assert sees(page, "1 part left out")
    before = all_files()
    page.get_by_label("Save to the file").fill("a" * 300)
    click(page, "Add 1 spell")
    expect(notice(page)).to_contain_text("too long")
    assert all_files() == before
    page.reload()
    click(page, "Add 1 spell")
    assert sees(page, "Added 1 spell.")
