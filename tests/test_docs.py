"""The manual's examples, run as they are written. app/test_first_deck.py follows start.md."""

import re
import shutil
import sys
from pathlib import Path

import pytest

import m6spell
from m6spell.language.format import format_source
from m6spell.model.source import Source
from tests.app.visits import picture
from tests.manual import BLOCK, PAGES, blocks, prose_of, sessions, text_of, type_in
from tests.support import ROOT, compiled, run

GUIDES = ("start.md", "import.md", "write.md", "print.md", "play.md", "house-rules.md")
NOT_FIXED_LABELS = {"Add 1 spell", "Print Bram's deck"}  # the app fills these in
SCREENS = ("m6spell/app", "m6spell/analysis", "m6spell/output/html", "site")
STARTER, ZINE = ROOT / "content", ROOT / "examples/salt-and-tallow"


def having(kind):
    return [page for page in PAGES if blocks(page, kind)]


@pytest.mark.parametrize("page", ["import.md", "write.md", "print.md", "play.md"])
def test_a_guides_commands(page, project, tmp_path_factory, monkeypatch):
    if page == "play.md":  # which says that it uses the starter grimoire
        monkeypatch.chdir(shutil.copytree(STARTER, tmp_path_factory.mktemp("play") / "content"))
    typed = []
    for block in BLOCK.finditer(text_of(page)):
        body = block["body"]
        if block["file"] and block["kind"] != "toml":
            with Path(block["file"]).open("a", encoding="utf-8") as file:
                file.write(body)
        for session in body.splitlines() if block["kind"] == "sh" else sessions(body):
            type_in(session, monkeypatch)
            typed.append(session)
    for command in re.findall(r"`(m6spell [^`]+)`", prose_of(page)):
        type_in(" ".join(command.split()), monkeypatch)
        typed.append(command)
    assert typed


@pytest.mark.parametrize("page", [page for page in PAGES if not re.search("develop|templ", page)])
def test_every_flag_exists(page):
    """The pages left out name the tools' flags, and CSS properties."""
    flags = re.compile(r"(?<![\w-])--[a-z][a-z-]+")
    known = set(flags.findall(text_of("reference/commands.md")))
    assert "--caster" in known
    assert set(flags.findall(text_of(page))) <= known


def test_the_settings_of_a_zine(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ZINE, tmp_path / "zine"))
    pictures, book = blocks("print.md", "toml")
    for name in ("cover", "back"):
        Path(f"art/{name}.png").write_bytes(picture((900, 1300)))
    Path("m6spell.toml").write_text(book + pictures, encoding="utf-8")
    result = run("build", "--format", "pdf", "--level", "0-1")
    assert result.exit_code == 0, result.output
    assert "picture" not in result.output
    assert Path("build/booklet.pdf").exists()


@pytest.mark.parametrize("page", having("spell"))
def test_example_spells_are_clean_and_formatted(page):
    for source in blocks(page, "spell"):
        assert compiled(source).diagnostics == ()
        assert format_source(Source(page, source)).value == source


@pytest.mark.parametrize("page", [page for page in having("toml") if "editors" not in page])
def test_example_settings_are_sound(page):
    for text in blocks(page, "toml"):
        m6spell.parse_settings(text)


def test_the_api_example():
    (code,) = blocks("reference/api.md", "python")
    names = {}
    exec(code, names)
    assert all(f"`{name}" in text_of("reference/api.md") for name in sys.modules["m6spell"].__all__)
    assert names["files"].keys() == {"cards.pdf"}


@pytest.mark.parametrize("page", [*GUIDES, "reference/app.md"])
def test_bold_words_are_labels_in_the_app(page):
    files = [file for folder in SCREENS for file in (ROOT / folder).rglob("*.*")]
    app = "".join(file.read_text(encoding="utf-8") for file in files if file.suffix != ".pyc")
    # Bold words that open a paragraph are a heading.
    bold = [
        " ".join(found[1].split())
        for found in re.finditer(r"(?:\n\n)?\*\*([^*]+)\*\*", prose_of(page))
        if not found[0].startswith("\n")
    ]
    assert bold
    assert {label for label in bold if label not in app} <= NOT_FIXED_LABELS


def anchors_in(file):
    text = BLOCK.sub("", file.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    file = PAGES[page].parent / path if path else PAGES[page]
    return file.exists() and (not anchor or anchor in anchors_in(file))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    links = re.findall(r"""(?:\]\(|src=")(?!https?:)([^)"]+)""", prose)
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_code_names_only_pages_that_exist():
    files = [file for top in ("m6spell", "tools", "content") for file in (ROOT / top).rglob("*.*")]
    texts = [file.read_bytes() for file in files if file.suffix != ".pyc"]
    named = {name.decode() for text in texts for name in re.findall(rb"docs/([\w/-]+\.md)", text)}
    assert "reference/api.md" in named
    assert named - set(PAGES) == set()
