"""Designs and guidelines: reading, checking, writing and storing them."""

import json
from dataclasses import replace

import pytest

from m6spell.language.format import format_source
from m6spell.language.guidelines import guidelines_for, house_guidelines
from m6spell.language.parse import parse_source
from m6spell.language.write import write_guidelines, write_spells
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.source import Source
from m6spell.output.database import database
from m6spell.output.database_read import read_database
from m6spell.rules import ars
from m6spell.rules.design import design_of
from m6spell.rules.ladder import ladder_of, words_of
from tests.support import ROOT, compiled, grimoire_of

GUIDELINES = """\
guideline Creo Ignem 10: A fire as fierce as a forge
guideline Creo Ignem General: Warmth: as much as you dare

guideline Rego Auram Vim 5: A wind that carries spells
"""
KINDLE = """\
spell Kindle
  arts: Creo Ignem
  base: 2
  range: Touch
  target: Individual
  duration: Momentary
  effect burn: 1d6 fire

  > A spark deals {burn} damage.

  result fumble
    > Your sleeve smokes.

  tier Dart
    base: 10
    range: Voice

  tier Blaze
    base: 10
    range: Sight
    target: Group
    magnitudes: +1 size
"""


def spell_of(fields):
    return f"spell A\n{fields.replace(' | ', chr(10))}\n> Words.\n"


def figures(spell):
    return design_of(spell).ars_level, spell.level, ars.difficulty(spell)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("base: 2 | range: Touch", (3, 0, 3)),
        ("base: 4 | range: Voice | duration: Diameter", (15, 2, 7)),
        ("base: 10 | range: Voice", (20, 3, 9)),
        ("base: 10 | range: Sight | target: Group", (35, 6, 15)),
        ("base: 10 | range: sight | target: GROUP | magnitudes: +1 size", (40, 7, 17)),
        ("base: 3 | range: Arc | duration: Conc. | target: Touch", (25, 4, 11)),
        ("base: 10 | magnitudes: −2 slow; 1 size, for a cart", (5, 0, 3)),
        ("base: 2 | magnitudes: -5 feeble", (1, 0, 3)),
        ("base: 2 | ritual: yes", (20, 3, 9)),
        ("base: 70 | range: Sight", (85, 9, 31)),
        ("base: general | range: Voice", (5, 0, 3)),
        ("base: 10 | range: Voice | difficulty: Hard", (20, 3, 11)),
        ("base: 10 | range: Voice | level: 5", (20, 5, 13)),
        ("base: 10 | range: 30 feet | level: 2", (None, 2, 7)),
    ],
)
def test_the_sum(fields, expected):
    (spell,) = grimoire_of(spell_of(fields)).spells
    assert figures(spell) == expected
    written = write_spells([spell])
    assert grimoire_of(written).spells == (spell,)
    assert ("level:" in written) == ("level:" in fields)


def test_each_tier_has_its_own_sum():
    more = "tier Same\n> Other words.\ntier Small\nmagnitudes: none\nritual: yes\n"
    text = KINDLE.replace("  effect", "  magnitudes: +0 free\n  effect") + more
    (spell,) = grimoire_of(f"level: 4\n{text}").spells
    assert [ars.difficulty(each) for each in (spell, *spell.tiers)] == [3, 9, 17, 3, 9]
    assert [each.magic[0].level for each in spell.tiers] == [3, 7, 0, 3]
    assert grimoire_of(write_spells([spell])).spells == (spell,)


@pytest.mark.parametrize(
    ("text", "severity", "code", "line", "words"),
    [
        (spell_of("base: 10 | level: 5"), "notice", "level-disagrees", 3, "gives level 1"),
        (spell_of("base: 10 | range: 30 feet"), "error", "unknown-step", 3, "state the level"),
        (spell_of("base: 10 | target: Gruop"), "error", "unknown-step", 3, "mean Group?"),
        (spell_of("base: 1 | > A. | tier B | duration: 1 day"), "error", "unknown-step", 5, "Moon"),
        (spell_of("base: 0"), "error", "bad-value", 2, "from 1 to 200"),
        (spell_of("base: 5 | magnitudes: size"), "error", "bad-value", 3, "+1 size"),
        (spell_of("base: 5 | magnitudes: +99 size"), "error", "bad-value", 3, "20 at most"),
        (spell_of("level: 1 | magnitudes: +1 size"), "warning", "no-base", 3, "base: 5"),
        (spell_of("base: 1 | > A. | result +2 | base: 5"), "error", "misplaced-field", 5, "base"),
        ("guideline Creo Ignem: A fire", "error", "bad-value", 1, "a base, a colon"),
        ("guideline", "error", "bad-value", 1, "a base, a colon"),
        ("guideline Creo Ingem 5: A fire", "error", "unknown-art", 1, "mean Ignem?"),
        ("guideline CrIg 5: A fire\n> More.", "error", "outside-spell", 2, "one line"),
        (f"{spell_of('base: 1')}guideline CrIg 5: A\ntier B", "error", "outside-spell", 5, "ends"),
    ],
)
def test_what_is_wrong_is_said_once(text, severity, code, line, words):
    (found,) = compiled(text).diagnostics
    assert (found.severity, found.code, found.span.line) == (severity, code, line)
    assert words in f"{found.message} {found.hint}"


def test_formatting_and_writing():
    text = f"{GUIDELINES}\n{KINDLE}"
    loose = text.replace("Creo Ignem 10:", "crig 10 :").replace("+1 size", "1  size")
    assert format_source(Source("a.spell", loose)).value == text
    assert write_guidelines(grimoire_of(text).guidelines) == GUIDELINES


def test_the_database_keeps_both():
    grimoire = grimoire_of(f"source: Book\n{GUIDELINES}{KINDLE}")
    data = database(grimoire, "Book")
    assert data["spells"][0]["tiers"][1]["design"] == {
        "base": 10,
        "magnitudes": [{"steps": 1, "reason": "size"}],
        "ars_level": 40,
    }
    assert [each["base"] for each in data["guidelines"]] == [10, "General", 5]
    back = read_database(Source("spells.json", json.dumps(data)))
    assert (back.spells, back.guidelines) == (grimoire.spells, grimoire.guidelines)


def test_ours_cover_every_pair_of_arts_and_give_way_to_the_authors():
    text = (ROOT / "m6spell/language/house_guidelines.spell").read_text(encoding="utf-8")
    assert parse_source(Source("", text)).diagnostics == ()
    assert {each.source for each in house_guidelines()} == {"House"}
    assert all(len(guidelines_for((), (te, fo))) >= 4 for te in TECHNIQUES for fo in FORMS)
    found = guidelines_for(grimoire_of(GUIDELINES).guidelines, ("Creo", "Ignem", "Vim"), "FORGE")
    assert [(each.base, each.source) for each in found] == [(10, None)]


def test_a_ladder_of_tiers_can_be_written_down():
    text = KINDLE.partition("  tier")[0].replace("base: 2", "base: 5").replace("Touch", "Voice")
    (spell,) = grimoire_of(text).spells
    tiers = ladder_of(spell, guidelines_for((), ("Creo", "Ignem")))
    assert [(each.name, ars.difficulty(each), str(each.effects[0].amount)) for each in tiers] == [
        ("Close Kindle", 5, "1d6"),
        ("Greater Kindle", 9, "3d6"),
        ("Greatest Kindle", 11, "5d6"),
    ]
    written = compiled(write_spells([replace(spell, tiers=tuple(tiers))]))
    assert (written.diagnostics, written.value.spells[0].tiers) == ((), tuple(tiers))


@pytest.mark.parametrize("reach", ["Personal", "Touch", "Voice", "Sight"])
def test_every_ladder_keeps_to_its_effect_and_is_castable_with_no_two_tiers_alike(reach):
    text = "".join(
        f"spell S{at}\n  arts: {x.arts}\n  base: {x.base}\n  range: {reach}\n  > {words_of(x)}\n"
        for at, x in enumerate(house_guidelines())
        if isinstance(x.base, int)
    )
    for spell in grimoire_of(text).spells:
        tiers = ladder_of(spell, guidelines_for((), spell.techniques + spell.forms))
        assert len({(x.text, x.range, x.target) for x in (spell, *tiers)}) == len(tiers) + 1
        for tier in tiers:
            assert tier.text == spell.text or ("damage" in tier.text and "damage" in spell.text)
            assert ars.difficulty(tier) <= max(12, ars.difficulty(spell))
