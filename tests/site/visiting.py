"""The site on a plain static server, and a browser that keeps its storage between visits."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from pypdfium2 import PdfDocument

from tests.app.visits import click
from tests.browser import chromium_path, firefox_path

PATIENCE = 180_000  # milliseconds, for a busy machine
STORED = """async () => {
    const { files } = await (await import("./store.js")).since();
    return files.map(([name, data]) => [name, new TextDecoder().decode(data)]);
}"""


@contextmanager
def hosting(folder):
    """The server's `address` is the folder's, below a path, and its `sent` lists every file."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            server.sent.append(self.path)
            super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)) as server:
        server.address, server.sent = f"http://127.0.0.1:{server.server_port}/{folder.name}/", []
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def browsing(playwright, profile):
    kind, program = playwright.chromium, {"executable_path": chromium_path()}
    if firefox_path():
        kind = playwright.firefox
        program = {"executable_path": firefox_path(), "channel": "moz-firefox"}
        program["firefox_user_prefs"] = {"pdfjs.disabled": True}
    downloads = Path(f"{profile}-downloads").absolute()
    downloads.mkdir(exist_ok=True)
    context = kind.launch_persistent_context(profile, downloads_path=downloads, **program)
    context.downloads = downloads
    context.set_default_timeout(PATIENCE)
    try:
        yield context
    finally:
        context.close()


def opened(context, address):
    """A tab, once it shows a screen, and the frame that holds that screen."""
    tab = context.new_page()
    tab.goto(address)
    tab.wait_for_selector("#keeping:visible, #step:has-text('could not'), #step:has-text('cannot')")
    assert tab.locator("#keeping").is_visible(), tab.inner_text("#step")
    return tab, tab.main_frame.child_frames[0]


def go(screen, path):
    screen.goto(screen.url[: screen.url.index("/", screen.url.index("/tab/") + 5) + 1] + path)


def follow(screen, name):
    """A click in a frame does not wait for the page that it leads to."""
    with screen.expect_navigation():
        click(screen, name)


def downloaded(tab, button):
    if firefox_path():  # whose driver tells of no download from a frame
        before = set(tab.context.downloads.iterdir())
        button.click()
        for _ in range(PATIENCE // 1000):
            tab.wait_for_timeout(1000)
            new = list(set(tab.context.downloads.iterdir()) - before)
            if len(new) == 1 and new[0].suffix != ".part" and new[0].stat().st_size:
                return new[0].read_bytes()
        raise TimeoutError("nothing was downloaded")
    with tab.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def stored(tab):
    """Each of the project's files, as text, straight from the browser's storage."""
    return dict(tab.evaluate(STORED))


def pages_of(pdf):
    return [page.get_textpage().get_text_range().split() for page in PdfDocument(pdf)]
