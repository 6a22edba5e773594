"""What a page's style sheets declare of each tag, and the look that results."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from time import process_time
from typing import Any

import tinycss2
from tinycss2.color3 import parse_color

from m6spell.convert.readers.composing import Look, points
from m6spell.convert.readers.html.tree import Tag
from m6spell.convert.readers.record import BadRecordError

Declaration = tuple[bool, str, str]  # whether it is important, its property and its value

WANTED = re.compile(
    r"display|visibility|content|color|vertical-align|text-align|text-decoration(?:-line)?"
    r"|font(?:-(?:weight|style|size|family|variant(?:-caps)?))?|margin(?:-top|-bottom)?"
    r"|list-style(?:-type)?|mso-hide"
)
ANY_SCREEN = re.compile(r"(?:.*,)?\s*(?:only +)?(?:screen|all|)\s*(?:,.*)?")
# Selectors whose cost grows with a power of the page's size
COSTLY = re.compile(r"~(?!=)|:has\(|-of-type|(?:[^\s>+]++ (?![>+]).*?){4}")
SECONDS = 5  # of processor time, for one page
MOST_CHARACTERS = 3_000_000  # of one page's sheets
USUAL = Look(size=12)
BROWSERS: dict[str, dict[str, str]] = {
    **{tag: {"font-weight": "bold"} for tag in ("b", "strong", "caption")},
    **{tag: {"font-style": "italic"} for tag in ("i", "em")},
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike")},
    **{
        f"h{depth}": {"font-size": f"{size}em", "margin-top": "1em", "margin-bottom": "1em"}
        for depth, size in enumerate((2, 1.5, 1.17, 1, 0.83, 0.67), 1)
    },
    "p": {"margin-top": "1em", "margin-bottom": "1em"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "small": {"font-size": "smaller"},
    "big": {"font-size": "larger"},
    "center": {"text-align": "center"},
}
OLD_ATTRIBUTES = {"face": "font-family", "color": "color", "align": "text-align"}
SIZES = {"x-small": "7.5pt", "small": "10pt", "medium": "12pt", "large": "13.5pt"}
SIZES |= {"x-large": "18pt", "xx-large": "24pt", "xxx-large": "36pt"}
RELATIVE_SIZES = {"smaller": "83%", "larger": "120%"}
# The classes of words for screen readers alone. Their sheets are seldom saved with a page.
UNSEEN = re.compile(r"(?<!\S)(?:sr-only|screen-reader-(?:only|text)|visually-?hidden)(?!\S)")
FONT = re.compile(r"(.*?)([\d.]+(?:pt|px|r?em|%))(?: ?/ ?\S+)? (.+)")  # "bold 12pt/1.2 Georgia"


def apply_styles(page: Tag, linked: Sequence[str] = (), deadline: float = 0) -> None:
    """Fills in each tag's `style`. `linked` are sheets from outside the page."""
    own = (x.text or "" for x in page.iter("style") if is_for_screens(x.get("media", "")))
    found = _matched(page, (*linked, *own), deadline or process_time() + SECONDS)
    for tag in page.tags():
        declared = [*found.get(tag, ()), *_declarations(tag.get("style", ""))]
        style = BROWSERS.get(tag.tag, {})
        if tag.attrib or declared:
            ranked = sorted(declared, key=lambda each: each[0])
            style = style | _of_attributes(tag) | {name: value for _, name, value in ranked}
        tag.style = style


def is_for_screens(media: str) -> bool:
    return bool(ANY_SCREEN.fullmatch(media[:200].lower()))


def look_of(tag: Tag, outer: Look) -> Look:
    if tag.tag == "del":
        outer = outer._replace(deleted=True)
    return _look(outer, tuple(tag.style.items())) if tag.style else outer


@lru_cache(maxsize=4096)
def _look(outer: Look, declared: tuple[tuple[str, str], ...]) -> Look:
    style, changes = dict(declared), dict[str, Any]()
    said = style.get("font-size", "")
    size = points((SIZES | RELATIVE_SIZES).get(said, said), outer.size) or outer.size
    for name, value in declared:
        if value not in ("inherit", "unset"):
            changes |= _setting(name, value, size)
    return outer._replace(size=min(size, 1000), **changes)


def _setting(name: str, value: str, size: float) -> Mapping[str, Any]:
    match name:
        case "font-weight":
            return {"bold": bool(re.fullmatch("bold(?:er)?|[6-9]00", value))}
        case "font-style":
            return {"italic": value.startswith(("italic", "oblique"))}
        case "font-family":
            return {"face": value.partition(",")[0].strip("'\" ")}
        case "font-variant" | "font-variant-caps":
            return {"small_caps": "small-caps" in value}
        case "color" if isinstance(colour := parse_color(value), tuple):
            return {
                "colour": "".join(f"{max(0, min(255, round(x * 255))):02x}" for x in colour[:3])
            }
        case "text-decoration" | "text-decoration-line" if "line-through" in value:
            return {"struck": True}
        case "visibility":
            return {"hidden": value in ("hidden", "collapse")}
        case "vertical-align" if value in ("super", "sub"):
            return {"script": 1 if value == "super" else -1}
        case "vertical-align" if abs(shift := points(value, size) or 0) > size / 5:
            return {"script": 1 if shift > 0 else -1}
        case "text-align":
            return {"centred": value == "center"}
    return {}


def _of_attributes(tag: Tag) -> dict[str, str]:
    style = {OLD_ATTRIBUTES[name]: value for name, value in tag.items() if name in OLD_ATTRIBUTES}
    if tag.tag == "table":  # its `align` places it, not its text
        style.pop("text-align", None)
    if tag.tag == "font" and (size := re.fullmatch(r"([+-]?)\d", tag.get("size", ""))):
        step = int(size[0]) + 3 * bool(size[1])
        style["font-size"] = list(SIZES)[max(1, min(step, len(SIZES))) - 1]
    if tag.get("hidden") not in (None, "until-found") or UNSEEN.search(tag.get("class", "")):
        style["display"] = "none"
    return style


def _matched(page: Tag, sheets: tuple[str, ...], deadline: float) -> dict[Any, list[Declaration]]:
    """What the sheets declare of each tag, the weightiest last."""
    if not any(sheets):
        return {}
    from cssselect2 import ElementWrapper

    matcher, found = _matcher(sheets), dict[Any, list[Declaration]]()
    for each in ElementWrapper.from_html_root(page).iter_subtree():
        for _, _, part, declared in matcher.match(each):
            found.setdefault(each.etree_element, []).extend(
                (weight, part or name, value)
                for weight, name, value in declared
                if not part or name == "content"  # it stands under "before" or "after"
            )
        if process_time() > deadline:
            raise BadRecordError("its style sheets take too long to apply")
    return found


@lru_cache(maxsize=4)  # an e-book's pages share theirs
def _matcher(sheets: tuple[str, ...]) -> Any:
    from cssselect2 import Matcher, SelectorError, compile_selector_list

    if sum(map(len, sheets)) > MOST_CHARACTERS:
        raise BadRecordError(f"its style sheets have over {MOST_CHARACTERS:,} characters")
    matcher = Matcher()
    for rule in (x for sheet in sheets for x in _rules(tinycss2.parse_stylesheet(sheet, True))):
        try:
            declared = _declarations(tinycss2.serialize(rule.content))
            written = (
                tinycss2.serialize(rule.prelude).replace("epub|", r"epub\:") if declared else ""
            )
            simple = [x for x in written.split(",") if x and len(x) < 200]
            simple = [x for x in simple if not COSTLY.search(" ".join(x.split()))]
            for selector in compile_selector_list(",".join(simple)) if simple else ():
                matcher.add_selector(selector, declared)
        except (SelectorError, RecursionError, SyntaxError):
            continue  # as a browser does
    return matcher


def _rules(nodes: Iterable[Any], depth: int = 0) -> Iterator[Any]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.content and depth < 5:
            media = "".join(str(getattr(each, "value", "?")) for each in node.prelude)
            kind = node.lower_at_keyword
            if kind == "layer" or (kind == "media" and is_for_screens(media)):
                yield from _rules(tinycss2.parse_rule_list(node.content, True), depth + 1)


@lru_cache(maxsize=4096)
def _declarations(written: str) -> tuple[Declaration, ...]:
    found: list[Declaration] = []
    is_sane = written and sum(map(written.count, "([{")) < 100
    for each in tinycss2.parse_blocks_contents(written, True, True) if is_sane else ():
        if each.type == "declaration" and WANTED.fullmatch(each.lower_name):
            value = tinycss2.serialize(each.value).strip()[:200]
            found += ((each.important, *pair) for pair in _in_full(each.lower_name, value))
    return tuple(found)


def _in_full(name: str, value: str) -> Iterable[tuple[str, str]]:
    """A shorthand sets several properties."""
    words = value.lower().split()
    if name == "margin" and words:
        return ("margin-top", words[0]), ("margin-bottom", words[2 if words[2:] else 0])
    if name == "font" and (font := FONT.fullmatch(value)):
        before = font[1].lower()
        return {
            "font-weight": "bold" if re.search("bold|[6-9]00", before) else "normal",
            "font-style": "italic" if "italic" in before else "normal",
            "font-variant": before,
            "font-size": font[2],
            "font-family": font[3],
        }.items()
    if name == "mso-hide":  # Word's hidden text
        return [("display", "none")] * (words == ["all"])
    name = "list-style-type" if name == "list-style" else name
    return [(name, value if name in ("font-family", "content") else value.lower())]
