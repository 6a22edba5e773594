"""What the Print screen's menus show is what is downloaded."""

from pathlib import Path

import pypdfium2
from playwright.sync_api import expect

from m6spell.project import load
from tests.app.visits import click, notice, sees

LETTER, A4 = (612, 792), (595, 842)
SETTINGS = Path("m6spell.toml")


def downloaded(page, name="The deck"):
    """The file's name, the size of its first page in points, and its words."""
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    pdf = pypdfium2.PdfDocument(download.value.path().read_bytes())
    words = "".join(each.get_textpage().get_text_range() for each in pdf)
    return download.value.suggested_filename, tuple(map(round, pdf[0].get_size())), words


def choose(page, label, choice):
    page.get_by_label(label, exact=True).select_option(label=choice)


def test_the_menus_overrule_what_was_saved_and_a_preview_that_lags(server, page):
    Path("more.spell").write_text("spell Moth\n  level: 0\n  > It flutters.\n")
    text = SETTINGS.read_text().replace("[print]", "[print]\nreference_cards = false")
    SETTINGS.write_text(text.replace("[print]", '[print]\ncaster = "mira"\nlevel = "1-3"'))
    page.goto(server.address + "print")
    expect(page.get_by_label("Level").locator(":checked")).to_have_text("Level 1, 2, 3")
    choose(page, "Paper", "A4")
    click(page, "Always print like this")
    assert sees(page, "now the project's own")
    assert load().grimoire.settings.print.paper == "a4"
    name, size, words = downloaded(page)
    assert (name, size, "flutters" in words) == ("mira-cards.pdf", A4, False)

    page.route("**/print?*", lambda route: None)
    choose(page, "Paper", "US Letter")
    choose(page, "Whose deck", "The whole library")
    choose(page, "Level", "Any level")
    name, size, words = downloaded(page)
    assert (name, size, "flutters" in words) == ("cards.pdf", LETTER, True)
    page.unroute_all(behavior="ignoreErrors")


def test_a_missing_picture_and_a_dead_link_are_told(server, page):
    Path("spells.spell").write_text(
        "spell Moth\n  level: 0\n  image: moth.png\n  > Not [[Gone]].\n"
    )
    text = SETTINGS.read_text()
    SETTINGS.write_text(text.replace("[print]", '[print]\nback_image = "back.png"'))
    page.goto(server.address + "print?caster=mira&reference_cards=false")
    downloaded(page)
    for place in (page.locator("#proofs"), notice(page)):
        for missing in ("moth.png", "back.png", "Gone"):
            expect(place).to_contain_text(missing)


def test_a_booklet_fits_the_paper_and_says_how_to_fold_it(server, page):
    page.goto(server.address + "print")
    choose(page, "Paper", "A4")
    assert downloaded(page, "A booklet")[1] == A4[::-1]
    for place in (page.locator("#folding"), notice(page)):
        expect(place).to_contain_text("both sides of A4 paper, flip on the short edge")
    choose(page, "Book pages", "Half letter")
    assert downloaded(page, "The spellbook")[1] == (396, 612)
    choose(page, "Book pages", "A5")
    click(page, "Always print like this")
    assert sees(page, "now the project's own")
    assert load().grimoire.settings.book.paper == "a5"
