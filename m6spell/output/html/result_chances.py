"""The chances of spells' results, as tables in which the book's odds panel looks them up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.spell import Spell
from m6spell.output.html.odds import MOST_ATTEMPTS, ars_pools, most_points
from m6spell.output.view.casting import Casting, percent
from m6spell.rules import monstrous6, results

Rolls = dict[str, results.Chances]  # by the page's key for a roll


@dataclass
class ResultTables:
    """Spells that name the same results share their tables."""

    tables: list[dict[str, object]] = field(default_factory=list)
    _places: dict[object, dict[str, int]] = field(default_factory=dict)

    def place_of(self, name: str, casting: Casting) -> int:
        stated = casting.spell.results
        key = frozenset(each.name for each in stated), casting.is_ars and casting.difficulty()
        if key not in self._places:
            rolls = (_ars_rolls if casting.is_ars else _monstrous6_rolls)(stated, casting)
            self._places[key] = {}
            for each in results.names(stated, casting.grimoire.settings.system):
                self._places[key][each] = len(self.tables)
                chances = {roll: percent(found[each]) for roll, found in rolls.items()}
                by = "drain" if each == results.BESIDE["ars"] else "casting"
                self.tables.append({"by": by, "chances": chances})
        return self._places[key][name]


def _monstrous6_rolls(stated: Sequence[Spell], casting: Casting) -> Rolls:
    """By what the dice must show."""
    lowest = monstrous6.difficulty(0) - 2 * most_points(casting.caster)
    highest = monstrous6.difficulty(HIGHEST_LEVEL, MOST_ATTEMPTS + 1)
    return {str(x): results.monstrous6_chances(stated, 0, x) for x in range(lowest, highest + 1)}


def _ars_rolls(stated: Sequence[Spell], casting: Casting) -> Rolls:
    """By the difficulty, the pair of dice and the ley lines."""
    rules, own = casting.grimoire.settings.ars, casting.difficulty()
    return {
        f"{against} {pair} {ley}": results.ars_chances(stated, pools, against)
        for against in (own, own + rules.wild)
        for pair, row in enumerate(ars_pools(rules))
        for ley, pools in enumerate(row)
    }
