"""What follows from new text for spell files: links, casters' lists and baselines keep up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path

from m6spell.language.compile import gather
from m6spell.language.parse import Parsing, parse_source
from m6spell.language.terms import term_named
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import Diagnostic, Span, first_few, notice, quoted
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.model.templates import Link, pieces
from m6spell.project.baseline import Baseline, Key, baselines_over, key_of, spells_in
from m6spell.project.change import Change, Edit, Meanings, text_edit, text_of
from m6spell.project.finding import is_spell_file, real
from m6spell.project.links import with_links
from m6spell.project.loading import Project
from m6spell.project.pairing import (
    LEAST_LIKENESS,
    by_key,
    have_same_stats,
    likeness,
    name_and_book,
    own_copies,
    same_names,
)
from m6spell.project.passages import defaults_of, passages
from m6spell.project.reading import settings_in
from m6spell.rules.casters import known_spells, look_up
from m6spell.settings.toml_editor import setting, with_items_changed, with_setting

# Only these lines bear on which spell a name means.
NAMING = re.compile(r"(?im)^[^\S\n]*(?:spell|tier|reverse|source|classes)\b.*")
Renamed = Mapping[Span | None, str | None]  # by a spell's span; None if it is deleted
MOST_NAMED = 3
MOST_TOLD = 5  # of one caster's list


def rewriting(
    project: Project,
    words: str,
    texts: Mapping[Path, str],
    *,
    renamed: Renamed | None = None,
    prune: bool = False,
    records: bool = True,
    links: bool = True,
    restoring: Meanings | None = None,
) -> Change[None]:
    """New texts for these files, with all that follows.

    A spell is known under a new name by its text, or from `renamed`.
    With `prune`, what refers to a spell that has gone is removed. Without, it is only told of,
    since the spell may be on its way to another file. Baselines and links follow too, unless
    `records` or `links` says not. An undo is `restoring` names, with the meanings that they had.
    """
    draft = _Draft(project)
    for file, text in texts.items():
        draft.set(file, text)
    said: list[Diagnostic] = []
    noted: list[Edit] = []
    changed = [file for file in draft.texts if is_spell_file(file.name)]
    if (
        renamed
        or restoring
        or any(
            NAMING.findall(draft.before(file) or "") != NAMING.findall(draft.texts[file])
            for file in changed
        )
    ):
        fates = _Fates.of(draft, changed, renamed or {}, prune)
        if restoring:
            fates = replace(fates, restored=_Fates.since(restoring, fates))
        said += _follow_links(draft, fates) if links else ()
        said += _follow_lists(draft, fates)
        noted += _follow_baselines(project, fates) if records else ()
    edits = (text_edit(file, draft.before(file), text) for file, text in draft.texts.items())
    meanings = meanings_in(
        project, {file: draft.before(file) or "" for file in draft.texts}, draft.texts
    )
    return Change(words, project.folder, (*edits, *noted), tuple(said), None, meanings)


def meanings_in(
    project: Project, olds: Mapping[Path, str], news: Mapping[Path, str]
) -> Meanings | None:
    """Of the names on the lines that the new texts of these files no longer have."""
    grimoire = project.grimoire
    names: list[str] = []
    for file, old in olds.items():
        if real(file) == real(project.settings_file):
            lists = (each.spells or () for each in grimoire.settings.casters.values())
            names += chain(*lists, grimoire.settings.print.selection.spells)
        elif "[[" in old:
            lines = Counter(old.split("\n")) - Counter(news[file].split("\n"))
            names += (
                each.name for line in lines for each in pieces(line) if isinstance(each, Link)
            )
    if not (keys := set(map(name_key, names))):
        return None
    meant, others = [], set()
    for spell in grimoire.spells:
        if keys & {spell.id, *(name_key(each.name) for each in (spell, *spell.variants))}:
            meant.append(spell)
        else:
            others.add(name_and_book(spell))
    return Meanings(Grimoire(tuple(meant), grimoire.settings), frozenset(others))


def listed_name(spell: Spell, grimoire: Grimoire) -> str:
    """A spell goes by its id only where another shares its name."""
    return spell.name if len(grimoire.matching(spell.name)) == 1 else spell.id


def meant_by(name: str, caster: Caster, grimoire: Grimoire) -> tuple[Spell, ...]:
    return known_spells(grimoire, replace(caster, spells=(name,)))


@dataclass
class _Draft:
    """The project's files, with the changes so far."""

    project: Project
    texts: dict[Path, str] = field(default_factory=dict)

    def path(self, file: Path) -> Path:
        """One name for each file: that by which the project read it."""
        source = self.project.source(file)
        return Path(source.name) if source else file

    def before(self, file: Path) -> str | None:
        source = self.project.source(file)
        return source.text if source else text_of(file)

    def now(self, file: Path) -> str:
        return self.texts.get(self.path(file), self.before(file) or "")

    def set(self, file: Path, text: str) -> None:
        self.texts[self.path(file)] = text


@dataclass(frozen=True)
class _Fates:
    """What has become of each spell."""

    before: Grimoire
    after: Grimoire
    parsings: Mapping[Path, Parsing]  # of the changed files
    by_id: Mapping[str, Spell | None]
    prune: bool
    restored: "_Fates | None" = None  # for the names that an undo puts back

    @classmethod
    def since(cls, then: Meanings, now: "_Fates") -> "_Fates":
        olds = dict(enumerate(then.grimoire.spells))
        news = {
            at: x for at, x in enumerate(now.after.spells) if name_and_book(x) not in then.others
        }
        pairs = own_copies(olds, news)
        pairs |= by_key(olds, news, pairs, name_and_book)
        by_id = {old.id: news[pairs[at]] if at in pairs else None for at, old in olds.items()}
        return cls(then.grimoire, now.after, now.parsings, by_id, prune=True)

    @classmethod
    def of(cls, draft: _Draft, files: Sequence[Path], renamed: Renamed, prune: bool) -> "_Fates":
        before, names = draft.project.grimoire, set(map(str, files))
        parsings = {file: parse_source(Source(str(file), draft.texts[file])) for file in files}

        def is_changed(span: Span | None) -> bool:
            return span is not None and span.file in names

        olds = dict(enumerate(each for each in before.spells if is_changed(each.span)))
        news = dict(enumerate(each.spell for one in parsings.values() for each in one.value))
        told = {
            place: replace(old, name=name)
            for place, old in olds.items()
            if (name := renamed.get(old.span, old.name)) is not None
        }
        pairs = own_copies(told, news, sure={at for at in told if olds[at].span in renamed})
        pairs |= same_names(told, news, pairs)
        kept = [each for each in before.spells if not is_changed(each.span)]
        terms = [term for term in before.terms if not is_changed(term.span)]
        terms += (term for one in parsings.values() for term, _ in one.terms)
        after = gather([*kept, *news.values()], before.settings, terms).value
        placed = {(each.span, key_of(each)): each for each in after.spells}
        became = {each.id: each for each in kept} | {olds[x].id: news[y] for x, y in pairs.items()}
        by_id = {
            each.id: placed[new.span, key_of(new)] if (new := became.get(each.id)) else None
            for each in before.spells
        }
        return cls(before, after, parsings, by_id, prune)

    def new_name(self, name: str, old: Spell) -> str | None:
        """For a name that meant `old`, or one of its tiers. None if that has gone."""
        new = self.by_id[old.id]
        key = name_key(name)
        if not (new and new.name):
            return None
        if key == name_key(old.name):
            return name if new.name == old.name else new.name
        if key == old.id:
            return name if new.id == old.id else listed_name(new, self.after)
        olds, news = ([name_key(each.name) for each in x.variants] for x in (old, new))
        if key not in news and len(olds) == len(news):
            return new.variants[olds.index(key)].name
        return name if key in news else None


def _follow_links(draft: _Draft, usual: _Fates) -> Iterator[Diagnostic]:
    counts: dict[tuple[str, str], int] = defaultdict(int)

    def followed(name: str, source: str | None, is_new: bool) -> str | None:
        """The name to link to, or None for plain words."""
        fates = usual
        if is_new and usual.restored and usual.restored.before.linked(name, source):
            fates, is_new = usual.restored, False
        old, now = fates.before.linked(name, source), fates.after.linked(name, source)
        if not old or (is_new and now):  # a link that was just typed means what it says
            return name
        if new_name := fates.new_name(name, old):
            now = fates.after.linked(new_name, source)
            if "[" in new_name or "]" in new_name:
                counts[name, "can no longer be links, so they are plain words now"] += 1
                return None
            if now and now != fates.by_id[old.id]:
                counts[name, f"now lead to {_described(now)}"] += 1
            elif new_name != name:
                counts[name, f"now say {quoted(new_name)}"] += 1
            return new_name
        if now:
            counts[name, f"now lead to {_described(now)}"] += 1
        elif not term_named(fates.after, name):
            counts[name, "are plain words now" if fates.prune else "lead nowhere now"] += 1
            return None if fates.prune else name
        return name

    project = draft.project
    chapters = {Path(each.name) for each in project.grimoire.chapters.values()}
    files = (Path(each.name) for each in project.sources)
    for file in dict.fromkeys((*usual.parsings, *files, *chapters)):
        if "[[" not in (text := draft.now(file)):
            continue
        lines, old_lines = text.split("\n"), set((draft.before(file) or "").split("\n"))
        if file in chapters:
            sources: Mapping[int, str | None] = dict.fromkeys(range(1, len(lines) + 1))
        elif is_spell_file(file.name):
            sources = _wording(usual.parsings.get(file) or parse_source(Source(str(file), text)))
        else:
            continue
        for number, source in sources.items():
            if "[[" in (line := lines[number - 1]):
                is_new = line not in old_lines
                lines[number - 1] = with_links(
                    line, partial(followed, source=source, is_new=is_new)
                )
        if (new := "\n".join(lines)) != text:
            draft.set(file, new)
    for (name, what), count in list(counts.items())[:MOST_TOLD]:
        yield notice("links-follow", f"links to {quoted(name)} {what} ({count:,} in all)")


def _wording(parsing: Parsing) -> dict[int, str | None]:
    """The numbers of the lines that may hold links, each with the source that it speaks for."""
    spells = (*parsing.value, *(stand_in for _, stand_in in parsing.terms))
    parts = (part for spell in spells for part in (spell, *spell.variants))
    return {line.span.line: part.spell.source for part in parts for line in part.wording}


def _follow_lists(draft: _Draft, fates: _Fates) -> Iterator[Diagnostic]:
    """Each list goes on meaning the spells that it meant."""
    file, before = draft.project.settings_file, fates.before.settings
    text = draft.now(file)
    read = settings_in(Source(str(file), text))
    if not read.ok:
        if any(not new or new.id != old for old, new in fates.by_id.items()):
            message = "the settings have a mistake, so no caster's list has followed this change"
            yield notice("list-follows", message, Span(str(file)), "mend it, and check the lists")
        return
    for caster in read.value.casters.values():
        was = look_up(caster.name, before.casters)
        said: list[str] = []
        instead = {
            name: _listed(name, caster, which, said)
            for name in caster.spells or ()
            if (which := fates if was and name in (was.spells or ()) else fates.restored)
        }
        text = with_names(text, ["casters", caster.name, "spells"], instead)
        if fates.restored:  # the spell may have been put on the list again meanwhile
            text = _each_once(text, ["casters", caster.name, "spells"])
        more = [f"has {len(said) - MOST_TOLD:,} more such changes"] if said[MOST_TOLD:] else []
        for words in (*said[:MOST_TOLD], *more):
            yield notice("list-follows", f"{caster.name}'s list {words}")
    chosen = {
        name: _selected(name, which)
        for name in read.value.print.selection.spells
        if (which := fates if name in before.print.selection.spells else fates.restored)
    }
    if chosen and not any(chosen.values()):
        text = with_setting(text, ["print", "spell"], None)
        yield notice("list-follows", "the settings now choose every spell for printing")
    else:
        text = with_names(text, ["print", "spell"], chosen)
    if text != draft.now(file):
        draft.set(file, text)


def with_names(text: str, keys: Sequence[str], instead: Mapping[str, Sequence[str]]) -> str:
    """A list in the settings, with some names replaced. Each keeps its place and its comment."""
    instead = {name: names for name, names in instead.items() if list(names) != [name]}
    if not instead:
        return text
    written = setting(text, keys)
    items = map(str, written if isinstance(written, list) else [written])
    names = {item: " ".join(item.split()) for item in items}
    firsts = {x: next(iter(instead[name]), None) for x, name in names.items() if name in instead}
    text = with_items_changed(text, keys, firsts)
    if more := [name for others in instead.values() for name in others[1:]]:
        now = setting(text, keys)
        text = with_setting(text, keys, [*(now if isinstance(now, list) else [now]), *more])
    return text


def _each_once(text: str, keys: Sequence[str]) -> str:
    written = setting(text, keys)
    counts = Counter(map(str, written if isinstance(written, list) else ()))
    if max(counts.values(), default=1) == 1:
        return text
    text = with_setting(text, keys, [name for name in counts if counts[name] == 1])
    return with_setting(text, keys, list(counts))


def _listed(name: str, caster: Caster, fates: _Fates, said: list[str]) -> list[str]:
    """What takes the place of a name on a caster's list."""
    olds, now = meant_by(name, caster, fates.before), meant_by(name, caster, fates.after)
    kept = [new for old in olds if (new := fates.by_id[old.id]) and new.name]
    if not olds:
        said += [f"now has {_described(*now)}"] if now else []
        return [name]
    if gone := [old for old in olds if not fates.by_id[old.id]]:
        is_left = not (kept or fates.prune)
        instead = f"means {_described(*now)} in place of" if now else "still names the missing"
        said.append(f"{instead if is_left else 'no longer has'} {_described(*gone)}")
        if is_left:
            return [name]
    if {each.id for each in kept} == {each.id for each in now}:
        is_respelt = len(kept) == 1 and kept[0].name != olds[0].name and not gone
        return [listed_name(kept[0], fates.after)] if is_respelt else [name] * bool(kept)
    others = [each for each in now if each not in kept]
    if {*map(name_and_book, others)} & {*map(name_and_book, kept)}:
        return [name]  # two of one name and source are a mistake, and their ids will not last
    if others:
        said += [f"keeps {_described(*kept)}, and does not get {_described(*others)}"] * bool(kept)
    elif renamed := [new.name for new in kept if all(new.name != old.name for old in olds)]:
        said.append(f"now says {quoted(renamed[0])} for {quoted(name)}")
    return [listed_name(each, fates.after) for each in kept]


def _selected(name: str, fates: _Fates) -> list[str]:
    """The same for a name under [print], which may be a tier's."""
    if not (old := fates.before.linked(name, None)):
        return [name]
    new, new_name = fates.by_id[old.id], fates.new_name(name, old)
    if not (new and new_name):
        return [] if fates.prune else [name]
    return [new.id if fates.after.matching(new_name)[1:] else new_name]


def _described(*spells: Spell) -> str:
    names = [quoted(each.name) + (f" of {each.source}" if each.source else "") for each in spells]
    return first_few(names, MOST_NAMED)


def _follow_baselines(project: Project, fates: _Fates) -> Iterable[Edit]:
    """A later update then knows the spell however it is edited, and no other by its old name."""
    found: dict[Path, list[tuple[Spell, str | None]]] = defaultdict(list)
    for old in fates.before.spells:
        new = fates.by_id[old.id]
        if old.span and (new.name not in (old.name, "") if new else fates.prune):
            for file in baselines_over(Path(old.span.file), project.folder):
                found[file].append((old, new.name if new else None))
    for file, changes in found.items():
        baseline = Baseline.read(file, project.unsaved.get(real(file)))
        keys = [(_recorded_as(old, baseline), now) for old, now in changes]
        if noted := {key: now for key, now in keys if key}:
            baseline.own_names |= noted
            if real(file).is_relative_to(project.folder):
                yield baseline.edit()


def _recorded_as(spell: Spell, baseline: Baseline) -> Key | None:
    """Only the few that could be it are parsed."""
    own = name_key(spell.name)
    names = {own, *(name_key(x) for (x, _), now in baseline.own_names.items() if now == spell.name)}
    texts = (each.text for each in passages(baseline.text) if name_key(each.name) in names)
    candidates = (
        each
        for each in spells_in(defaults_of(baseline.text) + "\n".join(texts))
        if name_key(baseline.own_names.get(key_of(each), each.name)) == own
        and key_of(each) not in baseline.skipped
    )
    best = max(candidates, key=lambda each: likeness(each, spell), default=None)
    if best and (
        likeness(best, spell) >= LEAST_LIKENESS
        or key_of(best) in baseline.own_names
        or (best.source == spell.source and have_same_stats(best, spell))
    ):
        return key_of(best)
    return None
