"""Pictures and themes on cards."""

import io

import pypdfium2
import pytest
from PIL import Image
from pypdfium2 import raw

from m6spell.model.print_options import CARD_SIZES, Size
from m6spell.output.pdf.deck.cards import cards_png
from tests.output.decks import (
    cards_pdf,
    handout_with,
    numbered_words,
    picture,
    spell,
    with_pictures,
)
from tests.output.pdf_checks import MM, Box, deck_faults, read_cards, read_pages

RED, BLUE = (255, 0, 0), (0, 0, 255)
ART = {"red": picture(RED), "blue": picture(BLUE, (300, 600))}


def picture_boxes(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        for number, page in enumerate(document):
            height = page.get_height()
            for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
                left, bottom, right, top = image.get_bounds()
                yield (
                    number,
                    Box(left * MM, (height - top) * MM, right * MM, (height - bottom) * MM),
                )


@pytest.mark.parametrize("size", [CARD_SIZES["poker"], Size(60, 40)], ids=["poker", "low"])
def test_art_costs_no_word_and_no_card_and_covers_no_letter(size):
    def deck(fields, figure):
        texts = (f"{numbered_words(n)}\n\n{figure}\n\nlast" for n in range(3, 260, 32))
        spells = (spell(f"S{n}", text, f"range: far\n{fields}") for n, text in enumerate(texts))
        return with_pictures(handout_with("".join(spells), size=size, paper="card"), **ART)

    plain, pictured = deck("", ""), deck("image: red.png", "![](blue.png)")
    made = cards_pdf(pictured)
    cards = read_cards(read_pages(made.value), size)
    assert len(cards) == len(read_pages(cards_pdf(plain).value))
    assert deck_faults(made.value, plain) == []
    boxes = list(picture_boxes(made.value))
    assert 2 <= len(boxes) < 18
    for page, box in boxes:
        assert cards[page].panel.holds(box)
        assert not any(each.box and box.covers(*each.box.middle) for each in cards[page].letters)
    shapes = {
        box.right - box.left > box.bottom - box.top for _, box in boxes
    }  # red is the wide one
    assert made.value.count(b"/Subtype/Image") == len(shapes) < len(boxes), "each is stored once"
    assert [each.code for each in made.diagnostics] == ["no-room-for-picture"]
    assert [each.code for each in made.diagnostics] == ["no-room-for-picture"]


def colours(png):
    return {color for _, color in Image.open(io.BytesIO(png)).convert("RGB").getcolors(1 << 20)}


def test_a_changed_picture_is_not_taken_from_the_cache():
    cache, handout = {}, handout_with(spell("Gust", fields="image: red.png"))
    for color in (RED, BLUE):
        images = cards_png(with_pictures(handout, red=picture(color)), cache).value
        assert color in colours(images["gust.png"])


def test_one_back_for_all_fills_its_bleed_and_an_emblem_replaces_ours():
    options = {"back_image": "red.png", "emblems": {"brine": "blue.png"}}
    source = spell("Gust") + spell("Wave", fields="school: Brine")
    handout = with_pictures(handout_with(source, backs="long-edge", bleed=3.175, **options), **ART)
    images = cards_png(handout).value
    assert list(images) == ["back.png", "gust.png", "wave.png"]
    assert colours(images["back.png"]) == {RED}
    assert [BLUE in colours(images[name]) for name in ("gust.png", "wave.png")] == [False, True]
    assert read_pages(cards_pdf(handout).value)[1].text == ""


@pytest.mark.parametrize(
    ("options", "paper", "ink"),
    [
        ({"theme": "grimoire"}, (0xF5, 0xEA, 0xD0), (0x2B, 0x1B, 0x10)),
        ({"paper_color": "#ddeeff", "ink_color": "#003366"}, (0xDD, 0xEE, 0xFF), (0, 0x33, 0x66)),
        ({"paper_color": "#101010"}, (0x10, 0x10, 0x10), (0xF4, 0xEF, 0xE4)),
    ],
)
def test_paper_and_ink(options, paper, ink):
    (page,) = read_pages(cards_pdf(handout_with(spell("Gust", "quill"), **options)).value)
    assert paper in [fill for _, fill in page.shapes]
    assert [letter.color for letter in page.letters if letter.text == "q"] == [ink]


@pytest.mark.parametrize("theme", ["color", "grimoire", "ink-saver"])
def test_a_frame_moves_no_letter_of_the_text(theme):
    def page(frame):
        source = spell("Gust", "quill " * 60, "range: far")
        return read_pages(cards_pdf(handout_with(source, theme=theme, frame=frame)).value)[0]

    plain, ornate = page("plain"), page("ornate")
    assert len(ornate.shapes) > len(plain.shapes) + 8
    places = [[x.box for x in each.letters if x.text == "q"] for each in (plain, ornate)]
    assert places[0] == places[1]
