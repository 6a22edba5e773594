"""A spell's one roll becomes an effect even if it never grows, so that casting can roll it."""

import re

from m6spell.convert.passes.bases import (
    Base,
    bases_in,
)
from m6spell.convert.passes.draft import (
    Draft,
    Found,
)
from m6spell.model.effect import Effect
from m6spell.prose.passage import Sentence

KINDS = ("healing", "temporary hit points", "damage")
OPENING_SENTENCES = 6
# An effect that never grows would be wrong if the prose says that the amount does.
MAY_GROW = re.compile(r"\b(?:levels?|lvls?|slots?|upcast\w*|increases?)\b", re.IGNORECASE)
# "1d6 damage for every 10 feet", "1d6 damage plus your Strength": the roll is only a part.
ONLY_A_PART = re.compile(
    r"\b(?:per|for (?:each|every)|plus|minus|times|multiplied|half of|twice)\b|[+×/\]]"
)
# Not damage that is healed, or blocked.
DEALT = re.compile(
    r"\b(?:tak|deal|inflict|suffer|caus|do)(?:e|e?s|ing)?\b(?![^.;]*\broll)[^.;]{0,40}$", re.I
)
# "If the place is taken, you and your mount take 4d6": a mishap, not what the spell does.
TO_THE_CASTER = re.compile(
    r"\byou (?:and [^.;,]{1,60} )?(?:also |each |must )?(?:take|suffer)\b", re.IGNORECASE
)


def add_plain_roll(draft: Draft) -> None:
    """Only the text's sole roll, and only near its start: a later one is often a mishap."""
    text = draft.text
    if draft.job.game == "ars" or len(text.rolls) != 1 or MAY_GROW.search(text.plain):
        return
    if any(run.placeholder for _, run in text.runs):
        return
    opening = (x for x in text.sentences[:OPENING_SENTENCES] if x.end <= text.pieces[0].end)
    for sentence in (each for each in opening if each.start <= text.rolls[0].start < each.end):
        for kind in KINDS:
            for base in bases_in(kind, draft, sentence.end):
                if _is_whole_roll(kind, base, sentence, text.plain):
                    draft.add_effects([Found(Effect(kind, base.amount, base.unit), (base.spot,))])
                    return


def _is_whole_roll(kind: str, base: Base, sentence: Sentence, text: str) -> bool:
    if not base.amount.dice or base.spot.field != "text" or base.spot.start < sentence.start:
        return False
    before, after = text[sentence.start : base.spot.start], text[base.spot.end : sentence.end]
    is_dealt = DEALT.search(before) and not TO_THE_CASTER.search(before)
    return not ONLY_A_PART.search(before + after) and (kind != "damage" or bool(is_dealt))
