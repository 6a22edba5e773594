"""The author's work, when tabs meet or close, the store fills, or the site changes."""

import shutil
from base64 import b64encode
from hashlib import sha256
from random import Random

import pytest

from tests.app.visits import at_rest, click, sees
from tests.convert.pdf.test_command import ENDLESS
from tests.project.test_archiving import zipped
from tests.site.visiting import browsing, follow, go, hosting, opened, stored
from tools.sample_spells import sample_book

# Stops this tab's next change in its transaction, with one file written.
STALL = """() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...more) {
        put.apply(this, more).onsuccess = function again() {
            window.stalled = true;
            this.source.count().onsuccess = again;
        };
    };
}"""


@pytest.fixture
def context(playwright, tmp_path):
    with browsing(playwright, tmp_path / "profile") as context:
        yield context


def checksum(data):
    return b64encode(sha256(data).digest()).decode()


def has(tab, spell):
    return any(f"spell {spell}\n" in text for text in stored(tab).values())


def open_zip(tab, files):
    file = {"name": "mine.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    tab.set_input_files("#zip", file)


def test_two_tabs_a_closed_tab_and_a_full_store_lose_nothing(host, context):
    (first, one), (second, two) = (opened(context, host.address) for _ in range(2))
    for screen, spell in ((one, "Lantern Moth"), (two, "Still the Wind")):
        click(screen, f"Delete {spell}")
        assert sees(screen, f"Deleted {spell}.")
    assert (has(first, "Lantern Moth"), has(first, "Still the Wind")) == (False, False)

    # A change that another overtakes between its reading and its writing is refused.
    before = stored(first)
    overtaken = """async () => {
        const store = await import("./store.js");
        return [await store.keep("an older version", [["a.spell", new Uint8Array(1)]])];
    }"""
    assert (second.evaluate(overtaken), stored(first)) == ([None], before)

    second.evaluate(STALL)
    click(two, "Delete Goose")
    second.wait_for_function("() => window.stalled")
    assert "Deleted Goose" not in two.inner_text("#notices")
    second.close()
    assert stored(first) == before

    with first.expect_download() as rescued:  # since opening another would replace it
        open_zip(first, {"m6spell.toml": "", "a.spell": "spell Other\n  level: 1\n  > Words.\n"})
    assert rescued.value.suggested_filename == "the-lantern-grimoire.zip"
    assert sees(one, "The project is open.")
    assert sorted(before := stored(first)) == ["a.spell", "m6spell.toml"]

    quota = {"origin": host.address.rsplit("/", 2)[0], "quotaSize": 1}
    context.new_cdp_session(first).send("Storage.overrideQuotaForOrigin", quota)
    open_zip(first, {"b.spell": "", "big.png": Random(0).randbytes(15_000_000)})
    assert sees(first, "The browser's storage is full, so nothing was changed")
    assert stored(first) == before
    go(one, "library")
    assert sees(one, "Other")


def test_long_work_is_cancelled_and_a_runaway_pdf_is_ended(host, context):
    tab, screen = opened(context, host.address)
    click(screen, "Delete Goose")
    at_rest(screen)

    def choose(name, data):
        go(screen, "import")
        screen.set_input_files("#files", {"name": name, "mimeType": "text/plain", "buffer": data})

    choose("long.md", sample_book(1500).encode())
    tab.wait_for_selector("#share[value]")
    tab.click("#cancel")
    assert sees(screen, "That was cancelled, and nothing was changed")
    choose("endless.pdf", ENDLESS)
    assert sees(screen, "more time or memory to read than any book should")
    follow(screen, "Library")
    assert sees(screen, "Kindle")
    assert not has(tab, "Goose")


def test_a_new_version_is_used_only_once_it_is_whole(site, context, tmp_path):
    shutil.copytree(site, copy := tmp_path / "www/site")
    update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((done) => (installing.onstatechange = done));
        return installing.state;
    }"""
    with hosting(copy) as host:
        tab, _ = opened(context, host.address)
        tab.wait_for_selector("body[data-whole]")
        page, worker = (copy / "index.html").read_bytes(), (copy / "service-worker.js").read_text()
        newer = page.replace(b"<body>", b'<body id="newer">')
        worker = worker.replace(checksum(page), checksum(newer))
        (copy / "service-worker.js").write_text(worker.replace('VERSION = "', 'VERSION = "2'))
        assert tab.evaluate(update) == "redundant"  # the host has only half of it
        (copy / "index.html").write_bytes(newer)
        host.sent.clear()
        assert tab.evaluate(update) == "installed"
        assert sorted(host.sent) == ["/site/index.html", "/site/service-worker.js"]
        assert tab.evaluate("fetch('index.html').then((each) => each.text())").encode() == page
        tab.reload()
        tab.wait_for_selector("#newer #keeping")


def test_a_browser_that_cannot_run_it_is_told(host, context):
    context.add_init_script("delete window.WebAssembly")
    tab = context.new_page()
    tab.goto(host.address)
    assert sees(tab, "This browser cannot run m6spell")
