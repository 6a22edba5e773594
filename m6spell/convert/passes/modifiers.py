"""Flat modifiers to a twenty-sided roll or to Armor Class, resized for 2d6 if the author asks."""

from m6spell.convert.passes.dice.purposes import TESTS
from m6spell.convert.passes.draft import Proof
from m6spell.convert.passes.reviews import Reason
from m6spell.prose.lexicon import cue

SPREAD_RATIO = 0.42  # of the standard deviations of 2d6 and a d20

FLAT = cue(r"(?<![\w)])(?<![\d)][ ])[-+−–](?P<size>[1-9]\d?)(?![\w%/']|[.,]\d)")
_ROLL = rf"(?: {TESTS} | attacks?\b | (?-i:AC)\b | armou?r[ ]class )"
# "+2 bonus to AC", "-4 penalty on its next Wisdom saving throw", "+3 to hit"
ON_A_ROLL = cue(rf"""
    (?:[ ](?:[a-z]+[ ]){{0,2}}(?:bonus|penalty|modifier))? [ ]
    (?: (?:to|on|with)[ ] (?:(?!damage)[\w'(),-]+[ ]){{0,5}}? )? {_ROLL}
    | [ ]to[ -]hit\b(?![ ]point)""")
# "saves at -2", "attacks with a +3"
ROLL_BEFORE = cue(rf"\b{_ROLL}(?:[ ](?:vs\.?|versus|against)[ ]\w+)?[ ](?:at|with)[ ](?:an?[ ])?$")
ALSO_DAMAGE = cue(r"(?:[ ]rolls?)?,?[ ](?:and|or)[ ](?:\w+[ ]){0,2}damage")


def scaled(size: int) -> int:
    return max(1, round(size * SPREAD_RATIO))


def scale_modifiers(proof: Proof) -> None:
    if proof.job.settings.modifiers != "scaled" or proof.job.keep_dice:
        return
    for flat in FLAT.finditer(proof.text):
        after, size = proof.after(flat.end()), int(flat["size"])
        roll = ON_A_ROLL.match(after)
        if proof.is_free(*flat.span()) and (roll or ROLL_BEFORE.search(proof.before(flat.start()))):
            proof.edit(*flat.span("size"), str(scaled(size)), "wording")
            if roll and ALSO_DAMAGE.match(after, roll.end()) and scaled(size) != size:
                proof.doubt(Reason.SCALED_DAMAGE, flat[0])
