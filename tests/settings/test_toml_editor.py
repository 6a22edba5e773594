import pytest

from m6spell.model.diagnostics import M6SpellError
from m6spell.model.source import Source
from m6spell.settings.read import read_settings
from m6spell.settings.toml_editor import setting, with_items_changed, with_key_renamed, with_setting

WITS = ("casters", "mira", "attributes", "Wits")
SPELLS = ("casters", "mira", "spells")
MIRA = "[casters.mira]\n"
# The text, the setting, its new value, and the text then.
CASES = [
    ('# Ours\nTitle = "A"  # why\n', ["title"], 'B "c"', '# Ours\nTitle = "B \\"c\\""  # why\n'),
    ("[print]\nbleed = 1\n", ["title"], "A", 'title = "A"\n[print]\nbleed = 1\n'),
    ("Our book\n[ars]\n", ["title"], "A", 'Our book\ntitle = "A"\n[ars]\n'),
    (MIRA + 'spells = [\n  "A", # why\n]\n', SPELLS, [], MIRA + "spells = [\n  # why\n]\n"),
    ('title = "A"', ["ars", "wild"], 3, 'title = "A"\n\n[ars]\nwild = 3\n'),
    ("[ars] # a\n\n[print]\n", ["ars", "wild"], 3, "[ars] # a\nwild = 3\n\n[print]\n"),
    ("ars.wounds = 1\n", ["ars", "wild"], 3, "ars.wounds = 1\nars.wild = 3\n"),
    ("", WITS, 2, MIRA + "attributes = { Wits = 2 }\n"),
    (
        MIRA + "attributes = { Guile = 1 } # hers\n",
        WITS,
        2,
        MIRA + "attributes = { Guile = 1, Wits = 2 } # hers\n",
    ),
    (
        MIRA + "attributes = { Guile = 1, wits = 2 }\n",
        WITS,
        None,
        MIRA + "attributes = { Guile = 1 }\n",
    ),
    (
        "[casters.Mira.attributes]\nGuile = 1\n",
        WITS,
        2,
        "[casters.Mira.attributes]\nGuile = 1\nWits = 2\n",
    ),
    (
        MIRA + 'spells = [\n    "A", # at first\n    "B",\n    "C" # last\n]\n',
        SPELLS,
        ["A", "C", "D"],
        MIRA + 'spells = [\n    "A", # at first\n    "C", # last\n    "D",\n]\n',
    ),
    (MIRA + 'spells = ["A", "B"]\n', SPELLS, ["C"], MIRA + 'spells = ["C"]\n'),
    (MIRA + 'spells = "A"\n', SPELLS, ["A", "B"], MIRA + 'spells = ["A", "B"]\n'),
    (
        MIRA + "level = 2\n# Tom's\n[casters.tom]\n[casters.mira.skills]\nArcane = 1\n",
        ["casters", "mira"],
        None,
        "# Tom's\n[casters.tom]\n",
    ),
    (
        MIRA,
        ["casters", "Old Tom", "level"],
        2,
        MIRA + '\n[casters."Old Tom"]\nlevel = 2\n',
    ),
]


@pytest.mark.parametrize(("text", "keys", "value", "changed"), CASES)
def test_only_the_setting_changes(text, keys, value, changed):
    assert with_setting(text, keys, value) == changed
    assert setting(changed, keys) == value
    assert read_settings(Source("m6spell.toml", changed)).ok


def test_a_table_is_renamed_wherever_it_is_named():
    text = "casters.Мира.level = 1\n[casters.мира.skills] # Мира\nмира = 1\n[casters.tom]\n"
    assert with_key_renamed(text, ["casters", "Мира"], "Old Ann") == (
        'casters."Old Ann".level = 1\n[casters."Old Ann".skills] # Мира\nмира = 1\n[casters.tom]\n'
    )


@pytest.mark.parametrize(
    ("spells", "changed"),
    [
        ('[\n  "A", # one\n  "B", # two\n  "C",\n]', '[\n  "C", # one\n  # two\n  "A",\n]'),
        ('"A"', '"C"'),
        ('"B"', "[]"),  # with no list, she would know every spell
    ],
)
def test_items_are_renamed_and_removed_where_they_stand(spells, changed):
    text = with_items_changed(f"{MIRA}spells = {spells}", SPELLS, {"A": "C", "B": None, "C": "A"})
    assert text == f"{MIRA}spells = {changed}"


def test_text_that_is_not_toml_is_not_edited():
    with pytest.raises(M6SpellError, match="quotes"):
        with_setting("title = Ours\n", ["ars", "wild"], 3)
