"""A record's fields, as flat labels and values that the label vocabulary can place."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from m6spell.convert.readers.record import (
    NO,
    Record,
    is_yes,
    words_of,
)
from m6spell.convert.vendors.foundry_text import spaced
from m6spell.convert.vendors.record_values import (
    COMPONENT_FLAG,
    PROGRAMS_OWN,
    is_idle,
)
from m6spell.convert.vocabulary.classes import class_named
from m6spell.convert.vocabulary.labels import key_of, meaning_of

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
IN_ENGLISH = re.compile(r"[ _-]\(?(?:en|eng|english)\)?$", re.IGNORECASE)  # "name_en"
TICKED_LABELS = {"c": "Concentration", "r": "Ritual"}  # over a column of ticks


def usual_label(label: str) -> str:
    label = IN_ENGLISH.sub("", label)
    return LABELS.get(key_of(label), label)


def loose_fields(record: Record) -> dict[str, Any]:
    """Those that say anything, with groups opened and columns of ticks joined."""
    fields: dict[str, Any] = {}
    letters: list[str] = []
    classes: dict[str, str] = {}
    for label, value in _opened(record):
        if is_idle(label, value):
            continue
        said = words_of(value)
        if (flag := COMPONENT_FLAG.fullmatch(key_of(label))) and _is_tick(value, flag[1][0]):
            letters += [] if said.casefold() in NO else [flag[1][0].upper()]
        elif key_of(label) in TICKED_LABELS and _is_tick(value, key_of(label)):
            fields[TICKED_LABELS[key_of(label)]] = said or "yes"
        elif not meaning_of(label) and (name := class_named(label)) and len(said) < 12:
            if said.isdecimal() or is_yes(value) or class_named(said):
                classes[name] = said
        else:
            fields[label if usual_label(label) in fields else usual_label(label)] = value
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


def _opened(record: Record) -> Iterator[tuple[str, Any]]:
    """With the fields of {"stats": {"range": …}} and {"stats": [{"name": "range", …}]} too."""
    for label, value in record.items():
        if key_of(label) not in GROUP_KEYS:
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
        if own := PROGRAMS_OWN.match(label):
            label = usual_label(label[own.end() :])
            if meaning_of(label) in lacking and not is_idle(label, value):
                found.setdefault(meaning_of(label), (label, value))
    return dict(found.values())


def _is_tick(value: Any, letter: str) -> bool:
    return is_yes(value) or words_of(value).casefold() in (letter, *NO)
