"""In a list of one-line spells, a lost line break leaves the next one inside a spell's text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from m6spell.convert.stat_block import StatBlock
from m6spell.model.diagnostics import quoted
from m6spell.prose import Paragraph, cut, plain

# "Makes ice. Warm Hands: Thaws it."
NAME = re.compile(r"(?<=[a-z]\.) ?([A-Z][a-z']+(?: (?:of|the|and|[A-Z][a-z']+))+): ?(?=[A-Z])")
PARTED = "This was printed inside {}, and is taken for a spell of its own. Check that it is one."


def parted(blocks: Iterable[StatBlock]) -> Iterator[StatBlock]:
    for block in blocks:
        match block.body:
            case (Paragraph(runs),) if not block.fields and (name := NAME.search(plain(runs))):
                own, rest = cut(runs, 0, name.start()), cut(runs, name.end())
                yield replace(block, body=(Paragraph(own),))
                review = (PARTED.format(quoted(block.name)),)
                yield replace(block, name=name[1], body=(Paragraph(rest),), review=review)
            case _:
                yield block
