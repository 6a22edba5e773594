import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from m6spell.model.diagnostics import M6SpellError
from m6spell.model.grimoire import name_key
from m6spell.model.source import Source
from m6spell.project.days import day_file_name
from m6spell.rules.day import Choice, Day
from m6spell.rules.day_file import read_day_and_history
from tests.support import ROOT

# Never change this file: players have ones like it, and every release must open them.
FORMAT_1 = (ROOT / "tests/stored/format1/day.json").read_text(encoding="utf-8")


def code_for(text):
    with pytest.raises(M6SpellError) as refused:
        read_day_and_history(Source("jo.day.json", text))
    return refused.value.diagnostics[0].code


def test_format_1_opens():
    day = Day(4, {"Presence": 1}, ("Arcane",), Choice("Divine", "Presence"), 2)
    assert read_day_and_history(Source("jo.day.json", FORMAT_1))[0] == day


def test_a_later_format_is_not_called_damaged():
    assert code_for('{"format": 2}') == "newer-day"


@pytest.mark.parametrize(
    "text",
    ["", FORMAT_1[:60], "[]", "{}", '{"format": 1}', "[" * 100_000, "9" * 5000],
    ids=lambda text: text[:15],
)
def test_damaged_files(text):
    assert code_for(text) == "damaged-day"


@pytest.mark.parametrize("value", [-1, 1.5, True, "x", [1], ["\ud800"], {"magic": "x"}])
@pytest.mark.parametrize("key", sorted(json.loads(FORMAT_1).keys() - {"caster"}))
def test_damaged_values(key, value):
    assert code_for(json.dumps(json.loads(FORMAT_1) | {key: value})) == "damaged-day"


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Mira", "mira.day.json"),
        ("Old Tom", "old-tom+98568822.day.json"),
        ("con", "con+1143da2b.day.json"),
    ],
)
def test_file_names_never_change(name, file):
    assert day_file_name(name) == file


@given(st.text(), st.text())
def test_any_name_makes_a_safe_file_name_of_its_own(name, other):
    assert re.fullmatch(r"[a-z0-9_][a-z0-9_+-]{0,50}\.day\.json", day_file_name(name))
    assert (day_file_name(name) == day_file_name(other)) == (name_key(name) == name_key(other))
