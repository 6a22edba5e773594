"""What is wrong or doubtful in spells that could be read: references, and things left undone."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, pairwise

from m6spell.language.blocks import Block, joined, text_lines
from m6spell.language.check_design import design_faults
from m6spell.language.check_dice import foreign_warnings
from m6spell.language.effects import rule_words
from m6spell.language.lines import TOP_HEADERS, Line
from m6spell.language.parse import Parsed, Parsing
from m6spell.language.roll_tables import table_faults
from m6spell.language.terms import term_named
from m6spell.model.diagnostics import Diagnostic, closest, error, likely_meant, quoted, warning
from m6spell.model.effect import Effect
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import Settings
from m6spell.model.spell import MISHAPS
from m6spell.model.templates import Link, Placeholder, pieces

# Each suggestion compares with every name, so there are only so many: for links in a run,
# and for placeholders and unused effects in a spell.
MOST_SUGGESTIONS = 50


def check(parsing: Parsing, grimoire: Grimoire) -> Iterator[Diagnostic]:
    settings = grimoire.settings
    parsed = [*parsing.value, *(stand_in for _, stand_in in parsing.terms)]
    yield from _broken_links(parsed, grimoire)
    yield from _suggested_arts(parsed)
    for spell in parsed:
        yield from placeholder_faults(spell)
        yield from design_faults(spell)
        yield from _omissions(spell, settings)
        yield from _result_warnings(spell)
        for part in (spell, *spell.variants):
            yield from indentation_warnings(part.block)
            yield from _line_warnings(part, settings)
            yield from _roll_tables(part.block)
            if settings.system == "monstrous6":
                yield from foreign_warnings(part, spell, settings.convert)


def indentation_warnings(block: Block) -> Iterator[Diagnostic]:
    header = block.header
    if header is None or header.key in TOP_HEADERS or not header.indent:
        return
    for line in block.lines:
        if line.kind in ("field", "stat", "effect") and line.indent <= header.indent:
            message = f"this line belongs to the {header.key} {quoted(header.value)}, not the spell"
            hint = f"move it above the {header.key}, or indent it if that is what you mean"
            yield warning("tier-indent", message, line.span, hint)
            return


def _is_a(word: str, part: Parsed) -> bool:
    return part.block.header is not None and part.block.header.key == word


def _result_warnings(spell: Parsed) -> Iterator[Diagnostic]:
    for above, part in pairwise((spell, *spell.variants)):
        header, before = part.block.header, above.block.header
        if not (header and before and _is_a("result", part)) or header.broken:
            continue
        if before.key in ("tier", "reverse") and header.indent > before.indent:
            message = f"this result belongs to the spell, not to {quoted(before.value)}"
            hint = f"move it above the {before.key}, or make that a spell of its own"
            yield warning("tier-indent", message, header.span, hint)
        if all(line.kind in ("blank", "comment") for line in part.block.lines):
            hint = "say what happens, on lines that start with >, or restate an effect"
            yield warning("no-text", "this result says nothing", header.span, hint)


def _marks(part: Parsed) -> Iterator[tuple[Line, Placeholder | Link]]:
    for line in part.wording:
        yield from ((line, piece) for piece in pieces(line.value) if not isinstance(piece, str))


def _broken_links(parsed: Sequence[Parsed], grimoire: Grimoire) -> Iterator[Diagnostic]:
    asked = count()

    @cache
    def suggestion(name: str) -> str | None:
        names = (each.name for kind in (grimoire.spells, grimoire.terms) for each in kind)
        return likely_meant(name, names) if next(asked) < MOST_SUGGESTIONS else None

    for part in (part for spell in parsed for part in (spell, *spell.variants)):
        for line, mark in _marks(part):
            if isinstance(mark, Link) and not (
                grimoire.linked(mark.name, part.spell.source) or term_named(grimoire, mark.name)
            ):
                span = line.value_span.within(mark.start, mark.end - mark.start)
                message = f"no spell is named {quoted(mark.name)}"
                hint = "add that spell, or remove the double brackets"
                unknown = warning("unknown-link", message, span, hint)
                if meant := suggestion(mark.name):
                    unknown = unknown.meaning(meant).mended(f"Use {meant}", f"[[{meant}]]")
                yield unknown


def placeholder_faults(spell: Parsed) -> Iterator[Diagnostic]:
    """Placeholders with no effect, and effects with no placeholder."""
    # Names come from the lines, so that an effect with a mistake in it is still known.
    inherited = {line.key.casefold(): line.key for line in spell.block.of_kind("effect")}
    used = set()
    asked = count()
    for part in (spell, *spell.variants):
        known = {line.key.casefold(): line.key for line in part.block.of_kind("effect")}
        if not (_is_a("result", part) and part.spell.name in MISHAPS):
            known = inherited | known
        for line, mark in _marks(part):
            if not isinstance(mark, Placeholder):
                continue
            meant = known.get(mark.name.casefold())
            if meant is None and next(asked) < MOST_SUGGESTIONS:
                meant = closest(mark.name, known.values())
            used.add((meant or "").casefold())
            if mark.name.casefold() not in known and "" not in known:
                span = line.value_span.within(mark.start, mark.end - mark.start)
                hint = (
                    f"add a line such as effect {mark.name}: 2d6, or write \\{{ for a plain brace"
                )
                if _is_a("term", part):
                    hint = "a term has no effects: write the amount out, or \\{ for a plain brace"
                message = f"no effect is named {quoted(mark.name)}"
                unknown = error("unknown-placeholder", message, span, hint)
                yield unknown.meaning(meant and f"{{{meant}}}")
    for part in (spell, *spell.variants):
        used |= {name.casefold() for name in _names_in_broken_lines(part)}
    for part in (spell, *spell.variants):
        effects = _effects_by_name(part)
        for line in part.block.of_kind("effect"):
            effect = effects.get(line.key.casefold())
            if effect and line.key.casefold() not in used and not _shows_by_itself(effect):
                yield _unused_effect(line, effect.phrase(part.spell.level), part, asked)


def _unused_effect(line: Line, says: str, part: Parsed, asked: Iterator[int]) -> Diagnostic:
    mark = f"{{{line.key}}}"
    lines = text_lines(part.block) if next(asked) < MOST_SUGGESTIONS else []
    where = "in place of" if says in part.spell.text else "where it should say"
    message = f"the text never uses the effect {quoted(line.key)}"
    hint = f"write {mark} in the text {where} {quoted(says)}, or delete the effect"
    unused = warning("unused-effect", message, line.key_span, hint)
    if said := next((each for each in lines if says in each.value), None):
        place = said.value_span.within(said.value.index(says), len(says))
        return unused.mended(f"Use {mark}", mark, place)
    if lines:
        end = lines[0].span.within(lines[0].span.length, 0)
        return unused.mended("Put it in the text", f" {mark}", end)
    return unused


def _effects_by_name(part: Parsed) -> dict[str, Effect]:
    return {effect.name.casefold(): effect for effect in part.spell.effects}


def _names_in_broken_lines(part: Parsed) -> Iterator[str]:
    for line in part.lines:
        if line.broken:
            yield from re.findall(r"\{([^{}]*)\}", line.value)


def _omissions(parsed: Parsed, settings: Settings) -> Iterator[Diagnostic]:
    spell = parsed.spell
    if parsed.block.header and parsed.block.header.broken:
        return
    if not spell.text and not any(line.broken for line in parsed.block.of_kind("text")):
        hint = "say what it does, on lines that start with >"
        yield warning("no-text", f"{quoted(spell.name)} has no text", spell.span, hint)
    if _is_a("term", parsed):
        return
    if settings.system == "ars" and not any(line.key == "arts" for line in parsed.lines):
        message = f"{quoted(spell.name)} has no Arts, so it cannot be cast under the Ars rules"
        hint = "add a line such as arts: Creo Ignem"
        longer = f"{hint}, or let m6spell arts --write suggest one"
        yield warning("no-arts", message, spell.span, longer).in_the_app(hint)


def _suggested_arts(parsed: Sequence[Parsed]) -> Iterator[Diagnostic]:
    """One warning for them all, since a converted book has hundreds."""
    places = []
    for spell in parsed:
        parts = (part for part in (spell, *spell.variants) if part.spell.arts_suggested)
        lines = (line for part in parts for line in part.lines if line.kind == "field")
        places += [line.value_span for line in lines if line.key == "arts"][:1]
    if places:
        spells = f"{len(places):,} spells, starting here," if places[1:] else "this spell"
        message = f"the Arts of {spells} are only suggested"
        hint = "delete each ? once you agree"
        longer = f"{hint}; m6spell arts gives the reasons and other choices"
        yield warning("suggested-arts", message, places[0], longer).in_the_app(hint)


def _line_warnings(part: Parsed, settings: Settings) -> Iterator[Diagnostic]:
    effects = _effects_by_name(part)
    for line in part.lines:
        if line.broken or not line.value:
            continue
        if (line.kind, line.key) == ("field", "review"):
            hint = "delete this line once you have decided"
            yield warning("review", line.value, line.key_span, hint)
        elif (line.kind, line.key) == ("field", "magic") and settings.system == "monstrous6":
            kinds = {kind.casefold() for kind in settings.magic}
            for name in (
                each.name for each in part.spell.magic if each.name.casefold() not in kinds
            ):
                yield _unknown_magic(line, name, settings)
        elif line.kind == "effect" and (effect := effects.get(line.key.casefold())):
            by_spell_level = effect.scaling and effect.scaling[0].by == "spell level"
            is_nothing = effect.is_settled() and not effect.amount_at(part.spell.level)
            is_meant = line.value.startswith("0") or line.key.casefold().startswith("extra ")
            if by_spell_level and is_nothing and not is_meant:
                message = "this is 0 at the spell's own level, where spell levels start counting"
                hint = "give a starting amount, as in 2d6, +1d6 per spell level, or add after 0"
                yield warning("zero-effect", message, line.value_span, hint)
            if words := rule_words(effect):
                span = line.value_span.within(max(0, line.value.find(words)), len(words))
                message = f"{quoted(words)} is only printed: it changes no roll and no odds"
                hint = "say it in the text, or write it with +, per, max or a comma and then"
                yield warning("words-only", message, span, hint)


def _unknown_magic(line: Line, name: str, settings: Settings) -> Diagnostic:
    span = line.value_span.within(max(0, line.value.find(name)), len(name))
    hint = "name its attribute under [magic] in m6spell.toml"
    unknown = warning("unknown-magic", f"{quoted(name)} is not a kind of magic", span, hint)
    if meant := likely_meant(name, settings.magic):
        return unknown.meaning(meant)
    return unknown.in_the_app("add it under Party, in House rules")


def _shows_by_itself(effect: Effect) -> bool:
    """Growth by spell level has its table, and a bare count that grows has a line of its own."""
    is_count = not (effect.unit or effect.amount.dice or any(x.add.dice for x in effect.scaling))
    return effect.scales_by("spell level") or (is_count and bool(effect.scaling))


def _roll_tables(block: Block) -> Iterator[Diagnostic]:
    lines = text_lines(block)
    for fault in table_faults(joined(lines)):
        yield warning("roll-table", fault.message, lines[fault.line].value_span, fault.hint)
