"""cards.html in Chromium. What it prints passes the same checks as cards.pdf."""

import re
from collections import Counter

import pytest

from m6spell.model.diagnostics import M6SpellError
from m6spell.output.html.cards import cards_html
from m6spell.output.sheets import sheets
from tests.output.decks import picture, with_pictures
from tests.output.html.samples import HARD_SPELLS, SPELLS, handout, words
from tests.output.pdf_checks import lost_words, misplaced, read_cards, read_pages, wording

# The text of each card that reaches outside the card, or outside its panel if it is in one.
STRAY_TEXT = """() => [...document.querySelectorAll(".front")].flatMap((card) => {
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT), stray = [];
  const range = document.createRange();
  for (let node; (node = walker.nextNode()); ) {
    const box = (node.parentElement.closest(".panel") ?? card).getBoundingClientRect();
    range.selectNode(node);
    const at = range.getBoundingClientRect();
    const inside = at.left >= box.left && at.right <= box.right && at.bottom <= box.bottom;
    if (node.data.trim() && !inside) stray.push(node.data.slice(0, 30));
  }
  return stray;
})"""
CARD_TEXTS = """cards => cards.map(card => ({
  id: card.dataset.id,
  all: card.textContent,
  header: card.querySelector("header").textContent,
  text: card.querySelector(".text").textContent,
}))"""


def printed(page):
    return page.pdf(prefer_css_page_size=True)


def cards_of(page, spell_id):
    return page.locator(f'.front[data-id="{spell_id}"]')


def check_deck(page, deck):
    """Each spell's words are on its cards, and each card's letters are in their place on paper."""
    assert page.evaluate(STRAY_TEXT) == []
    fronts = page.locator(".front").evaluate_all(CARD_TEXTS)
    for spell in deck.spells:
        own = [front for front in fronts if front["id"] == spell.id]
        text = own[0]["header"] + "".join(front["text"] for front in own)
        assert lost_words(wording(spell, deck), text) == []
    cards = read_cards(read_pages(printed(page)), deck.settings.print.size)
    cards = [card for card in cards if card.box.left > 1]  # not the white of the sheet
    for front, card in zip(fronts, cards, strict=True):
        assert misplaced(card) == "", card.text
        assert not Counter("".join(front["all"].split())) - Counter(card.text), card.text


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_no_word_is_lost_or_clipped_in_print(visit, size):
    deck = handout(HARD_SPELLS + SPELLS, size=size)
    check_deck(visit(cards_html(deck).value), deck)


def test_a_paragraph_may_end_anywhere_near_the_foot_of_a_card(visit):
    spells = (
        f"spell S{n}\nlevel: 1\n> {words(n)}\n>\n> {words(20 + n % 7 * 12)}\n"
        for n in range(110, 190, 2)
    )
    page = visit(cards_html(handout("".join(spells), size="mini")).value)
    assert page.evaluate(STRAY_TEXT) == []


def test_text_shrinks_and_then_continues(visit):
    lengths = {"short": 10, "middling": 145, "over": 215}
    text = "".join(f"spell {name}\nlevel: 1\n> {words(n)}\n" for name, n in lengths.items())
    page = visit(cards_html(handout(text + HARD_SPELLS)).value)

    def sizes(spell_id):
        points = "cards => cards.map(card => parseFloat(card.style.getPropertyValue('--size')))"
        return cards_of(page, spell_id).evaluate_all(points)

    assert sizes("short") == [8]
    (middling,) = sizes("middling")
    assert 6.5 <= middling < 8
    assert sizes("over") == [8, 8]  # the largest size that needs no third card
    assert cards_of(page, "over").locator(".counter").all_text_contents() == ["1/2", "2/2"]

    parts = cards_of(page, "many-rows")
    assert parts.count() > 1
    assert parts.locator("thead").all_text_contents() == ["Roll Outcome"] * parts.count()
    assert parts.locator("tbody tr").count() == 60
    flowing = "".join(cards_of(page, "long-paragraph").locator(".text > p").all_text_contents())
    assert flowing == words(1200)


@pytest.mark.parametrize(
    "options",
    [
        {"backs": "long-edge", "back_offset": "1mm,-0.5mm"},
        {"paper": "a4", "size": "63x88mm", "bleed": "3mm", "backs": "short-edge"},
        {"paper": "a4", "size": "bridge", "backs": "fold"},
        {"paper": "card", "size": "tarot", "bleed": "0.125in"},
    ],
    ids=str,
)
def test_cards_print_at_true_size_where_the_sheets_say(visit, options):
    deck = handout(SPELLS + f"spell Long\nlevel: 9\n> {words(500)}", **options)
    page = visit(cards_html(deck).value)
    chosen = deck.settings.print
    planned = sheets(page.locator(".front").count(), chosen)
    pages = read_pages(printed(page))
    assert len(pages) == len(planned)
    for sheet, paper in zip(planned, pages, strict=True):
        # Chromium rounds the paper, though not what is on it, to whole points or pixels.
        size = (sheet.size.width, sheet.size.height)
        assert (paper.box.width, paper.box.height) == pytest.approx(size, abs=0.4)
        boxes = [card.box for card in read_cards([paper], chosen.size)]
        for slot in sheet.slots:
            right, bottom = slot.x + chosen.size.width, slot.y + chosen.size.height
            edges = pytest.approx((slot.x, slot.y, right, bottom), abs=0.2)
            assert any((box.left, box.top, box.right, box.bottom) == edges for box in boxes)
            if chosen.bleed:
                width = pytest.approx(chosen.size.width + 2 * chosen.bleed, abs=0.3)
                assert any(box.covers(slot.x, slot.y) and box.width == width for box in boxes)
        if sheet.cuts:
            across = [x for line in sheet.cuts for x in line[::2]]
            span = pytest.approx((min(across), max(across)), abs=0.25)
            assert any((box.left, box.right) == span for box, fill in paper.shapes if not fill)
            assert "ruler" in paper.text


def test_art_and_flavor_cost_no_word_and_no_card(visit):
    def deck(fields):
        spells = (f"spell S{n}\nlevel: 1\n{fields}\n> {words(n)}\n" for n in range(5, 260, 30))
        return with_pictures(handout("".join(spells), theme="grimoire"), red=picture("red"))

    plain = visit(cards_html(deck("")).value).locator(".front").count()
    page = visit(cards_html(deck("image: red.png\nflavor: So it goes.")).value)
    assert page.locator(".front").count() == plain
    assert page.evaluate(STRAY_TEXT) == []
    assert 1 < page.locator(".front figure").count() < 9
    assert cards_of(page, "s5").locator(".flavor").count() == 1
    art = cards_of(page, "s5").locator(".picture").bounding_box()
    assert art["width"] == pytest.approx(2 * art["height"], abs=1)


def test_cuts_fall_between_sentences_and_never_inside_a_range(visit):
    sentences = " ".join(f"Roll {'on ' * (n % 7)}11-14 or 3d6-3 and it ends." for n in range(44))
    page = visit(cards_html(handout(f"spell Saga\nlevel: 1\n> {sentences}")).value)
    texts = cards_of(page, "saga").locator(".text").all_inner_texts()
    assert [text.strip()[-5:] for text in texts] == ["ends."] * 2
    lines = "all => all.map(each => each.getClientRects().length)"
    assert cards_of(page, "saga").locator(".unbroken").evaluate_all(lines) == [1] * 88


def test_each_back_belongs_to_its_front(visit):
    deck = handout(SPELLS + f"spell Long\nlevel: 9\n> {words(900)}", backs="long-edge")
    page = visit(cards_html(deck).value)
    fronts = page.locator(".front h2").all_text_contents()
    assert len(fronts) > 9
    assert page.locator("[data-fit=back-name]").all_text_contents() == fronts


def test_a_summary_stands_in_only_for_a_text_that_spills_over(visit):
    spells = (f"spell S{n}\nlevel: 1\nsummary: In short.\n> {words(n)}\n" for n in (20, 400))
    page = visit(cards_html(handout("".join(spells))).value)
    assert cards_of(page, "s20").locator(".text").inner_text() == words(20)
    (said,) = cards_of(page, "s400").locator(".text").all_inner_texts()
    assert said.split() == "In short. This is a summary. The book has the rest.".split()


def test_without_javascript_cards_grow(visit):
    html = cards_html(handout(HARD_SPELLS, backs="long-edge")).value
    page = visit(html, java_script_enabled=False)
    assert page.evaluate(STRAY_TEXT) == []
    assert cards_of(page, "long-paragraph").bounding_box()["height"] > 1000
    assert cards_of(page, "casting-day").bounding_box()["width"] == pytest.approx(240)
    assert not page.locator(".back").first.is_visible()
    assert "word1199" in "".join(each.text for each in read_pages(printed(page)))


def test_theme_colours_and_reference_cards(visit):
    ground = "card => getComputedStyle(card).backgroundColor"
    options = {"colors": {"illusion": "#102030"}, "reference_cards": False}
    page = visit(cards_html(handout(**options)).value)
    assert page.locator(".front").first.evaluate(ground) == "rgb(16, 32, 48)"
    page = visit(cards_html(handout(theme="ink-saver")).value)
    assert page.locator(".front h2").first.text_content() == "Casting Rules"
    assert page.locator(".front").first.evaluate(ground) == "rgba(0, 0, 0, 0)"


def test_an_update_refits_only_what_changed(visit):
    page = visit(cards_html(handout()).value)
    update = "html => m6spell.update(new DOMParser().parseFromString(html, 'text/html'))"
    cards_of(page, "ember-dart").evaluate("card => card.wasHere = true")
    edited = cards_html(handout(SPELLS.replace("The grass burns.", words(200)))).value
    assert page.evaluate(update, edited)
    assert cards_of(page, "ember-dart").evaluate("card => card.wasHere")
    assert page.inner_html(".deck") == visit(edited).inner_html(".deck")
    assert not page.evaluate(update, cards_html(handout(size="tarot")).value)


def test_a_caster_and_the_ars_system_reach_the_cards():
    html = cards_html(handout(toml='system = "ars"', caster="bran")).value
    assert "Rego Aquam (Vim)" in html
    assert re.search(r"<b>Cast</b> <b[^>]*>d10 \+ d6</b>", html)


def test_cards_that_cannot_fit_are_refused():
    with pytest.raises(M6SpellError, match="does not fit"):
        cards_html(handout(size="290x290mm"))
