"""Wiki text and Org, made ready for pandoc, which drops templates and property drawers."""

import re

from m6spell.convert.readers.composing import UNKNOWN
from m6spell.convert.vocabulary.labels import meaning_of, stat_label

WIKI_TEMPLATE = re.compile(r"\{\{([^{}]*+)\}\}")
PARAMETER = re.compile(r"\s*+[A-Za-z][\w ]{0,30}=")
PIPED_LINK = re.compile(r"\[\[(?!File:|Image:|Category:)[^\[\]|]*+\|([^\[\]|]*+)\]\]")
DEEPEST_TEMPLATE = 4
SIGNS = {"times": "×", "minus": "−", "ndash": "–", "mdash": "—", "nbsp": " ", "=": "&#61;"}
DRAWER = re.compile(
    r"^[ \t]*+:PROPERTIES:[ \t]*+\n((?:[ \t]*+:(?!END:|PROPERTIES:).*+\n)*+)[ \t]*+:END:",
    re.M | re.I,
)
PROPERTY = re.compile(r":([^:\s]++):[ \t]++(.++)")
ORG_OWN = re.compile(r"(?:CUSTOM_)?ID|CREATED|VISIBILITY|UNNUMBERED|(?:EXPORT|HTML|ROAM)_\w+", re.I)
EVERY_HEADING = "#+OPTIONS: H:9\n"  # deeper ones would become lists


def without_drawers(org: str) -> str:
    """Each property becomes a labelled line."""

    def lines(drawer: re.Match[str]) -> str:
        own = ((key, x) for key, x in PROPERTY.findall(drawer[1]) if not ORG_OWN.fullmatch(key))
        return "".join(f"\n*{stat_label(key.lower())}:* {value}\n" for key, value in own)

    return EVERY_HEADING + DRAWER.sub(lines, org)


def without_templates(wiki: str) -> str:
    """Pandoc drops them, and wikis keep whole stat blocks in them."""
    wiki = PIPED_LINK.sub(r"[[\1]]", wiki.replace("{{!}}", "&#124;"))
    for _ in range(DEEPEST_TEMPLATE):
        wiki = WIKI_TEMPLATE.sub(_parameters, wiki)
    return wiki


def _parameters(template: re.Match[str]) -> str:
    name, *given = template[1].split("|")
    named = [each.partition("=") for each in given if PARAMETER.match(each)]
    if not named:
        return _unnamed(name.strip().lower(), given)
    lines = [
        f"==== {value} ====" if meaning_of(key) == "name" else f"'''{stat_label(key)}:''' {value}"
        for key, _, written in sorted(named, key=lambda pair: _place(meaning_of(pair[0])))
        if (value := written.strip())
    ]
    return "\n\n" + "\n\n".join(lines) + "\n\n"


def _unnamed(name: str, given: list[str]) -> str:
    if name in ("frac", "sfrac", "fraction") and given:
        *whole, above, below = given if given[1:] else ["1", *given]
        return " ".join(("", *whole, f"{above}/{below}"))
    if any(char.isdecimal() for each in given[:-1] for char in each):
        return " ".join(f"{UNKNOWN}{each}" for each in given)  # as in {{dice|2|6}}
    return given[-1] if given else SIGNS.get(name, UNKNOWN)  # as in {{spell|Reed Snare}}


def _place(meaning: str | None) -> int:
    """The name comes first, and the text after the fields."""
    return {"name": 0, None: 2, "text": 3, "higher": 4}.get(meaning, 1)
