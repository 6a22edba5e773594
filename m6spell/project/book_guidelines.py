"""Writing a book's guidelines beside its spells, and merging those of a newer conversion."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from m6spell.language.blocks import read_blocks
from m6spell.language.parse import parse_source
from m6spell.language.write import FILE_WIDE, with_guidelines, write_guidelines
from m6spell.model.design import Guideline
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.project.baseline import Baseline
from m6spell.project.same_book import PASTED_TITLE

IN_A_FOLDER = "ars_guidelines.spell"  # no spell's file is named so


def file_top(spells: Sequence[Spell]) -> str:
    """For a file of guidelines alone: the source and credit that all the book's spells share."""
    shared = ((key, {getattr(spell, key) for spell in spells}) for key in FILE_WIDE)
    return "".join(f"{key}: {x.pop()}\n" for key, x in shared if len(x) == 1 and all(x))


def record_guidelines(baseline: Baseline, new: Sequence[Guideline]) -> None:
    """The rest stay recorded, since this may be part of a book."""
    replaced = _dropped(baseline.guidelines, new) | set(new)
    baseline.guidelines = [*(each for each in baseline.guidelines if each not in replaced), *new]


def _dropped(old: Sequence[Guideline], new: Sequence[Guideline]) -> set[Guideline]:
    """Those that their book no longer has.

    A title is only a hint, so half of the book's list for those Arts must still be there. Pages
    may end partway through a list, and a paste may be any part of one.
    """
    lists, ranks = defaultdict(set), defaultdict(list)
    for each in old:
        lists[each.source, each.arts].add(each)
    for each in new:
        if each.source != PASTED_TITLE:
            ranks[each.source, each.arts].append(_rank(each))
    dropped: set[Guideline] = set()
    for key, read in ranks.items():
        if 2 * len(missing := lists[key].difference(new)) <= len(lists[key]):
            dropped |= {each for each in missing if min(read) <= _rank(each) <= max(read)}
    return dropped


def merge_guidelines(
    texts: Mapping[Path, str],
    home: Path,
    top: str,
    old: Sequence[Guideline],
    new: Sequence[Guideline],
) -> tuple[dict[Path, str], int]:
    """The files that change, and how many guidelines do. New Arts go into `home`, or below `top`.

    A line that the author has deleted or reworded stays so. One that the book has dropped goes,
    if the author left it as it was.
    """
    was, lost = set(map(_bare, old)), _dropped(old, new)
    dropped = set(map(_bare, lost)) - {_bare(each) for each in (*old, *new) if each not in lost}
    mine = [
        (file, rows, _bare(each))
        for file, text in texts.items()
        if "guideline" in text.casefold()
        for rows, each in _with_rows(Source("", text))
    ]
    known = was | {each for *_, each in mine}
    fresh = {_bare(each): each for each in new}
    added = [each for bare, each in fresh.items() if bare not in known]
    gone = {(file, row) for file, rows, each in mine if each in dropped for row in rows}
    below: dict[tuple[Path, int], list[Guideline]] = {}
    last: list[Guideline] = []
    for each in added:
        kin = [(file, rows[-1], own) for file, rows, own in mine if own.arts == each.arts]
        above = [place for place in kin if _rank(place[2]) <= _rank(each)] or kin
        (below.setdefault(above[-1][:2], []) if above else last).append(each)
    changed = {}
    for file in {file for file, _ in (*gone, *below)}:
        rows = []
        for number, row in enumerate(texts[file].split("\n")):
            rows += [] if (file, number) in gone else [row]
            if following := below.get((file, number)):
                rows += write_guidelines(following, texts[file]).splitlines()
        changed[file] = "\n".join(rows)
    if last:
        changed[home] = with_guidelines(changed.get(home, texts.get(home, top)), last)
    return changed, len(added) + sum(each in dropped for *_, each in mine)


def _with_rows(source: Source) -> Iterator[tuple[list[int], Guideline]]:
    """Each guideline, with its row and that of its own source line, counted from 0."""
    blocks = {x.header.span.line: x for x in read_blocks(source).value if x.header}
    for each in parse_source(source).guidelines:
        if each.span:
            fields = blocks[each.span.line].of_kind("field")
            yield [each.span.line - 1, *(line.span.line - 1 for line in fields)], each


def _bare(guideline: Guideline) -> Guideline:
    return replace(guideline, source=None)


def _rank(guideline: Guideline) -> int:
    return guideline.base if isinstance(guideline.base, int) else 0
