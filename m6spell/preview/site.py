"""What the preview shows: the last good pages, and the mistakes made since."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from secrets import token_hex
from threading import Condition
from typing import Any

from m6spell import project
from m6spell.model.diagnostics import Diagnostic, M6SpellError
from m6spell.output.formats import render_files
from m6spell.output.messages import counted, described
from m6spell.output.selection import Handout

EMPTY_PAGE = '<!doctype html><html lang="en"><title>m6spell</title><body></body></html>'
MOST_SHOWN = 50


class Site:
    def __init__(self, paths: Sequence[Path], choices: project.Choices | None = None) -> None:
        self.paths = paths
        self._choices = choices
        self._changed = Condition()
        self._good_pages: dict[str, str] = {}
        self._drawn: dict[str, tuple[Diagnostic, ...]] = {}  # pages that match `handout`
        self.handout: Handout | None = None
        self.diagnostics: tuple[Diagnostic, ...] = ()
        self.version = ""
        self.refresh()

    def refresh(self) -> None:
        """Read the sources again. Pages are drawn when next asked for."""
        with self._changed:
            try:
                loaded = project.load(self.paths, self._choices)
                selected = loaded.handout()
                self.handout, self._drawn = selected.value, {}
                self.diagnostics = (*selected.diagnostics, *loaded.doubts(selected))
            except M6SpellError as problem:
                self.diagnostics = problem.diagnostics
            self.version = token_hex(8)  # not a count, which a restarted preview would repeat
            self._changed.notify_all()

    @contextmanager
    def following(self, on_refresh: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Refresh after each save, until the `with` block ends."""

        def refresh() -> None:
            self.refresh()
            on_refresh()

        templates = self.handout.settings.print.templates if self.handout else None
        with project.watching(self.paths, templates, refresh):
            yield

    def wait(self, version: str, seconds: float) -> str:
        """The current version, once it is not `version` or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.version != version, seconds)
            return self.version

    def page(self, name: str) -> str:
        with self._changed:
            if self.handout and name not in self._drawn:
                self._drawn[name] = self._draw(self.handout, name)
            status = _status(self.version, (*self.diagnostics, *self._drawn.get(name, ())))
            page = self._good_pages.get(name, EMPTY_PAGE)
        above, end, below = page.rpartition("</body>") if "</body>" in page else (page, "", "")
        script = (files(__package__) / "preview.js").read_text(encoding="utf-8")
        data = json.dumps(status).replace("<", "\\u003c")
        return (
            f'{above}<div id="m6spell-preview"><script type="application/json">{data}</script>'
            f"<script>{script}</script></div>{end}{below}"
        )

    def _draw(self, handout: Handout, name: str) -> tuple[Diagnostic, ...]:
        try:
            rendered = render_files(handout, [name])
        except M6SpellError as problem:
            return problem.diagnostics
        if rendered.ok:
            self._good_pages[name] = rendered.value[name].decode()
        return rendered.diagnostics


def _status(version: str, diagnostics: tuple[Diagnostic, ...]) -> dict[str, Any]:
    errors = [each for each in diagnostics if each.severity == "error"]
    shown = errors or diagnostics
    return {
        "version": version,
        "failed": bool(errors),
        "summary": counted(len(shown), "error" if errors else "warning") if shown else "",
        "details": "\n".join(described(each).plain for each in shown[:MOST_SHOWN]),
    }
