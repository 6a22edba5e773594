"""The Print screen's menus. What they show is what is printed, whatever the settings say."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from m6spell.app.shelf import Shelf
from m6spell.model.print_options import CARD_SIZES, PRESETS, PrintOptions, Size
from m6spell.project import Choices, Project, load_settings
from m6spell.settings.print_options import with_print_option

NONE = "*"  # no caster, no print service, or any level: it overrules what the settings have
AS_SET = "as-set"  # what the settings have, where no menu offers that
# Each option's key under [print], its label and its choices. The first applies without the key.
OPTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "theme": ("Look", {"color": "Colour", "grimoire": "Grimoire", "ink-saver": "Ink saver"}),
    "size": ("Card size", {name: name.title() for name in CARD_SIZES}),
    "paper": ("Paper", {"letter": "US Letter", "a4": "A4", "card": "One card a page"}),
    "backs": (
        "Backs",
        {
            "none": "No backs",
            "long-edge": "Flip on long edge",
            "short-edge": "Flip on short edge",
            "fold": "Fold over",
        },
    ),
    "bleed": ("Bleed", {"0": "No spare edge", "3mm": "3 mm spare edge"}),
    "preset": (
        "Printed by",
        {NONE: "My own printer", **{key: each.service for key, each in PRESETS.items()}},
    ),
    "reference_cards": ("Rules cards", {"true": "With the deck", "false": "Left out"}),
}
BOOK_PAPER = "book_paper"  # `paper` under [book]
BOOK_PAPERS = {
    NONE: "As the paper",
    "a5": "A5",
    "half-letter": "Half letter",
    "a4": "A4",
    "letter": "US Letter",
}
# Each selector's key under [print], its label, and its field of Selection.
SELECTORS = {
    "level": ("Level", "levels"),
    "class": ("Class", "classes"),
    "magic": ("Magic", "magic"),
    "school": ("School", "schools"),
    "art": ("Ars Art", "arts"),
    "tag": ("Tag", "tags"),
    "spell": ("Spell", "spells"),
}


@dataclass(frozen=True, slots=True)
class Menu:
    key: str
    label: str
    choices: dict[str, str]
    chosen: str
    usual: str  # under the settings alone

    @classmethod
    def of(
        cls, key: str, label: str, choices: dict[str, str], usual: str, asked: Mapping[str, str]
    ) -> "Menu":
        """What was asked for is shown, even if it is on offer no longer."""
        chosen = asked.get(key) or usual
        chosen = usual if chosen == AS_SET else chosen
        return cls(key, label, choices | {chosen: choices.get(chosen, chosen)}, chosen, usual)

    @property
    def is_changed(self) -> bool:
        return self.chosen != self.usual

    @property
    def keys(self) -> tuple[str, ...]:
        """Its place in the settings."""
        return ("book", "paper") if self.key == BOOK_PAPER else ("print", self.key)


def caster_menu(shelf: Shelf, asked: Mapping[str, str]) -> Menu:
    settings = shelf.project.grimoire.settings
    choices = {NONE: "The whole library"} | shelf.caster_labels
    usual = settings.print.selection.caster or NONE
    usual = next((name for name in choices if name.casefold() == usual.casefold()), usual)
    return Menu.of("caster", "Whose deck", choices, usual, asked)


def selector_menus(shelf: Shelf, asked: Mapping[str, str]) -> Iterator[Menu]:
    selection = shelf.project.grimoire.settings.print.selection
    for key, (label, field) in SELECTORS.items():
        choices = {NONE: f"Any {label if key == 'art' else label.lower()}"}
        choices |= shelf.filters.get(key, ("", {}))[1]
        written = ", ".join(map(str, getattr(selection, field)))
        usual = written.casefold() or NONE
        if usual not in choices:
            usual, choices[AS_SET] = AS_SET, f"{label} {written}"
        if len(choices) > 1 or asked.get(key, NONE) != NONE:
            yield Menu.of(key, label, choices, usual, asked)


def option_menus(shelf: Shelf, asked: Mapping[str, str]) -> Iterator[Menu]:
    settings = shelf.project.grimoire.settings
    options = settings.print
    for key, (label, choices) in OPTIONS.items():
        usual = next((each for each in choices if _with(options, key, each) == options), AS_SET)
        own = {AS_SET: _length(getattr(options, key))} if usual == AS_SET else {}
        yield Menu.of(key, label, choices | own, usual, asked)
    yield Menu.of(BOOK_PAPER, "Book pages", BOOK_PAPERS, settings.book.paper or NONE, asked)


def _length(value: Size | float) -> str:
    sides = (value.width, value.height) if isinstance(value, Size) else (value,)
    return " × ".join(f"{round(side, 1):g}" for side in sides) + " mm"


def as_setting(choice: str) -> Any:
    return {"true": True, "false": False, NONE: None}.get(choice, choice)


def _with(options: PrintOptions, key: str, choice: str) -> PrintOptions:
    if choice != NONE:
        return with_print_option(options, key, as_setting(choice))
    if key == "preset":
        return replace(options, preset=None)
    cleared: dict[str, Any] = {"caster": None} if key == "caster" else {SELECTORS[key][1]: ()}
    return replace(options, selection=replace(options.selection, **cleared))


def as_chosen(project: Project, menus: list[Menu]) -> Project:
    settings = project.grimoire.settings
    changed = {menu.key: menu.chosen for menu in menus if menu.is_changed}
    if changed.get("caster") == NONE:  # who had brought their own rules
        settings = replace(settings, system=load_settings(project.paths).value.system)
    if (paper := changed.pop(BOOK_PAPER, None)) in BOOK_PAPERS:
        settings = replace(settings, book=replace(settings.book, paper=as_setting(paper)))
    for key in ("caster", "preset", *SELECTORS):
        if changed.get(key) == NONE:
            settings = replace(settings, print=_with(settings.print, key, changed.pop(key)))
    cleared = replace(project, grimoire=replace(project.grimoire, settings=settings))
    flags = {key: as_setting(choice) for key, choice in changed.items() if key in OPTIONS}
    return cleared.chosen(Choices(print=changed | flags))
