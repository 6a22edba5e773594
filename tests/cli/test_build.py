import json
import subprocess
import sys
from pathlib import Path

import pytest

from m6spell.cli import COMMANDS
from m6spell.project.cache import PLANS
from tests.support import ROOT, run

OUTPUTS = ["book.html", "book.pdf", "cards.html", "cards.pdf", "spells.json"]
MORE = """\
spell Bless Bread
level: 0
magic: Divine
classes: cleric, druid 2
school: Abjuration (ward)
tags: food
> Yum.
"""


def outputs(folder="build"):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir() if file.is_file()}


def built(*args):
    result = run("build", "--format", "json", *args)
    assert result.exit_code == 0, result.stderr
    return json.loads(Path("build/spells.json").read_text(encoding="utf-8"))


def test_a_new_project_builds_and_its_database_builds_the_same_again(project):
    assert run("check", "--strict").exit_code == 0
    assert run("fmt", "--check").exit_code == 0
    result = run("build")
    assert (result.exit_code, result.stdout, sorted(outputs())) == (0, "", OUTPUTS)
    assert run("build", "build/spells.json", "-o", "again").exit_code == 0
    assert outputs("again") == outputs()


def test_init_overwrites_nothing(project):
    Path("spells.spell").write_text("mine")
    assert run("init").exit_code == 1
    assert Path("spells.spell").read_text() == "mine"


def test_a_failed_build_leaves_the_last_outputs(project):
    built()
    before = outputs()
    Path("more.spell").write_text("spell Oops\n")
    result = run("build", "--format", "json")
    assert result.exit_code == 1
    assert "more.spell:1:1" in result.stderr
    assert outputs() == before


def test_an_output_folder_that_cannot_be_made(project):
    result = run("build", "--format", "json", "-o", "spells.spell/inside")
    assert result.exit_code != 0
    assert "spells.spell" in result.stderr


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"8", b"6")])
def test_a_damaged_cache_is_ignored(project, damage):
    run("build", "--format", "cards.pdf")
    cold, cache = outputs(), Path("build", PLANS)
    cache.write_bytes(damage(cache.read_bytes()))
    assert run("build", "--format", "cards.pdf").exit_code == 0
    assert outputs() == cold


def test_a_rebuild_after_an_edit_is_the_same_as_a_cold_build(project):
    Path("more.spell").write_text(MORE)
    run("build", "--format", "cards.pdf")
    Path("more.spell").write_text(MORE + "> More words. " * 80)
    run("build", "--format", "cards.pdf")
    run("build", "--format", "cards.pdf", "-o", "cold")
    assert outputs() == outputs("cold")


def test_images_of_deleted_spells_go_and_the_authors_own_stay(project):
    Path("more.spell").write_text(MORE)
    run("build", "--format", "png", "--no-reference-cards")
    Path("build/cards/mine.png").write_bytes(b"mine")
    assert any("bless" in name for name in outputs("build/cards"))
    Path("more.spell").unlink()
    run("build", "--format", "png", "--no-reference-cards")
    assert not any("bless" in name for name in outputs("build/cards"))
    assert outputs("build/cards")["mine.png"] == b"mine"


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        ("--level 0-3", ["Bless Bread", "Thistle Volley"]),
        ("--level 1,5", ["Thistle Volley"]),
        ("--magic divine", ["Bless Bread"]),
        ("--class Druid --level 2", ["Bless Bread"]),
        ("--school abjuration", ["Bless Bread"]),
        ("--art He", ["Thistle Volley"]),
        ("--tag food", ["Bless Bread"]),
        ("--spell thistle-volley", ["Thistle Volley"]),
        ("--caster Mira --level 1", ["Thistle Volley"]),
    ],
)
def test_selection(project, flags, names):
    Path("more.spell").write_text(MORE)
    assert [spell["name"] for spell in built(*flags.split())["spells"]] == names


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ("--school conjurtion", 1, "did you mean conjuration?"),
        ("--level 9", 1, "no spell matches"),
        ("--spell Thistle", 1, "did you mean Thistle Volley?"),
        ("--caster mria", 1, "did you mean mira?"),
        ("--caster mira --system ars", 1, "leave out --system"),
        ("--paper a5", 2, "--paper"),
        ("--level 3-1", 2, "0-3"),
        ("--format pfd", 2, "did you mean pdf?"),
        ("nowhere.spell", 2, "does not exist"),
    ],
)
def test_refusals(project, flags, status, said):
    result = run("build", *flags.split())
    assert result.exit_code == status
    assert said in result.stderr
    assert not Path("build").exists()


def test_sources_default_to_content_and_settings_to_the_nearest_above(project):
    Path("content/deep").mkdir(parents=True)
    Path("content/deep/MORE.SPELL").write_text(MORE)
    database = built()
    assert (database["title"], len(database["spells"])) == ("My Spellbook", 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(project, encoding):
    Path("more.spell").write_text(MORE + "> Crème “brûlée”.", encoding="utf-8")
    clean = built()
    for file in map(Path, ("more.spell", "spells.spell", "m6spell.toml")):
        text = file.read_text(encoding="utf-8").replace(" = ", "\u00a0=\u00a0")
        file.write_text(f"My game\n\n{text}", encoding=encoding, newline="\r\n")
    assert built() == clean


def test_check_json_and_strict(project):
    Path("more.spell").write_text(MORE + "> Roll 1d4.")
    result = run("check", "--json")
    (found,) = json.loads(result.stdout)["diagnostics"]
    assert result.exit_code == 0
    assert [found[key] for key in ("code", "file", "line", "column")] == [
        "other-die",
        "more.spell",
        8,
        8,
    ]
    assert run("check", "--strict").exit_code == 1
    assert run("build", "--strict", "--format", "json").exit_code == 1


def test_mistakes_in_settings_and_spells_come_in_one_run(project):
    Path("m6spell.toml").write_text('titel = "x"')
    Path("more.spell").write_text("spell Oops\n> x")
    Path("picture.spell").write_bytes(b"\0\0\0")
    assert json.loads(run("check", "--json").stdout)["errors"] == 3


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_examples(name):
    assert f"m6spell {name}" in run(name, "--help").stdout.partition("Example")[2]


def test_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "m6spell", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stderr
    names = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in names
    assert not names & {"typst", "lark", "jinja2", "jsonschema", "rich"}


def test_shell_completion():
    environment = {
        "_M6SPELL_COMPLETE": "bash_complete",
        "COMP_WORDS": "m6spell bu",
        "COMP_CWORD": "1",
    }
    assert run(env=environment).stdout == "plain,build\n"
