"""A spell's view, drawn for the terminal."""

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from m6spell import prose
from m6spell.cli.terminal import plain
from m6spell.output.view.spell import SEPARATOR, SpellView

WIDTH = 88


def spell_panel(view: SpellView) -> Panel:
    note = f", {view.difficulty_note}" if view.difficulty_note else ""
    stats = _labelled()
    stats.add_row("Difficulty", Text.assemble((str(view.difficulty), "bold"), note))
    if view.classes:
        stats.add_row("Classes", plain(", ".join(view.classes)))
    for stat in (*view.stats, *(view.caster.stats if view.caster else ())):
        stats.add_row(plain(stat.label), _text(stat.value))
    chances = [view.caster.chances] if view.caster and view.caster.chances else []
    parts: list[RenderableType] = [
        Text(plain(view.name), "bold"),
        Text(plain(SEPARATOR.join((view.subtitle, *view.marks))), "italic"),
        Padding(stats, (1, 0)),
        _blocks((*view.flavor_blocks, *view.body, *chances)),
    ]
    if credit := SEPARATOR.join(filter(None, (view.source, view.credit))):
        parts.append(Text(f"\n{plain(credit)}", "dim"))
    return Panel(Group(*parts), width=WIDTH, border_style=view.look.color)


def _labelled() -> Table:
    return Table.grid(Column(style="dim", overflow="fold"), Column(overflow="fold"), padding=(0, 2))


def _text(runs: prose.Runs, style: str = "") -> Text:
    text = Text(style=style)
    for run in runs:
        look = Style(
            bold=run.bold or run.dice or None,
            italic=run.italic or None,
            underline=bool(run.link) or None,
        )
        text.append(plain(run.text), look)
    return text


def _blocks(blocks: prose.Blocks) -> Group:
    parts: list[RenderableType] = []
    for above, block in zip((None, *blocks), blocks, strict=False):
        gap = above is not None and not isinstance(above, prose.Heading)
        parts += ["", _block(block)] if gap else [_block(block)]
    return Group(*parts)


def _block(block: prose.Block) -> RenderableType:
    match block:
        case prose.Paragraph():
            return _text(block.runs)
        case prose.Heading():
            return _text(block.runs, "bold")
        case prose.Listed():
            grid = _labelled()
            for item in block.items:
                grid.add_row(item.marker, _blocks(item.blocks))
            return grid
        case prose.Table():
            table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
            for header, align in zip(block.header, block.align, strict=True):
                table.add_column(_text(header), justify=align, overflow="fold")
            for row in block.rows:
                table.add_row(*map(_text, row))
            return table
        case prose.Quote():
            return Padding(_blocks(block.blocks), (0, 0, 0, 2))
        case prose.Code():
            return Text(plain(block.text))
        case prose.Divider():
            return Rule(style="dim")
        case prose.Figure():
            return Text(block.description or block.path, "italic")
