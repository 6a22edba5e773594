"""Records with ordinary field names, as an author or a small program would choose them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from m6spell.convert.find.labelled import labelled_block, with_higher_levels
from m6spell.convert.readers.document import Line
from m6spell.convert.readers.record import (
    NO,
    WORDING_KEYS,
    BadRecordError,
    Record,
    Surroundings,
    is_yes,
    lines_of,
    words_of,
)
from m6spell.convert.stat_block import StatBlock
from m6spell.convert.vendors import fifth_edition as wording
from m6spell.convert.vendors.description import (
    blocks_of,
    headed,
    lines_in,
    opening_and_blocks,
    text_table,
    words_in,
)
from m6spell.convert.vendors.foundry_text import ENRICHER, Enrichers, spaced
from m6spell.convert.vocabulary.classes import class_named, school_named
from m6spell.convert.vocabulary.labels import key_of, meaning_of, stat_label
from m6spell.convert.vocabulary.level_line import sort_words
from m6spell.convert.vocabulary.traits import NO_TRAITS, Traits
from m6spell.prose import Block
from m6spell.prose.lexicon import DIE, unit_named

NO_LEVEL = re.compile(r"^[#-]\w|\d\.\d|\dE[+-]?\d", re.IGNORECASE)  # "#DIV/0!", "-1", "2.5"
STAT_MEANINGS = {"school", "time", "range", "area", "duration", "components", "save", "arts"}
# "Wizard (PHB'14)", and "Spell Attack" in a list of classes that a program also filters by
NOT_A_CLASS = re.compile(r" ?\([A-Z][A-Za-z]*[A-Z][\w'’]*\)|\bSpell (?:Attack|Saving Throw)\b")
OPENING = 1000  # characters of a text in which its stat lines are looked for
SURE_SIGNS = {"level", "range", "duration"}  # of a spell, whatever its file is called
SPELL_WORDS = re.compile(r"spell(?!cast)|cantrip|grimoire|prayer|miracle", re.IGNORECASE)
# "monsters", "legendary_actions" or "5e-SRD-Magic-Items.json"
OTHER_THINGS = re.compile(
    r"""(?:.*[\W_])?
    (?: monsters? | creatures | (?:magic.?)?items? | feats? | features? | traits? | races?
      | actions? | conditions? | equipment | weapons? | skills? | rules? | abilities
      | backgrounds? | gear | traps? | npcs? | bestiary )
    (?:\.\w+)?""",
    re.VERBOSE,
)
TYPE_KEYS = ("type", "kind", "category", "itemtype", "cardtype")
# "Weapon", "wondrous item, rare" or "class feature"; but a spell's type may be "attack" or "buff"
OTHER_TYPE = re.compile(
    r"""(?:(?:magic|wondrous|class|racial|simple|martial|melee|ranged|adventuring)[ _-]?){0,2}
    (?: item | weapon | armou?r | gear | equipment | potion | wand | treasure | loot | feat
      | feature | monster | npc | trap | hazard | background | race )s?(?:$|[,(]|[ ]\()""",
    re.VERBOSE | re.IGNORECASE,
)
GEAR_KEYS = {"weight", "price", "attunement", "requiresattunement", "reqattune"}


def is_spell(record: Record, around: Surroundings) -> bool:
    """Monsters' actions and classes' features have names and texts too, so those are not enough."""
    fields = loose_fields(record)
    meanings = {meaning_of(label) for label in fields}
    stats = len(meanings & STAT_MEANINGS) + ("level" in meanings)
    is_named = "name" in meanings or bool(around.name)
    text = text_label(fields)
    is_typed = record.words("type").casefold() == "spell"
    said = is_typed or is_called_spells(around, name_of(record))
    if not said and ("creature" in meanings or (said is False and not meanings >= SURE_SIGNS)):
        return False
    if stats >= (2 if text or said else 3):
        return bool(text) or is_named
    is_all_known = all(meaning_of(label) or label == text for label in fields)
    is_plain_list = is_all_known and not around.keys and "url" not in record
    if not (text and is_named):
        return False
    return bool(said or is_plain_list or _opens_with_stats(name_of(record), fields[text]))


def other_kind(record: Record, around: Surroundings) -> str:
    """What the record's own type, its fields or its sheet's name say it is, if that is no spell."""
    said = {key_of(label): value for label, value in record.items() if not is_idle(label, value)}
    stats = set(map(meaning_of, said)) & (STAT_MEANINGS | {"level"})
    if {"level", "school"} <= stats or {"level", "time", "duration"} <= stats:
        return ""  # then a "trap" is a kind of spell
    for kind in (words_of(said.get(key)) for key in TYPE_KEYS):
        if SPELL_WORDS.search(kind):
            return ""
        if OTHER_TYPE.match(kind):
            return kind
    if sum(meaning_of(label) == "creature" for label in said) > 1 and len(stats) < 3:
        return "creature"
    if said.keys() & GEAR_KEYS and not stats - {"range"}:
        return "item"
    is_filed = around.keys and OTHER_THINGS.fullmatch(around.keys[0].lower()) and len(stats) < 3
    return around.keys[0] if is_filed and not is_called_spells(around) else ""


def is_called_spells(around: Surroundings, name: str = "") -> bool | None:
    """What the nearest key, or else the file's name, says the records are. None if none says."""
    for place in (*reversed(around.keys), re.split(r"[\\/]", around.span.file)[-1]):
        if name and key_of(name) in (key_of(place), key_of(place.rpartition(".")[0])):
            continue  # "charm-monster.json" is named for one spell, not for a kind of record
        if SPELL_WORDS.search(place):
            return "fluff" not in place.lower()  # 5etools keeps lore apart, under the same names
        if OTHER_THINGS.fullmatch(place.lower()):
            return False
    return None


def name_of(record: Record) -> str:
    """Under "spell" there may be a name, or else whole spells."""
    names = (
        words_of(value)
        for label, value in record.items()
        if meaning_of(usual_label(label)) == "name"
        and not (key_of(label) == "spell" and record.parts(label))
    )
    return next(filter(None, names), "")


def read(record: Record, around: Surroundings) -> StatBlock:
    fields = loose_fields(record)
    name = re.sub(r"^\*\*(.+)\*\*$", r"\1", name_of(record)) or _name_from_key(around.name)
    prose = Prose(name, fields, Enrichers())
    stated = [
        _labelled(label, value)
        for label, value in fields.items()
        if label not in prose.labels and meaning_of(label) != "name"
    ]
    values = _without_repeats(name, _fullest(stated, prose.opening))
    context = _grouping(around.keys)
    block = labelled_block(name, values, prose.body, around.span, game=around.game, context=context)
    book = wording.book_from(block.book or "") or around.titles.get("")
    return replace(block, book=book, review=prose.enrichers.review)


def _opens_with_stats(name: str, written: Any) -> bool:
    try:
        opening, _ = opening_and_blocks(name, lines_in(f"{lines_of(written)[:OPENING]}\n\nEnd."))
    except BadRecordError:
        return False
    return len({meaning_of(label) for label, _ in opening} & STAT_MEANINGS) > 1


def _labelled(label: str, value: Any) -> tuple[str, str]:
    meaning = meaning_of(label)
    words = words_in(component_words(value) if meaning == "components" else value_words(value))
    if words.casefold() in ("spell", "spells") or (words == "0" and meaning is None):
        return label, ""
    if meaning == "level" and NO_LEVEL.search(words):
        raise wording.not_a_level(words)
    if meaning == "school":
        return label, school_named(words) or wording.school_from(words)
    if meaning == "time":
        return label, wording.time_from(words)
    if meaning == "classes":
        return label, NOT_A_CLASS.sub("", words)
    if key_of(label) == "subclasses":
        return "tags", ", ".join(wording.subclass_tags(NOT_A_CLASS.sub("", words).split(",")))
    return spaced(label), "yes" if meaning is None and words == "true" else words


def _fullest(
    stated: list[tuple[str, str]], opening: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Both, but of "V, M" in a field and "V, M (a reed)" over the text, only the fuller."""

    def is_within(pair: tuple[str, str], others: list[tuple[str, str]]) -> bool:
        meaning, words = meaning_of(pair[0]), _words(pair[1])
        return meaning in STAT_MEANINGS and any(
            meaning == meaning_of(label) and words <= _words(value) for label, value in others
        )

    opening = [pair for pair in opening if not is_within(pair, stated)]
    return [*(pair for pair in stated if not is_within(pair, opening)), *opening]


def _words(value: str) -> set[str]:
    return set(re.findall(r"\w+", value.casefold()))


def _without_repeats(name: str, values: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Exports say a thing twice: "Descriptor: fire" in one column, and a 1 under "fire"."""
    listing = ",".join(words for label, words in values if meaning_of(label) in ("tags", "level"))
    named = {key_of(each) for each in re.split(r"[,;/\d]", listing)}
    kept: dict[tuple[str, str], tuple[str, str]] = {}
    for label, words in values:
        meaning = meaning_of(label)
        is_flag = (is_yes(words) or words.isdecimal()) and key_of(label) in named
        if meaning or not (is_flag or words == name):
            kind = label if meaning in (None, "stat") else meaning
            kept.setdefault((key_of(kind or ""), key_of(words)), (label, words))
    return list(kept.values())


def _name_from_key(key: str) -> str:
    """ "Bog Lantern", from "bog-lantern". A key with capitals is a name already."""
    return re.sub("[-_]", " ", key).upper() if key.islower() else key


def _grouping(keys: tuple[str, ...]) -> Traits:
    """What keys such as "cleric" and "level_2" say about the spells under them."""
    traits = NO_TRAITS
    for key in keys:
        words = re.sub(r"_|(?<=[a-z])(?=\d)", " ", f"level {key}" if key.isdecimal() else key)
        line = sort_words(words[:100])
        traits = traits if line.unknown else line.traits.over(traits)
    return traits


# Fields, as flat labels and values that the label vocabulary can place


# Names that programs give to fields, and the labels that books give them.
LABELS = {
    "higherlevelslot": "At Higher Levels",
    "higherspellslotdesc": "At Higher Levels",
    "cantripupgrade": "At Higher Levels",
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


def _is_tick(value: Any, letter: str) -> bool:
    return is_yes(value) or words_of(value).casefold() in (letter, *NO)


# Prose


LONGEST_STAT = 200  # characters; an unknown field with more is prose
# The text's label, in a record that has no description.
TEXT_KEYS = ("effect", "effects", "content", "contents", "summary", "rules", "notes")
SAME_START = 60  # letters by which a second copy of the text is known
MOST_NEW_WORDS = 3  # in such a copy


class Prose:
    """A record's description, and what else in it reads as text."""

    def __init__(self, name: str, fields: Mapping[str, Any], enrichers: Enrichers) -> None:
        self.enrichers, main = enrichers, text_label(fields)
        described = [label for label in fields if meaning_of(label) == "text" or label == main]
        higher = [label for label in fields if meaning_of(label) == "higher"]
        self.labels = {*described, *higher}  # of the fields that it has dealt with
        own = {_letters(lines): lines for lines in (self._lines(fields[k]) for k in described)}
        text = [line for lines in own.values() for line in lines]
        unknown = (label for label in fields if meaning_of(label) is None and label != main)
        others = {label: lines for label in unknown if (lines := self._aside(fields[label]))}
        said = " ".join(f"{k} {value_words(v)}" for k, v in fields.items() if k not in others)
        letters, known = _letters(text), _words(said)
        asides: list[Block] = []
        for label, lines in others.items():
            words = "\n".join(line.written for line in lines)
            is_copy = letters and letters[:SAME_START] in key_of(words)
            if letters and _letters(lines) == letters:  # exports repeat the text in other markup
                text = max(text, lines, key=len)
            elif is_copy and sum(len(new) > 3 for new in _words(words) - known) <= MOST_NEW_WORDS:
                pass
            elif len(words) > LONGEST_STAT or lines[1:] or not isinstance(fields[label], str):
                titles = filter(None, (stat_label(spaced(label)), _title(fields[label])))
                asides += headed(": ".join(titles), blocks_of(lines))
            else:
                continue
            self.labels.add(label)
        self.opening, body = opening_and_blocks(name, text)
        growth = blocks_of([line for label in higher for line in self._lines(fields[label])])
        self.body = with_higher_levels((*body, *asides), growth)

    def _lines(self, value: Any) -> list[Line]:
        text = lines_of(_without_bookkeeping(value))
        # Wikis too write [[a link]], but with no slash.
        if any(not each["roll"] or each["roll"][0] == "/" for each in ENRICHER.finditer(text)):
            text = self.enrichers.in_words(text)
        return lines_in(text)

    def _aside(self, value: Any) -> list[Line]:
        """A table, any text, or a group with a description of its own, if that is long or named."""
        if isinstance(value, str):
            return self._lines(value)
        is_long = len(value_words(value)) > LONGEST_STAT
        if label := isinstance(value, Record) and (is_long or _title(value)) and text_label(value):
            rest = Record((k, v) for k, v in value.items() if k not in (label, "name", "title"))
            text = f"{lines_of(value[label])} ({value_words(rest)})"
            return self._lines(text.removesuffix(" ()"))
        return _table(value) or self._lines(value_words(value) if is_long else "")


def _letters(lines: list[Line]) -> str:
    return key_of("".join(line.written for line in lines))


def text_label(fields: Mapping[str, Any]) -> str | None:
    said = [label for label, value in fields.items() if lines_of(value)]
    described = (label for label in said if meaning_of(label) == "text")
    others = (label for key in TEXT_KEYS for label in said if key_of(label) == key)
    return next(described, None) or next(others, None)


def _without_bookkeeping(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_bookkeeping(each) for each in value]
    if isinstance(value, Record):
        return Record((k, _without_bookkeeping(v)) for k, v in value.items() if not is_idle(k, v))
    return value


def _table(value: Any) -> list[Line]:
    """A list of like records, as in [{"roll": 1, "result": "Rain"}, {"roll": 2, …}]."""
    if not isinstance(value, list) or not value[1:] or not isinstance(value[0], Record):
        return []
    columns = [*value[0]]
    if not all(isinstance(row, Record) and [*row] == columns for row in value):
        return []
    columns = [key for key in columns if not all(is_idle(key, row[key]) for row in value)]
    rows = [[stat_label(spaced(key)) for key in columns]]
    rows += [[words_in(value_words(row[key])) for key in columns] for row in value]
    return text_table(rows) if columns[1:] else []


def _title(value: Any) -> str:
    return value.words("name", "title") if isinstance(value, Record) and text_label(value) else ""


# A value of any shape, put in words on one line with nothing left out


# Fields that serve a program, and mean nothing to a player.
BOOKKEEPING = re.compile(
    r"""(?:spell|source)?(?:id|uuid|pk) | key | index | link(?:text)? | route | label
    | colou?r | sort | (?:created|updated|modified)(?:at)? | lang(?:uage)? | visibility
    | prepared | preparation | locked | provenance | activities | (?:passive|active)effects""",
    re.VERBOSE,
)
# "slug_name" or "imageUrl"
BOOKKEEPING_WORD = re.compile(
    r"(?:^|_|(?<=[a-z])(?=[A-Z]))(?i:id|uuid|slug|url|img|image|icon)(?:$|_|(?=[A-Z]))"
)
ADDRESS = re.compile(r"https?://\S+")
ROW_NUMBER = re.compile(rf"|no|count|{DIE}|unnamed\d+")
EMPTY = {"", "null", "\\n", "n/a", "#n/a", "nan"}
AMOUNT_KEYS = (*WORDING_KEYS, "amount", "number", "distance", "size")
COMPONENT_FLAG = re.compile(
    r"(?:has|requires)?(v(?:erbal|ocal)?|s(?:omatic)?|m(?:aterial)?|f(?:ocus)?)(?:components?)?"
)


def is_idle(label: str, value: Any) -> bool:
    key = key_of(label)
    is_own = BOOKKEEPING.fullmatch(key) or BOOKKEEPING_WORD.search(label)
    if not value or is_own or label.startswith(("_", "data-")):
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
