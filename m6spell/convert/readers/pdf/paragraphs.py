"""Printed lines become headings, paragraphs, list items and tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from m6spell.convert.readers.document import DEEPEST_HEADING, LIST_ITEM, Line, joined, table_lines
from m6spell.convert.readers.label_shapes import NO_FIELDS, labels_in, opening_label, opens_field
from m6spell.convert.readers.looks import Looks
from m6spell.convert.readers.pdf.phrase import Column, Phrase, Row, by_baseline
from m6spell.convert.readers.pdf.styling import is_centred, looks_of
from m6spell.convert.readers.pdf.tables import Cells, table_at
from m6spell.convert.readers.wrapping import Hyphens, breaks_off, is_bracket_open, is_unfinished
from m6spell.convert.stat_block import Box
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, meaning_of
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.convert.vocabulary.names import SMALL_WORDS, is_title, states_level
from m6spell.convert.vocabulary.titles import is_section_title
from m6spell.prose import Run, Runs, cut, merged, plain
from m6spell.prose.lexicon import ends_sentence

LARGER = 1.07  # than the text, for a heading
MOST_INTRUDERS = 30  # paragraphs that may stand between two halves of a sentence
ITEM = re.compile(rf"{LIST_ITEM.pattern}|– (?=\D)")  # French and German lists have dashes
CAPTION = re.compile(r"(?i)(tab(?:le(?:au)?|el(?:le|a)|la) \d++(?:[.–-]\d++)?)[:.] (.{2,80})")
MIXED_CASE = re.compile(r"\b[a-z]+[A-Z]|[A-Z]{2}[a-z]+[A-Z]")  # "aCiD", from small capitals

Printed = tuple[Line, list[tuple[int, Box]]]  # with its place in each column, by page


@dataclass(slots=True)
class _Block:
    rows: list[Row]
    cells: Cells | None = None
    is_aside: bool = False  # part of a sidebar


def lines_of(
    rows: Sequence[Row], size: float, skipped: Set[int], unread: Iterable[str]
) -> Iterator[Printed]:
    """`size` is that of the book's text, and `skipped` the pages that were not laid out.

    Their raw text, `unread`, still shows how the book spells its words.
    """
    setting = _Setting(rows, size, skipped)
    hyphens = Hyphens([*(each.text for row in rows for each in row.phrases), *unread])
    blocks = _with_sidebars_last(_mended(list(_blocks(rows, setting)), setting), setting)
    for last, block in pairwise([None, *blocks]):
        assert block
        first, places = block.rows[0], list(_places(block.rows))
        above = last.rows[-1] if last else first
        if setting.skips(above, first):  # no spell runs on over unread pages
            yield Line(0, (Run(f"Page {first.column.page}"),), heading=1, gap=True), places[:1]
        if block.cells:
            homes = {each: row for row in block.rows for each in row.phrases}
            for line in _table(block.cells, hyphens):
                # The two cells that a tight header is cut into are in no row.
                own = dict.fromkeys(
                    homes.get(x, first) for cell in block.cells[line.number] for x in cell
                )
                line.looks = looks_of(line.plain, [x for y in block.cells[line.number] for x in y])
                yield line, list(_places(list(own)))
            continue
        line = _paragraph(block.rows, hyphens, first.depth)
        line.looks = _looks(line, block.rows, setting.space_between(above, first))
        line.quote = int(block.is_aside)
        line.gap = bool(line.heading) or setting.is_spaced(above, first)
        if last and not line.gap and last.rows[0].is_field and not first.is_field:
            line.fresh = not setting.is_full(above, first)
        yield line, places


class _Setting:
    """How this book is set: its line spacing, its sizes of heading, and its columns' widths."""

    def __init__(self, rows: Sequence[Row], size: float, skipped: Set[int]) -> None:
        steps: dict[float, Counter[float]] = defaultdict(Counter)
        by_size: dict[int, list[str]] = defaultdict(list)
        ends: dict[int, list[float]] = defaultdict(list)
        for above, row in pairwise(rows):
            if row.column is above.column and row.whole.text[0].islower():
                steps[row.whole.size][round(row.whole.y - above.whole.y, 1)] += 1
                ends[round(row.column.left / 4)].append(above.whole.right)
        fonts = Counter(row.whole.font for row in rows)
        for row in rows:
            by_size[round(2 * row.whole.size)].append(row.whole.text)
        self.size, self._skipped = size, skipped
        self.font = max(fonts, key=fonts.__getitem__, default="")
        self._leading = {size: each.most_common(1)[0][0] for size, each in steps.items()}
        self._edges = {left: sorted(each)[len(each) * 9 // 10] for left, each in ends.items()}
        titles = [
            key
            for key, texts in sorted(by_size.items(), reverse=True)
            if key > 2 * LARGER * size
            and 3 * sum(len(x) > 25 and not is_title(x) and x.count(" ") > 4 for x in texts)
            <= len(texts)
        ]
        spare = max(0, len(titles) + 1 - DEEPEST_HEADING)  # the first rank is the book's own
        self._depths = {key: max(2, at - spare) for at, key in enumerate(titles, 2)}
        self._labels = _own_labels(rows)
        self.mark(rows)

    def mark(self, rows: Iterable[Row]) -> None:
        """A name or a level may stand before a label, where a wide gap parts them."""
        for row in rows:
            row.is_field = self.opens_field(row.whole) or any(
                map(self.opens_field, row.phrases[1:])
            )
            depth = self._depths.get(round(2 * row.whole.size), 0)
            row.depth = 0 if row.phrases[1:] and row.is_field else depth

    def opens_field(self, phrase: Phrase) -> bool:
        label = opening_label(phrase.runs, phrase.text)
        return bool(label) and (label in self._labels or meaning_of(label) not in NO_FIELDS)

    def is_other_type(self, row: Row) -> bool:
        """Fonts that a browser embeds as drawings have no names, only sizes."""
        is_other_size = (
            row.whole.size < 0.9 * self.size if self.font else row.whole.size != self.size
        )
        return row.whole.font != self.font or is_other_size

    def skips(self, above: Row, row: Row) -> bool:
        return not self._skipped.isdisjoint(range(above.column.page, row.column.page))

    def is_spaced(self, above: Row, row: Row) -> bool:
        size = row.whole.size
        leading = min(self._leading.get(size, 1.3 * size), 2.5 * size)
        return row.column is above.column and row.whole.y - above.whole.y > 1.1 * leading + 0.3

    def space_between(self, above: Row, row: Row) -> float:
        """Beyond the usual step from line to line. None is known at the top of a column."""
        size = row.whole.size
        leading = min(self._leading.get(size, 1.2 * size), 2.5 * size)
        return row.whole.y - above.whole.y - leading if row.column is above.column else 0

    def is_full(self, above: Row, row: Row, near: Sequence[Row] = ()) -> bool:
        """Whether the row's first word had no room above. Rows `near` show a picture's edge."""
        edge = self._edges.get(round(above.column.left / 4), above.column.right)
        edge = min(edge, above.column.right)
        edge = min(
            edge, max((x.whole.right for x in near if x.column is above.column), default=edge)
        )
        text = row.whole.text
        word = (row.whole.right - row.whole.left) * (len(text.partition(" ")[0]) + 1) / len(text)
        return above.whole.right + 1.15 * word + row.whole.size / 2 > edge


def _own_labels(rows: Sequence[Row]) -> set[str]:
    """Those, in any language, that open row after row, mostly next to another label's."""
    labels = [opening_label(row.whole.runs, row.whole.text) for row in rows]
    beside = zip(["", *labels], labels, [*labels[1:], ""], strict=False)
    stacked = Counter(label for above, label, below in beside if label and (above or below))
    counts = Counter(labels)
    own = (label for label, times in stacked.items() if times >= max(2, counts[label] / 2))
    return {label for label in own if len(label) > 3 and not meaning_of(label)}


def _blocks(rows: Sequence[Row], setting: _Setting) -> Iterator[_Block]:
    done = at = 0
    while at < len(rows):
        if not rows[at].depth and (table := table_at(rows, at, done)):
            yield from _paragraphs(rows[done : table[1].start], setting)
            yield from _table_blocks([rows[index] for index in table[1]], table[0], setting)
            done = at = table[1].stop
        else:
            at += 1
    yield from _paragraphs(rows[done:], setting)


def _table_blocks(rows: list[Row], cells: Cells, setting: _Setting) -> Iterator[_Block]:
    """A grid with several fields in one cell only lays the page out, so each cell is a column."""
    filled = [cell for row in cells for cell in row if cell]
    if not any(sum(map(setting.opens_field, cell)) > 1 for cell in filled):
        yield _Block(rows, cells)
        return
    pages = {each: row.column.page for row in rows for each in row.phrases}
    for cell in filled:
        left, right = min(each.left for each in cell), max(each.right for each in cell)
        own: list[Row] = []
        for page, phrases in groupby(cell, pages.__getitem__):
            column = Column(page, left, right)
            own += (Row(row, column) for row in by_baseline(phrases))
        setting.mark(own)
        yield from _paragraphs(own, setting)


def _paragraphs(rows: Sequence[Row], setting: _Setting) -> Iterator[_Block]:
    starts = [0] if rows else []
    for at in range(1, len(rows)):
        if not _runs_on(rows, starts[-1], at, setting):
            starts.append(at)
    return (_Block(list(rows[start:end])) for start, end in pairwise([*starts, len(rows)]))


def _runs_on(rows: Sequence[Row], start: int, at: int, setting: _Setting) -> bool:
    """Whether the row at `at` belongs to the paragraph that starts at `start`."""
    own, above, row = rows[max(start, at - 8) : at], rows[at - 1], rows[at]
    before, text = above.whole.text, row.whole.text
    if setting.skips(above, row) or above.depth != row.depth:
        return False
    if row.depth:
        return at - start < 3 and _heading_runs_on(above, row)
    if setting.is_spaced(above, row) or _opens_item(rows[start], above, row, setting):
        return False
    is_open = not ends_sentence(before)
    if not _is_alike(above, row):
        return is_open and row.column is above.column and text[0].islower()
    if is_open and text[0].islower():
        return not (any(_look(above)) and is_title(before)) or setting.is_full(above, row)
    if row.is_field and (not is_open or at - start == 1 or rows[start].is_field):
        return False
    if all(opens_field(x.runs, x.text, bare=True) for x in (row.whole, rows[start].whole)):
        return False
    if not is_unfinished(before) and _stands_out(above, row, rows[at + 1 : at + 2]):
        return False
    in_bracket = is_bracket_open(" ".join(each.whole.text for each in own))
    if is_unfinished(before) or (in_bracket and (is_open or ")" in text)):
        return True
    if is_open:
        return _sentence_runs_on(rows[start], above, row) and setting.is_full(
            above, row, rows[max(0, at - 3) : at + 3]
        )
    if text[0].islower():  # after an abbreviation
        return True
    is_full = setting.is_full(above, row, own if own[1:] else ())
    if is_full and not ends_sentence(text) and is_section_title(text, strict=True):
        return False
    return is_full and not row.whole.runs[0].bold and _is_in_line(rows[start], above, row)


def _stands_out(above: Row, row: Row, below: Sequence[Row]) -> bool:
    """As a name does: by its place or its lettering, or as a title between a text and fields."""
    is_apart = row.indent > 2 * row.whole.size and is_centred([row]) and not is_centred([above])
    if not is_title(row.whole.text):  # few languages give a title's every word a capital
        return is_apart and any(each.is_field for each in below)
    if is_apart:
        return True
    if is_title(above.whole.text):
        return False
    kinds = [
        {(x.face, x.colour, x.small_caps) for phrase in each.phrases for _, x in phrase.letterings}
        for each in (above, row)
    ]
    is_over_fields = any(each.is_field for each in below) and ends_sentence(above.whole.text)
    return is_over_fields or (kinds[0].isdisjoint(kinds[1]) and not _look(row)[1])


def _heading_runs_on(above: Row, row: Row) -> bool:
    before, text = above.whole.text, row.whole.text
    if row.column is not above.column or row.whole.y - above.whole.y > 2 * row.whole.size:
        return False
    if is_unfinished(before) or is_section_title(f"{before} {text}", strict=True):
        return True
    width = above.whole.right - above.whole.left + row.whole.right - row.whole.left
    is_own = parse_level_line(text) or row.is_field or is_section_title(before)
    return not is_own and width > 0.7 * (row.column.right - row.column.left)


def _opens_item(first: Row, above: Row, row: Row, setting: _Setting) -> bool:
    """A wrapped line may happen to start with "+ 3" or "2. The"."""
    if not (marker := ITEM.match(row.whole.text)):
        return False
    is_apart = row.phrases[1:] and not breaks_off(above.whole.text)
    if marker[0][0] not in "+-–0123456789" or is_apart or ends_sentence(above.whole.text):
        return True
    is_listing = marker[0][0] != "+" and ITEM.match(first.whole.text)
    return bool(is_listing) or not setting.is_full(above, row)


def _sentence_runs_on(first: Row, above: Row, row: Row) -> bool:
    """Before a capital or a figure. Titles, level lines and fields end with no full stop too."""
    for divider in "|·":  # a row of fields
        if divider in above.whole.text and divider in above.whole.text[-1] + row.whole.text:
            return True
        if above.whole.text.count(divider) > 1 and row.whole.text.count(" ") > 4:
            return False
    if above is first and above.whole.text.isdecimal():  # in a card's corner, or over a list
        return False
    opens_bold = row.whole.runs[0].bold and not above.whole.runs[-1].bold
    if opens_bold and (first.whole.runs[0].bold or _look(row)[0]):
        return False
    if first.is_field:  # in doubt, the words tell later whether they are its value's
        if above is first:
            is_rest = row.whole.text[0] == "(" or row.whole.text.isdigit()
            return is_rest and row.indent > above.indent - 1
        return row.column is above.column and abs(row.indent - above.indent) < 1
    if above is first and any(_look(above)):
        return _look(above) == _look(row) and not parse_level_line(row.whole.text)
    return above is not first or not is_title(above.whole.text)


def _is_in_line(first: Row, above: Row, row: Row) -> bool:
    """Whether the row starts where the paragraph's later lines do, and not at a new indent."""
    shift = (row.indent - above.indent) / row.whole.size
    if above is not first:
        return abs(shift) < 0.4
    is_item = bool(ITEM.match(first.whole.text))
    if shift > 0.4:
        return is_item or first.whole.runs[0].bold
    return not is_item and (shift < -0.4 or row.indent < 0.4 * row.whole.size)


def _look(row: Row) -> tuple[bool, bool]:
    """Whether it is all in bold, and whether all in italics."""
    runs = [run for run in row.whole.runs if run.text.strip()]
    return all(run.bold for run in runs), all(run.italic for run in runs)


def _is_alike(above: Row, row: Row) -> bool:
    return abs(above.whole.size - row.whole.size) < 0.08 * row.whole.size


def _mended(blocks: list[_Block], setting: _Setting) -> list[_Block]:
    """A sidebar or a table that cuts a sentence in two goes after the paragraph."""
    at = 0
    while at < len(blocks) - 1:
        block, last = blocks[at], blocks[at].rows[-1]
        is_cut = not (block.cells or last.depth or ends_sentence(last.whole.text))
        if is_cut and last.whole.text.count(" ") > 3 and setting.is_full(last, last):
            later = blocks[at + 1 : at + MOST_INTRUDERS]
            prose = (x for x in later if not (x.cells or CAPTION.match(x.rows[0].whole.text)))
            rest = next((x for x in prose if _is_same_type(last, x.rows[0])), None)
            if rest and rest is not later[0] and rest.rows[0].whole.text[0].islower():
                block.rows += rest.rows
                del blocks[at + 1 + next(n for n, x in enumerate(later) if x is rest)]
                continue
        at += 1
    return blocks


def _with_sidebars_last(blocks: Sequence[_Block], setting: _Setting) -> Iterator[_Block]:
    """A sidebar is a title and prose in other type. The text that it interrupts comes first."""
    held: list[_Block] = []
    for above, block in pairwise(blocks):
        block.is_aside = _is_caption(above.rows[-1], block, setting)
    for is_other, group in groupby(blocks, lambda x: setting.is_other_type(x.rows[0])):
        run = list(group)
        if not is_other:
            stop = next((at for at, x in enumerate(run) if _is_titled(x, setting)), len(run))
            yield from (*run[:stop], *held, *run[stop:])
            held = []
            continue
        # The next spell's name may be in the sidebar's font.
        stop = next((at for at, x in enumerate(run) if at and _is_titled(x, setting)), len(run))
        title, *text = run[:stop]
        is_plain = not any(x.cells or x.rows[0].is_field for x in run[:stop])
        is_small = title.rows[0].whole.size < 1.5 * setting.size
        if _is_titled(title, setting) and is_plain and is_small and any(x.rows[1:] for x in text):
            for each in run[:stop]:
                each.is_aside = True
            if stop == len(run):
                held = run
                continue
        yield from run
    yield from held


def _is_caption(above: Row, block: _Block, setting: _Setting) -> bool:
    """A line or two, in small type or centred, under room for a picture."""
    row = block.rows[0]
    has_room = row.column is above.column and row.whole.y - above.whole.y > 6 * setting.size
    if not has_room or block.cells or block.rows[2:] or row.is_field:
        return False
    is_phrase = not (ends_sentence(block.rows[-1].whole.text) or _is_titled(block, setting))
    is_central = abs(row.indent - (row.column.right - row.whole.right)) < 2 < row.indent
    return row.whole.size < 0.95 * setting.size or (is_phrase and is_central)


def _is_titled(block: _Block, setting: _Setting) -> bool:
    row = block.rows[0]
    return bool(row.depth) or (not block.cells and is_title(row.whole.text))


def _is_same_type(above: Row, row: Row) -> bool:
    return _is_alike(above, row) and above.whole.font == row.whole.font


def _paragraph(rows: Sequence[Row], hyphens: Hyphens, depth: int) -> Line:
    pieces = [row.whole.runs for row in rows]
    is_broken = any(row.whole.text[-1] in "-\xad/–—" for row in rows[:-1])
    runs = hyphens.joined(pieces) if is_broken else joined(pieces, " ") if rows[1:] else pieces[0]
    text = plain(runs)
    *_, tag = (each.text for each in rows[0].phrases)
    if rows[0].phrases[1:] and tag[0].isalpha() and states_level(tag):  # at the far side
        name = " ".join(text.replace(tag, "", 1).split())
        if is_title(name) and (depth or (runs[0].bold and not rows[0].is_field)):
            text = f"{name} ({tag})"
            runs = (Run(text, bold=True),)
    if depth and len(text) < 150 and not (text.endswith(".") and text.count(" ") > 6):
        if MIXED_CASE.search(text) or text.islower():
            words = text.lower().split()
            text = " ".join(
                x if at and x in SMALL_WORDS else x.capitalize() for at, x in enumerate(words)
            )
        return Line(0, (Run(text),), heading=depth, fresh=True)
    if item := ITEM.match(text):
        marker = f"{item['number']}." if item["number"] else "-"
        indent = 2 * int(rows[0].indent / rows[0].whole.size / 1.2)
        return Line(0, cut(runs, item.end()), indent, marker=marker, fresh=True)
    return Line(0, runs, fresh=True)


def _looks(line: Line, rows: Sequence[Row], space: float) -> Looks:
    phrases = [each for row in rows for each in row.phrases]
    item = ITEM.match(rows[0].whole.text) if line.marker else None
    marker = item[0] if item else ""
    looks = looks_of(marker + line.plain, phrases, centred=is_centred(rows), space=space)
    return looks.rest(len(marker)) if marker else looks


def _table(cells: Cells, hyphens: Hyphens) -> list[Line]:
    """Each line's number is that of its row in `cells`."""

    def text(cell: list[Phrase]) -> Runs:
        return cell[0].runs if len(cell) == 1 else hyphens.joined([each.runs for each in cell])

    rows = [[text(cell) for cell in row] for row in cells]
    labelled = [Line(at, joined(row, " "), fresh=True) for at, row in enumerate(rows)]
    meanings = (each for line in labelled[:2] for *_, each in labels_in(line.plain))
    has_fields = any(each in SPELL_FIELDS for each in meanings)
    are_labelled = all(":" in x.plain and opening_label(x.runs, x.plain) for x in labelled[:2])
    is_header = all(plain(cell).endswith(":") for cell in rows[0])
    if not is_header and (has_fields or are_labelled):
        # Fields, set side by side. A line in lower case is the rest of a value.
        return [replace(x, fresh=not x.plain[0].islower()) for x in labelled if x.plain]
    if all(run.bold for cell in rows[0] for run in cell):  # as we print every header
        rows[0] = [merged(replace(run, bold=False) for run in cell) for cell in rows[0]]
    return table_lines(enumerate(rows))


def _places(rows: Sequence[Row]) -> Iterator[tuple[int, Box]]:
    for column, group in groupby(rows, key=lambda row: row.column):
        own = [row.whole for row in group]
        top = min(each.y - 1.1 * each.size for each in own)
        bottom = max(each.y + 0.4 * each.size for each in own)
        yield column.page, (column.left - 6, top, column.right + 6, bottom)
