from http.client import HTTPConnection
from pathlib import Path
from threading import Thread

import pytest

from m6spell.preview.server import PreviewServer
from m6spell.preview.site import Site
from tests.support import run

SPELL = "spell Moth\nlevel: 1\n> {}\n"


@pytest.fixture(params=[(), ("spells.spell",)], ids=["folder", "file"])
def server(request, project):
    site = Site([Path(name) for name in request.param])
    with PreviewServer(site, 0) as server, site.following():
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def get(server, path, **headers):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def save(text, name="spells.spell"):
    """As editors do: a new file, moved over the old one."""
    Path(".draft").write_text(text)
    Path(".draft").replace(name)


def test_it_serves_only_its_own_pages_and_only_here(server):
    assert server.server_address[0] == "127.0.0.1"
    assert all("Thistle Volley" in get(server, path)[1] for path in ("/", "/book.html"))
    for path in ("/m6spell.toml", "/spells.spell", "/../m6spell.toml", "/cards.html/.."):
        assert get(server, path)[0] == 404
    assert get(server, "/", Host="spells.example")[0] == 403


def test_it_follows_the_settings(server):
    version = server.site.version
    save('title = "Renamed"', "m6spell.toml")
    assert get(server, f"/version?{version}")[1] != version
    assert "Renamed" in get(server, "/book.html")[1]


def test_a_port_in_use(server):
    result = run("serve", "--port", server.server_address[1])
    assert result.exit_code == 1
    assert "--port 0" in result.stderr


@pytest.mark.parametrize("name", ["cards.html", "book.html"])
def test_the_page_follows_saves_and_keeps_the_last_good_version(server, browser, name):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.address + name)

        def sees(words):
            page.get_by_text(words).locator("visible=true").first.wait_for()
            return True

        assert sees("Thistle Volley")
        save(SPELL.format("It flutters."))
        assert sees("It flutters.")
        save(SPELL.format("It sleeps.") + "</script><i>: x")
        assert sees('"</script><i>" is not a field')
        assert sees("It flutters.")
        page.reload()
        assert sees("It flutters.")
        save(SPELL.format("It wakes."))
        assert sees("It wakes.")
        assert page.get_by_text("is not a field").count() == 0


def test_a_project_that_starts_broken_shows_its_mistakes(project):
    save("spell Moth")
    assert "has no level" in Site([]).page("cards.html")
