"""What the system refuses is told in words, and nothing is skipped in silence."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, all_files, typed

pytestmark = pytest.mark.skipif(os.name == "nt", reason="links, pipes and devices are Unix's")
LONG = "n" * 300
BOOK = "Sink\nLevel: 1\nRange: 5 feet\nDuration: 1 turn\nIt sinks."


def in_a_shell(line):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = ["sh", "-c", line.replace("m6spell", '"$0" -m m6spell'), sys.executable]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("line", ["check", "build --format json", "list", "fmt", "convert ."])
def test_a_folder_that_cannot_be_read_is_named(ordinary_user, line):
    Path("book.txt").write_text(BOOK)
    Path("shut").mkdir(0)
    result = typed(line)
    assert result.exit_code == (line == "convert .")
    assert "Permission denied\n  shut\n" in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "check shut",
        "check shut/a.spell",
        "build -o shut/out --format json",
        "init shut",
        "convert shut",
        "convert book.txt -o shut/a.spell",
        "convert book.txt -o shut/out",
    ],
)
def test_a_folder_that_can_be_listed_but_not_entered(ordinary_user, line):
    Path("book.txt").write_text(BOOK)
    Path("shut").mkdir()
    Path("shut/a.spell").write_text("spell Moth\nlevel: 1\n> It flutters.")
    Path("shut/b.txt").write_text(BOOK)
    Path("shut").chmod(0o600)
    result = typed(line)
    assert (result.exit_code > 0, "Permission denied" in result.stderr) == (True, True)


def test_a_day_that_cannot_be_saved(ordinary_user):
    ordinary_user.chmod(0o500)
    result = typed("cast Thistle Volley --caster mira")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nothing was changed: Permission denied" in result.stderr


@pytest.mark.parametrize(
    ("link", "line"),
    [
        ("loop.spell", "check"),
        ("loop.spell", "fmt"),
        ("loop.spell", "check loop.spell"),
        ("loop.spell", "convert book.txt -o loop.spell"),
        ("loop.txt", "convert ."),
        ("build", "build --format json"),
        ("spells.json", "build --format json -o ."),
        ("mira.day.json", "rest mira"),
        ("m6spell.toml", "check"),
    ],
)
def test_a_link_that_loops(project, link, line):
    Path("book.txt").write_text(BOOK)
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(link)
    message = typed(line).stderr
    assert link in message
    assert "symbolic links" in message


@pytest.mark.parametrize(
    "line",
    [
        f"check {LONG}",
        f"init {LONG}",
        f"build --format json -o {LONG}",
        f"build --format json -o {LONG}.pdf/out",
        f"convert book.txt -o {LONG}.spell",
        f"convert book.txt -o new/{LONG}",
        f"convert book.txt --report {LONG}.html",
    ],
    ids=lambda line: line.replace(LONG, "LONG"),
)
def test_a_name_that_is_too_long(project, line):
    Path("book.txt").write_text(BOOK)
    before = sorted(Path().iterdir())
    result = typed(line)
    assert (result.exit_code > 0, "name too long" in result.stderr) == (True, True)
    assert sorted(Path().iterdir()) == before


@pytest.mark.parametrize("key", ["templates", "font_folders"])
@pytest.mark.parametrize(
    ("name", "said"),
    [("a\\u0000b", "m6spell.toml:2"), (LONG, "folder"), ("loop", "folder")],
    ids=["nul", "long", "loop"],
)
def test_a_folder_in_the_settings_that_cannot_be(project, key, name, said):
    Path("loop").symlink_to("loop")
    Path("m6spell.toml").write_text(f'[print]\n{key} = "{name}"')
    result = typed("build --format book.html,book.pdf")
    assert (result.exit_code, said in result.stderr) == (1, True)
    assert "error[system]" not in result.stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("m6spell list > /dev/full", "No space left"),
        ("m6spell schema > /dev/full", "No space left"),
        ("m6spell --help > /dev/full", "No space left"),
        ("m6spell convert - <&-", "standard input is closed"),
        ("m6spell convert - 0> unreadable", "Bad file descriptor"),
        ("mkdir gone; cd gone; rmdir ../gone; m6spell check", "this folder still exists"),
    ],
)
def test_streams_that_fail(project, line, said):
    if "/dev/full" in line and not Path("/dev/full").exists():
        pytest.skip("this system has no device that is always full")
    done = in_a_shell(line)
    assert (done.returncode, said in done.stderr) == (1, True), done.stderr
    assert done.stderr.startswith("error[")
    assert "Exception" not in done.stderr


def test_a_linked_folder_of_spells_is_not_passed_over_in_silence(project, tmp_path_factory):
    for name, file in (("shared", "a.spell"), ("art", "a.png")):
        Path(name).symlink_to(tmp_path_factory.mktemp(name))
        Path(name, file).write_text("spell Moth\nlevel: 1\n> It flutters.")
    message = typed("list").stderr
    assert (message.count("linked-folder"), "\n  shared\n" in message) == (1, True)
    assert typed("list . shared").stderr == "2 spells\n"


def test_only_convert_keeps_out_of_node_modules(project):
    Path("node_modules").mkdir()
    Path("node_modules/a.spell").write_text("spell Moth\nlevel: 1\n> It flutters.")
    Path("node_modules/book.txt").write_text(BOOK)
    assert "Moth" in typed("list").stdout
    assert "no spell was found" in typed("convert .").stderr


def test_a_pipe_is_neither_read_nor_replaced(project):
    before = all_files()
    os.mkfifo("pipe.spell")
    os.mkfifo("spells.json")
    result = typed("build -o . --format json,csv --force")
    assert (result.exit_code, all_files()) == (1, before)
    assert "not an ordinary file" in result.stderr
