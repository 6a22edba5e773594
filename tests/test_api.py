from fractions import Fraction

import pytest

import m6spell

PASTE = """\
Hail Dart
1st-level evocation
Casting Time: 1 action
Range: 30 feet
Components: V
Duration: Instantaneous
One creature takes 2d10 cold damage.
"""


def test_convert_compile_and_render():
    converted = m6spell.convert_spells(PASTE, source="Weather")
    database = m6spell.compile_spells(converted.value).value
    assert database["spells"][0]["text"] == "One creature takes 2d6+4 cold damage."
    files = m6spell.render(database, ["cards.pdf", "markdown"]).value
    assert files["cards.pdf"].startswith(b"%PDF")
    assert b"Hail Dart" in files["spells.md"]


def test_mistakes_are_diagnostics():
    outcome = m6spell.compile_spells({"a.spell": "spell A\n> x"})
    (diagnostic,) = outcome.diagnostics
    assert (outcome.ok, outcome.value) == (False, None)
    assert (diagnostic.code, diagnostic.span.file, diagnostic.span.line) == (
        "missing-level",
        "a.spell",
        1,
    )
    assert not m6spell.render({"format": 1}).ok


def test_settings_reach_each_function():
    settings = m6spell.parse_settings(
        '[ars]\nwild = 2\n[convert]\ndice = { d10 = "2d6" }\n[print]\ncaster = "mira"\n'
        "[casters.mira]\nattributes = { Knowledge = 3 }\nskills = { Arcane = 2 }"
    )
    assert "4d6 cold" in m6spell.convert_spells(PASTE, settings=settings).value
    database = m6spell.compile_spells("spell A\nlevel: 1\neffect e: attribute\n> Take {e}.").value
    assert (
        b"Take 3 (-1 per Knowledge paid)."
        in m6spell.render(database, "markdown", settings=settings).value["spells.md"]
    )
    wild = m6spell.odds(
        attribute="d8", techniques=["d6"], forms=["d6"], wild=True, settings=settings
    )
    assert wild.difficulty == 7
    with pytest.raises(m6spell.M6SpellError, match="titel"):
        m6spell.parse_settings("titel = 1")


def test_odds():
    assert m6spell.odds(attribute=3, skill=2, level=1).success == Fraction(7, 12)
