"""A record's description may open with the stat lines of the page that it was copied from."""

from collections.abc import Sequence
from dataclasses import replace

from m6spell.convert.find.closing import Values
from m6spell.convert.find.field_lines import split_glued
from m6spell.convert.find.fields import Field, holds_sentence, is_prose, scan
from m6spell.convert.find.labelled import LEVEL_LINE
from m6spell.convert.readers.document import Line
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, key_of, meaning_of
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.convert.vocabulary.names import LONGEST_TITLE

LONGEST_VALUE = 200
NOT_STATS = (None, "name", "text", "higher", "creature", "item")


def split_opening(name: str, lines: Sequence[Line]) -> tuple[Values, Sequence[Line]]:
    """The labelled values that stand over the prose, and the prose."""
    values: Values = []
    for index, line in enumerate(lines):
        if key_of(line.plain) in ("", key_of(name)) or meaning_of(line.plain) == "text":
            continue
        found = _stats_in(line)
        if not found or index == len(lines) - 1:
            found, first = _split_flattened(name, line)
            values += found
            return values, [first, *lines[index + 1 :]] if values else lines
        values += found
    return [], lines


def _split_flattened(name: str, line: Line) -> tuple[Values, Line]:
    """A page that lost its line breaks: "Level 2 Range: 30 feet Duration: 1 turn Fog gathers"."""
    found = scan(line)
    words, fields = found.lead.split(), found.fields
    count = len(name.split())
    lead = " ".join(words[count:] if key_of("".join(words[:count])) == key_of(name) else words)
    end = next(
        (at for at, each in enumerate(fields) if _runs_into_text(each, line)), len(fields) - 1
    )
    stated = {each.meaning for each in fields[: end + 1] if not each.bare}
    if len(stated.intersection(SPELL_FIELDS)) < 2 or len(lead) > LONGEST_TITLE or "." in lead:
        return [], line
    # Labels after it belong to the prose.
    last = replace(fields[end], value=line.plain[line.plain.find(fields[end].value) :])
    if key_of(last.label) in ("effect", "effects"):
        last = replace(last, meaning="text")
    value, prose = split_glued(last, line, [])
    pairs = [(each.label, each.value) for each in fields[:end]]
    pairs += [(last.label, value)] if value else []
    if not prose or not all(_is_stat(*pair) for pair in pairs):
        return [], line
    return [(LEVEL_LINE, lead), *pairs], prose


def _runs_into_text(field: Field, line: Line) -> bool:
    if field.meaning == "time" and ", which" in field.value:  # a trigger has capitals of its own
        return is_prose(field.value)
    ended = replace(field, value=f"{field.value}.")  # the scan took its full stop
    return is_prose(field.value) or bool(split_glued(ended, line, [])[1])


def _stats_in(line: Line) -> Values:
    found = scan(line)
    if parse_level_line(line.plain) and all(each.bare for each in found.fields):
        return [(LEVEL_LINE, line.plain)]
    pairs = [(each.label, each.value.rstrip(";,")) for each in found.fields]
    is_set_off = not found.lead and not any(each.bare for each in found.fields)
    return pairs if is_set_off and all(_is_stat(*pair) for pair in pairs) else []


def _is_stat(label: str, value: str) -> bool:
    is_long = len(value) > LONGEST_VALUE or holds_sentence(value.rstrip("."))
    return bool(value) and meaning_of(label) not in NOT_STATS and not is_long
