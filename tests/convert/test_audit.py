import pytest

from tests.convert.converting import block, spell_of, spells_of
from tests.support import grimoire_of, run


def assert_review(spell, words):
    assert [words in line for line in spell.review] == [True], spell.review


@pytest.mark.parametrize(
    "left",
    [
        "{@odd thing}",
        "@item.level",
        "x|ac=6",
        "\\textbf{it}",
        "[[/roll it]",
        "</odd>",
        "\ufffd",
        "open **bold",
    ],
)
def test_leftover_markup(left):
    assert_review(spell_of(f"It glows {left} now."), "marks or garbled letters")


def test_no_text():
    assert_review(spell_of("", range="30 feet", duration="1 turn"), "has no text")


@pytest.mark.parametrize("ending", ["glows until the", "glows,", "moves 30 feet and"])
def test_a_text_that_breaks_off(ending):
    assert_review(spell_of(f"It hums. It {ending}"), "breaks off")


@pytest.mark.parametrize(
    "name",
    ["New", "(Base 15, +1 Touch)", "Fog Fog Fog Bank Fog Bank Fog Bank", "Range", "Fog (see", "17"],
)
def test_a_name_that_is_no_name(name):
    assert_review(spell_of(name=name), "does not look like a spell's name")


def test_a_heading_mark_in_a_name():
    assert "does not look like" in spell_of(name="## Light").review[0]


@pytest.mark.parametrize(
    "name",
    [
        "Charm",
        "Divination",
        "Time Stop",
        "Hocus-Pocus",
        "Murmur",
        "Soothe the Bog",
        "Light, Continual",
        "ESP",
    ],
)
def test_odd_names_that_are_names(name):
    assert spell_of(name=name).review == ()


def test_a_label_inside_a_field():
    assert_review(spell_of(range="30 feet Duration: 1 turn"), 'label "Duration" stands inside')
    assert_review(spell_of(range="Self Components V, S"), 'label "Components" stands inside')


def test_a_text_that_opens_with_a_label():
    assert_review(spell_of("Components: V (a rhyme) Mud parts at your word."), "inside the text")


@pytest.mark.parametrize(
    "more",
    [
        "Bog Hop. Casting Time: 1 action. It hops.",
        "**BOG HOP, Level 3 druid**\n\nIt hops.",
        "Bog Hop. Casting Time : 1 action. It hops.",
        "Bog Hop\n\n3rd-level evocation\n\nIt hops.",
        "Bog Hop (Level: 2, Range: touch, Duration: 1 turn) makes it hop.",
    ],
)
def test_a_second_stat_block_in_the_text(more):
    assert_review(spell_of(f"It glows.\n\n{more}"), "no other spell is in it")


def test_an_option_may_have_its_own_range_and_duration():
    assert spell_of("It glows.\n\n- **Range:** ten paces.\n- **Duration:** a day.").review == ()


def test_a_text_far_longer_than_its_neighbours():
    short = [block("It glows a little.", name=f"Wisp {name}") for name in "ABCD"]
    *others, long = spells_of(*short, block("The marsh has a long history. " * 100))
    assert_review(long, "times as long as those around it")
    assert [spell.review for spell in others] == [()] * 4


def test_a_level_that_disagrees_with_its_heading():
    spell = "### {}\nCleric {}\nRange: touch\nDuration: 1 turn\n\nIt glows.\n\n"
    book = "## Level 1 Spells\n\n" + spell.format("Ash", 1) + spell.format("Bog", 3)
    ash, bog = grimoire_of(run("convert", "-", input=book).stdout).spells
    assert (ash.review, bog.level) == ((), 3)
    assert_review(bog, "heading for level 1")


def test_an_umlaut_in_german_is_no_garbled_ligature():
    assert spell_of("Ein dünner Strahl trifft den Gegner.").review == ()
    assert_review(spell_of("Ein dünner Strahl {@odd} trifft den Gegner."), "garbled letters")
