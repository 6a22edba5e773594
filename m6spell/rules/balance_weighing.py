"""What one casting deals or heals, on average. Every figure here is House."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil
from typing import Literal

from m6spell.model.effect import CasterNumbers
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.prose.lexicon import DAMAGE_TYPE, NUMBER_NAMES, cue
from m6spell.rules.casting import CastEffect, cast_effects
from m6spell.rules.wording import calls_for_save, makes_attack

Kind = Literal["damage", "healing"]

USUAL_CASTER = CasterNumbers(attribute=3, skill=2, level=5)
SAVES_FAILED = Fraction(3, 5)
ATTACKS_THAT_HIT = Fraction(2, 3)
ROUNDS = 2  # of what repeats: creatures walk out of it, or break the caster's hold
MOST_CREATURES = 8
MOST_HEALED = 4  # a party
CREATURES_IN_ANY_AREA = 2
FEET_FOR_A_CREATURE = {"line": 30, "wall": 30, "cone": 10, "cube": 10, "square": 10, "diameter": 10}
FEET_OF_RADIUS = 5  # for a creature, in any other shape
FEET_IN = {"y": 3, "p": 3, "m": 3, "mi": 5280}  # by how the unit starts
ARS_TARGETS = {"circle": 2, "group": 4, "room": 4, "structure": 8, "boundary": MOST_CREATURES}
LONGEST_SENTENCE = 400  # characters looked at, on each side of an amount

FEW = r"\b(?:\d|two|three|four|five|six|seven|eight|nine|ten)"
HARM = cue(rf"\b(?:damage|dmg|{DAMAGE_TYPE})\b")
HEALING = cue(r"\b(?:heal|cure)")
NOT_DEALT = cue(r"to[ ]you$ | temporary | on[ ]a[ ](?:miss|save)$ | affected | reduc | absorb")
HARM_AFTER = cue(r"(?:[ ](?:points[ ]of[ ])?[\w-]+){0,2}?[ ](?:damage|wounds)\b")
HARM_BEFORE = cue(r"\b(?:(?:take|deal|suffer|inflict|lose)s?|damage[ ](?:of|equal[ ]to))[ ]$")
HEALING_BEFORE = cue(r"\b(?:regain|restor|heal|recover|cure|mend)\w*[ ](?:\w+[ ]){0,6}$")
HEALTH = cue(r"\b(?:hit[ ]points?|hp|wounds?|health|life)\b")
TO_CASTER = cue(r"\byou[ ](?:also[ ])?(?:take|suffer|lose)[ ]$")
CHOICE = cue(r"\b(?:or|instead|otherwise|if)\b")
AGAIN = cue(r"""
    \b(?:each|every|per)[ ](?:\w+[ ]){0,3}?(?:round|turn)s?\b
    | \b(?:starts?|ends?|begins?)[ ](?:its|their)[ ]turns?
    | \bwhenever\b | \beach[ ]time\b | ^extra[ ]""")
USED_AGAIN = cue(r"\b(?:as[ ]an?|use[ ](?:an?|your))[ ](?:bonus[ ]|magic[ ])?action\b")
ON_A_HIT = cue(r"\bon[ ]a[ ]hit\b")
EACH_MISSILE = cue(r"\beach[ ](?P<missile>(?!creature|target)[a-z]+)[ ](?:deals|does|inflicts)\b")
EVERYONE = cue(r"""
    \b(?:each|every|all)[ ](?:\w+[ ])?(?:creatures?|targets?|enem|foes?|all(?:y|ies)|those)
    | \b(?:every|any)(?:one|thing)[ ](?:in|within|caught) | \bcreatures[ ](?:in|within|caught)""")
CHOSEN = cue(r"\b(?:up[ ]to|choose|target)[ ](?P<count>\w+)[ ](?:\w+[ ])?(?:creatures|targets)\b")
SIZE = r"(?P<size>\d[\d,]{0,6})[- ]*(?P<unit>f(?:oo|ee)?t\.?|['’]|yards?|paces?|miles?|m(?:et\w+)?)"
SHAPE = rf"(?P<shape>radius|sphere|cylinder|circle|emanation|burst|{'|'.join(FEET_FOR_A_CREATURE)})"
AREAS = (
    cue(rf"{SIZE}(?:[- ](?:long|in))?[- ]{SHAPE}"),
    cue(rf"\b(?:each|every|all)[ ]?(?:\w+[ ]){{1,5}}(?P<shape>within)[ ]{SIZE}"),
    cue(rf"\b{SHAPE}\b[^.\d]{{0,30}}{SIZE}"),
)


@dataclass(frozen=True)
class Weight:
    kind: Kind
    effects: tuple[CastEffect, ...]  # that one creature gets together
    creatures: int
    rounds: int
    share: Fraction  # that gets past saves and attack rolls

    @property
    def rolled(self) -> Fraction:
        return sum(filter(None, map(total_mean, self.effects)), Fraction(0))

    @cached_property
    def mean(self) -> float:
        return float(self.rolled * self.creatures * self.rounds * self.share)


@dataclass(frozen=True, slots=True)
class _Mention:
    """An effect, and the rest of the sentence that first prints it."""

    effect: CastEffect
    before: str
    after: str
    sentence: int  # where it starts in the text


def total_mean(each: CastEffect) -> Fraction | None:
    """With all its rolls, if it is repeated a known number of times."""
    mean, times = each.mean, each.count.mean if each.count else None
    return mean if mean is None or times is None else mean * times


def weigh(form: Spell, settings: Settings) -> Weight | None:
    """The most that a plain success does at the form's own level; None if it does neither."""
    minimum = settings.monstrous6.minimum_roll if settings.system == "monstrous6" else None
    return _weighed(form, minimum) if form.effects or "damage" in form.text else None


@lru_cache(maxsize=4096)  # an editor checks every spell again at each keystroke
def _weighed(form: Spell, minimum_roll: int | None) -> Weight | None:
    effects = cast_effects(form, form.level, USUAL_CASTER, minimum_roll)
    text = form.text.replace("*", "")
    weights = (
        _weight(form, text, kind, together, effects)
        for kind, together in _dealt_together([_mention(each, text) for each in effects])
    )
    return max((each for each in weights if each.mean > 0), key=lambda x: x.mean, default=None)


def _mention(each: CastEffect, text: str) -> _Mention:
    name = each.effect.name.lower()
    start = text.lower().find(f"{{{name}}}")
    end = start + len(name) + 2
    if start < 0:  # a roll that only the text states
        start = text.find(written := str(each.effect.amount)) if each.effect.amount.dice else -1
        if start < 0:
            return _Mention(each, "", "", -1)
        end = start + len(written)
    before = re.split(r"\. |\n", text[max(0, start - LONGEST_SENTENCE) : start])[-1]
    after = re.split(r"\.(?: |$)|\n", text[end : end + LONGEST_SENTENCE])[0]
    return _Mention(each, before, after, start - len(before))


def _kind(mention: _Mention) -> Kind | None:
    effect, before, after = mention.effect.effect, mention.before[-80:], mention.after[:60]
    unit = effect.unit or ""
    if NOT_DEALT.search(effect.name) or NOT_DEALT.search(unit) or after.startswith(" temporary"):
        return None
    is_health = HEALTH.search(f"{effect.name} {unit} {after}") or HARM_AFTER.match(after)
    if HEALING.search(f"{effect.name} {unit}") or (is_health and HEALING_BEFORE.search(before)):
        return "healing"
    if TO_CASTER.search(before):
        return None
    if HARM.search(unit) or effect.name.lower().endswith("damage"):
        return "damage"
    # A fixed number near the word is as likely a distance, or a count of darts.
    if not effect.amount_at(mention.effect.level, USUAL_CASTER).dice:
        return "damage" if not unit and after.startswith(" damage") else None
    is_dealt = HARM_BEFORE.search(before) and (is_health or not unit)
    return "damage" if is_dealt or HARM.search(effect.name) or HARM_AFTER.match(after) else None


def _dealt_together(mentions: list[_Mention]) -> Iterator[tuple[Kind, list[_Mention]]]:
    """Amounts of one sentence add up, unless it offers a choice. Others are alternatives."""
    groups: dict[tuple[Kind, int, int], list[_Mention]] = {}
    for each in mentions:
        if kind := _kind(each):
            earlier = each.before.partition("}")[2] if each.sentence >= 0 else ""
            key = (kind, each.sentence, len(CHOICE.findall(earlier)))
            groups.setdefault(key, []).append(each)
    return ((key[0], together) for key, together in groups.items())


def _weight(
    form: Spell, text: str, kind: Kind, together: list[_Mention], effects: tuple[CastEffect, ...]
) -> Weight:
    first = together[0]
    # Who is hit, and when, is often told a sentence earlier, with the save.
    lead = re.split(r"\. |\n", text[: max(0, first.sentence - 2)][-LONGEST_SENTENCE:])[-1]
    near = f"{lead}. {first.before} {first.after}"
    is_lasting = not (form.duration or "").lower().startswith(("inst", "moment", "1 round"))
    is_held = form.concentration and USED_AGAIN.search(text)
    repeats = is_held or AGAIN.search(f"{first.effect.effect.name} {near}")
    rounds = ROUNDS if is_lasting and repeats else 1
    dealt = tuple(each.effect for each in together)
    # Darts are shared out among their targets, and are all counted already.
    is_shared_out = any(each.count for each in dealt) and not form.area
    creatures = 1 if is_shared_out else _creatures(form, text, near, effects)
    if kind == "healing":
        return Weight(kind, dealt, min(creatures, MOST_HEALED), rounds, Fraction(1))
    return Weight(kind, dealt, creatures, rounds, _share(form, text, near))


def _share(form: Spell, text: str, near: str) -> Fraction:
    # A save beside an attack is nearly always against something else.
    if makes_attack(form) or ON_A_HIT.search(near):
        return ATTACKS_THAT_HIT
    if not calls_for_save(form) or (form.save and form.save.against.lower() in ("no", "none")):
        return Fraction(1)
    success = (form.save and form.save.success) or text
    return (1 + SAVES_FAILED) / 2 if "half" in success.lower() else SAVES_FAILED


def _creatures(form: Spell, text: str, near: str, effects: tuple[CastEffect, ...]) -> int:
    if ars_target := ARS_TARGETS.get((form.target or "").lower()):
        return ars_target
    words = f"{form.target or ''}. {text}"
    for each in effects:
        if each.effect.name.lower() in ("targets", "creatures") and each.mean:
            return _usual(each.mean)
    missile = EACH_MISSILE.search(near)
    missiles = missile and re.search(
        rf"(?i)(?P<count>{FEW}) (?:\w+ )?{missile['missile']}e?s\b", text
    )
    if chosen := missiles or CHOSEN.search(words):
        count = chosen["count"].lower()
        if number := int(count[:4]) if count.isdecimal() else NUMBER_NAMES.get(count):
            return _usual(number)
    if in_area := _in_area(form.area or "") or _in_area(f"{form.range}. {form.target}"):
        return in_area
    if not EVERYONE.search(words):
        return 1
    return _in_area(near) or _in_area(text) or CREATURES_IN_ANY_AREA


def _in_area(words: str) -> int | None:
    found = next(filter(None, (area.search(words) for area in AREAS)), None)
    if not found:
        return None
    unit = found["unit"].lower()
    feet = int(found["size"].replace(",", "")) * FEET_IN.get(unit[:2], FEET_IN.get(unit[0], 1))
    return _usual(Fraction(feet, FEET_FOR_A_CREATURE.get(found["shape"].lower(), FEET_OF_RADIUS)))


def _usual(creatures: Fraction | int) -> int:
    return max(1, min(MOST_CREATURES, ceil(creatures)))
