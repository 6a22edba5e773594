"""What stands before and after the spells: contents, rules, spell lists, index and credits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from m6spell.output.pdf.book.page import Section, Setter
from m6spell.output.pdf.spans import BOLD
from m6spell.output.runs import blocks_of, capitalized, printable
from m6spell.output.selection import Handout
from m6spell.output.view import indexes
from m6spell.output.view.casting import percent
from m6spell.output.view.emblems import FALLBACK
from m6spell.output.view.rules import rules_blocks
from m6spell.output.view.spell import SpellView
from m6spell.prose import Block, Blocks, Heading, Paragraph, Run, Table, texts
from m6spell.rules import monstrous6

NO_BREAK = "\N{NO-BREAK SPACE}"
LONGEST_NOTE = 40  # characters of a school, beside a name in a spell list
HEADING_HEIGHT, TITLE_HEIGHT = 21, 50  # points, with the space around them
CHANCES = "**Your chance:** take attribute + skill from the difficulty for the roll you need."
READING = {
    "monstrous6": """
The number in the hexagon is the **difficulty** of the day’s first attempt. Add 1 for each attempt
that you have already made.
""",
    "ars": """
The number in the hexagon is the **difficulty** of both rolls. Arts in brackets count toward your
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
        ("the caster's name", capitalized(handout.caster.name) if handout.caster else ""),
        ("the casting rules", "".join(texts(rules_blocks(handout.settings)))),
        ("the credits", "".join(texts(tuple(_credit_blocks(handout))))),
    ]


def with_front_matter(
    chapters: list[Section], handout: Handout, legend: Sequence[tuple[str, int]], setter: Setter
) -> list[Section]:
    """Contents and the emblems in one column, and the rules in the other."""
    system = handout.settings.system
    rules = rules_blocks(handout.settings) + (_chances() if system == "monstrous6" else ())
    reading = blocks_of(READING[system] + READING["both"])
    sections = [
        replace(setter.section("Casting Rules", 1, "column"), pieces=setter.prose(rules)),
        replace(setter.section("Reading a Spell", 2), pieces=setter.prose(reading)),
        *chapters,
    ]
    sections = [replace(each, label=f"section {place}") for place, each in enumerate(sections)]
    lines = tuple(
        setter.line(each.title, "", each.label, BOLD * (each.depth == 1), each.depth - 1)
        for each in sections
        if each.depth in (1, 2)
    )
    contents = replace(setter.section("Contents", 1), label="section of contents", lines=lines)
    names = tuple(("Other" if name == FALLBACK else name.title(), style) for name, style in legend)
    return [contents, replace(setter.section("Emblems", 2), legend=names), *sections]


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
    if len(lists) <= setter.page.columns and all(map(_is_short, lists)):
        for sections in lists[1:]:
            sections[0] = replace(sections[0], start="column")
    return [setter.section("Spell Lists", 1, "page"), *chain.from_iterable(lists)]


def index(handout: Handout, setter: Setter) -> list[Section]:
    letters = (_listed(group, {}, setter) for group in indexes.name_index(handout.spells))
    return [setter.section("Index", 1, "page"), *letters]


def _is_short(sections: list[Section]) -> bool:
    rows = sum(len(line.rows) for each in sections for line in each.lines)
    page = sections[0].page
    height = rows * page.list_size * page.line + len(sections) * HEADING_HEIGHT
    return height <= page.column_height - TITLE_HEIGHT


def _listed(group: indexes.Group, notes: Mapping[str, str], setter: Setter) -> Section:
    lines = []
    for entry in group.entries:
        note = notes.get(entry.spell.id, "")
        parts = (note * (len(note) <= LONGEST_NOTE), entry.note)
        lines.append(setter.line(entry.name, ", ".join(filter(None, parts)), entry.spell.id))
    heading = setter.section(group.title, 3) if group.title else Section(setter.page)
    return replace(heading, lines=tuple(lines))


def credits(handout: Handout, setter: Setter) -> list[Section]:
    pieces = setter.prose(tuple(_credit_blocks(handout)))
    return [replace(setter.section("Credits", 1), pieces=pieces)] if pieces else []


def _credit_blocks(handout: Handout) -> Iterator[Block]:
    for credit in indexes.credits(handout.spells):
        count = Run(f"{credit.spells:,} spell{'s' * (credit.spells != 1)}", italic=True)
        yield Heading((Run(f"{printable(credit.source or 'Other spells')} "), count))
        yield from (Paragraph((Run(printable(notice)),)) for notice in credit.notices)
