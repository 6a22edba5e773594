import json
import shlex
from pathlib import Path

import click
import pytest

from m6spell.cli.play import teller
from tests.rules.table import CASTERS, SPELLS, lay_table
from tests.support import run

LANCE = '"Cinder Lance" --caster mira'
WIND = '"Still the Wind" --caster oswin'


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_table(tmp_path))


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(teller, "has_terminal", lambda: True)


def cast(line, input=None):
    return run("cast", *shlex.split(line), input=input)


def data(line, *keys):
    result = cast(f"{line} --json")
    assert result.exit_code == 0, result.output
    return [json.loads(result.stdout)[key] for key in keys]


def day(name="mira"):
    return json.loads(Path(f"{name}.day.json").read_text(encoding="utf-8"))


def files():
    return {path: path.read_bytes() for path in Path().iterdir()}


def test_the_worked_cast():
    keys = ("difficulty", "total", "succeeded", "doubles", "save_difficulty", "effects")
    assert data(f"{LANCE} --roll 3,3", *keys) == [13, 11, False, True, 13, []]


def test_the_working_is_shown():
    assert cast(f"{LANCE} --roll 3,3 --pay").stdout.splitlines() == [
        "mira casts Cinder Lance with 2d6 + Knowledge 3 + Arcane 2.",
        "Difficulty: 10 + level 2 + attempt 1 = 13.",
        "Rolled 3 + 3 + Knowledge 3 + Arcane 2 = 11 against 13: fails. Doubles.",
        "mira pays 1 Knowledge.",
        "Today: 1 attempt, Knowledge 2 of 3.",
    ]


def test_a_success_rolls_the_effects_at_the_level_cast():
    ((burn,),) = data(f"{LANCE} --level 4 --roll 6,5", "effects")
    assert (burn["amount"], len(burn["dice"]), burn["total"]) == ("5d6", 5, sum(burn["dice"]))
    shown = cast(f"{LANCE} --level 9 --roll 6,6 --pay").stdout
    assert "succeeds on a natural 12" in shown
    assert "save: Dexterity for half, difficulty 13" in shown


def test_the_minimum_roll_is_a_setting(tmp_path):
    lay_table(tmp_path, "monstrous6.minimum_roll = 9\n" + CASTERS)
    assert "9 fire (the minimum roll)" in cast(f"{LANCE} --tier spark --roll 6,5").stdout


def test_a_seed_repeats_a_cast():
    first = cast(f"{LANCE} --seed 5 --pay").stdout
    run("rest", "--caster", "mira")
    assert "rolled" in first
    assert cast(f"{LANCE} --seed 5 --pay").stdout == first


@pytest.mark.parametrize(
    ("line", "spell", "level"),
    [
        (f"{LANCE} --tier SPARK", "Spark", 0),
        ("spark --caster MIRA --level 1", "Spark", 1),
        ("cinder-lance --caster mira", "Cinder Lance", 2),
        ("Mend --caster jo --reverse", "Rend", 1),
        ("Glow --caster jo --magic divine", "Glow", 2),
    ],
)
def test_ways_to_name_a_casting(line, spell, level):
    assert data(line, "spell", "level") == [spell, level]


def test_of_two_spells_with_one_name_the_casters_own_is_cast(tmp_path):
    spells = "spell Glow\nlevel: 1\nsource: A\n> a\nspell Glow\nlevel: 4\nsource: B\n> b\n"
    lay_table(tmp_path, CASTERS.replace('"Glow"', '"glow-b"'), spells)
    assert data("Glow --caster mira", "level") == [4]
    assert "glow-a or glow-b" in cast("Glow --caster jo").stderr


def test_a_paid_point_lowers_other_magic_and_amounts():
    cast("Confetti --caster jo --roll 2,2 --pay")
    total, save, (life,) = data(
        "Mend --caster jo --roll 6,5", "total", "save_difficulty", "effects"
    )
    assert (total, save, life["amount"]) == (14, 11, "1d6+2")


def test_a_lock_out_leaves_a_spells_other_kind_of_magic():
    cast("Glow --caster jo --magic Arcane --roll 2,2 --no-pay")
    assert data("Glow --caster jo --roll 1,2", "magic", "level") == ["Divine", 2]
    assert "no more Arcane magic" in cast('"Rime Wall" --caster jo').stderr


def test_doubles_at_1_force_the_lock_out(terminal):
    cast('"Rime Wall" --caster jo --roll 1,1 --pay')
    assert "no Knowledge to spare" in cast('"Rime Wall" --caster jo --roll 1,1').stdout
    assert (day("jo")["paid"], day("jo")["locked_out"]) == ({"Knowledge": 1}, ["Arcane"])


def test_with_no_terminal_the_choice_stays_open():
    cast(f"{LANCE} --roll 3,3")
    before = files()
    assert "--pay" in cast(f"{LANCE} --roll 1,2").stderr
    assert "nothing was saved" in cast(f"{LANCE} --roll 1,2 --no-pay").stderr
    assert files() == before
    assert data(f"{LANCE} --roll 1,2 --pay", "difficulty", "total") == [14, 7]
    assert day()["open_choice"] is None


def test_an_open_choice_can_be_settled_by_itself():
    cast(f"{LANCE} --roll 3,3")
    assert cast("--caster mira --no-pay").exit_code == 0
    assert (day()["attempts"], day()["locked_out"]) == (1, ["Arcane"])


@pytest.mark.parametrize(("answer", "paid", "locked"), [("y", 1, []), ("n", None, ["Arcane"])])
def test_a_terminal_asks(terminal, answer, paid, locked):
    result = cast(f"{LANCE} --roll 3,3 --json", input=answer)
    assert "fails. Doubles.\nPay 1 Knowledge" in result.stderr
    assert (day()["paid"].get("Knowledge"), day()["locked_out"]) == (paid, locked)


def test_an_interrupted_question_saves_nothing(terminal, monkeypatch):
    def interrupt(*args, **options):
        raise click.Abort

    cast(f"{LANCE} --roll 1,2")
    before = files()
    monkeypatch.setattr(click, "confirm", interrupt)
    result = cast(f"{LANCE} --roll 3,3")
    assert (result.exit_code, files()) == (1, before)
    assert "Nothing was saved" in result.stderr


def test_an_interrupted_save_leaves_the_day_whole(monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    cast(f"{LANCE} --roll 1,2")
    before = files()
    monkeypatch.setattr("os.fsync", interrupt)
    assert (cast(f"{LANCE} --roll 1,2").exit_code, files()) == (1, before)


def test_a_day_changed_during_the_question_is_kept(terminal, monkeypatch):
    cast(f"{LANCE} --roll 1,2")
    changed = json.dumps(day() | {"attempts": 7}).encode()
    monkeypatch.setattr(
        click, "confirm", lambda *_, **__: Path("mira.day.json").write_bytes(changed)
    )
    assert "day-changed" in cast(f"{LANCE} --roll 3,3").stderr
    assert day()["attempts"] == 7


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("Mend --caster mira", 1, "mira does not know Mend"),
        ("Glow --caster hilde", 1, "has not been granted Glow"),
        ("Gloww --caster mira", 1, "did you mean Glow?"),
        (f"{LANCE} --level 1", 1, 'use --tier "Spark"'),
        (f"{WIND} --level 1", 1, "its lowest level is 2"),
        (f"{LANCE} --tier Sprak", 1, "did you mean Spark?"),
        (f"{LANCE} --reverse", 1, "no reversed form"),
        (f"{LANCE} --magic Divine", 1, "it is Arcane magic"),
        (f"{LANCE} --ley 1", 1, "leave out --ley"),
        (f"{WIND} --no-pay", 1, "leave out --no-pay"),
        ("--caster mira --pay", 1, "no doubles to settle"),
        ("--caster hilde --wild --arts CrCo --difficulty 3", 1, "only a mage"),
        ("--caster mira", 2, "Name a spell"),
        ("--caster oswin --wild --arts ReAu", 2, "--base 5 or --difficulty 7"),
        ("--caster oswin --wild --arts Rego --difficulty 3", 2, "no Form"),
        (f"{LANCE} --level 3 --tier Spark", 2, "do not go together"),
        (f"{LANCE} --roll 1,2 --seed 0", 2, "do not go together"),
        (f"{LANCE} --roll 7,1", 2, "a d6 cannot show 7"),
        (f"{LANCE} --roll 8", 2, "give 2 numbers"),
        (f"{LANCE} --roll 2d6", 2, "such as 3,5"),
        (f"{WIND} --roll 4,7", 2, "d10 + d6, so give 2 numbers in that order"),
        (f"{WIND} --ley 1 --drain-roll 1,2", 2, "d6 + d8 + d6"),
    ],
)
def test_a_refused_cast_says_why_and_changes_nothing(line, status, message):
    cast(f"{LANCE} --roll 1,2")
    before = files()
    result = cast(line)
    assert (result.exit_code, result.stdout, files()) == (status, "", before)
    assert message in result.stderr


@pytest.mark.parametrize("command", ["cast Glow", "rest", "odds"])
@pytest.mark.parametrize(
    ("content", "message"),
    [(b'{"format": 1, "att', "damaged"), (b"\0" * 99, "damaged"), (b'{"format": 2}', "newer")],
)
def test_an_unreadable_day_is_not_overwritten(command, content, message):
    Path("mira.day.json").write_bytes(content)
    result = run(*command.split(), "--caster", "mira")
    assert (result.exit_code, Path("mira.day.json").read_bytes()) == (1, content)
    assert f"error[{message}-day]" in result.stderr


def test_a_day_outlives_changed_settings(tmp_path):
    cast(f"{LANCE} --roll 3,3 --pay")
    cast(f"{LANCE} --roll 3,3")
    lay_table(tmp_path, CASTERS.replace("Knowledge = 3", "knowledge = 5"))
    assert data(f"{LANCE} --roll 2,2 --pay", "attribute") == [3]
    lay_table(tmp_path, CASTERS.replace("Knowledge = 3", "Knowledge = 2"))
    assert data(f"{LANCE} --roll 1,2", "attribute", "attempt") == [1, 4]


def test_drain_is_rolled_whatever_the_casting_did():
    assert cast(f"{WIND} --roll 7,4 --drain-roll 2,5").stdout.splitlines()[3:5] == [
        "Casting, d10 + d6: 7 + 4 = 11 against 7: succeeds.",
        "Drain, d6 + d8: 2 + 5 = 7 against 7: no Wounds.",
    ]
    assert data(f"{WIND} --roll 3,4 --drain-roll 2,2", "succeeded", "wounds") == [True, 3]
    assert data(f"{WIND} --roll 3,3 --drain-roll 1,1", "succeeded", "wounds") == [False, 5]
    assert day("oswin")["wounds"] == 8


def test_a_cleric_rolls_willpower_and_both_dice_of_a_high_step():
    shown = cast("Mend --caster hilde --roll 12,2,6 --drain-roll 6,10").stdout
    assert "Casting, d12 + d2 + d6" in shown
    assert "Drain, d6 + d10" in shown


def test_wild_casting_on_a_nexus_needs_no_spell_file():
    Path("spells.spell").unlink()
    line = '--wild --arts "Rego Auram" --difficulty 7 --caster oswin --ley 2'
    rolls = "--roll 1,8,1,1 --drain-roll 8,1,1,1"
    assert data(f"{line} {rolls}", "difficulty", "succeeded", "wounds") == [11, True, 0]


def test_a_rest_restores_everything():
    cast(f"{LANCE} --roll 3,3 --pay")
    cast(f"{LANCE} --roll 3,3 --no-pay")
    cast(f"{WIND} --drain-roll 1,1")
    assert "locked out of Arcane" in run("rest", "--caster", "mira").stdout
    assert day("oswin")["wounds"] == 5
    run("rest", "--caster", "oswin")
    assert day("oswin")["wounds"] == 0
    assert data(f"{LANCE} --roll 1,2", "difficulty", "total", "save_difficulty") == [13, 8, 13]


def test_the_day_is_kept_beside_the_settings_whatever_the_name(tmp_path):
    other = tmp_path / "other"
    (other / "more").mkdir(parents=True)
    (other / "m6spell.toml").write_text(CASTERS.replace(".jo]", '."../Zoë"]'), encoding="utf-8")
    (other / "more" / "all.spell").write_text(SPELLS, encoding="utf-8")
    assert cast("Glow --caster ../zoë --project other/more").exit_code == 0
    assert [path.parent for path in tmp_path.glob("**/*.day.json")] == [other]
