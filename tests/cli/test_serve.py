import re
import shutil
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread

import pypdfium2
import pytest

from m6spell.model.diagnostics import has_errors
from m6spell.preview.server import PreviewServer
from m6spell.preview.site import Site
from tests.support import run

SPELL = "spell Moth\nlevel: 1\n> {}\n"
only_the_folder = pytest.mark.parametrize("server", [()], indirect=True, ids=["folder"])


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
        return response.status, response.read().decode(errors="replace")


def save(text, name="spells.spell"):
    """As editors do: a new file, moved over the old one."""
    Path(".draft").write_text(text, encoding="utf-8")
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


def until(condition, site):
    """Within a few refreshes, since one change may be seen half done."""
    for _ in range(3):
        version = site.version
        if not condition():
            site.wait(version, 10)
    return condition()


def sheets_of(server):
    return re.findall(r'src="(/sheets/[^"]+)"', get(server, "/")[1])


@only_the_folder
def test_it_shows_the_sheets_that_are_printed(server):
    words = "It flutters about the lamp. " * 150
    save("".join(f"spell Moth {number}\nlevel: 1\n> {words}火\n" for number in range(3)))
    assert until(lambda: "Moth 2" in get(server, "/")[1], server.site)
    assert "no font can print" in get(server, "/")[1]
    run("build", "--format", "cards.pdf")
    before = sheets_of(server)
    assert len(before) == len(pypdfium2.PdfDocument(Path("build/cards.pdf").read_bytes())) > 1
    assert get(server, before[0])[1][1:4] == "PNG"
    save(Path("spells.spell").read_text(encoding="utf-8") + "> The end.")
    assert until(lambda: sheets_of(server)[-1] != before[-1], server.site)
    assert sheets_of(server)[0] == before[0]


@only_the_folder
def test_it_follows_folders_that_come_later(server, tmp_path_factory):
    def shows(words, path="/"):
        return until(lambda: words in get(server, path)[1], server.site)

    for name, spell in (("SRD 5.1", "Moved"), ("content", "First"), ("content", "Second")):
        folder = tmp_path_factory.mktemp("outside")
        (folder / "a.spell").write_text(SPELL.replace("Moth", spell))
        shutil.rmtree(name, ignore_errors=True)
        folder.rename(name)
        assert shows(spell)
    save('[print]\ntemplates = "own"\nfont_folders = ["fonts"]', "m6spell.toml")
    assert shows("no-font-folder")
    for name in ("own", "fonts"):
        Path(name).mkdir()
    save("{% if %}", "own/book.html")
    # The terminal goes by these, and must not say that all is well.
    assert until(lambda: "own" in str([x.span for x in server.site.diagnostics]), server.site)
    assert has_errors(server.site.diagnostics)
    save("<p>Mended</p>", "own/book.html")
    assert shows("Mended", "/book.html")
    assert not has_errors(server.site.diagnostics)


@only_the_folder
def test_a_theme_shows_at_once_and_the_warnings_stay_open(server, browser):
    save(SPELL.format("Roll 1d8."))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.address)
        page.get_by_text("1 warning").click()
        sheet = page.locator("main img").get_attribute("src")
        save(SPELL.format("Roll 1d8, and 1d10."))
        page.get_by_text("2 warnings").wait_for()
        page.wait_for_selector(f'main img:not([src="{sheet}"])')
        assert page.locator("#m6spell-preview pre").is_visible()
        page.goto(server.address + "cards.html")
        page.wait_for_selector("html[data-ready]", state="attached")
        page.get_by_text("2 warnings").click()
        save(Path("m6spell.toml").read_text().replace("# theme", "theme"), "m6spell.toml")
        page.wait_for_selector("body.ink-saver")
        page.locator("#m6spell-preview pre").wait_for()


@only_the_folder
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
