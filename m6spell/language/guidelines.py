"""The guidelines that a project can design by: its own, and ours."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from m6spell.language.parse import parse_source
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.design import GENERAL, Guideline
from m6spell.model.diagnostics import M6SpellError, error, quoted
from m6spell.model.grimoire import name_key
from m6spell.model.source import Source

MOST_CHOICES = 5


@cache
def house_guidelines() -> tuple[Guideline, ...]:
    text = (files("m6spell.language") / "house_guidelines.spell").read_text(encoding="utf-8")
    return parse_source(Source("", text)).guidelines


def guidelines_for(
    own: Iterable[Guideline], arts: Sequence[str] = (), search: str = ""
) -> list[Guideline]:
    """By Form, Technique and base. One of `own` replaces ours of the same Arts and base.

    Of `arts`, the first Technique and the first Form count; the others are requisites.
    """
    own = list(own)
    taken = {(each.arts, each.base) for each in own}
    ours = (each for each in house_guidelines() if (each.arts, each.base) not in taken)
    firsts = (next((art for art in arts if art in kind), None) for kind in (TECHNIQUES, FORMS))
    wanted, words = set(filter(None, firsts)), name_key(search).split()
    found = (
        each
        for each in (*own, *ours)
        if wanted <= {*each.techniques, *each.forms}
        if all(word in name_key(f"{each.arts} {each.text}") for word in words)
    )
    return sorted(found, key=_place)


def guideline_meant(
    own: Iterable[Guideline], arts: Sequence[str], words: str, base: int | None = None
) -> Guideline:
    """The one with these words, and this base if one is given. Raises M6SpellError."""
    found = guidelines_for(own, arts, words)
    found = [each for each in found if base is None or each.base in (base, GENERAL)]
    hint = f"m6spell guidelines {' '.join(arts)} lists them"
    if not found:
        message = f"no guideline for {' '.join(arts)} says {quoted(words)}"
        message += f" at base {base}" if base else ""
    elif len({each.base for each in found}) > 1:
        message = f"{len(found)} guidelines say {quoted(words)}"
        choices = [f"{each.base}, {quoted(each.text)}" for each in found[:MOST_CHOICES]]
        hint = f"give more words, or --base: {'; '.join(choices)}"
    elif found[0].base == GENERAL and not base:
        message, hint = "that guideline is General", "give its strength with --base"
    else:
        return found[0]
    unknown = error("unknown-guideline", message, hint=hint)
    raise M6SpellError(unknown.in_the_app("choose a guideline, and give its base"))


def _place(each: Guideline) -> tuple[int, int, int]:
    base = 0 if each.base == GENERAL else each.base
    return FORMS.index(each.forms[0]), TECHNIQUES.index(each.techniques[0]), base
