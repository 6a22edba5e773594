"""How a spell grows with its level, as a sentence: "Each level higher: 1d6 more fire damage"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from m6spell.model.dice import Amount
from m6spell.model.effect import ONE, PLURALS, Effect
from m6spell.model.limits import HIGHEST_LISTED_LEVEL
from m6spell.model.spell import Spell
from m6spell.model.templates import placed_effects
from m6spell.output.runs import amount_runs, printable
from m6spell.output.view.casting import Casting
from m6spell.prose import Blocks, Paragraph, Run, Runs
from m6spell.prose.lexicon import DAMAGE_TYPE, cue, sentence_spans

SINGULARS = {several: one for one, several in PLURALS.items()} | {"allies": "ally"}
MARKED_UNITS = {"'": "feet", '"': "inches"}
LENGTHS = ("feet", "inches", "yards", "miles", "paces", "meters", "metres")
# These read the effect's unit and then the words that follow it in the text.
HARM = cue(r"(?:points?[ ]of[ ])?(?:extra[ ])?(?P<noun>(?:\w+[ ])?damage)\b")
LIFE = cue(r"(?P<noun>(?:temporary[ ])?(?:hit[ ]points|hp|wounds|life))\b")
COUNTED = cue(r"\b(?:damage|healing|points)\b")
ONLY_A_TYPE = cue(rf"{DAMAGE_TYPE}$")
EXTENT = cue(r"\b(?:radius|range|reach|width|length|height|depth|speed|diameter)\b")
SHAPE = cue(r"\b(?:cube|cone|sphere|line|square|circle|cylinder|wall)\b")
GROWS = cue(r"\b(?:each|every|per)[ ](?:\w+[ ]){0,2}levels?[ ](?:above|beyond|higher)\b")


@dataclass(frozen=True, slots=True)
class Growth:
    add: Amount
    every: int
    last: int | None  # the level at which it reaches its most


def growth_in_words(casting: Casting, effects: Sequence[Effect]) -> Blocks | None:
    """Empty if the text has said it all; None if only a table can say it."""
    spell = casting.spell
    placed = placed_effects(spell)
    growths = {effect: _regular_growth(casting, effect) for effect in effects}
    if None in growths.values():
        return None
    unsaid = {
        effect: growth
        for effect, growth in growths.items()
        if growth and (effect.name.casefold() in placed or not _is_in_the_text(effect, spell))
    }
    paces = {(growth.every, growth.last) for growth in unsaid.values()}
    if len(paces) != 1:
        return None if paces else ()
    changes = (amount_runs(_change(each, growth.add, spell)) for each, growth in unsaid.items())
    runs = [run for change in changes for run in (Run(" and "), *change)][1:]
    return (Paragraph((*_lead(casting, *paces.pop()), *runs, Run("."))),)


def _lead(casting: Casting, every: int, last: int | None) -> Runs:
    harder = casting.difficulty(casting.level + every) - casting.difficulty()
    if casting.is_ars:
        most = f", up to {casting.difficulty(last)}" if last else ""
        return (Run(f"Each +{harder} difficulty{most}: ", bold=True),)
    lead = "Each level higher" if every == 1 else f"Every {every} levels higher"
    most = f", up to level {last}" if last else ""
    return (Run(lead, bold=True), Run(f" (+{harder} difficulty){most}: "))


def _regular_growth(casting: Casting, effect: Effect) -> Growth | None:
    """Checked against the amount at every level, so that it can never differ from the table."""
    steps = [step for step in effect.scaling if step.by == "spell level"]
    if len(steps) != 1 or steps[0].at or effect.stages:
        return None
    every, numbers = steps[0].every, casting.numbers
    add = steps[0].add.for_caster(numbers.attribute, numbers.skill)
    # Paying changes the attribute, so there it stays a word.
    add_in_words = steps[0].add.for_caster(None, numbers.skill) if casting.can_pay else add
    levels = range(casting.level, HIGHEST_LISTED_LEVEL + 1)
    amounts = [effect.amount_at(level, numbers) for level in levels]
    top = amounts.index(amounts[-1])
    if amounts != [amounts[0] + add.repeated(min(n, top) // every) for n in range(len(amounts))]:
        return None
    return Growth(add_in_words, every, casting.level + top if top + every < len(amounts) else None)


def _is_in_the_text(effect: Effect, spell: Spell) -> bool:
    """As in "you can target one more creature for each level above 2nd"."""
    name = _singular(effect.name.casefold().removeprefix("extra "))
    stems = (name, "creature") if name == "target" else (name,)
    sentences = (spell.text[start:end] for start, end in sentence_spans(spell.text))
    growing = (each.casefold() for each in sentences if GROWS.search(each))
    return any(stem in each for each in growing for stem in stems)


def _change(effect: Effect, add: Amount, spell: Spell) -> str:
    """Such as "1d6 more fire damage". The effect's name follows if another could be meant."""
    is_loss = str(add).startswith("-")
    size, noun = add.repeated(-1) if is_loss else add, _noun(effect, spell)
    name, unit = effect.name.casefold(), (effect.unit or "").casefold()
    if not noun:
        if unit.startswith("%") or not (COUNTED.search(name) or _is_plural(name)):
            what = "that level" if f"level {{{name}}}" in spell.text.casefold() else effect.name
            return printable(f"{what} {'falls' if is_loss else 'rises'} by {size}{unit[:1]}")
        noun = effect.name.removeprefix("extra ")  # "more" says it
    others = (_noun(each, spell) for each in spell.effects if each is not effect)
    is_shared = name not in noun and any(_overlap(noun, other) for other in others)
    more = "more" if not is_loss else "fewer" if _is_plural(noun) else "less"
    words = f"{size} {more} {_singular(noun) if size == ONE else noun}"
    if noun in LENGTHS:
        about = f"{name} {_following(effect, spell)[0]}"
        if extent := EXTENT.search(about):
            return printable(f"{words} of {extent[0]}")
        if shape := SHAPE.search(about):
            feet = _singular(noun) if size == ONE else noun
            return f"a {shape[0]} {size} {feet} {'smaller' if is_loss else 'larger'}"
        is_shared = True
    return printable(f"{words} ({effect.name})" if is_shared else words)


def _overlap(noun: str, other: str) -> bool:
    """As "damage" and "fire damage" do."""
    return bool(other) and (noun.endswith(other) or other.endswith(noun))


def _noun(effect: Effect, spell: Spell) -> str:
    """What the amount counts, in the plural: by its unit, or the words after it. May be empty."""
    unit = effect.unit or ""
    found = (HARM.match(each) or LIFE.match(each) for each in _following(effect, spell))
    if nouns := [each["noun"] for each in found if each]:
        healed = rf"\b(?:heal|cur|mend|restor)\w* (?:up to )?\{{{re.escape(effect.name)}\}}"
        if "damage" in nouns[0] and re.search(healed, spell.text, re.IGNORECASE):
            return "healing"
        return "damage" if len({each for each in nouns if "damage" in each}) > 1 else nouns[0]
    if re.search(rf"damage(?: to it)? equal to \{{{re.escape(effect.name)}\}}", spell.text):
        return "damage"
    word = unit.strip("-").replace("-", " ").partition(" ")[0].casefold()
    if word in PLURALS or word in SINGULARS or word in MARKED_UNITS:
        rest = unit.partition(" ")[2] if " of " in unit else ""
        return f"{MARKED_UNITS.get(word) or PLURALS.get(word, word)} {rest}".strip()
    if ONLY_A_TYPE.match(unit):
        return f"{unit} damage"
    return unit if unit[:1].isalpha() else ""


def _following(effect: Effect, spell: Spell) -> list[str]:
    """The unit and the next few words, for each place that shows the effect. Never empty."""
    placeholder = re.compile(rf"\{{{re.escape(effect.name)}\}}([^.,;{{\n]{{0,30}})", re.IGNORECASE)
    afters = [after for each in spell.templates() for after in placeholder.findall(each)]
    return [f"{effect.unit or ''}{after.replace('*', '')}".strip() for after in afters or [""]]


def _is_plural(noun: str) -> bool:
    return noun in SINGULARS or (noun.endswith("s") and not noun.endswith(("ss", "us")))


def _singular(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    if head in SINGULARS or not _is_plural(head):
        return SINGULARS.get(head, head) + of + rest
    for plural, one in (("ies", "y"), ("lves", "lf"), ("ches", "ch"), ("shes", "sh"), ("xes", "x")):
        if head.endswith(plural):
            return head.removesuffix(plural) + one + of + rest
    return head[:-1] + of + rest
