import json

import pytest

from tests.rules.table import CASTERS, lay_table
from tests.support import run

ARS = "--system ars --technique d10 --form d8 --form d6 --attribute d8"


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_table(tmp_path))


def odds(flags, spell=None):
    result = run("odds", *filter(None, [spell]), *flags.split(), "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("attribute", "skill", "level", "attempt", "figures"),
    [
        (3, 2, 1, 1, [12, "7/12", 13]),
        (3, 2, 3, 2, [15, "1/6", 13]),
        (6, 6, 0, 1, [11, "35/36", 20]),
        (1, 0, 9, 1, [20, "1/36", 9]),
    ],
)
def test_worked_monstrous6_figures(attribute, skill, level, attempt, figures):
    data = odds(f"--attribute {attribute} --skill {skill} --level {level} --attempt {attempt}")
    assert [data["difficulty"], data["success"], data["save_difficulty"]] == figures


def test_the_worked_day():
    assert odds("--attribute 3 --skill 2 --level 1 --tries 3")["expected_successes"] == "1579/1296"


@pytest.mark.parametrize(
    ("flags", "figures"),
    [
        (f"{ARS} --difficulty 7", [7, "3/4", "5/16", "35/48"]),
        (f"{ARS} --difficulty 7 --wild", [11, "7/20", "19/24", "77/24"]),
        (f"{ARS} --difficulty hard --ley 1", [11, "31/45", "7/18", "10/9"]),
        ("--technique d4 --form d12 --attribute d10 --level 3", [9, "13/24", "11/20", "37/20"]),
    ],
)
def test_worked_ars_figures(flags, figures):
    data = odds(flags)
    assert [data[key] for key in ("difficulty", "success", "wounded", "mean_wounds")] == figures


def test_flags_need_no_project(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("empty"))
    assert odds("--attribute 3 --skill 2")["success"] == "7/12"


def test_house_rules_apply(tmp_path):
    rules = '[ars]\nwild = 2\nley_die = "d4"\nwounds = 3\n[monstrous6]\nminimum_roll = 3\n'
    lay_table(tmp_path, rules + CASTERS)
    data = odds(f"{ARS} --difficulty 99 --wild --ley 2")
    assert (data["difficulty"], data["mean_wounds"]) == (101, "3")
    assert data["casting_dice"] == [10, 6, 4, 4]
    assert odds("--caster mira", "Spark")["effects"][0]["mean"] == 3.5


def test_a_spell_lists_each_level_and_tier_with_its_mean_damage():
    rows = odds("--caster mira", "Cinder Lance")["castings"]
    assert [row["level"] for row in rows] == [2, 3, 4, 5, 6, 7, 8, 9, 0]
    assert [each["success"] for each in rows[1]["outlook"][:3]] == ["5/18", "1/6", "1/12"]
    assert rows[1]["effects"] == [{"name": "burn", "amount": "4d6", "unit": "fire", "mean": 14}]
    assert rows[-1]["effects"][0]["mean"] == pytest.approx(16 / 6)  # 1d6-1, and at least 1


def test_flags_can_stand_in_for_the_caster_of_a_spell():
    assert odds("--attribute 3 --skill 2", "Mend")["effects"][0]["amount"] == "1d6+3"
    assert odds(ARS, "Still the Wind")["success"] == "3/4"


def test_ars_tiers_off_and_on_a_ley_line():
    _, storm = odds("--caster oswin", "Still the Wind")["castings"]
    assert (storm["off_ley"]["success"], storm["on_ley"]["success"]) == ("7/20", "31/45")
    assert odds("--caster oswin --wild --arts ReAuVi --difficulty 7")["mean_wounds"] == "77/24"


def test_a_caster_alone_lists_what_they_can_cast():
    spells = [row["spell"] for row in odds("--caster mira")["castings"]]
    assert spells == ["Glow", "Rime Wall", "Cinder Lance"]
    assert "Confetti" not in run("odds", "--caster", "oswin").stdout


def test_the_saved_day_counts(tmp_path):
    run("cast", "Glow", "--caster", "mira", "--roll", "2,2")
    saved = (tmp_path / "mira.day.json").read_bytes()
    data = odds("--caster mira", "Glow")
    assert (data["attempt"], data["attribute"], data["success"]) == (2, 2, "5/18")
    assert "suppose that those doubles are paid for" in run("odds", "--caster", "mira").stdout
    assert odds("--caster mira --attempt 1", "Glow")["difficulty"] == 12
    assert (tmp_path / "mira.day.json").read_bytes() == saved


def test_a_locked_out_spell_shows_the_odds_after_a_rest():
    run("cast", "Rime Wall", "--caster", "jo", "--roll", "2,2", "--no-pay")
    data = odds("--caster jo", "Rime Wall")
    assert (data["after_rest"], data["attempt"]) == (True, 1)
    chances = {row["spell"]: row["success"] for row in odds("--caster jo")["castings"]}
    assert (chances["Rime Wall"], chances["Mend"]) == ("0", "5/18")


def words(*args):
    return [" ".join(line.split()) for line in run("odds", *args).stdout.splitlines()]


def test_monstrous6_tables():
    lines = words("Cinder Lance", "--caster", "mira")
    assert "1 13 8+ 42% ██████████ 0.42" in lines
    assert "Spark 0 72% 58% 42% 28% 17% 8% 2.04" in lines
    assert "Cinder Lance 3 burn: 4d6 fire 14.0 3.9" in lines


def test_ars_tables():
    lines = words("Still the Wind", "--caster", "oswin")
    on_ley = lines.index("On 1 ley line")
    assert "Still the Wind 2 7 75% █████████ 31% 0.73 0%" in lines[:on_ley]
    assert "Calm the Storm 5 11 69% ████████▎ 39% 1.11 0%" in lines[on_ley:]


def test_a_spell_that_is_not_known_still_has_odds():
    assert "Still the Wind is not among mira's spells." in words(
        "Still the Wind", "--caster", "mira"
    )


def test_names_stay_text(tmp_path):
    lay_table(tmp_path, spells="spell [red]Zap[/]\nlevel: 1\neffect x: 1d6\n> {x}\n")
    assert "[red]Zap[/] 1 x: 1d6 3.5 1.0" in words("--caster", "jo")


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("", 2, "--attribute 3 --skill 2"),
        ("--system ars", 2, "--technique d10"),
        ("--attribute 0", 2, "too low"),
        ("--attribute three", 2, "whole number"),
        ("--attribute 3 --wild", 2, "--wild is not for the Monstrous6 rules"),
        ("--attribute d7 --technique d6 --form d6", 2, "not one of the Ars dice"),
        (f"{ARS} --difficulty hrad", 2, "did you mean Hard?"),
        ("--caster mira --skill 2", 2, "do not go together"),
        ("--caster mira --system ars", 1, "leave out --system ars"),
        ("--caster mria", 1, "did you mean mira?"),
        ("Mend --caster mira", 1, "needs Presence"),
        ("Confetti --caster oswin", 1, "has no Arts"),
    ],
)
def test_questions_with_no_answer(flags, status, message):
    result = run("odds", *flags.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
