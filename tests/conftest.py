import os
import shutil

import pytest
from hypothesis import settings

from tests.browser import chromium_path, firefox_path, launch
from tests.support import run

# Seeded and quick: the same examples on every run, and no verdicts by the clock.
settings.register_profile(
    "m6spell",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    phases=["explicit", "generate", "shrink"],
    suppress_health_check=["too_slow"],
)
settings.load_profile("m6spell")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_runtest_setup(item):
    if item.get_closest_marker("pandoc") and not shutil.which("pandoc"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("pandoc is not installed")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A new project, as the current folder."""
    monkeypatch.chdir(tmp_path)
    assert run("init").exit_code == 0
    return tmp_path


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium_path() or firefox_path()):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("no Chromium found: put it on PATH, or set CHROMIUM to the program's path")
    with sync_playwright() as playwright:
        yield launch(playwright)
