"""Labels: the numbers in a text that name results of a roll, and how to write them anew."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from m6spell.convert.remap.draft import Draft
from m6spell.convert.remap.old_tables import Rolls

# "3. " at the start of a line, which Markdown reads as a numbered list.
LIST_NUMBER = re.compile(r"(?<![^\n])\d+[.)](?= )")
OPEN_END = re.compile(r"\d+(?P<words>\+| (?:or|and) [a-z]+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Label:
    start: int
    end: int
    rolls: Rolls


Scale = Sequence[Label]  # the outcomes of one throw


def follows(earlier: Label, later: Label) -> bool:
    return earlier.rolls.high is not None and later.rolls.low == earlier.rolls.high + 1


def is_unbroken(scale: Scale) -> bool:
    return bool(scale) and all(follows(*pair) for pair in pairwise(scale))


def is_within(rolls: Rolls, totals: Sequence[int]) -> bool:
    """Whether the die can roll them. "20 or more" on a d20 shows that something is added."""
    if not totals:
        return False
    if rolls.low is None:
        return rolls.high is not None and totals[0] < rolls.high < totals[-1]
    if rolls.high is None:
        return totals[0] < rolls.low < totals[-1]
    return totals[0] <= rolls.low and rolls.high <= totals[-1]


def covers(scale: Scale, totals: Sequence[int]) -> bool:
    """Whether an unbroken scale runs from the die's lowest total to its highest."""
    first, last = scale[0].rolls, scale[-1].rolls
    return (
        is_within(first, totals)
        and is_within(last, totals)
        and totals[0] in first
        and totals[-1] in last
    )


def write_row(draft: Draft, label: Label, first: int, last: int) -> None:
    if number := LIST_NUMBER.match(draft.text, label.start):
        # A range cannot number a Markdown list, and a list would renumber itself.
        draft.edit(*number.span(), f"- **{_range(first, last)}.**", "result")
    else:
        draft.edit(label.start, label.end, _range(first, last), "result")


def write_result(draft: Draft, label: Label, first: int, last: int) -> None:
    """In a sentence, where "an 11 or higher" becomes "a 4 or higher"."""
    open_end = OPEN_END.fullmatch(draft.text, label.start, label.end)
    if first == last or None not in (label.rolls.low, label.rolls.high):
        new = _range(first, last)
    elif label.rolls.high is None:
        new = f"{first}{open_end['words'] if open_end else ' or higher'}"
    else:
        new = f"{last}{open_end['words'] if open_end else ' or lower'}"
    start = label.start
    if article := draft.article(start):
        ending = "n" if re.match(r"11\b", new) else ""
        start, new = article.start(), f"{article[1][0]}{ending} {draft.emphasis(article)}{new}"
    draft.edit(start, label.end, new, "result")


def _range(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"
