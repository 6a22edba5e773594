"""What a book holds, and that its bookmarks, links and page numbers lead to the right places."""

import re

import pytest

from m6spell.model.caster import Monstrous6Caster
from m6spell.model.print_options import PrintOptions, Selection
from m6spell.model.settings import Monstrous6Rules, Settings
from m6spell.output.pdf.book.document import HANDFUL
from tests.output.book_checks import Book
from tests.output.decks import book_pdf, handout_with, numbered_words, spell
from tests.output.pdf_checks import WHITE
from tests.support import handout_of

LANCE = """
spell Lance
level: 2
magic: Arcane, Divine 3
school: evocation
classes: wizard
arts: Creo Ignem
ritual: yes
effect burn: 1d6 + attribute fire, +1d6 per spell level
> Deals {burn}, unlike [[Charm 07]].
tier Ember
level: 0
> It glows.
reverse Quench
> It goes out.
"""
CHARMS = "".join(
    spell(f"Charm {number:02}", numbered_words(150, f"c{number}w"), "arts: Rego Mentem")
    for number in range(HANDFUL + 8)
)
SOURCE = f"source: Odds and Ends\ncredit: Shared under CC BY 4.0\n{LANCE}{CHARMS}"


def book_of(handout):
    return Book(book_pdf(handout).value)


@pytest.fixture(scope="module")
def pdf():
    return book_pdf(handout_of(SOURCE, Settings(monstrous6=Monstrous6Rules(minimum_roll=3)))).value


@pytest.fixture(scope="module")
def book(pdf):
    return Book(pdf)


def test_a_book_has_a_title_page_and_a_bookmark_for_each_part(book):
    assert book.text(0) == "Odds and Ends 21 spells for Monstrous6"
    parts = [each.title for each in book.bookmarks if each.depth == 0]
    assert ", ".join(parts) == "Contents, Casting Rules, Spell Lists, Spells, Terms, Index, Credits"
    spells = [each.title for each in book.bookmarks if each.depth == 2]
    assert spells == [*(f"Charm {number:02}" for number in range(20)), "Lance"]
    assert "Shared under CC BY 4.0" in book.text(-1)


def test_the_rules_are_those_in_force(book):
    assert "totals at least 3" in book.text(1)
    assert "Chance 97% 92% 83% 72% 58% 42% 28% 17% 8% 3%" in book.text(1)


def test_each_page_number_and_link_leads_to_what_it_names(book):
    listed = [link for link in book.links if re.search(r" \d+$", link[1]) and link[1] != "Charm 07"]
    assert len(listed) >= 2 * 21 + 10
    for _, words, place in listed:
        name, _, number = words.rpartition(" ")
        name = "Lance" if "Lance" in name else name.partition(" Rego")[0]
        assert int(number) == place.page + 1
        assert any(
            each.title == name and each.place.page == place.page and abs(each.place.y - place.y) < 5
            for each in book.bookmarks
        ), words


def test_a_link_in_a_spell_leads_to_its_target(book):
    (place,) = [place for _, words, place in book.links if words == "Charm 07"]
    assert place.page == book.place_of("Charm 07").page != book.place_of("Lance").page


def test_a_link_to_a_spell_that_is_left_out_is_only_words():
    book = book_of(handout_with(SOURCE, selection=Selection(spells=("Lance",))))
    assert "unlike Charm 07." in book.text(0)
    assert book.links == []


def test_running_heads_name_the_spells_that_start_on_their_page(book):
    spells = [each for each in book.bookmarks if each.depth == 2]
    for number in {each.place.page for each in spells}:
        names = [each.title for each in spells if each.place.page == number]
        ends = " – ".join(dict.fromkeys((names[0], names[-1])))
        assert book.text(number, bottom=20).startswith(f"Odds and Ends {ends} Level ")
        assert book.text(number, top=260).endswith(str(number + 1))


def test_a_spell_shows_its_levels_tiers_and_reversed_form(book):
    text = " ".join(
        book.text(number) for number in range(book.place_of("Lance").page, len(book.pages))
    )
    for words in (
        "Level 2 · Evocation · Arcane, Divine 3 · Ritual",
        "Classes Wizard",
        "8d6 + attribute",
        "Ember 0 11",
        "Quench Reversed",
    ):
        assert words in text


def test_the_text_is_tagged_and_two_builds_are_the_same(pdf):
    for tag in (b"/StructTreeRoot", b"/H1", b"/H3", b"/Table", b"/Link"):
        assert tag in pdf
    again = book_pdf(handout_of(SOURCE, Settings(monstrous6=Monstrous6Rules(minimum_roll=3))))
    assert again.value == pdf


def test_an_ars_book_lists_spells_by_technique_and_form():
    book = book_of(handout_of(SOURCE, Settings(system="ars")))
    assert "Creo Ignem Lance Level 2" in book.text(book.place_of("Spell Lists").page)
    assert "Drain" in book.text(1)
    assert "Difficulty 7, Average" in book.text(book.place_of("Lance").page)


def test_a_handful_makes_a_handout_in_two_columns_with_no_front_matter():
    book = book_of(handout_of("credit: By us\n" + spell("Gust") + spell("Hush")))
    assert [each.title for each in book.bookmarks] == ["Gust", "Hush", "Credits"]
    assert len(book.pages) == 1
    assert book.place_of("Gust").x < book.pages[0].box.width / 2 < book.place_of("Hush").x


def test_a_caster_gets_her_own_numbers():
    mira = Monstrous6Caster("mira", {"Knowledge": 3}, {"Arcane": 2}, ("Lance",))
    options = PrintOptions(selection=Selection(caster="mira"))
    text = book_of(handout_of(SOURCE, Settings(casters={"mira": mira}, print=options))).text(0)
    for words in ("Mira’s 1 spell", "Cast 2d6+5", "42% 28%", "1d6+3 fire"):
        assert words in text


@pytest.mark.parametrize(
    ("paper", "size"), [("letter", (215.9, 279.4)), ("a4", (210, 297)), ("card", (215.9, 279.4))]
)
def test_pages_have_the_size_of_the_paper(paper, size):
    box = book_of(handout_with(spell("Gust"), paper=paper)).pages[0].box
    assert (box.width, box.height) == pytest.approx(size, abs=0.2)


def test_ink_saver_fills_nothing_large_and_keeps_the_authors_colours():
    def filled(book):
        shapes = (shape for page in book.pages for shape in page.shapes)
        return [
            box
            for box, fill in shapes
            if fill not in (None, WHITE) and box.width > 50 and box.height > 1
        ]

    assert filled(book_of(handout_with(spell("Gust"))))
    book = book_of(handout_with(SOURCE, theme="ink-saver", colors={"evocation": "#004400"}))
    assert filled(book) == []
    assert (0, 0x44, 0) in {each.color for each in book.pages[book.place_of("Lance").page].letters}


def test_authors_choose_fonts():
    pdf = book_pdf(handout_with(spell("Gust"), title_font="Libertinus Serif")).value
    assert b"LibertinusSerif" in pdf
    assert b"Cinzel" not in pdf


def test_other_languages_print_literally_everywhere():
    syntax = '#panic() $x^2$ @ref <b> // {{ 7 }} ")'
    names = ("school", "range", "save", "source", "credit", "stat Odd")
    source = spell(syntax, syntax, "".join(f"{each}: {syntax}\n" for each in names)) + CHARMS
    book = book_of(handout_of(source, Settings(title=syntax)))
    assert book.text(0).startswith(syntax)
    assert book.text(book.place_of(syntax).page, top=20).count("#panic() $x^2$") >= 6
    assert syntax in book.text(-1, top=20)


def test_a_missing_glyph_is_reported_with_its_place():
    source = spell("Plain", "Café") + spell("Ember", "Say 火.")
    reports = book_pdf(handout_of(source, Settings(title="水"))).diagnostics
    assert [each.message.partition(" (")[0] for each in reports] == [
        '"Ember" uses 火',
        "the title uses 水",
    ]
