"""What the screens share in reading a request and answering it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import Response, request

from m6spell.app.workspace import Notice, workspace
from m6spell.model.source import Source

T = TypeVar("T")


def done(notice: Notice | None = None, go_to: str | None = None) -> Response:
    """The page fetches itself again, or else goes elsewhere."""
    workspace.notice = notice or workspace.notice
    return Response(status=204, headers={"Location": go_to} if go_to else {})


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
