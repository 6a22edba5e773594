"""What is drawn on a page besides its text: bullets, ruled lines, strokes, fills and pictures."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Any

from pypdfium2 import PdfMatrix, raw

from m6spell.convert.readers.pdf import pdfium
from m6spell.convert.stat_block import Box

MOST_OBJECTS = 20_000
MOST_DEPTH = 4  # of forms in forms
MOST_DOTS = 200
MOST_SHAPES = 2_000  # of each other kind
PALE = 0xC0  # in each part of a colour: such a line rules paper, and strikes nothing out

Rule = tuple[float, float, float]  # an upright line: its place across the page, its top and foot
Stroke = tuple[float, float, float]  # a level line: its height, its left end and its right
Colour = tuple[int, ...]  # red, green and blue


@dataclass(slots=True)
class Fill:
    order: int  # of drawing
    box: Box
    colour: Colour | None  # None for a picture, or any shape but a plain, opaque box
    is_picture: bool = False


class Drawing:
    def __init__(self, page: pdfium.UprightPage) -> None:
        self.dots: list[tuple[float, float]] = []  # their middles, as browsers draw bullets
        self.rules: list[Rule] = []  # from the left
        self.strokes: list[Stroke] = []
        self.fills: list[Fill] = []
        self.order: dict[int, int] = {}  # in which each text object is drawn, by its address
        self._page = page
        self._bounds, self._into_bounds = pdfium.numbers(ctypes.c_float, 4)
        self._colour, self._into_colour = pdfium.numbers(ctypes.c_uint, 4)
        count = min(raw.FPDFPage_CountObjects(page.page), MOST_OBJECTS)
        address = pdfium.address_of(page.page.raw)
        self._left = MOST_OBJECTS
        self._read(map(pdfium.object_of_page, repeat(address), range(count)), None, 0)
        del self.dots[MOST_DOTS:], self.strokes[MOST_SHAPES:], self.fills[MOST_SHAPES:]
        self.rules = sorted(self.rules[:MOST_SHAPES])

    def _read(self, objects: Iterator[int], matrix: Any, depth: int) -> None:
        order = self.order
        for each in islice(objects, max(0, self._left)):
            self._left -= 1
            kind = pdfium.kind_of(each)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                order[each] = len(order)
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < MOST_DEPTH:
                raw.FPDFPageObj_GetMatrix(form := pdfium.as_object(each), own := raw.FS_MATRIX())
                inner = PdfMatrix.from_raw(own)
                places = range(raw.FPDFFormObj_CountObjects(form))
                inside = map(pdfium.object_of_form, repeat(each), places)
                self._read(inside, inner.multiply(matrix) if matrix else inner, depth + 1)
            elif pdfium.bounds_of(each, *self._into_bounds):
                box = self._page.box(*(matrix.on_rect(*self._bounds) if matrix else self._bounds))
                if kind == raw.FPDF_PAGEOBJ_PATH:
                    self._add_path(each, box)
                else:
                    self.fills.append(Fill(len(order), box, None, kind == raw.FPDF_PAGEOBJ_IMAGE))

    def _add_path(self, path: int, box: Box) -> None:
        left, top, right, bottom = box
        width, height = right - left, bottom - top
        if 1.8 < width < 6 and abs(width - height) < 0.5:
            self.dots.append(((left + right) / 2, (top + bottom) / 2))
        elif width < 3 and height > 6:
            self.rules.append(((left + right) / 2, top, bottom))
        elif height < 3 and width > height + 1.5:
            if min(self._paint(path)[0]) < PALE:
                self.strokes.append(((top + bottom) / 2, left, right))
        elif min(width, height) > 3:
            colour, is_filled = self._paint(path)
            shape = pdfium.as_object(path)
            is_box = raw.FPDFPath_CountSegments(shape) < 7
            is_plain = is_filled and is_box and not raw.FPDFPageObj_HasTransparency(shape)
            if is_filled:
                self.fills.append(Fill(len(self.order), box, colour if is_plain else None))

    def _paint(self, path: int) -> tuple[Colour, bool]:
        """Its colour, and whether it is filled."""
        shape, fill = pdfium.as_object(path), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(shape, fill, ctypes.c_int())
        if fill.value:
            pdfium.fill_of(path, *self._into_colour)
            return tuple(self._colour[:3]), True
        raw.FPDFPageObj_GetStrokeColor(shape, *(parts := [ctypes.c_uint() for _ in range(4)]))
        return tuple(each.value for each in parts[:3]), False
