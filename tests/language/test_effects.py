from fractions import Fraction

import pytest

from m6spell.language.amounts import parse_amount
from m6spell.language.effects import parse_effect
from m6spell.language.mistake import Mistake
from m6spell.model.effect import CasterNumbers
from tests.support import compiled

CASTER = CasterNumbers(attribute=3, skill=2, level=7)


# An effect of a level 2 spell; what it prints with no caster; and cast at level 4 by CASTER.
@pytest.mark.parametrize(
    ("written", "plain", "cast"),
    [
        ("3d6 fire, +1d6 per spell level", "3d6 fire", "5d6 fire"),
        ("3, +1 per 2 spell levels, max 6", "3", "4"),
        ("1d6 + attribute, +1d6 per spell level", "1d6 + attribute", "3d6+3"),
        (
            "1d6-1 fire per caster level, max 5d6-5",
            "1d6-1 fire per caster level (max 5d6-5)",
            "5d6-5 fire",
        ),
        ("1d6, +1 per caster level, max 1d6+5", "1d6 (+1 per caster level, max 1d6+5)", "1d6+5"),
        ("1, +1 per 3 caster levels after 1", "1 (+1 per 3 caster levels after 1)", "3"),
        ("1,000 feet, +10 per caster level", "1,000 feet (+10 per caster level)", "1,070 feet"),
        (
            "1d6+2 fire, +1d6+2 at caster level 5, 11, 17",
            "1d6+2 fire (+1d6+2 at caster level 5, 11, 17)",
            "2d6+4 fire",
        ),
        ("(1d6-1) x 10 minutes", "(1d6-1) × 10 minutes", "(1d6-1) × 10 minutes"),
        ("30', +10 per caster level", "30' (+10 per caster level)", "100'"),
        ("6”, +1” per caster level", '6" (+1 per caster level)', '13"'),
        ("20-foot cube, +5 per spell level", "20-foot cube", "30-foot cube"),
        ("1 round per caster level", "1 round per caster level", "7 rounds"),
        ("10 foot radius, +5 per spell level", "10 foot radius", "20 foot radius"),
        ("10 feet per round", "10 feet per round", "10 feet per round"),
        ("2 skill points", "2 skill points", "2 skill points"),
        ("1d6 x 10 feet per 2 caster levels", "1d6 × 10 feet per 2 caster levels", "3d6 × 10 feet"),
        ("6 days, -1 per spell level", "6 days", "4 days"),
        ("1d6 per spell level after 0", "2d6", "4d6"),
        ("attribute + skill, max 4", "attribute + skill (max 4)", "4"),
        ("3D6 Fire, +D6 PER SPELL LEVEL, MAX 4D6", "3d6 Fire", "4d6 Fire"),
    ],
)
def test_what_an_effect_prints(written, plain, cast):
    effect = parse_effect("it", written, 2)
    assert (effect.phrase(2), effect.phrase(4, CASTER)) == (plain, cast)


@pytest.mark.parametrize(
    ("written", "printed", "mean"),
    [
        ("d6", "1d6", Fraction(7, 2)),
        ("2d6 − 1", "2d6-1", 6),
        ("2d6–1", "2d6-1", 6),
        ("1d6 + 1d6 + 2", "2d6+2", 9),
        ("1d6-1d6", "1d6-1d6", 0),
        ("1d6+1 × 10", "(1d6+1) × 10", 45),
        ("10 * 1d6", "1d6 × 10", 35),
        ("1d6 x 10 + 5", "1d6 × 10 + 5", 40),
        ("d66", "1d66", Fraction(77, 2)),
        ("d%", "1d100", Fraction(101, 2)),
        ("2 x attribute - skill", "2 × attribute - skill", None),
    ],
)
def test_amounts(written, printed, mean):
    amount = parse_amount(written)
    assert (str(amount), amount.mean) == (printed, mean)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("1d6 fire per level", '"per spell level" if it grows when cast higher'),
        ("1d6 fire per level", '"per caster level" if it grows with the caster'),
        ("1d6 fire/level", "per spell level"),
        ("1d6 fire per two caster levels", "per 2 caster levels"),
        ("1d6 fire per castr level", "per spell level"),
        ("3d6 fire +1d6 per spell level", "put a comma"),
        ("3d6 fire max 5d6", "put a comma"),
        ("3d6 fire and 1d6 cold", "not understood"),
        ("3d6 fire, +1d6", "nothing says when"),
        ("3d6 fire, +1d6 cold per spell level", "second effect"),
        ("3d fire", '"3d" is not a die'),
        ("2 + 1dl0 fire", '"1dl0" is not a die'),
        ("0d6", "cannot be rolled"),
        ("1.5 miles", "whole numbers"),
        ("(1d6", "close the bracket"),
        ("1d6 x 1d6", "plain number"),
        ("fire", "starts with an amount"),
        ("1, +1 per 0 spell levels", "every 0 levels"),
        ("999999999d6", "1,000 dice"),
        ("600d6 + 600d6", "1,000 dice"),
        pytest.param("9" * 5000, "too large", id="long number"),
        pytest.param("(" * 5000 + "1" + ")" * 5000, "too many brackets", id="deep brackets"),
    ],
)
def test_mistakes_are_explained(written, said):
    with pytest.raises(Mistake) as caught:
        parse_effect("it", written, 2)
    assert said in f"{caught.value.message} {caught.value.hint}"


SPAN = "1 minute, +1 per spell level, then 1 hour at spell level 4, then 8 at spell level 6"


@pytest.mark.parametrize(
    ("text", "level", "caster", "phrase"),
    [
        ("10 feet per skill", 2, CasterNumbers(), "10 feet per skill"),
        ("10 feet per skill", 2, CasterNumbers(3, 2), "20 feet"),
        ("1 round, +1 per 2 attribute after 1, max 4", 2, CasterNumbers(5, 0), "3 rounds"),
        ("1d6, +1d6 at skill 2, 4", 2, CasterNumbers(1, 3), "2d6"),
        ("1 point per skill check", 2, CasterNumbers(3, 2), "1 point per skill check"),
        (SPAN, 3, CasterNumbers(), "2 minutes"),
        (SPAN, 5, CasterNumbers(), "1 hour"),
        (SPAN, 9, CasterNumbers(), "8 hours"),
        ("1 day, then 1 year at skill 3", 2, CasterNumbers(), "1 day (then 1 year at skill 3)"),
        ("1 day, then 1 year at skill 3", 2, CasterNumbers(1, 3), "1 year"),
    ],
)
def test_the_casters_numbers_and_then(text, level, caster, phrase):
    assert parse_effect("a", text, 2).phrase(level, caster) == phrase


@pytest.mark.parametrize(
    "text",
    [
        "1 day, then 1 year",
        "1 day, then 2 at spell level 3, 4",
        "1 day, then 2 at spell level 4, then 3 at spell level 4",
        "1 day, then 2 at spell level 3, then 3 at caster level 4",
        "1 day, then 2 at spell level 3, max 5",
    ],
)
def test_a_then_that_cannot_be_followed(text):
    with pytest.raises(Mistake) as raised:
        parse_effect("a", text, 2)
    assert "then" in raised.value.hint


@pytest.mark.parametrize(
    ("text", "is_warned"),
    [
        ("3d6 keep highest 2", True),
        ("4d6kh3", True),
        ("4d6 fire drop the lowest", True),
        ("2d6 reroll ones", True),
        ("2d6 exploding", True),
        ("1d6 per point of skill", True),
        ("1 round each level", True),
        ("1 minute then 1 hour", True),
        ("3d6 drops of dew", False),
        ("30 feet per round", False),
        ("2 exploding seeds", False),
        ("1 point per skill check", False),
    ],
)
def test_words_that_look_like_a_rule(text, is_warned):
    found = compiled(f"spell A\nlevel: 1\neffect a: {text}\n> {{a}}").diagnostics
    assert [each.code for each in found] == ["words-only"] * is_warned
