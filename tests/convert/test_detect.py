import json

import pytest

from tests.convert.reading import block_of, names, places, reading_of, text_of

BODY = "Range: 50 feet\nDuration: 1 turn\n"


def record(name):
    return json.dumps(
        {"name": name, "level": 1, "range": "5", "school": {"name": "x"}, "text": "x"}
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Sink\nLevel: 2\n{BODY}\nDown it goes.",
        f"---\ntitle: Sink\nlevel: 2\n{BODY.lower()}---\nDown it goes.",
        f"<style>p {{}}</style>\n\n#### Sink\nLevel: 2\n{BODY}\nDown it goes.",
        f"{{{{note\nWet.\n}}}}\n\n#### Sink\nLevel: 2\n{BODY}\nDown it goes.",
        f"[Home](index.md)\n\n#### Sink\nLevel: 2\n{BODY}\nDown it goes.",
        f"Spell,Level,Page\nSink,2,14\n\n#### Sink\nLevel: 2\n{BODY}\nDown it goes.",
    ],
)
def test_text_that_resembles_data_is_read_as_text(text):
    block = block_of(text)
    assert (block.name, block.level, text_of(block)) == ("Sink", 2, "Down it goes.")


@pytest.mark.parametrize(
    "stats",
    [
        "<p><b>Level:</b> Cleric 2<br><b>Range:</b> 50 feet<br><b>Duration:</b> 1 turn</p>",
        "<table><tr><th>Level:<td>Clr 2<tr><th>Range<td>50 feet<tr><th>Duration<td>1 turn</table>",
        "<dl><dt>Level<dd>Cleric 2<dt>Range<dd>50 feet<dt>Duration<dd>1 turn</dl>",
        "<ul><li><b>Level</b>: Cleric 2<li><b>Range</b>: 50 feet<li><b>Duration</b>: 1 turn</ul>",
    ],
)
def test_a_web_page(stats):
    block = block_of(f"""
        <!DOCTYPE html>
        <html><head><title>Fen Lore</title><script>if (a < b) go("<h2>x</h2>")</script></head>
        <body><nav><a href="#sink">Sink</a></nav><!-- one
        two --><table><tr><td>
        <h2 id="sink">Sink</h2>{stats}
        <p>Down it
        goes, <i>slowly</i>.<p>It is 2 * 3 &lt;feet&gt; deep.
        </td></tr></table><footer>All rights kept.</footer><p role=contentinfo>Help.</body></html>
    """)
    assert (block.name, block.level, block.span.line) == ("Sink", 2, 5)
    assert block.fields == {"range": "50 feet", "duration": "1 turn"}
    assert text_of(block) == "Down it goes, *slowly*.\n\nIt is 2 * 3 <feet> deep."


@pytest.mark.parametrize(
    ("middle", "kept", "reason"),
    [
        (record("B").replace('1, "range', '1 "range') + ",", "AC", "a comma or a closing bracket"),
        (record("B").replace('"5"', "five") + ",", "AC", "lacks its double quotes"),
        (record("B").replace('"x"}', '"x",}') + ",", "AC", ""),
        (record("B"), "ABC", "a comma or a closing bracket"),
    ],
)
def test_broken_json_gets_its_line_and_costs_one_record(middle, kept, reason):
    reading = reading_of(
        f'{{"name": "Book", "spells": [\n{record("A")},\n{middle}\n{record("C")}]}}'
    )
    assert "".join(names(reading)) == kept
    assert places(reading) == [("bad-json", 3 if kept == "AC" else 4)]
    assert reason in reading.diagnostics[0].message


def test_json_that_was_cut_short_keeps_what_is_whole():
    reading = reading_of(f"[\n{record('A')},\n{record('B')[:-9]}")
    assert (names(reading), places(reading)) == (["A"], [("bad-json", 3)])


@pytest.mark.parametrize("slip", ["text: one: two", "text: 'open", "text: *star*", "level: 2"])
@pytest.mark.parametrize("name", ["spells.yml", "input"])
def test_broken_yaml_gets_its_line_and_costs_one_record(slip, name):
    good = "- name: {}\n  level: 1\n  range: near\n  text: no\n"
    text = good.format("A") + good.format("B").replace("text: no", slip) + good.format("C")
    reading = reading_of(text, name)
    assert (names(reading), places(reading)) == (["A", "C"], [("bad-yaml", 8)])
    assert (reading.blocks[1].span.line, text_of(reading.blocks[1])) == (9, "no")


@pytest.mark.parametrize(
    "content",
    ["spell Sink\n  level: 1\n  > Down.\n", {"format": 1, "title": "x", "rules": {}, "spells": []}],
)
def test_our_own_files_are_sent_to_build(content):
    (problem,) = reading_of(content).diagnostics
    assert problem.code == "already-converted"
    assert "m6spell build" in problem.hint


def test_from_settles_the_game():
    assert block_of(record("A")).game == "osr"
    assert block_of(record("A"), game="5e").game == "5e"
