"""How OpenDocument sets text and counts lists, in documents and in workbooks."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from m6spell.convert.readers.composing import points
from m6spell.convert.readers.numbering import BULLET, Level
from m6spell.convert.readers.office.archive import attributes
from m6spell.convert.readers.office.flow import Changes

HEADING_STYLE = re.compile(r"Heading_20_([1-9])|Title")
POSITIONS = {"super": 33, "sub": -33}  # in per cent of the type's height
LEAST_RAISE = 8


def faces_in(root: Element) -> dict[str, str]:
    declared = map(attributes, root.iterfind("font-face-decls/font-face"))
    return {x.get("name", ""): x.get("font-family", "").strip("'\"") for x in declared}


def changes_in(style: Element, faces: Mapping[str, str]) -> Changes:
    stated = attributes(style.find("paragraph-properties"))
    stated |= attributes(style.find("text-properties"))
    stated |= attributes(style.find("graphic-properties"))
    changes: Changes = {}
    for name, said in stated.items():
        changes |= _setting(name, said, faces)
    if named := HEADING_STYLE.fullmatch(attributes(style).get("name", "")):
        changes["heading"] = int(named[1] or 1)
    if (listing := attributes(style).get("list-style-name")) is not None:
        changes["listing"] = listing
    return changes


def _setting(name: str, said: str, faces: Mapping[str, str]) -> Changes:
    match name:
        case "display":
            return {"hidden": said == "none"}
        case "font-weight":
            return {"bold": said in ("bold", "600", "700", "800", "900")}
        case "font-style":
            return {"italic": said != "normal"}
        case "text-line-through-style":
            return {"struck": said != "none"}
        case "text-position":
            first = said.partition(" ")[0]
            shift = POSITIONS.get(first) or points(first, 100) or 0
            return {"script": (shift >= LEAST_RAISE) - (shift <= -LEAST_RAISE)}
        case "font-size" if size := points(said, 1):
            return {"scale" if said.endswith("%") else "size": size}
        case "font-name" | "font-family":
            return {"face": faces.get(said) or said.strip("'\"")}
        case "color":
            return {"colour": said.removeprefix("#")}
        case "background-color" | "fill-color" if said not in ("transparent", "#ffffff"):
            return {"shaded": True}
        case "font-variant":
            return {"small_caps": said == "small-caps"}
        case "text-align":
            return {"centred": said == "center"}
        case "margin-top" | "margin-bottom":
            return {"above" if name == "margin-top" else "below": points(said, 0) or 0}
    return {}


def levels_in(style: Element) -> dict[int, Level]:
    """Of a list's style, or of the style that numbers headings."""
    levels = {}
    for each in style:
        about = attributes(each)
        if not 0 < (place := int(about.get("level", 0))) < 10:
            continue
        shown = range(max(1, place + 1 - int(about.get("display-levels", 1))), place + 1)
        counts = ".".join(f"%{at}" for at in shown)
        pattern = about.get("num-prefix", "") + counts + about.get("num-suffix", "")
        is_bullet = each.tag.endswith(("bullet", "image"))
        figure = BULLET if is_bullet else about.get("num-format", "").partition(",")[0]
        levels[place - 1] = Level(figure, pattern, int(about.get("start-value", 1)))
    return levels
