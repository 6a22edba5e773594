"""Find each die that a text mentions, in digits, in words or as a placeholder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from m6spell.convert.remap import cues
from m6spell.convert.remap.draft import Draft
from m6spell.convert.remap.old_foreign import DIE, die_amount, die_sides
from m6spell.model.dice import D6_SIDES, Amount
from m6spell.model.effect import Effect
from m6spell.model.templates import Placeholder, pieces

TEST_SIDES = 20
SIDES_IN_WORDS = {"four": 4, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20, "hundred": 100}
# "percentile dice", "ten-sided die", "20-sided dice".
DIE_IN_WORDS = cues.cue(rf"""
    \b percent(?:ile|age)[ ](?:dice|die|(?=(?P<roll>roll)))
    | \b(?P<sides>{"|".join(SIDES_IN_WORDS)}|[1-9]\d?)[ -]sided[ ](?:die|(?P<plural>dice))\b""")


class Purpose(Enum):
    MEASURE = auto()  # plainly an amount
    QUANTITY = auto()  # an amount, unless results are listed for it
    TEST_NAME = auto()
    TEST = auto()
    ROLL_UNDER = auto()
    ADDED = auto()
    FACES = auto()
    DIRECTION = auto()
    STEPPED = auto()
    UNCLEAR = auto()  # may be the die of a table or a threshold


AMOUNTS = (Purpose.MEASURE, Purpose.QUANTITY, Purpose.ADDED)


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    die_end: int  # before the "+ 1" of "1d4 + 1"
    text: str
    sides: int
    roll: Amount | None  # None if absurdly large
    counted: bool = False  # "1d8" rather than "d8"
    plural: bool = False
    effect: Effect | None = None  # where the mention is this effect's placeholder
    rolled: bool = False  # "roll a d8" rather than "takes 1d8"
    purpose: Purpose = Purpose.UNCLEAR

    @property
    def foreign(self) -> bool:
        return self.sides not in D6_SIDES

    @property
    def count(self) -> int:
        return self.roll.dice[0].count if self.roll and self.roll.dice else 0

    @property
    def is_test_die(self) -> bool:
        return self.sides == TEST_SIDES and self.count == 1


def find_mentions(draft: Draft, effects: Sequence[Effect]) -> list[Mention]:
    """In the order of the text, six-sided dice included, with their purposes still unjudged."""
    found = [each for each in _written(draft.text) if draft.is_free(each.start, each.end)]
    found += _placeholders(draft.source, effects)
    return sorted(found, key=lambda mention: mention.start)


def _written(text: str) -> Iterator[Mention]:
    for die in DIE.finditer(text):
        die_end = die.start("modifier") if die["modifier"] else die.end()
        sides, roll = die_sides(die), die_amount(die)
        yield Mention(
            *die.span(), die_end, die[0], sides, roll, bool(die["count"]), bool(die["plural"])
        )
    for die in DIE_IN_WORDS.finditer(text):
        written = (die["sides"] or "hundred").lower()
        sides = SIDES_IN_WORDS.get(written) or int(written)
        name = die[0].rstrip()
        end = die.start() + len(name)
        yield Mention(
            die.start(), end, end, name, sides, Amount.of(1, sides), plural=bool(die["plural"])
        )


def _placeholders(text: str, effects: Sequence[Effect]) -> Iterator[Mention]:
    by_name = {effect.name.casefold(): effect for effect in effects}
    for piece in pieces(text):
        if isinstance(piece, Placeholder) and (effect := by_name.get(piece.name.casefold())):
            amounts = (effect.amount, *(step.add for step in effect.scaling))
            if roll := next((amount for amount in amounts if amount.dice), None):
                sides = roll.dice[0].sides
                yield Mention(
                    piece.start, piece.end, piece.end, str(roll), sides, roll, True, effect=effect
                )
