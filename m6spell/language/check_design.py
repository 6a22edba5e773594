"""Designs that cannot be added up, and stated levels that disagree with theirs."""

from collections.abc import Iterator

from m6spell.language.lines import Line
from m6spell.language.parse import Parsed
from m6spell.model.design import GENERAL
from m6spell.model.diagnostics import Diagnostic, error, likely_meant, notice, quoted, warning
from m6spell.rules.design import STEPS, design_of, level_of, own_design


def design_faults(spell: Parsed) -> Iterator[Diagnostic]:
    for part in (spell, *spell.variants):
        if part.block.header and part.block.header.key != "result":
            yield from _faults(part, spell)


def _faults(part: Parsed, spell: Parsed) -> Iterator[Diagnostic]:
    lines, of_spell = _fields(part), _fields(spell)
    design = design_of(part.spell)
    if design is None:
        if part.spell.magnitudes and "magnitudes" in lines and "base" not in lines | of_spell:
            message, hint = "these magnitudes add to nothing", "add a line such as base: 5"
            yield warning("no-base", message, lines["magnitudes"].value_span, hint)
        return
    if design.unknown and "level" not in lines | of_spell:
        is_own = own_design(part.spell, None if part is spell else spell.spell)
        for parameter in design.unknown if is_own else ():
            if line := lines.get(parameter) or (lines.get("base") and of_spell.get(parameter)):
                message = f"{quoted(line.value)} is not an Ars {parameter}, so there is no sum"
                hint = f"choose from {', '.join(STEPS[parameter])}, or state the level"
                unknown = error("unknown-step", message, line.value_span, hint)
                yield unknown.meaning(likely_meant(line.value, STEPS[parameter]))
    stated = lines.get("level")
    if stated and stated not in part.defaults and design.ars_level and design.base != GENERAL:
        level = level_of(design.ars_level)
        if level != part.spell.level:
            message = f"the design gives level {level}: {design.working}"
            hint = "delete this line, and the level will follow the design"
            doubt = notice("level-disagrees", message, stated.value_span, hint)
            yield doubt.mended(f"Make it {level}", str(level))


def _fields(part: Parsed) -> dict[str, Line]:
    return {line.key: line for line in part.lines if line.kind == "field"}
