"""The words of a source that its stat block does not hold."""

import re

from m6spell.convert.vocabulary.labels import key_of, meaning_of
from m6spell.convert.vocabulary.level_line import sort_words

# They only frame a name or a value.
FRAME_WORDS = "yes none true false see text new invented submitted researched written statistics"
# A capital starts a word, as in "touchThe"; "CrIg" and "REAN" are Arts.
WORD = re.compile(r"[^\W\d_][^\W\d_A-Z]{2,}|[A-Z]{5,}")


def words_lost(written: str, kept: str) -> list[str]:
    """In lower case and in their order, each once."""
    kept = f"{kept} {FRAME_WORDS}".casefold()
    words = dict.fromkeys(map(str.casefold, WORD.findall(written)))
    whole = set(kept.split())
    if missing := [word for word in words if word not in whole and word not in kept]:
        kept = key_of(kept)  # a word may have been broken at a line's end
    return [word for word in missing if word not in kept and not _is_known(word)]


def _is_known(word: str) -> bool:
    """A label, or a word of a level line, which the stat block holds in a form of its own."""
    return bool(meaning_of(word)) or not sort_words(word).unknown
