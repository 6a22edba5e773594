"""The head of a stat block, a run of level lines and fields, and what kind of thing it is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from m6spell.convert.find.field_lines import (
    OTHER_CLASSES,
    fields_at,
    gives_level,
    level_line_at,
    starts_field,
    whole_value,
)
from m6spell.convert.find.fields import Field, holds_sentence, is_prose
from m6spell.convert.find.labelled import LEVEL_LINE
from m6spell.convert.readers.document import Line
from m6spell.convert.readers.wrapping import Wrapping
from m6spell.convert.vocabulary.labels import SPELL_FIELDS
from m6spell.convert.vocabulary.level_line import parse_level_line, sort_words
from m6spell.convert.vocabulary.names import could_be_name, is_title, split_name
from m6spell.convert.vocabulary.other_things import NEVER_A_SPELLS, NOT_A_SPELL
from m6spell.convert.vocabulary.traits import NO_TRAITS

REPEATABLE = (None, "stat", "creature", "item", "arts", "classes", "kind", "book")
MOST_FIELDS = 40
LONGEST_LEAD = 70  # of a value that ends before the next label on its line
SENTENCE = re.compile(r"[A-Z]\S*+(?: \S++){5,}(?<=[a-z]{2}\.)")
# The bars that part a Pathfinder stat block.
DIVIDERS = ("casting", "effect", "description", "statistics")
# "maybe" is a spell only if a name stands right above it and its neighbours agree.
Kind = Literal["spell", "maybe", "creature", "item", "other"]

CASTING_FIELDS = {"time", "range", "duration", "components"}


@dataclass(slots=True)
class Head:
    start: int
    end: int  # the first line of the text
    lead: str = ""  # words before the first label, which may be the name
    fields: list[Field] = field(default_factory=list)  # level lines among them, with no label
    glued: Line | None = None  # text that stood on the last field's line

    @property
    def meanings(self) -> list[str | None]:
        return [each.meaning for each in self.fields]

    @property
    def labelled(self) -> list[Field]:
        return [each for each in self.fields if each.label != LEVEL_LINE]


def find_heads(lines: Sequence[Line], wrapping: Wrapping) -> Iterator[Head]:
    index = 0
    while index < len(lines):
        head = Head(index, index)
        while head.end < len(lines) and len(head.fields) < MOST_FIELDS and not head.glued:
            if not _grow(head, lines, wrapping):
                break
        # A label in mid-prose must not swallow the lines of a real head below it.
        if head.fields and (gives_level(head.fields[0]) or not is_prose(head.fields[0].value)):
            yield head
            index = max(index, head.end - 1)
        index += 1


def _grow(head: Head, lines: Sequence[Line], wrapping: Wrapping) -> bool:
    """Takes in the next line, with any lines that its value runs on to; False at the head's end."""
    line = lines[head.end]
    word = line.plain.casefold()
    if head.fields and word in DIVIDERS and line.style != "plain":
        head.end += 1
        return word != "description"
    if line.cells or (head.fields and line.heading):
        return False
    level_line = level_line_at(lines, head.end, wrapping)
    if level_line and _level_line_fits(head, lines, *level_line):
        head.fields.append(level_line[0])
        head.end = level_line[1]
        return True
    found = fields_at(lines, head.end, head.fields)
    if not found.fields or not _fits(head, found.fields[0]):
        return False
    if found.lead and not head.fields and found.fields[0].meaning == "materials":
        return False  # "Arcane Material Component: a reed" closes a text
    if found.lead and not _take_lead(head, found.lead, lines, wrapping):
        return False
    *others, last = found.fields
    value, head.glued, head.end = whole_value(last, lines, head.end, wrapping)
    head.fields += others
    if value or not (head.glued or last.meaning == "text"):
        head.fields.append(replace(last, value=value))
    return last.meaning != "text"


def _level_line_fits(head: Head, lines: Sequence[Line], level_line: Field, end: int) -> bool:
    traits = parse_level_line(level_line.value) or NO_TRAITS
    if lines[head.end].heading:  # most such headings are over a section
        is_subtitle = 0 < lines[head.end - 1].heading < lines[head.end].heading and head.end > 0
        return is_subtitle and traits.has_level and bool(traits.school or traits.techniques)
    if gives_level(level_line):  # "Cleric 1" and "Magic-User 2" may have a line each
        return bool(traits.classes) or not any(map(gives_level, head.fields))
    # A lone school after the fields may be the next spell's name.
    is_inside = not head.labelled or any(map(starts_field, lines[end : end + 1]))
    return is_inside or traits.ritual or traits.reversible


def _fits(head: Head, first: Field) -> bool:
    """A field that the head has already starts another block, as does a creature's."""
    meanings = head.meanings
    if first.label[0].islower() and any(each.label[0].isupper() for each in head.labelled):
        return False
    if first.meaning == "creature" and sum(each in SPELL_FIELDS for each in meanings) > 1:
        return False
    if first.meaning == "name":
        return not meanings
    return first.meaning in REPEATABLE or first.meaning not in meanings


def _take_lead(head: Head, lead: str, lines: Sequence[Line], wrapping: Wrapping) -> bool:
    """Words before a label are a level line, the name, or the end of the value above."""
    line, above = lines[head.end], lines[head.end - 1]
    if parse_level_line(lead):
        head.fields.append(Field(LEVEL_LINE, "kind", lead))
    elif not head.fields:
        head.lead = lead
        return could_be_name(lead) and not holds_sentence(lead.rstrip("."))
    elif head.lead and len(lead) < 120 and OTHER_CLASSES.fullmatch(lead):
        head.fields.append(Field("Level", "level", lead))
    elif (
        not head.labelled
        or len(lead) > LONGEST_LEAD
        or wrapping.is_parted(line)
        or (is_title(lead) and not wrapping.is_full(above, line))
    ):
        return False
    else:
        last = head.fields[-1]
        head.fields[-1] = replace(last, value=wrapping.hyphens.joined_words(last.value, lead))
    return True


def kind_of(head: Head) -> Kind:
    meanings = head.meanings
    fields = {each.meaning for each in head.fields if each.value and each.meaning in SPELL_FIELDS}
    has_level = says_level(head)
    if meanings.count("creature") > (1 if has_level or len(fields) > 2 else 0):
        return "creature" if meanings.count("creature") > 1 else "other"
    if meanings.count("item") > 1 and len(fields) < 2:
        return "creature"  # or a magic item: either way, a block with a name of its own
    is_item = any(
        each.meaning == "item" and (not has_level or NEVER_A_SPELLS.match(each.label))
        for each in head.fields
    )
    if is_item or NOT_A_SPELL.search(head.lead):
        return "item" if len(fields) > 1 else "other"
    explained = sum(is_prose(each.value) for each in head.labelled)
    are_sentences = head.labelled[1:] and all(SENTENCE.fullmatch(x.value) for x in head.labelled)
    is_key = are_sentences or 2 * explained > len(head.labelled)
    if not has_level and (is_key or head.lead[:1].islower()):
        return "other"  # a rules chapter that explains each label
    marks = len(fields - {"level"}) + has_level
    if all(each.bare for each in head.labelled):
        marks -= not has_level
    if marks >= 2 and (fields & CASTING_FIELDS or has_level):
        return "spell"
    is_plain = any(
        not each.bare and each.meaning in fields & CASTING_FIELDS for each in head.fields
    )
    is_pair = len(fields) > 1 and bool(fields & CASTING_FIELDS)
    return "maybe" if has_level or is_plain or is_pair else "other"


def says_level(head: Head) -> bool:
    for each in head.fields:
        if each.meaning == "level" and not is_prose(each.value):
            line = sort_words(each.value)
            if line.traits.has_level and not (each.bare and len(line.unknown) > 8):
                return True
        traits = parse_level_line(each.value) if each.label == LEVEL_LINE else None
        if traits and traits.has_level:
            return True
    return split_name(head.lead)[1].has_level
