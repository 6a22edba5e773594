"""The project layer as an editor uses it: with text that is not saved yet."""

import io
from pathlib import Path

import pytest

from m6spell.model.diagnostics import M6SpellError
from m6spell.project import Choices, Destination, apply, build, convert, load, save_text
from tests.support import all_files

SAMPLE = Path("spells.spell")
MOTH = "spell Moth\n  level: 1\n  > It flutters.\n"

pytestmark = pytest.mark.usefixtures("project")


def test_unsaved_text_stands_in_for_files_old_and_new_and_for_the_settings():
    before = all_files()
    unsaved = {
        SAMPLE.resolve(): MOTH,
        Path("new.spell"): "# A draft\r\nspell Gnat\r\n  level: 99\r\n  > It bites.",
        Path("m6spell.toml"): 'title = "Draft"',
    }
    loaded = load(unsaved=unsaved)
    assert (loaded.grimoire.title, all_files()) == ("Draft", before)
    moth, gnat = loaded.parsed
    assert [str(each.spell.span) for each in (moth, gnat)] == ["spells.spell:1:7", "new.spell:2:7"]
    assert [each.span.line for each in loaded.errors] == [gnat.lines[0].span.line] == [3]
    assert loaded.about_spells([moth.spell]) == []


def test_unsaved_text_builds_with_choices():
    loaded = load(choices=Choices(print={"caster": "mira"}), unsaved={SAMPLE: MOTH})
    (deck,) = build([loaded], Path("out"), ["markdown"]).value.decks
    assert (deck.handout.caster.name, deck.names) == ("mira", ("spells.md",))
    assert "It flutters." in Path("out/spells.md").read_text(encoding="utf-8")


def test_a_choice_that_cannot_be_read():
    with pytest.raises(M6SpellError, match="not a paper"):
        load(choices=Choices(print={"paper": "vellum"}))


def test_a_save_replaces_only_the_text_that_was_edited():
    SAMPLE.write_bytes(b"spell Cr\xe8me\r\n")
    apply(save_text(load(), SAMPLE, "spell Crème\n", MOTH))
    assert SAMPLE.read_bytes() == MOTH.replace("\n", "\r\n").encode()
    assert Path("spells.spell.bak").read_bytes() == b"spell Cr\xe8me\r\n"
    stale = [save_text(load(), Path("more/new.spell"), "", "# Stale")]
    stale.append(save_text(load(), SAMPLE, MOTH, "# Stale"))
    apply(save_text(load(), Path("more/new.spell"), "", "# New"))
    SAMPLE.unlink()
    before = all_files()
    for change in stale:
        with pytest.raises(M6SpellError, match="has changed"):
            apply(change)
    assert all_files() == before


def test_a_dropped_file_converts_without_being_on_disk():
    book = Path("Fen Lore.txt")
    stream = io.BytesIO(b"Sink\nLevel: 1\nRange: 5 feet\nDuration: 1 turn\nIt sinks.")
    assert convert([book], Destination(file=Path("fens.spell")), streams={book: stream}).ok
    assert load().grimoire.find("Sink").source == "Fen Lore"
