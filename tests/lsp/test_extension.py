"""The VS Code extension's files, held to the language."""

import json
import re
import tomllib

import pytest

from m6spell.language.fields import FIELDS
from m6spell.language.format import format_source
from m6spell.language.lines import read_lines
from m6spell.model.source import Source
from tests.support import ROOT, compiled

FOLDER = ROOT / "editors/vscode"
LARK = (ROOT / "grammar/spell.lark").read_text(encoding="utf-8")


def data(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


# Those that colour a line's first word, by the scope that they give it. Python reads them alike.
PATTERNS = {
    each["captures"]["1"]["name"].removesuffix(".spell"): each["match"]
    for each in data("spell.tmLanguage.json")["patterns"]
    if "captures" in each
}


def words_of(pattern):
    return set(re.search(r"\(([a-z|]+)\)", pattern)[1].split("|"))


def test_the_grammars_keywords_are_the_languages():
    assert {scope: words_of(pattern) for scope, pattern in PATTERNS.items()} == {
        "keyword.control": words_of(re.search("^HEADER_WORD.*", LARK, re.MULTILINE)[0]),
        "storage.type": set(re.findall(r"^(\w+)_line:", LARK, re.MULTILINE)),
        "entity.name.tag": set(FIELDS),
    }


def test_lines_are_coloured_as_they_are_parsed():
    texts = [each.read_text(encoding="utf-8") for each in ROOT.glob("content/*.spell")]
    texts.append("SPELL A\nLevel : 1\nspells B\n> spell C\n# range: far\nStat  a b: 1\neffects")
    scopes = {"header": "keyword.control", "field": "entity.name.tag"}
    scopes |= dict.fromkeys(("stat", "effect"), "storage.type")
    for line in read_lines(Source("", "\n".join(texts))):
        found = (x for x, pattern in PATTERNS.items() if re.match(pattern, line.span.source_line))
        assert next(found, None) == scopes.get(line.kind), line


@pytest.mark.parametrize("name", data("snippets.json"))
def test_a_snippet_is_clean_and_formatted(name):
    lines = [re.sub(r"\$\{\d:([^}]*)\}", r"\1", x) for x in data("snippets.json")[name]["body"]]
    if lines[0].startswith(">"):
        lines = ["spell A", "  level: 1", "", *(f"  {line}" for line in lines)]
    text = "\n".join([*lines, ""])
    assert (compiled(text).diagnostics, format_source(Source("", text)).value) == ((), text)


def test_the_manifest_names_files_that_exist_and_has_the_programs_version():
    manifest = data("package.json")
    named = re.findall(r'"([\w.-]+\.js(?:on)?)"', json.dumps(manifest))
    own = {each.name for each in FOLDER.glob("*.js*")} - {"package.json"}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert (set(named), manifest["version"]) == (own, project["version"])
