"""The spellbook: columns of spells, with front and back matter unless there are only a few."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, islice

from m6spell.model.diagnostics import Outcome, quoted
from m6spell.model.grimoire import Grimoire
from m6spell.model.spell import Spell
from m6spell.output.pdf.book import front_and_back_pages
from m6spell.output.pdf.book.cover import cover
from m6spell.output.pdf.book.ornaments import badge_name, book_style
from m6spell.output.pdf.book.page import Page, Section, Setter
from m6spell.output.pdf.book.spells import PackedSpell, spell_entries
from m6spell.output.pdf.glyphs import missing_glyphs
from m6spell.output.pdf.typesetter import Packed, Typesetter
from m6spell.output.pdf.typst_memory import forgetting
from m6spell.output.pdf.widths import measured_widths
from m6spell.output.runs import printable
from m6spell.output.selection import Handout
from m6spell.output.view.build import EARLIER_ATTEMPTS
from m6spell.output.view.cache import forget_views, spell_views
from m6spell.output.view.cards import spell_card
from m6spell.output.view.casting import TERMS
from m6spell.output.view.contents import book_terms, chapters, spell_groups
from m6spell.output.view.emblems import FALLBACK
from m6spell.output.view.palette import Look, deck_look
from m6spell.output.view.spell import SpellView
from m6spell.prose import texts

HANDFUL = 12  # the most spells in a compact handout
UNINDEXED = 20  # spells; so few are found faster by turning the pages
LONG_CHAPTER = 20  # spells under one heading that earn it a new page
LISTS = ("magic", "class")  # asking for these asks for a whole book
OUR_MARKS = "’"  # in the book's own wording
BADGE_NOTES = {
    "monstrous6": f"the difficulty, {EARLIER_ATTEMPTS} today",
    "ars": "the difficulty of the casting and drain rolls",
}


def book_to_draw(handout: Handout) -> Outcome[Callable[[], bytes]]:
    """All is done but Typst's last run, which any thread may make.

    Raises M6SpellError for a font or a font folder that does not exist.
    """
    typesetter = Typesetter(handout.settings.print)
    data, printed = _book(handout, typesetter)
    kept = Packed.of(data) if handout.is_large else data
    if handout.is_large:
        forget_views()  # drawing the book is when a build needs the most memory

    def draw() -> bytes:
        with forgetting(is_large=handout.is_large):
            return typesetter.pdf("book.typ", kept)

    return Outcome(draw, missing_glyphs(typesetter, printed))


def _book(
    handout: Handout, typesetter: Typesetter
) -> tuple[dict[str, object], list[tuple[Spell | str, str]]]:
    """The data for book.typ, and whose words it holds."""
    settings = handout.settings
    book, grimoire, pages = settings.book, handout.grimoire, front_and_back_pages
    shown = spell_views(handout)
    groups = spell_groups(handout.spells, shown, book.order)
    views = [view for _, group in groups for view in group]
    before, after = chapters(book.before, grimoire), chapters(book.after, grimoire)
    terms = book_terms(handout)
    ids = {view.id for view in views} | ({TERMS} if terms else set())
    printed: list[tuple[Spell | str, str]] = [
        *zip(handout.spells, (spell_card(view).wording() for view in shown), strict=True),
        *((f"the chapter {quoted(each.title)}", each.wording()) for each in (*before, *after)),
        ("the terms", "".join(texts(terms))),
        *pages.wording(handout),
    ]
    widths = measured_widths("".join([OUR_MARKS, *(text for _, text in printed)]), typesetter)
    setter = Setter(Page.of(settings), widths)
    looks = dict.fromkeys([deck_look(settings), *(view.look for view in views)])
    styles = {look: place for place, look in enumerate(looks)}
    entries = spell_entries(views, settings.system, styles, ids, setter)

    legend = sorted(
        {_emblem_name(view.look, grimoire): styles[view.look] for view in views}.items()
    )
    is_handful = len(views) <= HANDFUL
    is_compact = is_handful and not (book.cover or before or after or book.lists in LISTS)
    if is_compact:
        sections = [*_compact(entries, setter.page), *pages.terms(terms, None, ids, setter)]
        sections = pages.with_credits(sections, handout, setter)
    else:
        narrow = replace(setter, page=setter.page.for_lists())
        is_beside_contents = setter.page.columns > 1 and not before
        sections = [
            *pages.chapter_sections(before, ids, setter),
            *pages.casting_rules(handout, "column" if is_beside_contents else "page", setter),
            *pages.spell_lists(handout, views, narrow),
            *_spells(groups, entries, setter),
            *pages.terms(terms, "page", ids, setter),
            *pages.chapter_sections(after, ids, setter),
            *(pages.index(handout, narrow) if len(views) > UNINDEXED else []),
        ]
        sections = pages.with_credits(sections, handout, setter)
        sections = pages.with_contents(sections, legend, setter)
    front = cover(handout, [style for _, style in legend], setter, is_compact)
    data = {
        "page": setter.page,
        "cover": front,
        "badge_note": f"In the {badge_name(settings.print)}: {BADGE_NOTES[settings.system]}",
        "styles": [book_style(look, settings.print, setter.page) for look in looks],
        "sections": sections,
    }
    return data, printed


def _emblem_name(look: Look, grimoire: Grimoire) -> str:
    own = grimoire.settings.print.emblems.items() if look.picture else ()
    names = (name for name, path in own if grimoire.pictures.of_setting(path) == look.picture)
    name = next(names, look.emblem)
    return "Other" if name in (FALLBACK, "default") else printable(name).title()


def _spells(
    groups: Sequence[tuple[str, list[SpellView]]], entries: Sequence[PackedSpell], setter: Setter
) -> list[Section]:
    sections, waiting = [setter.section("Spells", 1, "page")], iter(entries)
    for label, views in groups:
        spells = tuple(islice(waiting, len(views)))
        if not label:
            return [replace(sections[0], spells=spells)]
        apart = len(spells) >= LONG_CHAPTER and len(sections) > 1
        title = "Cantrips" if label == "Cantrip" else label
        sections.append(replace(setter.section(title, 2, "page" if apart else None), spells=spells))
    return sections


def _compact(entries: Sequence[PackedSpell], page: Page) -> list[Section]:
    """Typst fills one column before the next, so what fits on a page is shared out here."""
    ends = list(accumulate(entry.height for entry in entries))
    half = min(range(len(ends)), key=lambda last: abs(ends[last] - ends[-1] / 2))
    if 1 in (len(entries), page.columns) or ends[half] > page.column_height * 0.8:
        return [Section(page, spells=tuple(entries))]
    return [
        Section(page, spells=tuple(entries[: half + 1])),
        Section(page, start="column", spells=tuple(entries[half + 1 :])),
    ]
