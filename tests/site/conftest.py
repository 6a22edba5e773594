"""These need a built site, named by M6SPELL_SITE, as `make test-site` does."""

import os
from pathlib import Path

import pytest

from tests.site.visiting import hosting


@pytest.fixture(scope="session")
def site():
    if "M6SPELL_SITE" not in os.environ:
        pytest.skip("run these with make test-site")
    return Path(os.environ["M6SPELL_SITE"]).resolve()


@pytest.fixture(scope="session")
def playwright(site):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture
def host(site):
    with hosting(site) as server:
        yield server
