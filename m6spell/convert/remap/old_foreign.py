"""What a game of six-sided dice lacks: other dice, and advantage. For checker and converter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from m6spell.model.dice import D6_SIDES, Amount, Dice, Sum
from m6spell.model.settings import ConvertSettings

ADVANTAGE_KEY = "advantage"

# What may touch a die without a space: "1d4x10", "2d8hp".
_WORD_ENDS = r"(?: (?![^\W_]) | (?=x[ ]?\d|(?:hp|hd|ft|gp)\b) )"
# "4d8", "d20s", "d%", "a d 100", "1d4 + 1". The number is left out when it starts another die.
DIE = re.compile(
    rf"""
    (?: (?<![^\W_]) | (?<=\dx) ) (?P<count>\d*) d (?: (?<=\ba[ ]d)[ ] )?
    (?: (?P<sides>\d+) (?P<plural>['’]?s)? {_WORD_ENDS} | % )
    (?! [ ]W\d )  # "D12 W13 P14" is a creature's saves
    (?P<modifier>
        [ ]? (?P<sign>[-+−–]) [ ]? (?P<number>\d{{1,9}}) {_WORD_ENDS} (?![.,]\d|[%/])
    )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
LONGEST_NUMBER = 9  # digits; anything longer is no roll that a table could make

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
    for die in DIE.finditer(text):
        sides = die_sides(die)
        if sides not in D6_SIDES:
            key = f"d{sides or die['sides'][:LONGEST_NUMBER]}"
            yield Foreign(die.start(), die.end(), key, die[0], die_amount(die))


def die_sides(die: re.Match[str]) -> int:
    """Of a match of DIE. "d%" and "d00" have 100; an absurd die has 0."""
    written = die["sides"]
    if written in (None, "00"):
        return 100
    return int(written) if len(written) <= LONGEST_NUMBER else 0


def die_amount(die: re.Match[str]) -> Amount | None:
    """What a match of DIE rolls."""
    sides = die_sides(die)
    if not sides or len(die["count"]) > LONGEST_NUMBER:
        return None
    number = int(die["number"] or 0)
    return Amount.of(int(die["count"] or 1), sides, number if die["sign"] == "+" else -number)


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
    total = Amount()
    for part in amount.sums:
        inner = Amount((replace(part, dice=(), multiplier=1),))
        for dice in part.dice:
            one = dice_table.get(dice.sides, Amount((Sum((Dice(1, dice.sides),)),)))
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
