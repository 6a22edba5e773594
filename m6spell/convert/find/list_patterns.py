"""Spells with no stats: names that look alike and follow one another, where spells should be."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath

from m6spell.convert.find.book import Book, Look
from m6spell.convert.find.foot import RUN_IN_FIELD
from m6spell.convert.find.labels import RECURS
from m6spell.convert.find.openings import ROW, before_level, is_title_line, opening_named, openings
from m6spell.convert.find.pattern import SPELL, TEXT, UNLIKE, USUAL, Entry, share, spells_among
from m6spell.convert.find.sections import Outline
from m6spell.convert.find.stat_patterns import is_example
from m6spell.convert.stat_block import StatBlock
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, key_of, meaning_of
from m6spell.convert.vocabulary.names import LEADING_LEVEL, REVERSE_TITLE, split_name
from m6spell.convert.vocabulary.other_things import (
    CASTING_TOTAL,
    CREATURE_TALK,
    GAINED_AT_LEVEL,
    OTHER_SECTION,
    RULES_WORD,
    SPELL_TALK,
)
from m6spell.convert.vocabulary.titles import BOOK_PART, LIST_TITLE, OWN_TITLE, is_section_title
from m6spell.model.diagnostics import quoted
from m6spell.prose import Paragraph, cut, plain
from m6spell.prose.lexicon import ends_sentence

LONG_LIST = 10
ENOUGH, PLENTY = 2, 4  # signs that a run is of spells; where others have stats, it takes plenty
# "Makes ice. Warm Hands: Thaws it."
INSIDE = re.compile(r"(?<=[a-z]\.) ?([A-Z][a-z']+(?: (?:of|the|and|[A-Z][a-z']+))+): ?(?=[A-Z])")
PARTED = "This was printed inside {}, and is taken for a spell of its own. Check that it is one."


@dataclass(slots=True, eq=False)
class _Run:
    """The entries of one look under one title."""

    book: Book
    look: Look
    title: int
    entries: list[Entry] = field(default_factory=list)
    kin: list[Entry] = field(default_factory=list)  # spells with stats, among them
    signs: int = 0

    @property
    def heading(self) -> str:
        return self.book.lines[self.title].plain if self.title >= 0 else ""

    @property
    def is_levelled(self) -> bool:
        above = self.book.line(self.entries[0].start - 1)
        is_numbered = above and re.fullmatch(r"\d\W?", above.plain)
        return bool(is_numbered) or share(each.has_level for each in self.entries) > 0.6


def list_entries(
    outlines: Sequence[Outline], known: Sequence[Entry], examples: Collection[str], *, is_told: bool
) -> list[Entry]:
    """`known` are the entries with stats, and `examples` the keys of names not among them."""
    by_book: dict[Book, list[Entry]] = defaultdict(list)
    for each in known:
        by_book[each.book].append(each)
    runs = [run for each in outlines for run in _runs(each, by_book[each.book], examples)]
    described = {each.key for each in spells_among(known) if not each.is_guess}
    looks = {each.look for each in spells_among(known) if each.look.stands_out}
    outline_of = {each.book: each for each in outlines}
    for run in runs:
        run.signs = _signs(run, outline_of[run.book], is_told=is_told)
    _take_siblings(runs, examples)
    by_look: dict[Look, list[_Run]] = defaultdict(list)
    for run in (each for each in runs if each.entries and not each.kin):
        by_look[run.look].append(run)
    shown = _shown(runs, examples)
    chosen = [run for each in shown for run in by_look[each.look] if _sits_like(run, each, by_book)]
    spells = [
        each for run in chosen or _inferred(by_look, described, looks) for each in run.entries
    ]
    # Where each name has its level, what has none is an option of the spell above it.
    are_levelled = share(each.states_level for each in spells) > USUAL
    for above, each, below in zip([None, *spells], spells, [*spells[1:], None], strict=False):
        is_lone = all(
            x and x.states_level and _divider(x) == _divider(each) for x in (above, below)
        )
        is_shown = each.name and is_example(each.name.text, examples)
        if each.states_level or is_shown or is_lone or not are_levelled:
            each.kind = SPELL
        elif not each.look.ends_at:
            each.kind = UNLIKE
    return _outermost([each for run in runs for each in run.entries], runs)


def _divider(entry: Entry) -> str:
    """The mark between its name and its text."""
    line, rest = entry.book.lines[entry.start], entry.name and entry.name.rest
    return line.plain.removesuffix(rest.plain).rstrip()[-1:] if rest else ""


def _runs(outline: Outline, known: Sequence[Entry], examples: Collection[str]) -> list[_Run]:
    book = outline.book
    known = [each for each in known if each.kind != TEXT]
    owners = {at: each for each in known for at in range(each.start, each.end)}
    heads = {at for each in known for at in range(each.start, each.stats.end)}
    free = (at for at in range(len(book.lines)) if at not in heads and _may_open(book, at, owners))
    found = {each.start: each for each in openings(book, free)}
    found |= {
        x.start: x for x in _shown_lines(book, examples, found.values()) if x.start not in heads
    }
    names = Counter(each.key for each in found.values())
    titles = [at for at in range(len(book.lines)) if at not in owners and is_title_line(book, at)]
    titles = [at for at in titles if at not in found or not found[at].look.ends_at]
    runs: dict[tuple[Look, int], _Run] = {}
    for each in sorted((*found.values(), *spells_among(known)), key=lambda each: each.start):
        owner = owners.get(each.start)
        if each.kind != SPELL and (
            (owner and owner.look != each.look and not each.states_level)
            or names[each.key] > RECURS
            or _is_part(each)
        ):
            continue
        title = _title_over(book, each, titles)
        each.section, each.titles = title, each.titles if each.kind else outline.traits(each.start)
        run = runs.setdefault((each.look, title), _Run(book, each.look, title))
        (run.kin if each.kind == SPELL else run.entries).append(each)
    return list(runs.values())


def _may_open(book: Book, at: int, owners: dict[int, Entry]) -> bool:
    """Inside a spell, only what may look like its name does."""
    owner = owners.get(at)
    return not owner or bool((owner.kind == SPELL and owner.look.ends_at) or before_level(book, at))


def _title_over(book: Book, entry: Entry, titles: Sequence[int]) -> int:
    """The line of the nearest one that outranks the entry's name."""
    place = bisect_right(titles, entry.start - 1)
    for at in reversed(titles[max(0, place - 1000) : place]):
        look = book.look(at)
        is_level = not (look.heading and entry.look.heading) and is_section_title(
            book.lines[at].plain
        )
        if look.rank < entry.look.rank or is_level:
            return at
    return -1


def _is_part(entry: Entry) -> bool:
    """Of the entry above it, or of a list of names."""
    written = entry.name.text if entry.name else ""
    name, above = entry.title, entry.book.line(entry.start - 1)
    if REVERSE_TITLE.match(name) or CASTING_TOTAL.search(written):
        return True
    if (
        meaning_of(name.partition(" (")[0]) in ("name", "text", "higher")
        or not key_of(name)
        or name.count(",") > (not LEADING_LEVEL.match(written))
    ):
        return True
    if entry.stats.glued:
        return bool(
            above and above.marker and entry.book.lines[entry.start].indent > above.indent + 1
        )
    below = entry.book.lines[entry.stats.end : entry.stats.end + 8]
    own = below[: next((at for at, x in enumerate(below) if 0 < x.heading <= entry.look.rank), 8)]
    is_listed = own and not entry.look.heading and is_title_line(entry.book, entry.stats.end)
    return bool(is_listed) or not any(ends_sentence(line.plain) for line in own)


def _shown_lines(
    book: Book, examples: Collection[str], found: Collection[Entry]
) -> Iterator[Entry]:
    """An example that looks like no name is one all the same, as is any line set as it is."""
    missing = {
        x for x in examples if not any(y.name and is_example(y.name.text, [x]) for y in found)
    }
    for at, line in enumerate(book.lines) if missing else ():
        for word in re.finditer(r"\w\b", line.plain[:80]) if not line.cells else ():
            if key_of(line.plain[: word.end()]) in missing:
                example = opening_named(book, at, word.end())
                yield from _set_like(example)


def _set_like(example: Entry) -> Iterator[Entry]:
    book, mark = example.book, example.look.ends_at
    name = re.compile(rf"[^\W\d][^.:]{{1,60}}?(?= ?{re.escape(mark)})" if mark else r".{2,60}$")
    for at, line in enumerate(book.lines) if mark != " " else ():
        if not line.cells and (words := name.match(line.plain)) and (mark or line.gap):
            entry = opening_named(book, at, words.end())
            is_short = words[0].count(" ") < 6 and not ends_sentence(words[0])
            yield from [entry] if entry.look == example.look and is_short else []
    yield example


def _signs(run: _Run, outline: Outline, *, is_told: bool) -> int:
    """How much says that these are spells; less than none, if something says what else they are."""
    entries = run.entries
    if not entries:
        return 0
    texts = [each.opening(1) for each in entries]
    stem = re.sub(r"[-_]", " ", PureWindowsPath(run.book.document.source.name).stem)
    titles = [stem, run.book.document.title, *outline.titles(entries[0].start)]
    is_top = run.title <= 0
    is_level = entries[0].titles.has_level
    have_fields = share(
        RUN_IN_FIELD.search(each.opening(2)[-200:]) or len(each.marks & {*SPELL_FIELDS}) > 1
        for each in entries
    )
    if have_fields < 0.6 and _are_other_things(run, texts, is_levelled=is_level):
        return -1
    says_spells = LIST_TITLE.search(run.heading) or _header_says_spells(run)
    is_own_title = run.title < 0 or outline.is_entered(run.title)
    is_named = share(x.states_level or split_name(x.name.text)[1].school for x in entries if x.name)
    return (
        2 * bool(says_spells or (is_told and is_top))
        + (1 + is_own_title) * is_level
        + 2 * (is_named > 0.6)
        + 2 * (have_fields > 0.6)
        + any(map(LIST_TITLE.search, titles))
        * (1 + (is_top or len(entries) >= LONG_LIST))
        * (not says_spells)
        + (share(map(SPELL_TALK.search, texts)) >= 0.1) * (1 + is_top) * bool(run.look.ends_at)
    )


def _header_says_spells(run: _Run) -> bool:
    above = run.book.line(run.entries[0].start - 1)
    return bool(
        run.look == ROW and above and re.search(r"(?i)(?:^|\t)spell(?: name)?\t", above.plain)
    )


def _are_other_things(run: _Run, texts: Sequence[str], *, is_levelled: bool) -> bool:
    names = [each.title for each in run.entries]
    is_other_part = OTHER_SECTION.match(run.heading) or (
        BOOK_PART.match(run.heading) and not LIST_TITLE.search(run.heading)
    )
    return bool(
        is_other_part
        or share(RULES_WORD.search(x) or meaning_of(x) in SPELL_FIELDS for x in names)
        >= 0.2 + 0.3 * is_levelled
        or share(GAINED_AT_LEVEL.search(x[:200]) for x in texts) > 1 / 3
        or share(CREATURE_TALK.search(x[:60]) for x in texts) > 0.5
        or (share(map(RULES_WORD.search, texts)) > 0.5 and not is_levelled)
    )


def _take_siblings(runs: Sequence[_Run], examples: Collection[str]) -> None:
    """A title like those of the spells beside it is a spell's, if the book often gives no stats,
    or if the line under it is set as theirs are."""
    counts = Counter(each.book for run in runs for each in run.kin)
    lone = [each for run in runs for each in run.kin if counts[each.book] == 1]
    by_look: dict[tuple[Book | None, Look], list[_Run]] = defaultdict(list)
    for run in runs:
        if lone[RECURS:] and not counts[run.book] and run.title < 0 and not run.entries[1:]:
            run.kin = [each for each in lone if each.look == run.look]  # a file to each spell
        if run.kin:
            run.entries = [each for each in run.entries if _is_sibling(each)]
            by_look[run.book if counts[run.book] > 1 else None, run.look].append(run)
    for (_, look), alike in by_look.items():
        kin = list({each: None for run in alike for each in run.kin})
        bare = [each for run in alike for each in run.entries]
        sizes = {len(each.stats.fields) for each in kin}
        are_sparse = min(sizes) < 2 and len(sizes) > 1 and not any(x.states_level for x in kin)
        are_usual = len(bare) > max(1, len(kin) / 3) and all(x.has_level for x in bare)
        are_usual &= not (look.ends_at and share(x.states_level for x in kin) > USUAL)
        under, count = Counter(map(_under_name, kin)).most_common(1)[0]
        under = under if count >= max(RECURS, USUAL * len(kin)) else None
        is_shown = any(each.name and is_example(each.name.text, examples) for each in bare)
        for run in alike if look.rank != Look().rank or is_shown else ():
            for each in run.entries:
                is_among = run.kin[0].start < each.start < run.kin[-1].start
                is_like = under and under == _under_name(each) and run.signs >= 0
                is_spell = are_sparse or are_usual or each.states_level or is_like
                if (is_spell and look.stands_out) or (is_shown and (is_among or run.signs >= 0)):
                    each.kind = SPELL
                elif not look.ends_at and (
                    run.signs >= ENOUGH or (is_among and len(run.kin) >= 2 * len(run.entries))
                ):
                    each.kind = UNLIKE


def _under_name(entry: Entry) -> Look | None:
    """The look of a short line there, if it has one of its own."""
    book, at = entry.book, entry.name.end if entry.name else 0
    line = book.document.lines[book.origins[at].start] if at < len(book.lines) else None
    if (
        not line
        or len(line.plain) > 100
        or line.cells
        or (ends_sentence(line.plain) and not line.runs[-1].italic)
    ):
        return None
    look = replace(book.look(at), marker=line.marker, emphasis="italic" * line.runs[0].italic)
    return look if look != Look() else None


def _is_sibling(entry: Entry) -> bool:
    above = entry.book.line(entry.start - 1)
    is_part = OWN_TITLE.match(entry.title) or meaning_of(entry.title) in SPELL_FIELDS
    is_led_in = above and above.plain.endswith(":") and not is_section_title(above.plain)
    return not (is_part or is_led_in or CREATURE_TALK.match(entry.opening(1)))


def _shown(runs: Sequence[_Run], examples: Collection[str]) -> list[_Run]:
    """For each example, the run that describes it, rather than one that lists it."""
    found = []
    for key in examples:
        places = [
            (r, x) for r in runs for x in r.entries if x.name and is_example(x.name.text, [key])
        ]
        best = max(places, key=lambda x: (x[0].signs > 0, len(x[1].opening(1))), default=None)
        found += [best[0]] if best and not best[0].kin else []
    return found


def _sits_like(run: _Run, example: _Run, known: dict[Book, list[Entry]]) -> bool:
    if run is example or run.signs < 0:
        return run is example
    if example.is_levelled:
        return run.is_levelled or run.signs >= max(ENOUGH, example.signs)
    if min(run.title, example.title) < 0:  # a file to each spell, or to each list
        return run.title == example.title or run.signs >= ENOUGH
    words = [set(re.findall(r"[^\W\d]{3,}", each.heading.casefold())) for each in (run, example)]
    is_alike = run.book.look(run.title) == example.book.look(example.title)
    is_akin = words[0] & words[1] - {"the", "and"} or not (words[0] or words[1])
    is_beside = _parent(run) == _parent(example) and run.signs >= example.signs
    is_beside = is_beside and (_parent(run) >= 0 or run.book is not example.book)
    return run.signs >= max(ENOUGH, example.signs) or bool(is_alike and (is_akin or is_beside))


def _parent(run: _Run) -> int:
    rank = run.book.look(run.title).rank
    return next((x for x in range(run.title, -1, -1) if 0 < run.book.lines[x].heading < rank), -1)


def _inferred(by_look: dict[Look, list[_Run]], described: set[str], looks: set[Look]) -> list[_Run]:
    """The look whose runs have most to say for them, and any other that is nearly as sure."""
    good: dict[Look, list[_Run]] = {}
    for look, runs in by_look.items():
        runs = [run for run in runs if run.signs >= ENOUGH and not _is_summary(run)]
        levelled = [run for run in runs if run.is_levelled]
        runs = levelled if _size(levelled) >= max(2, _size(runs) / 2) else runs
        listed = sum(each.key in described for run in runs for each in run.entries)
        is_sure = any(run.signs >= PLENTY for run in runs) and not described
        if look in looks and 2 * listed < _size(levelled):  # only some of the book has stats
            good[look] = [run for run in levelled if run.signs > ENOUGH]
            continue
        if listed > min(2, len(described) / 5) and look != ROW:
            continue
        if look == ROW:
            runs = [x for x in runs if described.isdisjoint(each.key for each in x.entries)]
        if _size(runs) < 5 * len(described):
            runs = [run for run in runs if run.signs >= PLENTY or _are_whole_rows(run)]
            runs = [x for x in runs if _size(runs) >= RECURS or _are_whole_rows(x)]
            is_sure = bool(runs)
        if _size(runs) >= RECURS or is_sure or (runs and all(map(_stands_alone, runs))):
            good[look] = runs
    good = {look: runs for look, runs in good.items() if runs and not _are_sections(runs, good)}
    scores = {look: sum(run.signs * len(run.entries) for run in x) for look, x in good.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    titles = {(run.book, run.title) for run in good[best]} if best else set()
    others = (run for look in good if look != best for run in good[look] if run.entries[1:])
    sure = [run for run in others if run.signs >= PLENTY and (run.book, run.title) not in titles]
    return [*good[best], *sure] if best else []


def _size(runs: Sequence[_Run]) -> int:
    return sum(len(run.entries) for run in runs)


def _are_whole_rows(run: _Run) -> bool:
    return run.look == ROW and all(each.marks >= {"level", "range"} for each in run.entries)


def _stands_alone(run: _Run) -> bool:
    """As a paste of one or two spells does."""
    is_all = run.title < 0 and not run.entries[0].start
    return is_all or _header_says_spells(run) or all(each.states_level for each in run.entries)


def _is_summary(run: _Run) -> bool:
    """A file that is one class's spell list only sums up spells that are described elsewhere."""
    first = run.book.lines[0].plain
    return bool(re.search(r"(?i)\w spell list$", first)) and run.entries[0].titles.has_level


def _are_sections(runs: Sequence[_Run], others: dict[Look, list[_Run]]) -> bool:
    """Titles, most of which are over lists of spells."""
    inner = {(x.book, x.title) for alike in others.values() for x in alike if x.entries[1:]}
    return share((x.book, x.start) in inner for run in runs for x in run.entries) > 0.5


def _outermost(entries: Sequence[Entry], runs: Sequence[_Run]) -> list[Entry]:
    """What stands under a spell's name is its text. What was left between two runs is offered."""
    spells = {(each.book, each.start) for each in spells_among(entries)}
    for each in entries:
        each.kind = TEXT if (each.book, each.section) in spells else each.kind
    looks = {(x.book, x.look) for x in spells_among(entries) if x.look.rank != Look().rank}
    for run in runs:
        if (run.book, run.look) in looks and run.signs > 0 and not run.kin and run.entries[2:]:
            for each in run.entries:
                each.kind = each.kind or UNLIKE
    return [each for each in entries if each.kind != TEXT]


def parted(blocks: Sequence[StatBlock]) -> Iterator[StatBlock]:
    """In a list of one-line spells, a lost line break leaves the next one inside a text."""
    for block in blocks:
        match block.body:
            case (Paragraph(runs),) if not block.fields and (name := INSIDE.search(plain(runs))):
                own, rest = cut(runs, 0, name.start()), cut(runs, name.end())
                yield replace(block, body=(Paragraph(own),))
                review = (PARTED.format(quoted(block.name)),)
                yield replace(block, name=name[1], body=(Paragraph(rest),), review=review)
            case _:
                yield block
