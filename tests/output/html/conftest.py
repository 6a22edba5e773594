import pytest

from tests.browser import firefox_path

# Firefox draws ligatures and lining digits, but its PDFs do not say what they stand for.
PLAIN_GLYPHS = """
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync("body { font-variant: none !important }");
"""


@pytest.fixture
def visit(browser, tmp_path):
    """Opens HTML from a file, as a player would.

    Every test that uses it also fails on a request for anything else, a script error, a dialog
    or a breach of the page's own security policy.
    """
    contexts, trouble = [], []

    def visit(html, fragment="", **options):
        if firefox_path() and not options.get("java_script_enabled", True):
            pytest.skip("Playwright cannot turn off Firefox's JavaScript")
        path = tmp_path / f"page{len(contexts)}.html"
        path.write_text(html, encoding="utf-8")
        contexts.append(browser.new_context(offline=True, **options))
        if firefox_path():
            contexts[-1].add_init_script(PLAIN_GLYPHS)
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        own = (path.as_uri(), "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent.url))
        page.on("console", lambda said: said.type != "error" or trouble.append(said.text))
        page.on("pageerror", lambda problem: trouble.append(problem))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri() + fragment)
        if options.get("java_script_enabled", True):
            page.wait_for_selector("html[data-ready]", state="attached")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert trouble == []
