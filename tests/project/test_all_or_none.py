"""A build writes every output or none, and says which."""

import errno
import os
from pathlib import Path

import pytest

from tests.support import all_files, typed

BUILD = "build --format json,csv,book.html"


@pytest.fixture
def rebuilt(project):
    """An earlier build of two of the three files, and an edit since."""
    typed("build --format json,book.html")
    Path("more.spell").write_text("spell Moth\nlevel: 1\n> It flutters.")


def failing_replace(monkeypatch, fails):
    def replace(source, target, replace=os.replace):
        fails(Path(target).name)
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace)


@pytest.mark.parametrize("failure", [PermissionError(errno.EACCES, "In use"), KeyboardInterrupt()])
def test_the_last_output_is_held_open_as_on_windows(rebuilt, monkeypatch, failure):
    def fails(name):
        if name == "book.html":
            raise failure

    before = all_files()
    failing_replace(monkeypatch, fails)
    result = typed(BUILD)
    assert (result.exit_code, all_files()) == (1, before)
    if isinstance(failure, OSError):
        assert "nothing was changed: In use" in result.stderr
        assert "book.html" in result.stderr


def test_a_folder_has_an_outputs_name(rebuilt):
    Path("build/book.html").unlink()
    Path("build/book.html").mkdir()
    before = all_files()
    result = typed(BUILD)
    assert (result.exit_code, all_files()) == (1, before)
    assert "nothing was changed: it is a folder" in result.stderr


def test_an_output_that_cannot_be_put_back_is_named_with_where_it_is(rebuilt, monkeypatch):
    replaced = []

    def fails(name):
        replaced.append(name)
        if replaced[1:]:
            raise OSError(errno.EIO, "Input/output error")

    old = Path("build/spells.json").read_bytes()
    failing_replace(monkeypatch, fails)
    message = typed(BUILD).stderr
    assert "nothing was changed" not in message
    assert Path(message.partition("what it held is in ")[2].split("\n")[0]).read_bytes() == old


def test_one_casters_folder_cannot_be_written(ordinary_user):
    with Path("m6spell.toml").open("a") as file:
        file.write("[casters.tom]\nattributes.Knowledge = 2")
    Path("tom").mkdir(0o500)
    result = typed("build -o . --format json --caster mira --caster tom")
    assert (result.exit_code, Path("mira").exists()) == (1, False)
    assert "nothing was changed: Permission denied" in result.stderr
