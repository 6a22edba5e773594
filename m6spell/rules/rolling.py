"""Rolling the dice of a casting: its pools, its effects and its tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from m6spell.model.dice import faces
from m6spell.prose import Blocks
from m6spell.prose.roll_tables import RollTable, Row, roll_lists, roll_tables
from m6spell.rules import amounts, ars
from m6spell.rules.casting import CastEffect, refusal

MOST_REPEATS = 100
MOST_TABLES = 20


@dataclass(frozen=True, slots=True)
class EffectRoll:
    effect: CastEffect
    rolled: amounts.Rolled | None  # None if it is not known what to roll
    repeat: int | None = None  # from 1, for an effect that is rolled once for each of something

    @property
    def total(self) -> int | None:
        total = self.rolled.result.mean if self.rolled else None
        return None if total is None else int(total)


@dataclass(frozen=True, slots=True)
class TableRoll:
    table: RollTable
    total: int
    row: Row | None  # None where the table has a gap


@dataclass(frozen=True)
class Roller:
    random: Random

    def die(self, sides: int) -> int:
        return self.random.choice(faces(sides))

    def pool(self, pool: ars.Pool, given: tuple[int, ...] | None, name: str) -> tuple[int, ...]:
        """The faces given, or else a roll. Raises M6SpellError if they do not fit the pool."""
        if given is None:
            return tuple(map(self.die, pool))
        check_faces(pool, given, name)
        return given

    def effects(self, effects: Sequence[CastEffect]) -> Iterator[EffectRoll]:
        firsts = {each.effect: EffectRoll(each, each.roll(self.die)) for each in effects}
        for each in effects:
            first = firsts[each.effect]
            times = firsts[each.count.effect].total if each.count else None
            if not (first.rolled and times and 1 < times <= MOST_REPEATS):
                yield first
                continue
            yield EffectRoll(each, first.rolled, 1)
            yield from (EffectRoll(each, each.roll(self.die), n) for n in range(2, times + 1))

    def tables(self, blocks: Blocks) -> Iterator[TableRoll]:
        for table in islice(chain(roll_tables(blocks), roll_lists(blocks)), MOST_TABLES):
            total = int(amounts.roll(table.roll, self.die, None).result.mean or 0)
            row = next((row for row in table.rows if total in row.totals), None)
            yield TableRoll(table, total, row)


def check_faces(pool: ars.Pool, given: tuple[int, ...], name: str) -> None:
    """`name` is "casting" or "drain"."""
    order = f"the {name} roll is {ars.pool_text(pool)}, so give {len(pool)} numbers"
    order += "" if len(set(pool)) == 1 else " in that order"
    if len(given) != len(pool):
        raise refusal("wrong-dice", order)
    for face, sides in zip(given, pool, strict=True):
        if not 1 <= face <= sides:
            raise refusal("wrong-dice", f"a d{sides} cannot show {face}; {order}")
