"""A spell's entry in the book: its view, with every difficulty tied to the odds panel."""

from dataclasses import dataclass, field, replace

from m6spell.model.spell import Spell
from m6spell.output.html.amounts import AmountTables
from m6spell.output.html.markup import ResultChance, Risk, Spot
from m6spell.output.html.odds import Key, key_of
from m6spell.output.html.result_chances import ResultTables
from m6spell.output.runs import Worked, capitalized, printable
from m6spell.output.selection import Handout
from m6spell.output.view.build import level_label
from m6spell.output.view.casting import Casting, Working
from m6spell.output.view.spell import SEPARATOR, SpellView, StatLine, VariantView, stats_paragraph
from m6spell.prose import Blocks, Run, Runs, Table, plain, with_runs


@dataclass(frozen=True, slots=True)
class Variant:
    view: VariantView
    summary: Runs
    levels: Table | None
    stats: tuple[StatLine, ...]
    roll: tuple[StatLine, ...]  # only if it is not the spell's
    casting: int


@dataclass(frozen=True, slots=True)
class OtherLevel:
    """A level at which some classes or kinds of magic have the spell."""

    level: int
    names: str
    difficulty: Spot


@dataclass(frozen=True, slots=True)
class BookEntry:
    view: SpellView
    difficulty: Spot
    stats: tuple[StatLine, ...]
    tables: tuple[Table, ...]
    variants: tuple[Variant, ...]
    other_levels: tuple[OtherLevel, ...]


@dataclass
class BookEntries:
    """Makes entries, and numbers the different castings that they show."""

    handout: Handout
    castings: dict[Key, int] = field(default_factory=dict)
    tables: AmountTables = field(default_factory=AmountTables)
    results: ResultTables = field(default_factory=ResultTables)
    amounts: dict[object, tuple[int, int]] = field(default_factory=dict)  # as a Writer takes them

    def entry(self, spell: Spell, view: SpellView) -> BookEntry:
        grimoire, caster = self.handout.grimoire, self.handout.caster
        casting = Casting(spell, grimoire, caster)
        others = [Casting(each, grimoire, caster) for each in spell.variants]
        tables = (
            self._live(view.levels, casting),
            self._live(view.tiers, casting, *others[: len(spell.tiers)]),
        )
        variants = (
            self._variant(each, other)
            for each, other in zip(view.variants, others, strict=True)
            if each.reversed or each.stats or each.text or each.levels
        )
        other_levels = self._other_levels(casting)
        if any(part.effects for part in spell.parts):
            with_runs((stats_paragraph(view.stats), *view.body), self._note_amounts)
        return BookEntry(
            replace(view, results=self._results(view.results, casting)),
            self._spot(casting),
            (*view.stats, *map(_stat_line, other_levels)),
            tuple(filter(None, tables)),
            tuple(variants),
            other_levels,
        )

    def _note_amounts(self, runs: Runs) -> Runs:
        for run in runs:
            if isinstance(run, Worked) and isinstance(working := run.source, Working):
                number = self._number(working.casting)
                self.amounts[working] = (number, self.tables.place_of(working))
        return runs

    def _number(self, casting: Casting, level: int | None = None) -> int:
        return self.castings.setdefault(key_of(casting, level), len(self.castings))

    def _spot(self, casting: Casting, level: int | None = None) -> Spot:
        number = self._number(casting, level)
        against, chance = casting.difficulty(level), casting.chance(level)
        return Spot(str(against), casting=number, chance=chance or "")

    def _variant(self, view: VariantView, casting: Casting) -> Variant:
        level = level_label(view.level, self.handout.settings.system)
        words = [*["Reversed"] * view.reversed, level, "Difficulty "]
        summary = (Run(SEPARATOR.join(words)), self._spot(casting, view.level))
        caster = casting.caster_view() if view.stats else None
        roll = tuple(line for line in view.stats if caster and line in caster.stats)
        stats = [line for line in view.stats if line not in roll]
        stats += map(_stat_line, self._other_levels(casting))
        levels = self._live(view.levels, casting)
        return Variant(view, summary, levels, tuple(stats), roll, self._spot(casting).casting)

    def _other_levels(self, casting: Casting) -> tuple[OtherLevel, ...]:
        names: dict[int, list[str]] = {}
        for each in () if casting.caster else casting.spell.magic + casting.spell.classes:
            if each.level != casting.level:
                names.setdefault(each.level, []).append(capitalized(each.name))
        return tuple(
            OtherLevel(level, ", ".join(names[level]), self._spot(casting, level))
            for level in sorted(names)
        )

    def _results(self, blocks: Blocks, casting: Casting) -> Blocks:
        """Their chances and their tables of levels follow the panel."""

        def tied(run: Run) -> Run:
            if not (isinstance(run, Worked) and isinstance(name := run.source, str)):
                return run
            table = self.results.place_of(name, casting)
            return ResultChance(run.text, casting=self._number(casting), table=table)

        live = (
            self._live(each, casting) if isinstance(each, Table) and each.series else each
            for each in with_runs(blocks, lambda runs: tuple(map(tied, runs)))
        )
        return tuple(filter(None, live))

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
            cells: dict[int, Runs] = {difficulty: (spot,)}
            if has_chance and casting.is_ars:
                cells[difficulty + 2] = (Risk(plain(row[difficulty + 2]), casting=spot.casting),)
            return tuple(cells.get(place, row[place]) for place in kept)

        return replace(
            table,
            header=tuple(table.header[place] for place in kept),
            rows=tuple(map(live, table.rows)),
            align=tuple(table.align[place] for place in kept),
        )


def _stat_line(other: OtherLevel) -> StatLine:
    return StatLine(other.names, (Run(f"level {other.level}, difficulty "), other.difficulty))
