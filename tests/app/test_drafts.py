"""Unsaved typing is offered again, whichever port the app gets."""

import json

from playwright.sync_api import expect

from tests.app.visits import ask
from tests.support import all_files


def test_typing_follows_the_app_to_another_port_and_so_does_its_clearing(start, browser):
    usual, other, before = start(), start(), all_files()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{usual.address}import")
        with page.expect_response("**/drafts"):
            page.fill("#pasted", "Half a </script> spell")
        page.goto(f"{other.address}import")
        expect(page.locator("#pasted")).to_have_value("Half a </script> spell")
        with page.expect_response("**/drafts"):
            page.evaluate("import('./static/drafts.js').then((drafts) => drafts.forget('pasted'))")
        page.goto(f"{usual.address}import")
        expect(page.locator("#pasted")).to_have_value("")
    assert all_files() == before


def test_a_late_request_does_not_bring_an_older_draft_back(server):
    for time, text in ((2, "second try"), (1, "first try")):
        assert ask(server, "drafts", {"x": json.dumps({"keptAt": time, "text": text})})[0] == 204
    assert ask(server, "drafts", {"x": "[]"})[0] == 422
    page = ask(server, "library")[1]
    assert ("second try" in page, "first try" in page) == (True, False)
