import re
from fractions import Fraction

import pytest

from m6spell.language.compile import compile_sources
from m6spell.language.format import format_source
from m6spell.language.terms import count_foreign_terms, house_rulings, terms_used
from m6spell.model.dice import faces
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from tests.support import ROOT

CURSE = """\
term Brine-cursed
  also: brine curse
  > Takes -1 on all rolls, as if [[Parched]].

term Parched
  > Must drink.
"""


def compiled(text, system="monstrous6"):
    return compile_sources([Source("a.spell", text)], Settings(system=system))


def used(lines, terms="", system="monstrous6"):
    outcome = compiled(f"{terms}\nspell A\nlevel: 1\n{lines}", system)
    assert outcome.ok
    assert "unknown-link" not in [each.code for each in outcome.diagnostics]
    return [term.name for term in terms_used(outcome.value, outcome.value.spells)]


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("> It has AC 12.", ["Armor Class"]),
        ("> Its *armour class* is good.", ["Armor Class"]),
        ("> Make two spell attacks.", ["Armor Class", "spell attack"]),
        ("save: wisdom, half", ["ability roll", "Wisdom"]),
        ("save: Will, negates", ["Will save"]),
        ("save: vs. spells", ["save versus spells"]),
        ("> Each saving throw against poison fails.", ["save versus death"]),
        ("time: 1 bonus action\nconcentration: yes", ["bonus action", "concentration"]),
        ("duration: {long}\neffect long: 2 turns", ["Turn"]),
        ("time: 3 segments\n> It works 30% of the time.", ["Percent chance", "segment"]),
        ("result fumble\n> Lose 1 HD.", ["Hit Dice"]),
        ("> It does +10 damage.", ["+N damage"]),
        ("> Use your [[proficiency]].", ["proficiency"]),
        (
            "arts: CrIg\nrange: Touch\nduration: Sun & Year\ntarget: Ind",
            ["Individual target", "Sun duration", "Touch range", "Year duration"],
        ),
        (
            "range: touch\n> On your turn, the sun turns. 1d6 + 2 damage has the strength of ten.",
            [],
        ),
        ("> An acre of crops, and each individual target.", []),
    ],
)
@pytest.mark.parametrize("system", ["monstrous6", "ars"])
def test_a_spell_needs_just_the_rulings_that_it_uses(lines, names, system):
    assert used(lines, system=system) == names


@pytest.mark.parametrize("text", ["It is [[brine curse]].", "Lifts all Brine Curses."])
def test_an_authors_term_is_found_by_link_or_mention_and_brings_what_it_links_to(text):
    assert used(f"> {text}", CURSE) == ["Brine-cursed", "Parched"]


def test_an_authors_term_replaces_ours_under_all_its_spellings():
    grimoire = compiled("term armor class\n> Mine.\nspell A\nlevel: 1\n> AC 3.").value
    assert [term.text for term in terms_used(grimoire, grimoire.spells)] == ["Mine."]


def test_foreign_terms_are_counted_by_spell():
    spells = ("> AC 1, AC 2 and 3 HD.", "> AC 5.", "> Plain.")
    text = "".join(f"spell S{n}\nlevel: 1\n{lines}\n" for n, lines in enumerate(spells))
    counted = count_foreign_terms(compiled(text).value.spells)
    assert counted == (2, {"Armor Class": 2, "Hit Dice": 1})


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ("term BRINE CURSE\n> Again.", "duplicate-term"),
        ("level: 2", "misplaced-field"),
        ("effect a: 1d6", "misplaced-field"),
        ("spell A\nlevel: 1\nalso: B\n> x", "misplaced-field"),
        ("tier Big", "outside-spell"),
        ("> {a}", "unknown-placeholder"),
        ("> [[Nowhere]]", "unknown-link"),
        ("> Roll 1d8.", "other-die"),
        ("term Empty", "no-text"),
    ],
)
def test_mistakes(more, code):
    assert [each.code for each in compiled(CURSE + more).diagnostics] == [code]


@pytest.mark.parametrize("system", ["monstrous6", "ars"])
def test_our_rulings_are_sound_and_cover_the_same_terms(system):
    folder = ROOT / "m6spell/language/rulings"
    sources = [Source(n, (folder / f"{n}.spell").read_text("utf-8")) for n in ("both", system)]
    assert compile_sources(sources, Settings(system=system)).diagnostics == ()
    assert [format_source(each).value for each in sources] == [each.text for each in sources]
    spellings = [{term.spellings for term in house_rulings(each)} for each in ("ars", "monstrous6")]
    assert spellings[0] ^ spellings[1] == {("die step",)}


def test_each_percent_chance_is_the_nearest_that_the_dice_give():
    (ruling,) = (term for term in house_rulings("monstrous6") if term.name == "Percent chance")
    pairs = re.findall(r"\*(\d+)\*\* \| (\d+)", ruling.text)
    assert len(pairs) > 10
    for percent, most in pairs:
        rolls = faces(int("6" * len(most)))
        assert rolls.index(int(most)) + 1 == round(Fraction(int(percent), 100) * len(rolls))


def test_a_title_is_not_taken_for_a_term():
    found = compiled("Terms of the Pact\n\nspell A\nlevel: 1\n> x").diagnostics
    assert [each.code for each in found] == ["title-line"]
