"""Homebrewery's own marks that reach across lines: its metadata, variables and picture credits."""

import re

from m6spell.model import limits

SIGN = re.compile(r"^(?:```metadata|\\page|\\column|\{\{\w)|\$\[\w", re.MULTILINE)
TITLE = re.compile(r"""\s*+```metadata\n(?:[^`\n].*\n){0,20}?title: *+['"]?(.*?)['"]?\n""")
# "[damage]: 2d6" on its own line, or "$[damage](2d6)" where it is first shown
DEFINED = re.compile(
    r"^\$?\[(\w{1,40})\]: *+(.{1,500})$|\$\[(\w{1,40})\]\(([^()\n]{1,500})\)", re.M
)
USED = re.compile(r"\$\[(\w{1,40})\]")
CREDIT = re.compile(r"^\{\{artist\b(?:[^{}]|\{[^{}]*+\}){0,1000}+\}\}", re.MULTILINE)
MARKS = (
    (re.compile(r"^(?::-:|-:|:-) ", re.MULTILINE), ""),  # a paragraph's alignment
    (re.compile(r"(?::>++)++"), " "),
    (re.compile(r"(?<=\d) ?:df_(?:[a-z]++_)*(d\d{1,2})(?:_\d++)?:"), r"\1"),  # so many dice
    (re.compile(r"(?<=\d):(?:df|ei|gi|fa[sbr])_\w++:(?=\d)"), "<img>"),
    (re.compile(r" ?:(?:df|ei|gi|fa[sbr])_\w++:"), ""),  # icons
    (re.compile(r" ?\^(?=\|)"), ""),  # a cell that joins the one above
    (re.compile(r"\^\^(\w{1,20})\^\^"), r"<sub>\1</sub>"),
)


def title_of(text: str) -> str:
    return title[1] if (title := TITLE.match(text)) else ""


def without_homebrewery(text: str) -> str:
    """Each line keeps its number."""
    if not SIGN.search(text):
        return text
    values = {each[1] or each[3]: each[2] or each[4] for each in DEFINED.finditer(text)}
    text = DEFINED.sub(lambda each: each[4] or "", text)
    most = limits.FILE_BYTES // 500  # so that the text cannot grow past a file's size
    text = USED.sub(lambda name: values.get(name[1], name[0]), text, count=most)
    text = CREDIT.sub(lambda credit: "\n" * credit[0].count("\n"), text)
    for mark, words in MARKS:
        text = mark.sub(words, text)
    return text
