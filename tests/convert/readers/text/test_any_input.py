from hypothesis import given, settings
from hypothesis import strategies as st

from m6spell.convert.find.spells import find_spells
from m6spell.convert.readers.text.lines import read_text
from m6spell.model.source import Source

PIECES = [
    *("\n", "\n", "\n", "\n\n", " ", "  ", "\t", "\f", "\xad", "-", "---", "===", "+--+", "|", ":"),
    *("# ", "### ", "> ", "- ", "1. ", "*", "**", "_", "(", ")", "[", "]", "{{", "}}", "\\", ","),
    *("<table>", "<tr>", "<td>", "</table>", "<br>", "<!--", "&nbsp;", "\\page", "12", "²", "1-2 "),
    *("Damp", "SPELLS", "Level", "Level: 2", "Range: ", "Duration", "R: Eye, D: Sun, T: Ind"),
    *("Name: ", "Effect: ", "Description:", "AC 5", "HP: 3", "CrAq 5", "Cleric 1", "d6 Omen"),
    *("1st-level illusion", "Divination", "It drips on you.", "and then", "(Base 3", "title: x"),
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from([None, "osr"]))
def test_no_text_makes_the_reader_raise(text, game):
    reading = find_spells(read_text(Source("spells.md", text)), game)
    places = [each.span for each in (*reading.blocks, *reading.diagnostics)]
    assert all(1 <= span.line <= text.count("\n") + 1 for span in places)
    assert all(block.name for block in reading.blocks)
