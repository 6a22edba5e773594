"""What users stored with a release opens, whole, in this one.

Never change a file in tests/stored. A new format gets a new folder beside the old ones.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import ROOT, run

STORED = ROOT / "tests/stored"
FOLDERS = sorted(STORED.glob("format*"))
ADDITIONS = STORED / "format1-additions"
CORRECTED = ROOT / "tests/project/changes/fen-corrected.md"


def as_known_to(old, new):
    """`new` without the fields that were added since `old` was written."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_known_to(old[key], new[key]) for key in old.keys() & new.keys()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_known_to, old, new))
    return new


@pytest.mark.parametrize("stored", FOLDERS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("source", ["book.spell", "spells.json"])
def test_sources_and_databases_give_the_database_that_was_stored(stored, source, tmp_path):
    shutil.copytree(stored, tmp_path / "project")
    result = run("build", tmp_path / "project" / source, "-o", tmp_path)
    assert result.exit_code == 0, result.output
    old, new = (json.loads((each / "spells.json").read_bytes()) for each in (stored, tmp_path))
    assert as_known_to(old, new) | {"format": old["format"]} == old


@pytest.mark.parametrize(
    ("stored", "caster", "difficulty"),
    [
        ("format1", "mira", 14),
        ("format1", "Old Oswin", 11),
        ("format1-additions", "mira", 13),
        ("format1-additions", "ægir", 7),
    ],
)
def test_casters_still_cast(stored, caster, difficulty):
    result = run("odds", "Kiln Breath", "--caster", caster, "--project", STORED / stored, "--json")
    assert json.loads(result.stdout)["difficulty"] == difficulty


@pytest.fixture
def additions(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ADDITIONS, tmp_path / "project"))
    shutil.rmtree("converted")
    Path("day.json").rename("mira.day.json")


def test_a_days_history_is_taken_back_step_by_step(additions):
    stored = json.loads(Path("mira.day.json").read_bytes())
    assert [step["did"] for step in stored["history"]] == ["cast", "cast", "rest", "cast"]
    for step in reversed(stored["history"]):
        result = run("cast", "--undo", "--caster", "mira", "--json")
        assert as_known_to(step["before"], json.loads(result.stdout)["day"]) == step["before"]


def test_loose_settings_follow_a_rename(additions):
    assert run("rename", "Kiln Breath", "Oven Breath").exit_code == 0
    assert run("rename", "--caster", "mira", "Þora").exit_code == 0
    assert run("check", "--strict").exit_code == 0
    assert "Oven Breath" in run("list", "--caster", "Þora").stdout


@pytest.mark.parametrize(
    ("output", "eel"), [("fen.spell", "fen.spell"), ("folder", "folder/eel-call.spell")]
)
def test_a_baseline_still_tells_edits_from_corrections(tmp_path, monkeypatch, output, eel):
    monkeypatch.chdir(shutil.copytree(ADDITIONS / "converted", tmp_path / "project"))
    Path(eel).write_text(Path(eel).read_text().replace("60 feet", "90 feet"))
    result = run("convert", CORRECTED, "-o", output, "--update")
    assert "Added: Mire\n  Changed: Eel Call\n" in result.stderr
    merged = Path(eel).read_text()
    assert ("3d6" in merged, "90 feet" in merged, "review" in merged) == (True, True, False)
    assert ("credit: The fen folk" in merged) == (output == "fen.spell")
