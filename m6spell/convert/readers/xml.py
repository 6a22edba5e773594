"""XML: each element becomes a record of its attributes and children, or just its text."""

import re
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, tostring
from xml.parsers.expat import ErrorString

from defusedxml.common import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from m6spell.convert.readers.record import MOST_SLIPS, Places, Record, record_at, slips, too_deep
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome, error

# Children that make an element's content a piece of HTML, not a record.
MARKUP = {"p", "br", "b", "i", "em", "strong", "ul", "ol", "li", "table", "tr", "td", "th"}
INLINE = {"s", "strike", "del", "sup", "sub", "span", "math"}  # only among words
VALUE_TYPES = {"string", "number", "formattedtext"}  # as in <level type="number">
SPELL_START = re.compile(r"<spell[\s>]", re.IGNORECASE)
SPELL_END = re.compile(r"</spell\s*+>", re.IGNORECASE)
HINT = "each tag needs its closing tag; in text, write &amp; for & and &lt; for <"


class _Builder(TreeBuilder):
    """Keeps each element's line, drops namespaces, and refuses to go too deep."""

    def __init__(self, places: Places, lines_before: int) -> None:
        super().__init__()
        self.places, self.lines_before, self.depth = places, lines_before, 0
        self.lines: dict[Element, int] = {}
        self.parser: Any = DefusedXMLParser(target=self)

    def line(self) -> int:
        return self.lines_before + int(self.parser.parser.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        own = {name: value for name, value in attributes.items() if "}" not in name}
        if own.get("type") in VALUE_TYPES:
            del own["type"]
        element = super().start(tag.rpartition("}")[2], own)
        self.lines[element] = self.line()
        self.depth += 1
        if self.depth > limits.NESTING:
            raise too_deep(self.places.span_at(self.line()))
        return element

    def end(self, tag: str) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])

    def value(self, element: Element) -> Any:
        children, text = list(element), element.text or ""
        tags = {child.tag for child in children}
        has_words = text.strip() or any((child.tail or "").strip() for child in children)
        if children and (tags <= (MARKUP | INLINE if has_words else MARKUP) or "p" in tags):
            text = escape(text) + "".join(tostring(child, "unicode") for child in children)
            children = []
        for child in children:  # what stood between two figures still parts them
            is_fused = text[-1:].isdigit() and (child.tail or "")[:1].isdigit()
            text += " " * is_fused + (child.tail or "")
        if not children and not element.attrib:
            return text
        record = record_at(self.lines[element], element.attrib)
        by_tag: dict[str, list[Any]] = {}
        for child in children:
            by_tag.setdefault(child.tag, []).append(self.value(child))
        record.update({tag: each if each[1:] else each[0] for tag, each in by_tag.items()})
        if text.strip():
            record.setdefault("text", text)
        return record


def parse_xml(places: Places) -> Outcome[list[Any]]:
    text = places.text
    whole = _attempt(places, len(text) - len(text.lstrip()), len(text))
    if isinstance(whole, Record):
        return Outcome([whole])
    # Read each <spell> alone, so that the slip costs only its own.
    starts = [match.start() for match in SPELL_START.finditer(text)]
    values: list[Any] = []
    problems = {whole.span and whole.span.line: whole}
    for start, limit in zip(starts, [*starts[1:], len(text)], strict=False):
        end = SPELL_END.search(text, start, limit)
        piece = _attempt(places, start, end.end() if end else limit)
        if isinstance(piece, Record):
            values.append(piece)
        else:
            problems.setdefault(piece.span and piece.span.line, piece)
            if len(problems) >= MOST_SLIPS:
                break
    return Outcome(values, slips(problems.values()))


def _attempt(places: Places, start: int, end: int) -> Record | Diagnostic:
    builder = _Builder(places, places.line(start) - 1)
    try:
        builder.parser.feed(places.text[start:end])
        root = builder.parser.close()
    except ParseError as slip:
        line, column = slip.position
        span = places.span_at(builder.lines_before + line, column + 1)
        return error("bad-xml", f"this is not valid XML: {ErrorString(slip.code)}", span, HINT)
    except DefusedXmlException as refusal:
        message = "this XML defines entities, which can expand without end"
        hint = "delete its <!DOCTYPE …> and write the words in their places"
        span = places.span_at(builder.line())
        raise M6SpellError(error("bad-xml", message, span, hint)) from refusal
    return record_at(0, {root.tag: builder.value(root)})
