"""Every word of the input ends in a spell or in the list of what was left out."""

import json
import re
from itertools import count, product
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from m6spell.convert.find.ledger import lost_words
from m6spell.convert.pipeline import convert_sources
from m6spell.convert.readers.text.lines import markdown_lines
from m6spell.convert.report.page import report_html
from m6spell.model.source import Binary, Source
from tests.convert.readers.office.making import docx, paragraph
from tests.convert.reading import blocks_of
from tests.support import run

# Each @ becomes a word that is nowhere else in the book.
PARTS = [
    "### @ @\n\n*2nd-level evocation*\n\n**Range:** 60 @\n\n**Duration:** @\n\nIt @ a @.",
    "**@**\n\nLevel: 3\n\nRange: @\n\nSphere: @\n\nThe @ is @.\n\n- One @.\n- Two @.",
    "#### @\n\nR: Touch, D: Sun, T: Ind, Level 10\n\nA @ glows.\n\n(Base 4, +1 @)\n\nAnd @:",
    "#### @\n\nCrIg 14\n\nPen: 0, 1/day\n\nR: Touch, D: Sun, T: Ind\n\nThe @ warms.",
    "### @\n\n*Large @, unaligned*\n\n**Armor Class** 12\n\n**Hit Points** 9\n\nIt bites @.",
    "### @\n\n*Wondrous item, rare*\n\nIt holds @.",
    "Level: 1\n\nRange: @\n\nDuration: @\n\nNobody named @.",
    "## @ @",
    "# Second Level Cleric Spells",
    "Some rules about @ and @ follow here.",
    "> **@**\n>\n> A sidebar on @.",
    "| d6 | @ |\n| --- | --- |\n| 1-3 | @ |\n| 4-6 | @ |",
    "12 | @ @",
    "@ ........ 12",
]
SYLLABLES = ["".join(each) for each in product("bdfgklmnprstv", "aeiou")]
WORD = re.compile(r"zq[a-z]{4}")


def book_of(parts):
    numbers = count()

    def word(_):
        high, low = divmod(next(numbers), len(SYLLABLES))
        return f"Zq{SYLLABLES[high]}{SYLLABLES[low]}"

    return re.sub("@", word, "\n\n".join(parts))


def words(text):
    return set(WORD.findall(text.casefold()))


FORMATS = {
    "markdown": lambda text: Source("book.md", text),
    "plain": lambda text: Source("book.txt", re.sub(r"[#*>] ?", "", text).replace("\n\n", "\n")),
    "html": lambda text: Source("book.html", MarkdownIt().enable("table").render(text)),
    "docx": lambda text: Binary("book.docx", docx(*map(paragraph, text.split("\n")))),
}


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PARTS), max_size=12), st.sampled_from(sorted(FORMATS)))
def test_the_ledger_balances(parts, kind):
    text = book_of([PARTS[0], *parts, PARTS[1]])
    outcome = convert_sources([FORMATS[kind](text)])
    in_spells = words(outcome.value.text)
    left_out = words(" ".join(each.text for each in outcome.value.left_out))
    assert in_spells | left_out == words(text)
    assert not in_spells & left_out


# The least that each program's reader takes for a spell
RECORDS = [
    {"level": 1, "range": "5 feet", "text": "It @."},
    {"description": "It @.", "properties": {"Level": 1, "School": "@", "data-Hint": "@"}},
    {"level": 1, "school": {"index": "@", "name": "@"}, "desc": ["It @."]},
    {"level": 1, "time": [{"number": 1, "unit": "action"}], "entries": ["It @."]},
    {"type": "spell", "system": {"level": 1, "activation": {}, "description": "It @.", "x": "@"}},
]
FIELDS = {
    "_note": "@",
    "icon": "@",
    "lore": "A @.",
    "extra": {"a": ["@", {"b": "@ @"}]},
    "url": "@",
}


@pytest.mark.parametrize("record", RECORDS)
@given(st.sets(st.sampled_from(sorted(FIELDS))))
@settings(max_examples=10)
def test_the_ledger_balances_for_a_records_fields(record, labels):
    text = book_of([json.dumps({"name": "@", **record, **{x: FIELDS[x] for x in labels}})])
    conversion = convert_sources([Source("book.json", text)]).value
    assert len(conversion.spells) == 1
    left_out = words(" ".join(each.text for each in conversion.left_out))
    assert words(conversion.text) | left_out == words(text)


def test_a_field_of_rules_that_no_reader_knows_gets_a_review():
    mishap = "Your boots fill with cold mud until dawn."
    record = {"name": "Sink", **RECORDS[3], "mishap": mishap, "mana": 1}
    conversion = convert_sources([Source("a.json", json.dumps([record]))]).value
    (review,) = conversion.spells[0].review
    assert '"mishap"' in review and "boots fill" in review
    assert {"mana\n1", f"mishap\n{mishap}"} <= {each.text for each in conversion.left_out}


@pytest.mark.parametrize(
    ("more", "opening", "expected"),
    [
        ({}, "", "30 feet"),
        ({"Range": "Touch"}, "", "Touch"),
        ({}, "Range: Self Duration: 1 hour ", "Self"),
    ],
)
def test_a_programs_own_copy_of_a_stat_stands_in(more, opening, expected):
    boxes = {"Level": 1, "School": "Evocation", "Expansion": 57, "data-RangeAoe": "30 ft.", **more}
    boxes |= {"Spell Attack": "None", "data-RangeNum": 30, "filter-Range": "Close"}
    record = {"name": "Sink", "description": f"{opening}You sink a boat.", "properties": boxes}
    (spell,) = convert_sources([Source("a.json", json.dumps([record]))], game="5e").value.spells
    assert (spell.range, spell.attack, spell.stats, spell.review) == (expected, None, (), ())


def ledger_of(name, text):
    left_out = convert_sources([Source(name, text)]).value.left_out
    return [(each.kind, each.span.line, each.text) for each in left_out]


def test_rows_and_records_have_their_places():
    rows = "Fen Lore,2nd printing\nName,Level,Range,Text\nSink,1,5 feet,It sinks.\nTotal,1\n"
    assert ledger_of("a.csv", rows) == [
        ("row", 1, "Fen Lore\n2nd printing"),
        ("row", 4, "Total\n1"),
    ]
    spell = {"name": "Sink", "level": 1, "range": "5 feet", "text": "It sinks."}
    records = json.dumps({"spells": [spell], "gear": [{"name": "Rope"}]}, indent=0)
    assert ledger_of("a.json", records) == [("record", 11, "Rope")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "## Sink\nLevel: 1\nRange: 5 feet\n\nIt sinks.\n\n<!-- Ask about depth -->"),
        (
            "a.html",
            "<h2>Sink</h2><p>Level: 1<p>Range: 5 feet<p>It sinks.<nav>Ask about depth</nav>",
        ),
    ],
)
def test_what_a_reader_takes_out_is_listed(name, text):
    ((_, _, listed),) = ledger_of(name, text)
    assert "Ask about depth" in listed


def test_words_inside_a_spell_are_not_dropped_without_a_review():
    text = "Sink\nLevel: 2\nRange: 5 feet\nRitual: yes\nMaterial: none\nIt sinks.\n"
    (spell,) = convert_sources([Source("a.txt", text)]).value.spells
    assert spell.review == ()
    lines = markdown_lines(text + "Herons teach it.")
    (block,) = blocks_of(text)
    (review,) = lost_words(lines, block, ["Range", "Material"])
    assert '"herons teach"' in review


def test_the_terminal_counts_the_list_and_the_report_shows_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fens").mkdir()
    Path("fens/book.md").write_text(book_of([PARTS[0], PARTS[3]]))
    Path("fens/map.png").write_bytes(b"")
    result = run("convert", "fens", "--report", "report.html")
    assert "Left out 1 passage and 1 file with no spell (map.png)" in result.stderr
    page = BeautifulSoup(Path("report.html").read_text(encoding="utf-8"), "html.parser")
    item, picture = (" ".join(each.get_text().split()) for each in page.select(".left-out"))
    assert all(each in item for each in ("magic item's effect", "book.md:11", "Pen: 0, 1/day"))
    assert "map.png" in picture


def report_of(text):
    conversion = convert_sources([Source("a.md", text)]).value
    return BeautifulSoup(report_html(conversion), "html.parser")


def test_a_spell_whose_level_changed_is_not_filed_as_the_same():
    page = report_of(
        "Glow\nCrIg 25\nR: Touch, D: Sun, T: Ind\nIt glows.\n(Base 10, +1 Touch, +2 Sun)"
    )
    assert [each.get_text() for each in page.select("main > h2")] == ["Changed"]


def test_a_reversed_forms_own_stats_are_not_shown_as_deleted():
    page = report_of(
        "## Wet\nCleric 1\nRange: touch\nDuration: 1 turn\n\nIt wets.\n\nReversed: Dry\n\n"
        "## Dry\nCleric 1\nRange: 90 feet\nDuration: 3 turns\n\nIt dries.\n"
    )
    assert "90 feet" in page.select(".sides section")[1].get_text()
    assert [each.get_text() for each in page.select("article del")] == ["Reversed: Dry"]
