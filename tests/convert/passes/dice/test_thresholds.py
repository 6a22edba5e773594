import pytest

from tests.convert.converting import assert_kept, outcome


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("Roll a d20; on 11 or higher it fades.", "Roll a d6; on 4 or higher it fades."),
        ("Roll a d20. On an 11 or higher, it fades.", "Roll a d6. On a 4 or higher, it fades."),
        ("Roll 1d20. On a roll of 11+, it fades.", "Roll 1d6. On a roll of 4+, it fades."),
        ("Roll a d20. On a 1 it snaps.", "Roll a d66. On an 11-12 it snaps."),
        ("Roll a d4. On a 1, 2, or 3, it snaps.", "Roll a d66. On an 11-53, it snaps."),
        ("Roll a d20: 10 or less and it snaps.", "Roll a d6: 3 or less and it snaps."),
        (
            "Roll a d12. If the result is below 5, run.",
            "Roll a d6. If the result is 2 or lower, run.",
        ),
        ("It opens on a 1-4 on 1d8.", "It opens on a 1-3 on 1d6."),
        ("Roll d100. On 01 you die.", "Roll d666. On 111-112 you die."),
        ("Roll a ten-sided die; on 6 or better, win.", "Roll a d6; on 4 or better, win."),
        (
            "Roll a d8. On a 5-8, it takes 2d10 damage.",
            "Roll a d6. On a 4-6, it takes 2d6+4 damage.",
        ),
        ("Roll a d6. On a 5 or 6, it returns.", "Roll a d6. On a 5 or 6, it returns."),
    ],
)
def test_a_threshold_keeps_its_chance(source, result):
    assert outcome(source) == (result, ())


def test_all_thresholds_of_one_roll_move_together():
    text = (
        "Roll a d{} for the ferry.\n\nAt noon you must roll {} or higher. At dusk, you must roll "
        "{} or higher. At night, you must roll {} or higher. Its age equals 10 + your Wits."
    )
    source, result = (
        text.format(20, "a 6", "an 8", "an 11"),
        text.format(66, "a 24", "a 32", "a 41"),
    )
    assert outcome(source) == (result, ())


def test_each_die_has_its_own_thresholds():
    source = "Roll a d20; on 11-20 it ends. Then roll a d6; on a 6 it starts over."
    assert outcome(source) == (source.replace("d20", "d6").replace("11-20", "4-6"), ())


@pytest.mark.parametrize(
    "text",
    [
        "Roll a d10. On a 1 it naps. A 10 wakes it.",
        "Roll a d10. On a 1 it naps. Should the die show 10, it wakes.",
        "Roll a d10. On a 1 or 3 it naps.",
        "Roll a d10. On an odd number it naps.",
        "Roll a d10, minus 1 for each wound. On a 3 or less it naps.",
        "Roll 1d10; that is the number of hours it naps. On a 1 it snores.",
        "Roll a d10. On a 12 it naps.",
        "Roll a d10. If the result is less than your level, it naps.",
    ],
)
def test_a_threshold_that_is_not_wholly_understood_stays(text):
    assert_kept(text, "d10")
