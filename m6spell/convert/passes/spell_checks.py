"""A table of what each spell check does, as Dungeon Crawl Classics has, becomes results."""

from collections.abc import Iterator
from itertools import pairwise

from m6spell import prose
from m6spell.convert.passes.dice.tables import RollTable, drawn_tables, tables_in_prose
from m6spell.convert.passes.numbers.scales import scaled
from m6spell.prose import Blocks, Paragraph
from m6spell.prose.lexicon import cue
from m6spell.prose.passage import Edit, Passage

FAILS = cue(r"\W*(?:lost\b|fail(?:ure|s|ed)\b|(?:the[ ])?spell[ ](?:is[ ]lost|fails))")
LOWEST_SUCCESS = 8  # no game asks less of a twenty-sided die


def split_results(text: Passage) -> tuple[Passage, dict[str, Passage]]:
    """The text with the first success in the table's place, and the other rows by result."""
    if not text.has_any("fail", "lost"):
        return text, {}
    for table in (*drawn_tables(text, set()), *tables_in_prose(text.plain)):
        rows = list(_rows(text, table))
        failures = [(low, row) for low, row in rows if FAILS.match("".join(prose.texts(row)))]
        successes = rows[len(failures) :]
        is_check = failures and rows[: len(failures)] == failures and successes[1:]
        if not is_check or failures[0][0] > 1 or successes[0][0] < LOWEST_SUCCESS:
            continue
        results: dict[str, Blocks] = {}
        if rows[1][0] == 2 and failures[1:]:
            results["fumble"] = failures.pop(0)[1]
        results["failure"] = tuple(block for _, row in failures for block in row)
        margin = 0
        for low, row in successes[1:]:
            margin = max(margin + 1, scaled(low - successes[0][0]))
            results[f"+{margin}"] = row
        start = text.plain.rfind("\n", 0, table.start) + 1
        above = text.edited([Edit(start, len(text.plain))]).blocks
        below = text.edited([Edit(0, _line_end(text, table.end))]).blocks
        rest = Passage((*above, *successes[0][1], *below))
        return rest, {name: Passage(blocks) for name, blocks in results.items()}
    return text, {}


def _rows(text: Passage, table: RollTable) -> Iterator[tuple[int, Blocks]]:
    """Each row's lowest roll and its words, if each starts a line and the last has no end."""
    labels = table.scales[0] if len(table.scales) == 1 else ()
    if not labels or any(text.plain[: label.start][-1:] not in ("", "\n") for label in labels):
        return
    if labels[-1].rolls.high is not None and labels[-1].rolls.high <= 20:
        return
    starts = [*(label.start for label in labels), _line_end(text, table.end)]
    for label, (_, end) in zip(labels, pairwise(starts), strict=True):
        start = end - len(text.plain[label.end : end].lstrip(".:)–—- \t"))
        pieces = (x for x in text.pieces if x.end > start and x.start < end)
        cut = (prose.cut(x.runs, max(0, start - x.start)) for x in pieces)
        yield label.rolls.low or 1, tuple(Paragraph(runs) for runs in cut if runs)


def _line_end(text: Passage, place: int) -> int:
    return place + len(text.plain[place:].partition("\n")[0])
