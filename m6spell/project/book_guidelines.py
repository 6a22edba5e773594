"""Writing a book's guidelines beside its spells, and merging those of a newer conversion."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from m6spell.language.parse import parse_source
from m6spell.language.write import FILE_WIDE, with_guidelines, write_guidelines
from m6spell.model.design import Guideline
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.project.baseline import Baseline

IN_A_FOLDER = "ars_guidelines.spell"  # no spell's file is named so


def file_top(spells: Sequence[Spell]) -> str:
    """For a file of guidelines alone: the source and credit that all the book's spells share."""
    shared = ((key, {getattr(spell, key) for spell in spells}) for key in FILE_WIDE)
    return "".join(f"{key}: {x.pop()}\n" for key, x in shared if len(x) == 1 and all(x))


def record_guidelines(baseline: Baseline, new: Sequence[Guideline]) -> None:
    """Those of other books and other Arts stay recorded, since this may be part of a book."""
    read = {(each.source, each.arts) for each in new}
    others = (each for each in baseline.guidelines if (each.source, each.arts) not in read)
    baseline.guidelines = [*others, *new]


def merge_guidelines(
    texts: Mapping[Path, str],
    home: Path,
    top: str,
    old: Sequence[Guideline],
    new: Sequence[Guideline],
) -> tuple[dict[Path, str], int]:
    """The files that change, and how many lines do. New Arts go into `home`, or below `top`.

    A line that the author has deleted or reworded stays so. One that the book has dropped goes,
    if the author left it as it was.
    """
    read, was, now = {(x.source, x.arts) for x in new}, set(map(_bare, old)), set(map(_bare, new))
    dropped = {_bare(each) for each in old if (each.source, each.arts) in read} - now
    dropped -= {_bare(each) for each in old if (each.source, each.arts) not in read}
    mine = [
        (file, each.span.line - 1, _bare(each))
        for file, text in texts.items()
        if "guideline" in text.casefold()
        for each in parse_source(Source("", text)).guidelines
        if each.span
    ]
    known = was | {each for *_, each in mine}
    added = [each for each in dict.fromkeys(map(_bare, new)) if each not in known]
    gone = {(file, row) for file, row, each in mine if each in dropped}
    below: dict[tuple[Path, int], list[Guideline]] = {}
    last: list[Guideline] = []
    for each in added:
        kin = [(file, row, own) for file, row, own in mine if own.arts == each.arts]
        above = [place for place in kin if _rank(place[2]) <= _rank(each)] or kin
        (below.setdefault(above[-1][:2], []) if above else last).append(each)
    changed = {}
    for file in {file for file, _ in (*gone, *below)}:
        rows = []
        for number, row in enumerate(texts[file].split("\n")):
            rows += [] if (file, number) in gone else [row]
            rows += write_guidelines(below.get((file, number), ())).splitlines()
        changed[file] = "\n".join(rows)
    if last:
        changed[home] = with_guidelines(changed.get(home, texts.get(home, top)), last)
    return changed, len(added) + len(gone)


def _bare(guideline: Guideline) -> Guideline:
    return replace(guideline, source=None)


def _rank(guideline: Guideline) -> int:
    return guideline.base if isinstance(guideline.base, int) else 0
