import pytest

from m6spell.prose.passage import Edit, OverlapError, Passage
from m6spell.prose.read_markdown import read_markdown
from m6spell.prose.write_markdown import write_markdown

TEXT = (
    "It takes 2d6 **cold** damage. Then:\n\n1. *Ice*\n2. Fog\n\n| d4 | Omen |\n|-|-|\n| 1-4 | owl |"
)


def edited(**changes):
    passage = Passage(read_markdown(TEXT))
    places = {old: passage.plain.index(old) for old in changes}
    edits = [Edit(places[old], places[old] + len(old), new) for old, new in changes.items()]
    return write_markdown(passage.edited(edits).blocks)


def test_the_plain_text_has_no_markup():
    passage = Passage(read_markdown(TEXT))
    assert passage.plain == "It takes 2d6 cold damage. Then:\n1. Ice\n2. Fog\nd4\tOmen\n1-4\towl"
    assert [each.words for each in passage.sentences][:3] == [
        "It takes 2d6 cold damage.",
        "Then:",
        "1. Ice",
    ]


def test_new_words_keep_the_style_of_the_old():
    assert edited(cold="fire", owl="bat") == edited().replace("cold", "fire").replace("owl", "bat")


def test_a_range_cannot_number_a_list():
    assert "- **1-3.** *Ice*\n- **2.** Fog" in edited(**{"1.": "1-3."})


def test_what_is_left_with_no_words_goes():
    rest = " Then:\n1. Ice\n2. Fog\nd4\tOmen\n1-4\towl"
    assert edited(**{rest: ""}) == "It takes 2d6 **cold** damage."


def test_edits_that_overlap_are_refused():
    with pytest.raises(OverlapError):
        edited(**{"2d6 cold": "a", "cold damage": "b"})
