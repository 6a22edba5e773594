import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.support import run

NOISY = "spell [red]Ink\x1b[2J :smile:\nlevel: 1\nreview: \x1b]0;title\x07\n> [bold]x[/] \x1b[31m\n"


def test_fmt_rewrites_sound_files_and_leaves_broken_ones(project):
    Path("untidy.spell").write_bytes("SPELL É\r\n>x\r\nlevel:1".encode("cp1252"))
    Path("broken.spell").write_bytes(b"SPELL B\nlevel:99")
    checked = run("fmt", "--check")
    assert (checked.exit_code, checked.stdout) == (1, "untidy.spell\n")
    assert Path("untidy.spell").read_bytes().startswith(b"SPELL")
    assert run("fmt").exit_code == 1
    assert Path("untidy.spell").read_bytes() == b"spell \xc9\r\n  level: 1\r\n\r\n  > x\r\n"
    assert Path("broken.spell").read_bytes() == b"SPELL B\nlevel:99"


def test_list(project):
    assert run("list").stdout.splitlines()[2].split() == [
        "Thistle",
        "Volley",
        "1",
        "12",
        "Conjuration",
        "Arcane",
    ]
    assert "Creo Herbam" in run("list", "--system", "ars").stdout


def test_show(project):
    shown = run("show", "thistle volley", "spells.spell", "--caster", "mira").stdout
    assert "2d6 piercing" in shown
    assert "Save difficulty  13" in shown


def test_an_ambiguous_name_offers_ids(project):
    Path("more.spell").write_text("spell Thistle Volley\nlevel: 2\nsource: Other\n> Prickly.")
    result = run("show", "Thistle Volley")
    assert result.exit_code == 1
    assert "thistle-volley-other" in result.stderr
    assert "Prickly" in run("show", "thistle-volley-other").stdout


@pytest.mark.parametrize("command", ["list", "show", "check"])
def test_an_authors_text_stays_text_in_the_terminal(project, command):
    Path("noisy.spell").write_text(NOISY if command != "check" else NOISY + "spell [red]Ink")
    output = run(command).output
    assert "[red]Ink" in output
    assert not set(output) & {"\x1b", "\x07", "😄"}


def test_no_color(project):
    Path("broken.spell").write_text("spell B")

    def has_color(**variables):
        environment = os.environ | {"TERM": "xterm", "FORCE_COLOR": "1", "NO_COLOR": ""} | variables
        command = [sys.executable, "-m", "m6spell", "check"]
        return b"31m" in subprocess.run(command, env=environment, capture_output=True).stderr

    assert (has_color(), has_color(NO_COLOR="1")) == (True, False)


def test_schema_and_version():
    schema = json.loads(run("schema").stdout)
    Draft202012Validator.check_schema(schema)
    assert schema["properties"]["format"]["const"] == 1
    assert run("--version").stdout.startswith("m6spell, version ")
