"""How a 5e stat block words what its tools store as flags, codes and numbers."""

import re
from collections.abc import Iterable, Mapping

from m6spell.convert.readers.record import BadRecordError
from m6spell.convert.stat_block import ClassLevel, FieldName
from m6spell.model.diagnostics import quoted
from m6spell.model.effect import PLURALS
from m6spell.prose import Blocks, texts
from m6spell.prose.lexicon import ORDINAL, SAVE_NAMES, TIME_UNIT, number_of, unit_named

SCHOOLS = {
    "abjuration": ("a", "abj"),
    "conjuration": ("c", "con"),
    "divination": ("d", "div"),
    "enchantment": ("e", "en", "enc"),
    "evocation": ("v", "ev", "evo"),
    "illusion": ("i", "ill"),
    "necromancy": ("n", "nec"),
    "transmutation": ("t", "trs"),
}
SCHOOL_BY_CODE = {code: school for school, codes in SCHOOLS.items() for code in codes}
ROUND_SHAPES = {"sphere", "cylinder", "hemisphere", "circle"}
SHAPES = {"burst", "cone", "cube", "emanation", "line", "radius", "square", "wall", *ROUND_SHAPES}
UNITS = {"bonus": "bonus action", "legendary": "legendary action", "mi": "mile", "km": "kilometer"}
DISTANCE = re.compile(r"\d[- ](?:foot|feet|ft|mile)")
# "3", "3rd-level" or "Level 3"
LEVEL = re.compile(rf"(?:level )?({ORDINAL})(?:[- ]level)?")
# "round", "10minutes" or "bonus-action"
TIME_CODE = re.compile(rf"(\d*)((?i:{TIME_UNIT})|(?:bonus[-_ ]|re)?action)")


def level_from(words: str) -> int | None:
    words = words.casefold()
    if words == "cantrip":
        return 0
    if match := LEVEL.fullmatch(words):
        return number_of(match[1])
    if words:
        raise not_a_level(words)
    return None


def not_a_level(words: str) -> BadRecordError:
    return BadRecordError(f"its level, {quoted(words)}, is not a level")


def school_from(words: str) -> str:
    return SCHOOL_BY_CODE.get(words.casefold(), words.lower())


def ability_named(word: str) -> str | None:
    return SAVE_NAMES.get(word.casefold())


def classes_from(names: Iterable[str]) -> tuple[ClassLevel, ...]:
    return tuple(map(ClassLevel, dict.fromkeys(filter(None, (n.strip().lower() for n in names)))))


def subclass_tags(names: Iterable[str]) -> tuple[str, ...]:
    """ "life", from "Cleric: Life" or "Cleric (Life)", so that --tag finds a subclass's spells."""
    own_names = (re.split("[:(]", name)[-1].strip(" )").lower() for name in names)
    return tuple(dict.fromkeys(filter(None, own_names)))


def components(letters: Iterable[str], material: str) -> str:
    """Such as "V, S, M (a dead coal)". A material typed as a sentence is made a phrase."""
    named = [letter for letter in letters if not (material and letter == "M")]
    if material:
        if material.endswith(".") and ". " not in material:
            material = material[:-1]
        if re.match(r"[A-Z][a-z]*\b(?! [A-Z])", material):
            material = material[0].lower() + material[1:]
        named.append(f"M ({material})")
    return ", ".join(named)


def counted(amount: str, unit: str) -> str:
    """Such as "1 minute" or "30 feet"."""
    unit = _singular(unit)
    if unit and amount not in ("", "1") and not unit.endswith("s"):
        unit = PLURALS.get(unit, f"{unit}s")
    return f"{with_thousands(amount)} {unit}".strip()


def time_from(words: str) -> str:
    """Programs keep a time as a code, which leaves out a count of one."""
    code = TIME_CODE.fullmatch(words)
    if not code or (not code[1] and words.endswith("s")):
        return words
    return counted(code[1] or "1", re.sub("[-_]", " ", code[2].lower()))


def _singular(unit: str) -> str:
    known = unit_named(unit)
    return known[1] if known else UNITS.get(unit, unit)


def with_thousands(amount: str) -> str:
    return f"{int(amount):,}" if re.fullmatch(r"[0-9]{4,9}", amount) else amount


def with_trigger(time: str, trigger: str) -> str:
    """Such as "1 reaction, which you take when you fall"."""
    if not trigger or trigger in time:
        return time
    return f"{time}, {trigger[0].lower()}{trigger[1:].removesuffix('.')}" if time else trigger


def area(shape: str, size: str, unit: str = "feet") -> str:
    """Such as "30-foot cone" or "20-foot-radius sphere"."""
    if not size:
        return shape
    radius = "-radius" if shape in ROUND_SHAPES else ""
    return f"{with_thousands(size)}-{_singular(unit or 'foot')}{radius} {shape}"


def area_in_text(shape: str, size: str, body: Blocks) -> str:
    """Databases guess at areas, for drawing on maps: the text's opening must bear one out."""
    shape, text = shape.lower(), next(texts(body), "").lower()
    if not (shape in SHAPES and size.isdecimal()):
        return ""
    feet = rf"\b{size}[- ](?:foot|feet)"
    is_named = re.search(rf"\b{shape}\b", text)
    if shape in ROUND_SHAPES and re.search(rf"{feet}[- ]radius|radius of (?:up to )?{feet}", text):
        return area(shape if is_named else "radius", size)
    if shape == "line":
        is_sized = re.search(rf"{feet}[- ](?:long|line)", text)
    else:
        is_sized = re.search(rf"{feet}[- ]{shape}|{shape} (?:\w+ ){{0,3}}{feet} on", text)
    leaves_size_to_record = f"the {shape}" in text and not DISTANCE.search(text)
    return area(shape, size) if is_named and (is_sized or leaves_size_to_record) else ""


def stated(fields: Mapping[FieldName, str]) -> dict[FieldName, str]:
    return {name: value for name, value in fields.items() if value}


def book_from(citation: str) -> str | None:
    """The title in "Spells of the Fens p. 12"."""
    return re.split(r",? (?:pp?\.|pg\.?|page) ?\d", citation, maxsplit=1)[0] or None
