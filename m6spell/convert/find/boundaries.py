"""Where each spell starts and ends, so that what follows it in the book is not glued on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from m6spell.convert.find.body import is_phrase
from m6spell.convert.find.closing import DESIGN_LINE
from m6spell.convert.find.fields import scan
from m6spell.convert.find.heads import CASTING_FIELDS, Head, Kind, find_heads, kind_of, says_level
from m6spell.convert.find.naming import (
    MOST_LINES_ABOVE,
    USUAL,
    Name,
    find_name,
    name_from,
    names_over_subtitles,
    rank_of,
    run_in_name,
    unnumbered,
)
from m6spell.convert.find.sections import section_traits
from m6spell.convert.find.tables import starts_table
from m6spell.convert.readers.document import Line
from m6spell.convert.readers.wrapping import Wrapping
from m6spell.convert.vocabulary.labels import HIGHER_TITLE, SPELL_FIELDS, meaning_of
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.convert.vocabulary.names import REVERSE_TITLE, is_title, split_name
from m6spell.convert.vocabulary.other_things import (
    KIND_LINE,
    NOT_A_SPELL,
    OTHER_NAME,
    OTHER_SECTION,
    TRAP_TALK,
)
from m6spell.convert.vocabulary.titles import CLOSING_FIELD, is_section_title
from m6spell.prose.lexicon import cue, ends_sentence

# "Rime Wall ........ 12"
INDEX_LINE = re.compile(r"(?:\. ?){4}\s*\d{1,4}$")
# "12.", "#3" or "2:1", alone above the next name
ENTRY_NUMBER = re.compile(r"#?\d{1,3}(?:[.:]\d{1,3})?[.)]?")
# What a web page puts under its article
FOOTER = re.compile(
    r"""
      \b(?:privacy\ policy|terms\ of\ (?:use|service))\b
    | \bshare\ (?:on|to)\ (?:facebook|twitter|reddit)\b
    | ^(?:page\ revision:|posted\ by\ .{1,40}\ at\ \d|powered\ by\ \w+\.com|share\ this:)
    | ^(?:\d+|no)\ (?:comments?|likes?|replies):?$
    | ^(?:post|leave)\ a\ (?:comment|reply)$
    """,
    re.VERBOSE | re.IGNORECASE,
)
ABOUT_THE_SPELL = re.compile(r"\b(?:this|the) spell\b|\bthe target\b", re.IGNORECASE)
ABOUT_CASTING = re.compile(r"\b(?:th(?:e|is) spell|caster|you (?:cast|create))\b", re.IGNORECASE)
NO_SUBJECT = ("stats", "statistics", "the", "and")
OWN_TITLE = cue(rf"""{HIGHER_TITLE} | material | heighten | mishap | variant | note | example
    | (?:bonus[ ]|legendary[ ]|re)?actions?$ | traits$""")
MOST_SCORE_LINES = 8
LONGEST_BLOCK = 40  # lines, of a creature
CREATURE = "A creature, an item, a class feature or a trap"
ITEM = "A magic item's effect, a creature's power or the like"


@dataclass(slots=True)
class Found:
    head: Head
    name: Name | None
    kind: Kind
    end: int = 0  # the line after its text
    cut_short: bool = False  # the line there only looks like a title

    @property
    def start(self) -> int:
        return self.name.start if self.name else self.head.start


def spells_in(lines: Sequence[Line], wrapping: Wrapping) -> tuple[list[Found], dict[int, str]]:
    """And what other stat blocks start at which lines; "" stands where one has ended."""
    candidates, creatures = _candidates(lines, wrapping)
    styles = Counter(
        lines[each.start].style for each in candidates if each.kind == "spell" and each.name
    )
    blocks = [each for each in candidates if each.kind != "maybe" or _is_spell(each, lines, styles)]
    _mark_strangers(blocks, lines)
    names = [each.name for each in blocks if each.name]
    better = names_over_subtitles(names, lines) or unnumbered(names)
    for each in blocks:
        each.name = each.name and better.get(each.name, each.name)
    blocks += _siblings([each for each in blocks if each.name and each.kind != "item"], lines)
    blocks.sort(key=lambda each: each.start)
    extents = Extents(lines, creatures, wrapping)
    others = dict.fromkeys(creatures, CREATURE)
    for found, following in zip_longest(blocks, blocks[1:]):
        limit = following.start if following else len(lines)
        found.end, found.cut_short = extents.end_of(lines[found.start], found.head.end, limit)
        if found.kind == "item":
            others[found.start] = ITEM
            others.setdefault(found.end, "")
    spells = [each for each in blocks if each.kind != "item"]
    _take_closing_levels(spells, lines)
    return spells, others


def _take_closing_levels(spells: Sequence[Found], lines: Sequence[Line]) -> None:
    """Cards may have their level lines at the foot, where each looks like the next one's title."""

    def is_level(at: int) -> bool:
        line = lines[at] if 0 <= at < len(lines) else None
        traits = parse_level_line(line.plain) if line and not line.heading else None
        return bool(traits and traits.has_level)

    closed = [each for each in spells if is_level(each.end) and not says_level(each.head)]
    if not closed or len(closed) + 1 < USUAL * len(spells) or is_level(spells[0].start - 1):
        return
    last = spells[-1]
    if closed[-1] is last or (last.end > last.head.end and is_level(last.end - 1)):
        for each in closed:
            each.end += 1


def _mark_strangers(blocks: Sequence[Found], lines: Sequence[Line]) -> None:
    """What has neither a level nor a casting time is no spell if the book's spells have both,
    or if its title, its name or its text says what else it is."""
    spells = [each for each in blocks if each.kind != "item"]
    usual = sum(says_level(each.head) and "time" in each.head.meanings for each in spells)
    is_strict = usual >= max(2, USUAL * len(spells))
    section, done = Line(0, ()), 0  # the title of other things that is in force
    for each, following in zip_longest(blocks, blocks[1:]):
        for line in lines[done : each.start]:
            if (line.heading or line.is_bold or line.plain.isupper()) and _is_other_title(line):
                section = line
            elif 0 < line.heading <= section.heading or is_section_title(line.plain):
                section = Line(0, ())
        done = each.head.end
        if says_level(each.head) or _has_level(each.name):
            continue
        if {"time", "components", "school", "kind"} & {*each.head.meanings}:
            continue
        own = lines[each.start : following.start if following else None][: done - each.start + 2]
        is_under = section.plain and rank_of(section) < rank_of(own[0])
        text = " ".join(line.plain for line in own)
        is_other = is_under or TRAP_TALK.search(text) or OTHER_NAME.match(text)
        if is_strict or (is_other and not ABOUT_CASTING.search(text)):
            each.kind = "item"


def _is_other_title(line: Line) -> bool:
    return is_title(line.plain) and not line.cells and bool(OTHER_SECTION.match(line.plain))


def _candidates(lines: Sequence[Line], wrapping: Wrapping) -> tuple[list[Found], set[int]]:
    candidates: list[Found] = []
    kind_lines = (at for at, x in enumerate(lines) if at and KIND_LINE.match(x.plain[:200]))
    creatures = {at - 1 for at in kind_lines if _is_title(lines[at - 1])}
    floor, creature = 0, Head(0, 0)
    for head in find_heads(lines, wrapping):
        name = None
        kind = kind_of(head)
        last = candidates[-1] if candidates else None
        if kind == "other" and head.meanings[0] in SPELL_FIELDS and last and _has_level(last.name):
            kind = "maybe"  # where names carry the levels, any one field will do
        if kind == "creature":
            if not _is_second_half(head, creature):
                creatures.add(_creature_name(lines, head.start, floor))
            creature = head
        elif kind != "other":
            name = find_name(head, lines, floor, wrapping)
            kind = _by_its_name(kind, head, name, lines) if name else kind
            if (
                candidates
                and (first := candidates[-1].name)
                and _goes_on(candidates[-1], head, name, lines)
            ):
                above = candidates.pop().head
                name, head.fields = replace(first, end=above.end), above.fields + head.fields
                kind = kind_of(head)
            if _belongs_to_other(Found(head, name, kind), lines, creatures):
                continue
            if kind != "other" and not _is_example(head, name, lines):
                candidates.append(Found(head, name, kind))
        if kind in ("spell", "item") or (name and name.end == head.start):
            floor = head.end
    return candidates, creatures - {-1}


def _goes_on(found: Found, head: Head, name: Name | None, lines: Sequence[Line]) -> bool:
    """Whether only a few lines of flavour part these fields from the level line of `found`."""
    between = lines[found.head.end : head.start][: MOST_LINES_ABOVE + 1]
    if found.head.labelled or says_level(head) or not 0 < len(between) <= MOST_LINES_ABOVE:
        return False
    is_flavour = not any(line.heading or line.is_bold for line in between)
    is_named = name and not lines[name.start].runs[0].italic
    is_under_name = found.name and found.name.end == found.head.start
    return bool(is_flavour and is_under_name and says_level(found.head) and not is_named)


def _belongs_to_other(found: Found, lines: Sequence[Line], others: set[int]) -> bool:
    """Fields under an item's kind; or with no level, in a part of a creature's block."""
    own = lines[found.start]
    near = range(max(0, found.start - (not own.heading)), found.head.start + 1)
    if any(at - 1 in others and KIND_LINE.match(lines[at].plain[:200]) for at in near):
        return True
    if says_level(found.head) or _has_level(found.name):
        return False
    above = range(found.start - 1, max(-1, found.start - LONGEST_BLOCK), -1)
    return next((at for at in above if 0 < lines[at].heading < own.heading), None) in others


def _is_title(line: Line) -> bool:
    return bool(line.heading or is_title(line.plain)) and not line.cells


def _has_level(name: Name | None) -> bool:
    return bool(name and split_name(name.text)[1].has_level)


def _by_its_name(kind: Kind, head: Head, name: Name, lines: Sequence[Line]) -> Kind:
    if any(NOT_A_SPELL.search(line.plain[:200]) for line in lines[name.start : head.start]):
        return "item"
    if "guidelines" in name.text.casefold() or (kind == "maybe" and REVERSE_TITLE.match(name.text)):
        return "other"
    has_both = kind == "maybe" and head.labelled and _has_level(name)
    return "spell" if has_both else kind


def _is_example(head: Head, name: Name | None, lines: Sequence[Line]) -> bool:
    """Fields with no level, that a sentence of the rules leads in to."""
    above = lines[head.start - 1]
    is_led_in = head.start > 0 and above.plain.endswith(":") and not above.heading
    return is_led_in and not says_level(head) and (not name or name.end < head.start)


def _is_second_half(head: Head, above: Head) -> bool:
    """A table of ability scores parts a creature's fields in two."""
    labels = {each.label for each in above.fields}
    is_near = head.start - above.end <= MOST_SCORE_LINES
    return bool(labels) and is_near and labels.isdisjoint(each.label for each in head.fields)


def _creature_name(lines: Sequence[Line], start: int, floor: int) -> int:
    """The title above a creature's numbers, past a line such as "Large beast, unaligned"."""
    above = range(start - 1, max(floor, start - 3) - 1, -1)
    titles = [at for at in above if _is_title(lines[at])]
    headings = [at for at in titles if lines[at].heading]
    return next(iter(headings or [at for at in titles if "," not in lines[at].plain]), -1)


def _is_spell(found: Found, lines: Sequence[Line], styles: Counter[str]) -> bool:
    """For a head of one field or one level line, which prose and spell lists have too."""
    head, name = found.head, found.name
    if not name or name.end != head.start or not head.fields:
        return False
    title = lines[name.start]
    text = [head.glued] if head.glued else lines[head.end : head.end + 1]
    if not text or text[0].heading or text[0].cells or is_title(text[0].plain):
        return False
    if is_section_title(name.text) or not (title.heading or title.is_bold or is_title(name.text)):
        return False
    is_cast = title.heading and any(x.label.casefold().startswith("cast") for x in head.labelled)
    if styles and title.style not in styles and not is_cast:
        return False
    if not head.labelled:
        traits = parse_level_line(head.fields[-1].value)
        is_telling = bool(traits and (traits.classes or traits.school or traits.forms))
        return is_telling and (title.style != "plain" or not title.marker)
    has_field = any(each in CASTING_FIELDS for each in head.meanings)
    stands_out = title.style != "plain" or title.plain.startswith(f"{name.text} (")
    return says_level(head) or (has_field and (stands_out or bool(styles) or not name.start))


def _siblings(spells: Sequence[Found], lines: Sequence[Line]) -> Iterator[Found]:
    """Spells with no fields, where a book gives each only those it needs: titles like theirs."""
    sizes = {len(each.head.fields) for each in spells}
    looks = {_look(lines[each.start]) for each in spells}
    if len(sizes) < 2 or min(sizes) > 1 or len(looks) > 1 or looks == {""}:
        return
    if any(says_level(each.head) for each in spells):
        return
    taken = {at for each in spells for at in range(each.start, each.head.end)}
    depth = lines[spells[0].start].heading or 7
    breaks = [
        at
        for at, line in enumerate(lines)
        if at not in taken and (0 < line.heading < depth or is_section_title(line.plain))
    ]
    for start, end in pairwise([-1, *breaks, len(lines)]):
        if taken.intersection(range(start + 1, end)):
            free = (at for at in range(start + 1, end) if at not in taken)
            alike = (at for at in free if _look(lines[at]) in looks)
            yield from filter(None, (_sibling(lines, at) for at in alike))


def _look(line: Line) -> str:
    if line.heading:
        return line.style
    return f"run-in {bool(line.marker)}" if line.runs[0].bold and run_in_name(line) else ""


def _sibling(lines: Sequence[Line], index: int) -> Found | None:
    line = lines[index]
    title, glued = (None if line.heading else run_in_name(line)) or (line.plain, None)
    name = name_from(title, index, index + (not glued))
    is_part = OWN_TITLE.match(name.text) or REVERSE_TITLE.match(name.text) or meaning_of(name.text)
    if is_part or not is_title(name.text) or (index and lines[index - 1].plain.endswith(":")):
        return None
    if glued and next((x.meaning for x in scan(glued).fields), None) == "creature":
        return None
    has_text = glued or any(ends_sentence(each.plain) for each in lines[index + 1 : index + 6])
    return Found(Head(name.end, index + 1, glued=glued), name, "spell") if has_text else None


class Extents:
    def __init__(self, lines: Sequence[Line], creatures: set[int], wrapping: Wrapping) -> None:
        """`creatures` holds the lines that name a creature, an item or the like."""
        self._lines = lines
        self._creatures = creatures
        self._wrapping = wrapping
        self._counts = Counter(line.plain for line in lines if len(line.plain) < 40)

    def end_of(self, name: Line, start: int, limit: int) -> tuple[int, bool]:
        """The line after the text, and whether only the look of a title put the end there."""
        words = set(_stems(name.plain[:200]))
        is_designed = False
        for index in range(start, limit):
            line = self._lines[index]
            if line.quote < name.quote and index > start:
                return index, False
            if INDEX_LINE.search(line.plain[-20:]):
                return index, False
            if index > start and FOOTER.search(line.plain[:200]):
                return index, True
            if index in self._creatures or line.heading or self._stands_alone(index):
                is_mentioned = words.issuperset(_stems(line.plain) or [""])
                if self._ends_at(name, index, limit, is_mentioned=is_mentioned):
                    is_sure = index in self._creatures or is_section_title(line.plain)
                    return index, not (line.heading or is_sure)
            # Plain notes may follow an Ars Magica design line; a sidebar or heading is the book's.
            is_set_apart = line.heading or line.quote > name.quote
            if is_designed and is_set_apart and not line.plain.endswith(":"):
                return index, True
            is_designed = is_designed or bool(DESIGN_LINE.search(line.plain))
            words.update(_stems(line.plain))
        last = self._lines[limit - 1]
        is_numbered = start + 1 < limit < len(self._lines) and last.gap and not last.cells
        is_lead_in = is_designed and last.gap and not DESIGN_LINE.search(last.plain)
        is_lead_in = is_lead_in and (last.plain.endswith(":") or last.plain.isupper())
        return limit - bool(
            is_lead_in or (is_numbered and ENTRY_NUMBER.fullmatch(last.written))
        ), False

    def _stands_alone(self, index: int) -> bool:
        line, above = self._lines[index], self._lines[index - 1]
        if line.cells or line.marker or len(line.plain) > 90 or CLOSING_FIELD.match(line.plain):
            return False
        if not (is_title(line.plain) or is_section_title(line.plain)):
            return False
        after = self._lines[index + 1 : index + 2]
        is_sure = line.gap and is_section_title(line.plain, strict=True)
        if any(below.plain[:1].islower() and not (is_sure and below.gap) for below in after):
            return False
        is_set_off = line.style != "plain" or line.gap or line.new_page
        if is_set_off and is_section_title(line.plain):
            return True
        has_ended = (
            ends_sentence(above.plain)
            or above.plain.endswith(")")
            or above.cells
            or self._wrapping.is_parted(line)
        )
        if is_section_title(line.plain, strict=True):
            return bool(has_ended or not self._wrapping.is_full(above, line))
        is_wrapped = any(not each.gap and self._wrapping.is_full(line, each) for each in after)
        return bool(has_ended) and not is_wrapped

    def _ends_at(self, name: Line, index: int, limit: int, *, is_mentioned: bool) -> bool:
        line = self._lines[index]
        if REVERSE_TITLE.match(line.plain):
            return False
        is_deeper = bool(name.heading) and not 0 < line.heading <= name.heading
        if index in self._creatures:
            return not (is_mentioned or (is_deeper and line.heading))
        over_table = starts_table(self._lines, index + 1) or starts_table(self._lines, index)
        if is_section_title(line.plain, strict=True):
            names_spells = "spell" in line.plain.casefold() or section_traits(line.plain).forms
            # Under a spell's heading, "1st Level" may be over a list of what it summons.
            is_own = over_table or (is_deeper and (limit - index > 3 or limit == len(self._lines)))
            return bool(names_spells) or not is_own
        if is_deeper or OWN_TITLE.match(line.plain) or meaning_of(line.plain):
            return False
        if line.heading:
            return not (over_table and is_mentioned)
        if is_section_title(line.plain):
            return not over_table
        recurs = self._counts[line.plain] > 2
        over_prose = any(
            not (below.marker or is_phrase(below)) and below.plain[:1].isupper()
            for below in self._lines[index + 1 : index + 2]
        )
        is_own = (
            is_mentioned or recurs or over_table or name.plain.casefold() in line.plain.casefold()
        )
        if (
            is_own
            or not over_prose
            or re.search(r"[\d:]", self._lines[index - 1].plain[-1:] + line.plain)
        ):
            return False
        opening = " ".join(each.plain[:300] for each in self._lines[index + 1 : index + 5])
        if ABOUT_THE_SPELL.search(opening[:300]):
            return False
        return line.style == name.style or (name.style, line.style) == ("plain", "capitals")


def _stems(text: str) -> list[str]:
    """Enough of each word to match its plural."""
    words = re.findall(r"[^\W\d_]{3,}", text.casefold())
    return [word.removesuffix("s")[:4] for word in words if word not in NO_SUBJECT]
