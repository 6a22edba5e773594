import pytest
from hypothesis import given, settings

from m6spell.language.compile import compile_sources
from m6spell.model import limits
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.output.messages import described
from tests.language.strategies import noise
from tests.support import compiled

GOOD = "spell It\n  level: 1\n  > Text.\n"
TABLE = "> | d6 | Result |\n> |---|---|\n> | 1-2 | a |\n"

SEVEN = """\
spel Cinder Lance
  level: 2
  arts: Creo Ignam
  rnage: 60 feet
  effect burn: 3d6 fire, +1d6 per level
  > It deals {burn} damage.

spell Rime Wall
  effect cold: 1d6
  > It deals {clod} damage.

spell Rime Wall
  level: 3
  > Again.
"""


def underlined(diagnostic):
    span = diagnostic.span
    return span.source_line[span.column - 1 :][: span.length]


def test_seven_mistakes_give_seven_messages(snapshot):
    diagnostics = compiled(SEVEN).diagnostics
    assert len(diagnostics) == 7
    assert SEVEN + "\n" + "\n".join(described(each).plain for each in diagnostics) == snapshot


# Each source has one thing wrong: its code, what is underlined, and part of the hint.
@pytest.mark.parametrize(
    ("source", "code", "span", "hint"),
    [
        (GOOD + "It burns.\nIt burns well.\n\nOh yes.", "unknown-line", "It burns.", ">"),
        (GOOD + "spel Two\nlevel: 2\n> x", "unknown-line", "spel", "spell?"),
        (GOOD + "spel Word: Two\nlevel: 2\n> x", "unknown-line", "spel", "spell?"),
        (GOOD + "Spell: Two\nlevel: 2\n> x", "unknown-line", "Spell", "spell Two"),
        (GOOD + "  teir Big\n    level: 2", "unknown-line", "teir", "tier?"),
        (GOOD + "\nFire Dart\nlevel: 2\n> x", "unknown-line", "Fire Dart", "spell Fire Dart"),
        ("Fire Dart\nlevel: 2\n> x\n" + GOOD, "unknown-line", "Fire Dart", "spell Fire Dart"),
        ("spell It\nlevel 1\n> x", "unknown-line", "level", "level: 1"),
        ("spell It\nlevel = 1\n> x", "unknown-line", "level", "level: 1"),
        ("spell It\nlevel: 1\neffect a: 1\nIt deals {a}.", "unknown-line", "It deals {a}.", ">"),
        (GOOD + "efect a: 1\n> {a}", "unknown-line", "efect", "effect?"),
        (GOOD + "effect a 1d6\n> {a}", "unknown-line", "effect", "effect burn:"),
        (GOOD + "effect: 1d6\n> {a}", "unknown-line", "effect", "effect burn:"),
        ("spell It\nlevle: 1\n> x", "unknown-field", "levle", "level?"),
        ("spell It\nlvl: 1\n> x", "unknown-field", "lvl", "level?"),
        (GOOD + "Casting Time: 1 action", "unknown-field", "Casting Time", "time?"),
        (GOOD + "Weight: 2", "unknown-field", "Weight", "stat Weight:"),
        (GOOD + "Damage: 2d6 cold\n> {damage}", "unknown-field", "Damage", "the word effect"),
        (
            GOOD + "effect a: 1d6 + Wits, +1 per spell level\n> {a}",
            "bad-value",
            "Wits, +1 per spell level",
            "attribute",
        ),
        ("spell It\nlevel: 1\ndescription: x", "unknown-field", "description", ">"),
        (GOOD + "LEVEL: 2", "repeated-field", "LEVEL", "keep one"),
        (GOOD + "effect a: 1\neffect A: 2\n> {a}", "repeated-field", "A", "keep one"),
        (GOOD + "reverse A\nreverse B", "repeated-reverse", "reverse B", "tier"),
        ("spell It\n> x", "missing-level", "spell It", "level: 1"),
        (GOOD + "spell resistance: yes\n> x", "missing-level", "spell resistance: yes", "stat"),
        ("spell\nlevel: 1\n> x", "missing-name", "spell", "same line"),
        ("tier Big\nlevel: 1\n> x", "outside-spell", "tier Big", "spell"),
        ("> x\n> y\n" + GOOD, "outside-spell", "> x", "only fields"),
        ("spell It\nlevel: 13\n> x", "bad-value", "13", "0 to 12"),
        ("spell It\nlevel: two\n> x", "bad-value", "two", "cantrip"),
        (GOOD + "range:", "bad-value", "range:", "delete"),
        (GOOD + "ritual: maybe", "bad-value", "maybe", "yes or no"),
        (GOOD + "difficulty: Hrad", "bad-value", "Hrad", "Hard?"),
        (GOOD + "classes: bard, cleric 30", "bad-value", "30", "0 to 12"),
        (GOOD + "allow: d8, dragons", "bad-value", "dragons", "advantage"),
        (GOOD + "effect 2hot: 1", "bad-value", "2hot", "letter"),
        (GOOD + "effect a: 1d6 per level\n> {a}", "ambiguous-level", "level", "caster level"),
        (GOOD + "arts: Creo Ignam", "unknown-art", "Ignam", "Ignem?"),
        (GOOD + "arts: Creo", "incomplete-arts", "Creo", "Ignem"),
        (GOOD + "arts: Ignem", "incomplete-arts", "Ignem", "Creo"),
        (GOOD + GOOD.replace("It", "IT"), "duplicate-spell", "IT", "rename"),
        (GOOD + "effect burn: 1\n> A {brun}.", "unknown-placeholder", "{brun}", "{burn}?"),
        (GOOD + "range: {far}", "unknown-placeholder", "{far}", "effect far:"),
        (GOOD + "> It deals 2d10.", "other-die", "2d10", "2d6+4"),
        (GOOD + "effect a: 1d4\n> {a}", "other-die", "1d4", "1d6-1"),
        (GOOD + "> You have advantage on saves.", "advantage", "advantage", "+2"),
        (GOOD + "  tier Big\n  level: 2\n  range: x", "tier-indent", "level: 2", "above"),
        (GOOD + "> See [[Itt]].", "unknown-link", "[[Itt]]", "It?"),
        (GOOD + "effect a: 1", "unused-effect", "a", "{a}"),
        (GOOD + "effect a: 1d6 per spell level", "zero-effect", "1d6 per spell level", "after 0"),
        (GOOD + "magic: Arcan", "unknown-magic", "Arcan", "Arcane?"),
        (GOOD + ">\n" + TABLE + "> | 4-6 | b |", "roll-table", "| 4-6 | b |", ""),
        (GOOD + ">\n" + TABLE + "> | 2-6 | b |", "roll-table", "| 2-6 | b |", ""),
        ("spell It\nlevel: 1", "no-text", "It", ">"),
        (GOOD + "review: is the d8 right?\n> Roll a d8.", "review", "review", "delete"),
        (GOOD + "review: the d8?\nreverse Back\n> Roll a d8.", "review", "review", "delete"),
        ("My Book\n" + GOOD, "title-line", "My Book", "#"),
    ],
)
def test_one_mistake_gives_one_message(source, code, span, hint):
    (diagnostic,) = compiled(source).diagnostics
    assert (diagnostic.code, underlined(diagnostic)) == (code, span)
    assert hint in diagnostic.hint


@pytest.mark.parametrize(
    "lines",
    [
        "> 1d2, 1d3, d66 and d666; take advantage of it.",
        "allow: d8, advantage\n> Roll 1d8 with advantage.",
        "effect beams: 1, +1 per spell level",
        "tier Big\nlevel: 2",
        "effect a: 1\ntier Big\n> {a}",
        "reverse Un-it\n> See [[Un-it]].",
    ],
)
def test_nothing_to_say(lines):
    assert compiled(GOOD + lines).diagnostics == ()


def test_an_ars_project_wants_arts_and_takes_any_die():
    diagnostics = compiled(GOOD + "> 1d10", Settings(system="ars")).diagnostics
    assert [each.code for each in diagnostics] == ["no-arts"]


def test_a_bad_default_is_reported_once():
    diagnostics = compiled(
        "range: {far}\nritual: perhaps\n" + GOOD + GOOD.replace("It", "B")
    ).diagnostics
    assert [each.span.line for each in diagnostics] == [1, 2]


def test_a_duplicate_shows_both_places():
    (diagnostic,) = compile_sources([Source("a", GOOD), Source("b", "\n" + GOOD)]).diagnostics
    assert (str(diagnostic.span), str(diagnostic.also)) == ("b:2:7", "a:1:7")


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(GOOD + "> " + "x" * 1_000_000, id="line"),
        pytest.param(GOOD + ("> " + "x" * 1000 + "\n") * 101, id="text"),
        pytest.param(GOOD.replace("It", "x" * 501), id="name"),
        pytest.param(GOOD + "tier A\n" * 60, id="tiers"),
        pytest.param("spell A\n" * (limits.SPELLS + 1), id="spells"),
        pytest.param("A whole book of prose.\n" * 2001, id="other lines"),
    ],
)
def test_limits(source):
    assert [each.code for each in compiled(source).diagnostics] == ["too-large"]


@settings(max_examples=600)
@given(noise)
def test_no_text_makes_the_parser_raise(text):
    for source in (text, GOOD + text, f"{GOOD}effect b: {text}"):
        for diagnostic in compile_sources([Source("noise", source)]).diagnostics:
            assert diagnostic.span.line >= 1
            assert diagnostic.code in described(diagnostic).plain


def test_every_unknown_placeholder_is_reported_but_only_the_first_get_a_suggestion():
    found = compiled(GOOD + "effect burn: 1\n" + "> A {brun}.\n" * 60).diagnostics
    assert [each.code for each in found] == ["unknown-placeholder"] * 60
    assert ["did you mean" in each.hint for each in found] == [True] * 50 + [False] * 10
