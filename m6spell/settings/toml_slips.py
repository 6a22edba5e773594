"""Saying in an author's words what is wrong with the line where tomlkit stopped."""

import re

from m6spell.language.mistake import Mistake
from m6spell.model import limits
from m6spell.model.diagnostics import quoted

IN_QUOTES = "\ue000"  # stands for each character of a string
LONGEST_EXPLAINED = 1000  # characters of a line
SETTING = 'a setting looks like title = "My Spells", and a comment starts with #'
VALUE = rf"(?:{IN_QUOTES}++|[-+]?\d[\d.]*+(?![^\s,\]}}])|true\b|false\b|[\]}}])"
WORDS = rf"[^][{{}}=,.\s{IN_QUOTES}]++"
ODD_NAME = rf"(?![\w-]+ *[].=])({WORDS}(?: +{WORDS})*+)"
TOO_LARGE = re.compile(
    rf"(?:[\[{{.][^][{{}}.]*+){{{limits.NESTING}}}|(?<!\w)\w{{{limits.NAME_CHARACTERS}}}"
)
# The first that fits the line: a pattern whose group is underlined, the message and the hint.
SLIPS = [
    (
        r"""(?:^|[ =\[{,]|"[^"]*?)([“”„‘’‚«»″])""",
        "curly quotes do not work here",
        'type straight ones (") in a plain text editor, not a word processor',
    ),
    (r"""(?<!\w)(["'].*)""", "this quote is not closed", "end the text with the same quote"),
    (r"^ *([\w-]+ *:)", "a setting takes = and not a colon", SETTING),
    (r"(//|;)", "{} is left over", "a comment starts with #"),
    (r"^ *\[(\[)", "a heading has single brackets", "write it like [casters.mira]"),
    (r"^ *\[[^]]*()$", "this heading is not closed", "end it with ]"),
    (
        rf"^ *\[(?:[^]]*\.)? *{ODD_NAME} *[].]",
        "a name with spaces or signs needs quotes",
        "write {}",
    ),
    (rf"(?:^|[.{{,]) *{ODD_NAME} *=", "a name with spaces or signs needs quotes", "write {}"),
    (rf"^ *[\w.-]+ +({VALUE}|\[)", "an = is missing before this", SETTING),
    (r"= *()(?:$|[,}])", "a value is missing here", 'words go in quotes, such as "Arcane"'),
    (rf"^[^[{{]*= *{VALUE} *(,)", "a comma is out of place", 'a list has brackets: ["one", "two"]'),
]
BARE_WORDS = re.compile(rf"(?!{VALUE})(?<![^\s=,\[])[^][{{}}=,\n{IN_QUOTES}]++(?!=)", re.IGNORECASE)


def explained(text: str, bare: str, offset: int) -> Mistake:
    """`bare` is the text with its comments blanked and its strings masked."""
    if heading := re.search(r"^ *\[[^][\n]*+\s*+\Z", bare[:offset], re.MULTILINE):
        offset = heading.start() + len(heading[0].rstrip())  # not the line after it
    start = bare.rfind("\n", 0, offset) + 1
    line = bare[start:].partition("\n")[0].rstrip()

    def slip(message: str, hint: str, first: int, last: int) -> Mistake:
        marked = quoted(text[first:last])
        message, hint = message.replace("{}", marked), hint.replace("{}", marked)
        return Mistake(message, hint, (first, last), "settings-syntax")

    if found := TOO_LARGE.search(line):
        where = start + found.start(), start + found.end()
        return Mistake("this is too long, or too deep in brackets", None, where, "too-large")
    line = line[:LONGEST_EXPLAINED]
    for pattern, message, hint in SLIPS:
        if found := re.search(pattern, line, re.IGNORECASE):
            return slip(message, hint, start + found.start(1), start + found.end(1))
    unclosed, inside = _open_brackets(bare), _open_brackets(bare[:offset])
    for word in re.finditer(rf"{IN_QUOTES}+", line):
        first, last = start + word.start(), start + word.end()
        if first < offset < last and "\\" in text[first:last]:
            message = "a backslash has a special meaning between double quotes"
            return slip(message, "write / or \\\\ in its place", first, last)
        if first < offset < last:
            return slip(
                "this text has an invisible control character", "type it again", first, last
            )
    if unclosed and unclosed[-1] < offset:
        opening, first = bare[unclosed[-1]], unclosed[-1]
        closing = "]" if opening == "[" else "}"
        return slip(f"this {opening} is not closed", f"add a {closing}", first, first + 1)
    for found in BARE_WORDS.finditer(line) if inside or "=" in line else ():
        if found[0].strip() and found.start() <= offset - start <= found.end():
            first = start + found.end() - len(found[0].lstrip())
            return slip(
                "words need quotes around them", "write {}", first, first + len(found[0].strip())
            )
    found = re.match(rf"{IN_QUOTES}+|\w+|", bare[offset:])
    last = offset + (found.end() if found else 0)
    if inside and bare[:offset].rstrip()[-1] not in ",[{":
        return slip("a comma is missing", "put one before this", offset, last)
    if "=" in line:
        return slip("this is out of place", SETTING, offset, last)
    return slip("this is not a setting or a [heading]", SETTING, start, start + len(line))


def _open_brackets(bare: str) -> list[int]:
    opened: list[int] = []
    for found in re.finditer(r"[][{}]", bare):
        if found[0] in "[{":
            opened.append(found.start())
        elif opened and bare[opened[-1]] + found[0] in ("[]", "{}"):
            opened.pop()
    return opened
