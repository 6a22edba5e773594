"""Everything under [book], from an author's folder to the pages read back."""

import re
import shutil
from pathlib import Path
from random import Random

import pypdfium2
import pytest
from PIL import Image

import m6spell
from m6spell import project
from m6spell.output.formats import render_files
from m6spell.output.pdf.book.document import UNINDEXED
from tests.output.book_checks import Book, book_faults
from tests.output.decks import numbered_words, spell
from tests.output.pdf.test_cards_fit import HARD_SPELLS
from tests.output.pdf_checks import MM, read_pages
from tests.support import ROOT, run

SHORE = (
    spell("Wake", fields="school: brine\nclasses: sailor 3").replace("level: 1", "level: 2")
    + spell("Ember", fields="school: Tallow (red)\nclasses: keeper, sailor")
    + spell("Ashes").replace("level: 1", "level: 3")
    + spell("Tide", fields="school: Brine")
)
TABLE = "\n\n| Roll | Head{} |\n|-|-|\n| 1 | one |\n| 2 | two |\n| 3 | Foot{} |"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.frombytes("RGB", (450, 300), Random(1).randbytes(405_000)).save("art.jpg")
    shutil.copy(ROOT / "examples/salt-and-tallow/art/cover.svg", "art.svg")


def handout(spells, book="", top=""):
    Path("all.spell").write_text(spells, encoding="utf-8")
    Path("m6spell.toml").write_text(f"{top}\n[book]\n{book}")
    return project.load().handout().value


def made(spells, book="", top="", formats=("book.pdf",)):
    return render_files(handout(spells, book, top), formats).value


def book_of(*arguments, **options):
    return Book(made(*arguments, **options)["book.pdf"])


def titles(book, depth):
    return [each.title for each in book.bookmarks if each.depth == depth]


@pytest.mark.parametrize(
    ("count", "order"),
    [
        (4, "4 1, 2 3"),
        (6, "- 1, 2 -, 6 3, 4 5"),
        (13, "- 1, 2 -, - 3, 4 13, 12 5, 6 11, 10 7, 8 9"),
    ],
)
def test_a_booklet_is_in_folding_order(count, order):
    Path("more.md").write_text("".join(f"# Part {n}\nWords.\n" for n in range(count - 4)))
    after = 'after = "more.md"' if count > 4 else ""
    options = (
        f'paper = "a5"\nbleed = "3mm"\nbooklet = true\nlists = "none"\ncover = "art.jpg"\n{after}'
    )
    files = made(spell("Gust"), options)
    pages = ["".join(sorted(page.text.replace(" ", ""))) for page in read_pages(files["book.pdf"])]
    assert len(set(pages)) == count

    def number(side, is_left):
        letters = (each for each in side.letters if each.box)
        half = (each.text for each in letters if (each.box.left < side.box.width / 2) == is_left)
        return pages.index(text) + 1 if (text := "".join(sorted(half))) else "-"

    sides = read_pages(files["booklet.pdf"])
    assert ", ".join(f"{number(side, True)} {number(side, False)}" for side in sides) == order
    assert (sides[0].box.width, sides[0].box.height) == pytest.approx((297, 210), abs=0.1)


@pytest.mark.parametrize(("paper", "size"), [("A5", (148, 210)), ("half letter", (139.7, 215.9))])
def test_every_word_of_hard_spells_is_on_a_small_page_with_art(paper, size):
    hard = handout(f"image: art.jpg\n{''.join(HARD_SPELLS.values())}", f'paper = "{paper}"')
    pdf = render_files(hard, ["book.pdf"]).value["book.pdf"]
    assert book_faults(pdf, hard) == []
    with pypdfium2.PdfDocument(pdf) as document:
        assert [side * MM for side in document[0].get_size()] == pytest.approx(size, abs=0.1)


def test_bleed_lies_outside_the_trim_and_margins_mirror():
    pdf = made(SHORE, 'paper = "a5"\nbleed = "3mm"\ncover = "art.jpg"')["book.pdf"]
    with pypdfium2.PdfDocument(pdf) as document:
        trim = [side * MM for side in document[1].get_trimbox()]
        art = next(document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])).get_bounds()
    assert trim == pytest.approx([3, 3, 151, 213], abs=0.1)
    assert art[0] <= 0 and (art[3] - art[1]) * MM == pytest.approx(216, abs=0.1)
    margins = []
    for page in read_pages(pdf)[1:3]:
        boxes = [letter.box for letter in page.letters if letter.box]
        margins.append((min(box.left for box in boxes), 154 - max(box.right for box in boxes)))
    assert margins[0] == pytest.approx(margins[1][::-1], abs=0.5)
    assert margins[0][1] > margins[0][0] + 3


@pytest.mark.parametrize("book", ["", 'lists = "magic"', 'cover = "art.svg"'])
@pytest.mark.parametrize("theme", ["ink-saver", "grimoire"])
def test_the_title_has_its_subtitle_and_author(book, theme):
    top = f'title = "Salt"\nsubtitle = "Of the shore"\nauthor = "Us"\nprint.theme = "{theme}"'
    files = made(spell("Gust"), book, top, ["book.pdf", "book.html"])
    assert Book(files["book.pdf"]).text(0).startswith("Salt Of the shore Us")
    assert b"/Author(Us)" in files["book.pdf"]
    assert b"<em>Of the shore</em> \xc2\xb7 Us" in files["book.html"]


def test_pages_and_words_take_the_authors_colours():
    top = 'print = { paper_color = "#101820", ink_color = "#ffeecc" }'
    (page,) = book_of(spell("Gust"), top=top).pages
    assert (page.shapes[0][0].width, page.shapes[0][1]) == (page.box.width, (0x10, 0x18, 0x20))
    assert {each.color for each in page.letters if each.text == "w"} == {(0xFF, 0xEE, 0xCC)}


@pytest.mark.parametrize(
    ("order", "headings", "names"),
    [
        ("level", ["Level 1", "Level 2", "Level 3"], "Ember Tide Wake Ashes"),
        ("name", [], "Ashes Ember Tide Wake"),
        ("school", ["Brine", "Tallow", "Other Spells"], "Tide Wake Ember Ashes"),
        ("file", [], "Wake Ember Ashes Tide"),
    ],
)
def test_spells_come_in_the_order_asked_for(order, headings, names):
    options = f'order = "{order}"\nlists = "none"\ncover = "art.jpg"'
    files = made(SHORE, options, formats=["book.pdf", "book.html"])
    marks = [each.title for each in Book(files["book.pdf"]).bookmarks]
    marks = marks[marks.index("Reading a Spell") + 2 :]
    assert [each for each in marks if each not in headings] == names.split()
    assert [each for each in marks if each in headings] == headings
    page = files["book.html"].decode()
    assert re.findall(r"<h3><a [^>]*>(\w+)", page) == names.split()
    assert 'id="_lists"' not in page


def test_lists_by_class_use_each_classes_level():
    book = book_of(SHORE, 'lists = "class"')
    text = re.sub(r"(?<!Level) \d+", "", book.text(book.place_of("Spell Lists").page))
    assert "Keeper Level 1 Ember Tallow (red)" in text
    assert "Sailor Level 1 Ember Tallow (red) Level 3 Wake Brine" in text
    assert "Other Spells Level 1 Tide Brine Level 3 Ashes" in text


def test_chapters_have_pages_links_tables_and_pictures():
    Path("text").mkdir()
    intro = "# Welcome\n\nCast [[Tide]].\n\n![A map](../art.jpg)\n\n## Rumours\n### Small\n"
    Path("text/intro.md").write_text(intro + TABLE.format(1, 1), "utf-16", newline="\r\n")
    Path("last_word.md").write_text("---\ntags: x\n---\n<b>Bye</b> {x} #panic()")
    options = 'before = ["text/intro.md"]\nafter = ["last_word.md"]'
    files = made(SHORE, options, formats=["book.pdf", "book.html"])
    book, page = Book(files["book.pdf"]), files["book.html"].decode()
    parts = ["Contents", "Welcome", "Casting Rules", "Spell Lists", "Spells", "Last word"]
    assert titles(book, 0) == parts
    assert "Cast Tide. Rumours Small Roll Head1" in book.text(2)
    assert "Last word <b>Bye</b> {x} #panic()" in book.text(-1, top=20)
    (place,) = [place for number, words, place in book.links if number == 2]
    assert place.page == book.place_of("Tide").page
    assert b"/Alt(A map)" in files["book.pdf"]
    for html in ('<a href="#tide">', 'aria-label="A map"', "<h3>Rumours</h3>", "&lt;b&gt;Bye"):
        assert html in page


@pytest.mark.parametrize("options", ["", 'cover = "art.svg"'])
def test_flavor_is_printed_and_a_link_to_a_term_leads_to_the_terms(options):
    term = "term Damp\n> Wet through. ![A puddle](art.jpg)\n"
    spells = term + spell("Gust", "You are [[Damp]].", "flavor: Brr.")
    files = made(spells, options, formats=["book.pdf", "book.html"])
    book, page = Book(files["book.pdf"]), files["book.html"].decode()
    assert "Brr. You are Damp." in book.text(book.place_of("Gust").page)
    (place,) = [place for _, words, place in book.links if words == "Damp"]
    assert "Terms Damp: Wet through." in book.text(place.page)
    assert b"/Alt(A puddle)" in files["book.pdf"]
    assert '<a href="#_terms">Damp' in page and 'id="_terms"' in page


def test_mistakes_under_book_and_in_chapters_have_their_places():
    Path("intro.md").write_text("Hello.\n\n[[Tyde]] ![x](gone.png)")
    Path("all.spell").write_text(SHORE)
    toml = '[book]\nbefore = ["intro.md", "intor.md", "../up.md"]\norder = "nmae"\nauthor = "Us"'
    Path("m6spell.toml").write_text(toml)
    said = {(each.code, each.span.file, each.span.line) for each in project.load().diagnostics}
    assert said == {
        ("bad-chapter", "m6spell.toml", 2),
        ("bad-value", "m6spell.toml", 3),
        ("unknown-setting", "m6spell.toml", 4),
        ("unknown-link", "intro.md", 3),
        ("missing-picture", "intro.md", 3),
    }


@pytest.mark.parametrize("art", ["art.jpg", "art.svg"])
def test_a_picture_used_300_times_is_stored_once(art):
    def sizes(times):
        text = f"![art]({art})\n" * times
        return map(len, made(spell("Gust", text), formats=["book.pdf", "book.html"]).values())

    for without, once, often in zip(sizes(0), sizes(1), sizes(300), strict=True):
        assert once - without > 10_000
        assert often - once < 300 * 700  # which its pages, tags and places take


@pytest.mark.parametrize("paper", ["letter", "a5"])
def test_a_table_stays_with_its_spell(paper):
    spells = "".join(
        spell(f"Charm {n}", f"{numbered_words(n * 37 % 150)} End{n}{TABLE.format(n, n)}")
        for n in range(40)
    )
    pages = read_pages(made(spells, f'paper = "{paper}"')["book.pdf"])

    def column(word):
        for number, page in enumerate(pages):
            if found := re.search(rf"{word}\b", page.text):
                return number, paper == "letter" and page.letters[found.start()].box.left > 108
        raise AssertionError(word)

    for n in range(40):
        assert column(f"End{n}") == column(f"Head{n}") == column(f"Foot{n}"), n


def test_a_short_handout_has_no_page_of_credits_alone():
    counts = set()
    for lines in range(16, 24):
        last = spell("Hush", "\n\n".join(f"Line{n}" for n in range(lines)))
        book = book_of(f"credit: By us\n{spell('Gust')}{last}", 'paper = "a5"')
        assert re.search(rf"Line{lines - 1} Credits .* By us", book.text(-1))
        counts.add(len(book.pages))
    lines_alone = book_of(spell("Gust") + spell("Hush", "Line\n\n" * 15), 'paper = "a5"')
    assert (len(lines_alone.pages), max(counts)) == (1, 2)


def test_a_zine_of_15_spells_has_no_index():
    book = book_of("".join(spell(f"Charm {n}") for n in range(15)))
    assert "Spells" in (parts := [each.title for each in book.bookmarks])
    assert "Index" not in parts


def test_credits_have_a_heading_across_the_page_and_not_in_the_index():
    book = book_of("credit: By us\n" + "".join(spell(f"Charm {n}") for n in range(UNINDEXED + 1)))
    place = book.place_of("Credits")
    assert place.page == book.place_of("Index").page
    assert book.text(place.page, top=place.y - 1).startswith("Credits Other spells 21 spells By us")


@pytest.mark.parametrize(
    ("flags", "book", "sheet", "name"),
    [
        ("--format book.pdf --paper a4", "booklet = true", (842, 595), "A4"),
        ("--format booklet.pdf", 'paper = "a4"', (842, 595), "A4"),
        ("--format booklet.pdf", "", (792, 612), "US Letter"),
    ],
)
def test_a_booklet_fits_the_paper_chosen_and_says_how_to_print_it(flags, book, sheet, name):
    handout(SHORE, book)
    said = " ".join(run("build", *flags.split()).output.split())
    assert f"both sides of {name} paper, flip on the short edge" in said
    sides = pypdfium2.PdfDocument(Path("build/booklet.pdf").read_bytes())
    assert {tuple(map(round, side.get_size())) for side in sides} == {sheet}
    assert Path("build/book.pdf").exists() == ("booklet = true" in book)


def test_a_booklet_is_known_as_ours_without_the_cache():
    handout(SHORE, "booklet = true")
    assert "booklet.pdf" in run("build", "--format", "book.pdf").output
    shutil.rmtree("build/.m6spell-cache")
    handout(SHORE, "booklet = true", 'author = "Us"')
    assert run("build", "--format", "book.pdf").exit_code == 0


def test_the_api_says_that_it_reads_no_pictures():
    data = m6spell.compile_spells(spell("Gust", fields="image: art.jpg")).value
    (said,) = m6spell.render(data, "book.html").diagnostics
    assert (said.code, said.message[:9]) == ("missing-picture", '"art.jpg"')
