"""A Document in, StatBlocks out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest
from pathlib import PureWindowsPath

from m6spell.convert.find import ledger
from m6spell.convert.find.bare_lists import LONG_LIST, BareSpell, bare_spells, tabled_spells
from m6spell.convert.find.body import body_of
from m6spell.convert.find.boundaries import Found, spells_in
from m6spell.convert.find.closing import Values, split_closing, split_run_in_fields
from m6spell.convert.find.field_lines import LOOSE_LEVEL
from m6spell.convert.find.field_tables import labelled_values, with_fields_as_lines
from m6spell.convert.find.heads import Head
from m6spell.convert.find.labelled import LEVEL_LINE, labelled_block, with_higher_levels
from m6spell.convert.find.naming import Name
from m6spell.convert.find.run_in import parted
from m6spell.convert.find.sections import Sections, SpellLists, file_traits
from m6spell.convert.readers.document import Document, Line
from m6spell.convert.readers.record import too_many_spells
from m6spell.convert.readers.wrapping import Wrapping
from m6spell.convert.remarks import omissions, with_remarks
from m6spell.convert.stat_block import Game, LeftOut, Reading, StatBlock
from m6spell.convert.vocabulary.games import as_one_game
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, key_of, meaning_of
from m6spell.convert.vocabulary.level_line import (
    names_school,
    parse_level_line,
    sort_words,
    understood_part,
)
from m6spell.convert.vocabulary.names import (
    ACTION_MARKS,
    SIGNED,
    UNLABELLED_STATS,
    actions_in_words,
    could_be_name,
    is_title,
    split_name,
)
from m6spell.convert.vocabulary.titles import BOOK_PART, is_section_title
from m6spell.convert.vocabulary.traits import NO_TRAITS, Traits
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, Span, error, quoted, warning
from m6spell.prose import Blocks

MOST_STRAYS = 3
NAMELESS = "these lines look like a spell, but it has no name, so it was left out"
NAME_IT = "put the spell's name on a line of its own, just above them"
CLAIM_IT = "if it is a spell, give it a level line; if it belongs above, end its title with a colon"
COPY_IT = "if it is, copy it into the spell file from the report's list of what was left out"
TYPE_IT = "look at the page, and add the spell by hand from the report's list of what was left out"
UNQUOTE = "if it is, take the > marks off its lines"
TRAITS = re.compile(r"[A-Z]{3,}+(?: [A-Z]{3,}+){0,9}")  # "RARE EARTH PLANT", under "(Spell 3)"
MISSPELT = 'The label "{}" was read as "{}". Check that it is.'


def find_spells(document: Document, game: Game | None) -> Reading:
    lines = with_fields_as_lines(document.lines)
    book = _Book(replace(document, lines=lines), game)
    spells, others = spells_in(lines, book.wrapping)
    meanings = {meaning_of(label) for label, _ in document.values}
    is_one_spell = len(meanings & {*SPELL_FIELDS, "classes", "arts"}) > 1
    if is_one_spell and not spells:  # its fields are all in its front matter
        titles = [line.plain for line in lines[:1] if line.heading]
        name = Name(document.title or titles[0], 0, 1) if titles else None
        spells = [Found(Head(len(titles), len(titles)), name, "spell", len(lines))]
    if len(spells) > limits.SPELLS:
        raise too_many_spells(Span(document.source.name))
    named = is_one_spell + sum(bool(found.name) for found in spells)
    # A whole rulebook may have a stray stat block besides its long list of spells with none.
    may_be_bare = named <= (MOST_STRAYS if document.clippings else 0)
    bare = bare_spells(book.document, book.wrapping, is_told=bool(game)) if may_be_bare else []
    apart = sum(not any(x.start <= each.start < x.end for x in spells if x.name) for each in bare)
    bare = bare if apart >= LONG_LIST * named else []
    furniture = document.furniture
    stated = next((value for label, value in document.values if meaning_of(label) == "book"), None)
    if bare or not spells:
        left_out = book.left_out([range(x.start, x.end) for x in bare], others, furniture)
        return Reading(_as_one_book([*map(book.bare_block, bare)], stated), (), left_out)
    if len(spells) == 1 and not _is_named(spells[0], book) and (page_name := _page_name(document)):
        spells[0].name = Name(page_name, spells[0].start, spells[0].start)
    title = stated or (_book_title(lines[0]) if spells[0].start else None)
    taken = [range(found.start, found.end) for found in spells if found.name]
    gaps = (range(x.stop, y.start) for x, y in pairwise([range(0), *taken, range(len(lines), 0)]))
    read = _stat_blocks(book, spells)
    tabled = tabled_spells(lines, gaps, {key_of(block.name) for block in read})
    blocks = _as_one_book([*read, *map(book.bare_block, tabled)], title)
    others |= {found.start: "A stat block with no name" for found in spells if not found.name}
    left_out = book.left_out(taken + [range(x.start, x.end) for x in tabled], others, furniture)
    return Reading(blocks, tuple(_diagnostics(book, spells)), left_out)


def _book_title(first: Line) -> str | None:
    """A top heading that opens the file, and names more than a chapter or a kind of spell."""
    if first.heading != 1 or len(first.plain) > 80 or BOOK_PART.match(first.plain):
        return None
    words = [word for word in sort_words(first.plain).unknown if len(word) > 2]
    is_generic = re.search(r"(?i)\b(?:descriptions|spellcasting|alphabetical)\b", first.plain)
    return first.plain if len(words) > 1 and not is_generic else None


class _Book:
    """One input, with what is known about it as a whole."""

    def __init__(self, document: Document, game: Game | None) -> None:
        self.document, self.lines, self.game = document, document.lines, game
        self.wrapping = Wrapping(self.lines)
        self._source_lines = document.source.text.split("\n")

    def span(self, index: int) -> Span:
        return self.span_of(self.lines[index] if index < len(self.lines) else Line(1, ()))

    def span_of(self, line: Line) -> Span:
        number = line.number
        if not number:
            return Span(self.document.source.name)
        written = self._source_lines[min(number, len(self._source_lines)) - 1][:500]
        page = next((each.page for each in self.document.clippings_of([line])), 0)
        return Span(self.document.source.name, number, 1, len(written.rstrip()), written, page)

    def left_out(
        self, spells: list[range], reasons: dict[int, str], furniture: Sequence[Line]
    ) -> tuple[LeftOut, ...]:
        passages = ledger.passages(self.lines, spells, reasons, self.span_of)
        omitted = omissions(self.document, (self.lines[x] for y in spells for x in y), self.span_of)
        return (*passages, *omitted, *ledger.furniture(furniture, self.span_of))

    def block(
        self, name: str, values: Values, body: Blocks, lines: range, context: Traits
    ) -> StatBlock:
        if signed := SIGNED.fullmatch(name):
            name, values = signed["name"], [*values, ("Author", signed["author"])]
        if stats := UNLABELLED_STATS.fullmatch(split_name(name)[0]):
            stated = labelled_values(stats["stats"]) or [("Stats", stats["stats"])]
            name, values = stats["name"], [*values, *stated]
        if actions := ACTION_MARKS.search(name[:200]):
            name = name.replace(actions[0], "")
            values = [*values, ("Casting Time", actions_in_words(actions[0]))]
        span = self.span(lines.start)
        following = self.lines[lines.stop : lines.stop + 1]
        stop = max(following[0].number - 1, span.line) if following else None
        written = self._source_lines[span.line - 1 : stop]
        if not self.document.is_legible:
            written = [line.written for line in self.lines[lines.start : lines.stop]]
        original = "\n".join(written).strip("\n")
        block = labelled_block(
            name, values, body, span, game=self.game, original=original, context=context
        )
        own = self.lines[lines.start : lines.stop]
        lost = ledger.lost_words(own, block, (label for label, _ in values))
        clippings = self.document.clippings_of(own)
        return with_remarks(replace(block, review=(*block.review, *lost), clippings=clippings), own)

    def bare_block(self, spell: BareSpell) -> StatBlock:
        body, values = split_run_in_fields(spell.body)
        place = range(spell.start, spell.end)
        return self.block(spell.name, [*spell.values, *values], body, place, spell.context)

    def spell(self, found: Found, name: str, context: Traits, *, alone: bool) -> StatBlock:
        """With `alone`, the page is this spell's, and so is its front matter."""
        head = found.head
        values = [pair for each in head.fields for pair in _split_trailer(each.label, each.value)]
        before = self.lines[found.name.end : head.start] if found.name else ()
        subtitle = before[0].plain if len(before) == 1 else ""
        if subtitle and names_school(subtitle) and "." not in subtitle:
            values, before = values + _split_trailer(LOOSE_LEVEL, subtitle), ()
        elif TRAITS.fullmatch(subtitle) and split_name(name)[1].has_level:
            values, before = [*values, ("tags", subtitle.lower().replace(" ", ", "))], ()
        after = [*filter(None, [head.glued]), *self.lines[head.end : found.end]]
        body = body_of(before, self.wrapping) + body_of(after, self.wrapping)
        is_ars = self.block(name, values, (), range(0), context).game == "ars"
        body, closing = split_closing(body, is_ars=is_ars)
        values += closing
        if alone:
            known = {meaning_of(label) for label, _ in values}
            values += [pair for pair in self.document.values if meaning_of(pair[0]) not in known]
            described = {meaning_of(label): body_of(each) for label, each in self.document.texts}
            body = body or with_higher_levels(
                described.get("text", ()), described.get("higher", ())
            )
        misspelt = [(each.misspelt, "") for each in head.fields if each.misspelt]
        block = self.block(name, values + misspelt, body, range(found.start, found.end), context)
        guesses = (
            MISSPELT.format(each.misspelt, each.label) for each in head.fields if each.misspelt
        )
        return replace(block, review=(*guesses, *block.review))


def _split_trailer(label: str, value: str) -> Values:
    """Ars Magica's "T: Ind, Level 20, Ritual" ends in a level line; a loose one holds one."""
    if label == LOOSE_LEVEL:
        line = sort_words(value)
        tags = ("tags", ", ".join((" ".join(line.unknown), *line.asides)))
        return [
            (LEVEL_LINE, understood_part(value)),
            tags if names_school(value) else (label, value),
        ]
    if meaning_of(label) not in ("target", "duration"):
        return [(label, value)]
    for gap in re.finditer(r"[,;.]? " if len(label) == 1 else r"[,;] ", value[:100]):
        trailer = value[gap.end() :]
        if re.match(r"(?i)level|ritual|[A-Z][a-z][A-Z]", trailer) and parse_level_line(trailer):
            return [(label, value[: gap.start()]), (LEVEL_LINE, trailer)]
    return [(label, value)]


def _as_one_book(blocks: Sequence[StatBlock], title: str | None) -> tuple[StatBlock, ...]:
    return tuple(replace(each, book=each.book or title) for each in parted(as_one_game(blocks)))


def _stat_blocks(book: _Book, spells: list[Found]) -> list[StatBlock]:
    """Of those with a name, each in the light of the titles and lists before it."""
    lists = SpellLists()
    names = Counter(key_of(found.name.text) for found in spells if found.name)

    def block_of(found: Found, titles: Traits) -> StatBlock:
        name = found.name.text if found.name else ""
        # A name that comes once for each class has its own section.
        listed = lists.traits_of(name) if names[key_of(name)] < 2 else NO_TRAITS
        context = listed.over(titles) if listed.has_level else titles.over(listed)
        block = book.spell(found, name, context, alone=len(spells) == 1)
        return replace(block, heading_level=titles.level)

    blocks = []
    for titles, group in groupby(_under_titles(book, spells, lists), key=lambda pair: pair[0]):
        section = [found for _, found in group if found.name]
        read = [block_of(found, titles) for found in section]
        # The title of the book's last spell list does not speak for the descriptions after it.
        if 4 * sum(map(_is_misplaced, read)) >= len(read) and lists.has_list(titles, names):
            read = [block_of(found, file_traits(book.document.source.name)) for found in section]
        blocks += read
    return blocks


def _is_misplaced(block: StatBlock) -> bool:
    levels = (block.level, *(each.level for each in block.classes))
    return block.level is not None and block.heading_level not in (None, *levels)


def _diagnostics(book: _Book, spells: list[Found]) -> Iterator[Diagnostic]:
    for found, following in zip_longest(spells, spells[1:]):
        if not found.name:
            span = book.span(found.start)
            yield error("spell-without-name", NAMELESS, span, TYPE_IT if span.page else NAME_IT)
        elif found.cut_short or (following and _skips_sibling(book, found, following)):
            yield _left_out(book, found, split_name(found.name.text)[0])


def _left_out(book: _Book, found: Found, spell: str) -> Diagnostic:
    line, span = book.lines[found.end], book.span(found.end)
    if line.quote > book.lines[found.start].quote:
        what, hint = "this sidebar", UNQUOTE
    else:
        what, hint = f"the text under {quoted(line.plain)}", CLAIM_IT
    hint = COPY_IT if span.page else hint
    message = f"{what} was left out: it seems no part of {quoted(spell)}"
    return warning("text-left-out", message, span, hint)


def _under_titles(
    book: _Book, spells: list[Found], lists: SpellLists
) -> list[tuple[Traits, Found]]:
    """Each with what the titles in force say. Also fills `lists` from the lines between spells."""
    sections = Sections(file_traits(book.document.source.name))
    placed, done = [], 0
    for found in (*spells, None):
        traits = sections.traits
        for index in range(done, found.start if found else len(book.lines)):
            if sections.enter(book.lines[index], index):
                traits = sections.traits
            else:
                lists.note(book.lines[index], traits)
        if found:
            done = found.end
            placed.append((traits, found))
    return placed


def _is_named(found: Found, book: _Book) -> bool:
    """The page's own title outranks a note in italics or a sentence that stands over the fields."""
    if not found.name or not book.document.title or found.start == found.head.start:
        return bool(found.name)
    line = book.lines[found.start]
    is_note = line.style == "plain" and (line.runs[0].italic or not is_title(line.plain))
    return not is_note or key_of(found.name.text) == key_of(book.document.title)


def _page_name(document: Document) -> str:
    """A page that holds one spell may name it only in its front matter or as a file."""
    file = PureWindowsPath(document.source.name)
    stem = file.stem.replace("_", " ").replace("-", " ") if file.suffix == ".md" else ""
    is_name = could_be_name(stem) and "spell" not in stem.casefold()
    return document.title or ((stem.title() if stem.islower() else stem) if is_name else "")


def _skips_sibling(book: _Book, found: Found, following: Found) -> bool:
    """A lone heading like those of the spells on either side of it may be one too."""
    if following.start - found.end < 2:
        return False
    title, *rest = book.lines[found.end : following.start]
    depths = {book.lines[each.start].heading for each in (found, following)}
    is_alike = bool(title.heading) and depths == {title.heading}
    return is_alike and not is_section_title(title.plain) and not any(x.heading for x in rest)
