"""Ars Magica's design lines."""

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.model.source import Source
from m6spell.rules import ars
from m6spell.rules.design import design_of
from tests.support import grimoire_of


def converted(printed, stats, design, text="It happens.", **options):
    book = f"##### Test of Wits\nCrIg {printed}\n{stats}\n\n{text}\n\n({design})\n"
    written = convert_sources([Source("book.md", book)], **options).value.text
    (spell,) = grimoire_of(written).spells
    return spell, written


@pytest.mark.parametrize(
    ("level", "stats", "line", "design"),
    [
        (20, "R: Voice, D: Mom, T: Ind", "Base 10, +2 Voice", "Base 10, +2 Voice"),
        (4, "R: Per, D: Mom, T: Ind", "Base 4", "Base 4"),
        (20, "R: Touch, D: Mom, T: Ind, Ritual", "Base level 3, +1 Touch", "Base 3, +1 Touch"),
        (20, "R: Eye, D: Sun, T: Ind", "Base: 5. +1 Eve, +2Sun", "Base 5, +1 Eye, +2 Sun"),
        (
            25,
            "R: Touch, D: Conc, T: Touch",
            "Base 5 (3 + 2 for heat), +1 Touch, +1 Conc, +1 Touch, +1 size, for a barn; free smoke",
            "Base 5, +1 Touch, +1 Concentration, +1 Touch target, +1 size",
        ),
        (
            20,
            "R: Sight, D: Mom, T: Ind",
            "Base 4, +2 for up to +15 damage, +3 Sight, -1, needs tinder",
            "Base 4, +3 Sight, +2 for up to +15 damage, -1 needs tinder",
        ),
        (
            10,
            "R: Touch, D: Ring, T: Circle",
            "Base 10",
            "Base 10, +1 Touch, +2 Ring, -3 already in a ward's base",
        ),
    ],
)
def test_a_line_that_adds_up_takes_the_place_of_the_levels(level, stats, line, design):
    spell, written = converted(level, stats, line)
    assert (str(design_of(spell)), design_of(spell).ars_level) == (design, level)
    assert (spell.origin, spell.stats) == (line, ())
    assert "\n  level:" not in written
    assert "difficulty:" not in written


def test_a_line_that_runs_on_from_the_text_counts_too():
    book = "##### Spark\nCrIg 20\nR: Voice, D: Mom, T: Ind\n\nIt burns. (Base 10, +2 Voice)\n"
    assert convert_sources([Source("book.md", book)]).value.spells[0].base == 10


@pytest.mark.parametrize(
    ("stats", "line"),
    [
        ("R: Voice, D: Mom, T: Ind", "Base 10, +2 Voice"),
        ("R: Voice, D: Spec, T: Ind", "Base 10, +2 Voice, +1 Special"),
        ("R: Voice, D: Mom, T: Ind", "Base 900, +2 Voice"),
    ],
)
def test_any_other_keeps_the_published_level(stats, line):
    spell, _ = converted(25, stats, line)
    assert (spell.base, spell.level, ars.difficulty(spell)) == (None, 4, 11)
    assert [(each.label, each.value) for each in spell.stats] == [("Ars level", "25")]


@pytest.mark.parametrize(("duration", "level"), [("Mom", 0), ("Mom, Ritual", 3), ("Spec", 1)])
def test_a_general_spell_needs_no_review_and_its_amounts_follow_its_level(duration, level):
    stats = f"R: Voice, T: Ind, D: {duration}"
    text = "The imp loses Might equal to the spell's level."
    spell, _ = converted("Gen", stats, "Base effect, +2 Voice", text)
    assert (spell.base, spell.level, spell.review) == ("General", level, ())
    assert [spell.effects[0].phrase(each) for each in (level, 5)] == [str(5 * level + 5), "30"]


def test_a_general_spell_takes_the_level_that_the_author_gives():
    spell, _ = converted("Gen", "R: Voice, D: Mom, T: Ind", "Base effect", level=4)
    assert (spell.base, spell.level) == (None, 4)
