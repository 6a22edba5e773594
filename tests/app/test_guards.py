import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from m6spell.app.server import AppServer
from tests.app.visits import ask
from tests.support import ROOT, all_files, run

NEW = {"kind": "new", "file": "spells.spell", "old": "", "text": "spell Moth\nlevel: 1\n> Hi.\n"}


def test_it_listens_on_loopback_with_a_new_key_each_time(server, start):
    assert server.http.socket.getsockname()[0] == "127.0.0.1"
    assert urlsplit(start().address).path != urlsplit(server.address).path


def test_every_route_needs_the_key(server):
    before = all_files()
    assert "Thistle Volley" in ask(server, "library")[1]
    for path in ("/", "/library", "/wrong/library", "/static/page.js", "/%ff/library"):
        status, text = ask(server, path)
        assert (status, "Thistle" in text) == (403, False)
    assert ask(server, "/wrong/write/save", NEW)[0] == 403
    assert all_files() == before


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "spells.example", "Origin": "http://spells.example"},
        {"Origin": "http://spells.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(server, headers):
    before = all_files()
    assert ask(server, "library", **headers)[0] == 403
    assert ask(server, "write/save", NEW, **headers)[0] == 403
    assert ask(server, "library", Connection="Upgrade", Upgrade="websocket", **headers)[0] == 403
    assert all_files() == before


def test_a_change_must_say_where_it_comes_from(server):
    assert ask(server, "write/save", NEW, Origin=None)[0] == 403
    assert ask(server, "write/save", NEW)[0] == 200


def test_it_stays_inside_the_project(server, project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "secret.spell").write_text("spell Secret\nlevel: 1\n")
    names = [str(outside / "secret.spell"), os.path.relpath(outside / "secret.spell")]
    names += ["notes.txt", "Open m6spell.sh", ".git/x.spell", "a\0.spell", ""]
    if os.name != "nt":
        Path("link.spell").symlink_to(outside / "secret.spell")
        Path("linked").symlink_to(outside)
        names += ["link.spell", "linked/new.spell"]
    before = all_files(project), all_files(outside)
    for name in names:
        status, text = ask(server, "write/save", NEW | {"file": name})
        assert (status, "not one of this project" in text) == (422, True), name
        assert ask(server, f"write?file={name}".replace("\0", "%00").replace(" ", "+"))[0] == 422
    for path in ("static/../server.py", "editor/vs/../rocher.py", "fonts/..%2fx.woff2"):
        assert ask(server, path)[0] == 404
    assert (all_files(project), all_files(outside)) == before


def test_a_file_changed_on_disk_is_shown_and_not_replaced(server):
    file = Path("spells.spell")
    old = file.read_text()
    file.write_text(theirs := old + "# theirs\n")
    status, text = ask(server, "write/save", NEW | {"kind": "file", "old": old})
    assert (status, json.loads(text)["theirs"], file.read_text()) == (409, theirs, theirs)


def test_a_setting_changed_on_disk_is_not_replaced(server):
    form = {"keys": '["title"]', "was": '"An older title"', "value": '"Mine"'}
    status, text = ask(server, "party/setting", form)
    assert (status, "changed elsewhere" in text) == (422, True)
    assert "Mine" not in Path("m6spell.toml").read_text()


def test_a_folder_keeps_its_port_unless_that_is_taken(project, start):
    first = AppServer(project)
    assert start(None).port != first.port
    first.http.server_close()
    assert start(None).port == first.port


def test_a_port_in_use(server):
    result = run("app", "--no-open", "--port", server.port)
    assert (result.exit_code, "leave out --port" in result.stderr) == (1, True)


def test_other_commands_do_not_import_it(project):
    code = "import sys; from tests.support import run; run('-h'); run('check'); print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    modules = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert "m6spell.project" in modules.split()
    assert {"m6spell.app", "flask"}.isdisjoint(modules.split())


@pytest.mark.skipif(os.name == "nt", reason="a batch file takes no arguments here")
def test_the_launcher_opens_its_own_folder(project, tmp_path_factory):
    (launcher,) = project.glob("Open m6spell.*")
    with subprocess.Popen(
        [launcher, "--no-open", "--port", "0"],
        cwd=tmp_path_factory.mktemp("elsewhere"),
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        text=True,
    ) as app:
        try:
            app.address = app.stdout.readline().strip()
            assert "Thistle Volley" in ask(app, "library")[1]
        finally:
            app.terminate()
