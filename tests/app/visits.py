"""Asking the app as its own pages do."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit


def ask(server, path, form=None, **headers):
    """The status and the text. A path that starts with / has no key; a form makes it a POST."""
    address = urlsplit(server.address)
    if form is not None:
        own = {"Origin": f"http://{address.netloc}"}
        headers = {"Content-Type": "application/x-www-form-urlencoded", **own, **headers}
    connection = HTTPConnection(address.netloc)
    connection.request(
        "GET" if form is None else "POST",
        path if path.startswith("/") else address.path + path,
        None if form is None else urlencode(form, doseq=True),
        {name: value for name, value in headers.items() if value},
    )
    with connection.getresponse() as response:
        return response.status, response.read().decode(errors="replace")


def tried(server, text, old="", file="spells.spell", **more):
    form = {"file": file, "text": text, "old": old, "defaults": "source: My Spellbook\n", **more}
    return json.loads(ask(server, "write/try", form)[1])


def click(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).first.click()


def sees(page, words):
    page.get_by_text(words).locator("visible=true").first.wait_for()
    return True


def editor_text(page):
    page.wait_for_selector("#marks li")
    return page.evaluate("monaco.editor.getModels()[0].getValue()")


def stop(server):
    """`shutdown` alone may return while the port is still held."""
    server.http.shutdown()
    server.serving.join()
