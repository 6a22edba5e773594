"""A real browser for tests of pages: the one FIREFOX or CHROMIUM names, or a Chromium on PATH."""

import os
import shutil

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


def chromium_path():
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSER_NAMES
    return next(filter(None, map(shutil.which, names)), None)


def firefox_path():
    name = os.environ.get("FIREFOX")
    return name and (shutil.which(name) or name)


def launch(playwright):
    if firefox_path():
        # This channel speaks WebDriver BiDi, so it needs none of Playwright's own builds.
        return playwright.firefox.launch(channel="moz-firefox", executable_path=firefox_path())
    return playwright.chromium.launch(executable_path=chromium_path())
