"""Spells as source. Reading what is written gives the same spells."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from textwrap import dedent
from typing import Any

from m6spell.language.effects import write_effect
from m6spell.language.fields import FIELDS, SUGGESTED, write_field, write_guideline
from m6spell.language.layout import INDENT, CommentedLine, as_file, laid_out
from m6spell.language.lines import LINE_ENDING, SPACES, Line, read_lines
from m6spell.model.design import Guideline
from m6spell.model.source import Source
from m6spell.model.spell import RESULT_FIELDS, Spell
from m6spell.rules.design import graded, level_of, own_design

FILE_WIDE = ("source", "credit")


def write_spells(spells: Sequence[Spell], top: Mapping[str, Any] | None = None) -> str:
    """A formatted file. A source or credit that all the spells share stands once, on top.

    For spells that go into another file, `top` has what its own top gives them.
    """
    shared: dict[str, Any] = {}
    for key in FILE_WIDE if top is None else ():
        values = {getattr(spell, key) for spell in spells}
        if len(values) == 1 and all(values):
            shared[key] = values.pop()
    defaults = [
        CommentedLine(Line("field", key, _one_line(value))) for key, value in shared.items()
    ]
    paragraphs = [laid_out(None, defaults)]
    for spell in spells:
        given = Spell(spell.name, -1, **(top or shared))
        paragraphs.append(_block("spell", spell, _designed(spell, given)))
        paragraphs += (_block("result", each, spell.result(each.name)) for each in spell.results)
        for variant in spell.variants:
            word = "reverse" if variant is spell.reverse else "tier"
            inherited = replace(spell.variant(variant.name, variant.level), level=spell.level)
            paragraphs.append(_block(word, variant, _designed(variant, inherited, spell)))
    return as_file(paragraphs)


def write_guidelines(guidelines: Iterable[Guideline], into: str | None = None) -> str:
    """For the file whose text is `into`, each says its source unless the file's top does."""
    top = None if into is None else _source_on_top(into)

    def lines(each: Guideline) -> str:
        line, source = f"guideline {_one_line(write_guideline(each))}", _one_line(each.source or "")
        is_said = into is None or source in ("", top)
        return line if is_said else f"{line}\n{INDENT}source: {source}"

    return as_file(map(lines, guidelines))


def _source_on_top(text: str) -> str | None:
    top = takewhile(lambda line: line.kind != "header", read_lines(Source("", text)))
    return next((line.value for line in top if (line.kind, line.key) == ("field", "source")), None)


def with_guidelines(text: str, guidelines: Sequence[Guideline]) -> str:
    """A file's text, with these at its end."""
    if not guidelines:
        return text
    if not text.strip() and len({each.source for each in guidelines}) == 1 and guidelines[0].source:
        text = f"source: {_one_line(guidelines[0].source)}"
    return (text.strip() and text.rstrip("\n") + "\n\n") + write_guidelines(guidelines, text)


def _designed(spell: Spell, given: Spell, parent: Spell | None = None) -> Spell:
    """`given`, with the level and difficulty that the spell's design gives it unasked."""
    design = own_design(spell, parent)
    if not (design and design.ars_level):
        return given
    _, difficulty = graded(design.ars_level, spell.level)
    return replace(given, level=level_of(design.ars_level), difficulty=difficulty)


def _block(word: str, spell: Spell, given: Spell) -> str:
    """The lines for whatever the spell has that is not `given` already."""
    lines = [
        Line(line.kind, _one_line(line.key), _one_line(line.value))
        for line in _stat_lines(spell, given)
        if word != "result" or line.kind != "field" or line.key in RESULT_FIELDS
    ]
    lines = [line for line in lines if line.value]
    if spell.text != given.text:
        rows = (row.rstrip() for row in LINE_ENDING.split(SPACES.sub(" ", spell.text)))
        text = "\n".join(rows)
        text = (dedent(text) if text[:1].isspace() else text).strip("\n")
        lines += [Line("text", value=row) for row in text.split("\n") if text]
    return laid_out(
        CommentedLine(Line("header", word, _one_line(spell.name))), list(map(CommentedLine, lines))
    )


def _stat_lines(spell: Spell, given: Spell) -> Iterator[Line]:
    for key in FIELDS:
        if key == "review":
            yield from (Line("field", key, review) for review in spell.review)
        elif key != "also" and _field(spell, key) != _field(given, key):
            value = _field(spell, key)
            if key in ("magic", "classes"):
                value = [
                    (each.name, None if each.level == spell.level else each.level) for each in value
                ]
            if value is not None or key == "save":
                yield Line("field", key, write_field(key, value))
    restated = {stat.label.casefold() for stat in set(spell.stats) ^ set(given.stats)}
    for stat in spell.stats:
        if stat.label.casefold() in restated:
            yield Line("stat", stat.label.replace(":", " "), stat.value)
    for effect in spell.effects:
        if effect not in given.effects:
            yield Line("effect", effect.name, write_effect(effect, spell.level))


def _field(spell: Spell, key: str) -> Any:
    if key == "arts":
        return spell.techniques + spell.forms + (SUGGESTED,) * spell.arts_suggested
    return getattr(spell, key)


def _one_line(text: str) -> str:
    return (text if text.isprintable() else LINE_ENDING.sub(" ", SPACES.sub(" ", text))).strip()
