"""No word is clipped: each is found in the built PDF, inside its card and its panel."""

from collections import defaultdict
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from m6spell.model.print_options import CARD_SIZES, Size
from m6spell.output.pdf import spans
from m6spell.output.pdf.deck import fitting
from m6spell.output.pdf.deck.preview import spell_cards
from tests.output.decks import cards_of, cards_pdf, handout_with, numbered_words, spell
from tests.output.pdf_checks import WHITE, deck_faults

SIZES = {"poker": CARD_SIZES["poker"], "least": Size(40, 40)}


def table(columns, rows, cell="r{}c{}".format):
    lines = [[f"Head{column}" for column in range(columns)], ["-"] * columns]
    lines += [[cell(row, column) for column in range(columns)] for row in range(rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


TIERS = "".join(
    f"tier Rung{n}\nlevel: {n % 12}\neffect burn: {n + 1}d6\n> Own{n} {{burn}}.\n"
    for n in range(25)
)
HARD_SPELLS = {
    "long paragraph": spell("Saga", numbered_words(1200)),
    "long table": spell("Ledger", table(2, 60)),
    "wide table": spell("Abacus", table(10, 4, "amount{}of{}".format)),
    "long word": spell("Gargle", f"Say {'abcdefghij' * 15} then **{'W' * 75}**{'m' * 75}."),
    "wide kerning": spell("f)" * 40, f"{'f)' * 200} *{'f’' * 200}* {'fì' * 200}"),
    "unbreakable spaces": spell(
        "Shout", f"Stop{' !' * 200} {'( ' * 200}go {('a' + chr(0xA0)) * 200}end"
    ),
    "joined words": spell("Brighten/Darken/Extinguish", f"{'up-down/' * 30} http://{'a-bc/' * 40}"),
    "long name": spell(numbered_words(60, "Name")),
    "one-word name": spell("Mm" * 100),
    "huge stat": spell("Shopping", fields=f"components: {numbered_words(400)}"),
    "many stats": spell("Sheet", fields="".join(f"stat Label{n}: value{n}\n" for n in range(70))),
    "huge cell": spell("Vault", f"| A | B |\n|-|-|\n| x | {numbered_words(500)} |\n| y | last |"),
    "huge header": spell("Brow", f"| {numbered_words(300)} | B |\n|-|-|\n| x | y |\n| z | last |"),
    "long words in cells": spell("Tight", table(3, 2, lambda row, column: f"{row}{column}" * 40)),
    "huge heading": spell("Banner", f"# {numbered_words(300)}\n\nlast"),
    "deep list": spell(
        "Burrow", "\n".join(f"{'  ' * n}- {numbered_words(9, 'deep' + str(n))}" for n in range(12))
    ),
    "wide numbers": spell("Tally", "123456789. > - deep down\n123456780. next"),
    "quote and code": spell("Script", f"> {numbered_words(200)}\n\n```\n{'x' * 200}\n\tend\n```"),
    "many tiers": spell("Ladder", "Deals {burn}.", "effect burn: 1d6, +1d6 per spell level")
    + TIERS,
    "crowded frame": spell(
        "Crowd",
        fields=f"school: {numbered_words(30)}\nsource: {numbered_words(40)}\nritual: yes\n"
        f"concentration: yes\nclasses: {', '.join(c * 19 for c in 'abcdefghijkl')}",
    ),
    "tall name": spell("Invisibility 10’ Radius", fields="range: Unlimited\nduration: Sun"),
    "no text": "spell Blank\nlevel: 0\n",
}


@pytest.mark.parametrize("size", SIZES)
def test_every_word_of_hard_spells_is_inside_its_card(size):
    handout = handout_with("".join(HARD_SPELLS.values()), size=SIZES[size], reference_cards=True)
    assert len(handout.spells) == len(HARD_SPELLS)
    assert deck_faults(cards_pdf(handout).value, handout) == []


def test_the_check_notices_a_lost_word():
    printed = handout_with(spell("Gust", "Wind blows."))
    owed = handout_with(spell("Gust", "Wind blows hard."))
    assert deck_faults(cards_pdf(printed).value, owed) == ["Gust: lost ['hard']"]


def test_the_check_notices_text_that_runs_down_too_far(monkeypatch):
    monkeypatch.setattr(
        "m6spell.output.pdf.deck.planning.Fitter", lambda at, *_: fitting.Fitter(at, 215, 215)
    )
    handout = handout_with(spell("Saga", numbered_words(330)))
    assert "misplaced" in deck_faults(cards_pdf(handout).value, handout)[0]


def test_the_check_notices_a_word_that_sticks_out(monkeypatch):
    monkeypatch.setattr(spans, "KERNING", 0.5)
    handout = handout_with(spell("Gargle", "m" * 90))
    assert "misplaced" in deck_faults(cards_pdf(handout).value, handout)[0]


def body_sizes(cards, letter="q"):
    return {each.size for card in cards for each in card.letters if each.text == letter}


def test_text_shrinks_to_the_floor_before_it_continues():
    decks = [cards_of(handout_with(spell("Saga", "quill " * n))) for n in (20, 250, 300, 380)]
    assert [len(cards) for cards in decks] == [1, 1, 1, 2]
    short, longer, longest, continued = (body_sizes(cards).pop() for cards in decks)
    assert 8 == short > longer > longest >= 6.5
    assert continued > longest, "two cards allow a larger size again"


def test_all_but_long_spells_have_one_size_and_their_stats_one_place():
    fields = "time: 1 action\nrange: {}\nduration: {}\ncomponents: {}".format
    source = spell("A", "quill", fields("Self", "1 round", "V"))
    source += spell("B", "quill " * 120, fields("120 feet", "Up to 10 minutes", "V, M (a fig)"))
    source += spell("C", "quill " * 270, "range: Sight\nritual: yes\nsave: Wisdom")
    short, middling, long = cards = cards_of(handout_with(source))
    assert body_sizes([short]) == body_sizes([middling]) == {8}
    assert max(body_sizes([long])) < 8
    labels = [next(each for each in card.letters if each.text == "D").box for card in cards]
    places = {
        (round(box.left - card.box.left, 1), round(box.top - card.box.top, 1))
        for box, card in zip(labels, cards, strict=True)
    }
    assert len(places) == 1


@pytest.mark.parametrize(("count", "spills_over"), [(150, False), (400, True)])
def test_a_summary_stands_in_only_for_a_text_that_spills_over(count, spills_over):
    fields = "summary: In short, {burn}.\neffect burn: 2d6, +1d6 per spell level"
    handout = handout_with(spell("Saga", "{burn} " + "quill " * count, fields))
    (card,) = cards_of(handout)
    assert ("In short, 2d6. This is a summary" in card.text) == spills_over
    assert ("quill" in card.text) != spills_over
    assert "Each level higher" in card.text
    assert spell_cards(handout.spells[0], handout.grimoire, None, {}).spills_over == spills_over


def test_continued_cards_are_numbered_and_named():
    cards = cards_of(handout_with(spell("Saga", numbered_words(450))))
    assert [card.text[-3:] for card in cards] == ["1/3", "2/3", "3/3"]
    assert all(card.text.startswith("Saga") for card in cards)


def test_a_split_table_repeats_its_header():
    cards = cards_of(handout_with(spell("Ledger", table(2, 60))))
    assert len(cards) > 1
    assert all("Head0 Head1" in card.text for card in cards)


def test_a_wide_table_repeats_its_first_column_and_breaks_no_word():
    (card,) = cards_of(handout_with(spell("Abacus", table(10, 2, "amount{}of{}".format))))
    words = card.text.split()
    assert words.count("amount1of0") > 1
    assert all(f"amount1of{column}" in words for column in range(10))


@pytest.mark.parametrize("name", ["huge cell", "huge heading"])
def test_what_is_taller_than_a_card_starts_on_the_first(name):
    assert "word0" in cards_of(handout_with(HARD_SPELLS[name]))[0].text


def test_a_drifting_estimate_of_what_is_left_loses_nothing():
    """Each cut drops a line break, so the estimate grows too high by a line a card."""
    lines = "\n".join(["```", *numbered_words(300).split(), "```"])
    handout = handout_with(
        spell("Scroll", lines.replace("\nword", "\n\nword")), size=SIZES["least"]
    )
    assert deck_faults(cards_pdf(handout).value, handout) == []


def test_no_heading_ends_a_card():
    text = "\n\n".join(f"### Part{n}\n\n{numbered_words(7 + n % 9)}" for n in range(40))
    for card in cards_of(handout_with(spell("Saga", text))):
        in_panel = "".join(each.text for each in card.letters if each.color != WHITE)
        assert in_panel.split()[-1].startswith("word")


def test_the_difficulty_is_the_largest_thing_written():
    (card,) = cards_of(handout_with(spell("Gust")))
    largest = max(letter.size for letter in card.letters)
    assert "".join(letter.text for letter in card.letters if letter.size == largest) == "12"
    assert "attempt" not in card.text, "the reference cards say that once"


words = st.text("aimW", min_size=1, max_size=9) | st.text("aimW", min_size=12, max_size=70)
lines = st.lists(words, min_size=1, max_size=40).map(" ".join)
blocks = st.builds("{}{}".format, st.sampled_from(["", "- ", "> ", "## ", "1. - "]), lines) | (
    st.builds(lambda a, b, c: f"|{a}|{b}|\n|-|-|\n|{c}|{a}|", words, lines, lines)
)


@settings(max_examples=12)
@given(st.lists(blocks, max_size=6), st.integers(40, 100), st.integers(40, 130))
def test_any_text_fits_any_size(texts, width, height):
    handout = handout_with(spell("Medley"), size=Size(width, height))
    handout = replace(handout, spells=(replace(handout.spells[0], text="\n\n".join(texts)),))
    assert deck_faults(cards_pdf(handout).value, handout) == []


def panel_text(card):
    return "".join(each.text for each in card.letters if each.color != WHITE).strip()


def test_a_card_ends_with_a_sentence_where_that_costs_no_card():
    def text(count):
        sentences = [f"Now {numbered_words(5 + n % 9)} ends." for n in range(count)]
        return " ".join(sentences[:7]) + "\n\n" + " ".join(sentences[7:])

    cards = cards_of(handout_with("".join(spell(f"S{n}", text(n)) for n in range(26, 34, 2))))
    assert len(cards) == 8
    assert all(panel_text(card).endswith("ends.") for card in cards)


def test_a_short_table_is_not_split():
    rows = table(2, 3, lambda row, column: numbered_words(14, f"r{row}c{column}x"))
    spells = (spell(f"S{n}", f"{numbered_words(n)}\n\n{rows}") for n in range(110, 200, 20))
    cards = cards_of(handout_with("".join(spells)))
    assert [("r0c0x0" in card.text, "r2c1x13" in card.text) for card in cards] == [
        (False, False),
        (True, True),
    ] * 5


def test_a_short_spell_has_larger_type_on_a_larger_card():
    sizes = [CARD_SIZES[name] for name in ("mini", "poker", "tarot", "index")]
    decks = [cards_of(handout_with(spell("Saga", "quill"), size=size)) for size in sizes]
    assert [body_sizes(cards).pop() for cards in decks] == [7, 8, 9.5, 10]


@pytest.mark.parametrize("name", ["Conjure Greater Marsh Wights V", "M" * 20])
def test_a_name_leaves_no_letter_alone_on_a_line(name):
    widths = spans.Widths({spans.TITLE: defaultdict(lambda: 1 / spans.KERNING, M=1)})
    for room in range(14, 30):
        lines = [spans.text_of(line) for line in widths.lines(((name, spans.TITLE),), room)]
        assert "".join(lines).replace(" ", "") == name.replace(" ", "")
        assert len(lines[-1]) > 1 and max(map(len, lines)) <= room


def test_flavor_costs_no_smaller_type_and_no_card():
    def deck(fields):
        spells = (spell(f"S{n}", "quill " * n, fields) for n in range(150, 330, 9))
        return cards_of(handout_with("".join(spells)))

    plain, flavored = deck(""), deck(f"flavor: {numbered_words(12)}")
    assert [body_sizes([card]) for card in plain] == [body_sizes([card]) for card in flavored]
    assert 0 < sum("word11" in card.text for card in flavored) < 20
