"""Placeholders such as {burn} and links such as [[Rime Wall]], inside an author's wording."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from m6spell.model.effect import NO_CASTER, CasterNumbers
from m6spell.model.spell import Spell

EFFECT_NAME = r"[^\W\d_](?:[\w -]{0,58}\w)?"

# "{burn}", "[[Rime Wall]]", "\{". Doubled braces and "{ x }" are some other tool's, so stay text.
MARK = re.compile(
    rf"""
      \\(?P<escaped>\{{|\[\[)
    | \{{(?<!\{{\{{)(?P<placeholder>{EFFECT_NAME})\}}
    | \[\[(?P<link>[^\[\]\n]{{1,500}})\]\]
    """,
    re.VERBOSE,
)
NEEDS_ESCAPE = re.compile(rf"\[\[|(?<=\\)\{{|(?<!\{{)\{{(?={EFFECT_NAME}\}})")
MARKDOWN_PUNCTUATION = re.compile(r"[\\`*_|\[\]<&]")


@dataclass(frozen=True, slots=True)
class Placeholder:
    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Link:
    name: str
    start: int
    end: int


def pieces(template: str) -> Iterator[str | Placeholder | Link]:
    """The template in order, with its escapes undone."""
    done = 0
    for mark in MARK.finditer(template) if "{" in template or "[[" in template else ():
        if mark.start() > done:
            yield template[done : mark.start()]
        if mark["placeholder"]:
            yield Placeholder(mark["placeholder"], *mark.span())
        elif mark["link"] and mark["link"].strip():
            yield Link(mark["link"].strip(), *mark.span())
        else:
            yield mark["escaped"] or mark[0]
        done = mark.end()
    if done < len(template):
        yield template[done:]


def placed_effects(spell: Spell) -> set[str]:
    """The casefolded names of the effects that the spell's own wording shows."""
    whole = replace(spell, summary=None) if spell.summary else spell  # books print no summary
    marks = (piece for template in whole.templates() for piece in pieces(template))
    return {mark.name.casefold() for mark in marks if isinstance(mark, Placeholder)}


def as_played(variant: Spell, spell: Spell) -> Spell:
    """A tier or reversed form without the inherited effects that its own wording has dropped."""
    dropped = placed_effects(spell) - placed_effects(variant)
    kept = (
        effect
        for effect in variant.effects
        if effect.name.casefold() not in dropped or effect not in spell.effects
    )
    return replace(variant, effects=tuple(kept))


def escape(text: str) -> str:
    """The template that prints `text` as it is."""
    return NEEDS_ESCAPE.sub(r"\\\g<0>", text) if "{" in text or "[[" in text else text


def escape_markdown(text: str) -> str:
    return MARKDOWN_PUNCTUATION.sub(r"\\\g<0>", text)


def fill(
    template: str,
    spell: Spell,
    level: int | None = None,
    caster: CasterNumbers = NO_CASTER,
    quote: Callable[[str], str] = str,
) -> str:
    """With each placeholder's amount and each link's name put in, both passed through `quote`."""
    parts = []
    for piece in pieces(template):
        if isinstance(piece, str):
            parts.append(piece)
        elif isinstance(piece, Link):
            parts.append(quote(piece.name))
        elif effect := spell.effect(piece.name):
            parts.append(quote(effect.phrase(spell.level if level is None else level, caster)))
        else:
            parts.append(template[piece.start : piece.end])
    return "".join(parts)


def filled(spell: Spell, level: int | None = None, caster: CasterNumbers = NO_CASTER) -> Spell:
    """The spell with all its own wording filled in. The text is still Markdown."""
    return spell.with_templates(
        lambda template: fill(template, spell, level, caster),
        lambda template: fill(template, spell, level, caster, escape_markdown),
    )
