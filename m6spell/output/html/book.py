"""book.html: the spells on one page, with search, filters and an odds panel."""

from hashlib import sha256

from m6spell.model.diagnostics import Outcome
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.output.html.book_entries import BookEntries, BookEntry
from m6spell.output.html.filters import filters
from m6spell.output.html.markup import Writer
from m6spell.output.html.odds import odds_panel
from m6spell.output.html.page import render_page
from m6spell.output.selection import Handout
from m6spell.output.view.build import level_label
from m6spell.output.view.cache import spell_views
from m6spell.output.view.casting import TERMS
from m6spell.output.view.contents import book_terms, chapters, spell_groups
from m6spell.output.view.indexes import credits, spell_lists
from m6spell.output.view.palette import deck_look
from m6spell.output.view.rules import rules_blocks

PHONE_EMS = 20  # the width of a table on a 375 px screen


def book_html(handout: Handout) -> Outcome[str]:
    """Raises M6SpellError for an unknown font, or a mistake in an author's template."""
    settings, spells = handout.settings, handout.spells
    maker = BookEntries(handout)
    views, book, grimoire = spell_views(handout), settings.book, handout.grimoire
    entries = list(map(maker.entry, spells, views))
    by_id = {entry.view.id: entry for entry in entries}
    panel = odds_panel(handout.caster, maker.castings, settings)
    offered, answers = filters(spells, [entry.view.level for entry in entries])
    look, terms = deck_look(settings), book_terms(handout)
    values = {
        "look": look,
        "entries": entries,
        "levels": [
            (_heading(label), [by_id[view.id] for view in group])
            for label, group in spell_groups(spells, views, book.order)
        ],
        "subtitle": settings.subtitle,
        "author": settings.author,
        "cover": grimoire.pictures.of_setting(book.cover),
        "before": chapters(book.before, grimoire),
        "after": chapters(book.after, grimoire),
        "page_size": settings.book_size,
        "lists": spell_lists(spells, settings, handout.caster),
        "rules": rules_blocks(settings),
        "terms": terms,
        "credits": credits(spells),
        "filters": offered,
        "panel": panel,
        "data": {
            "book": _fingerprint(handout, handout.caster),
            "player": _fingerprint(handout, handout.caster and handout.caster.name),
            "hasCaster": handout.caster is not None,
            "system": settings.system,
            "tables": panel.tables,
            "castings": list(maker.castings),
            "amounts": maker.tables.tables,
            "results": maker.results.tables,
            "answers": {spell.id: each for spell, each in zip(spells, answers, strict=True)},
            "otherLevels": _other_levels(entries),
            "headings": _level_headings(handout) if book.order == "level" else [],
        },
    }
    targets = {spell.id for spell in spells} | ({TERMS} if terms else set())
    writer = Writer(PHONE_EMS, targets, maker.amounts)
    looks = [look, *(entry.view.look for entry in entries)]
    return render_page("book", handout, writer, looks, values)


def _heading(label: str) -> str:
    return "Cantrips" if label == "Cantrip" else label or "Spells"


def _level_headings(handout: Handout) -> list[str]:
    levels = range(HIGHEST_LEVEL + 1)
    return [_heading(level_label(level, handout.settings.system)) for level in levels]


def _other_levels(entries: list[BookEntry]) -> dict[str, dict[int, tuple[str, int]]]:
    """By spell and level: who has it at that level, and the number of that casting."""
    return {
        entry.view.id: {
            each.level: (each.names, each.difficulty.casting) for each in entry.other_levels
        }
        for entry in entries
        if entry.other_levels
    }


def _fingerprint(handout: Handout, caster: object) -> str:
    """Tells books apart in a browser's memory: by title and caster, or else by their spells."""
    settings = handout.settings
    ids = [] if settings.title or caster else sorted(spell.id for spell in handout.spells)
    return sha256(repr((settings.title, settings.system, caster, ids)).encode()).hexdigest()[:16]
