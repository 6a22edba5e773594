"""What a spell's card says, and what it leaves to the reference cards."""

import pytest

from m6spell.model.caster import Monstrous6Caster
from m6spell.model.print_options import PrintOptions, Selection
from m6spell.model.settings import Settings
from m6spell.output.view.build import spell_view
from m6spell.output.view.cards import deck_card
from m6spell.prose import Table, plain
from tests.output.decks import spell
from tests.support import handout_of


def card_of(fields, text="It is {burn}.", settings=None):
    handout = handout_of(spell("Lance", text, fields), settings)
    return deck_card(spell_view(handout.spells[0], handout.grimoire, handout.caster), handout)


@pytest.mark.parametrize(
    ("effects", "rule"),
    [
        ("burn: 2d6 fire, +1d6 per spell level", "Each level higher: burn +1d6, difficulty +1."),
        (
            "burn: 1d6, +1d6-1 per 2 spell levels",
            "Every 2 levels higher: burn +1d6-1, difficulty +2.",
        ),
        (
            "burn: 20-foot cube, +5 per spell level",
            "Each level higher: burn +5 feet, difficulty +1.",
        ),
        (
            "burn: 1d6, +1d6 per spell level, max 4d6",
            "Each level higher, up to level 4: burn +1d6, difficulty +1.",
        ),
        (
            "burn: 1d6\neffect allies: 2 creatures, +1 per spell level",
            "Allies 2 creatures. Each level higher: allies +1 creature, difficulty +1.",
        ),
    ],
)
def test_regular_growth_is_a_line(effects, rule):
    assert plain(card_of(f"effect {effects}").body[-1].runs) == rule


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
