"""Merging a newer conversion into spell files that their author may have edited."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import count
from pathlib import Path

from m6spell.model.diagnostics import Diagnostic, first_few, notice, quoted
from m6spell.model.grimoire import name_key
from m6spell.model.spell import Spell
from m6spell.project.baseline import Baseline, key_of, spells_in
from m6spell.project.book_guidelines import (
    IN_A_FOLDER,
    file_top,
    merge_guidelines,
    record_guidelines,
)
from m6spell.project.book_reading import Converted
from m6spell.project.change import Change, Edit, text_edit
from m6spell.project.comparing import Comparison, State
from m6spell.project.finding import project_folder
from m6spell.project.links import BookLinks
from m6spell.project.pairing import name_and_book
from m6spell.project.same_book import PASTED_TITLE, books_in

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
    guidelines: int = 0  # lines that were added or taken out


class Merge(Comparison):
    """The Change for a choice of the new spells. It changes its own state, so it gives only one."""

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
        owns = {old: self.mine[own].name for old, own in self.old_to_mine.items()}
        called = [(spell, owns.get(place)) for place, spell in enumerate(self.old)]
        called += ((spell, names.get(place)) for place, spell in enumerate(self.new))
        links = BookLinks(called, self.names)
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
                done.beside += [names[place]] * (name_key(spell.name) in self.names)
            elif state not in ("same", "changed"):
                (done.deleted if state == "deleted" else done.skipped).append(spell.name)
            above = homes.get(place, above)
        present = set(self.to_old.values())
        titles = {self.title(place) for place in range(len(self.new))}
        done.absent = [
            self.mine[own].name
            for old, own in self.old_to_mine.items()
            if old not in present and (self.old[old].source or "") in titles
        ]
        texts = self.output.texts()
        if not is_named:
            done.guidelines = self._merge_guidelines(texts)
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
            *_side_by_side([x for x in done.beside if name_key(x) in self.names]),
        )
        edits = (text_edit(file, over, text) for file, (text, over) in texts.items())
        words = f"importing {first_few(list(self.converted.books), MOST_NAMED)}"
        home = project_folder(self.destination.paths)
        return Change(words, home, (*edits, *self._baseline_edits()), said, done)

    def _merge_guidelines(self, texts: dict[Path, tuple[str, str | None]]) -> int:
        """Into `texts`, which has the files that change, each with the text that it replaces."""
        new, as_read = self.converted.conversion.guidelines, self.output.as_read
        if not new:
            return 0
        home = self.destination.file or Path(self.destination.folder or "", IN_A_FOLDER)
        now = {Path(name): text for name, text in as_read.items()}
        now |= {file: text for file, (text, _) in texts.items()}
        old = self.baseline.guidelines if as_read else ()
        changed, lines = merge_guidelines(now, home, file_top(self.new), old, new)
        texts |= {file: (text, as_read.get(str(file))) for file, text in changed.items()}
        record_guidelines(self.baseline, new)
        return lines

    def _baseline_edits(self) -> Iterator[Edit]:
        edit, own = self.baseline.edit(), self.destination.baseline
        if own and own != edit.file:
            yield replace(edit, file=own, before=None)
            edit = replace(edit, after=None)
        yield edit

    def _free_names(self, places: Sequence[int]) -> dict[int, str]:
        """No two spells of one book can share a name, so the newcomer gets a number."""
        # The author may have given a book another title, which its new spells will then take.
        retitled = {
            name_key(self.old[old].source): name_key(self.mine[own].source)
            for old, own in self.old_to_mine.items()
        }
        taken = {*map(name_and_book, self.mine), *self.keys_elsewhere}
        coming = {name_key(self.new[place].name) for place in places}
        names = {}
        for place in places:
            name, title = self.new[place].name, name_key(self.new[place].source)
            titles = {title, retitled.get(title, title)}
            numbered = (f"{name} ({number})" for number in count(2))
            free = (each for each in numbered if name_key(each) not in coming | self.names)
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
        is_selective = any(self.record(x).is_selective for x in self.titles) or (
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


def _note_name(baseline: Baseline, spell: Spell, name: str | None) -> None:
    baseline.skipped.discard(key_of(spell))
    if name == spell.name:
        baseline.own_names.pop(key_of(spell), None)
    else:
        baseline.own_names[key_of(spell)] = name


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
