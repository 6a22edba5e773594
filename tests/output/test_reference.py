import pytest

from m6spell.model.caster import Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.settings import ArsRules, ConvertSettings, Monstrous6Rules, Settings
from m6spell.output.view.casting import percent
from m6spell.output.view.rules import rules_blocks
from m6spell.output.view.tracker import tracker_blocks
from m6spell.prose import TICK_BOX, plain, texts
from m6spell.rules import monstrous6
from tests.support import grimoire_of


def ars(**rules):
    return Settings(system="ars", ars=ArsRules(**rules))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (Settings(), "10 + spell level + attempts today"),
        (Settings(magic={"*Rune*": "Grit"}), "Grit for *Rune* magic."),
        (Settings(monstrous6=Monstrous6Rules(minimum_roll=3)), "totals at least 3."),
        (Settings(monstrous6=Monstrous6Rules(caster_level=Amount.of(skill=2))), "is 2 × skill"),
        (Settings(convert=ConvertSettings(advantage=1)), "Advantage is +1 and disadvantage -1"),
        (ars(), "Wounds equal to the shortfall"),
        (ars(wounds="half"), "half the shortfall"),
        (ars(wounds=2), "deals 2 Wounds"),
        (ars(wild=6), "adds +6"),
        (ars(ley_die=Amount.of(1, 8)), "adds a d8"),
    ],
)
def test_the_rules_follow_the_house_settings(settings, words):
    assert words in " ".join(texts(rules_blocks(settings)))


@pytest.mark.parametrize(
    ("magic", "kinds"),
    [("Divine", "Divine"), ("Divine, Holiday", "Divine"), ("Holiday", "Divine Holiday")],
)
def test_a_caster_has_a_box_for_each_point_she_can_pay_and_kind_she_can_lose(magic, kinds):
    grimoire = grimoire_of(f"spell Bell\nlevel: 1\nmagic: {magic}\n> It rings.")
    pip = Monstrous6Caster("pip", {"Presence": 4}, {"Divine": 1})
    *_, points, locks, _ = tracker_blocks(grimoire, pip)
    assert plain(points.runs).split() == ["Presence", "4,", "paid", *[TICK_BOX] * 3]
    assert plain(locks.runs).replace(TICK_BOX, "").split()[2:] == kinds.split()


def test_the_tracker_gives_what_each_attempt_adds_to_a_cards_difficulty():
    _, attempts, *_ = tracker_blocks(grimoire_of(""), None)
    assert [plain(row[0]) for row in attempts.rows[:3]] == ["+0", "+1", "+2"]


@pytest.mark.parametrize(("level", "attempt", "paid"), [(1, 1, 0), (2, 3, 0), (0, 2, 2), (3, 2, 1)])
def test_the_trackers_chances_hold_all_day(level, attempt, paid):
    pip = Monstrous6Caster("pip", {"Presence": 4}, {"Divine": 2})
    _, _, _, chances, note, *_ = tracker_blocks(grimoire_of(""), pip)
    assert "each Presence paid counts as +1" in plain(note.runs)
    by_difficulty = {plain(against): plain(chance) for against, chance in chances.rows}
    expected = percent(monstrous6.success_chance(4 - paid, 2, level, attempt))
    assert by_difficulty[str(monstrous6.difficulty(level, attempt) + paid)] == expected
