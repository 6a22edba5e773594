"""Spell files to a checked Grimoire."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from m6spell.language.check import check, placeholder_faults
from m6spell.language.check_design import design_faults
from m6spell.language.parse import Parsed, Parsing, parse_source
from m6spell.model import limits
from m6spell.model.design import Guideline
from m6spell.model.diagnostics import Diagnostic, Outcome, error, in_reading_order, quoted
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.model.spell import Listing, Spell
from m6spell.model.term import Term

LONGEST_SLUG = 100  # ids also name files


def compile_sources(
    sources: Sequence[Source], settings: Settings | None = None
) -> Outcome[Grimoire]:
    return compile_parsed(parse_sources(sources), settings or Settings())


def first_error(source: Source, settings: Settings) -> Diagnostic | None:
    """What compiling would stop at, with no time spent on warnings."""
    parsed = parse_sources([source])
    gathered = gather([each.spell for each in parsed.value], settings)
    checks = (placeholder_faults, design_faults)
    faults = (fault for spell in parsed.value for find in checks for fault in find(spell))
    report = in_reading_order((*parsed.diagnostics, *gathered.diagnostics, *faults))
    return next((each for each in report if each.severity == "error"), None)


def parse_sources(sources: Sequence[Source]) -> Parsing:
    report: list[Diagnostic] = []
    parsed = []
    terms: list[tuple[Term, Parsed]] = []
    guidelines: list[Guideline] = []
    for source in sources:
        outcome = parse_source(source)
        parsed += outcome.value
        terms += outcome.terms
        guidelines += outcome.guidelines
        report += outcome.diagnostics
        if len(parsed) > limits.SPELLS:
            message = f"these files are over the limit of {limits.SPELLS:,} spells"
            refusal = error("too-large", message, parsed[-1].spell.span, "build them in parts")
            return Parsing([], (refusal,))
    return Parsing(parsed, tuple(report), tuple(terms), tuple(guidelines))


def compile_parsed(parsed: Parsing, settings: Settings) -> Outcome[Grimoire]:
    terms = [term for term, _ in parsed.terms]
    gathered = gather([each.spell for each in parsed.value], settings, terms, parsed.guidelines)
    report = (*parsed.diagnostics, *gathered.diagnostics, *check(parsed, gathered.value))
    return Outcome(gathered.value, in_reading_order(report))


def gather(
    spells: Sequence[Spell],
    settings: Settings,
    terms: Sequence[Term] = (),
    guidelines: Sequence[Guideline] = (),
) -> Outcome[Grimoire]:
    """The spells as one grimoire: each with an id and a kind of magic, and no name twice."""
    in_order = sorted(spells, key=lambda spell: (name_key(spell.name), name_key(spell.source)))
    completed = [
        _completed(spell, spell_id, settings)
        for spell, spell_id in zip(in_order, _ids(in_order), strict=True)
    ]
    completed.sort(key=lambda spell: spell.id)
    terms = list(dict.fromkeys(terms))  # files that stand alone may each have a copy
    by_name = tuple(sorted(terms, key=lambda term: name_key(term.name)))
    clashes = (*_duplicates(spells), *_duplicate_terms(terms))
    once = tuple(dict.fromkeys(guidelines))
    return Outcome(Grimoire(tuple(completed), settings, by_name, guidelines=once), clashes)


def slug(name: str) -> str:
    """Letters and digits of any script, with hyphens between the words."""
    plain = unicodedata.normalize("NFKC", name).lower().replace("'", "").replace("’", "")
    spaced = "".join(each if unicodedata.category(each)[0] in "LNM" else " " for each in plain)
    return "-".join(spaced.split())[:LONGEST_SLUG].rstrip("-") or "spell"


def _ids(spells: Sequence[Spell]) -> Iterator[str]:
    slugs = [slug(spell.name) for spell in spells]
    uses = Counter(slugs)
    taken = {name for name in slugs if uses[name] == 1}
    tries: Counter[str] = Counter()
    for spell, name in zip(spells, slugs, strict=True):
        if uses[name] > 1:
            name = stem = f"{name}-{slug(spell.source)}" if spell.source else name
            while name in taken:
                tries[stem] += 1
                name = f"{stem}-{tries[stem] + 1}"
            taken.add(name)
        yield name


def _completed(spell: Spell, spell_id: str, settings: Settings) -> Spell:
    kinds = {kind.casefold(): kind for kind in settings.magic}
    magic = tuple(
        Listing(kinds.get(each.name.casefold(), each.name), each.level) for each in spell.magic
    )
    return replace(
        spell,
        id=spell_id,
        magic=magic or tuple(Listing(kind, spell.level) for kind in list(settings.magic)[:1]),
        results=tuple(_completed(result, "", settings) for result in spell.results),
        tiers=tuple(_completed(tier, slug(tier.name), settings) for tier in spell.tiers),
        reverse=spell.reverse and _completed(spell.reverse, slug(spell.reverse.name), settings),
    )


def _duplicates(spells: Sequence[Spell]) -> Iterator[Diagnostic]:
    firsts: dict[tuple[str, str], Spell] = {}
    for spell in spells:
        first = firsts.setdefault((name_key(spell.name), name_key(spell.source)), spell)
        if first is not spell and spell.name:
            message = f"two spells are named {quoted(spell.name)}"
            hint = "rename one, or give it another source"
            yield error("duplicate-spell", message, spell.span, hint, first.span)


def _duplicate_terms(terms: Sequence[Term]) -> Iterator[Diagnostic]:
    firsts: dict[str, Term] = {}
    for term in terms:
        for spelling in filter(None, term.spellings):
            if (first := firsts.setdefault(name_key(spelling), term)) is not term:
                message = f"two terms are called {quoted(spelling)}"
                yield error("duplicate-term", message, term.span, "keep one of them", first.span)
