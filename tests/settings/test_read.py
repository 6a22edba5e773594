import re
import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from m6spell.model.caster import ArsCaster, Monstrous6Caster
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.dice import Amount
from m6spell.model.print_options import PrintOptions, Selection
from m6spell.model.settings import (
    DEFAULT_DICE,
    DEFAULT_MAGIC,
    ArsRules,
    ConvertSettings,
    Monstrous6Rules,
    Settings,
)
from m6spell.model.source import Source
from m6spell.settings.database_rules import rules_from_data, rules_to_data
from m6spell.settings.read import read_settings
from m6spell.settings.toml_reader import read_tree
from tests.support import ROOT

EVERYTHING = """\
title = "Hedge Lore"  # a comment
system = "ars"

[magic]
Holiday = "Cheer"
"Old Ways" = 'knowledge'

[convert]
advantage = 3
dice = { d8 = "d6+1" }
abilities = { Intelligence = "Knowledge" }
classes.Witch = "old ways"

[monstrous6]
minimum_roll = 0
caster_level = "skill + 1"

[ars]
wild = 6
ley_die = "d12+d2"
wounds = 2

[print]
paper = "a4"
level = [0, "2-3"]
colors = { Arcane = "#123", Divine = "#456" }

[casters."Old Tom"]
class = "witch"
level = 4
attributes = { Knowledge = 3, Agility = 2 }
skills = { "old ways" = 2, evocation = 0 }
spells = [
  "Glow",  # [not a heading]
  '''Mend''',
]
starting = true

[casters.oswin]
role = "cleric"
attributes = { Willpower = "d8" }
[casters.oswin.skills]
re = "d10"
"""
EXPECTED = Settings(
    "Hedge Lore",
    "ars",
    DEFAULT_MAGIC | {"Holiday": "Cheer", "Old Ways": "Knowledge"},
    ConvertSettings(
        3,
        DEFAULT_DICE | {8: Amount.of(1, 6, 1)},
        {"Intelligence": "Knowledge"},
        {"witch": "Old Ways"},
    ),
    Monstrous6Rules(0, Amount.of(number=1, skill=1)),
    ArsRules(6, Amount.of(1, 12) + Amount.of(1, 2), 2),
    PrintOptions(
        paper="a4",
        colors={"arcane": "#112233", "divine": "#445566"},
        selection=Selection(levels=(0, 2, 3)),
    ),
    {
        "Old Tom": Monstrous6Caster(
            "Old Tom",
            {"Knowledge": 3, "Agility": 2},
            {"Old Ways": 2, "evocation": 0},
            ("Glow", "Mend"),
            "witch",
            4,
            starting=True,
        ),
        "oswin": ArsCaster(
            "oswin", "cleric", {"Willpower": Amount.of(1, 8)}, {"Rego": Amount.of(1, 10)}
        ),
    },
)


def read(text):
    return read_settings(Source("m6spell.toml", text))


def underlined(span):
    return span.source_line[span.column - 1 : span.column - 1 + span.length]


def test_an_empty_file_gives_the_defaults():
    assert read("").value == Settings()


@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: f"```toml\n{text}```\n",
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("[casters.oswin]", "[Casters.oswin]").replace("true", "TRUE"),
        lambda text: text.replace("ley_die", "Ley-Die").replace('"ars"', '"Ars"'),
        lambda text: text.replace(" = ", "\u2003=\t").replace("a comment", "a \x07 comment"),
        lambda text: text.replace(", Agility = 2 }", " }\nattributes.Agility = 2"),
        lambda text: text.replace("Agility = 2", "Agility\n=\n2"),
        lambda text: text.replace("{ ", "{\n  ").replace(" }", ",\n}"),
    ],
)
def test_every_setting_is_read_however_it_was_typed(change):
    outcome = read(change(EVERYTHING))
    assert (outcome.value, outcome.diagnostics) == (EXPECTED, ())


def test_the_manual_shows_the_true_defaults():
    page = (ROOT / "docs/reference/settings.md").read_text(encoding="utf-8")
    defaults, *examples = map(read, re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    assert (defaults.value, defaults.diagnostics) == (Settings(), ())
    assert [example.diagnostics for example in examples] == [()]


def test_a_name_in_any_script_needs_no_quotes():
    outcome = read("[casters.Мира]\nattributes.Stärke = 1\n[casters.Иван]\nskills = { é = -1 }")
    assert outcome.value.casters["Мира"].attributes == {"Stärke": 1}
    assert [(each.span.line, underlined(each.span)) for each in outcome.diagnostics] == [(4, "-1")]


def test_a_title_line_is_skipped_with_a_warning():
    outcome = read("Tom's settings, v2.1\n" + EVERYTHING)
    assert outcome.ok and outcome.value == EXPECTED
    assert [each.code for each in outcome.diagnostics] == ["ignored-line"]


CASTER, MAGE = "[casters.a]\n", '[casters.a]\nrole = "mage"\n'
# The text, then its one mistake: code, what is underlined, and words of the message or hint.
MISTAKES = [
    ('titel = "x"', "unknown-setting", "titel", "did you mean title?"),
    ("[monstrus6]\nminimum_roll = 1", "unknown-setting", "monstrus6", "mean monstrous6?"),
    ('[ars]\npaper = "a4"', "unknown-setting", "paper", "under [print]"),
    ('[magic]\nsystem = "ars"', "unknown-setting", "system", "top of the file"),
    ('[print]\npapper = "a4"', "unknown-setting", "papper", "did you mean paper?"),
    ('[print]\npaper = "leter"', "bad-value", '"leter"', "did you mean letter?"),
    ('print.colors = { a = "#123", b = "pink" }', "bad-value", '"pink"', "not a colour"),
    ('system = "monstrous"', "bad-value", '"monstrous"', "did you mean monstrous6?"),
    ("title = 3", "bad-value", "3", "in quotes"),
    ("magic = 3", "bad-value", "3", "[magic]"),
    ('ars.wild = "4"', "bad-value", '"4"', "no quotes"),
    ("ars.wild = true", "bad-value", "true", "whole number"),
    ("ars.wounds = 0", "bad-value", "0", "too low"),
    ('ars.wounds = "all"', "bad-value", '"all"', '"shortfall", "half"'),
    ('ars.ley_die = "d6+1"', "bad-value", '"d6+1"', "d12+d2"),
    ('monstrous6.caster_level = "1d6"', "bad-value", '"1d6"', "not rolled"),
    ('convert.dice.d8 = "d6+"', "bad-value", '"d6+"', "not an amount"),
    ('convert.dice.eight = "d6"', "bad-value", "eight", "not a die"),
    ('convert.dice.d6 = "d6+1"', "bad-value", "d6", "never replaced"),
    ('convert.abilities.Wisdon = "Wits"', "bad-value", "Wisdon", "did you mean Wisdom?"),
    ('convert.classes.witch = "Arcan"', "bad-value", '"Arcan"', "did you mean Arcane?"),
    (CASTER + "attributes.Knowlege = 3", "unknown-attribute", "Knowlege", "mean Knowledge?"),
    (CASTER + "attributes.Knowledge = 0", "bad-value", "0", "from 1"),
    (CASTER + "skills.Arcana = 3", "unknown-skill", "Arcana", "did you mean Arcane?"),
    (CASTER + 'spells = ["Glow", 7]', "bad-value", "7", "in quotes"),
    (CASTER + 'skills = { Rego = "d6", Vim = "d8" }', "missing-role", "a", 'role = "mage"'),
    (CASTER + 'rol = "mage"\nskills.Rego = "d6"', "unknown-setting", "rol", "mean role?"),
    (CASTER + 'role = mage\nskills.Rego = "d6"', "settings-syntax", "mage", 'write "mage"'),
    (MAGE + 'skills.Ignam = "d6"', "unknown-skill", "Ignam", "did you mean Ignem?"),
    (MAGE + 'skills = { Re = "d6", Rego = "d8" }', "repeated-setting", "Rego", "twice"),
    (MAGE + "skills.Rego = 6", "bad-value", "6", '"d4"'),
    (MAGE + "starting = true", "unknown-setting", "starting", "only Monstrous6"),
    ('[casters]\nskills.Arcane = 1\nclass = "x"', "bad-value", "skills", "has no name"),
    ('title = "a"\nTitle = "b"', "repeated-setting", "Title", "twice"),
    (CASTER + "level = 1\n[casters.A]\nlevel = 2", "repeated-setting", "A", "twice"),
    ("title = “Hedge Lore”", "settings-syntax", "“", "curly quotes"),
    ('title = "Hedge Lore”', "settings-syntax", "”", "curly quotes"),
    ("title = Tom’s Lore", "settings-syntax", "Tom’s Lore", "need quotes"),
    ("title = Tom's Lore", "settings-syntax", "Tom's Lore", "need quotes"),
    ('title = "Hedge', "settings-syntax", '"Hedge', "not closed"),
    ('title: "Hedge"', "settings-syntax", "title:", "not a colon"),
    ('title "Hedge"', "settings-syntax", '"Hedge"', "= is missing"),
    ("title =", "settings-syntax", "", "value is missing"),
    ('title = "a" // b', "settings-syntax", "//", "starts with #"),
    ('print.templates = "C:\\my"', "settings-syntax", '"C:\\my"', "backslash"),
    ("[ars\nwild = 1", "settings-syntax", "", "end it with ]"),
    ("[[casters]]\nlevel = 1", "settings-syntax", "[", "single brackets"),
    ("[casters.Old Tom]\nlevel = 1", "settings-syntax", "Old Tom", 'write "Old Tom"'),
    (CASTER + 'spells = ["a" "b"]', "settings-syntax", '"b"', "comma is missing"),
    (CASTER + 'spells = "a", "b"', "settings-syntax", ",", "has brackets"),
    (CASTER + 'spells = ["a",\nlevel = 1', "settings-syntax", "[", "not closed"),
    (CASTER + "skills = { a = 1\nlevel = 1", "settings-syntax", "{", "not closed"),
    (CASTER + "skills = {\na = 1\nb = 2\n}", "settings-syntax", "b", "comma is missing"),
]


@pytest.mark.parametrize(("text", "code", "marked", "words"), MISTAKES)
def test_one_mistake_gives_one_message(text, code, marked, words):
    (found,) = read(text).diagnostics
    assert (found.severity, found.code, underlined(found.span)) == ("error", code, marked)
    assert words in f"{found.message} {found.hint}"


def test_every_wrong_value_comes_in_one_run_and_the_rest_is_kept():
    text = 'titel = "x"\nsystem = 1\n[ars]\nwild = 1\nley_die = "d7"\nwounds = -1\n[prnt]\n'
    outcome = read(text)
    assert [each.span.line for each in outcome.diagnostics] == [1, 2, 5, 6, 7]
    assert outcome.value.ars == ArsRules(wild=1)


@pytest.mark.parametrize(
    "text",
    [
        "title = " + "[" * 5000,
        "a." * 5000 + "b = 1",
        "title = " + "9" * 5000,
        "#" * 200_001,
        "".join(f'magic.kind{number} = "Wits"\n' for number in range(101)),
    ],
    ids=["brackets", "dots", "digits", "size", "kinds"],
)
def test_limits(text):
    assert [each.code for each in read(text).diagnostics] == ["too-large"]


SCRAPS = [*"[]{}=,.\"'#\\\n “", '"""', "true", "1.5", "inf", "1979-05-27", "{}", "[]", '""', "\0"]


@st.composite
def spoiled(draw):
    start = draw(st.integers(0, len(EVERYTHING)))
    scraps = draw(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=2), max_size=3))
    return EVERYTHING[:start] + "".join(scraps) + EVERYTHING[start + draw(st.integers(0, 12)) :]


@given(spoiled())
def test_no_text_raises_and_every_message_has_its_line(text):
    assert all(each.span.line for each in read(text).diagnostics)


@given(spoiled())
def test_what_both_accept_is_read_as_tomllib_reads_it(text):
    tree = read_tree(Source("m6spell.toml", text))
    try:
        expected = tomllib.loads(text.replace("\u00a0", " "))
    except tomllib.TOMLDecodeError:
        return
    assert tree.diagnostics == ()
    assert {entry.key.text: entry.plain() for entry in tree.value.values()} == expected


def test_the_rules_survive_the_database():
    kept = replace(
        EXPECTED, title=None, convert=ConvertSettings(3), print=PrintOptions(), casters={}
    )
    assert rules_from_data(rules_to_data(EXPECTED)) == kept


def test_stored_rules_are_checked():
    data = rules_to_data(Settings())
    data["ars"]["ley_die"] = "1000d1000"
    with pytest.raises(M6SpellError, match="ley_die"):
        rules_from_data(data)
