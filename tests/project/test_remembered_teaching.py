"""What a book was taught on the command line holds for its next update."""

from pathlib import Path

import pytest

from m6spell.project import load
from tests.support import typed

TEXTS = {
    "Hail Dart": "A splinter of ice flies out, and stings one creature.",
    "Dry Socks": "Whatever the weather, the wool on your feet stays dry.",
    "Low Tide": "The water draws back, and leaves the sand firm enough to walk on.",
    "Harbour Fee": "A ship pays one silver piece for each night at the quay.",
}
LABELLED = "".join(
    f"## {name}\n**Level:** 2\n**Throw:** 10 feet\n**Duration:** 1 turn\n\n{text}\n\n"
    for name, text in TEXTS.items()
)
BARE = "".join(f"## {name}\n\n{text}\n\n" for name, text in list(TEXTS.items())[:2])


def converted(book, flags):
    Path("book.md").write_text(book)
    result = typed(f"convert book.md -o book.spell {flags}")
    spells = load([Path("book.spell")]).grimoire.spells if Path("book.spell").exists() else ()
    return result, {spell.name: spell for spell in spells}


@pytest.mark.usefixtures("project")
def test_a_label_and_a_refusal_hold_until_they_are_replaced_or_forgotten():
    converted(LABELLED, '--label Throw=range --not-a-spell "Harbour Fee"')
    corrected = LABELLED.replace("10 feet", "20 feet")
    result, spells = converted(corrected, "--update")
    assert "--label Throw=range --not-a-spell 'Harbour Fee'" in " ".join(result.output.split())
    assert (spells["Low Tide"].range, "Harbour Fee" in spells) == ("20 feet", False)

    _, spells = converted(corrected, "--update --label Throw=area")
    tide = spells["Low Tide"]
    assert (tide.range, tide.area, "Harbour Fee" in spells) == (None, "20 feet", False)

    _, spells = converted(corrected, "--update --forget")
    assert (spells["Low Tide"].area, "Harbour Fee" in spells) == (None, True)


@pytest.mark.usefixtures("project")
def test_an_example_finds_the_spells_of_a_corrected_copy():
    assert converted(BARE, "")[1] == {}
    assert list(converted(BARE, '--example "Hail Dart"')[1]) == ["Dry Socks", "Hail Dart"]
    result, spells = converted(BARE.replace("stays dry", "stays warm"), "--update")
    assert (result.exit_code, spells["Dry Socks"].text.endswith("stays warm.")) == (0, True)
