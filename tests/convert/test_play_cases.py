"""The inputs in cases/play/, each of which gave a card that could not be played as printed."""

from pathlib import Path

import pytest

from m6spell.model.spell import Save
from m6spell.model.templates import filled
from tests.convert.converting import effects_of
from tests.convert.test_cases import CASES
from tests.support import grimoire_of, run


def converted(name, old="", new=""):
    text = (CASES / "play" / name).read_text("utf-8")
    assert old in text
    result = run("convert", "-", input=text.replace(old, new))
    assert result.exit_code == 0, result.stderr
    spells = sorted(grimoire_of(result.stdout).spells, key=lambda spell: spell.span.line)
    return {spell.name: spell for spell in spells}


def test_d20_numbers():
    giggle, oak, _, socks, hush = converted("d20-numbers.md").values()
    assert "with Knowledge 1 or less isn't affected" in giggle.text
    assert oak.text == "The target's Defense can't be less than 13."
    assert "a +1 bonus to saving throws" in socks.text
    assert hush.text == "A creature you touch makes no sound."
    assert effects_of(hush) == ["targets: 1, +1 per spell level"]


def test_old_school_rolls_and_statistics():
    spells = converted("namesakes.md")
    toads = spells["Twigs to Toads"]
    assert effects_of(toads) == ["twigs: 2d6"]
    assert "Defense 11, HD 1 (4hp), SV D12 W13" in toads.text
    assert effects_of(spells["Toad Charm"])[0] == "duration: 1d6 rounds"


def test_ars_damage_and_a_general_level():
    spit, undoing = converted("ars-damage.md").values()
    assert effects_of(spit) == ["damage: 3d6"]
    assert filled(spit).text == "Embers fly at one foe, doing 3d6 damage."
    assert filled(undoing).text.endswith("the spell's Ars level (5).")
    assert filled(undoing, 4).text.endswith("the spell's Ars level (25).")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("this spell's level", "this spell's Ars level (25)"),
        ("the level of this spell", "the Ars level of this spell (25)"),
        ("the level of the spell to be broken", "the Ars level of the spell to be broken"),
        (
            "the spell's level less the level of your spell",
            "the spell's Ars level less the Ars level of your spell (25)",
        ),
    ],
)
def test_a_level_in_ars_magica_is_the_ars_level(words, said):
    (spell,) = converted("ars-level.md", "this spell's level", words).values()
    assert spell.text.endswith(f"higher than {said}.")


def test_a_roll_that_the_next_sentence_uses():
    (spell,) = converted("roll-no-effect.md").values()
    assert effects_of(spell) == ["healing: 3d6+6"]


def test_a_reverse_has_the_name_range_and_duration_of_its_text():
    (spell,) = converted("reverse-stats.txt").values()
    muffle = filled(spell.reverse)
    assert (muffle.name, muffle.range, muffle.target) == ("Muffle", "90 feet", "see text")
    assert (muffle.duration, muffle.save) == ("1 hour per caster level", Save("spells", "negates"))
    assert filled(spell).duration == "1 round per caster level"


@pytest.mark.parametrize(
    ("words", "target"), [("The targets", "4 creatures"), ("Four friends", None)]
)
def test_a_count_of_targets_that_only_a_field_gives(words, target):
    (spell,) = converted("target-count.json", "The targets", words).values()
    assert spell.target == target


def test_a_save_that_is_never_named():
    (spell,) = converted("unnamed-save.md").values()
    assert spell.save == Save("yes")
    assert "never says which" in spell.review[0]


def test_growth_by_a_size_of_die():
    (spell,) = converted("die-step.md").values()
    assert any('"a dice tier"' in line for line in spell.review)


def test_an_unknown_class_has_the_kind_of_its_company_or_a_review():
    dust = converted("unknown-class.txt")["Still the Dust"]
    assert ([kind.name for kind in dust.magic], dust.review) == (["Divine"], ())
    dust = converted("unknown-class.txt", "Druid 1, Hermit 1", "Druid 1")["Still the Dust"]
    assert "hermit" in dust.review[0]


def test_an_update_brings_the_numbers_into_a_file_that_kept_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book, settings, file = CASES / "play/d20-numbers.md", Path("m6spell.toml"), Path("a.spell")
    settings.write_text('[convert]\nmodifiers = "kept"\n')
    run("convert", book, "-o", file)
    assert "AC can't be less than 16" in file.read_text("utf-8")
    settings.write_text("")
    file.write_text(file.read_text("utf-8").replace("no sound", "no noise"), "utf-8")
    assert run("convert", book, "-o", file, "--update").exit_code == 0
    assert "Defense can't be less than 13" in file.read_text("utf-8")
    assert "no noise" in file.read_text("utf-8")
