"""The steps of docs/start.md, for its test and for its pictures."""

from tests.app.visits import at_rest, click, sees, set_text
from tests.manual import blocks


def follow(page, address):
    """Pauses at each screen that the guide shows, and gives its picture's name."""
    (pasted,), (written,) = blocks("start.md", "text"), blocks("start.md", "spell-with-mistake")
    page.goto(address)
    click(page, "Import")
    page.get_by_label("Or paste spells").fill(pasted)
    click(page, "Read the pasted text")
    sees(page, "Add 1 spell")
    at_rest(page)
    yield "import"
    click(page, "Add 1 spell")

    click(page, "New spell")
    set_text(page, written)
    page.locator("#marks li", has_text="levle").get_by_role("button", name="level").click()
    page.wait_for_selector("#marks li:has-text('levle')", state="detached")
    click(page, "Save")
    page.wait_for_selector("#state:text-is('Saved')")  # "Not saved yet" has the word too

    click(page, "Party")
    click(page, "+ Add a caster")
    sees(page, "A new caster")
    page.get_by_label("Name").fill("Bram")
    click(page, "Add caster")
    for label, number in (("Knowledge", "3"), ("Arcane", "2")):
        page.get_by_role("spinbutton", name=label).fill(number)
        page.keyboard.press("Tab")
        at_rest(page)
    for spell in ("Hail Dart", "Second Breakfast"):
        page.get_by_role("checkbox", name=spell).check()
        at_rest(page)
    sees(page, "2 ticked")
    yield "party"

    click(page, "Print Bram's deck")
    sees(page, "Page 1 of")
    yield "print"
    with page.expect_download() as download:
        page.get_by_role("link", name="The deck").click()
    download.value.save_as("cards.pdf")

    click(page, "Table")
    page.get_by_role("link", name="Bram").first.click()
    sees(page, "Bram casts")
    page.get_by_role("button", name="Hail Dart").click()
    sees(page, "Undo the last cast")
    click(page, "Long rest")
    sees(page, "Undo the last rest")
