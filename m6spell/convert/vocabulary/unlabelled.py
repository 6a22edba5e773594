"""Which field a value with no label is for: "1 action · 30 feet · V, S · 1 minute"."""

import re
from collections.abc import Sequence

from m6spell.prose.lexicon import TIME_UNIT

AMOUNT = r"(?!3rd)(?:\d[\dd,+]*+|one) ?"  # "3 rd" is three rounds
# The first that fits a value's start is its label.
SHAPES = {
    label: re.compile(shape, re.IGNORECASE)
    for label, shape in {
        "Casting Time": rf"(?:{AMOUNT})?(?:(?:bonus|standard|swift|free) |re)?actions?\b",
        "Components": r"(?-i:[VSM](?:[,/ ]{0,2}[VSMF]){0,3})(?: ?\(|$)",
        "Range": rf"(?:self|touch|personal|sight|unlimited|close|near|far|reach|voice)(?: ?\(|$)"
        rf"|{AMOUNT}(?:['’](?![\w-])|(?:feet|foot|ft|yards?|yds?|miles?|metres|meters|m)\b)"
        r"(?!.{0,3}(?:radius|cone|cube|line|sphere))",
        "Duration": rf"(?:instant(?:aneous)?|permanent|concentration|conc|until|up to)\b"
        r"|(?:inst|mom|sun|moon)\b|focus$"
        rf"|{AMOUNT}{TIME_UNIT}",
    }.items()
}
LASTING = re.compile(rf"(?i)\b{TIME_UNIT}|^(?:instant|permanent|special|concentration)")


def labels_for(values: Sequence[str]) -> list[str]:
    """Each value's label, or "" where its shape does not tell."""
    labels = [next((x for x in SHAPES if SHAPES[x].match(value)), "") for value in values]
    if labels.count("Duration") == 2 and "Casting Time" not in labels:  # "1 minute · 8 hours"
        first = labels.index("Duration")
        labels[first] = "Casting Time" if values[first][0].isdigit() else "Duration"
    return [label if labels.count(label) == 1 else "" for label in labels]


def is_range_and_duration(first: str, second: str) -> bool:
    """For two values that only a space parts: "50' radius 1 turn/level"."""
    is_range = SHAPES["Range"].match(first.removesuffix(" radius")) and "(" not in second
    return bool(is_range and not second.startswith("radius") and LASTING.search(second))
