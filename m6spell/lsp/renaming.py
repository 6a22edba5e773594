"""A rename as edits for the editor to make, so that it can be previewed and undone there."""

from pathlib import Path

from lsprotocol.types import TextEdit, WorkspaceEdit

from m6spell.analysis.pointing import Pointed, effect_renamed
from m6spell.lsp.desk import Desk, Document
from m6spell.lsp.texts import Text
from m6spell.model.diagnostics import M6SpellError, Outcome, error
from m6spell.model.effect import Effect
from m6spell.project import Edit, Project, rename_spell
from m6spell.project.change import with_endings_of
from m6spell.project.finding import real


def renamable(pointed: Pointed | None) -> Pointed:
    if pointed and (pointed.thing is pointed.spell or isinstance(pointed.thing, Effect)):
        return pointed
    message, hint = "only a spell or an effect is renamed this way", "put the cursor on its name"
    raise M6SpellError(error("cannot-rename", message, hint=hint))


def renaming(
    desk: Desk, project: Project, document: Document, pointed: Pointed, name: str
) -> Outcome[WorkspaceEdit]:
    """With notices of what follows from it."""
    if isinstance(pointed.thing, Effect):
        name, text = effect_renamed(pointed, name), document.text
        edits = [text.edit(text.range(each), name) for each in pointed.mentions]
        return Outcome(WorkspaceEdit({document.uri: edits}))
    assert pointed.spell
    change = rename_spell(project, pointed.spell, name)
    changes = {desk.uri_of(each.file): _edits(desk, each, change.home) for each in change.edits}
    return Outcome(WorkspaceEdit(changes), change.notices)


def _edits(desk: Desk, edit: Edit, home: Path) -> list[TextEdit]:
    before, after = edit.texts
    if document := desk.opened(edit.file):
        if document.source.text != before:  # a chapter, which is read only from its file
            message = f"nothing was renamed, since {edit.file.name} has unsaved changes"
            raise M6SpellError(error("cannot-rename", message, hint="save it first"))
        return document.text.edits_to(after)
    if not real(edit.file).is_relative_to(home):
        message = f"{edit.file.name} is a link out of the project, so nothing was renamed"
        raise M6SpellError(error("outside-project", message, hint="open that file first"))
    return Text(with_endings_of(edit.before or b"", before), desk.encoding).edits_to(after)
