"""A deck for the screen: each sheet or card as Typst prints it, drawn only when it is asked for."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from m6spell.model.caster import Caster
from m6spell.model.grimoire import Grimoire
from m6spell.model.print_options import INCH
from m6spell.model.spell import Spell
from m6spell.output.pdf.deck.cards import drawing_of, planned_deck
from m6spell.output.pdf.deck.plan_cache import Cache
from m6spell.output.pdf.typesetter import to_json
from m6spell.output.selection import Handout
from m6spell.output.sheets import Sheet


class DeckPreview:
    def __init__(self, handout: Handout, cache: Cache, *, spells_only: bool = False) -> None:
        options = handout.settings.print.for_cards()
        self._typesetter, plans = planned_deck(
            handout, options, cache, None, spells_only=spells_only
        )
        self._drawing = drawing_of(plans.value, options, "")
        self._fonts = self._typesetter.fingerprint()
        self.diagnostics = plans.diagnostics
        self.plans = plans.value
        self.names = [plan["name"] for plan in self.plans for _ in plan["faces"]]  # of each card
        # Whether some spell's whole text is too long for one card, with a summary or without.
        self.spills_over = any(plan["spills_over"] for plan in self.plans)
        self.sheets: list[Sheet] = self._drawing["sheets"]

    def svg(self, number: int) -> bytes:
        """Sheets count from 0."""
        (image,) = self._typesetter.svgs("deck.typ", self._one_sheet(number))
        return image

    def png(self, number: int, pixels_a_mm: float) -> bytes:
        """For a whole sheet, whose thousands of letters a browser is slow to draw from an SVG."""
        (image,) = self._typesetter.pngs("deck.typ", self._one_sheet(number), pixels_a_mm * INCH)
        return image

    def key(self, number: int) -> str:
        """Equal for sheets that look alike."""
        data = self._fonts + to_json(self._one_sheet(number))
        return sha256(data.encode(errors="replace")).hexdigest()[:32]

    def _one_sheet(self, number: int) -> dict[str, Any]:
        sheet = self.sheets[number]
        faces = [self._drawing["faces"][slot.card] for slot in sheet.slots]
        styles = list(dict.fromkeys(style for _, style in faces))
        slots = tuple(replace(slot, card=place) for place, slot in enumerate(sheet.slots))
        return self._drawing | {
            "faces": [(face, styles.index(style)) for face, style in faces],
            "styles": [self._drawing["styles"][style] for style in styles],
            "pictures": [
                each for each in self._drawing["pictures"] if any(each.name in x for x, _ in faces)
            ],
            "sheets": [replace(sheet, slots=slots)],
        }


def spell_cards(
    spell: Spell, grimoire: Grimoire, caster: Caster | None, cache: Cache
) -> DeckPreview:
    """The fronts of one spell's cards, each on a sheet of its own size."""
    options = replace(grimoire.settings.print, paper="card", backs="none", bleed=0, preset=None)
    alone = replace(grimoire, settings=replace(grimoire.settings, print=options))
    return DeckPreview(Handout(alone, (spell,), caster), cache, spells_only=True)
