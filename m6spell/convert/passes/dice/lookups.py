"""Tie each die whose result is looked up to its tables and thresholds."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from m6spell.convert.passes.dice.purposes import Mention, Purpose
from m6spell.convert.passes.dice.results import Result, Sureness, find_results
from m6spell.convert.passes.dice.tables import (
    ROLL_HEADING,
    RollTable,
    Scale,
    covers,
    drawn_tables,
    tables_in_prose,
)
from m6spell.convert.passes.draft import Proof
from m6spell.convert.passes.reviews import Reason
from m6spell.model.dice import DIGIT_DICE, Amount
from m6spell.prose.lexicon import DIE, cue, totals_of

INDEXING = (Purpose.UNCLEAR, Purpose.QUANTITY, Purpose.DIRECTION, Purpose.ROLL_UNDER)
COMPASS_SIDES = 8
NEARBY_DICE = 6  # how many mentions either side of a table may be its die
# How many characters may lie between a die and its first result, or between two results.
LEAD = 500
SHORT_LEAD = 100

# A later mention of a die that is the same roll: "roll the d10 again", "a d10 on the table".
SAME_ROLL = cue(rf"""
    \b(?: tables? | charts? | consult\w* | again | twice | re-?roll\w* | instead | rather
        | (?:the|this|that)[ ]{DIE} )""")
# "roll a d4 on the table", "roll a d6 instead".
OTHER_DIE = cue(r"\b(?: (?:the|this|that|same)[ ](?:table|chart|column|row) | instead[.,;] )")


@dataclass(slots=True)
class Lookup:
    """Everything in one text that depends on one kind of roll. It moves whole or not at all."""

    roll: Amount
    mentions: dict[int, Mention] = field(default_factory=dict)  # by place
    scales: list[Scale] = field(default_factory=list)  # of its tables
    results: list[Result] = field(default_factory=list)  # named in sentences
    unread: bool = False  # some of its results are beyond us
    shared: bool = False  # another die may be rolled in its place


class LookupFinder:
    def __init__(self, proof: Proof, mentions: Sequence[Mention]) -> None:
        self.proof = proof
        self.dice = [
            each
            for each in mentions
            if each.purpose in INDEXING and each.amount and not each.plural
        ]
        self.starts = [each.start for each in self.dice]
        self.lookups: dict[Amount, Lookup] = {}
        self.strays: list[Result] = []  # results that belong to no die
        self._in_row = bytearray(len(proof.text) + 1)

    def find(self) -> list[Lookup]:
        for table in drawn_tables(self.proof.passage, set(self.starts)):
            self._tie_drawn(table)
        for table in tables_in_prose(self.proof.text) if self.dice else ():
            self._tie_run(table)
        self._tie_results()
        for mention in self.dice:
            if mention.amount in self.lookups and self._is_same_roll(mention):
                self._lookup(mention)
        self._note_other_dice()
        return list(self.lookups.values())

    def _note_other_dice(self) -> None:
        """A table cannot move if a die with no results of its own is rolled on it too."""
        for die in self.dice:
            own = self.lookups.get(die.amount or Amount())
            idle = not own or not (own.scales or any(each.certain for each in own.results))
            if idle and die.rolled and OTHER_DIE.search(self.proof.sentence(die.start)):
                for lookup in self.lookups.values():
                    lookup.shared = True
                return

    def _lookup(self, mention: Mention) -> Lookup:
        roll = mention.amount or Amount()
        lookup = self.lookups.setdefault(roll, Lookup(roll))
        lookup.mentions[mention.start] = mention
        return lookup

    def _is_same_roll(self, mention: Mention) -> bool:
        return mention.purpose is Purpose.UNCLEAR and bool(
            SAME_ROLL.search(self.proof.sentence(mention.start))
        )

    def _between(self, start: int, end: int) -> list[Mention]:
        return self.dice[bisect_left(self.starts, start) : bisect_left(self.starts, end)]

    def _around(self, table: RollTable) -> Iterator[Mention]:
        """The dice that the prose may name for a table, likeliest first."""
        first, past = bisect_left(self.starts, table.start), bisect_left(self.starts, table.end)
        near = [*reversed(self.dice[max(0, first - NEARBY_DICE) : first])]
        for mention in near + self.dice[past : past + NEARBY_DICE]:
            close = 0 < table.start - mention.end < SHORT_LEAD and mention.rolled
            if not self._in_row[mention.start] and (close or mention.purpose is Purpose.UNCLEAR):
                yield mention

    def _tie_drawn(self, table: RollTable) -> None:
        named = [die for cell in table.headings for die in self._between(cell.start, cell.end)]
        around = list(self._around(table))
        if named:
            fitting = [die for die in around if die.amount == named[0].amount]
        else:
            fitting = [die for die in around if _fits(table, die)]
        # A caption may repeat the die, so the sentence that rolls it is wanted too.
        dice = named + fitting[:1] + [die for die in fitting if die.rolled][:1]
        if dice:
            self._tie(table, dice)
        elif around and not table.scales:
            self._lookup(around[0]).unread = True
        elif not around and ROLL_HEADING.search(table.headings[0].text) and table.scales:
            self._doubt_nameless(table.scales[0])

    def _doubt_nameless(self, scale: Scale) -> None:
        low, high = scale[0].rolls.low, scale[-1].rolls.high
        named = any(doubt.reason is Reason.ARS_DIE for doubt in self.proof.job.doubts[:NEARBY_DICE])
        if not named and low == 1 and high and high > len(totals_of(Amount.of(1, 6))):
            self.proof.doubt(Reason.NAMELESS_TABLE, f"{low} to {high}")

    def _tie_run(self, table: RollTable) -> None:
        index = bisect_left(self.starts, table.start)
        if not index or not all(
            self.proof.is_free(each.start, each.end) for each in table.scales[0]
        ):
            return
        die = self.dice[index - 1]
        lead = LEAD if die.purpose is Purpose.UNCLEAR else SHORT_LEAD
        near = table.start - die.end < lead or self._is_same_roll(die)
        compass = die.purpose is Purpose.DIRECTION and die.sides == COMPASS_SIDES
        if near and not compass and _fits(table, die):
            earlier = [each for each in self._around(table) if each.amount == die.amount]
            self._tie(table, [die, *[each for each in earlier if each.rolled][: not die.rolled]])

    def _tie(self, table: RollTable, dice: list[Mention]) -> None:
        for die in dice:
            lookup = self._lookup(die)
        lookup.scales += table.scales
        lookup.unread |= not all(_fits(table, die) for die in dice)
        for scale in table.scales:
            for label in scale:
                self.proof.claim(label.start, label.end)
        body = table.headings[-1].end if table.headings else table.start
        self._in_row[body : table.end] = b"\1" * (table.end - body)

    def _tie_results(self) -> None:
        """A result belongs to the die rolled last; a die in a table's row, to that row only."""
        waiting = deque(d for d in self.dice if d.rolled or d.purpose is not Purpose.QUANTITY)
        by_start = {die.start: die for die in self.dice}
        outer: Mention | None = None
        inner: Mention | None = None
        reached = 0
        for result in find_results(self.proof):
            while waiting and waiting[0].start < result.start:
                die = waiting.popleft()
                if self._in_row[die.start]:
                    inner = die
                else:
                    outer, inner, reached = die, None, die.end
            if result.die_at is not None:
                self._give(result, by_start.get(result.die_at))
            elif inner and self.proof.share_line(inner.end, result.start):
                self._give(result, inner)
            elif outer and (result.start - reached < LEAD or self._has_table(outer)):
                self._give(result, outer)
                reached = result.end if result.certain else reached
            elif result.certain and outer and outer.foreign and outer.purpose is Purpose.UNCLEAR:
                self._lookup(outer).unread = True  # too far off to be sure whose it is
            else:
                self.strays.append(result)

    def _give(self, result: Result, die: Mention | None) -> None:
        if die and result.sureness is Sureness.LIKELY and die.purpose is Purpose.UNCLEAR:
            sureness = Sureness.ROW if self._has_table(die) else Sureness.CERTAIN
            result = replace(result, sureness=sureness)
        if die and (result.certain or die.foreign):
            self._lookup(die).results.append(result)

    def _has_table(self, die: Mention) -> bool:
        lookup = self.lookups.get(die.amount or Amount())
        return die.sides in DIGIT_DICE or bool(lookup and lookup.scales)


def _fits(table: RollTable, die: Mention) -> bool:
    totals = totals_of(die.amount or Amount())
    return bool(table.scales) and all(covers(scale, totals) for scale in table.scales)
