"""Taking a Change back, around whatever else has been changed since."""

from dataclasses import replace
from typing import Any

from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.source import Source
from m6spell.project.caster_changes import rewriting_settings
from m6spell.project.change import Change, Edit, held, text_edit
from m6spell.project.finding import is_spell_file, real
from m6spell.project.following import rewriting
from m6spell.project.loading import Project
from m6spell.project.passages import passages
from m6spell.project.reconciling import WORDS, merged_parts, merged_spells, refuse_twins
from m6spell.settings.read import read_settings


def undone(project: Project, change: Change[Any]) -> Change[None]:
    """Undoing what this gives is a redo. Raises M6SpellError if the same words have been edited."""
    settings = real(project.settings_file)
    edits = list(change.edits)
    # A day that has been played on since then goes with its caster, as it now is.
    is_of_casters = any(real(each.file) == settings for each in edits)
    if is_of_casters and any(_is_day(x) and held(x.file) != x.after for x in edits):
        edits = [each for each in edits if not _is_day(each)]
    backs = {real(edit.file): _back(project, change, edit) for edit in edits}
    if all(each.before == each.after for each in list(backs.values())[:1]):
        raise M6SpellError(error("nothing-to-undo", f"{change.words} is undone already"))
    texts = {
        file: edit.texts[1]
        for file, edit in backs.items()
        if is_spell_file(file.name) or project.source(file) or file == settings
    }
    # What has come to refer to a spell or a caster since then follows too.
    followed = rewriting(
        project, change.words, texts, prune=True, records=False, restoring=change.meanings
    )
    finals = {real(edit.file): edit for edit in followed.edits}
    for file in texts.keys() - finals.keys():
        if backs[file].after is not None:
            backs[file] = replace(backs[file], after=backs[file].before)
    backs |= {file: edit for file, edit in finals.items() if texts.get(file) != edit.texts[1]}
    if settings in texts:
        for edit in rewriting_settings(project, change.words, backs[settings].texts[1]).edits:
            backs.setdefault(real(edit.file), edit)
    return replace(followed, home=change.home, edits=tuple(backs.values()))


def _is_day(edit: Edit) -> bool:
    return edit.file.name.endswith(".day.json")


def _back(project: Project, change: Change[Any], edit: Edit) -> Edit:
    now = held(edit.file)
    if now in (edit.after, edit.before) and edit.kind != "output":
        return replace(edit, before=now, after=edit.before, keep=False)
    is_spells = edit.kind == "record" or is_spell_file(edit.file.name)
    if now is not None and (is_spells or project.source(edit.file)):
        (mine, base), theirs = edit.texts, replace(edit, after=now).texts[1]
        if is_spells:
            merged = merged_spells(base, mine, theirs, by_words=True)
            refuse_twins(theirs, merged.text)
        else:
            merged = merged_parts(base, mine, theirs, WORDS)
        is_settings = real(edit.file) == real(project.settings_file)
        is_spoilt = is_settings and not read_settings(Source("", merged.text)).ok
        # A book may have been imported again meanwhile, and under another title.
        is_spoilt |= edit.kind == "record" and len(passages(mine)) > len(passages(base))
        if not (merged.has_clash or is_spoilt):
            return replace(text_edit(edit.file, theirs, merged.text), kind=edit.kind)
    message = f"{change.words} cannot be undone, as {edit.file.name} has changed there since"
    raise M6SpellError(error("file-changed", message))
