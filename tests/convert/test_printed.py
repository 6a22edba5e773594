"""A page's picture, and the places of words on it."""

from contextlib import contextmanager
from io import BytesIO
from types import SimpleNamespace

import pytest
import typst
from PIL import Image

from m6spell.convert.readers.pdf import glyphs, process
from m6spell.convert.report.printed import printed_page
from m6spell.model.source import Binary

PAGE = b"""#set page(width: 200pt, height: 100pt, margin: 10pt, fill: rgb(255, 200, 0))
Fire: it is a \\ fire of office"""


@pytest.mark.parametrize(("is_installed", "kind"), [(True, "webp"), (False, "png")])
def test_words_are_found_in_turn_on_a_picture_in_either_edition(monkeypatch, is_installed, kind):
    monkeypatch.setattr(process, "opened", lambda file, _: in_place(file))
    monkeypatch.setattr(glyphs, "edition", SimpleNamespace(IS_INSTALLED=is_installed))
    page = printed_page(Binary("a.pdf", typst.compile(PAGE)), 1)
    picture = Image.open(BytesIO(page.picture))
    assert (page.media_type, picture.format.lower()) == (f"image/{kind}", kind)
    assert picture.getpixel((300, 150))[:3] == pytest.approx((255, 200, 0), abs=8)

    pieces = ["Fire", "a fire", "office", "water"]
    (name,), (above, below), (last,), lost = page.boxes_of(pieces, (0, 0, 200, 100))
    assert (name[0], below[0]) == pytest.approx((10, 10), abs=1)
    assert (name[2] < above[0], above[1] < below[1], below[2] < last[0]) == (True, True, True)
    assert lost == []


@contextmanager
def in_place(file):
    (pdf := process.Pdf(file)).start()
    yield pdf
    pdf.stop()
