"""Pandoc's HTML becomes a Document, with what pandoc left out of it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from m6spell.convert.readers.document import Document, Omitted, retyped
from m6spell.convert.readers.entities import unescape
from m6spell.convert.readers.html import read_html
from m6spell.convert.readers.record import not_read
from m6spell.model import limits
from m6spell.model.source import Source

STYLES = "<style>.smallcaps {font-variant: small-caps} .center {text-align: center}</style>"
# What it marks as deleted was struck out, and its quotations are sidebars, as cards are.
RENAMED = {"<del>": "<s>", "</del>": "</s>"}
RENAMED |= {"<blockquote>": "<article><div>", "</blockquote>": "</div></article>"}
INCLUDED = re.compile(r"Could not load include file '?(.+?)'? at (?:\S+ )?line")
TAG = re.compile(r"<[^<>]*+>")
LABEL = re.compile(r"[A-Z][\w ]{0,24}:")
SHORT_LINE = 40  # characters; one that was wrapped has more
WORD = re.compile(r"(?<![\\\w])[^\W\d_]{3,}")  # and no command
SETTING = re.compile(
    r"\\(?:begin|end|input|include\w*)\b(?:\{[^{}]*+\}|\[[^\[\]]*+\])*+|^\s*+(?:#\+\w+|:\w+:\s*+$)"
)
UNPRINTED = "A comment, or markup that prints nothing"
CONVERT_TOO = "convert that file too, or the folder that holds both"


def document_of(source: Source, html: str, log: str, *, is_legible: bool) -> Document:
    """`is_legible` if the source's lines mean something to its author."""
    html = re.sub("|".join(RENAMED), lambda tag: RENAMED[tag[0]], "".join(_with_breaks(html)))
    page = read_html(Source(source.name, STYLES + html), 4 * limits.DOCUMENT_LINES)
    omitted = (*page.omitted, *(_unprinted(source.text, html) if is_legible else ()))
    included = dict.fromkeys(INCLUDED.findall(log))
    return replace(
        retyped(source.name, list(page.lines), page.furniture, omitted=omitted),
        diagnostics=tuple(not_read(each, source.name, CONVERT_TOO) for each in included),
    )


def _with_breaks(html: str) -> Iterator[str]:
    """Authors put each field on a line of its own, though the markup would run them together."""
    is_code = False
    for above, below in pairwise([*html.split("\n"), ""]):
        is_code = ("<pre" in above or is_code) and "</pre>" not in above
        first, second = TAG.sub("", above), TAG.sub("", below)
        is_open = first and not (is_code or above.endswith(("/>", "</p>", "</li>")))
        is_ended = (len(first) < SHORT_LINE or LABEL.match(first)) and second[:1].isupper()
        is_inline = not below.startswith("<") or below.startswith(("<strong", "<em"))
        yield above + (
            "<br>" if is_open and is_inline and (is_ended or LABEL.match(second)) else "\n"
        )


def _unprinted(text: str, html: str) -> Iterator[Omitted]:
    printed = set(WORD.findall(unescape(f"{TAG.sub('', html)} {html}").casefold()))

    def is_lost(line: str) -> bool:
        words = WORD.findall(SETTING.sub("", line).casefold())
        return len(words) > 1 and 2 * sum(word not in printed for word in words) > len(words)

    for lost, lines in groupby(text.rpartition(r"\begin{document}")[2].split("\n"), is_lost):
        if lost:
            yield Omitted("\n".join(lines), UNPRINTED)
