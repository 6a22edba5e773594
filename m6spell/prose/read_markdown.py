"""Markdown into the prose tree. No word is dropped: what Markdown would hide stays as text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, zip_longest

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.token import Token

from m6spell import prose
from m6spell.model.templates import pieces
from m6spell.prose import Align, Block, Blocks, Run, Runs
from m6spell.prose.fields import run_of
from m6spell.prose.lexicon import UNPRINTABLE

BlockRule = Callable[[StateBlock, int, int, bool], bool]

# In markdown-it's levels, of which a list takes two. Past its own limit it discards the rest.
DEEPEST_LEVEL = 10
# A placeholder or link waits as a number between two noncharacters, so Markdown never reads it.
WAITING = re.compile("\ufdd0(\\d+)\ufdd1")
FIGURE = "\ufdd2"  # likewise, where a picture stood in a paragraph
# Markdown wants a path with spaces between < and >, which few authors know.
SPACED_PATH = re.compile(
    r"(!\[[^\[\]\n]*+\]\()(?=[^()\n ]*+ )([^()<>\"\n]+\.(?:png|jpe?g|webp|svg))\)", re.IGNORECASE
)
ALIGNS: dict[object, Align] = {"text-align:center": "center", "text-align:right": "right"}


def read_markdown(template: str, in_code: Callable[[Runs], Runs] = tuple) -> Blocks:
    """A spell's text. A code block has no runs, so `in_code` may fill in its placeholders."""
    marks: list[Run] = []
    parts = []
    for piece in pieces(template):
        if isinstance(piece, str):
            parts.append(UNPRINTABLE.sub(" ", piece))
        else:
            parts.append(f"\ufdd0{len(marks)}\ufdd1")
            marks.append(run_of(piece))
    markdown = SPACED_PATH.sub(r"\1<\2>)", "".join(parts))
    return _Reader(_parser().parse(markdown), marks, in_code).blocks()


def _spans(tokens: list[Token]) -> Iterator[tuple[str, tuple[bool, bool, bool]]]:
    """Text, with whether it is bold, italic and code. A link's address follows in brackets."""
    bold = italic = 0
    address = ""
    for token in tokens:
        text = token.content
        match token.type:
            case "strong_open" | "strong_close":
                bold += token.nesting
            case "em_open" | "em_close":
                italic += token.nesting
            case "softbreak":
                text = " "
            case "hardbreak":
                text = "\n"
            case "link_open":
                address = _address(token)
            case "link_close":
                text = address
            case "image":
                text += _address(token)
        if text:
            yield text, (bold > 0, italic > 0, token.type == "code_inline")


def _is_figure(token: Token) -> bool:
    return token.type == "image" and bool(token.attrs.get("src"))


def _address(token: Token) -> str:
    said = [str(token.attrs[key]) for key in ("href", "src", "title") if token.attrs.get(key)]
    return f" ({' '.join(said)})" if said else ""


class _Reader:
    def __init__(
        self, tokens: list[Token], marks: Sequence[Run], in_code: Callable[[Runs], Runs]
    ) -> None:
        self.tokens = iter(tokens)
        self.marks = marks
        self.in_code = in_code

    def blocks(self) -> Blocks:
        """Up to the end of the enclosing block."""
        blocks: list[Block] = []
        for token in self.children():
            blocks += self.paragraph() if token.type == "paragraph_open" else [self.block(token)]
        return tuple(blocks)

    def children(self) -> Iterator[Token]:
        for token in self.tokens:
            if token.nesting < 0:
                return
            yield token

    def block(self, token: Token) -> Block:
        match token.type:
            case "heading_open":
                return prose.Heading(self.runs(), depth=int(token.tag[1]))
            case "blockquote_open":
                return prose.Quote(self.blocks())
            case "bullet_list_open":
                return prose.Listed(tuple(prose.Item("•", self.blocks()) for _ in self.children()))
            case "ordered_list_open":
                return self.numbered()
            case "table_open":
                return self.table(token.map[0] if token.map else 0)
            case "fence":
                text = f"{token.info.strip()}\n{token.content}".strip("\n")
                return prose.Code(prose.plain(self.in_code(tuple(self.marked(Run(text))))))
        return prose.Divider()

    def numbered(self) -> prose.Listed:
        """Numbers may be results of a roll, so they stay as typed unless all are the same."""
        items = [(int(token.info), self.blocks()) for token in self.children()]
        step = len({number for number, _ in items}) == 1
        return prose.Listed(
            tuple(
                prose.Item(f"{number + place * step}.", blocks)
                for place, (number, blocks) in enumerate(items)
            ),
            ordered=True,
        )

    def table(self, line: int) -> prose.Table:
        header, *rows = (
            [(ALIGNS.get(cell.attrs.get("style"), "left"), self.runs()) for cell in self.children()]
            for _section in self.children()
            for _row in self.children()
        )
        return prose.Table(
            tuple(runs for _, runs in header),
            tuple(tuple(runs for _, runs in row) for row in rows),
            tuple(align for align, _ in header),
            line=line,
        )

    def paragraph(self) -> Iterator[Block]:
        """A picture is a block of its own, so it parts the paragraph that it is in."""
        tokens = self.inline()
        figures = [self.figure(token) for token in tokens if _is_figure(token)]
        mark = Token("text", "", 0, content=FIGURE)
        runs = self.styled([mark if _is_figure(token) else token for token in tokens])
        if not figures:
            yield prose.Paragraph(runs)
            return
        parts: list[list[Run]] = [[]]
        for run in runs:
            first, *others = (replace(run, text=text) for text in run.text.split(FIGURE))
            parts[-1].append(first)
            parts += ([other] for other in others)
        for part, figure in zip_longest(parts, figures):
            if words := prose.stripped(tuple(part)):
                yield prose.Paragraph(words)
            if figure:
                yield figure

    def figure(self, token: Token) -> prose.Figure:
        path = prose.plain(tuple(self.marked(Run(str(token.attrs["src"])))))
        description = prose.plain(self.styled(token.children or []))
        return prose.Figure(path, description or str(token.attrs.get("title", "")))

    def inline(self) -> list[Token]:
        return [child for inline in self.children() for child in inline.children or ()]

    def runs(self) -> Runs:
        return self.styled(self.inline())

    def styled(self, tokens: list[Token]) -> Runs:
        return tuple(
            run
            for style, spans in groupby(_spans(tokens), key=lambda span: span[1])
            for run in self.marked(Run("".join(text for text, _ in spans), *style))
        )

    def marked(self, run: Run) -> Iterator[Run]:
        for place, part in enumerate(WAITING.split(run.text)):
            if place % 2:
                yield replace(
                    self.marks[int(part)], bold=run.bold, italic=run.italic, code=run.code
                )
            elif part:
                yield replace(run, text=part)


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url  # addresses are only ever printed, so they stay as typed


def _shallow(rule: BlockRule) -> BlockRule:
    def limited(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        return (silent or state.level < DEEPEST_LEVEL) and rule(state, start, end, silent)

    return limited


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Markdown drops a row's cells past the header's; this adds them to its last cell."""
    first = len(state.tokens)
    if not rules_block.table(state, start, end, silent):
        return False
    cells = [token for token in state.tokens[first:] if token.type == "inline" and token.map]
    rows = {cell.map[0]: cell for cell in cells if cell.map}
    for line, last in rows.items():
        written = escapedSplit(getLine(state, line).strip().removeprefix("|"))
        extra = (cell.strip() for cell in written[len(cells) // len(rows) :])
        last.content = " | ".join(filter(None, (last.content, *extra)))
    return True


@cache
def _parser() -> MarkdownIt:
    markdown = _Parser("commonmark", {"html": False}).enable("table")
    # Indentation means nothing in a spell file, and "&lt;" is HTML, so it prints as typed.
    markdown.disable(["autolink", "code", "entity", "html_block", "html_inline", "reference"])
    ruler = markdown.block.ruler
    interrupts = ["paragraph", "blockquote"]
    ruler.at("table", _table, {"alt": ["paragraph"]})
    ruler.at("list", _shallow(rules_block.list_block), {"alt": interrupts})
    ruler.at("blockquote", _shallow(rules_block.blockquote), {"alt": [*interrupts, "list"]})
    return markdown
