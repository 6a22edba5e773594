"""Reading and printing an effect such as "3d6 fire, +1d6 per spell level"."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from lark import Token, Tree

from m6spell.language.amounts import AMOUNT_HINT, amount_from
from m6spell.language.grammar import NoFit, parse, subtrees, tokens, where, whole_number
from m6spell.language.mistake import Mistake
from m6spell.model.diagnostics import quoted
from m6spell.model.dice import Amount
from m6spell.model.effect import Effect, Scale, Scaling, Stage, measured

STRAIGHT_MARKS = str.maketrans("’′”″", "''\"\"")
BROKEN_DIE = re.compile(r"d(\w*\d\w*)?\b", re.IGNORECASE)  # what follows the 3 of "3d" or "3dl0"
RATE_HINT = 'write "per spell level", "per 2 caster levels" or "at caster level 5, 11"'
NAME_ADDED = re.compile(r"[-+−–][^\W\d]")  # the "+P" of "1d6 + Presence"
TRAIT_HINT = "for the caster's own numbers, write the word attribute or skill: 1d6 + attribute"
THEN_HINT = "write it last, as in: 1 minute, then 1 hour at spell level 3"
MOST_CLAUSES = 20
# In a unit, what an author may take for arithmetic: "keep highest 2", "kh2", "per point of skill".
RULE_WORDS = re.compile(
    r"""\b(?: (?:keep|drop|take|discard)(?:ing|ping)?[ ](?:the[ ])?(?:\w+[ ])?
                (?:highest|lowest|best|worst)
            | (?:keep|drop|highest|lowest|best[ ]of|worst[ ]of)[ ]\d | ^(?:k[hl]?|d[hl]|ro?)\d+\b
            | re-?roll\w* | explod(?:e|es|ing)(?=$|[ ](?:on|dice)\b) | halved | doubled | tripled
            | round(?:ed|ing)?[ ](?:up|down) | divided[ ]by
            | (?:then|plus|minus|min|minimum|at[ ]least|up[ ]to)[ ]\d+
            | (?:plus|minus|times)[ ](?:your[ ])?(?:attribute|skill)
            | (?:per|each|every)[ ](?:\w+[ ]){0,3}?
                (?:levels?|lvl|attribute|skill(?![ ](?:check|roll|test)))\b )""",
    re.VERBOSE | re.IGNORECASE,
)

# What the rest of the line looks like where it stops making sense, and what to say of it.
HINTS_BY_REST = (
    (r"(\+|[-−–]\s*\d|max)", "put a comma before it: 3d6 fire, +1d6 per spell level, max 8d6"),
    (r"then\b", THEN_HINT),
    (r"[./]\d", "use whole numbers, in a smaller unit if need be"),
    (r"/|.*\b(levels?|caster|spell)\b", RATE_HINT),
)


@lru_cache(maxsize=4096)
def parse_effect(name: str, text: str, level: int) -> Effect:
    """`level` is that of the spell or tier that states the effect."""
    try:
        parts = subtrees(parse(text, "effect"))
    except NoFit as problem:
        raise _unreadable(text, problem.position) from None
    if len(parts) > MOST_CLAUSES:
        raise Mistake(f"an effect can have {MOST_CLAUSES} parts at most", code="too-large")
    stages = [part for part in parts if part.data == "stage"]
    parts = parts[: len(parts) - len(stages)]
    base, most, scaling = Amount(), None, []
    for part in parts:
        amount_tree, *growth = subtrees(part)
        amount = amount_from(amount_tree)
        if part.data == "cap":
            most = amount
        elif growth:
            scaling.append(_scaling(amount, growth[0], level))
        elif part is parts[0]:
            base = amount
        else:
            raise Mistake(f"nothing says when {amount} is added", RATE_HINT)
    effect = Effect(name, base, _unit(parts, text), tuple(scaling), most)
    for part in stages:
        effect = replace(effect, stages=(*effect.stages, _stage(part, effect, text)))
    return effect


def write_effect(effect: Effect, level: int) -> str:
    def origin(step: Scaling) -> int:
        return level if step.by == "spell level" else 0

    scaling = list(effect.scaling)
    clauses = [measured(effect.amount, effect.unit)]
    if not effect.amount and scaling and not scaling[0].at:
        first = scaling.pop(0)
        clauses = [f"{measured(first.add, effect.unit)} {first.rate(origin(first))}"]
    clauses += [step.clause(origin(step)) for step in scaling]
    clauses += [] if effect.max is None else [f"max {effect.max}"]
    return ", ".join([*clauses, *(stage.clause() for stage in effect.stages)])


def rule_words(effect: Effect) -> str | None:
    """A unit that reads like a rule for the amount, though a unit is only ever printed."""
    units = (effect.unit, *(stage.unit for stage in effect.stages))
    return next((unit for unit in units if unit and RULE_WORDS.search(unit)), None)


def _stage(part: Tree[Token], effect: Effect, text: str) -> Stage:
    amount_tree, steps = subtrees(part)
    amount = amount_from(amount_tree)
    when, place = _scaling(amount, steps, 0), where(tokens(steps)[1])
    if len(when.at) > 1:
        raise Mistake("a then takes over at one level only", THEN_HINT, place)
    if effect.stages:
        last = effect.stages[-1]
        if last.by != when.by or last.at >= when.at[0]:
            message = f"this must come later than {last.by} {last.at}"
            raise Mistake(message, "count every then the same way, lowest first", place)
        effect = Effect(effect.name, last.amount, last.unit)
    return Stage(amount, _unit([part], text) or effect.unit_for(amount), when.by, when.at[0])


def _scaling(add: Amount, tree: Tree[Token], level: int) -> Scaling:
    words = tokens(tree)
    scale = next(word for word in words if word.type == "SCALE")
    by: Scale | None = next((s for s in get_args(Scale) if re.match(s[:3], scale, re.I)), None)
    if by is None:
        word = "per" if tree.data == "rate" else "at"
        hint = (
            f'write "{word} spell level" if it grows when cast higher (as in 5e), '
            f'or "{word} caster level" if it grows with the caster (as in OSR games)'
        )
        message = f'"{word} level" could mean two things'
        raise Mistake(message, hint, where(scale), "ambiguous-level")
    if tree.data == "steps":
        levels = (whole_number(words[1], digits) for digits in re.findall(r"\d+", words[1]))
        return Scaling(add, by, at=tuple(sorted(levels)))
    every = 1 if words[0] is scale else whole_number(words[0])
    if every == 0:
        raise Mistake("nothing can grow every 0 levels", RATE_HINT, where(words[0]))
    if words[-1] is scale:
        return Scaling(add, by, every, after=level if by == "spell level" else 0)
    return Scaling(add, by, every, after=whole_number(words[-1]))


def _unit(parts: list[Tree[Token]], text: str) -> str | None:
    """The first clause names the unit. Later ones may say it again, but cannot change it."""
    unit = None
    for token in (token for part in parts for token in tokens(part)):
        words = " ".join(token.split())
        words = words[0].translate(STRAIGHT_MARKS) + words[1:]
        if broken := BROKEN_DIE.match(words):
            hint = "write a number of dice, d, and a number of sides, such as 3d6"
            start, _ = where(token)
            place = len(text[:start].rstrip().rstrip("0123456789")), start + broken.end()
            raise Mistake(f"{quoted(text[slice(*place)].strip())} is not a die", hint, place)
        if unit and _singular(words) != _singular(unit):
            message = f"this effect is counted in {quoted(unit)}, not {quoted(words)}"
            raise Mistake(message, "make a second effect for another unit", where(token))
        unit = unit or words
    return unit


def _singular(unit: str) -> str:
    return unit.casefold().replace("feet", "foot").removesuffix("s")


def _unreadable(text: str, position: int) -> Mistake:
    rest = text[position:]
    if position and re.search(r"\bthen\b", text[:position], re.IGNORECASE):
        place = (min(position, len(text) - 1), len(text))
        return Mistake("a then needs a comma, an amount and a level", THEN_HINT, place)
    if not rest:
        hint = "close the bracket" if text.count("(") > text.count(")") else AMOUNT_HINT
        return Mistake("this effect stops short", hint, (max(0, position - 1), position))
    if position == 0:
        return Mistake(f"an effect starts with an amount, not {quoted(rest)}", AMOUNT_HINT)
    hints = (hint for start, hint in HINTS_BY_REST if re.match(start, rest, re.IGNORECASE))
    adds_a_name = NAME_ADDED.match(text[:position].rstrip()[-1:] + rest)
    hint = TRAIT_HINT if adds_a_name else next(hints, AMOUNT_HINT)
    message = f"this part of the effect is not understood: {quoted(rest)}"
    return Mistake(message, hint, (position, len(text)))
