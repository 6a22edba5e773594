"""Two pieces of our own HTML, with the words that differ marked in each."""

import re
from difflib import SequenceMatcher

from m6spell.prose.lexicon import DIE

# A tag, an entity, a word or roll such as "3d6+2", or any other character.
TOKEN = re.compile(rf"<[^<>]*+>|&#?\w++;|(?>{DIE})(?: ?[+-] ?\d++(?!d))?|\w++|\s++|.", re.DOTALL)
# Comparing takes time in proportion to both lengths. Past this, a stretch is marked as a whole.
MOST_PAIRS = 25_000_000


def marked(before: str, after: str) -> tuple[str, str]:
    """With <del> around what went and <ins> around what came. Case and spacing do not count."""
    old, new = TOKEN.findall(before), TOKEN.findall(after)
    old_words, new_words = _words(old), _words(new)
    kept_old: set[int] = set()
    kept_new: set[int] = set()
    keys = [[*words.values()] for words in (old_words, new_words)]
    places = [*old_words], [*new_words]
    for start_old, start_new, size in _same_runs(*keys):
        kept_old.update(places[0][start_old : start_old + size])
        kept_new.update(places[1][start_new : start_new + size])
    return (
        _wrapped(old, old_words.keys() - kept_old, "del"),
        _wrapped(new, new_words.keys() - kept_new, "ins"),
    )


def _words(tokens: list[str]) -> dict[int, str]:
    return {
        index: token.casefold().replace(" ", "")
        for index, token in enumerate(tokens)
        if not token.isspace() and not token.startswith("<")
    }


def _same_runs(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    if old == new:
        return [(0, 0, len(old))]
    if len(old) * len(new) > MOST_PAIRS:
        return []
    runs: list[tuple[int, int, int]] = []
    for kind, i, end_i, j, end_j in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            runs.append((i, j, end_i - i))
        elif (end_i - i) * (end_j - j) < 2500:  # the quick pass above ignores common words
            closer = SequenceMatcher(None, old[i:end_i], new[j:end_j]).get_matching_blocks()
            runs += ((i + a, j + b, size) for a, b, size in closer if size > 1)
    return runs


def _wrapped(tokens: list[str], changed: set[int], tag: str) -> str:
    html = "".join(
        f"<{tag}>{token}</{tag}>" if index in changed else token
        for index, token in enumerate(tokens)
    )
    return re.sub(rf"</{tag}>(\s*+)<{tag}>", r"\1", html)
