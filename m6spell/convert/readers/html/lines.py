"""A page's tree becomes the lines that a browser shows."""

import re
from collections.abc import Iterator
from dataclasses import replace

from m6spell.convert.readers.composing import (
    EDGE,
    OBJECT,
    PICTURE,
    SEAM,
    UNCALLED_NOTE,
    UNKNOWN,
    Composer,
    Look,
    Mark,
    Piece,
    points,
    with_typed_marker,
)
from m6spell.convert.readers.document import HIDDEN, STRUCK, Line
from m6spell.convert.readers.equations import equation
from m6spell.convert.readers.grids import grid_lines, in_bold
from m6spell.convert.readers.html.css import USUAL, look_of
from m6spell.convert.readers.html.lists import labels_of
from m6spell.convert.readers.html.margins import CALLED_NOTE, STRAY_NOTE, roles
from m6spell.convert.readers.html.tables import grid, places_columns
from m6spell.convert.readers.html.tree import (
    BLOCKS,
    CELLS,
    EMPTY,
    HEADINGS,
    INLINE,
    ROW_GROUPS,
    Tag,
)
from m6spell.convert.readers.numbering import BULLET, put_label
from m6spell.convert.readers.office.symbols import FONTS, drawn
from m6spell.convert.readers.scripts import subscript, superscript
from m6spell.prose import Run, cut, merged, plain

UNSEEN = {"title", "script", "style", "template", "nav", "button", "noscript", "rt", "rp"}
UNSEEN |= {"datalist", "xml", CALLED_NOTE}
PICTURES = {"img", "svg", "video", "audio", "canvas", "iframe", "embed"}
CARDS = ("li", "article")
SPACES = re.compile(r"(?!(?<=\S)\t(?!\s))\s+")  # but not a tab between words
SIGN = re.compile(r"[^\w\s]{1,2}|\d{1,2}(?:/\d{1,2})?|[¼½¾⅓⅔]|\d*d\d+")  # in a picture's place
UNKNOWNS = re.compile(f"({UNKNOWN}+)")
TICKS = re.compile("[☐☒ ]+")
GENERATED = re.compile(r'"([^"\\]*[\w+−×%-][^"\\]*)"')  # what a style sheet adds, if it is no icon
LONGEST_DEFINITION = 200  # characters, of a stat in a definition list
MOST_DEFINITIONS = 500  # characters, of all that join one term
PAGE_NUMBER = "The number of a printed page"
IN_PICTURE = "Words in a drawing, or in place of a film"


def lines_of(page: Tag, composer: Composer) -> list[Line]:
    """A page may hide itself until a script has run, so its outermost tags never hide it."""
    (body,) = page.children()
    look = look_of(body, look_of(page, USUAL))._replace(hidden=False)
    panels = {name for each in page.iter() for name in each.get("aria-controls", "").split()}
    return _Reader(composer, panels, {}).lines_in(body, look)


class _Reader:
    """Gathers pieces, until a block's edge or a break makes a line of them."""

    def __init__(self, composer: Composer, panels: set[str], notes: dict[Tag, list[Line]]) -> None:
        """`panels` are the ids of parts that a click opens. `notes` are those read so far."""
        self.composer, self.panels, self.notes = composer, panels, notes
        self.lines: list[Line] = []
        self.pieces: list[Piece] = []
        self.block = USUAL  # its look
        self.number = self.first_number = 1
        self.indent = self.heading = self.quote = 0
        self.label, self.gap = "", True
        self.is_card_new = False  # then its first line stands outside it, and ends the one before
        self.is_in_cell = False
        self.labels: dict[Tag, str] = {}  # of lists' items
        self.term: Line | None = None  # of a definition list
        self.is_defined = False  # a definition has joined it

    def lines_in(self, tag: Tag, look: Look) -> list[Line]:
        self.block, self.number = look, tag.line
        self.read_inside(tag, look)
        self.end_line()
        return self.lines

    def lines_apart(self, tag: Tag, look: Look) -> list[Line]:
        reader = _Reader(self.composer, self.panels, self.notes)
        reader.is_in_cell = True
        return reader.lines_in(tag, look)

    def read(self, tag: Tag, outer: Look) -> None:
        self.number = max(self.number, tag.line)
        if tag.tag in UNSEEN or self.set_aside(tag, outer):
            return
        look = look_of(tag, outer)
        if tag.tag == "br" and self.heading:
            self.add(" ", look)
        elif tag.tag == "br":
            self.end_line(gap=not any(isinstance(x, tuple) and x[0].strip() for x in self.pieces))
        elif tag.tag in BLOCKS or tag.style.get("display") in ("block", "list-item"):
            self.end_line()
            self.read_block(tag, look._replace(script=0))
        else:
            self.read_inline(tag, look)

    def set_aside(self, tag: Tag, look: Look) -> bool:
        """Whether it does not show. Then its words go to the ledger."""
        if "pagebreak" in roles(tag) and len(tag.words()) < 12:
            self.pieces.append(EDGE)
            self.composer.omit(tag.words(), PAGE_NUMBER)
        elif tag.tag == STRAY_NOTE:
            self.composer.omit(tag.words(), UNCALLED_NOTE)
        elif self.is_hidden(tag):
            self.pieces.append(
                (" ".join(" ".join(tag.itertext()).split()), look._replace(hidden=True))
            )
        else:
            return "katex-html" in tag.get("class", "")  # a drawing of the MathML beside it
        return True

    def is_hidden(self, tag: Tag) -> bool:
        is_shut = tag.tag == "dialog" and tag.get("open") is None
        if tag.style.get("display") != "none" and not is_shut:
            return False
        is_panel = tag.get("id") in self.panels or tag.get("role") == "tabpanel"
        return not is_panel and "mathml" not in tag.get("class", "")  # a wiki's, beside a picture

    def read_inline(self, tag: Tag, look: Look) -> None:
        if look.hidden or look.struck or look.deleted:
            self.read_inside(tag, look)
        elif tag.note is not None:
            if tag.note not in self.notes:
                with self.composer.aside():
                    self.notes[tag.note] = self.lines_apart(tag.note, USUAL)
            self.pieces.append(Mark(note=self.notes[tag.note]))
        elif tag.tag == "math":
            self.pieces += equation(tag, look)
        elif tag.tag in PICTURES:
            self.read_picture(tag, look)
        elif tag.tag in ("input", "select"):
            self.pieces += (EDGE, (_filled_in(tag), look), EDGE)
        elif tag.tag in INLINE or tag.tag in EMPTY:
            is_boxed = tag.style.get("display", "inline") != "inline"
            is_icon = tag.get("class") and not (len(tag) or tag.text or tag.tag in EMPTY)
            self.pieces += [PICTURE] if is_icon and tag.tag == "i" else [EDGE] * is_boxed
            self.add("“" * (tag.tag == "q"), look)
            self.read_inside(tag, look)
            self.add("”" * (tag.tag == "q"), look)
            self.pieces += [EDGE] * is_boxed
        else:
            self.pieces.append(SEAM if len(tag) or tag.text else PICTURE)
            self.read_inside(tag, look)
            self.pieces.append(SEAM)

    def read_picture(self, tag: Tag, look: Look) -> None:
        said = tag.get("alt", "").strip()
        self.composer.omit(tag.words(), IN_PICTURE)
        if SIGN.fullmatch(said) and any(isinstance(x, tuple) for x in self.pieces[-1:]):
            self.pieces += (EDGE, (said, look), EDGE)
        elif tag.get("aria-hidden") != "true":
            self.pieces.append(
                OBJECT if re.search("math|tex\\b", tag.get("class", "")) else PICTURE
            )

    def read_block(self, tag: Tag, look: Look) -> None:
        name, outer = tag.tag, (self.indent, self.heading, self.block)
        self.block, start = look, len(self.lines)
        if name in HEADINGS:
            self.heading = int(name[1])
        elif name == "li":
            self.label = self.labels.get(tag, BULLET)
        elif name in ("ul", "ol"):
            self.indent += 4 * (tag.within(("li", "ul", "ol")) is not None)
            self.labels.update(labels_of(tag, self.is_hidden))
        # What follows a card is no part of the spell on it, as with a sidebar.
        is_card = name in CARDS and any(x.tag == "div" or x.tag in HEADINGS for x in tag.iter())
        self.quote += is_card
        self.is_card_new |= is_card
        self.leave_space(tag, "margin-top", look)
        if name == "pre":
            self.add_preformatted(tag, look)
        elif name == "table" and not places_columns(tag):
            self.read_table(tag, look)
        else:
            self.read_inside(tag, look)
        if name == "li" and self.is_in_cell and self.label[:1].isdigit() and not tag.words():
            self.pieces, self.label = [(self.label[:-1], look)], ""  # a column of numbers
        self.end_line()
        if name in ("dt", "dd"):
            self.join_definition(tag, start)
        self.leave_space(tag, "margin-bottom", look)
        self.quote -= is_card
        self.indent, self.heading, self.block = outer
        self.label = "" if name == "li" else self.label

    def leave_space(self, tag: Tag, side: str, look: Look) -> None:
        if side in tag.style:
            self.composer.space = max(self.composer.space, points(tag.style[side], look.size) or 0)

    def join_definition(self, tag: Tag, start: int) -> None:
        """A term with short definitions becomes one labelled line, as a stat block's are."""
        own = self.lines[start:]
        is_short = len(tag.words()) <= LONGEST_DEFINITION and not any(x.cells for x in own)
        term = self.term if self.lines[start - 1 : start] == [self.term] else None
        self.term = own[0] if tag.tag == "dt" and is_short and len(own) == 1 else None
        if tag.tag == "dt" or not (
            term and own and is_short and len(term.plain) < MOST_DEFINITIONS
        ):
            self.is_defined = False
            return
        label = in_bold([*cut(term.runs, 0, len(term.plain.rstrip(":"))), Run(":")])
        lead = (*term.runs, Run(", ")) if self.is_defined else (*label, Run(" "))
        term.runs = merged((*lead, Run(" ".join(line.written for line in own))))
        term.plain, self.term, self.is_defined = plain(term.runs), term, True
        self.composer.adopt(term, own)
        del self.lines[start:]

    def read_table(self, table: Tag, look: Look) -> None:
        """Its caption and any stray words come first."""
        written = list(self.rows_in(table, look))
        self.end_line()
        rows = list(
            zip((row[0][0].line for row in written), grid(written, self.lines_apart), strict=True)
        )
        if rows[1:] and len(written[0]) == 1 < len(rows[1][1]):
            for line in rows.pop(0)[1][0]:
                line.runs, line.quote = in_bold(line.runs), self.quote
                self.lines.append(line)
        self.lines += grid_lines(rows, self.composer, self.quote) if rows else ()

    def rows_in(self, holder: Tag, look: Look) -> Iterator[list[tuple[Tag, Look]]]:
        cells = []
        self.add(holder.text, look)
        for each in holder.children():
            if self.set_aside(each, look):
                pass
            elif each.tag in CELLS:
                cells.append((each, look_of(each, look)))
            elif each.tag in ("tr", *ROW_GROUPS) or any(x.tag in CELLS for x in each.iter()):
                yield from self.rows_in(each, look_of(each, look))
            else:
                self.read(each, look)
            self.add(each.tail, look)
        yield from [cells] * bool(cells)

    def read_inside(self, tag: Tag, look: Look) -> None:
        is_boxed = tag.style.get("display", "").endswith(("flex", "grid"))
        self.add(_generated(tag, "before") + (tag.text or ""), look)
        for child in tag.children():
            self.read(child, look)
            self.pieces += [EDGE] * is_boxed
            self.add(child.tail, look)
        self.add(_generated(tag, "after"), look)

    def add(self, text: str | None, look: Look) -> None:
        if not text or (text.isspace() and not self.pieces):
            return
        last = self.pieces[-1] if self.pieces else None
        if last is None:
            self.first_number = self.number
        elif isinstance(last, tuple) and last[0][-1:] in (".", ":", "!", "?") and text[0].isalnum():
            is_title = (last[1].bold, last[1].italic) > (look.bold, look.italic)
            is_decimal = last[0][-2:-1].isdigit() and text[0].isdigit()
            text = f" {text}" if is_title and not is_decimal else text  # "<b>Mishap.</b>You fall"
        before = last[0][-1:].strip() if isinstance(last, tuple) else ""
        for part in UNKNOWNS.split(SPACES.sub(" ", before + text)[len(before) :]):
            if part.startswith(UNKNOWN):
                self.pieces.append(OBJECT if part[1:] else PICTURE)
            else:
                self.pieces += (
                    drawn(part, look) if look.face.casefold() in FONTS else [(part, look)]
                )

    def add_preformatted(self, tag: Tag, look: Look) -> None:
        from m6spell.convert.readers.text.lines import plain_lines  # which imports this module

        text = "".join(self.preformatted(tag, look))
        self.lines += [
            replace(line, number=self.number + line.number - 1, quote=self.quote)
            for line in plain_lines(text)
        ]

    def preformatted(self, tag: Tag, look: Look) -> Iterator[str]:
        if look.hidden or look.struck or look.deleted or self.is_hidden(tag):
            self.composer.omit(tag.words(), STRUCK if look.struck else HIDDEN)
            yield " " * len(tag.words()[:80])
            return
        text = "\n" if tag.tag == "br" else tag.text or ""
        yield superscript(text) if look.script > 0 else subscript(text) if look.script else text
        for child in tag.children():
            yield from self.preformatted(child, look_of(child, look))
            yield child.tail or ""

    def end_line(self, *, gap: bool = True) -> None:
        number = max(self.first_number, self.lines[-1].number if self.lines else 1)
        line = self.composer.line(self.pieces, self.block, number) if self.pieces else None
        if line and (self.is_in_cell or not TICKS.fullmatch(line.plain)):
            line.indent, line.heading, line.gap = self.indent, self.heading, self.gap
            line.quote = self.quote - (self.is_card_new and bool(self.label))
            if self.label and not (self.heading and self.label[0].isalpha()):
                put_label(line, self.label)
            self.lines.append(with_typed_marker(line))
            self.label, self.is_card_new = "", False
        self.pieces, self.gap, self.first_number = [], gap, self.number


def _generated(tag: Tag, side: str) -> str:
    found = GENERATED.fullmatch(tag.style[side]) if side in tag.style and tag.tag != "li" else None
    return found[1] if found else ""


def _filled_in(field: Tag) -> str:
    kind = field.get("type", "text").lower()
    if field.tag == "select":
        return ", ".join(x.words() for x in field.tags("option") if x.get("selected") is not None)
    if kind in ("checkbox", "radio"):
        return "☐" if field.get("checked") is None else "☒"
    return " ".join(field.get("value", "").split()) if kind in ("text", "number") else ""
