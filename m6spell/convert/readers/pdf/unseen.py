"""Text that is in the file, but that no one sees on the page."""

import ctypes
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from pypdfium2 import raw

from m6spell.convert.readers.pdf import pdfium
from m6spell.convert.readers.pdf.drawing import Colour, Drawing, Fill
from m6spell.convert.readers.pdf.words import Word
from m6spell.convert.stat_block import Box

PAPER = (255, 255, 255)
FAINT = 12  # the least difference in a part of a colour that can be seen
MOST_PIXELS = 1_200  # along a page that is drawn to see what shows
MOST_PICTURES = 50

# Whether each layer of a file shows, by its name
_layers: WeakKeyDictionary[Any, dict[bytes, bool]] = WeakKeyDictionary()


def unseen_objects(page: pdfium.UprightPage, words: Sequence[Word], drawing: Drawing) -> set[int]:
    """Their addresses. What is suspect is tested by drawing the page with it and without it."""
    painted = [word for word in words if not word.style.is_hidden]
    suspects = {*_covered(painted, drawing), *_like_their_ground(painted, drawing)}
    unseen = _unpainted(words, drawing) | _in_hidden_layers(page, painted)
    return unseen | _leaving_no_trace(page, [x for x in painted if x.owner in suspects - unseen])


def _unpainted(words: Sequence[Word], drawing: Drawing) -> set[int]:
    """But for what a program read from a scan, which stands where nothing else is written."""
    hidden = [word for word in words if word.style.is_hidden]
    if not hidden or _is_mostly_hidden(words, 10):
        return set()
    pictures = [each.box for each in drawing.fills if each.is_picture][:MOST_PICTURES]
    scans = [x for x in pictures if _is_mostly_hidden([w for w in words if _is_in(w, x)], 3)]
    return {word.owner for word in hidden if not any(_is_in(word, box) for box in scans)}


def _is_mostly_hidden(words: Sequence[Word], times: int) -> bool:
    letters: Counter[bool] = Counter()
    for word in words:
        letters[word.style.is_hidden] += len(word.text)
    return letters[True] > times * letters[False]


def _is_in(word: Word, box: Box) -> bool:
    left, top, right, bottom = box
    return (
        top < word.y - word.style.size / 3 < bottom and left < (word.left + word.right) / 2 < right
    )


def _covered(words: Sequence[Word], drawing: Drawing) -> Iterator[int]:
    """By a box that is drawn later."""
    boxes = [each for each in drawing.fills if each.colour and each.order]
    downwards = sorted(words, key=lambda word: word.y) if boxes else []
    heights = [word.y for word in downwards]
    for fill in boxes:
        for word in downwards[bisect(heights, fill.box[1]) : bisect(heights, fill.box[3] + 2)]:
            if drawing.order.get(word.owner, fill.order) < fill.order and _is_in(word, fill.box):
                yield word.owner


def _like_their_ground(words: Sequence[Word], drawing: Drawing) -> Iterator[int]:
    grounds = {PAPER, *(each.colour for each in drawing.fills if each.colour)}
    colours = {word.style.colour for word in words}
    risky = {x for x in colours if x and any(_is_alike(x, ground) for ground in grounds)}
    for word in words if risky else ():
        if (colour := word.style.colour) and colour in risky:
            ground = _ground(word, drawing.order.get(word.owner, 0), drawing.fills)
            if ground and _is_alike(colour, ground):
                yield word.owner


def _ground(word: Word, order: int, fills: Sequence[Fill]) -> Colour | None:
    under = (each for each in reversed(fills) if each.order <= order and _is_in(word, each.box))
    return next((each.colour for each in under), PAPER)


def _is_alike(one: Colour, other: Colour) -> bool:
    return all(abs(a - b) < FAINT for a, b in zip(one, other, strict=True))


def _in_hidden_layers(page: pdfium.UprightPage, words: Sequence[Word]) -> set[int]:
    """PDFium does not say which layers are switched off, so each is tested once."""
    names: dict[int, bytes] = {}
    layers = defaultdict(list)
    for word in words:
        for at in range(pdfium.count_marks(word.owner)):
            if (mark := pdfium.mark_of(word.owner, at)) not in names:
                names[mark] = _layer_name(mark)
            if names[mark]:
                layers[names[mark]].append(word)
    shown = _layers.setdefault(page.page.pdf, {})
    unseen: set[int] = set()
    for name, own in layers.items():
        if not shown.get(name):
            traceless = _leaving_no_trace(page, own, as_one=True)
            shown[name] = not traceless
            unseen |= traceless
    return unseen


def _layer_name(address: int) -> bytes:
    mark, length = ctypes.cast(address, raw.FPDF_PAGEOBJECTMARK), ctypes.c_ulong()
    room = (raw.FPDF_WCHAR * 100)()
    raw.FPDFPageObjMark_GetName(mark, room, 200, length)
    if bytes(room).rstrip(b"\0") != b"O\0C":
        return b""
    raw.FPDFPageObjMark_GetParamStringValue(mark, b"Name", room, 200, length)
    return bytes(room)


def _leaving_no_trace(
    page: pdfium.UprightPage, words: Sequence[Word], *, as_one: bool = False
) -> set[int]:
    """The objects of these words. With `as_one`, all of them or none."""
    owners = {word.owner for word in words}
    if not owners:
        return owners
    scale = min(1.5, MOST_PIXELS / max(page.width, page.height))
    before = page.page.render(scale=scale, grayscale=True)
    for each in owners:
        raw.FPDFPageObj_SetIsActive(pdfium.as_object(each), False)
    after = page.page.render(scale=scale, grayscale=True)
    for each in owners:
        raw.FPDFPageObj_SetIsActive(pdfium.as_object(each), True)
    old, new, stride = bytes(before.buffer), bytes(after.buffer), before.stride

    def shows(word: Word) -> bool:
        left, right = (min(max(0, int(x * scale)), stride) for x in (word.left, word.right + 1))
        rows = range(max(0, int((word.y - word.style.size) * scale)), int(word.y * scale) + 2)
        parts = (slice(row * stride + left, row * stride + right) for row in rows)
        pairs = (zip(old[x], new[x], strict=True) for x in parts if old[x] != new[x])
        return any(abs(a - b) >= FAINT for pair in pairs for a, b in pair)

    if as_one:
        return set() if any(map(shows, words)) else owners
    return owners - {word.owner for word in words if shows(word)}
