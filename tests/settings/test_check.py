import pytest

from m6spell.model.source import Source
from m6spell.settings.check import check_casters
from tests.rules.table import CASTERS, grimoire_under

WIZARD = "attributes = { Knowledge = 2 }\nskills.Arcane = 1\n"
STARTING = "starting = true\nattributes = { Knowledge = 1, Presence = 2 }\n"
STARTING += "skills = { Arcane = 1, Divine = 1, Holiday = 1 }\n"


def check(toml):
    by_caster = check_casters(grimoire_under(toml), Source("m6spell.toml", toml))
    return sum(by_caster.values(), ())


def test_sound_casters():
    assert check(CASTERS) == ()


@pytest.mark.parametrize(
    ("caster", "code", "line", "words"),
    [
        (WIZARD + 'spells = [\n"Glow",\n"Rime Wal"]', "unknown-spell", 6, "mean Rime Wall?"),
        (WIZARD + 'spells = ["Glow", "glow"]', "repeated-spell", 4, "twice"),
        (WIZARD + 'spells = "Mend"', "cannot-cast", 4, "needs Presence"),
        (WIZARD + "skills.evokation = 1", "unknown-skill", 4, "did you mean evocation?"),
        ('skills.Divine = 1\nspells = "Mend"', "missing-attribute", 2, "no Presence"),
        ('role = "cleric"\nspells = "Mend"', "missing-attribute", 1, "no Willpower"),
        (
            'role = "mage"\nattributes.Intelligence = "d6"\nskills.Ars = "d6"\nspells = "Mend"',
            "cannot-cast",
            5,
            "Corpus or Morph",
        ),
        (
            STARTING + 'spells = ["Rime Wall", "Cinder Lance"]',
            "too-many-spells",
            5,
            "knows 2 spells, but a starting caster with Knowledge 1 knows 1",
        ),
        (
            STARTING + 'spells = ["Rime Wall", "Glow", "Mend", "Confetti"]',
            "too-many-spells",
            5,
            "Knowledge 1 and Presence 2 knows 3",
        ),
    ],
)
def test_faults(caster, code, line, words):
    (found,) = check(f"[casters.Ann]\n{caster}")
    assert (found.code, found.span.line) == (code, line)
    assert words in f"{found.message} {found.hint}"


def test_a_spell_of_two_kinds_counts_where_there_is_room():
    assert check(f'[casters.ann]\n{STARTING}spells = ["Glow", "Rime Wall", "Mend"]') == ()


def test_only_starting_casters_are_counted():
    assert check(f'[casters.ann]\n{WIZARD}spells = ["Glow", "Rime Wall", "Cinder Lance"]') == ()
