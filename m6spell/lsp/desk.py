"""The documents that the editor has open, and the projects that they are in."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from pygls.uris import to_fs_path
from pygls.workspace import Workspace

from m6spell.lsp.texts import Text
from m6spell.model.diagnostics import Diagnostic, M6SpellError
from m6spell.model.source import Source
from m6spell.project import Project, load
from m6spell.project.finding import (
    DEFAULT_FOLDER,
    SETTINGS_FILE,
    is_spell_file,
    real,
    settings_file,
    whole_project,
)

NOWHERE = real(Path(os.sep, ".m6spell-unsaved"))  # the folder of text that has no file

Paths = tuple[Path, ...]


@dataclass(frozen=True)
class Document:
    uri: str
    version: int | None
    file: Path
    text: Text
    is_spells: bool  # and not the settings or a baseline, which a rename may change too

    @property
    def source(self) -> Source:
        return Source.of(str(self.file), self.text.content)


class Desk:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.encoding = str(getattr(e := workspace.position_encoding, "value", e))
        self._loaded: dict[Paths, Project | M6SpellError] = {}
        self._stale: set[Paths] = set()

    def document(self, uri: str) -> Document | None:
        return next((each for each in self.documents() if _same(each.uri, uri)), None)

    def documents(self) -> Iterator[Document]:
        for each in self._workspace.text_documents.values():
            path = Path(to_fs_path(each.uri) or NOWHERE / f"{_digest(each.uri)}.spell")
            file = real(path.parent) / path.name
            is_spells = is_spell_file(file.name) or each.language_id == "spell"
            is_spells = is_spells and not file.name.endswith(("baseline", ".toml"))
            yield Document(
                each.uri, each.version, file, Text(each.source, self.encoding), is_spells
            )

    def opened(self, file: Path) -> Document | None:
        return next((each for each in self.documents() if real(each.file) == real(file)), None)

    def uri_of(self, file: Path) -> str:
        """By the name that the editor knows it by, which may lead through a link."""
        if document := self.opened(file):
            return document.uri
        for folder in self._folders():
            if real(file).is_relative_to(real(folder)):
                return (folder / real(file).relative_to(real(folder))).as_uri()
        return real(file).as_uri()

    def text_of(self, file: Path, project: Project | None) -> Text:
        if document := self.opened(file):
            return document.text
        source = project and project.source(file)
        return Text(source.text if source else "", self.encoding)

    def _folders(self) -> list[Path]:
        uris = (*(each.uri for each in self._workspace.folders.values()), self._workspace.root_uri)
        return [Path(path) for uri in uris if uri and (path := to_fs_path(uri))]

    def paths(self, document: Document) -> Paths:
        """What `check` would be given. With no m6spell.toml, no folder is searched, since it might
        be a whole disk: in a folder that the editor has open, a file goes with those beside it.
        """
        file, folder = document.file, document.file.parent
        if file.name == SETTINGS_FILE:
            return (real(x if os.path.isdir(x := folder / DEFAULT_FOLDER) else folder),)  # noqa: PTH112
        if not document.is_spells:
            return ()
        if settings_file([folder]):
            whole = tuple(map(real, whole_project([file])))
            return whole if _is_read(file, whole) else (file,)
        entries = []
        if any(folder.is_relative_to(real(each)) for each in self._folders()):
            with suppress(OSError):
                entries = [x for x in os.scandir(folder) if not x.name.startswith(".")]
        if entries and _is_read(file, (folder,)) and not any(each.is_dir() for each in entries):
            return (folder,)  # which is quicker than naming each file
        beside = (Path(x) for x in entries if is_spell_file(x.name) and x.is_file())
        return tuple(sorted({file, *beside}))

    def outdate(self, uri: str | None = None) -> None:
        """The projects that read this document, or else all."""
        document = self.document(uri) if uri else None
        for paths in self._loaded:
            if not (document and document.is_spells) or _is_read(document.file, paths):
                self._stale.add(paths)

    def _load(self, paths: Paths, *, may_lag: bool = False) -> Project | M6SpellError:
        if paths not in self._loaded or (paths in self._stale and not may_lag):
            unsaved = {
                each.file: each.text.content
                for each in self.documents()
                if not each.is_spells or _is_read(each.file, paths)
            }
            try:
                self._loaded[paths] = load(paths, unsaved=unsaved)
            except M6SpellError as problem:
                self._loaded[paths] = problem
            self._stale.discard(paths)
        return self._loaded[paths]

    def project(self, document: Document, *, may_lag: bool = False) -> Project | None:
        """With all that is unsaved. None for what is no spell file, or cannot be loaded."""
        loaded = document.is_spells and self._load(self.paths(document), may_lag=may_lag)
        return loaded if isinstance(loaded, Project) else None

    def reports(self) -> dict[Path, tuple[Project | None, list[Diagnostic]]]:
        """By file, for every open project. An open file is spoken of only by its own."""
        homes = {real(each.file): paths for each in self.documents() if (paths := self.paths(each))}
        self._loaded = {paths: self._load(paths) for paths in dict.fromkeys(homes.values())}
        reports: dict[Path, tuple[Project | None, list[Diagnostic]]] = {}
        for paths, loaded in self._loaded.items():
            own = [file for file, home in homes.items() if home == paths]
            found: dict[Path, list[Diagnostic]] = {file: [] for file in own}
            files = {x: real(Path(x)) for x in {x.span.file for x in loaded.diagnostics if x.span}}
            for each in loaded.diagnostics:
                if each.code != "no-spells":  # as every new file is
                    for file in [files[each.span.file]] if each.span else own:
                        found.setdefault(file, []).append(each)
            project = loaded if isinstance(loaded, Project) else None
            reports |= {x: (project, found[x]) for x in found if homes.get(x, paths) == paths}
        return reports


def _same(uri: str, other: str) -> bool:
    return (to_fs_path(uri) or uri) == (to_fs_path(other) or other)


def _digest(uri: str) -> str:
    return sha256(uri.encode(errors="replace")).hexdigest()[:16]


def _is_read(file: Path, paths: Paths) -> bool:
    """Hidden folders, where editors keep old versions, are no part of a project."""
    insides = (file.relative_to(each).parts for each in paths if file.is_relative_to(each))
    return file in paths or any(
        is_spell_file(file.name) and not any(part.startswith(".") for part in parts)
        for parts in insides
    )
