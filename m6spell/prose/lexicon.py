"""The one place that knows how numbers, dice, results, units and abilities are written.

Names in capitals that are strings are pieces for other patterns. They hold no groups and no bare
spaces, and expect IGNORECASE.

A pattern that searches whole texts takes its first mark before it looks back: `re` skips quickly to
a mark, but tries a look-behind at every letter.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast
from weakref import WeakValueDictionary

from m6spell.model.dice import D6_SIDES, DIGIT_DICE, Amount, faces
from m6spell.model.limits import DIE_SIDES
from m6spell.model.settings import ABILITIES

# Nothing prints for these, and surrogates cannot even be encoded. U+FDD0 and U+FDD1 are ours.
UNPRINTABLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0-\ufdd2\ufffe\uffff]"
)


class _Cue:
    """Compiled when first used. A book needs few of them, and compiling is most of start-up."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self._compiled: re.Pattern[str] | None = None
        _CUES[pattern] = self

    def compiled(self) -> re.Pattern[str]:
        if not self._compiled:
            pattern = self.pattern.replace("[ ]", r"\ ")  # the same, and quicker to compile
            self._compiled = re.compile(pattern, re.VERBOSE | re.IGNORECASE)
        return self._compiled

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.compiled(), name)
        setattr(self, name, found)
        return found


_CUES: WeakValueDictionary[str, _Cue] = WeakValueDictionary()


def compile_cues() -> None:
    """Ahead of their use, by a program that would otherwise be waiting."""
    for reference in _CUES.valuerefs():
        if each := reference():
            each.compiled()


@lru_cache(maxsize=1024)
def cue(pattern: str) -> re.Pattern[str]:
    """A pattern for prose: any letter case, and laid out freely, so a space is written [ ]."""
    return cast(re.Pattern[str], _Cue(pattern))


# Numbers

NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty"
).split()
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()
ROMAN_NUMERALS = "i ii iii iv v vi vii viii ix".split()
NUMBER_NAMES = {
    word: number for words in (NUMBER_WORDS, ORDINALS) for number, word in enumerate(words)
}
LONGEST_NUMBER = 9  # digits; anything longer is no roll that a table could make

NUMBER_WORD = rf"(?:{'|'.join(NUMBER_WORDS[1:])})\b"
NUMBER = r"(?:[1-9][0-9]{0,2},[0-9]{3}|[1-9][0-9]{0,5})(?![0-9]|[.,/][0-9]|d[0-9])"
COUNT = rf"(?:{NUMBER}|{NUMBER_WORD})"
ORDINAL_ENDING = "(?:st|nd|rd|th)"
ORDINAL = rf"(?:[0-9]{{1,2}}{ORDINAL_ENDING}?|{'|'.join(ORDINALS)})\b"


def number_of(written: str) -> int:
    """From what COUNT or ORDINAL matches, or "a"."""
    word = written.casefold()
    return NUMBER_NAMES[word] if word in NUMBER_NAMES else int(re.sub(r"\D", "", word) or 1)


# Dice

_SIGN = "[-+−–]"
_SIDES = r"(?:\d+|%)"
DIE = rf"\d*d{_SIDES}"
# In "two d20 rolls" the rolls are counted, not the dice.
_SPELT_COUNT = rf"{NUMBER_WORD}[ ](?!d{_SIDES}[ ](?:roll|test|check|save|table)s?\b)"
# "2d6 + 1", "three d10", or a plain count. `amount_of` reads it.
QUANTITY = rf"(?:(?:{_SPELT_COUNT}|[1-9]\d?)?d[1-9]\d?(?!\d)(?:[ ]?{_SIGN}[ ]?{NUMBER})?|{COUNT})"
NOTE_MARK = "[⁰¹²³⁴-⁹₀-₉]"  # a footnote's, which `re` takes for a part of the word before it
# What may touch a die without a space: "1d4x10", "2d8hp".
_ENDS = rf"(?: (?![^\W_]) | (?=x[ ]?\d|{NOTE_MARK}|(?:hp|hd|ft|gp)\b) )"
# "4d8", "d20s", "d%", "a d 100", "1d4 + 1". The number is left out when it starts another die.
_ROLL = cue(rf"""
    (?=[\dd]|\b[a-z]{{3,9}}+[ ]d[\d%])
    (?: (?<![^\W_]) | (?<=\dx) | (?<=[a-z]{{3}})(?=[1-9]\d?d) )
    (?P<count> (?<!-){_SPELT_COUNT} | \d*+ ) d (?: (?<=\ba[ ]d)[ ] )?
    (?: (?P<sides>\d+) (?P<plural>['’]?s)? {_ENDS} | % )
    (?! [ ]W\d )  # "D12 W13 P14" is a creature's saves
    (?P<added> [ ]? (?P<sign>{_SIGN}) [ ]? (?P<number>\d{{1,9}}) {_ENDS} (?![.,]\d|[%/]) )?""")
_MAY_ROLL = re.compile(
    r"[dD](?:[\d%]|(?<=a d) )"
)  # most wording has no die, and this is far quicker to rule out
# "percentile dice", "ten-sided die", "20-sided dice".
_DIE_IN_WORDS = cue(rf"""
    \b percent(?:ile|age) (?: [ ](?:dice|die) | (?=[ ]roll) )
    | \b(?P<sides>{NUMBER_WORD}|hundred|[1-9]\d?)[ -]sided[ ](?:die|(?P<plural>dice))\b""")
# "3d6+2", "d66", "1d6 + 1d6", "+2", "-1"; not "level-2", "41-80" or "and6".
_FIGURE = cue(rf"""
      (?<![\w.]) (?=\d{{0,4}}d) {DIE}
      (?: [ ]?[-+−][ ]? (?=\d) (?:{DIE}|\d+) (?![\d,]\d) ){{0,9}} (?!\w)
    | (?<![^\s(\[/]) [-+−] (?=\d)
      (?: {DIE}(?:[-+]\d+)? | \d+(?:[.,]\d{{1,3}}){{0,3}} ) (?!\w) %?""")


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice as a text writes them, with any number added to them."""

    start: int
    end: int
    die_end: int  # before the "+ 1" of "1d4 + 1"
    text: str
    sides: int  # 0 if absurdly many
    amount: Amount | None  # None if absurdly large
    counted: bool = False  # "1d8" rather than "d8"
    plural: bool = False

    @property
    def foreign(self) -> bool:
        return self.sides not in D6_SIDES

    @property
    def count(self) -> int:
        return self.amount.dice[0].count if self.amount and self.amount.dice else 0


def rolls_in(text: str) -> Iterator[Roll]:
    for die in _ROLL.finditer(text) if _MAY_ROLL.search(text) else ():
        count, written = die["count"].strip(), die["sides"]
        sides = 100 if written in (None, "00") else 0 if written[LONGEST_NUMBER:] else int(written)
        amount = None
        if sides and not count[LONGEST_NUMBER:]:
            added = int(die["number"] or 0)
            amount = Amount.of(number_of(count), sides, added if die["sign"] == "+" else -added)
        die_end = die.start("added") if die["added"] else die.end()
        yield Roll(*die.span(), die_end, die[0], sides, amount, bool(count), bool(die["plural"]))


def dice_in_words(text: str) -> Iterator[Roll]:
    for die in _DIE_IN_WORDS.finditer(text) if "sided" in text or "ercent" in text else ():
        written = (die["sides"] or "hundred").lower()
        sides = 100 if written == "hundred" else number_of(written)
        amount, plural = Amount.of(1, sides), bool(die["plural"])
        yield Roll(*die.span(), die.end(), die[0], sides, amount, plural=plural)


def amount_of(quantity: str) -> Amount:
    """From what QUANTITY matches, or "a"."""
    roll = next(rolls_in(re.sub(r"(?<=\d),", "", quantity)), None)
    return (roll.amount or Amount()) if roll else Amount.of(number=number_of(quantity))


def figures_in(text: str) -> Iterator[tuple[int, int]]:
    """The places of sums of dice and of signed numbers, which print picks out."""
    return (figure.span() for figure in _FIGURE.finditer(text))


# Results of a roll

# "7", "2-6", "01–05", "3 to 4", "1, 2 or 3", "9+", "20 or more", "2 or less", "up to 3".
_RESULTS = cue(r"""
    (?P<up_to> up[ ]to[ ] | ≤[ ]? )?
    \d{1,4} %?
    (?: (?: [ ]?(?:--|[-–—−‑‒])[ ]? | [ ](?:to|through)[ ] ) \d{1,4} %?
      | (?P<others> (?:,[ ]?\d{1,4}){0,8} ,?[ ](?:or|and)[ ](?:an?[ ])?\d{1,4} )
      | (?P<or_more> \+ | [ ](?:or|and)[ ](?:more|higher|greater|above|over|better|up)\b )
      | (?P<or_less> [ ](?:or|and)[ ](?:less|lower|fewer|below|under)\b )
    )?""")
RESULTS = re.sub(r"\?P<\w+>", "?:", _RESULTS.pattern)
NO_RESULT = frozenset(("", "-", "--", "–", "—", "−"))  # a table's cell that is left blank


@dataclass(frozen=True, slots=True)
class Results:
    """The totals from `low` to `high`; None is an open end."""

    low: int | None
    high: int | None

    def __contains__(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)


def read_results(label: str) -> Results | None:
    """What a label such as "2-6" covers. On percentile dice, "00" is 100."""
    found = _RESULTS.fullmatch(re.sub(r", ?(?=\d+$)", " or ", label.rstrip(".:")))
    if not found:
        return None
    numbers = [100 if number == "00" else int(number) for number in re.findall(r"\d+", label)]
    low, high = numbers[0], numbers[-1]
    if high < low or (found["others"] and numbers != list(range(low, high + 1))):
        return None
    open_below = found["up_to"] or found["or_less"]
    return Results(None if open_below else low, None if found["or_more"] else high)


def totals_of(roll: Amount) -> Sequence[int]:
    """Every total of one kind of dice plus a number, lowest first; none if there are too many."""
    if len(roll.dice) != 1 or roll.dice[0].count * roll.dice[0].sides > DIE_SIDES:
        return ()
    dice, number = roll.dice[0], roll.sums[0].number
    if dice.sides in DIGIT_DICE:
        return [face + number for face in faces(dice.sides)] if dice.count == 1 else ()
    return range(dice.count + number, dice.count * dice.sides + number + 1)


# Units

# What each unit measures, and its spellings with the singular first.
MEASURES = {
    "time": "second, segment, round rd. rds. rd rnd. rnds. rnd, minute min. mins. min,"
    " turn tn. tns., hour hr. hrs. hr, day, night, week, month, year",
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
    for spelling in (*spellings, *(f"{each}s" for each in spellings if each[1:].isalpha()))
}
DAMAGE_TYPE = (
    "(?:acid|bludgeoning|cold|electrical|electricity|energy|fire|force|holy|ice|lightning|magical"
    "|necrotic|nonlethal|piercing|poison|psychic|radiant|slashing|sonic|thunder|unholy)"
)


def _any_unit(*measures: str) -> str:
    spellings = (spelling for spelling, (measure, _) in UNITS.items() if measure in measures)
    # "rounds?" for both: every pattern with a unit in it is then quicker to compile.
    forms = {
        re.escape(x): "s?" * (f"{x}s" in UNITS)
        for x in spellings
        if x[:-1] not in UNITS or x[-1] != "s"
    }
    return rf"(?:{'|'.join(x + forms[x] for x in sorted(forms, key=len, reverse=True))})(?!\w)"


UNIT = _any_unit(*MEASURES)
TIME_UNIT = _any_unit("time")


def unit_named(spelling: str | None) -> tuple[str, str] | None:
    """What it measures and its one name: ("distance", "foot") for "ft."."""
    return UNITS.get((spelling or "").casefold())


# Abilities

ABILITY_ABBREVIATIONS = {name: name[:3].upper() for name in ABILITIES}
ABILITY = f"(?:{'|'.join(ABILITIES)})"
SHORT_ABILITY = f"(?:{'|'.join(ABILITY_ABBREVIATIONS.values())})"
# What a save is rolled with, by each of its spellings in lower case.
SAVE_NAMES = {
    spelling.casefold(): name
    for name, short in (ABILITY_ABBREVIATIONS | {"Fortitude": "Fort", "Reflex": "Ref"}).items()
    for spelling in (name, short)
} | {name.casefold(): name for name in ("Will", "WIL", "Evasion", "Mental", "Physical", "Luck")}

# What an old-school save is against.
PERIL = r"""(?:spells?|magic(?![ ]wand)|death(?:[ ]ray|[ ]magic)?|poison|paraly[sz](?:is|ation)
    |petrifi?(?:c|ac)a?tion|polymorph|(?:dragon[ ])?breath(?:[ ]weapons?)?|(?:magic[ ])?wands?
    |(?:turn[ ]to[ ])?stone|doom|blast)"""


# Sentences

_CLOSERS = r"""[)\]"'”’]{0,3}"""
_ENDS_SENTENCE = cue(rf"(?:[.!?…]{_CLOSERS}|:)$")
# "…burns. The"; but not "save vs. Spells", "10 ft. away" or a list's "1. Red".
_SENTENCE_END = cue(rf"""
    [.!?…\n\t] (?: (?<=[\n\t])
      | (?<!\bvs.)(?<!\bv.)(?<!\bi\.e.)(?<!\be\.g.) (?<!(?<![^\n])\d.) (?<!(?<![^\n])\d\d.)
        {_CLOSERS} (?=[ ]++[("“\[{{]*+(?-i:[^\Wa-z])|[ ]\{{) )""")


def ends_sentence(text: str) -> bool:
    """Whether the words can stop here. A colon counts, as what it leads to starts afresh."""
    return bool(_ENDS_SENTENCE.search(text[-5:]))


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Without the spaces between them. A line's end and a tab end a sentence too."""
    done = 0
    ends = (stop.end() - stop[0].isspace() for stop in _SENTENCE_END.finditer(text))
    for end in (*ends, len(text)):
        if words := text[done:end].lstrip():
            yield end - len(words), end
        done = end
