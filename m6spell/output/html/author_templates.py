"""An author's own templates, and plain words for a mistake in one."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from traceback import walk_tb

from jinja2 import TemplateNotFound, TemplateSyntaxError, UndefinedError
from jinja2.exceptions import SecurityError

from m6spell.files import read_source
from m6spell.model.diagnostics import (
    Diagnostic,
    M6SpellError,
    Span,
    did_you_mean,
    error,
    quoted,
    warning,
)
from m6spell.model.source import Source

SUFFIXES = (".html", ".css")
PYTHON_OBJECT = re.compile(r"'[\w.]+ object'")  # "'m6spell.output.view.SpellView object'"
HINTS = {
    TemplateSyntaxError: "check the {{ }} and {% %} marks on this line and those before it",
    UndefinedError: "check the spelling; docs/reference/templates.md lists what is given",
    SecurityError: "a template can show values, but cannot change them or reach past them",
    RecursionError: 'to build on a template of the same name, write {% extends "m6spell/NAME" %}',
}


def read_overrides(folder: str) -> dict[str, Source]:
    """By lower-case file name. A link that leads out of the folder is not followed."""
    try:
        paths = [path for path in sorted(Path(folder).iterdir()) if path.is_file()]
        root = Path(folder).resolve()
    except OSError as problem:
        message = f"the folder of templates cannot be read: {problem.strerror}"
        hint = "templates under [print] names a folder, counted from where m6spell.toml is"
        raise M6SpellError(error("no-template-folder", message, Span(folder), hint)) from problem
    return {
        path.name.lower(): read_source(path)
        for path in paths
        if path.suffix.lower() in SUFFIXES
        and not path.name.startswith(".")
        and path.resolve().is_relative_to(root)
    }


def unused(overrides: Mapping[str, Source], known: Collection[str]) -> tuple[Diagnostic, ...]:
    """Files that replace none of ours and that none of the others names."""
    return tuple(
        warning(
            "unused-template",
            f"no page uses a template named {quoted(name)}",
            Span(source.name),
            did_you_mean(name, known) or f"the names are {', '.join(sorted(known))}",
        )
        for name, source in overrides.items()
        if name not in known and not any(name in each.text.lower() for each in overrides.values())
    )


def explained(problem: Exception, overrides: Mapping[str, Source]) -> Diagnostic:
    """At the last line of the author's that ran; Jinja puts templates' lines in tracebacks."""
    files = {source.name: source.text.split("\n") for source in overrides.values()}
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(problem.__traceback__)]
    span = None
    for file, line in places:
        if file in files:
            text = files[file][min(line, len(files[file])) - 1]
            span = Span(file, line, len(text) - len(text.lstrip()) + 1, len(text.strip()), text)
    reason = PYTHON_OBJECT.sub("the value", str(problem))
    if isinstance(problem, TemplateNotFound):
        reason = f"there is no template named {quoted(str(problem.name))}"
    elif isinstance(problem, TemplateSyntaxError):
        reason = str(problem.message)
    elif isinstance(problem, RecursionError):
        reason = "it includes or extends itself without end"
    hint = HINTS.get(next((kind for kind in type(problem).__mro__ if kind in HINTS), Exception))
    return error("bad-template", f"this template cannot be used: {reason}", span, hint)
