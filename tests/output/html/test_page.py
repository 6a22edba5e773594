"""What holds for both pages. The `visit` fixture fails on any request, dialog or error."""

import os
import shutil
import subprocess
import sys

import pytest

from m6spell.model.diagnostics import M6SpellError
from m6spell.output import fonts
from m6spell.output.html.book import book_html
from m6spell.output.html.cards import cards_html
from tests.output.html.samples import MARKUP, MARKUP_SPELL, handout
from tests.support import ROOT

pytestmark = pytest.mark.parametrize("render", [cards_html, book_html])


def test_an_authors_markup_stays_text(visit, render):
    page = visit(render(handout(MARKUP_SPELL, backs="fold")).value, bypass_csp=True)
    text = page.text_content("body")
    assert text.count(MARKUP) >= 6
    assert "javascript:alert(3)" in text
    assert page.locator("img, a:not([href^='#']), body script:not(#_data)").count() == 0


def test_the_policy_stops_any_other_script(browser, render):
    page = browser.new_page()
    page.set_content(render(handout()).value.replace("</body>", "<script>ran = 1</script>"))
    page.wait_for_selector("html[data-ready]")
    assert page.evaluate("window.ran") is None
    page.close()


def test_two_processes_write_the_same_bytes(render):
    program = (
        f"import sys; from {render.__module__} import *; from tests.output.html.samples import *;"
        f"sys.stdout.buffer.write({render.__name__}(handout(caster='ada')).value.encode());"
        "assert 'typst' not in sys.modules"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    other = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=environment)
    assert other == render(handout(caster="ada")).value.encode()


def test_a_chosen_font_is_embedded(visit, render, tmp_path):
    shutil.copy(fonts.FOLDER / "Cinzel-Bold.ttf", tmp_path)
    page = visit(render(handout(body_font="cinzel", font_folders=str(tmp_path))).value)
    loaded = "document.fonts.ready.then(all => [...all].filter(font => font.status == 'loaded').map(font => font.family))"  # noqa: E501
    assert "Chosen Body" in [family.strip('"') for family in page.evaluate(loaded)]
    with pytest.raises(M6SpellError, match='no font is named "Cinzle"'):
        render(handout(title_font="Cinzle"))
