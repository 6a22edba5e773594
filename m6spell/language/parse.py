"""Source text to Spells: file defaults, inheritance, and the errors met on the way."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from m6spell.language.blocks import Block, joined, read_blocks, text_lines
from m6spell.language.effects import parse_effect
from m6spell.language.fields import SUGGESTED, TERM_FIELDS, read_field, read_guideline, result_name
from m6spell.language.lines import Line
from m6spell.language.mistake import Mistake
from m6spell.model import limits
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.design import Guideline
from m6spell.model.diagnostics import Diagnostic, Outcome, Span, error, quoted
from m6spell.model.source import Source
from m6spell.model.spell import RESULT_FIELDS, TEXT_FIELDS, Listing, Spell, Stat
from m6spell.model.templates import EFFECT_NAME
from m6spell.model.term import Term
from m6spell.rules.design import DESIGN_FIELDS, graded, own_design

T = TypeVar("T")
Values = dict[str, Any]
WORDED = (*TEXT_FIELDS, "save", "summary")


@dataclass
class Parsed:
    """A spell or variant with the lines that state it, for checks that point at them."""

    spell: Spell
    block: Block
    defaults: list[Line] = field(default_factory=list)  # the file's lines that apply to it
    variants: list["Parsed"] = field(default_factory=list)  # its results too, in the file's order

    @property
    def lines(self) -> list[Line]:
        return self.defaults + self.block.lines

    @property
    def wording(self) -> list[Line]:
        """The sound lines whose values are templates."""
        return [
            line
            for line in self.lines
            if line.kind in ("text", "stat") or (line.kind == "field" and line.key in WORDED)
            if not line.broken
        ]


@dataclass(frozen=True)
class Parsing(Outcome[list[Parsed]]):
    """The spells of some sources, and their terms: each with a stand-in spell for the checks."""

    terms: tuple[tuple[Term, Parsed], ...] = ()
    guidelines: tuple[Guideline, ...] = ()


def parse_source(source: Source) -> Parsing:
    blocks = read_blocks(source)
    report = list(blocks.diagnostics)
    top, *rest = blocks.value
    if len(rest) > limits.SPELLS and sum(map(_is_spell, rest)) > limits.SPELLS:
        message = f"this file is over the limit of {limits.SPELLS:,} spells"
        return Parsing([], (error("too-large", message, Span(source.name)),))
    report += _outside_a_spell(top)
    defaults = _field_values(top, report)
    parsed: list[Parsed] = []
    guidelines: list[Guideline] = []
    terms, above = [], None
    for block in rest:
        assert block.header
        if block.header.key == "guideline":
            guidelines += _guideline(block, block.header, defaults, report)
            above = None
            continue
        report += _name_errors(block.header)
        if _is_spell(block):
            parsed.append(above := _spell(block, block.header, top, defaults, report))
        elif block.header.key == "term":
            terms.append(_term(block, block.header, defaults, report))
            above = None
        elif above and block.header.key == "result":
            _add_result(above, block, block.header, report)
        elif above:
            _add_variant(above, block, block.header, report)
        elif not block.header.broken:
            message = f"this {block.header.key} has no spell above it"
            hint = "start with a line such as: spell Cinder Lance"
            hint = "a term or guideline ends the spell above it: move that down" if parsed else hint
            report.append(error("outside-spell", message, block.header.span, hint))
    return Parsing(parsed, tuple(report), tuple(terms), tuple(guidelines))


def _is_spell(block: Block) -> bool:
    return block.header is not None and block.header.key == "spell"


def _outside_a_spell(top: Block) -> Iterator[Diagnostic]:
    strays = [line for line in top.lines if line.kind in ("text", "effect") and line.value]
    if strays and not any(line.broken for line in strays):
        hint = "only fields may come before the first line that starts with spell"
        yield error("outside-spell", "this line belongs to no spell", strays[0].span, hint)


def _name_errors(header: Line) -> Iterator[Diagnostic]:
    if not header.value and not header.broken:
        example = {"result": "+3", "term": "Drenched"}.get(header.key, "Cinder Lance")
        hint = f"write it on the same line: {header.key} {example}"
        yield error("missing-name", f"this {header.key} has no name", header.span, hint)
    if len(header.value) > limits.NAME_CHARACTERS:
        message = f"this name is over the limit of {limits.NAME_CHARACTERS} characters"
        yield error("too-large", message, header.value_span, "shorten it")


def _spell(
    block: Block, header: Line, top: Block, defaults: Values, report: list[Diagnostic]
) -> Parsed:
    stated = {(line.kind, line.key.casefold()) for line in block.lines}
    applied = [
        line
        for line in top.lines
        if line.kind in ("field", "stat") and (line.kind, line.key.casefold()) not in stated
    ]
    if not header.broken and not any(
        line.key in ("level", "base") for line in applied + block.of_kind("field")
    ):
        hint = "add a line such as level: 1"
        if ":" in header.value:
            hint += f"; for a stat line, write stat {header.span.source_line.strip()[:60]}"
        message = f"{quoted(header.value)} has no level" if header.value else "there is no level"
        report.append(error("missing-level", message, header.span, hint))
    own = _field_values(block, report)
    values = defaults | own
    values |= _worked_out(Spell("", 0), values, own.get("level"))
    stats = tuple(Stat(line.key, line.value) for line in top.of_kind("stat") if line.value)
    bare = Spell(header.value, values.get("level", 0), stats=stats)
    return Parsed(_stated(bare, values, block, report), block, applied)


def _worked_out(
    given: Spell, values: Values, level: int | None, *, is_variant: bool = False
) -> Values:
    """The level and difficulty of a design, where they are not stated."""
    if given.base is None and "base" not in values:
        return {}
    stated = replace(given, **{key: values[key] for key in DESIGN_FIELDS if key in values})
    design = own_design(stated, given if is_variant else None)
    if not (design and design.ars_level):
        return {}
    level, difficulty = graded(design.ars_level, level)
    return {"level": level, "difficulty": values.get("difficulty", difficulty)}


def _guideline(
    block: Block, header: Line, defaults: Values, report: list[Diagnostic]
) -> list[Guideline]:
    sources = [line for line in block.of_kind("field") if line.key == "source"]
    source = (defaults | _field_values(Block(header, sources), report)).get("source")
    strays = (x for x in block.lines if x.kind not in ("blank", "comment") and x not in sources)
    if (stray := next(strays, None)) and not stray.broken and not header.broken:
        hint = "a guideline is one line, and ends the spell above it"
        report.append(error("outside-spell", "this line belongs to no spell", stray.span, hint))
    found = []
    try:
        found = [] if header.broken else [read_guideline(header.value)]
    except* Mistake as mistakes:
        report += (x.at(header.value_span) for x in mistakes.exceptions if isinstance(x, Mistake))
    return [replace(each, source=source, span=header.value_span) for each in found]


def _add_variant(parent: Parsed, block: Block, header: Line, report: list[Diagnostic]) -> None:
    values = _field_values(block, report)
    spell = parent.spell
    values |= _worked_out(spell, values, values.get("level"), is_variant=True)
    variant = _stated(spell.variant(header.value, values.get("level")), values, block, report)
    parent.variants.append(Parsed(variant, block))
    if header.key == "tier" and len(spell.tiers) == limits.TIERS:
        message = f"a spell can have {limits.TIERS} tiers at most"
        report.append(error("too-large", message, spell.span, "make it two spells"))
    elif header.key == "tier":
        parent.spell = replace(spell, tiers=(*spell.tiers, variant))
    elif spell.reverse is None:
        parent.spell = replace(spell, reverse=variant)
    elif not header.broken:
        message = f"{quoted(spell.name)} already has a reversed form"
        hint = "make this one a tier, or a spell of its own"
        report.append(error("repeated-reverse", message, header.span, hint, spell.reverse.span))


def _add_result(parent: Parsed, block: Block, header: Line, report: list[Diagnostic]) -> None:
    spell, name = parent.spell, None
    try:
        name = result_name(header.value) if header.value and not header.broken else None
    except Mistake as mistake:
        report.append(mistake.at(header.value_span))
    values = _field_values(block, report)
    result = _stated(spell.result(name or header.value), values, block, report)
    parent.variants.append(Parsed(result, block))
    if first := next((each for each in spell.results if each.name == name), None):
        message = f"{quoted(spell.name)} already has the result {name}"
        report.append(error("repeated-result", message, header.span, "join the two", first.span))
    elif name:
        parent.spell = replace(spell, results=(*spell.results, result))


def _term(
    block: Block, header: Line, defaults: Values, report: list[Diagnostic]
) -> tuple[Term, Parsed]:
    values = _field_values(block, report)
    also = values.pop("also", ())
    bare = Spell(header.value, 0, allow=defaults.get("allow", ()))
    worded = Block(header, block.of_kind("text"))
    stand_in = _stated(bare, values, worded, report)
    return Term(header.value, also, stand_in.text, stand_in.span), Parsed(stand_in, worded)


def _misplacement(line: Line, under: str) -> Diagnostic | None:
    """`under` is the word that opens the line's block."""
    field_name = line.key if line.kind == "field" else line.kind
    if under == "term" and field_name not in TERM_FIELDS:
        message, hint = f"a term has no {field_name}", "it has text, and other spellings in also"
    elif under != "term" and field_name == "also":
        message, hint = "only a term has other spellings", "for a line of your own: stat Also: …"
    elif under == "result" and field_name not in (*RESULT_FIELDS, "stat", "effect"):
        message = f"a result cannot change the spell's {field_name}"
        hint = "move this line above the first result"
    else:
        return None
    return error("misplaced-field", message, line.key_span, hint)


def _field_values(block: Block, report: list[Diagnostic]) -> Values:
    values: Values = {}
    first_lines: dict[tuple[str, str], Line] = {}
    for line in block.lines:
        if line.broken or line.kind not in ("field", "stat", "effect"):
            continue
        first = first_lines.setdefault((line.kind, line.key.casefold()), line)
        if misplaced := _misplacement(line, block.header.key if block.header else ""):
            report.append(misplaced)
        elif not line.value:
            hint = "write it after the colon, or delete the line"
            report.append(error("bad-value", f"{quoted(line.key)} has no value", line.span, hint))
        elif line.kind == "field" and line.key == "review":
            values["review"] = (*values.get("review", ()), line.value)
        elif first is not line and line.kind != "stat":
            message = f"{quoted(line.key)} is given twice"
            hint = "keep one of them; a new spell starts with the word spell"
            report.append(error("repeated-field", message, line.key_span, hint, first.key_span))
        elif line.kind == "field":
            try:
                values[line.key] = read_field(line.key, line.value)
            except* Mistake as mistakes:
                report += (
                    each.at(line.value_span)
                    for each in mistakes.exceptions
                    if isinstance(each, Mistake)
                )
    return values


def _stated(base: Spell, values: Values, block: Block, report: list[Diagnostic]) -> Spell:
    """`base` with everything that the block says for itself."""
    changes = dict(values)
    for key in {"magic", "classes"} & values.keys():
        changes[key] = tuple(
            Listing(name, base.level if level is None else level) for name, level in values[key]
        )
    if arts := changes.pop("arts", None):
        changes["techniques"] = tuple(art for art in arts if art in TECHNIQUES)
        changes["forms"] = tuple(art for art in arts if art in FORMS)
        changes["arts_suggested"] = SUGGESTED in arts
    lines = text_lines(block)
    text = joined(lines)
    if len(text) > limits.TEXT_CHARACTERS:
        message = f"this text is over the limit of {limits.TEXT_CHARACTERS:,} characters"
        report.append(error("too-large", message, lines[0].span, "split the spell"))
    effects = []
    for line in block.of_kind("effect"):
        if line.broken or not line.value:
            continue
        if not re.fullmatch(EFFECT_NAME, line.key):
            message = f"{quoted(line.key)} cannot be an effect's name"
            hint = "start with a letter, and use only letters, digits, spaces and hyphens"
            report.append(error("bad-value", message, line.key_span, hint))
            continue
        try:
            effects.append(parse_effect(line.key, line.value, base.level))
        except Mistake as mistake:
            report.append(mistake.at(line.value_span))
    stats = [Stat(line.key, line.value) for line in block.of_kind("stat") if line.value]
    return replace(
        base,
        **changes,
        text=text or base.text,
        stats=_restated(base.stats, stats, lambda stat: stat.label.casefold()),
        effects=_restated(base.effects, effects, lambda effect: effect.name.casefold()),
        span=block.header.value_span if block.header else None,
    )


def _restated(inherited: tuple[T, ...], own: list[T], key: Callable[[T], str]) -> tuple[T, ...]:
    """Own items take the place of inherited ones of the same name, and new ones come last."""
    replacements: dict[str, list[T]] = {}
    for item in own:
        replacements.setdefault(key(item), []).append(item)
    merged: list[T] = []
    for item in inherited:
        if key(item) in replacements:
            merged += replacements[key(item)]
            replacements[key(item)] = []
        else:
            merged.append(item)
    return (*merged, *(item for item in own if replacements[key(item)]))
