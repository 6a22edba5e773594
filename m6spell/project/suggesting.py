"""Suggesting Arts for a project's spells, and writing them into its files."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from m6spell.language.fields import SUGGESTED, write_field
from m6spell.language.lines import Line
from m6spell.language.parse import Parsed
from m6spell.language.revision import Revision
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.spell import Spell
from m6spell.project.change import Change, text_edit
from m6spell.project.loading import Project

if TYPE_CHECKING:
    from m6spell.convert.arts import Suggestion


def suggest_arts(spell: Spell) -> tuple["Suggestion", ...]:
    """The three likeliest pairs, each with the words that suggest it."""
    from m6spell.convert import arts

    return arts.suggest_arts(spell)


def give_arts(project: Project) -> Change[int]:
    """Gives each spell with no Arts its likeliest pair, marked with ?, and counts them."""
    if project.errors:
        raise M6SpellError(*project.errors)
    revisions = {source.name: Revision(source) for source in project.sources}
    lacking = [each for each in project.parsed if not each.spell.techniques]
    for parsed in lacking:
        _add_arts(parsed, revisions)
    changed = (each for each in revisions.values() if each.text != each.source.text)
    edits = (text_edit(Path(each.source.name), each.source.text, each.text) for each in changed)
    return Change("suggesting Arts", project.folder, tuple(edits), value=len(lacking))


def _add_arts(parsed: Parsed, revisions: Mapping[str, Revision]) -> None:
    from m6spell.convert.arts import with_suggested_arts

    spell = with_suggested_arts(parsed.spell)
    parts = [(parsed.block, spell)]
    old, new = parsed.spell.reverse, spell.reverse
    if old and new and not old.techniques and _arts_line(new) != _arts_line(spell):
        parts += ((part.block, new) for part in parsed.variants if part.spell is old)
    for block, form in parts:
        assert block.header
        revisions[block.header.span.file].add(block, _arts_line(form))


def _arts_line(spell: Spell) -> Line:
    return Line("field", "arts", write_field("arts", (*spell.techniques, *spell.forms, SUGGESTED)))
