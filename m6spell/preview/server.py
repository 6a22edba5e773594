"""The preview's HTTP server. It answers from memory, so no path can lead to a file."""

import os
import re
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from m6spell.preview.site import DECK, Site

LOOPBACK = "127.0.0.1"
PAGES = {"/": DECK, "/cards.html": "cards.html", "/book.html": "book.html"}
WAIT_SECONDS = 20
# A page's own policy forbids every request, and the preview must ask for changes.
PAGE_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy"[^>]*>', re.IGNORECASE)
POLICY = (
    "default-src 'none'; connect-src 'self'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; font-src data:; img-src 'self' data:; frame-ancestors 'none'"
)


class PreviewServer(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # on Windows it would let two previews share a port

    def __init__(self, site: Site, port: int) -> None:
        super().__init__((LOOPBACK, port), Handler)
        self.site = site
        self.address = f"http://{LOOPBACK}:{self.server_address[1]}/"


class Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        path, _, version = self.path.partition("?")
        # Any other name is a web site that has pointed its own address at this computer.
        if self.headers.get("Host", "").lower().partition(":")[0] not in (LOOPBACK, "localhost"):
            self._answer(HTTPStatus.FORBIDDEN, f"The preview is at {self.server.address}")
        elif path in PAGES:
            page = PAGE_POLICY.sub("", self.server.site.page(PAGES[path]), count=1)
            self._answer(HTTPStatus.OK, page, "text/html")
        elif sheet := self.server.site.sheet(path):
            self._answer(HTTPStatus.OK, sheet, "image/png")
        elif path == "/version":
            self._answer(HTTPStatus.OK, self.server.site.wait(version, WAIT_SECONDS))
        else:
            self._answer(HTTPStatus.NOT_FOUND, "The preview has /, /cards.html and /book.html.")

    def _answer(self, status: HTTPStatus, body: str | bytes, kind: str = "text/plain") -> None:
        if isinstance(body, str):
            body, kind = body.encode(), f"{kind}; charset=utf-8"
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed or reloaded while it waited
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth an author's attention."""
