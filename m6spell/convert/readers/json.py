"""JSON: one value, or one on each line. A slip spoils only the record that holds it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from m6spell.convert.readers.record import (
    MOST_SLIPS,
    Places,
    record_at,
    slips,
    too_deep,
    too_many_records,
)
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, Outcome, error

# A string ends with its line, so one lost quote mark hides little.
STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
# All up to the next bracket outside a string, or to a line's end before a "{".
TO_BRACKET = re.compile(rf'(?:[^"{{}}\[\]\n]++|{STRING}|\n(?!\{{))*+(?P<mark>(?s:.)?)')
LINE_PER_RECORD = re.compile(r'\s*+\{ ?"[^\n]*+(?<![\[{,])\n++\{ ?"')
NAME_FIELD = re.compile(r'"name"\s*+:', re.IGNORECASE)
LAST_KEY = re.compile(r'"([^"\\\n]++)"\s*+:\s*+\Z')
STRAY = re.compile(r'"\s*+:')
GARBLED_ESCAPES = re.compile(r"\\u00(?i:e2\\u20ac|c[23]\\u00[89ab])")
LETTER_ESCAPE = re.compile(r"(?i)\\(?:u((?:00[89a-f]|(?:0[12]|2[01])[0-9a-f])[0-9a-f])|.)")
MOST_BRACKETS = 1_000_000
PLAIN_WORDS = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing",
    "Expecting ':' delimiter": "a colon is missing after a field's name",
    "Expecting property name": "a field's name in double quotes should come here",
    "Expecting value": "a value is missing, or lacks its double quotes",
    "Illegal trailing comma": "there is a comma too many",
    "Unterminated string": "a closing quote mark is missing",
    "Invalid \\": "a backslash in text must be doubled",
    "Extra data": "this field stands outside all brackets",
}


@dataclass(slots=True)
class Bracket:
    """A list or an object: where it stands in the text, and the ones directly inside it."""

    start: int
    end: int
    inside: list["Bracket"] = field(default_factory=list)


def with_letters_unescaped(text: str) -> str:
    """Where escapes hide garbled letters, which could not be mended otherwise."""
    if not GARBLED_ESCAPES.search(text):
        return text
    return LETTER_ESCAPE.sub(lambda code: chr(int(code[1], 16)) if code[1] else code[0], text)


def parse_json(places: Places) -> Outcome[list[Any]]:
    text = places.text
    values: list[Any] = []
    problems: dict[int, Diagnostic] = {}

    def salvage(bracket: Bracket, key: str | None, offset: int = -1) -> None:
        """`offset` is that of a slip found already, which need not be found again."""
        if not bracket.start < offset < bracket.end:
            try:
                value = _load(places, bracket)
                line = places.line(bracket.start)
                values.append(record_at(line, {key: value}) if key else value)
                return
            except json.JSONDecodeError as slip:
                offset = bracket.start + slip.pos
                problems[offset] = _explained(slip.msg, places, offset)
        gaps = list(_gaps(bracket))
        is_record = any(NAME_FIELD.search(text, *gap) for gap in gaps)
        for inner, (start, end) in zip(bracket.inside, gaps, strict=False):
            field_name = LAST_KEY.search(text, max(start, end - 200), end)
            is_part = is_record and field_name and text[inner.start] == "{"
            if not is_part and len(problems) < MOST_SLIPS:
                salvage(inner, field_name[1] if field_name else None, offset)

    whole = _brackets(places)
    for bracket in whole.inside:
        if len(problems) < MOST_SLIPS:
            salvage(bracket, None)
    if not problems:
        strays = (STRAY.search(text, *gap) for gap in _gaps(whole))
        if stray := next(filter(None, strays), None):
            problems[0] = _explained("Extra data", places, stray.start())
    return Outcome(values, slips(problems.values()))


def _brackets(places: Places) -> Bracket:
    text = places.text
    is_line_per_record = LINE_PER_RECORD.match(text)
    opened = [Bracket(0, len(text))]
    count = 0
    for found in TO_BRACKET.finditer(text):
        mark, place = found["mark"], found.start("mark")
        if mark in ("{", "["):
            if (count := count + 1) > MOST_BRACKETS:
                raise too_many_records(places.span(place))
            opened.append(Bracket(place, len(text)))
            opened[-2].inside.append(opened[-1])
            if len(opened) > limits.NESTING + 1:
                raise too_deep(places.span(place))
        elif mark in ("}", "]") and len(opened) > 1:
            opened.pop().end = place + 1
        elif mark == "\n" and is_line_per_record:
            while len(opened) > 1:
                opened.pop().end = place
    return opened[0]


def _gaps(bracket: Bracket) -> Iterator[tuple[int, int]]:
    """The stretches before, between and after the brackets inside."""
    start = bracket.start
    for inner in bracket.inside:
        yield start, inner.start
        start = inner.end
    yield start, bracket.end


def _load(places: Places, bracket: Bracket) -> Any:
    def object_lines(bracket: Bracket) -> Iterator[int]:
        """In the order that the decoder finishes objects."""
        for inner in bracket.inside:
            yield from object_lines(inner)
        if places.text[bracket.start] == "{":
            yield places.line(bracket.start)

    lines = object_lines(bracket)
    return json.loads(
        places.text[bracket.start : bracket.end],
        object_pairs_hook=lambda pairs: record_at(next(lines, 0), pairs),
        parse_int=str,
        parse_float=str,
        parse_constant=lambda _: None,
        strict=False,
    )


def _explained(slip: str, places: Places, offset: int) -> Diagnostic:
    before = places.text[max(0, offset - 200) : offset].rstrip()
    if before.endswith(",") and places.text[offset : offset + 1] in ("]", "}"):
        slip = "Illegal trailing comma"  # as Python 3.13 and later put it themselves
    reasons = (plain for start, plain in PLAIN_WORDS.items() if slip.startswith(start))
    message = f"this is not valid JSON: {next(reasons, slip)}"
    return error("bad-json", message, places.span(offset), "look here and just before")
