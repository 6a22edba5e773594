"""The labelled values on a line: "Range: touch", "R: Eye, D: Sun"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from m6spell.convert.readers.document import Line
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, meaning_of
from m6spell.convert.vocabulary.level_line import sort_words
from m6spell.prose.lexicon import ORDINAL, sentence_spans

HEAD_CHARACTERS = 600  # labels further into a line than this belong to its prose
LABEL_CHARACTERS = 32
SEPARATORS = " \t,;|•·"
BOLD_LABEL = re.compile(r"([A-Z][^:]{0,30}?)\.? ?")
GLUED_WORD = "(?<=[a-z]{3})[A-Z](?=[a-z]{3})"  # "one creatureSaving Throw", after a narrow tab
WORD_START = re.compile(rf"(?<![^\W\d_])(?!(?<=\d)[A-Z]\b)(?<![/'’-])[^\W\d_]|{GLUED_WORD}")
# Where a label that has no colon may start.
BARE_START = re.compile(
    r"^|(?<=[;|] )|(?<= [-–—•·/] )(?=(?i:Range|Duration|Casting Time) \w)"
    r"|(?<=\t)(?=\S)|(?<=  )(?=\S)"
)
BARE_LABEL = re.compile(r"[A-Z][A-Za-z/,]*+(?: [A-Za-z/,]++){0,3}")
FURTHER_LABEL = re.compile(
    r"(?<= )(?:Range|Duration|Targets?|Components|Casting Time|Saving Throw)(?= \w)"
)
OTHER_LABEL = re.compile(r"([A-Z][\w'’/-]*+(?: [\w'’/-]++){0,2}):[ \t]+(?=\S)")
COMMON_WORDS = ("time", "cast", "casting", "page", "cost", "damage", "book", "spell check")
WORDY_CREATURE_LABELS = ("senses", "languages", "immunities", "resistances")
# "1st Level:", "Hit Points at 1st Level:" and "Bonus per Level:" give no spell's level.
BEFORE_OTHER_LEVEL = re.compile(rf"\b(?:at|{ORDINAL}|per|each|higher|character) $", re.IGNORECASE)
LEADING_DASH = re.compile(r"^[-–—=] +")
FULL_STOP = re.compile(r"(?:(?<=[a-z]{4})|(?<=[\d’'”\")]))\.$")
# "CT 1 R 50 feet D 1 turn": these count as labels only when several share a line.
ABBREVIATION = re.compile(r"(?<!\S)(?:CT|R|D|SV|SR|Comp)(?= +\S)")
BARE_MEANINGS = (*SPELL_FIELDS, "stat", "classes", "book", "creature", "item", "requisites")


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    meaning: str | None  # None for a label in no table
    value: str
    bare: bool = False  # nothing but a space sets the label off, so it may be a sentence's start
    misspelt: str = ""  # the label as written, where `label` is a guess


@dataclass(frozen=True, slots=True)
class Scan:
    lead: str  # what stands before the first label
    fields: tuple[Field, ...]


def scan(line: Line) -> Scan:
    return Scan(line.plain, ()) if line.cells else _scan(line.plain, _bold_labels(line))


@lru_cache(maxsize=4096)
def _scan(plain: str, bold_labels: tuple[tuple[int, int], ...]) -> Scan:
    marks = _set_off_labels(plain, bold_labels) or _abbreviations(plain)
    marks = sorted(marks + _bare_labels(plain, marks))
    if len(marks) == 1 and marks[0][0] == 0 and marks[0][3]:
        marks += _further_bare_labels(plain, marks[0])
    if not marks:
        return Scan(plain, ())
    if text := next((x for x in marks if meaning_of(x[2]) == "text"), None):
        # Such labels as a creature's "HD" are part of the text that has begun.
        marks = [x for x in marks if x <= text or (meaning_of(x[2]) in SPELL_FIELDS and not x[3])]
    ends = [mark[0] for mark in marks[1:]] + [len(plain)]
    fields = tuple(
        Field(label, meaning_of(label), _value(plain[after:end], last=end == len(plain)), bare)
        for (_, after, label, bare), end in zip(marks, ends, strict=True)
    )
    lead = plain[: marks[0][0]].rstrip(SEPARATORS + "(-–—")
    is_cut = lead.casefold().endswith("(reversible")  # its bracket holds the fields too
    return Scan(f"{lead})" if is_cut else lead, fields)


def other_field(line: Line) -> Field | None:
    """A line such as "Portfolio: murder", whose label is in no table."""
    label = OTHER_LABEL.match(line.plain)
    return Field(label[1], None, line.plain[label.end() :]) if label and not line.cells else None


def _bold_labels(line: Line) -> tuple[tuple[int, int], ...]:
    """For each label that is in bold and has no colon, where it stops and its value starts."""
    found, end = [], 0
    for run in line.runs[:-1][:HEAD_CHARACTERS]:
        start, end = end, end + len(run.text)
        label = BOLD_LABEL.fullmatch(run.text) if run.bold and end < HEAD_CHARACTERS else None
        is_known = label and meaning_of(label[1]) not in (None, "higher", "name")
        if label and is_known and ":" not in line.plain[end : end + 2]:
            found.append((start + label.end(1), end))
    return tuple(found)


def holds_sentence(text: str) -> bool:
    return any(FULL_STOP.search(text, end - 1, end) for _, end in sentence_spans(text[:1000]))


def is_prose(value: str) -> bool:
    """Whole sentences, as where a rules chapter explains a label."""
    return len(value) > 60 and holds_sentence(value)


def without_stop(value: str) -> str:
    """A full stop that only parts one field from the next; "10 ft." and "Neg." keep theirs."""
    return FULL_STOP.sub("", value)


def _value(text: str, *, last: bool) -> str:
    """The last value keeps a closing comma, which shows that it goes on."""
    value = LEADING_DASH.sub("", text.strip(" \t|"))
    return (
        value
        if last
        else without_stop(value.strip(SEPARATORS).removesuffix(" -").removesuffix(" /"))
    )


_Mark = tuple[int, int, str, bool]  # start, start of the value, label, bare


def _set_off_labels(plain: str, bold_labels: Iterable[tuple[int, int]]) -> list[_Mark]:
    """Those that a colon ends, or the end of their bold."""
    colons = (colon.span() for colon in re.finditer(":", plain[:HEAD_CHARACTERS]))
    marks: list[_Mark] = []
    for (_, floor), (end, value) in pairwise([(0, 0), *sorted((*colons, *bold_labels))]):
        if marks and is_bracket_open(plain[: marks[0][0]]) and not is_bracket_open(plain[:end]):
            break  # the fields stood in a bracket, and this is the text
        for word in WORD_START.finditer(plain, max(end - LABEL_CHARACTERS, floor), end):
            label = plain[word.start() : end].strip()
            if _is_label(label, plain[: word.start()], is_first=not floor):
                marks.append((word.start(), value, label, False))
                break
    return marks


def is_bracket_open(text: str) -> bool:
    return text.count("(") > text.count(")")


def _is_label(label: str, before: str, *, is_first: bool) -> bool:
    meaning = meaning_of(label)
    if meaning in (None, "higher") or not label.rstrip(".)")[-1:].isalpha():
        return False
    if re.search(r"\d|\t|  ", label) and meaning != "creature":
        return False
    if not before:
        return len(label) > 1 or label.isupper()
    if meaning == "level" and BEFORE_OTHER_LEVEL.search(before[-20:]):
        return False
    is_set_off = before.endswith(("; ", "| ", "\t", "  ", ", ", "("))
    if meaning == "creature" and not is_set_off and is_first:
        return False
    if not is_set_off and label[:6].casefold() == "spell " and meaning_of(label[6:]):
        # It may end a name, "Death Spell Range: 240'", or a value, "cast a spell Range: touch".
        return not (is_first or (label[0].islower() and label[6].isupper()))
    return meaning != "name" and (label[0].isupper() or (is_set_off and len(label) > 3))


def _abbreviations(plain: str) -> list[_Mark]:
    found = list(ABBREVIATION.finditer(plain[:120])) if ABBREVIATION.match(plain) else []
    return [(*each.span(), each[0], False) for each in found] if len(found) > 1 else []


def _further_bare_labels(plain: str, first: _Mark) -> list[_Mark]:
    """ "Range Touch Duration Sun", where only their capitals set the labels off."""
    found = list(FURTHER_LABEL.finditer(plain[:150], first[1] + 2))
    meanings = {meaning_of(each) for each in (first[2], *(label[0] for label in found))}
    is_row = len(meanings) > len(found) and len(plain) < 150 and not FULL_STOP.search(plain)
    return [(*each.span(), each[0], False) for each in found] if is_row else []


def _suits(label: str, value: str) -> bool:
    """Names start with such words too: Time Stop, Circle of Death, Move Earth."""
    if meaning_of(label) == "level":
        line = sort_words(value)
        is_header = line.unknown and not re.match(r"\W*+(?!of )(?:\S++\s++){0,3}?\S*\d", value)
        return line.traits.has_level and not (":" in value or is_header or holds_sentence(value))
    if label.casefold() in WORDY_CREATURE_LABELS:
        return value.strip()[:1].isupper()
    needs_number = meaning_of(label) in ("creature", "item") or label.casefold() in COMMON_WORDS
    return not label.endswith(",") and bool(not needs_number or re.match(r"\W*(?:\d|None)", value))


def _bare_labels(plain: str, taken: list[_Mark]) -> list[_Mark]:
    marks: list[_Mark] = []
    for start in BARE_START.finditer(plain[:HEAD_CHARACTERS]):
        words = BARE_LABEL.match(plain, start.start(), start.start() + LABEL_CHARACTERS)
        label = words[0] if words else ""
        while label and meaning_of(label) not in BARE_MEANINGS:
            label = label.rpartition(" ")[0]
        end = start.start() + len(label)
        follows = plain[end : end + 2]
        is_free = not any(mark[0] <= end and start.start() <= mark[1] + 1 for mark in taken + marks)
        is_word = len(label) > 3 or meaning_of(label) in ("creature", "item")
        if is_word and is_free and follows[:1] in (" ", "\t") and _suits(label, plain[end:][:120]):
            marks.append(
                (start.start(), end, label, follows[0] == " " and follows[1:] not in " -–")
            )
        elif not (start.start() or taken or len(plain) < 120):
            break
    return marks
