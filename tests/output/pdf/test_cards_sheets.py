"""Paper, card sizes, marks and backs, measured in the built PDF."""

from itertools import combinations

import pytest

from m6spell.model.diagnostics import M6SpellError
from m6spell.model.print_options import Size
from m6spell.settings.print_options import with_print_option
from tests.output.decks import cards_pdf, handout_with, spell
from tests.output.pdf_checks import Box, deck_faults, read_cards, read_pages

PAPERS = {"letter": (215.9, 279.4), "a4": (210, 297)}
SIZES = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "tarot": (69.85, 120.65),
    "mini": (44.45, 63.5),
    "index": (76.2, 127),
    "63x88mm": (63, 88),
    "88x63mm": (88, 63),
}


def near(value):
    return pytest.approx(value, abs=0.1)


def named_size(name):
    return with_print_option(handout_with(spell("Any")).settings.print, "size", name).size


def printed(count, **options):
    handout = handout_with("".join(spell(f"Charm {n:02}") for n in range(count)), **options)
    pages = read_pages(cards_pdf(handout).value)
    return pages, read_cards(pages, handout.settings.print.size)


def marks_of(page, cards):
    """The shapes that are no part of a card."""
    return [box for box, _ in page.shapes if not any(card.box.holds(box, -1) for card in cards)]


@pytest.mark.parametrize("paper", [*PAPERS, "card"])
@pytest.mark.parametrize("size", SIZES)
def test_pages_and_cards_have_their_true_size(paper, size):
    pages, cards = printed(4, paper=paper, size=named_size(size))
    assert len(cards) == 4
    assert all((card.box.width, card.box.height) == near(SIZES[size]) for card in cards)
    for page in pages:
        sides = sorted((page.box.width, page.box.height))
        assert sides == near(sorted(PAPERS.get(paper, SIZES[size])))
    for one, other in combinations(cards, 2):
        assert one.page != other.page or not one.box.covers(*other.box.middle)


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_poker_cards_share_cut_lines_and_marks_keep_off_the_edge(paper):
    (page,), cards = printed(9, paper=paper)
    assert cards[0].box.right == near(cards[1].box.left)
    assert cards[0].box.bottom == near(cards[3].box.top)
    marks = marks_of(page, cards)
    assert len(marks) == 2, "the crop marks and the ruler"
    letters = [letter.box for letter in page.letters if letter.box]
    assert all(page.box.holds(box, inset=2.9) for box in marks + letters)


@pytest.mark.parametrize(
    ("paper", "length", "words"), [("letter", 50.8, "2 inches"), ("a4", 50, "5 cm")]
)
def test_the_ruler_is_as_long_as_it_says(paper, length, words):
    (page,), cards = printed(1, paper=paper)
    ruler = min(marks_of(page, cards), key=lambda box: box.width * box.height)
    assert max(ruler.width, ruler.height) == pytest.approx(length, abs=0.3)
    assert page.box.holds(ruler, inset=6.35), "within reach of a home printer"
    assert words in page.text


@pytest.mark.parametrize("paper", ["letter", "card"])
def test_bleed_surrounds_the_trim_and_text_stays_inside(paper):
    handout = handout_with(spell("Gust", "Wind. " * 200) + spell("Lull"), bleed=3, paper=paper)
    pdf = cards_pdf(handout).value
    cards = read_cards(read_pages(pdf), handout.settings.print.size)
    assert [(card.box.width, card.box.height) for card in cards] == [near((69.5, 94.9))] * 2
    assert deck_faults(pdf, handout) == []


def test_full_bleed_leaves_room_for_six_poker_cards_on_letter():
    _, cards = printed(9, bleed=3.175)
    assert [card.page for card in cards] == [0] * 6 + [1] * 3


def seen_through(box, page, edge):
    """Where a box on the reverse lies, after turning the sheet over about that edge."""
    about_upright_edge = (edge == "long-edge") == (page.height > page.width)
    if about_upright_edge:
        return Box(page.width - box.right, box.top, page.width - box.left, box.bottom), False
    return Box(box.left, page.height - box.bottom, box.right, page.height - box.top), True


def pairs(cards):
    fronts = [card for card in cards if card.panel]
    for front in fronts:
        name = front.text[: len("Charm 00")]
        (back,) = (card for card in cards if not card.panel and name in card.text)
        yield front, back


def is_upside_down(back):
    level, name = (next(each for each in back.letters if each.text == c) for c in "LC")
    return level.box.top > name.box.top


@pytest.mark.parametrize("count", [1, 5, 9, 10])
@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
@pytest.mark.parametrize(("paper", "bleed"), [("a4", 0), ("letter", 3), ("card", 0)])
def test_each_back_lies_behind_its_own_front(count, edge, paper, bleed):
    pages, cards = printed(count, backs=edge, paper=paper, bleed=bleed)
    assert len(cards) == 2 * count
    for front, back in pairs(cards):
        assert (front.page % 2, back.page) == (0, front.page + 1)
        behind, top_is_down = seen_through(back.box, pages[back.page].box, edge)
        assert behind.middle == near(front.box.middle)
        assert is_upside_down(back) == top_is_down


@pytest.mark.parametrize("count", [1, 5, 9, 10])
@pytest.mark.parametrize(("paper", "bleed"), [("letter", 0), ("a4", 2), ("card", 0)])
def test_a_folded_back_meets_its_front_at_the_fold(count, paper, bleed):
    _, cards = printed(count, backs="fold", paper=paper, bleed=bleed)
    assert len(cards) == 2 * count
    for front, back in pairs(cards):
        assert (back.page, back.box.left, back.box.top) == near(
            (front.page, front.box.right, front.box.top)
        )
        assert [front.box.width, back.box.width] == near([63.5 + bleed] * 2)
        assert not is_upside_down(back)


def test_an_offset_moves_only_the_backs():
    _, (front, back) = printed(1, backs="long-edge")
    _, (same, moved) = printed(1, backs="long-edge", back_offset=(1.5, -2))
    assert same.box == front.box
    assert (moved.box.left - back.box.left, moved.box.top - back.box.top) == near((1.5, -2))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": Size(210, 280)}, "one card is 210 × 280 mm, which does not fit"),
        ({"size": Size(190, 250), "bleed": 10}, "one card with its bleed is 210 × 270 mm"),
        ({"size": Size(140, 150), "backs": "fold"}, "a card beside its back is 280 × 150 mm"),
        ({"backs": "long-edge", "back_offset": (0, 8)}, "8 mm up or down moves backs off the page"),
    ],
)
def test_what_cannot_fit_is_refused_with_the_reason(options, reason):
    with pytest.raises(M6SpellError, match=reason) as refusal:
        printed(1, **options)
    assert refusal.value.diagnostics[0].code == "cards-do-not-fit"


def test_the_ink_saver_theme_fills_no_large_area():
    (page,), _ = printed(1, theme="ink-saver", backs="fold")
    assert all(box.width * box.height < 400 for box, fill in page.shapes if fill)
    assert "It works." in page.text
