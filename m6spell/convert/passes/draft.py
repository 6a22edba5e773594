"""A spell while the passes work on it, and the ways in which they may change it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, count, groupby
from typing import Any, Literal

from m6spell.convert.passes.numbers.habits import Habits
from m6spell.convert.passes.numbers.scales import Scale
from m6spell.convert.passes.reviews import Doubt, Reason
from m6spell.convert.stat_block import Game
from m6spell.model.effect import Effect
from m6spell.model.settings import ABILITIES, ConvertSettings, System
from m6spell.model.spell import TEXT_FIELDS, Spell
from m6spell.model.templates import placed_effects
from m6spell.prose import Paragraph, Run
from m6spell.prose.fields import read_field, write_field
from m6spell.prose.lexicon import ORDINALS
from m6spell.prose.passage import Edit, OverlapError, Passage
from m6spell.rules.design import STEPS

# "table" and "threshold" are their dice; each number that moves with one is a "result".
Kind = Literal["dice", "table", "threshold", "result", "test", "advantage", "number", "wording"]

MOST_EFFECTS = 12  # any further amounts stay as prose
FURTHER = ("other", *ORDINALS[3:])  # before the name of an effect, when it is taken
WEB_ADDRESS = re.compile(r"https?://[^\s)]+")
# Most fields, which hold nothing that a step would change unless the author's wording says so.
PLAIN_FIELD = re.compile(
    r"(?:Up to )?\d+ (?:(?:bonus )?action|feet|rounds?|minutes?|hours?|turns?)|Touch|Self"
    r"|Instantaneous|[VSM, ]+|[a-z]+(?:tion|ment|mancy|sion)|\{\w+\}"
    r"|\d\d?|\d+-foot(?:-radius)? [a-z]+|negates|half|melee|ranged|Until dispelled|Special|General"
    f"|{'|'.join(chain(ABILITIES, *STEPS.values()))}"
)
ARTICLE = re.compile(r"\b(an?) $", re.IGNORECASE)
# Cues are sought no further than this many characters away, which keeps the time linear.
REACH = 240
NEAR = 60


@dataclass(frozen=True, slots=True)
class Change:
    before: str
    after: str
    kind: str


@dataclass(frozen=True, slots=True, order=True)
class Spot:
    field: str  # "text", or the name of a one-line field
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Found:
    """An effect, and the places where its placeholder is to stand."""

    effect: Effect
    spots: tuple[Spot, ...] = ()


@dataclass(slots=True)
class Job:
    """What a spell and its reversed form share."""

    game: Game
    settings: ConvertSettings
    keep_dice: bool
    linked: Callable[[str], str | None]  # the other spell that some words name
    system: System = "monstrous6"  # under Ars, `keep_dice` is set too
    habits: Habits = field(default_factory=Habits)
    namesake: str | None = None  # another class's spell that the book gives the same name
    changes: list[Change] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    kept_sides: set[int] = field(default_factory=set)  # of dice that must stay wherever they are
    kept_effects: set[str] = field(default_factory=set)

    @property
    def scale(self) -> Scale:
        return Scale(self.system, self.game == "ars")


@dataclass(slots=True)
class Draft:
    """One form of a spell. Its text stays a tree until the last pass is done."""

    spell: Spell
    text: Passage
    job: Job
    given: Spell | None = None  # of a reverse or a result: the finished spell that it inherits from

    @property
    def own_effects(self) -> list[Effect]:
        return [x for x in self.spell.effects if not (self.given and x in self.given.effects)]

    def passage(self, name: str) -> Passage:
        """The text or a one-line field, unless it is inherited."""
        if name == "text":
            return self.text
        template = getattr(self.spell, name) or ""
        return _field_passage("" if self._is_inherited(template) else template)

    def passages(self) -> Iterator[Passage]:
        return iter((self.text, *map(_field_passage, filter(None, self.spell.templates()))))

    def edit(self, name: str, edits: Iterable[Edit]) -> None:
        edited = self.passage(name).edited(edits)
        if name == "text":
            self.text = edited
        else:
            changed: dict[str, Any] = {name: _as_field(edited)}
            self.spell = replace(self.spell, **changed)

    def add_effects(self, found: Iterable[Found], more: Iterable[tuple[str, Edit]] = ()) -> None:
        """`more` are edits to make with them, by field. An effect no longer shown may give way."""
        found, edits = list(found), list(more)
        if not (found or edits):
            return
        shown = (run.placeholder for _, run in self.text.runs if run.placeholder)
        taken = {*shown, *placed_effects(self.spell)}
        effects = {effect.name: effect for effect in self.spell.effects}
        names: dict[Effect, str] = {}
        for each in found:
            # The text may say again how long the spell lasts, or how far it reaches.
            again = (
                x for x in names if x.name in TEXT_FIELDS and replace(each.effect, name=x.name) == x
            )
            if each.spots and each.spots[0].field == "text":
                each = replace(each, effect=next(again, each.effect))
            if each.effect not in names:
                numbered = chain(
                    (f"{word} {each.effect.name}" for word in FURTHER),
                    (f"{each.effect.name} {number}" for number in count(len(FURTHER) + 2)),
                )
                name = each.effect.name
                while name in taken:
                    name = next(numbered)
                taken.add(name)
                names[each.effect], effects[name] = name, replace(each.effect, name=name)
            mark = Run(f"{{{names[each.effect]}}}", placeholder=names[each.effect])
            edits += ((spot.field, Edit(spot.start, spot.end, mark)) for spot in each.spots)
        for name, group in groupby(sorted(edits, key=lambda pair: pair[0]), lambda pair: pair[0]):
            self.edit(name, (edit for _, edit in group))
        if names:
            self.spell = replace(self.spell, effects=tuple(effects.values()))

    def proofread(self, *steps: Callable[["Proof"], None]) -> None:
        """Takes all the wording through the steps; the text first, as it decides what must stay."""

        def corrected(passage: Passage, is_duration: bool = False) -> Passage:
            proof = Proof(passage, self, is_duration)
            for step in steps:
                step(proof)
            return proof.corrected()

        is_reworded = self.job.settings.wording or self.job.settings.abilities

        def corrected_field(template: str) -> str:
            is_plain = not is_reworded and PLAIN_FIELD.fullmatch(template)
            if not template or is_plain or self._is_inherited(template):
                return template
            old = _field_passage(template)
            new = corrected(old, template == self.spell.duration)
            return template if new is old else _as_field(new)

        text = corrected(self.text)
        self.spell, self.text = self.spell.with_templates(corrected_field), text

    def _is_inherited(self, template: str) -> bool:
        return self.given is not None and template in self.given.templates()


@lru_cache(maxsize=1024)
def _field_passage(template: str) -> Passage:
    return Passage((Paragraph(read_field(template)),))


def _as_field(passage: Passage) -> str:
    return write_field(tuple(run for _, run in passage.runs))


class Proof:
    """One passage being marked up. Each step reads the original, and claims what it settles."""

    def __init__(self, passage: Passage, draft: Draft, is_duration: bool) -> None:
        self.passage, self.text = passage, passage.plain
        self.draft, self.job, self.is_duration = draft, draft.job, is_duration
        self._edits: list[Edit] = []
        self._claimed = bytearray(len(self.text))
        for start, run in passage.runs:
            if run.link or run.placeholder:
                self.claim(start, start + len(run.text))
        for address in WEB_ADDRESS.finditer(self.text) if "://" in self.text else ():
            self.claim(*address.span())

    def sentence_span(self, place: int) -> tuple[int, int]:
        sentence = self.passage.sentence_at(place)
        return max(sentence.start, place - REACH), min(sentence.end, place + REACH)

    def sentence(self, place: int) -> str:
        return self.text[slice(*self.sentence_span(place))]

    def next_sentence(self, place: int) -> str:
        start = self.passage.sentence_at(place).end + 1
        return f" {self.after(start)}" if start < len(self.text) else ""

    def before(self, place: int, reach: int = NEAR) -> str:
        """The words of the sentence that lead up to here."""
        return self.text[max(self.sentence_span(place)[0], place - reach) : place]

    def after(self, place: int) -> str:
        return self.text[place : self.sentence_span(place)[1]]

    def share_line(self, start: int, end: int) -> bool:
        """Whether two places are close together in one paragraph, list item or table row."""
        return end - start < 2 * REACH and "\n" not in self.text[start:end]

    def article(self, place: int) -> re.Match[str] | None:
        """The "a" or "an" just before here."""
        return ARTICLE.search(self.text, max(0, place - len("an ")), place)

    def is_free(self, start: int, end: int) -> bool:
        return not any(self._claimed[start:end])

    def claim(self, start: int, end: int) -> None:
        """Keep later steps away from this stretch."""
        self._claimed[start:end] = b"\1" * (end - start)

    def edit(self, start: int, end: int, new: str, kind: Kind) -> None:
        self.claim(start, end)
        if new != self.text[start:end]:
            self._edits.append(Edit(start, end, new, kind))

    def reword(self, start: int, end: int, new: str, kind: Kind = "wording") -> None:
        """With a capital, if it replaces the capital that opens a sentence."""
        opens = self.text[start].isupper() and not self.before(start).strip("-•( ")
        self.edit(start, end, new[0].upper() + new[1:] if opens else new, kind)

    def doubt(self, reason: Reason, subject: str) -> None:
        self.job.doubts.append(Doubt(reason, subject))

    def corrected(self) -> Passage:
        if not self._edits:
            return self.passage
        try:
            corrected = self.passage.edited(self._edits)
        except OverlapError:
            self.doubt(Reason.TANGLED, f'"{self.text[:30]}…"')
            return self.passage
        for edit in sorted(self._edits, key=lambda edit: edit.start):
            self.job.changes.append(
                Change(self.text[edit.start : edit.end], str(edit.new), edit.reason)
            )
        return corrected
