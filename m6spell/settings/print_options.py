"""Reading print options, from the [print] table and from command-line flags alike."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from m6spell.language.mistake import Mistake
from m6spell.model.arts import FORMS, TECHNIQUES, art_named
from m6spell.model.diagnostics import did_you_mean, quoted
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.print_options import (
    CARD_SIZES,
    INCH,
    PRESETS,
    Backs,
    Frame,
    Paper,
    PrintOptions,
    Size,
    Theme,
)
from m6spell.model.source import CONTROLS

MILLIMETRES = {"mm": 1, "cm": 10, "in": INCH, '"': INCH, "pt": INCH / 72}
# "3mm", "-0.5", ".125 in"
LENGTH = re.compile(r'(?P<number>[-+]?(?:\d{1,4}(?:[.,]\d*)?|\.\d+)) *(?P<unit>mm|cm|in|"|pt)?')
LEVEL_RANGE = re.compile(r"(?P<low>\d{1,2})(?: *[-–] *(?P<high>\d{1,2}))?")  # "2", "0-3"
COLOR = re.compile(r"#?(?P<digits>[0-9a-f]{3}|[0-9a-f]{6})")
SHORTEST_SIDE, LONGEST_SIDE = 40, 300
MOST_BLEED = MOST_OFFSET = 10
SPELLINGS = {"colour": "color", "us-letter": "letter"}


def with_print_option(options: PrintOptions, key: str, value: object) -> PrintOptions:
    """The options with one of PRINT_KEYS set, from TOML or a flag. Raises Mistake."""
    if key in _SELECTORS:
        name, read = _SELECTORS[key]
        return replace(options, selection=replace(options.selection, **{name: read(value)}))
    return replace(options, **{key: _OPTIONS[key](value)})


def _text(value: object) -> str:
    if (
        isinstance(value, bool)
        or not isinstance(value, str | int | float)
        or not str(value).strip()
    ):
        raise Mistake("this needs a word or a number", 'put words in quotes, such as "letter"')
    return str(value).strip()


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list | tuple) else [value]))


def _folder(value: object) -> str:
    if CONTROLS.search(name := _text(value)):
        hint = "write / between folders: in quotes, \\ starts a code such as \\b or \\u0000"
        raise Mistake("a folder's name cannot hold a control character", hint)
    return name


def file_name(value: object) -> str:
    hint = 'write its path in quotes, with / between folders, such as "art/back.png"'
    if not isinstance(value, str) or not value.strip() or re.search("[\0-\x1f]", value):
        raise Mistake("this needs a file's name", hint)
    return value.strip()


def _emblems(value: object) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise Mistake("emblems is a table", 'write emblems = { brine = "art/wave.svg" }')
    return {name.casefold(): file_name(path) for name, path in value.items()}


def _names(value: object) -> tuple[str, ...]:
    """A list, or one text with commas, or both."""
    return tuple(filter(None, (name.strip() for text in _texts(value) for name in text.split(","))))


def choice(kind: str, choices: tuple[str, ...]) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = re.sub(r"[\s_]+", "-", _text(value).lower())
        if (word := SPELLINGS.get(word, word)) in choices:
            return word
        hint = did_you_mean(word, choices) or f"choose one of {', '.join(choices)}"
        raise Mistake(f"{quoted(_text(value))} is not {kind}", hint)

    return read


def _lengths(texts: list[str], problem: Mistake) -> list[float]:
    """In millimetres. A number with no unit takes the last one's, or else mm."""
    matches = [match for text in texts if (match := LENGTH.fullmatch(text.strip().lower()))]
    if len(matches) < len(texts):
        raise problem
    return [
        float(match["number"].replace(",", "."))
        * MILLIMETRES[match["unit"] or matches[-1]["unit"] or "mm"]
        for match in matches
    ]


def _size(value: object) -> Size:
    text = _text(value).lower()
    if text in CARD_SIZES:
        return CARD_SIZES[text]
    hint = f"choose one of {', '.join(CARD_SIZES)}, or give a size such as 63x88mm"
    problem = Mistake(f"{quoted(text)} is not a card size", did_you_mean(text, CARD_SIZES) or hint)
    sides = _lengths(re.split("[x×]", text), problem)
    if len(sides) != 2:
        raise problem
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in sides):
        message = f"each side of a card must be from {SHORTEST_SIDE} to {LONGEST_SIDE} mm"
        raise Mistake(message, "give the unit, as in 63x88mm or 2.5x3.5in")
    return Size(*sides)


def bleed_length(value: object) -> float:
    problem = Mistake(
        f"{quoted(_text(value))} is not a bleed",
        f"give a length from 0 to {MOST_BLEED}mm, such as 3mm or 0.125in",
    )
    (bleed,) = _lengths([_text(value)], problem)
    if not 0 <= bleed <= MOST_BLEED:
        raise problem
    return bleed


def _offset(value: object) -> tuple[float, float]:
    problem = Mistake(
        f"{quoted(','.join(_texts(value)))} is not an offset",
        f"give two lengths of up to {MOST_OFFSET}mm, right and down, such as 1mm,-0.5mm",
    )
    lengths = _lengths(list(_names(value)), problem)
    if len(lengths) != 2 or any(abs(length) > MOST_OFFSET for length in lengths):
        raise problem
    return lengths[0], lengths[1]


def _per_sheet(value: object) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,2}", text := _text(value)):
        raise Mistake(f"{quoted(text)} is not a number of cards", "give a whole number, such as 6")
    return int(text)


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Mistake("this is either on or off", "write true or false, with no quotes")
    return value


def _color(
    value: object, hint: str = 'write it in hexadecimal and in quotes, such as "#f3e7c9"'
) -> str:
    if not (match := COLOR.fullmatch(str(value).strip().lower())):
        raise Mistake(f"{quoted(str(value))} is not a colour", hint)
    digits = match["digits"]
    return "#" + (digits if len(digits) == 6 else re.sub(".", r"\g<0>" * 2, digits))


def _colors(value: object) -> dict[str, str]:
    hint = 'write names with colours in hexadecimal, such as { evocation = "#b03a2e" }'
    if not isinstance(value, Mapping):
        raise Mistake("colors is a table", hint)
    return {name.casefold(): _color(color, hint) for name, color in value.items()}


def _levels(value: object) -> tuple[int, ...]:
    levels: set[int] = set()
    for text in _names(value):
        match = LEVEL_RANGE.fullmatch(text.lower().replace("cantrip", "0"))
        low, high = (int(match["low"]), int(match["high"] or match["low"])) if match else (1, 0)
        if not low <= high <= HIGHEST_LEVEL:
            hint = f"give levels from 0 to {HIGHEST_LEVEL}, such as 2 or 0-3"
            raise Mistake(f"{quoted(text)} is not a level or a range of levels", hint)
        levels.update(range(low, high + 1))
    return tuple(sorted(levels))


def _arts(value: object) -> tuple[str, ...]:
    arts = []
    for name in _names(value):
        if not (art := art_named(name)):
            hint = did_you_mean(name, TECHNIQUES + FORMS) or "name one Art, such as Ignem"
            raise Mistake(f"{quoted(name)} is not a Technique or a Form", hint)
        arts.append(art)
    return tuple(arts)


_OPTIONS: dict[str, Callable[[object], Any]] = {
    "paper": choice("a paper", get_args(Paper)),
    "size": _size,
    "backs": choice("a way to print backs", get_args(Backs)),
    "back_offset": _offset,
    "bleed": bleed_length,
    "per_sheet": _per_sheet,
    "preset": choice("a preset", tuple(PRESETS)),
    "theme": choice("a theme", get_args(Theme)),
    "frame": choice("a frame", get_args(Frame)),
    "paper_color": _color,
    "ink_color": _color,
    "reference_cards": _flag,
    "colors": _colors,
    "back_image": file_name,
    "emblems": _emblems,
    "title_font": _text,
    "body_font": _text,
    "font_folders": lambda value: tuple(map(_folder, _texts(value))),
    "templates": _folder,
}
# Each key's field of Selection, and its reader. A spell's name may have a comma in it.
_SELECTORS: dict[str, tuple[str, Callable[[object], Any]]] = {
    "level": ("levels", _levels),
    "magic": ("magic", _names),
    "class": ("classes", _names),
    "school": ("schools", _names),
    "art": ("arts", _arts),
    "tag": ("tags", _names),
    "spell": ("spells", _texts),
    "caster": ("caster", _text),
}
PRINT_KEYS = (*_OPTIONS, *_SELECTORS)
