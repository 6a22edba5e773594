"""m6spell arts, and the flags and settings that say whose magic a spell is."""

import json
from pathlib import Path

import pytest

from tests.support import all_files, grimoire_of, typed

SPELLS = """\
# Mine.
spell Cinder
\tlevel:   1
\t# too cheap?
\trange: 10 feet
\t> Creates a flame.

spell Stitch
  level: 1
  > Heals a wound.
  reverse Unstitch
    > It bleeds.

spell Puddle
  level: 1
  arts: PeAq
  > Creates water.
"""
BOOK = """\
name,level,class,description
Mend,1,,Heals 1d8 wounds.
Great Mend,3,,"Works like Mend, but heals 3d10 wounds."
Zap,2,wizard,It takes 1d10 fire damage.
"""
PIP = "[casters.pip]\nattributes = { Presence = 3 }\nskills = { Holiday = 2 }\n"
PIP += 'spells = ["Cinder"]\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.spell").write_bytes(SPELLS.replace("\n", "\r\n").encode())
    Path("book.csv").write_text(BOOK)


def settings(text):
    Path("m6spell.toml").write_text(text)


def findings(flags=""):
    return json.loads(typed(f"check --json {flags}").stdout)["diagnostics"]


def test_suggestions_are_for_spells_with_no_arts_and_change_nothing():
    before = all_files()
    cinder, stitch = json.loads(typed("arts --json").stdout)
    assert (cinder["id"], stitch["name"], len(stitch["suggestions"])) == ("cinder", "Stitch", 3)
    assert cinder["suggestions"][0] == {"technique": "Creo", "form": "Ignem"}
    assert "Creo Ignem          creates, flame" in typed("arts").stdout
    assert all_files() == before


def test_writing_adds_lines_and_changes_no_other():
    assert "Wrote Arts for 2 spells" in typed("arts --write").stderr
    expected = (
        SPELLS.replace("  1\n", "  1\n\tarts: Creo Ignem?\n")
        .replace("  > Heals", "  arts: Creo Corpus?\n  > Heals")
        .replace("    > It bleeds", "    arts: Perdo Corpus?\n    > It bleeds")
    )
    assert Path("a.spell").read_bytes() == expected.replace("\n", "\r\n").encode()
    assert "To see the 2 marked with ?" in typed("arts --write").stderr
    assert "Cinder (now Creo Ignem?)" in typed("arts --suggested").stdout


def test_suggested_arts_get_one_warning_and_reach_the_database():
    typed("arts --write")
    typed("fmt")
    (found,) = findings("--system ars")
    assert (found["code"], "2 spells" in found["message"]) == ("suggested-arts", True)
    typed("build --format json")
    typed("build build/spells.json --format json -o again")
    spells = json.loads(Path("again/spells.json").read_text())["spells"]
    assert [each.get("arts_suggested") for each in spells] == [True, None, True]


def test_a_database_is_never_written_to():
    typed("build --format json")
    before = all_files()
    assert "Nothing was written for 2 spells" in typed("arts build/spells.json --write").stderr
    assert all_files() == before


def test_a_spell_converted_for_ars_can_be_cast_at_once():
    assert "other-system" in typed("convert book.csv --system ars").stderr
    settings(
        'system = "ars"\n[casters.oswin]\nrole = "mage"\n'
        'attributes = { Intelligence = "d8" }\nskills = { Ars = "d8", Morph = "d8" }\n'
    )
    result = typed("convert book.csv -o book.spell")
    assert "Suggested Arts for 3 spells" in result.stderr
    assert "notice" not in result.stderr
    assert json.loads(typed("cast Zap --caster oswin --json").stdout)["arts"] == ["Creo", "Ignem"]


def test_spells_with_no_class_are_mentioned_once_with_the_remedy():
    said = typed("convert book.csv").stderr
    assert said.count("assumed-magic") == 1
    assert "2 of these spells" in said and "--magic Divine" in said
    result = typed("convert book.csv --magic divine")
    assert "assumed-magic" not in result.stderr
    spells = grimoire_of(result.stdout).spells
    assert {each.name for spell in spells for each in spell.magic} == {"Divine"}
    wrong = typed("convert book.csv --magic Devine")
    assert (wrong.exit_code, "did you mean Divine?" in wrong.stderr) == (1, True)


def test_only_the_spells_named_are_converted_and_linked():
    result = typed("convert book.csv --spell great-mend --spell ZAP")
    assert [spell.name for spell in grimoire_of(result.stdout).spells] == ["Great Mend", "Zap"]
    assert "[[" not in result.stdout
    assert "[[Mend]]" in typed("convert book.csv --spell great-mend --spell Mend").stdout
    wrong = typed("convert book.csv --spell Zapp")
    assert (wrong.exit_code, "did you mean Zap?" in wrong.stderr) == (1, True)


def test_a_casters_magic_makes_their_spells_that_kind():
    settings(PIP)
    assert 'magic = "Holiday"' in findings()[0]["hint"]
    assert "without Knowledge" in typed("show Cinder --caster pip").stdout
    settings(PIP + 'magic = "holiday"\n')
    assert findings() == []
    shown = typed("show --caster pip --magic Holiday").stdout
    assert "Holiday" in shown and "Arcane" not in shown
    cast = json.loads(typed("cast Cinder --caster pip --magic Holiday --roll 3,4 --json").stdout)
    assert (cast["magic"], cast["total"]) == ("Holiday", 12)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (PIP.replace("Presence", "Knowledge = 1, Presence"), "no-skill"),
        (PIP + 'magic = "Divine"', "no-skill"),
        (PIP + 'magic = "Holliday"', "bad-value"),
        ('[casters.o]\nrole = "mage"\nmagic = "Divine"', "unknown-setting"),
    ],
)
def test_doubts_about_a_casters_magic(text, code):
    settings(text)
    assert findings()[0]["code"] == code
