"""python -m tools.arts FOLDER: how often the suggested Arts are the published ones."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from m6spell import project
from m6spell.convert.arts import suggest_arts
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.grimoire import name_key
from m6spell.model.spell import Spell

# In any letter case, so the everyday "animal" goes too; and as abbreviations, such as CrIg.
_SHORT = "|".join(art[:2] for art in TECHNIQUES + FORMS)
ART_NAMES = re.compile(rf"\b(?:(?i:{'|'.join(TECHNIQUES + FORMS)})|(?:{_SHORT}){{2,}})\b")


def is_held_out(spell: Spell) -> bool:
    return hashlib.sha256(name_key(spell.name).encode()).digest()[0] % 2 == 1


def without_arts(spell: Spell) -> Spell:
    bare = replace(spell, name=ART_NAMES.sub("", spell.name), techniques=(), forms=(), stats=())
    return bare.with_templates(lambda text: ART_NAMES.sub("", text))


def rank(spell: Spell) -> int | None:
    """The place of the published pair among the suggestions. Requisites do not count."""
    pairs = [(each.technique, each.form) for each in suggest_arts(without_arts(spell))]
    published = (spell.techniques[0], spell.forms[0])
    return pairs.index(published) + 1 if published in pairs else None


def published_spells(collection: Path) -> Iterator[Spell]:
    outcome = project.convert([collection / "input"], project.Destination(), keep_dice=True)
    spells = outcome.value.conversion.spells
    return (spell for spell in spells if spell.techniques and not spell.arts_suggested)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--held-out", is_flag=True, help="Score the half that the table is never tuned on.")
def main(folder: Path, held_out: bool) -> None:
    """Score the collections in FOLDER named ars…. Only the tuning half's misses are shown."""
    ranks: dict[str, list[int | None]] = {}
    for collection in sorted(folder.glob("ars*")):
        for spell in published_spells(collection):
            if is_held_out(spell) != held_out:
                continue
            place = rank(spell)
            ranks.setdefault(collection.name, []).append(place)
            if place != 1 and not held_out:
                best = suggest_arts(without_arts(spell))[0]
                click.echo(
                    f"{spell.name}: {spell.techniques[0]} {spell.forms[0]}, "
                    f"not {best.technique} {best.form} ({', '.join(best.reasons)})"
                )
    ranks["all"] = [place for places in ranks.values() for place in places]
    for name, places in ranks.items():
        first, among = places.count(1), len(places) - places.count(None)
        count = max(1, len(places))
        click.echo(
            f"{name}: {len(places)} spells, {first / count:.0%} first, {among / count:.0%} in three"
        )


if __name__ == "__main__":
    main()
