"""What a spell's record holds that its stat block does not, whichever program's reader made it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from m6spell.convert.lost_words import WORD, words_lost
from m6spell.convert.readers.document import Omitted
from m6spell.convert.readers.record import NO, YES, BadRecordError, Record
from m6spell.convert.readers.text.unseen import without_unseen
from m6spell.convert.stat_block import LeftOut, StatBlock
from m6spell.convert.vendors.foundry_text import PROGRAM_NOTE
from m6spell.convert.vendors.record_fields import is_group, usual_label
from m6spell.convert.vocabulary.labels import key_of, meaning_of
from m6spell.model.diagnostics import quoted

REASON = "A field of the spells' records, with those of its values that no card prints"
LONGEST_SHOWN = 300  # characters of a value
# Tags, links and buttons, whose own words are meant for a program
MARKUP = re.compile(r"<[^<>]*+>|&\w+;|\{@\w+|\|[^{}|\s][^{}]*+\}|\[[^\[\]]*+\]|\S*://\S+")
# HTML that may hold words that do not show, or something that cannot be read
MAY_NOT_SHOW = re.compile(
    r"<(?:s|strike|del|math|img|svg|i class|\w+-\w+)\b|<\w[^<>]{0,300}(?:hidden|none|line-through)",
    re.IGNORECASE,
)
MOST_COMPARED = 1000  # values of one record; each is sought in its whole text. The rest are listed
FEWEST_LOST = 5  # words; a code or a name has fewer
# Their prose is about a program's buttons and tokens, or repeats the text.
AUTOMATION = {"activities", "effects", "flags", "passiveEffects", "activeEffects"}
LOST = "The field {} has words that found no place: {}. Add what matters."


def with_unplaced(block: StatBlock, record: Record) -> StatBlock:
    """With the fields that found no place, and a review for each that reads as rules."""
    kept = block.wording().casefold()
    stats = {key_of(stat.label) for stat in block.stats}
    unplaced: list[tuple[str, str]] = []
    reviews: dict[str, str] = {}
    for number, (label, value) in enumerate(_values(record, "")):
        if number <= MOST_COMPARED and label not in AUTOMATION:
            value, unseen, doubts = _as_shown(value, kept)
            unplaced += ((label, " ".join(each[:LONGEST_SHOWN].split())) for each in unseen)
            reviews |= {each: each for each in doubts}
        said = value.casefold()
        if number > MOST_COMPARED:
            is_placed = not said
        elif said in YES or not WORD.search(said):  # any text may hold a 3: its label must be known
            is_named = meaning_of(usual_label(label)) or key_of(label) in stats
            is_placed = said in NO or not said or (is_named and (said in YES or said in kept))
        elif said in kept or " " not in said:
            is_placed = said in kept
        else:
            lost = words_lost(MARKUP.sub(" ", PROGRAM_NOTE.sub("", value)), kept)
            is_placed, is_data = not lost, label in AUTOMATION or value.startswith(("[{", '{"'))
            if len(lost) >= FEWEST_LOST and value.count(" ") >= FEWEST_LOST and not is_data:
                reviews[label] = LOST.format(quoted(label), quoted(" ".join(lost)))
        if not is_placed:
            unplaced.append((label, " ".join(value[:LONGEST_SHOWN].split())))
    return replace(block, unplaced=tuple(unplaced), review=(*block.review, *reviews.values()))


def fields_left_out(blocks: Iterable[StatBlock]) -> Iterator[LeftOut]:
    """One entry for each field, at the first spell that has it."""
    fields: dict[str, tuple[StatBlock, dict[str, None]]] = {}
    for block in blocks:
        for label, value in block.unplaced:
            fields.setdefault(label, (block, {}))[1][value] = None
    for label, (first, values) in fields.items():
        yield LeftOut(first.span, "field", REASON, "\n".join((label, *values)))


def _as_shown(value: str, kept: str) -> tuple[str, list[str], list[str]]:
    """Its words that show, those that do not, and its doubts."""
    shown, unseen, doubts = _html_as_shown(value) if MAY_NOT_SHOW.search(value) else (value, [], [])
    if shown.casefold() in kept:  # so its marks were not read as Markdown
        return shown, unseen, doubts
    shown, taken, more = without_unseen(shown)
    return shown, unseen + [words for _, words, _ in taken], doubts + [each for _, each in more]


def _html_as_shown(html: str) -> tuple[str, list[str], list[str]]:
    from m6spell.convert.readers.html import html_lines

    omitted: list[Omitted] = []
    try:
        lines = html_lines(html, omitted)
    except BadRecordError:
        return html, [], []
    shown = " ".join(line.plain for line in lines) if omitted else html
    return shown, [each.text for each in omitted], [x for line in lines for x in line.doubts]


def _values(value: Any, label: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield label, value.strip()
    elif isinstance(value, list):
        for each in value:
            yield from _values(each, label)
    elif isinstance(value, Record):
        is_opened = label in ("", "system") or is_group(label)
        for key, each in value.items():
            yield from _values(each, key if is_opened else label)
    elif value:
        yield label, "true"
