"""Move a die, with all its tables and thresholds, to a d6, d66 or d666; or say why not."""

import re

from m6spell.convert.passes.dice.lookups import Lookup
from m6spell.convert.passes.dice.purposes import COUNTS, EXAMPLE, Mention, Purpose
from m6spell.convert.passes.dice.results import Sureness
from m6spell.convert.passes.dice.sharing import share_out
from m6spell.convert.passes.dice.tables import Label, is_within
from m6spell.convert.passes.draft import Kind, Proof
from m6spell.convert.passes.reviews import Reason
from m6spell.prose.lexicon import DIE, cue, totals_of

HIGHEST_SUM = 120  # of several dice; working out the odds of larger sums is slow
_THE_ROLL = rf"""
    (?:the|this|that|your)[ ] (?:(?:die|dice|table|{DIE})[ ])?
    (?:roll|result|number[ ]rolled)s?\b"""
# "add your level to the roll", "the d20 roll gains +4", "increase the number rolled".
ROLL_ADJUSTED = cue(rf"""
      (?: \b(?:add|subtract|deduct)\w* | \bbonus | \bpenalty | (?<![\w)])[-+−–]\d )
      [^.;\t\n]{{0,60}}? \b(?:to|from|on)[ ]{_THE_ROLL}
    | \b(?:increas|decreas|reduc|adjust|modif|rais|lower)\w*[ ]{_THE_ROLL}
    | \b{_THE_ROLL}[ ](?: receives | gains | gets | takes | suffers
                        | is[ ](?:modified|adjusted|increased|reduced|made[ ](?:at|with)) )""")
# "rounds equal to the number rolled".
ROLL_AS_AMOUNT = cue(rf"\b(?: equal[ ]to | times | twice | half | by ) [ ]{_THE_ROLL}")
# "a d8 and add your level", "a d20, minus 1 for each".
ADJUSTED_AFTER = cue(r"""
    [ ]?[+−] | [^.;:]{0,40}? \b(?: add(?:s|ing)? | subtract\w* | plus | minus | modified )\b""")
OPEN_END = cue(r"\d+ (?P<words> \+ | [ ](?:or|and)[ ][a-z]+ )")
# "roll 2d20 instead of d%".
REPLACED = cue(
    r"\b(?:instead|rather[ ]than|in[ ]place)[ ](?:of[ ])?(?:rolling[ ])?(?:an?[ ]|the[ ])?$"
)


def obstacle_in_text(text: str) -> Reason | None:
    """What keeps every roll of a text from moving: its number is changed, or used as an amount."""
    if ROLL_ADJUSTED.search(text):
        return Reason.MODIFIED_ROLL
    return Reason.ALSO_AMOUNT if ROLL_AS_AMOUNT.search(text) else None


def move_lookup(proof: Proof, lookup: Lookup, obstacle: Reason | None) -> list[Mention]:
    """Returns the mentions that are now settled, whether moved or kept."""
    dice = list(lookup.mentions.values())
    named = [result for result in lookup.results if result.certain]
    if not dice[0].foreign:
        for result in named:
            proof.claim(result.start, result.end)
        return []
    if not lookup.scales and not lookup.unread and not named:
        # An amount may be followed by any numbers; any other die is left to be doubted.
        return []
    if reason := obstacle or _obstacle(proof, lookup) or _move(proof, lookup):
        for die in dice:
            proof.claim(die.start, die.end)
            proof.doubt(reason, die.text)
        for result in named:
            proof.claim(result.start, result.end)
    return dice


def _obstacle(proof: Proof, lookup: Lookup) -> Reason | None:
    dice = lookup.mentions.values()
    if any(die.purpose is Purpose.ROLL_UNDER for die in dice) and not lookup.scales:
        return Reason.ROLL_UNDER
    if lookup.shared or any(
        ADJUSTED_AFTER.match(proof.after(die.end)) or REPLACED.search(proof.before(die.start))
        for die in dice
    ):
        return Reason.MODIFIED_ROLL
    totals = totals_of(lookup.roll)
    too_large = any(die.count > 1 and die.count * die.sides > HIGHEST_SUM for die in dice)
    if lookup.unread or not totals or too_large:
        return Reason.UNREAD_TABLE
    if any(die.effect for die in dice):
        return Reason.UNCLEAR
    if any(
        (not lookup.scales or die.purpose is Purpose.QUANTITY) and _also_counts(proof, die)
        for die in dice
    ):
        return Reason.ALSO_AMOUNT
    for result in lookup.results:
        possible = bool(result.rolls and is_within(result.rolls, totals))
        if result.certain and not possible:
            return Reason.UNREAD_TABLE
        # Beside a whole table, most numbers are its contents. Beside thresholds, any may be one.
        suspect = result.sureness is Sureness.ROW or not (result.certain or lookup.scales)
        if suspect and (possible or not result.rolls):
            return Reason.UNREAD_TABLE
    if not lookup.scales and all(result.rerolled for result in lookup.results if result.certain):
        return Reason.UNCLEAR
    return None


def _also_counts(proof: Proof, die: Mention) -> bool:
    """Whether the number rolled is an amount too, or only that of a worked example."""
    words = proof.after(die.end) + proof.next_sentence(die.end)
    return bool(COUNTS.search(words) or EXAMPLE.search(proof.before(die.start) + words))


def _move(proof: Proof, lookup: Lookup) -> Reason | None:
    named = [result.label for result in lookup.results if result.certain and result.label]
    scales = lookup.scales or [named]
    plan = share_out(lookup.roll, [[label.rolls for label in scale] for scale in scales])
    if not plan:
        return Reason.TOO_FINE
    sides, sharings = plan
    renamed: list[tuple[Label, tuple[int, int]]] = []
    agreed = {rolls: {each.moved(rolls) for each in sharings} for rolls in {n.rolls for n in named}}
    for label in named:
        faces, *others = agreed[label.rolls]
        if others or not faces:
            return Reason.UNREAD_TABLE  # it names part of a row, or rows that now differ
        renamed.append((label, faces))
    kind: Kind = "table" if lookup.scales else "threshold"
    for label, faces in renamed:
        _write_result(proof, label, *faces)
    for scale, sharing in zip(lookup.scales, sharings, strict=False):
        for label in scale:
            if faces := sharing.moved(label.rolls):
                proof.edit(label.start, label.end, _range(*faces), "result")
    for die in lookup.mentions.values():
        proof.edit(die.start, die.end, "1d6" if die.counted and sides == 6 else f"d{sides}", kind)
    return None


def _write_result(proof: Proof, label: Label, first: int, last: int) -> None:
    """In a sentence, where "an 11 or higher" becomes "a 4 or higher"."""
    open_end = OPEN_END.fullmatch(proof.text, label.start, label.end)
    if first == last or None not in (label.rolls.low, label.rolls.high):
        new = _range(first, last)
    elif label.rolls.high is None:
        new = f"{first}{open_end['words'] if open_end else ' or higher'}"
    else:
        new = f"{last}{open_end['words'] if open_end else ' or lower'}"
    start = label.start
    if article := proof.article(start):
        ending = "n" if re.match(r"11\b", new) else ""
        start, new = article.start(), f"{article[1][0]}{ending} {new}"
    proof.edit(start, label.end, new, "result")


def _range(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"
