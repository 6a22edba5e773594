"""A spell of Foundry's dnd5e system, in its older data model or the one with activities."""

import re
from collections.abc import Iterator

from m6spell.convert.readers.record import Record, listed, words_of
from m6spell.convert.vendors import fifth_edition as wording
from m6spell.convert.vendors.foundry_text import Enrichers, worked_out
from m6spell.prose import Blocks, texts

COMPONENTS = {"vocal": "V", "somatic": "S", "material": "M"}
# Units that need no number.
WORDS = {
    "inst": "Instantaneous",
    "instant": "Instantaneous",
    "perm": "Permanent",
    "disp": "Until dispelled",
    "dstr": "Until dispelled or triggered",
    "spec": "Special",
    "special": "Special",
    "self": "Self",
    "touch": "Touch",
    "any": "Unlimited",
    "none": "",
}
ATTACKS = {"msak": "melee", "rsak": "ranged"}
TARGETS = {
    "creature": "creature",
    "willing": "willing creature",
    "object": "object",
    "ally": "allied creature",
    "enemy": "hostile creature",
}
TRIGGER = re.compile(r"(?:which|when|immediately|after|in response)\b", re.IGNORECASE)


def enrichers_for(name: str, system: Record) -> Enrichers:
    """With the facts that a description may look up in its record."""
    level = _level(system)
    area, affects = _area(*_template(system)), _target(system, level) or "each creature"
    facts = {"template": area, "affects": affects, "damage": _damage(system), "name": name}
    return Enrichers(level, facts)


def values(system: Record, body: Blocks) -> Iterator[tuple[str, str]]:
    level, text = _level(system), " ".join(texts(body)).lower()
    marks = {*map(words_of, system.each("properties"))}
    marks |= {mark for mark in system.part("components") if system.part("components").flag(mark)}
    letters = (letter for mark, letter in COMPONENTS.items() if mark in marks)
    shape, size, unit = _template(system)
    reach = _measure(system.part("range"), level)
    kind, _, owner = system.words("sourceItem").partition(":")
    yield "Level", system.words("level")
    yield "Classes", system.words("sourceClass") or (owner if kind == "class" else "")
    yield "School", wording.school_from(system.words("school"))
    yield "Casting Time", _time(system.part("activation"), level)
    yield "Range", reach or ("Self" if shape == "self" else "")
    yield "Duration", _measure(system.part("duration"), level)
    yield "Components", wording.components(letters, system.words("materials.value"))
    yield from ((mark, "yes") for mark in marks & {"concentration", "ritual"})
    # The form's other boxes serve the program's buttons. They count only where the text is silent.
    is_sized = re.search(rf"\b{re.escape(size)}[- ]f", text)
    is_told = is_sized or (reach != "Self" and wording.DISTANCE.search(text))
    yield "Area", wording.area_in_text(shape, size, body) if is_told else _area(shape, size, unit)
    yield "Target", "" if re.search("creature|object|target|you", text) else _target(system, level)
    yield "Save", "" if re.search(r"\bsav(?:e|ing)", text) else _save(system)
    yield "Attack", "" if "attack" in text else _attack(system)
    yield "Damage", "" if re.search(r"\d|damage", text) else _damage(system)


def _level(system: Record) -> int:
    return wording.level_from(system.words("level")) or 0


def _template(system: Record) -> tuple[str, str, str]:
    """Its shape, size and unit."""
    size = worked_out(system.words("target.template.size", "target.value"), _level(system))
    shape = system.words("target.template.type", "target.type")
    return shape, size, system.words("target.template.units", "target.units")


def _area(shape: str, size: str, unit: str) -> str:
    return wording.area(shape, size, unit) if shape in wording.SHAPES else ""


def _measure(part: Record, level: int) -> str:
    unit = part.words("units", "type")
    if unit in WORDS:
        special = part.words("special")
        return special[:1].upper() + special[1:] or WORDS[unit]
    amount = worked_out(part.words("value", "cost"), level)
    return wording.counted(amount, unit) if amount not in ("", "0") else ""


def _time(activation: Record, level: int) -> str:
    unit = activation.words("type")
    time = _measure(activation, level) or WORDS.get(unit, unit and wording.counted("1", unit))
    condition = activation.words("condition")
    if condition and (unit == "reaction" or TRIGGER.match(condition)):
        return wording.with_trigger(time, condition)
    return time


def _target(system: Record, level: int) -> str:
    kind = TARGETS.get(system.words("target.affects.type", "target.type"))
    count = worked_out(system.words("target.affects.count", "target.value"), level)
    return wording.counted(count, kind) if kind and count else ""


def _activities(system: Record) -> list[Record]:
    """In the older data model, the item itself is its one activity."""
    return [system, *(a for a in system.part("activities").values() if isinstance(a, Record))]


def _save(system: Record) -> str:
    """A record with several activities has them for uses that the text describes."""
    activities = _activities(system)
    codes = (code for each in activities for code in each.words("save.ability").split(", "))
    return next(filter(None, map(wording.ability_named, codes)), "") if len(activities) < 3 else ""


def _attack(system: Record) -> str:
    kinds = (each.words("attack.type.value") for each in _activities(system))
    return ATTACKS.get(system.words("actionType")) or next(filter(None, kinds), "")


def _damage(system: Record) -> str:
    rolls = []
    for part in (part for each in _activities(system) for part in each.each("damage.parts")):
        if isinstance(part, Record):
            sides, bonus = part.words("denomination"), part.words("bonus")
            dice = sides and f"{part.words('number')}d{sides}"
            formula = " + ".join(filter(None, (dice, bonus))) or part.words("custom.formula")
            kind = " or ".join(map(words_of, part.each("types")))
        else:
            formula, kind = [*map(words_of, listed(part)), "", ""][:2]
        if formula:
            rolls.append(f"{worked_out(formula, _level(system))} {kind}".strip())
    return ", ".join(dict.fromkeys(rolls))
