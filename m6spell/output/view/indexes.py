"""Ways into a book of spells: lists by kind of magic or by Art, an index of names, and credits."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import Caster
from m6spell.model.grimoire import name_key
from m6spell.model.settings import Settings
from m6spell.model.spell import Listing, Spell
from m6spell.rules.casters import spell_level

NO_ARTS = "Without Arts"
NO_CLASS = "Other Spells"
NO_LETTER = "#"


@dataclass(frozen=True, slots=True)
class IndexEntry:
    spell: Spell  # where the entry leads
    name: str
    note: str = ""  # whose tier it is, or which book's, where the name alone does not say


@dataclass(frozen=True, slots=True)
class Group:
    title: str  # "Level 2", "Ignem" or a letter; empty where a list has no parts
    entries: tuple[IndexEntry, ...]


@dataclass(frozen=True, slots=True)
class SpellList:
    title: str  # "Arcane" or "Creo"
    groups: tuple[Group, ...]


@dataclass(frozen=True, slots=True)
class Credit:
    source: str | None
    spells: int
    notices: tuple[str, ...]


def alphabetical(name: str) -> str:
    """A sort key that ignores case, accents and opening punctuation."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    start = next((place for place, each in enumerate(bare) if each.isalnum()), 0)
    return bare[start:]


def initial(name: str) -> str:
    first = alphabetical(name)[:1]
    return first.upper() if first.isalpha() else NO_LETTER


def name_order(spell: Spell) -> tuple[bool, str, str]:
    return (*_place(spell.name), spell.id)


def by_name(spells: Iterable[Spell]) -> list[Spell]:
    return sorted(spells, key=name_order)


def spell_lists(
    spells: Sequence[Spell], settings: Settings, caster: Caster | None = None
) -> tuple[SpellList, ...]:
    """By class or kind of magic, and level. Under Ars, kinds are primary Techniques and Forms.

    A spell is listed under each of its kinds, at the level it has there or has for the caster.
    """
    entries = _entries(spells)
    by_class = settings.book.lists == "class"
    if settings.book.lists == "none":
        return ()
    if settings.system == "ars" and not by_class:
        return _by_arts(sorted(entries, key=lambda entry: entry.spell.level))
    classes = sorted({each.name for spell in spells for each in spell.classes}, key=name_key)
    titles = {name_key(kind): kind for kind in (classes if by_class else settings.magic)}
    kinds: dict[str, dict[int, list[IndexEntry]]] = {key: {} for key in titles}
    for entry in entries:
        own = entry.spell.classes or (Listing(NO_CLASS, entry.spell.level),)
        for listing in own if by_class else entry.spell.magic:
            key = name_key(listing.name)
            titles.setdefault(key, listing.name)
            level = spell_level(entry.spell, caster, settings) if caster else listing.level
            kinds.setdefault(key, {}).setdefault(level, []).append(entry)
    return tuple(
        SpellList(
            titles[key],
            tuple(Group(f"Level {each}", tuple(levels[each])) for each in sorted(levels)),
        )
        for key, levels in kinds.items()
        if levels
    )


def name_index(spells: Sequence[Spell]) -> tuple[Group, ...]:
    """Every spell, tier and reversed form, under its first letter."""
    entries = _entries(spells)
    for spell in spells:
        entries += [
            IndexEntry(spell, variant.name, spell.name)
            for variant in spell.variants
            if name_key(variant.name) != name_key(spell.name)
        ]
    entries.sort(key=lambda entry: (*_place(entry.name), entry.note))
    return tuple(
        Group(letter, tuple(group))
        for letter, group in groupby(entries, lambda entry: initial(entry.name))
    )


def credits(spells: Sequence[Spell]) -> tuple[Credit, ...]:
    """Each source with its credit lines, said once. Spells with neither need no entry."""
    counts = Counter(spell.source for spell in spells)
    notices: dict[str | None, dict[str, None]] = {source: {} for source in counts}
    for spell in spells:
        for form in (spell, *spell.variants):
            if form.credit:
                notices[spell.source][form.credit] = None
    return tuple(
        Credit(source, counts[source], tuple(notices[source]))
        for source in sorted(counts, key=lambda source: alphabetical(source or ""))
        if source or notices[source]
    )


def _place(name: str) -> tuple[bool, str]:
    """Names that start with no letter come first, so that they form one group."""
    return initial(name) != NO_LETTER, alphabetical(name)


def _entries(spells: Sequence[Spell]) -> list[IndexEntry]:
    named = Counter(name_key(spell.name) for spell in spells)
    return [
        IndexEntry(
            spell, spell.name, (spell.source or "") if named[name_key(spell.name)] > 1 else ""
        )
        for spell in by_name(spells)
    ]


def _by_arts(entries: Sequence[IndexEntry]) -> tuple[SpellList, ...]:
    filed: dict[tuple[str, ...], list[IndexEntry]] = {}
    for entry in entries:
        filed.setdefault(entry.spell.techniques[:1] + entry.spell.forms[:1], []).append(entry)
    lists = [
        SpellList(
            technique,
            tuple(
                Group(form, tuple(filed[technique, form]))
                for form in FORMS
                if (technique, form) in filed
            ),
        )
        for technique in TECHNIQUES
    ]
    if () in filed:
        lists.append(SpellList(NO_ARTS, (Group("", tuple(filed[()])),)))
    return tuple(each for each in lists if each.groups)
