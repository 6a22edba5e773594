"""Which message of the protocol gets which answer."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.metadata import version

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from m6spell.analysis.checking import of_file
from m6spell.analysis.describing import description
from m6spell.analysis.outline import outline
from m6spell.analysis.pointing import Pointed, pointed_at
from m6spell.language.format import format_source
from m6spell.lsp.desk import Desk, Document
from m6spell.lsp.mistakes import location, mends, reports, worded
from m6spell.lsp.offers import offers, symbol
from m6spell.lsp.renaming import renamable, renaming
from m6spell.model.diagnostics import Diagnostic, M6SpellError
from m6spell.model.source import without_controls
from m6spell.project import Project

PAUSE = 0.02  # seconds: long enough to take in the keystrokes that came during the last check
WATCHED = ("**/*.{spell,toml,md,png,jpg,jpeg,svg}",)

Place = types.HoverParams | types.DefinitionParams | types.PrepareRenameParams | types.RenameParams


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls applies a partial change to the wrong line below a form feed.
        super().__init__("m6spell", version("m6spell"), types.TextDocumentSyncKind.Full)
        self._due: asyncio.TimerHandle | None = None
        self._published: dict[str, types.PublishDiagnosticsParams] = {}

    @cached_property
    def desk(self) -> Desk:
        return Desk(self.workspace)

    def can(self, capability: str) -> bool:
        found: object = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return bool(found)

    def check_soon(self, uri: str | None = None) -> None:
        self.desk.outdate(uri)
        if self._due:
            self._due.cancel()
        self._due = asyncio.get_running_loop().call_later(PAUSE, self._publish)

    def _publish(self) -> None:
        before, self._published = self._published, {each.uri: each for each in reports(self.desk)}
        cleared = (types.PublishDiagnosticsParams(x, []) for x in before.keys() - self._published)
        for report in (*cleared, *self._published.values()):
            if report != before.get(report.uri):
                self.text_document_publish_diagnostics(report)

    def tell(self, notices: Iterable[Diagnostic], kind: types.MessageType) -> None:
        if message := "\n".join(map(worded, notices)):
            self.window_show_message(types.ShowMessageParams(kind, message))

    def spells(self, uri: str) -> Document | None:
        document = self.desk.document(uri)
        return document if document and document.is_spells else None

    def pointed(self, params: Place) -> tuple[Document, Project, Pointed] | None:
        document = self.spells(params.text_document.uri)
        project = document and self.desk.project(document)
        source = document and project and project.source(document.file)
        if not (document and project and source):
            return None
        analysis = of_file(project, document.file)
        pointed = pointed_at(analysis, source, *document.text.place(params.position))
        return (document, project, pointed) if pointed else None


server = Server()


def serve() -> None:
    # A refusal is an answer, and pygls would log each with a traceback.
    logging.getLogger("pygls.protocol.json_rpc").addFilter(
        lambda record: not (record.exc_info and isinstance(record.exc_info[1], Refusal))
    )
    server.start_io()


class Refusal(JsonRpcException):
    CODE = types.LSPErrorCodes.RequestFailed


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except M6SpellError as problem:
        raise Refusal("\n".join(map(worded, problem.diagnostics))) from None


@server.feature(types.INITIALIZED)
def initialized(params: types.InitializedParams) -> None:
    if server.can("workspace.did_change_watched_files.dynamic_registration"):
        watchers = [types.FileSystemWatcher(each) for each in WATCHED]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watching = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watching]))


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidChangeTextDocumentParams) -> None:
    server.check_soon(params.text_document.uri)


for _news in (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_SAVE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
):
    server.feature(_news)(lambda params: server.check_soon())


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["{", "["]))
def complete(params: types.CompletionParams) -> list[types.CompletionItem] | None:
    document = server.spells(params.text_document.uri)
    if not (document and (project := server.desk.project(document, may_lag=True))):
        return None
    snippets = server.can("text_document.completion.completion_item.snippet_support")
    return list(offers(document.text, params.position, project.grimoire, with_snippets=snippets))


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def mend(params: types.CodeActionParams) -> list[types.CodeAction] | None:
    document = server.spells(params.text_document.uri)
    if not (document and (project := server.desk.project(document))):
        return None
    return list(mends(server.desk, project, document, params.range))


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    if not (found := server.pointed(params)):
        return None
    document, project, pointed = found
    if not (words := description(pointed, project.grimoire)):
        return None
    # Not Markdown, where an author's words could become a link or a picture.
    content = types.MarkupContent(types.MarkupKind.PlainText, without_controls(words))
    return types.Hover(content, document.text.range(pointed.span))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    if not (found := server.pointed(params)):
        return None
    _, project, pointed = found
    return location(server.desk, project, pointed.stated) if pointed.stated else None


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder:
    found = server.pointed(params)
    with _refusing():
        pointed = renamable(found and found[2])
    assert found
    return types.PrepareRenamePlaceholder(found[0].text.range(pointed.span), pointed.thing.name)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename(params: types.RenameParams) -> types.WorkspaceEdit:
    server.desk.outdate()  # not every editor tells of changes to the files that it has not opened
    found = server.pointed(params)
    with _refusing():
        pointed = renamable(found and found[2])
        assert found
        document, project, _ = found
        done = renaming(server.desk, project, document, pointed, params.new_name)
    server.tell(done.diagnostics, types.MessageType.Info)
    return done.value


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def format_text(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    """Text with errors is left as it is, and in silence: many editors format at each save."""
    document = server.spells(params.text_document.uri)
    if not (document and (formatted := format_source(document.source)).ok):
        return None
    server.tell(formatted.diagnostics, types.MessageType.Warning)
    return document.text.edits_to(formatted.value)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    if not (document := server.spells(params.text_document.uri)):
        return None
    return [symbol(document.text, each) for each in outline(document.source)]
