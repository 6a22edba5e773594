"""HTML's tags as a tree, with the ends that pages leave out."""

import re
from collections.abc import Collection, Mapping
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

from m6spell.convert.readers.entities import bounded
from m6spell.convert.readers.record import BadRecordError, TooDeepError
from m6spell.model import limits

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
CELLS = {"td", "th"}
ROW_GROUPS = {"thead", "tbody", "tfoot"}
TABLE_PARTS = {"table", "caption", "tr", *ROW_GROUPS, *CELLS}
BLOCKS = set(
    "p div section article main header footer aside blockquote center details summary figure nav"
    " figcaption address hr pre ul ol li dl dt dd form fieldset legend hgroup menu dialog".split()
).union(HEADINGS, TABLE_PARTS)
EMPTY = set("br hr wbr img input meta link base area source embed col param track".split())
# Word processors write these by the thousand, and old pages never close them.
IDLE = {"span", "font", "a", "u", "o:p"}
INLINE = IDLE | set(
    "b strong i em s strike del ins sup sub small big code tt kbd samp var cite dfn abbr acronym"
    " mark q time data label nobr bdi bdo ruby rb picture object output colgroup".split()
)
OUTERMOST = {"html", "head", "body"}
# Only if they are closed are others tags: the brackets of "speak <name>" are text.
KNOWN = {*BLOCKS, *EMPTY, *IDLE, *OUTERMOST, "b", "strong", "i", "em", "option", "script", "style"}
TOKEN = re.compile(
    r"<!--(?s:.*?)(?:-->|\Z)|<!\[CDATA\[|<[!?][^<>]*+>"
    r'|<(?:(/?)([a-zA-Z][\w:-]*+)((?:[^<>"]|"[^"]*+")*+|[^<>]*+)>)?'
)
SCOPE = {"table", "caption", "button", "template", *CELLS}  # no end tag reaches out of these
# A tag ends the nearest of the first set that is open, unless one of the second is nearer.
ENDS: dict[str, tuple[set[str], set[str]]] = {
    "li": ({"li"}, {"ul", "ol", *SCOPE}),
    "option": ({"option"}, {"select"}),
    "tr": ({"tr", "caption", "colgroup"}, {"table"}),
    "a": ({"a"}, BLOCKS),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl", *SCOPE})),
    **dict.fromkeys(CELLS, (CELLS, {"table"})),
    **dict.fromkeys(ROW_GROUPS, (ROW_GROUPS, {"table"})),
    **dict.fromkeys(HEADINGS, (HEADINGS, BLOCKS)),
}
IDLE_FOR_EACH_TAG = 5
DEEPEST_INLINE = 60  # past this depth an inline tag takes the place of the last, as if that ended
LONGEST_ATTRIBUTES = 2_000  # characters, apart from a picture's data
PICTURE_DATA = re.compile(r"\bdata:[^\"'\s)]{100,}+")


class Tag(Element):
    line = 1
    depth = 0
    parent: "Tag | None" = None
    style: Mapping[str, str] = {}  # what style sheets and its own attribute declare
    note: "Tag | None" = None  # the footnote that it calls

    def children(self) -> list["Tag"]:
        return [each for each in self if isinstance(each, Tag)]

    def tags(self, name: str | None = None) -> list["Tag"]:
        """Itself, and all inside it."""
        return [each for each in self.iter(name) if isinstance(each, Tag)]

    def within(self, names: Collection[str]) -> "Tag | None":
        outer = self.parent
        while outer is not None and outer.tag not in names:
            outer = outer.parent
        return outer

    def words(self) -> str:
        return " ".join("".join(self.itertext()).split())

    def number(self, attribute: str, usual: int) -> int:
        written = self.get(attribute, "").strip()
        return int(written) if re.fullmatch("-?[0-9]{1,9}", written) else usual

    def empty(self) -> None:
        self.text, self[:] = None, []


def parsed(html: str, most_tags: int) -> Tag:
    """Raises BadRecordError past the limits on depth and tags."""
    closed = {name.lower() for name in re.findall(r"</([\w:-]++)", html)}
    cost = 0

    def mended(token: re.Match[str]) -> str:
        """The parser gets only well-formed tags, which it reads in linear time."""
        nonlocal cost
        name, breaks = (token[2] or "").lower(), "\n" * token[0].count("\n")
        cost += 1 if token[1] or name in IDLE or not name else IDLE_FOR_EACH_TAG + 1
        if cost > (IDLE_FOR_EACH_TAG + 2) * most_tags * (1 if name else 2):
            raise BadRecordError(f"it has more than {most_tags:,} HTML tags")
        if token[0][1:2] in ("!", "?"):
            return breaks and f"<!--{breaks}-->"
        if not (name in KNOWN or name in closed or token[0].endswith("/>")):
            return f"&lt;{token[0][1:].replace('<', '&lt;')}"
        is_sound = len(token[3]) < LONGEST_ATTRIBUTES and not token[3].count('"') % 2
        return token[0] if is_sound else f"<{token[1]}{name}{breaks}>"

    builder = _Builder()
    builder.feed(TOKEN.sub(mended, PICTURE_DATA.sub("", bounded(html).replace("\0", ""))))
    builder.close()
    builder.flush()
    return builder.open[0]


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Tag("html")]
        self.text: list[str] = []
        self.push("body", {})

    def handle_data(self, data: str) -> None:
        self.text.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.flush()
        about = {name: value or "" for name, value in reversed(attrs)}
        if tag in OUTERMOST:
            self.open[tag != "html"].attrib.update(about)
            return
        if tag in BLOCKS:
            self.end({"p"}, SCOPE)
        if tag in ENDS:
            self.end(*ENDS[tag])
        if tag in CELLS and self.open[-1].tag in ("table", *ROW_GROUPS):
            self.push("tr", {})
        if len(self.open) > DEEPEST_INLINE and tag in INLINE and self.open[-1].tag in (tag, *IDLE):
            del self.open[-1:]
        self.push(_unprefixed(tag), about)
        if tag in EMPTY:
            self.open.pop()

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in EMPTY:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.flush()
        if tag == "br":
            self.handle_starttag(tag, [])
        elif tag in INLINE:
            self.end_inline(tag)
        elif tag not in OUTERMOST:
            names = HEADINGS if tag in HEADINGS else {_unprefixed(tag)}
            if not self.end(names, {"table"} if tag in TABLE_PARTS else SCOPE) and tag == "p":
                self.handle_startendtag(tag, [])

    def end(self, names: Collection[str], bounds: Collection[str]) -> bool:
        place = self.place(names, bounds)
        if place:
            struck = [each for each in self.open[place + 1 :] if each.tag in ("s", "strike")]
            is_paragraph = self.open[place].tag == "p"
            del self.open[place:]
            if struck and is_paragraph:  # as in a browser, it goes on until its own end
                self.push(struck[0].tag, {})
        return bool(place)

    def end_inline(self, name: str) -> None:
        """What was opened inside it stays open, as in "<b><i>so</b> on</i>"."""
        if place := self.place({name}, SCOPE):
            inside = self.open[place + 1 :]
            if any(each.tag in BLOCKS for each in inside):
                del self.open[place]
                return
            del self.open[place:]
            for each in inside if name not in IDLE else ():
                self.push(each.tag, each.attrib)

    def place(self, names: Collection[str], bounds: Collection[str]) -> int:
        for place in range(len(self.open) - 1, 1, -1):
            if self.open[place].tag in names:
                return place
            if self.open[place].tag in bounds:
                break
        return 0

    def push(self, name: str, about: dict[str, str]) -> None:
        tag = Tag(name, about)
        tag.line, tag.parent = self.getpos()[0], self.open[-1]
        tag.depth = tag.parent.depth + 1
        if tag.depth > limits.NESTING + 1:
            raise TooDeepError(tag.line)
        tag.parent.append(tag)
        self.open.append(tag)

    def flush(self) -> None:
        if self.text:
            text, outer = "".join(self.text), self.open[-1]
            self.text.clear()
            if len(outer):
                outer[-1].tail = (outer[-1].tail or "") + text
            else:
                outer.text = (outer.text or "") + text


def _unprefixed(tag: str) -> str:
    """E-books may write MathML's tags so."""
    return tag.removeprefix("mml:").removeprefix("m:")
