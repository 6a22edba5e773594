"""Write an amount's house dice into its sentence, so that it still reads one way only."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import floor

from m6spell.convert.passes.dice.purposes import MULTIPLIED_AFTER, UNIT_AFTER, UNITS, Mention
from m6spell.convert.passes.draft import NEAR, Proof
from m6spell.convert.passes.reviews import Reason
from m6spell.language.foreign import house_amount
from m6spell.model.dice import Amount
from m6spell.prose.lexicon import COUNT, cue, number_of

ONE_D6 = Amount.of(1, 6)
_RATE = r"(?: [ ]per[ ] | [ ]?/[ ]? | [ ]for[ ](?:each|every)[ ] )"

# "1d10 per level", "1d4 points of cold damage per two caster levels".
PER_LEVEL_AFTER = cue(
    r"(?:[ ](?!plus|and)[a-z]+){0,5}? (?: [ ]per[ ] | [ ]?/[ ]? ) (?:[\w-]+[ ]){0,3}? levels?\b"
)
# In "1d8 +1 per level" and "1d8 + 2 × your level", the number is not part of the roll.
OWN_TERM_AFTER = cue(rf"(?:[ ](?:point|hp))? {_RATE} | [ ]?(?:[×x*]|times)[ ]?[^\W\d]")
SPACED_TERM_AFTER = cue(rf"(?:[ ][a-z]+){{1,4}}? {_RATE} (?:[\w-]+[ ]){{0,3}}? levels?\b")
# What would grab only the last term of "1d6-1": "+1/level", "-round", "/2", "%".
BINDS_AFTER = cue(r"[ ]?[-+−–][ ]?\d+(?![\dd]) | -[a-z] | [ ]?[/÷][ ]?\d+(?![\dd]) | %")
BINDS_BEFORE = cue(
    r"""(?: [\d)][ ]?[-−–×x*][ ]? | [ (][−–+-] | [×÷][ ]?
        | \b(?:minus|times|twice|half(?:[ ]of)?)[ ] )$"""
)
# "13 (" of "13 (3d8)", and " (13)" of "3d8 (13)".
AVERAGE_BEFORE = cue(r"(?<![\w,.-])(?<!level[ ])(?<!levels[ ]) (?P<average>\d{1,6}) [ ]?\($")
AVERAGE_AFTER = cue(
    r"[ ]\((?:(?:average|avg\.?)[ ](?:of[ ])?)? (?P<average>\d{1,6}) (?:[ ]?hp)? \)"
)
# "2-8 (" of "2-8 (2d4)", or "two to eight rats (".
SPREAD_BEFORE = cue(rf"""
    \b(?P<spread> (?P<low>{COUNT}) (?P<to>[ ]?[-–][ ]?|[ ]to[ ]) (?P<high>{COUNT}) )
    (?:[ ][a-z]+){{0,3}} [ ]\($""")

NEIGHBOURS = 4  # how many amounts in a row may be alternatives
_NO_OTHER_UNIT = rf"(?![\w%/'-]|[.,]\d|[ ](?!damage|points|hit[ ]points|hp){UNITS})"
# "(maximum 16)", "or 16 if it sleeps", "up to 40", "(1-12)".
STATED_MOST = cue(rf"""
    (?: \b(?: max(?:imum|\.)?(?:[ ]of)? | or | up[ ]to | full )[ ] | \(\d{{1,3}}[-–] )
    (?P<most>\d{{1,4}}) {_NO_OTHER_UNIT}""")
STEPS_UP_BEFORE = cue(r"\bdi(?:c?e)[ ](?:becomes?|(?:changes?|increases?)[ ]to)[ ](?:an?[ ])?$")
INSTEAD = cue(r"\binstead\b")


def write_amount(proof: Proof, mention: Mention, roll: Amount) -> str:
    """Put in the house dice for `roll`, which is the mention's, and return them."""
    start, end = mention.start, mention.end
    if mention.die_end < end and _number_stands_alone(proof, mention):
        end, roll = mention.die_end, Amount((replace(roll.sums[0], number=0),))
    house = house_amount(roll, proof.job.settings.dice)
    if house == roll:
        return str(house)
    bracketed = _needs_brackets(proof, start, end, house)
    if mention.effect:
        if bracketed and not mention.effect.unit and not _needs_brackets(proof, start, end, roll):
            proof.edit(start, start, "(", "wording")
            proof.edit(end, end, ")", "wording")
        return str(house)
    written = f"({house})" if bracketed else str(house)
    if mention.plural and not mention.counted:
        written = "d6s" if house == ONE_D6 else f"{house} each"
    elif not mention.counted and house == ONE_D6:
        written = "d6"
        if STEPS_UP_BEFORE.search(proof.before(start)):
            proof.doubt(Reason.NO_STEP, mention.text)
    elif not mention.counted and (article := proof.article(start)) and _stands_for_noun(proof, end):
        start = article.start()
    _restate(proof, mention, roll, house)
    proof.edit(start, end, written, "dice")
    return str(house)


def bracketed_amount(proof: Proof, start: int, end: int, amount: Amount) -> str:
    return f"({amount})" if _needs_brackets(proof, start, end, amount) else str(amount)


def _stands_for_noun(proof: Proof, end: int) -> bool:
    """ "Roll a d4" loses its article; "a d4 bonus" keeps it."""
    return not re.match(r" (?:bonus|penalty|roll|(?:damage |hit )?die)\b", proof.after(end))


def _number_stands_alone(proof: Proof, mention: Mention) -> bool:
    after = proof.after(mention.end)
    spaced = " " in proof.text[mention.die_end : mention.end]
    return bool(OWN_TERM_AFTER.match(after) or (spaced and SPACED_TERM_AFTER.match(after)))


def _needs_brackets(proof: Proof, start: int, end: int, amount: Amount) -> bool:
    if not re.search("[-+]", str(amount)):
        return False
    before, after = proof.before(start), proof.after(end)
    if before.endswith("(") and after.startswith(")"):
        return False
    multiplied = MULTIPLIED_AFTER.match(after) and not re.match(
        r"\)| times\b(?! (?:\d|your|the))", after
    )
    return bool(
        multiplied
        or BINDS_BEFORE.search(before)
        or BINDS_AFTER.match(after)
        or PER_LEVEL_AFTER.match(after)
    )


def _restate(proof: Proof, mention: Mention, roll: Amount, house: Amount) -> None:
    """Recompute an average or a spread that the text gives beside the dice."""
    window = (max(0, mention.start - NEAR), mention.start)
    spread = SPREAD_BEFORE.search(proof.text, *window)
    if spread and (number_of(spread["low"]), number_of(spread["high"])) == bounds(roll):
        low, high = bounds(house)
        if proof.is_free(*spread.span("spread")):
            proof.edit(*spread.span("spread"), f"{max(1, low)}{spread['to']}{high}", "dice")
        return
    stated = AVERAGE_BEFORE.search(proof.text, *window) or AVERAGE_AFTER.match(
        proof.text, mention.end
    )
    old, new = floor(roll.mean or 0), floor(house.mean or 0)
    if stated and int(stated["average"]) == old and proof.is_free(*stated.span("average")):
        proof.edit(*stated.span("average"), str(new), "dice")


def bounds(amount: Amount) -> tuple[int, int]:
    lowest = sum(
        (part.number + sum(dice.count for dice in part.dice)) * part.multiplier
        for part in amount.sums
    )
    return lowest, int(2 * (amount.mean or 0)) - lowest


def doubt_leaning_words(proof: Proof, amounts: Sequence[Mention]) -> None:
    """Words that lean on the old dice may no longer hold once those have changed."""
    table = proof.job.settings.dice
    rolls = [(die, die.amount, house_amount(die.amount, table)) for die in amounts if die.amount]
    for number, (die, old, new) in enumerate(rolls):
        if old != new and not (die.effect and die.effect.scaling):
            _doubt_stated_most(proof, die, bounds(old)[1], bounds(new)[1])
        for other, other_old, other_new in rolls[number + 1 : number + NEIGHBOURS]:
            if new == other_new and old != other_old and _are_alternatives(proof, die, other):
                proof.doubt(Reason.NOW_ALIKE, f"{old} and {other_old}")


def _doubt_stated_most(proof: Proof, die: Mention, old: int, new: int) -> None:
    for stated in STATED_MOST.finditer(proof.text, *proof.sentence_span(die.start)):
        is_its_own = ";" not in proof.text[die.end : stated.start()]
        if int(stated["most"]) == old != new and is_its_own and proof.is_free(*stated.span("most")):
            proof.doubt(Reason.STATED_MOST, stated["most"])


def _are_alternatives(proof: Proof, one: Mention, other: Mention) -> bool:
    """ "1d6 damage, or 1d8 in both hands", but not "1d6 cold damage and 1d8 fire damage"."""
    between = proof.text[one.end : other.start]
    together = proof.sentence_span(one.start)[1] > other.start and " and the " not in between
    replaces = proof.share_line(one.end, other.start) and INSTEAD.search(
        proof.sentence(other.start)
    )
    units = {unit for die in (one, other) if (unit := _unit(proof, die))}
    return bool(together or replaces) and len(units) < 2


def _unit(proof: Proof, die: Mention) -> str | None:
    if die.effect and die.effect.unit:
        return die.effect.unit.casefold()
    unit = UNIT_AFTER.match(proof.after(die.end))
    return unit[0].strip().casefold() if unit else None
