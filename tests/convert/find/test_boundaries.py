"""What is no spell becomes none and is glued onto none; what may be one is reported."""

import pytest

from tests.convert.reading import block_of, blocks_of, class_levels, names, reading_of, text_of

PLAIN = "Reed Snare\nLevel: 2\nRange: 60 feet\nDuration: 1 turn\nReeds bind one foe.\n"
HEADED = "### Reed Snare\n*2nd-level evocation*\n\n**Range:** 60 feet\n\nReeds bind one foe.\n\n"
NO_SPELLS = {
    "rules": "Learning Magic\nA caster studies for a week. The range of study is wide.\n",
    "labels explained": (
        "Reading an Entry\n"
        "Range: How far from the caster the effect may begin, counted in feet underground.\n"
        "Duration: How long the effect goes on once it has begun, counted in rounds or turns.\n"
    ),
    "example": "The Simplest Magic\nIt is built from:\nRange: Personal\nDuration: Sun\n",
    "class list": "First Level Cleric Spells\n1. Damp\n2. Dry Socks\n3. Warm Hands\n",
    "index": "Index\nDamp ........ 12\nDry Socks ........ 14\n",
    "monster": (
        "Marsh Troll\nArmor Class: 4\nHit Dice: 6\nMove: 120 feet\nSave: F6\nMorale: 9\n"
        "It eats travellers.\n"
    ),
    "monster with a level": (
        "Bog Hag\nLevel: 5\nAC: 14\nHP: 22\nAttacks: 2 claws\nRange: near\nShe bargains.\n"
    ),
    "fifth edition monster": (
        "Marsh Troll\nLarge giant, chaotic evil\nArmor Class 15\nHit Points 84 (8d10 + 40)\n"
        "Speed 30 ft.\nActions\nBite. It deals 7 damage.\n"
    ),
    "magic item": "Wand of Reeds\nCaster Level: 5th\nPrice: 750 gp\nCharges: 20\nIt hums.\n",
    "licence": "Open Game License\nThe following text is somebody's property.\n",
    "chapter": "Chapter 5: Treasure\nGold is heavy.\n",
}


@pytest.mark.parametrize("text", NO_SPELLS.values(), ids=NO_SPELLS)
class TestNoSpell:
    def test_alone(self, text):
        assert blocks_of(text) == ()
        assert blocks_of(f"## {text}") == ()

    def test_before_a_spell(self, text):
        block = block_of(f"{text}\n{PLAIN}")
        assert (block.name, block.level, text_of(block)) == ("Reed Snare", 2, "Reeds bind one foe.")

    def test_after_a_plain_spell(self, text):
        assert [text_of(each) for each in reading_of(f"{PLAIN}\n{text}").blocks] == [
            "Reeds bind one foe."
        ]

    def test_after_a_headed_spell(self, text):
        assert text_of(block_of(f"{HEADED}### {text}")) == "Reeds bind one foe."


def test_text_cut_off_by_the_look_of_a_title_is_reported():
    (problem,) = reading_of(f"{PLAIN}\n{NO_SPELLS['rules']}").diagnostics
    assert (problem.severity, problem.code, problem.span.line) == ("warning", "text-left-out", 7)


def test_a_heading_between_spells_with_no_fields_is_reported():
    reading = reading_of(f"{HEADED}### Damp\n\nIt rains.\n\n{HEADED.replace('Reed', 'Vine')}")
    assert [block.name for block in reading.blocks] == ["Reed Snare", "Vine Snare"]
    assert [(each.code, each.span.line) for each in reading.diagnostics] == [("text-left-out", 8)]


def test_a_block_with_no_name_is_reported_and_costs_no_other():
    reading = reading_of(f"{PLAIN}\nLevel: 3\nRange: touch\nDuration: 1 day\nIt warms.\n")
    assert [text_of(block) for block in reading.blocks] == ["Reeds bind one foe."]
    (problem,) = reading.diagnostics
    assert (problem.severity, problem.code, problem.span.line) == ("error", "spell-without-name", 7)


def test_a_creature_that_the_spell_names_stays_in_it():
    spell = HEADED.replace("Reeds bind one foe.", "You call two reed hounds.")
    block = block_of(f"{spell}## Reed Hound\n\n**AC** 12\n**HP** 9\n\n#### Actions\n\nIt bites.")
    assert text_of(block) == (
        "You call two reed hounds.\n\n### Reed Hound\n\n**AC** 12\n\n**HP** 9\n\n"
        "### Actions\n\nIt bites."
    )


def test_levels_inside_a_spell_are_its_own():
    lists = "**1st Level**\n\nToad\n\nNewt\n\n**2nd Level**\n\nOtter\n\nHeron"
    assert text_of(block_of(HEADED + lists)).endswith(lists)


def test_a_sidebar_ends_with_its_quote():
    quoted = "".join(f"> {line}\n" for line in HEADED.splitlines())
    assert text_of(block_of(f"{quoted}\nBack in the chapter.")) == "Reeds bind one foe."


@pytest.mark.parametrize(
    "name",
    ["Divination", "Cantrip", "Time Stands Still", "Circle of Reeds", "Move Mud", "Range Finder",
     "Death Spell", "Summoning 2", "Mage Hat", "Ward, Greater", "ESP", "Silence 15' Radius",
     "Target Practice", "Speed", "Details", "First Circle", "Reverse Tide", "Level Ground"],
)  # fmt: skip
@pytest.mark.parametrize("spell", [PLAIN, HEADED], ids=["plain", "headed"])
def test_names_that_look_like_something_else(spell, name):
    blocks = blocks_of(spell + spell.replace("Reed Snare", name))
    assert [(each.name, each.level, text_of(each)) for each in blocks] == [
        ("Reed Snare", 2, "Reeds bind one foe."),
        (name, 2, "Reeds bind one foe."),
    ]


def test_one_name_for_each_class_takes_its_own_section():
    spell = "Damp\nRange: touch\nDuration: 1 day\nIt drips.\n"
    blocks = blocks_of(f"1st Level Cleric Spells\n{spell}2nd Level Magic-User Spells\n{spell}")
    assert list(map(class_levels, blocks)) == [{"cleric": 1}, {"magic-user": 2}]


@pytest.mark.parametrize(
    ("path", "classes", "level"),
    [
        ("fen-3rd-level-druid-spells.md", {"druid": 3}, 3),
        ("books\\Cleric\\Level 2\\damp.md", {"cleric": 2}, 2),
        ("Witch Water.md", {}, None),
        ("spells-2.md", {}, None),
    ],
)
def test_the_file_name_may_give_class_and_level(path, classes, level):
    block = block_of("## Damp\nRange: touch\nDuration: 1 day\n\nIt drips.", path)
    assert (class_levels(block), block.level) == (classes, level)


def test_a_reversed_form_with_its_own_stat_block_is_announced_by_the_first():
    fields = "Divine abjuration, level 1\nRANGE Touch\nDURATION 1 turn\n"
    first, second = blocks_of(
        f"DRY SOCKS\n{fields}Feet stay dry.\nREVERSIBLE AS WET SOCKS:\n"
        f"WET SOCKS\n{fields}They don't."
    )
    assert text_of(first) == "Feet stay dry.\n\nREVERSIBLE AS WET SOCKS:"
    assert (first.name, second.name) == ("Dry Socks", "Wet Socks")


@pytest.mark.parametrize(
    ("title", "book"),
    [("Lore of the Salt Marsh", "Lore of the Salt Marsh"), ("Spells", None),
     ("Chapter 9: Fen Magic", None), ("2nd Level Cleric Spells", None)],
)  # fmt: skip
def test_a_top_heading_names_the_book_only_where_it_is_plain(title, book):
    assert block_of(f"# {title}\n\n{HEADED}").book == book


@pytest.mark.parametrize("scores", ["| STR | 8 |\n        | DEX | 14 |", "Str 8 −1   Dex 14 +2"])
def test_a_summoned_creatures_scores_do_not_cut_its_block_short(scores):
    block = block_of(f"""
        #### Call Heron
        Level: 2
        Range: 30 feet

        A heron comes, and uses the Heron stat block.

        ## Heron

        **AC** 12
        **HP** 9

        {scores}

        **Senses** Passive Perception 11
        **Languages** None
        **CR** 0

        It stabs with its beak.
    """)
    assert text_of(block).endswith("It stabs with its beak.")


SNARE = "Reed Snare\nRange: 60 feet\nDuration: 1 turn\nReeds bind one foe, as a trap would.\n\n"
OTHER_THINGS = {
    "its labels": "Gas Jet\nLevel: 3\nRange: 20 feet\nDuration: 1 round\nDisarm: DC 17\nIt stinks.",
    "its text": "Pit\nArea: 10 feet\nDuration: instant\nSave: Dexterity\nThe trap opens.",
    "its name": "Potion of Newts\nRange: self\nDuration: 1 turn\nThe drinker breathes water.",
    "its title": "FEN HAZARDS\n\nMarsh Gas\nRange: 10 feet\nDuration: 1 turn\nIt chokes.",
}


@pytest.mark.parametrize("sign", OTHER_THINGS)
def test_a_trap_or_an_item_with_a_spells_fields_is_known_by(sign):
    assert block_of(SNARE + OTHER_THINGS[sign]).name == "Reed Snare"


def test_a_title_over_other_things_ends_at_the_next_of_its_rank():
    text = f"# Traps\n## {SNARE.replace('Reed', 'Wire')}# Witchcraft\n## {SNARE}"
    assert block_of(text).name == "Reed Snare"


def test_a_title_inside_a_spell_is_over_no_other_things():
    text = f"## {SNARE}**Summoned Monsters**\n\nEels.\n\n## {SNARE.replace('Reed', 'Eel')}"
    assert names(reading_of(text)) == ["Reed Snare", "Eel Snare"]


def test_a_spell_may_be_named_like_other_things():
    text = "".join(SNARE.replace("Reed Snare", x) for x in ("HIDE TREASURE", "FIRE TRAP", "FOG"))
    assert names(reading_of(text)) == ["Hide Treasure", "Fire Trap", "Fog"]
