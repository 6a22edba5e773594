"""What a book's wording shows of its numbers, where one sentence alone could not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

# An AC over 10 with no other in brackets, or a DC: no game in which low is good has either.
HIGH_IS_GOOD = re.compile(
    r"(?:AC|Armou?r Class|armou?r class):? (?:of |is |becomes )?(?:1[1-9]|2\d)\b(?! ?[\[(/]\d)"
    r"|DC \d"
)
ADVANTAGE = re.compile(r"(?:has|have|with) (?:[Dd]isa|[Aa])dvantage (?:on|against)\b")
# Wording that only conversion writes, and wording that it would have changed.
OURS = re.compile(
    r"(?:to|and|has|a|its|their|your|'s|base|\d) Defense\b|Defense:? (?:of )?\d"
    r"|\d for damage(?:\)| only)"
    r"|\tDefense\t|Flat [\w ]{0,30}(?i:modifier|bonus|penalty|adjustment|save|attack)\b"
    r"|flat (?:[-+−–]\d|[Bb]onus of|[Pp]enalty of)|on d666?\)"
    r"|difficulty (?:of )?\d|save difficulty|magic attribute|attribute (?:of|is) d?\d"
    r"|attribute points|\d die size"
)
# Far quicker to rule out than the pattern.
OUR_WORDS = ("Defense", "for damage", "lat ", "d66", "difficulty", "attribute", "die size")
THEIRS = re.compile(r"AC\b|[Aa]rmou?r [Cc]lass|DC\b|Ease Factor|spell slot of")


@dataclass(frozen=True, slots=True)
class Habits:
    high_is_good: bool = True  # of Armor Class
    may_be_converted: bool = False  # so "a +2 bonus on" may be what advantage became


def habits_of(texts: Iterable[str], *, is_old_school: bool) -> Habits:
    text = "\n".join(texts)
    return Habits(
        not is_old_school or bool(HIGH_IS_GOOD.search(text)),
        not ADVANTAGE.search(text) and (not is_old_school or is_converted(text)),
    )


def is_converted(text: str) -> bool:
    return any(word in text for word in OUR_WORDS) and len(OURS.findall(text)) > len(
        THEIRS.findall(text)
    )
