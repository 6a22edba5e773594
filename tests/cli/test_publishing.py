"""Decks for print-on-demand services, online tables and notes, from the command line."""

import re
from pathlib import Path

import pypdfium2
import pytest
import yaml
from PIL import Image

from m6spell.model.print_options import CARD_SIZES, PrintOptions
from m6spell.output.pdf.deck import grids
from m6spell.output.sheets import sheets
from tests.support import typed

SPELLS = """
spell Ebb/Flow: "Two" #1
  level: 1
  range: no: 5 feet
  tags: sea magic
  > Undoes [[Moth]] for #5.
  >
  > | Roll | Calls |
  > |-|-|
  > | 1 | [[Great Moth]] |

spell Moth
  level: 2
  > It flutters.
  tier Great Moth
    level: 3
"""
BUILD = "build --no-reference-cards"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.spell").write_text(SPELLS)


def sizes(folder):
    return {file.name: Image.open(file).size for file in Path("build", folder).iterdir()}


@pytest.mark.parametrize(
    ("preset", "pixels"), [("makeplayingcards", (822, 1122)), ("thegamecrafter", (825, 1125))]
)
def test_a_preset_gives_images_of_its_services_size(preset, pixels):
    Path("m6spell.toml").write_text('[print]\npaper = "a4"\nbacks = "fold"\nbleed = "1mm"')
    result = typed(f"{BUILD} --spell Moth --preset {preset}")
    assert "check the proof" in result.stderr
    assert sizes("cards") == {"moth.png": pixels, "moth-back.png": pixels}
    assert not Path("build/book.pdf").exists()


def test_drivethrucards_gets_one_pdf_with_boxes_and_each_back_first():
    result = typed(f"{BUILD} --spell Moth --preset drivethrucards")
    assert "PDF/X-1a" in result.stderr
    pdf = Path("build/cards.pdf").read_bytes()
    with pypdfium2.PdfDocument(pdf) as document:
        assert ["flutters" in page.get_textpage().get_text_range() for page in document] == [0, 1]
        for page in document:
            assert page.get_mediabox() == pytest.approx((0, 0, 198, 270))
            assert page.get_bleedbox(fallback_ok=False) == page.get_mediabox()
            assert page.get_trimbox(fallback_ok=False) == pytest.approx((9, 9, 189, 261))
    # Readers mend a wrong table of objects in silence, but a printer's check refuses it.
    table = pdf[int(pdf.split()[-2]) :]
    assert table.startswith(b"xref")
    for number, place in enumerate(re.findall(rb"(\d{10}) 00000 n", table), 1):
        assert pdf.startswith(b"%d 0 obj" % number, int(place))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--preset thegamecrafter --bleed 3mm", "--preset sets --bleed"),
        ("--preset thegamecrafer", "did you mean"),
        ("--per-sheet 0", "not a number of cards"),
    ],
)
def test_flags_that_cannot_work_are_refused(flags, words):
    result = typed(f"{BUILD} {flags}")
    assert (result.exit_code, words in result.stderr) == (2, True)


@pytest.mark.parametrize(("most", "counts"), [(4, [4, 4, 2]), (7, [7, 3]), (20, [9, 1])])
def test_per_sheet_is_the_most_cards_on_a_sheet(most, counts):
    pages = sheets(10, PrintOptions(per_sheet=most))
    assert [len(page.slots) for page in pages] == counts


def test_fewer_cards_on_a_sheet_stand_in_its_middle():
    (page,) = sheets(4, PrintOptions(per_sheet=4))
    assert (page.slots[3].x, page.slots[3].y) == pytest.approx(
        (page.size.width / 2, page.size.height / 2)
    )


def test_sheets_are_named_for_their_grid_and_old_ones_go():
    typed(f"{BUILD} --format sheets --size mini --per-sheet 1")
    assert len(sizes("sheets")) == 3
    typed(f"{BUILD} --format sheets --size mini")
    assert sizes("sheets") == {"deck-1-2x2-2-cards.png": (1050, 1500), "back.png": (525, 750)}
    sheet, back = (Image.open(file) for file in sorted(Path("build/sheets").iterdir())[::-1])
    assert sheet.getpixel((525 + 5, 750 + 5)) == back.getpixel((5, 5)) != sheet.getpixel((5, 755))


@pytest.mark.parametrize("size", CARD_SIZES.values())
def test_no_grid_is_too_large_for_an_online_table(size):
    for places in range(2, grids.MOST_CARDS + 2):
        columns, rows = grids._grid(places, size)
        across = grids._card_pixels(columns, rows, size)
        assert columns * rows >= places
        assert max(columns * across, rows * across * size.height / size.width) <= 4096


def test_notes_have_front_matter_and_links():
    typed("build --format notes")
    assert sorted(file.name for file in Path("build/notes").iterdir()) == [
        "Ebb-Flow Two 1.md",
        "Moth.md",
    ]
    _, head, text = Path("build/notes/Ebb-Flow Two 1.md").read_text("utf-8").split("---\n", 2)
    wanted = {
        "name": 'Ebb/Flow: "Two" #1',
        "level": 1,
        "range": "no: 5 feet",
        "tags": ["sea-magic"],
    }
    assert wanted.items() <= yaml.safe_load(head).items()
    assert "Undoes [[Moth]] for \\#5." in text
    assert "| 1 | [[Moth\\|Great Moth]] |" in text


@pytest.mark.parametrize(
    ("lines", "choice", "is_reminded"),
    [
        ("source: Tome", "cards.html", True),
        ("source: Tome", "json", False),
        ("source: Tome\ncredit: Shared freely", "cards.html", False),
        ("source: Mine", "cards.html", False),
        ("", "cards.html", False),
    ],
)
def test_a_deck_from_another_source_with_no_credit_gets_a_reminder(lines, choice, is_reminded):
    Path("m6spell.toml").write_text('title = "Mine"')
    Path("a.spell").write_text(f"{lines}\nspell Moth\nlevel: 1\n> It flutters.\n")
    result = typed(f"build --strict --format {choice}")
    assert (result.exit_code, "licence" in result.stderr) == (0, is_reminded)


def test_ink_too_like_its_paper_gets_a_warning():
    Path("m6spell.toml").write_text('[print]\nink_color = "#eee"')
    assert "faint-ink" in typed("build --format cards.html").stderr
