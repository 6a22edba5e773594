"""Whole days played through the casting code, against a tally kept by hand and against the odds."""

from itertools import islice
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from m6spell.model.diagnostics import M6SpellError
from m6spell.model.source import Source
from m6spell.rules import ars, ars_casting, monstrous6
from m6spell.rules.day import Day, settled, weakened
from m6spell.rules.day_file import read_day_and_history, write_day
from m6spell.rules.monstrous6_casting import cast, prepare
from tests.rules.table import grimoire_under

GRIMOIRE = grimoire_under()
SETTINGS = GRIMOIRE.settings
JO = SETTINGS.casters["jo"]
# Each spell's kind of magic, attribute, skill and level, for jo.
SHEET = {
    "Rime Wall": ("Arcane", "Knowledge", 1, 1),
    "Mend": ("Divine", "Presence", 1, 1),
    "Confetti": ("Holiday", "Presence", 2, 0),
}
FACES = st.integers(1, 6)
DICE = st.tuples(FACES, FACES) | FACES.map(lambda face: (face, face))


class PlayedDays(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.wake()

    def wake(self):
        self.day = Day()
        self.attributes = {"Knowledge": 2, "Presence": 3}
        self.attempts = 0
        self.locked = set()
        self.owed = None

    @precondition(lambda self: self.attempts > 5)
    @rule()
    def rest(self):
        self.wake()

    @rule(name=st.sampled_from(list(SHEET)), dice=DICE)
    def try_a_spell(self, name, dice):
        magic, attribute, skill, level = SHEET[name]
        attempt = prepare(GRIMOIRE.find(name), JO, SETTINGS, self.day)
        if self.owed or magic in self.locked:
            with pytest.raises(M6SpellError):
                cast(attempt, JO, self.day, dice)
            return
        result = cast(attempt, JO, self.day, dice)
        self.day = result.day
        self.attempts += 1
        assert result.total == sum(dice) + self.attributes[attribute] + skill
        meets = result.total >= 10 + level + self.attempts
        assert result.succeeded == (dice == (6, 6) or (meets and dice != (1, 1)))
        self.owed = (magic, attribute) if dice[0] == dice[1] else None

    @precondition(lambda self: self.owed)
    @rule(pay=st.booleans())
    def choose(self, pay):
        self.day = settled(JO, self.day, pay)
        (magic, attribute), self.owed = self.owed, None
        if pay and self.attributes[attribute] > 1:
            self.attributes[attribute] -= 1
        else:
            self.locked.add(magic)

    @invariant()
    def every_spell_shows_the_day_so_far(self):
        assert weakened(JO, self.day).attributes == self.attributes
        assert all(JO.attributes[name] - paid >= 1 for name, paid in self.day.paid.items())
        for name, (magic, attribute, skill, level) in SHEET.items():
            attempt = prepare(GRIMOIRE.find(name), JO, SETTINGS, self.day)
            assert attempt.difficulty == 10 + level + self.attempts + 1
            assert attempt.bonus == self.attributes[attribute] + skill
            assert attempt.aptitude.save_difficulty == 8 + self.attributes[attribute] + skill
            assert attempt.locked_out == (magic in self.locked)

    @invariant()
    def the_day_survives_saving(self):
        assert read_day_and_history(Source("jo.day.json", write_day("jo", self.day)))[0] == self.day


TestPlayedDays = PlayedDays.TestCase
TestPlayedDays.settings = settings(max_examples=40, stateful_step_count=30)


def test_simulated_monstrous6_days_agree_with_the_outlook():
    random, days, successes = Random(6), 3000, 0
    spell = GRIMOIRE.find("Confetti")
    for _ in range(days):
        day = Day()
        while day.attempts < 5 and not day.locked_out:
            dice = (random.randint(1, 6), random.randint(1, 6))
            result = cast(prepare(spell, JO, SETTINGS, day), JO, day, dice)
            successes += result.succeeded
            day = settled(JO, result.day, pay=True)
    *_, expected = islice(monstrous6.expected_successes(3, 2, 0, 1), 5)
    assert successes / days == pytest.approx(float(expected), abs=0.06)  # three standard errors


def test_simulated_ars_casts_agree_with_the_odds():
    random, casts, successes, wounded, day = Random(6), 10_000, 0, 0, Day()
    oswin = SETTINGS.casters["oswin"]
    attempt = ars_casting.prepare(GRIMOIRE.find("Still the Wind"), oswin, SETTINGS)
    for _ in range(casts):
        dice, drain = (
            tuple(random.randint(1, sides) for sides in pool)
            for pool in (attempt.pools.casting, attempt.pools.drain)
        )
        result = ars_casting.cast(attempt, day, dice, drain, SETTINGS.ars)
        day = result.day
        successes += result.succeeded
        wounded += result.wounds > 0
    odds = ars.odds(attempt.pools, attempt.difficulty, SETTINGS.ars)
    assert successes / casts == pytest.approx(float(odds.success), abs=0.015)
    assert wounded / casts == pytest.approx(float(odds.wounded), abs=0.015)
    assert day.wounds / casts == pytest.approx(float(odds.mean_wounds), abs=0.04)
