"""The one Spell that converters produce, the writer prints and outputs display."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from m6spell.model.arts import DIFFICULTY_PER_LEVEL
from m6spell.model.design import Base, Magnitude
from m6spell.model.diagnostics import Span
from m6spell.model.effect import Effect
from m6spell.model.limits import HIGHEST_LEVEL

# One-line fields that, like the text, the save and stat values, are templates.
TEXT_FIELDS = ("school", "time", "range", "area", "target", "duration", "components", "attack")
# The results that are not margins of success. The last two come beside the outcome.
MISHAPS = ("fumble", "failure", "doubles", "drain")
# What a result may restate. The other fields are settled before the dice are rolled.
RESULT_FIELDS = (*TEXT_FIELDS[1:], "concentration", "save", "allow", "review")


@dataclass(frozen=True, slots=True)
class Listing:
    """A class or a kind of magic, and the spell's level for it."""

    name: str
    level: int


@dataclass(frozen=True, slots=True)
class Save:
    against: str
    success: str | None = None


@dataclass(frozen=True, slots=True)
class Stat:
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Spell:
    """Tiers, the reversed form and results are whole Spells, with what they inherit filled in."""

    name: str
    level: int
    magic: tuple[Listing, ...] = ()  # compiling gives a spell with none the project's first kind
    classes: tuple[Listing, ...] = ()
    techniques: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()
    arts_suggested: bool = False  # and not yet confirmed
    difficulty: int | None = None  # for Ars, where the author states one
    base: Base | None = None  # of its design, which gives the level and difficulty unless stated
    magnitudes: tuple[Magnitude, ...] = ()
    school: str | None = None
    time: str | None = None
    range: str | None = None
    area: str | None = None
    target: str | None = None
    duration: str | None = None
    components: str | None = None
    attack: str | None = None
    concentration: bool = False
    ritual: bool = False
    save: Save | None = None
    stats: tuple[Stat, ...] = ()
    effects: tuple[Effect, ...] = ()
    text: str = ""  # Markdown
    summary: str | None = None  # a one-line template, for a card that the text would not fit
    flavor: str | None = None
    results: tuple["Spell", ...] = ()  # each named "+3", say, or one of MISHAPS
    tiers: tuple["Spell", ...] = ()
    reverse: "Spell | None" = None
    tags: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    review: tuple[str, ...] = ()
    source: str | None = None
    credit: str | None = None
    origin: str | None = None
    image: str | None = None  # a path from the spell's file
    id: str = field(default="", compare=False)  # given by compiling; unique in a grimoire
    span: Span | None = field(default=None, compare=False, repr=False)

    @property
    def short_name(self) -> str:
        """Without the class or the like that tells it from a namesake, as in "Glow (cleric)"."""
        name, _, qualifier = self.name.rpartition(" (")
        if not (name and qualifier.endswith(")")):
            return self.name
        known = [each.name for each in (*self.classes, *self.magic)]
        known += [" ".join(self.techniques[:1] + self.forms[:1]), f"level {self.level}"]
        first = qualifier[:-1].partition("/")[0].casefold()
        return name if first and first in map(str.casefold, known) else self.name

    @property
    def variants(self) -> tuple["Spell", ...]:
        """The tiers, then the reversed form."""
        return (*self.tiers, self.reverse) if self.reverse else self.tiers

    @property
    def parts(self) -> tuple["Spell", ...]:
        """All that has wording of its own: the spell, its results and its variants."""
        return (self, *self.results, *self.variants)

    @property
    def margin(self) -> int | None:
        """Of a result: by how much the roll must beat the difficulty. None for a mishap."""
        return None if self.name in MISHAPS else int(self.name)

    def effect(self, name: str) -> Effect | None:
        return next(
            (each for each in self.effects if each.name.casefold() == name.casefold()), None
        )

    def variant(self, name: str, level: int | None = None) -> "Spell":
        """A tier or reversed form that restates nothing but, perhaps, its level."""
        shift = 0 if level is None else level - self.level

        def moved(listings: tuple[Listing, ...]) -> tuple[Listing, ...]:
            return tuple(
                Listing(each.name, min(HIGHEST_LEVEL, max(0, each.level + shift)))
                for each in listings
            )

        return replace(
            self,
            name=name,
            level=self.level + shift,
            magic=moved(self.magic),
            classes=moved(self.classes),
            difficulty=self.difficulty and max(1, self.difficulty + DIFFICULTY_PER_LEVEL * shift),
            summary=None,
            flavor=None,
            results=(),
            tiers=(),
            reverse=None,
            review=(),
        )

    def result(self, name: str) -> "Spell":
        """A result that restates nothing. A mishap keeps only what says how the spell is cast."""
        inherited = self.variant(name)
        if name not in MISHAPS:
            return inherited
        unsaid: dict[str, Any] = dict.fromkeys((*TEXT_FIELDS[1:], "save"))
        return replace(inherited, concentration=False, stats=(), effects=(), text="", **unsaid)

    def templates(self) -> Iterator[str]:
        """Every piece of this spell's own wording that may hold placeholders and links."""
        yield from filter(None, (getattr(self, name) for name in TEXT_FIELDS))
        if self.save:
            yield from filter(None, (self.save.against, self.save.success))
        yield from (stat.value for stat in self.stats)
        if self.summary:
            yield self.summary
        yield self.text

    def with_templates(
        self, change: Callable[[str], str], change_text: Callable[[str], str] | None = None
    ) -> "Spell":
        """With `change` applied to each of `templates()`; the Markdown text may have its own."""
        fields: dict[str, Any] = {
            name: value and change(value)
            for name in (*TEXT_FIELDS, "summary")
            for value in [getattr(self, name)]
        }
        save = self.save and Save(
            change(self.save.against), self.save.success and change(self.save.success)
        )
        stats = tuple(Stat(stat.label, change(stat.value)) for stat in self.stats)
        fields |= {"save": save, "stats": stats, "text": (change_text or change)(self.text)}
        is_same = all(getattr(self, name) == value for name, value in fields.items())
        return self if is_same else replace(self, **fields)
