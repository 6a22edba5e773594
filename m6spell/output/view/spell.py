"""The one view of a spell that every handout shows: filled in, worked out and worded."""

from dataclasses import dataclass

from m6spell.model.picture import Picture
from m6spell.output.view.palette import Look
from m6spell.prose import Blocks, Heading, Paragraph, Run, Runs, Table
from m6spell.rules.design import Design

SEPARATOR = " · "
DESIGN = "Design"


@dataclass(frozen=True, slots=True)
class StatLine:
    label: str
    value: Runs


@dataclass(frozen=True, slots=True)
class VariantView:
    """A tier or the reversed form, with only what differs from its spell."""

    name: str
    reversed: bool
    level: int
    difficulty: int
    summary: str  # "Reversed · Level 2 · Difficulty 13"
    stats: tuple[StatLine, ...]
    text: Blocks  # empty if inherited
    levels: Table | None
    design: Design | None = None  # if it is not its spell's


@dataclass(frozen=True, slots=True)
class CasterView:
    name: str
    stats: tuple[StatLine, ...]  # the roll and save difficulty, or both dice pools
    chances: Table | None  # Monstrous6: on each attempt of the day


@dataclass(frozen=True, slots=True)
class SpellView:
    id: str
    name: str
    level: int  # for the caster, if there is one
    level_label: str  # "Cantrip", "Level 2"
    category: str  # "Evocation", or in Ars "Rego Auram (Vim)"; may be empty
    magic: tuple[str, ...]  # "Arcane", or "Divine 3" where the level differs
    classes: tuple[str, ...]  # "Wizard", "Cleric 3"
    look: Look
    difficulty: int  # in Monstrous6, of the day's first attempt
    difficulty_note: str  # "+1 for each earlier attempt"; in Ars, "Hard" or empty
    marks: tuple[str, ...]  # "Concentration", "Ritual"
    stats: tuple[StatLine, ...]  # the fields, the save, `stat` lines, effects shown nowhere else
    flavor: str  # not part of `body`, since a full card leaves it off
    text: Blocks
    levels: Table | None  # where an amount grows with the level it is cast at
    results: Blocks  # with their heading
    tiers: Table | None
    variants: tuple[VariantView, ...]
    caster: CasterView | None
    tags: tuple[str, ...]
    source: str | None
    credit: str | None
    image: Picture | None = None
    bare_results: Blocks | None = None  # without their chances, where the day changes those
    design: Design | None = None  # which `stats` has too, in words
    summary: Runs = ()  # for a card that the text would not fit
    has_attack: bool = False  # the field, and not a `stat` of that name

    @property
    def flavor_blocks(self) -> Blocks:
        return (Paragraph((Run(self.flavor, italic=True),)),) if self.flavor else ()

    @property
    def subtitle(self) -> str:
        """Such as "Level 2 · Evocation · Arcane"."""
        return SEPARATOR.join(
            filter(None, (self.level_label, self.category, ", ".join(self.magic)))
        )

    @property
    def body(self) -> Blocks:
        """All that follows the stat lines: the text, the tables and results, then each variant."""
        blocks = [*self.text, *filter(None, (self.levels, self.tiers)), *self.results]
        for variant in self.variants:
            if variant.reversed or variant.stats or variant.text or variant.levels:
                blocks += _variant_blocks(variant)
        return tuple(blocks)


def stats_paragraph(stats: tuple[StatLine, ...]) -> Paragraph:
    """Stat lines run together, as in "**Range** touch · **Save** none"."""
    runs = [
        run
        for stat in stats
        for run in (Run(SEPARATOR), Run(f"{stat.label} ", bold=True), *stat.value)
    ]
    return Paragraph(tuple(runs[1:]))


def led_by(label: Runs, blocks: Blocks) -> Blocks:
    """With the label run into the first paragraph, or else on a line of its own."""
    if blocks and isinstance(first := blocks[0], Paragraph):
        return (Paragraph((*label, *first.runs)), *blocks[1:])
    return (Paragraph(label), *blocks)


def _variant_blocks(variant: VariantView) -> Blocks:
    """A tier's level and difficulty are in the table of tiers already."""
    note = (Run(f" {variant.summary}", italic=True),) if variant.reversed else ()
    return (
        Heading((Run(variant.name), *note)),
        *([stats_paragraph(variant.stats)] if variant.stats else []),
        *variant.text,
        *filter(None, [variant.levels]),
    )
