"""A record's fields, as flat labels and values that the label vocabulary can place."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from m6spell.convert.readers.record import NO, Record, is_yes, words_of
from m6spell.convert.vendors.fifth_edition import counted
from m6spell.convert.vendors.foundry_text import spaced
from m6spell.convert.vendors.record_values import COMPONENT_FLAG, PROGRAMS_OWN, is_idle
from m6spell.convert.vocabulary.classes import class_named
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, key_of, meaning_of

# Names that programs give to fields, and the labels that books give them.
LABELS = {
    "higherlevelslot": "At Higher Levels",
    "higherspellslotdesc": "At Higher Levels",
    "cantripupgrade": "At Higher Levels",
    "rangeaoe": "Range",
    "castingtrigger": "Trigger",
    "isconcentration": "Concentration",
    "supports": "Classes",
    "optionalvariantclasses": "Available To",
    "spellresistence": "Spell Resistance",
    **dict.fromkeys(("hl", "ahl", "higher"), "At Higher Levels"),
    **dict.fromkeys(("md", "materialdesc", "materialdescription"), "Materials"),
    "": "Note",
}
GROUP_KEYS = {"stats", "properties", "attributes", "details", "info", "fields", "setters", "set"}
GROUP_KEYS |= {"data"}
# "description_html", "levelText"
COPY_END = re.compile(
    r"(?:[ _-]|(?<=[a-z])(?=[A-Z]))(?i:text|html|md|markdown|formatted|plain|raw|nr|num|name)$"
)
UNIT_END = re.compile(r"(?<=\w)[ _-]?units?$", re.IGNORECASE)  # "range": 60, "rangeUnit": "feet"
IN_ENGLISH = re.compile(r"[ _-]\(?(?:en|eng|english)\)?$", re.IGNORECASE)  # "name_en"
TICKED_LABELS = {"c": "Concentration", "r": "Ritual"}  # over a column of ticks


def usual_label(label: str) -> str:
    label = IN_ENGLISH.sub("", label)
    bare = re.sub(r"^spell[ _-]?", "", label, flags=re.IGNORECASE)  # "spellCastingTime"
    return LABELS.get(key_of(label), bare if meaning_of(bare) and not meaning_of(label) else label)


def loose_fields(record: Record) -> dict[str, Any]:
    """Those that say anything, with groups opened and columns of ticks joined."""
    fields: dict[str, Any] = {}
    letters: list[str] = []
    classes: dict[str, str] = {}
    for label, value in _opened(record):
        if is_idle(label, value) or _copied(label):
            continue
        said = words_of(value)
        if (flag := COMPONENT_FLAG.fullmatch(key_of(label))) and _is_tick(value, flag[1][0]):
            letters += [] if said.casefold() in NO else [flag[1][0].upper()]
        elif flag and flag[1] == "m" and len(said) > 1 and "Materials" not in fields:
            letters.append("M")  # a column of ticks may name the material in place of its tick
            fields["Materials"] = value
        elif key_of(label) in TICKED_LABELS and _is_tick(value, key_of(label)):
            fields[TICKED_LABELS[key_of(label)]] = said or "yes"
        elif not meaning_of(label) and (name := class_named(label)) and len(said) < 12:
            if said.isdecimal() or is_yes(value) or class_named(said):
                classes[name] = said
        else:
            fields[label if usual_label(label) in fields else usual_label(label)] = value
    units = {key_of(UNIT_END.sub("", label)): label for label in fields if UNIT_END.search(label)}
    for label in [label for label in fields if key_of(label) in units]:
        if words_of(fields[label]).isdecimal():
            unit = words_of(fields.pop(units.pop(key_of(label))))
            fields[label] = counted(words_of(fields[label]), unit.lower())
    meanings = {meaning_of(label) for label in fields}
    fields |= stand_ins(record, {"text", "higher"} - meanings)
    if "time" not in meanings and (action := fields.pop("actionType", None)):
        fields["Casting Time"] = "1 " + spaced(words_of(action)).lower()
    if letters and not any(key_of(label) == "components" for label in fields):
        fields["Components"] = ", ".join(letters)
    if "level" in meanings:  # then a digit under a class is a tick, or its absence
        ticked = [name for name, said in classes.items() if said != "0"]
    else:
        ticked = [f"{name} {said}" if said.isdecimal() else name for name, said in classes.items()]
    if ticked:
        fields["Spell Lists"] = ", ".join(ticked)
    return fields


def is_group(label: str) -> bool:
    return key_of(label).removeprefix("spell") in GROUP_KEYS


def _opened(record: Record) -> Iterator[tuple[str, Any]]:
    """With the fields of {"stats": {"range": …}} and {"stats": [{"name": "range", …}]} too."""
    for label, value in record.items():
        if not is_group(label):
            yield label, value
        elif isinstance(value, list) and len(record.parts(label)) == len(value):
            for pair in record.parts(label):
                yield pair.words("name", "label"), pair.get("value", pair.get("text"))
        elif isinstance(value, Record):
            yield from _opened(value)
        else:
            yield label, value


def stand_ins(record: Record, lacking: Collection[str | None]) -> dict[str, Any]:
    """A program's own copy of a field may be the only one that the record has."""
    found: dict[str | None, tuple[str, Any]] = {}
    for label, value in _opened(record):
        if copied := _copied(label):
            label = usual_label(copied)
            if meaning_of(label) in lacking and not is_idle(label, value):
                found.setdefault(meaning_of(label), (label, value))
    return dict(found.values())


def _copied(label: str) -> str | None:
    """The label of the field that this one is a program's copy of."""
    if start := PROGRAMS_OWN.match(label):
        return label[start.end() :]
    bare = COPY_END.sub("", label)
    is_copy = not meaning_of(label) and meaning_of(bare) in (*SPELL_FIELDS, "text", "classes")
    return bare if is_copy else None


def _is_tick(value: Any, letter: str) -> bool:
    return is_yes(value) or words_of(value).casefold() in (letter, *NO)
