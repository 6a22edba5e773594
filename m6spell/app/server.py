"""The app's HTTP server. It can write files, so it answers only the page that holds its key."""

import logging
import os
import socket
from collections.abc import Iterable
from hmac import compare_digest
from pathlib import Path
from secrets import token_urlsafe
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from zlib import crc32

from werkzeug import Request, Response
from werkzeug.serving import make_server

from m6spell.app.pages import pages
from m6spell.app.workspace import Workspace

LOOPBACK = "127.0.0.1"
PORTS = range(8100, 9000)
HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; worker-src 'self' blob:; connect-src 'self'; "
        "style-src 'self' 'unsafe-inline'; font-src 'self' data:; img-src 'self' data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]
NO_KEY = "This address is out of date. Start the m6spell app again, and it will open the right one."


class AppServer:
    def __init__(self, folder: Path, port: int | None = None) -> None:
        """Raises OSError if `port` is taken."""
        self.workspace = Workspace(folder)
        key = token_urlsafe(16)
        logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its lines would hold the key
        # Werkzeug exits if it cannot bind, so it is given a socket that is bound already.
        with _listening(self.workspace.folder, port) as listener:
            self.port = listener.getsockname()[1]
            guarded = _guarded(pages(self.workspace), key, self.port)
            self.http = make_server(LOOPBACK, 0, guarded, threaded=True, fd=listener.fileno())
        self.address = f"http://{LOOPBACK}:{self.port}/{key}/"


def _listening(folder: Path, port: int | None) -> socket.socket:
    """A folder keeps to one port, since a browser keeps unsaved text by the port."""
    usual = PORTS[crc32(os.fsencode(folder)) % len(PORTS)]
    try:
        return socket.create_server((LOOPBACK, usual if port is None else port))
    except OSError:
        if port is not None:
            raise
        return socket.create_server((LOOPBACK, 0))


def _guarded(app: WSGIApplication, key: str, port: int) -> WSGIApplication:
    hosts = (f"{LOOPBACK}:{port}", f"localhost:{port}")

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *rest: None) -> object:
            return start_response(status, [*headers, *HEADERS], *rest)

        headers = Request(environ).headers
        host = headers.get("Host", "").lower()
        given, slash, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        is_reading = environ["REQUEST_METHOD"] in ("GET", "HEAD")
        answer = app
        # Any other host is a web site that has pointed its own name at this computer.
        if host not in hosts or not compare_digest(given.encode(), key.encode()):
            answer = Response(NO_KEY, 403)
        elif headers.get("Origin", f"http://{host}" if is_reading else "") != f"http://{host}":
            answer = Response("Only the app's own pages may ask this.", 403)
        environ.update(SCRIPT_NAME=f"/{key}", PATH_INFO=slash + path)
        return answer(environ, start)  # type: ignore[arg-type]

    return guard
