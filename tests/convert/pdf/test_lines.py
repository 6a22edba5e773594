"""The lines that a PDF gives, whatever spells are then found in them."""

from pathlib import Path

import pytest

from m6spell.convert.detect import open_source
from m6spell.convert.readers.pdf import process
from m6spell.model.source import Binary
from tests.convert.pdf.test_layouts import TEXT, printed
from tests.convert.pdf.test_marks import converted, texts

CASES = Path(__file__).parents[1] / "cases" / "documents"
PAGE = "#set page(width: 9cm, height: 9cm, margin: 1cm{})\n#set par(justify: true)\n"
FIELDS = ["Stufe 2", "Reichweite 9 m, oder so weit der Arm des Zauberers reicht", "Dauer 1 Runde"]


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(process, "HAS_PROCESSES", False)


def lines_of(source, page=""):
    return open_source(Binary("book.pdf", printed(PAGE.format(page) + source)), None).lines


def said(source, page=""):
    return [line.written for line in lines_of(source, page)]


def test_lines_keep_their_looks():
    name = '#align(center, text(red, font: "DejaVu Sans Mono")[Bog Sink #text(5pt)[HBK]])'
    _, title, text = lines_of(f"{TEXT}\n#v(1cm){name}\n{TEXT}")
    (_, first), (start, mark) = title.looks.letterings
    assert (first.face, first.colour) == ("DejaVuSansMono", "ff4136")
    assert (first.size, mark.size, title.plain[start:]) == (8, 5, "HBK")
    assert (title.looks.centred, text.looks.centred) == (True, False)
    assert title.looks.space_above > 25 > text.looks.space_above
    assert text.looks.at().colour == ""


@pytest.mark.parametrize("form", ["{}: {}", "*{}* {}", "{} - {}"])
def test_centred_names_over_labels_of_another_language(form):
    fields = [form.format(*each.split(" ", 1)) for each in FIELDS]
    head = "\\\n".join(fields)
    text = f"{TEXT} (Altes Buch der Moore) #linebreak(justify: true)"
    names = "Nebelhut", "Moorlicht herbeirufen lassen"
    spells = (f"#align(center)[{name}]\n{head}\n\n{text}" for name in names)
    lines = said("\n#pagebreak()\n".join(spells), ", header: none")
    assert [line.split()[0].strip(":") for line in lines] == [
        *("Nebelhut", "Stufe", "Reichweite", "Dauer", "The"),
        *("Moorlicht", "Stufe", "Reichweite", "Dauer", "The"),
    ]


def test_a_list_with_dashes():
    items = f"– Effet : {TEXT[:-1]}\\\n– Source : le Conteur"
    assert said(items) == [f"- Effet : {TEXT[:-1]}", "- Source : le Conteur"]


@pytest.mark.parametrize(("numbers", "kept"), [("121", "121"), ("333", "333"), ("456", "")])
def test_a_figure_in_each_corner_stays_unless_it_counts_the_pages(numbers, kept):
    cards = (f"#v(2cm){TEXT}#place(bottom + right, dy: 5mm)[{each}]" for each in numbers)
    assert "".join(filter(str.isdigit, said("\n#pagebreak()\n".join(cards)))) == kept


def test_a_running_foot_that_seems_to_hold_a_label():
    pages = "\n#pagebreak()\n".join([f"#v(2cm){TEXT}"] * 4)
    assert said(pages, ", footer: text(6pt)[APPENDIX D: MONSTERS]") == [TEXT] * 4


@pytest.mark.parametrize("mention", ["", " See Table 3."])
def test_a_table_that_has_floated_into_the_next_spell(mention):
    fields = "Level: 2\\ Range: 30 feet"
    table = "#table(columns: 2, [Round], [Heat], [1], [Warm], [2], [Hot])"
    title = "Heat by Round" if mention else "Slow Kiln"
    source = (
        f"== Slow Kiln\n{fields}\n\nIt warms.{mention}\n== Supper\n{fields}\n#pagebreak()\n"
        f"Table 3: {title}\n{table}\nDuration: 1 turn\n\nIt feeds six."
    )
    found = texts(converted(printed(source)))
    assert ("| 2 | Hot |" in found["Slow Kiln"], found["Supper"]) == (True, "It feeds six.")
