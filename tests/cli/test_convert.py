import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from m6spell.model.templates import filled
from tests.support import grimoire_of, run


def record(name="Sink", text="It takes 2d10 damage.", **more):
    return {"name": name, "level": 1, "range": "5 feet", "description": text, **more}


def save(name, *records):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(records or [record()], indent=1), encoding="utf-8")
    return path


def sources(result):
    return {spell.name: spell.source for spell in grimoire_of(result.stdout).spells}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_source_goes_to_standard_output_and_the_summary_does_not():
    result = run("convert", save("Fen_Lore.json"))
    assert (result.exit_code, sources(result)) == (0, {"Sink": "Fen Lore"})
    assert "2d6+4 damage" in result.stdout
    assert result.stderr.splitlines()[-2:] == [
        "Converted 1 spell: 1 die changed, 0 to review.",
        'Cards will give the source as "Fen Lore"; --source names another.',
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_standard_input(encoding):
    text = json.dumps(record("Café Brûlé"), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert list(sources(run("convert", "-", input=text.encode(encoding)))) == ["Café Brûlé"]


def test_standard_output_is_utf_8_whatever_the_code_page():
    command = [sys.executable, "-c", "from m6spell.cli import main; main()", "convert"]
    environment = {**os.environ, "PYTHONIOENCODING": "cp437"}
    path = save("a.json", record("Топь"))
    done = subprocess.run([*command, path], capture_output=True, env=environment, check=True)
    assert "spell Топь\n".encode() in done.stdout


def test_flags():
    path = save("a.json", record(level=None, duration="1 turn"))
    flags = ["--level", 4, "--source", "Fen Lore", "--credit", "By the hag", "--keep-dice"]
    (spell,) = grimoire_of(run("convert", path, *flags).stdout).spells
    assert (spell.level, spell.source, spell.credit) == (4, "Fen Lore", "By the hag")
    assert (filled(spell).text, spell.review) == ("It takes 2d10 damage.", ())


@pytest.mark.parametrize("folder", ["books", "project", "."])
def test_settings_near_the_input_or_the_output_or_here(folder):
    path = save("books/a.json")
    Path("project").mkdir()
    Path(folder, "m6spell.toml").write_text('[convert]\ndice = { d10 = "d6+1" }')
    run("convert", path, "-o", "project/new/a.spell")
    assert "2d6+2 damage" in Path("project/new/a.spell").read_text()


def test_a_folder_is_read_in_order_and_one_spell_files_are_one_book():
    for name in ("fens/2/b.json", "fens/1/C.json", "fens/1/a.json", "fens/.git/x.json"):
        save(name, record(Path(name).stem.upper()))
    save("fens/hills.json", record("D"), record("E"), {"name": "Sword", "weight": 3})
    Path("fens/README.md").write_text("Some spells.")
    Path("fens/map.dat").write_bytes(bytes(range(256)))
    Path("fens/old.spell").write_text("spell Old\n  level: 1")
    result = run("convert", "fens", "fens/hills.json")
    assert sources(result) == {"A": "fens", "B": "fens", "C": "fens", "D": "hills", "E": "hills"}
    headers = [line[6:] for line in result.stdout.split("\n") if line.startswith("spell ")]
    assert headers == ["D", "E", "A", "C", "B"]
    assert "Left out 1 record and 3 files with no spell" in result.stderr
    assert result.exit_code == 0


def test_two_books_with_one_file_name_stay_apart():
    for folder in ("fens", "hills"):
        save(f"all/{folder}/spells.json", record("Light"), record(folder))
    spells = grimoire_of(run("convert", "all").stdout).matching("Light")
    assert {spell.source for spell in spells} == {"fens spells", "hills spells"}


def test_a_folder_gets_a_safely_named_file_for_each_spell():
    names = ["../../Up", "CON", "A/B", "A B", "???", "火" * 200]
    run("convert", save("a.json", *map(record, names)), "-o", "out")
    files = {"up", "con-spell", "a-b", "a-b_2", "spell", "火" * 33}
    assert {path.stem for path in Path("out").glob("*.spell")} == files
    assert run("check", "out").exit_code == 0


@pytest.mark.parametrize(
    ("flags", "taken"),
    [
        (["-o", "a.spell"], "a.spell"),
        (["-o", "."], "sink.spell"),
        (["--report", "r.html"], "r.html"),
    ],
)
def test_nothing_is_overwritten_without_force(flags, taken):
    path = save("a.json", record("Rise"), record())
    Path(taken).write_text("mine")
    result = run("convert", path, *flags)
    assert (result.exit_code, Path(taken).read_text()) == (1, "mine")
    assert "--force" in result.stderr
    assert {each.name for each in Path().iterdir()} == {"a.json", taken}
    assert run("convert", path, *flags, "--force").exit_code == 0
    assert "Sink" in Path(taken).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "flags",
    [
        ["-o", "out.txt"],
        ["--level", "13"],
        ["--from", "4e"],
        ["missing.md"],
        ["--report", "a.json", "--force"],
        ["--report", "a.spell", "-o", "a.spell"],
    ],
)
def test_wrong_usage(flags):
    assert run("convert", save("a.json"), *flags).exit_code == 2
    assert json.loads(Path("a.json").read_text()) == [record()]


def test_a_bad_spell_is_reported_and_the_others_are_written():
    path = save("a.json", record("Rise"), record("Deep", "A" * 60_000), record("N" * 501), record())
    result = run("convert", path, "-o", "a.spell")
    assert result.exit_code == 1
    assert [spell.name for spell in grimoire_of(Path("a.spell").read_text()).spells] == [
        "Rise",
        "Sink",
    ]
    assert "a.json:14:1" in result.stderr
    assert "over the limit of 500 characters" in result.stderr


def test_input_with_no_spell_is_an_error_and_writes_nothing():
    result = run("convert", "-", "-o", "a.spell", input="Eggs, milk and flour.")
    assert (result.exit_code, list(Path().iterdir())) == (1, [])
    assert "no spell was found" in result.stderr
    assert "Range and Duration" in result.stderr


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("book", b"%PDF-1.7\n", "export it again"),
        ("book.docx", b"PK\3\4\0\0", "damaged or cut off"),
        ("book.doc", b"\xd0\xcf\x11\xe0\0", "save it as DOCX"),
        ("book.rar", b"Rar!\x1a\7\0", "unpack it"),
        ("book.spell", b"spell Sink\n", "m6spell build"),
    ],
)
def test_files_that_cannot_be_converted_get_advice(name, data, advice):
    Path(name).write_bytes(data)
    result = run("convert", name)
    assert (result.exit_code, result.stderr.count("error[")) == (1, 1)
    assert advice in result.stderr


def test_a_damaged_pdf_among_other_files_is_only_a_warning():
    save("books/a.json")
    Path("books/b.pdf").write_bytes(b"%PDF-1.7\n")
    result = run("convert", "books")
    assert (result.exit_code, "warning[cannot-read]" in result.stderr) == (0, True)


def test_control_characters_do_not_reach_the_terminal():
    result = run("convert", save("a.json", record("S\x1b[2Jink\ud800", "Do\0wn.")))
    assert "spell S[2Jink\n" in result.stdout
    assert "> Down." in result.stdout


def test_converting_a_folder_again_passes_over_what_was_made_from_it():
    save("a.json")
    command = ["convert", ".", "-o", "a.spell", "--report", "report.html", "--force"]
    run(*command)
    first = Path("a.spell").read_text()
    assert run("build", "a.spell", "--format", "json,html,markdown,csv").exit_code == 0
    assert (run(*command).exit_code, Path("a.spell").read_text()) == (0, first)


def test_the_summary_counts_the_other_games_terms():
    spell = "Ward\n1st-level abjuration\nCasting Time: 1 bonus action\nRange: Touch\nLulls 1 HD.\n"
    said = run("convert", "-", input=spell).stderr
    assert "1 spell kept 2 terms of the other game (Hit Dice in 1, bonus action in 1)" in said
    assert "wording or modifiers" in said
