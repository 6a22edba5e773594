"""No word of a book is lost or outside its column, and no heading is parted from its spell."""

import shutil
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import Settings
from m6spell.model.spell import Listing, Spell
from m6spell.output.pdf import spans, typesetter
from m6spell.output.pdf.book.document import UNINDEXED
from m6spell.output.selection import select
from tests.output.book_checks import Book, book_faults
from tests.output.decks import book_pdf, handout_with, numbered_words, spell
from tests.output.pdf.test_cards_fit import HARD_SPELLS
from tests.output.pdf.test_fonts import LANGUAGES
from tests.support import handout_of

# Of many lengths, so that heads fall at many heights of a column
UNEVEN = "".join(
    spell(f"Charm {n}", numbered_words(20 + n * 37 % 130), "range: touch") for n in range(50)
)


def faults_of(handout):
    return book_faults(book_pdf(handout).value, handout)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_every_word_of_hard_spells_is_inside_its_column(paper):
    taller_than_a_page = spell(
        "Hoard",
        f"| {numbered_words(900, 'head')} |\n|-|\n| {numbered_words(900, 'cell')} |",
        f"range: {numbered_words(900, 'far')}",
    )
    source = "".join(HARD_SPELLS.values()) + taller_than_a_page
    assert faults_of(handout_with(source, paper=paper)) == []


def test_headings_that_outrun_a_column_are_not_kept_together():
    headings = "\n".join(f"# Head{number}" for number in range(150))
    assert faults_of(handout_with(spell("Outline", f"First.\n{headings}\nLast."))) == []


@settings(max_examples=12)
@given(
    st.lists(st.text(st.characters(exclude_categories=["Cs"]), min_size=1), min_size=3, max_size=3)
)
@example(["ёж", "ǆ한", "\N{SOFT HYPHEN}"])
@example(["\x07", "a\tb", "ᾳ"])
def test_any_words_make_a_book(words):
    name, kind, other = words
    odd = Spell(name, 1, (Listing(kind, 1),), school=other, text=other, source=kind, credit=other)
    odd = replace(odd, tiers=(odd.variant(other),), reverse=odd.variant(kind), id="odd")
    filler = handout_with("".join(spell(f"Charm {n}") for n in range(UNINDEXED))).spells
    handout = select(Grimoire((odd, *filler), Settings(title=other)))
    assert Book(book_pdf(handout).value).place_of("Index").page >= 4


def test_no_heading_is_stranded():
    assert faults_of(handout_with(UNEVEN)) == []


def test_spanish_czech_greek_and_russian_print():
    handout = handout_with(
        "".join(spell(*each) for each in LANGUAGES.items()) + UNEVEN[:9000].rpartition("spell")[0]
    )
    outcome = book_pdf(handout)
    assert outcome.diagnostics == ()
    assert book_faults(outcome.value, handout) == []


@pytest.mark.parametrize("title", ["W" * 150, numbered_words(60)], ids=["one word", "many"])
def test_a_long_title_fits_its_page(title):
    book = Book(book_pdf(handout_of(UNEVEN, Settings(title=title))).value)
    assert book.text(0).replace(" ", "").startswith(title.replace(" ", ""))
    for page in book.pages[:3]:
        assert all(page.box.holds(letter.box, 10) for letter in page.letters if letter.box)


def test_the_check_notices_a_lost_word():
    printed, owed = (handout_with(spell("Gust", text)) for text in ("Wind.", "Wind blows."))
    assert book_faults(book_pdf(printed).value, owed) == ["lost ['blows']"]


def test_the_check_notices_a_word_that_leaves_its_column(monkeypatch):
    monkeypatch.setattr(spans.Widths, "with_words_broken", lambda _, words, room: words)
    assert "misplaced" in faults_of(handout_with(spell("Gargle", "m" * 40)))[0]


def test_the_check_notices_a_stranded_heading(monkeypatch, tmp_path):
    for template in typesetter.TEMPLATES.glob("*.typ"):
        shutil.copy(template, tmp_path)
    loose = tmp_path / "book_spell.typ"
    loose.write_text(loose.read_text("utf-8").replace("sticky: ", "sticky: false and "), "utf-8")
    monkeypatch.setattr(typesetter, "TEMPLATES", tmp_path)
    assert any("stranded" in fault for fault in faults_of(handout_with(UNEVEN)))
