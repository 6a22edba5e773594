"""What PDFium finds on one page: its text, its phrases, and pictures of its parts."""

import ctypes
import math
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from io import BytesIO
from itertools import groupby, pairwise
from statistics import median
from typing import Any

from pypdfium2 import PdfPage, PdfTextPage, raw

from m6spell.convert.readers.document import CHARACTERS
from m6spell.convert.readers.looks import Lettering
from m6spell.convert.readers.pdf.phrase import BULLET, Extent, Letterings, Page, Phrase, ink
from m6spell.convert.stat_block import Box
from m6spell.prose import Run, merged

# PDFium ends a line with U+FFFE, or in single characters with U+0002, where a hyphen ends it.
WORD = re.compile(
    r"[^ \t\r\n\xa0\u2000-\u200b\u202f\u2060\u3000\ufeff\ufffe\x02]+[\ufffe\x02]?|[\ufffe\x02]"
)
HYPHENS = re.compile(
    "[-\u2010\u2011\ufffe\x02][\xad\u2010\u2011\ufffe\x02]*"
)  # one glyph may give several
LETTERS = CHARACTERS | str.maketrans(
    {chr(code): "\ufffd" for code in (*range(32), *range(0xD800, 0xF900), 0xFFFF)}
    | {chr(0xF700 + code): chr(code) for code in range(0x21, 0x7B)}  # Adobe's small capitals
    | dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))  # TeX's
    | {chr(ord(each) << 8): each for each in "filt"}  # a ligature's letters, their bytes swapped
)
# Ligatures that some programs give as other letters. No real word has these where they stand.
LIGATURES = {"û": "fi", "ü": "fl", "Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf", "Ō": "ft"}
MISREAD = re.compile(
    r"\bû(?=[a-z])|(?<=[efi])û(?=[a-z])|û(?=e)|(?<![gGqQ])ü(?=[aeiouy])"
    r"|Ɵ(?=[a-z])|(?<=[A-Za-z])[ƟƩƫƞ]|(?<=[Aa-z])Ō"
)
BULLETS = re.compile("[•●▪◦■□○►▶▸‣⁃◆♦❖➢✦∙·\ufffd]")  # the last stands for a symbol font's
BOLD = re.compile(r"(?i:bold|black(?!let|ad)|heavy|demi)|-(?:Bd|Medi(?!um))|^(?:CM|SF)BX|T[BZ]I?$")
ITALIC = re.compile(r"(?i:ital|obli|slant)|It$|^(?:CM|SF)(?:BX)?TI")
SMALL_CAPITALS = re.compile(r"(?i:small_?cap|smcp)|[a-z-](?:SC|Caps)(?![a-z])|^(?:CMCSC|SFCC|SFXC)")
UPRIGHT_WEIGHT = re.compile(r"(?i)regular|roman$|book$|light|medium")
ITALIC_FLAG, BOLD_FLAG = 1 << 6, 1 << 18
SIDES = ("left", "bottom", "right", "top")  # where a line starts, by the turns of its page
MOST_SHAPES = 5_000  # of a page's objects are searched for bullets and ruled lines
SPACE = 0.14  # the narrowest between words, in ems
KERNING_PROGRAMS = re.compile("Ghostscript|Distiller|dvipdfm")  # PDFium misses some of their spaces
MOST_DOTS = 200
MOST_RULES = 2_000
PICTURE_SCALE = 1.8
PICTURE_PIXELS = 2_400

Rule = tuple[
    float, float, float
]  # an upright line: its place across the page, its top and its foot


def _untyped(function: Any, result: Any, *more: Any) -> Any:
    """For what is asked of every word, which takes far longer with typed pointers."""
    address = ctypes.cast(function, ctypes.c_void_p).value or 0
    return ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int, *more)(address)


_object_at = _untyped(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_is_generated = _untyped(raw.FPDFText_IsGenerated, ctypes.c_int)
_box_at = _untyped(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_void_p)


@dataclass(slots=True)
class _Style:
    y: float
    size: float
    font: str
    bold: bool
    italic: bool
    is_upright: bool
    is_hidden: bool
    lettering: Lettering


@dataclass(slots=True)
class _Word:
    """Or the part of one that is in one style."""

    text: str
    left: float
    right: float
    style: _Style
    is_spaced: bool
    is_typed: bool  # the space before it is in the file, and not PDFium's guess from a gap


@lru_cache(maxsize=1)
def _text_page(page: PdfPage) -> PdfTextPage:
    return page.get_textpage()


def phrases_of(page: PdfPage, most_characters: float = math.inf) -> Page:
    """One with more text than that is not laid out."""
    if (characters := _text_page(page).count_chars()) > most_characters:
        return Page(0, 0, [], [], False, characters)
    reader = _Reader(page)
    phrases: list[Phrase] = []
    sideways = []
    hidden = 0
    words = list(reader.words())
    dots, rules = reader.shapes()
    types_spaces = 2 * sum(word.is_typed for word in words) > sum(word.is_spaced for word in words)
    for line in _lines(words):
        hidden += 1 if line[0].style.is_hidden else -1
        if line[0].style.is_upright:
            _close_up(line, types_spaces=types_spaces)
            cells = _between_rules(line, rules) if rules else [line]
            parts = (x for cell in cells for x in _parted(cell, types_spaces=types_spaces))
            phrases += [_phrase(part, at) for at, part in enumerate(parts, len(phrases))]
        else:
            sideways.append(_phrase(line, 0))
    phrases = _without_shadows(phrases)
    if hidden > 0:
        _even_sizes(phrases)
    _add_bullets(phrases, dots)
    _lower_drop_capitals(phrases)
    _end_small_capitals(phrases)
    width, height = page.get_size()
    return Page(width, height, phrases, sideways, hidden > 0, characters)


def pictures_of(page: PdfPage, boxes: Sequence[Box]) -> list[tuple[int, int, bytes]]:
    """Each with its width and height, as WebP."""
    _Reader(page)  # turns it upright
    scale = min(PICTURE_SCALE, PICTURE_PIXELS / max(page.get_size()))
    whole = page.render(scale=scale).to_pil()
    pictures = []
    for box in boxes:
        edges = zip(box, whole.size * 2, strict=True)
        left, top, right, bottom = (min(max(0, int(at * scale)), end - 1) for at, end in edges)
        part = whole.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
        part.save(data := BytesIO(), "WEBP", quality=45, method=1)
        pictures.append((part.width, part.height, data.getvalue()))
    return pictures


class _Reader:
    """Turns the page so that most of its text is upright."""

    def __init__(self, page: PdfPage) -> None:
        self._page = page
        self._text = _text_page(page)
        count = self._text.count_chars()
        sample = range(0, count, count // 15 + 1)
        turns = Counter(
            self._turn(self._matrix(at))
            for at in sample
            if raw.FPDFText_GetTextObject(self._text, at)
        )
        self._turns = max(turns, key=turns.__getitem__, default=0) % 4
        if page.get_rotation() != 90 * self._turns:
            page.set_rotation(90 * self._turns)
            self._text = page.get_textpage()
        self._edges = page.get_bbox()
        self._fonts: dict[int | None, tuple[str, bool, bool, bool]] = {}

    def _matrix(self, index: int) -> Any:
        raw.FPDFText_GetMatrix(self._text.raw, index, matrix := raw.FS_MATRIX())
        return matrix

    @staticmethod
    def _turn(matrix: Any) -> int:
        """In quarters, against the clock; 4 for a slant such as a watermark's."""
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else 4

    def _placed(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self._edges
        if not self._turns:
            return x - left, top - y
        turned = (y - bottom, x - left), (right - x, y - bottom), (top - y, right - x)
        return turned[self._turns - 1]

    def words(self) -> Iterator[_Word]:
        page, into = self._text.raw, ctypes.addressof(box := raw.FS_RECTF())
        address, count = ctypes.cast(page, ctypes.c_void_p).value, self._text.count_chars()
        text = self._text.get_text_range(errors="replace")
        if len(text) != count:  # its places are not those of the characters
            codes = (raw.FPDFText_GetUnicode(page, at) for at in range(count))
            text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        styles: dict[int, _Style] = {}
        width, height = self._page.get_size()
        front, back = SIDES[self._turns], SIDES[self._turns - 2]
        origin, sign = self._edges[self._turns], -1 if self._turns > 1 else 1
        owner, right = None, -math.inf

        def extent(index: int) -> tuple[float, float]:
            _box_at(address, index, into)
            return sign * (getattr(box, front) - origin), sign * (getattr(box, back) - origin)

        spans = [word.span() for word in WORD.finditer(text)]
        if kerns := KERNING_PROGRAMS.search(self._page.pdf.get_metadata_value("Producer")):
            spans = [part for span in spans for part in _at_gaps(*span, extent)]
        for start, end in spans:
            first = start
            last_owner = _object_at(address, end - 1)
            while first < end:
                # An object's characters come together, so most words are wholly the last one's.
                owner, stop = owner if owner == last_owner else _object_at(address, first), end
                if owner != last_owner:
                    stop = next(x for x in range(first, end) if _object_at(address, x) != owner)
                if owner:
                    style = styles.get(owner) or styles.setdefault(owner, self._style(first))
                    _box_at(address, first, into)
                    left = sign * (getattr(box, front) - origin)
                    is_tight = kerns and abs(left - right) < 0.06 * style.size
                    _box_at(address, stop - 1, into)
                    right = sign * (getattr(box, back) - origin)
                    if right >= 0 and left <= width and 0 <= style.y <= height:
                        is_spaced = first == start
                        is_typed = is_spaced and not _is_generated(address, first - 1)
                        if is_tight and is_typed and text[first - 1] == " ":  # it only kerns
                            is_spaced = is_typed = False
                        yield _Word(text[first:stop], left, right, style, is_spaced, is_typed)
                first = stop

    def _style(self, index: int) -> _Style:
        page = self._text.raw
        owner = raw.FPDFText_GetTextObject(page, index)
        font = raw.FPDFTextObj_GetFont(owner)
        if (key := ctypes.cast(font, ctypes.c_void_p).value) not in self._fonts:
            self._fonts[key] = _described(font)
        family, bold, italic, small_caps = self._fonts[key]
        matrix, x, y = self._matrix(index), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        across = math.hypot(matrix.a, matrix.b) or 1
        up = abs(matrix.a * matrix.d - matrix.b * matrix.c) / across
        slant = abs(matrix.a * matrix.c + matrix.b * matrix.d) / across
        size = abs(raw.FPDFText_GetFontSize(page, index)) * up
        if size < 2:  # a font of drawings has a scale of its own
            _, bottom, _, top = self._text.get_charbox(index, loose=True)
            size = max(2, top - bottom)
        mode = raw.FPDFTextObj_GetTextRenderMode(owner)
        raw.FPDFText_GetFillColor(page, index, *(parts := [ctypes.c_uint() for _ in range(4)]))
        red, green, blue, _ = (each.value for each in parts)
        colour = f"{red:02x}{green:02x}{blue:02x}" if max(red, green, blue) > 0x28 else ""
        return _Style(
            self._placed(x.value, y.value)[1],
            round(size, 1),
            family,
            bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
            italic or slant > 0.1 * up,
            self._turn(matrix) == self._turns,
            mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
            _lettering(family, round(size, 1), colour, small_caps),
        )

    def shapes(self) -> tuple[list[tuple[float, float]], list[Rule]]:
        """The middles of dots, as browsers draw bullets; and upright lines, from the left."""
        dots, rules = [], []
        count = min(raw.FPDFPage_CountObjects(self._page), MOST_SHAPES)
        for index in range(count):
            shape = raw.FPDFPage_GetObject(self._page.raw, index)
            if raw.FPDFPageObj_GetType(shape) == raw.FPDF_PAGEOBJ_PATH:
                raw.FPDFPageObj_GetBounds(shape, *(edges := [ctypes.c_float() for _ in range(4)]))
                corners = (self._placed(x.value, y.value) for x, y in (edges[:2], edges[2:]))
                (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
                if 1.8 < right - left < 6 and abs(right - left + top - bottom) < 0.5:
                    dots.append(((left + right) / 2, (top + bottom) / 2))
                elif right - left < 3 and bottom - top > 6:
                    rules.append(((left + right) / 2, top, bottom))
        return dots[:MOST_DOTS], sorted(rules[:MOST_RULES])


def _at_gaps(start: int, end: int, extent: Callable[[int], Extent]) -> Iterator[tuple[int, int]]:
    """Two words may be parted only by the spacing of their letters."""
    letters = [extent(at) for at in range(start, end)]
    gaps = [b[0] - a[1] for a, b in pairwise(letters)]
    least = max(0, min(gaps, default=0)) + 0.3 * (letters[-1][1] - letters[0][0]) / len(letters)
    return pairwise([start, *(at for at, gap in enumerate(gaps, start + 1) if gap > least), end])


def _described(font: Any) -> tuple[str, bool, bool, bool]:
    """Its family, and whether it is bold, italic and small capitals. Its name tells best."""
    raw.FPDFFont_GetBaseFontName(font, written := ctypes.create_string_buffer(200), 200)
    name = written.value.decode("latin-1").rpartition("+")[2]
    flags = max(0, raw.FPDFFont_GetFlags(font))
    is_heavy = raw.FPDFFont_GetWeight(font) >= 700 and not UPRIGHT_WEIGHT.search(name)
    bold = bool(BOLD.search(name) or flags & BOLD_FLAG or is_heavy)
    italic = bool(ITALIC.search(name) or flags & ITALIC_FLAG)
    return re.split(r"[-,\d]", name)[0], bold, italic, bool(SMALL_CAPITALS.search(name))


_lettering = lru_cache(maxsize=256)(Lettering)


def _lines(words: Sequence[_Word]) -> Iterator[list[_Word]]:
    """Words that are drawn one after another along a line, raised ones among them."""
    line: list[_Word] = []
    for word in words:
        if line and word.style is not (last := line[-1]).style:
            if not _goes_on(last, word):
                yield line
                line = []
            elif word.text == last.text and abs(word.left - last.left) < SPACE * word.style.size:
                continue  # it stands on its own shadow
        line.append(word)
    if line:
        yield line


def _goes_on(last: _Word, word: _Word) -> bool:
    if not (last.style.is_upright and word.style.is_upright):
        return last.style.is_upright == word.style.is_upright
    small, large = sorted((word.style.size, last.style.size))
    shift = abs(word.style.y - last.style.y)
    is_level = shift < (0.6 if small < 0.85 * large else 0.3) * large and large < 2.2 * small
    return is_level and word.left > last.left - small / 2


def _close_up(line: list[_Word], *, types_spaces: bool) -> None:
    """In a title with its letters spaced out, PDFium takes many of the gaps for spaces."""
    gaps = [(b.left - a.right, b) for a, b in pairwise(line) if b.is_spaced and not b.is_typed]
    if not gaps:
        return
    size, letters = line[0].style.size, "".join([word.text for word in line])
    usual = median(gap for gap, _ in gaps)
    is_sparse = len(gaps) > 2 and len(letters) <= 1.7 * (len(gaps) + 1)
    if is_sparse and usual < size / 2 and 4 * len(re.findall(r"[\d—]", letters)) < len(letters):
        least = usual + SPACE * size
    elif types_spaces:
        tight = sum(b.left - a.right < 0.02 * size for a, b in pairwise(line) if not b.is_spaced)
        least = (0.24 if letters.isupper() and len(gaps) > max(1, tight) else 0.12) * size
    else:
        return
    for gap, word in gaps:
        word.is_spaced = gap > least


def _between_rules(line: list[_Word], rules: list[Rule]) -> Iterator[list[_Word]]:
    """The cells of a ruled table may be no further apart than its words."""
    y = line[0].style.y - line[0].style.size / 3
    near = rules[bisect(rules, (line[0].left,)) : bisect(rules, (line[-1].right,))]
    places = [x for x, top, foot in near if top < y < foot]
    is_parted = (any(a.right - 1 < x < b.left + 1 for x in places) for a, b in pairwise(line))
    cuts = [at for at, is_cut in enumerate(is_parted, 1) if is_cut] if places else []
    return (line[start:end] for start, end in pairwise([0, *cuts, len(line)]))


def _parted(line: list[_Word], *, types_spaces: bool) -> Iterator[list[_Word]]:
    """At gaps that are wider than the line's spaces, which justifying may have stretched."""
    gaps = [(word.left - last.right, word) for last, word in pairwise(line)]
    size = min(line[0].style.size, line[-1].style.size)
    spaces = sorted(gap for gap, word in gaps if word.is_spaced)
    usual = spaces[len(spaces) // 2] if spaces else 0
    letter = (line[0].right - line[0].left) / len(line[0].text)
    widest = min(max(0.55 * size, 1.15 * letter), 0.75 * size)  # a typewriter's spaces are wide
    bare = 0.3 * size if types_spaces else widest  # such a gap is all that parts two tight cells
    if "".join([word.text for word in line]).isupper():  # capitals are often spaced out
        widest, bare = 0.8 * size, 0.62 * size
    if usual > bare / 1.7 and usual > 0.3 * size and _is_justified(line, spaces, 0.12 * size):
        widest = bare = max(widest, min(1.7 * usual, usual + size))
    if line[0].style.is_hidden:  # the words of a scan are only roughly placed
        widest = bare = 1.2 * size
    cuts = [
        at
        for at, (gap, word) in enumerate(gaps, 1)
        if gap > (bare if word.is_spaced and not word.is_typed else widest)
    ]
    return (line[start:end] for start, end in pairwise([0, *cuts, len(line)]))


def _is_justified(line: list[_Word], spaces: list[float], tolerance: float) -> bool:
    usual = spaces[len(spaces) // 2]
    if usual > 2.5 * line[0].style.size:  # such gaps are between cells
        return False
    alike = sum(abs(each - usual) < tolerance for each in spaces)
    return 2 * alike > len(spaces) > 1 and any(x.is_spaced and x.text[0].islower() for x in line)


def _phrase(words: list[_Word], order: int) -> Phrase:
    main = max(words, key=lambda word: len(word.text)).style
    size = main.size
    if "".join([word.text for word in words]).isupper():
        size = max(word.style.size for word in words if word.text.isupper())
        _lower_small_capitals(words, size)
    runs: list[Run] = []
    for look, group in groupby(words, lambda word: (word.style.bold, word.style.italic)):
        text = "".join([f" {word.text}" if word.is_spaced else word.text for word in group])
        text = HYPHENS.sub("-", text if runs else text.lstrip(" ")).translate(LETTERS)
        if not text.isascii():
            text = MISREAD.sub(lambda letter: LIGATURES[letter[0]], text)
        if text.startswith(" ") and any(look):  # emphasis starts with no space
            runs.append(Run(" "))
            text = text[1:]
        runs.append(Run(text, *look))
    runs = list(merged(runs) if runs[1:] else runs)
    if BULLETS.match(runs[0].text) and (runs[0].text[0] != "\ufffd" or len(words[0].text) == 1):
        runs[0] = replace(runs[0], text=BULLET + runs[0].text[1:])
    left, right = words[0].left, words[-1].right
    return Phrase(tuple(runs), left, right, main.y, size, main.font, order, _letterings(words))


def _lower_small_capitals(words: list[_Word], size: float) -> None:
    """Capitals of two sizes are one lettering. A mark in a third size stays as it is."""
    small = {word.style.size for word in words if word.style.size < 0.9 * size}
    small = {b.style.size for a, b in pairwise(words) if not b.is_spaced} & small or small
    for word in words if small else ():
        if word.style.size in small or word.style.size >= 0.9 * size:
            word.text = word.text.lower() if word.style.size in small else word.text
            lettering = replace(word.style.lettering, size=size, small_caps=True)
            word.style = replace(word.style, lettering=lettering)


def _letterings(words: list[_Word]) -> Letterings:
    changes, done = [], 0
    for lettering, group in groupby(words, lambda word: word.style.lettering):
        changes.append((done, lettering))
        done += ink(HYPHENS.sub("", "".join([word.text for word in group])).translate(LETTERS))
    return tuple(changes)


def _without_shadows(phrases: list[Phrase]) -> list[Phrase]:
    """A shadow or an outline is the same words again, hardly moved."""
    alike: dict[str, list[Phrase]] = defaultdict(list)
    kept = []
    for each in phrases:
        others = alike[each.text]
        if all(math.hypot(x.left - each.left, x.y - each.y) > each.size / 4 for x in others[-50:]):
            others.append(each)
            kept.append(each)
    return kept


def _even_sizes(phrases: list[Phrase]) -> None:
    """A scan's lines are each measured afresh, which tells no more than text from titles."""
    usual = median(each.size for each in phrases) if phrases else 0
    for each in phrases:
        each.size = 1.3 * round(usual) if each.size > 1.15 * usual else round(usual)


def _add_bullets(phrases: list[Phrase], dots: list[tuple[float, float]]) -> None:
    for x, y in dots:
        for each in phrases:
            if 0 < each.y - y < 0.7 * each.size and 0 < each.left - x < 1.8 * each.size:
                phrases.append(replace(each, runs=(Run(BULLET),), left=x - 2, right=x + 2))
                break


def _end_small_capitals(phrases: list[Phrase]) -> None:
    """The end of a title's broken word has no full capital on its line to show its size."""
    for above, each in pairwise(phrases):
        is_rest = above.text.endswith("-") and 0 < each.y - above.y < 1.5 * above.size
        if is_rest and each.text.isupper() and each.size < 0.9 * above.size:
            each.runs = tuple(replace(run, text=run.text.lower()) for run in each.runs)
            each.text, each.size = each.text.lower(), above.size
            each.letterings = ((0, above.letterings[-1][1]),)


def _lower_drop_capitals(phrases: list[Phrase]) -> None:
    """A large first letter goes back on the word that it starts."""
    for capital in [x for x in phrases if len(x.text) == 1 and x.text.isupper()][:20]:
        beside = [
            each
            for each in phrases
            if 2 * each.size < capital.size
            and -each.size < each.left - capital.right < 1.5 * each.size
            and -each.size / 2 < capital.y - each.y < 0.75 * capital.size
        ]
        if beside and capital in phrases:
            first = min(beside, key=lambda each: each.y)
            for each in beside:
                each.left = capital.left
            first.runs = (
                replace(first.runs[0], text=capital.text + first.runs[0].text),
                *first.runs[1:],
            )
            first.text = capital.text + first.text
            phrases.remove(capital)
