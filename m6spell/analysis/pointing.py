"""What the words at a place in a file stand for, and where that is stated."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from m6spell.analysis.checking import Analysis
from m6spell.analysis.outline import Heading, outline
from m6spell.language.lines import Line
from m6spell.language.terms import term_named
from m6spell.model.diagnostics import M6SpellError, Span, error, quoted
from m6spell.model.effect import Effect
from m6spell.model.grimoire import name_key
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.model.templates import EFFECT_NAME, Link, Placeholder, pieces
from m6spell.model.term import Term


@dataclass(frozen=True, slots=True)
class Pointed:
    span: Span  # of the name that was pointed at
    thing: Spell | Term | Effect  # a Spell may be a tier, a result or a reversed form
    stated: Span | None  # None for one of our rulings
    spell: Spell | None = None  # that holds the thing, or is it
    level: int = 0  # that an effect is cast at there
    mentions: tuple[Span, ...] = ()  # of an effect's name, in all its spell


def pointed_at(analysis: Analysis, source: Source, line: int, column: int) -> Pointed | None:
    """`analysis` is of the whole of `source`. Anywhere on its line points at a header or effect."""
    if not (heading := _last_above(outline(source), line)):
        return None
    block = _last_above(heading.parts, line) or heading
    here = next((x for x in (block.header, *block.lines) if x.span.line == line), None)
    spell = analysis.spells.get(heading.header.span.line)
    parts = spell.parts if spell else ()
    part = next((x for x in parts if x.span and x.span.line == block.header.span.line), None)
    if here is None:
        return None
    if here is block.header:
        return Pointed(here.value_span, part, part.span, spell) if part else None
    name, span = (here.key, here.key_span) if here.kind == "effect" else ("", here.span)
    for mark, place in _marks(here):
        if here.value_span.column + mark.start <= column <= here.value_span.column + mark.end - 1:
            if isinstance(mark, Link):
                return _linked(analysis, mark.name, place, part)
            name, span = mark.name, place
    if not (part and (effect := part.effect(name))):
        return None
    stating = (x for each in (block, heading) for x in each.lines if _states(x, name))
    stated = next((each.key_span for each in stating), None)
    return Pointed(span, effect, stated, spell, part.level, tuple(_mentions(heading, name)))


def effect_renamed(pointed: Pointed, name: str) -> str:
    """The name, if this effect can have it. Raises M6SpellError."""
    name = " ".join(name.split())
    if not re.fullmatch(EFFECT_NAME, name):
        hint = "start with a letter, and use only letters, digits, spaces and hyphens"
        message = f"{quoted(name)} cannot be an effect's name"
        raise M6SpellError(error("bad-value", message, hint=hint))
    parts = pointed.spell.parts if pointed.spell else ()
    if name.casefold() != pointed.thing.name.casefold() and any(x.effect(name) for x in parts):
        message = f"this spell has an effect named {quoted(name)} already"
        raise M6SpellError(error("repeated-field", message, hint="choose another name"))
    return name


def _last_above(headings: Sequence[Heading], line: int) -> Heading | None:
    return next((each for each in reversed(headings) if each.header.span.line <= line), None)


def _marks(line: Line) -> Iterator[tuple[Placeholder | Link, Span]]:
    """Each with the place of its name."""
    for mark in pieces(line.value) if line.kind in ("text", "stat", "field") else ():
        if not isinstance(mark, str):
            start = line.value.index(mark.name, mark.start)
            yield mark, line.value_span.within(start, len(mark.name))


def _states(line: Line, name: str) -> bool:
    return line.kind == "effect" and line.key.casefold() == name.casefold()


def _mentions(heading: Heading, name: str) -> Iterator[Span]:
    for line in (line for each in (heading, *heading.parts) for line in each.lines):
        if _states(line, name):
            yield line.key_span
        for mark, span in _marks(line):
            if isinstance(mark, Placeholder) and mark.name.casefold() == name.casefold():
                yield span


def _linked(analysis: Analysis, name: str, span: Span, own: Spell | None) -> Pointed | None:
    if spell := analysis.grimoire.linked(name, own.source if own else None):
        named = (x for x in (spell, *spell.variants) if name_key(x.name) == name_key(name))
        part = next(named, spell)
        return Pointed(span, part, part.span, spell)
    if term := term_named(analysis.grimoire, name):
        return Pointed(span, term, term.span if term.span and term.span.file else None)
    return None
