"""The name that belongs to a head: on its first line, or above it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from m6spell.convert.find.field_lines import gives_level
from m6spell.convert.find.fields import scan
from m6spell.convert.find.heads import Head
from m6spell.convert.find.labelled import LEVEL_LINE
from m6spell.convert.readers.document import Line
from m6spell.convert.readers.wrapping import Wrapping, breaks_off
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.convert.vocabulary.names import REVERSE_TITLE, could_be_name, is_title, split_name
from m6spell.convert.vocabulary.titles import is_section_title
from m6spell.prose.lexicon import ends_sentence

BEFORE_NAME = re.compile(
    r"^(?:\d{1,3}(?:[.):]|(?:\.\d{1,3})+\.?)|(?:(?:New )?Spell|Name|Spell Name):) +"
)
LIST_NUMBER = re.compile(r"\d{1,3}[.)]?[ \t]+")
# "Adhere: It sticks", "Adhere – it sticks", "ADHERE<tab>It sticks", "Adhere. It sticks"
UP_TO_MARK = re.compile(r"([^:.\t–—]{2,60}?)(?::| -| ?[–—]|\t|\.(?= [A-Z\d]))\s*+")
AFTER_EMPHASIS = re.compile(r"( \((?=[^()]*?\d)[^()]*+\))? *+[-–—:.]?\s*+")  # " (level 2):"
# "by the Fen School", "From Fen Lore (p. 12)"
CREDIT = re.compile(
    r"\(?(?:by|(?:Created|Submitted|Written) by) (?:the )?[A-Z]|.*\bp(?:g|age)?\.? ?\d"
)
MOST_LINES_ABOVE = 4  # of flavour text between a heading and its fields
USUAL = 0.7  # the share of a book's spells that must agree
STYLE_RANKS = {"bold": 7, "capitals": 8, "plain": 9}  # below any heading


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    start: int  # its first line
    end: int  # lines from here to the head are text


def find_name(head: Head, lines: Sequence[Line], floor: int, wrapping: Wrapping) -> Name | None:
    """Looks no further up than `floor`. May take the name out of the head's fields."""
    first = head.fields[0]
    if first.meaning == "name":
        return Name(head.fields.pop(0).value, head.start, head.start)
    if head.lead:
        return name_from(head.lead, head.start, head.start) if could_be_name(head.lead) else None
    index = head.start - 1
    above = lines[index] if index >= floor else None
    is_named = bool(above and not above.cells and can_name(above) and not _is_midway(lines, index))
    if _opens_with_name(head, is_named=is_named):
        return Name(head.fields.pop(0).value, head.start, head.start)
    if above and above.heading and not is_named and "spell" not in above.plain.casefold():
        # "First Circle" over a level line, or a lone "Cantrip", is no section.
        is_named = gives_level(first) or above.plain.rstrip(" :").isalpha()
    if (
        above
        and index > floor
        and _is_credit(above)
        and can_name(lines[index - 1])
        and not scan(above).fields
    ):
        return name_from(lines[index - 1].plain, index - 1, index)
    if above and is_named:
        start = index
        while start > max(floor, index - 2) and _is_first_half(lines, start - 1, wrapping):
            start -= 1
        text = wrapping.hyphens.joined_words(*(line.plain for line in lines[start : index + 1]))
        if start > floor and not above.heading and _is_subtitle(above, lines[start - 1]):
            return name_from(lines[start - 1].plain, start - 1, start)
        return name_from(text, start, head.start)
    for start in range(index, max(floor, index - MOST_LINES_ABOVE) - 1, -1):
        line = lines[start]
        if line.heading or (line.style != "plain" and is_title(line.plain)):
            is_name = can_name(line) and not is_section_title(line.plain)
            return name_from(line.plain, start, start + 1) if is_name else None
    return None


def name_from(text: str, start: int, end: int) -> Name:
    return Name(" ".join(BEFORE_NAME.sub("", text).split()).rstrip(":. "), start, end)


def run_in_name(line: Line) -> tuple[str, Line] | None:
    """The name that opens a line, set off by emphasis or a mark, and the text after it."""
    start = number.end() if (number := LIST_NUMBER.match(line.plain)) else 0
    end = line.emphasis_end(start)
    found = (AFTER_EMPHASIS if end > start else UP_TO_MARK).match(line.plain, end)
    if not found or end - start > 60 or found.end() == len(line.plain):
        return None
    return line.plain[start:end].rstrip(":. ") + (found[1] or ""), line.rest(found.end())


def can_name(line: Line) -> bool:
    is_name = len(line.plain) <= 200 if line.heading else could_be_name(split_name(line.plain)[0])
    return is_name and not is_section_title(line.plain, strict=True)


def _is_midway(lines: Sequence[Line], index: int) -> bool:
    """The tail of a wrapped sentence is no name, however short."""
    line, above = lines[index], lines[index - 1]
    if not index or line.gap or line.heading or not line.plain[0].islower():
        return False
    return not (ends_sentence(above.plain) or is_title(above.plain))


def _opens_with_name(head: Head, *, is_named: bool) -> bool:
    """Spells are called Divination, Charm and Cantrip, which read as level lines."""
    lines = [each.value for each in head.fields if each.label == LEVEL_LINE]
    if head.fields[0].label != LEVEL_LINE or len(head.fields) < 2:
        return False
    if not is_named and is_title(lines[0]) and any(map(gives_level, head.fields[1:])):
        return True
    traits = [parse_level_line(each) for each in lines]
    schools = sum(bool(each and each.school) for each in traits) + ("school" in head.meanings)
    is_one_word = lines[0].isalpha()
    return is_one_word and (not is_named or bool(traits[0] and traits[0].school and schools > 1))


def _is_credit(line: Line) -> bool:
    return line.style == "plain" and len(line.plain) < 200 and bool(CREDIT.match(line.plain))


def _is_subtitle(line: Line, above: Line) -> bool:
    """A line in italics, brackets or lower case between a heading and the fields is no name."""
    is_remark = line.plain[0] == "(" or (line.plain[0].islower() and above.plain[0].isupper())
    is_aside = (line.emphasis_end() or is_remark) and not line.runs[0].bold
    is_aside = is_aside or split_name(above.plain)[1].has_level  # Pathfinder's row of traits
    return bool(is_aside and above.heading) and can_name(above)


def _is_first_half(lines: Sequence[Line], index: int, wrapping: Wrapping) -> bool:
    line, below = lines[index], lines[index + 1]
    if line.heading or below.heading or line.cells or line.marker or below.gap or below.new_page:
        return False
    if not is_title(line.plain.rstrip(",")) or is_section_title(line.plain):
        return False
    if REVERSE_TITLE.match(line.plain) or not line.plain[0].isalpha():
        return False
    if breaks_off(line.plain) or below.plain[0].islower() or below.plain[0] == "(":
        return True
    after_text = not index or line.gap or line.new_page or ends_sentence(lines[index - 1].plain)
    is_long = len(line.plain) > wrapping.width / 2 and " " not in below.plain
    if not (after_text or is_long) or line.style != below.style:
        return False
    if line.style == "capitals":  # titles are set larger, so they wrap sooner
        return bool(wrapping.width) and len(line.plain) + len(below.plain) > wrapping.width / 2
    return bool(wrapping.width) and wrapping.is_full(line, below)


def names_over_subtitles(names: Sequence[Name], lines: Sequence[Line]) -> dict[Name, Name]:
    """The true name for each one that is a subtitle, such as "Rare" or "Sea Magic"."""
    counts = Counter(name.text for name in names)
    better = {
        name: name_from(lines[name.start - 1].plain, name.start - 1, name.start)
        for name in names
        if name.start and _is_under_title(name, lines, recurs=counts[name.text] > 1)
    }
    differ = len({each.text for each in better.values()}) > max(1, len(better) / 2)
    return better if differ and len(better) >= USUAL * len(names) else {}


def unnumbered(names: Sequence[Name]) -> dict[Name, Name]:
    """Without the numbers of their sections, if all have one: "12 Reed Snare"."""
    numbers = [LIST_NUMBER.match(name.text) for name in names]
    pairs = zip(names, filter(None, numbers), strict=True) if all(numbers) and names[2:] else ()
    return {name: replace(name, text=name.text[number.end() :]) for name, number in pairs}


def _is_under_title(name: Name, lines: Sequence[Line], *, recurs: bool) -> bool:
    above, line = lines[name.start - 1 : name.start + 1]
    if above.cells or len(above.plain) < 3 or not (above.heading or is_title(above.plain)):
        return False
    title = split_name(above.plain)[0]
    if "spell" in title.lower() or not can_name(above) or parse_level_line(title):
        return False
    if line.heading or (line.is_bold and above.heading):  # as likely a spell in its section
        return recurs
    opens = name.start == 1 or above.gap or ends_sentence(lines[name.start - 2].plain)
    return rank_of(above) < rank_of(line) or (
        rank_of(above) == rank_of(line) and opens and (recurs or not line.gap)
    )


def rank_of(line: Line) -> int:
    return line.heading or STYLE_RANKS[line.style]
