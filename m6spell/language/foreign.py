"""What a game of six-sided dice lacks: other dice, and advantage. For checker and converter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from m6spell.model.dice import Amount, Dice, Sum
from m6spell.model.settings import ConvertSettings
from m6spell.prose.lexicon import rolls_in

ADVANTAGE_KEY = "advantage"

ADVANTAGE_WORD = re.compile(r"(?<![^\W_])(?:dis)?advantage(?![^\W_])", re.IGNORECASE)
# Words that show ordinary English: "take advantage", "no special advantage", "to its advantage".
EVERYDAY_BEFORE = re.compile(
    r"""
    \b(?: tak(?:e|es|en|ing) | took | an | a | the | no | my | your | his | her | its | our | their
        | own | any | some | little | one | another | special | major | minor | great | greater
        | big | huge | slight | small | real | chief | key | main | clear | distinct | decisive
        | full | best | good | unfair | obvious | particular | significant | considerable | massive
        | tactical | strategic | mechanical | military | political | social | numerical | height
        | further | added | additional | natural | mutual | attack
    )[ ]$
    """,
    re.VERBOSE | re.IGNORECASE,
)
EVERYDAY_AFTER = re.compile(r" (?:of|over)\b", re.IGNORECASE)
# "on attack rolls", "on its next Wisdom saving throw": the rules sense, whatever comes before.
ON_A_ROLL = re.compile(
    r"[*_]{0,3} (?:on|to) (?:[\w'’,()-]+ ){0,5}?(?:rolls?|checks?|saves?|throws?|tests?)\b",
    re.IGNORECASE,
)
_LOOK_BACK = 20


@dataclass(frozen=True, slots=True)
class Foreign:
    start: int
    end: int
    key: str  # what `allow:` names: "d8", "d100" or "advantage"
    text: str
    amount: Amount | None = None  # a die with the number added to it, unless absurdly long


def foreign_dice(text: str) -> Iterator[Foreign]:
    """Each die that six-sided dice cannot roll."""
    for roll in rolls_in(text):
        if roll.foreign:
            key = f"d{roll.sides}" if roll.sides else roll.text.lower().lstrip("0123456789")[:10]
            yield Foreign(roll.start, roll.end, key, roll.text, roll.amount)


def advantages(text: str) -> Iterator[Foreign]:
    """Each "advantage" or "disadvantage" that is a rule about rolls, not ordinary English."""
    for word in ADVANTAGE_WORD.finditer(text):
        start, end = word.span()
        everyday = EVERYDAY_AFTER.match(text, end) or EVERYDAY_BEFORE.search(
            text, max(0, start - _LOOK_BACK), start
        )
        if not everyday or ON_A_ROLL.match(text, end):
            yield Foreign(start, end, ADVANTAGE_KEY, word[0])


def house_amount(amount: Amount, dice_table: Mapping[int, Amount]) -> Amount:
    """With each die that the table lists replaced: 3d10 is 3d6+6. Other dice stay."""
    return _replaced(amount, tuple(dice_table.get(dice.sides) for dice in amount.dice))


@lru_cache(maxsize=1024)
def _replaced(amount: Amount, each_die: tuple[Amount | None, ...]) -> Amount:
    total, replacements = Amount(), iter(each_die)
    for part in amount.sums:
        inner = Amount((replace(part, dice=(), multiplier=1),))
        for dice in part.dice:
            if (one := next(replacements)) is None:
                one = Amount((Sum((Dice(1, dice.sides),)),))
            inner += one.repeated(dice.count)
        total += inner.multiplied(part.multiplier)
    return total


def modifier_words(word: str, size: int) -> str:
    """What stands for "advantage" or "disadvantage": "a +2 bonus" or "a -2 penalty"."""
    return f"a -{size} penalty" if word.lower().startswith("dis") else f"a +{size} bonus"


def replacement(found: Foreign, settings: ConvertSettings) -> str | None:
    """What the house rules put in its place, if they say."""
    if found.key == ADVANTAGE_KEY:
        return modifier_words(found.text, settings.advantage)
    if found.amount and all(dice.sides in settings.dice for dice in found.amount.dice):
        return str(house_amount(found.amount, settings.dice))
    return None
