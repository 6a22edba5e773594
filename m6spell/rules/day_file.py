"""The file that keeps a caster's day. Every format ever written must stay readable."""

import json
import re
from dataclasses import asdict
from typing import Any

from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, Span, error
from m6spell.model.source import Source
from m6spell.rules.day import Choice, Day, History, Step

FORMAT = 1
MOST_STEPS = 100


def day_to_data(day: Day) -> dict[str, Any]:
    return asdict(day)


def write_day(caster_name: str, day: Day, history: History = ()) -> str:
    """The history is a field that earlier readers of this format pass over."""
    data = {"format": FORMAT, "caster": caster_name, **day_to_data(day)}
    if history:
        data["history"] = [asdict(step) for step in history[-MOST_STEPS:]]
    return json.dumps(data, indent=2) + "\n"


def read_day_and_history(source: Source) -> tuple[Day, History]:
    """Raises M6SpellError for a file that is damaged or from a later release."""
    try:
        data = json.loads(source.text)
    except json.JSONDecodeError as problem:
        line = source.text.split("\n")[problem.lineno - 1]
        span = Span(source.name, problem.lineno, problem.colno, 1, line)
        raise damaged(span, "it is not whole JSON") from None
    except (ValueError, RecursionError):
        data = None
    span = Span(source.name)
    if not isinstance(data, dict) or not _is_count(data.get("format")) or not data["format"]:
        raise damaged(span, "it does not say which format it is in")
    if data["format"] > FORMAT:
        message = f"this day was saved by a newer m6spell, in format {data['format']}"
        hint = "upgrade m6spell, or delete the file to start a new day"
        raise M6SpellError(error("newer-day", message, span, hint))
    steps = data.get("history", [])
    if not (isinstance(steps, list) and all(map(_is_step, steps))):
        raise damaged(span, '"history" must be a list of casts and rests, or be left out')
    history = (Step(each["did"], each["note"], _day(each["before"], span)) for each in steps)
    return _day(data, span), tuple(history)


def _day(data: dict[str, Any], span: Span) -> Day:
    for key, (is_sound, needs) in _FIELDS.items():
        if key not in data or not is_sound(data[key]):
            raise damaged(span, f'"{key}" must be {needs}')
    choice = data["open_choice"] and Choice(**data["open_choice"])
    return Day(data["attempts"], data["paid"], tuple(data["locked_out"]), choice, data["wounds"])


def damaged(span: Span, reason: str) -> M6SpellError:
    hint = "the file was left as it is: mend it, or delete it to start a new day"
    return M6SpellError(error("damaged-day", f"this saved day is damaged: {reason}", span, hint))


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= limits.NUMBER


def _is_names(value: object) -> bool:
    # JSON can spell half a character, which nothing can print.
    return isinstance(value, list) and all(
        isinstance(name, str) and not re.search("[\ud800-\udfff]", name) for name in value
    )


def _is_payments(value: object) -> bool:
    return isinstance(value, dict) and _is_names([*value]) and all(map(_is_count, value.values()))


def _is_choice(value: object) -> bool:
    if not isinstance(value, dict):
        return value is None
    return value.keys() == {"magic", "attribute"} and _is_names([*value.values()])


def _is_step(value: object) -> bool:
    if not isinstance(value, dict) or not isinstance(value.get("before"), dict):
        return False
    return value.get("did") in ("cast", "rest") and _is_names([value.get("note")])


_FIELDS = {
    "attempts": (_is_count, "a whole number, 0 or more"),
    "paid": (_is_payments, "attributes with the points paid"),
    "locked_out": (_is_names, "a list of kinds of magic"),
    "open_choice": (_is_choice, "null, or a magic and an attribute"),
    "wounds": (_is_count, "a whole number, 0 or more"),
}
