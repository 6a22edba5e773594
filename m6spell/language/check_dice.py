"""Dice and advantage from other games, left in a Monstrous6 spell."""

from collections.abc import Iterator

from m6spell.language.foreign import Foreign, advantages, foreign_dice, replacement
from m6spell.language.parse import Parsed
from m6spell.model.diagnostics import Diagnostic, Span, quoted, warning
from m6spell.model.settings import ConvertSettings


def foreign_warnings(
    part: Parsed, spell: Parsed, settings: ConvertSettings
) -> Iterator[Diagnostic]:
    """`part` is the spell, or one of its tiers or its reversed form."""
    # What a review line names has its warning already.
    reviews = " ".join((*spell.spell.review, *part.spell.review))
    excused = {*part.spell.allow, *(found.key for found in foreign_dice(reviews))}
    if "advantage" in reviews.casefold():
        excused.add("advantage")
    for line in (*part.wording, *part.block.of_kind("effect")):
        for found in (*foreign_dice(line.value), *advantages(line.value)):
            if found.key not in excused:
                span = line.value_span.within(found.start, found.end - found.start)
                yield _warning(found, line.value[found.start : found.end], span, settings)


def _warning(found: Foreign, written: str, span: Span, settings: ConvertSettings) -> Diagnostic:
    instead = replacement(found, settings)
    keep = f"keep it with the line allow: {found.key}"
    hint = f"write {instead}, or {keep}" if instead else f"rework it for d6, or {keep}"
    if found.key == "advantage":
        return warning("advantage", f"Monstrous6 has no {written.lower()}", span, hint)
    other = warning("other-die", f"Monstrous6 rolls only d6, not {quoted(written)}", span, hint)
    return other.mended(f"Use {instead}", instead) if instead else other
