"""Finding spells by their words, as the web book's search.js does."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from m6spell.output.view.cards import spell_card
from m6spell.output.view.spell import SpellView

T = TypeVar("T")
# Letters that Unicode does not take apart into a plain one and an accent.
PLAIN = str.maketrans(
    dict(zip("ßæœøłđıς−–", "ss ae oe o l d i σ - -".split(), strict=True))
    | dict.fromkeys("\N{SOFT HYPHEN}'’")
)
TERM = re.compile(r'["“„]([^"“”]*)|([^\s"“”„,]+)')  # a phrase in quotes, or a word


@dataclass(frozen=True, slots=True)
class Findable(Generic[T]):
    """Folded once, for those who search again and again."""

    item: T
    name: str
    words: str

    @classmethod
    def of(cls, item: T, name: str, words: Iterable[str]) -> "Findable[T]":
        return cls(item, _folded(name), _folded(" ".join(words)))


def search(views: Iterable[SpellView], query: str) -> list[SpellView]:
    wording = ((view, (spell_card(view).wording(), *view.tags)) for view in views)
    return found((Findable.of(view, view.name, words) for view, words in wording), query)


def found(findables: Iterable[Findable[T]], query: str) -> list[T]:
    """Those with all of the words, anywhere in the name or else at the start of a word.

    Matches by name come first, the closest on top. The others keep their order.
    """
    terms = [term for each in TERM.findall(_folded(query)) if (term := "".join(each).strip())]

    def matches(each: Findable[T]) -> bool:
        return all(term in each.name or _starts_a_word(term, each.words) for term in terms)

    def rank(each: Findable[T]) -> int:
        name, whole = each.name, " ".join(terms)
        starts, holds = (_starts_a_word(term, name) for term in terms), (t in name for t in terms)
        return [name == whole, name.startswith(whole), all(starts), all(holds), True].index(True)

    return [each.item for each in sorted(filter(matches, findables), key=rank)]


def _folded(text: str) -> str:
    def plain(foreign: re.Match[str]) -> str:
        return "".join(each for each in foreign[0] if not unicodedata.combining(each)).translate(
            PLAIN
        )

    return re.sub("['\x80-\U0010ffff]+", plain, unicodedata.normalize("NFKD", text).lower())


def _starts_a_word(term: str, text: str) -> bool:
    """So that "ice" does not find "twice". Scripts with no letter case have no word starts."""
    at = text.find(term)
    while at > 0 and text[at - 1].islower() and term[0].islower():
        at = text.find(term, at + 1)
    return at >= 0
