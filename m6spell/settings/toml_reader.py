"""m6spell.toml as nested tables, whose keys ignore letter case and remember where they stand."""

import re
from dataclasses import dataclass

from m6spell.model.diagnostics import (
    Diagnostic,
    M6SpellError,
    Outcome,
    Span,
    error,
    quoted,
    warning,
)
from m6spell.model.grimoire import name_key
from m6spell.model.source import Source
from m6spell.settings.toml_document import Document, Entry, Placed

MOST_CHARACTERS = 200_000


@dataclass(frozen=True, slots=True)
class Key:
    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class Setting:
    """`content` is a scalar, a list of Settings, or a Table."""

    key: Key
    content: object
    span: Span

    def plain(self) -> object:
        """The content as tomllib would give it."""
        if isinstance(self.content, dict):
            return {entry.key.text: entry.plain() for entry in self.content.values()}
        if isinstance(self.content, list):
            return [entry.plain() for entry in self.content]
        return self.content


Table = dict[str, Setting]  # by folded key


def folded(key: str) -> str:
    """Equal for keys that differ only in letter case or in "-", "_" and spaces."""
    return re.sub("[- ]", "_", name_key(key))


def read_tree(source: Source) -> Outcome[Table]:
    """Empty if the text is not TOML."""
    if len(source.text) > MOST_CHARACTERS:
        message = f"the settings are over the limit of {MOST_CHARACTERS:,} characters"
        return Outcome({}, (error("too-large", message, Span(source.name)),))
    builder = _Builder(Document(source))
    if title := builder.document.title:
        message = "this first line is not a setting, so it is ignored"
        builder.diagnostics.append(warning("ignored-line", message, title, "put a # before it"))
    try:
        return Outcome(builder.filled({}, builder.document.entries()), tuple(builder.diagnostics))
    except M6SpellError as slip:
        return Outcome({}, tuple(slip.diagnostics))


class _Builder:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.headings: dict[tuple[str, ...], Key] = {}
        self.diagnostics: list[Diagnostic] = []

    def filled(self, table: Table, entries: tuple[Entry, ...]) -> Table:
        for entry in entries:
            keys = [Key(str(name.content), self._span(name)) for name in entry.names]
            path, key = tuple(folded(each.text) for each in keys), keys[-1]
            if entry.value:
                home = self._table(table, keys[:-1])
                if earlier := home.get(path[-1]):
                    self._repeated(key, earlier.key)
                else:
                    home[path[-1]] = self._setting(key, entry.value)
            elif self.headings.setdefault(path, key) is key:
                self.filled(self._table(table, keys), entry.below)
            else:
                self._repeated(key, self.headings[path])
        return table

    def _table(self, table: Table, keys: list[Key]) -> Table:
        for key in keys:
            entry = table.setdefault(folded(key.text), Setting(key, {}, key.span))
            if not isinstance(entry.content, dict):
                self._repeated(key, entry.key)
                return {}
            table = entry.content
        return table

    def _setting(self, key: Key, value: Placed) -> Setting:
        content = value.content
        if isinstance(content, list):
            content = [self._setting(key, item) for item in content]
        elif isinstance(content, tuple):
            content = self.filled({}, content)
        return Setting(key, content, self._span(value))

    def _span(self, placed: Placed) -> Span:
        return self.document.span(placed.start, placed.end)

    def _repeated(self, key: Key, first: Key) -> None:
        message = f"{quoted(key.text)} is given twice"
        self.diagnostics.append(
            error("repeated-setting", message, key.span, "keep one", first.span)
        )
