from pathlib import Path

import pytest

from m6spell.project import load
from tests.support import run


def hints(*spells):
    text = "".join(f"spell Moth {at}\nlevel: 1\n{each}\n" for at, each in enumerate(spells))
    Path("spells.spell").write_text(text)
    assert run("check", "--strict").exit_code == 0
    return [each.hint for each in load().diagnostics]


@pytest.mark.parametrize(
    ("unit", "meant"),
    [("frie", "fire"), ("Posion damage", "poison"), ("lightening", "lightning")],
)
def test_a_near_miss_for_a_damage_type(project, unit, meant):
    assert hints(f"effect harm: 2d6 {unit}\n> {{harm}}") == [f"did you mean {meant}?"]


def test_invented_types_and_other_units_pass(project):
    units = "fire Fire mire gold mice holly potion potions poisons magic electric glitter".split()
    assert hints(*(f"effect harm: 2d6 {unit}\n> {{harm}}" for unit in units)) == []


def test_classes_of_another_kind_of_magic_get_one_notice(project):
    assert hints("classes: priest\n> Go.", "classes: druid\n> Go.") == [
        "if so, write magic: Divine"
    ]
    assert "2 spells" in run("check").output


def test_classes_that_leave_no_doubt(project):
    fields = ("classes: priest, wizard", "classes: tinker", "classes: priest\nmagic: Holiday")
    assert hints(*(f"{each}\n> Go." for each in fields)) == []
    Path("m6spell.toml").write_text('[convert]\nclasses = { priest = "Arcane" }')
    assert hints("classes: priest\n> Go.") == []
