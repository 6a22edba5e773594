"""m6spell lsp, over its real protocol."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lsp.editor import Editor, RefusedError, uri
from tests.support import ROOT, all_files, run

ENDINGS = pytest.mark.parametrize("ending", ["\n", "\r\n"])
MOTH = """\
spell 𐌼oth
  level: 1
  effect harm: 2d6 fire, +1d6 per spell level

  > 🔥 It deals {harm}, unlike 🔥 [[Ash]] or [[Ash Heap]], if [[Damp]].

  tier Great Moth
    level: 3
    effect harm: 9
    > Now {harm}!
"""
ASH = "spell Ash\n  level: 0\n  > It settles.\n  tier Ash Heap\n    level: 1\nterm Damp\n  > Wet.\n"
BOOK = "## Gull Luck\n\nLevel: 1\nRange: touch\nDuration: 1 day\n\nA gull follows you home.\n"


def write(name, text, ending="\n"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.replace("\n", ending).encode())


def marked(editor, name, text=None):
    return [(x["code"], editor.words(name, x["range"])) for x in editor.checked(name, text)]


@pytest.fixture
def book(editor):
    write("m6spell.toml", "")
    write("more/a b é.spell", ASH)
    write("moth.spell", MOTH)
    editor.write("moth.spell")


@ENDINGS
def test_unsaved_mistakes_are_marked_and_mended_in_a_file_outside_any_project(editor, ending):
    wrong = (
        "\ufeffspel 𐌼oth\n# \u2028\nlevel: 1\neffect harm: 1d6\nclasses: cleric\n> 🔥🔥 {hram}\n"
    )
    marks = marked(editor, "new.spell", wrong.replace("\n", ending))
    assert marks == [
        ("unknown-line", "spel"),
        ("unknown-placeholder", "{hram}"),
        ("unlikely-magic", "cleric"),
    ]
    assert editor.marks[uri("new.spell")][1]["message"].endswith("\ndid you mean {harm}?")
    while marks := editor.checked("new.spell", editor.text("new.spell")):
        place = {"range": marks[0]["range"], "context": {"diagnostics": []}}
        (action,) = editor.ask("codeAction", "new.spell", **place)
        editor.apply(action["edit"])
    right = wrong.replace("spel", "spell").replace("hram", "harm")
    right = right.replace("classes", "magic: Divine\nclasses")
    assert (editor.text("new.spell"), all_files()) == (right.replace("\n", ending), {})


def test_a_review_is_settled(editor):
    (mark,) = editor.checked("untitled:One", "spell A\nlevel: 1\n> Hi.\nreview: Is it?")
    place = {"range": mark["range"], "context": {"diagnostics": [mark]}}
    editor.apply(editor.ask("codeAction", "untitled:One", **place)[0]["edit"])
    assert editor.text("untitled:One") == "spell A\nlevel: 1\n> Hi.\n"


def test_other_files_follow_unsaved_text_until_it_is_closed(editor, book):
    assert marked(editor, "moth.spell", MOTH) == []
    editor.close("moth.spell")
    assert marked(editor, "more/a b é.spell", ASH.replace("Damp", "Dry")) == []
    editor.wait_for(lambda: editor.marks[uri("moth.spell")])
    (mark,) = editor.marks[uri("moth.spell")]
    assert editor.words("moth.spell", mark["range"]) == "[[Damp]]"
    editor.close("more/a b é.spell")
    editor.wait_for(lambda: not editor.marks[uri("moth.spell")])


def test_it_says_what_check_says_of_spells_and_settings(editor, project):
    write("spells.spell", "spell Moth\nrnage: far\n")
    write("twin.spell", "spell Moth\nlevel: 1\n> A d8.\n")
    write("m6spell.toml", Path("m6spell.toml").read_text() + 'spells = ["Gone"]\n')
    report = json.loads(run("check", "--json").stdout)
    said = {(uri(x["file"]), x["line"] - 1, x["code"]) for x in report["diagnostics"]}
    files = {each[0] for each in said}
    editor.write("m6spell.toml", language="toml")
    editor.wait_for(lambda: files <= editor.marks.keys())
    marks = [(file, mark) for file in files for mark in editor.marks[file]]
    assert {(file, x["range"]["start"]["line"], x["code"]) for file, x in marks} == said
    (twin,) = (mark for _, mark in marks if mark["code"] == "duplicate-spell")
    assert twin["relatedInformation"][0]["location"]["uri"] == uri("spells.spell")
    assert len(files) == 3


def test_open_files_of_other_projects_and_old_copies_stay_apart(editor, book):
    for name in (".history/moth.spell", "untitled:Moth"):
        assert {code for code, _ in marked(editor, name, MOTH)} == {"unknown-link"}
    assert marked(editor, "moth.spell", MOTH) == []
    assert marked(editor, "empty.spell", "") == []


def test_a_misspelt_link_is_mended(editor, book):
    (mark,) = editor.checked("moth.spell", MOTH.replace("[[Damp]]", "[[Dapm]]"))
    place = {"range": mark["range"], "context": {"diagnostics": [mark]}}
    editor.apply(editor.ask("codeAction", "moth.spell", **place)[0]["edit"])
    assert editor.text("moth.spell") == MOTH


def test_completion_knows_the_project_and_replaces_what_was_begun(editor, book):
    editor.write("moth.spell", MOTH.replace("[[Ash]]", "[[as]]").replace("\n", "\r\n"))
    offers = {each["label"]: each for each in editor.ask("completion", "moth.spell", "[[a")}
    edited = editor.edited("moth.spell", [offers["Ash"]["textEdit"]])
    assert edited == MOTH.replace("\n", "\r\n")


def test_hover_has_amounts_and_odds(editor, book):
    def hover(after):
        found = editor.ask("hover", "moth.spell", after)
        return found and found["contents"]["value"]

    assert hover("deals {").startswith(
        "harm: 2d6 fire, 7 on average\nAt level 2: 3d6 fire, 10.5 on"
    )
    assert hover("effect h") == hover("deals {")
    assert hover("Now {h") == "harm: 9"
    assert "1: 58% · 2: 42% · 3: 28%" in hover("spell 𐌼")  # 2d6+5 against 12, 13 and 14
    assert hover("[[A").startswith("Ash · Cantrip\n\nIt settles.")
    assert hover("[[D") == "Damp\n\nWet."
    assert hover("unlike") is None


@pytest.mark.parametrize(
    ("after", "file", "line", "words"),
    [
        ("[[A", "more/a b é.spell", 0, "Ash"),
        ("[[Ash H", "more/a b é.spell", 3, "Ash Heap"),
        ("[[D", "more/a b é.spell", 5, "Damp"),
        ("deals {", "moth.spell", 2, "harm"),
        ("Now {", "moth.spell", 8, "harm"),
    ],
)
def test_a_link_or_placeholder_leads_to_where_it_is_stated(editor, book, after, file, line, words):
    found = editor.ask("definition", "moth.spell", after)
    assert (found["uri"], found["range"]["start"]["line"]) == (uri(file), line)
    assert editor.words(file, found["range"]) == words


@ENDINGS
def test_renames_leave_the_files_as_the_command_does(editor, project, ending, tmp_path_factory):
    write("book.md", BOOK)
    assert run("convert", "book.md", "-o", "book.spell").exit_code == 0
    write("book.spell", Path("book.spell").read_text(encoding="utf-8"), ending)
    write("m6spell.toml", Path("m6spell.toml").read_text() + 'spells = ["Gull Luck"]\n', ending)
    write("omen.spell", "spell Omen\n  level: 1\n  > Saved.\n")
    typed = f"# Unsaved.{ending}spell Omen{ending}level: 1{ending}> 🔥 [[Gull Luck]] 🔥"
    twin = shutil.copytree(project, tmp_path_factory.mktemp("twin") / "project")
    (twin / "omen.spell").write_bytes(typed.encode())
    before = all_files()
    editor.write("omen.spell", typed)
    for old, new in (("Gull Luck", "𐍄ern Luck"), ("𐍄ern Luck", "Skua")):
        asked = editor.ask("prepareRename", "omen.spell", "[[")
        assert editor.words("omen.spell", asked["range"]) == asked["placeholder"] == old
        edit = editor.ask("rename", "omen.spell", "[[", newName=new)
        assert len(edit["changes"]) == 4  # the spell, the link, the list and the baseline
        editor.apply(edit)
        assert run("rename", old, new, twin).exit_code == 0
    assert all_files() == before
    editor.save_all()
    assert list(all_files().values()) == [(twin / name).read_bytes() for name in all_files()]
    assert '"now": "Skua"' in Path(".book.spell.baseline").read_text(encoding="utf-8")


def test_an_effect_is_renamed_throughout_its_spell_only(editor, book):
    other = "spell Other\nlevel: 1\neffect harm: 1\n> {harm}\n"
    editor.write("moth.spell", MOTH + other)
    editor.apply(editor.ask("rename", "moth.spell", "Now {", newName="burn"))
    assert editor.text("moth.spell") == MOTH.replace("harm", "burn") + other


@pytest.mark.parametrize(
    ("after", "name", "reason"),
    [
        ("spell ", "ash", "is taken"),
        ("spell ", "A [b]", "no link could lead to it"),
        ("deals {", "2x", "cannot be an effect's name"),
        ("[[Ash H", "Pile", "only a spell or an effect"),
        ("unlike", "Pile", "only a spell or an effect"),
    ],
)
def test_a_rename_is_refused_with_its_reason(editor, book, after, name, reason):
    with pytest.raises(RefusedError, match=reason):
        editor.ask("rename", "moth.spell", after, newName=name)


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_a_rename_does_not_follow_a_link_out_of_the_project(editor):
    write("outside.spell", "spell Far\nlevel: 1\n> [[Ash]]\n")
    write("home/m6spell.toml", "")
    Path("home/far.spell").symlink_to("../outside.spell")
    editor.write("home/ash.spell", ASH)
    with pytest.raises(RefusedError, match="link out of the project"):
        editor.ask("rename", "home/ash.spell", "spell ", newName="Soot")


@ENDINGS
def test_formatting_is_that_of_fmt(editor, ending):
    options = {"options": {"tabSize": 8, "insertSpaces": False}}
    write("a.spell", "SPELL 𐌼oth\n> 🔥\nLevel:1\n\n\n# 🔥\nspell B\n  level: 2\n>Hi 🔥", ending)
    editor.write("a.spell")
    formatted = editor.edited("a.spell", editor.ask("formatting", "a.spell", **options))
    assert "1 of 1" in run("fmt").stderr
    assert formatted.encode() == Path("a.spell").read_bytes()
    editor.write("a.spell", formatted)
    assert editor.ask("formatting", "a.spell", **options) == []
    editor.write("a.spell", "spell A\nrnage:far")
    assert editor.ask("formatting", "a.spell", **options) is None


def test_the_outline_has_spells_with_their_parts(editor):
    editor.write("a.spell", f"{MOTH}\n# Of ash.\n{ASH}spell\n")
    found = editor.ask("documentSymbol", "a.spell")
    assert [(x["name"], [part["name"] for part in x["children"]]) for x in found] == [
        ("𐌼oth", ["Great Moth"]),
        ("Ash", ["Ash Heap"]),
        ("Damp", []),
        ("spell", []),
    ]
    assert editor.words("a.spell", found[0]["range"]) == MOTH.rstrip()
    assert editor.words("a.spell", found[0]["selectionRange"]) == "𐌼oth"


def test_every_half_typed_text_gets_an_answer(editor, book):
    text = MOTH + "  result +3\n    > {harm}\nspell B\n  base: 5\n  range: Voice\n  arts: CrIg\n"
    for end in range(0, len(text), 7):
        editor.write("moth.spell", text[:end])
        for method in ("hover", "definition"):
            editor.ask(method, "moth.spell", text[:end])
        beyond = {"position": {"line": 99, "character": 99}}
        assert isinstance(editor.ask("completion", "moth.spell", **beyond), list)


def test_an_editor_with_a_folder_open_that_counts_in_bytes_and_watches_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("ash.spell", ASH)
    capabilities = {
        "general": {"positionEncodings": ["utf-8", "utf-16"]},
        "textDocument": {"completion": {"completionItem": {"snippetSupport": True}}},
        "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}},
    }
    editor = Editor(tmp_path, capabilities, cwd=ROOT)
    try:
        text = "spell A\nlevel: 1\n> é\u00a0🔥 [[Ash]] [[Gone]]\n"
        assert marked(editor, "a.spell", text) == [("unknown-link", "[[Gone]]")]
        assert editor.encoding == "utf-8"
        offers = editor.ask("completion", "a.spell", text)
        snippets = [x["textEdit"]["newText"] for x in offers if x.get("insertTextFormat") == 2]
        assert any(each.startswith("tier ${1:Greater Form}\n  level: ") for each in snippets)
        assert "spell" in str(editor.asked[0]["registrations"][0]["registerOptions"])
        write("gone.spell", "spell Gone\nlevel: 1\n> Back.\n")
        news = {"changes": [{"uri": uri("gone.spell"), "type": 1}]}
        editor.notify("workspace/didChangeWatchedFiles", news)
        editor.wait_for(lambda: not editor.marks[uri("a.spell")])
    finally:
        assert editor.quit() == 0


def test_no_other_command_imports_pygls():
    """Nor does the list of commands, which imports the module of each."""
    code = "from tests.support import run; import sys; run('--help'); run('check')\n"
    code += "print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    modules = set(done.stdout.decode().split())
    assert {"m6spell.cli.lsp", "pygls", "lsprotocol"} & modules == {"m6spell.cli.lsp"}
