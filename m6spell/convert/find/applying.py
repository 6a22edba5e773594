"""An Entry becomes a StatBlock, and a record's description gives up the stats that open it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from m6spell.convert.find import ledger
from m6spell.convert.find.body import body_of
from m6spell.convert.find.book import Book
from m6spell.convert.find.foot import split_foot
from m6spell.convert.find.grids import labelled_values
from m6spell.convert.find.labelled import LEVEL_LINE, labelled_block, with_higher_levels
from m6spell.convert.find.labels import Field, holds_sentence, is_prose
from m6spell.convert.find.names import ending_in_other_type
from m6spell.convert.find.pattern import Entry
from m6spell.convert.find.stats import LOOSE_LEVEL, rest_of, split_glued, split_trailers
from m6spell.convert.readers.document import Document, Line
from m6spell.convert.remarks import with_remarks
from m6spell.convert.stat_block import Game, StatBlock
from m6spell.convert.teaching import DROPPED, KEPT
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, key_of, meaning_of, stat_label
from m6spell.convert.vocabulary.level_line import (
    names_school,
    parse_level_line,
    sort_words,
    understood_part,
)
from m6spell.convert.vocabulary.names import (
    ACTION_MARKS,
    LONGEST_TITLE,
    SIGNED,
    UNLABELLED_STATS,
    actions_in_words,
    split_name,
)
from m6spell.model.source import Source
from m6spell.model.spell import Stat
from m6spell.prose import Blocks, Paragraph, Run

Values = list[tuple[str, str]]  # each with its label

MISSPELT = 'The label "{}" was read as "{}". Check that it is.'
LONGEST_VALUE = 200
NOT_STATS = (None, "name", "text", "higher", "creature", "item")


def stat_block(entry: Entry, game: Game | None, *, alone: bool) -> tuple[StatBlock, list[Field]]:
    """And the fields that its owner wants left out. With `alone`, the page is this spell's."""
    book, stats = entry.book, entry.stats
    name, named = _name_and_fields(entry)
    fields = [*split_trailers(stats.fields), *named]
    context = entry.context
    span, own = book.span(entry.start), book.lines[entry.start : entry.end]
    bare = labelled_block(name, _values(fields), (), span, game=game, context=context)
    body, fields = split_foot(_text(entry), fields, book.labels, is_ars=bare.game == "ars")
    values = _values(fields)
    if alone:
        known = {meaning_of(label) for label, _ in values}
        values += [pair for pair in book.document.values if meaning_of(pair[0]) not in known]
        texts = {meaning_of(label): body_of(each) for label, each in book.document.texts}
        body = body or with_higher_levels(texts.get("text", ()), texts.get("higher", ()))
    kept = (x for x in fields if x.meaning == KEPT)
    body = (*(Paragraph((Run(f"{x.label}:", bold=True), Run(f" {x.value}"))) for x in kept), *body)
    block = labelled_block(
        name, values, body, span, game=game, original=_original(entry), context=context
    )
    taught = [Stat(stat_label(x.label), x.value) for x in fields if _is_taught_stat(x)]
    dropped = [each for each in fields if each.meaning == DROPPED]
    block = replace(block, stats=(*block.stats, *taught))
    placed = (
        *(each.label for each in fields),
        *(each.value for each in dropped),
        entry.name.text if entry.name else "",
    )
    guesses = (MISSPELT.format(each.label, each.guess) for each in fields if each.guess)
    review = (*guesses, *entry.reviews, *block.review, *ledger.lost_words(own, block, placed))
    clippings = book.document.clippings_of(own)
    block = replace(block, review=review, clippings=clippings, heading_level=entry.titles.level)
    return with_remarks(block, own), dropped


def _is_taught_stat(field: Field) -> bool:
    return field.meaning == "stat" and meaning_of(field.label) not in (None, "stat")


def _name_and_fields(entry: Entry) -> tuple[str, list[Field]]:
    """The name alone, and what the book hangs on it."""
    name = entry.name.text if entry.name else ""
    values: Values = []
    if entry.name and (mark := entry.mark or ending_in_other_type(entry.book, entry.name)):
        name = name.removesuffix(mark).rstrip(" ,:-–—")
        values = labelled_values(mark) or [
            ("Stats", mark) if " " in mark else ("tags", mark.strip("()[]"))
        ]
    if signed := SIGNED.fullmatch(name):
        name, values = signed["name"], [*values, ("Author", signed["author"])]
    if stats := UNLABELLED_STATS.fullmatch(split_name(name)[0]):
        name = stats["name"]
        values += labelled_values(stats["stats"]) or [("Stats", stats["stats"])]
    if actions := ACTION_MARKS.search(name[:200]):
        name = name.replace(actions[0], "")
        values.append(("Casting Time", actions_in_words(actions[0])))
    return name, [Field(label, meaning_of(label), value) for label, value in values]


def _values(fields: Iterable[Field]) -> Values:
    """With labels that the vocabulary knows."""
    values = []
    for each in fields:
        if each.label == LOOSE_LEVEL:
            line = sort_words(each.value)
            tags = ("tags", ", ".join((" ".join(line.unknown), *line.asides)))
            values.append((LEVEL_LINE, understood_part(each.value)))
            if not parse_level_line(each.value) or line.unknown or line.asides:
                values.append(tags if names_school(each.value) else (each.label, each.value))
        elif each.meaning not in (KEPT, DROPPED) and not _is_taught_stat(each):
            is_known = not each.label or each.meaning in (meaning_of(each.label), "stat", "own")
            values.append((each.label if is_known else each.guess or str(each.meaning), each.value))
    return values


def _text(entry: Entry) -> Blocks:
    book, stats = entry.book, entry.stats
    rest = entry.name.rest if entry.name and entry.name.end < stats.end else None
    before = [
        *filter(None, [rest]),
        *(book.lines[at] for at in stats.between if at not in stats.skipped),
    ]
    after = (book.lines[at] for at in range(stats.end, entry.end) if at not in stats.skipped)
    text = body_of([*filter(None, [stats.glued]), *stats.cells, *after], book.wrapping)
    before_text = body_of(before, book.wrapping)
    # A table that floated in among the stats follows the text.
    return text + before_text if any(x.cells for x in before) else before_text + text


def _original(entry: Entry) -> str:
    book, following = entry.book, entry.book.line(entry.end)
    if not book.document.is_legible:
        return "\n".join(line.written for line in book.lines[entry.start : entry.end])
    first = book.span(entry.start).line
    stop = max(following.number - 1, first) if following else None
    return "\n".join(book.source_lines[first - 1 : stop]).strip("\n")


def split_opening(name: str, lines: Sequence[Line]) -> tuple[Values, Sequence[Line]]:
    """The values that stand over a description's prose, and the prose."""
    book = Book(Document(Source("", ""), lines), lines)
    values: Values = []
    for at, line in enumerate(lines):
        if key_of(line.plain) in ("", key_of(name)) or meaning_of(line.plain) == "text":
            continue
        row = book.row(at)
        found = [(each.label, each.value.rstrip(";,")) for each in row.fields]
        is_stats = found and not row.lead and not any(each.bare for each in row.fields)
        if parse_level_line(line.plain) and all(each.bare for each in row.fields):
            found, is_stats = [(LEVEL_LINE, line.plain)], True
        if not (is_stats and at + 1 < len(lines) and all(_is_stat(*x) for x in found if x[0])):
            found, first = _split_flattened(name, book, at)
            return values + found, [first, *lines[at + 1 :]] if values or found else lines
        values += found
    return [], lines


def _split_flattened(name: str, book: Book, at: int) -> tuple[Values, Line]:
    """A page that lost its line breaks: "Level 2 Range: 30 feet Duration: 1 turn Fog gathers"."""
    line, row = book.lines[at], book.row(at)
    words, count = row.lead.split(), len(name.split())
    lead = " ".join(words[count:] if key_of("".join(words[:count])) == key_of(name) else words)
    values: Values = []
    for each in row.fields if len(lead) <= LONGEST_TITLE and "." not in lead else ():
        # The first value that runs into prose is the last: labels after it belong to the prose.
        is_trigger = each.meaning == "time" and ", which" in each.value
        ended = replace(each, value=f"{each.value}.")  # it lost its full stop
        if (
            each is row.fields[-1]
            or is_prose(each.value)
            or (not is_trigger and split_glued(book, at, ended, alone=True)[1])
        ):
            whole = replace(each, value=line.plain[line.plain.find(each.value) :])
            value, prose = split_glued(book, at, whole, alone=True)
            if key_of(each.label) in ("effect", "effects"):
                value, prose = "", rest_of(line, whole.value)
            stated = {x.meaning for x in row.fields[: len(values) + 1] if not x.bare}
            values += [(each.label, value)] if value else []
            if prose and len(stated & {*SPELL_FIELDS}) > 1 and all(_is_stat(*x) for x in values):
                return [(LEVEL_LINE, lead), *values], prose
            break
        values.append((each.label, each.value))
    return [], line


def _is_stat(label: str, value: str) -> bool:
    is_long = len(value) > LONGEST_VALUE or holds_sentence(value.rstrip("."))
    return bool(value) and meaning_of(label) not in NOT_STATS and not is_long
