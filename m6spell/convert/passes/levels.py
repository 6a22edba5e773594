"""A spell's level and Arts, the classes that have it, and the kinds of magic they imply."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from m6spell.convert.stat_block import StatBlock
from m6spell.convert.vocabulary.classes import MAGIC_OF_CLASS, class_named
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.settings import Settings
from m6spell.model.spell import Listing, Spell, Stat
from m6spell.rules.design import difficulty_of, level_of

ASSUMED_LEVEL = 1
ARS_LEVEL = "Ars level"
ARS_NUMBER = re.compile(r"[0-9]{1,4}(?![0-9])")
NO_LEVEL = f"The source gives no level, so it is {ASSUMED_LEVEL} for now. Choose its level."
TOO_HIGH = f"The source gives level {{}}, but the highest is {HIGHEST_LEVEL}. Choose its level."
UNKNOWN_CLASS = (
    "Nothing says what kind of magic a {} has, so the spell is {} for now. "
    "Add a magic line, or name the class under [convert] classes."
)
GENERAL_REVIEW = (
    f"A General spell can be learnt at any level, so it is {ASSUMED_LEVEL} for now. "
    "Choose its level, or add tiers."
)


def with_levels(
    spell: Spell,
    block: StatBlock,
    table: Mapping[str, str],
    settings: Settings,
    fallback: int | None,
) -> Spell:
    """`table` gives each class its kind of magic."""
    listed = [(_class_name(each.name), each.level) for each in block.classes]
    # A domain may have a spell earlier than any class does.
    known = [level for name, level in listed if level is not None and name in table]
    levels = known or [level for _, level in listed if level is not None]
    level = block.level
    if levels and (level is None or level in {each for _, each in listed}):
        level = min(levels)
    difficulty, reviews = None, []
    if number := ARS_NUMBER.match(block.ars_level or ""):
        level, difficulty = level_of(int(number[0])), difficulty_of(int(number[0]))
    if level is None:
        level = ASSUMED_LEVEL if fallback is None else fallback
        reviews += [GENERAL_REVIEW if block.ars_level else NO_LEVEL] if fallback is None else []
    if (highest := max([level, *(each or 0 for _, each in listed)])) > HIGHEST_LEVEL:
        reviews.append(TOO_HIGH.format(highest))
    own = block.level if block.level is not None else level
    listings = lowest_levels(
        Listing(name, own if each is None else each) for name, each in listed if name
    )
    kinds = {kind.casefold() for kind in settings.magic}
    magic = [Listing(table[each.name], each.level) for each in listings if each.name in table]
    if not magic and "cleric" in table:
        # A spell that only a domain grants is still a cleric's.
        domains = (each for each in listings if each.name.endswith(" domain"))
        magic = [Listing(table["cleric"], each.level) for each in domains]
    return replace(
        spell,
        level=max(0, min(level, HIGHEST_LEVEL)),
        difficulty=difficulty,
        classes=tuple(each for each in listings if each.name not in kinds),
        magic=lowest_levels(magic),
        review=(*spell.review, *reviews),
    )


def with_arts(spell: Spell, block: StatBlock) -> Spell:
    if not (block.ars_level or block.techniques or block.forms):
        return spell
    stats = [Stat(ARS_LEVEL, block.ars_level)] if block.ars_level else []
    if block.techniques and block.forms:
        every = (*stats, *spell.stats)
        return replace(spell, techniques=block.techniques, forms=block.forms, stats=every)
    if arts := " ".join(block.techniques + block.forms):
        missing = "Form" if block.techniques else "Technique"
        stats.append(Stat("Arts", arts))
        review = f"The source gives no {missing}. Add an arts line with {arts} and a {missing}."
        spell = replace(spell, review=(*spell.review, review))
    return replace(spell, stats=(*stats, *spell.stats))


def unknown_classes(spell: Spell, settings: Settings) -> list[str]:
    """Those that neither we nor the project's settings know."""
    table = _magic_table(settings)
    return [x.name for x in spell.classes if x.name not in table and not class_named(x.name)]


def with_doubt_of_kind(spell: Spell, settings: Settings) -> Spell:
    """A class that we do not know would make the spell the project's first kind, in silence.

    What the settings say of one such class does not settle another on the same spell.
    """
    if settings.system == "ars" or len(settings.magic) < 2:
        return spell
    names = {each.name for each in spell.classes}
    is_told = not names.isdisjoint(map(_class_name, settings.convert.classes))
    if spell.magic and (not is_told or any(map(class_named, names))):
        return spell
    if not (unknown := unknown_classes(spell, settings)):
        return spell
    kind = " and ".join(each.name for each in spell.magic) or next(iter(settings.magic))
    review = UNKNOWN_CLASS.format(" or ".join(unknown[:3]), kind)
    return replace(spell, review=(*spell.review, review))


def kinds_of_classes(blocks: Sequence[StatBlock], settings: Settings) -> dict[str, str]:
    """With each unknown class that shares spells with built-in classes of only one kind."""
    table = _magic_table(settings)
    company: dict[str, set[str]] = {}
    for listed in {tuple(each.name for each in block.classes) for block in blocks}:
        names = [_class_name(name) for name in listed]
        for name in names:
            if name not in table and not class_named(name) and " " not in name:
                company.setdefault(name, set()).update(x for x in names if x in table)
    # A class in the settings may be the only one of many that has been asked about so far.
    kinds = {
        name: {table[x] for x in others}
        for name, others in company.items()
        if any(map(class_named, others))
    }
    return {name: each.pop() for name, each in kinds.items() if len(each) == 1} | table


def lowest_levels(listings: Iterable[Listing]) -> tuple[Listing, ...]:
    """Each name once, at its lowest level."""
    levels: dict[str, int] = {}
    for each in listings:
        levels[each.name] = max(0, min(each.level, levels.get(each.name, HIGHEST_LEVEL)))
    return tuple(Listing(*pair) for pair in levels.items())


def _magic_table(settings: Settings) -> dict[str, str]:
    """Only kinds that the project has. Some books name the kind itself in place of a class."""
    kinds = {kind.casefold(): kind for kind in settings.magic}
    added = {_class_name(name): kind for name, kind in settings.convert.classes.items()}
    table = MAGIC_OF_CLASS | kinds | added
    return {
        name: kinds[kind.casefold()] for name, kind in table.items() if kind.casefold() in kinds
    }


def _class_name(written: str) -> str:
    """In a list of classes a comma would part the name, and a closing number would be a level."""
    name = " ".join(re.sub("[,;]", " ", written).casefold().split())
    return (
        class_named(name) or re.sub(r" (?=[0-9]+$)", "-", name) if name.strip("0123456789") else ""
    )
