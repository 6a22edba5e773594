"""book.html in Chromium: finding spells, and reading them anywhere."""

from io import BytesIO
from urllib.parse import quote

import pytest
from PIL import Image

from m6spell.output.html.book import book_html
from tests.browser import firefox_path
from tests.output.html.samples import HARD_SPELLS, SPELLS, handout, words
from tests.output.pdf_checks import lost_words, read_pages, wording

PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
EVERY = ["Ψίθυρος", "Ember Dart", "Wildfire", "Žár Wall"]


@pytest.fixture(scope="module")
def html():
    return book_html(handout()).value


def shown(page):
    return page.locator(".spell:visible h3").all_text_contents()


def tick(page, group, choice):
    page.get_by_role("group", name=group).get_by_label(choice, exact=True).click()


def top_of(page, spell_id):
    return pytest.approx(page.locator(f"[id={spell_id}]").bounding_box()["y"], abs=3)


def settled(page):
    page.evaluate("""async () => {
      await document.fonts.ready;
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    }""")
    return page


def go(page, steps):
    """Back or Forward. Playwright's own waits for a load in Firefox, and there is none."""
    moved = "by => new Promise(done => { onpopstate = () => done(); history.go(by) })"
    page.evaluate(moved, steps)
    return settled(page)


def printed(page):
    return " ".join(" ".join(each.text for each in read_pages(page.pdf())).split())


def test_search(visit, html):
    page = visit(html)
    searches = {
        "ZAR": ["Žár Wall", "Ember Dart"],  # whatever the accents, and names first
        "ψιθυροσ": ["Ψίθυρος"],
        "strasse": ["Ψίθυρος"],
        "saint's": ["Žár Wall"],
        "ice": ["Žár Wall"],  # not "twice"
        "fire": ["Wildfire", "Ember Dart"],  # but anywhere in a name
        "wall ritual": ["Žár Wall"],
        '"each dart"': ["Žár Wall"],
        "snuff": ["Ember Dart"],
        "(.*": [],
        "folio": [],  # the source, which is in every footer
        "bard": ["Ψίθυρος"],  # but the classes there count
        "": EVERY,
    }
    for query, names in searches.items():
        page.fill("#_search", query)
        assert shown(page) == names, query
        assert page.locator(".nothing").is_visible() == (not names)
    page.fill("#_search", "zar")
    assert page.text_content("#_count") == "2 of 4 spells"
    marked = "[...CSS.highlights.get('found')].map(at => at.startContainer.data.slice(at.startOffset, at.endOffset))"  # noqa: E501
    assert page.evaluate(marked) == ["Žár", "Žár"]


def test_filters(visit, html):
    page = visit(html)
    filterings = [
        ([("Level", "0"), ("Level", "1")], ["Ψίθυρος", "Ember Dart"]),
        ([("Magic", "Divine")], ["Žár Wall"]),
        ([("School", "Evocation")], ["Ember Dart", "Wildfire"]),
        ([("Technique", "Creo"), ("Form", "Ignem")], ["Ember Dart"]),
        ([("Form", "Vim")], ["Žár Wall"]),
        ([("Class", "Cleric"), ("Level", "3")], ["Ember Dart", "Žár Wall"]),  # a cleric's level 3
        ([("Magic", "Holiday"), ("Level", "2")], ["Ψίθυρος"]),
    ]
    for choices, names in filterings:
        for choice in choices:
            tick(page, *choice)
        assert shown(page) == names, choices
        page.click("#_clear")
    assert shown(page) == EVERY


def test_a_link_leads_to_its_spell_whatever_the_filters(visit, html):
    page = visit(html, "#" + quote("žár-wall"), **PHONE)

    def is_at_wall():
        top = page.locator("[id=žár-wall]").bounding_box()["y"]
        return page.locator(".tools").bounding_box()["height"] <= top < 400

    assert is_at_wall()
    page.fill("#_search", "snuff")
    assert shown(page) == ["Ember Dart"]
    page.click("#ember-dart .prose a")  # to the address that the page already has
    assert shown(page) == ["Ember Dart", "Žár Wall"]
    assert is_at_wall()
    page.evaluate("location.hash = 'wildfire'")
    page.wait_for_selector("#wildfire")


def test_a_spell_shows_at_the_level_of_the_class_chosen(visit, html):
    page = visit(html)
    page.get_by_label("Attribute", exact=True).fill("5")

    def listed():
        return page.locator(".group:visible :is(h2, h3:visible, .listing)").all_text_contents()

    def dart():
        return page.text_content("#ember-dart .badge").strip(), page.inner_text("#ember-dart .roll")

    usual = listed(), dart()
    tick(page, "Class", "Cleric")
    assert listed() == ["Level 3", "Ember Dart", "Level 3 for Cleric", "Žár Wall"]
    assert dart()[0] == "14 28%"
    assert "28% success" in dart()[1]
    page.click("#_clear")
    assert (listed(), dart()) == usual
    tick(page, "Magic", "Holiday")  # at a level that has no section yet
    assert listed() == ["Level 2", "Ψίθυρος", "Level 2 for Holiday"]


def test_spells_of_several_sources_can_be_filtered_by_them(visit):
    page = visit(book_html(handout(SPELLS + "  source: Hedge Lore\n")).value)
    tick(page, "Source", "Hedge Lore")
    assert shown(page) == ["Wildfire"]


@pytest.fixture(scope="module")
def long_html():
    """Each spell is far taller than the browser guesses, and links to one far away."""
    spells = (
        f"spell S{n:02}\nlevel: 1\nclasses: {'bard' if n % 2 else 'witch'}\n"
        f"> {words(200)} [[S{(n + 15) % 30:02}]] {words(100)}"
        for n in range(30)
    )
    return book_html(handout("\n".join(spells))).value


@pytest.mark.parametrize("fragment", ["#s02", "#s21"])
def test_back_returns_to_what_was_being_read(visit, long_html, fragment):
    page = visit(long_html, fragment, **PHONE)
    page.locator("#s06 .prose a").evaluate("link => link.scrollIntoView({block: 'center'})")
    before = top_of(settled(page), "s06")
    page.click("#s06 .prose a")
    there = top_of(settled(page), "s21")
    assert 0 < there.expected < 200
    assert top_of(go(page, -1), "s06").expected == before
    assert top_of(go(page, 1), "s21").expected == there


@pytest.mark.parametrize("fragment", ["", "#s03"])
def test_back_returns_from_an_address_that_was_typed(visit, long_html, fragment):
    page = visit(long_html, fragment, **PHONE)
    page.locator("#s06 .prose a").evaluate("link => link.scrollIntoView({block: 'center'})")
    before = top_of(settled(page), "s06")
    page.wait_for_function("() => history.state?.place?.[0].match(/s0[56]/)")
    page.goto(page.url.partition("#")[0] + "#s21")
    assert 0 < top_of(settled(page), "s21").expected < 200
    assert top_of(go(page, -1), "s06").expected == before


def test_back_returns_to_the_search_and_to_a_spell_outside_it(visit, html):
    page = visit(html)
    page.fill("#_search", "snuff")
    page.click("#ember-dart .prose a")
    page.get_by_role("link", name="Spell lists").click()
    assert shown(page) == EVERY
    assert shown(go(page, -1)) == ["Ember Dart", "Žár Wall"]
    assert shown(go(page, -1)) == ["Ember Dart"]


def test_a_reload_keeps_the_search_the_filters_and_the_place(visit, long_html):
    page = visit(long_html, "#s01")
    page.fill("#_search", "word7")
    tick(page, "Class", "Witch")
    page.locator("#s20 .prose a").evaluate("link => link.scrollIntoView({block: 'center'})")
    before = top_of(settled(page), "s20")
    page.reload()
    assert page.input_value("#_search") == "word7"
    assert page.text_content("#_count") == "15 of 30 spells"
    assert top_of(settled(page), "s20").expected == before


def test_a_filtered_print_has_its_own_count_and_no_spell_that_a_link_showed(visit, html):
    page = visit(html)
    tick(page, "Class", "Wizard")
    page.fill("#_search", "flames")
    page.click("#ember-dart .prose a")
    assert shown(page) == ["Ember Dart", "Žár Wall"]
    text = printed(page)
    assert "1 of 4 spells" in text
    assert "Chosen by Class Wizard, “flames”." in text
    assert "Flames go out" in text
    assert "wall of ice" not in text
    assert "level 3 žár" not in text.lower()


def test_a_table_that_scrolls_says_so(visit):
    page = visit(book_html(handout(HARD_SPELLS + SPELLS)).value, "#many-columns", **PHONE)
    signs = """table => [
      getComputedStyle(table, "::before").content.includes("Scroll sideways"),
      getComputedStyle(table).maskImage !== "none",
    ]"""
    wide = settled(page).locator("#many-columns .tables")
    assert wide.evaluate(signs) == [True, True]
    wide.evaluate("table => table.scrollBy(9999, 0)")
    settled(page)
    assert wide.evaluate(signs) == [True, False]
    page.evaluate("location.hash = 'many-rows'")
    assert settled(page).locator("#many-rows .tables").evaluate(signs) == [False, False]


def test_a_link_out_of_the_selection_is_plain_text():
    html = book_html(handout(spell="Ember Dart")).value
    assert "<em>Žár Wall</em>" in html
    assert "#žár-wall" not in html


def test_keys(visit, html):
    page = visit(html)

    def focus_after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.evaluate("document.activeElement.textContent")

    assert focus_after("Tab") == "Skip to the spells"
    assert focus_after("j", "j", "j", "k") == "Ember Dart"
    assert focus_after("/", "w", "a", "l", "l", "Enter") == "Žár Wall"
    assert page.input_value("#_search") == "wall"
    page.keyboard.press("Escape")
    assert shown(page) == EVERY


def test_names_only(visit, html):
    page = visit(html)
    page.check("#_brief")
    assert page.locator(".body:visible").count() == 0
    page.click("#wildfire h3 a")
    assert page.locator(".body:visible .prose").all_inner_texts() == ["The grass burns."]


@pytest.mark.skipif(bool(firefox_path()), reason="Playwright cannot set Firefox's colour scheme")
def test_the_theme_follows_the_system_until_one_is_chosen(visit, html):
    page = visit(html, color_scheme="dark")

    def ground():
        return Image.open(BytesIO(page.screenshot())).convert("RGB").getpixel((2, 400))

    assert ground() == (21, 22, 27)
    page.get_by_role("button", name="Dark theme", pressed=True).click()
    page.reload()
    assert ground() == (244, 239, 228)


def test_nothing_is_wider_than_a_phone(visit):
    page = visit(book_html(handout(HARD_SPELLS + SPELLS)).value, **PHONE)
    page.add_style_tag(content=".spell { content-visibility: visible !important; }")
    page.click(".lists summary")
    for name in ("Odds", "Filters"):
        page.get_by_role("button", name=name).click()
        assert page.locator(".tools form:visible").count() == 1
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    overflowing = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".spell").evaluate_all(overflowing) == 0


def test_print_loses_no_word_and_is_never_dark(visit):
    book = handout(HARD_SPELLS + SPELLS)
    page = visit(book_html(book).value, color_scheme="dark")
    page.check("#_brief")
    pages = read_pages(page.pdf(prefer_css_page_size=True))
    text = " ".join(each.text for each in pages)
    assert lost_words("\n".join(wording(spell, book) for spell in book.spells), text) == []
    letters = [(each, letter) for each in pages for letter in each.letters if letter.box]
    assert all(each.box.holds(letter.box, 10) for each, letter in letters)
    assert max(sum(letter.color) for _, letter in letters) < 450
    assert "Search" not in text


def test_it_reads_without_javascript(visit):
    page = visit(book_html(handout(caster="ada")).value, java_script_enabled=False, **PHONE)
    assert sorted(shown(page)) == sorted(EVERY)
    assert not page.locator(".tools").is_visible()
    assert page.locator("[id=žár-wall] .badge").text_content() == "14 42%"
    assert "A long rest" in page.text_content("#_rules")
    assert "Written for these tests." in page.text_content("#_credits")
    page.click(".lists summary")
    page.locator(".lists").get_by_text("Wildfire").click()
    assert page.url.endswith("#wildfire")


def test_an_update_keeps_the_search_and_the_odds(visit, html):
    page = visit(html)
    update = "html => m6spell.update(new DOMParser().parseFromString(html, 'text/html'))"
    page.fill("#_search", "hay")
    page.get_by_role("button", name="+1 attempt").click(click_count=2)
    assert page.evaluate(update, book_html(handout(SPELLS.replace("grass", "hay"))).value)
    assert shown(page) == ["Wildfire"]
    assert page.text_content("#wildfire .badge").strip() == "16"
    assert not page.evaluate(update, book_html(handout(toml='title = "Other"')).value)
