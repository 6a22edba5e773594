"""Finding the spells in parsed data, however they are wrapped, and who made each record."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from m6spell.convert.readers.record import (
    BadRecordError,
    Places,
    Record,
    Surroundings,
    left_out,
    over_limit,
    record_at,
    too_many_records,
    too_many_spells,
)
from m6spell.convert.stat_block import Game, LeftOut, Reading, StatBlock
from m6spell.convert.vendors import (
    card_generators,
    dnd_beyond,
    fight_club,
    five_tools,
    foundry,
    ordinary,
    srd_databases,
)
from m6spell.convert.vendors.record_ledger import with_unplaced
from m6spell.convert.vocabulary.games import as_one_game
from m6spell.convert.vocabulary.labels import meaning_of
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, Outcome, Span, quoted

Read = Callable[[Record, Surroundings], StatBlock]
VENDORS = (foundry, five_tools, srd_databases, dnd_beyond, fight_club, card_generators)
NO_SPELL = "A record with too few of a spell's fields"
MOST_SEARCHED = 10 * limits.SPELLS
MOST_TEXT_GROWTH = 5  # a record's markup may be this many times the longest text


class Collector:
    """Gathers a file's spells. A record that cannot be read costs only itself."""

    def __init__(self, places: Places, game: Game | None) -> None:
        self.places = places
        self.around = Surroundings(Span(places.name), game)
        self.blocks: list[StatBlock] = []
        self.problems: list[Diagnostic] = []
        self.left_out: list[LeftOut] = []
        self.searched = 0

    def reading(self, earlier: Iterable[Diagnostic] = ()) -> Reading:
        problems = sorted(
            (*earlier, *self.problems), key=lambda each: each.span.line if each.span else 0
        )
        return Reading(as_one_game(self.blocks), tuple(problems), tuple(self.left_out))

    def skip(
        self, record: Record, around: Surroundings, kind: str = "", *, as_row: bool = False
    ) -> None:
        """`kind` is what the record says it is; otherwise the key above it may tell."""
        kind = kind or "".join(around.keys[-1:] if not around.name else ())
        reason = f"Filed under {quoted(kind)}, not as a spell" if kind else NO_SPELL
        name = ordinary.name_of(record) or around.name
        span = self.places.span_at(record.line)
        self.left_out.append(LeftOut(span, "row" if as_row else "record", reason, name))

    def read(
        self, read: Read, record: Record, around: Surroundings, doubts: Iterable[str] = ()
    ) -> None:
        span = self.places.span_at(record.line)
        name = ordinary.name_of(record) or around.name
        try:
            if not name:
                raise BadRecordError("it has no name")
            if _size(record) > MOST_TEXT_GROWTH * limits.TEXT_CHARACTERS:
                raise over_limit()
            block = read(record, replace(around, span=span))
            self.blocks.append(
                with_unplaced(replace(block, review=(*block.review, *doubts)), record)
            )
        except BadRecordError as problem:
            self.problems.append(left_out(name, str(problem), span))
        if len(self.blocks) + len(self.problems) > limits.SPELLS:
            raise too_many_spells(span)

    def search(self, value: Any, around: Surroundings) -> None:
        if isinstance(value, list):
            for each in value:
                self.search(each, replace(around, name="") if around.name else around)
        elif isinstance(value, Record) and value:
            self.searched += 1
            if self.searched > MOST_SEARCHED:
                raise too_many_records(self.places.span_at(value.line))
            self._search_record(value, around)

    def _search_record(self, record: Record, around: Surroundings) -> None:
        if model := (record.part("fields") and record.words("model")):  # a Django fixture
            if not model.casefold().endswith("spell"):
                self.skip(record_at(record.line, record.part("fields")), around, model)
                return
            record = record_at(record.line, record.part("fields"))
        vendor = next((each for each in VENDORS if each.is_spell(record, around)), None)
        if vendor:
            self.read(vendor.read, record, around)
        elif foundry.is_document(record):
            self.skip(record, around, record.words("type"))
            self.search([e for e in record.parts("items") if foundry.is_spell(e, around)], around)
        else:
            is_keyed = around.name and not ordinary.name_of(record)
            own = replace(around, keys=around.keys[:-1]) if is_keyed else around
            if _holds_spells(record) or not ordinary.is_spell(record, own):
                self._search_inside(record, around)
            elif kind := _other_kind(record, own):
                self.skip(record, around, kind)
            else:
                self.read(ordinary.read, record, own)

    def _search_inside(self, record: Record, around: Surroundings) -> None:
        found, skipped = len(self.blocks) + len(self.problems), len(self.left_out)
        name = ordinary.name_of(record)
        if titles := five_tools.book_titles(record):
            around = replace(around, titles=titles)
        elif name and len(around.keys) < 2 and not around.titles and _holds_spells(record):
            around = replace(around, titles={"": name})
        for key, value in record.items():
            if key.startswith("_") or not value:
                continue
            is_name = not (name or meaning_of(key))
            inside = replace(around, keys=(*around.keys, key), name=key if is_name else "")
            if isinstance(value, list | Record):
                self.search(value, inside)
            elif is_name and _is_name_and_text(key, value, around):
                entry = record_at(record.line, {"name": key, "text": value})
                self.read(ordinary.read, entry, around)
        if found == len(self.blocks) + len(self.problems):
            has_words = any(isinstance(each, str) and each.strip() for each in record.values())
            if name or (has_words and skipped == len(self.left_out)):
                del self.left_out[skipped:]  # its parts go with it
                self.skip(record, around)


def spells_in(parsed: Outcome[list[Any]], places: Places, game: Game | None) -> Reading:
    found = Collector(places, game)
    found.search(parsed.value, found.around)
    return found.reading(parsed.diagnostics)


def _other_kind(record: Record, around: Surroundings) -> str:
    """A program's own files leave no doubt: what its reader did not take is something else."""
    if around.keys[-2:-1] == ("compendium",) and around.keys[-1] not in ("spell", "spells"):
        return around.keys[-1]
    if five_tools.is_entity(record, around) or (around.keys and dnd_beyond.is_entity(record)):
        return around.keys[-1]
    return card_generators.kind_of(record) or ordinary.other_kind(record, around)


def _holds_spells(record: Record) -> bool:
    """A book, which may well have a name and a description of its own."""
    return any(key.casefold() in ("spell", "spells") and record.parts(key) for key in record)


def _is_name_and_text(key: str, value: Any, around: Surroundings) -> bool:
    """An entry of a level-less list, as in {"Sink": "The ground swallows one creature."}."""
    is_sentence = isinstance(value, str) and value.count(" ") > 2 and value.rstrip()[-1:] in ".!)"
    return is_sentence and key[:1].isupper() and bool(ordinary.is_called_spells(around))


def _size(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 1
