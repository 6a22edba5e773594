import pytest

from m6spell.model.settings import ConvertSettings, Settings
from m6spell.model.spell import TEXT_FIELDS, Listing, Stat
from m6spell.model.templates import filled
from tests.convert.converting import block, spell_of, spells_of


def test_every_format_gives_the_same_fields():
    first, *others = (
        spell_of(
            time="1 action",
            range="Self",
            area="15-foot cone",
            duration="1 minute",
            components="V, S, M (A dry reed.)",
            concentration=True,
            ritual=True,
        ),
        spell_of(
            time="Action or Ritual",
            range="Self (15-foot Cone)",
            duration="Concentration, up to 1 minute",
            components="V S M (a dry reed)",
        ),
        spell_of(
            name="Wisp (Ritual)",
            time="1 Action",
            range="self (15 ft. cone)",
            duration="One Minute (Concentration)",
            components="Verbal, Somatic, Material (a dry reed)",
        ),
    )
    assert others == [first, first]
    assert (first.time, first.range, first.area) == ("1 action", "Self", "15-foot cone")
    assert (first.duration, first.components) == ("Up to 1 minute", "V, S, M (a dry reed)")


def test_a_trigger_keeps_its_words():
    time = "Reaction, which you take when a foe uses a Bonus Action"
    assert spell_of(time=time).time == "1 reaction, which you take when a foe uses a Bonus Action"


@pytest.mark.parametrize(
    ("duration", "concentration"),
    [("Concentration + 2 rounds", True), ("Focus", True), ("Instant or concentration", False)],
)
def test_a_duration_that_says_more_stays_whole(duration, concentration):
    spell = spell_of(game="osr", duration=duration)
    assert (spell.duration, spell.concentration) == (duration, concentration)


def test_a_bare_distance_in_the_range_is_an_area_only_in_5e():
    assert spell_of(range="60 ft. (20 ft. )").area == "20 feet"
    assert spell_of(range="90' (30')", game="osr").range == "90' (30')"


def test_a_mark_leaves_no_space_behind():
    assert spell_of(time="1 hour , or Ritual").time == "1 hour"


def test_nothing_is_invented():
    spell = spell_of(name="Dark Ritual")
    assert [getattr(spell, name) for name in TEXT_FIELDS] == [None] * len(TEXT_FIELDS)
    assert (spell.name, spell.ritual, spell.magic, spell.save) == ("Dark Ritual", False, (), None)


def test_braces_and_brackets_stay_text():
    spell = spell_of("Say {hello} to [[nobody.", range="{far}")
    assert (filled(spell).text, filled(spell).range) == ("Say {hello} to [[nobody.", "{far}")
    assert spell.range == "\\{far}"


def test_classes_imply_magic_and_a_domain_implies_none():
    classes = [("cleric", 4), ("sorceror", 3), ("druid", 5), ("fog domain", 2), ("witch", 6)]
    spell = spell_of(game="osr", level=2, classes=classes)
    assert spell.level == 3
    assert spell.magic == (Listing("Divine", 4), Listing("Arcane", 3))
    assert spell.classes[1:] == tuple(Listing(*each) for each in [("sorcerer", 3), *classes[2:]])


def test_settings_extend_the_class_table():
    settings = Settings(convert=ConvertSettings(classes={"Witch": "holiday", "bard": "Divine"}))
    spell = spell_of(classes=[("witch",), ("bard",)], settings=settings)
    assert spell.magic == (Listing("Holiday", 2), Listing("Divine", 2))


def test_a_kind_of_magic_is_no_class_and_must_be_the_projects():
    assert spell_of(classes=[("divine",)]).classes == ()
    assert spell_of(classes=[("divine",)]).magic == (Listing("Divine", 2),)
    assert spell_of(classes=[("cleric",)], settings=Settings(magic={"Rune": "Wits"})).magic == ()


def test_a_missing_level():
    (guessed,) = spells_of(block(level=None))
    (given,) = spells_of(block(level=None), level=4)
    assert (guessed.level, len(guessed.review)) == (1, 1)
    assert (given.level, given.review) == (4, ())
    assert spells_of(block(level=0), level=4)[0].level == 0


def test_a_level_past_the_highest_is_reviewed():
    spell = spell_of(level=15)
    assert spell.level == 12
    assert "15" in spell.review[0]


@pytest.mark.parametrize(
    ("ars_level", "level", "difficulty"),
    [("3", 0, 3), ("5", 0, 3), ("25", 4, 11), ("26", 5, 13), ("60", 9, 25), ("90", 9, 31)],
)
def test_ars_magnitudes(ars_level, level, difficulty):
    spell = spell_of(game="ars", level=ars_level, arts="Creo Aquam Vim")
    assert (spell.level, spell.difficulty, spell.forms) == (level, difficulty, ("Aquam", "Vim"))
    assert (spell.stats, spell.review) == ((Stat("Ars level", ars_level),), ())


def test_a_general_spell_and_half_its_arts():
    spell = spell_of(game="ars", level="General", arts="Rego")
    assert (spell.level, spell.difficulty, spell.techniques) == (1, None, ())
    assert spell.stats == (Stat("Ars level", "General"), Stat("Arts", "Rego"))
    assert len(spell.review) == 2


def test_invested_dice_are_kept_with_one_review():
    spell = spell_of("It deals [sum] damage.", game="osr", duration="[dice] rounds")
    assert (spell.text, spell.duration) == ("It deals [sum] damage.", "[dice] rounds")
    assert len(spell.review) == 1
    assert "[dice] and [sum]" in spell.review[0]


def test_source_and_credit():
    assert spell_of().source == "marsh"
    assert spell_of(book="Fen Lore").source == "Fen Lore"
    (spell,) = spells_of(block(book="Fen Lore"), source="Mine", credit="CC0")
    assert (spell.source, spell.credit) == ("Mine", "CC0")


def test_a_spell_that_only_domains_grant_is_divine():
    spell = spell_of(game="osr", level=4, classes=[("fog domain", 4), ("sea domain", 5)])
    assert spell.magic == (Listing("Divine", 4),)


def test_a_denied_mark_is_no_mark():
    fields = {"time": "1 turn, not a ritual", "duration": "Concentration not needed, 1 hour"}
    spell = spell_of(game="osr", **fields)
    assert (spell.time, spell.ritual, spell.concentration) == (fields["time"], False, False)


def test_the_distance_beside_a_named_range_is_no_area():
    spell = spell_of(range="Short (30 feet)")
    assert (spell.range, spell.area) == ("Short (30 feet)", None)


def test_holy_spells_are_divine():
    assert [each.name for each in spell_of(classes=[("holy", 2)]).magic] == ["Divine"]
