"""What is said in the app names its controls, and never a flag or a command."""

import re

from m6spell.model.diagnostics import Diagnostic

CONTROLS = {"--pages": "the “PDF pages” option"}
TERMINAL = re.compile(r"(?<![\w-])--[a-z]|\bm6spell (?:arts|build|check|convert|init|rest)\b")
BETWEEN_CLAUSES = re.compile(r"([;:] |, or )")


def with_controls(words: str) -> str:
    for flag, control in CONTROLS.items():
        words = words.replace(flag, control)
    return words


def advice(problem: Diagnostic) -> str:
    """Its hint for the app, or else those clauses of its hint that need no terminal."""
    if problem.app_hint:
        return problem.app_hint
    parts = ["", *BETWEEN_CLAUSES.split(with_controls(problem.hint or ""))]
    clauses = zip(parts[::2], parts[1::2], strict=True)
    kept = [part for clause in clauses if not TERMINAL.search(clause[1]) for part in clause]
    return "".join(kept[1:])
