"""What a deck says, as PDF and PNG, and that the cache changes none of it."""

import io
import re

import pytest
from PIL import Image

from m6spell.model.caster import ArsCaster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.print_options import CARD_SIZES, PrintOptions, Selection
from m6spell.model.settings import Settings
from m6spell.output.pdf.deck import plan_cache
from m6spell.output.pdf.deck.cards import cards_png
from tests.output.decks import cards_of, cards_pdf, handout_with, numbered_words, spell
from tests.output.pdf_checks import read_pages
from tests.support import handout_of

LANCE = spell(
    "Lance",
    "Deals {burn}, unlike [[Wall]].",
    "arts: Creo Ignem\nschool: evocation\nsave: Dexterity, half\n"
    "effect burn: 1d6 + attribute fire, +1d6 per spell level",
)
DECK = LANCE + spell("Wall") + spell("Saga", numbered_words(300))


@pytest.mark.parametrize(
    "syntax", ["<b>x</b> &amp;", "#panic() $x^2$ @ref // a", "{{ 7*7 }} {% raw %}", '")#read("/a']
)
def test_other_languages_print_literally_in_every_field(syntax):
    names = ("school", "range", "save", "source", "credit", "stat Odd")
    source = spell(f"A {syntax}", f"A {syntax}", "".join(f"{each}: A {syntax}\n" for each in names))
    text = " ".join(card.text for card in cards_of(handout_with(source, size=CARD_SIZES["index"])))
    assert text.count(f"A {syntax}") >= len(names) + 2


def test_a_deck_opens_with_reference_cards_and_always_ends_with_its_credits():
    source = spell("Gust", fields="source: Airs\ncredit: Shared under CC BY 4.0")
    opening = [card.text[:11] for card in cards_of(handout_with(source, reference_cards=True))]
    assert opening[:2] == ["Casting Rul", "Casting Day"]
    gust, credits = cards_of(handout_with(source))
    assert gust.text.startswith("Gust")
    assert "Airs Shared under CC BY 4.0" in credits.text


def caster_cards(caster, system):
    options = PrintOptions(selection=Selection(caster=caster.name, spells=("Lance",)))
    return cards_of(
        handout_of(DECK, Settings(system=system, casters={caster.name: caster}, print=options))
    )


def test_a_monstrous6_caster_gets_her_own_numbers():
    mira = Monstrous6Caster("mira", {"Knowledge": 3}, {"Arcane": 2})
    _, day, lance, _ = caster_cards(mira, "monstrous6")
    assert "Cast 2d6+5 (Knowledge 3, Arcane 2)" in day.text
    assert "2d6" not in lance.text
    assert "Chance 97% 92%" in day.text
    assert "%" not in lance.text
    for words in ("Save difficulty 13", "Deals 1d6+3 fire"):
        assert words in lance.text


def test_an_ars_caster_gets_both_pools():
    skills = {"Creo": Amount.of(1, 10), "Morph": Amount.of(1, 6)}
    oswin = ArsCaster("oswin", "mage", {"Intelligence": Amount.of(1, 8)}, skills)
    _, wounds, _, lance, _ = caster_cards(oswin, "ars")
    assert "Creo d10" in wounds.text
    for words in ("Creo Ignem", "Cast d10 + d6", "Drain d6 + d8"):
        assert words in lance.text


def test_an_authors_colour_fills_the_card():
    (page,) = read_pages(cards_pdf(handout_with(LANCE, colors={"evocation": "#102030"})).value)
    assert (0x10, 0x20, 0x30) in [fill for _, fill in page.shapes]


def test_the_pdf_is_tagged_and_has_a_bookmark_for_each_spell():
    pdf = cards_pdf(handout_with(DECK + spell("Chart", "| A | B |\n|-|-|\n| x | y |"))).value
    assert b"/Marked true" in pdf
    assert {b"H1", b"P", b"Table", b"TH", b"TD"} <= set(re.findall(rb"/S ?/(\w+)", pdf))
    assert {b"Lance", b"Wall", b"Saga"} <= set(re.findall(rb"/Title ?\((\w+)\)", pdf))


@pytest.fixture
def planned(monkeypatch):
    """The names of the cards that get planned."""
    names, plans = [], plan_cache.plans

    def noting(cards, *rest):
        names.extend(card.name for card in cards)
        return plans(cards, *rest)

    monkeypatch.setattr(plan_cache, "plans", noting)
    return names


@pytest.mark.parametrize(
    ("source", "options", "again"),
    [
        (DECK, {}, []),
        (DECK, {"paper": "a4", "backs": "fold", "bleed": 2, "theme": "ink-saver"}, []),
        (DECK, {"theme": "grimoire", "ink_color": "#203040", "colors": {"default": "#102030"}}, []),
        (DECK.replace("word7 ", "another "), {}, ["Saga"]),
        (DECK.replace("spell Wall", "spell Hedge"), {}, ["Hedge", "Lance"]),
        (DECK, {"size": CARD_SIZES["tarot"]}, ["Lance", "Saga", "Wall"]),
        (DECK, {"body_font": "Libertinus Serif"}, ["Lance", "Saga", "Wall"]),
    ],
    ids=["nothing", "sheets", "colours", "text", "link", "size", "font"],
)
def test_a_rebuild_plans_only_what_changed_and_gives_the_same_bytes(
    planned, source, options, again
):
    cache = {}
    cards_pdf(handout_with(DECK), cache)
    planned.clear()
    rebuilt = cards_pdf(handout_with(source, **options), cache)
    assert planned == again
    assert rebuilt == cards_pdf(handout_with(source, **options))


def test_damaged_plans_are_made_again():
    cache = {}
    cold = cards_pdf(handout_with(DECK), cache)
    first, second, third = cache
    cache.update({first: cache[second], second: None, third: cache[third].replace("It", "He")})
    assert cards_pdf(handout_with(DECK), cache) == cold


def test_progress_rises_and_leaves_a_step_for_drawing():
    steps = []
    cards_pdf(handout_with(DECK), progress=lambda *step: steps.append(step))
    assert steps == [(1, 4), (2, 4), (3, 4)]


def test_each_side_of_each_card_is_a_300_dpi_image():
    handout = handout_with(spell("Saga", numbered_words(300)) + spell("Con"), backs="short-edge")
    images = cards_png(handout).value
    assert list(images) == [
        f"{stem}.png"
        for stem in ("con_", "con-back", "saga-1", "saga-1-back", "saga-2", "saga-2-back")
    ]
    for data in images.values():
        image = Image.open(io.BytesIO(data))
        image.load()
        assert (image.size, image.info["dpi"]) == ((750, 1050), pytest.approx((300, 300), abs=0.01))


def test_images_have_the_bleed_and_never_share_a_name():
    handout = handout_with(spell("Credits", fields="credit: Ours"), bleed=3.175)
    images = cards_png(handout).value
    assert list(images) == ["credits.png", "credits_.png"]
    assert Image.open(io.BytesIO(images["credits.png"])).size == (825, 1125)
