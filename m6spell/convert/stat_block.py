"""What every reader yields: one spell as its own game wrote it, free of any file format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from m6spell.model.diagnostics import Diagnostic, Span
from m6spell.model.source import Binary
from m6spell.model.spell import Stat
from m6spell.prose import Blocks, texts

Game = Literal["5e", "osr", "ars"]
FieldName = Literal[
    "school", "time", "range", "area", "target", "duration", "components", "attack", "save"
]
Box = tuple[float, float, float, float]  # left, top, right and bottom, in points from the top left


@dataclass(frozen=True, slots=True)
class Clipping:
    """A part of a PDF's page."""

    file: Binary
    page: int
    box: Box


@dataclass(frozen=True, slots=True)
class ClassLevel:
    name: str  # lower case and spelled out: "sorcerer", never "Sor"
    level: int | None = None


@dataclass(frozen=True, slots=True)
class StatBlock:
    """Wording and dice are the source's own, with layout and markup mended.

    Values are plain text on one line. `body` includes any "At Higher Levels" or reversed-form
    paragraphs.
    """

    name: str
    game: Game
    span: Span
    original: str = ""  # the source's wording, for the report
    clippings: tuple[Clipping, ...] = ()  # where it is printed, for the report
    level: int | None = None  # not for Ars Magica, which has `ars_level`
    heading_level: int | None = None  # what the headings above it say; in Ars, the Ars level
    classes: tuple[ClassLevel, ...] = ()
    fields: Mapping[FieldName, str] = field(default_factory=dict)  # materials are in components
    stats: tuple[Stat, ...] = ()  # labelled lines with no field of their own
    body: Blocks = ()
    concentration: bool = False  # where marked apart from the duration's wording
    ritual: bool = False
    reversible: bool = False
    techniques: tuple[str, ...] = ()  # primary first, then requisites
    forms: tuple[str, ...] = ()
    ars_level: str | None = None  # "25" or "General"
    origin: str | None = None  # an Ars Magica design line
    tags: tuple[str, ...] = ()
    book: str | None = None  # where the input names the book
    review: tuple[str, ...] = ()  # the reader's own doubts
    unplaced: tuple[tuple[str, str], ...] = ()  # a record's fields that none of the above holds

    def wording(self) -> str:
        """All its words and numbers, to tell what of the source is not among them."""
        stats = (f"{each.label} {each.value}" for each in self.stats)
        classes = (f"{each.name} {each.level}" for each in self.classes)
        named = (self.name, self.origin, self.book, str(self.level), self.ars_level, *self.tags)
        said = (*named, *classes, *self.techniques, *self.forms, *self.fields.values(), *stats)
        return " ".join((*filter(None, said), *texts(self.body)))


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A part of the input that is in no spell."""

    span: Span
    kind: Literal["passage", "record", "field", "row", "sheet", "file"]
    reason: str
    text: str = ""  # its first line names it


@dataclass(frozen=True, slots=True)
class Reading:
    """What a reader made of one input."""

    blocks: tuple[StatBlock, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()  # an error for each block that could not be read
    left_out: tuple[LeftOut, ...] = ()
