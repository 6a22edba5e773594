"""The flags of a conversion that are remembered for its book. A new one needs a row in FLAGS."""

import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from m6spell.model.limits import HIGHEST_LEVEL

Flags = dict[str, Any]  # by their keywords, and only those that are set


@dataclass(frozen=True, slots=True)
class Flag:
    typed: str
    is_sound: Callable[[Any], bool]  # of a stored value, which may come from anyone
    finds: bool = False  # whether a book's spells may not be found without it


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and not any("\ud800" <= each <= "\udfff" for each in value)


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _is_pages(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, list) and list(map(type, each)) == [int, int] and 0 < each[0] <= each[1]
        for each in value
    )


FLAGS = {
    "game": Flag("--from", lambda value: value in ("5e", "osr", "ars"), finds=True),
    "level": Flag("--level", lambda value: type(value) is int and 0 <= value <= HIGHEST_LEVEL),
    "magic": Flag("--magic", _is_text),
    "system": Flag("--system", lambda value: value in ("monstrous6", "ars")),
    "pages": Flag("--pages", _is_pages, finds=True),
    "source": Flag("--source", _is_text),
    "credit": Flag("--credit", _is_text),
    "keep_dice": Flag("--keep-dice", lambda value: value is True),
    "examples": Flag("--example", _is_texts, finds=True),
    "labels": Flag("--label", _is_texts, finds=True),
    "not_spells": Flag("--not-a-spell", _is_texts, finds=True),
}


def flags_among(options: Mapping[str, Any]) -> Flags:
    """Level 0 is a flag; None, False and an empty list are none."""
    return {
        name: tuple(value) if isinstance(value, list) else value
        for name in FLAGS
        if (value := options.get(name)) or (value is not False and value == 0)
    }


def stored(flags: Flags) -> dict[str, Any]:
    pages = [[each.start, each.stop - 1] for each in flags.get("pages", ())]
    return flags | {"pages": pages} if pages else flags


def from_stored(values: Mapping[str, Any]) -> Flags:
    sound = {key: x for key, x in values.items() if key in FLAGS and FLAGS[key].is_sound(x)}
    pages = tuple(range(first, last + 1) for first, last in sound.get("pages", ()))
    return flags_among(sound | {"pages": pages})


def as_typed(flags: Flags) -> str:
    words: list[str] = []
    for name, value in stored(flags).items():
        if name == "pages":
            value = ",".join("-".join(map(str, dict.fromkeys(each))) for each in value)
        for each in value if isinstance(value, tuple) else [value]:
            words += [FLAGS[name].typed] if each is True else [FLAGS[name].typed, str(each)]
    return shlex.join(words)
