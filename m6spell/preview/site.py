"""What the preview shows: the last good pages, and the mistakes made since."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from importlib.resources import files
from itertools import chain
from pathlib import Path
from secrets import token_hex
from threading import Condition
from typing import Any

from jinja2 import Template

from m6spell import project
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome
from m6spell.model.limits import SPELLS
from m6spell.model.source import without_controls
from m6spell.output.formats import FILES, render_files
from m6spell.output.messages import counted, described
from m6spell.output.pdf.deck.preview import DeckPreview
from m6spell.output.selection import Handout
from m6spell.project.watching import Stamp, since, stamp, watching

DECK = "deck"
DECK_PAGE = Template((files(__package__) / "deck.html").read_text("utf-8"), autoescape=True)
EMPTY_PAGE = '<!doctype html><html lang="en"><title>m6spell</title><body></body></html>'
MOST_SHOWN = 50
PIXELS_A_MM = 4
DENSITIES = (1, 2, 3)  # the browser asks for the one that suits its screen and zoom


class Site:
    def __init__(self, paths: Sequence[Path], choices: project.Choices | None = None) -> None:
        self.paths = paths
        self._choices = choices
        self._changed = Condition()
        self._good_pages: dict[str, str] = {}
        self._drawn: dict[str, tuple[Diagnostic, ...]] = {}  # pages that match `handout`
        self._plans: dict[str, str] = {}
        self._sheets: dict[str, Callable[[], bytes]] = {}  # of the last good deck, by their paths
        self._loaded: project.Project | None = None
        self._stamp: Stamp = {}
        self._of_sources: tuple[Diagnostic, ...] = ()
        self.handout: Handout | None = None
        self.version = ""
        self.refresh()

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Of the sources, and of every page drawn from them."""
        with self._changed:
            return tuple(dict.fromkeys(chain(self._of_sources, *self._drawn.values())))

    def refresh(self) -> None:
        """Read the sources again. Pages that can fail are drawn now, the rest when asked for."""
        with self._changed:
            before = stamp(self.paths, self._loaded)
            try:
                self._loaded = project.load(self.paths, self._choices)
                selected = self._loaded.handout()
                self.handout, self._drawn = selected.value, {}
                self._of_sources = (*selected.diagnostics, *self._loaded.doubts(selected))
            except M6SpellError as problem:
                self._of_sources = problem.diagnostics
            self._stamp = since(before, stamp(self.paths, self._loaded))
            has_templates = self.handout and self.handout.settings.print.templates
            for name in (DECK, *FILES["html"]) if has_templates else (DECK,):
                self._draw(name)
            self.version = token_hex(8)  # not a count, which a restarted preview would repeat
            self._changed.notify_all()

    def following(
        self, on_refresh: Callable[[], None] = lambda: None
    ) -> AbstractContextManager[None]:
        """Refresh after each save, until the `with` block ends."""

        def look() -> None:
            if stamp(self.paths, self._loaded) != self._stamp:
                self.refresh()
                on_refresh()

        return watching(look)

    def wait(self, version: str, seconds: float) -> str:
        """The current version, once it is not `version` or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.version != version, seconds)
            return self.version

    def page(self, name: str) -> str:
        with self._changed:
            self._draw(name)
            status = _status(self.version, (*self._of_sources, *self._drawn.get(name, ())))
            page = self._good_pages.get(name, EMPTY_PAGE)
        above, end, below = page.rpartition("</body>") if "</body>" in page else (page, "", "")
        script = (files(__package__) / "preview.js").read_text(encoding="utf-8")
        data = json.dumps(status).replace("<", "\\u003c")
        return (
            f'{above}<div id="m6spell-preview"><script type="application/json">{data}</script>'
            f"<script>{script}</script></div>{end}{below}"
        )

    def sheet(self, path: str) -> bytes | None:
        draw = self._sheets.get(path)
        return draw() if draw else None

    def _draw(self, name: str) -> None:
        if self.handout is None or name in self._drawn:
            return
        try:
            page = self._deck(self.handout) if name == DECK else _web_page(self.handout, name)
        except M6SpellError as problem:
            page = Outcome("", problem.diagnostics)
        self._drawn[name] = page.diagnostics
        if page.ok:
            self._good_pages[name] = page.value

    def _deck(self, handout: Handout) -> Outcome[str]:
        if len(self._plans) > 2 * SPELLS:
            self._plans.clear()
        deck = DeckPreview(handout, self._plans)
        keys = [deck.key(number) for number in range(len(deck.sheets))]
        self._sheets = {
            f"/sheets/{key}-{density}.png": partial(deck.png, at, density * PIXELS_A_MM)
            for at, key in enumerate(keys)
            for density in DENSITIES
        }
        names = (
            dict.fromkeys(deck.names[slot.card] for slot in each.slots) for each in deck.sheets
        )
        page = DECK_PAGE.render(
            title=handout.grimoire.title,
            size=f"{counted(len(deck.names), 'card')} on {counted(len(keys), 'page')}",
            scale=PIXELS_A_MM,
            densities=DENSITIES,
            sheets=zip(keys, deck.sheets, names, strict=True),
        )
        return Outcome(without_controls(page), deck.diagnostics)


def _web_page(handout: Handout, name: str) -> Outcome[str]:
    rendered = render_files(handout, [name])
    return Outcome(rendered.value.get(name, b"").decode(), rendered.diagnostics)


def _status(version: str, diagnostics: tuple[Diagnostic, ...]) -> dict[str, Any]:
    errors = [each for each in diagnostics if each.severity == "error"]
    shown = errors or diagnostics
    return {
        "version": version,
        "failed": bool(errors),
        "summary": counted(len(shown), "error" if errors else "warning") if shown else "",
        "details": "\n".join(described(each).plain for each in shown[:MOST_SHOWN]),
    }
