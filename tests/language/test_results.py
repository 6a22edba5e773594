import pytest

from m6spell.language.compile import compile_sources
from m6spell.language.format import format_source
from m6spell.model.source import Source

BOLT = """\
spell Drowner's Bolt
  level: 1
  range: {reach}
  save: Might, half
  flavor: The sea always collects.
  effect surge: 1d6 cold
  effect reach: 10 feet

  > A rope of seawater deals {surge} damage.

  result +3
    effect surge: 2d6 cold
  result +5
    save: none
    > A wave deals {surge} damage.
  result fumble
    > You cough seawater until your next turn.
"""


def compiled(text):
    return compile_sources([Source("a.spell", text)])


def test_a_margin_inherits_from_its_spell_and_a_mishap_does_not():
    outcome = compiled(BOLT)
    assert outcome.diagnostics == ()
    spell = outcome.value.spells[0]
    good, great, fumble = spell.results
    assert [each.margin for each in spell.results] == [3, 5, None]
    assert (good.text, good.save) == (spell.text, spell.save)
    assert (str(good.effect("surge").amount), str(great.effect("surge").amount)) == ("2d6", "1d6")
    assert (great.save, great.range) == (None, "{reach}")
    assert (fumble.effects, fumble.save, fumble.range) == ((), None, None)


def test_formatting_spells_results_one_way():
    untidy = BOLT.replace("result +3", "RESULT + 03").replace("  result fumble", "\nResult Fumble")
    assert format_source(Source("a.spell", untidy)).value == BOLT


@pytest.mark.parametrize(
    ("more", "code", "words"),
    [
        ("result 12\n> x", "bad-value", "by how much the roll beats"),
        ("result +0\n> x", "bad-value", "the spell's own text"),
        ("result fumbel\n> x", "bad-value", "did you mean fumble?"),
        ("result +03\n> x", "repeated-result", "already has the result +3"),
        ("result +9\n  level: 2", "misplaced-field", "cannot change the spell's level"),
        ("result failure\n> {surge}", "unknown-placeholder", "surge"),
        ("result failure", "no-text", "says nothing"),
        ("tier Big\n  result +9\n    > x", "tier-indent", "belongs to the spell"),
        ("result +9\n  > Roll 1d8.", "other-die", "1d8"),
    ],
)
def test_mistakes(more, code, words):
    (found,) = compiled(BOLT + more).diagnostics
    assert found.code == code
    assert words in f"{found.message} {found.hint}"
