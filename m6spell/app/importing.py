"""The Import screen: reading a book, showing what was found, and keeping the chosen spells."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path, PurePosixPath
from secrets import token_hex
from threading import Event, Thread
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from m6spell import project
from m6spell.app.answers import done, typed
from m6spell.app.originals import keep_originals
from m6spell.app.workspace import Notice, workspace
from m6spell.model.diagnostics import Diagnostic, M6SpellError, error
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.spell import Spell
from m6spell.output.messages import counted
from m6spell.project.converting import PASTED
from m6spell.project.editing import is_sample
from m6spell.project.writing import file_stems

MOST_PAGES = 1_000_000
MOST_KEPT = 3  # readings, each of which holds its whole book
GAMES = {"5e": "5th edition", "osr": "Old school (OSR)", "ars": "Ars Magica"}
screen = Blueprint("importing", __name__)


class CancelledError(Exception):
    pass


@dataclass
class Reading:
    """A conversion on a thread of its own, which writes nothing."""

    books: dict[Path, bytes]
    hints: dict[str, str]  # as they were typed
    share: float = 0
    converted: project.Converted | None = None
    problems: tuple[Diagnostic, ...] = ()
    cancelled: Event = field(default_factory=Event)
    finished: Event = field(default_factory=Event)

    @property
    def is_pasted(self) -> bool:
        return PASTED in self.books

    @property
    def title(self) -> str:
        first, *others = self.books
        if others:
            return counted(len(self.books), "file")
        return "the pasted text" if self.is_pasted else first.name

    def run(self, home: list[Path], options: dict[str, Any]) -> None:
        streams = {path: BytesIO(content) for path, content in self.books.items()}
        self.problems = (error("app", "m6spell could not read this"),)  # should it crash
        try:
            with suppress(CancelledError):
                outcome = project.convert(
                    list(streams),
                    project.Destination(),
                    streams=streams,
                    home=home,
                    progress=self._advance,
                    **options,
                )
                self.converted, self.problems = outcome.value, outcome.diagnostics
        except M6SpellError as problem:
            self.problems = problem.diagnostics
        finally:
            self.finished.set()

    def _advance(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.share = done / total


@screen.get("/import")
def page() -> str:
    shelf = workspace.shelf
    reading = workspace.imports.get(request.args.get("reading", ""))
    if reading is None:
        return render_template("import.html", games=GAMES, hints={})
    is_reading = not reading.finished.is_set()  # asked once, since it may end at any moment
    if is_reading or reading.converted is None:
        return render_template(
            "import_reading.html", reading=reading, is_reading=is_reading, games=GAMES
        )
    conversion = reading.converted.conversion
    left_out = defaultdict(list)
    for part in conversion.left_out:
        left_out[part.reason].append(part)
    file = _usual_file(reading)
    return render_template(
        "import_found.html",
        reading=reading,
        games=GAMES,
        conversion=conversion,
        left_out=left_out,
        sources=list(dict.fromkeys(filter(None, (each.source for each in conversion.spells)))),
        file=workspace.name_of(file),
        present={each.name for each in shelf.project.grimoire.spells if _file_of(each) == file},
    )


def _file_of(spell: Spell) -> Path | None:
    return Path(spell.span.file) if spell.span else None


def _usual_file(reading: Reading) -> Path:
    """The one that this book went into before, or else one named after it."""
    assert reading.converted
    spells = reading.converted.conversion.spells
    known = {(each.name, each.source) for each in spells}
    for each in workspace.last_project.grimoire.spells:
        if (file := _file_of(each)) and (each.name, each.source) in known:
            return file
    (stem,) = file_stems([spells[0].source or "imported"])
    return workspace.folder / f"{stem}.spell"


@screen.post("/import")
def read() -> Response:
    """Files, or pasted text, or an earlier reading's books with other hints."""
    uploads = [each for each in request.files.getlist("files") if each.filename]
    books = {_path(each.filename or ""): each.read() for each in uploads}
    books = {path: data for path, data in books.items() if _is_visible(path)}
    if not books and request.form.get("pasted", "").strip():
        books = {PASTED: typed("pasted").encode(errors="replace")}
    if earlier := workspace.imports.get(request.args.get("reading", "")):
        books = earlier.books
    if not books:
        raise M6SpellError(error("no-spells", "choose a file, or paste some spells, first"))
    hints = {key: value.strip() for key, value in request.form.items() if key != "pasted"}
    reading, key = Reading(books, hints), token_hex(4)
    options = _options(hints)
    for old in list(workspace.imports)[: 1 - MOST_KEPT]:
        workspace.imports.pop(old).cancelled.set()
    workspace.imports[key] = reading
    Thread(target=reading.run, args=[workspace.paths, options], daemon=True).start()
    return done(go_to=url_for("importing.page", reading=key))


def _path(name: str) -> Path:
    """Only a name for messages: nothing is read from there, or written."""
    parts = PurePosixPath(name.replace("\\", "/").replace("\0", "")).parts
    return Path(*(each for each in parts if each not in ("/", "//", "..")))


def _is_visible(path: Path) -> bool:
    return bool(path.parts) and not any(part.startswith(".") for part in path.parts)


def _options(hints: dict[str, str]) -> dict[str, Any]:
    level = request.form.get("level", type=int)
    if level is not None and not 0 <= level <= HIGHEST_LEVEL:
        raise M6SpellError(error("bad-value", f"a level is from 0 to {HIGHEST_LEVEL}"))
    first, last = (request.form.get(name, type=int) for name in ("first", "last"))
    if not 1 <= (first or 1) <= (last or MOST_PAGES):
        raise M6SpellError(error("bad-value", "pages count from 1, and the first comes first"))
    return {
        "game": hints["game"] if hints.get("game") in GAMES else None,
        "level": level,
        "source": hints.get("source") or None,
        "credit": hints.get("credit") or None,
        "magic": hints.get("magic") or None,
        "keep_dice": "keep_dice" in hints,
        "pages": (range(first or 1, (last or MOST_PAGES) + 1),) if first or last else (),
    }


@screen.post("/import/cancel")
def cancel() -> Response:
    if reading := workspace.imports.pop(request.args["reading"], None):
        reading.cancelled.set()
    return done(Notice("Nothing was imported."), url_for("importing.page"))


@screen.post("/import/keep")
def keep() -> Response:
    reading = workspace.imports.get(request.args["reading"])
    if not (reading and reading.converted):
        raise M6SpellError(error("app", "this book is no longer open", hint="import it again"))
    ticked = set(request.form.getlist("spell", type=int))
    entries = [each for at, each in enumerate(reading.converted.conversion.entries) if at in ticked]
    if not entries:
        raise M6SpellError(error("no-spells", "tick at least one spell"))
    name = request.form["file"].strip().removesuffix(".spell")
    file = workspace.file_named(f"{name}.spell")
    destination = project.Destination(file)
    assert destination.baseline
    with workspace.changing([file, destination.baseline], f"importing {reading.title}"):
        spells = [entry.spell for entry in entries]
        merged = project.update(spells, destination, retitle=bool(reading.hints.get("source")))
    keep_originals(file, entries)
    del workspace.imports[request.args["reading"]]
    update = merged.value
    next_step = "Choose a caster's spells", url_for("party.page")
    if all(map(is_sample, workspace.settings.casters.values())):
        next_step = "Add a caster", url_for("party.page", new=1)
    notice = Notice(
        _told(update), merged.diagnostics, bool(update.added or update.changed), next_step=next_step
    )
    return done(notice, url_for("library.page"))


def _told(update: project.Update) -> str:
    sentences = {
        "Added {}.": update.added,
        "Brought {} up to date.": update.changed,
        "Your edits clash with the book's in {}, now marked for review.": update.clashing,
        "Left out {} that you had deleted.": update.deleted,
    }
    said = (
        words.format(counted(len(names), "spell")) for words, names in sentences.items() if names
    )
    return " ".join(said) or "There was nothing new in it."
