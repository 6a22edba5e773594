"""What a spell's card says, and what it leaves to the reference cards."""

import pytest

from m6spell.model.caster import ArsCaster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.print_options import PrintOptions, Selection
from m6spell.model.settings import Settings
from m6spell.output.view.build import spell_view
from m6spell.output.view.cards import deck_card, opening_cards
from m6spell.prose import Table, plain
from tests.output.decks import spell
from tests.support import handout_of


def card_of(fields, text="It is {burn}.", settings=None):
    handout = handout_of(spell("Lance", text, fields), settings)
    return deck_card(spell_view(handout.spells[0], handout.grimoire, handout.caster), handout)


@pytest.mark.parametrize(
    ("effects", "text", "words"),
    [
        ("jab: 2d6 fire, +1d6 per spell level", "It is {jab}.", "1d6 more fire damage"),
        ("jab: 2d6, +1d6 per spell level", "It deals {jab} damage.", "1d6 more damage"),
        (
            "jab: 2d6, +1d6 per spell level",
            "{jab} fire damage or {jab} cold damage.",
            "1d6 more damage",
        ),
        ("salve: 2d6, +1d6 per spell level", "It heals {salve} damage.", "1d6 more healing"),
        ("mend: 2d6, +2 per spell level", "Regain {mend} hit points.", "2 more hit points"),
        ("box: 20-foot cube, +5 per spell level", "A {box}.", "a cube 5 feet larger"),
        ("radius: 20-foot, +5 per spell level", "A {radius} ball.", "5 more feet of radius"),
        ("wolves: 2, +1 per spell level", "Call {wolves} wolves.", "1 more wolf"),
        ("span: 1 hour, +2 per spell level", "For {span}.", "2 more hours"),
        ("wait: 10 rounds, -1 per spell level", "After {wait}.", "1 fewer round"),
        ("extra toads: 0, +1 per spell level", "It hums.", "1 more toad"),
        ("rank: 3, +1 per spell level", "Up to {rank}.", "rank rises by 1"),
        (
            "jab: 1d6 fire, +1d6 per spell level\neffect after: 1d6 fire",
            "It is {jab}, then {after}.",
            "1d6 more fire damage (jab)",
        ),
    ],
)
def test_regular_growth_is_said_in_words(effects, text, words):
    rule = card_of(f"effect {effects}", text).body[-1]
    assert plain(rule.runs) == f"Each level higher (+1 difficulty): {words}."


@pytest.mark.parametrize(
    ("growth", "system", "lead"),
    [
        ("per 2 spell levels", "monstrous6", "Every 2 levels higher (+2 difficulty)"),
        (
            "per spell level, max 4d6",
            "monstrous6",
            "Each level higher (+1 difficulty), up to level 4",
        ),
        ("per spell level, max 4d6", "ars", "Each +2 difficulty, up to 11"),
    ],
)
def test_growth_says_its_pace_and_its_end(growth, system, lead):
    fields = f"arts: Creo Ignem\neffect burn: 1d6, +1d6 {growth}"
    rule = card_of(fields, "Deals {burn} damage.", Settings(system=system)).body[-1]
    assert plain(rule.runs) == f"{lead}: 1d6 more damage."


def test_growth_is_said_once():
    fields = "effect targets: 1, +1 per spell level"
    unsaid = card_of(fields, "It hushes.")
    assert [(each.label, plain(each.value)) for each in unsaid.stats] == [("Targets", "1")]
    assert plain(unsaid.body[-1].runs).endswith(": 1 more target.")
    said = card_of(fields, "You can affect one more creature for each level above 1st.")
    assert (said.stats, len(said.body)) == ((), 1)


def test_a_stat_keeps_its_cell_and_its_detail_goes_below():
    fields = (
        f"time: 1 reaction, when you fall\nrange: {'far ' * 9}\ncomponents: V, M (a ripe red fig)"
    )
    band = card_of(f"{fields}\nsave: Wisdom", "It is.").band
    assert [plain(cell.value) for cell in band.strip] == ["1 reaction*", "see below", "V, M†"]
    assert list(map(plain, band.notes)) == ["* when you fall", "† a ripe red fig"]
    assert [line.label for line in band.lines] == ["Range", "Save"]


def test_an_ars_card_has_one_measure_and_the_risk_of_each_tier():
    dice = {"Ars": Amount.of(1, 8), "Morph": Amount.of(1, 8)}
    oswin = ArsCaster("oswin", "mage", {"Intelligence": Amount.of(1, 8)}, dice)
    options = PrintOptions(selection=Selection(caster="oswin"))
    settings = Settings(system="ars", casters={"oswin": oswin}, print=options)
    text = "It sparks.\ntier Blaze\ndifficulty: 15"
    source = "spell A\nlevel: 0\narts: Creo Ignem\nstat Ars level: 5\n> " + text
    handout = handout_of(source, settings)
    card = deck_card(spell_view(handout.spells[0], handout.grimoire, oswin), handout)
    assert (card.lead, card.difficulty) == ("Creo Ignem", 3)
    assert not {"Level", "level", "Easy"} & set(card.wording().split())
    assert [list(map(plain, row)) for row in (card.body[1].header, *card.body[1].rows)] == [
        ["Tier", "Difficulty", "Chance", "Wounded"],
        ["A", "3", "98%", "2%"],
        ["Blaze", "15", "5%", "95%"],
    ]


@pytest.mark.parametrize(
    "effects",
    [
        "burn: 1d6, +1d6 at spell level 3, 7",
        "burn: 1d6, +1d6 per spell level after 3",
        "burn: 1d6, +2d6 per spell level, max 4d6",
        "burn: 1 minute, then 1 hour at spell level 3",
        "burn: 1d6, +1d6 per spell level\neffect reach: 5, +5 per 2 spell levels",
    ],
)
def test_any_other_growth_keeps_its_table(effects):
    assert isinstance(card_of(f"effect {effects}").body[-1], Table)


@pytest.mark.parametrize(
    ("fields", "text", "reference_cards", "labels"),
    [
        ("", "It glows.", True, []),
        ("", "It glows.", False, ["Cast"]),
        ("school: illusion", "It glows.", True, ["Cast"]),
        ("save: Wisdom", "It glows.", True, ["Save difficulty"]),
        ("range: touch", "Add 1 to an attack roll or a saving throw.", True, []),
        ("range: touch", "+1 on one attack roll, saving throw or check.", True, []),
        ("range: touch", "It has a +2 bonus on Wisdom saves.", True, []),
        ("", "Whoever looks makes a saving throw.", True, ["Save difficulty"]),
    ],
)
def test_a_casters_card_has_only_the_numbers_that_it_needs(fields, text, reference_cards, labels):
    mira = Monstrous6Caster("mira", {"Knowledge": 3}, {"Arcane": 2, "Illusion": 4})
    options = PrintOptions(reference_cards=reference_cards, selection=Selection(caster="mira"))
    card = card_of(fields, text, Settings(casters={"mira": mira}, print=options))
    assert [stat.label for stat in card.caster.stats] == labels


DESIGNED = """spell Kindle
arts: Creo Ignem
base: 2
range: Touch
> It sparks.
tier Blaze
base: 10
range: Sight
magnitudes: +1 size
"""


def test_a_book_has_a_designs_sum_and_a_card_only_its_terms():
    handout = handout_of(DESIGNED, Settings(system="ars"))
    view = spell_view(handout.spells[0], handout.grimoire)
    assert plain(view.stats[-1].value) == "Base 2, +1 Touch = Ars level 3"
    assert plain(view.variants[0].stats[-1].value) == "Base 10, +3 Sight, +1 size = Ars level 30"
    card = deck_card(view, handout)
    assert card.footer == ("Base 2, +1 Touch",)
    assert plain(card.body[-1].runs) == "Range Sight · Base 10, +1 size"
    assert "level" not in card.wording()


@pytest.mark.parametrize(("role", "count"), [("mage", 1), ("cleric", 0)])
def test_a_mage_has_one_card_for_stretching(role, count):
    jo = ArsCaster("jo", role, {}, {}, spells=("Kindle",))
    options = PrintOptions(selection=Selection(caster="jo"))
    settings = Settings(system="ars", casters={"jo": jo}, print=options)
    cards = [x for x in opening_cards(handout_of(DESIGNED, settings)) if x.name == "Stretching"]
    assert len(cards) == count
    for card in cards:
        assert list(map(plain, card.body[1].rows[3])) == [
            "3",
            "Sight",
            "Moon",
            "Structure, Hearing",
        ]
