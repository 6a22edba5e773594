"""Whatever a reader yields becomes a spell that can be written and read back."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from m6spell.language.compile import compile_sources
from m6spell.language.write import write_spells
from m6spell.model.limits import TEXT_CHARACTERS
from m6spell.model.source import Source
from m6spell.model.templates import filled
from tests.convert.converting import block, spell_of, spells_of

PIECES = (
    *("It deals", "cures", "2d6", "1d4+1", "10", "fire damage", "hit points", "feet", "rounds"),
    *("per level", "/2 levels", "+1", "(maximum 9d6)", "{", "}", "{damage}", "[[", "]]", "\\"),
    *(",", ".", "*", "(", ")", "Concentration,", "or Ritual", "save vs. poison", "Will negates"),
    *("functions like wisp.", "The reverse, dry field, dries.", "two creatures"),
    "The damage increases by 1d6 for each slot level above 2nd.",
    "The damage increases by 1d6 at 5th and 11th level.",
)
LINES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=10).map(" ".join)
BLOCKS = st.builds(
    block,
    st.lists(LINES, min_size=1, max_size=3).map("\n\n".join),
    name=st.sampled_from(["Wisp", "wisp", "Wisp (cleric)", "Eel"]),
    game=st.sampled_from(["5e", "osr"]),
    level=st.sampled_from([None, 0, 2, 2, 14]),
    classes=st.lists(
        st.tuples(st.sampled_from(["cleric", "arcane", "a, b", "order 7"]), st.integers(0, 13)),
        max_size=2,
    ),
    range=LINES,
    duration=LINES,
    save=LINES,
)
SOURCE_DICE = {"other-die", "review"}


def without_magic(spell):
    return replace(spell, magic=(), reverse=spell.reverse and without_magic(spell.reverse))


@settings(max_examples=150)
@given(st.lists(BLOCKS, min_size=1, max_size=3))
def test_spells_compile_cleanly_to_themselves(blocks):
    spells = spells_of(*blocks)
    compiled = compile_sources([Source("out.spell", write_spells(spells))])
    assert {each.code for each in compiled.diagnostics} <= SOURCE_DICE
    assert set(map(without_magic, compiled.value.spells)) == set(map(without_magic, spells))


@given(st.lists(LINES, min_size=1, max_size=3).map("\n\n".join))
def test_no_word_is_lost_between_the_two_forms(text):
    spell = spell_of(text, game="osr")
    printed = " ".join(filled(form).text for form in (spell, *spell.variants))
    reworded = {"maximum", "level", "levels", "hit", "points", "fire", "damage", "feet", "rounds"}
    assert set(re.findall("[A-Za-z]{3,}", text)) - reworded - {"two", "slot"} <= set(
        re.findall("[A-Za-z]{3,}", printed)
    )


@pytest.mark.parametrize("game", ["5e", "osr"])
@pytest.mark.parametrize("piece", ["1", " ", "(", "*", "1 rounds/level ", "as a ", "The reverse. "])
def test_a_text_at_the_limit_is_kept(game, piece):
    text = f"A {piece * (TEXT_CHARACTERS // 8 // len(piece))} z"
    spell = spell_of(text, game=game, range=text, save=text)
    assert spell.text.startswith("A ")
    assert spell.text.endswith("z")
