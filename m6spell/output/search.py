"""Finding spells by their words, as the web book's search.js does."""

import re
import unicodedata
from collections.abc import Iterable

from m6spell.output.view.cards import spell_card
from m6spell.output.view.spell import SpellView

# Letters that Unicode does not take apart into a plain one and an accent.
PLAIN = str.maketrans(
    dict(zip("ßæœøłđıς−–", "ss ae oe o l d i σ - -".split(), strict=True))
    | dict.fromkeys("\N{SOFT HYPHEN}'’")
)
TERM = re.compile(r'["“„]([^"“”]*)|([^\s"“”„,]+)')  # a phrase in quotes, or a word


def search(views: Iterable[SpellView], query: str) -> list[SpellView]:
    """Those with all of the words, anywhere in the name or else at the start of a word.

    Matches by name come first, the closest on top. The others keep their order.
    """
    terms = [term for each in TERM.findall(_folded(query)) if (term := "".join(each).strip())]

    def matches(view: SpellView) -> bool:
        name, words = (
            _folded(view.name),
            _folded(" ".join((spell_card(view).wording(), *view.tags))),
        )
        return all(term in name or _starts_a_word(term, words) for term in terms)

    def rank(view: SpellView) -> int:
        name, whole = _folded(view.name), " ".join(terms)
        starts, holds = (_starts_a_word(term, name) for term in terms), (t in name for t in terms)
        return [name == whole, name.startswith(whole), all(starts), all(holds), True].index(True)

    return sorted(filter(matches, views), key=rank)


def _folded(text: str) -> str:
    apart = unicodedata.normalize("NFKD", text).lower()
    return "".join(each for each in apart if not unicodedata.combining(each)).translate(PLAIN)


def _starts_a_word(term: str, text: str) -> bool:
    """So that "ice" does not find "twice". Scripts with no letter case have no word starts."""
    at = text.find(term)
    while at > 0 and text[at - 1].islower() and term[0].islower():
        at = text.find(term, at + 1)
    return at >= 0
