"""What the screens share in reading a request and answering it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flask import Response, request, url_for

from m6spell.app.notices import Notice, with_notice
from m6spell.app.workspace import workspace
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.project import Change, Project

T = TypeVar("T")


def done(notice: Notice | None = None, go_to: str | None = None) -> Response:
    """The page fetches itself again, or else goes elsewhere."""
    return with_notice(Response(status=204, headers={"Location": go_to} if go_to else {}), notice)


def undoable(words: str, change: Change[Any], *, leaves: bool = False) -> Notice:
    """With `leaves`, the page that shows it is about something that its Undo takes away."""
    token = workspace.done.token_of(change)
    address = token and url_for("library.undo", token=token, leaves=leaves or None)
    return Notice(words, change.notices, (("Undo", address),) if address else ())


def spell_with(project: Project, spell_id: str) -> Spell:
    if spell := next((each for each in project.grimoire.spells if each.id == spell_id), None):
        return spell
    message = "that spell has been renamed or deleted, so nothing was done"
    raise M6SpellError(error("unknown-spell", message))


def typed(name: str) -> str:
    """A form sends Windows line endings on every system."""
    return Source.of("", request.form[name]).text


@dataclass(frozen=True)
class Page(Generic[T]):
    """The part of a long list that the request asks for."""

    items: Sequence[T]
    number: int
    last: int
    total: int

    @classmethod
    def of(cls, items: Sequence[T], size: int) -> "Page[T]":
        last = max(1, -(-len(items) // size))
        number = max(1, min(last, request.args.get("page", 1, type=int)))
        return cls(items[(number - 1) * size :][:size], number, last, len(items))
