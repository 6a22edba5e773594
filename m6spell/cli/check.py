"""m6spell check"""

from pathlib import Path
from typing import Any

import click

from m6spell.cli.options import choices, paths_argument, system_option
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span


@click.command(
    epilog="""\b
Examples:
  m6spell check
  m6spell check fire.spell --strict
"""
)
@paths_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@system_option
def check(paths: tuple[Path, ...], strict: bool, as_json: bool, system: str | None) -> None:
    """Report every mistake in spell files and settings."""
    from m6spell import project
    from m6spell.cli.terminal import counted, err, print_json, show_diagnostics

    try:
        loaded = project.load(paths, choices(system, {}))
        diagnostics, spells = loaded.diagnostics, len(loaded.grimoire.spells)
    except M6SpellError as problem:
        diagnostics, spells = problem.diagnostics, 0
    errors = sum(each.severity == "error" for each in diagnostics)
    warnings = sum(each.severity == "warning" for each in diagnostics)
    if as_json:
        findings = [_data(each) for each in diagnostics if each.severity != "notice"]
        notices = [_data(each) for each in diagnostics if each.severity == "notice"]
        summary = {"spells": spells, "errors": errors, "warnings": warnings}
        print_json(summary | {"diagnostics": findings} | ({"notices": notices} if notices else {}))
    else:
        show_diagnostics(diagnostics)
        found = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
        err.print(f"Checked {counted(spells, 'spell')}: {found}.")
    if errors or (strict and warnings):
        raise click.exceptions.Exit(1)


def _data(diagnostic: Diagnostic) -> dict[str, Any]:
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        **_place(diagnostic.span or Span("")),
        "hint": diagnostic.hint,
        "also": diagnostic.also and _place(diagnostic.also),
    }


def _place(span: Span) -> dict[str, Any]:
    numbers = {"line": span.line, "column": span.column, "length": span.length}
    return {"file": span.file or None} | (numbers if span.line else dict.fromkeys(numbers))
