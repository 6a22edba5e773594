"""The examples of docs/write.md, as one project."""

import re
from pathlib import Path

from m6spell.project import load
from m6spell.rules import ars
from m6spell.rules.design import design_of
from tests.support import ROOT, typed

GUIDE = (ROOT / "docs" / "write.md").read_text(encoding="utf-8")


def test_its_spells_are_clean_and_its_commands_and_figures_hold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, source in enumerate(re.findall(r"```spell\n(.*?)```", GUIDE, re.DOTALL)):
        Path(f"{number}.spell").write_text(source, encoding="utf-8")
    project = load()
    assert project.diagnostics == ()
    for command in ("fmt --check", *re.findall(r"`m6spell ([^`]+)`", GUIDE)):
        assert typed(command).exit_code == 0, command
    ember = project.grimoire.find("Ember")
    for form in (ember, *ember.tiers):
        figures = rf"{design_of(form).ars_level}, (which is )?level {form.level}"
        assert re.search(
            rf"{form.name} is .*{figures} and difficulty {ars.difficulty(form)}", GUIDE
        )
