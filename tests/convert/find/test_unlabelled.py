"""What a stat block says with no label, and labels that make no stat block."""

import pytest

from tests.convert.converting import block, spells_of
from tests.convert.reading import block_of, class_levels, names, reading_of, text_of

TEXT = "Reeds bind one foe until it tears free."


@pytest.mark.parametrize("divider", [" · ", " | ", "; ", ", ", " – ", " / ", "\t"])
def test_values_are_told_by_their_shapes(divider):
    values = ["1 minute", "Self (15-foot cone)", "V, S, M (a reed, dried)", "Up to 8 hours"]
    spell = block_of(f"## Reed Snare\n*3rd-level conjuration*\n\n{divider.join(values)}\n\n{TEXT}")
    assert [spell.fields[x] for x in ("time", "range", "components", "duration")] == values
    assert (spell.level, text_of(spell)) == (3, TEXT)


def test_a_value_of_no_known_shape_is_kept():
    spell = block_of(
        f"## Reed Snare\n3rd-level illusion · 1 action · 60 ft. · Loud · 1 hour\n\n{TEXT}"
    )
    assert (spell.level, spell.fields["duration"]) == (3, "1 hour")
    assert [each.value for each in spell.stats] == ["Loud"]


def test_values_in_brackets_after_the_name():
    spell = block_of(f"## Reed Snare (V/S, 60 feet, 1 turn)\nLevel 2 illusion\n\n{TEXT}")
    assert (spell.name, spell.fields["range"]) == ("Reed Snare", "60 feet")


def test_a_sentence_is_not_taken_for_values():
    text = "10 feet away, 1 round later, the reeds bind one foe."
    assert text_of(block_of(f"## Reed Snare\n*2nd-level illusion*\n\n{text}")) == text


@pytest.mark.parametrize(
    ("title", "field", "value"),
    [
        ("Reed Snare - illusion", "school", "illusion"),
        ("REED SNARE [two-actions] SPELL 2", "time", "two actions"),
        ("Reed Snare [one-action] to [three-actions]", "time", "one action to three actions"),
        ("Reed Snare [reaction]", "time", "reaction"),
    ],
)
def test_a_field_beside_the_name(title, field, value):
    spell = block_of(f"## {title}\nRange: 30 feet\nDuration: 1 turn\n\n{TEXT}")
    assert (spell.name, spell.fields[field]) == ("Reed Snare", value)


def test_classes_at_the_foot_of_a_card():
    spell = block_of(f"## Reed Snare\nLevel: 2\nRange: 30 feet\n\n{TEXT}\n\nDruid")
    assert (class_levels(spell), text_of(spell)) == ({"druid": 2}, TEXT)


@pytest.mark.parametrize("card", ["## {name}\n{rest}\n\n{level}", "{level}\n\n## {name}\n{rest}"])
def test_a_level_line_at_the_foot_or_the_head_of_each_card(card):
    rest = f"Range: 30 feet\nDuration: 1 turn\n\n{TEXT}"
    levels = {"Reed Snare": "2nd", "Bog Sink": "5th", "Eel Call": "1st"}
    cards = (card.format(name=x, rest=rest, level=f"{y} level illusion") for x, y in levels.items())
    spells = reading_of("\n\n".join(cards)).blocks
    assert [(x.level, text_of(x)) for x in spells] == [(2, TEXT), (5, TEXT), (1, TEXT)]


def test_a_name_that_opens_with_a_word_for_level():
    spell = block_of(f"**Circle of Reeds**, Level 2 druid\nRange: 30 feet\n\n{TEXT}")
    assert (spell.name, spell.level) == ("Circle of Reeds", 2)


def test_a_key_to_the_labels_is_no_spell():
    key = "Range: How far away the magic can reach.\nDuration: How long it lasts after the casting."
    spell = f"## Reed Snare\nRange: 30 feet\nDuration: 1 turn\n\n{TEXT}"
    assert names(reading_of(f"## How to Read Them\n{key}\n\n{spell}")) == ["Reed Snare"]


def test_saves_against_spells_do_not_make_a_list_into_rules():
    listed = ["Reed Snare", "Bog Sink", "Eel Call"]
    lines = (f"- **{name}:** One foe is held, unless it saves vs. Spells." for name in listed)
    assert names(reading_of("# Spells\n\n" + "\n".join(lines))) == listed


def test_a_garbled_ligature_that_cannot_be_mended_gets_a_review():
    garbled, sound = spells_of(block("It conûrms a tale."), block("It maps Faerûn.", name="Map"))
    assert "garbled letters" in " ".join(garbled.review) and not sound.review
