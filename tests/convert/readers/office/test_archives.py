"""Archives of files, and documents that are damaged, empty or without end."""

from zipfile import ZIP_BZIP2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from m6spell.model import limits
from tests.convert.readers.office.making import (
    converted,
    docx,
    epub,
    open_document,
    packed,
    paragraph,
    sheet_rows,
    xlsx,
)
from tests.support import run

SINK = "# Sink\n\nLevel: 1\nRange: 5 feet\n\nIt sinks.\n"
WORD = docx(*map(paragraph, ("Snare", "Level: 2", "Range: touch", "It binds.")))
SHEET = xlsx({"a": sheet_rows([["Name", "Level", "Text"], ["Fog", "3", "Fog rises."]])})


def test_an_archive_is_read_as_a_folder():
    files = {"a/b.md": SINK, "c.docx": WORD, "more.zip": packed({"d.xlsx": SHEET}), "e.png": "x"}
    spells, said = converted(packed(files | {"__MACOSX/._b.md": SINK.replace("Sink", "Junk")}))
    assert list(spells) == ["Fog", "Sink", "Snare"]
    assert "Left out 1 file with no spell (e.png)" in said


def test_a_notion_export_gives_each_spell_once():
    base = f"Fen Lore {'a1' * 16}"
    index = "Name,Level,Range\nSink,1,5 feet\nMire,1,5 feet\n"
    pages = {f"{base}/{x} {'b2' * 16}.md": SINK.replace("Sink", x) for x in ("Sink", "Mire")}
    spells, _ = converted(packed({f"{base}.csv": index, f"{base}_all.csv": index, **pages}))
    assert {name: x.source for name, x in spells.items()} == dict.fromkeys(
        ("Sink", "Mire"), "Fen Lore"
    )


ENDLESS_ROWS = """<table:table><table:table-row table:number-rows-repeated="999999999">
<table:table-cell table:number-columns-repeated="999999999"><text:p>x</text:p></table:table-cell>
</table:table-row></table:table>"""
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
LOCK = '<e><CipherReference URI="a/page%209.xhtml"/></e>'
REFUSED = {
    "empty archive": (lambda: packed({}), "no spell was found"),
    "empty document": (docx, "no spell was found"),
    "cut off": (lambda: WORD[:-40], "damaged or cut off"),
    "bad XML": (lambda: docx("<w:p>"), "damaged or cut off"),
    "entities": (
        lambda: packed(
            {"word/document.xml": f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><a>&e12;</a>'}
        ),
        "error[",
    ),
    "deep": (lambda: docx("<w:sdt>" * 150 + "</w:sdt>" * 150), "too-deep"),
    "swelling": (lambda: packed({"a.txt": " " * 5_000_000}), "times its size"),
    "swelling document": (lambda: docx("<w:p/>" * 1_000_000), "times its size"),
    "archives in archives": (
        lambda: packed({"a.zip": packed({"b.zip": packed({"c.zip": packed({"d.md": SINK})})})}),
        "archives deep",
    ),
    "other packing": (lambda: packed({"a.md": SINK}, ZIP_BZIP2), "unpack it"),
    "repeated cells": (lambda: open_document("spreadsheet", ENDLESS_ROWS), "cells"),
    "many documents": (
        lambda: packed({f"{n}.docx": docx(paragraph("Mud.") * 20_000) for n in range(9)}),
        "times its size",
    ),
    "one string in every cell": (
        lambda: xlsx(
            {"a": '<row><c t="s"><v>0</v></c></row>' * 900},
            sharedStrings=f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
        ),
        "MB of text",
    ),
    "slides": (lambda: open_document("presentation", ""), "export it as PDF"),
    "locked": (lambda: epub("<p>x</p>", encryption=LOCK), "locked"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_clear_refusal(case, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 10_000)  # to keep the test short
    make, words = REFUSED[case]
    result = run("convert", "-", input=make())
    assert (result.exit_code, result.stderr.count("error[")) == (1, 1)
    assert words in result.stderr


def test_a_bad_file_in_an_archive_costs_only_itself():
    result = run("convert", "-", input=packed({"a.docx": WORD[:-40], "b.md": SINK}))
    assert (result.exit_code, "spell Sink" in result.stdout) == (1, True)
    assert "a.docx" in result.stderr


@settings(max_examples=60)
@given(
    st.sampled_from([WORD, SHEET, epub("<p>x</p>")]), st.integers(4, 2000), st.binary(max_size=4)
)
def test_no_damage_gives_a_traceback(data, place, noise):
    place = 4 + place % (len(data) - 4)
    result = run("convert", "-", input=data[:place] + noise + data[place + len(noise) :])
    assert result.exit_code == 0 or "error[" in result.stderr
