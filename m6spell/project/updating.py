"""Merging a newer conversion into spell files that their author may have edited.

There are three lists of spells: `old` as the baseline has them, `new` as just converted, and
`mine` in the author's files.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import count
from typing import Literal

from m6spell.model.diagnostics import Diagnostic, Span, first_few, notice, quoted
from m6spell.model.grimoire import name_key
from m6spell.model.spell import Spell
from m6spell.project.baseline import Baseline, Book, checksum, key_of, spell_text, spells_in
from m6spell.project.book_reading import Converted
from m6spell.project.change import Change, held, text_edit
from m6spell.project.destination import Destination, Output
from m6spell.project.finding import project_folder
from m6spell.project.links import links_in, relinked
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
MOST_NAMED = 3


@dataclass(slots=True)
class Update:
    """The names of the spells that each thing happened to."""

    added: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)  # added, next to another spell of that name
    restored: list[str] = field(default_factory=list)  # added again, as was asked
    changed: list[str] = field(default_factory=list)
    clashing: list[str] = field(default_factory=list)  # changed, and with a new review
    deleted: list[str] = field(default_factory=list)  # by the author, and so not added again
    skipped: list[str] = field(default_factory=list)  # not chosen, now or before
    absent: list[str] = field(default_factory=list)  # from the newer source, and kept


class Merge:
    """Which spell is which, and from that the Change for a choice of them. Each is used once.

    `elsewhere` are the project's spells in other files. Raises M6SpellError if the destination's
    files have errors.
    """

    def __init__(
        self, converted: Converted, destination: Destination, elsewhere: Sequence[Spell] = ()
    ) -> None:
        assert destination.baseline
        self.converted, self.destination, self.elsewhere = converted, destination, elsewhere
        self.output = Output.read(destination)
        self.mine = [each.spell for each in self.output.spells]
        self.baseline = baseline = Baseline.read(destination.baseline)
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
        if place in self.unrecorded or name_and_book(new) in self._keys_elsewhere:
            return "same"
        if old is not None and key_of(self.old[old]) in self.baseline.skipped:
            return "skipped"
        if old is not None and self.output.revisions:
            return "deleted"
        if old is None and self._record(place).is_selective and not self.converted.forget:
            return "skipped"
        return "namesake" if name_key(new.name) in self._names else "new"

    def of_command(self, named: Collection[int] | None) -> Change[Update]:
        """With no spell named, all but those that were left out before."""
        places = range(len(self.new))
        if named is not None:
            return self.change(named, is_named=True)
        left_out = ("deleted",) if self.converted.forget else ("deleted", "skipped")
        return self.change({place for place in places if self.state(place) not in left_out})

    def change(self, chosen: Collection[int], *, is_named: bool = False) -> Change[Update]:
        """A spell that `is_named` gets even the corrections that seem to have been taken out."""
        states = list(map(self.state, range(len(self.new))))
        adding = [
            at for at, x in enumerate(states) if at in chosen and x not in ("same", "changed")
        ]
        homes = self.unrecorded | self.to_mine
        names = {at: self.mine[own].name for at, own in homes.items()} | self._free_names(adding)
        links = _Links(self, names)
        done, versions, behind = Update(), {}, []
        for place, own in self.to_mine.items():
            old, new, mine = self.old[self.to_old[place]], self.new[place], self.mine[own]
            if place in chosen:
                if earlier := self._earlier_version(old, mine):
                    old = earlier if is_named else old
                    behind += [] if is_named else [mine]
                versions[own] = (old, new) if old == new else links.versions(old, new, mine)
        books = {name_key(self.new[place].source) for place in homes}
        if any(
            not self.new[x].credit and name_key(self.new[x].source) not in books for x in adding
        ):
            self.output.move_credit_down()
        for name, has_clash in self.output.merge(versions):
            done.changed.append(name)
            done.clashing += [name] * has_clash
        above, added = None, set(adding)
        for place, (spell, state) in enumerate(zip(self.new, states, strict=True)):
            if place in added:
                self.output.add(replace(links.fresh(spell), name=names[place]), above)
                (done.restored if state == "deleted" else done.added).append(names[place])
                done.beside += [names[place]] * (name_key(spell.name) in self._names)
            elif state not in ("same", "changed"):
                (done.deleted if state == "deleted" else done.skipped).append(spell.name)
            above = homes.get(place, above)
        present = set(self.to_old.values())
        titles = {self._title(place) for place in range(len(self.new))}
        done.absent = [
            self.mine[own].name
            for old, own in self.old_to_mine.items()
            if old not in present and (self.old[old].source or "") in titles
        ]
        texts = self.output.texts()
        self._bring_up_to_date(chosen, states, names, done, is_named)
        differing = [
            self.mine[x] for at, x in self.unrecorded.items() if self.mine[x] != self.new[at]
        ]
        said = (
            *self.output.notices,
            *self.baseline.notices,
            *self.said,
            *_unmerged(differing),
            *_behind(behind),
            *self._doubts(adding, names),
            *_side_by_side([x for x in done.beside if name_key(x) in self._names]),
        )
        edits = (text_edit(file, over, text) for file, (text, over) in texts.items())
        words = f"importing {first_few(list(self.converted.books), MOST_NAMED)}"
        home = project_folder(self.destination.paths)
        return Change(words, home, (*edits, self.baseline.edit()), said, done)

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
    def _names(self) -> set[str]:
        return {name_key(spell.name) for spell in (*self.mine, *self.elsewhere)}

    @cached_property
    def _keys_elsewhere(self) -> set[tuple[str, str]]:
        return set(map(name_and_book, self.elsewhere))

    def _title(self, place: int) -> str:
        return self.titles.get(place, self.new[place].source or "")

    def _record(self, place: int) -> Book:
        is_known = place in self.titles
        return self.baseline.books.get(self.titles[place], Book()) if is_known else Book()

    def _free_names(self, places: Sequence[int]) -> dict[int, str]:
        """No two spells of one book can share a name, so the newcomer gets a number."""
        # The author may have given a book another title, which its new spells will then take.
        retitled = {
            name_key(self.old[old].source): name_key(self.mine[own].source)
            for old, own in self.old_to_mine.items()
        }
        taken = {*map(name_and_book, self.mine), *self._keys_elsewhere}
        coming = {name_key(self.new[place].name) for place in places}
        names = {}
        for place in places:
            name, title = self.new[place].name, name_key(self.new[place].source)
            titles = {title, retitled.get(title, title)}
            numbered = (f"{name} ({number})" for number in count(2))
            free = (each for each in numbered if name_key(each) not in coming | self._names)
            is_taken = any((name_key(name), each) in taken for each in titles)
            names[place] = next(free) if is_taken else name
            coming.add(name_key(names[place]))
        return names

    @cached_property
    def _earlier(self) -> dict[tuple[str, str], list[Spell]]:
        versions = defaultdict(list)
        for each in reversed(self.baseline.earlier):
            for spell in spells_in(each.spells):
                versions[key_of(spell)].append(spell)
        return versions

    def _earlier_version(self, old: Spell, mine: Spell) -> Spell | None:
        """One that the author's spell still agrees with, in all that was changed since."""
        for earlier in self._earlier.get(key_of(old), ()) if mine != old else ():
            names = (each.name for each in fields(Spell) if each.compare)
            changed = [name for name in names if getattr(earlier, name) != getattr(old, name)]
            if changed and all(getattr(mine, name) == getattr(earlier, name) for name in changed):
                return earlier
        return None

    def _bring_up_to_date(
        self,
        chosen: Collection[int],
        states: Sequence[State],
        names: Mapping[int, str],
        done: Update,
        is_named: bool,
    ) -> None:
        """Spells that this conversion lacks stay recorded, since it may be of part of the book."""
        baseline = self.baseline
        record = {key_of(spell): spell for spell in self.old}
        for old, own in self.old_to_mine.items():
            if key_of(self.old[old]) in baseline.own_names:
                _note_name(baseline, self.old[old], self.mine[own].name)
        replaced = {}
        for place, (spell, state) in enumerate(zip(self.new, states, strict=True)):
            old_key = key_of(self.old[self.to_old[place]]) if place in self.to_old else None
            if state == "changed" and place not in chosen:
                continue
            was = baseline.own_names.pop(old_key or key_of(spell), spell.name)
            baseline.skipped.discard(old_key or key_of(spell))
            replaced[old_key or key_of(spell)] = spell
            if place in names or state in ("same", "deleted"):
                _note_name(baseline, spell, was if place in self.to_mine else names.get(place, was))
            else:
                baseline.skipped.add(key_of(spell))
        spells = {key_of(spell): spell for spell in (record | replaced).values()}
        # To take one change out again is an edit, and so is to delete what was added.
        is_telling = bool(done.changed) and len((*done.changed, *done.added)) > 1
        baseline.record(list(spells.values()), self.file_checksum if is_telling else "")
        baseline.skipped &= spells.keys()
        baseline.own_names = {key: x for key, x in baseline.own_names.items() if key in spells}
        titles = {}
        for places in books_in(self.found):
            found, title = self.found[places[0]].source or "", self.new[places[0]].source or ""
            was_title = self.titles.get(places[0])
            if was_title in baseline.books and was_title != title:
                book = baseline.books.pop(was_title)
                baseline.books[title] = replace(book, titles=(*book.titles, was_title))
            # A chapter that shares no spell with the rest has not been read with their flags.
            if was_title is not None or title not in baseline.books:
                titles[found] = title
        is_selective = any(self._record(x).is_selective for x in self.titles) or (
            is_named and not self.titles
        )
        is_selective = is_named if self.converted.forget else is_selective
        remember_books(baseline, self.converted, titles, is_selective=is_selective)

    def _doubts(self, added: Sequence[int], names: Mapping[int, str]) -> Iterator[Diagnostic]:
        hint = "if the two are one after all, delete the one that you do not want"
        strangers = {
            (self.found[place].source, self.new[place].source)
            for place in added
            if place not in self.titles and self.found[place].source != self.new[place].source
        }
        for found, title in sorted(strangers, key=str):
            message = (
                f"{quoted(found or '')} has other spells of these names already, "
                f"so both are kept, and the new ones are from {quoted(title or '')}"
            )
            yield notice("kept-both", message, hint=hint)
        if numbered := [quoted(names[x]) for x in added if names[x] != self.new[x].name]:
            message = (
                "a different spell has the same name and source, so both are kept, "
                f"and the book's is added as {first_few(numbered, MOST_NAMED)}"
            )
            yield notice("kept-both", message, hint=hint)


def remember_books(
    baseline: Baseline, converted: Converted, titles: Mapping[str, str], *, is_selective: bool
) -> None:
    """`titles` has the one to record each book under, by the one that it was converted with."""
    for found, book in converted.books.items():
        if found == PASTED_TITLE:  # only the very same paste has these flags
            if book.flags or any({*book.inputs} & {*x.inputs} for x in baseline.books.values()):
                baseline.remember(" ".join((found, *book.inputs)), book)
        elif found in titles:
            known = replace(book, titles=(*book.titles, found), is_selective=is_selective)
            baseline.remember(titles[found], known)


class _Links:
    """A book's links, as they must read where its spells have other names or are not there."""

    def __init__(self, merge: Merge, names: Mapping[int, str]) -> None:
        own = {at: merge.mine[x].name for at, x in merge.old_to_mine.items()}
        spells = [(old, own.get(at)) for at, old in enumerate(merge.old)]
        spells += ((new, names.get(at)) for at, new in enumerate(merge.new))
        self.present = merge._names
        self.names: dict[tuple[str, str], str | None] = {}
        for spell, name in spells:
            for part in (*spell.variants, spell):
                now = name if part is spell else name and part.name
                self.names[name_key(part.name), name_key(spell.source)] = now

    def _now(self, name: str, spell: Spell) -> str | None:
        now = self.names.get((name_key(name), name_key(spell.source)), name)
        is_kept = name_key(now) == name_key(name) or (not now and name_key(name) in self.present)
        return name if is_kept else now

    def fresh(self, spell: Spell) -> Spell:
        return relinked(spell, lambda name: self._now(name, spell))

    def versions(self, old: Spell, new: Spell, mine: Spell) -> tuple[Spell, Spell]:
        """A link that `old` had reads as the author has it, so that it passes for no edit."""
        had, own = links_in(old), links_in(mine)

        def as_mine(name: str) -> str | None:
            now = self._now(name, new)
            if name_key(name) not in had or name_key(now) in own:
                return now
            return name if name_key(name) in own else None

        return relinked(old, as_mine), relinked(new, as_mine)


def _note_name(baseline: Baseline, spell: Spell, name: str | None) -> None:
    baseline.skipped.discard(key_of(spell))
    if name == spell.name:
        baseline.own_names.pop(key_of(spell), None)
    else:
        baseline.own_names[key_of(spell)] = name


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


def _unmerged(spells: Sequence[Spell]) -> Iterator[Diagnostic]:
    if spells:
        message = (
            f"nothing was merged into {first_few([quoted(each.name) for each in spells], 1)}: "
            "with no record of an earlier conversion, your edits cannot be told from the source's"
        )
        hint = "what the source changes from now on will be merged"
        yield notice("no-baseline", message, spells[0].span, hint)


def _side_by_side(names: Sequence[str]) -> Iterator[Diagnostic]:
    if names:
        named = first_few(list(map(quoted, names)), MOST_NAMED)
        message = f"another book's spell has the same name as {named}, and both are kept"
        yield notice("kept-both", message)


def _behind(spells: Sequence[Spell]) -> Iterator[Diagnostic]:
    if spells:
        names = first_few([quoted(each.name) for each in spells], MOST_NAMED)
        message = (
            f"the source's corrections to {names} were merged before, and are not in this file: "
            "that counts as your edit, so they were not made again"
        )
        hint = f'if this is an older copy, update with --spell "{spells[0].name}" to take them'
        older = notice("older-copy", message, spells[0].span, hint)
        yield older.in_the_app("to take them, delete the spell and import it again")
