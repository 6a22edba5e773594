"""What could be typed at a place. The text is read by lines alone, since it is half written."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from m6spell.language.fields import FIELDS, TERM_FIELDS
from m6spell.language.lines import TOP_HEADERS, Line, read_lines
from m6spell.language.recovery import HEADER_WORDS
from m6spell.language.terms import house_rulings
from m6spell.model.arts import FORMS, LADDER, TECHNIQUES
from m6spell.model.grimoire import Grimoire
from m6spell.model.source import Source
from m6spell.model.spell import MISHAPS, RESULT_FIELDS
from m6spell.rules.design import STEPS

# A mark that is still open at the cursor, and what may be left of one after it.
OPEN_MARK = re.compile(r"(?<!\\)(\{|\[\[)([^{}\[\]]*)$")
CLOSINGS = {"{": "}", "[[": "]]"}
# Fields whose values recur from spell to spell, so that the project's own are offered.
RECURRING = ("school", "time", "range", "area", "target", "duration", "attack", "source")
LISTS = ("magic", "classes", "tags")
MOST_VALUES = 30

Kind = Literal["keyword", "value", "effect", "link"]
Choices = Iterable[tuple[str, str]]  # each with a note


@dataclass(frozen=True, slots=True)
class Completion:
    label: str
    text: str
    kind: Kind
    note: str
    start: int  # the columns of what the text replaces, on the cursor's line
    end: int


def completions(text: str, line: int, column: int, grimoire: Grimoire) -> list[Completion]:
    """The likeliest first. The editor narrows them to what has been typed."""
    lines = list(read_lines(Source("", text)))
    if not 1 <= line <= len(lines) or (own := lines[line - 1]).kind == "comment":
        return []
    before, after = own.span.source_line[: column - 1], own.span.source_line[column - 1 :]
    column = len(before) + 1

    def offered(
        choices: Choices, kind: Kind, begun: str, ending: str = "", rest: str = ""
    ) -> list[Completion]:
        """`rest` matches what they also replace, after the cursor."""
        start = column - len(begun.lstrip())
        end = column + (found.end() if (found := re.match(rest, after)) else 0)
        return [
            Completion(label, label + ending, kind, note, start, end)
            for label, note in dict(choices).items()
            if label
        ]

    spell = _block_around(lines, line, TOP_HEADERS)
    if mark := OPEN_MARK.search(before):
        closing = CLOSINGS[mark[1]]
        rest = rf"[^{{}}\[\]]*{re.escape(closing)}"
        if mark[1] == "{":
            return offered(_effects(spell, own), "effect", mark[2], closing, rest)
        return offered(_names(lines, grimoire), "link", mark[2], closing, rest)
    if own.kind == "field" and ":" in before:
        parting = r"[\s,;(/+&-]" if own.key == "arts" else "[,;]" if own.key in LISTS else "^"
        begun = re.split(parting, before.partition(":")[2])[-1]
        gap = " " * before.endswith((":", ","))
        found = offered(_values(own.key, spell, grimoire), "value", begun, rest=r"\w*")
        return [Completion(x.label, gap + x.text, x.kind, x.note, x.start, x.end) for x in found]
    if result := re.fullmatch(r"(?i)\s*result\s+(\w*)", before):
        return offered(_plain((*MISHAPS, "+3")), "value", result[1], rest=r"\w*")
    if re.fullmatch(r"(?i)\s*guideline\s[^:\d]*", before):
        return offered(_plain(TECHNIQUES + FORMS), "value", before.rpartition(" ")[2], rest=r"\w*")
    if own.kind != "text" and re.fullmatch(r"\s*\w*", before):
        block = _block_around(lines, line, HEADER_WORDS)
        words = ((each, "") for each in _keywords(block))
        fields = offered(_plain(_fields(block, own)), "keyword", before, ": ", r"\w*(\s*: ?)?")
        return fields + offered(words, "keyword", before, " ", r"\w* ?")
    return []


def _block_around(lines: Sequence[Line], line: int, words: Sequence[str]) -> Sequence[Line]:
    """From the header at or above this line to the next, where these words are the headers."""
    starts = [at for at, each in enumerate(lines) if each.kind == "header" and each.key in words]
    first = max((at for at in starts if at < line), default=0)
    return lines[first : min((at for at in starts if at >= line), default=len(lines))]


def _plain(names: Iterable[str]) -> Choices:
    return ((name, "") for name in names)


def _opening(block: Sequence[Line]) -> str:
    """Its header's word. A file's defaults have none."""
    return block[0].key if block and block[0].kind == "header" else ""


def _effects(spell: Sequence[Line], own: Line) -> Choices:
    """The spell's, and those of the tier or result that holds this line."""
    first = spell[0].span.line
    parts = (_block_around(spell, at - first + 1, HEADER_WORDS) for at in (first, own.span.line))
    return ((each.key, each.value) for part in parts for each in part if each.kind == "effect")


def _names(lines: Sequence[Line], grimoire: Grimoire) -> Iterator[tuple[str, str]]:
    named: dict[str, str] = {}
    for spell in grimoire.spells:
        named[spell.name] = "spell"
        for variant in spell.variants:
            named.setdefault(variant.name, spell.name)
    for line in lines:
        if line.kind == "header" and line.key in ("spell", "tier", "reverse", "term"):
            named.setdefault(line.value, line.key)
    for term in (*grimoire.terms, *house_rulings(grimoire.settings.system)):
        named.setdefault(term.name, "term")
    yield from named.items()


def _fields(block: Sequence[Line], own: Line) -> Iterator[str]:
    """Those that may stand in this block, and do not yet."""
    spells = tuple(name for name in FIELDS if name != "also")
    allowed = {"term": TERM_FIELDS, "result": RESULT_FIELDS, "guideline": ()}
    stated = {each.key for each in block if each.kind == "field" and each is not own} - {"review"}
    return (name for name in allowed.get(_opening(block), spells) if name not in stated)


def _keywords(block: Sequence[Line]) -> Sequence[str]:
    if not (opening := _opening(block)):
        return ("stat", *TOP_HEADERS)
    return TOP_HEADERS if opening in ("term", "guideline") else ("effect", "stat", *HEADER_WORDS)


def _values(key: str, spell: Sequence[Line], grimoire: Grimoire) -> Choices:
    settings = grimoire.settings
    is_designed = settings.system == "ars" or any(each.key == "base" for each in spell)
    if is_designed and (steps := next((STEPS[x] for x in STEPS if x == key), None)):
        return ((name, f"+{count}") for name, count in steps.items())
    match key:
        case "arts":
            return (*((x, "Technique") for x in TECHNIQUES), *((x, "Form") for x in FORMS))
        case "difficulty":
            return ((name, str(number)) for name, number in LADDER.items())
        case "magic":
            return settings.magic.items()
        case "concentration" | "ritual":
            return _plain(("yes", "no"))
        case "classes":
            used = Counter(listed.name for each in grimoire.spells for listed in each.classes)
        case "tags":
            used = Counter(tag for each in grimoire.spells for tag in each.tags)
        case _:
            values = (getattr(each, key) for each in grimoire.spells if key in RECURRING)
            used = Counter(value for value in values if value and "{" not in value)
    return _plain(value for value, _ in used.most_common(MOST_VALUES))
