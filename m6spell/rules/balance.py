"""How a spell's damage or healing stands among published spells of its level."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import log
from statistics import quantiles
from typing import Literal, NamedTuple

from m6spell.model.diagnostics import M6SpellError, did_you_mean, error, quoted
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.limits import HIGHEST_LEVEL, HIGHEST_LISTED_LEVEL
from m6spell.model.settings import Settings, System
from m6spell.model.spell import Spell
from m6spell.model.templates import as_played
from m6spell.rules.balance_figures import SRD_MEANS
from m6spell.rules.balance_weighing import Weight, weigh

Verdict = Literal["low", "usual", "high"]

ONLY_DAMAGE = "Only damage and healing are weighed, not range, conditions or anything else."
LOW = 0.5  # of the lower quartile
HIGH = 1.75  # times the upper quartile
OUT_OF_LINE = 2.5  # times the upper quartile
PAST_THE_STRONGEST = 1.25  # times the strongest peer up to its level, to be out of line too
FEWEST_PEERS = 5  # a level with fewer borrows from the nearest


class Quartiles(NamedTuple):
    lower: float
    median: float
    upper: float


@dataclass(frozen=True)
class Peers:
    name: str
    means: Mapping[int, Sequence[float]]  # of each spell, by level
    quartiles: tuple[Quartiles, ...]  # by level, up to the highest that a spell can have

    @classmethod
    def of(cls, name: str, means: Mapping[int, Sequence[float]]) -> "Peers":
        """No quartile falls as the level rises, though a small sample's may."""
        rows = [_quartiles(means, 0)]
        for level in range(1, HIGHEST_LEVEL + 1):
            rows.append(Quartiles(*map(max, rows[-1], _quartiles(means, level))))
        return cls(name, means, tuple(rows))


def _quartiles(means: Mapping[int, Sequence[float]], level: int) -> Quartiles:
    """A spell borrowed from another level is scaled, as means grow about in step with levels."""
    found: list[float] = []
    for distance in sorted({abs(other - level) for other in means}):
        for other in {level - distance, level + distance}:
            found += (mean * (level + 1) / (other + 1) for mean in means.get(other, ()))
        if len(found) >= FEWEST_PEERS:
            break
    cuts = quantiles(found, method="inclusive") if found[1:] else found * 3
    return Quartiles(*cuts)


@dataclass(frozen=True, slots=True)
class Standing:
    spell: Spell
    form: Spell  # the spell itself, a tier or its reversed form
    weight: Weight
    peers: Peers

    @property
    def quartiles(self) -> Quartiles:
        return self.peers.quartiles[self.form.level]

    @property
    def verdict(self) -> Verdict:
        """What two peers do is not high, though most of their level only graze."""
        mean = self.weight.mean
        if mean > HIGH * self.quartiles.upper and self._peers_reaching(round(mean, 1)) < 2:
            return "high"
        return "low" if mean < LOW * self.quartiles.lower else "usual"

    @property
    def is_out_of_line(self) -> bool:
        mean = self.weight.mean
        is_far_above = mean > OUT_OF_LINE * self.quartiles.upper
        return is_far_above and not self._peers_reaching(mean / PAST_THE_STRONGEST)

    def _peers_reaching(self, mean: float) -> int:
        """Of its level or lower."""
        rows = (row for level, row in self.peers.means.items() if level <= self.form.level)
        return sum(round(each, 1) >= mean for row in rows for each in row)

    @property
    def suggested_level(self) -> int:
        """Its own if it is usual there, or else the nearest that comes closest to fitting."""
        own, mean = self.form.level, self.weight.mean
        if self.verdict == "usual":
            return own

        def misfit(level: int) -> tuple[float, int]:
            lower, _, upper = self.peers.quartiles[level]
            return max(0, log(lower / mean), log(mean / upper)), abs(level - own)

        highest = max(HIGHEST_LISTED_LEVEL, own, *self.peers.means)
        levels = range(own, highest + 1) if self.verdict == "high" else range(own + 1)
        return min(levels, key=misfit)


def standings(spell: Spell, settings: Settings, peers: Peers | None = None) -> list[Standing]:
    """Of the spell, its tiers and its reversed form: those that deal damage or heal."""
    weights = ((form, weigh(form, settings)) for form in _forms(spell))
    return [
        Standing(spell, form, weight, peers or published(settings.system))
        for form, weight in weights
        if weight
    ]


def _forms(spell: Spell) -> list[Spell]:
    return [spell, *(as_played(each, spell) for each in spell.variants)]


@cache
def published(system: System) -> Peers:
    return Peers.of("the 5e SRD", SRD_MEANS[system])


def means_by_level(spells: Iterable[Spell], settings: Settings) -> dict[int, list[float]]:
    means: dict[int, list[float]] = {}
    for form in (form for spell in spells for form in _forms(spell)):
        if weight := weigh(form, settings):
            means.setdefault(form.level, []).append(weight.mean)
    return {level: sorted(means[level]) for level in sorted(means)}


def peers_in(grimoire: Grimoire, source: str) -> Peers:
    """The spells of one of the project's books, by their `source`."""
    spells = [each for each in grimoire.spells if name_key(each.source or "") == name_key(source)]
    if not (spells and spells[0].source):
        sources = sorted({each.source for each in grimoire.spells if each.source})
        hint = f"choose from {', '.join(sources[:20])}" if sources else "add source: lines"
        message = f"no spell has the source {quoted(source)}"
        raise M6SpellError(error("no-peers", message, hint=did_you_mean(source, sources) or hint))
    if not (means := means_by_level(spells, grimoire.settings)):
        message = f"no spell of {quoted(spells[0].source)} deals damage or heals"
        raise M6SpellError(error("no-peers", message, hint="leave out --against"))
    return Peers.of(spells[0].source, means)
