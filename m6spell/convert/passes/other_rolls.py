"""How many, and for how long: rolls that are no damage become effects too, for casting to roll.

This follows the remapping of dice, which needs the words round each die as the book had them.
"""

import re
from collections.abc import Iterator

from m6spell.convert.passes.bases import plural, sides_of
from m6spell.convert.passes.draft import Draft, Found, Spot
from m6spell.convert.passes.saves import CREATURE_BLOCK
from m6spell.model.effect import Effect
from m6spell.prose.lexicon import ABILITY, TIME_UNIT, UNIT, Roll, cue, unit_named
from m6spell.prose.passage import Passage

MOST_ROLLS = 2  # more are a list of cases, of which a casting needs only one
LASTS = cue(rf"[ ](?P<unit>{TIME_UNIT})")
_NO_NOUN = rf"""(?: (?:and|or|to|for|on|in|as|is|if|per|plus|minus|times|less|rolls?|points?|this
    |its
    |when|after|while|until|that|was|has|of|from|with|at|by|damage|hit|dice|bonus|checks?|saves?
      |levels?|{ABILITY})\b | {UNIT} )"""
# "2d6 normal sticks", "1d4 of the creatures", "2d8 Hit Dice of creatures"
COUNTS = cue(rf"""[ ](?: (?P<might>hd|hit[ ]dice)\b
    | (?:of[ ]the[ ])?(?:(?!{_NO_NOUN})[a-z-]+[ ]){{0,2}}?
      (?P<things> creatures | targets | people | undead
        | (?!{_NO_NOUN})[a-z]{{2,}}[a-rt-z]s(?<!ous) )\b )""")
# The roll is only a part of the amount, or is made anew for each of several things.
PART_BEFORE = cue(
    r"(?: [-+×x*/(] | \b(?:plus|minus|times|by|of|every|each|additional|extra|or) )[ ]?$"
)
PART_AFTER = cue(r"""[^.;,]{0,40}?(?: [+×/] | \b(?:per|plus|for[ ]e(?:ach|very))\b )
    | [^.;,]{0,80}?\b(?:per|for)[ ](?:\w+[ ]){0,3}levels?\b""")
# "Roll 3d10. The friend regains that many hit points."
ROLL_BEFORE = cue(r"\broll[ ]$")
USED_AFTER = cue(r"""[.,;]?[ ][^.]{0,80}?
    \b(?: (?:that|this)[ ](?:many|much|number[ ]of|amount[ ]of) | total[ ]is[ ](?:how[ ]many|the) )
    (?P<what>[^.]{0,40})
    | [.,;]?[ ](?P<before>[^.]{0,80}?)\bequal[ ]to[ ]the[ ](?:total|result|roll
      |number[ ]rolled)\b""")
HEALS = cue(r"\b(?:regain|heal|restor|recover)")


def add_other_rolls(draft: Draft) -> None:
    found = list(_in_duration(draft.passage("duration")))
    in_text = list(_in_text(draft.text))
    if len({each.effect for each in in_text}) <= MOST_ROLLS:
        found += in_text
    # A die that is still another game's has a review, and waits for the author.
    settled = (x for x in found if draft.job.keep_dice or sides_of(x.effect.amount) <= {2, 3, 6})
    draft.add_effects(settled)


def _in_duration(duration: Passage) -> Iterator[Found]:
    for roll in duration.rolls[:1]:
        lasts = LASTS.fullmatch(duration.plain, roll.end)
        if lasts and roll.amount and roll.start == 0:
            effect = Effect("duration", roll.amount, lasts["unit"])
            yield Found(effect, (Spot("duration", 0, lasts.end()),))


def _in_text(text: Passage) -> Iterator[Found]:
    creature = text.rolls and CREATURE_BLOCK.search(text.plain)
    for roll in text.rolls:
        sentence = text.sentence_at(roll.start)
        is_own = not creature or roll.start < creature.start()
        if not (is_own and roll.amount and roll.counted and sentence.words):
            continue
        before = text.plain[sentence.start : roll.start]
        is_whole = text.role_at(roll.start) != "cell" and not PART_BEFORE.search(before)
        if is_whole and (found := _named(roll, text.plain, before, sentence.end)):
            yield found


def _named(roll: Roll, text: str, before: str, end: int) -> Found | None:
    name = ""
    if ROLL_BEFORE.search(before) and (used := USED_AFTER.match(text, roll.end)):
        what = used["what"] or used["before"] or ""
        is_healing = "hit points" in what.lower() and HEALS.search(used[0])
        name = "healing" if is_healing else "damage" if "damage" in what else "total"
    elif ROLL_BEFORE.search(before) or PART_AFTER.match(text, roll.end, end):
        return None
    elif lasts := LASTS.match(text, roll.end, end):
        _, measure = unit_named(lasts["unit"]) or ("", "time")
        name = plural(measure)
    elif counts := COUNTS.match(text, roll.end, end):
        name = "Hit Dice" if counts["might"] else counts["things"].lower()
    if not (name and roll.amount and re.fullmatch(r"[\w ]+", name)):
        return None
    return Found(Effect(name, roll.amount), (Spot("text", roll.start, roll.end),))
