"""The Library screen: finding spells, and copying and deleting them."""

from itertools import count
from pathlib import Path

from flask import Blueprint, Response, render_template, request, url_for

from m6spell.app.answers import Page, done
from m6spell.app.shelf import STATES
from m6spell.app.workspace import Notice, workspace
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.spell import Spell
from m6spell.project.passages import Passage, passage_at, renamed, with_passage

SPELLS_A_PAGE = 60
screen = Blueprint("library", __name__)


@screen.get("/library")
def page() -> str:
    shelf = workspace.shelf
    _ = shelf.findables  # made now, so that the first keystroke is as quick as the next
    found = Page.of(shelf.matching(request.args), SPELLS_A_PAGE)
    states = {state: label for state, label in STATES.items() if shelf.counts[state]}
    elsewhere = [each for each in shelf.problems if not shelf.project.header_above(each.span)]
    return render_template(
        "library.html", shelf=shelf, found=found, states=states, elsewhere=elsewhere
    )


@screen.post("/library/copy/<spell_id>")
def copy(spell_id: str) -> Response:
    spell, file, passage = _located(spell_id)
    grimoire = workspace.last_project.grimoire
    names = (f"{spell.name} {number}" for number in count(2))
    name = next(name for name in names if not grimoire.matching(name))
    both = f"{passage.text}\n\n{renamed(passage.text, name)}"
    workspace.edit(
        file, lambda text: with_passage(text, passage.text, both), f"copying {spell.name}"
    )
    made = workspace.project.grimoire.linked(name, spell.source) or spell
    notice = Notice(f"This is a copy of {spell.name}.", can_undo=True)
    return done(notice, url_for("write.page", spell=made.id))


@screen.post("/library/delete/<spell_id>")
def delete(spell_id: str) -> Response:
    spell, file, passage = _located(spell_id)
    words = f"deleting {spell.name}"
    workspace.edit(file, lambda text: with_passage(text, passage.text, ""), words, passage.text)
    return done(Notice(f"Deleted {spell.name}.", can_undo=True))


@screen.post("/undo")
def undo() -> Response:
    notice = Notice(f"Undid {workspace.undo().words}.", can_redo=True)
    is_writing = url_for("write.page") in (request.referrer or "")
    return done(notice, url_for("library.page") if is_writing else None)


@screen.post("/redo")
def redo() -> Response:
    return done(Notice(f"Redid {workspace.redo().words}.", can_undo=True))


def _located(spell_id: str) -> tuple[Spell, Path, Passage]:
    project = workspace.project
    spell = project.grimoire.find(spell_id)
    assert spell.span
    text = next(each.text for each in project.sources if each.name == spell.span.file)
    passage = passage_at(text, spell.span.line)
    # A first line with a slip in it starts no passage, so the spell above would be taken too.
    beside = [
        each.spell for each in project.parsed if each.block.header and each.block.header.broken
    ]
    if passage is None or any(
        each.span
        and each.span.file == spell.span.file
        and passage_at(text, each.span.line) == passage
        for each in beside
    ):
        message = f"it is not clear where {spell.name} starts and ends"
        raise M6SpellError(error("outside-spell", message, spell.span, "mend its mistakes first"))
    return spell, Path(spell.span.file), passage
