"""Documents in, StatBlocks out: the pattern is inferred from them all, and applied to each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import PureWindowsPath

from m6spell.convert.find import departures, ledger
from m6spell.convert.find.applying import stat_block
from m6spell.convert.find.book import Book, Look
from m6spell.convert.find.endings import set_ends
from m6spell.convert.find.examples import keys_of, named, possible_names, refuse, take_off_marks
from m6spell.convert.find.grids import with_fields_as_lines
from m6spell.convert.find.labels import learn_labels
from m6spell.convert.find.levels import place_levels
from m6spell.convert.find.list_patterns import list_entries, parted
from m6spell.convert.find.names import Name
from m6spell.convert.find.pattern import NAMELESS, SPELL, TEXT, UNLIKE, Entry, spells_among
from m6spell.convert.find.sections import Outline, place_in_sections
from m6spell.convert.find.stat_patterns import stat_entries
from m6spell.convert.find.stats import Stats
from m6spell.convert.find.study import Study
from m6spell.convert.readers.document import Document
from m6spell.convert.readers.record import too_many_spells
from m6spell.convert.remarks import concluded, omissions
from m6spell.convert.stat_block import Game, LeftOut, Reading
from m6spell.convert.teaching import UNTAUGHT, UNWANTED, Example, Teaching, unknown_example
from m6spell.convert.vocabulary.games import as_one_game
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, key_of, meaning_of
from m6spell.convert.vocabulary.level_line import sort_words
from m6spell.convert.vocabulary.names import could_be_name, is_title
from m6spell.convert.vocabulary.titles import BOOK_PART
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, Span, error, quoted

OWN_BOOK = 5  # spells; files with fewer are judged together
SHOW_IT = "choose the name of a spell that is missing or wrong, or a label, and say what it is"

Entries = dict[Book, list[Entry]]


@dataclass(frozen=True, slots=True)
class Finding:
    readings: tuple[Reading, ...]  # one for each document
    studies: tuple[Study, ...]
    diagnostics: tuple[Diagnostic, ...]  # of books in doubt, and examples that lead nowhere


def find_spells(document: Document, game: Game | None) -> Reading:
    return find_in([document], game).readings[0]


def find_in(
    documents: Sequence[Document],
    game: Game | None,
    teaching: Teaching = UNTAUGHT,
    *,
    wants_levels: bool = True,
) -> Finding:
    """The documents are left as they were, so they may be read again."""
    labels = learn_labels((each.lines for each in documents), teaching.meanings())
    books = [Book(x, *with_fields_as_lines(x.lines, labels), labels) for x in documents]
    examples = teaching.spells()
    found, stray = _entries(books, examples, is_told=bool(game))
    everything = [each for own in found.values() for each in own]
    shown = {each: named(spells_among(everything), each.name) for each in examples}
    refuse(everything, teaching.not_spells, [x for own in shown.values() for x in own])
    spells = spells_among(everything)
    take_off_marks(spells, keys_of([each.name for each in examples]))
    problems = [*_settle_levels(spells, shown)]
    for example in (each for each in examples if not shown[each]):
        problems.append(unknown_example(example.name, possible_names(books, spells)))
    doubts: dict[Book, tuple[str, ...]] = {}
    for group in _groups(found):
        entries = [each for book in group for each in found[book]]
        if not shown and len(group) < len(books):
            place_levels(spells_among(entries), ())
        departures.add_reviews(spells_among(entries), [x for x in stray if x.book in group])
        if reasons := list(departures.doubts(entries, wants_levels=wants_levels)):
            doubts |= dict.fromkeys(group, tuple(reason for reason, _ in reasons))
            problems.append(_unsure(spells_among(entries)[0].book, len(group), reasons))
    return Finding(
        tuple(concluded(_reading(book, found[book], game), book.document) for book in books),
        tuple(Study(book, found[book], doubts.get(book, ())) for book in books),
        tuple(problems),
    )


def _entries(
    books: Sequence[Book], examples: Sequence[Example], *, is_told: bool
) -> tuple[Entries, list[Entry]]:
    """Each book's, in order and with their ends; and the stats that are no entry's own."""
    keys = keys_of([each.name for each in examples])
    candidates: Entries = {book: [] for book in books}
    for each in stat_entries(books, keys):
        candidates[each.book].append(each)
    found = {book: set_ends(book, _with_page(book, own)) for book, own in candidates.items()}
    known = [each for own in found.values() for each in own]
    outlines = {book: Outline(book, found[book]) for book in books}
    for book in books:
        place_in_sections(outlines[book], found[book])
    missing = keys_of([x.name for x in examples if not named(spells_among(known), x.name)])
    listed = list_entries(list(outlines.values()), known, missing, is_told=is_told)
    # A long list outweighs a guess, and the odd stat block elsewhere in its book.
    count, others = len(spells_among(listed)), spells_among(known)
    for each in others if count > len(others) else ():
        is_odd = count >= 10 * len(others) and not examples and each.stats.fields[1:]
        each.kind = TEXT if each.is_guess else UNLIKE if is_odd else SPELL
    for book, own in groupby(listed, lambda each: each.book):
        found[book] = set_ends(book, [*found[book], *own])
        if any(each.kind == SPELL for each in found[book]):
            place_in_sections(Outline(book, found[book]), found[book])
    return found, [each for own in candidates.values() for each in own if each.kind == TEXT]


def _with_page(book: Book, entries: list[Entry]) -> list[Entry]:
    """A page that holds one spell may have its name, or its fields, only in its front matter."""
    document, file = book.document, PureWindowsPath(book.document.source.name)
    own = [each for each in entries if each.kind in (SPELL, NAMELESS)]
    meanings = {meaning_of(label) for label, _ in document.values}
    heading = book.lines[0].plain if book.lines and book.lines[0].heading else ""
    if not own and len(meanings & {*SPELL_FIELDS, "classes", "arts"}) > 1:
        start = int(bool(heading))
        name = Name(document.title or heading, Look(start), 0, 1) if heading else None
        entries = own = [Entry(book, name, Stats(start, start), SPELL if name else NAMELESS)]
    stem = re.sub("[-_]", " ", file.stem) if file.suffix == ".md" else ""
    stem = stem.title() if stem.islower() else stem
    title = document.title or (stem if could_be_name(stem) and "spell" not in stem.lower() else "")
    if len(own) == 1 and title:
        # Its title outranks a note in italics, or a sentence, that stands over the fields.
        (each,), name = own, own[0].name
        is_note = name and document.title and each.start < each.stats.start
        is_note = is_note and not each.look.stands_out and key_of(each.title) != key_of(title)
        if not name or (is_note and (each.look.emphasis == "italic" or not is_title(each.title))):
            each.stats.between[:0] = range(name.start, name.end) if name else ()
            each.name, each.kind = Name(title, Look(), each.start, each.start), SPELL
    return entries


def _settle_levels(
    spells: Sequence[Entry], shown: dict[Example, list[Entry]]
) -> Iterator[Diagnostic]:
    def has(entry: Entry, level: int | None) -> bool:
        block = stat_block(entry, None, alone=False)[0]
        levels = {block.level, block.ars_level, *(each.level for each in block.classes)}
        return level is None or bool(levels & {level, str(level)})

    wrong = {x: own for x, own in shown.items() if own and not any(has(y, x.level) for y in own)}
    levels = [(y, x.level) for x, own in shown.items() for y in own if x.level is not None]
    place_levels(spells, levels if wrong else ())
    for example, own in wrong.items():
        if not any(has(each, example.level) for each in own):
            message = f"the book does not seem to give {quoted(example.name)} level {example.level}"
            hint = "give the number that the book prints, or name its label with --label WORD=level"
            yield error("unknown-example", message, own[0].book.span(own[0].start), hint)


def _groups(found: Entries) -> list[list[Book]]:
    """Those that are judged as one book: each long file, and all the short ones."""
    is_long = {book: len(spells_among(own)) >= OWN_BOOK for book, own in found.items()}
    return [[x] for x in found if is_long[x]] + [[x for x in found if not is_long[x]]]


def _unsure(book: Book, files: int, reasons: Sequence[tuple[str, str]]) -> Diagnostic:
    path = PureWindowsPath(name := book.document.source.name)
    name = name.removesuffix(path.name)[:-1] or name if files > 1 else name
    message = f"this book may not have been read rightly: {'; '.join(x for x, _ in reasons)}"
    flags = reasons[-1][1] if "=" in reasons[-1][1] else reasons[0][1]
    hint = f"check the result, and teach it the book: m6spell convert {quoted(name, 500)} {flags}"
    return error("unsure-book", message, Span(name), hint).in_the_app(SHOW_IT)


def _reading(book: Book, entries: Sequence[Entry], game: Game | None) -> Reading:
    spells, document = spells_among(entries), book.document
    if len(spells) > limits.SPELLS:
        return Reading(diagnostics=too_many_spells(Span(document.source.name)).diagnostics)
    read = [stat_block(each, game, alone=len(spells) == 1) for each in spells]
    title = next((value for label, value in document.values if meaning_of(label) == "book"), None)
    title = title or (_book_title(book) if spells and spells[0].start else None)
    blocks = (replace(x, book=x.book or title) for x in parted(as_one_game([x for x, _ in read])))
    reasons = {x.end: "" for x in entries if x.stats.fields and x.end > x.stats.end}
    reasons |= {each.start: each.kind for each in entries if each.kind != SPELL}
    taken = [range(each.start, each.end) for each in spells]
    left_out = (
        *ledger.passages(book.lines, taken, reasons, book.span_of),
        *(
            LeftOut(x.span, "field", UNWANTED, f"{y.label}\n{y.value}")
            for x, own in read
            for y in own
        ),
        *omissions(document, (book.lines[at] for each in taken for at in each), book.span_of),
        *ledger.furniture(document.furniture, book.span_of),
    )
    return Reading(tuple(blocks), tuple(departures.remarks(book, entries)), left_out)


def _book_title(book: Book) -> str | None:
    """A top heading that opens the file, and names more than a chapter or a kind of spell."""
    first = book.lines[0]
    if first.heading != 1 or len(first.plain) > 80 or BOOK_PART.match(first.plain):
        return None
    words = [word for word in sort_words(first.plain).unknown if len(word) > 2]
    is_generic = re.search(r"(?i)\b(?:descriptions|spellcasting|alphabetical)\b", first.plain)
    return first.plain if len(words) > 1 and not is_generic else None
