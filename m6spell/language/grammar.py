"""The Lark parser for grammar/spell.lark."""

from functools import cache, lru_cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from m6spell.language.mistake import Mistake
from m6spell.model import limits

# A checkout keeps the grammar at its top; a wheel carries it beside this file.
_PACKAGED = Path(__file__).with_name("spell.lark")
_GRAMMAR = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[2] / "grammar/spell.lark"
_RULES = """
    line level difficulty flag names listings arts save base magnitudes guideline effect amount
"""


class NoFit(Exception):  # noqa: N818
    """The text stops fitting its rule at `position`."""

    def __init__(self, position: int) -> None:
        self.position = position


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR.read_text(encoding="utf-8"), parser="lalr", start=_RULES.split())


@lru_cache(maxsize=4096)  # the same values recur from spell to spell
def parse(text: str, rule: str) -> Tree[Token]:
    try:
        return _parser().parse(text, start=rule)
    except UnexpectedInput as problem:
        ran_out = isinstance(problem, UnexpectedToken) and problem.token.type == "$END"
        raise NoFit(len(text) if ran_out else problem.pos_in_stream or 0) from None


def tokens(tree: Tree[Token]) -> list[Token]:
    """The rule's own words, without the optional ones that were left out."""
    return [child for child in tree.children if isinstance(child, Token)]


def subtrees(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def where(token: Token) -> tuple[int, int]:
    start = token.start_pos or 0
    return start, start + len(token.rstrip())


def whole_number(token: Token, digits: str | None = None) -> int:
    """The token's value, or that of some `digits` inside it."""
    digits = (token if digits is None else digits).replace(",", "").strip()
    if len(digits) > len(str(limits.NUMBER)) or int(digits) > limits.NUMBER:
        hint = f"the limit is {limits.NUMBER:,}"
        raise Mistake("this number is too large", hint, where(token), "too-large")
    return int(digits)
