"""Spells with no stat lines: a name and a text each, in a list or a table (Cairn, Knave)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from pathlib import PureWindowsPath

from m6spell.convert.find.body import body_of
from m6spell.convert.find.closing import split_run_in_fields
from m6spell.convert.find.fields import is_prose
from m6spell.convert.find.naming import run_in_name
from m6spell.convert.find.sections import Sections, file_traits
from m6spell.convert.readers.document import Document, Line
from m6spell.convert.readers.wrapping import Wrapping
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, key_of, meaning_of
from m6spell.convert.vocabulary.names import could_be_name, is_title, split_name
from m6spell.convert.vocabulary.titles import is_section_title
from m6spell.convert.vocabulary.traits import NO_TRAITS, Traits
from m6spell.prose import Blocks, Paragraph, Runs, plain, texts
from m6spell.prose.lexicon import ends_sentence

FIGURES = re.compile(r"[\d\s.–-]*")
# Titles of a rules chapter, which has the same shape.
RULES_WORD = re.compile(
    r"(?<!vs\. )(?<!vs )(?<!versus )"
    r"\b(?:spells|spellbooks?|spellcast\w+|casting|slots?|scrolls|verbal|somatic|memori[sz]\w+)\b",
    re.IGNORECASE,
)
# How a class's feature opens
GAINED_AT_LEVEL = re.compile(r"(?:^(?:At|By)|(?:[Ss]tarting|Beginning) at|you reach) \d+\w\w level")
WHOLE_ROW = {"level", "range"}  # the columns that a table needs, beside a name and a text
FEWEST = 3  # entries that make a list
LONG_LIST = 10  # entries that make one under any title, in a book or chapter of spells
# "Spells", "100 Level-less Spells", "Spell List"; but "Casting Spells" is a rule.
LIST_TITLE = re.compile(
    r"""
    (?<!ing\ )(?<!of\ )
    \b(?:spells|spell\ ?books?|spell\ (?:list|level\ \d)|cantrips|prayers|miracles
        |sorceries|grimoire|incantations|rituals|scrolls|hexes)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
# "Here are my new spells for the marsh:"
LEAD_IN = re.compile(r"\bnew (?:\w+ )?spells\b[^.]*:$")
# "Warm Hands (CrIg 5/+9)", among the spells that a character knows
CASTING_TOTAL = re.compile(r"[/ ]\+\d")
# "the caster", "L×10 feet", "[dice]"
SPELL_TALK = re.compile(r"\b(?:spell|caster|magical(?:ly)?)\b|\bL ?[×x] ?\d|\[(?:dice|sum)\]")


@dataclass(frozen=True, slots=True)
class BareSpell:
    start: int
    end: int
    name: str
    body: Blocks
    values: tuple[tuple[str, str], ...] = ()
    context: Traits = NO_TRAITS

    @property
    def text(self) -> str:
        return " ".join(texts(self.body))


@dataclass(frozen=True, slots=True)
class _Part:
    """The lines under one title."""

    title: int  # -1 for the lines above the first
    end: int
    titles: list[str]  # the file's, the page's and those in force, the innermost last
    context: Traits


def bare_spells(document: Document, wrapping: Wrapping, *, is_told: bool) -> list[BareSpell]:
    """Only where something shows that they are spells. `is_told`: the author says so."""
    lines = document.lines
    listed: list[BareSpell] = []
    headed: list[BareSpell] = []
    is_sure = False
    for part in _parts(document):
        entries, says_spells = _table_entries(lines, part.title + 1, part.end)
        entries = entries or _list_entries(lines, part.title + 1, part.end, wrapping)
        says_spells = says_spells or (is_told and part.title <= 0)
        whole = _headed_entry(lines, part, wrapping)
        is_list = entries and (says_spells or not whole or len(entries) >= FEWEST)
        have_fields = all(split_run_in_fields(each.body)[1] for each in entries)
        says_spells = says_spells or (have_fields and part.context.has_level)
        if (
            is_list
            and (have_fields or not _are_rules(entries, is_levelled=bool(part.context.level)))
            and (says_spells or _lists_spells(lines, part, entries))
        ):
            listed += [replace(entry, context=part.context) for entry in entries]
            is_sure = is_sure or says_spells or have_fields
        elif whole:
            headed.append(whole)
    if is_sure or len(listed) >= max(FEWEST, len(headed)):
        return listed
    # Where spells stand under their levels, the other titles are over rules.
    headed = [x for x in headed if x.context.has_level or split_name(x.name)[1].has_level] or headed
    is_enough = len(headed) >= FEWEST or all(split_name(x.name)[1].has_level for x in headed)
    return headed if is_enough and not _are_rules(headed) else []


def tabled_spells(lines: Sequence[Line], gaps: Iterable[range], names: set[str]) -> list[BareSpell]:
    """From tables of whole spells between stat blocks; not from one that sums up those `names`."""
    found: list[BareSpell] = []
    for gap in gaps:
        for is_table, group in groupby(gap, key=lambda index: bool(lines[index].cells)):
            rows = list(group)
            entries = _table_entries(lines, rows[0], rows[-1] + 1)[0] if is_table else []
            whole = [x for x in entries if {meaning_of(y) for y, _ in x.values} >= WHOLE_ROW]
            if not any(key_of(split_name(each.name)[0]) in names for each in entries):
                found += whole
    return found


def _parts(document: Document) -> Iterator[_Part]:
    lines = document.lines
    stem = re.sub(r"[-_]", " ", PureWindowsPath(document.source.name).stem)
    sections = Sections(file_traits(document.source.name))
    starts = [index for index in range(len(lines)) if _is_title(lines, index)]
    for start, end in pairwise([-1, *starts, len(lines)]):
        if start >= 0:
            sections.enter(lines[start], start)
        titles = [stem, document.title, *sections.titles]
        # A class's "Spell List" only sums up spells that are described elsewhere, but a PDF is
        # the whole book.
        is_summary = sections.traits.has_level and re.search(r"(?i)\blists?\b", " ".join(titles))
        if start + 1 < end and not (is_summary and not document.clippings):
            yield _Part(start, end, titles, sections.traits)


def _is_title(lines: Sequence[Line], index: int) -> bool:
    line = lines[index]
    if line.heading or LEAD_IN.search(line.plain[:300]):
        return True
    if line.cells or line.marker or "\t" in line.plain or re.search(r"[:–—] ?\w", line.plain):
        return False
    if is_section_title(line.plain):
        return True
    above = lines[index - 1].plain
    is_set_off = not index or line.gap or ends_sentence(above) or is_section_title(above)
    is_over_text = any(not each.plain[0].islower() for each in lines[index + 1 : index + 2])
    return is_set_off and is_over_text and is_title(line.plain)


def _lists_spells(lines: Sequence[Line], part: _Part, entries: list[BareSpell]) -> bool:
    if part.title >= 0 and LIST_TITLE.search(lines[part.title].plain):
        return True
    if all(split_name(each.name)[1].has_level for each in entries) and len(entries) > 1:
        return True
    is_top = part.title <= 0
    if any(map(LIST_TITLE.search, part.titles)):
        return is_top or part.context.has_level or len(entries) >= LONG_LIST
    return is_top and 10 * sum(bool(SPELL_TALK.search(x.text)) for x in entries) >= len(entries)


def _headed_entry(lines: Sequence[Line], part: _Part, wrapping: Wrapping) -> BareSpell | None:
    """A title with a text, directly under a title of spells."""
    name = lines[part.title].plain
    text = lines[part.title + 1 : part.end]
    if part.title < 0 or is_section_title(name) or not could_be_name(name):
        return None
    if CASTING_TOTAL.search(name) or meaning_of(name.partition(" (")[0]) == "name":
        return None
    above = [title for title in part.titles if title != name]
    parents = above[-1:] if len(above) > 2 else above
    named = split_name(name)[1]
    is_placed = part.context.has_level or named.has_level or named.school
    if not (is_placed or any(map(LIST_TITLE.search, parents))):
        return None
    if not any(ends_sentence(line.plain) for line in text):
        return None
    return BareSpell(part.title, part.end, name, body_of(text, wrapping), context=part.context)


def _table_entries(lines: Sequence[Line], start: int, end: int) -> tuple[list[BareSpell], bool]:
    """The rows that hold a name and a text, and whether the header says that they are spells."""
    entries: list[BareSpell] = []
    header: list[str] = []
    says_spells = False
    for index in range(start, end):
        line = lines[index]
        cells = line.cells or (line.rest(0).parted("\t") if "\t" in line.plain else ())
        meanings = [meaning_of(plain(cell)) for cell in cells]
        if "name" in meanings and len(list(filter(None, meanings))) > 1:
            header = list(map(plain, cells))
            fields = [each for each in meanings if each in SPELL_FIELDS]
            says_spells = says_spells or len(fields) > 1 or "spell" in line.plain.casefold()
        elif len(cells) == len(header) > 0:
            entries += _under_header(index, header, cells)
        else:
            words = [cell for cell in cells if not FIGURES.fullmatch(plain(cell))]
            text = plain(words[1]) if len(words) == 2 else ""
            is_text = text.count(" ") > 2 or (text and (entries or ends_sentence(text)))
            if is_text and could_be_name(plain(words[0])):
                entries.append(BareSpell(index, index + 1, plain(words[0]), (Paragraph(words[1]),)))
    return entries, says_spells


def _under_header(index: int, header: list[str], cells: Sequence[Runs]) -> Iterator[BareSpell]:
    name = ""
    body: Blocks = ()
    values = []
    for label, cell in zip(header, cells, strict=True):
        if meaning_of(label) == "name" and not name:
            name = plain(cell)
        elif meaning_of(label) == "text" or label.casefold() in ("effect", "effects"):
            body += (Paragraph(cell),) if cell else ()
        elif meaning_of(label) or not FIGURES.fullmatch(plain(cell)):
            values.append((label, plain(cell)))
    if name and body:
        yield BareSpell(index, index + 1, name, body, tuple(values))


def _list_entries(
    lines: Sequence[Line], start: int, end: int, wrapping: Wrapping
) -> list[BareSpell]:
    """Each runs from its name to the next name."""
    starts: list[tuple[int, str, Line]] = []
    for index in range(start, end):
        line, above = lines[index], lines[index - 1]
        is_open = index > start and not (ends_sentence(above.plain) or wrapping.is_parted(line))
        is_midway = is_open and wrapping.is_full(above, line)
        found = None if line.cells or (is_midway and not line.marker) else run_in_name(line)
        name = found[0].partition(" (")[0] if found else ""
        if starts and meaning_of(name) in SPELL_FIELDS and not is_prose(line.plain):
            continue  # it closes the entry above
        if found and (is_title(name) or (len(name.split()) < 4 and name[:1].isupper())):
            starts.append((index, *found))
    stops = [index for index, _, _ in starts[1:]] + [end]
    return [
        BareSpell(index, stop, name, body_of([first, *lines[index + 1 : stop]], wrapping))
        for (index, name, first), stop in zip(starts, stops, strict=False)
    ]


def _are_rules(entries: Sequence[BareSpell], *, is_levelled: bool = False) -> bool:
    about_rules = sum(
        bool(RULES_WORD.search(each.name) or meaning_of(each.name) in SPELL_FIELDS)
        for each in entries
    )
    explaining = sum(bool(RULES_WORD.search(each.text)) for each in entries)
    features = sum(bool(GAINED_AT_LEVEL.search(each.text[:200])) for each in entries)
    return (
        5 * about_rules >= len(entries)
        or 3 * features > len(entries)
        or (2 * explaining > len(entries) and not is_levelled)
    )
