"""YAML, built from the parser's events: no tag runs code, and "no" or "1:30" stay as written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from m6spell.convert.readers.record import (
    MOST_SLIPS,
    Places,
    Record,
    listed,
    record_at,
    slips,
    too_deep,
    too_large,
    words_of,
)
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, Outcome, error, quoted

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
DOCUMENT_START = re.compile(r"^(?=---)", re.MULTILINE)
# A list of records that fills the file, perhaps under one key such as "spells:".
FIRST_ITEM = re.compile(r"(?:#.*+\n|---\n| *+\n)*+(?:[\w ]++: *+\n)?+\n*+( *+)- ")
MOST_GROWTH = 20  # through aliases, as a multiple of the file's size
HINT = 'check the indentation, and put quotes around text that holds ": "'


@dataclass(slots=True)
class _Open:
    value: Record | list[Any]
    anchor: str | None
    size_before: int
    key: str | None = None
    height: int = 0


def parse_yaml(places: Places) -> Outcome[list[Any]]:
    values, problem = _attempt(places, places.text, 0)
    if not problem:
        return Outcome(values)
    # Read each document or list item alone, so that the slip costs only its own.
    item = FIRST_ITEM.match(places.text)
    starts = re.compile(rf"^(?=---|{item[1]}- )", re.MULTILINE) if item else DOCUMENT_START
    problems: list[Diagnostic] = []
    lines_before = 0
    for piece in starts.split(places.text):
        found, slip = _attempt(places, piece, lines_before)
        values += found
        problems += [slip] if slip else []
        lines_before += piece.count("\n")
        if len(problems) >= MOST_SLIPS:
            break
    return Outcome(values, slips(problems or [problem]))


def _attempt(places: Places, text: str, lines_before: int) -> tuple[list[Any], Diagnostic | None]:
    try:
        return _built(places, text, lines_before), None
    except yaml.YAMLError as slip:
        if isinstance(slip, yaml.MarkedYAMLError) and slip.problem_mark:
            # An unclosed quote or a lone word is noticed late: its start is the place to look.
            is_late = isinstance(slip, yaml.scanner.ScannerError)
            is_late = is_late and "tab character" not in str(slip.problem)
            mark = (is_late and slip.context_mark) or slip.problem_mark
            reason, line, column = slip.problem, mark.line, mark.column
        else:
            control = yaml.reader.Reader.NON_PRINTABLE.search(text)
            line = text.count("\n", 0, control.start() if control else 0)
            reason, column = "it holds a control character", 0
        span = places.span_at(lines_before + line + 1, column + 1)
        return [], error("bad-yaml", f"this is not valid YAML: {reason}", span, HINT)


def _built(places: Places, text: str, lines_before: int) -> list[Any]:
    documents: list[Any] = []
    opened = [_Open(documents, None, 0)]
    anchors: dict[str | None, tuple[Any, int, int]] = {}
    size = 0
    for event in _events(text):
        line = lines_before + event.start_mark.line + 1
        if isinstance(event, yaml.CollectionStartEvent):
            is_map = isinstance(event, yaml.MappingStartEvent)
            opened.append(_Open(record_at(line) if is_map else [], event.anchor, size))
            height, size = 0, size + 1
        elif isinstance(event, yaml.CollectionEndEvent):
            done = opened.pop()
            value, height = _merged(done.value), done.height + 1
            anchors[done.anchor] = (value, size - done.size_before, height)
        elif isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else CONSTANTS.get(event.value.lower(), event.value)
            height, size = 0, size + len(event.value) + 1
            anchors[event.anchor] = (value, len(event.value) + 1, 0)
        elif event.anchor in anchors:
            value, added, height = anchors[event.anchor]
            size += added
        else:
            raise _slip(f"text that starts with * needs quotes: *{event.anchor[:40]}", event)
        if len(opened) + height > limits.NESTING + 1:
            raise too_deep(places.span_at(line))
        if size > MOST_GROWTH * len(text) + 1000:
            message = f"its aliases make this file over {MOST_GROWTH} times as large"
            raise too_large(message, places.span_at(line))
        if not isinstance(event, yaml.CollectionStartEvent):
            opened[-1].height = max(opened[-1].height, height)
            _add(opened[-1], value, event)
    return documents


def _events(text: str) -> Iterator[Any]:
    wanted = (yaml.NodeEvent, yaml.CollectionEndEvent)
    return (event for event in yaml.parse(text, LOADER) if isinstance(event, wanted))


def _add(parent: _Open, value: Any, event: Any) -> None:
    if isinstance(parent.value, list):
        parent.value.append(value)
    elif parent.key is None:
        parent.key = words_of(value) if isinstance(value, str) else ""
        if parent.key in parent.value and parent.key:
            raise _slip(f"{quoted(parent.key)} is given twice in one record", event)
    else:
        parent.value[parent.key], parent.key = value, None


def _merged(value: Any) -> Any:
    """With the fields that "<<: *defaults" brings in."""
    if isinstance(value, Record):
        for defaults in listed(value.pop("<<", None)):
            for key in defaults if isinstance(defaults, Record) else ():
                value.setdefault(key, defaults[key])
    return value


def _slip(reason: str, event: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=reason, problem_mark=event.start_mark)
