"""What a book's layout means, through the real command."""

from pathlib import Path

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.model.source import Source
from tests.support import grimoire_of, run

CASES = Path(__file__).parent / "cases" / "meaning"
FIELDS = "Range: 90'\nDuration: 1 turn\n"
STEPS = ["Flat", "Small ripples", "Choppy", "Rolling swell", "Breaking surf"]


def case(name):
    return (CASES / f"{name}.txt").read_text("utf-8")


def converted(book):
    result = run("convert", "-", input=book)
    assert result.exit_code == 0, result.stderr
    return {spell.name: spell for spell in grimoire_of(result.stdout).spells}


def listed(listings):
    return {each.name: each.level for each in listings}


@pytest.mark.parametrize(
    "book",
    [
        case("arcane-becomes-divine"),
        f"## Cleric Spells\n\n### Quiet Bell\n*Divine 1*\n\n{FIELDS}\nA bell is still.\n\n"
        f"### Soot Puff\n*Arcane 3*\n\n{FIELDS}\nSoot falls.",
        f"CLERICAL SPELLS\n\nQUIET BELL\nLevel: 1\n{FIELDS}A bell is still.\n\n"
        f"SOOT PUFF\nLevel: 3\nType: Arcane\n{FIELDS}Soot falls.",
    ],
    ids=["case", "level line", "type"],
)
def test_a_spells_own_kind_of_magic_outranks_a_heading(book):
    spells = converted(book)
    soot, bell = spells["Soot Puff"], spells["Quiet Bell"]
    assert (listed(soot.magic), soot.classes) == ({"Arcane": 3}, ())
    assert (listed(bell.magic), listed(bell.classes)) == ({"Divine": 1}, {"cleric": 1})


def test_a_holy_spell_keeps_the_class_of_its_heading():
    book = f"# Cleric Spells\n\n## Quiet Bell\nLevel: Holy 2\n{FIELDS}\nA bell is still."
    bell = converted(book)["Quiet Bell"]
    assert (listed(bell.magic), listed(bell.classes)) == ({"Divine": 2}, {"cleric": 2})


@pytest.mark.parametrize("title", ["Spell Index", "IN FULL", "What They Do", ""])
def test_the_title_of_a_list_is_not_in_force_over_the_descriptions(title):
    spells = converted(
        f"First Level Cleric Spells\n1. Mend Sandal\n2. Quiet Bell\n\n{title}\n\n"
        f"Quiet Bell\n{FIELDS}A bell is still.\n\nSoot Puff\nLevel: 3\n{FIELDS}Soot falls."
    )
    assert listed(spells["Quiet Bell"].classes) == {"cleric": 1}
    assert (spells["Soot Puff"].level, spells["Soot Puff"].classes) == (3, ())
    assert spells["Soot Puff"].review == ()


def test_levels_that_start_again_are_another_class():
    spells = converted(
        f"CLERIC SPELLS\n\nSECOND LEVEL\n\nQuiet Bell\n{FIELDS}A bell is still.\n\n"
        f"FIRST LEVEL\n\nSoot Puff\n{FIELDS}Soot falls."
    )
    assert [(s.level, listed(s.classes)) for s in spells.values()] == [(2, {"cleric": 2}), (1, {})]


def hats(first, second, fields=FIELDS):
    return (
        f"False Feather\n{first}\n{fields}A hat seems to bear a feather.\n\n"
        f"Tall Hat\n{second}\n{fields}A hat seems twice as tall as it is."
    )


@pytest.mark.parametrize(
    "book",
    [
        case("level-line-ignored"),
        hats("*Glamour illusion (1st level)*", "*Glamour illusion (2nd level)*"),
        hats("First-level mummers' illusion", "Second-level mummers' illusion"),
        hats("Illusion of the Hatters' Guild, level 1", "Illusion of the Hatters' Guild, level 2"),
        hats("Shadow illusion, level 1.", "Shadow illusion, level 2."),
        hats("Shadow illusion, level 1", "Shadow illusion, level 2", fields=""),
        hats("Mummer 1 (illusion)", "Mummer 2 (illusion)"),
        hats("Illusion\nLevel: 1", "Illusion/Millinery\nLevel: 2"),
        hats("Phantasmal Illusion\nLevel: 1", "Phantasmal Illusion\nLevel: 2"),
        hats("Level: 1\nSchool: Phantasmal illusion", "Level: 2\nSchool: Phantasmal illusion"),
    ],
    ids=range(10),
)
def test_a_level_line_may_hold_unknown_words(book):
    spells = converted(book)
    assert [(s.name, s.level, s.school.split()[-1], s.text) for s in spells.values()] == [
        ("False Feather", 1, "illusion", "A hat seems to bear a feather."),
        ("Tall Hat", 2, "illusion", "A hat seems twice as tall as it is."),
    ]


def tide(gap, lead="The waves go two steps along this scale:"):
    steps = gap.join(STEPS)
    return f"Turn Tide\nDruid 3\n{FIELDS}\n{lead}{gap}{steps}\n\nThe fish do not mind."


@pytest.mark.parametrize(
    "book",
    [case("list-becomes-headings"), tide("\n\n"), tide("\n", lead="The waves have five steps.")],
    ids=["case", "blank lines", "no colon"],
)
def test_short_lines_in_a_row_look_alike(book):
    paragraphs = converted(book)["Turn Tide"].text.split("\n\n")
    assert paragraphs[paragraphs.index("Flat") :][:5] == STEPS


def fence(*fields):
    return "\n".join(["Reed Fence", "Druid 2", *fields, "Reeds block a path."])


@pytest.mark.parametrize(
    ("book", "slip"),
    [
        (case("misspelt-label"), "CASTING TIM"),
        (fence("Range: 20ft", "Duration: 1 turn", "Castng Time: 3 segments"), "Castng Time"),
        (
            fence("**Casting Tiem** 3 segments", "**Range** 20ft", "**Duration** 1 turn"),
            "Casting Tiem",
        ),
        (fence("Casting Time: 3 segments", "Rnage: 20ft", "Duration: 1 turn"), "Rnage"),
        (fence("RANGE 20ft", "CASTING TIME 3 segments", "DURATON 1 turn"), "DURATON"),
    ],
    ids=range(5),
)
def test_a_misspelt_label_is_read_and_reviewed(book, slip):
    spell = converted(book)["Reed Fence"]
    assert (spell.time, spell.range, spell.duration) == ("3 segments", "20ft", "1 turn")
    (review,) = spell.review
    assert f'"{slip}"' in review


def test_labels_in_capitals_may_be_unknown_or_have_no_value():
    book = fence("RANGE 20ft", "OMEN A wet", "cat", "CASTING TIME", "DURATION 1 turn")
    spell = converted(book)["Reed Fence"]
    assert (spell.range, spell.time, spell.duration) == ("20ft", None, "1 turn")
    assert [(stat.label, stat.value) for stat in spell.stats] == [("Omen", "A wet cat")]


@pytest.mark.parametrize(
    "table",
    [
        "Up to 4 ft 10\n4 to 8 ft 30\nOver 8 ft 90",
        "FOE SIZE REEDS NEEDED\n\nSmall folk 10 Tall folk 30 Giants 90, or more in winter.",
    ],
)
def test_a_table_that_lost_its_columns_is_reviewed(table):
    (review,) = converted(f"{fence(FIELDS)} It takes:\n{table}")["Reed Fence"].review
    assert f'"{table.splitlines()[0]}"' in review


def test_an_optional_requisite_is_no_art_of_the_spell():
    book = "Dry Boots\nPeAq 5\nR: Touch, D: Mom, T: Ind\nReq: Animal, Ignem (optional)\nBoots dry."
    assert converted(book)["Dry Boots"].forms == ("Aquam", "Animal")


def test_a_table_is_the_same_in_markdown_and_in_a_web_page():
    table = (
        "<table><tr><th>Soil<th>Season<th>Reeds</tr>\n<tr><td rowspan=2>Clay<td>Wet<td>Ten</tr>\n"
        "<tr><td>Dry<td>Two</tr></table>"
    )
    page = f"<h2>Reed Fence</h2><p>Druid 2<br>Range: 20ft<p>Reeds block a path.</p>{table}"
    markdown = f"{fence('Range: 20ft')}\n\n{table}"
    texts = {converted(book)["Reed Fence"].text for book in (page, markdown)}
    assert len(texts) == 1
    assert texts.pop().endswith("| Clay | Wet | Ten |\n|  | Dry | Two |")


def test_a_footnote_inside_a_design_line_is_printed():
    design = "(Base 3, +4 Boundary, \\* add a magnitude for a larger one.)"
    book = (
        f"### Tidy Moor\n\nReTe 35\nR: Touch, D: Moon, T: Boundary\n\nIt lifts a moor.\n\n{design}"
    )
    spell = converted(book)["Tidy Moor"]
    assert spell.origin == "Base 3, +4 Boundary"
    assert spell.text.endswith("add a magnitude for a larger one.")


@pytest.mark.parametrize(
    ("title", "is_ritual"), [("Greater Rituals", True), ("Spells and Rituals", False)]
)
def test_a_heading_of_rituals(title, is_ritual):
    book = (
        f"## {title}\n\n### Ash\n{FIELDS}\nIt burns.\n\n## Charms\n\n### Bog\n{FIELDS}\nIt is wet."
    )
    assert [spell.ritual for spell in converted(book).values()] == [is_ritual, False]


@pytest.mark.parametrize("must", ["concentrate to maintain the spell", "maintain concentration"])
def test_concentration_that_only_the_text_tells_of(must):
    book = f"Ash\nCleric 1\n{FIELDS}\nThe caster must {must}."
    assert converted(book)["Ash"].concentration


@pytest.mark.parametrize("level", ["about 1", "at least 2", "3 or higher"])
def test_a_hedged_level_is_no_class_and_is_reviewed(level):
    spell = converted(f"Name,Level,Range,Description\nMoth,{level},30 feet,It flies.")["Moth"]
    assert (spell.classes, [stat.value for stat in spell.stats]) == ((), [level])
    assert "level" in spell.review[0]


def test_a_terminals_colours_are_no_part_of_the_text():
    book = f"Ash\nCleric 1\n{FIELDS}\nIt \x1b[1;32mburns\x1b[0m."
    assert converted(book)["Ash"].text == "It burns."


def test_a_one_line_spell_that_runs_into_the_next_is_parted():
    text = (
        "# 1st Level Cleric Spells\n\n**Dry Boots:** Dries them for 10 min./level.\n\n"
        "**Cold Snap:** Makes ice. Warm Hands: Thaws it.\n\n**Reed Flute:** Plays a tune.\n"
    )
    boots, snap, hands, _ = convert_sources([Source("a.md", text)]).value.spells
    assert (snap.text, snap.review) == ("Makes ice.", ())
    assert (hands.name, hands.level, hands.text) == ("Warm Hands", 1, "Thaws it.")
    assert 'inside "Cold Snap"' in hands.review[0]
    assert boots.effects[0].scaling
