"""Whether a line is a field or a level line, by the lines around it, and where its value ends."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from m6spell.convert.find.fields import (
    Field,
    Scan,
    holds_sentence,
    is_bracket_open,
    is_prose,
    other_field,
    scan,
    without_stop,
)
from m6spell.convert.find.labelled import LEVEL_LINE
from m6spell.convert.readers.document import Line
from m6spell.convert.readers.wrapping import Wrapping, breaks_off, is_unfinished
from m6spell.convert.vocabulary.classes import class_named
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, label_like, meaning_of
from m6spell.convert.vocabulary.level_line import (
    LONGEST,
    STATED_LEVEL,
    names_school,
    parse_level_line,
    sort_words,
)
from m6spell.convert.vocabulary.names import is_title
from m6spell.convert.vocabulary.titles import is_section_title
from m6spell.prose.lexicon import DIE, UNITS, ends_sentence

NO_FIELDS = Scan("", ())
# A line's first three words, its first two, and its first
LABEL_SHAPES = [
    re.compile(rf"([A-Z][A-Za-z]++(?: [A-Za-z]++){{{more}}}):?\s+") for more in (2, 1, 0)
]
CAPITAL_LABEL = re.compile(r"(?:[A-Z]{4,}+ ){1,3}(?=\w[^A-Z])")  # "NOISE Loud"
LONE_LABEL = re.compile(r"[A-Za-z]{2,}+(?:[ /][A-Za-z]{2,}+)*+")
MOST_LEVEL_LINES = 6
LOOSE_LEVEL = "Kind"  # the label of a level line that is only partly understood
# Most lines are prose, and have no figure, capital or bracket where a level line has one.
WORTH_READING = re.compile(r"^\W*[A-Z\d(]|^\w+ (?:\d|cantrip)|^\w+$")
CLASS_ROW = re.compile(
    r"\d\d?(?:st|nd|rd|th)?\s+\+\d"
)  # "6th +3 Cleric feature 4", in a class's table
PROSE = re.compile(r"(?: [a-z]++){8}")
SCHOOL_LIST = re.compile(r"\w+/\w+$")  # "Alteration/Weather", which no spell is called
SECTION_WORD = re.compile(r"\b(?:spells|guidelines)\b", re.IGNORECASE)
# "Bog Singer 2", "Dervish 6, Fey 4"
OTHER_CLASSES = re.compile(r"(?:[A-Z][\w'’ /-]{2,30}? \d(?:, | \([^()]++\)$|$))+")
TIME_WORDS = [word for word, unit in UNITS.items() if unit[0] == "time" and word.isalpha()]
# "120’Objects glow", "the casterThis spell", "60’2d8 sticks"
GLUED = re.compile(rf"(?<=[a-z’'\"”)])(?=[A-Z](?:[a-z]| [a-z\d]))|(?<=[’'])(?=\d)(?={DIE})")
# "1 turn The ground opens", "instant. A bolt leaps", "Sun) Your skin", "Druid Pale, thin reeds"
SPACED = re.compile(
    r"(?<=[^\s,;:/+(]) +(?:[-–—] )?(?=(?:An? )?[A-Z][a-z’'-]*+(?: [a-z\d\[]|, [a-z]))"
)
# After a unit of time, any capital opens the text: "1 hour Your Strength grows"
AFTER_TIME = "|".join(f"(?<={word})" for word in (*TIME_WORDS, "[Ii]nstantaneous"))
SPACED_DURATION = re.compile(
    rf"{SPACED.pattern}|(?:{AFTER_TIME}) (?!(?:Per|Plus|Or|And|Until|Of|For)\b)(?=[A-Z])"
)
# "1 turn): The ground opens", where a bracket stands around the fields
BRACKET_CLOSED = re.compile(r"(?P<value>(?:[^()]|\([^()]*+\))++)\)[ :.–—-]*+(?P<text>.*)")
LISTS_ON = re.compile(r"\d(?:[,;] |$)")  # "3, wizard 2", under "bard 4, cleric"
SENTENCE_WORDS = 4
MOST_VALUE_LINES = 30
ASIDE = re.compile(r"\([a-z\d][^()]{1,30}\)")  # "(or until dawn)", on a line of its own


def fields_at(lines: Sequence[Line], index: int, earlier: Sequence[Field]) -> Scan:
    """`earlier` are the fields that the stat block has so far."""
    line = lines[index]
    below = lines[index + 1] if index + 1 < len(lines) else None
    if (label := lone_label(line)) and below and not below.heading:
        is_name = not earlier and label == line.plain and _is_name(line, below)
        return NO_FIELDS if is_name else Scan("", (Field(label, meaning_of(label), ""),))
    found = scan(line)
    before_field = bool(below and starts_field(below))
    guessed = _misspelt_field(line, before_field=before_field) if earlier else None
    if guessed and guessed.meaning not in (each.meaning for each in earlier):
        return Scan("", (guessed,))
    if found.fields and found.fields[0].bare and not found.lead:
        if line.heading or (below and not earlier and _is_name(line, below)):
            return NO_FIELDS
        if not before_field and not _is_last_bare_field(line, found.fields[0], earlier):
            return NO_FIELDS
    if not found.fields and _is_in_capitals(earlier) and (own := CAPITAL_LABEL.match(line.plain)):
        unknown = Field(own[0].strip().capitalize(), None, line.plain[own.end() :], bare=True)
        return (
            Scan("", (unknown,)) if any(map(starts_field, lines[index + 1 : index + 3])) else found
        )
    other = other_field(line)
    other = other if other and (earlier or _is_under_name(lines, index)) else None
    if other and (not found.fields or _only_ends_in_label(other, found)):
        others = takewhile(lambda at: other_field(lines[at]), range(index, len(lines) - 1)[:4])
        before_field = before_field or any(starts_field(lines[at + 1]) for at in others)
        is_short = len(other.value) <= 50 and not ends_sentence(other.value)
        is_wrapped = below and below.plain[0].islower()
        return Scan("", (other,)) if before_field or (is_short and not is_wrapped) else NO_FIELDS
    if other and len(found.lead) > len(other.label):
        value = found.lead[len(other.label) + 1 :].strip()
        return Scan("", (replace(other, value=value), *found.fields))
    return found


def _misspelt_field(line: Line, *, before_field: bool) -> Field | None:
    """Such as "CASTING TIM 3 segments"."""
    if (
        line.cells
        or scan(line).fields[1:]
        or starts_field(line)
        or (_is_text(line) and not before_field)
    ):
        return None
    for label in filter(None, (each.match(line.plain) for each in LABEL_SHAPES)):
        is_set_off = before_field or ":" in label[0] or label[1].isupper() or line.runs[0].bold
        like = label_like(label[1]) if is_set_off and not class_named(label[1]) else None
        if like:
            value = line.plain[label.end() :]
            return Field(like, meaning_of(like), value, ":" not in label[0], misspelt=label[1])
    return None


def _is_in_capitals(fields: Sequence[Field]) -> bool:
    return any(each.bare and each.label.isupper() for each in fields)


def lone_label(line: Line) -> str | None:
    """A label with the line to itself. Its value is on the next, as web pages are pasted."""
    label = line.plain.removesuffix(":")
    if len(label) < 3 or line.heading or (line.marker and label == line.plain):
        return None
    if meaning_of(label) in (None, "name", "higher", "text"):
        return None
    is_marked = label[0].isupper() or label != line.plain
    return label if is_marked and LONE_LABEL.fullmatch(label) else None


def starts_field(line: Line) -> bool:
    found = scan(line)
    return bool(lone_label(line) or (found.fields and not found.lead))


def _only_ends_in_label(other: Field, found: Scan) -> bool:
    """ "Moon Sphere: red" is no Sphere, while "Creature Range: 30" ends the value above."""
    first = found.fields[0]
    is_minor = first.meaning not in (*SPELL_FIELDS, "text") and not parse_level_line(found.lead)
    return is_minor and len(found.fields) == 1 and other.label == f"{found.lead} {first.label}"


def _is_under_name(lines: Sequence[Line], index: int) -> bool:
    """Otherwise "Mana: 3" over the fields may be a name, as "Word of Power: Sleep" is."""
    line, above = lines[index], lines[index - 1]
    if not index or line.heading or line.is_bold or line.plain.isupper() or above.cells:
        return False
    opens = index == 1 or above.gap or ends_sentence(lines[index - 2].plain)
    is_set_off = above.style != "plain" or opens
    is_name = _is_named_above(lines, index)
    is_next = any(map(starts_field, lines[index + 1 : index + 4]))
    return is_set_off and is_name and is_next and not is_title(line.plain.partition(":")[2].strip())


def _is_name(line: Line, below: Line) -> bool:
    """Whether a line such as "Range Finder" is a name over a stat block, not a field of it."""
    fields = scan(below).fields
    has_colons = bool(fields and not fields[0].bare and ":" in below.plain)
    is_level = meaning_of(line.plain) in ("level", "school", "kind")
    return is_title(line.plain) and (
        has_colons or (not is_level and bool(parse_level_line(below.plain)))
    )


def _is_last_bare_field(line: Line, field: Field, earlier: Sequence[Field]) -> bool:
    """A text too may begin "Target creature takes"."""
    labelled = [each for each in earlier if each.label]
    is_in_style = any(
        each.bare and each.label.isupper() == field.label.isupper() for each in labelled
    )
    is_sentence = ends_sentence(line.plain) and len(line.plain) > 60
    return not labelled or (is_in_style and not is_sentence)


def level_line_at(
    lines: Sequence[Line], index: int, wrapping: Wrapping
) -> tuple[Field, int] | None:
    """The line as a field, and the index of the line after it."""
    line = lines[index]
    if len(line.plain) > LONGEST or SECTION_WORD.search(line.plain) or CLASS_ROW.match(line.plain):
        return None
    if ":" in line.plain:
        return (Field(LEVEL_LINE, "kind", line.plain), index + 1) if _is_by_class(line) else None
    if any(each.meaning not in ("level", "kind") for each in scan(line).fields):
        return None
    if not WORTH_READING.search(line.plain) or (line.plain[-1] == "." and PROSE.search(line.plain)):
        return None
    found = None
    text = line.plain
    for end in range(index + 1, index + MOST_LEVEL_LINES):
        below = lines[end] if end < len(lines) else None
        if parse_level_line(text):
            found = Field(LEVEL_LINE, "kind", text), end
        if not below or not _goes_on(text, below, wrapping):
            break
        text = wrapping.hyphens.joined_words(text, below.plain)
    if not found and _lists_other_classes(lines, index):
        return Field("Level", "level", line.plain), index + 1
    if not found and _is_loosely_worded(lines, index):
        meaning = "level" if STATED_LEVEL.search(line.plain) else "kind"
        return Field(LOOSE_LEVEL, meaning, line.plain), index + 1
    return found


def gives_level(field: Field) -> bool:
    traits = parse_level_line(field.value) if field.label == LEVEL_LINE else None
    return field.meaning == "level" or bool(traits and traits.has_level)


def _is_by_class(line: Line) -> bool:
    """A class may stand as the label of its level: "Druid: 3", "Cleric Level: 2nd"."""
    label = sort_words(line.plain.partition(":")[0])
    is_class = label.traits.classes and not (label.unknown or label.traits.has_level)
    traits = parse_level_line(line.plain) if is_class else None
    return bool(traits and traits.has_level)


def _goes_on(text: str, below: Line, wrapping: Wrapping) -> bool:
    if below.heading or ":" in below.plain or (not text[0].isalnum() and text[0] != "("):
        return False
    is_open = is_bracket_open(text) or text.endswith((",", "-"))
    if is_open or below.plain[0] in "([":
        return len(text) < LONGEST
    is_rest = below.plain[0].islower() or bool(re.match(r"\d+\b", below.plain))
    return is_rest and not wrapping.is_parted(below) and len(text) + len(below.plain) < 80


def _is_loosely_worded(lines: Sequence[Line], index: int) -> bool:
    """A line under a name that states a level or lists schools, among words in no table."""
    line = lines[index]
    if line.heading or len(line.plain) >= 200:
        return False
    if not STATED_LEVEL.search(line.plain):
        is_schools = SCHOOL_LIST.match(line.plain) and names_school(line.plain)
        return bool(is_schools) and _is_named_above(lines, index)
    is_telling = names_school(line.plain) and not line.marker
    is_head = _is_over_field(lines, index) or re.search(" [•·|] ", line.plain)
    is_level_line = is_telling or (is_head and not ends_sentence(line.plain))
    return bool(is_level_line) and _is_named_above(lines, index)


def _is_named_above(lines: Sequence[Line], index: int) -> bool:
    above = lines[index - 1]
    is_name = index > 0 and (above.heading or above.is_bold or is_title(above.plain))
    return bool(is_name) and not (is_section_title(above.plain) or scan(above).fields)


def _is_over_field(lines: Sequence[Line], index: int) -> bool:
    return any(scan(each).fields for each in lines[index + 1 : index + 2])


def _lists_other_classes(lines: Sequence[Line], index: int) -> bool:
    """Only between a name and a field, since "Summoning 2" could be a name itself."""
    line = lines[index]
    if line.heading or line.is_bold or not OTHER_CLASSES.fullmatch(line.plain[:121]):
        return False
    return _is_named_above(lines, index) and _is_over_field(lines, index)


def whole_value(
    field: Field, lines: Sequence[Line], index: int, wrapping: Wrapping
) -> tuple[str, Line | None, int]:
    """For the last field on a line: its value, any text glued to it, and the line after it."""
    line, end = lines[index], index + 1
    value, glued = split_glued(field, line, lines[end : end + 1])
    if field.meaning == "text":
        return value, glued, end
    stop = min(len(lines), end + MOST_VALUE_LINES)
    while not glued and end < stop and _runs_on(replace(field, value=value), lines, end, wrapping):
        more = lines[end].written if value else lines[end].plain
        value = wrapping.hyphens.joined_words(value, more)
        end += 1
    is_last = not any(map(starts_field, lines[end : end + 1]))
    is_effect = field.label.casefold() == "effect" and holds_sentence(value)
    if is_effect and is_last and any(x.meaning != "level" for x in scan(lines[index - 1]).fields):
        return "", _rest(line, field.value), index + 1  # it is the text
    return value.rstrip(",;"), glued, end


def split_glued(last: Field, line: Line, following: Sequence[Line]) -> tuple[str, Line | None]:
    """The value alone, and any text that came after it on its line."""
    value = last.value
    if last.meaning == "text":
        return "", _rest(line, value)
    if (closed := BRACKET_CLOSED.fullmatch(value)) and line.plain.count("(") > value.count("("):
        return closed["value"], _rest(line, closed["text"])
    goes_on = any(below.plain[:1].islower() and not below.gap for below in following)
    is_last = all(
        not starts_field(each) or (each.gap and ends_sentence(value)) for each in following
    )
    may_be_spaced = (
        (is_last or goes_on)
        and last.meaning not in (None, "stat", "materials", "book")
        and (ends_sentence(value) or is_prose(value) or (goes_on and len(value) > 40))
    )
    spaced = SPACED_DURATION if last.meaning == "duration" else SPACED
    for pattern in (GLUED, spaced) if may_be_spaced else (GLUED,):
        for seam in pattern.finditer(value[:200]):
            kept, rest = value[: seam.start()], value[seam.end() :]
            is_open = is_bracket_open(kept) or breaks_off(kept)
            is_trigger = pattern is SPACED and last.meaning == "time" and "," in kept
            is_sentence = len(rest[:200].split()) >= SENTENCE_WORDS or (
                goes_on and pattern is GLUED
            )
            if is_sentence and not is_open and not is_trigger:
                return without_stop(kept), _rest(line, rest)
    return value, None


def _rest(line: Line, words: str) -> Line | None:
    """The end of the line, which these words are."""
    return line.rest(max(0, line.plain.rfind(words))) if words else None


def _runs_on(field: Field, lines: Sequence[Line], index: int, wrapping: Wrapping) -> bool:
    line, value = lines[index], field.value
    if line.heading or line.cells:
        return False
    is_open = is_bracket_open(value)
    if starts_field(line) and not (is_open and scan(line).fields and scan(line).fields[0].bare):
        is_own = ":" in line.plain or meaning_of(line.plain) or scan(line).fields[0].label.isupper()
        return not value and not is_own
    if not value:
        is_last = all(x.gap or not starts_field(x) for x in lines[index + 1 : index + 2])
        is_sentence = ends_sentence(line.plain) and line.plain.count(" ") >= SENTENCE_WORDS
        return len(line.plain) < 300 and not (is_last and is_sentence)
    is_unknown = other_field(line) or (_is_in_capitals([field]) and CAPITAL_LABEL.match(line.plain))
    is_labelled = scan(line).fields or is_unknown or _misspelt_field(line, before_field=False)
    if is_labelled and not is_open:
        return False
    if wrapping.is_parted(line):
        return bool(ASIDE.fullmatch(line.plain)) and field.meaning in ("range", "duration")
    if is_open:
        return any(")" in below.plain for below in lines[index : index + 30])
    if line.plain[0].islower() or line.plain[0] in "(+/" or line.marker == "+":
        return True
    if field.meaning == "level" and value[-1].isalpha() and LISTS_ON.match(line.plain):
        return True
    if is_unfinished(value):
        return not value.endswith((",", ";")) or not _is_sentence(lines, index, wrapping)
    is_name = any(parse_level_line(below.plain) for below in lines[index + 1 : index + 2])
    if line.marker or is_name or parse_level_line(line.plain):
        return False
    if (
        wrapping.width
        and wrapping.is_full(lines[index - 1], line)
        and not _is_sentence(lines, index, wrapping)
    ):
        return True
    may_be_name = is_title(line.plain) and field.meaning not in SPELL_FIELDS
    return not may_be_name and _field_follows(lines, index, wrapping)


def _is_text(line: Line) -> bool:
    """Too long for part of a value, or a whole sentence."""
    is_ended = ends_sentence(line.plain) and line.plain[-9:].rpartition(" ")[2] not in UNITS
    return is_ended or line.plain[:200].count(" ") > 9


def _is_sentence(lines: Sequence[Line], index: int, wrapping: Wrapping) -> bool:
    """Whether the line reads as the start of the spell's text."""
    line = lines[index]
    if _is_text(line):
        return True
    return any(
        wrapping.is_full(line, below) and not wrapping.is_parted(below) and not starts_field(below)
        for below in lines[index + 1 : index + 2]
    )


def _field_follows(lines: Sequence[Line], index: int, wrapping: Wrapping) -> bool:
    """Whether a few lines with no sentence in them lead from the value on to the next field."""
    for line, below in pairwise(lines[index : index + 6]):
        if wrapping.is_parted(line) or line.heading or _is_text(line):
            return False
        if starts_field(below):
            first = next(iter(scan(below).fields), None)
            is_sure = (
                not first or first.label.isupper() or (not first.bare and first.label[0].isupper())
            )
            is_known = not first or first.meaning in (*SPELL_FIELDS, "stat")
            return is_sure and is_known and (line is lines[index] or not is_title(line.plain))
    return False
