"""The manual's examples, run as they are written."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from m6spell.language.format import format_source
from m6spell.model.source import Source
from m6spell.preview.server import PreviewServer
from tests.support import ROOT, compiled, run

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))}
# A fenced block with the words that lead to it, or an instruction to correct a file.
STEP = re.compile(
    r"""
      (?:(?P<verb>Save|Add)\ this\ [a-z ]+`(?P<file>[^`]+)`:\n\n)?
      ```(?P<kind>[\w-]*)\n(?P<body>.*?)```
    | In\ `(?P<wrong_file>[^`]+)`,\ change\ `(?P<old>[^`]+)`\ to\ `(?P<new>[^`]+)`
    """,
    re.VERBOSE | re.DOTALL,
)


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, kind):
    return [step["body"] for step in STEP.finditer(text_of(page)) if step["kind"] == kind]


def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(PreviewServer, "serve_forever", lambda server: None)  # as if Ctrl+C came
    for step in STEP.finditer(text_of("tutorial.md")):
        if step["file"]:
            with Path(step["file"]).open("a", encoding="utf-8") as file:
                file.write(step["body"])
        elif step["wrong_file"]:
            file = Path(step["wrong_file"])
            file.write_text(file.read_text().replace(step["old"], step["new"]))
        else:
            for session in step["body"].split("$ ")[1:]:
                type_in(session, monkeypatch)
    assert Path("bram/cards.pdf").exists()


def test_the_examples_of_play(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "content", tmp_path / "content"))
    sessions = [session for body in blocks("play.md", "") for session in body.split("$ ")[1:]]
    assert sessions
    for session in sessions:
        type_in(session, monkeypatch)


def type_in(session, monkeypatch):
    command, *expected = session.splitlines()
    program, *arguments = shlex.split(command)
    if program == "cd":
        monkeypatch.chdir(*arguments)
        return
    # The usual port may be in use by the developer's own preview.
    result = run(*arguments, *(["--port", 0] if arguments == ["serve"] else []))
    output = re.sub(r"(?<=127.0.0.1:)\d+", "8066", result.output)
    assert result.exit_code == ("error[" in session), output
    assert set(expected) <= set(output.splitlines()), output


@pytest.mark.parametrize("page", ["README.md", "language.md", "house-rules.md"])
def test_example_spells_are_clean_and_formatted(page):
    assert blocks(page, "spell")
    for source in blocks(page, "spell"):
        assert compiled(source).diagnostics == ()
        assert format_source(Source(page, source)).value == source


def test_the_api_example():
    (code,) = blocks("api.md", "python")
    names = {}
    exec(code, names)
    assert all(f"`{name}" in text_of("api.md") for name in sys.modules["m6spell"].__all__)
    assert names["files"].keys() == {"cards.pdf"}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []
