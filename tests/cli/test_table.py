"""Results, repeats and tables in play, and looking back over the day."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from m6spell import project
from m6spell.model.diagnostics import M6SpellError
from m6spell.rules.casting import choose
from tests.rules.table import SPELLS, grimoire_under, lay_table
from tests.support import ROOT, typed

MORE = """
spell Bolt
  level: 1
  arts: Creo Aquam
  save: Might, half
  effect surge: 1d6 cold
  effect reach: 10 feet per skill
  > A rope of seawater deals {surge} damage within {reach}.
  result +3
    effect surge: 2d6 cold
  result +5
    effect surge: 4d6 cold
    save: none
    > A wave deals {surge} damage.
  result fumble
    > You cough.

spell Wisp
  level: 0
  arts: Creo Ignem
  effect darts: 3, +1 per spell level
  effect heat per dart: 1d6+1 fire
  > Each of {darts} darts deals {heat per dart}, and then:
  >
  > | d6 | Hue | d6 | Hue |
  > |---|---|---|---|
  > | 1-2 | red | 5 | blue |
  > | 3-4 | *green* | 6 | {darts} hues |
  result doubles
    effect singe: 1d3
    > You take {singe}.
  result drain
    > Your hair greys.
"""
CASTERS = """
[casters.mira]
attributes = { Knowledge = 3 }
skills = { Arcane = 2 }

[casters.oswin]
role = "mage"
attributes = { Intelligence = "d8" }
skills = { Ars = "d6", Morph = "d6" }
"""


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_table(tmp_path, CASTERS, SPELLS + MORE))


def data(line):
    result = typed(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_worked_odds():
    chances = {"fumble": "1/36", "failure": "7/18", "success": "5/12", "+3": "5/36", "+5": "1/36"}
    found = data("odds Bolt --attribute 3 --skill 2")
    assert found["results"] == [{"name": name, "chance": each} for name, each in chances.items()]
    assert [each["mean"] for each in found["result_effects"]["+3"]] == [7, 20]
    assert re.search(r"\+3 +surge: 2d6 cold +7.0 +1.0", typed("odds Bolt --caster mira").stdout)
    assert "results" not in data("odds Glow --caster mira")


@pytest.mark.parametrize(
    ("flags", "result", "amounts"),
    [
        ("--roll 1,1 --bonus 20", "fumble", []),
        ("--roll 1,2", "failure", []),
        ("--roll 6,3", "success", ["1d6", "20"]),
        ("--roll 6,4", "+3", ["2d6", "20"]),
        ("--roll 6,4 --bonus 2", "+5", ["4d6"]),
        ("--roll 6,6 --bonus -9", "success", ["1d6", "20"]),
    ],
)
def test_a_cast_rolls_the_effects_of_its_own_result(flags, result, amounts):
    cast = data(f"cast Bolt --caster mira {flags}")
    assert (cast["result"], [each["amount"] for each in cast["effects"]]) == (result, amounts)
    assert cast["save_difficulty"] == 13


def test_a_result_is_told_with_what_it_changes():
    lines = typed("cast Bolt --caster mira --roll 6,5 --bonus 1").stdout.splitlines()
    assert lines[2:6] == [
        "Rolled 6 + 5 + Knowledge 3 + Arcane 2 + bonus 1 = 17 against 12: succeeds.",
        "Result +5:",
        "  A wave deals 4d6 cold damage.",
        "  save: none",
    ]


def test_doubles_and_drain_come_beside_the_outcome_in_their_own_system():
    cast = data("cast Wisp --caster mira --roll 2,2 --pay")
    assert (cast["result"], cast["also"]["result"]) == ("failure", "doubles")
    assert [each["name"] for each in cast["also"]["effects"]] == ["singe"]
    assert "also" not in data("cast Wisp --caster oswin --roll 2,2 --drain-roll 6,6")
    cast = data("cast Wisp --caster oswin --roll 1,1 --bonus 1 --drain-roll 1,1")
    assert (cast["result"], cast["also"]["text"]) == ("success", "Your hair greys.")


def test_repeats_and_tables_are_rolled():
    rows = dict(enumerate(["red", "red", "green", "green", "blue", "4 hues"], 1))
    seen = set()
    for seed in range(6):
        line = f"cast Wisp --caster oswin --level 1 --bonus 20 --seed {seed}"
        cast = data(line)
        darts, (table,) = cast["effects"][1:], cast["tables"]
        assert [each["repeat"] for each in darts] == [1, 2, 3, 4]
        assert table["row"] == rows[table["total"]]
        seen.add(table["row"])
    said = typed(line).stdout
    assert f": {sum(each['total'] for each in darts)} fire in all" in said
    assert f"d6 table, rolled {table['total']}: {table['row']}" in said
    assert len(seen) > 1
    assert re.search(r"1d6\+1 fire, × 3 +13.5", typed("odds Wisp --caster mira").stdout)


casts = st.tuples(st.integers(0, 200), st.sampled_from([None, True, False]))


@settings(max_examples=25, suppress_health_check=["function_scoped_fixture", "too_slow"])
@given(st.sampled_from(["mira", "oswin"]), st.lists(casts | st.none(), min_size=1, max_size=8))
def test_undo_restores_each_day_in_turn(name, steps):
    grimoire = grimoire_under(CASTERS, MORE)
    caster = grimoire.settings.casters[name]
    form, file = choose(grimoire, caster, "Wisp").form, Path(f"{name}.day.json")
    file.unlink(missing_ok=True)
    project.apply(
        project.cast([], grimoire.settings, caster, form, project.Order(seed=1, pay=True))
    )
    saved = [file.read_bytes()]
    for step in steps:
        try:
            if step is None:
                project.apply(project.take_rest([], caster))
            else:
                order = project.Order(seed=step[0], pay=step[1])
                project.apply(project.cast([], grimoire.settings, caster, form, order))
        except M6SpellError:
            assert file.read_bytes() == saved[-1]
        if file.read_bytes() != saved[-1]:
            saved.append(file.read_bytes())
    for earlier in saved[-2::-1]:
        project.apply(project.take_back([], caster))
        assert file.read_bytes() == earlier
    assert project.take_back([], caster).value.data["day"]["attempts"] == 0


def test_a_day_from_before_undo_existed_is_played_on_and_restored():
    Path("mira.day.json").write_bytes((ROOT / "tests/stored/format1/day.json").read_bytes())
    before = data("day mira")
    assert "nothing-to-undo" in typed("cast --caster mira --undo").stderr
    assert data("rest mira")["day"]["attempts"] == 0
    assert data("cast --caster mira --undo")["undone"] == "rest"
    assert data("day mira") == before


def test_one_undo_takes_back_a_cast_and_the_settling_of_its_doubles():
    data("cast Bolt --caster mira --roll 3,3")
    data("cast --caster mira --pay")
    assert data("cast --caster mira --undo")["day"] == data("rest oswin")["day"]


@pytest.mark.parametrize(
    "line", ["cast Bolt --caster mira --undo", "cast --caster mira --undo --pay", "rest mira --all"]
)
def test_flags_that_contradict(line):
    assert typed(line).exit_code == 2


def test_the_partys_day_and_rest():
    data("cast Bolt --caster mira --roll 6,4")
    data("cast Bolt --caster oswin --roll 1,2 --drain-roll 1,2")
    assert typed("day").stdout.splitlines() == [
        "mira: 1 attempt. Next difficulty: 12 + level.",
        "  Bolt: succeeds (+3)",
        "oswin: 1 attempt, 2 Wounds (10 of 12 life left).",
        "  Bolt: fails",
    ]
    data("rest --all")
    assert [(each["day"]["attempts"], each["casts"]) for each in data("day")["casters"]] == [
        (0, [])
    ] * 2


@pytest.mark.parametrize("history", [1, [1], [{"did": "cast", "note": "x", "before": {}}]])
def test_a_damaged_history_stops_everyones_rest(history):
    data("cast Bolt --caster mira --roll 6,4")
    day = json.loads(Path("mira.day.json").read_text())
    Path("oswin.day.json").write_text(json.dumps(day | {"history": history}))
    assert "damaged-day" in typed("rest --all").stderr
    assert data("day mira")["day"]["attempts"] == 1


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("SEAWATER cold", ["Bolt"]),
        ("water", []),
        ("índer", ["Cinder"]),
        ('"a wall"', ["Rime"]),
        ("cough", ["Bolt"]),
        ("wi", ["Wisp", "Still", "Bolt", "Cinder"]),
    ],
)
def test_searching(query, names):
    rows = typed(f"list --search '{query}'").stdout.splitlines()[2:]
    assert [row.split()[0] for row in rows] == names
