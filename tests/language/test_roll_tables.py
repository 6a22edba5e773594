import pytest

from m6spell.language.roll_tables import table_faults
from m6spell.prose.read_markdown import read_markdown
from m6spell.prose.roll_tables import roll_lists


def faults(heading, *rows):
    lines = ["Some prose.", "", f"| {heading} | Omen |", "|---|---|"]
    text = "\n".join([*lines, *(f"| {row} | owl |" for row in rows)])
    return [(fault.line, fault.message) for fault in table_faults(text)]


@pytest.mark.parametrize(
    "rows",
    [
        ("d6", "1", "2–5", "6"),
        ("Roll (2d6)", "2-6", "**7**", "8 or more"),
        ("d66", "11-16", "21-66"),
        ("d666", "111-366", "411-666"),
        ("d100", "01-95", "96-00"),
        ("d6", "0 or less", "1-6", "7+"),
        ("d6 | Omen | d6", "1 | a | 4", "2-3 | b | 5-6"),
        ("d6 | Omen | d6", "1-3 | a | 1", "4-6 | b | 2-6"),
        ("Level", "1-4", "9-12"),
        ("Hit points", "1-20", "15-30"),
        ("d6 + level", "2-4", "9-12"),
        ("1d6 rounds", "1", "3"),
        ("d6", "odd", "2"),
    ],
)
def test_sound_tables_and_those_not_rolled_on_have_no_faults(rows):
    assert faults(*rows) == []


@pytest.mark.parametrize(
    ("rows", "line", "message"),
    [
        (("d6", "1-2", "4-6"), 5, "no row of this d6 table covers 3"),
        (("2d6", "2-6", "7-11"), 5, "no row of this 2d6 table covers 12"),
        (("d66", "11-14", "23-66"), 5, "no row of this d66 table covers 15-22"),
        (("d8", "1-4", "4-8"), 5, "two rows of this d8 table cover 4"),
        (
            ("d66", "11-16", "17-20", "21-66"),
            5,
            "d66 cannot roll 17-20, so this row never comes up",
        ),
    ],
)
def test_a_fault_is_reported_at_its_row(rows, line, message):
    assert faults(*rows) == [(line, message)]


@pytest.mark.parametrize("margin", ["> ", "> > ", "  "], ids=["quote", "deep quote", "list"])
def test_a_table_is_checked_wherever_it_stands(margin):
    rows = ["| d6 | Omen |", "|---|---|", "| 1-2 | owl |", "| 4-6 | bat |"]
    text = "\n".join(["- Omens:", "", *(margin + row for row in rows)])
    assert [(fault.line, fault.message) for fault in table_faults(text)] == [
        (5, "no row of this d6 table covers 3")
    ]


@pytest.mark.parametrize(
    ("markdown", "rows"),
    [
        ("Take 2d6, and roll 1d3:\n\n1. Red\n2. Blue\n3. Grey", ["Red", "Blue", "Grey"]),
        ("Roll a d66.\n\n***11-36. Red.*** Hot.\n\n**41-66:** Blue\n\nEnd.", ["Red. Hot.", "Blue"]),
        ("Roll 1d6:\n\n- 1-5: Red\n- 6: Blue", ["Red", "Blue"]),
        ("It deals 1d6. Choose:\n\n1. Red\n2. Blue", []),
    ],
)
def test_a_list_is_rolled_on_only_if_it_covers_its_die(markdown, rows):
    found = roll_lists(read_markdown(markdown))
    assert [row.cells[0][1] for table in found for row in table.rows] == rows
