"""Amounts whose old dice matter to the words around them."""

import pytest

from tests.convert.converting import outcome


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It deals 1d6 damage, or 1d8 in both hands.", "1d6 and 1d8 have become the same"),
        ("It takes 2d6 damage. A fish instead takes 2d8 damage.", "2d6 and 2d8 have become"),
        ("It deals 2d8 damage, or 16 to a sleeper.", "number 16 was the most"),
        ("It deals 1d12 damage (1-12).", "number 12 was the most"),
        ("It deals 2d10 damage (the dice explode).", '"dice explode"'),
        ("It deals 2d8 damage. If both dice match, it leaps.", '"dice match"'),
        ("It deals 1d8 damage; if the damage is 7 or more, it stuns.", '"damage is 7 or more"'),
    ],
)
def test_a_change_that_upsets_other_words_gets_a_review(text, words):
    new, (review,) = outcome(text)
    assert new != text
    assert words in review


@pytest.mark.parametrize(
    "text",
    [
        "It takes 2d6 fire damage and 2d8 cold damage.",
        "It takes 1d6 damage, or sleeps for 1d8 rounds.",
        "It takes 1d10 damage and slides up to 10 feet.",
    ],
)
def test_unrelated_numbers_get_none(text):
    assert outcome(text)[1] == ()
