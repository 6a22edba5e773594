"""spells.md: the spells as plain Markdown, for wikis and notes."""

import re
from collections.abc import Callable

from m6spell.output.selection import Handout
from m6spell.output.view.build import credits_of, spell_view
from m6spell.output.view.spell import SEPARATOR, SpellView
from m6spell.output.view.terms import terms_blocks
from m6spell.prose.write_markdown import MarkdownWriter

# What any Markdown program might take for markup, anywhere in a line.
MARKUP = re.compile(r"[\\`*_|\[\]<~]|&(?=#?\w+;)|#(?=#* *$)")
WRITER = MarkdownWriter(lambda run: escaped(run.text))


def spells_markdown(handout: Handout) -> str:
    parts = [f"# {escaped(handout.grimoire.title)}"]
    for spell in handout.spells:
        view = spell_view(spell, handout.grimoire, handout.caster)
        parts += [f"## {escaped(view.name)}", *spell_parts(view, WRITER, escaped)]
    if terms := terms_blocks(handout):
        parts += ["## Terms", WRITER.blocks(terms)]
    if credits := credits_of(handout.spells):
        lines = (f"- {escaped(': '.join(filter(None, credit)))}" for credit in credits)
        parts += ["## Credits", "\n".join(lines)]
    return "\n\n".join(filter(None, parts)) + "\n"


def spell_parts(
    view: SpellView, writer: MarkdownWriter, as_text: Callable[[str], str]
) -> list[str]:
    """All that follows its name."""
    stats = [("Difficulty", ", ".join(filter(None, (str(view.difficulty), view.difficulty_note))))]
    stats += [("Classes", as_text(", ".join(view.classes)))] if view.classes else []
    for stat in (*view.stats, *(view.caster.stats if view.caster else ())):
        stats.append((as_text(stat.label), writer.runs(stat.value)))
    chances = [view.caster.chances] if view.caster and view.caster.chances else []
    return [
        f"*{as_text(SEPARATOR.join((view.subtitle, *view.marks)))}*",
        "\n".join(f"- **{label}:** {value}" for label, value in stats),
        writer.blocks((*view.flavor_blocks, *view.body, *chances)),
    ]


def escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", text)
