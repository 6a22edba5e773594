"""Typed text as it compiles in its project: a whole file, or some spells of one."""

from dataclasses import dataclass, replace
from pathlib import Path

from m6spell.language.check import check
from m6spell.language.parse import parse_source
from m6spell.model.diagnostics import Diagnostic, Span, error, quoted
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.project import Project, load
from m6spell.project.passages import passages


@dataclass(frozen=True, slots=True)
class Analysis:
    """Lines count from the text's first."""

    grimoire: Grimoire
    spells: dict[int, Spell]  # the text's own, by the line that each starts on
    diagnostics: tuple[Diagnostic, ...]

    def start_above(self, line: int) -> int | None:
        """Where the last spell starts that does not start below this line."""
        return max((start for start in self.spells if start <= line), default=None)


def of_file(project: Project, file: Path) -> Analysis:
    """A file of a project that was loaded with its unsaved text: just what `check` would say."""
    source = project.source(file)
    name = source.name if source else str(file)
    return _own(project.grimoire, project.grimoire.spells, project.diagnostics, name, 0)


def of_passage(project: Project, file: Path, defaults: str, old: str, text: str) -> Analysis:
    """`text` in place of `old`. Only `text` is compiled, so a large project is no slower."""
    alone = load([file], unsaved={file: defaults + text})
    replaced = {name_key(each.name) for each in passages(old)}
    others = [
        spell
        for spell in project.grimoire.spells
        if not (spell.span and spell.span.file == str(file) and name_key(spell.name) in replaced)
    ]
    terms = (term for term in project.grimoire.terms if name_key(term.name) not in replaced)
    grimoire = replace(
        alone.grimoire,
        spells=(*alone.grimoire.spells, *others),
        terms=(*alone.grimoire.terms, *terms),
        guidelines=tuple(dict.fromkeys(alone.grimoire.guidelines + project.grimoire.guidelines)),
    )
    report = [each for each in alone.diagnostics if each.code not in ("unknown-link", "no-spells")]
    if "[[" in text:
        parsed = parse_source(Source(str(file), defaults + text))
        report += (each for each in check(parsed, grimoire) if each.code == "unknown-link")
    for spell in alone.grimoire.spells:
        namesakes = grimoire.matching(spell.name)[len(alone.grimoire.matching(spell.name)) :]
        if any(name_key(each.source) == name_key(spell.source) for each in namesakes):
            message = f"another spell is named {quoted(spell.name)}"
            report.append(error("duplicate-spell", message, spell.span, "choose another name"))
    return _own(grimoire, alone.grimoire.spells, tuple(report), str(file), defaults.count("\n"))


def _own(
    grimoire: Grimoire,
    spells: tuple[Spell, ...],
    report: tuple[Diagnostic, ...],
    file: str,
    above: int,
) -> Analysis:
    """What is in this file, below its first `above` lines."""

    def moved(span: Span) -> Span:
        return replace(span, line=span.line - above)

    own = (
        replace(each, span=moved(each.span), mend=mend and replace(mend, span=moved(mend.span)))
        for each in report
        if each.span and each.span.file == file and each.span.line > above
        for mend in [each.mend]
    )
    starts = {x.span.line - above: x for x in spells if x.span and x.span.file == file}
    return Analysis(grimoire, starts, tuple(own))
