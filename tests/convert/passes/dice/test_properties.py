import re
from fractions import Fraction
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from m6spell.language.amounts import parse_amount
from m6spell.language.foreign import foreign_dice
from m6spell.language.roll_tables import table_faults
from m6spell.model.dice import faces
from m6spell.model.templates import filled
from tests.convert.converting import outcome, remapped, table

SENTENCES = (
    "It takes 3d10 cold damage.",
    "It lasts 2-8 rounds.",
    "It heals 13 (3d8) hit points.",
    "It waits 1d4 × 10 minutes.",
    "It deals 1d4 +1 per level.",
    "Roll a d20; on an 11 or higher it fades.",
    "Roll a d12. On a 1, it cracks.",
    "Roll a d8 for the direction.",
    "Add a d4 to the attack roll.",
    "Make a check (1d20 + caster level) against DC 15.",
    "It has Disadvantage on D20 Tests.",
    "It can't gain advantage.",
    "If you use a level 5 spell slot, the slot is lost.",
    "Roll 1d4: 1, ash; 2, ice; 3, tar; or 4, fog.",
    "If you roll an 8 on a d8, roll again.",
    table("d10 | Mood", "1 | sulks", "2-9 | hums", "10 | Roll twice, rerolling any 10."),
)
SCRAPS = (
    *("roll", "a", "an", "on", "d8", "1d4", "d20", "2d10+1", "d%", "0d4", "d0", "8", "1-4", "00"),
    *("or higher", "advantage", "DC", "slot", "level", "damage", "table", "add", "to the save"),
    *(".", ",", ":", "(", ")", "|", "\n", "\n|-|-|\n", "**", "_", "{x}", "[[", "]]", "×", "-"),
)


@given(
    st.integers(1, 40), st.sampled_from([4, 6, 10, 12, 20]), st.integers(-9, 40), st.integers(1, 9)
)
def test_a_quantity_keeps_its_mean(count, sides, number, factor):
    source = f"({count}d{sides}{number:+}) × {factor}"
    text, reviews = outcome(f"It takes {source} damage.")
    house = parse_amount(text.removeprefix("It takes ").removesuffix(" damage."))
    assert house.mean == parse_amount(source).mean
    assert ({dice.sides for dice in house.dice}, reviews) == ({6}, ())


@st.composite
def tables(draw):
    sides = draw(st.sampled_from([4, 8, 10, 12, 20, 100]))
    cuts = sorted({0, sides} | draw(st.sets(st.integers(1, sides - 1), min_size=1, max_size=30)))
    return sides, [(low + 1, high) for low, high in pairwise(cuts)]


@given(tables())
def test_a_moved_table_keeps_every_row_reachable_and_within_its_bounds(drawn):
    sides, rows = drawn
    text, reviews = outcome(
        table(f"d{sides} | Omen", *(f"{low}-{high} | owl" for low, high in rows))
    )
    new = faces(int(re.match(r"\| d(6+) ", text)[1]))
    moved = re.findall(r"^\| (\d+)(?:-(\d+))? \|", text, re.MULTILINE)
    shares = [[f for f in new if int(first) <= f <= int(last or first)] for first, last in moved]
    assert [face for share in shares for face in share] == list(new)
    for (low, high), share in zip(rows, shares, strict=True):
        was, now = Fraction(high - low + 1, sides), Fraction(len(share), len(new))
        assert abs(now - was) <= Fraction(3, 100)
        assert Fraction(2, 3) <= now / was <= Fraction(3, 2)
    assert not reviews
    assert not list(table_faults(text))


@given(st.lists(st.sampled_from(SENTENCES), max_size=5))
def test_remapping_twice_changes_nothing(sentences):
    once = filled(remapped("\n\n".join(["It hums.", *sentences]))).text
    assert filled(remapped(once)).text == once


@given(st.lists(st.sampled_from(SCRAPS + SENTENCES), max_size=25))
def test_no_die_is_left_without_a_review_that_names_it(scraps):
    spell = remapped(" ".join(["It", *scraps]))
    named = {die.key for line in spell.review for die in foreign_dice(line)}
    assert {die.key for die in foreign_dice(spell.text)} <= named
