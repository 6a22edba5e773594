"""Prose as HTML. Every piece of an author's wording is escaped here."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from math import ceil

from markupsafe import Markup

from m6spell import prose
from m6spell.output.html.pictures import picture_html
from m6spell.output.runs import Worked
from m6spell.prose import Block, Blocks, Run, Runs, Table, plain

# In ems: a generous guess at a character's width, and a cell's padding.
CHARACTER, PADDING = 0.47, 0.5
WIDE = 1.3  # times the writer's width; such a table gets both columns of a printed page
LONGEST_WORD = 24  # in a cell; a longer one may break, so that it cannot stretch its table
# Browsers would end a line inside "11-14" or "3d6-3".
UNBROKEN = re.compile(r"(?<![\w-])\d[\dd]{0,6}[-–]\d{1,4}(?![\w-])")


@dataclass(frozen=True, slots=True)
class Spot(Run):
    """A difficulty, with room for a chance, that the book's odds panel keeps up to date."""

    casting: int = 0  # its place among the page's castings
    chance: str = ""


@dataclass(frozen=True, slots=True)
class Risk(Run):
    """A chance of Wounds, which the panel keeps up to date too."""

    casting: int = 0


@dataclass(frozen=True, slots=True)
class ResultChance(Run):
    """What follows a result's label: its chance, if known, and a colon."""

    casting: int = 0
    table: int = 0  # its place among the page's tables of results


@dataclass(frozen=True)
class Writer:
    ems: float  # the width that a table turned on its side should keep to
    targets: Collection[str] = ()  # the spells that links can lead to
    # By a Worked run's source: its casting, and its place among the page's tables of amounts.
    amounts: Mapping[object, tuple[int, int]] = field(default_factory=dict)

    def runs(self, runs: Runs) -> Markup:
        parts = []
        for source, same in groupby(runs, lambda run: isinstance(run, Worked) and run.source):
            html = "".join(map(self._run, same))
            if source in self.amounts:
                casting, table = self.amounts[source]
                html = f'<span data-casting="{casting}" data-amount="{table}">{html}</span>'
            parts.append(html)
        return Markup("".join(parts))

    def blocks(self, blocks: Blocks) -> Markup:
        return Markup("\n".join(map(self._block, blocks)))

    def _run(self, run: Run) -> str:
        if run.text == prose.TICK_BOX:
            return '<span class="tick" role="img" aria-label="tick box"></span>'
        html = escape(run.text, quote=False).replace("\n", "<br>\n")
        html = UNBROKEN.sub(r'<span class="unbroken">\g<0></span>', html)
        if isinstance(run, Spot):
            numbers = f"<span>{html}</span> <small>{run.chance}</small>"
            return f'<span class="spot" data-casting="{run.casting}">{numbers}</span>'
        if isinstance(run, Risk):
            return f'<span class="risk" data-casting="{run.casting}">{html}</span>'
        if isinstance(run, ResultChance):
            return f'<span data-casting="{run.casting}" data-result="{run.table}">{html}</span>'
        if run.code:
            html = f"<code>{html}</code>"
        if run.dice:
            html = f'<b class="dice">{html}</b>'
        if run.link and run.link in self.targets:
            html = f'<a href="#{escape(run.link)}">{html}</a>'
        if run.italic or run.link:
            html = f"<em>{html}</em>"
        return f"<strong>{html}</strong>" if run.bold else html

    def _block(self, block: Block) -> str:
        match block:
            case prose.Paragraph():
                return f"<p>{self.runs(block.runs)}</p>"
            case prose.Heading():
                return f"<h4>{self.runs(block.runs)}</h4>"
            case prose.Listed():
                return self._list(block)
            case prose.Quote():
                return f"<blockquote>{self.blocks(block.blocks)}</blockquote>"
            case prose.Code():
                return f"<pre>{escape(block.text)}</pre>"
            case prose.Divider():
                return "<hr>"
            case prose.Figure():
                shown = picture_html(block.picture, block.description) if block.picture else ""
                return f"<figure>{shown}</figure>"
            case prose.Table():
                tables = block.series and "\n".join(self._bands(block))
                wide = " wide" * (not tables and _least_width(block) > WIDE * self.ems)
                return f'<div class="tables{wide}">{tables or self._table(block)}</div>'

    def _list(self, block: prose.Listed) -> str:
        tag = "ol" if block.ordered else "ul"
        items = "\n".join(
            f'<li><b class="marker">{escape(item.marker)}</b> {self.blocks(item.blocks)}</li>'
            for item in block.items
        )
        return f"<{tag}>{items}</{tag}>"

    def _table(self, table: Table) -> str:
        def row(tag: str, cells: Sequence[Runs]) -> str:
            pairs = zip(cells, table.align, strict=True)
            return f"<tr>{' '.join(self._cell(tag, *pair) for pair in pairs)}</tr>"

        rows = "\n".join(row("td", cells) for cells in table.rows)
        return f"<table><thead>{row('th', table.header)}</thead>\n<tbody>{rows}</tbody></table>"

    def _cell(self, tag: str, runs: Runs, align: str) -> str:
        classes = [] if align == "left" else [align]
        if _longest_word(runs) > LONGEST_WORD:
            classes.append("long")
        start = f'{tag} class="{" ".join(classes)}"' if classes else tag
        return f"<{start}>{self.runs(runs)}</{tag}>"

    def _bands(self, table: Table) -> Iterator[str]:
        """The table on its side, in as few bands as it takes; none if that would be taller."""
        entries, labels = table.rows, table.header
        widest = max((_width(cell) for entry in entries for cell in entry), default=self.ems)
        abreast = int((self.ems - max(map(_width, labels))) / widest)
        if abreast < 1:
            return
        count = ceil(len(entries) / abreast)
        if count * len(labels) > max(len(entries) + 1, len(labels)):
            return
        abreast = ceil(len(entries) / count)
        for first in range(0, len(entries), abreast):
            rows = "\n".join(
                f'<tr><th scope="row">{self.runs(label)}</th>'
                + "".join(f" <td>{self.runs(cell)}</td>" for cell in cells)
                + "</tr>"
                for label, *cells in zip(labels, *entries[first : first + abreast], strict=True)
            )
            yield f'<table class="series"><tbody>{rows}</tbody></table>'


def _least_width(table: Table) -> float:
    columns = zip(table.header, *table.rows, strict=True)
    return sum(max(map(_longest_word, column)) * CHARACTER + PADDING for column in columns)


def _longest_word(cell: Runs) -> int:
    return max(map(len, plain(cell).split()), default=0)


def _width(cell: Runs) -> float:
    text = plain(cell)
    return (
        len(text) + 2 * text.count(prose.TICK_BOX) + 0.7 * text.count("%")
    ) * CHARACTER + PADDING
