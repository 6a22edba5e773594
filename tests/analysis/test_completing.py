"""What is offered at the cursor, which these texts mark with ‸."""

import pytest

from m6spell.analysis.completing import completions
from tests.support import compiled

BOOK = compiled(
    "spell Rime Wall\nlevel: 1\nschool: frost\nclasses: witch\nrange: 9 feet\n> Ice.\n"
    "tier Rime Keep\nlevel: 3\nterm Damp\n> Wet.\n"
).value
MOTH = "spell Moth\n  level: 1\n  effect harm: 1d6\n"


def offers(marked):
    """Each label, with the cursor's line as taking it leaves it."""
    *above, before = marked.partition("‸")[0].split("\n")
    text = marked.replace("‸", "")
    line = text.split("\n")[len(above)]
    found = completions(text, len(above) + 1, len(before) + 1, BOOK)
    return {x.label: line[: x.start - 1] + x.text + line[x.end - 1 :] for x in found}


@pytest.mark.parametrize(
    ("typed", "label", "line"),
    [
        ("  ra‸", "range", "  range: "),
        ("  ra‸nge: far", "target", "  target: far"),
        ("  magn‸", "magnitudes", "  magnitudes: "),
        ("  eff‸", "effect", "  effect "),
        ("  arts: Creo Ig‸", "Ignem", "  arts: Creo Ignem"),
        ("  arts:‸", "Creo", "  arts: Creo"),
        ("  ARTS: Rego Auram (V‸)", "Vim", "  ARTS: Rego Auram (Vim)"),
        ("  magic: Arcane, Di‸", "Divine", "  magic: Arcane, Divine"),
        ("  classes: bard 2, w‸", "witch", "  classes: bard 2, witch"),
        ("  school: ‸", "frost", "  school: frost"),
        ("  range: 9 f‸", "9 feet", "  range: 9 feet"),
        ("  base: 5\n  range: Arcane C‸", "Arcane Connection", "  range: Arcane Connection"),
        ("  difficulty: h‸", "Hard", "  difficulty: Hard"),
        ("  result fu‸", "fumble", "  result fumble"),
        ("guideline Creo I‸", "Ignem", "guideline Creo Ignem"),
        ("  > 🔥 {‸", "harm", "  > 🔥 {harm}"),
        ("  > {h‸ram} and {x}", "harm", "  > {harm} and {x}"),
        ("  > {‸ and {x}", "harm", "  > {harm} and {x}"),
        ("  duration: {‸}", "harm", "  duration: {harm}"),
        ("  > [[Rime ‸]].", "Rime Wall", "  > [[Rime Wall]]."),
        ("  > [[‸", "Rime Keep", "  > [[Rime Keep]]"),
        ("  > [[‸", "Damp", "  > [[Damp]]"),
        ("  > [[‸", "Moth", "  > [[Moth]]"),
    ],
)
def test_taking_an_offer(typed, label, line):
    assert offers(MOTH + typed)[label] == line


@pytest.mark.parametrize(
    "typed", ["  > It ra‸", "‸  > It", "  # {‸", "  > \\{‸", "  > {harm}‸", "spell ‸", "  level: ‸"]
)
def test_nothing_is_offered_for_an_authors_own_words(typed):
    assert offers(MOTH + typed) == {}


def test_only_the_fields_that_may_stand_here_are_offered():
    assert not {"level", "also"} & offers(MOTH + "‸").keys()
    assert "level" in offers(MOTH + "tier Big\n‸")
    assert {"range", "level"} & offers(MOTH + "result +3\n‸").keys() == {"range"}
    assert list(offers("term Damp\n‸")) == ["also", "allow", "spell", "term", "guideline"]


def test_effects_are_those_of_the_spell_and_of_this_part():
    text = f"spell Ash\neffect soot: 1\n{MOTH}tier A\neffect a: 1\ntier B\neffect b: 1\n> {{‸"
    assert list(offers(text)) == ["harm", "b"]
