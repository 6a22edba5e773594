"""Telling which spell, or which paragraph, is another version of which."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise, product

from m6spell.model.grimoire import name_key
from m6spell.model.spell import Spell

LEAST_LIKENESS = 0.4  # the share of their words that two versions have in common
MOST_SHARERS = 100  # of a phrase that helps to tell spells apart
MOST_COMPARED = 2_500  # pairs of paragraphs

Spells = Mapping[int, Spell]  # some of a sequence, by their places in it
Pairs = dict[int, int]  # from a place in the older sequence to one in the newer


def same_spells(old: Spells, new: Spells) -> Pairs:
    """By name and source; then by name, since the author may have changed the source."""
    pairs = _by_key(old, new, {}, _name_and_book)
    return pairs | _by_key(old, new, pairs, lambda spell: name_key(spell.name))


def same_conversions(old: Sequence[Spell], new: Sequence[Spell]) -> Pairs:
    """By name and book. A book under a new title is known by its spells' names."""
    olds, news = _names_by_book(old), _names_by_book(new)
    books = {book: book for book in news}
    for book in news.keys() - olds.keys():
        shares = (
            (len(names & news[book]) / min(len(names), len(news[book])), other)
            for other, names in olds.items()
            if other not in news
        )
        share, other = max(shares, default=(0, book))
        books[book] = other if share > 0.5 else book
    retitled = [replace(spell, source=books[name_key(spell.source)]) for spell in new]
    return _by_key(dict(enumerate(old)), dict(enumerate(retitled)), {}, _name_and_book)


def renamed_spells(old: Spells, new: Spells) -> Pairs:
    """Those whose texts are most alike. Other lines settle a tie."""
    phrases = {place: _phrases(spell) for place, spell in old.items()}
    holders = defaultdict(list)
    for place, own in phrases.items():
        for phrase in own:
            holders[phrase].append(place)
    likenesses = []
    for second, spell in new.items():
        own = _phrases(spell)
        telling = (holders[phrase] for phrase in own if len(holders[phrase]) <= MOST_SHARERS)
        for first, _ in Counter(place for places in telling for place in places).most_common(10):
            if (likeness := _likeness(phrases[first], own)) >= LEAST_LIKENESS:
                lines = _likeness(_lines(old[first]), _lines(spell))
                likenesses.append((-likeness, -lines, first, second))
    pairs: Pairs = {}
    taken = set()
    for *_, first, second in sorted(likenesses):
        if first not in pairs and second not in taken:
            pairs[first] = second
            taken.add(second)
    return pairs


def same_paragraphs(old: Sequence[str], new: Sequence[str]) -> Pairs:
    """In order: those that are equal, then those most alike, then those in each other's place."""
    words = [[set(text.split()) for text in side] for side in (old, new)]

    def changed(firsts: range, seconds: range) -> Iterator[tuple[int, int]]:
        pairs = product(firsts, seconds) if len(firsts) * len(seconds) <= MOST_COMPARED else ()
        scored = ((_likeness(words[0][a], words[1][b]), a, b) for a, b in pairs)
        likeness, first, second = max(scored, key=lambda each: each[0], default=(0, 0, 0))
        if likeness < LEAST_LIKENESS:
            yield from zip(firsts, seconds, strict=False)
            return
        yield from changed(range(firsts.start, first), range(seconds.start, second))
        yield first, second
        yield from changed(range(first + 1, firsts.stop), range(second + 1, seconds.stop))

    pairs: Pairs = {}
    for kind, *ends in SequenceMatcher(None, old, new).get_opcodes():
        firsts, seconds = range(*ends[:2]), range(*ends[2:])
        pairs.update(
            zip(firsts, seconds, strict=True) if kind == "equal" else changed(firsts, seconds)
        )
    return pairs


def _by_key(old: Spells, new: Spells, paired: Pairs, key: Callable[[Spell], Hashable]) -> Pairs:
    """Namesakes are paired in their order."""
    taken = set(paired.values())
    waiting = defaultdict(list)
    for place in sorted(new, reverse=True):
        if place not in taken:
            waiting[key(new[place])].append(place)
    free = (place for place in old if place not in paired)
    return {place: places.pop() for place in free if (places := waiting[key(old[place])])}


def _name_and_book(spell: Spell) -> Hashable:
    return name_key(spell.name), name_key(spell.source)


def _names_by_book(spells: Sequence[Spell]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for spell in spells:
        names.setdefault(name_key(spell.source), set()).add(name_key(spell.name))
    return names


def _phrases(spell: Spell) -> set[Hashable]:
    return set(pairwise(["", *re.findall(r"\w+", spell.text.casefold())]))


def _lines(spell: Spell) -> set[Hashable]:
    return {spell.level, *spell.classes, *spell.effects, *spell.templates()}


def _likeness(first: set[Hashable] | set[str], second: set[Hashable] | set[str]) -> float:
    return len(first & second) / max(1, len(first | second))
