"""The app's own Flask application, with what only a browser needs: the project as a ZIP file."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Response, request, url_for
from werkzeug.test import EnvironBuilder, run_wsgi_app

from m6spell import edition
from m6spell.app.answers import done
from m6spell.app.notices import Notice
from m6spell.app.pages import pages
from m6spell.app.server import HEADERS
from m6spell.app.workspace import Workspace
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.project import perform
from m6spell.project.archiving import packed, unpacking
from m6spell.project.writing import file_stems

# The site's own page holds the screens in a frame, so that Python outlives each of them.
FRAMED = [(name, value.replace("ancestors 'none'", "ancestors 'self'")) for name, value in HEADERS]


class Site:
    def __init__(self, home: str, root: str) -> None:
        """`home` is the folder that mirrors the browser's storage; `root`, the app's address."""
        self.home, self.root = Path(home), root
        os.chdir(home)  # so that messages name files as the author knows them
        self.workspace = Workspace(self.home)
        self.app = pages(self.workspace)
        self.app.get("/project.zip")(self._download)
        self.app.post("/project.zip")(self._open)
        self.app.get("/cancelled")(_cancelled)

    def answer(self, asked: str, body: bytes | memoryview = b"") -> tuple[str, bytes]:
        """A request's and a response's line and headers are JSON."""
        try:
            return self._answer(bytes(body), **json.loads(asked))
        except edition.Cancelled:
            return self._answer(b"", "GET", "cancelled", [])

    def _answer(self, body: bytes, method: str, path: str, headers: Any) -> tuple[str, bytes]:
        self.workspace.folder = Workspace(self.home).folder  # another project may have been opened
        headers = [(name, value) for name, value in headers]
        built = EnvironBuilder(f"/{path}", self.root, method=method, headers=headers, data=body)
        parts, status, said = run_wsgi_app(self.app, built.get_environ(), buffered=True)
        head = {"status": int(status.split()[0]), "headers": [*said, *FRAMED]}
        return json.dumps(head), b"".join(parts)

    def _download(self) -> Response:
        (stem,) = file_stems([self.workspace.title or "spells"])
        headers = {"File-Name": quote(f"{stem}.zip")}
        return Response(packed(self.home), headers=headers, mimetype="application/zip")

    def _open(self) -> Response:
        perform([self.home], lambda: unpacking(self.home, request.get_data()))
        vars(self.workspace).update(vars(Workspace(self.home)))  # no Undo reaches the old one
        return done(Notice("The project is open."), url_for("library.page"))


def _cancelled() -> Response:
    raise M6SpellError(error("app", "that was cancelled, and nothing was changed"))
