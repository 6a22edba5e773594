"""Numbers, dice and units as books write them, in pieces for other patterns to use."""

import re

from m6spell.convert.interpret.sentences import sentences
from m6spell.language.amounts import parse_amount
from m6spell.model.dice import Amount
from m6spell.prose.lexicon import NUMBER_WORDS, ORDINALS

COUNTS = {word: number for number, word in enumerate(NUMBER_WORDS) if number} | {
    "eleven": 11,
    "twelve": 12,
    "fifteen": 15,
    "sixteen": 16,
    "twenty": 20,
}
ONE = ("a", "an", "another")

NUMBER = r"(?:[1-9][0-9]{0,2},[0-9]{3}|[1-9][0-9]{0,5})(?![0-9]|[.,/][0-9]|d[0-9])"
COUNT = rf"(?:{NUMBER}|(?:{'|'.join(COUNTS)})\b)"
# A d20 or a d100 is a test or a table far more often than an amount.
DICE = r"(?:[1-9][0-9]?)?d(?:1[02]|[23468])(?![0-9])"
ROLL = rf"{DICE}(?:[ ]?[-+−–][ ]?{NUMBER})?"  # "2d6 + 1"
QUANTITY = rf"(?:{ROLL}|{COUNT})"
ORDINAL = rf"(?:[0-9]{{1,2}}(?:st|nd|rd|th)?|{'|'.join(ORDINALS)})\b"
# Not the tail of "2.5", "1/2", "2-8", "1 to 4", "10' x 10'" or "twenty-five".
STARTS_QUANTITY = r"(?<![\w\\{/½¼¾×–-])(?<![0-9][.,])(?<![0-9][ ]to[ ])(?<![ ][x×–-][ ])"

DAMAGE_TYPES = (
    "acid|bludgeoning|cold|electrical|electricity|energy|fire|force|holy|ice|lightning|magical"
    "|necrotic|nonlethal|piercing|poison|psychic|radiant|slashing|sonic|thunder|unholy"
)
# What each unit measures, and its spellings with the singular first.
MEASURES = {
    "time": "second, segment, round rd. rds. rd, minute min. mins. min, turn, hour hr. hrs. hr,"
    " day, week, month, year",
    "distance": "foot feet ft. ft ' ’ ′, inch inches \" ” ″, yard yd. yds. yd, mile, pace,"
    " meter metre m",
    "weight": "pound lb. lbs. lb",
    "volume": "gallon",
    "targets": "creature, target",
}
UNITS = {
    spelling: (measure, spellings[0])
    for measure, units in MEASURES.items()
    for spellings in map(str.split, units.split(","))
    for spelling in (*spellings, f"{spellings[0]}s", f"{spellings[-1]}s")
    if spelling[0].isalpha() or len(spelling) == 1
}
UNIT = rf"(?:{'|'.join(map(re.escape, sorted(UNITS, key=len, reverse=True)))})(?!\w)"
# Words that may cap an amount. An effect that missed its cap would be wrong.
LIMIT = re.compile(
    r"""\b(?: max(?:imum)? | minimum | min(?=\.?[ ][0-9]) | at[ ](?:most|least[ ][0-9]+d[0-9]+)
        | (?:no|never|not|cannot)[ ](?:be[ ])?(?:more|less|higher|greater)[ ]than | exceed
        | round(?:ed|ing)?[ ]up | as[ ]low[ ]as | cap(?:s|ped)? | limit[ ]of | stops[ ]at | thereof
        | up[ ]to[ ][0-9]+(?:d[0-9]+|[ ]dice) | (?-i:Levels)[ ](?:past|beyond|above|after|over)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)


def amount_of(quantity: str) -> Amount:
    """From what QUANTITY matches, or "a"."""
    word = quantity.casefold()
    count = 1 if word in ONE else COUNTS.get(word)
    return Amount.of(number=count) if count else parse_amount(word)


def number_of(count: str) -> int:
    """From what COUNT or ORDINAL matches."""
    word = count.casefold()
    if word in ORDINALS:
        return ORDINALS.index(word)
    return COUNTS.get(word) or int(re.sub("[^0-9]", "", word))


def unit_named(spelling: str | None) -> tuple[str, str] | None:
    """What it measures and its one name: ("distance", "foot") for "ft."."""
    return UNITS.get((spelling or "").casefold())


def is_limited_in(wording: str, add: Amount) -> bool:
    """Whether some sentence sets a limit in the same dice: "It is never more than 9d6"."""
    dice = [f"d{sides}" for sides in sides_of(add)]
    alike = (each.words for each in sentences(wording) if any(die in each.words for die in dice))
    return bool(dice) and any(LIMIT.search(words) and "level" not in words for words in alike)


def sides_of(amount: Amount) -> set[int]:
    return {dice.sides for dice in amount.dice}
