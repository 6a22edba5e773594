"""The fields of a spell: how each one's value is read, and how it is printed."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from m6spell.language.grammar import NoFit, parse, subtrees, tokens, where, whole_number
from m6spell.language.mistake import Mistake
from m6spell.model.arts import FORMS, LADDER, TECHNIQUES, art_named
from m6spell.model.design import GENERAL, HIGHEST_BASE, MOST_MAGNITUDES, Base, Guideline, Magnitude
from m6spell.model.diagnostics import likely_meant, quoted
from m6spell.model.limits import HIGHEST_LEVEL, MARGIN
from m6spell.model.spell import MISHAPS, Save

# In the order they are written. `stat` and `effect` lines go after `flavor`.
FIELDS = (
    *("level", "magic", "school", "classes", "arts", "difficulty", "base"),
    *("time", "range", "area", "target", "duration", "magnitudes", "concentration", "ritual"),
    *("components", "attack", "save", "image", "summary", "flavor"),
    *("also", "tags", "source", "credit", "origin", "allow", "review"),
)
TERM_FIELDS = ("also", "allow")  # no spell has the first
HIGHEST_DIFFICULTY = 99
SUGGESTED = "?"  # the last of some Arts, if they are not yet confirmed
ALLOWABLE = re.compile(r"\d*(?P<die>d(?:\d{1,4}|%))|(?:dis)?advantage|(?P<notice>out-of-line)")

Listings = tuple[tuple[str, int | None], ...]  # with no level where the spell's own is meant


@lru_cache(maxsize=4096)
def read_field(key: str, text: str) -> Any:
    """The value of a field. Raises a Mistake, or an ExceptionGroup of them."""
    if key not in READERS:
        return text
    rule, read, hint = READERS[key]
    try:
        return read(parse(text, rule))
    except NoFit:
        raise Mistake(f"{quoted(text)} is not a value for {key}", hint) from None


def write_field(key: str, value: Any) -> str:
    """The text that `read_field` reads as `value`."""
    if key in ("magic", "classes"):
        return ", ".join(name if level is None else f"{name} {level}" for name, level in value)
    if key == "arts":
        return " ".join(value).replace(f" {SUGGESTED}", SUGGESTED)
    if key == "magnitudes":
        return ", ".join(map(str, value)) or "none"
    if key == "save":
        return ", ".join(filter(None, (value.against, value.success))) if value else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def result_name(text: str) -> str:
    """What follows the word result, as "+3" or "fumble". Raises a Mistake."""
    if text.lower() in MISHAPS:
        return text.lower()
    found = re.fullmatch(r"\+\s*([0-9]{1,9})", text)
    if found and 1 <= int(found[1]) <= MARGIN:
        return f"+{int(found[1])}"
    is_plain = text.lower() in ("success", "+0")
    hint = "a plain success is the spell's own text" if is_plain else RESULT_HINT
    raise Mistake(f"{quoted(text)} is not a result", hint, meant=likely_meant(text, MISHAPS))


def read_guideline(text: str) -> Guideline:
    """What follows the word guideline. Raises a Mistake, or an ExceptionGroup of them."""
    try:
        tree = parse(text, "guideline")
    except NoFit:
        hint = "write Arts, a base, a colon and what it can do: guideline Creo Ignem 10: A fire"
        raise Mistake("this is not a guideline", hint) from None
    arts, base = subtrees(tree)
    named = _arts(arts)
    techniques, forms = (tuple(x for x in named if x in kind) for kind in (TECHNIQUES, FORMS))
    return Guideline(techniques, forms, _base(base), str(tokens(tree)[0]))


def write_guideline(guideline: Guideline) -> str:
    return f"{guideline.arts} {guideline.base}: {guideline.text}"


def _base(tree: Tree[Token]) -> Base:
    (token,) = tokens(tree)
    if token.type == "GENERAL":
        return GENERAL
    if not 1 <= whole_number(token) <= HIGHEST_BASE:
        raise Mistake(f"there is no base {token}", BASE_HINT, where(token))
    return whole_number(token)


def _magnitudes(tree: Tree[Token]) -> tuple[Magnitude, ...]:
    magnitudes = []
    for steps, *reason in map(tokens, subtrees(tree)):
        count = whole_number(steps, steps.lstrip("+-−–"))
        if count > MOST_MAGNITUDES:
            hint = f"one reason adds or takes {MOST_MAGNITUDES} at most"
            raise Mistake(f"{count:,} magnitudes are too many", hint, where(steps))
        signed = -count if steps[0] in "-−–" else count
        magnitudes.append(Magnitude(signed, "".join(reason).strip()))
    return tuple(magnitudes)


def _level(token: Token) -> int:
    level = 0 if token.type == "CANTRIP" else whole_number(token)
    if level > HIGHEST_LEVEL:
        raise Mistake(f"there is no level {level}", LEVEL_HINT, where(token))
    return level


def _difficulty(tree: Tree[Token]) -> int:
    (token,) = tokens(tree)
    if token.type == "NUMBER" and 1 <= whole_number(token) <= HIGHEST_DIFFICULTY:
        return whole_number(token)
    if token.capitalize() in LADDER:
        return LADDER[token.capitalize()]
    meant = likely_meant(token, LADDER)
    raise Mistake(f"{quoted(token)} is not a difficulty", DIFFICULTY_HINT, meant=meant)


def _listings(tree: Tree[Token]) -> Listings:
    listings: dict[str, tuple[str, int | None]] = {}
    for name, *level in map(tokens, subtrees(tree)):
        if name.isdigit():
            raise Mistake(f"{name} is a level with no name", LISTINGS_HINT, where(name))
        if name.casefold() in listings:
            raise Mistake(f"{quoted(name)} is listed twice", "keep one of them", where(name))
        listings[name.casefold()] = (str(name), _level(level[0]) if level else None)
    return tuple(listings.values())


def _names(tree: Tree[Token]) -> tuple[str, ...]:
    return _once(name.strip() for name in tokens(tree))


def _allowed(tree: Tree[Token]) -> tuple[str, ...]:
    allowed = []
    for name in tokens(tree):
        if not (match := ALLOWABLE.fullmatch(name.strip().lower())):
            raise Mistake(f"{quoted(name)} is not something to allow", ALLOW_HINT, where(name))
        allowed.append((match["die"] or match["notice"] or "advantage").replace("%", "100"))
    return _once(allowed)


def _arts(tree: Tree[Token]) -> tuple[str, ...]:
    """Techniques, then Forms, then perhaps SUGGESTED."""
    arts: list[str] = []
    mistakes = []
    mark = (SUGGESTED,) if SUGGESTED in tokens(tree) else ()
    for word in (word for word in tokens(tree) if word not in mark):
        spellings = [word] if art_named(word) else re.findall("..?", word)
        named = [art for spelling in spellings if (art := art_named(spelling))]
        arts += named
        if len(named) < len(spellings):
            message = f"{quoted(word)} is not a Technique or a Form"
            meant = likely_meant(word, TECHNIQUES + FORMS)
            mistakes.append(Mistake(message, ARTS_HINT, where(word), "unknown-art", meant))
    if mistakes:
        raise ExceptionGroup("unknown Arts", mistakes)
    techniques = _once(art for art in arts if art in TECHNIQUES)
    forms = _once(art for art in arts if art in FORMS)
    for kind, found, choices in (("Technique", techniques, TECHNIQUES), ("Form", forms, FORMS)):
        if not found:
            hint = f"add one of {', '.join(choices)}"
            raise Mistake(f"these Arts have no {kind}", hint, code="incomplete-arts")
    return techniques + forms + mark


def _save(tree: Tree[Token]) -> Save | None:
    against, *success = (word.strip() for word in tokens(tree))
    return None if against.casefold() == "none" and not success else Save(against, *success)


def _flag(tree: Tree[Token]) -> bool:
    return bool(tokens(tree)[0].type == "YES")


def _once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


LEVEL_HINT = f"write a number from 0 to {HIGHEST_LEVEL}, or cantrip"
DIFFICULTY_HINT = f"write a number from 1 to {HIGHEST_DIFFICULTY}, or one of {', '.join(LADDER)}"
LISTINGS_HINT = "write names with commas between, each with a level if it differs: wizard, cleric 3"
ARTS_HINT = "write a Technique and a Form, such as Creo Ignem or CrIg"
RESULT_HINT = (
    f"write by how much the roll beats the difficulty, from +1 to +{MARGIN}, "
    f"or one of {', '.join(MISHAPS)}"
)
BASE_HINT = f"write the Ars level of the bare effect, from 1 to {HIGHEST_BASE}, or General"
MAGNITUDES_HINT = "write steps with their reasons, and commas between: +1 size, +2 metal"
ALLOW_HINT = "name dice, advantage or out-of-line, such as: d8, advantage"

# A field's grammar rule, its reader, and the hint for a value that does not fit the rule.
READERS: dict[str, tuple[str, Callable[[Tree[Token]], Any], str]] = {
    "level": ("level", lambda tree: _level(tokens(tree)[0]), LEVEL_HINT),
    "magic": ("listings", _listings, "write kinds of magic, such as: Arcane, Divine 3"),
    "classes": ("listings", _listings, LISTINGS_HINT),
    "arts": ("arts", _arts, ARTS_HINT),
    "difficulty": ("difficulty", _difficulty, DIFFICULTY_HINT),
    "base": ("base", _base, BASE_HINT),
    "magnitudes": ("magnitudes", _magnitudes, MAGNITUDES_HINT),
    "concentration": ("flag", _flag, "write yes or no"),
    "ritual": ("flag", _flag, "write yes or no"),
    "save": ("save", _save, "write none, or what is rolled and what success does: Dexterity, half"),
    "tags": ("names", _names, "write names with commas between"),
    "also": ("names", _names, "write other spellings, with commas between"),
    "allow": ("names", _allowed, ALLOW_HINT),
}
