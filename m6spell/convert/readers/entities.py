"""HTML's references to characters, such as &amp; and &#8212;."""

import html
import re

# No character has such a number, and Python refuses to read one of thousands of digits.
ENDLESS = re.compile(r"&#[0-9]{30,}+;?")


def bounded(markup: str) -> str:
    return ENDLESS.sub("\ufffd", markup)


def unescape(markup: str) -> str:
    return html.unescape(bounded(markup))
