"""The Library screen: finding spells, and copying and deleting them."""

from flask import Blueprint, Response, render_template, request, url_for

from m6spell.app.answers import Page, done, spell_with, undoable
from m6spell.app.notices import Notice
from m6spell.app.shelf import STATES
from m6spell.app.workspace import workspace
from m6spell.project import copy_spell, delete_spell, spell_version

SPELLS_A_PAGE = 60
screen = Blueprint("library", __name__)


@screen.get("/library")
def page() -> str:
    shelf = workspace.shelf
    found = Page.of(shelf.matching(request.args), SPELLS_A_PAGE)
    asked = request.args.get("state")
    states = {key: label for key, label in STATES.items() if shelf.counts[key] or key == asked}
    elsewhere = [each for each in shelf.problems if not shelf.project.header_above(each.span)]
    return render_template(
        "library.html",
        shelf=shelf,
        found=found,
        states=states,
        elsewhere=elsewhere,
        version=spell_version,
        last=next(reversed(list(workspace.done.items())), None),
    )


@screen.get("/library/index")
def index() -> Response:
    """Asked for once the page is shown, so that the first keystroke is as quick as the next."""
    _ = workspace.shelf.findables
    return done()


@screen.post("/library/copy/<spell_id>")
def copy(spell_id: str) -> Response:
    spell, seen = spell_with(workspace.project, spell_id), request.args["seen"]
    change = workspace.change(lambda now: copy_spell(now, spell_with(now, spell_id), seen))
    made = workspace.project.grimoire.linked(change.value, spell.source) or spell
    notice = undoable(f"This is a copy of {spell.name}.", change, leaves=True)
    return done(notice, url_for("write.page", spell=made.id))


@screen.post("/library/delete/<spell_id>")
def delete(spell_id: str) -> Response:
    spell, seen = spell_with(workspace.project, spell_id), request.args["seen"]
    change = workspace.change(lambda now: delete_spell(now, spell_with(now, spell_id), seen))
    return done(undoable(f"Deleted {spell.name}.", change))


@screen.post("/undo/<token>")
def undo(token: str) -> Response:
    change = workspace.reverse(token)
    again = workspace.undos.token_of(change)
    buttons = (("Redo", url_for("library.redo", token=again)),) if again else ()
    notice = Notice(f"Undid {change.words}.", change.notices, buttons)
    return done(notice, url_for("library.page") if "leaves" in request.args else None)


@screen.post("/redo/<token>")
def redo(token: str) -> Response:
    change = workspace.reverse(token, is_redo=True)
    return done(undoable(f"Redid {change.words}.", change))
