"""pyproject.toml declares what the package imports, and nothing else."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support import ROOT


def imported():
    for file in ROOT.glob("m6spell/**/*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_what_is_imported_is_declared_with_a_lowest_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {re.match(r"([\w-]+)>=", each)[1] for each in project["dependencies"]}
    owners = packages_distributions()
    libraries = set(imported()) - sys.stdlib_module_names - {"m6spell"}
    assert {owners[name][0].lower().replace("_", "-") for name in libraries} == declared
