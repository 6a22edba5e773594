from threading import Thread

import pytest
from playwright.sync_api import expect

from m6spell.app.server import AppServer

expect.set_options(timeout=30_000)  # as long as any other wait, for a busy machine


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """Imported PDFs are copied there."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def start(project):
    """Starts an app on the project, as often as a test needs."""
    started = []

    def start(port=0):
        started.append(server := AppServer(project, port))
        server.serving = Thread(target=server.http.serve_forever, args=[0.01], daemon=True)
        server.serving.start()
        return server

    yield start
    for server in started:
        server.http.shutdown()


@pytest.fixture
def server(start):
    return start()


@pytest.fixture
def page(server, browser):
    """Every test also finds any request that leaves the app, and any script that fails."""
    with browser.new_context() as context:
        asked, faults = [], []
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        yield context.new_page()
    home = f"http://127.0.0.1:{server.port}/"
    assert [url for url in asked if not url.removeprefix("blob:").startswith(home)] == []
    assert faults == []
