"""A spell as the book sets it: a head, a band of stat lines, then its text and tables."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from m6spell import prose
from m6spell.model.settings import System
from m6spell.output.pdf.book.page import SHORT, Placed, Setter
from m6spell.output.pdf.pieces import Text
from m6spell.output.pdf.spans import (
    ITALIC,
    KERNING,
    TITLE,
    UNKERNED,
    Spans,
    Widths,
    spans_of,
    text_of,
)
from m6spell.output.view.cards import spell_card
from m6spell.output.view.palette import Look
from m6spell.output.view.spell import SEPARATOR, SpellView, StatLine
from m6spell.prose import Run

NAME_SIZES = (13.0, 12.0, 11.0)
KIND_SIZE = 9.0
RUNNING_NAME = 14.5  # ems
HEAD_INSET = 60.0  # for the emblem and the badge
HEAD_HEIGHT = 58.0  # with the space above the head and around the band
BAND_INSET = 10.0  # both sides together
LONGEST_KIND = 160  # characters; a longer subtitle becomes a stat line, which may run on
SHORT_SPELL = 200.0  # points; a shorter spell stays in one column

StatRow = tuple[Spans, float, Spans]  # perhaps a first stat and the points after it, then a stat


@dataclass(frozen=True, slots=True)
class TypesetSpell:
    id: str
    name: str
    running: str  # the name, for the top of the page
    style: int
    difficulty: int
    title: Spans
    size: float  # of the title
    subtitle: Spans
    stats: list[StatRow]
    stats_size: float
    caster: tuple[Placed, ...]
    text: tuple[Placed, ...]
    links: Mapping[str, str]  # a link's words, and the id of the spell in this book that it names
    height: float
    whole: bool
    whole_stats: bool


def spell_entries(
    views: Sequence[SpellView], system: System, styles: Mapping[Look, int], setter: Setter
) -> list[TypesetSpell]:
    ids = {view.id for view in views}
    with_source = len({view.source for view in views}) > 1
    return [
        _entry(view, _extra_stats(view, system, with_source), ids, styles[view.look], setter)
        for view in views
    ]


def _extra_stats(view: SpellView, system: System, with_source: bool) -> dict[str, str]:
    """What a card says around its edges."""
    rung = view.difficulty_note if system == "ars" else ""
    return {
        "Difficulty": rung and f"{view.difficulty}, {rung}",
        "Classes": ", ".join(view.classes),
        "Source": (view.source or "") if with_source else "",
    }


def _entry(
    view: SpellView, extras: dict[str, str], ids: Collection[str], style: int, setter: Setter
) -> TypesetSpell:
    card = spell_card(view)
    kind = SEPARATOR.join(filter(None, (card.kind, *view.marks)))
    if len(kind) > LONGEST_KIND:
        kind, extras = "", {**extras, "Kind": kind}
    stats = (*view.stats, *(StatLine(key, (Run(text),)) for key, text in extras.items() if text))
    bare, flow = replace(card, difficulty=None, stats=(), body=()), setter.flow(BAND_INSET)
    lines, caster = flow.pieces(replace(bare, stats=stats, caster=None), ()), flow.pieces(bare, ())
    band = [*lines, *caster]
    text = setter.pieces(card.body)

    room = setter.page.column_width - HEAD_INSET
    name = (Run(view.name),)
    length = setter.widths.of(spans_of(name, TITLE))
    size = next((size for size in NAME_SIZES if length * size <= room), NAME_SIZES[-1])
    subtitle = [Run(card.lead, bold=True), Run(kind and SEPARATOR + kind)]
    height = HEAD_HEIGHT + setter.height([*band, *text]) + length * size // room * size
    runs = (*(run for stat in view.stats for run in stat.value), *_runs(card.body))
    return TypesetSpell(
        id=view.id,
        name=view.name,
        running=setter.shortened(view.name, ITALIC, RUNNING_NAME),
        style=style,
        difficulty=view.difficulty,
        title=setter.fitted(name, TITLE, size, HEAD_INSET),
        size=size,
        subtitle=setter.fitted(subtitle, 0, KIND_SIZE, HEAD_INSET),
        stats=[_row(line, setter.widths) for line in lines if isinstance(line, Text)],
        stats_size=band[0].size if band else flow.size,
        caster=setter.placed(caster),
        text=setter.placed(text),
        links={text_of(spans_of((run,))): run.link for run in runs if run.link and run.link in ids},
        height=round(height),
        whole=height <= SHORT_SPELL,
        whole_stats=setter.height(band) <= SHORT,
    )


def _row(line: Text, widths: Widths) -> StatRow:
    """Without kerning the first stat's width is exact, so a plain space lines up the second."""
    first = tuple((words, style | UNKERNED) for words, style in line.lead)
    used = widths.of((*first, (" ", 0))) / KERNING * line.size
    return first, round(line.indent - used, 2), line.spans


def _runs(blocks: prose.Blocks) -> Iterator[Run]:
    for block in blocks:
        match block:
            case prose.Paragraph() | prose.Heading():
                yield from block.runs
            case prose.Listed():
                yield from (run for item in block.items for run in _runs(item.blocks))
            case prose.Table():
                yield from (
                    run for row in (block.header, *block.rows) for cell in row for run in cell
                )
            case prose.Quote():
                yield from _runs(block.blocks)
