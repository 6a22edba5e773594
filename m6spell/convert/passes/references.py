"""A page, chapter or table of the other book, which the card's reader does not have."""

import re

from m6spell.convert.passes.draft import Proof
from m6spell.convert.passes.reviews import Reason
from m6spell.prose.lexicon import cue

MAY_REFER = re.compile(r"page|p[pg.]\.? ?\d|p\d|chapter|table \d|appendix")
REFERENCE = cue(r"""
      \b(?: pages?[ ] | (?<![\w.])p[pg]?\.[ ]? | pg[ ]?
        | (?<=[( ])(?-i:p)(?=\d+\)) ) (?:\d{1,3}(?:[-–]\d{1,3})?|(?-i:XX))\b(?![ ](?:of[ ]text
          |words))
    | \b(?:see|in|per|on|consult)[ ](?:\w+[ ])?
      (?P<part> (?:chapter|table)[ ]\d+(?:[.-]\d+)*[a-z]? | appendix[ ](?-i:[A-Z\d]+) )\b""")


def doubt_references(proof: Proof) -> None:
    # Not sentence by sentence, since the stop of "p. 12" may be taken for the end of one.
    for found in REFERENCE.finditer(proof.text) if proof.passage.sentences_with(MAY_REFER) else ():
        part = found["part"]
        # A table that is named twice has its title in the spell.
        is_own = part and part[0] in "tT" and (proof.passage.tables or _is_title(proof, part))
        if not is_own and proof.is_free(*found.span()):
            proof.doubt(Reason.OTHER_PAGE, part or found[0])


def _is_title(proof: Proof, name: str) -> bool:
    return bool(re.search(rf"(?im)(?:^|—){re.escape(name)}\b", proof.text))
