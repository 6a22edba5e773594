"""The site against the installed app, by the same clicks in Chromium: make bench-site."""

import json
import shutil
import sys
import tempfile
import time
from base64 import b64decode
from collections import defaultdict
from contextlib import chdir, contextmanager, suppress
from functools import partial
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from statistics import median
from zipfile import ZipFile

import click
import psutil
from playwright.sync_api import sync_playwright

from tests.site.visiting import browsing, hosting, opened, pages_of
from tools.bench import INPUT, SPELLS, TO_THE_TEXT, m6spell, served, time_until_shown
from tools.commits import ROOT
from tools.sample_spells import sample_book

CORPUS = ROOT.parent / "shared/corpus"
MOST_RATIO = 4
MOST_MB = {"Sent for the first screen": 20, "On disk": 80}
PATIENCE = 1_200_000  # milliseconds
FETCH = """async (path) => {
    const response = await fetch(document.body.dataset.root + path);
    if (!response.ok) throw new Error(await response.text());
    const reader = new FileReader();
    reader.readAsDataURL(await response.blob());
    await new Promise((done) => (reader.onload = done));
    return reader.result.split(",")[1];
}"""


def fetched(screen, path):
    return b64decode(screen.evaluate(FETCH, path))


def cpu_seconds():
    """Of the browser, the server and all that they have started."""
    total = 0
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(each.cpu_times()[:4])
    return total


@contextmanager
def timed(costs):
    start, cpu_start = time.perf_counter(), cpu_seconds()
    yield
    costs.append((time.perf_counter() - start, cpu_seconds() - cpu_start))


def time_job(tab, screen, book, costs):
    """On the starter spells and the book. Gives the deck."""
    tab.set_default_timeout(PATIENCE)
    root = screen.evaluate("new URL(document.body.dataset.root, location).href")
    screen.goto(root + "import")
    with timed(costs[f"import {book.name}"]):
        screen.set_input_files("#files", book)
        screen.wait_for_selector("#ticked")
    screen.wait_for_load_state()
    with screen.expect_navigation():
        screen.click("#ticked")
    fetched(screen, "library/index")
    with timed(costs["cold cards.pdf"]):
        deck = fetched(screen, "print/cards.pdf")
    screen.locator(".spells .name").first.click()
    screen.wait_for_selector(".cards img")
    screen.evaluate(TO_THE_TEXT)
    for letter in "QZXJK":
        start = cpu_seconds()
        seconds = time_until_shown(screen, ".cards img", partial(tab.keyboard.type, letter))
        costs["a card after typing"].append((seconds, cpu_seconds() - start))
    return deck


def check_outputs(screen, deck):
    """Against the command's, for the project as it is downloaded."""
    folder = tempfile.mkdtemp(dir=".")
    ZipFile(BytesIO(fetched(screen, "project.zip"))).extractall(folder)
    m6spell("build", folder, "--format", "json", "--format", "cards.pdf", "-o", f"{folder}/out")
    if fetched(screen, "print/json") != Path(folder, "out/spells.json").read_bytes():
        sys.exit("The site's spells.json differs from the command's.")
    if pages_of(deck) != pages_of(Path(folder, "out/cards.pdf").read_bytes()):
        sys.exit("The site's cards.pdf differs from the command's.")
    print(f"spells.json is the command's, and so are the {len(pages_of(deck))} pages of cards.pdf.")


def first_screen_bytes(site, sent):
    """All that was sent before any piece that the service worker leaves for later."""
    listed = (site / "service-worker.js").read_text(encoding="utf-8").split("\n")[1]
    files = json.loads(listed.removeprefix("const FILES = ").removesuffix(";")).values()
    later = {piece["path"] for x in files if x["stage"] == "later" for piece in x["pieces"]}
    names = (path.removeprefix(f"/{site.name}/") or "index.html" for path in sent)
    first = takewhile(lambda name: name not in later, names)
    return sum((site / name).stat().st_size for name in first)


@click.command()
@click.argument("site", type=INPUT)
@click.option("--runs", default=3, show_default=True, help="How many runs each median is of.")
@click.option("--book", type=INPUT, help="By default the corpus's SRD PDF, or a made-up book.")
def main(site, runs, book):
    ours, theirs = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, chdir(folder), sync_playwright() as playwright:
        if not (book := book or next(CORPUS.glob("*srd*/**/*.pdf"), None)):
            (book := Path("book.md")).write_text(sample_book(SPELLS), encoding="utf-8")
        for run in range(runs):
            with hosting(site) as host, browsing(playwright, f"profile{run}") as context:
                tab, screen = opened(context, host.address)
                tab.wait_for_selector("body[data-whole]")
                deck = time_job(tab, screen, book, ours)
                if not run:
                    check_outputs(screen, deck)
                    sizes = [first_screen_bytes(site, host.sent)]
            shutil.copytree(ROOT / "content", f"project{run}")
            with served(playwright, "app", f"project{run}", "--no-open") as page:
                time_job(page, page, book, theirs)
    print("\n| Measured | Site, s | Installed, s | Ratio | At most | Ratio of CPU time |")
    print("|---|--:|--:|--:|--:|--:|")
    missed = False
    for name in ours:
        site_costs, own = (map(median, zip(*each[name], strict=True)) for each in (ours, theirs))
        (new, old), (new_cpu, old_cpu) = zip(site_costs, own, strict=True)
        missed |= new / old > MOST_RATIO
        figures = f"{new:.2f} | {old:.2f} | {new / old:.2f} | {MOST_RATIO}"
        print(f"| {name} | {figures} | {new_cpu / old_cpu:.2f} |")
    sizes.append(sum(file.stat().st_size for file in site.rglob("*")))
    for (name, most), size in zip(MOST_MB.items(), sizes, strict=True):
        missed |= size > most * 1e6
        print(f"\n{name}: {size / 1e6:.1f} MB, at most {most}.")
    sys.exit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main()
