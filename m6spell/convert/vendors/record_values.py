"""A record's value of any shape, put in words on one line with nothing left out."""

import re
from typing import Any

from m6spell.convert.readers.record import WORDING_KEYS, Record, is_yes, words_of
from m6spell.convert.vendors import fifth_edition as wording
from m6spell.convert.vocabulary.classes import class_named
from m6spell.convert.vocabulary.labels import key_of
from m6spell.prose.lexicon import DIE, unit_named

# Fields that serve a program, and mean nothing to a player.
BOOKKEEPING = re.compile(
    r"""(?:spell|source)?(?:id|uuid|pk) | key | index | link(?:text)? | route | label
    | colou?r | sort | (?:created|updated|modified)(?:at)? | lang(?:uage)? | visibility
    | prepared | preparation | locked | provenance | activities | (?:passive|active)effects
    | higherspellslot(?:die|dice|bonus) | addcastingmodifier
    | schemaversion | timestamp | known | srd\d* | (?:area|misc)tags""",
    re.VERBOSE,
)
# "slug_name" or "imageUrl"
BOOKKEEPING_WORD = re.compile(
    r"(?:^|_|(?<=[a-z])(?=[A-Z]))(?i:id|uuid|slug|url|img|image|icon)(?:$|_|(?=[A-Z]))"
)
# What a program keeps for sorting and filtering, as in "data-RangeAoe"
PROGRAMS_OWN = re.compile(r"_+|(?:data|filter)-")
ADDRESS = re.compile(r"https?://\S+")
# A number under one of these counts rows, or is the key of something else.
ROW_NUMBER = re.compile(rf"|no|count|expansion|{DIE}|unnamed\d+")
EMPTY = {"", "null", "\\n", "n/a", "#n/a", "nan"}
AMOUNT_KEYS = (*WORDING_KEYS, "amount", "number", "distance", "size")
COMPONENT_FLAG = re.compile(
    r"(?:has|requires)?(v(?:erbal|ocal)?|s(?:omatic)?|m(?:aterial)?|f(?:ocus)?)(?:components?)?"
)


def is_idle(label: str, value: Any) -> bool:
    key = key_of(label)
    is_own = BOOKKEEPING.fullmatch(key) or BOOKKEEPING_WORD.search(label)
    if not value or is_own or PROGRAMS_OWN.match(label):
        return True
    said = value.strip().casefold() if isinstance(value, str) else "?"
    is_row_number = said.isdecimal() and ROW_NUMBER.fullmatch(key)
    return said in EMPTY or bool(is_row_number or ADDRESS.fullmatch(said))


def value_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, list):
        return ", ".join(filter(None, map(value_words, value)))
    if not isinstance(value, Record):
        return words_of(value)
    parts = {key: value_words(each) for key, each in value.items() if not is_idle(key, each)}
    unit = parts.pop("units", "") or parts.pop("unit", "")
    said = parts.pop(next((key for key in AMOUNT_KEYS if key in parts), ""), "")
    kind = parts.get("type", "").lower()
    if not said.isdecimal():
        said = f"{said} {unit}".strip()
    elif kind in wording.SHAPES:
        said = wording.area(parts.pop("type"), said, unit)
    else:
        is_unit = unit_named(kind) or kind.endswith("action")
        said = wording.counted(said, unit or (parts.pop("type") if is_unit else ""))
    return ", ".join(filter(None, (said, *(_part(key, words) for key, words in parts.items()))))


def component_words(value: Any) -> str:
    """From ["S", "V"], from {"verbal": true, "materials": "mud"}, or from a list of such."""
    if isinstance(value, Record):
        flags = (COMPONENT_FLAG.fullmatch(key_of(key)) for key, each in value.items() if each)
        materials = (words_of(each) for each in value.values() if not is_yes(each))
        letters = dict.fromkeys(flag[1][0].upper() for flag in flags if flag)
        said = ", ".join(filter(None, materials))
        if kind := value.words("type"):
            return f"{kind} ({value.words(*WORDING_KEYS)})".removesuffix(" ()")
        return value.words("raw") or wording.components(letters, said)
    if isinstance(value, list):
        named = filter(None, map(component_words, value))
        return ", ".join(sorted(named, key=lambda each: "VSM".find(each[0]) % 4))
    words = words_of(value)
    if re.fullmatch(r"(?i)verbal|somatic|material", words):
        return words[0].upper()
    return words.upper() if re.fullmatch("[vsm, ]+", words) else words


def _part(key: str, words: str) -> str:
    is_class = class_named(key)
    if words in ("yes", "true"):
        return key.replace("_", " ")
    if words in ("", "false") or (words == "0" and not is_class):
        return ""
    return f"{key} {words}" if words.isdecimal() or is_class else words
