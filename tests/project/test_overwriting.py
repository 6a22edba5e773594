"""Nothing of the author's is overwritten."""

import io
import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
import typst
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from PIL import Image

from m6spell.output.formats import FILES
from tests.support import ROOT, all_files, typed

EVERY_FORMAT = f"--format {','.join(FILES)} --no-reference-cards --size mini"
MOTH = "spell Moth\n  level: 1\n\n  > It flutters.\n"
BOOK = "<html><body><h2>Sink</h2><p>Level: 2</p><p>Range: 5 feet</p><p>It sinks.</p></body></html>"


def painting():
    stream = io.BytesIO()
    Image.effect_noise((525, 750), 40).convert("RGBA").save(stream, "png", dpi=(300, 300))
    return stream.getvalue()


# As like ours as an author's own would ever be. By name: the format that writes it, and its bytes.
THEIRS = {
    "spells.json": ("json", b'{"format": 1, "title": "Mine", "spells": [{"name": "Moth"}]}'),
    "spells.csv": ("csv", b'\xef\xbb\xbf"name","level","school"\r\n"Moth","1","none"\r\n'),
    "spells.md": ("markdown", b"# Spellbook\n\n## Moth\n\n*Level 1*\n\n- **Range:** 5 feet\n"),
    "book.html": ("book.html", BOOK.encode()),
    "cards.html": ("cards.html", b"<!doctype html><p>Cards to make with m6spell</p>"),
    "book.pdf": ("book.pdf", typst.compile(b'#set document(title: "Mine", date: none)\nMoth')),
    "cards.pdf": ("cards.pdf", b"%PDF-1.4\n% scanned\n"),
    "cards/moth.png": ("png", painting()),
}


def put(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


@pytest.fixture
def moth(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put("a.spell", MOTH)


@pytest.mark.parametrize("name", THEIRS)
def test_build_refuses_the_authors_file_until_forced_and_then_keeps_a_copy(moth, name):
    choice, mine = THEIRS[name]
    put(name, mine)
    before = all_files()
    command = f"build -o . --format {choice},csv --no-reference-cards --size mini"
    refused = typed(command)
    assert (refused.exit_code, all_files()) == (1, before)
    assert str(Path(name)) in refused.stderr
    assert "--force" in refused.stderr
    assert typed(f"{command} --force").exit_code == 0
    assert Path(f"{name}.bak").read_bytes() == mine != Path(name).read_bytes()


def test_what_the_first_release_built_is_replaced_with_no_flag(moth):
    """The sample pages are cut off after their heads."""
    shutil.copytree(ROOT / "tests/project/first_release", "build")
    shutil.copy("build/cards/moth.png", "build/cards/gone.png")
    put("build/.m6spell-cache/images", "cards/moth.png\ncards/gone.png")
    put("a.spell", MOTH.replace("flutters", "sleeps"))
    before = all_files("build")
    formats = ",".join(choice for choice, _ in THEIRS.values())
    assert typed(f"build --format {formats} --no-reference-cards --size mini").exit_code == 0
    after = {name: data for name, data in all_files("build").items() if "cache" not in name}
    for name in [f"build/{name}" for name in THEIRS]:  # nothing shows that they were not edited
        assert after.pop(f"{name}.bak") == before[name]
    assert after.pop("build/cards/gone.png.bak") == before["build/cards/gone.png"]
    assert after.keys() == {f"build/{name}" for name in THEIRS}
    assert all(data != before[name] for name, data in after.items())


def test_every_format_is_known_as_ours_with_other_fonts_and_templates_and_no_cache(moth):
    fonts = 'title_font = "Libertinus Serif"\nbody_font = "Libertinus Serif"'
    put("m6spell.toml", f'[print]\ntemplates = "looks"\n{fonts}')
    put(
        "looks/book.html", "<!doctype html><html><body><h1>{{ title }}</h1>By the hag</body></html>"
    )
    assert typed(f"build {EVERY_FORMAT}").exit_code == 0
    shutil.rmtree("build/.m6spell-cache")
    put("a.spell", f"source: Fen Lore\n{MOTH}")
    result = typed(f"build {EVERY_FORMAT}")
    assert (result.exit_code, list(Path().rglob("*.bak"))) == (0, []), result.stderr
    assert "Fen Lore" in Path("build/book.html").read_text()


def test_an_output_that_the_author_edited_leaves_a_copy(moth):
    typed("build --format markdown")
    edited = Path("build/spells.md").read_bytes() + b"\nAsk Sam about this one.\n"
    put("build/spells.md", edited)
    assert "spells.md.bak" in typed("build --format markdown").stderr
    assert Path("build/spells.md.bak").read_bytes() == edited


def test_a_card_that_the_author_painted_over_is_not_deleted_with_its_spell(moth):
    typed("build --format png --no-reference-cards --size mini")
    put("build/cards/moth.png", THEIRS["cards/moth.png"][1])
    put("a.spell", MOTH.replace("Moth", "Gnat"))
    assert typed("build --format png --no-reference-cards --size mini").exit_code == 0
    assert Path("build/cards/moth.png").read_bytes() == THEIRS["cards/moth.png"][1]


@pytest.mark.parametrize("flags", ["", "--force", "--strict"])
def test_build_never_writes_its_database_and_builds_the_rest(moth, flags):
    put("b.spell", "spell Gnat\nlevel: 2\n> It bites.")
    typed("build --format json")
    result = typed(f"build build/spells.json --level 1 --format json,markdown {flags}")
    assert len(json.loads(Path("build/spells.json").read_text())["spells"]) == 2
    assert (result.exit_code, "output-is-input" in result.stderr) == (0, True)
    assert result.stderr.endswith("Built 1 spell in build: spells.md\n")
    assert "Gnat" not in Path("build/spells.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_build_never_writes_a_source_under_another_name(moth, link):
    link("a.spell", "spells.md")
    assert typed("build -o . --format markdown --force").exit_code == 1
    assert Path("spells.md").read_text() == MOTH


def test_build_never_writes_a_template(moth):
    put("m6spell.toml", '[print]\ntemplates = "."')
    put("book.html", template := '{% extends "m6spell/book.html" %}')
    assert typed("build -o . --format html --force").exit_code == 0
    assert Path("book.html").read_text() == template


@pytest.mark.parametrize("report", ["in/book.html", "m6spell.toml"])
def test_convert_never_writes_a_file_that_it_reads(project, report):
    put("in/book.html", BOOK)
    before = all_files()
    result = typed(f"convert in --report {report} --force")
    assert (result.exit_code, all_files()) == (2, before)
    assert "is read by this conversion" in result.stderr


@pytest.mark.parametrize(("output", "name"), [("b.spell", "b.spell"), ("out", "out/sink.spell")])
def test_convert_force_keeps_each_version_with_edits_in_it(moth, output, name):
    put("book.html", BOOK)
    command = f"convert . -o {output} --report report.html --force"
    typed(command)
    assert "copy-kept" not in typed(command).stderr
    for edit in ("# first", "# second", "# first"):
        put(name, edit)
        result = typed(command)
        assert (result.exit_code, "copy-kept" in result.stderr) == (0, True)
    copies = {path: data for path, data in all_files().items() if path.endswith(".bak")}
    assert copies == {f"{name}.bak": b"# first", f"{name}.2.bak": b"# second"}
    assert typed("check").exit_code == 0


def test_fmt_leaves_a_read_only_file(ordinary_user):
    put("a.spell", untidy := "SPELL Moth\nlevel:1\n>x")
    Path("a.spell").chmod(0o444)
    result = typed("fmt")
    assert (result.exit_code, Path("a.spell").read_text()) == (1, untidy)
    assert "read-only" in result.stderr


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_fmt_keeps_permissions_and_links(ordinary_user, link):
    put("a.spell", "SPELL Moth\nlevel:1\n>It flutters.\n\n\n\n\n\n\n\n\n\n\n\n")
    Path("a.spell").chmod(0o600)
    name = "other.spell" if link else "a.spell"
    if link:
        link("a.spell", name)
    assert typed(f"fmt {name}").exit_code == 0
    assert (Path("a.spell").read_text(), Path("a.spell").stat().st_mode & 0o777) == (MOTH, 0o600)
    assert Path(name).samefile("a.spell")


FOLDERS = st.sampled_from([".", "mira", "build", "in"])
SOURCES = st.sampled_from(["", ".", "a.spell", "build/spells.json", "spells.json"])
SELECTIONS = st.sampled_from(["", "--level 1", "--caster mira", "--caster mira --caster tom"])
CHOICES = st.lists(
    st.sampled_from([choice for choice, _ in THEIRS.values()]), min_size=1, max_size=2
)
SPELL_OUTPUTS = st.sampled_from(["a.spell", "new.spell", ".", "in", "out"])
REPORTS = st.sampled_from(["report.html", "book.html", "in/book.html", "build/book.html"])


class AnAuthorsFolder(RuleBasedStateMachine):
    """Whatever is run, the author's files stay. Under --force, their bytes stay in a copy."""

    def __init__(self):
        super().__init__()
        self.before = Path.cwd()
        self.folder = tempfile.mkdtemp()
        os.chdir(self.folder)
        casters = (f"[casters.{name}]\nattributes.Knowledge = 3\n" for name in ("mira", "tom"))
        self.theirs = {name: data for name, (_, data) in THEIRS.items()}
        self.theirs |= {f"mira/{name}": data for name, data in self.theirs.items()}
        self.theirs |= {"a.spell": MOTH.encode(), "in/book.html": BOOK.encode()}
        self.theirs |= {"sink.spell": b"# To do\n", "m6spell.toml": "".join(casters).encode()}
        for name, data in self.theirs.items():
            put(name, data)

    def teardown(self):
        os.chdir(self.before)
        shutil.rmtree(self.folder)

    def run(self, line, force):
        typed(f"{line} --force" if force else line)
        for name, data in list(self.theirs.items()):
            if force and Path(name).read_bytes() != data:
                copies = Path().glob(f"{name}*.bak")
                (copy,) = (each for each in copies if each.read_bytes() == data)
                self.theirs[copy.as_posix()] = self.theirs.pop(name)

    @rule(source=SOURCES, to=FOLDERS, formats=CHOICES, selection=SELECTIONS, force=st.booleans())
    def build(self, source, to, formats, selection, force):
        options = f"--format {','.join(formats)} --no-reference-cards --size mini"
        self.run(f"build {source} -o {to} {options} {selection}", force)

    @rule(source=FOLDERS, to=SPELL_OUTPUTS, report=st.none() | REPORTS, force=st.booleans())
    def convert(self, source, to, report, force):
        self.run(f"convert {source} -o {to} {f'--report {report}' if report else ''}", force)

    @rule(line=st.sampled_from(["init", "init in", "fmt", "cast Moth --caster mira", "rest mira"]))
    def another_command(self, line):
        self.run(line, force=False)

    @rule(name=st.sampled_from(list(THEIRS)))
    def the_author_saves_a_file_among_the_outputs(self, name):
        self.theirs[f"build/{name}"] = THEIRS[name][1]
        put(f"build/{name}", THEIRS[name][1])

    @rule(folder=FOLDERS)
    def the_author_deletes_a_cache(self, folder):
        shutil.rmtree(Path(folder, ".m6spell-cache"), ignore_errors=True)

    @invariant()
    def their_files_are_as_they_left_them(self):
        assert [name for name, data in self.theirs.items() if Path(name).read_bytes() != data] == []
        assert list(Path().rglob("*.tmp")) == []


AnAuthorsFolder.TestCase.settings = settings(max_examples=12, stateful_step_count=15)
TestAnAuthorsFolder = AnAuthorsFolder.TestCase
