"""Ars Magica's own numbers: "+15 damage" becomes dice, and "level" is said to be the Ars level."""

import re
from dataclasses import replace

from m6spell.convert.passes.draft import MOST_EFFECTS, Change, Draft, Found, Proof, Spot
from m6spell.convert.passes.levels import ARS_LEVEL, ARS_NUMBER
from m6spell.convert.passes.numbers.scales import ars_damage
from m6spell.convert.passes.reviews import Doubt, Reason
from m6spell.convert.passes.roll_names import roll_name
from m6spell.model.dice import Amount
from m6spell.model.effect import Effect, Scaling
from m6spell.prose import Run
from m6spell.prose.lexicon import COUNT, cue
from m6spell.prose.passage import Edit
from m6spell.rules.design import MAGNITUDE

SAYS_DAMAGE = re.compile(r"\bdam(?:age|\b)")
# "+15", "a simple die + 15"; not the sum in "Strength + 3".
BONUS = cue(r"""(?: (?P<die>\b(?:an?[ ])?(?:simple|stress)[ ]die[ ]?)\+[ ]?
    | (?<![\w)])\+(?:[ ](?=\d+[ ]dam))? )
    (?P<size>\d{1,3})(?![\w%]|[.,]\d)""")
DAMAGE_AFTER = cue(r"""(?:[ ](?:to|or|and)[ ]\+\w+)?
    [ ](?:points[ ]of[ ])?(?:(?!to\b|bonus|soak|on\b)[a-z]+[ ]){0,2}damage\b""")
DAMAGE_BEFORE = cue(r"""\bdam(?:age)?
    (?::|[ ](?:total|bonus|score))?(?:[ ](?:is(?:[ ]\w+ly)?|of|equal[ ]to|at)
      |[^.;+]{0,50}\bup[ ]to)?[ ]\(?$""")
# After one amount of damage, a bare "+6" in its sentence is another; "Attack +7" is not.
OTHER_BEFORE = cue(r"(?:(?-i:\b[A-Z]\w+)|\badds?|\bby|\ban?)[ ]$")
OTHER_STATISTIC = re.compile(r"\b(?:Init\w*|Attack|Atk|Defen[sc]e|Dfn|Soak):? $")
OTHER_AFTER = cue(r"[ ](?:to[ ](?!\+)|bonus|(?-i:[A-Z]))")
NOT_DEALT = cue(r"""\b(?: (?:less|more|greater)[ ]than
    | (?:immun|protect|ward|withstand|resist)\w*[^,;]{0,40}
    | additional | extra )[ ]$""")
# Amounts that may be damage, in a sentence about it: "falls by two points", "or adds +5"
LEFT_DAMAGE = cue(rf"""\bby[ ]{COUNT}[ ]points?\b
    | \b(?:adds?|from|up[ ]to|by)[ ]\+\d+\b(?![ ](?:to[ ](?!(?:\w+[ ])?damage)|bonus|(?-i:[A-Z])))
    | \+\d+[ ](?:bonus[ ])?to[ ](?:\w+[ ]){{0,2}}(?<!resist[ ])(?<!soak[ ])(?<!against[ ])damage""")

SAYS_LEVEL = re.compile("level")
_OTHER_SPELL = r"(?![ ](?:to[ ]be|that|being|held|you|cast|which|in[ ]question|it)\b)"
OWN_LEVEL = r"(?: this[ ]spell's[ ]level | level[ ]of[ ](?:this|your)[ ](?:spell|ritual|effect) )"
# These mean the spell itself, unless their sentence has a surer way to say that.
LIKELY_OWN = rf"""(?: the[ ]spell's[ ]level | (?:(?<=the[ ])|(?<=\())spell[ ]level(?![ ]to[ ]\d)
    | level[ ]of[ ]the[ ](?:spell|ritual|ward)\b{_OTHER_SPELL} )"""
OTHER_LEVEL = r"""(?: (?<=whose[ ])level | (?<=\ba[ ]spell's[ ])level
    | (?<=spell[ ]of[ ]a[ ])level
    | (?<!higher[ ])level(?=[ ]\d?\d[05]\b|[ ]of[ ]\d?\d[05]\b)
    | level(?=[ ]of[ ]the[ ](?:\w+[ ])?(?:spell|enchantment)) )"""
LEVEL = cue(
    rf"\b(?<!Ars[ ])(?: (?P<own>{OWN_LEVEL}) | (?P<likely>{LIKELY_OWN}) | {OTHER_LEVEL} )\b"
)
# "The maximum level of this spell is 50" is about any casting of it, so it gets no number.
LIMIT_BEFORE = cue(r"\b(?:maximum|minimum|highest|lowest)[ ](?:\w+[ ])?$")
LESS = cue(r"[ ]?(?:[-–−]|minus|less)[ ]?(?P<size>\d{1,2})\b(?![ ]magnitude)")
ROLL_KIND = cue(r"\b(?:stress|simple)[ ](?=(?:(?-i:[A-Z])\w+[ ])?(?:rolls?|checks?)\b)")
MAY_BE_ROLL_KIND = re.compile("stress |simple ")


def add_ars_damage(draft: Draft) -> None:
    text = draft.text
    dealt: list[tuple[re.Match[str], Amount]] = []
    others: list[tuple[str, Edit]] = []
    for sentence in text.numbered_with(SAYS_DAMAGE):
        follows_damage = False
        for bonus in text.matches(BONUS, [sentence]):
            before = text.plain[sentence.start : bonus.start()]
            after = text.plain[bonus.end() : sentence.end]
            is_another = follows_damage and not (
                OTHER_BEFORE.search(before) or OTHER_AFTER.match(after)
            )
            if not (DAMAGE_AFTER.match(after) or DAMAGE_BEFORE.search(before) or is_another):
                continue
            if OTHER_STATISTIC.search(before):
                continue
            follows_damage = True
            amount = ars_damage(int(bonus["size"])) + Amount.of(bool(bonus["die"]), 6)
            draft.job.changes.append(Change(bonus[0], str(amount), "number"))
            if NOT_DEALT.search(before) or len(dealt) >= MOST_EFFECTS:
                others.append(("text", Edit(*bonus.span(), str(amount))))
            else:
                dealt.append((bonus, amount))
    is_alone = len({amount for _, amount in dealt}) == 1
    names: dict[Amount, str] = {}
    found = []
    for bonus, amount in dealt:
        name = names.setdefault(amount, roll_name("damage", text, *bonus.span(), is_alone=is_alone))
        found.append(Found(Effect(name, amount), (Spot("text", *bonus.span()),)))
    draft.add_effects(found, others)
    for left in draft.text.matches(LEFT_DAMAGE, draft.text.sentences_with(SAYS_DAMAGE)):
        draft.job.doubts.append(Doubt(Reason.LEFT_DAMAGE, f'"{left[0]}"'))


def say_ars_levels(draft: Draft) -> None:
    """A General spell's is an effect, since it follows the level that the spell is cast at."""
    spell, text = draft.spell, draft.text
    if not (sentences := text.sentences_with(SAYS_LEVEL)):
        return
    stated = next((stat.value for stat in spell.stats if stat.label == ARS_LEVEL), "")
    number = ARS_NUMBER.match(stated)
    step = Amount.of(number=MAGNITUDE)
    growth = (Scaling(step, "spell level", after=spell.level),)
    effect = Effect(ARS_LEVEL, step.repeated(spell.level + 1), scaling=growth)
    mark = Run(f"{{{ARS_LEVEL}}}", placeholder=ARS_LEVEL)
    edits = []
    for sentence in sentences:
        levels = list(text.matches(LEVEL, [sentence]))
        is_surer = any(each["own"] for each in levels) or f"{ARS_LEVEL} of this" in sentence.words
        for level in levels:
            new = re.sub("(?:spell )?level", ARS_LEVEL, level[0], count=1, flags=re.IGNORECASE)
            if new.startswith("Ars") and text.plain.endswith((" a ", "A "), 0, level.start()):
                edits.append(Edit(level.start() - 1, level.start() - 1, "n"))
            is_own = stated and (level["own"] or (level["likely"] and not is_surer))
            is_own = is_own and not LIMIT_BEFORE.search(text.plain, sentence.start, level.start())
            shown = f"{new} ({number[0] if number else effect.amount})" if is_own else new
            draft.job.changes.append(Change(level[0], shown, "number"))
            if is_own and not number:
                end = level.end()
                less = LESS.match(text.plain, end)
                if less and int(less["size"]) >= MAGNITUDE * (spell.level + 1):
                    draft.job.doubts.append(Doubt(Reason.TOO_WEAK, less["size"]))
                edits += [
                    Edit(level.start(), end, f"{new} ("),
                    Edit(end, end, mark),
                    Edit(end, end, ")"),
                ]
            else:
                edits.append(Edit(*level.span(), shown))
    draft.edit("text", edits)
    if any(edit.new == mark for edit in edits) and not spell.effect(ARS_LEVEL):
        draft.spell = replace(spell, effects=(*spell.effects, effect))


def drop_roll_kinds(proof: Proof) -> None:
    """A "Stamina stress roll" is a Stamina roll, once its Ease Factor is a difficulty."""
    if proof.job.game == "ars" and proof.passage.has_any("stress ", "simple "):
        for kind in proof.passage.matches(
            ROLL_KIND, proof.passage.sentences_with(MAY_BE_ROLL_KIND)
        ):
            if kind[0].islower() and proof.is_free(*kind.span()):
                proof.edit(*kind.span(), "", "wording")
