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
from m6spell.project.reconciling import WORDS, merged_parts, merged_spells, refuse_twins
from m6spell.settings.read import read_settings


def undone(project: Project, change: Change[Any]) -> Change[None]:
    """Undoing what this gives is a redo. Raises M6SpellError if the same words have been edited."""
    backs = [_back(project, change, edit) for edit in change.edits]
    if not backs or backs[0].before == backs[0].after:
        raise M6SpellError(error("nothing-to-undo", f"{change.words} is undone already"))
    settings = real(project.settings_file)
    texts = {
        edit.file: edit.texts[1]
        for edit in backs
        if is_spell_file(edit.file.name)
        or (project.source(edit.file) and edit.after is not None)
        or real(edit.file) == settings
    }
    # What has come to refer to a spell or a caster since then follows too.
    if any(is_spell_file(file.name) for file in texts):
        followed = rewriting(project, change.words, texts, prune=True, records=False)
    elif texts and real(backs[0].file) == settings:
        followed = rewriting_settings(project, change.words, texts[backs[0].file])
    else:
        followed = Change(change.words, change.home)
    edits = {real(edit.file): edit for edit in backs}
    for edit in followed.edits:
        back = edits.get(real(edit.file))
        if not back or (back.file in texts and back.texts[1] != edit.texts[1]):
            edits[real(edit.file)] = edit
    return Change(change.words, change.home, tuple(edits.values()), followed.notices)


def _back(project: Project, change: Change[Any], edit: Edit) -> Edit:
    now = held(edit.file)
    if now in (edit.after, edit.before) and edit.kind != "output":
        return replace(edit, before=now, after=edit.before, keep=False)
    is_spells = edit.kind == "record" or is_spell_file(edit.file.name)
    is_day = edit.file.name.endswith(".day.json")
    if now is not None and not is_day and (is_spells or project.source(edit.file)):
        (mine, base), theirs = edit.texts, replace(edit, after=now).texts[1]
        if is_spells:
            merged = merged_spells(base, mine, theirs, by_words=True)
            refuse_twins(theirs, merged.text)
        else:
            merged = merged_parts(base, mine, theirs, WORDS)
        is_settings = real(edit.file) == real(project.settings_file)
        is_spoilt = is_settings and not read_settings(Source("", merged.text)).ok
        if not (merged.has_clash or is_spoilt):
            return replace(text_edit(edit.file, theirs, merged.text), kind=edit.kind)
    message = f"{change.words} cannot be undone, as {edit.file.name} has changed there since"
    raise M6SpellError(error("file-changed", message))
