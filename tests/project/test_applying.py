"""One function writes: in turn, inside the project, and so that a kill does no harm."""

import ast
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from m6spell import project as ops
from m6spell.model.diagnostics import M6SpellError
from tests.project.killing import killed_at
from tests.support import ROOT, all_files, typed

BOOKS = Path(__file__).parent / "changes"
UPDATE = f"convert '{BOOKS / 'fen-corrected.md'}' -o b.spell --update"
MIRA = '[casters.mira]\nattributes.Knowledge = 3\nskills.Arcane = 1\nspells = ["Light"]\n'
# Each line is a command. All wait for the first, so that they start at the same instant.
WRITER = f"""
import os, shlex, sys, time
sys.path.insert(0, {str(ROOT)!r})
from m6spell.cli import main
os.fsync = lambda handle, fsync=os.fsync: time.sleep(0.02) or fsync(handle)
for line in sys.stdin:
    main(shlex.split(line), standalone_mode=False)
"""


@pytest.fixture(autouse=True)
def fen(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    assert typed(f"convert '{BOOKS / 'fen.md'}' -o b.spell").exit_code == 0


def names():
    return {each.name for each in ops.load().grimoire.spells}


def own_files():
    return {name: data for name, data in all_files().items() if not name.endswith(".tmp")}


def restore(files):
    for name in all_files():
        Path(name).unlink()
    for name, data in files.items():
        Path(name).write_bytes(data)


@pytest.mark.parametrize("is_shared", [False, True])
def test_an_update_that_is_killed_at_any_write_is_whole_when_run_again(is_shared):
    before = all_files()
    typed(UPDATE)
    expected = all_files()
    assert b"3d6" in expected["b.spell"] and b"spell Mire" in expected["b.spell"]
    for step in range(99):
        restore(before)
        if is_shared:
            os.link("b.spell", f"../shared{step}")
        if not killed_at(step, lambda: typed(UPDATE)):
            break
        assert (typed(UPDATE).exit_code, own_files()) == (0, expected)
    assert step > 5


@pytest.mark.parametrize("line", ["rename Light Glim", "rename --caster mira ann"])
def test_a_rename_that_is_killed_is_all_or_nothing_to_whoever_looks_next(line):
    Path("m6spell.toml").write_text(MIRA)
    Path("c.spell").write_text("spell Dim\n  level: 1\n  > Not [[Light]].\n")
    typed("cast Light --caster mira --roll 1,2")
    before = all_files()
    typed(line)
    after, outcomes = all_files(), set()
    for step in range(99):
        restore(before)
        if not killed_at(step, lambda: typed(line)):
            break
        assert typed("check --strict").exit_code == 0
        outcomes.add([before, after].index(own_files()))
    assert outcomes == {0, 1}


def test_an_edit_made_between_a_kill_and_the_next_command_is_kept():
    Path("c.spell").write_text(dim := "spell Dim\n  level: 1\n  > Not [[Light]].\n")
    before = all_files()
    for step in range(99):
        restore(before)
        assert killed_at(step, lambda: typed("rename Light Glim"))
        if "Glim" in Path("b.spell").read_text():
            break
    Path("c.spell").write_text(f"{dim}# Later\n")
    assert "interrupted" in typed("check").stderr
    assert Path("c.spell").read_text() == f"{dim}# Later\n"
    assert "[[Glim]]" in Path("c.spell.bak").read_text()


def test_a_process_that_is_really_killed_leaves_a_lock_that_is_taken_over():
    dying = (
        "os.replace = lambda a, b, f=os.replace: os._exit(9) if 'baseline' in str(b) else f(a, b)"
    )
    script = WRITER.replace("for line", f"{dying}\nfor line")
    assert subprocess.run([sys.executable, "-c", script], input=UPDATE.encode()).returncode == 9
    assert "Nothing new" in typed(UPDATE).stderr
    assert sorted(all_files()) == [".b.spell.baseline", "b.spell"]


def test_two_updates_at_once_each_add_their_spell():
    book = (BOOKS / "fen-corrected.md").read_text()
    writers = []
    for name in ("Mire", "Slough"):
        Path(f"{name}.md").write_text(book.replace("Mire", name))
        writers.append(subprocess.Popen([sys.executable, "-c", WRITER], stdin=subprocess.PIPE))
    for name, writer in zip(("Mire", "Slough"), writers, strict=True):
        writer.stdin.write(f"convert {name}.md -o b.spell --update".encode())
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0]
    assert {"Mire", "Slough"} < names()


@pytest.mark.parametrize("is_planned_apart", [False, True])
def test_eight_writers_on_a_slow_disk_lose_nothing_that_was_done(monkeypatch, is_planned_apart):
    monkeypatch.setattr(os, "fsync", lambda handle: time.sleep(0.005))
    before = names()

    def write(name):
        def saving():
            return ops.save_spells(ops.load(), Path("b.spell"), "", f"spell {name}\n  level: 1")

        try:
            ops.apply(saving()) if is_planned_apart else ops.perform([], saving)
        except M6SpellError as refusal:
            assert (is_planned_apart, refusal.diagnostics[0].code) == (True, "file-changed")
            return None
        return name

    with ThreadPoolExecutor(8) as writers:
        done = set(filter(None, writers.map(write, (f"Ant {n}" for n in range(40)))))
    assert done and names() == before | done


@pytest.mark.parametrize("target", ["../outside", "c.spell"])
@pytest.mark.parametrize("line", [UPDATE, UPDATE.replace("--update", "--force"), "rename Light X"])
def test_a_link_in_the_baselines_place_is_never_written_through(target, line):
    Path(target).write_text("# Mine\n")
    Path(".b.spell.baseline").unlink()
    Path(".b.spell.baseline").symlink_to(target)
    assert (typed(line).exit_code, Path(target).read_text()) == (0, "# Mine\n")


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("b.spell", "fmt"),
        ("b.spell", "rename Light Glim"),
        ("b.spell", UPDATE),
        ("m6spell.toml", "rename Light Glim"),
        ("mira.day.json", "rest mira"),
    ],
)
def test_no_link_leads_a_change_out_of_the_project(name, line):
    Path("m6spell.toml").write_text(MIRA)
    typed("cast Light --caster mira --roll 1,2")
    Path("b.spell").write_text(Path("b.spell").read_text() + "\n\n")
    Path(name).symlink_to(Path(name).rename(f"../moved-{name}"))
    before = all_files("..")
    result = typed(line)
    assert (result.exit_code, all_files("..")) == (1, before)
    assert "outside-project" in result.stderr


@pytest.mark.parametrize("name", ["../outside", "link", 3, "\0"])
def test_a_journal_from_elsewhere_reaches_no_file_outside(name):
    Path("../outside").write_text("Mine")
    Path("link").symlink_to("../outside")
    entry = {"before": None, "after": None, "is_record": False, "in_place": True}
    Path(".m6spell-journal").write_text(json.dumps([{"file": name, **entry}] * 2))
    assert (typed("check").exit_code, Path("../outside").read_text()) == (0, "Mine")


WRITES = {"write_text", "write_bytes", "unlink", "rmdir", "mkdir", "touch", "rename", "chmod"}
WRITES |= {"symlink_to", "hardlink_to", "truncate", "makedirs", "rmtree", "copyfile", "copytree"}
IN_A_TEMPORARY_FOLDER = ("output/", "convert/readers/pandoc.py")


def writes(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    owner = getattr(getattr(call.func, "value", None), "id", "")
    modes = (each.value for each in call.args if isinstance(each, ast.Constant))
    is_writing = name == "open" and any(set(str(mode)) & set("wax+") for mode in modes)
    is_move = name == "replace" and isinstance(call.func, ast.Attribute) and len(call.args) == 1
    is_move = is_move or owner == "shutil" or (owner == "os" and name in ("replace", "remove"))
    return (name in WRITES or is_writing or is_move) and name != "which"


def test_only_apply_writes_an_authors_files():
    writers, users = set(), set()
    for file in (ROOT / "m6spell").rglob("*.py"):
        name, text = file.relative_to(ROOT / "m6spell").as_posix(), file.read_text("utf-8")
        is_temporary = name.startswith(IN_A_TEMPORARY_FOLDER) and "TemporaryDirectory" in text
        if is_temporary or not re.search(r"\b(pathlib|os|shutil|open|project)\b", text):
            continue
        calls = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
        writers |= {name} if any(map(writes, calls)) else set()
        users |= {name} if "Replacement." in text or "Replacement(" in text else set()
    assert (writers, users) == ({"project/writing.py"}, {"project/applying.py"})
