"""Share the faces of a d6, d66 or d666 among a roll's outcomes, keeping their chances."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from m6spell.model.dice import Amount, faces
from m6spell.prose.lexicon import Results

TARGET_SIDES = (6, 66, 666)
MOST_SHIFT = Fraction(3, 100)
MOST_FACTOR = Fraction(3, 2)


@dataclass(frozen=True, slots=True)
class Sharing:
    """Where each stretch of the old roll starts and ends on the new die."""

    firsts: dict[int, int]
    lasts: dict[int, int]

    def moved(self, rolls: Results) -> tuple[int, int] | None:
        """The first and last new face, unless the rolls split a stretch."""
        low = min(self.firsts) if rolls.low is None else rolls.low
        high = max(self.lasts) if rolls.high is None else rolls.high
        if low in self.firsts and high in self.lasts:
            return self.firsts[low], self.lasts[high]
        return None


def share_out(
    roll: Amount, scales: Sequence[Sequence[Results]]
) -> tuple[int, list[Sharing]] | None:
    """The smallest die that suits every scale, and each scale's sharing of it.

    A scale is the outcomes of one throw: a table's rows, or thresholds, which may overlap.
    """
    ways = _ways(roll)
    for sides in TARGET_SIDES:
        sharings = [_share(ways, scale, faces(sides)) for scale in scales]
        if all(sharings):
            return sides, [sharing for sharing in sharings if sharing]
    return None


def _ways(roll: Amount) -> dict[int, int]:
    """In how many ways each total comes up, lowest total first."""
    (dice,) = roll.dice
    ways = Counter({roll.sums[0].number: 1})
    for _ in range(dice.count):
        earlier, ways = ways, Counter()
        for total, count in earlier.items():
            for face in faces(dice.sides):
                ways[total + face] += count
    return dict(sorted(ways.items()))


def _share(ways: dict[int, int], scale: Sequence[Results], new: Sequence[int]) -> Sharing | None:
    lowest, past = min(ways), max(ways) + 1
    below = dict(zip([*ways, past], accumulate(ways.values(), initial=0), strict=True))
    outcomes = {
        (lowest if each.low is None else each.low, past if each.high is None else each.high + 1)
        for each in scale
    }
    cuts = sorted({lowest, past}.union(*outcomes))
    stretches = list(pairwise(cuts))

    def chance(start: int, stop: int) -> Fraction:
        return Fraction(below[stop] - below[start], below[past])

    counts = _largest_remainder([chance(*stretch) * len(new) for stretch in stretches])
    place = dict(zip(cuts, accumulate(counts, initial=0), strict=True))
    for start, stop in outcomes.union(stretches):
        if not _is_close(chance(start, stop), Fraction(place[stop] - place[start], len(new))):
            return None
    return Sharing(
        {start: new[place[start]] for start, _ in stretches},
        {stop - 1: new[place[stop] - 1] for _, stop in stretches},
    )


def _largest_remainder(shares: list[Fraction]) -> list[int]:
    counts = [int(share) for share in shares]
    neediest = sorted(range(len(shares)), key=lambda index: counts[index] - shares[index])
    for index in neediest[: int(sum(shares)) - sum(counts)]:
        counts[index] += 1
    return counts


def _is_close(old: Fraction, new: Fraction) -> bool:
    return abs(new - old) <= MOST_SHIFT and old / MOST_FACTOR <= new <= old * MOST_FACTOR
