"""Loading a project: its settings, its spells, and all that is wrong with them."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from m6spell.language.compile import compile_parsed, gather, parse_sources
from m6spell.language.mistake import Mistake
from m6spell.language.parse import Parsed
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome, Span, error, has_errors
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import Settings, System
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.output.selection import Handout, chosen_caster, select
from m6spell.project.applying import finish_interrupted
from m6spell.project.finding import (
    SETTINGS_FILE,
    are_all_spell_files,
    project_folder,
    real,
    roots,
    settings_file,
    spell_files,
    whole_project,
)
from m6spell.project.illustrating import illustrated
from m6spell.project.reading import read_own_file, settings_in
from m6spell.project.second_thoughts import second_thoughts
from m6spell.rules.casters import system_of
from m6spell.settings.check import check_casters
from m6spell.settings.print_options import with_print_option

# A caster's warnings that mean that their deck holds other spells than they listed.
CHANGES_THE_DECK = ("ambiguous-spell", "unknown-spell")


@dataclass(frozen=True)
class Choices:
    """What is asked for this once, over what the settings say."""

    system: System | None = None
    print: Mapping[str, Any] = field(default_factory=dict)  # as they would stand in [print]


@dataclass(frozen=True)
class Project:
    """A project, sound or not. After errors, the grimoire is what could be made out."""

    grimoire: Grimoire
    parsed: tuple[Parsed, ...]  # each spell with its lines and their spans, in the files' order
    sources: tuple[Source, ...]  # the settings, spell files and databases, as they were read
    diagnostics: tuple[Diagnostic, ...]  # all of them, those below included
    left_out: tuple[Diagnostic, ...]  # files and folders that were not read
    of_casters: Mapping[str, tuple[Diagnostic, ...]]  # by the caster's name
    named: tuple[Path, ...] = ()  # pictures and chapters, missing ones too
    paths: tuple[Path, ...] = ()  # that it was loaded from
    unsaved: Mapping[Path, str] = field(default_factory=dict)  # by each file's real path

    @cached_property
    def folder(self) -> Path:
        return project_folder(self.paths)

    @cached_property
    def settings_file(self) -> Path:
        """Where it is, or would be."""
        found = settings_file(self.paths)
        return real(found.parent) / found.name if found else self.folder / SETTINGS_FILE

    def source(self, file: Path) -> Source | None:
        """The file as it was read, under whatever name. A chapter too."""
        return self._by_file.get(real(file))

    @cached_property
    def _by_file(self) -> dict[Path, Source]:
        sources = (*self.grimoire.chapters.values(), *self.sources)
        return {real(Path(source.name)): source for source in sources}

    @property
    def files(self) -> tuple[Path, ...]:
        """All that it is made from, apart from fonts and templates."""
        return (*(Path(source.name) for source in self.sources), *self.named)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        return tuple(each for each in self.diagnostics if each.severity == "error")

    def handout(self, names: Iterable[str] = ()) -> Outcome[Handout]:
        """The selected spells, with what may have made them other than was meant."""
        if self.errors:
            raise M6SpellError(*self.errors)
        cautions = (*self.about_caster(chosen_caster(self.grimoire.settings)), *self.left_out)
        try:
            handout = select(self.grimoire, names)
        except M6SpellError as problem:
            raise M6SpellError(*cautions, *problem.diagnostics) from None
        return Outcome(handout, (*cautions, *self.notices(handout.spells)))

    def chosen(self, choices: Choices) -> "Project":
        """With other choices, and without reading anything again."""
        settings = with_choices(self.grimoire.settings, choices)
        return replace(self, grimoire=replace(self.grimoire, settings=settings))

    def doubts(self, selected: Outcome[Handout]) -> list[Diagnostic]:
        """The warnings that `handout` leaves unsaid, of its own spells only. Reviews come last."""
        handout, said = selected.value, set(selected.diagnostics)
        is_whole = not handout.caster and len(handout.spells) == len(self.grimoire.spells)
        found = self.diagnostics if is_whole else self.about_spells(handout.spells)
        unsaid = (each for each in found if each not in said)
        return sorted(unsaid, key=lambda each: each.code == "review")

    def about_caster(self, caster: Caster | None) -> list[Diagnostic]:
        found = self.of_casters.get(caster.name, ()) if caster else ()
        return sorted(found, key=lambda each: each.code not in CHANGES_THE_DECK)

    def notices(self, spells: Iterable[Spell]) -> list[Diagnostic]:
        """On how files were read, less the spell files that hold none of these spells."""
        unused = self._headers.keys() - {spell.span.file for spell in spells if spell.span}
        return [
            each for source in self.sources if source.name not in unused for each in source.notices
        ]

    def about_spells(self, spells: Iterable[Spell]) -> list[Diagnostic]:
        """The errors and warnings on these spells' lines, and on the defaults of their files."""
        wanted = {spell.span for spell in spells if spell.span}
        files = {span.file for span in wanted}

        def is_wanted(span: Span | None) -> bool:
            if span is None or span.file not in files:
                return False
            header = self.header_above(span)
            return header is None or header in wanted

        return [
            each
            for each in self.diagnostics
            if each.severity != "notice" and (is_wanted(each.span) or is_wanted(each.also))
        ]

    def header_above(self, span: Span | None) -> Span | None:
        """The `span` of the spell that holds this place."""
        headers = self._headers.get(span.file, []) if span else []
        above = span and bisect_right(headers, span.line, key=lambda header: header.line)
        return headers[above - 1] if above else None

    @cached_property
    def _headers(self) -> dict[str, list[Span]]:
        headers: dict[str, list[Span]] = {}
        for span in filter(None, (each.spell.span for each in self.parsed)):
            headers.setdefault(span.file, []).append(span)
        return headers


def load(
    paths: Sequence[Path] = (),
    choices: Choices | None = None,
    unsaved: Mapping[Path, str] | None = None,
    *,
    pictures: bool = True,
) -> Project:
    """`unsaved` has text to read in place of a file, or for a spell file that is yet to be saved.

    Without `pictures`, which is quicker, no picture or chapter is read or checked.
    Raises M6SpellError only where there is no project, or `choices` cannot apply to it.
    """
    typed = {real(path): text for path, text in (unsaved or {}).items()}
    file = settings_file(paths)
    # With no m6spell.toml, any folder of spells may have been a command's whole project.
    below = () if file else (each.parent for each in spell_files(paths, unsaved or ()).value)
    finished = finish_interrupted({project_folder(paths), *below})
    settings_source = read_own_file(file, typed) if file else None
    read = settings_in(settings_source)
    found = spell_files(paths, unsaved or ())
    sources, databases, unread = _read_all(found.value, typed)
    texts = [source for source in sources if not _is_database(source)]
    settings = read.value
    if databases and not texts:  # a database brings the rules it was built with
        settings = databases[0].settings.printed_as(settings)
    settings = with_choices(settings, choices or Choices(), has_casters=read.ok)
    parsed = parse_sources(texts)
    compiled = _with_databases(compile_parsed(parsed, settings), databases, has_texts=bool(texts))
    named: tuple[Path, ...] = ()
    if pictures:
        places = [root if os.path.isdir(root) else root.parent for root in roots(paths)]
        folders = [file.parent] if file else places if paths else [Path()]
        shown = illustrated(compiled.value, parsed.value, folders, settings_source)
        grimoire, named = shown.value
        compiled = Outcome(grimoire, (*compiled.diagnostics, *shown.diagnostics))
    of_casters = {}
    if file and settings_source and not unread:
        is_whole = all(map(os.path.isdir, roots(paths))) or (
            bool(texts) and are_all_spell_files(found.value, file.parent)
        )
        of_casters = check_casters(compiled.value, settings_source, has_all_spells=is_whole)
    sources = [settings_source, *sources] if settings_source else sources
    left_out = (*finished, *unread, *found.diagnostics)
    report = [*read.diagnostics, *left_out, *(each for one in sources for each in one.notices)]
    report += (*compiled.diagnostics, *second_thoughts(parsed.value, settings))
    report += (each for warnings in of_casters.values() for each in warnings)
    if not (compiled.value.spells or compiled.value.guidelines or has_errors(report)):
        hint = "a spell starts with a line such as: spell Cinder Lance"
        place = Span(str(roots(paths)[0]))
        report.append(error("no-spells", "there is no spell here", place, hint))
    return Project(
        compiled.value,
        tuple(parsed.value),
        tuple(sources),
        tuple(report),
        left_out,
        of_casters,
        named,
        tuple(paths),
        typed,
    )


def load_for_change(paths: Sequence[Path], *, pictures: bool = True) -> Project:
    """The whole project that these paths are in, even if it has no spell file yet."""
    paths = whole_project(paths)
    try:
        return load(paths, pictures=pictures)
    except M6SpellError as problem:
        if problem.diagnostics[-1].code != "no-spells":
            raise
    return load(paths, unsaved={roots(paths)[0] / "spells.spell": ""}, pictures=pictures)


def with_choices(settings: Settings, choices: Choices, *, has_casters: bool = True) -> Settings:
    """A chosen caster brings their own system."""
    try:
        for key, value in choices.print.items():
            settings = replace(settings, print=with_print_option(settings.print, key, value))
    except Mistake as mistake:
        raise M6SpellError(error(mistake.code, mistake.message, hint=mistake.hint)) from None
    caster = chosen_caster(settings) if has_casters else None
    if caster and choices.system not in (None, system_of(caster)):
        message = f"{caster.name} casts under the {system_of(caster)} rules, not {choices.system}"
        raise M6SpellError(error("wrong-system", message, hint="leave out --system"))
    system = system_of(caster) if caster else choices.system or settings.system
    return replace(settings, system=system)


def _is_database(source: Source) -> bool:
    return source.name.lower().endswith(".json")


def _read_all(
    files: list[Path], typed: Mapping[Path, str]
) -> tuple[list[Source], list[Grimoire], list[Diagnostic]]:
    sources, databases = [], []
    unread: list[Diagnostic] = []
    for file in files:
        try:
            source = read_own_file(file, typed)
            if _is_database(source):
                from m6spell.output.database_read import read_database

                databases.append(read_database(source))
            sources.append(source)
        except M6SpellError as problem:
            unread += problem.diagnostics
    return sources, databases, unread


def _with_databases(
    compiled: Outcome[Grimoire], databases: list[Grimoire], *, has_texts: bool
) -> Outcome[Grimoire]:
    settings = compiled.value.settings
    if not databases:
        return compiled
    if len(databases) == 1 and not has_texts:
        return Outcome(replace(databases[0], settings=settings))
    spells = [spell for each in (compiled.value, *databases) for spell in each.spells]
    terms = [term for each in (compiled.value, *databases) for term in each.terms]
    guidelines = [one for each in (compiled.value, *databases) for one in each.guidelines]
    merged = gather(spells, settings, terms, guidelines)
    return Outcome(merged.value, tuple(dict.fromkeys(compiled.diagnostics + merged.diagnostics)))
