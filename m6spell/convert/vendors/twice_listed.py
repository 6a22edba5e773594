"""A workbook may show its spells on one sheet, and keep them again with more columns on another."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from m6spell.convert.stat_block import StatBlock
from m6spell.model.grimoire import name_key

MOST_NAMESAKES = 10


def once_each(sheets: Sequence[Sequence[StatBlock]]) -> tuple[StatBlock, ...]:
    """Spells of one name on two sheets are one, unless something in them differs."""
    blocks: list[StatBlock] = []
    earlier: dict[str, list[int]] = defaultdict(list)
    for sheet in sheets:
        start = len(blocks)
        for block in sheet:
            places = earlier[name_key(block.name)]
            alike = (x for x in places[:MOST_NAMESAKES] if x < start and _agree(blocks[x], block))
            if (place := next(alike, None)) is None:
                places.append(len(blocks))
                blocks.append(block)
            else:
                blocks[place] = _both(blocks[place], block)
    return tuple(blocks)


def _agree(one: StatBlock, other: StatBlock) -> bool:
    first, second = _stated(one), _stated(other)
    return all(first[key] == second[key] for key in first.keys() & second.keys())


def _stated(block: StatBlock) -> dict[str, object]:
    stated: dict[str, object] = {f"stat {x.label.casefold()}": x.value for x in block.stats}
    stated |= {name: value for name, value in block.fields.items() if value}
    stated |= {"level": block.level, "text": block.body or None, "book": block.book}
    stated |= {"arts": (block.techniques + block.forms) or None, "ars level": block.ars_level}
    return {name: value for name, value in stated.items() if value is not None}


def _both(one: StatBlock, other: StatBlock) -> StatBlock:
    main, more = (one, other) if one.body or not other.body else (other, one)
    return replace(
        main,
        level=more.level if main.level is None else main.level,
        ars_level=main.ars_level or more.ars_level,
        techniques=main.techniques or more.techniques,
        forms=main.forms or more.forms,
        origin=main.origin or more.origin,
        book=main.book or more.book,
        fields={name: x for each in (more, main) for name, x in each.fields.items() if x},
        stats=tuple({each.label.casefold(): each for each in (*one.stats, *other.stats)}.values()),
        classes=tuple(dict.fromkeys((*one.classes, *other.classes))),
        tags=tuple(dict.fromkeys((*one.tags, *other.tags))),
        review=tuple(dict.fromkeys((*one.review, *other.review))),
        unplaced=(*one.unplaced, *other.unplaced),
        concentration=one.concentration or other.concentration,
        ritual=one.ritual or other.ritual,
        reversible=one.reversible or other.reversible,
    )
