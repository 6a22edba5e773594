"""Telling which recorded book a newly converted one is. A title is only a hint."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from m6spell.model.grimoire import name_key
from m6spell.model.spell import Spell
from m6spell.project.baseline import Book
from m6spell.project.pairing import LEAST_LIKENESS, SURE, have_other_stats, likeness, shared_phrases

PASTED_TITLE = "pasted spells"  # as the converter calls what has no file name, and no heading
LEAST_PHRASES = 20  # fewer may be only stock words: "the target gains a +1 bonus to"


def books_in(spells: Sequence[Spell]) -> list[list[int]]:
    """The places of each book's spells. Those that were pasted need have nothing in common."""
    books = defaultdict(list)
    for place, spell in enumerate(spells):
        books[place if spell.source == PASTED_TITLE else name_key(spell.source)].append(place)
    return list(books.values())


def recorded_titles(
    old: Sequence[Spell],
    records: Mapping[str, Book],
    new: Sequence[Spell],
    books: Mapping[str, Book],
) -> dict[int, str]:
    """By place in `new`, the title of the book in `old` that the spell's own book is a copy of."""
    by_name = defaultdict(list)
    for spell in old:
        by_name[name_key(spell.name)].append(spell)
    claims = []
    for places in books_in(new):
        title = new[places[0]].source or ""
        book = books.get(title, Book())
        namesakes = defaultdict(list)
        for spell in (new[place] for place in places):
            for other in by_name[name_key(spell.name)]:
                namesakes[other.source or ""].append((other, spell))
        for other_title in dict.fromkeys((*namesakes, *records)):
            record, pairs = records.get(other_title, Book()), namesakes[other_title]
            is_namesake = bool(_titles(title, book) & _titles(other_title, record))
            is_same_file = title != PASTED_TITLE and bool({*book.inputs} & {*record.inputs})
            # Other pages of one file may have other spells of the same names.
            if is_same_file and (not pairs or book.flags.get("pages") == record.flags.get("pages")):
                claims.append((len(places) + 1, True, other_title, places))
            elif weight := _borne_out(pairs, len(places), is_namesake or is_same_file):
                claims.append((weight, is_namesake, other_title, places))
    found: dict[int, str] = {}
    taken: set[tuple[str, str]] = set()
    for *_, title, places in sorted(claims, key=lambda claim: claim[:2], reverse=True):
        names = {(title, name_key(new[place].name)) for place in places}
        if places[0] not in found and not names & taken:
            found |= dict.fromkeys(places, title)
            taken |= names
    return found


def _titles(title: str, book: Book) -> set[str]:
    return {*map(name_key, (title, *book.titles))} - {PASTED_TITLE}


def _borne_out(namesakes: Sequence[tuple[Spell, Spell]], size: int, has_same_title: bool) -> int:
    """How many spells show two books to be one, if enough do.

    Under one title, half of those that share a name must be alike. Under two, most of the newer
    book must be in the older, nearly word for word: games borrow each other's spells. Where
    the two have little text in common, a spell's stats must agree as well.
    """
    is_scant = len(set().union(*(shared_phrases(*pair) for pair in namesakes))) < LEAST_PHRASES
    shares = [0 if is_scant and have_other_stats(*pair) else likeness(*pair) for pair in namesakes]
    if has_same_title:
        alike = sum(share >= LEAST_LIKENESS for share in shares)
        return alike if 2 * alike >= len(shares) else 0
    if is_scant and 1 not in shares:
        return 0
    alike = sum(share >= SURE for share in shares)
    return alike if 2 * alike > size else 0


def free_title(spells: Sequence[Spell], others: Iterable[tuple[str, str]]) -> str | None:
    """For a book that is none of the others, whose names and titles come as keys."""
    names = {name_key(spell.name) for spell in spells}
    clashes = {title for name, title in others if name in names}
    title = spells[0].source
    numbered = (f"{title or 'Another book'} ({number})" for number in count(2))
    if name_key(title) not in clashes:
        return title
    return next(each for each in numbered if name_key(each) not in clashes)
