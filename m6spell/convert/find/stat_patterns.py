"""Entries that have stats: which line is each one's name, and which of them are spells."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from m6spell.convert.find.book import Book, Look
from m6spell.convert.find.labels import OWN, RECURS, Field, is_prose
from m6spell.convert.find.names import (
    LIST_NUMBER,
    Name,
    can_name,
    names_over,
    subtitle_field,
    whole_line,
)
from m6spell.convert.find.pattern import (
    CREATURE,
    ITEM,
    NAMELESS,
    SPELL,
    TEXT,
    UNLIKE,
    USUAL,
    Entry,
    Pattern,
    share,
    spells_among,
)
from m6spell.convert.find.stats import (
    LOOSE_LEVEL,
    MOST_BETWEEN,
    Stats,
    all_stats,
    gives_level,
    mark_of,
)
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, key_of
from m6spell.convert.vocabulary.level_line import names_school, parse_level_line, sort_words
from m6spell.convert.vocabulary.names import REVERSE_TITLE, is_title, split_name
from m6spell.convert.vocabulary.other_things import (
    ABOUT_CASTING,
    KIND_LINE,
    NEVER_A_SPELLS,
    NOT_A_SPELL,
    OTHER_NAME,
    OTHER_SECTION,
    TRAP_TALK,
)
from m6spell.convert.vocabulary.titles import is_section_title
from m6spell.convert.vocabulary.unlabelled import labels_for

CASTING = {"time", "range", "duration", "components"}
# How far the vocabulary alone takes stats for a spell's, where it has nothing against them
SURE, WEAK, UNKNOWN = "sure", "weak", "unknown"
SENTENCE = re.compile(r"[A-Z]\S*+(?: \S++){5,}(?<=[a-z]{2}\.)")

FARTHEST = 40  # lines from a name down to its stats

Slot = tuple[Look, int]  # and, for a look that does not stand out, how many lines up


@dataclass(slots=True)
class _Choice:
    entry: Entry
    names: list[Name]

    def slot(self, name: Name) -> Slot:
        return name.look, 0 if name.look.stands_out else self.names.index(name)


def stat_entries(books: Sequence[Book], examples: Collection[str]) -> list[Entry]:
    """Every run of stats, named and judged. `examples` are the keys of names."""
    choices = [each for book in books for each in _choices(book)]
    _choose_names([x for x in choices if x.entry.kind not in (CREATURE, TEXT)], examples)
    entries = [each.entry for each in choices]
    for each in choices:
        if each.entry.kind == CREATURE:
            each.entry.name = _creature_name(each)
        elif each.entry.kind != TEXT:
            _take_subtitles(each.entry)
            each.entry.kind = _by_its_name(each.entry)
    entries += (each for book in books for each in _other_things(book))
    _judge(books, entries, examples)
    return entries


def _choices(book: Book) -> Iterator[_Choice]:
    floor = 0
    for stats in _with_loose_level_lines(book, all_stats(book)):
        entry = Entry(book, None, stats)
        entry.kind = _by_its_labels(entry)
        if stats.meanings[0] == "name":
            look = Look(ends_at="label")
            names = [Name(stats.fields.pop(0).value, look, stats.start, stats.start)]
        else:
            reach = FARTHEST if entry.kind == SURE else MOST_BETWEEN + 1
            top = max(floor, stats.start - reach)
            names = list(names_over(book, stats, top)) if entry.kind != TEXT else []
            names = _own_first_line(book, stats, names) or names
        yield _Choice(entry, names)
        if entry.kind in (SURE, ITEM, CREATURE) or (entry.kind != TEXT and stats.fields[1:]):
            floor = stats.end


def _with_loose_level_lines(book: Book, found: list[Stats]) -> list[Stats]:
    """ "Tidal illusion, level 2" under a title may be all the stats that a spell has."""
    taken = {at for each in found for at in range(each.start - 1, each.end)}
    for at, line in enumerate(book.lines):
        if at and at not in taken and len(line.plain) < 80 and not (line.heading or line.marker):
            is_telling = re.search(r"(?i)level|cantrip", line.plain) and names_school(line.plain)
            field = subtitle_field(book, at) if is_telling and at - 1 not in taken else None
            found += [Stats(at, at + 1, [field])] if field and field.meaning == "level" else []
    return sorted(found, key=lambda each: each.start)


def _own_first_line(book: Book, stats: Stats, above: list[Name]) -> list[Name]:
    """Spells are called Divination, Charm and Cantrip, which read as level lines."""
    first, *others = stats.fields
    if first.label or not others or first.value != book.lines[stats.start].plain:
        return []
    own = whole_line(book, stats.start)
    nearest = next((x for x in above if x.end == stats.start and not x.rest), None)
    is_outranked = nearest and nearest.look.rank <= own.look.rank
    is_lone = first.value.isalpha() or (is_title(first.value) and any(map(gives_level, others)))
    has_school = any(sort_words(x.value).schools for x in others if x.meaning in ("kind", "school"))
    is_second_school = first.value.isalpha() and has_school and sort_words(first.value).schools
    is_subtitle = not nearest and above and above[-1].look.heading and above[0].end > own.start - 2
    if not is_second_school and (is_outranked or is_subtitle or not is_lone):
        return []
    stats.fields, stats.start = others, stats.start + 1
    return [own]


def _choose_names(choices: Sequence[_Choice], examples: Collection[str]) -> None:
    """A name is in the slot that holds the most different words, from one entry to the next."""
    words: dict[Slot, set[str]] = defaultdict(set)
    uses: Counter[Slot] = Counter()
    taught = set()
    for each in choices:
        for name in each.names:
            if _is_near(each, name) or each.entry.kind == SURE:
                words[each.slot(name)].add(name.text)
                uses[each.slot(name)] += 1
            if examples and is_example(name.text, examples) and name.end + 8 > each.entry.start:
                taught.add(each.slot(name))
    strong = sum(each.entry.kind == SURE for each in choices)

    def score(each: _Choice, name: Name) -> float:
        slot = each.slot(name)
        weight = 1.2 if name.look.stands_out else 1.1 if name.look.emphasis == "capitals" else 1
        is_above = each.names[0].end == name.end + 1 or each.names[0].start == name.end
        weight += 0.1 * (slot[1] == 1 and is_above and each.entry.book.lines[name.start].gap)
        weight -= 0.4 * (name.look.emphasis == "italic")
        return (len(words[slot]) - 1 + 1e6 * (slot in taught)) * weight + (weight > 0.9) / 2

    for each in choices:
        # One that is far above its stats, or in a paragraph, must be the book's habit.
        is_sure = each.entry.kind == SURE
        names = [
            x
            for x in each.names
            if _is_near(each, x)
            or (is_sure and x.look.stands_out and 2 * uses[each.slot(x)] > strong > x.look.heading)
            or (is_sure and x.rest and 2 * uses[each.slot(x)] > strong and x is each.names[0])
            or each.slot(x) in taught
        ]
        each.entry.name = max(names, key=lambda name: score(each, name), default=None)


def _is_near(each: _Choice, name: Name) -> bool:
    """Only a name that stands out may have a few lines of text under it."""
    book, between = each.entry.book, range(name.end, each.entry.stats.start)
    if name.rest or len(between) > MOST_BETWEEN or (between and is_section_title(name.text)):
        return False
    is_title_like = name.look.heading or is_title(name.text)
    if name.look.rank < Look().rank and is_title_like:
        return True
    are_short = all(can_name(book, at) or subtitle_field(book, at) for at in between)
    return are_short and not any(book.lines[at].heading for at in between)


def is_example(written: str, examples: Collection[str]) -> bool:
    """An owner may leave off a mark that ends the name."""
    words = split_name(LIST_NUMBER.sub("", written, 1))[0].split()
    shorter = (" ".join(words[:-cut]) for cut in (1, 2) if is_mark(" ".join(words[-cut:]), written))
    return any(key_of(each) in examples for each in (written, " ".join(words), *shorter))


def is_mark(tail: str, name: str) -> bool:
    """Such as "HBK", "(FL)" or "p. 12", and no word of a name."""
    is_initials = sum(map(str.isupper, tail)) > 1 and " " not in tail and not name.isupper()
    is_numeral = re.fullmatch("[IVX]+", tail)
    return bool(re.fullmatch(r"[(\[].*|\W*\d+\W*|p\. ?\d+", tail) or is_initials) and not is_numeral


def _take_subtitles(entry: Entry) -> None:
    """What stands between a name and its stats joins them, or the text."""
    name, stats, book = entry.name, entry.stats, entry.book
    if not name or name.end == name.start:
        return
    fields: list[Field] = []
    between = range(name.end, stats.start)
    for at in between:
        words = book.lines[at].plain
        field = subtitle_field(book, at) if len(between) <= MOST_BETWEEN and not name.rest else None
        if not field and len(between) == 1 and names_school(words) and "." not in words:
            field = Field(LOOSE_LEVEL, "kind", words)
        elif not field and words.isupper() and split_name(name.text)[1].has_level:
            field = Field("tags", "tags", words.lower().replace(" ", ", "))
        if field and not is_prose(field.value):
            fields += book.row(at).fields if field in book.row(at).fields else [field]
        else:
            stats.between.append(at)
    fields += [Field(LOOSE_LEVEL, "kind", stats.lead)] if stats.lead else []
    stats.fields, stats.between, stats.lead = fields + stats.fields, sorted(stats.between), ""


def _creature_name(each: _Choice) -> Name | None:
    """The title above its numbers, past a line such as "Large beast, unaligned"."""
    near = [x for x in each.names if x.end + 2 >= each.entry.stats.start and not x.rest]
    titles = [x for x in near if x.look.heading or (is_title(x.text) and "," not in x.text)]
    return min(titles, key=lambda name: name.look.rank, default=None)


def _other_things(book: Book) -> Iterator[Entry]:
    """Those that a line such as "Wondrous item, rare" tells."""
    for at, line in enumerate(book.lines[1:]):
        title = book.lines[at]
        is_kind = len(line.plain) < 200 and KIND_LINE.match(line.plain)
        if is_kind and not title.cells and (title.heading or is_title(title.plain)):
            yield Entry(book, whole_line(book, at), Stats(at + 1, at + 2), CREATURE)


def _by_its_labels(entry: Entry) -> str:
    stats, meanings = entry.stats, entry.stats.meanings
    fields = {each.meaning for each in stats.fields if each.value} & {*SPELL_FIELDS}
    has_level = entry.states_level or split_name(stats.lead)[1].has_level
    if meanings.count("creature") > (has_level or len(fields) > 2):
        return CREATURE if meanings.count("creature") > 1 else TEXT
    if meanings.count("item") > 1 and len(fields) < 2:
        return CREATURE
    items = (each.label for each in stats.fields if each.meaning == "item")
    if any(not has_level or NEVER_A_SPELLS.match(x) for x in items) or NOT_A_SPELL.search(
        stats.lead
    ):
        return ITEM if len(fields) > 1 else TEXT
    values = [each.value for each in stats.labelled]
    is_key = share(map(is_prose, values)) > 0.5 or (
        values[1:] and all(map(SENTENCE.fullmatch, values))
    )
    if not has_level and (is_key or stats.lead[:1].islower()):
        return TEXT  # a rules chapter that explains each label
    are_bare = all(each.bare for each in stats.labelled)
    marks = len(fields - {"level"}) + (1 if has_level else -are_bare)
    if marks > 1 and (fields & CASTING or has_level):
        return SURE
    if has_level or (fields and not are_bare) or len(fields) > 1:
        return WEAK
    return UNKNOWN if OWN in meanings or stats.fields[1:] else TEXT


def _by_its_name(entry: Entry) -> str:
    name, stats, lines = entry.name, entry.stats, entry.book.lines
    kind = _by_its_labels(entry) if entry.kind != ITEM else ITEM
    above = entry.book.line(stats.start - 1)
    is_led_in = above and above.plain[-1] == ":" and not above.heading
    if is_led_in and not entry.states_level and (not name or name.end < stats.start):
        return TEXT  # an example in the rules
    if not name:
        return kind
    own = [line.plain[:200] for line in lines[name.start : stats.start + 1]]
    if any(map(KIND_LINE.match, own)):
        return TEXT  # `_other_things` has it
    if any(map(NOT_A_SPELL.search, own[:-1])):
        return ITEM if kind == SURE else TEXT
    is_part = kind != SURE and REVERSE_TITLE.match(name.text)
    if "guidelines" in name.text.casefold() or is_part:
        return TEXT
    return kind


def _judge(books: Sequence[Book], entries: list[Entry], examples: Collection[str]) -> None:
    """What the vocabulary is sure of shows the book's pattern, which settles the rest."""
    shown = [x for x in entries if x.name and x.stats.fields and is_example(x.name.text, examples)]
    shown = [x for x in shown if x.kind != TEXT and _has_text(x)]
    by_book: dict[Book, list[Entry]] = defaultdict(list)
    for each in sorted(entries, key=lambda each: each.start):
        by_book[each.book].append(each)
    for book in books:
        _set_strangers_aside(by_book[book])
    sure = [each for each in entries if each.kind == SURE and each.name]
    _set_mentions_aside(sure)
    patterns = {look: Pattern.of(alike) for look, alike in _by_look(sure).items()}
    for own in by_book.values():
        _set_weak_runs_aside(own)
    for each in entries:
        is_open = each.kind != TEXT and (each.kind != CREATURE or _kinds(shown, CREATURE))
        if each.kind == SURE or (is_open and any(_is_like(each, example) for example in shown)):
            each.kind = SPELL if each.name else NAMELESS
        elif each.kind == WEAK and _is_spell(each, patterns):
            each.kind = SPELL
    rest = _by_look([x for x in entries if x.kind in (WEAK, UNKNOWN) and x.name])
    for alike in sorted(rest.values(), key=len, reverse=True):
        _judge_unknown(alike, len(spells_among(entries)) + len(examples))
    for look, spells in _by_look(spells_among(entries)).items():
        usual = Pattern.of(spells).usual(0.5) if spells[RECURS - 1 :] else set()
        for each in (x for x in rest.get(look, ()) if x.kind != SPELL and x.marks & usual):
            if len(each.marks & usual) > 1 or (each.marks >= usual and _has_text(each)):
                each.kind = SPELL
            elif look.stands_out and each.stats.fields[1:]:
                each.kind = UNLIKE
    for each in entries:
        each.kind = TEXT if each.kind in (WEAK, UNKNOWN) else each.kind


def _set_mentions_aside(sure: Sequence[Entry]) -> None:
    """Stats in the midst of a sentence, in a book whose names stand out, only mention a spell."""
    if share(each.look.stands_out for each in sure) >= 0.5:
        for each in sure:
            if each.look.ends_at and each.stats.glued and not each.look.stands_out:
                each.kind = TEXT


def _set_weak_runs_aside(entries: Sequence[Entry]) -> None:
    """Where spells have full stats, a long row of things that have only a level are no spells."""
    own = [each for each in entries if each.kind in (SURE, WEAK) and each.name]
    if len(Pattern.of([each for each in own if each.kind == SURE]).usual()) > RECURS:
        for is_bare, group in groupby(own, lambda each: each.stats.meanings == ["level"]):
            run = list(group)
            is_silent = share(ABOUT_CASTING.search(each.opening(1)) for each in run) < 0.1
            if is_bare and run[RECURS:] and is_silent and run[0].stats.fields[0].value.isdigit():
                for each in run:
                    each.kind = ITEM


def _kinds(entries: Sequence[Entry], kind: str) -> bool:
    return any(_by_its_labels(each) == kind for each in entries)


def _by_look(entries: Sequence[Entry]) -> dict[Look, list[Entry]]:
    alike = defaultdict(list)
    for each in entries:
        alike[each.look].append(each)
    return alike


def _is_like(entry: Entry, example: Entry) -> bool:
    marks, others = entry.marks or entry.stats.marks, example.marks or example.stats.marks
    is_alike = entry.look == example.look or len(marks & others) > 1
    return is_alike and 2 * len(marks & others) >= len(marks | others) and _has_text(entry)


def _has_text(entry: Entry) -> bool:
    below = entry.stats.glued or entry.book.line(entry.stats.end)
    if entry.stats.between or (entry.name and entry.name.rest):
        return True
    return bool(below and not (below.heading or below.cells or is_title(below.plain)))


def _is_spell(entry: Entry, patterns: dict[Look, Pattern]) -> bool:
    """For one field or one level line, which prose and spell lists have too."""
    name, stats = entry.name, entry.stats
    if not name or stats.between or not _has_text(entry) or is_section_title(name.text):
        return False
    if not (name.look.stands_out or is_title(name.text)):
        return False
    pattern = patterns.get(name.look)
    is_cast = name.look.heading and any(key_of(x.label)[:4] == "cast" for x in stats.fields)
    own_book = any(x for x in patterns.values() if entry.book in x.books)
    if own_book and not pattern and not is_cast:
        return False
    if not stats.labelled:
        traits = parse_level_line(stats.fields[-1].value)
        is_telling = traits and (traits.classes or traits.school or traits.forms)
        is_usual = pattern and name.look.stands_out and "level" in pattern.usual()
        return bool(is_telling or is_usual) and (name.look.stands_out or not name.look.marker)
    is_set_off = name.look.rank < Look().rank or name.look.stands_out or not name.start
    is_set_off = is_set_off or entry.book.lines[name.start].plain.startswith(f"{name.text} (")
    shared = entry.marks & (CASTING | (pattern.usual() if pattern else set()))
    return entry.states_level or bool(shared and (pattern or is_set_off))


def _judge_unknown(alike: list[Entry], others: int) -> None:
    """Entries with the book's own labels are spells if their values or their texts say so."""
    alike = [each for each in alike if each.stats.fields[1:] or _has_text(each)]
    usual = Pattern.of(alike).usual(0.5)
    members = [each for each in alike if 2 * len(each.marks & usual) >= len(usual) > 0]
    if not any(OWN in each.stats.meanings for each in members):
        return
    shapes = (set(labels_for([x.value for x in each.stats.fields])) - {""} for each in members)
    is_shaped = share(len(each) > 1 for each in shapes) >= 1 / 3
    is_regular = len({each.key for each in members}) >= max(RECURS, len(members) / 2)
    orders = Counter(tuple(map(mark_of, each.stats.fields[:2])) for each in alike)
    is_regular &= 2 * max(orders.values()) > len(alike)
    is_talk = share(ABOUT_CASTING.search(each.opening()) for each in members) >= 1 / 3
    is_likely = is_regular and (is_shaped or is_talk)
    if (is_likely and len(members) > others) or (is_regular and len(usual) > 1 and not others):
        for each in members:
            each.kind, each.is_guess = SPELL, not is_likely


def _set_strangers_aside(entries: Sequence[Entry]) -> None:
    """What states no level is no spell if it is unlike the book's spells, or if its section, its
    name or its text says what else it is."""
    sure = [each for each in entries if each.kind == SURE]
    pattern = Pattern.of(sure)
    usual = pattern.usual() if sure[1:] else set()
    section, done = -1, 0  # the title of other things that is in force
    holder: Entry | None = None  # the last creature
    for each in entries:
        book, name = each.book, each.name
        holder = each if each.kind == CREATURE and each.look.heading else holder
        if each.kind not in (SURE, WEAK, UNKNOWN):
            continue
        for at in range(done, each.start):
            line = book.lines[at]
            if line.style != "plain" and OTHER_SECTION.match(line.plain[:90]):
                section = at if is_title(line.plain) and not line.cells else section
            elif section >= 0 and (
                0 < line.heading <= book.look(section).rank or is_section_title(line.plain)
            ):
                section = -1
            if holder and at > holder.start and 0 < line.heading <= holder.look.heading:
                holder = None
        done = each.stats.end if each.kind == SURE else each.start
        if each.states_level or (not name and 2 * len(each.marks & usual) > len(usual) > 1):
            continue
        if holder and holder.look.heading < each.look.heading:
            each.kind = TEXT  # one of its actions
        if each.kind == TEXT or {"time", "components", "school", "kind"} & {*each.stats.meanings}:
            continue
        text = f"{name.text if name else ''} {each.opening(2)}"
        is_under = section >= 0 and book.look(section).rank < each.look.rank
        is_other = is_under or TRAP_TALK.search(text) or OTHER_NAME.match(text)
        is_unlike = {"level", "time"} <= usual or (
            "level" in usual
            and pattern.look() not in (None, each.look)
            and 2 * len(each.marks & usual) < len(usual)
        )
        if is_other and not ABOUT_CASTING.search(text):
            each.kind = ITEM if each.kind == SURE else TEXT
        elif is_unlike and each.kind == SURE:
            each.kind = UNLIKE if name and each.look == pattern.look(USUAL) else ITEM
        elif is_unlike:
            each.kind = TEXT
