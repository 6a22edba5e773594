"""Messages are about what was asked for, with what changes the result first."""

import json
import re
from pathlib import Path

import pytest

from tests.support import typed

CASTERS = """\
[casters.mira]
attributes = { Knowledge = 3 }
skills = { Arcane = 1 }
spells = ["Glow", "Moth"]
[casters."Old Tom"]
role = "mage"
attributes = { Mind = "d8" }
skills = { Creo = "d8", Ignem = "d6" }
spells = ["Spark", "No Such Spell"]
"""


def spell(name, *lines):
    return "\n".join([f"spell {name}", "level: 1", "arts: Creo Ignem", *lines, "> It works.\n"])


@pytest.fixture(autouse=True)
def two_books(project):
    Path("spells.spell").unlink()
    Path("m6spell.toml").write_text(CASTERS)
    others = "".join(spell(f"Other {number}", "review: not hers") for number in range(12))
    hers = spell("Glow") + spell("Moth", "review: hers") + spell("Spark")
    Path("fens.spell").write_text(f"source: Fens\n{others}{hers}")
    Path("hills.spell").write_text(f"source: Hills\nmagic: Arcane, Odd\n{spell('Glow')}")


def codes(line):
    return re.findall(r"^\w+\[(.+?)\]", typed(line).stderr, re.MULTILINE)


def test_a_players_deck_warns_first_of_her_names_and_then_of_her_spells_only():
    line = "build --format json --caster mira"
    assert codes(line) == ["ambiguous-spell", "unknown-magic", "review"]
    message = typed(line).stderr
    assert "so mira gets all of them" in message
    assert "not hers" not in message


@pytest.mark.parametrize("command", ["list", "show", "odds", "build --format json"])
def test_every_command_that_uses_her_list_says_so(command):
    assert codes(f"{command} --caster mira")[0] == "ambiguous-spell"


def test_it_is_said_of_some_of_a_projects_files_too():
    Path("more.spell").write_text(spell("Gnat"))
    assert codes("list fens.spell hills.spell --caster mira") == ["ambiguous-spell"]


def test_strict_counts_the_selected_spells_only():
    assert typed("build --format json --strict --spell Spark").exit_code == 0
    assert typed("build --format json --strict --spell Moth").exit_code == 1


def test_a_whole_build_puts_reviews_last():
    found = codes("build --format json")
    assert set(found[: found.index("review")]) >= {"ambiguous-spell", "unknown-magic"}
    assert len(found) == 10


@pytest.mark.parametrize("command", ["cast", "odds"])
def test_only_a_mistake_in_the_spell_itself_stops_it(command):
    Path("draft.spell").write_text("spell Half Done\nlevle")
    Path("picture.spell").write_bytes(b"\0\0")
    fens = Path("fens.spell").read_text()
    Path("fens.spell").write_text(fens + "levle: 3\n")
    result = typed(f"{command} Moth --caster mira")
    assert (result.exit_code, result.stderr) == (0, "")
    for broken in (
        fens.replace("review: hers", "levle: 3"),
        f"level: 99\n{fens}",
        fens + spell("Moth"),
    ):
        Path("fens.spell").write_text(broken)
        result = typed(f"{command} Moth --caster mira")
        assert (result.exit_code, "fens.spell" in result.stderr) == (1, True)


def test_a_spell_that_is_not_found_may_be_in_a_file_that_was_not_read():
    Path("picture.spell").write_bytes(b"\0\0")
    assert codes("cast Gnat --caster mira") == ["not-text", "unknown-spell"]


def test_each_caster_gets_a_folder_under_their_own_rules():
    result = typed('build --format json --caster mira --caster "Old Tom" --caster MIRA')
    decks = {path.parent.name: json.loads(path.read_text()) for path in Path().glob("*/*/*.json")}
    assert {
        name: (deck["rules"]["system"], len(deck["spells"])) for name, deck in decks.items()
    } == {
        "mira": ("monstrous6", 3),
        "old-tom": ("ars", 1),
    }
    assert result.stderr.count("Built") == 2
