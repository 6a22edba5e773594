"""What the app says of what it has done. A notice travels with the answer to its own request."""

from dataclasses import dataclass
from urllib.parse import quote

from flask import Response, render_template

from m6spell.model.diagnostics import Diagnostic


@dataclass(frozen=True, slots=True)
class Notice:
    words: str
    diagnostics: tuple[Diagnostic, ...] = ()
    buttons: tuple[tuple[str, str], ...] = ()  # each one's label, and the address that it posts to
    next_step: tuple[str, str] | None = None  # a link's label and address

    @property
    def is_brief(self) -> bool:
        return not (self.diagnostics or self.buttons or self.next_step)


def with_notice(response: Response, notice: Notice | None) -> Response:
    if notice:
        html = render_template("notice.html", notice=notice)
        response.headers["Notice"] = quote(html, errors="replace")
    return response
