"""An edited output is never replaced without a copy, with or without the cache."""

import csv
import json
import shutil
from io import BytesIO
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt
from PIL import Image

from m6spell.output.formats import FILES, render_files
from m6spell.output.schema import schema_errors
from m6spell.output.stamps import is_as_stamped
from tests.support import all_files, handout_of, typed

MOTH = "spell Moth\nlevel: 1\neffect bite: 1d6, +1d6 per spell level\n> It flutters for {bite}.\n"


@pytest.fixture(autouse=True)
def moth(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.spell").write_text(MOTH)


@pytest.fixture(scope="module")
def outputs():
    return render_files(handout_of(MOTH), [*FILES, "booklet.pdf"]).value


def test_every_output_shows_by_itself_whether_it_was_edited(outputs):
    for name, data in outputs.items():
        middle = len(data) * 3 // 4
        edits = (data + b"more", data[:middle] + b"\x01" + data[middle:])
        assert is_as_stamped(name, data), name
        assert not any(is_as_stamped(name, each) for each in edits), name
        assert not is_as_stamped(f"copy of {name}", data)


def test_other_line_endings_are_no_edit(outputs):
    for name in ("spells.json", "spells.md", "book.html", "notes/Moth.md"):
        assert is_as_stamped(name, outputs[name].replace(b"\n", b"\r\n"))
    assert is_as_stamped("spells.csv", outputs["spells.csv"].replace(b"\r\n", b"\n"))


def test_no_reader_sees_the_stamp(outputs):
    assert not schema_errors(json.loads(outputs["spells.json"]), "spells.json")
    headings, row = csv.reader(outputs["spells.csv"].decode("utf-8-sig").splitlines(), strict=True)
    assert (headings[:2], headings[-1], len(row)) == (["name", "level"], "id", len(headings))
    assert "m6spell" not in MarkdownIt().render(outputs["spells.md"].decode())
    Image.open(BytesIO(outputs["cards/moth.png"])).verify()


@pytest.mark.parametrize("has_cache", [True, False])
@pytest.mark.parametrize(
    ("choice", "name"),
    [("notes", "notes/Moth.md"), ("csv", "spells.csv"), ("json", "spells.json")],
)
def test_an_edit_is_kept(choice, name, has_cache):
    typed(f"build --format {choice}")
    file = Path("build", name)
    file.write_bytes(edited := file.read_bytes().replace(b"flutters", b"dances"))
    if not has_cache:
        shutil.rmtree("build/.m6spell-cache")
    assert "copy-kept" in typed(f"build --format {choice}").stderr
    assert Path(f"{file}.bak").read_bytes() == edited != file.read_bytes()


def test_with_no_cache_a_deleted_spells_note_goes_unless_it_is_the_authors():
    Path("b.spell").write_text(MOTH.replace("Moth", "Gnat") + MOTH.replace("Moth", "Wasp"))
    typed("build --format notes")
    shutil.copy("build/notes/Gnat.md", "build/notes/Old Gnat.md")
    Path("build/notes/Wasp.md").write_text(Path("build/notes/Wasp.md").read_text() + "Ask Sam.")
    Path("b.spell").unlink()
    shutil.rmtree("build/.m6spell-cache")
    typed("build --format notes")
    left = {Path(name).name for name in all_files("build/notes")}
    assert left == {"Moth.md", "Old Gnat.md", "Wasp.md"}


@pytest.mark.parametrize("name", ["spells.md", "notes/Moth.md", "spells.csv"])
def test_an_export_is_not_converted_back_with_less_in_it(name):
    typed("build --format markdown,notes,csv")
    result = typed(f"convert build/{name} -o b.spell")
    assert (result.exit_code, Path("b.spell").exists()) == (1, False)
    assert "already-converted" in result.stderr


def test_notes_have_tags_that_obsidian_takes_and_text_that_stays_text():
    Path("a.spell").write_text(
        "spell ?.dot\nlevel: 1\ntags: 2024, d&d, sea magic, ?!\nschool: #odd\n"
        "credit: By #x, %%hidden%% and ==lit==\n> Words."
    )
    typed("build --format notes")
    (note,) = Path("build/notes").iterdir()
    _, head, text = note.read_text("utf-8").split("---\n", 2)
    assert note.name == "dot.md"
    assert yaml.safe_load(head)["tags"] == ["_2024", "d-and-d", "sea-magic"]
    assert r"By \#x, \%\%hidden\%\% and \=\=lit\=\=" in text
    assert text.count("#") == text.count(r"\#") == 2
