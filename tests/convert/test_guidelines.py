"""An Ars Magica book's guidelines, from the book to the project."""

import json
from pathlib import Path

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.model.source import Source
from tests.support import typed

SPELL = """
### Creo Ignem Spells

#### LEVEL 20

##### Spit of Embers
R: Voice, D: Mom, T: Ind<br>
Embers fly at one foe.<br>
(Base 10, +2 Voice)
"""
TABLE = """\
# Hearth Lore

### Creo Ignem Guidelines

Fire wants fuel, or a magus.

| Level | Creo Ignem Guideline |
|---|---|
| General | • Warm a room by the *level* |
| 2 | • Light a wick<br>• Toast a bun |
| 10 | • Fire a kiln |
| Notes | Smoke is free. |
"""
LABELLED = """\
# Hearth Lore

**Creo Ignem Guidelines**

Fire wants fuel, or a magus.

**Gen:** Warm a room by the level

**Level 2:** Light a wick

- Toast a bun

Level 10: Fire a kiln

*Add a magnitude for glaze.*
"""
BOXED = """\
# Hearth Lore

> #### New Guidelines for Cooks
>
> #### Creo Ignem
>
> **General**: Warm a room by the level
>
> **Level 2**: Light a wick • Toast a bun
>
> **Level 10**: Fire a kiln
"""
WRAPPED = """\
CREO IGNEM GUIDELINES
General: Warm a room by the
level.
Level 2: Light a wick.
Toast a bun.
Level 10: Fire a kiln.

Spit of Embers
CrIg 20
R: Voice, D: Mom, T: Ind
Embers fly at one foe.
(Base 10, +2 Voice)
"""
EXPECTED = [
    ("General", "Warm a room by the level"),
    (2, "Light a wick"),
    (2, "Toast a bun"),
    (10, "Fire a kiln"),
]


@pytest.mark.parametrize("book", [TABLE + SPELL, LABELLED + SPELL, BOXED + SPELL, WRAPPED])
def test_each_effect_is_a_guideline_and_leaves_the_ledger(book):
    conversion = convert_sources([Source("book.txt" if book is WRAPPED else "book.md", book)]).value
    assert [(x.base, x.text.rstrip(".")) for x in conversion.guidelines] == EXPECTED
    assert {each.arts for each in conversion.guidelines} == {"Creo Ignem"}
    assert [spell.name for spell in conversion.spells] == ["Spit of Embers"]
    assert not any("kiln" in each.text for each in conversion.left_out)


def test_damage_becomes_dice():
    book = TABLE.replace("Fire a kiln", "Burn for +15 damage • Add a +3 bonus to damage") + SPELL
    *_, burn, bonus = convert_sources([Source("book.md", book)]).value.guidelines
    assert (burn.text, bonus.text) == ("Burn for 3d6 damage", "Add a +3 bonus to damage")


def test_a_list_of_spells_by_level_is_none():
    book = f"These guidelines are optional.\n\n## Creo Ignem\n\nLevel 20: Spit of Embers\n{SPELL}"
    assert convert_sources([Source("book.md", book)]).value.guidelines == ()


def convert(text, flags):
    Path("book.md").write_text(text, encoding="utf-8")
    result = typed(f"convert book.md {flags}")
    assert result.exit_code == 0, result.output
    listed = json.loads(typed("guidelines --json").stdout)
    own = [(x["base"], x["text"]) for x in listed if x["source"] == "Hearth Lore"]
    assert typed("fmt --check").exit_code == 0
    return own, result.stderr


@pytest.mark.parametrize(
    ("output", "file"), [("-o b.spell", "b.spell"), ("-o b/", "b/ars_guidelines.spell")]
)
def test_an_update_brings_the_books_changes_and_keeps_the_authors(
    tmp_path, monkeypatch, output, file
):
    monkeypatch.chdir(tmp_path)
    own, said = convert(TABLE + SPELL, output)
    assert (own, "Kept 4 guidelines" in said) == (EXPECTED, True)
    assert "Nothing new" in convert(TABLE + SPELL, f"{output} --update")[1]

    edited = Path(file).read_text().replace("guideline Creo Ignem 2: Toast a bun\n", "")
    Path(file).write_text(edited.replace("a wick", "a pipe"))
    more = "\n### Rego Ignem Guidelines\n\nLevel 3: Bank a fire\n"
    newer = TABLE.replace("| 10 | • Fire a kiln", "| 15 | • Fire a kiln") + SPELL + more
    own, said = convert(newer, f"{output} --update")
    assert own == [EXPECTED[0], (2, "Light a pipe"), (15, "Fire a kiln"), (3, "Bank a fire")]
    assert "Guidelines added or taken out: 3" in said
    assert "Nothing new" in convert(newer, f"{output} --update")[1]


@pytest.mark.parametrize("output", ["-o b.spell", "-o b/"])
def test_an_update_adds_them_to_spells_that_had_none(tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    assert convert(f"# Hearth Lore\n{SPELL}", output)[0] == []
    assert convert(TABLE + SPELL, f"{output} --update")[0] == EXPECTED


def test_two_books_in_one_file_keep_their_own_credit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    convert(TABLE + SPELL, "-o b.spell")
    other = "# Forge Craft\n\n### Creo Ignem Guidelines\n\n"
    other += "Level 2: Heat a nail\n\nLevel 15: Melt lead\n"
    other += SPELL.replace("Spit of Embers", "Slag").replace("Embers fly", "Slag flies")
    for text in (other, other.replace("a nail", "a rivet")):
        assert convert(text, "-o b.spell --update")[0] == EXPECTED
    listed = json.loads(typed("guidelines --json").stdout)
    forged = [each["text"] for each in listed if each["source"] == "Forge Craft"]
    assert forged == ["Heat a rivet", "Melt lead"]


@pytest.mark.parametrize("output", ["-o b.spell", "-o b/"])
def test_a_book_of_guidelines_alone_is_converted_and_updated(tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    own, said = convert(TABLE, f"{output} --report r.html")
    assert (own, "only guidelines" in said) == (EXPECTED, True)
    newer = TABLE.replace("kiln", "forge")
    assert convert(newer, f"{output} --update")[0] == [*EXPECTED[:3], (10, "Fire a forge")]
    assert len(convert(newer + SPELL, f"{output} --update")[0]) == len(EXPECTED)
