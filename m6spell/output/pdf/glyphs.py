"""Reporting the characters that no font has, which Typst would print as blanks in silence."""

import unicodedata
from collections.abc import Iterable

from m6spell.model.diagnostics import Diagnostic, first_few, quoted, warning
from m6spell.model.spell import Spell
from m6spell.output.pdf.typesetter import Typesetter

MOST_NAMED = 5


def missing_glyphs(
    typesetter: Typesetter, printed: Iterable[tuple[Spell | str, str]]
) -> tuple[Diagnostic, ...]:
    """`printed` pairs a spell, or words such as "the title", with all the text shown for it."""
    used = [(owner, "" if text.isascii() else dict.fromkeys(text)) for owner, text in printed]
    wanted = {each for _, characters in used for each in characters if _is_drawn(each)}
    missing = set(typesetter.answer("glyphs.typ", sorted(wanted))) if wanted else set()
    found = (
        (owner, [each for each in characters if each in missing]) for owner, characters in used
    )
    return tuple(_report(owner, characters) for owner, characters in found if characters)


def _is_drawn(character: str) -> bool:
    return not (character.isascii() or character.isspace())


def _report(owner: Spell | str, characters: list[str]) -> Diagnostic:
    names = first_few(list(map(_name, characters)), MOST_NAMED)
    where, span = (owner, None) if isinstance(owner, str) else (quoted(owner.name), owner.span)
    hint = 'put a font that has it in a folder, and set font_folders = ["fonts"] under [print]'
    return warning("missing-glyph", f"{where} uses {names}, which no font can print", span, hint)


def _name(character: str) -> str:
    """Such as "火 (U+706B)"."""
    code = f"U+{ord(character):04X}"
    return code if unicodedata.category(character).startswith("C") else f"{character} ({code})"
