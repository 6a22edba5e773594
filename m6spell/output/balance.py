"""A spell's standing among published ones: in words, as data, and for a chart."""

from typing import Any

from m6spell.model.limits import HIGHEST_LISTED_LEVEL
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.rules.balance import ONLY_DAMAGE, Peers, Standing, published, standings
from m6spell.rules.balance_weighing import Weight


def rounded(mean: float) -> str:
    return f"{mean:,.0f}" if mean >= 10 else f"{mean:.1f}"


def factors(weight: Weight) -> list[str]:
    """What the mean of its rolls is multiplied by."""
    return [
        *[f"{weight.creatures} creatures"] * (weight.creatures > 1),
        *[f"{weight.rounds} rounds"] * (weight.rounds > 1),
        *[f"{float(weight.share):.0%} landing"] * (weight.share < 1),
    ]


def in_words(each: Standing) -> str:
    weight, (lower, _, upper) = each.weight, each.quartiles
    does = f"{'deals' if weight.kind == 'damage' else 'heals'} about {rounded(weight.mean)}"
    if times := factors(weight):
        does += f" ({' × '.join([rounded(float(weight.rolled)), *times])})"
    usual = f"{rounded(lower)} to {rounded(upper)}"
    return f"a casting {does}; the middle half of level {each.form.level} is {usual}"


def standing_data(each: Standing) -> dict[str, Any]:
    return {
        "spell": each.spell.name,
        **({} if each.form is each.spell else {"form": each.form.name}),
        "level": each.form.level,
        "mean": round(each.weight.mean, 2),
        "peers": [round(cut, 2) for cut in each.quartiles],
        "verdict": each.verdict,
        "suggested_level": each.suggested_level,
    }


def chart_data(spell: Spell, settings: Settings, peers: Peers | None = None) -> dict[str, Any]:
    """Plain data. `forms` is empty for a spell that neither deals damage nor heals."""
    peers = peers or published(settings.system)
    found = standings(spell, settings, peers)
    highest = max(HIGHEST_LISTED_LEVEL, *peers.means, *(each.form.level for each in found))
    return {
        "against": peers.name,
        "note": ONLY_DAMAGE,
        "levels": [
            {"level": level, "peers": list(cuts), "means": list(peers.means.get(level, ()))}
            for level, cuts in enumerate(peers.quartiles[: highest + 1])
        ],
        "forms": [standing_data(each) | {"words": in_words(each)} for each in found],
    }
