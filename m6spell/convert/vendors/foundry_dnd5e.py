"""A spell of Foundry's dnd5e system, in its older data model or the one with activities."""

import re
from collections.abc import Iterator

from m6spell.convert.readers.record import Record, Surroundings, listed, words_of
from m6spell.convert.stat_block import FieldName, StatBlock
from m6spell.convert.vendors import fifth_edition as wording
from m6spell.convert.vendors.description import blocks_in
from m6spell.convert.vendors.foundry_text import Enrichers, worked_out
from m6spell.model.spell import Stat
from m6spell.prose import texts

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


def is_spell(system: Record) -> bool:
    return "level" in system and "activation" in system and "actions" not in system


def read(name: str, system: Record, around: Surroundings) -> StatBlock:
    level = wording.level_from(system.words("level"))
    base = level or 0
    marks = {*map(words_of, system.each("properties"))}
    marks |= {mark for mark in system.part("components") if system.part("components").flag(mark)}
    shape = system.words("target.template.type", "target.type")
    size = worked_out(system.words("target.template.size", "target.value"), base)
    unit = system.words("target.template.units", "target.units")
    area = wording.area(shape, size, unit) if shape in wording.SHAPES else ""
    target = _target(system, base)
    damage = ", ".join(dict.fromkeys(_damage(system, base)))
    facts = {"template": area, "affects": target or "each creature", "damage": damage, "name": name}
    enrichers = Enrichers(base, facts)
    body = blocks_in(enrichers.in_words(system.lines("description.value", "description")))
    text = " ".join(texts(body)).lower()
    reach = _measure(system.part("range"), base)
    # The form's other boxes serve the program's buttons. They count only where the text is silent.
    if re.search(rf"\b{re.escape(size)}[- ]f", text) or (
        reach != "Self" and wording.DISTANCE.search(text)
    ):
        area = wording.area_in_text(shape, size, body)
    fields: dict[FieldName, str] = {
        "school": wording.school_from(system.words("school")),
        "time": _time(system.part("activation"), base),
        "range": reach or ("Self" if shape == "self" else ""),
        "area": area,
        "target": "" if re.search("creature|object|target|you", text) else target,
        "duration": _measure(system.part("duration"), base),
        "components": wording.components(
            (letter for mark, letter in COMPONENTS.items() if mark in marks),
            system.words("materials.value"),
        ),
        "save": "" if re.search(r"\bsav(?:e|ing)", text) else _save(system),
        "attack": "" if "attack" in text else _attack(system),
    }
    return StatBlock(
        name=name,
        game="5e",
        span=around.span,
        level=level,
        classes=wording.classes_from([system.words("sourceClass")]),
        fields=wording.stated(fields),
        stats=(Stat("Damage", damage),) if damage and not re.search(r"\d|damage", text) else (),
        body=body,
        concentration="concentration" in marks,
        ritual="ritual" in marks,
        book=wording.book_from(system.words("source.book", "source.custom", "source")),
        review=enrichers.review,
    )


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


def _damage(system: Record, level: int) -> Iterator[str]:
    for part in (part for each in _activities(system) for part in each.each("damage.parts")):
        if isinstance(part, Record):
            sides, bonus = part.words("denomination"), part.words("bonus")
            dice = sides and f"{part.words('number')}d{sides}"
            formula = " + ".join(filter(None, (dice, bonus))) or part.words("custom.formula")
            kind = " or ".join(map(words_of, part.each("types")))
        else:
            formula, kind = [*map(words_of, listed(part)), "", ""][:2]
        if formula:
            yield f"{worked_out(formula, level)} {kind}".strip()
