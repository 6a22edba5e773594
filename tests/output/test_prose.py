import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from m6spell.output.runs import Filling, blocks_of, field_runs, runs_of
from m6spell.prose import Code, Heading, Paragraph, Quote, Run, plain, texts

FILLING = Filling({"burn": "3d6 *hot*", "darts": "1,000 darts"}.get, {"Ice_Wall": "ice-wall"}.get)


def shown(markdown):
    return "\n".join(texts(blocks_of(markdown, FILLING)))


def test_styles_nest():
    (paragraph,) = blocks_of("a *b **c*** `d`")
    assert paragraph.runs == (
        Run("a "),
        Run("b ", italic=True),
        Run("c", bold=True, italic=True),
        Run(" "),
        Run("d", code=True),
    )


def test_headings_quotes_and_code():
    assert blocks_of("## a\n> b\n\n```\n*c*\n```") == (
        Heading((Run("a"),)),
        Quote((Paragraph((Run("b"),)),)),
        Code("*c*"),
    )


@pytest.mark.parametrize(
    ("markdown", "markers"),
    [("- a\n- b", ["•", "•"]), ("1. a\n1. b", ["1.", "2."]), ("2. a\n7. b", ["2.", "7."])],
)
def test_list_markers(markdown, markers):
    (listed,) = blocks_of(markdown)
    assert [item.marker for item in listed.items] == markers


def test_a_table_keeps_cells_past_its_header_and_fills_short_rows():
    (table,) = blocks_of("| a | b |\n|-|-:|\n| 1 | 2 | 3 |\n| 4 |")
    assert [list(map(plain, row)) for row in table.rows] == [["1", "2 | 3"], ["4", ""]]
    assert table.align == ("left", "right")


@pytest.mark.parametrize(
    ("text", "picked"),
    [
        ("3d6+2 or 1d6 + 1d6, on a d66.", ["3d6+2", "1d6 + 1d6", "d66"]),
        ("a +2 bonus (-1 if wet), +1d6", ["+2", "-1", "+1d6"]),
        ("2D6 or 1D6+1", ["2D6", "1D6+1"]),
        ("level-2 spells, 41-80 feet, and6", []),
    ],
)
def test_dice_and_modifiers_are_picked_out(text, picked):
    assert [run.text for run in runs_of(text) if run.dice] == picked
    assert plain(runs_of(text)) == text


def test_amounts_and_links_are_never_read_as_markdown():
    (paragraph,) = blocks_of(r"{burn} *[[Ice_Wall]]* [[Gone]] \{burn}", FILLING)
    assert plain(paragraph.runs) == "3d6 *hot* Ice_Wall Gone {burn}"
    assert [run for run in paragraph.runs if run.link] == [
        Run("Ice_Wall", italic=True, link="ice-wall")
    ]


def test_a_field_is_filled_but_is_not_markdown():
    runs = field_runs("*{darts}*", FILLING)
    assert runs == (Run("*"), Run("1,000", dice=True), Run(" darts"), Run("*"))


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("<script>a</script> &lt; <http://b>", "<script>a</script> &lt; <http://b>"),
        ('[map](http://a/é "old")', "map (http://a/é old)"),
        ("# ![a map](map.png)", "a map (map.png)"),
        ("[x](javascript:y)", "[x](javascript:y)"),
        ("[note]: kept", "[note]: kept"),
        ("```first\nsecond\n```", "first\nsecond"),
        ("a\x1bb\ud800c\ufdd07\ufdd1", "a b c 7"),
    ],
    ids=["html", "link", "image", "script", "definition", "fence", "controls"],
)
def test_what_markdown_would_hide_or_run_is_text(markdown, text):
    assert shown(markdown) == text


@pytest.mark.parametrize("mark", ["*", "[", "![", "> ", "- ", "[a]("])
def test_floods_of_marks_lose_nothing(mark):
    text = shown(f"{mark * 5000}end")
    assert text.endswith("end")
    assert text.count(mark.strip()) >= 4990


@given(
    st.lists(st.sampled_from([*'*_`[]()!|>#-\\"\n ', "\n\n", "|-|-|\n", "```", "W"]), max_size=40)
)
def test_no_markdown_loses_a_word(parts):
    markdown = "".join(f"w{place}x" if part == "W" else part for place, part in enumerate(parts))
    assert set(re.findall(r"w\d+x", shown(markdown))) == set(re.findall(r"w\d+x", markdown))
