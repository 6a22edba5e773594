"""The app has no terminal, so whatever names a flag or a command there has a hint of its own."""

import ast
import re

from m6spell.cli import COMMANDS
from m6spell.model.diagnostics import error
from tests.support import ROOT

TERMINAL = re.compile(rf"(?<![\w-])--[a-z]|\bm6spell (?:{'|'.join(COMMANDS)})\b")
# What only a command or the API reaches.
NEVER_IN_THE_APP = {
    "balance.peers_in",
    "building.claim",
    "converting._refuse_to_replace",
    "editing.create",
    "finding._no_spell_file",
    "illustrating.unread_files",
    "loading.with_choices",
    "schema.schema_errors",
}


def names_the_terminal(node, constants=()):
    statements = (each.value for each in ast.walk(node) if isinstance(each, ast.Expr))
    docstrings = {each for each in statements if isinstance(each, ast.Constant)}
    return any(
        (isinstance(each, ast.Constant) and TERMINAL.search(str(each.value)))
        or (isinstance(each, ast.Name) and each.id in constants)
        for each in ast.walk(node)
        if each not in docstrings
    )


def lacks_a_hint_for_the_app(function):
    calls = [each for each in ast.walk(function) if isinstance(each, ast.Call)]
    names = {getattr(each.func, "id", getattr(each.func, "attr", "")) for each in calls}
    refusals = [each for each in calls if getattr(each.func, "id", "") == "refusal"]
    has_one = "in_the_app" in names or any(len(each.args) == 4 for each in refusals)
    return not has_one and names & {"error", "warning", "notice", "refusal", "Mistake"}


def test_whatever_names_the_terminal_has_a_hint_for_the_app():
    found = set()
    for file in set(ROOT.glob("m6spell/**/*.py")) - set(ROOT.glob("m6spell/cli/**/*.py")):
        if not TERMINAL.search(text := file.read_text(encoding="utf-8")):
            continue
        module = ast.parse(text)
        assigned = (x for x in module.body if isinstance(x, ast.Assign) and names_the_terminal(x))
        constants = {ast.unparse(each.targets[0]) for each in assigned}
        found |= {
            f"{file.stem}.{each.name}"
            for each in ast.walk(module)
            if isinstance(each, ast.FunctionDef) and names_the_terminal(each, constants)
            if lacks_a_hint_for_the_app(each)
        }
    assert found - NEVER_IN_THE_APP == set(), "give each .in_the_app(...)"
    assert "editing.create" in found


def test_each_face_gets_its_own_hint():
    problem = error("app", "wrong", hint="add --force")
    assert problem.hint_for("app") == "add --force"
    assert problem.in_the_app("").hint_for("app") == ""
    both = problem.in_the_app("tick it")
    assert [both.hint_for(face) for face in ("terminal", "editor", "app")] == [
        "add --force",
        "add --force",
        "tick it",
    ]
