"""What stands before and after the spells: contents, chapters, rules, lists, index and credits."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import ceil

from m6spell.output.pdf.book.ornaments import badge_name
from m6spell.output.pdf.book.page import (
    SHORT,
    Page,
    Section,
    Setter,
    Start,
    kept_together,
    link_targets,
)
from m6spell.output.pdf.spans import BOLD
from m6spell.output.runs import blocks_of, capitalized, printable
from m6spell.output.selection import Handout
from m6spell.output.view import indexes
from m6spell.output.view.casting import TERMS, percent
from m6spell.output.view.contents import Chapter
from m6spell.output.view.rules import rules_blocks
from m6spell.output.view.spell import SpellView
from m6spell.prose import Block, Blocks, Heading, Paragraph, Run, Table, texts
from m6spell.rules import monstrous6

NO_BREAK = "\N{NO-BREAK SPACE}"
LONGEST_NOTE = 40  # characters of a school, beside a name in a spell list
HEADING_HEIGHT, TITLE_HEIGHT = 22, 60  # points, with the space around them
LEAST_FIRST_COLUMN = 0.45  # of a short chapter
CHANCES = "**Your chance:** take attribute + skill from the difficulty for the roll you need."
READING = {
    "monstrous6": """
The number in the {badge} is the **difficulty** of the day’s first attempt. Add 1 for each attempt
that you have already made.
""",
    "ars": """
The number in the {badge} is the **difficulty** of both rolls. Arts in brackets count toward your
lowest die like the others.
""",
    "both": """
A **table of levels** shows what a spell gains when you cast it higher. A **tier** is a weaker or
stronger casting, and a **reversed** form turns the spell about. Each lists only what it changes.

A number after a class or a kind of magic is the spell’s level there.
""",
}


def wording(handout: Handout) -> list[tuple[str, str]]:
    """The words that belong to no one spell, each with what a message would call them."""
    forms = (form for spell in handout.spells for form in (spell, *spell.variants))
    return [
        ("the index", "".join(indexes.initial(form.name) for form in forms)),
        ("the title", printable(handout.grimoire.title)),
        ("the subtitle", printable(handout.settings.subtitle or "")),
        ("the author's name", printable(handout.settings.author or "")),
        ("the caster's name", capitalized(handout.caster.name) if handout.caster else ""),
        ("the casting rules", "".join(texts(rules_blocks(handout.settings)))),
        ("the credits", "".join(texts(tuple(_credit_blocks(handout))))),
    ]


def chapter_sections(
    chapters: Sequence[Chapter], ids: Collection[str], setter: Setter
) -> Iterator[Section]:
    for chapter in chapters:
        opening = setter.section(chapter.title, 1, "page")
        sections: list[Section] = []
        for part in chapter.parts:
            head = setter.section(part.title, 2) if sections else opening
            pieces, links = setter.prose(part.blocks), link_targets(part.blocks, ids)
            sections.append(replace(head, pieces=pieces, links=links, is_quiet=bool(sections)))
        yield from _in_even_columns(sections, setter)


def _in_even_columns(sections: list[Section], setter: Setter) -> list[Section]:
    """Prose that would leave half its page blank is parted between the two columns."""
    cuts: list[tuple[float, int, int]] = []
    height = 0.0
    for place, section in enumerate(sections):
        height += HEADING_HEIGHT * bool(place)
        for count, placed in enumerate(section.pieces, 1):
            height += setter.height([placed.piece])
            cuts += [] if placed.sticky else [(height, place, count)]
    is_short = SHORT < height <= setter.page.column_height
    later = [cut for cut in cuts[:-1] if cut[0] >= height * LEAST_FIRST_COLUMN]
    if setter.page.columns == 1 or not is_short or not later:
        return sections
    _, place, count = later[0]
    whole = sections[place]
    rest = Section(whole.page, start="column", pieces=whole.pieces[count:], links=whole.links)
    first = replace(whole, pieces=whole.pieces[:count])
    return [*sections[:place], first, rest, *sections[place + 1 :]]


def casting_rules(handout: Handout, start: Start, setter: Setter) -> list[Section]:
    system = handout.settings.system
    rules = rules_blocks(handout.settings) + (_chances() if system == "monstrous6" else ())
    reading = blocks_of(
        (READING[system] + READING["both"]).format(badge=badge_name(handout.settings.print))
    )
    return [
        replace(setter.section("Casting Rules", 1, start), pieces=setter.prose(rules)),
        replace(
            setter.section("Reading a Spell", 2, _beside(start, setter)),
            pieces=setter.prose(reading),
        ),
    ]


def terms(blocks: Blocks, start: Start, ids: Collection[str], setter: Setter) -> list[Section]:
    """A few follow the spells, whatever `start` says."""
    is_few = setter.height(setter.pieces(blocks)) <= setter.page.column_height / 2
    heading = replace(setter.section("Terms", 1, None if is_few else start), label=TERMS)
    section = replace(heading, pieces=setter.prose(blocks), links=link_targets(blocks, ids))
    return [section] if blocks else []


def with_contents(
    sections: list[Section], legend: Sequence[tuple[str, int]], setter: Setter
) -> list[Section]:
    sections = [
        replace(each, label=each.label or f"section {place}") for place, each in enumerate(sections)
    ]
    lines = tuple(
        setter.line(each.title, "", each.label, BOLD * (each.depth == 1), each.depth - 1)
        for each in sections
        if each.depth in (1, 2)
    )
    start: Start = "page" if sections[0].start == "page" else None  # or it shares its page
    contents = replace(setter.section("Contents", 1, start), label="_contents", lines=lines)
    return [
        contents,
        replace(setter.section("Emblems", 2, _beside(start, setter)), legend=tuple(legend)),
        *sections,
    ]


def _beside(start: Start, setter: Setter) -> Start:
    """For the second section of a part, which takes the other column if that is free."""
    return "column" if start == "page" and setter.page.columns > 1 else None


def _chances() -> Blocks:
    rolls = range(monstrous6.NATURAL_FAILURE + 1, monstrous6.NATURAL_SUCCESS + 1)
    rows = tuple(
        ((Run(str(roll)),), (Run(percent(monstrous6.roll_chance(0, roll))),)) for roll in rolls
    )
    header = ((Run("Need"),), (Run("Chance"),))
    return (*blocks_of(CHANCES), Table(header, rows, ("center", "center"), series=True))


def spell_lists(handout: Handout, views: Sequence[SpellView], setter: Setter) -> list[Section]:
    is_ars = handout.settings.system == "ars"
    notes = {
        view.id: view.level_label.replace(" ", NO_BREAK) if is_ars else view.category
        for view in views
    }
    lists = [
        [
            setter.section(capitalized(each.title), 2),
            *(_listed(group, notes, setter) for group in each.groups),
        ]
        for each in indexes.spell_lists(handout.spells, handout.settings, handout.caster)
    ]
    return (
        [setter.section("Spell Lists", 1, "page"), *_balanced(lists, setter.page)] if lists else []
    )


def index(handout: Handout, setter: Setter) -> list[Section]:
    letters = [[_listed(group, {}, setter)] for group in indexes.name_index(handout.spells)]
    return [setter.section("Index", 1, "page"), *_balanced(letters, setter.page)]


def _balanced(lists: list[list[Section]], page: Page) -> list[Section]:
    """Typst fills one column before the next, so lists that fit on a page are shared out here."""
    heights = [
        sum(HEADING_HEIGHT + page.list_size * page.line * _rows(each) for each in sections)
        for sections in lists
    ]
    for room in range(ceil(max(heights)), int(page.column_height - TITLE_HEIGHT), HEADING_HEIGHT):
        firsts: list[int] = []
        used = 0.0
        for place, height in enumerate(heights):
            if (used := used + height) > room:
                firsts, used = [*firsts, place], height
        if len(firsts) < page.columns:
            for place in firsts:
                lists[place][0] = replace(lists[place][0], start="column")
            break
    return list(chain.from_iterable(lists))


def _rows(section: Section) -> int:
    return sum(len(line.rows) for line in section.lines)


def _listed(group: indexes.Group, notes: Mapping[str, str], setter: Setter) -> Section:
    lines = []
    for entry in group.entries:
        note = notes.get(entry.spell.id, "")
        parts = (note * (len(note) <= LONGEST_NOTE), entry.note)
        lines.append(setter.line(entry.name, ", ".join(filter(None, parts)), entry.spell.id))
    heading = setter.section(group.title, 3) if group.title else Section(setter.page)
    return replace(heading, lines=tuple(lines))


def with_credits(sections: list[Section], handout: Handout, setter: Setter) -> list[Section]:
    """Short credits never have a page to themselves if they can stay with what comes before."""
    last, blocks = sections[-1], tuple(_credit_blocks(handout))
    if not blocks:
        return sections
    is_short = setter.height(setter.pieces(blocks)) <= SHORT
    is_after_lists = not (last.spells or last.pieces)
    start: Start = "page" if is_after_lists and not is_short else None
    pieces = kept_together(setter.prose(blocks)) if is_short else setter.prose(blocks)
    credits = replace(setter.section("Credits", 1, start), pieces=pieces)
    if is_after_lists:
        return [*sections, replace(credits, at_foot=is_short)]
    if last.spells:
        last = replace(last, spells=(*last.spells[:-1], last.spells[-1].with_what_follows()))
    else:
        last = replace(last, pieces=last.pieces[:-1] + kept_together(last.pieces[-1:], True))
    return [*sections[:-1], last, credits]


def _credit_blocks(handout: Handout) -> Iterator[Block]:
    for credit in indexes.credits(handout.spells):
        count = Run(f"{credit.spells:,} spell{'s' * (credit.spells != 1)}", italic=True)
        yield Heading((Run(f"{printable(credit.source or 'Other spells')} "), count))
        yield from (Paragraph((Run(printable(notice)),)) for notice in credit.notices)
