"""Asking the app as its own pages do."""

import json
import re
from html import unescape
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlencode, urlsplit

from PIL import Image

from m6spell.project import load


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


def set_text(page, text):
    editor_text(page)
    page.evaluate("text => monaco.editor.getModels()[0].setValue(text)", text)


def at_rest(page):
    """Waits until the page shows the answer to all that it has asked."""
    page.wait_for_selector("body:not([aria-busy])")


def notice(page):
    return page.locator("#notices")


def drop(page, target, name, data):
    script = """([name, bytes]) => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([new Uint8Array(bytes)], name));
        return dragged;
    }"""
    dragged = page.evaluate_handle(script, [name, list(data)])
    page.dispatch_event(target, "drop", {"dataTransfer": dragged})


def slow_double_click(page, button):
    """Its second half comes when the page has already answered the first."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        at_rest(page)


def address_in(server, path, start):
    """That of the first button on a page whose address starts so."""
    home = re.escape(urlsplit(server.address).path)
    return unescape(re.search(f'action="{home}({re.escape(start)}[^"]*)', ask(server, path)[1])[1])


def spells():
    return {spell.name: spell for spell in load().grimoire.spells}


def names():
    return sorted(spell.name for spell in load().grimoire.spells)


def picture(size=(900, 600), color="teal"):
    Image.new("RGB", size, color).save(stream := BytesIO(), "PNG")
    return stream.getvalue()
