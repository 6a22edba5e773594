"""Designing a spell by changing lines of its text. Every other line stays as it was typed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from m6spell.analysis.checking import Analysis
from m6spell.analysis.inserts import SAMPLE_DAMAGE, SAMPLE_RANGE, SAMPLE_TEXT
from m6spell.language.blocks import Block, read_blocks, text_lines
from m6spell.language.effects import write_effect
from m6spell.language.fields import write_field
from m6spell.language.guidelines import guidelines_for, house_guidelines
from m6spell.language.lines import TOP_HEADERS, Line
from m6spell.language.revision import Revision, stated_lines
from m6spell.language.write import write_spells
from m6spell.model.design import Guideline, Magnitude
from m6spell.model.grimoire import name_key
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.rules import ars
from m6spell.rules.design import STEPS, Parameter, design_of
from m6spell.rules.ladder import ladder_of, words_of
from m6spell.rules.stretching import with_base
from m6spell.rules.wording import effects_of

USUAL_ARTS = ("Creo", "Ignem")  # offered to a spell that has none
SIZE = "size"
IN_ARS = {"self": "Personal", "instantaneous": "Momentary", "instant": "Momentary"}
WORKED_OUT = (("field", "level"), ("field", "difficulty"), ("stat", "ars level"))


@dataclass(frozen=True, slots=True)
class Draft:
    """The spell at the cursor, and the part of it that is being designed."""

    source: Source
    blocks: Sequence[Block]  # the spell's, with those of its parts
    spell: Spell
    forms: dict[int, Spell]  # the spell and its variants, by their lines
    line: int  # that of the part
    own_guidelines: Sequence[Guideline]

    @property
    def part(self) -> Spell:
        return self.forms[self.line]

    @property
    def block(self) -> Block:
        return next(each for each in self.blocks if _start(each) == self.line)

    @property
    def arts(self) -> tuple[str, str]:
        part = self.part
        return (part.techniques or USUAL_ARTS)[0], (part.forms or USUAL_ARTS[1:])[0]

    @property
    def size(self) -> int:
        return sum(each.steps for each in self.part.magnitudes if each.reason.casefold() == SIZE)

    @property
    def has_stock_words(self) -> bool:
        """The sample's or a guideline's, so that nothing of the author's is lost with them."""
        known = (*self.own_guidelines, *house_guidelines())
        return self.part.text in ("", SAMPLE_TEXT) or self.part.text in map(words_of, known)

    @property
    def new_tiers(self) -> list[Spell]:
        """Those of its ladder that it has nothing like yet."""
        spell = self.spell
        ladder = ladder_of(
            spell, guidelines_for(self.own_guidelines, spell.techniques + spell.forms)
        )
        names = {name_key(each.name) for each in spell.variants}
        taken = set(map(ars.difficulty, spell.tiers))
        new = (
            x for x in ladder if name_key(x.name) not in names and ars.difficulty(x) not in taken
        )
        return list(new) if spell.techniques else []


def draft_at(analysis: Analysis, text: str, cursor: int) -> Draft | None:
    first = analysis.start_above(cursor) or min(analysis.spells, default=0)
    spell, source = analysis.spells.get(first), Source("", text)
    if not (spell and spell.span):
        return None
    blocks: list[Block] = []
    for block in read_blocks(source).value:
        if block.header and _start(block) >= first:
            if blocks and block.header.key in TOP_HEADERS:
                break
            blocks.append(block)
    above = spell.span.line - first
    forms = {each.span.line - above: each for each in (spell, *spell.variants) if each.span}
    line = max((start for start in map(_start, blocks) if start <= cursor), default=first)
    line = line if line in forms else first
    return Draft(source, blocks, spell, forms, line, analysis.grimoire.guidelines)


def with_guideline(draft: Draft, guideline: Guideline, arts: Sequence[str] = ()) -> str:
    """Its base. Words and damage follow too, unless they are the author's own."""
    part, revision = draft.part, Revision(draft.source)
    changes: dict[str, Any] = {"base": guideline.base}
    if arts or not part.techniques:
        changes["arts"] = _with_requisites(part, arts or draft.arts)
    _redesign(revision, draft, changes)
    if draft.has_stock_words:
        _reword(revision, draft, words_of(guideline))
    else:
        _follow_damage(revision, draft, guideline)
    return revision.text


def with_arts(draft: Draft, arts: Sequence[str]) -> str:
    """Stock words would describe the old Arts, so the nearest guideline of the new is taken."""
    base = draft.part.base
    numbered = [x for x in guidelines_for(draft.own_guidelines, arts) if isinstance(x.base, int)]
    if isinstance(base, int) and numbered and draft.has_stock_words:
        return with_guideline(draft, min(numbered, key=lambda x: abs(int(x.base) - base)), arts)
    revision = Revision(draft.source)
    _state(revision, draft.block, "arts", _with_requisites(draft.part, arts))
    return revision.text


def with_step(draft: Draft, parameter: Parameter, name: str) -> str:
    revision = Revision(draft.source)
    _redesign(revision, draft, {parameter: name})
    return revision.text


def with_size(draft: Draft, steps: int) -> str:
    others = tuple(each for each in draft.part.magnitudes if each.reason.casefold() != SIZE)
    revision = Revision(draft.source)
    _redesign(revision, draft, {"magnitudes": others + (Magnitude(steps, SIZE),) * bool(steps)})
    return revision.text


def with_ladder(draft: Draft) -> str:
    revision = Revision(draft.source)
    if tiers := draft.new_tiers:
        bare = replace(draft.spell, tiers=tuple(tiers), results=(), reverse=None)
        written = write_spells([bare])
        revision.add_block(draft.blocks[-1], written[written.index("\n  tier ") :])
    return revision.text


def _start(block: Block) -> int:
    return block.header.span.line if block.header else 0


def _with_requisites(part: Spell, arts: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((arts[0], *part.techniques[1:], arts[1], *part.forms[1:])))


def _redesign(revision: Revision, draft: Draft, changes: dict[str, Any]) -> None:
    """A stated level goes once the design gives one, or nothing would move."""
    part = draft.part
    if part.base is None:
        meant = {**IN_ARS, SAMPLE_RANGE: "Voice"} if draft.has_stock_words else IN_ARS
        named = ((name, meant.get((getattr(part, name) or "").casefold())) for name in STEPS)
        implied = (("base", with_base(part).base), *named)
        changes = {key: value for key, value in implied if value} | changes
    for key, value in changes.items():
        if (
            key == "magnitudes"
            and not value
            and not (part is not draft.spell and draft.spell.magnitudes)
        ):
            for line in _stating(draft.block, ("field", key)):
                revision.replace(line, [])
        else:
            _state(revision, draft.block, key, value)
    steps = {name: changes.get(name, getattr(part, name)) for name in ("base", *STEPS)}
    design = design_of(replace(part, **steps))
    for line in _stating(draft.block, *WORKED_OUT) if design and design.ars_level else ():
        revision.replace(line, [])


def _stating(block: Block, *slots: tuple[str, str]) -> list[Line]:
    return [line for line in stated_lines(block) if (line.kind, line.key.casefold()) in slots]


def _state(revision: Revision, block: Block, key: str, value: object) -> None:
    _put(revision, block, Line("field", key, write_field(key, value)))


def _put(revision: Revision, block: Block, line: Line) -> None:
    if old := _stating(block, (line.kind, line.key.casefold())):
        revision.replace(old[0], [line])
    else:
        revision.add(block, line)


def _reword(revision: Revision, draft: Draft, words: str) -> None:
    new, old = [Line("text", value=words)], text_lines(draft.block)
    for line in old:
        revision.replace(line, new if line is old[0] else [])
    if not old:
        revision.add_text(draft.block, new)
    # The sample's effect goes with the sample's words.
    uses = sum(x.value.count("{damage}") for block in draft.blocks for x in stated_lines(block))
    for line in _stating(draft.block, ("effect", "damage")):
        if draft.part.text == SAMPLE_TEXT and uses == 1 and line.value == SAMPLE_DAMAGE:
            revision.replace(line, [])


def _follow_damage(revision: Revision, draft: Draft, guideline: Guideline) -> None:
    """If it is still the sample's, or what a guideline of the old base deals."""
    part = draft.part
    rolled = next((each for each in part.effects if each.amount.dice), None)
    stated = effects_of(Spell("", 0, text=words_of(guideline)))
    if not (rolled and stated) or rolled.scaling or rolled.stages or rolled.max:
        return
    earlier = (x for x in guidelines_for(draft.own_guidelines, draft.arts) if x.base == part.base)
    dealt = {x.amount for each in earlier for x in effects_of(Spell("", 0, text=words_of(each)))}
    is_sample = part.base is None and rolled.phrase(part.level) == SAMPLE_DAMAGE
    if is_sample or rolled.amount in dealt:
        stronger = replace(rolled, amount=stated[0].amount)
        _put(revision, draft.block, Line("effect", rolled.name, write_effect(stronger, part.level)))
