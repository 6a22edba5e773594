"""Walking the tables of m6spell.toml, noting each mistake and carrying on."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from m6spell.language.mistake import Mistake
from m6spell.model.diagnostics import Diagnostic, Span, error, likely_meant, quoted
from m6spell.settings import values
from m6spell.settings.toml_reader import Setting, Table, folded

K = TypeVar("K")
V = TypeVar("V")
Readers = Mapping[str, Callable[[object], Any]]


@dataclass
class Walk:
    homes: Mapping[str, str]  # where each key belongs, for one found elsewhere
    diagnostics: list[Diagnostic] = field(default_factory=list)

    @contextmanager
    def noting(self, span: Span) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.diagnostics.append(error(mistake.code, mistake.message, span, mistake.hint))

    def table(self, entry: Setting | None, example: str) -> Table:
        """The entry's table; an empty one if it is absent or something else."""
        if entry and isinstance(entry.content, dict):
            return entry.content
        if entry:
            message = f"{quoted(entry.key.text)} needs a table, not {values.shown(entry.plain())}"
            self.diagnostics.append(error("bad-value", message, entry.span, f"write {example}"))
        return {}

    def fields(self, table: Table, readers: Readers, also: Collection[str] = ()) -> dict[str, Any]:
        """The sound values of a table with fixed keys. Those in `also` are the caller's to read."""
        found = {}
        for key, entry in table.items():
            if key not in readers and key not in also:
                self.unknown(entry, [*readers, *also])
            elif key in readers:
                with self.noting(entry.span):
                    found[key] = readers[key](entry.plain())
        return found

    def named(
        self, table: Table, read_name: Callable[[str], K], read: Callable[[object], V]
    ) -> dict[K, V]:
        """The sound pairs of a table whose keys the author chooses."""
        found: dict[K, V] = {}
        for entry in table.values():
            names: list[K] = []
            with self.noting(entry.key.span):
                name = read_name(entry.key.text)
                if name in found:
                    message = f"{quoted(entry.key.text)} is given twice, under two spellings"
                    raise Mistake(message, "keep one", code="repeated-setting")
                names.append(name)
            with self.noting(entry.span):
                found |= dict.fromkeys(names, read(entry.plain()))
        return found

    def unknown(self, entry: Setting, keys: Collection[str]) -> None:
        key = folded(entry.key.text)
        if key in self.homes:
            fault, hint, meant = "does not belong here", f"move it {self.homes[key]}", None
        else:
            fault, hint = "is not a setting", f"the settings here are {', '.join(keys)}"
            meant = likely_meant(key, keys)
        message = f"{quoted(entry.key.text)} {fault}"
        unknown = error("unknown-setting", message, entry.key.span, hint)
        self.diagnostics.append(unknown.meaning(meant))
