"""docs/start.md, followed in the app and then in a terminal."""

from pathlib import Path

import pypdfium2
import pytest

from tests.app.first_deck import follow
from tests.manual import blocks, sessions, text_of, type_in


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    type_in(blocks("start.md", "sh")[1], monkeypatch)
    monkeypatch.chdir("my-spells")
    return Path.cwd()


def test_from_nothing_to_a_printed_deck(server, page, monkeypatch):
    for picture in follow(page, server.address):
        assert f"(images/{picture}.png)" in text_of("start.md")
    sheets = pypdfium2.PdfDocument(Path("cards.pdf").read_bytes())
    printed = " ".join(sheet.get_textpage().get_text_range() for sheet in sheets)
    for words in ("2d6+4", "-2 penalty", "1d6+3"):
        assert words in text_of("start.md")
        assert words in " ".join(printed.split())
    assert "thistle" not in printed

    monkeypatch.chdir("..")
    (typed,) = blocks("start.md", "console")
    for session in sessions(typed):
        type_in(session, monkeypatch)
    assert Path("bram/cards.pdf").exists()
