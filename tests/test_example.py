"""The example project builds as its README says, with no warning."""

import re
import shutil
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from tests.support import ROOT, run, typed

EXAMPLE = ROOT / "examples/salt-and-tallow"


def page_sizes(pdf):
    with pypdfium2.PdfDocument(Path(pdf).read_bytes()) as document:
        return [tuple(round(side) for side in page.get_size()) for page in document]


@pytest.fixture(autouse=True)
def copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "copy", ignore=lambda *_: ["build"]))


def test_it_makes_a_zine_a_booklet_and_a_deck_for_each_preset():
    for command in re.findall(r"^m6spell (.*?) *(?:#|$)", Path("README.md").read_text(), re.M):
        result = typed(f"{command} --strict")
        assert result.exit_code == 0, result.output
    assert page_sizes("build/book.pdf") == [(437, 612)] * 11
    assert page_sizes("build/booklet.pdf") == [(842, 595)] * 6
    assert page_sizes("build/dtc/cards.pdf") == [(198, 270)] * 36
    for folder, size in (("mpc", (822, 1122)), ("tgc", (825, 1125))):
        images = list(Path("build", folder, "cards").glob("*.png"))
        assert len(images) == 19
        with Image.open(images[0]) as image:
            assert image.size == size


def test_it_is_formatted():
    assert run("fmt", "--check").exit_code == 0
