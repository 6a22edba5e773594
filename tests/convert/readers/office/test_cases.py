"""Each file in cases/ gives what its own program shows."""

from pathlib import Path

import pytest

from tests.convert.readers.office.making import conversion, converted

CASES = Path(__file__).parent / "cases"
OMENS = "sleeps flees sings weeps dances freezes shrinks glows floats laughs vanishes".split()


def case(name):
    path = CASES / name
    return conversion(
        path.read_text() if path.suffix in (".tex", ".org") else path.read_bytes(), name
    )


def omens(labels, words=OMENS):
    return [f"{label} The target {x}." for label, x in zip(labels, words, strict=False)]


def numbered(first, last):
    return omens(f"{number}." for number in range(first, last + 1))


LINES = {
    "docx-list-start.docx": numbered(2, 12),
    "odt-list-start.odt": numbered(2, 12),
    "odt-list-continue.odt": numbered(1, 6),
    "docx-list-letters.docx": omens(("(a)", "(b)", "(c)")),
    "docx-deleted-mark.docx": [*numbered(1, 4), "The omen lasts until the next dawn."],
    "docx-numbered-cells.docx": [f"{x} |" for x in omens(f"| {n} |" for n in range(1, 7))],
    "docx-symbol.docx": [
        "The blast deals 1d6 × 10 damage, and the target saves at −2. It fills a 10×10 foot square."
    ],
    "docx-equation.docx": ["The target loses 1/2 of its hit points."],
    "epub-mathml.epub": ["The target loses 1/2 of its hit points."],
    "docx-superscript.docx": [
        "The bolt deals 2d6¹ damage, and clears 10 ft² of reeds up to 30² feet away."
    ],
    "docx-strike.docx": ["The bolt deals 2d6 damage and lasts 2 rounds."],
    "xlsx-strike.xlsx": ["Deals 2d6 damage."],
    "docx-grid-before.docx": ["| Wood | Owl | Two |", "|  | Toad | Four |"],
    "odt-repeated.odt": ["| Marsh | Heron | Heron | Owl |"],
    "docx-fallback.docx": ["Lasts three rounds. See 7. Mark 🔥 here."],
    "epub-image-spine.epub": ["It deals 2d6 damage."],
}


@pytest.mark.parametrize("name", LINES)
def test_the_text_is_what_shows(name):
    (spell,) = case(name)[0].values()
    assert [line for line in spell.text.split("\n") if line in LINES[name]] == LINES[name]


@pytest.mark.parametrize(
    ("name", "unseen"),
    [
        ("docx-strike.docx", ["3d6"]),
        ("xlsx-strike.xlsx", ["struck out: 3"]),
        ("docx-deleted-mark.docx", ["The target dies."]),
        ("docx-fallback.docx", ["SECRET", "Click or tap"]),
        ("xlsx-hidden.xlsx", ["9d6", "Cut Spell"]),
        ("ods-hidden.ods", ["Cut Spell"]),
        ("odt-hidden.odt", ["GM ONLY", "SECRET"]),
        ("epub-notes.epub", ["GM ONLY one", "GM ONLY two", "47"]),
    ],
)
def test_what_does_not_show_is_in_the_ledger_and_in_no_spell(name, unseen):
    spells, ledger, _ = case(name)
    printed = " ".join(f"{x.name} {x.text}" for x in spells.values())
    assert spells
    assert [(each in ledger, each in printed) for each in unseen] == [(True, False)] * len(unseen)


def test_a_file_inside_another_and_two_files_of_one_name():
    assert list(case("docx-altchunk.docx")[0]) == ["Fen One", "Fen Two"]
    assert set(converted((CASES / "name-twice.zip").read_bytes())[0]) == {"Hum", "Buzz"}


def test_ranges_that_became_dates():
    dart, spear = case("xlsx-dates.xlsx")[0].values()
    assert spear.duration == "1-2"
    assert '"4-Jan" looks like a date' in dart.review[0]
    assert '"12-Feb" looks like a date' in spear.review[0]


def test_number_formats():
    spells = case("xlsx-formats.xlsx")[0].values()
    assert [(x.range, x.duration, *(stat.value for stat in x.stats)) for x in spells] == [
        ("30 yd", "3 rounds", "5%", "1/3"),
        ("60 feet", "0:10:00", "25%", "+2"),
        ("1.5 miles", "1:00", "5%", "1/3"),
    ]


def test_a_cell_with_an_error_or_no_result_is_reviewed():
    error, formula = case("xlsx-strike.xlsx")[0]["Fen Dart"].review
    assert ("#N/A" in error, "no saved result" in formula) == (True, True)


def test_a_material_in_a_column_of_ticks_and_a_spell_on_two_sheets():
    candle, whistle = case("material-column-and-second-sheet.xlsx")[0].values()
    assert (candle.components, whistle.components) == ("V, S, M (a rush dipped in fat)", "V")
    assert [(x.label, x.value) for x in (*candle.stats, *whistle.stats)] == [("Fire", "yes")]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("epub-notes.epub", "It deals 2d6 damage to all within 10 feet, or 1d6² at night."),
        pytest.param(
            "footnote.tex", "It deals 2d6 damage. The save is at −2.", marks=pytest.mark.pandoc
        ),
    ],
)
def test_a_footnote_goes_with_its_own_spell(name, words):
    bolt, ward = case(name)[0].values()
    assert (bolt.text, ward.text) == (f"{words}\n\nDouble against trolls.", "It holds.")


@pytest.mark.pandoc
def test_an_included_file_is_named():
    spells, _, (message,) = case("input.tex")
    assert (list(spells), "more.tex" in message, "not read" in message) == (["Hum"], True, True)


@pytest.mark.pandoc
def test_a_property_drawer_holds_fields():
    spells = case("property-drawer.org")[0].values()
    assert [(x.name, x.level, x.range) for x in spells] == [
        ("Fen Bolt", 1, "60 feet"),
        ("Fen Ward", 1, "touch"),
    ]
