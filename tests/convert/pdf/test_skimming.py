"""A long PDF that is skimmed gives the spells of a whole reading."""

from functools import cache
from itertools import product

import pytest

from m6spell import project
from m6spell.convert.pipeline import convert_sources
from m6spell.convert.readers.pdf import process, skimming
from m6spell.convert.readers.pdf.book import PUT_OFF, read_pdf
from m6spell.convert.teaching import Teaching
from m6spell.model.source import Binary
from tests.convert.pdf.printing import by_typst

STYLE = """
#set page(paper: "a5")
#show heading.where(level: 2): it => pagebreak(weak: true) + it
"""
PLACES = "Fen Marsh Bog Mere Weir Dyke Ford Holm Carr Moor Tarn Wold".split()
NAMES = [" ".join(each) for each in product(PLACES, ("Fire", "Mist", "Ward", "Call"))]
FAR_NAMES = [f"{place} Whisper" for place in PLACES]
LORE = "The folk of the fen cut peat in the summer, and carry it to the towns of the coast."
TEXT = "A creature that you can see is wrapped in the damp of the fen until the spell ends."
BLOCK = "#### {}\n\n*1st-level evocation*\n\n**Range:** 30 feet\n\n**Duration:** 1 minute\n\n{}\n\n"


@pytest.fixture(autouse=True)
def short_books_are_long(monkeypatch):
    monkeypatch.setattr(skimming, "LONG_BOOK", 20)
    monkeypatch.setattr(skimming, "ENOUGH", 5)
    monkeypatch.setattr(skimming, "WORTH", 0.1)
    monkeypatch.setattr(process, "HAS_PROCESSES", False)


def lore(pages, text=LORE):
    return "".join(f"## The {place} Country\n\n{text}\n\n" for place in PLACES[:pages])


@cache
def book(far="", names=tuple(NAMES), other=LORE):
    spells = "".join(BLOCK.format(name, TEXT) for name in names)
    return by_typst(f"{lore(6, other)}## Spells\n\n{spells}{lore(10, other)}{far}{lore(8)}", STYLE)


def read(data, *, skim=True, pages=(), **options):
    return convert_sources([Binary("book.pdf", data, pages, skim)], **options).value


def put_off(conversion):
    return [each.text for each in conversion.left_out if each.reason == PUT_OFF]


def chapter(title, form, names=FAR_NAMES):
    entries = (form.format(name=x, level=at % 3 + 1, text=TEXT) for at, x in enumerate(names))
    return f"## {title}\n\n" + "\n\n".join(entries) + "\n\n"


@pytest.mark.parametrize("has_processes", [True, False])
def test_far_pages_are_put_off_and_named(monkeypatch, has_processes):
    monkeypatch.setattr(process, "HAS_PROCESSES", has_processes)
    skimmed, whole = read(book()), read(book(), skim=False)
    assert [spell.name for spell in skimmed.spells] == NAMES
    assert skimmed.spells == whole.spells
    assert put_off(skimmed)[0] == "Pages 1 to 5" and len(put_off(skimmed)) == 2
    assert not put_off(whole)


@pytest.mark.parametrize(
    ("title", "form"),
    [
        ("The Hermit", "#### {name}\n\nLevel: {level}\n\nRange: touch\n\n{text}"),
        ("The Hermit", "#### {name}\n\n**Range** touch\n\n**Duration** one turn\n\n{text}"),
        ("The Hermit", "#### {name}\n\nStufe: {level}\n\nReichweite: 9 m\n\n{text}"),
        ("The Hermit", "#### {name}\n\n*Evocation cantrip*\n\n{text}"),
        ("Hedge Spells", "**{name} (level {level}).** {text}"),
        ("Cleric Spells, Level 1", "**{name}:** {text}"),
        ("Cleric Spells, Level 1", "#### {name}\n\n" + "{text} " * 14),
    ],
)
def test_a_second_kind_of_spell_in_a_far_chapter(title, form):
    data = book(chapter(title, form))
    skimmed, whole = read(data), read(data, skim=False)
    assert skimmed.spells == whole.spells
    assert {spell.name for spell in skimmed.spells} >= set(FAR_NAMES)


@pytest.mark.parametrize(
    "form",
    [
        "#### {name}\n\nTier {level}, wizard\n\n{text}",
        "**{name}:** {text} Range: touch. Duration: 1 turn.",
        "#### {name}\n\nToll: {level} pence\n\nReach: a mile\n\n{text}",
    ],
)
def test_what_only_might_be_spells_is_laid_out(form):
    data = book(chapter("The Hermit", form))
    document = read_pdf(Binary("book.pdf", data, skim=True), lambda share: None)
    assert document.put_off
    assert all(name in document.source.text for name in FAR_NAMES)


def test_a_far_list_still_gives_classes():
    listed = "## Druid Spells\n\n### 1st Level\n\n" + "\n\n".join(NAMES[:5]) + "\n\n"
    skimmed = read(book(listed))
    assert put_off(skimmed)
    assert [each.name for each in skimmed.spells[0].classes] == ["druid"]


def test_a_class_holds_for_a_list_some_pages_on():
    listed = "### 1st Level\n\n" + "\n\n".join(NAMES[:5]) + "\n\n"
    data = book("## Druid\n\n" + f"{LORE * 10}\n\n" * 16 + listed)
    skimmed = read(data)
    assert put_off(skimmed)
    assert [each.name for each in skimmed.spells[0].classes] == ["druid"]


def test_an_example_on_a_page_put_off_has_it_read():
    first = read(book(chapter("The Hermit", "**{name}:** {text}")))
    assert put_off(first) and len(first.spells) == len(NAMES)
    near = convert_sources(first.kept, teaching=Teaching(examples=(NAMES[0],))).value
    assert near.kept == first.kept
    far = convert_sources(first.kept, teaching=Teaching(examples=(FAR_NAMES[0],)))
    assert {spell.name for spell in far.value.spells} == {*NAMES, *FAR_NAMES}
    assert not put_off(far.value)


def test_a_spell_that_runs_on_into_pages_put_off_is_whole():
    data = book("## The Hermit\n\n" + BLOCK.format("Long Rain", f"{TEXT * 10}\n\n" * 16))
    assert read(data).spells == read(data, skim=False).spells


@pytest.mark.parametrize(
    "options",
    [{"pages": (range(1, 999),)}, {"teaching": Teaching(labels=("Reach=range",))}],
)
def test_pages_or_a_label_have_all_read(options):
    assert not put_off(read(book(), **options))


def test_the_command_skims_and_the_app_does_not(tmp_path):
    (file := tmp_path / "book.pdf").write_bytes(book())
    converted = project.convert([file], project.Destination(tmp_path / "book.spell", None, None))
    assert put_off(converted.value.conversion)
    assert not put_off(project.read_books([file], home=[tmp_path]).value.conversion)


def test_a_book_with_few_spells_is_read_whole():
    assert not put_off(read(book(names=tuple(NAMES[:30]))))


def test_a_short_book_is_read_whole(monkeypatch):
    monkeypatch.setattr(skimming, "LONG_BOOK", 150)
    assert not put_off(read(book()))


def test_pages_in_another_language_are_not_judged():
    german = "Die Leute im Moor stechen im Sommer Torf und bringen ihn an die Küste. " * 9
    assert len(put_off(read(book(other=german)))) == 1  # the English ones at its end
