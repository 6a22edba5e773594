"""What lies on top of a page: form fields, typed boxes, notes, and marks that strike words out."""

import ctypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from pypdfium2 import raw

from m6spell.convert.readers.document import CHARACTERS, HIDDEN, joined
from m6spell.convert.readers.label_shapes import opening_label
from m6spell.convert.readers.looks import Lettering
from m6spell.convert.readers.pdf.drawing import Stroke
from m6spell.convert.readers.pdf.pdfium import UprightPage
from m6spell.convert.readers.pdf.phrase import Phrase
from m6spell.convert.stat_block import Box
from m6spell.convert.vocabulary.labels import meaning_of, stat_label
from m6spell.prose import Run

NOTE = "A comment that is attached to the page"
MOST_ANNOTATIONS = 1_000
MOST_LINES = 200  # in one field
UNSHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
NO_WORDS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
TICKS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
PASSWORD_FLAG = 1 << 13
FONT_SIZE = re.compile(r"(\d{1,2}(?:\.\d+)?) +Tf")
LETTER = 0.48  # the usual width of one, in ems


@dataclass(slots=True)
class Entry:
    """Words that are typed into a box."""

    box: Box
    text: str
    size: float
    name: str = ""  # of a form's field
    is_tick: bool = False  # its text is then "yes" or "no"


@dataclass(slots=True)
class Annotations:
    entries: list[Entry] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    omitted: list[tuple[str, str]] = field(default_factory=list)  # each with its reason


def annotations_of(page: UprightPage) -> Annotations:
    found = Annotations()
    for at in range(min(raw.FPDFPage_GetAnnotCount(page.page), MOST_ANNOTATIONS)):
        each = raw.FPDFPage_GetAnnot(page.page, at)
        if (kind := raw.FPDFAnnot_GetSubtype(each)) not in NO_WORDS:
            _add(found, page, each, kind)
        raw.FPDFPage_CloseAnnot(each)
    return found


def _add(found: Annotations, page: UprightPage, annotation: Any, kind: int) -> None:
    raw.FPDFAnnot_GetRect(annotation, edges := raw.FS_RECTF())
    box = page.box(edges.left, edges.top, edges.right, edges.bottom)
    stated = FONT_SIZE.search(_text(raw.FPDFAnnot_GetStringValue, annotation, b"DA"))
    size = float(stated[1]) if stated and float(stated[1]) > 3 else 10
    entry = Entry(box, _text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"), size)
    if kind == raw.FPDF_ANNOT_WIDGET:
        _fill_in(entry, page.page.formenv, annotation)
    is_hidden = raw.FPDFAnnot_GetFlags(annotation) & UNSHOWN
    if kind == raw.FPDF_ANNOT_STRIKEOUT and not is_hidden:
        found.strokes += _strokes(page, annotation, box)
    if not entry.text:
        return
    if is_hidden or kind not in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
        found.omitted.append((entry.text, HIDDEN if is_hidden else NOTE))
    else:
        found.entries.append(entry)


def _fill_in(entry: Entry, form: Any, widget: Any) -> None:
    if not form:  # a field that the file's form has lost
        is_text = _text(raw.FPDFAnnot_GetStringValue, widget, b"FT") == "Tx"
        entry.text = _text(raw.FPDFAnnot_GetStringValue, widget, b"V") if is_text else ""
        entry.name = _text(raw.FPDFAnnot_GetStringValue, widget, b"T")
        return
    entry.name = _text(raw.FPDFAnnot_GetFormFieldName, form, widget)
    entry.is_tick = raw.FPDFAnnot_GetFormFieldType(form, widget) in TICKS
    if entry.is_tick:
        entry.text = "yes" if raw.FPDFAnnot_IsChecked(form, widget) else "no"
    elif not raw.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD_FLAG:
        entry.text = _text(raw.FPDFAnnot_GetFormFieldValue, form, widget)


def _text(get: Any, *arguments: Any) -> str:
    length = get(*arguments, None, 0)
    get(*arguments, room := (raw.FPDF_WCHAR * (length // 2 + 1))(), ctypes.c_ulong(length))
    return bytes(room).decode("utf-16-le", "replace").strip("\0").translate(CHARACTERS).strip()


def _strokes(page: UprightPage, annotation: Any, whole: Box) -> Iterator[Stroke]:
    boxes = []
    for at in range(min(raw.FPDFAnnot_CountAttachmentPoints(annotation), MOST_LINES)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad := raw.FS_QUADPOINTSF())
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append(page.box(min(xs), min(ys), max(xs), max(ys)))
    return (((top + bottom) / 2, left, right) for left, top, right, bottom in boxes or [whole])


def with_entries(phrases: list[Phrase], entries: list[Entry]) -> list[Phrase]:
    """Each comes after the words before it on the page, and joins its label if it has one."""
    for entry in entries:
        label = _label(entry, phrases)
        lines = list(_lines(entry))
        title = label.text if label else stat_label(re.sub(r".*\.(?=\D)|[\W\d_]+$", "", entry.name))
        title = title if label or len(title) > 3 else ""  # a field called "t" is no target
        if entry.is_tick and not (label or meaning_of(title)):
            continue
        is_labelled = opening_label(lines[0].runs, lines[0].text)
        if label and meaning_of(title) in ("name", "text"):
            phrases.remove(label)
        elif label or (meaning_of(title) not in (None, "name", "text") and not is_labelled):
            is_field = entry.is_tick or meaning_of(title)
            lead = (Run(f"{title.rstrip(':')}:"),) if is_field or not label else label.runs
            lines[0] = replace(lines[0], runs=joined((lead, lines[0].runs), " "))
            if label:
                phrases.remove(label)
                is_beside = label.right < entry.box[0] + 2
                lines[0].left, lines[0].y = (
                    (label.left, label.y) if is_beside else (lines[0].left, lines[0].y)
                )
        at = _place(lines[0], phrases)
        phrases[at:at] = lines
    for order, each in enumerate(phrases):
        each.order = order
    return phrases


def _lines(entry: Entry) -> Iterator[Phrase]:
    """One for each paragraph, which stops short of the box's edge so that none seems to wrap."""
    left, top, right, bottom = entry.box
    texts = [" ".join(each.split()) for each in entry.text.splitlines() if each.strip()]
    texts[MOST_LINES:] = [" ".join(texts[MOST_LINES:])] if texts[MOST_LINES:] else []
    size, height = entry.size, bottom - top
    first = top + (height / 2 + size / 3 if height < 2.5 * size and not texts[1:] else size)
    step = max(0.5 * size, min(1.5 * size, (height - size) / len(texts)))
    for at, text in enumerate(texts):
        end = left + 2 + min(LETTER * size * len(text), 0.6 * abs(right - left))
        letterings = ((0, Lettering(size=size)),)
        yield Phrase((Run(text),), left + 2, end, first + at * step, size, "", 0, letterings)


def _label(entry: Entry, phrases: list[Phrase]) -> Phrase | None:
    """The words just before the box; or a field's label, just over it or under it."""
    left, top, right, bottom = entry.box
    reach = 1.5 * entry.size
    level = [x for x in phrases if top < x.y - x.size / 3 < min(bottom, top + 2 * reach)]
    if entry.is_tick:
        distances = {x: min(abs(x.left - right), 2 * abs(left - x.right)) for x in level}
        return min(
            (x for x in level if distances[x] < 2 * reach), key=distances.__getitem__, default=None
        )
    before = max((x for x in level if x.right < left + 2), key=lambda x: x.right, default=None)
    if before and (
        meaning_of(before.text) or (left - before.right < reach and ":" in before.text[-1:])
    ):
        return before
    near = (x for x in phrases if left - reach < x.left < right and meaning_of(x.text))
    distances = {x: min(abs(top - x.y), abs(x.y - 0.7 * x.size - bottom)) for x in near}
    return min(
        (x for x in distances if distances[x] < reach / 2), key=distances.__getitem__, default=None
    )


def _place(line: Phrase, phrases: list[Phrase]) -> int:
    """After the nearest phrase to its left on its line, or else the nearest above it."""
    reach = 3 * line.size
    earlier = [
        (round(each.y / 3), each.left, at)
        for at, each in enumerate(phrases, 1)
        if each.y < line.y + line.size / 2
        and each.left < line.right
        and each.right > line.left - reach
    ]
    if earlier:
        return max(earlier)[2]
    is_first = all(line.y < each.y and line.left < each.right for each in phrases)
    return 0 if is_first else len(phrases)
