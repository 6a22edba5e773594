"""Redraws the README's pictures: python -m tools.pictures."""

import re
import tempfile
from pathlib import Path
from threading import Thread

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

from m6spell.app.server import AppServer
from tests.browser import chromium_path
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


def app_page(browser):
    server = AppServer(EXAMPLE, 0)
    Thread(target=server.http.serve_forever, daemon=True).start()
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    page.goto(server.address + "write?spell=drowned-bell")
    page.wait_for_selector("#marks li")
    return page


def main(folder):
    IMAGES.mkdir(exist_ok=True)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (folder / "one.spell").write_text(re.search(r"```spell\n(.*?)```", readme, re.DOTALL)[1])
    run("build", folder / "one.spell", "-o", folder / "one", "--paper", "card")
    save(page_with(folder / "one/cards.pdf", "thistle head", 2.6), "card.png")
    example(folder / "example")
    run("build", ROOT / "content", "-o", folder)
    save(page_with(folder / "cards.pdf", "wind in a knot", 1.4), "sheet.png")
    save(page_with(folder / "book.pdf", "coal remembers", 1.4), "book.png")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(viewport={"width": 1000, "height": 1294})
        page.goto((folder / "book.html").as_uri())
        page.screenshot(path=folder / "web.png")
        app_page(browser).screenshot(path=folder / "app.png")
    for name in ("web.png", "app.png"):
        with Image.open(folder / name) as image:
            save(image, name, 256)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
