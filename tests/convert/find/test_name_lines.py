"""Names whose lines also hold stats or a level, and the doubt when such a book is misread."""

import re

from m6spell.convert.find.spells import find_in
from m6spell.convert.sources import kept
from m6spell.model.source import Source
from tests.convert.reading import blocks_of, text_of

NAMES = ["Reed Snare", "Dry Socks", "Marsh Light", "Eel Call"]
TEXT = "The water does as the caster asks of it."


def doubts_of(text):
    document = kept(Source("fen.md", text), None, lambda _: None).opened
    return find_in([document], None).studies[0].doubts


def test_values_after_a_name_are_its_fields():
    values = [("Instant", "Near"), ("Focus", "Self"), ("5 rounds", "Close"), ("A tide", "Earshot")]
    book = "## Tier 2\n\n" + "".join(
        f"**{name}** · *{lasts} | {reach}*\n\n{TEXT}\n\n"
        for name, (lasts, reach) in zip(NAMES, values, strict=True)
    )
    blocks = blocks_of(book, "fen.md")
    assert [(x.name, x.level, text_of(x)) for x in blocks] == [(x, 2, TEXT) for x in NAMES]
    assert [(x.fields["duration"], x.fields["range"]) for x in blocks] == values


def test_a_level_may_be_among_the_values():
    book = "".join(
        f"{name} · Tier {tier} · Focus | Self\n{TEXT}\n\n" for tier, name in enumerate(NAMES, 1)
    )
    assert [(x.level, x.name) for x in blocks_of(book)] == list(enumerate(NAMES, 1))


def test_a_short_level_after_a_name_and_bare_values_under_it():
    levels = ["Lv 5", "Lv 20", "L v 15", "Lv 30"]
    values = [("Near", "Inst."), ("Touch", "Sun"), ("Self", "Moon"), ("Eye", "Spec.")]
    book = "# Creo Aquam Spells\n\n" + "".join(
        f"### {name}: {level}\n\n{', '.join(pair)}\n\n{TEXT}\n\n"
        for name, level, pair in zip(NAMES, levels, values, strict=True)
    )
    blocks = blocks_of(book, "fen.md")
    assert [(x.name, text_of(x)) for x in blocks] == [(x, TEXT) for x in NAMES]
    assert [x.ars_level for x in blocks] == ["5", "20", "15", "30"]
    assert [x.fields["range"] for x in blocks] == [reach for reach, _ in values]


def test_a_list_of_such_lines_inside_a_spell_stays_its_text():
    rows = "".join(f"{name} · 1 hour | Near\n\n" for name in NAMES)
    book = f"## Fen Gifts\n\nLevel: 2\n\nRange: touch\n\nChoose one of these.\n\n{rows}{TEXT}\n"
    assert [x.name for x in blocks_of(book, "fen.md")] == ["Fen Gifts"]


def spell(name):
    return f"### {name}\n\nLevel: 2\n\nRange: touch\n\nDuration: 1 turn\n\n{TEXT}\n\n"


def many_names():
    kinds = "Reed Eel Mud Peat Fog Rush Toad Heron".split()
    return [f"{a} {b}" for a in kinds for b in "Snare Call Ward Veil Song Gift Step Eye".split()]


def test_many_names_that_end_alike_put_a_book_in_doubt():
    assert doubts_of("".join(map(spell, many_names()))) == ()
    marked = (name if at % 3 else f"{name} Qv" for at, name in enumerate(many_names()))
    assert doubts_of("".join(map(spell, marked))) == ('22 of its 64 names end in "Qv"',)


def test_many_names_with_a_level_that_are_left_out_put_a_book_in_doubt():
    book = "".join(
        spell(name) if at % 4 else f"**{name}**\n\nLevel: 3\n\nOdd, Bits\n\n{TEXT}\n\n"
        for at, name in enumerate(many_names(), 1)
    )
    (doubt,) = doubts_of(re.sub("### (.*)", r"**\1**", book))
    assert doubt.startswith("16 passages that look like the 48 spells found")


def test_ars_spells_under_a_garbled_title_put_a_book_in_doubt():
    def book(title):
        spells = [spell(name).replace("Level: 2", "Level: 20") for name in many_names()[::9]]
        return "".join(["## Creo Aquam Spells\n\n", *spells[:4], f"## {title}\n\n", *spells[4:]])

    assert doubts_of(book("Rego Corpus Spells")) == ()
    assert doubts_of(book("Rego C6rpvs Spells")) == (
        "4 of its 8 spells stand under no Technique and Form",
    )
