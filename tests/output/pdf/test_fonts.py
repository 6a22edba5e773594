import re

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from m6spell.model.diagnostics import M6SpellError
from tests.output.decks import cards_pdf, handout_with, spell
from tests.output.pdf_checks import deck_faults, read_pages

LANGUAGES = {
    "Lanza de Añil": "¿Quién arrojó la última chispa? ¡El pingüino!",
    "Ohnivý šíp": "Střela žhne a ďábel úpí, ať je kůň kdekoli.",
    "Λόγχη της Ωδής": "Μια φλόγα καίει όποιον στέκεται εμπρός.",
    "Огненное копьё": "Пламя обжигает каждого, кто стоит впереди.",
}


@pytest.fixture
def font_folder(tmp_path):
    """With one font, Blocky, which has just 火 and the letter A."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    pen.lineTo((500, 600))
    pen.lineTo((900, 0))
    pen.closePath()
    glyphs = dict.fromkeys((".notdef", "fire", "A"), pen.glyph())
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("火"): "fire", ord("A"): "A"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Blocky", "styleName": "Regular", "psName": "Blocky"})
    font.setupOS2()
    font.setupPost()
    font.save(tmp_path / "Blocky.ttf")
    return str(tmp_path)


def embedded(pdf):
    return {name.decode() for name in re.findall(rb"/FontName ?/[A-Z]{6}\+([A-Za-z]+)", pdf)}


def test_spanish_czech_greek_and_russian_print_with_the_fonts_that_ship():
    handout = handout_with("".join(spell(*each) for each in LANGUAGES.items()))
    outcome = cards_pdf(handout)
    assert outcome.diagnostics == ()
    assert deck_faults(outcome.value, handout) == []
    assert embedded(outcome.value) == {"AlegreyaSans", "CinzelRoman", "LibertinusSerif"}


def test_a_missing_glyph_is_reported_with_its_spell_even_from_the_cache():
    handout, cache = handout_with(spell("Plain", "Café → ½") + spell("Ember", "Say 火.")), {}
    for _ in range(2):
        (report,) = cards_pdf(handout, cache).diagnostics
        assert (report.code, report.span.line) == ("missing-glyph", 6)
        assert '"Ember" uses 火 (U+706B)' in report.message


def test_a_font_folder_supplies_the_glyph(font_folder):
    source, cache = spell("Ember", "火" * 900), {}
    assert cards_pdf(handout_with(source), cache).diagnostics
    handout = handout_with(source, font_folders=(font_folder,))
    outcome = cards_pdf(handout, cache)
    assert outcome.diagnostics == ()
    assert "Blocky" in embedded(outcome.value)
    assert deck_faults(outcome.value, handout) == []


@pytest.mark.parametrize("option", ["title_font", "body_font"])
def test_authors_choose_fonts(option, font_folder):
    handout = handout_with(
        spell("Arc", "A spark."), font_folders=(font_folder,), **{option: "blocky"}
    )
    pdf = cards_pdf(handout).value
    assert "Blocky" in embedded(pdf)
    assert "A spark." in read_pages(pdf)[0].text


def test_an_unused_font_changes_no_byte(font_folder):
    with_folder = handout_with(spell("Arc"), font_folders=(font_folder,))
    assert cards_pdf(with_folder) == cards_pdf(handout_with(spell("Arc")))


@pytest.mark.parametrize(
    ("options", "code", "hint"),
    [
        ({"body_font": "Alegreya Snas"}, "unknown-font", "did you mean Alegreya Sans?"),
        ({"title_font": "Arial"}, "unknown-font", "font_folders"),
        ({"font_folders": ("no/such/folder",)}, "no-font-folder", ".ttf"),
    ],
)
def test_a_font_that_is_not_there_is_refused(options, code, hint):
    with pytest.raises(M6SpellError) as refusal:
        cards_pdf(handout_with(spell("Arc"), **options))
    (report,) = refusal.value.diagnostics
    assert report.code == code
    assert hint in report.hint
