from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from m6spell.model.spell import Spell
from m6spell.rules import ars, results
from tests.support import grimoire_of

stated = st.sets(st.sampled_from(["+1", "+3", "+4", "+9", "failure", "fumble", "doubles", "drain"]))
pools = st.lists(st.sampled_from([2, 4, 6, 12]), min_size=2, max_size=3).map(tuple)


def by_hand(names, rolls, verdict):
    """Counts every roll. `verdict` gives whether it succeeds, and by how much."""
    counts = Counter()
    for dice in rolls:
        succeeds, margin = verdict(dice)
        name = "success" if succeeds else "failure"
        for needed in range(1, 10):
            if succeeds and margin >= needed and f"+{needed}" in names:
                name = f"+{needed}"
        if not succeeds and set(dice) == {1} and "fumble" in names:
            name = "fumble"
        counts[name] += Fraction(1, len(rolls))
    return counts


def rolls_of(pool):
    return list(product(*(range(1, sides + 1) for sides in pool)))


@given(stated, st.integers(-3, 14), st.integers(11, 22))
def test_monstrous6_chances_agree_with_brute_force(names, bonus, against):
    def verdict(dice):
        margin = sum(dice) + bonus - against
        return dice == (6, 6) or (dice != (1, 1) and margin >= 0), margin

    expected = by_hand(names, rolls_of((6, 6)), verdict)
    expected["doubles"] = Fraction(6, 36) * ("doubles" in names)
    found = results.monstrous6_chances([Spell(name, 1) for name in names], bonus, against)
    assert +Counter(found) == +expected


@given(stated, pools, pools, st.integers(1, 16), st.integers(-2, 2))
def test_ars_chances_agree_with_brute_force(names, casting, drain, against, bonus):
    def verdict(dice):
        return sum(dice) + bonus >= against, sum(dice) + bonus - against

    expected = by_hand(names, rolls_of(casting), verdict)
    drained = [sum(dice) < against for dice in rolls_of(drain)]
    expected["drain"] = Fraction(sum(drained), len(drained)) * ("drain" in names)
    own = [Spell(name, 1) for name in names]
    found = results.ars_chances(own, ars.Pools(casting, drain), against, bonus)
    assert +Counter(found) == +expected


def test_a_variant_has_margins_unless_it_changes_what_they_change():
    (spell,) = grimoire_of("""
        spell Bolt
          level: 1
          range: near
          effect harm: 1d6
          > Deals {harm}.
          result +3
            effect harm: 2d6
          result fumble
            > Oops.
          tier Far
            range: far
          tier Spark
            effect harm: 1
          reverse Soothe
            > Calms.
    """).spells
    far, spark, soothe = (results.played(each, spell).results for each in spell.variants)
    assert (far[0].name, far[0].range, str(far[0].effects[0].amount)) == ("+3", "far", "2d6")
    assert [each.name for each in (*spark, *soothe)] == ["fumble", "fumble"]
