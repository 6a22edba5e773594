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
MOST_FRAMES = 8  # around one object
MOST_DOTS = 200
MOST_SHAPES = 2_000  # of each other kind
PALE = 0xC0  # in each part of a colour: such a line rules paper, and strikes nothing out
NO_ROOM = (0.0, 0.0, 0.0, 0.0)  # stands for a frame that is no box, so may crop anything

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
        self.frames: dict[int, tuple[Box, ...]] = {}  # that may crop a text object, likewise
        self._page = page
        self._outlines: dict[int, Box] = {}  # of frames, by the address of their first point
        self._bounds, self._into_bounds = pdfium.numbers(ctypes.c_float, 4)
        self._colour, self._into_colour = pdfium.numbers(ctypes.c_uint, 4)
        count = min(raw.FPDFPage_CountObjects(page.page), MOST_OBJECTS)
        address = pdfium.address_of(page.page.raw)
        self._left = MOST_OBJECTS
        self._read(map(pdfium.object_of_page, repeat(address), range(count)), None, 0, ())
        del self.dots[MOST_DOTS:], self.strokes[MOST_SHAPES:], self.fills[MOST_SHAPES:]
        self.rules = sorted(self.rules[:MOST_SHAPES])

    def _read(
        self, objects: Iterator[int], matrix: Any, depth: int, frames: tuple[Box, ...]
    ) -> None:
        order = self.order
        for each in islice(objects, max(0, self._left)):
            self._left -= 1
            kind = pdfium.kind_of(each)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                order[each] = len(order)
                if frames or pdfium.count_paths(pdfium.clip_of(each)) > 0:
                    self.frames[each] = (*frames, *self._frames_of(each, matrix))
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < MOST_DEPTH:
                raw.FPDFPageObj_GetMatrix(form := pdfium.as_object(each), own := raw.FS_MATRIX())
                inner = PdfMatrix.from_raw(own)
                places = range(raw.FPDFFormObj_CountObjects(form))
                inside = map(pdfium.object_of_form, repeat(each), places)
                around = (*frames, *self._frames_of(each, matrix))
                self._read(inside, inner.multiply(matrix) if matrix else inner, depth + 1, around)
            elif pdfium.bounds_of(each, *self._into_bounds):
                box = self._page.box(*(matrix.on_rect(*self._bounds) if matrix else self._bounds))
                if kind == raw.FPDF_PAGEOBJ_PATH:
                    self._add_path(each, box)
                else:
                    self.fills.append(Fill(len(order), box, None, kind == raw.FPDF_PAGEOBJ_IMAGE))

    def _frames_of(self, address: int, matrix: Any) -> Iterator[Box]:
        clip = pdfium.clip_of(address)
        count = pdfium.count_paths(clip)
        if count > MOST_FRAMES:
            yield NO_ROOM
            return
        for path in range(count):
            if (first := pdfium.segment_of(clip, path, 0)) not in self._outlines:
                self._outlines[first] = self._outline(clip, path, matrix)
            yield self._outlines[first]

    def _outline(self, clip: int, path: int, matrix: Any) -> Box:
        if (count := pdfium.count_segments(clip, path)) not in (4, 5):
            return NO_ROOM
        corners = set()
        for at in range(count):
            pdfium.point_of(pdfium.segment_of(clip, path, at), *self._into_bounds[:2])
            x, y = matrix.on_point(*self._bounds[:2]) if matrix else self._bounds[:2]
            corners.add((round(x, 1), round(y, 1)))
        is_box = len(corners) == 4 and all(len(set(x)) == 2 for x in zip(*corners, strict=True))
        return self._page.box(*min(corners), *max(corners)) if is_box else NO_ROOM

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
