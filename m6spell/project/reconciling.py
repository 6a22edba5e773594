"""Bringing together two edits of one text: `mine` and `theirs`, both made from `base`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from m6spell.model.diagnostics import M6SpellError, error, quoted
from m6spell.model.grimoire import name_key
from m6spell.project.pairing import by_key
from m6spell.project.passages import Passage, passages

LINES = re.compile(r"[^\n]*\n|[^\n]+")
WORDS = re.compile(r'"[^"\n]*"|\w+|.', re.DOTALL)
SOURCE_LINE = re.compile(r"^[^\S\n]*source[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
GAP = "\n\n"

Hunk = tuple[int, int, list[str]]  # a range of the base, and what takes its place


@dataclass(frozen=True, slots=True)
class Merged:
    text: str  # with mine wherever the two clash
    has_clash: bool = False
    own: list[str] = field(default_factory=list)  # the spells in it that `mine` holds
    theirs: list[str] = field(default_factory=list)  # their versions of the spells of `base`


def merged_parts(base: str, mine: str, theirs: str, parts: re.Pattern[str] = LINES) -> Merged:
    if theirs in (base, mine) or mine == base:
        return Merged(theirs if mine == base else mine)
    old = parts.findall(base)
    own, other = (list(_hunks(old, parts.findall(side))) for side in (mine, theirs))
    other = [hunk for hunk in other if hunk not in own]
    kept = [hunk for hunk in other if not any(_overlap(hunk, each) for each in own)]
    result: list[str] = []
    done = 0
    for start, end, new in sorted((*kept, *own), key=lambda hunk: hunk[:2]):
        result += (*old[done:start], *new)
        done = end
    return Merged("".join((*result, *old[done:])), len(kept) < len(other))


def _hunks(old: list[str], new: list[str]) -> Iterator[Hunk]:
    for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield start, end, new[first:last]


def _overlap(first: Hunk, second: Hunk) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def merged_spells(
    base: str, mine: str, theirs: str, *, is_part: bool = False, by_words: bool = False
) -> Merged:
    """Spell by spell. With `is_part`, `base` and `mine` are only some of the spells of `theirs`.

    Two edits of one spell clash, unless `by_words` and they are of different words.
    """
    olds, owns, others = map(passages, (base, mine, theirs))
    to_mine, to_theirs = _same(olds, owns), _same(olds, others)
    for place, at in to_theirs.items() if is_part else ():
        if olds[place] == olds[place].alone:  # comments that the editor never held just stay
            others[at] = others[at].alone
    left = [place for place in range(len(olds)) if place not in to_mine]
    new = sorted(set(range(len(owns))) - set(to_mine.values()))
    if len(left) == len(new) == 1:  # renamed
        to_mine[left[0]] = new[0]
    old_head, own_head, their_head = map(_head, (base, mine, theirs), (olds, owns, others))
    head = Merged(their_head) if is_part else merged_parts(old_head, own_head, their_head)
    texts = [each.text for each in owns]
    if is_part and texts and own_head != old_head:
        texts[0] = own_head + texts[0]

    has_clash = head.has_clash
    slots = [[each.text] for each in others]  # what stands in the place of each of theirs
    homes: dict[int, int] = {}  # the slots of mine
    dropped: set[int] = set()  # of mine, which they have deleted
    for place, old in enumerate(olds):
        own, other = to_mine.get(place), to_theirs.get(place)
        my_text = None if own is None else texts[own]
        their_text = None if other is None else others[other].text
        is_both = old.text not in (my_text, their_text) and my_text != their_text
        if other is not None:
            slots[other] = []
        if own is not None and other is not None:
            merged = _merged_words(old, replace(owns[own], text=texts[own]), others[other])
            is_both = is_both and (merged.has_clash or not by_words)
            texts[own], homes[own] = texts[own] if is_both else merged.text, other
        elif own is not None and my_text == old.text:
            dropped.add(own)
        has_clash = has_clash or is_both

    if _is_moved(to_mine):
        homes = dict(zip(sorted(homes), sorted(homes.values()), strict=True))
    theirs_alone = {slot[0]: place for place, slot in enumerate(slots) if slot}
    at = min(homes.values(), default=min(to_theirs.values(), default=len(slots)))
    slots.append([])
    for place, text in enumerate(texts):
        at = homes.get(place, theirs_alone.get(text, at))
        if place not in dropped and (place in homes or text not in theirs_alone):
            slots[at].append(text)
    return Merged(
        _joined(head.text, slots, others, theirs),
        has_clash,
        [text for place, text in enumerate(texts) if place not in dropped],
        [others[place].text for place in sorted(to_theirs.values())],
    )


def _merged_words(*versions: Passage) -> Merged:
    """The comments below a spell are merged apart, since deleting a neighbour moves them."""
    texts = [(each.alone.text, each.text.removeprefix(each.alone.text)) for each in versions]
    spell, below = (
        merged_parts(base, mine, theirs, WORDS) for base, mine, theirs in zip(*texts, strict=True)
    )
    return Merged(spell.text + below.text, spell.has_clash or below.has_clash)


def spell_key(passage: Passage) -> tuple[str, str]:
    """Two spells of one file that share this are one too many."""
    source = SOURCE_LINE.search(passage.text)
    return name_key(passage.name), name_key(source and source[1])


def refuse_twins(before: str, after: str) -> None:
    olds, news = (Counter(map(spell_key, passages(text))) for text in (before, after))
    for each in passages(after):
        if news[spell_key(each)] > max(1, olds[spell_key(each)]) and each.name:
            message = f"another spell is named {quoted(each.name)}, so this was not saved"
            raise M6SpellError(error("duplicate-spell", message, hint="choose another name"))


def _head(text: str, found: Sequence[Passage]) -> str:
    return text[: found[0].start] if found else text


def _same(old: Sequence[Passage], new: Sequence[Passage]) -> dict[int, int]:
    olds, news = dict(enumerate(old)), dict(enumerate(new))
    pairs = by_key(olds, news, {}, lambda passage: passage.text)
    return pairs | by_key(olds, news, pairs, spell_key)


def _is_moved(pairs: dict[int, int]) -> bool:
    order = [pairs[place] for place in sorted(pairs)]
    return order != sorted(order)


def _joined(head: str, slots: list[list[str]], others: Sequence[Passage], theirs: str) -> str:
    """Their spells keep the empty lines above them."""
    body = ""
    for place, slot in enumerate(slots):
        is_between = 0 < place < len(others)
        gap = theirs[others[place - 1].end : others[place].start] if is_between else GAP
        body += gap + GAP.join(slot) if slot else gap.rstrip()
    if not body:
        return head
    if head.strip() and not others:
        head = head.rstrip() + GAP
    return head + body.lstrip("\n") + (theirs[others[-1].end :] if others else "\n")
