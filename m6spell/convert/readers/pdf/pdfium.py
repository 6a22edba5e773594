"""PDFium's functions for what is asked of every word or object, and places on an upright page."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterable
from ctypes import c_double, c_int, c_void_p
from typing import Any

from pypdfium2 import PdfPage, raw

from m6spell.convert.stat_block import Box


def _untyped(function: Any, result: Any, *arguments: Any) -> Any:
    """Pointers are plain addresses, since typed ones take several times as long."""
    return ctypes.PYFUNCTYPE(result, *arguments)(address_of(function))


def address_of(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


POINTER, AT_INDEX = c_void_p, (c_void_p, c_int)

# Of a character, by its index in the page's text
object_at = _untyped(raw.FPDFText_GetTextObject, POINTER, *AT_INDEX)
is_generated = _untyped(raw.FPDFText_IsGenerated, c_int, *AT_INDEX)
box_at = _untyped(raw.FPDFText_GetLooseCharBox, c_int, *AT_INDEX, POINTER)
ink_at = _untyped(raw.FPDFText_GetCharBox, c_int, *AT_INDEX, *[POINTER] * 4)
matrix_at = _untyped(raw.FPDFText_GetMatrix, c_int, *AT_INDEX, POINTER)
size_at = _untyped(raw.FPDFText_GetFontSize, c_double, *AT_INDEX)

# Of an object
object_of_page = _untyped(raw.FPDFPage_GetObject, POINTER, *AT_INDEX)
object_of_form = _untyped(raw.FPDFFormObj_GetObject, POINTER, POINTER, ctypes.c_ulong)
kind_of = _untyped(raw.FPDFPageObj_GetType, c_int, POINTER)
bounds_of = _untyped(raw.FPDFPageObj_GetBounds, c_int, *[POINTER] * 5)
fill_of = _untyped(raw.FPDFPageObj_GetFillColor, c_int, *[POINTER] * 5)
font_of = _untyped(raw.FPDFTextObj_GetFont, POINTER, POINTER)
mode_of = _untyped(raw.FPDFTextObj_GetTextRenderMode, c_int, POINTER)
clip_of = _untyped(raw.FPDFPageObj_GetClipPath, POINTER, POINTER)
count_paths = _untyped(raw.FPDFClipPath_CountPaths, c_int, POINTER)
count_segments = _untyped(raw.FPDFClipPath_CountPathSegments, c_int, *AT_INDEX)
segment_of = _untyped(raw.FPDFClipPath_GetPathSegment, POINTER, *AT_INDEX, c_int)
point_of = _untyped(raw.FPDFPathSegment_GetPoint, c_int, *[POINTER] * 3)
count_marks = _untyped(raw.FPDFPageObj_CountMarks, c_int, POINTER)
mark_of = _untyped(raw.FPDFPageObj_GetMark, POINTER, POINTER, ctypes.c_ulong)


def as_object(address: int) -> Any:
    return ctypes.cast(address, raw.FPDF_PAGEOBJECT)


def numbers(kind: Any, count: int) -> tuple[Any, list[int]]:
    """Room for a function to put its results in, and the address of each."""
    room = (kind * count)()
    start = ctypes.addressof(room)
    return room, [start + at * ctypes.sizeof(kind) for at in range(count)]


def turn_of(a: float, b: float) -> int:
    """Of a matrix, in quarters against the clock; 4 for a slant such as a watermark's."""
    quarters = math.atan2(b, a) / (math.pi / 2)
    return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else 4


class UprightPage:
    """Turned so that most of its text is upright."""

    def __init__(self, page: PdfPage) -> None:
        self.page, self.text = page, page.get_textpage()
        self.characters: int = self.text.count_chars()
        matrix, (into, *_) = numbers(ctypes.c_float, 6)
        address = address_of(self.text.raw)
        turns = Counter(
            turn_of(matrix[0], matrix[1])
            for at in range(0, self.characters, self.characters // 15 + 1)
            if object_at(address, at) and matrix_at(address, at, into)
        )
        self.turns = max(turns, key=turns.__getitem__, default=page.get_rotation() // 90) % 4
        if page.get_rotation() != 90 * self.turns:
            page.set_rotation(90 * self.turns)
            self.text = page.get_textpage()
        self.edges: Box = page.get_bbox()
        self.width, self.height = page.get_size()

    def leave_out(self, objects: Iterable[int]) -> None:
        for each in objects:
            raw.FPDFPageObj_SetIsActive(as_object(each), False)
        self.text = self.page.get_textpage()
        self.characters = self.text.count_chars()

    def placed(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.edges
        if not self.turns:
            return x - left, top - y
        turned = (y - bottom, x - left), (right - x, y - bottom), (top - y, right - x)
        return turned[self.turns - 1]

    def box(self, x: float, y: float, other_x: float, other_y: float) -> Box:
        """From two opposite corners."""
        (x, y), (other_x, other_y) = self.placed(x, y), self.placed(other_x, other_y)
        return min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y)
