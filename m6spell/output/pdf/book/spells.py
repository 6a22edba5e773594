"""A spell as the book sets it: a head, a band of stat lines, then its text and tables."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from m6spell.model.picture import Picture
from m6spell.model.settings import System
from m6spell.output.pdf.book.page import SHORT, Art, Placed, Setter, kept_together, link_targets
from m6spell.output.pdf.flow import PARAGRAPH_GAP
from m6spell.output.pdf.pieces import Grid, Piece, Text
from m6spell.output.pdf.spans import ITALIC, KERNING, TITLE, UNKERNED, Spans, Widths, spans_of
from m6spell.output.pdf.typesetter import to_json
from m6spell.output.view.cards import CardView, spell_card
from m6spell.output.view.palette import Look
from m6spell.output.view.spell import SEPARATOR, SpellView, StatLine, stats_paragraph
from m6spell.prose import Blocks, Paragraph, Run

NAME_SIZES = (13.0, 12.0, 11.0)
KIND_SIZE = 9.0
RUNNING_NAME = 14.5  # ems
HEAD_INSET = 60.0  # for the emblem and the badge
HEAD_HEIGHT = 58.0  # with the space above the head and around the band
BAND_INSET = 10.0  # both sides together
LONGEST_KIND = 160  # characters; a longer subtitle becomes a stat line, which may run on
# Shares of a column's height. A shorter spell stays in one column.
SHORT_SPELL, SHORT_SPELL_WITH_TABLE = 0.3, 0.55
TALLEST_ART = 0.3
ART_BESIDE = 0.4  # of a wide column's width
ART_GUTTER = 10.0
WIDEST_BESIDE = 2.2  # times its height; a wider picture is a banner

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
    art: Art | None
    art_is_beside: bool
    beside: tuple[Placed, ...]  # the paragraphs that stand beside the art
    text: tuple[Placed, ...]
    links: Mapping[str, str]  # a link's words, and the id of the spell in this book that it names
    height: float
    whole: bool
    whole_stats: bool
    leads_on: bool = False  # its end stays with what follows

    def with_what_follows(self) -> "TypesetSpell":
        end = kept_together(self.text[-1:], and_next=True)
        return replace(self, text=self.text[:-1] + end, leads_on=True)


@dataclass(frozen=True, slots=True)
class PackedSpell:
    """A spell stays JSON until Typst sets it, which takes far less memory in a large book."""

    id: str
    running: str
    height: float
    json: str
    pictures: tuple[Picture, ...]  # here, since the typesetter cannot see into the JSON
    leading_on: str = ""  # the last spell's JSON, for when something must stay with its end

    def with_what_follows(self) -> "PackedSpell":
        return replace(self, json=self.leading_on, leading_on="")


def spell_entries(
    views: Sequence[SpellView],
    system: System,
    styles: Mapping[Look, int],
    ids: Collection[str],
    setter: Setter,
) -> list[PackedSpell]:
    """`ids` are what links can lead to."""
    with_source = len({view.source for view in views}) > 1

    def packed(view: SpellView) -> PackedSpell:
        entry = _entry(
            view, _extra_stats(view, system, with_source), ids, styles[view.look], setter
        )
        pictures: set[Picture] = set()
        json = to_json(entry, pictures)
        leading_on = to_json(entry.with_what_follows()) if view is views[-1] else ""
        used = tuple(sorted(pictures, key=lambda picture: picture.name))
        return PackedSpell(entry.id, entry.running, entry.height, json, used, leading_on)

    return list(map(packed, views))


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
    body = (*view.flavor_blocks, *card.body)
    kind = SEPARATOR.join(filter(None, (card.kind, *view.marks)))
    if len(kind) > LONGEST_KIND:
        kind, extras = "", {**extras, "Kind": kind}
    stats = (*view.stats, *(StatLine(key, (Run(text),)) for key, text in extras.items() if text))
    art, inset = _art(view, setter)
    lines, caster = _band(card, stats, setter, inset)
    if inset and setter.height([*lines, *caster], inset) > SHORT:
        inset = 0
        lines, caster = _band(card, stats, setter, inset)
    band = [*lines, *caster]
    spare = art.height - setter.height(band, inset) if art and inset else 0
    beside = _paragraphs_beside(body, setter, inset, spare)
    text = setter.pieces(body[len(beside) :], TALLEST_ART)

    room = setter.page.column_width - HEAD_INSET
    name = (Run(view.name),)
    length = setter.widths.of(spans_of(name, TITLE))
    size = next((size for size in NAME_SIZES if length * size <= room), NAME_SIZES[-1])
    subtitle = [Run(card.lead, bold=True), Run(kind and SEPARATOR + kind)]
    height = HEAD_HEIGHT + setter.height([*band, *text]) + length * size // room * size
    if art:
        height += max(spare, setter.height(beside, inset)) if inset else art.height
    share, placed = height / setter.page.column_height, setter.placed(text)
    has_table = any(isinstance(piece, Grid) for piece in text)
    if has_table and SHORT_SPELL < share <= SHORT_SPELL_WITH_TABLE:
        placed = kept_together(placed)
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
        stats_size=band[0].size if band else setter.flow().size,
        caster=setter.placed(caster),
        art=art,
        art_is_beside=bool(inset),
        beside=setter.placed(beside),
        text=placed,
        links=link_targets((stats_paragraph(view.stats), *body), ids),
        height=round(height),
        whole=share <= SHORT_SPELL,
        whole_stats=setter.height(band) <= SHORT,
    )


def _art(view: SpellView, setter: Setter) -> tuple[Art | None, float]:
    """With the room that it takes from the stat lines, where a wide column has it beside them."""
    page, picture = setter.page, view.image
    if picture is None:
        return None, 0
    is_beside = page.columns == 1 and picture.aspect <= WIDEST_BESIDE
    widest = page.column_width * (ART_BESIDE if is_beside else 1)
    art = setter.art(picture, view.name, widest, page.column_height * TALLEST_ART)
    return art, (art.width + ART_GUTTER) * is_beside


def _band(
    card: CardView, stats: tuple[StatLine, ...], setter: Setter, inset: float
) -> tuple[list[Piece], list[Piece]]:
    """The stat lines, and the caster's numbers."""
    flow, caster = setter.flow(BAND_INSET + inset), card.caster
    small = replace(flow, size=flow.size - 0.5)
    own: list[Piece] = []
    if caster:
        own = [*small.stats(caster.stats), *flow.blocks(tuple(filter(None, [caster.chances])))]
        own[0] = replace(own[0], gap=PARAGRAPH_GAP * flow.size)
    lines: list[Piece] = [replace(piece, zone="stats") for piece in small.stats(stats)]
    return lines, [replace(piece, zone="stats") for piece in own]


def _paragraphs_beside(body: Blocks, setter: Setter, inset: float, spare: float) -> list[Piece]:
    """The first of the text, until the room beside the art is used up."""
    beside: list[Piece] = []
    for block in takewhile(lambda block: inset and isinstance(block, Paragraph), body):
        more = [*beside, *setter.flow(inset).blocks((block,))]
        if setter.height(beside, inset) >= spare or setter.height(more, inset) > SHORT:
            break
        beside = more
    return beside


def _row(line: Text, widths: Widths) -> StatRow:
    """Without kerning the first stat's width is exact, so a plain space lines up the second."""
    first = tuple((words, style | UNKERNED) for words, style in line.lead)
    used = widths.of((*first, (" ", 0))) / KERNING * line.size
    return first, round(line.indent - used, 2), line.spans
