"""The generated pages are current, and the list of codes is that of the code."""

import ast
import re

from m6spell.model.codes import MEANINGS
from tests.support import ROOT
from tools.reference import pages

# Where each takes a code.
MAKERS = dict.fromkeys(("error", "warning", "notice", "refusal", "_refusal"), 0) | {"Mistake": 3}


def test_the_pages_are_current():
    for file, text in pages().items():
        assert file.read_text(encoding="utf-8") == text, "run: python -m tools.reference"


def test_every_code_has_one_meaning_and_every_meaning_a_code():
    codes, strings = set(), set()
    for file in set(ROOT.glob("m6spell/**/*.py")) - {ROOT / "m6spell/model/codes.py"}:
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
        strings |= {each.value for each in nodes if isinstance(each, ast.Constant)}
        named = {
            each.targets[0].id: each.value
            for each in nodes
            if isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name)
        }
        for call in (each for each in nodes if isinstance(each, ast.Call)):
            place = MAKERS.get(getattr(call.func, "id", None), len(call.args))
            keywords = (each.value for each in call.keywords if each.arg == "code")
            for given in (*call.args[place : place + 1], *keywords):
                given = named.get(getattr(given, "id", None), given)
                if isinstance(given, ast.Constant) and re.fullmatch("[a-z-]+", str(given.value)):
                    codes.add(given.value)
    meant = [code for meanings in MEANINGS.values() for code in meanings]
    assert {"unknown-link", "unknown-art", "busy"} <= codes
    assert codes - set(meant) == set(), "give each a meaning in m6spell/model/codes.py"
    assert set(meant) - strings == set(), "take these out of m6spell/model/codes.py"
    assert len(meant) == len(set(meant))
