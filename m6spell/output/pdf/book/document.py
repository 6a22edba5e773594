"""The spellbook: two columns of spells, with front and back matter unless there are only a few."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from m6spell.model.diagnostics import Outcome
from m6spell.model.spell import Spell
from m6spell.output.pdf.book import front_and_back_pages
from m6spell.output.pdf.book.cover import cover
from m6spell.output.pdf.book.ornaments import book_style
from m6spell.output.pdf.book.page import Page, Section, Setter
from m6spell.output.pdf.book.spells import TypesetSpell, spell_entries
from m6spell.output.pdf.book.typst_memory import forgetful
from m6spell.output.pdf.glyphs import missing_glyphs
from m6spell.output.pdf.typesetter import Typesetter
from m6spell.output.pdf.widths import measured_widths
from m6spell.output.selection import Handout
from m6spell.output.view import indexes
from m6spell.output.view.build import EARLIER_ATTEMPTS, spell_view
from m6spell.output.view.cards import spell_card
from m6spell.output.view.palette import deck_look
from m6spell.output.view.spell import SpellView

HANDFUL = 12  # the most spells in a compact handout
LONG_CHAPTER = 20  # spells of one level that earn it a new page
OUR_MARKS = "’\N{NO-BREAK SPACE}"  # in the book's own wording
BADGE_NOTES = {
    "monstrous6": f"In the hexagon: the difficulty, {EARLIER_ATTEMPTS} today",
    "ars": "In the hexagon: the difficulty of the casting and drain rolls",
}


def book_pdf(handout: Handout) -> Outcome[bytes]:
    """Raises M6SpellError for a font or a font folder that does not exist."""
    typesetter = Typesetter(handout.settings.print)
    data, printed = _book(handout, typesetter)
    with forgetful():
        document = typesetter.pdf("book.typ", data)
    return Outcome(document, missing_glyphs(typesetter, printed))


def _book(
    handout: Handout, typesetter: Typesetter
) -> tuple[dict[str, object], list[tuple[Spell | str, str]]]:
    """The data for book.typ, and whose words it holds."""
    settings = handout.settings
    shown = [
        (spell, spell_view(spell, handout.grimoire, handout.caster))
        for spell in indexes.by_name(handout.spells)
    ]
    views = sorted((view for _, view in shown), key=lambda view: view.level)
    printed: list[tuple[Spell | str, str]] = [
        *((spell, spell_card(view).wording()) for spell, view in shown),
        *front_and_back_pages.wording(handout),
    ]
    widths = measured_widths("".join([OUR_MARKS, *(text for _, text in printed)]), typesetter)
    setter = Setter(Page.of(settings.print.paper), widths)
    looks = dict.fromkeys([deck_look(settings), *(view.look for view in views)])
    styles = {look: place for place, look in enumerate(looks)}
    entries = spell_entries(views, settings.system, styles, setter)

    legend = tuple(sorted({view.look.emblem: styles[view.look] for view in views}.items()))
    is_compact = len(views) <= HANDFUL
    if is_compact:
        sections = [*_compact(entries, setter.page), *front_and_back_pages.credits(handout, setter)]
    else:
        narrow = replace(setter, page=setter.page.for_lists())
        chapters = [
            *front_and_back_pages.spell_lists(handout, views, narrow),
            *_chapters(views, entries, setter),
            *front_and_back_pages.index(handout, narrow),
            *front_and_back_pages.credits(handout, narrow),
        ]
        sections = front_and_back_pages.with_front_matter(chapters, handout, legend, setter)
    front = cover(handout, [style for _, style in legend], setter, is_compact)
    data = {
        "page": setter.page,
        "cover": front,
        "badge_note": BADGE_NOTES[settings.system],
        "styles": [
            book_style(look, settings.print.theme, setter.page.column_width) for look in looks
        ],
        "sections": sections,
    }
    return data, printed


def _chapters(
    views: Sequence[SpellView], entries: Sequence[TypesetSpell], setter: Setter
) -> list[Section]:
    sections = [setter.section("Spells", 1, "page")]
    for label, pairs in groupby(zip(views, entries, strict=True), lambda pair: pair[0].level_label):
        spells = tuple(entry for _, entry in pairs)
        apart = len(spells) >= LONG_CHAPTER and len(sections) > 1
        title = "Cantrips" if label == "Cantrip" else label
        sections.append(replace(setter.section(title, 2, "page" if apart else None), spells=spells))
    return sections


def _compact(entries: Sequence[TypesetSpell], page: Page) -> list[Section]:
    """Typst fills one column before the next, so what fits on a page is shared out here."""
    ends = list(accumulate(entry.height for entry in entries))
    half = min(range(len(ends)), key=lambda last: abs(ends[last] - ends[-1] / 2))
    if len(entries) == 1 or ends[half] > page.column_height * 0.8:
        return [Section(page, spells=tuple(entries))]
    return [
        Section(page, spells=tuple(entries[: half + 1])),
        Section(page, start="column", spells=tuple(entries[half + 1 :])),
    ]
