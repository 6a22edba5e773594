"""Our own spells, printed by three programs, give the same spell file as their Markdown."""

import re

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.model.source import Binary, Source
from tests.convert.pdf.printing import FOLDER, SPELLS, by_chromium, by_typst

# Three justified columns, and names that only their spaced capitals set apart
NEWSPAPER = """
@page { size: letter landscape; margin: 1.5cm; @top-center { content: "Book of Things" } }
body { columns: 3; column-gap: 1.2em; font: 9pt serif; text-align: justify }
h4 { font-size: 9pt; text-transform: uppercase; letter-spacing: .15em; margin: 1em 0 0 }
p { margin: 0 0 .4em }
td, th { padding: 1px 5px; vertical-align: top; text-align: left }
"""


def converted(source):
    outcome = convert_sources([source], source="A book", magic="Arcane")
    assert outcome.diagnostics == ()
    assert len(outcome.value.spells) == SPELLS.count("####")
    return re.sub(r" \(PDF page \d+\)", "", outcome.value.text)


@pytest.fixture(scope="module")
def expected():
    return converted(Source("book.md", SPELLS))


def test_chromium_in_the_style_of_homebrewery(browser, expected):
    assert converted(Binary("book.pdf", by_chromium(browser))) == expected


def test_chromium_in_three_columns(browser, expected):
    assert converted(Binary("book.pdf", by_chromium(browser, style=NEWSPAPER))) == expected


def test_typst(expected):
    assert converted(Binary("book.pdf", by_typst())) == expected


def test_libreoffice(expected):
    assert converted(Binary("book.pdf", FOLDER / "libreoffice.pdf")) == expected
