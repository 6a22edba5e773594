"""How handouts are printed, and which spells go in them. Lengths are in millimetres."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

INCH = 25.4

Paper = Literal["letter", "a4", "card"]
Backs = Literal["none", "long-edge", "short-edge", "fold"]
Theme = Literal["color", "ink-saver", "grimoire"]
Frame = Literal["plain", "ornate"]


@dataclass(frozen=True, slots=True)
class Size:
    width: float
    height: float


CARD_SIZES = {
    "poker": Size(2.5 * INCH, 3.5 * INCH),
    "bridge": Size(2.25 * INCH, 3.5 * INCH),
    "tarot": Size(2.75 * INCH, 4.75 * INCH),
    "mini": Size(1.75 * INCH, 2.5 * INCH),
    "index": Size(3 * INCH, 5 * INCH),
}
PAPER_SIZES = {"letter": Size(8.5 * INCH, 11 * INCH), "a4": Size(210, 297)}


@dataclass(frozen=True, slots=True)
class Preset:
    """What a print-on-demand service asks for."""

    service: str
    format: str
    bleed: float
    backs_first: bool = False


PRESETS = {
    "makeplayingcards": Preset("MakePlayingCards", "png", 0.12 * INCH),
    "thegamecrafter": Preset("The Game Crafter", "png", INCH / 8),
    "drivethrucards": Preset("DriveThruCards", "cards.pdf", INCH / 8, backs_first=True),
}


@dataclass(frozen=True, slots=True)
class Selection:
    """A spell must match one value of each field that has any."""

    levels: tuple[int, ...] = ()
    magic: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    schools: tuple[str, ...] = ()
    arts: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    caster: str | None = None


@dataclass(frozen=True, slots=True)
class PrintOptions:
    paper: Paper = "letter"
    size: Size = CARD_SIZES["poker"]
    backs: Backs = "none"
    back_offset: tuple[float, float] = (0, 0)  # right and down
    bleed: float = 0
    per_sheet: int | None = None  # the most cards
    preset: str | None = None  # a key of PRESETS
    theme: Theme = "color"
    frame: Frame | None = None  # these three are the theme's, unless the author chooses
    paper_color: str | None = None
    ink_color: str | None = None
    reference_cards: bool = True
    colors: Mapping[str, str] = field(default_factory=dict)  # casefolded name -> "#rrggbb"
    back_image: str | None = None  # paths of pictures are as written: see Pictures.of_setting
    emblems: Mapping[str, str] = field(default_factory=dict)  # casefolded name -> path
    title_font: str | None = None
    body_font: str | None = None
    font_folders: tuple[str, ...] = ()  # loading a project makes these and `templates` absolute
    templates: str | None = None  # a folder whose HTML templates replace ours
    selection: Selection = Selection()

    def singly(self) -> "PrintOptions":
        """One card a page, with any back upright on a page of its own."""
        edge: Backs = "long-edge" if self.size.height >= self.size.width else "short-edge"
        backs = "none" if self.backs == "none" else edge
        return replace(self, paper="card", backs=backs, back_offset=(0, 0))

    def for_cards(self) -> "PrintOptions":
        """With the preset in force. It leaves the book alone."""
        if not self.preset:
            return self
        return replace(self, bleed=PRESETS[self.preset].bleed, backs="long-edge").singly()

    @property
    def is_ornate(self) -> bool:
        return self.frame == "ornate" if self.frame else self.theme == "grimoire"
