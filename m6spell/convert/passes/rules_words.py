"""Words of another game's rules that are said anew: save DCs, spell slots and abilities."""

import re
from itertools import islice

from m6spell.convert.passes.draft import REACH, Draft, Proof
from m6spell.convert.passes.reviews import Reason
from m6spell.prose.lexicon import ABILITY_ABBREVIATIONS, NUMBER_NAMES, ORDINAL, ORDINALS, cue

# "DC 15", "the DC equals 10", "the DC to force it increases by 5", "add 5 to the DC".
FIXED_DC = cue(r"""
      \b(?:(?-i:DC)s?|difficulty[ ]class) [ ]?
      (?: [(:=][ ]? | (?:of|is|equals|equal[ ]to)[ ] )? \d+(?!\w)
    | \b(?: (?:reduce|increase|lower|raise)s?[ ](?:[\w']+[ ]){1,3} )?
      (?-i:DC)s? (?:[ ][\w']+){0,12}? [ ](?:by|is|equals|becomes)[ ]\d+(?!\w)
    | \b(?:(?:add|subtract)s?[ ])?\d+[ ](?:to|from)[ ]the[ ](?:\w+[ ]){0,2}(?-i:DC)\b""")
MAY_BE_DIFFICULTY = re.compile("dc|spell-?casting|difficulty class")
SUM_GOES_ON = cue(r"[ ]?\+ | [ ]plus\b")
SAVE_DC = cue(r"\b(?: (?:spell(?:casting)?[ ])?sav(?:e|ing[ ]throw) | spell(?:casting)? )[ ]DC\b")
# The "escape DC" that is equal to the save DC.
OTHER_DC = cue(r"\b(?-i:DC)\b(?=[^.;]{0,60}\bsave[ ]DC\b(?![ ]?\d))")
CASTING_ABILITY = cue(
    r"\bspell-?casting[ ](?:ability(?:[ ](?:score[ ])?mod(?:ifier)?)?|mod(?:ifier)?)\b"
)
# "loses its spellcasting ability" is ordinary English.
EVERYDAY_ABILITY_BEFORE = cue(r"""
    \b(?: no | any | all | innate | with | without | has | have
        | (?:los|retain|keep|gain|regain)\w*(?:[ ]\w+)? )[ ]$""")

# There are no spell slots: a spell is simply cast at a level.
# "4th", "7th- or 8th", "3–5", "5+".
_TO = r"(?: -?[ ]?(?:or|to|through)[ ] | [-–] | -?,[ ](?:or[ ])? )"
_SOME = rf"{ORDINAL} (?: \+ | {_TO}{ORDINAL} ){{0,3}}"
_ONWARD = r"(?:[ ]or[ ](?:higher|lower|above|greater))?"
_LEVEL = rf"(?: {_SOME}{_ONWARD}[ -]level{_ONWARD} | level[ ]{_SOME}{_ONWARD} )"
_OTHER_LEVEL = r"(?:(?:a|any|certain)[ ])? (?:higher|lower)[ -]level"
_SLOT = r"(?:spell[ ])?slots?\b"
# "a spell slot of 4th level or higher", "a level 5+ spell slot", "a higher-level slot".
LEVELLED_SLOT = cue(rf"""
    \b(?: (?:an?[ ])? {_SLOT}[ ](?:of|at)[ ] (?:{_LEVEL}|{_OTHER_LEVEL})
      | an?[ ]{_SLOT}[ ](?:of[ ]a[ ]level[ ])?(?:above|higher[ ]than)[ ](?P<above>{_LEVEL}
        |{ORDINAL})
      | (?: (?:an?[ ])?{_LEVEL} | {_OTHER_LEVEL} ) [ ]{_SLOT}{_ONWARD}
    )""")
_ABOVE = rf"(?=[ ](?:above|beyond|over|higher[ ]than)[ ](?:the[ ]|level[ ])?{ORDINAL})"
_USED = r"(?=[ ](?:you[ ])?used?\b)"
LEVEL_WORD = cue(rf"""
    \d | {"|".join(ORDINALS)} | [+,] | (?<=\d)[-–](?=\d)
    | \b(?:or|to|through|higher|lower|above|greater)\b""")

_IF = r"(?: (?<=if[ ]) | (?<=when[ ]) )"
# What leads up to such a slot, and what is said in place of both. Earlier rows come first.
LEADS = (
    (cue(rf"{_IF} you[ ](?:also[ ])?(?:use|spend|expend)[ ]$"), "you cast it at"),
    (cue(rf"{_IF} (?:using|with|expending|spending)[ ]$"), "cast at"),
    # Opening a clause; but not in "cast Wisp using".
    (cue(r"(?: (?<=\bby[ ]) | (?<=[,:][ ]) | ^ | (?=(?-i:U)) ) using[ ]$"), "casting it at"),
    (cue(r"(?<!creature[ ])(?<!caster[ ]) \b(?:using|with)[ ]$"), "at"),
    (cue(r"(?: (?<=\() | (?<=\bfor[ ]) )$"), ""),
)
REWORDINGS = tuple(
    (cue(pattern), wording)
    for pattern, wording in (
        (rf"\b(?:spell[ ])? (?:slot[ ]levels|slots) {_ABOVE}", "levels"),
        (rf"\b(?:level[ ]of[ ](?:the[ ])?)? {_SLOT} (?:[ ]level)? {_ABOVE}", "level"),
        (
            rf"\bsame[ ]level[ ]as[ ]the[ ]{_SLOT}[ ]you[ ]used?[ ](?:for|to[ ]cast)",
            "level at which you cast",
        ),
        (rf"\blevel[ ]of[ ]the[ ]{_SLOT}[ ](?:expended|spent)", "level it was cast at"),
        (rf"\blevel[ ]of[ ]the[ ]{_SLOT}{_USED}", "level"),
        (rf"(?:(?<=than[ ]the[ ])|(?<=\b(?:to|if)[ ]the[ ])) {_SLOT}{_USED}", "level"),
        (r"\b(?:spell[ ])?slot(?:'s)?[ ]level\b", "casting level"),
    )
)
REACHED = cue(r"""(?<=you[ ]reach[ ])
    (?: (?P<first>\d{1,2})(?:st|nd|rd|th)[ -]level\b
      | level(?P<plural>s?)[ ](?P<after>\d{1,2})\b )""")
SLOT = re.compile("slot")
HIGHER_SLOT_LABEL = re.compile(r"\bUsing a Higher.Level (?:Spell )?Slot")
SLOT_WORD = cue(r"\b(?P<spell>spell[ ])?slots?\b")
# Tells a spell's slot from a slot in a door or a pack.
ABOUT_CASTING = cue(r"\b(?:expend|spell|cast|level)")
NOT_FOR_SPELLS_BEFORE = cue(r"\b(?:gear|item|inventory|equipment|body|arrow|narrow)[ ]$")

# "its strength" is ordinary English, and "a strength check" is not.
RULES_SENSE = r"(?=[ ](?:saving|saves?|checks?|scores?|modifiers?|bonus)\b)"


def rename_terms(draft: Draft) -> None:
    """Abilities and other wording, as the author's settings ask."""
    settings = draft.job.settings
    names = {old.title(): new for old, new in settings.abilities.items()}
    names |= {short: names[old] for old, short in ABILITY_ABBREVIATIONS.items() if old in names}
    # "AC" is a term only in capitals; "armor class" is one however it is written.
    spellings = {rf"{re.escape(old)}\b|(?i:{re.escape(old)}){RULES_SENSE}": old for old in names}
    for old in settings.wording:
        spellings[rf"(?{'' if old.isupper() else 'i'}:{re.escape(old)})(?!\w)"] = old
    by_key = {old.casefold(): new for old, new in (names | dict(settings.wording)).items()}
    if not by_key:
        return
    longest_first = sorted(spellings, key=lambda each: -len(spellings[each]))
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})")

    def rename(proof: Proof) -> None:
        for found in pattern.finditer(proof.text):
            if (new := by_key.get(found[0].casefold())) and proof.is_free(*found.span()):
                if article := proof.article(found.start()):
                    ending = "n" * (new[0] in "AEIOUaeiou")
                    proof.edit(*article.span(1), article[1][0] + ending, "wording")
                proof.edit(*found.span(), new, "wording")

    draft.proofread(rename)


def remap_difficulties(proof: Proof) -> None:
    if not (sentences := proof.passage.sentences_with(MAY_BE_DIFFICULTY)):
        return
    for found in proof.passage.matches(FIXED_DC, sentences):
        if proof.is_free(*found.span()):
            proof.claim(*found.span())
            name = found[0] + (" + …" if SUM_GOES_ON.match(proof.text, found.end()) else "")
            proof.doubt(Reason.FIXED_DC, name if len(name.split()) <= 2 else f'"{name}"')
    for pattern, wording in ((SAVE_DC, "save difficulty"), (OTHER_DC, "difficulty")):
        for found in proof.passage.matches(pattern, sentences):
            if proof.is_free(*found.span()):
                proof.reword(*found.span(), wording)
    for found in proof.passage.matches(CASTING_ABILITY, sentences):
        bare = found[0].lower().endswith("ability")
        everyday = bare and EVERYDAY_ABILITY_BEFORE.search(proof.before(found.start()))
        if not everyday and proof.is_free(*found.span()):
            proof.reword(*found.span(), "magic attribute")


def remap_slots(proof: Proof) -> None:
    if not (sentences := proof.passage.sentences_with(SLOT)):
        return
    for found in proof.passage.matches(HIGHER_SLOT_LABEL, sentences):
        proof.reword(*found.span(), "At Higher Levels")
    for found in proof.passage.matches(LEVELLED_SLOT, sentences):
        _reword_levelled(proof, found)
    for pattern, wording in REWORDINGS:
        for found in proof.passage.matches(pattern, sentences):
            if proof.is_free(*found.span()):
                proof.reword(*found.span(), wording)
    for slot in proof.passage.matches(SLOT_WORD, sentences):
        of_spells = slot["spell"] or ABOUT_CASTING.search(proof.sentence(slot.start()))
        other = NOT_FOR_SPELLS_BEFORE.search(proof.before(slot.start()))
        if of_spells and not other and proof.is_free(*slot.span()):
            proof.doubt(Reason.SLOTS, "spell slots")


def name_caster_levels(proof: Proof) -> None:
    """On a card, the "5th level" of a cantrip's growth would be read as the spell's."""
    for found in REACHED.finditer(proof.text) if proof.passage.has_any("you reach") else ():
        if proof.is_free(*found.span()):
            number = found["first"] or found["after"]
            proof.reword(*found.span(), f"caster level{found['plural'] or ''} {number}")


def _reword_levelled(proof: Proof, slot: re.Match[str]) -> None:
    before = proof.before(slot.start(), REACH)
    level = _level(slot[0])
    if slot["above"]:
        level = f"a level above {_level(slot['above']).removeprefix('level ')}"
    leads = ((lead, words) for pattern, words in LEADS if (lead := pattern.search(before)))
    for lead, words in islice(leads, 1):
        # With no word of casting, "at level 4" would be read as the caster's level.
        words = "when cast at" if words == "at" and "cast" not in before.lower() else words
        if proof.is_free(start := slot.start() - len(lead[0]), slot.end()):
            proof.reword(start, slot.end(), f"{words} {level}".lstrip())


def _level(slot: str) -> str:
    """ "a 7th- or 8th-level spell slot" gives "level 7 or 8"."""
    words = [word.lower() for word in LEVEL_WORD.findall(slot)]
    if words in (["higher"], ["lower"]):
        several = re.search(r"\bslots\b", slot)
        return (
            f"{words[0]} levels"
            if several
            else f"{'any' if ' any ' in slot else 'a'} {words[0]} level"
        )
    spelled = {"+": "or higher"} | {word: str(number) for word, number in NUMBER_NAMES.items()}
    joined = " ".join(spelled.get(word, word) for word in words)
    return "level " + re.sub(r" ([-–]) | (,)", r"\1\2", joined)
