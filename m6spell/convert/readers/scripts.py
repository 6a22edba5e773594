"""Raised and lowered type, in characters that never run together with a number beside them."""

import re

RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
FIGURES = re.compile(r"[\d+\-−–=(),./ \[\]]+")


def superscript(text: str) -> str:
    """The 2 of "10²". Letters stay as they are, as in "3rd"; "2d6" is bracketed."""
    return _shifted(text, RAISED, "^")


def subscript(text: str) -> str:
    return _shifted(text, LOWERED, "_")


def _shifted(text: str, characters: dict[int, int], mark: str) -> str:
    words = text.strip()
    if not any(map(str.isdecimal, words)):
        return text
    if FIGURES.fullmatch(words):
        return text.translate(characters)
    return text.replace(words, f"{mark}({words})")
