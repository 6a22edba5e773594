"""What a spell calls for at the table, whether a field says so or only its words."""

from collections.abc import Iterator

from m6spell.model.effect import Effect
from m6spell.model.spell import Spell
from m6spell.prose.lexicon import DAMAGE_TYPE, cue, rolls_in, sentence_spans

SAVE = cue(r"\bsav(?:e|es|ing)\b | \b(?:spell|your|spellcasting)[ ]DC\b")
# Saves that the spell only helps, hinders, rules out or lists among a creature's numbers.
OTHER_SAVE = cue(r"""
    (?: (?:\bbonus|\bpenalty|[-+]\d+|advantage|\bproficien\w+|\badd\w*[ ][^.]{0,30}?)
        [ ](?:to|on|in)[ ](?:[\w,’']+[ ]){0,6}?
      | (?:attack(?:[ ]roll)?|checks?|rolls|points|\)),?[ ](?:or|and)[ ](?:an?[ ]|the[ ])?
      | (?:checks?|rolls?|points),[ ] | \ball[ ](?:\w+[ ])?(?=saving)
      | \b(?:no|without(?:[ ]an?)?|death|(?:not|n[’']t)[ ](?:get|receive|allowed)[ ]an?)[ ]
    ) sav(?:es?|ing)\b
    | \bsaves?[ ](?:bonus|penalty|as|that|those|when|and[ ]attack)\b | \bsaves:
    | \bsaving[ ]throw[ ](?:bonus|penalt|proficienc)
""")
SAME_SAVE = cue(r"\b(?:the|that)[ ]sav(?:e|ing[ ]throw)\b(?![ ](?:difficulty|DC))")
ATTACK = cue(r"\b(?:make|makes|making|requires)[ ]an?[ ](?:\w+[ ]){0,3}?(?:spell|touch)[ ]attack\b")
NO_ATTACK = ("none", "no", "-", "–", "—")
DAMAGE = cue(rf"[ ](?:points[ ]of[ ])?(?P<unit>(?:{DAMAGE_TYPE}[ ])?damage)\b")
# With one of these, the dice are not simply what the casting deals.
QUALIFIED = cue(
    r"""\b(?: per | for[ ]each | every | less | up[ ]to | instead | extra | additional
        | (?:heal|reduc|increas|ward|protect|absorb|ignor)(?:e|e?s|ed|ing)? )\b"""
)


def calls_for_save(spell: Spell) -> bool:
    return spell.save is not None or any(map(_asks_for_save, spell.templates()))


def _asks_for_save(text: str) -> bool:
    if not SAVE.search(text):
        return False
    rest, others = OTHER_SAVE.subn("", text)
    return bool(SAVE.search(SAME_SAVE.sub("", rest) if others else rest))


def makes_attack(spell: Spell) -> bool:
    if spell.attack:
        return spell.attack.casefold() not in NO_ATTACK
    return "attack" in spell.text and bool(ATTACK.search(spell.text))


def effects_of(spell: Spell) -> tuple[Effect, ...]:
    """Its effects, and if none of them is rolled, the one roll of damage that its text states."""
    steps = (step.add for each in spell.effects for step in each.scaling)
    amounts = (*(each.amount for each in spell.effects), *steps)
    if "damage" not in spell.text or spell.effect("damage") or any(x.dice for x in amounts):
        return spell.effects
    stated = set(_stated_damage(spell.text))
    return (*spell.effects, *stated) if len(stated) == 1 else spell.effects


def _stated_damage(text: str) -> Iterator[Effect]:
    """Not in tables and lists, whose rows are choices."""
    prose = " ".join(row for row in text.splitlines() if row[:1].isalpha()).replace("*", "")
    for start, end in sentence_spans(prose):
        sentence = prose[start:end]
        for roll in () if QUALIFIED.search(sentence) else rolls_in(sentence):
            if roll.amount and (words := DAMAGE.match(sentence, roll.end)):
                yield Effect("damage", roll.amount, words["unit"])
