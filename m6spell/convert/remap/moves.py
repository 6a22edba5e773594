"""Move a die, with all its tables and thresholds, to a d6, d66 or d666; or say why not."""

from m6spell.convert.remap import cues
from m6spell.convert.remap.doubts import Reason
from m6spell.convert.remap.draft import Draft, Kind
from m6spell.convert.remap.labels import Label, is_within, write_result, write_row
from m6spell.convert.remap.lookups import Lookup
from m6spell.convert.remap.mentions import Mention, Purpose
from m6spell.convert.remap.old_tables import results
from m6spell.convert.remap.shares import move
from m6spell.convert.remap.thresholds import Sureness

HIGHEST_SUM = 120  # of several dice; working out the odds of larger sums is slow
_THE_ROLL = r"""
    (?:the|this|that|your)[ ] (?:(?:die|dice|table|\d*d[\d%]+)[ ])?
    (?:roll|result|number[ ]rolled)s?\b"""
# "add your level to the roll", "the d20 roll gains +4", "increase the number rolled".
ROLL_ADJUSTED = cues.cue(rf"""
      (?: \b(?:add|subtract|deduct)\w* | \bbonus | \bpenalty | (?<![\w)])[-+−–]\d )
      [^.;|\n]{{0,60}}? \b(?:to|from|on)[ ]{_THE_ROLL}
    | \b(?:increas|decreas|reduc|adjust|modif|rais|lower)\w*[ ]{_THE_ROLL}
    | \b{_THE_ROLL}[ ](?: receives | gains | gets | takes | suffers
                        | is[ ](?:modified|adjusted|increased|reduced|made[ ](?:at|with)) )""")
# "rounds equal to the number rolled".
ROLL_AS_AMOUNT = cues.cue(rf"\b(?: equal[ ]to | times | twice | half | by ) [ ]{_THE_ROLL}")
# "a d8 and add your level", "a d20, minus 1 for each".
ADJUSTED_AFTER = cues.cue(r"""
    [ ]?[+−] | [^.;:]{0,40}? \b(?: add(?:s|ing)? | subtract\w* | plus | minus | modified )\b""")
# "roll 2d20 instead of d%".
REPLACED = cues.cue(
    r"\b(?:instead|rather[ ]than|in[ ]place)[ ](?:of[ ])?(?:rolling[ ])?(?:an?[ ]|the[ ])?$"
)


def obstacle_in_text(text: str) -> Reason | None:
    """What keeps every roll of a text from moving: its number is changed, or used as an amount."""
    if ROLL_ADJUSTED.search(text):
        return Reason.MODIFIED_ROLL
    return Reason.ALSO_AMOUNT if ROLL_AS_AMOUNT.search(text) else None


def move_lookup(draft: Draft, lookup: Lookup, obstacle: Reason | None) -> list[Mention]:
    """Returns the mentions that are now settled, whether moved or kept."""
    dice = list(lookup.mentions.values())
    named = [result for result in lookup.results if result.certain]
    if not dice[0].foreign:
        for result in named:
            draft.claim(result.start, result.end)
        return []
    if not lookup.scales and not lookup.unread and not named:
        # An amount may be followed by any numbers; any other die is left to be doubted.
        return []
    if reason := obstacle or _obstacle(draft, lookup) or _move(draft, lookup):
        for die in dice:
            draft.claim(die.start, die.end)
            draft.doubt(reason, die.text)
        for result in named:
            draft.claim(result.start, result.end)
    return dice


def _obstacle(draft: Draft, lookup: Lookup) -> Reason | None:
    dice = lookup.mentions.values()
    if any(die.purpose is Purpose.ROLL_UNDER for die in dice) and not lookup.scales:
        return Reason.ROLL_UNDER
    if lookup.shared or any(
        ADJUSTED_AFTER.match(draft.after(die.end)) or REPLACED.search(draft.before(die.start))
        for die in dice
    ):
        return Reason.MODIFIED_ROLL
    totals = results(lookup.roll)
    too_large = any(die.count > 1 and die.count * die.sides > HIGHEST_SUM for die in dice)
    if lookup.unread or not totals or too_large:
        return Reason.UNREAD_TABLE
    if any(die.effect for die in dice):
        return Reason.UNCLEAR
    if any(
        (not lookup.scales or die.purpose is Purpose.QUANTITY) and _also_counts(draft, die)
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


def _also_counts(draft: Draft, die: Mention) -> bool:
    """Whether the number rolled is an amount too, or only that of a worked example."""
    words = draft.after(die.end) + draft.next_sentence(die.end)
    return bool(cues.COUNTS.search(words) or cues.EXAMPLE.search(draft.before(die.start) + words))


def _move(draft: Draft, lookup: Lookup) -> Reason | None:
    named = [result.label for result in lookup.results if result.certain and result.label]
    scales = lookup.scales or [named]
    plan = move(lookup.roll, [[label.rolls for label in scale] for scale in scales])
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
        write_result(draft, label, *faces)
    for scale, sharing in zip(lookup.scales, sharings, strict=False):
        for label in scale:
            if faces := sharing.moved(label.rolls):
                write_row(draft, label, *faces)
    for die in lookup.mentions.values():
        draft.edit(die.start, die.end, "1d6" if die.counted and sides == 6 else f"d{sides}", kind)
    return None
