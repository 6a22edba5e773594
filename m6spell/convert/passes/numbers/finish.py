"""The steps that finish a spell's numbers, and the review of those that none of them could."""

import re

from m6spell.convert.passes.draft import Draft, Proof
from m6spell.convert.passes.numbers.ars_magica import (
    add_ars_damage,
    drop_roll_kinds,
    say_ars_levels,
)
from m6spell.convert.passes.numbers.habits import is_converted
from m6spell.convert.passes.numbers.modifiers import convert_modifiers
from m6spell.convert.passes.numbers.scores import convert_scores
from m6spell.convert.passes.numbers.tables import convert_cells
from m6spell.convert.passes.numbers.targets import convert_passive_scores, convert_targets
from m6spell.convert.passes.reviews import Reason
from m6spell.prose.lexicon import cue

MAY_BE_LEFT = re.compile(r"thac|th \d|sr \d|spell resistance|ac\b|r class|dc\b")
LEFT = cue(r"""
      \b(?-i:THAC[0O]|TH|SR):?[ ]\d+
    | \bspell[ ]resistance[ ](?:of[ ]|equal[ ]to[ ])?\d+
    | \b\d\d[ ](?:minus|plus|[-+−])[ ](?:[\w']+[ ]){0,3}(?:(?-i:AC)|armou?r[ ]class)\b""")


def finish_numbers(draft: Draft) -> None:
    if draft.job.settings.modifiers == "kept":
        return
    plain = draft.text.plain
    if draft.job.game == "ars":
        add_ars_damage(draft)
        say_ars_levels(draft)
        plain = plain.replace("Defense", "")  # its word as well as ours
    if is_converted(plain):
        draft.proofread(convert_targets, drop_roll_kinds)
    else:
        draft.proofread(
            convert_cells,
            convert_targets,
            convert_passive_scores,
            convert_scores,
            convert_modifiers,
            drop_roll_kinds,
            _doubt_the_rest,
        )


def _doubt_the_rest(proof: Proof) -> None:
    for found in proof.passage.matches(LEFT, proof.passage.sentences_with(MAY_BE_LEFT)):
        proof.doubt(Reason.LEFT_NUMBER, f'"{found[0]}"')
