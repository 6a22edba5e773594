"""Telling which spell is which, among three lists: `old` as the baseline has them, `new` as just
converted, and `mine` in the author's files.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cached_property
from itertools import count
from typing import Literal

from m6spell.model.diagnostics import Diagnostic, Span, notice
from m6spell.model.grimoire import name_key
from m6spell.model.spell import Spell
from m6spell.project.baseline import Baseline, Book, checksum, key_of, spell_text, spells_in
from m6spell.project.book_reading import Converted
from m6spell.project.change import held
from m6spell.project.destination import Destination, Output
from m6spell.project.pairing import (
    LEAST_LIKENESS,
    SURE,
    Pairs,
    are_unrelated,
    by_key,
    have_same_stats,
    likeness,
    name_and_book,
    own_copies,
    same_names,
)
from m6spell.project.same_book import PASTED_TITLE, books_in, free_title, recorded_titles

State = Literal["new", "namesake", "same", "changed", "deleted", "skipped"]


class Comparison:
    """Which spell is which. Each `to_` leads from a place in `new` to one in another list.

    `elsewhere` are the project's spells in other files. Raises M6SpellError if the destination's
    files have errors.
    """

    def __init__(
        self, converted: Converted, destination: Destination, elsewhere: Sequence[Spell] = ()
    ) -> None:
        self.converted, self.destination, self.elsewhere = converted, destination, elsewhere
        self.output = Output.read(destination)
        self.mine = [each.spell for each in self.output.spells]
        self.baseline = baseline = Baseline.read(destination.earlier_baseline())
        self.file_checksum = checksum((destination.file and held(destination.file)) or b"")
        self.said = list(self._go_back_with_the_file())
        self.old = baseline.spells
        self.found = spells_in(spell_text(converted.conversion.spells))
        self.new, self.titles, self.to_old = self._identified()
        if not self.output.revisions:  # the whole output was deleted, to be made afresh
            self.old = [self.old[place] for place in self.to_old.values()]
            self.to_old = dict(zip(self.to_old, count()))
        self.old_to_mine = self._own_copies()
        self.to_mine = {
            place: self.old_to_mine[old]
            for place, old in self.to_old.items()
            if old in self.old_to_mine
        }
        self.unrecorded = self._unrecorded()

    def state(self, place: int) -> State:
        new, old = self.new[place], self.to_old.get(place)
        if old is not None and place in self.to_mine:
            return "same" if self.old[old] == new else "changed"
        if place in self.unrecorded or name_and_book(new) in self.keys_elsewhere:
            return "same"
        if old is not None and key_of(self.old[old]) in self.baseline.skipped:
            return "skipped"
        if old is not None and self.output.revisions:
            return "deleted"
        if old is None and self.record(place).is_selective and not self.converted.forget:
            return "skipped"
        return "namesake" if name_key(new.name) in self.names else "new"

    def _go_back_with_the_file(self) -> Iterator[Diagnostic]:
        """A copy from before a conversion lacks its changes, which must not pass for edits."""
        sums = [each.output for each in self.baseline.earlier]
        if self.destination.file and self.file_checksum in sums:
            for _ in sums[sums.index(self.file_checksum) :]:
                self.baseline.go_back()
            message = (
                "this file is as it was before an earlier conversion, so it is merged from there"
            )
            yield notice("older-copy", message, Span(str(self.destination.file)))

    def _identified(self) -> tuple[list[Spell], dict[int, str], Pairs]:
        """The new spells under the titles that they are to have; the recorded titles of their
        books; and which recorded spell each is.
        """
        found, books, records = self.found, self.converted.books, self.baseline.books
        # With no baseline, the author's own spells are all that there is to know a book by.
        titles = recorded_titles(self.old or self.mine, records, found, books)
        moved = recorded_titles(self.elsewhere, {}, found, books)
        as_recorded = {at: replace(found[at], source=title or None) for at, title in titles.items()}
        to_old = {
            new: old
            for old, new in by_key(
                dict(enumerate(self.old)), as_recorded, {}, name_and_book
            ).items()
            if not are_unrelated(self.old[old], found[new])
        }
        others = (*(self.old or self.mine), *self.elsewhere)
        taken = set(map(name_and_book, others))
        credits = defaultdict(set)
        for spell in self.old or self.mine:
            credits[spell.source or ""].add(spell.credit)
        new = list(found)
        for places in books_in(found):
            title, spells = titles.get(places[0]), [found[place] for place in places]
            flags = books.get(spells[0].source or "", Book()).flags
            dropped = records.get(title or "", Book()).flags if self.converted.forget else {}
            credit = None
            if title is None:
                title = moved.get(places[0]) or free_title(spells, taken)
            elif "credit" not in dropped and len(credits[title]) == 1:
                (credit,) = credits[title]
            if places[0] in titles and ("source" in flags or "source" in dropped):
                own = (key for key in taken if key[1] != name_key(title))
                title = title if spells[0].source == title else free_title(spells, own)
            for place, spell in zip(places, spells, strict=True):
                new[place] = _attributed(spell, title or None, spell.credit or credit)
                taken.add(name_and_book(new[place]))
        for place, old in to_old.items():
            if found[place].source == PASTED_TITLE != self.old[old].source:
                new[place] = _in_its_book(new[place], self.old[old])
        return new, titles, dict(sorted(to_old.items()))

    def _own_copies(self) -> Pairs:
        own_names, skipped = self.baseline.own_names, self.baseline.skipped
        keys = list(map(key_of, self.old))
        named = {
            place: replace(spell, name=now) if (now := own_names.get(key)) else spell
            for place, (key, spell) in enumerate(zip(keys, self.old, strict=True))
        }
        sure = {place for place, key in enumerate(keys) if own_names.get(key)}
        gone = {at for at, key in enumerate(keys) if key in skipped or not own_names.get(key, key)}
        return own_copies(named, dict(enumerate(self.mine)), sure=sure, gone=gone)

    def _unrecorded(self) -> Pairs:
        """The author may have a spell that no baseline has."""
        taken = set(self.old_to_mine.values())
        fresh = {at: spell for at, spell in enumerate(self.new) if at not in self.to_old}
        free = {at: spell for at, spell in enumerate(self.mine) if at not in taken}

        def is_same(new: Spell, own: Spell) -> bool:
            if name_and_book(new) != name_and_book(own):
                return likeness(new, own) >= SURE and not self.old
            return likeness(new, own) >= LEAST_LIKENESS or (
                not self.old and have_same_stats(new, own)
            )

        pairs = same_names(fresh, free).items()
        return {place: own for place, own in pairs if is_same(fresh[place], free[own])}

    @cached_property
    def names(self) -> set[str]:
        return {name_key(spell.name) for spell in (*self.mine, *self.elsewhere)}

    @cached_property
    def keys_elsewhere(self) -> set[tuple[str, str]]:
        return set(map(name_and_book, self.elsewhere))

    def title(self, place: int) -> str:
        return self.titles.get(place, self.new[place].source or "")

    def record(self, place: int) -> Book:
        is_known = place in self.titles
        return self.baseline.books.get(self.titles[place], Book()) if is_known else Book()


def _in_its_book(pasted: Spell, recorded: Spell) -> Spell:
    """A paste lacks what the book's headings and other spells gave it, which is no correction."""
    from m6spell.convert.passes.levels import NO_LEVEL

    names = (each.name for each in fields(Spell) if each.compare and each.name != "review")
    lacking = {
        name: getattr(recorded, name) for name in names if getattr(pasted, name) in (None, ())
    }
    if likeness(pasted, recorded) == 1:
        lacking |= {"text": recorded.text, "review": recorded.review}
    if any(NO_LEVEL in review for review in pasted.review):
        reviews = tuple(each for each in pasted.review if NO_LEVEL not in each)
        lacking = {"review": reviews, **lacking, "level": recorded.level}
    return replace(pasted, **lacking)


def _attributed(spell: Spell, source: str | None, credit: str | None) -> Spell:
    if (spell.source, spell.credit) == (source, credit):
        return spell
    return replace(
        spell,
        source=source,
        credit=credit,
        results=tuple(_attributed(each, source, credit) for each in spell.results),
        tiers=tuple(_attributed(each, source, credit) for each in spell.tiers),
        reverse=spell.reverse and _attributed(spell.reverse, source, credit),
    )
