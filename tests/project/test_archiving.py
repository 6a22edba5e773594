from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError
from m6spell.project import apply
from m6spell.project.archiving import packed, unpacking

PROJECT = {
    "m6spell.toml": b"",
    "sea/tide.spell": b"spell Tide\r\n",
    "sea/.tide.spell.baseline": b"as it came",
    "sea/art/tide.png": b"\x89PNG",
    "meg.day.json": b"{}",
}


def zipped(files):
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def held(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@pytest.mark.parametrize("wrapper", ["", "My Spells/", "a/b/"])
def test_a_zip_replaces_the_project_and_packs_again_the_same(project, wrapper):
    strays = (".git/HEAD", ".DS_Store", "build/cards.pdf", "../out.spell", "sea/../../out.spell")
    files = {wrapper + name: data for name, data in (PROJECT | dict.fromkeys(strays, b"x")).items()}
    apply(unpacking(project, zipped(files | {"__MACOSX/a.spell": b"x", "/root.spell": b"x"})))
    assert held(project) == PROJECT
    (project / ".m6spell-cache").mkdir()
    (project / ".m6spell-cache/book.pdf").write_bytes(b"someone's book")
    archive = ZipFile(BytesIO(packed(project)))
    assert {name: archive.read(name) for name in archive.namelist()} == PROJECT


def test_spells_without_settings_open_from_their_folder(project):
    apply(unpacking(project, zipped({"mine/a.spell": b"a", "mine/art/b.png": b"b"})))
    assert held(project) == {"a.spell": b"a", "art/b.png": b"b"}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"%PDF", "not a ZIP file"),
        (zipped(PROJECT)[:-30], "not a ZIP file"),
        (zipped({"book.md": b""}), "no m6spell project"),
        (zipped({"a/m6spell.toml": b"", "b/m6spell.toml": b""}), "several projects"),
        (zipped({"a.spell": bytes(2000)}), "is over"),
        (zipped({f"{n}.spell": bytes(900) for n in range(4)}), "unpacked"),
        (zipped({f"{n}.spell": b"" for n in range(11)}), "more than 10 files"),
    ],
    ids=range(7),
)
def test_what_is_no_project_or_too_large_is_refused(project, monkeypatch, data, words):
    for name, most in {"FILE_BYTES": 1000, "DOCUMENT_BYTES": 3000, "ARCHIVE_FILES": 10}.items():
        monkeypatch.setattr(limits, name, most)
    with pytest.raises(M6SpellError) as refused:
        unpacking(project, data)
    assert words in refused.value.diagnostics[0].message
