"""Redraws the manual's pictures: python -m tools.pictures [outputs] [app] [start]."""

import sys
import tempfile
from contextlib import chdir, contextmanager
from io import BytesIO
from pathlib import Path
from threading import Thread

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

from m6spell.app.server import AppServer
from tests.app.first_deck import follow
from tests.browser import chromium_path
from tests.manual import blocks
from tests.support import ROOT, run

IMAGES = ROOT / "docs/images"
EXAMPLE = ROOT / "examples/salt-and-tallow"
# Words that find each page; the first page of a deck is a back.
PAGES = ("Fourteen spells", "Nobody on this coast", "Name someone")
CARDS = ("", "rope of seawater", "Whisper twenty", "Pay a crab", "A whale swims")
GAP = 18


def save(image, name, colors=128):
    image.convert("RGB").quantize(colors, dither=Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


def page_with(pdf, words, scale):
    pages = pypdfium2.PdfDocument(pdf.read_bytes())
    page = next(page for page in pages if words in page.get_textpage().get_text_range())
    return page.render(scale=scale).to_pil()


def trimmed(pdf, words, height):
    pages = pypdfium2.PdfDocument(pdf.read_bytes())
    page = next(page for page in pages if words in page.get_textpage().get_text_range())
    page.set_cropbox(*page.get_trimbox())
    return page.render(scale=2 * height / page.get_height()).to_pil().reduce(2)


def example(folder):
    """A row of the zine's pages, above a row of its cards."""
    run("build", EXAMPLE, "-o", folder, "--format", "book.pdf")
    run("build", EXAMPLE, "-o", folder, "--preset", "drivethrucards")
    pages = [trimmed(folder / "book.pdf", words, 700) for words in PAGES]
    cards = [trimmed(folder / "cards.pdf", words, 404) for words in CARDS]
    width = sum(page.width + GAP for page in pages) + GAP
    sheet = Image.new("RGB", (width, pages[0].height + cards[0].height + 3 * GAP), "#d8d2c4")
    for row, top in ((pages, GAP), (cards, pages[0].height + 2 * GAP)):
        step = (width - 2 * GAP - row[0].width) / (len(row) - 1)
        for place, image in enumerate(row):
            sheet.paste(image, (GAP + round(place * step), top))
    save(sheet, "zine.png", 256)


@contextmanager
def browser_page(width, height):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(120_000)
        yield page


def photograph(page, name):
    page.wait_for_load_state("networkidle")
    hidden = "#notices { display: none }"
    save(Image.open(BytesIO(page.screenshot(style=hidden))), name, 256)


def app_on(project):
    server = AppServer(project, 0)
    Thread(target=server.http.serve_forever, daemon=True).start()
    return server.address


def outputs(folder):
    (folder / "one.spell").write_text(blocks("README.md", "spell")[0])
    run("build", folder / "one.spell", "-o", folder / "one", "--paper", "card")
    save(page_with(folder / "one/cards.pdf", "thistle head", 2.6), "card.png")
    example(folder / "example")
    run("build", ROOT / "content", "-o", folder)
    save(page_with(folder / "cards.pdf", "wind in a knot", 1.4), "sheet.png")
    save(page_with(folder / "book.pdf", "coal remembers", 1.4), "book.png")
    with browser_page(1000, 1294) as page:
        page.goto((folder / "book.html").as_uri())
        photograph(page, "web.png")


def app(folder):
    with browser_page(1200, 800) as page:
        page.goto(app_on(EXAMPLE) + "write?spell=drowned-bell")
        page.wait_for_selector("#marks li")
        photograph(page, "app.png")


def start(folder):
    run("init", project := folder / "my-spells")
    with chdir(project), browser_page(1200, 720) as page:
        for name in follow(page, app_on(project)):
            photograph(page, f"{name}.png")


if __name__ == "__main__":
    for draw in (outputs, app, start):
        if draw.__name__ in sys.argv or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                draw(Path(scratch))
