"""spells.csv: a row for each spell, result, tier and reversed form."""

import csv
import io
import re

from m6spell.language.effects import write_effect
from m6spell.language.fields import write_field
from m6spell.model.source import without_controls
from m6spell.model.spell import TEXT_FIELDS, Listing, Spell
from m6spell.model.templates import as_played, filled
from m6spell.output.selection import Handout
from m6spell.rules import ars, monstrous6
from m6spell.rules.casters import caster_numbers, spell_level

# A spreadsheet runs a cell that starts with one of these, also in their full-width forms.
FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# So that a sheet made for the other columns still fits.
ONLY_IF_USED = ("flavor", "summary", "base", "magnitudes")


def spells_csv(handout: Handout) -> str:
    """With a byte order mark, without which Excel misreads UTF-8."""
    rows = []
    for spell in handout.spells:
        rows.append(_row(spell, "spell", "", handout))
        for result in spell.results:
            own = as_played(result, spell) if result.margin else result
            rows.append(_row(own, "result", spell.name, handout))
        for variant in spell.variants:
            kind = "reverse" if variant is spell.reverse else "tier"
            rows.append(_row(as_played(variant, spell), kind, spell.name, handout))
    unused = [key for key in ONLY_IF_USED if not any(row[key] for row in rows)]
    rows = [{key: value for key, value in row.items() if key not in unused} for row in rows]
    text = io.StringIO()
    # Every cell is quoted, so that one with a semicolon is never split into a formula.
    writer = csv.DictWriter(text, list(rows[0]), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({key: _as_text(value) for key, value in row.items()} for row in rows)
    return f"\ufeff{text.getvalue()}"


def _row(written: Spell, kind: str, parent: str, handout: Handout) -> dict[str, object]:
    settings = handout.settings
    level = spell_level(written, handout.caster, settings)
    spell = filled(written, level, caster_numbers(written, handout.caster, settings))

    def listed(listings: tuple[Listing, ...]) -> str:
        return ", ".join(
            each.name if each.level == level else f"{each.name} {each.level}" for each in listings
        )

    is_ars = settings.system == "ars"
    effects = (f"{each.name}: {write_effect(each, spell.level)}" for each in spell.effects)
    return {
        "name": spell.name,
        "level": level,
        "difficulty": ars.difficulty(spell, level) if is_ars else monstrous6.difficulty(level),
        "magic": listed(spell.magic),
        "classes": listed(spell.classes),
        "arts": " ".join(spell.techniques + spell.forms),
        **{name: getattr(spell, name) for name in TEXT_FIELDS},
        "concentration": write_field("concentration", spell.concentration),
        "ritual": write_field("ritual", spell.ritual),
        "save": spell.save and write_field("save", spell.save),
        "stats": "\n".join(f"{stat.label}: {stat.value}" for stat in spell.stats),
        "effects": "\n".join(effects),
        "text": spell.text,
        "tags": ", ".join(spell.tags),
        "source": spell.source,
        "credit": spell.credit,
        "origin": spell.origin,
        "review": "\n".join(spell.review),
        "kind": kind,
        "variant of": parent,
        "id": spell.id,
        "flavor": spell.flavor,
        "summary": spell.summary,
        "base": spell.base,
        "magnitudes": ", ".join(map(str, spell.magnitudes)),
    }


def _as_text(value: object) -> str:
    text = "" if value is None else without_controls(str(value))
    return f"'{text}" if FORMULA.match(text) else text
