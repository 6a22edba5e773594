"""Telling which spell, or which paragraph, is another version of which."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, product
from typing import TypeVar

from m6spell.model.grimoire import name_key
from m6spell.model.spell import TEXT_FIELDS, Spell

LEAST_LIKENESS = 0.4  # the share of their words that two versions have in common
SURE = 0.6  # the share that tells of one spell, even where all else speaks of two
STATS = ("level", *TEXT_FIELDS)
LEAST_DISAGREEMENTS = 3  # among the stats of two spells that are not one
MOST_SHARERS = 100  # of a phrase that helps to tell spells apart
MOST_COMPARED = 2_500  # pairs of paragraphs

T = TypeVar("T")
Spells = Mapping[int, Spell]  # some of a sequence, by their places in it
Pairs = dict[int, int]  # from a place in the older sequence to one in the newer


def own_copies(
    old: Spells, mine: Spells, *, sure: Collection[int] = (), gone: Collection[int] = ()
) -> Pairs:
    """Which of an author's spells each of `old` has become, by its text before its name.

    Those in `sure` are known to have their names still, and those in `gone` to have been deleted.
    """
    pairs = by_key(old, mine, {}, lambda spell: (name_and_book(spell), *_content(spell)))
    pairs |= by_key(old, mine, pairs, lambda spell: (name_key(spell.name), *_content(spell)))
    named = same_names(*_unpaired(old, mine, pairs))
    olds, mines = _unpaired(old, mine, pairs)
    holders = {own: place for place, own in named.items()}
    scored = _alike({place: olds[place] for place in olds if place not in gone}, mines)
    best = {second: (text, lines) for text, lines, _, second in reversed(scored)}
    for own, place in holders.items():
        score = _score(old[place], mine[own])
        is_borne_out = place in sure or score[0] >= (SURE if place in gone else LEAST_LIKENESS)
        if is_borne_out and score >= best.get(own, score):
            pairs[place] = own
    taken = set(pairs.values())
    for *_, place, own in scored:
        if place not in pairs and own not in taken:
            pairs[place] = own
            taken.add(own)
    # An author may have written the whole text anew.
    return pairs | {
        place: own
        for place, own in named.items()
        if place not in pairs and own not in taken and place not in gone
        if place in sure or have_same_stats(old[place], mine[own])
    }


def same_names(old: Spells, new: Spells, paired: Pairs | None = None) -> Pairs:
    """By name and source; then by name, since the author may have changed the source."""
    pairs = by_key(old, new, paired or {}, name_and_book)
    return pairs | by_key(old, new, pairs | (paired or {}), lambda spell: name_key(spell.name))


def likeness(first: Spell, second: Spell) -> float:
    """Of their texts, from 0 to 1. With no text, their other lines have to speak for them."""
    return _score(first, second)[0 if first.text or second.text else 1]


def have_same_stats(first: Spell, second: Spell) -> bool:
    """Most of those that either states."""
    stated = [one == other for one, other in _stats(first, second) if (one, other) != (None, None)]
    return 2 * sum(stated) > len(stated)


def are_unrelated(first: Spell, second: Spell) -> bool:
    """Of namesakes in two copies of one book, whose corrections may be large."""
    return have_other_stats(first, second) and likeness(first, second) < LEAST_LIKENESS


def have_other_stats(first: Spell, second: Spell) -> bool:
    """More of them than a correction is likely to change."""
    restated = sum(one != other for one, other in _stats(first, second) if None not in (one, other))
    return restated >= LEAST_DISAGREEMENTS


def shared_phrases(first: Spell, second: Spell) -> set[Hashable]:
    return _phrases(first) & _phrases(second)


def _stats(first: Spell, second: Spell) -> list[tuple[object, object]]:
    ones, others = ({each.name for each in spell.classes} or None for spell in (first, second))
    return [(ones, others), *((getattr(first, name), getattr(second, name)) for name in STATS)]


def _alike(old: Spells, new: Spells) -> list[tuple[float, float, int, int]]:
    """Pairs with like texts, the likest first. Other lines settle a tie."""
    phrases = {place: _phrases(spell) for place, spell in old.items()} if new else {}
    holders = defaultdict(list)
    for place, own in phrases.items():
        for phrase in own:
            holders[phrase].append(place)
    found = []
    for second, spell in new.items() if old else ():
        own = _phrases(spell)
        telling = (holders[phrase] for phrase in own if len(holders[phrase]) <= MOST_SHARERS)
        for first, _ in Counter(place for places in telling for place in places).most_common(10):
            if (text := _likeness(phrases[first], own)) >= LEAST_LIKENESS:
                found.append((text, _likeness(_lines(old[first]), _lines(spell)), first, second))
    return sorted(found, key=lambda each: (-each[0], -each[1], *each[2:]))


def _score(first: Spell, second: Spell) -> tuple[float, float]:
    return _likeness(_phrases(first), _phrases(second)), _likeness(_lines(first), _lines(second))


def _content(spell: Spell) -> tuple[Hashable, ...]:
    return spell.text, spell.level, spell.effects


def _unpaired(old: Spells, new: Spells, pairs: Pairs) -> tuple[Spells, Spells]:
    taken = set(pairs.values())
    return (
        {place: spell for place, spell in old.items() if place not in pairs},
        {place: spell for place, spell in new.items() if place not in taken},
    )


def same_paragraphs(old: Sequence[str], new: Sequence[str]) -> Pairs:
    """In order: those that are equal, then those most alike, then those in each other's place."""
    words = [[set(text.split()) for text in side] for side in (old, new)]

    def changed(firsts: range, seconds: range) -> Iterator[tuple[int, int]]:
        pairs = product(firsts, seconds) if len(firsts) * len(seconds) <= MOST_COMPARED else ()
        scored = ((_likeness(words[0][a], words[1][b]), a, b) for a, b in pairs)
        share, first, second = max(scored, key=lambda each: each[0], default=(0, 0, 0))
        if share < LEAST_LIKENESS:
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


def by_key(
    old: Mapping[int, T], new: Mapping[int, T], paired: Pairs, key: Callable[[T], Hashable]
) -> Pairs:
    """Namesakes are paired in their order."""
    taken = set(paired.values())
    waiting = defaultdict(list)
    for place in sorted(new, reverse=True):
        if place not in taken:
            waiting[key(new[place])].append(place)
    free = (place for place in old if place not in paired)
    return {place: places.pop() for place in free if (places := waiting[key(old[place])])}


def name_and_book(spell: Spell) -> tuple[str, str]:
    return name_key(spell.name), name_key(spell.source)


def _phrases(spell: Spell) -> set[Hashable]:
    return set(pairwise(["", *re.findall(r"\w+", spell.text.casefold())]))


def _lines(spell: Spell) -> set[Hashable]:
    return {spell.level, *spell.classes, *spell.effects, *spell.templates()}


def _likeness(first: set[Hashable] | set[str], second: set[Hashable] | set[str]) -> float:
    return len(first & second) / max(1, len(first | second))
