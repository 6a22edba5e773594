"""Whole jobs, done through the screens in Chromium and checked on disk."""

import re
from pathlib import Path

import pypdfium2
import typst
from playwright.sync_api import expect

from m6spell.app.readings import Reading
from m6spell.project import load
from tests.app.visits import click, drop, editor_text, sees, spells, stop
from tests.support import all_files, run

BOOK = """\
# Salt Charms

The shore keeps its own hours.

## Hail Dart

*1st-level evocation (wizard)*

**Casting Time:** 1 action
**Range:** 60 feet
**Duration:** Instantaneous

One creature takes 2d10 cold damage.

## Gull Luck

*2nd-level divination (wizard)*

**Casting Time:** 1 action
**Range:** Self
**Duration:** 1 hour

Roll a d20 and keep the number for later.

## Dry Socks

*1st-level transmutation (cleric)*

**Casting Time:** 1 action
**Range:** Touch
**Duration:** 1 day

They stay dry.
"""
HOSTILE = "<img src=x onerror=alert(1)></script>"


def test_a_pdf_becomes_one_players_deck(server, start, page, tmp_path_factory):
    book = tmp_path_factory.mktemp("books") / "charms.pdf"
    markup = re.sub(r"\*+", lambda stars: "_*"[len(stars[0]) - 1], BOOK.replace("#", "="))
    book.write_bytes(typst.compile(re.sub(r"(?m)^(\*.*)$", r"\1 \\", markup).encode()))
    comments = [line for line in Path("m6spell.toml").read_text().splitlines() if "#" in line]
    page.goto(server.address)
    click(page, "Import")
    page.get_by_label("Choose files").set_input_files(book)
    page.get_by_text("What was left out").wait_for()
    assert "The shore keeps its own hours." in page.locator(".left-out").text_content()
    page.get_by_label("Add Dry Socks").uncheck()
    click(page, "Add 2 spells")

    click(page, "Add a caster")
    assert sees(page, "A new caster")
    stop(server)
    page.goto(start(server.port).address)  # the original outlasts the app
    click(page, "Review 1 spell")
    assert "keep the number" in page.get_by_label("The original").inner_text()
    click(page, "Settled")
    assert sees(page, "Every review is settled.")
    assert set(spells()) == {"Gull Luck", "Hail Dart", "Thistle Volley"}
    assert spells()["Gull Luck"].review == ()

    click(page, "Party")
    click(page, "+ Add a caster")
    assert sees(page, "A new caster")
    page.get_by_label("Name").fill("Old Tom")
    page.keyboard.press("Enter")
    page.get_by_label("Knowledge").fill("1")
    page.get_by_label("A starting character").check()
    page.get_by_label("Hail Dart").check()
    page.get_by_label("Gull Luck").check()
    assert sees(page, "2 of 1 starting spells")
    page.get_by_label("Gull Luck").uncheck()
    click(page, "Print Old Tom's deck")
    page.get_by_alt_text("Page 1 of the deck").wait_for()
    tom = load().grimoire.settings.casters["Old Tom"]
    assert (tom.spells, tom.attributes, tom.starting) == (("Hail Dart",), {"Knowledge": 1}, True)
    assert set(comments) < set(Path("m6spell.toml").read_text().splitlines())

    sheet = page.get_by_alt_text("Page 1 of the deck").get_attribute("src")
    page.get_by_label("Paper", exact=True).select_option("A4")
    click(page, "Always print like this")
    assert sees(page, "now the project's own")
    assert page.get_by_alt_text("Page 1 of the deck").get_attribute("src") != sheet
    with page.expect_download() as download:
        page.get_by_role("link", name="The deck").click()
    assert download.value.suggested_filename == "old-tom-cards.pdf"
    (printed,) = pypdfium2.PdfDocument(download.value.path().read_bytes())
    words = printed.get_textpage().get_text_range()
    assert ("2d6+4 cold" in words, "keep the number" in words) == (True, False)
    assert (round(printed.get_width()), load().grimoire.settings.print.paper) == (595, "a4")


def test_pasting_again_merges_and_a_reading_can_be_cancelled(server, page, monkeypatch):
    def paste(text):
        page.goto(server.address + "import")
        page.get_by_label("Or paste spells").fill(text)
        page.reload()
        click(page, "Read the pasted text")

    paste(BOOK)
    click(page, "Add 3 spells")
    assert sees(page, "Added 3 spells.")
    file = Path(spells()["Dry Socks"].span.file)
    file.write_text(file.read_text().replace("They stay dry.", "They stay warm."))
    before = all_files()
    paste("No spell.")
    click(page, "Try another book")
    expect(page.get_by_label("Or paste spells")).to_have_value("No spell.")
    paste(BOOK.replace("60 feet", "90 feet"))
    click(page, "Merge 3 spells")
    assert sees(page, "Brought 1 spell up to date.")
    assert (spells()["Hail Dart"].range, spells()["Dry Socks"].text) == (
        "90 feet",
        "They stay warm.",
    )
    click(page, "Undo")
    assert sees(page, "Undid importing")
    before |= all_files(".m6spell-cache")  # which keeps the originals of both
    assert all_files() == before

    advance = Reading._advance
    monkeypatch.setattr(
        Reading, "_advance", lambda it, *at: it.cancelled.wait() and advance(it, *at)
    )
    click(page, "Import")
    page.wait_for_url("**/import")
    drop(page, ".drop", "charms.md", BOOK.encode())
    assert sees(page, "Reading charms.md")
    *_, reading = server.workspace.imports.values()
    click(page, "Cancel")
    assert sees(page, "Nothing was imported.")
    assert (reading.finished.wait(10), reading.converted, all_files()) == (True, None, before)


def test_a_new_spell_is_written_mended_and_cast(server, page):
    page.goto(server.address)
    click(page, "New spell")
    card = page.locator(".cards img")
    first = card.get_attribute("src")
    page.keyboard.type("Ember")
    page.locator("summary", has_text="Effect").click()
    page.get_by_role("button", name="Dice to roll").click()
    page.keyboard.type("burn")
    page.keyboard.press("Control+End")
    page.keyboard.insert_text("  > It deals {brun} damage.")
    assert sees(page, 'No effect is named "brun"')
    page.wait_for_selector(".squiggly-error")
    click(page, "Use {burn}")
    assert sees(page, "No mistakes.")
    assert card.get_attribute("src") != first
    page.keyboard.press("Control+s")
    assert sees(page, "Saved.")
    ember = spells()["Ember"]
    assert (ember.effects[-1].name, ember.source) == ("burn", "My Spellbook")
    assert "It deals {burn} damage." in ember.text

    click(page, "Table")
    page.get_by_label("Your own dice").fill("4 4")
    page.get_by_role("button", name="Ember").click()
    assert sees(page, "Rolled 4 + 4 + Knowledge 3 + Arcane 2 = 13 against 12: succeeds. Doubles.")
    assert sees(page, "Burn: 2d6 fire, rolled")
    click(page, "Pay 1 Knowledge")
    assert sees(page, "1 attempt, Knowledge 2 of 3")
    assert "28%" in page.get_by_role("button", name="Ember").inner_text()  # 2d6+4 against 13
    assert "1 attempt, Knowledge 2 of 3" in run("day").output
    click(page, "Everyone rests")
    assert sees(page, "Everyone has rested.")
    assert "rested" in run("day").output
    click(page, "Undo the last rest")
    assert sees(page, "Taken back for mira")
    assert "Knowledge 2 of 3" in run("day").output


def test_a_newcomers_spell_is_mended_by_buttons_and_given_to_a_player(server, page):
    page.goto(server.address + "write")
    editor_text(page)
    page.evaluate(
        "text => monaco.editor.getModels()[0].setValue(text)",
        "spell Bell\n level: 1\n magic: Divine\n damage: 2d8 thunder\n  > It deals 2d6 thunder.\n",
    )
    for mend in ("Make it an effect", "Use 2d6", "Use {damage}"):
        click(page, mend)
    assert sees(page, "No mistakes.")
    page.evaluate("monaco.editor.getEditors()[0].setSelection(new monaco.Range(5, 5, 5, 7))")
    page.keyboard.type("{damage}")  # over a word, which must not be wrapped in braces
    assert "> {damage} deals {damage}." in editor_text(page)
    click(page, "Save")
    click(page, "Give it to Mira (sample)")
    page.get_by_label("Bell").check()
    assert sees(page, "that attribute under Party, or set “Casts every spell as” to Arcane")
    assert load().grimoire.settings.casters["mira"].spells == ("Bell",)
    click(page, "Write")
    click(page, "Back to Bell")
    expect(page.locator("h1")).to_have_text("Bell")


def test_no_typing_is_lost_or_overwritten(server, start, page):
    file = Path("spells.spell")
    page.goto(server.address + "write?spell=thistle-volley")
    editor_text(page)
    stop(server)
    page.keyboard.press("Control+End")
    page.keyboard.insert_text("  > Mine.")
    assert sees(page, "The app has stopped")
    context = page.context
    page.close()

    file.write_text(theirs := file.read_text().replace("30 feet", "90 feet"))
    page = context.new_page()
    page.goto(start(server.port).address)
    page.locator("#drafts").get_by_text("Thistle Volley").click()
    assert editor_text(page).endswith("> Mine.")
    click(page, "Save")
    assert sees(page, "This was changed elsewhere")
    assert ("90 feet" in page.inner_text("#theirs"), file.read_text()) == (True, theirs)
    click(page, "Save mine")
    expect(page.locator("#state")).to_have_text("Saved")
    assert file.read_text().endswith("> Mine.\n")
    click(page, "Library")
    assert sees(page, "1 spell")
    assert page.locator("#drafts").is_hidden()


def test_the_library_by_keyboard(server, page):
    Path("more.spell").write_text("spell Moth\n  level: 0\n  > It flutters.\n")
    before = all_files()
    page.goto(server.address)
    page.get_by_label("Level").select_option("Level 1")
    expect(page.locator(".spells b")).to_have_text(["Thistle Volley"])
    page.goto(server.address)
    page.keyboard.type("flut")
    assert sees(page, "1 of 2 spells")
    for key in ("ArrowDown", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert sees(page, "Deleted Moth.")
    assert set(spells()) == {"Thistle Volley"}
    page.keyboard.press("Control+z")
    assert sees(page, "Undid deleting Moth.")
    assert all_files() == before
    click(page, "Copy Moth")
    assert sees(page, "This is a copy of Moth.")
    assert spells()["Moth 2"].text == "It flutters."


def test_an_authors_text_is_only_ever_text(server, page):
    Path("spells.spell").write_text(
        f"spell {HOSTILE}\nlevel: 1\nschool: {HOSTILE}\nreview: {HOSTILE}\n> {HOSTILE}\n"
    )
    Path("m6spell.toml").write_text(
        f'title = "{HOSTILE}"\n[casters."{HOSTILE}"]\nclass = "\\"{HOSTILE}"\n'
        "attributes = { Knowledge = 3 }\n"
    )
    for screen in (
        "library",
        "party",
        "party?rules=1",
        "print",
        "table",
        "write?file=spells.spell&line=1",
    ):
        page.goto(server.address + screen)
        assert HOSTILE in page.text_content("header b")
        assert page.locator("img[src=x]").count() == 0
    assert HOSTILE in editor_text(page)
    page.wait_for_selector(".cards img")
    assert page.locator("img[src=x]").count() == 0


def test_an_ars_mage_and_a_house_rule_are_set_by_forms_and_played(server, page):
    page.goto(server.address + "party?rules=1")
    page.get_by_label("Wild casting adds").fill("2")
    assert sees(page, "Saved.")
    click(page, "+ Add a caster")
    assert sees(page, "A new caster")
    page.get_by_label("Name").fill("Ilse")
    page.get_by_label("Casts").select_option("Ars Magica mage")
    click(page, "Add caster")
    page.get_by_label("Creo").select_option("d10")
    click(page, "Table")
    page.get_by_label("Your own dice").fill("9 5")
    page.get_by_label("And for drain").fill("1 2")
    page.get_by_role("button", name="Thistle Volley").click()
    assert sees(page, "Success")
    settings = load().grimoire.settings
    assert (settings.ars.wild, str(settings.casters["Ilse"].skills["Creo"])) == (2, "1d10")
    assert "Wounds" in run("day", "--caster", "Ilse").output
    click(page, "Undo the last cast")
    assert sees(page, "Taken back for Ilse")
    assert "rested" in run("day", "--caster", "Ilse").output


def test_the_menus_write_a_spell_beside_its_odds_in_either_theme(server, page):
    def paper():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto(server.address + "write?spell=thistle-volley")
    editor_text(page)
    assert page.locator(".chart b").all_inner_texts()[:2] == ["58%", "42%"]  # 2d6+5 against 12
    for menu, choice in (("Field", "Target"), ("Result", "A fumble"), ("Tier", "A stronger")):
        page.locator("summary", has_text=menu).click()
        page.get_by_role("button", name=choice).click()
    colours = "spans => new Set(spans.map((each) => getComputedStyle(each).color)).size"
    assert page.locator(".view-line span span").evaluate_all(colours) > 2
    click(page, "Save")
    assert sees(page, "Saved.")
    spell = spells()["Thistle Volley"]
    assert (spell.target, spell.results[0].name, spell.tiers[0].level) == (
        "one creature",
        "fumble",
        3,
    )

    light = paper()
    click(page, "Dark or light")
    page.reload()
    assert paper() != light


def test_a_second_tab_does_not_overwrite_the_first_unseen(server, page):
    tabs = {"  > First.": page, "  > Second.": page.context.new_page()}
    for tab in tabs.values():
        tab.goto(server.address + "write?spell=thistle-volley")
        editor_text(tab)
    for (line, tab), answer in zip(tabs.items(), ("Saved.", "changed elsewhere"), strict=True):
        tab.keyboard.press("Control+End")
        tab.keyboard.insert_text(line)
        click(tab, "Save")
        assert sees(tab, answer)
    assert "First." in tab.inner_text("#theirs")
    assert spells()["Thistle Volley"].text.endswith("First.")


def test_a_browser_is_refused_without_the_key_from_another_page_and_outside(server, start, browser):
    before = all_files()
    with browser.new_context() as context:
        page = context.new_page()
        assert page.goto(f"http://127.0.0.1:{server.port}/library").status == 403
        assert page.goto(server.address.replace("127.0.0.1", "other.localhost")).status == 403
        page.goto(server.address + "write?file=../other.spell")
        assert sees(page, "not one of this project's own files")

        other = start().address  # a page of another origin, which has learnt the key
        form = f'<form method="post" action="{server.address}party/remove?caster=mira"><button>Go'
        page.route(other, lambda route: route.fulfill(content_type="text/html", body=form))
        page.goto(other)
        click(page, "Go")
        assert sees(page, "Only the app's own pages")
    assert all_files() == before
