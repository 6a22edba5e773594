"""The tool that scores real collections, on a collection of two spells."""

import subprocess

import pytest
from click.testing import CliRunner

from tools import commits, corpus, spell_changes
from tools.scoring import Score

BOOK = """\
Name,Level,Range,Duration,Description
Bog Sink,2,50 feet,1 turn,The ground swallows one creature.
Reed Pipe,1,Touch,1 hour,A reed whistles whenever strangers approach.
"""


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def measure(tmp_path, cache, monkeypatch):
    (tmp_path / "fens/input").mkdir(parents=True)
    (tmp_path / "fens/input/spells.csv").write_text(BOOK)
    (tmp_path / "fens/key.tsv").write_text("name\tlevel\nBog Sink\t2\nReed Pipe\t1\n")
    (tmp_path / "targets.tsv").write_text("corpus\treviews\treference\nfens\t\t\nunread\t\t\n")
    (tmp_path / "figures.tsv").write_text("corpus\tright\nfens\t100.0\n")
    monkeypatch.setattr(corpus, "RECORDED", tmp_path / "figures.tsv")
    monkeypatch.setattr(corpus, "CACHE", cache)
    return lambda *flags: CliRunner().invoke(
        corpus.main, [str(tmp_path), *map(str, flags)], catch_exceptions=False
    )


def test_a_figure_that_falls_fails_until_it_is_recorded(measure, tmp_path):
    assert measure().exit_code == 0
    (tmp_path / "fens/input/spells.csv").write_text(BOOK.replace("Sink,2", "Sink,3"))
    result = measure()
    assert result.exit_code == 1
    assert "right 50.0% of 2 (was 100.0)" in result.output
    assert "WORSE right: Bog Sink" in result.output
    assert measure("--record").exit_code == 0
    assert measure().exit_code == 0


def test_a_change_since_a_commit_is_shown(measure, tmp_path, monkeypatch):
    checkout = commits.copy_code(None, tmp_path / "checkout")
    monkeypatch.setattr(commits, "ROOT", checkout)
    main = checkout / "m6spell/cli/__init__.py"
    original = main.read_bytes()
    # The commit is of an m6spell that writes one word differently.
    main.write_bytes(
        original
        + b"import atexit, pathlib\n"
        + b"file = pathlib.Path('all.spell')\n"
        + b"atexit.register(lambda: file.write_text(file.read_text().replace('ground', 'mud')))\n"
    )
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ("init -q", "add .", "commit -q --no-gpg-sign -m Start"):
        subprocess.run([*git, *command.split()], cwd=checkout, check=True)
    main.write_bytes(original)
    result = measure("--against", "HEAD", "--out", tmp_path / "kept")
    assert "fens: 1 changed, 0 added, 0 removed" in result.output
    assert "Bog Sink  (fens)\n     > The [-mud-]{+ground+} swallows" in result.output
    assert "The mud" in (tmp_path / "kept/old/fens.spell").read_text()
    assert "The ground" in (tmp_path / "kept/new/fens.spell").read_text()


@pytest.mark.parametrize(
    ("figure", "missed", "is_worse"),
    [("strays", 1, False), ("strays", 2, True), ("reviews", 3, False), ("reviews", 4, True)],
)
def test_counts_may_not_rise_but_reviews_may_up_to_their_target(figure, missed, is_worse):
    now = Score()
    for number in range(10):
        now.mark(figure, f"Spell {number}", passed=number >= missed)
    worse = corpus.worse_figures(now, {figure: "1"}, {"reviews": "30"})
    assert list(worse) == [figure] * is_worse


def test_a_change_that_recurs_is_shown_once():
    old = "spell Ash\n  range: self\nspell Elm\n  range: self\n  > Grows.\nspell Oak\n"
    new = "spell Ash\n  range: you\nspell Elm\n  range: you\n  save: Will\n  > Grows.\nspell Yew\n"
    assert list(spell_changes.report({"trees": (old, new)}, context=4)) == [
        "trees: 2 changed, 1 added, 1 removed",
        "    added: Yew",
        "    removed: Oak",
        "\n2 × Ash, Elm  (trees)",
        "     range: [-self-]{+you+}",
        "\nElm  (trees)",
        "  +  save: Will",
    ]
