"""A spell's entry in the book: its view, with every difficulty tied to the odds panel."""

from dataclasses import dataclass, field, replace

from m6spell.model.spell import Spell
from m6spell.output.html.markup import Spot
from m6spell.output.html.odds import field_name
from m6spell.output.runs import capitalized, printable
from m6spell.output.selection import Handout
from m6spell.output.view.build import level_label
from m6spell.output.view.casting import Casting
from m6spell.output.view.spell import SEPARATOR, SpellView, StatLine, VariantView
from m6spell.prose import Run, Runs, Table, plain

# What the page needs to look up one casting's odds. Monstrous6: the level, then the fields for
# attribute and skill. Ars: the difficulty, then the Techniques and the Forms.
Key = tuple[int, tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Variant:
    view: VariantView
    summary: Runs
    levels: Table | None


@dataclass(frozen=True, slots=True)
class BookEntry:
    view: SpellView
    difficulty: Spot
    stats: tuple[StatLine, ...]
    tables: tuple[Table, ...]
    variants: tuple[Variant, ...]


@dataclass
class BookEntries:
    """Makes entries, and numbers the different castings that they show."""

    handout: Handout
    castings: dict[Key, int] = field(default_factory=dict)

    def entry(self, spell: Spell, view: SpellView) -> BookEntry:
        grimoire, caster = self.handout.grimoire, self.handout.caster
        casting = Casting(spell, grimoire, caster)
        others = [Casting(each, grimoire, caster) for each in spell.variants]
        tables = (
            self._live(view.levels, casting),
            self._live(view.tiers, casting, *others[: len(spell.tiers)]),
        )
        variants = (
            Variant(each, self._summary(each, other), self._live(each.levels, other))
            for each, other in zip(view.variants, others, strict=True)
            if each.reversed or each.stats or each.text or each.levels
        )
        stats = (*view.stats, *self._other_levels(casting))
        return BookEntry(
            view, self._spot(casting), stats, tuple(filter(None, tables)), tuple(variants)
        )

    def _spot(self, casting: Casting, level: int | None = None) -> Spot:
        level = casting.level if level is None else level
        against, best = casting.difficulty(level), casting.aptitude
        key: Key
        if casting.is_ars:
            key = (against, casting.spell.techniques, casting.spell.forms)
        elif best:
            skill = field_name("skill", best.skill_name)
            key = (level, (field_name("attribute", best.attribute_name),), (skill,))
        else:
            key = (level, ("attribute",), ("skill",))
        number = self.castings.setdefault(key, len(self.castings))
        return Spot(str(against), casting=number, chance=casting.chance(level) or "")

    def _summary(self, variant: VariantView, casting: Casting) -> Runs:
        level = level_label(variant.level, self.handout.settings.system)
        words = [*["Reversed"] * variant.reversed, level, "Difficulty "]
        return Run(SEPARATOR.join(words)), self._spot(casting)

    def _other_levels(self, casting: Casting) -> list[StatLine]:
        """The difficulty for classes and kinds of magic that have the spell at another level."""
        names: dict[int, list[str]] = {}
        for each in () if casting.caster else casting.spell.magic + casting.spell.classes:
            if each.level != casting.level:
                names.setdefault(each.level, []).append(capitalized(each.name))
        return [
            StatLine(
                ", ".join(names[level]),
                (Run(f"level {level}, difficulty "), self._spot(casting, level)),
            )
            for level in sorted(names)
        ]

    def _live(self, table: Table | None, *castings: Casting) -> Table | None:
        """A table of levels or tiers, whose Difficulty column also takes over any Chance column."""
        if table is None:
            return None
        labels = [plain(cell) for cell in table.header]
        level, difficulty = labels.index("Level"), labels.index("Difficulty")
        has_chance = len(castings) > 1 and castings[0].chance() is not None
        kept = [place for place in range(len(labels)) if not has_chance or place != difficulty + 1]
        tiers = {(printable(each.spell.name), str(each.level)): each for each in castings}

        def live(row: tuple[Runs, ...]) -> tuple[Runs, ...]:
            casting = tiers.get((plain(row[0]), plain(row[level])), castings[0])
            spot = self._spot(casting, int(plain(row[level])))
            return tuple((spot,) if place == difficulty else row[place] for place in kept)

        return replace(
            table,
            header=tuple(table.header[place] for place in kept),
            rows=tuple(map(live, table.rows)),
            align=tuple(table.align[place] for place in kept),
        )
