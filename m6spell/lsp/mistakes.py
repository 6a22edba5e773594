"""Diagnostics and their mends, in the protocol's terms."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from m6spell.analysis.checking import of_file
from m6spell.lsp.desk import Desk, Document
from m6spell.lsp.texts import Text
from m6spell.model.diagnostics import Diagnostic, Span
from m6spell.output.messages import plain
from m6spell.project import Project

MOST_IN_A_FILE = 1000
SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "notice": types.DiagnosticSeverity.Information,
}


def worded(problem: Diagnostic) -> str:
    said = (problem.message, problem.hint_for("editor"))
    return "\n".join(plain(each) for each in said if each)


def location(desk: Desk, project: Project | None, span: Span) -> types.Location:
    file = Path(span.file)
    return types.Location(desk.uri_of(file), desk.text_of(file, project).range(span))


def reports(desk: Desk) -> Iterator[types.PublishDiagnosticsParams]:
    for file, (project, found) in desk.reports().items():
        text, document = desk.text_of(file, project), desk.opened(file)
        worst = sorted(found, key=lambda each: SEVERITIES[each.severity])[:MOST_IN_A_FILE]
        marks = [_mark(desk, project, text, each) for each in worst]
        version = document.version if document else None
        yield types.PublishDiagnosticsParams(desk.uri_of(file), marks, version)


def _mark(desk: Desk, project: Project | None, text: Text, each: Diagnostic) -> types.Diagnostic:
    span = each.span or Span("")
    others = (location(desk, project, also) for also in [each.also] if also)
    return types.Diagnostic(
        range=text.range(span.within(0, max(1, span.length))),
        message=worded(each),
        severity=SEVERITIES[each.severity],
        code=each.code,
        source="m6spell",
        related_information=[types.DiagnosticRelatedInformation(x, "the other") for x in others],
    )


def mends(
    desk: Desk, project: Project, document: Document, lines: types.Range
) -> Iterator[types.CodeAction]:
    text = document.text
    for each in of_file(project, document.file).diagnostics:
        if not (each.span and lines.start.line <= each.span.line - 1 <= lines.end.line):
            continue
        if mend := each.mend:
            label, edit = mend.label, text.edit(text.range(mend.span), mend.text)
        elif each.code == "review":
            label = "Settled: delete this line"
            edit = text.lines_edit(each.span.line, each.span.line + 1, "")
        else:
            continue
        yield types.CodeAction(
            plain(label),
            types.CodeActionKind.QuickFix,
            [_mark(desk, project, text, each)],
            edit=types.WorkspaceEdit({document.uri: [edit]}),
        )
