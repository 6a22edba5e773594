"""Diagnostics as an author reads them, with the line at fault and a hint under it."""

import re

from rich.cells import cell_len
from rich.text import Text

from m6spell.model.diagnostics import Diagnostic, Span
from m6spell.model.source import CONTROLS

UNPRINTABLE = re.compile(f"{CONTROLS.pattern}|[\ud800-\udfff]")  # and halves of surrogate pairs
COLORS = {"error": "bold red", "warning": "bold yellow", "notice": "bold blue"}
EXCERPT_WIDTH = 90


def plain(text: str) -> str:
    """An author's text with nothing in it that a terminal would obey."""
    return UNPRINTABLE.sub("\ufffd", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def described(diagnostic: Diagnostic) -> Text:
    color = COLORS[diagnostic.severity]
    text = Text.assemble(
        (f"{diagnostic.severity}[{diagnostic.code}]", color),
        (f": {plain(diagnostic.message)}\n", "bold"),
    )
    hint = plain(diagnostic.hint or "")
    if diagnostic.span:
        text += _excerpt(diagnostic.span, hint, color)
    elif hint:
        text.append(f"  {hint}\n")
    if diagnostic.also:
        text += _excerpt(diagnostic.also, "the other one is here", "bold blue")
    return text


def _excerpt(span: Span, hint: str, color: str) -> Text:
    text = Text(f"  {plain(str(span))}\n")
    if not span.source_line.strip():
        return text.append(f"  {hint}\n" if hint else "")
    start = span.column - 1
    first = 0 if start < EXCERPT_WIDTH * 2 // 3 else start - EXCERPT_WIDTH // 3
    last = first + EXCERPT_WIDTH
    shown = plain(span.source_line[first:last]).replace("\t", " ")
    lead = "…" if first else ""
    trail = "…" if len(span.source_line) > last else ""
    before = cell_len(lead + shown[: start - first])
    width = max(1, cell_len(shown[start - first :][: span.length]))
    number = "" if span.page else str(span.line)
    gutter = f"  {' ' * len(number)} | "
    text.append(f"  {number} | ", "dim").append(f"{lead}{shown}{trail}".rstrip() + "\n")
    text.append(gutter, "dim").append(" " * before).append("^" * width, color)
    if hint and before + width + len(hint) > EXCERPT_WIDTH:
        text.append("\n").append(gutter, "dim").append(hint, color)
    elif hint:
        text.append(f" {hint}", color)
    return text.append("\n")
