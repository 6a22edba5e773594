"""Markdown and plain text are read as they show."""

from pathlib import Path

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.files import read_source
from m6spell.model.source import Source
from m6spell.model.templates import filled

CASES = Path(__file__).parents[2] / "cases" / "documents"
SPELL = "## {}\n\nLevel: 2\nRange: 30 feet\n\n{}\n\n"


def converted(source):
    outcome = convert_sources([source], keep_dice=True)
    assert outcome.ok, outcome.diagnostics
    return outcome.value


def one(text):
    """Its text and its reviews, and the words in the ledger."""
    conversion = converted(Source("fen.md", SPELL.format("Bog Sink", text)))
    (spell,) = conversion.spells
    return filled(spell).text, spell.review, [each.text for each in conversion.left_out]


@pytest.mark.parametrize(
    "marked",
    [
        "~~90~~",
        "~~90~~ ",
        "**~~90~~** ",
        "<s>90</s>",
        "<DEL>90</DEL>",
        "[s]90[/s]",
        "9\u03360\u0336",
        "{--90--}",
        '<span style="text-decoration: line-through">90</span>',
        '<span style="display:none"><span>9</span>0</span>',
        "<span hidden>90</span>",
        "<!-- 90 --> ",
        "%%90%%",
        "{{display:none 90}}",
    ],
)
def test_what_is_struck_out_or_hidden_is_in_the_ledger(marked):
    assert one(f"It sinks {marked}20 feet.") == ("It sinks 20 feet.", (), ["90"])


@pytest.mark.parametrize(
    "unseen", ["<div hidden>\n\nA trap.\n\n</div>", "%%\nA trap.\n%%", "- ~~A trap.~~"]
)
def test_whole_lines_that_do_not_show(unseen):
    assert one(f"It sinks.\n\n{unseen}\n\nIt stinks.") == (
        "It sinks.\n\nIt stinks.",
        (),
        ["A trap."],
    )


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("10<sup>2</sup>", "10²"),
        ("10<sup>100</sup>", "10¹⁰⁰"),
        ("10<sup>-2</sup>", "10⁻²"),
        ("10^2^", "10²"),
        ("10<sub>2</sub>", "10₂"),
        ("10~2~", "10₂"),
        ("1<sup>1</sup>/<sub>2</sub>", "1 1/2"),
        ("the 3<sup>rd</sup> of 9", "the 3rd of 9"),
        ("{~~90~>20~~}", "20"),
        ("10<hr>20", "10 20"),
        ("2:df_d6_4:\n\\page\n", "2d6"),
    ],
)
def test_figures_never_run_together(written, read):
    assert one(f"It sinks {written} feet.")[0] == f"It sinks {read} feet."


@pytest.mark.parametrize("written", ["10![times](x.png)20", "10~~5~~20"])
def test_what_stands_inside_a_number_parts_it_and_gets_a_review(written):
    text, (review,), _ = one(f"It sinks {written} feet.")
    assert (text, "10…20" in review) == ("It sinks 10 20 feet.", True)


def test_footnotes_go_with_the_spells_that_call_them():
    spells = (
        SPELL.format("Bog Sink", "It sinks 10[^rain] feet.^[Slowly.]")
        + SPELL.format("Eel Call[^1]", "Eels come.")
        + SPELL.format("Mire", "Mud rises.")
    )
    notes = "[^rain]: Or *more*\n    in rain.\n[^1]: From an old book.\n[^2]: Never called.\n"
    conversion = converted(Source("fen.md", spells + notes))
    assert {each.name: each.text for each in conversion.spells} == {
        "Bog Sink": "It sinks 10¹ feet.²\n\n¹ Or *more* in rain.\n\n² Slowly.",
        "Eel Call": "Eels come.\n\nFrom an old book.",
        "Mire": "Mud rises.",
    }
    assert ["Never called." in each.text for each in conversion.left_out] == [True]


def test_a_list_shows_its_numbers_counting_up():
    assert one("Roll:\n\n2. Fog\n2. Rain\n2. Eels")[0].endswith("2. Fog\n3. Rain\n4. Eels")


@pytest.mark.parametrize(
    "broken", ["It sinks about\n30\nfeet.", "It sinks, as a stone does, about\n\n30\n\nfeet."]
)
def test_a_number_alone_in_mid_sentence_is_text(broken):
    assert one(broken)[0].endswith("about 30 feet.")


def test_a_real_hyphen_at_a_lines_end():
    (spell,) = converted(read_source(CASES / "real-hyphen.txt")).spells
    assert "a pale-green sound" in spell.text


def test_a_cyrillic_code_page():
    (spell,) = converted(read_source(CASES / "cp1251.txt")).spells
    assert (spell.name, spell.text) == ("Огонь", "Пламя горит.")


def test_the_halves_of_a_broken_word_are_no_words_of_the_text():
    assert (
        one("It is a hot and concen -\ntrated blast.")[0] == "It is a hot and concentrated blast."
    )
