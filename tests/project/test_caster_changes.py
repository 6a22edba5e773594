"""A caster's day follows them to a new name, and passes to nobody else."""

import json
from pathlib import Path

import pytest

from m6spell import project as ops
from m6spell.model.diagnostics import M6SpellError
from tests.support import all_files, typed

TOML = Path("m6spell.toml")


@pytest.fixture(autouse=True)
def after_a_cast(project):
    assert typed("cast Thistle Volley --caster mira --roll 1,2").exit_code == 0


def do(operation, *arguments, **options):
    return ops.perform([], lambda: operation(ops.load(), *arguments, **options))


def attempts(name):
    return json.loads(typed(f"day --caster '{name}' --json").stdout)["day"]["attempts"]


@pytest.mark.parametrize("name", ["Mira Reed", "MIRA", "Ægir.2"])
def test_a_renamed_caster_keeps_their_day_and_its_history(name):
    TOML.write_text(TOML.read_text().replace("[print]", '[print]\ncaster = "mira"'))
    assert typed(f"rename --caster mira '{name}'").exit_code == 0
    (day,) = Path().glob("*.day.json")
    assert (attempts(name), json.loads(day.read_text())["caster"]) == (1, name)
    assert ops.load_settings().value.print.selection.caster == name
    assert typed(f"cast --undo --caster '{name}'").exit_code == 0
    assert attempts(name) == 0


def test_a_day_played_on_since_a_rename_goes_back_with_its_undo():
    renaming = do(ops.rename_caster, "mira", "ann")
    typed("cast Thistle Volley --caster ann --roll 1,2")
    do(ops.undone, renaming)
    assert (attempts("mira"), Path("ann.day.json").exists()) == (2, False)


def test_a_rename_takes_no_day_that_was_left_under_the_new_name():
    do(ops.add_caster, "tom", "monstrous6:Arcane")
    Path("ann.day.json").write_bytes(Path("mira.day.json").read_bytes())
    typed("rename --caster tom ann")
    assert attempts("ann") == 0


@pytest.mark.parametrize("line", ["nobody ann", "mira TOM", "mira ''", "mira '\x7f'"])
def test_a_rename_that_cannot_be(line):
    do(ops.add_caster, "tom", "ars:cleric")
    before = all_files()
    assert (typed(f"rename --caster {line}").exit_code, all_files()) == (1, before)


def test_a_removed_casters_day_comes_back_only_with_an_undo():
    before = all_files()
    do(ops.undone, do(ops.remove_caster, "mira"))
    assert all_files() == before
    do(ops.remove_caster, "mira")
    assert not Path("mira.day.json").exists()


def test_a_new_caster_is_rested_though_their_namesake_was_removed_by_hand():
    TOML.write_text("")
    do(ops.add_caster, "Mira", "monstrous6:Divine")
    assert attempts("Mira") == 0


def test_the_partys_rest_ends_the_day_of_a_caster_who_was_removed_by_hand():
    with_mira = TOML.read_text()
    TOML.write_text(with_mira.replace("casters.mira", "casters.ann"))
    Path("torn.day.json").write_text("{")
    assert typed("rest --all").exit_code == 0
    TOML.write_text(with_mira)
    assert (attempts("mira"), Path("torn.day.json").read_text()) == (0, "{")
    assert typed("cast --undo --caster mira").exit_code == 0
    assert attempts("mira") == 1


def test_a_day_follows_a_rename_that_is_typed_in_the_settings():
    old = TOML.read_text()
    do(ops.save_text, TOML, old, old.replace("casters.mira", "casters.ann"))
    assert (attempts("ann"), Path("mira.day.json").exists()) == (1, False)


def test_a_slip_in_the_settings_and_its_mending_cost_nobody_their_day():
    sound = TOML.read_text()
    broken = sound.replace("[casters.mira]", "[casters.mira")
    do(ops.save_text, TOML, sound, broken)
    do(ops.save_text, TOML, broken, sound)
    assert attempts("mira") == 1


def test_unticking_every_spell_keeps_the_comments_in_the_list():
    TOML.write_text(TOML.read_text() + 'spells = [\n  "Thistle Volley",  # a gift\n  "Gone",\n]\n')
    do(ops.forget_listed, "mira", "gone")
    do(ops.set_known, "mira", ops.load().grimoire.spells, False)
    assert "# a gift" in TOML.read_text()
    assert ops.load_settings().value.casters["mira"].spells == ()


def test_a_setting_that_was_changed_elsewhere_is_not_replaced():
    keys = ("print", "paper")
    with pytest.raises(M6SpellError, match="changed elsewhere"):
        do(ops.set_settings, {keys: "card"}, "changing paper", was={keys: "a4"})


def test_a_day_is_changed_only_as_it_was_seen():
    caster = ops.load_settings().value.casters["mira"]
    typed("cast Thistle Volley --caster mira --roll 1,2")
    seen = ops.day_version([], caster)
    ops.play([], lambda: ops.take_back([], caster, seen))
    with pytest.raises(M6SpellError, match="has changed"):
        ops.play([], lambda: ops.take_back([], caster, seen))
    assert attempts("mira") == 1
