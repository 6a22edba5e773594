"""HTML becomes lines: a whole web page, a record's description, or a table inside Markdown."""

import re
from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product, takewhile
from typing import Any

from lxml import etree
from lxml.etree import _Element as Element

from m6spell.convert.readers.document import (
    CHARACTERS,
    LIST_ITEM,
    Document,
    Line,
    joined,
    raised,
    table_lines,
)
from m6spell.convert.readers.record import BadRecordError, Places, TooDeepError, too_deep, too_large
from m6spell.model import limits
from m6spell.model.diagnostics import Span
from m6spell.model.source import Source
from m6spell.prose import Run, Runs, cut, plain, squeezed, stripped, substituted

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
UNSEEN = {"head", "script", "style", "template", "noscript", "svg", "nav", "button", "select"}
BLOCKS = set(
    "p div section article main header footer aside blockquote center details summary figure"
    " figcaption address hr pre ul ol li dl dt dd table caption tr td th".split()
).union(HEADINGS)
CARDS = ("li", "article")
BOLD, ITALIC = {"b", "strong", "caption"}, {"i", "em"}
# Dropped unparsed: word processors write the first five by the thousand and old pages never close
# them, and the parser would lose whatever follows the end of the last two.
IDLE = {"span", "font", "a", "u", "o:p", "body", "html"}
KNOWN = {*UNSEEN, *BLOCKS, *BOLD, *ITALIC, *IDLE, "thead", "tbody", "tfoot", "colgroup", "col"}
KNOWN |= {"br", "wbr", "img", "input", "meta", "link", "base", "area", "source", "embed", "option"}
TAG = re.compile(r'<(?![!?])(?:(/?)([a-zA-Z][\w:-]*+)((?:[^<>"]|"[^"]*+")*+|[^<>]*+)>)?')
SITE_FURNITURE = {"navigation", "contentinfo", "search", "footer", "sidebar", "side-bar"}
FURNITURE_CLASSES = {"footer", "site-footer", "breadcrumb", "breadcrumbs"}
STYLE_SHEET = re.compile(r"<style\b[^<>]*+>([^<]*+)", re.IGNORECASE)
CLASS_RULE = re.compile(r"(?:span|p)?\.([\w-]+)")
CLASSES = re.compile(r"""\bclass=["']?([\w -]*)""")
CSS_EMPHASIS = {
    "b": re.compile(r"font-weight: ?(?:bold|[6-9]00)"),
    "i": re.compile(r"font-style: ?(?:italic|oblique)"),
}
# A tab between words, not one that indents the page's source; and what holds its place
TYPED_TAB, TAB = re.compile(r"(?<=\S)\t(?!\s)"), "\ue009"
WIDEST_SPAN = 20
LONGEST_DEFINITION = 200  # characters, of a stat in a definition list
LONGEST_ATTRIBUTES = 2_000  # characters; the parser's time grows with the square of their number
MOST_TAGS_IN_TEXT = 10_000
MOST_TAGS_IN_PAGE = 50_000  # a thousand spells take about half as many


def read_html(source: Source, classes: Mapping[str, str] | None = None) -> Document:
    """Without the site's navigation and footer. `classes` are from style sheets outside it."""
    own = emphasis_in("".join(STYLE_SHEET.findall(source.text)))
    try:
        page = _parsed(source.text, MOST_TAGS_IN_PAGE, ChainMap(own, dict(classes or {})))
    except TooDeepError as problem:
        raise too_deep(Places(source).span_at(problem.line)) from problem
    except BadRecordError as problem:
        hint = "split it into chapters, or copy its text into a .txt file"
        raise too_large(f"this page cannot be read: {problem}", Span(source.name), hint) from None
    furniture = tuple(_take_furniture(page))
    return Document(source, _Reader().lines_in(page), is_legible=False, furniture=furniture)


def html_lines(html: str) -> list[Line]:
    """Raises BadRecordError past the limits on depth and tags."""
    return _Reader().lines_in(_parsed(html, MOST_TAGS_IN_TEXT, {}))


def emphasis_in(css: str) -> dict[str, str]:
    """The tags, "b" and "i", that each class stands for: exports and e-books use nothing else."""
    rules = (rule.rpartition("{") for rule in css.split("}"))
    named = (
        (x, tags) for names, _, body in rules if (tags := _emphasis(body)) for x in names.split(",")
    )
    return {found[1]: tags for name, tags in named if (found := CLASS_RULE.fullmatch(name.strip()))}


def _emphasis(css: str) -> str:
    return "".join(tag for tag, pattern in CSS_EMPHASIS.items() if pattern.search(css))


def _parsed(html: str, most_tags: int, classes: Mapping[str, str]) -> Element:
    closed = {name.lower() for name in re.findall(r"</([\w:-]++)", html)}
    count = 0
    spans: list[str] = []  # the emphasis of those that are open

    def emphasis(attributes: str) -> str:
        named = CLASSES.search(attributes) if classes else None
        tags = _emphasis(attributes) + "".join(
            classes.get(x, "") for x in (named[1].split() if named else ())
        )
        return "".join(f"<{each}>" for each in "bi" if each in tags)

    def mended(tag: re.Match[str]) -> str:
        """The brackets of "HD < 4" and "speak <name>" are text."""
        nonlocal count
        name, breaks = (tag[2] or "").lower(), "\n" * tag[0].count("\n")
        if not (name in KNOWN or name in closed or tag[0].endswith("/>")):
            return f"&lt;{tag[0][1:]}"
        own = ""
        if name == "span" and tag[1]:
            own = spans.pop().replace("<", "</") if spans else ""
        elif name in ("span", "p") and not tag[1] and not tag[0].endswith("/>"):
            own = emphasis(tag[3])
            spans.extend([own] * (name == "span"))
        if name in IDLE and not own:
            return breaks and f"<!--{breaks}-->"
        if (count := count + (not tag[1])) > most_tags:
            raise BadRecordError(f"it has more than {most_tags:,} HTML tags")
        if name in IDLE:
            return own + (breaks and f"<!--{breaks}-->")
        return (tag[0] if len(tag[3]) < LONGEST_ATTRIBUTES else f"<{tag[1]}{name}{breaks}>") + own

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    written = TAG.sub(mended, raised(html.replace("\0", ""))).encode(errors="ignore")
    root = etree.fromstring(b"<html>" + written, parser)
    deepest: Any = root.xpath("/*" * (limits.NESTING + 3))  # with <html> and <body>
    if deepest:
        raise TooDeepError(deepest[0].sourceline)
    return root


class _Reader:
    """Gathers words into `runs`, until a block's edge or a break makes a line of them."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.runs: list[Run] = []
        self.next = Line(1, (), gap=True, fresh=True)  # all that is known of the line to come
        self.number = 1
        self.is_card_new = (
            False  # then its first line stands outside it, and so ends the one before
        )

    def lines_in(self, element: Element, style: Run = Run("")) -> list[Line]:  # noqa: B008
        self.read(element, style)
        self.end_line()
        return self.lines

    def read(self, element: Any, style: Run) -> None:
        tag = element.tag
        self.number = max(self.number, element.sourceline or 1)
        if tag in UNSEEN or not isinstance(tag, str):
            return
        if tag in BOLD or tag in ITALIC:
            style = Run("", style.bold or tag in BOLD, style.italic or tag in ITALIC)
        if tag == "br" and self.next.heading:
            self.add(" ", style)
        elif tag == "br":
            self.end_line(gap=not plain(tuple(self.runs) or (style,)).strip())
        elif tag in BLOCKS:
            self.end_line()
            self.read_block(element, style)
        else:
            self.read_inside(element, style)

    def read_block(self, element: Any, style: Run) -> None:
        tag, indent, heading = element.tag, self.next.indent, self.next.heading
        rows = _take_rows(element) if tag == "table" and not _places_columns(element) else []
        if tag in HEADINGS:
            self.next.heading = int(tag[1])
        elif tag == "li":
            self.next.marker = element.get("marker", "-")
        elif (
            tag in ("ul", "ol") and next(element.iterancestors("li", "ul", "ol"), None) is not None
        ):
            self.next.indent += 4
        elif tag == "dt":
            _take_definitions(element)
        # What follows a card is no part of the spell on it, as with a sidebar.
        is_card = tag in CARDS and next(element.iterdescendants("div", *HEADINGS), None) is not None
        self.next.quote += is_card
        self.is_card_new |= is_card
        if tag == "ol":
            for number, item in enumerate(element.findall("li"), _number(element, "start", 999)):
                item.set("marker", f"{number}.")
        if tag == "pre":
            self.add_preformatted("".join(element.itertext()))
        else:
            self.read_inside(element, style)
        self.end_line()
        self.lines += table_lines(rows, self.next.quote)
        self.next.quote -= is_card
        self.next.indent, self.next.heading = indent, heading
        self.next.marker = "" if tag == "li" else self.next.marker

    def read_inside(self, element: Element, style: Run) -> None:
        self.add(element.text, style)
        for child in element:
            self.read(child, style)
            self.add(child.tail, style)

    def add(self, text: str | None, style: Run) -> None:
        if not text or (text.isspace() and not self.runs):
            return
        if not self.runs:
            self.next.number = self.number
        elif self.runs[-1].text[-1:] in (".", ":", "!", "?") and text[0].isalnum():
            last = self.runs[-1]  # "<b>Mishap.</b>You fall"
            text = f" {text}" if (last.bold, last.italic) > (style.bold, style.italic) else text
        text = TYPED_TAB.sub(TAB, text).replace("\xad", "").translate(CHARACTERS)
        self.runs.append(Run(text, style.bold, style.italic))

    def add_preformatted(self, text: str) -> None:
        from m6spell.convert.readers.text.lines import plain_lines  # which imports this module

        lines = plain_lines(text)
        self.lines += [
            replace(line, number=self.number + line.number - 1, quote=self.next.quote)
            for line in lines
        ]

    def end_line(self, *, gap: bool = True) -> None:
        runs = squeezed(self.runs)
        if (
            runs := stripped(substituted(runs, re.compile(TAB), "\t"))
            if TAB in plain(runs)
            else runs
        ):
            line = replace(self.next, runs=runs)
            if not (line.marker or line.heading) and (
                item := LIST_ITEM.match(line.plain.replace("\t", " "))
            ):
                line = replace(line, runs=cut(runs, item.end()), marker=item[0].strip())
            line.quote -= self.is_card_new and bool(self.next.marker)
            self.is_card_new = False
            self.lines.append(line)
            self.next.marker = ""
        self.runs, self.next.gap = [], gap


def _take_rows(table: Element) -> list[tuple[int, list[Runs]]]:
    """Empties the cells, so that the table is left with its caption and any stray words."""
    found = _rows(table)
    rows = list(zip((row[0].sourceline or 1 for row in found), _grid(found), strict=True))
    title = []
    if rows[1:] and len(found[0]) == 1 < len(rows[1][1]):
        number, (words, *_) = rows.pop(0)
        title = [(number, [_in_bold(words, True)])]
    return title + with_header(rows)


def with_header(rows: list[tuple[int, list[Runs]]]) -> list[tuple[int, list[Runs]]]:
    """The first row, out of its bold; or a blank one, where the labels run down the side."""
    number, header = rows[0]
    is_sideways = rows[1:] and all(_is_bold(row[0]) for _, row in rows)
    if is_sideways and not all(map(_is_bold, header)):
        return [(number, [()] * len(header)), *rows]
    header = [_in_bold(cell, False) if _is_bold(cell) else cell for cell in header]
    return [(number, header), *rows[1:]]


def _grid(rows: list[list[Any]]) -> Iterator[list[Runs]]:
    """A cell that spans several places leaves the others empty, so that columns stay true."""
    covered: set[tuple[int, int]] = set()
    for down, row in enumerate(rows):
        cells: list[Runs] = []
        for cell in row:
            while (down, len(cells)) in covered:
                cells.append(())
            across, most = len(cells), max(1, WIDEST_SPAN - len(cells))
            width, height = _number(cell, "colspan", most), _number(cell, "rowspan", most)
            covered.update(product(range(down + 1, down + height), range(across, across + width)))
            cells += [joined((line.marked for line in _Reader().lines_in(cell)), " ")]
            cells += [()] * (width - 1)
            cell.clear(keep_tail=True)
        yield cells + [()] * ((down, len(cells)) in covered)


def _take_definitions(term: Any) -> None:
    """A term with short definitions becomes one labelled line, as a stat block's are."""
    values = list(takewhile(lambda each: each.tag == "dd", term.itersiblings()))
    label, *words = (" ".join("".join(each.itertext()).split()) for each in (term, *values))
    if words and max(map(len, (label, *words))) <= LONGEST_DEFINITION:
        for each in (term, *values):
            each.clear(keep_tail=True)
        bold = etree.SubElement(term, "b")
        bold.text, bold.tail = f"{label.rstrip(':')}:", f" {', '.join(words)}"


def _take_furniture(page: Element) -> Iterator[Line]:
    """A page has one footer. Where there are several, each belongs to a spell's card."""
    tags = list(page.iter("*"))
    kinds = [FURNITURE_CLASSES & {tag.tag, *tag.get("class", "").split()} for tag in tags]
    counts = Counter(kind for each in kinds for kind in each)
    for tag, each in zip(tags, kinds, strict=True):
        is_lone = any(counts[kind] == 1 for kind in each) and not list(tag.iterancestors("article"))
        if is_lone or SITE_FURNITURE & {tag.get("id"), tag.get("role")}:
            tag.tag = "nav"
    parts: list[Any] = list(page.iter("nav", "button", "select", "noscript"))
    for part in parts:
        if words := squeezed([Run(" ".join(part.itertext()))]):
            yield Line(part.sourceline or 1, words)
        part.clear(keep_tail=True)


def _rows(table: Element) -> list[list[Any]]:
    return list(filter(None, (list(row.iter("td", "th")) for row in table.iter("tr"))))


def _places_columns(table: Element) -> bool:
    """Older pages place their columns with tables."""
    holds_blocks = next(table.iterdescendants("table", *HEADINGS), None) is not None
    return holds_blocks or all(len(row) == 1 for row in _rows(table))


def _number(tag: Element, attribute: str, most: int) -> int:
    written = tag.get(attribute, "")
    return min(int(written), most) if re.fullmatch("[1-9][0-9]{0,3}", written) else 1


def _is_bold(cell: Runs) -> bool:
    return bool(cell) and all(run.bold or run.text.isspace() for run in cell)


def _in_bold(runs: Runs, bold: bool) -> Runs:
    return squeezed(replace(run, bold=bold) for run in runs)
