"""How Word sets text and counts lists."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

from m6spell.convert.readers.composing import points
from m6spell.convert.readers.numbering import BULLET, DEEPEST_LIST, Level, counted
from m6spell.convert.readers.office.archive import attributes
from m6spell.convert.readers.office.flow import Changes

SWITCHES = {"b": "bold", "i": "italic", "vanish": "hidden", "smallCaps": "small_caps"}
OFF = ("0", "false", "off")
PAPER = ("auto", "FFFFFF", "ffffff")
SCRIPTS = {"superscript": 1, "subscript": -1}
LEAST_RAISE = 3  # points; text is often moved by less, to line it up
NO_HEADING = 9  # as an outline level
FIGURES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
FIGURES |= {"decimalZero": "01", "ordinal": "1st", "ordinalText": "1st"}
FIGURES |= {"bullet": BULLET, "none": ""}


def value(parent: Element, path: str) -> str:
    return attributes(parent.find(path)).get("val", "")


def is_on(parent: Element, path: str) -> bool:
    return parent.find(path) is not None and value(parent, path) not in OFF


def changes_in(properties: Element | None, theme: Mapping[str, str]) -> Changes:
    """What a paragraph's or a run's properties set. `theme` has the faces that they may name."""
    changes: Changes = {}
    for setting in () if properties is None else (*properties, *properties.iterfind("numPr/*")):
        with suppress(ValueError):
            own = _setting(setting.tag, attributes(setting), theme)
            # These are two ways to say one thing, and programs write the unused one as off.
            changes |= {x: y for x, y in own.items() if y or not changes.get(x)}
    return changes


def _setting(tag: str, about: dict[str, str], theme: Mapping[str, str]) -> Changes:
    said = about.get("val", "")
    match tag:
        case _ if tag in SWITCHES:
            return {SWITCHES[tag]: said not in OFF}
        case "strike" | "dstrike":
            return {"struck": said not in OFF}
        case "vertAlign":
            return {"script": SCRIPTS.get(said, 0)}
        case "position" if abs(shift := _points(said, 2)) >= LEAST_RAISE:
            return {"script": 1 if shift > 0 else -1}
        case "sz":
            return {"size": _points(said, 2)}
        case "color":
            return {"colour": "" if said == "auto" else said}
        case "rFonts" if face := theme.get(about.get("asciiTheme", "")[:5]) or about.get("ascii"):
            return {"face": face}
        case "shd" | "highlight":
            return {
                "shaded": said not in ("clear", "nil", "none")
                or about.get("fill", "auto") not in PAPER
            }
        case "jc":
            return {"centred": said == "center"}
        case "spacing":
            sides = (("above", "before"), ("below", "after"))
            return {side: _points(about[name], 20) for side, name in sides if name in about}
        case "outlineLvl":
            return {"heading": int(said) + 1 if 0 <= int(said) < NO_HEADING else 0}
        case "numId":
            return {"listing": said}
        case "ilvl":
            return {"depth": max(0, min(int(said), DEEPEST_LIST - 1))}
    return {}


def _points(length: str, to_a_point: int) -> float:
    return points(length, 0) or int(length.partition(".")[0]) / to_a_point


class Lists:
    """Lists that share a definition also share its count, until one says to start again."""

    def __init__(self, numbering: Element) -> None:
        self.style_depths: dict[str, int] = {}  # of the paragraph styles that levels are tied to
        defined = {attributes(x).get("abstractNumId", ""): x for x in numbering.iter("abstractNum")}
        styled = {value(each, "styleLink"): name for name, each in defined.items()}
        levels = {name: self._levels(each) for name, each in defined.items()}
        self._lists: dict[str, tuple[str, dict[int, Level]]] = {}
        self._restarts: dict[str, set[int]] = defaultdict(set)
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        for each in numbering.iter("num"):
            listing, name = attributes(each).get("numId", ""), value(each, "abstractNumId")
            if name in defined and (link := value(defined[name], "numStyleLink")):
                name = styled.get(link, name)
            own = levels.get(name, {}) | self._levels(each)
            for override in each.iterfind("lvlOverride"):
                depth = int(attributes(override).get("ilvl", 0))
                if depth in own and (start := value(override, "startOverride")):
                    own[depth] = replace(own[depth], start=int(start))
                    self._restarts[listing].add(depth)
            self._lists[listing] = name, own

    def label(self, listing: str, depth: int) -> str:
        """Of the next item."""
        name, levels = self._lists.get(listing, ("", {}))
        if depth in self._restarts[listing]:
            self._restarts[listing].remove(depth)
            self._counts[name].pop(depth, None)
        return counted(self._counts[name], levels, depth)

    def _levels(self, holder: Element) -> dict[int, Level]:
        levels = {}
        for place, level in enumerate(holder.iter("lvl")):
            if not 0 <= (depth := int(attributes(level).get("ilvl", place))) < DEEPEST_LIST:
                continue
            self.style_depths[value(level, "pStyle")] = depth
            style = FIGURES.get(value(level, ".//numFmt"), "1")
            has_text = level.find("lvlText") is not None
            pattern = value(level, "lvlText") if has_text else f"%{depth + 1}." * bool(style)
            start = int(value(level, "start") or not has_text)  # Word counts from 0 unless told
            restarts = int(value(level, "lvlRestart") or DEEPEST_LIST)
            levels[depth] = Level(style, pattern, start, restarts)
        return levels
