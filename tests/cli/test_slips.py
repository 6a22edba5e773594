"""What people type and save by mistake either works or is told in plain words."""

import json
from pathlib import Path

import pytest

from tests.support import typed

SPELLS = """\
spell Ember Swarm
  level: 1
  effect damage: 2d6 damage
  > It deals {damage}.
  reverse Ash Fall
    > Fires go out.
spell Blessed Soup
  level: 1
  magic: Divine
  > It is warm.
"""
TOM = '\n[casters."Old Tom"]\nattributes = { Knowledge = 3 }\n'


@pytest.fixture(autouse=True)
def table(project):
    Path("more.spell").write_text(SPELLS)
    Path("m6spell.toml").write_text(TOM)


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ('cast ember swarm --caster "old tom" --roll 6,5', 0, "  damage: 2d6, rolled"),
        ('odds Ember Swarm --caster "Old Tom"', 0, "Ember Swarm"),
        ("show ember swarm", 0, "It deals"),
        ('show "Ember Swarm" "Blessed Soup"', 0, "It is warm"),
        ('show "Ash Fall"', 0, "Fires go out"),
        ("rest Old Tom", 0, "Old Tom is already rested"),
        ("rest --caster Old Tom", 0, "Old Tom is already rested"),
        ("rest", 2, "Say who rests"),
        ('cast "Ember Swarm" --caster Old Tom', 1, 'did you mean "Old Tom"? A name with spaces'),
        ('cast "Ember Swarm" --caster "Old Tom" --roll 4 5', 2, "with commas between"),
        ("odds --attribute 3 --level 13", 2, "a whole number from 0 to 12"),
        ("convert my notes.txt", 2, "put quotes around"),
        ("build -o deck.pdf", 2, "name a folder, such as deck"),
        ("build --double-sided", 2, "'--backs'"),
        ("print", 2, "Did you mean 'build'?"),
        ("help", 2, "'--help'"),
        ("biuld", 2, "Did you mean 'build'?"),
        ("build --papre a4", 2, "Did you mean '--paper'?"),
        ('list --caster mira --caster "Old Tom"', 0, "only Old Tom is used"),
    ],
)
def test_slips_of_typing(line, status, said):
    result = typed(line)
    assert (result.exit_code, said in result.output) == (status, True), result.output


@pytest.mark.parametrize(
    "line", ["cover", "chart", "build --cover", "build --border", "list --magic Arcade-game"]
)
def test_words_that_are_not_alike_get_no_suggestion(line):
    result = typed(line)
    assert (result.exit_code > 0, "did you mean" in result.stderr.lower()) == (True, False)


def test_a_reversed_form_rolls_no_effect_that_its_text_has_dropped():
    def rolled(flag):
        result = typed(f'cast "Ember Swarm" --caster "Old Tom" --roll 6,6 --pay --json {flag}')
        return [effect["name"] for effect in json.loads(result.stdout)["effects"]]

    assert (rolled(""), rolled("--reverse")) == (["damage"], [])


def test_a_caster_with_no_list_gets_only_what_they_can_cast():
    listed = typed('list --caster "Old Tom"').stdout
    assert ("Ember Swarm" in listed, "Blessed Soup" in listed) == (True, False)
    assert "Cannot cast" in typed('show "Blessed Soup" --caster "Old Tom"').stdout


def test_spells_beside_a_content_folder_are_not_left_out_in_silence():
    Path("content").mkdir()
    Path("spells.spell").rename("content/spells.spell")
    (found,) = json.loads(typed("check --json").stdout)["diagnostics"]
    assert (found["code"], found["file"]) == ("outside-content", "more.spell")


def test_a_folder_inside_a_project_points_to_the_project(project, monkeypatch):
    Path("build").mkdir()
    monkeypatch.chdir("build")
    assert f'cd "{project.resolve()}"' in typed("build").stderr


def test_settings_saved_by_notepad():
    Path("m6spell.toml").rename("m6spell.toml.txt")
    assert typed("rest Old Tom").exit_code == 0


def test_a_spell_saved_by_textedit():
    Path("mac.spell.rtf").write_text(r"{\rtf1\ansi spell Gust}")
    assert "Make Plain Text" in typed("check").stderr
