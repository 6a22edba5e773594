"""Letters are never garbled in silence, and control characters go nowhere."""

import json
import re
from pathlib import Path

import pypdfium2
import pytest

from tests.support import all_files, typed

CONTROL = re.compile("[\x1b\x9b\u202e\u2066]|\\\\u(001b|009b|202e|2066)")
PAGE = "<html>{}<body><h2>{}</h2><p>Level: 2</p><p>Range: 60 feet</p><p>It burns.</p></body></html>"


def spell(name):
    return f"SPELL {name}\nlevel: 1\n> Hot.\n"


@pytest.mark.parametrize("name", ["Éclair – Žár", "Say “stop”", "Огонь", "The bog’s mouth"])
def test_one_windows_byte_in_a_utf_8_file(project, name):
    Path("a.spell").write_bytes(data := spell(name).encode() + b"> caf\xe9\n")
    shown = typed("show a.spell")
    assert name in shown.stdout
    assert "café" in shown.stdout
    assert "a.spell:4:6" in shown.stderr
    assert (typed("fmt").exit_code, Path("a.spell").read_bytes()) == (0, data)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Огонь", "cp1251"), ("Příliš", "cp1250"), ("あお", "shift_jis")]
)
def test_fmt_never_makes_a_wrong_guess_permanent(project, name, encoding):
    Path("a.spell").write_bytes(spell(name).encode(encoding))
    assert "read as Windows-125" in typed("fmt").stderr
    assert name in Path("a.spell").read_text(encoding=encoding)


@pytest.mark.parametrize("line", ["check --strict", "build --strict --format json", "list"])
@pytest.mark.parametrize("name", ["spells.spell", "m6spell.toml"])
def test_a_windows_file_gets_one_notice_and_fails_nothing(project, line, name):
    Path(name).write_bytes(Path(name).read_bytes() + b"# cr\xe8me\n# br\xfbl\xe9e\n")
    result = typed(line)
    assert (result.exit_code, result.stderr.count("read as Windows-1252")) == (0, 1)


def test_notices_are_kept_apart_for_programs(project):
    Path("a.spell").write_bytes(spell("Crème").encode("cp1252"))
    found = json.loads(typed("check --json").stdout)
    assert (found["warnings"], found["diagnostics"]) == (0, [])
    assert [(each["code"], each["line"]) for each in found["notices"]] == [("not-unicode", 1)]


@pytest.mark.parametrize(
    ("head", "name", "encoding", "named"),
    [
        ('<meta charset="windows-1251">', "Огонь", "cp1251", "Windows-1251"),
        (
            '<meta http-equiv=Content-Type content="text/html; charset=windows-1250">',
            "Příliš",
            "cp1250",
            "Windows-1250",
        ),
        ('<meta charset="iso-8859-1">', "Hag’s Café", "cp1252", "Windows-1252"),
        ('<meta charset="utf-8">', "Café", "cp1252", "Windows-1252"),
        ('<meta charset="utf-16">', "Café", "cp1252", "Windows-1252"),
        ('<meta charset="utf-16">', "Cafés", "cp1252", "Windows-1252"),
        ('<meta charset="no-such">', "Café", "cp1252", "Windows-1252"),
        ('<meta charset="windows-1251">', "Огонь", "utf-8", None),
    ],
)
def test_a_page_that_declares_its_charset(project, head, name, encoding, named):
    Path("a.html").write_bytes(PAGE.format(head, name).encode(encoding))
    result = typed("convert a.html")
    assert f"spell {name}\n" in result.stdout
    assert re.findall(r"read as (\S+)", result.stderr) == ([named] if named else [])


def test_xml_that_declares_its_charset(project):
    record = "<spell><name>Огонь</name><level>1</level><text>It burns.</text></spell>"
    text = f'<?xml version="1.0" encoding="koi8-r"?><compendium>{record}</compendium>'
    Path("a.xml").write_bytes(text.encode("koi8-r"))
    assert "spell Огонь\n" in typed("convert a.xml").stdout


def test_no_control_character_reaches_an_output(project):
    marks = "\x1b\x9b\u202e\u2066"
    text = f"spell Red{marks}Ink\nlevel: 1\nrange: 5{marks}\n> a {marks}stop &#27; &#x202e;sign"
    Path("spells.spell").write_text(text, encoding="utf-8")
    Path("m6spell.toml").write_text('title = "My \\u202eBook\\u001b"')
    result = typed("build --strict --format json,html,csv,markdown,pdf --no-reference-cards")
    assert "U+001B" in result.stderr
    texts = {"terminal": result.output + typed("show").output}
    for name, data in all_files("build").items():
        if name.endswith(".pdf"):
            texts[name] = pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range()
            assert "stop" in texts[name]
        elif "cache" not in name:
            texts[name] = data.decode()
    assert len(texts) == 8
    assert [name for name, text in texts.items() if CONTROL.search(text)] == []


def test_no_control_character_comes_out_of_a_conversion(project):
    record = {"name": "A \x9b31m \u202eB", "level": 1, "range": "5", "description": "x\u2066y"}
    Path("a.json").write_text(json.dumps([record]))
    shown = typed("convert a.json --report a.html").output
    typed("convert a.json -o a.spell")
    saved = [Path(name).read_text(encoding="utf-8") for name in ("a.spell", "a.html")]
    assert "spell A 31m B" in shown
    assert not any(map(CONTROL.search, [shown, *saved]))


def test_no_control_character_comes_back_in_a_usage_error(project):
    result = typed("schema a\x1b]0;b\u202e")
    assert (result.exit_code, CONTROL.search(result.stderr)) == (2, None)
