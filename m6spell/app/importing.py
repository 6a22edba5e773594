"""The Import screen: reading a book, showing what was found, and keeping the chosen spells."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from secrets import token_hex
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from m6spell import edition, project
from m6spell.app.answers import done, typed, undoable
from m6spell.app.notices import Notice
from m6spell.app.readings import Reading
from m6spell.app.workspace import workspace
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.output.messages import counted
from m6spell.project.editing import is_sample
from m6spell.project.inputs import PASTED
from m6spell.project.originals import keep_originals

MOST_PAGES = 1_000_000
MOST_KEPT = 3  # readings, each of which holds its whole book
GAMES = {"5e": "5th edition", "osr": "Old school (OSR)", "ars": "Ars Magica"}
TAUGHT = ("examples", "labels", "not_spells")
# How a found spell stands to the library: its badge's tone and words.
BADGES = {
    "new": ("good", "New"),
    "namesake": ("warning", "Another has this name"),
    "changed": ("good", "Changed"),
    "deleted": ("error", "Deleted"),
    "skipped": ("warning", "Left out before"),
}
screen = Blueprint("importing", __name__)


@screen.get("/import")
def page() -> str:
    shelf = workspace.shelf
    reading = workspace.imports.get(request.args.get("reading", ""))
    if reading is None:
        return render_template("import.html", games=GAMES, hints={})
    is_reading = not reading.finished.is_set()  # asked once, since it may end at any moment
    if is_reading or reading.converted is None:
        return render_template(
            "import_reading.html",
            reading=reading,
            is_reading=is_reading,
            games=GAMES,
            hints=_hints(reading.options),
        )
    conversion = reading.converted.conversion
    left_out = defaultdict(list)
    for part in conversion.left_out:
        left_out[part.reason].append(part)
    file = project.usual_file(shelf.project, reading.converted)
    offers = project.offers(shelf.project, reading.converted, file)
    is_again = any(offer.state not in ("new", "namesake") for offer in offers)
    return render_template(
        "import_found.html",
        reading=reading,
        games=GAMES,
        conversion=conversion,
        left_out=left_out,
        sources=list(dict.fromkeys(filter(None, (each.source for each in conversion.spells)))),
        file=workspace.name_of(file),
        offers=offers,
        is_again=is_again,
        badges={state: each for state, each in BADGES.items() if is_again or state != "new"},
        hints=_hints(reading.converted.options),
        is_as_before=not reading.forget and reading.converted.options != reading.options,
    )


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
    # The form showed all that the earlier reading had, apart from what the book was taught.
    had = earlier.converted.options if earlier and earlier.converted else {}
    options = {key: had[key] for key in TAUGHT if key in had} | _options()
    reading, key = Reading(books, options, forget=bool(had)), token_hex(4)
    for old in list(workspace.imports)[: 1 - MOST_KEPT]:
        workspace.imports.pop(old).cancelled.set()
    workspace.imports[key] = reading
    edition.start(reading.run, workspace.paths)
    return done(go_to=url_for("importing.page", reading=key))


def _path(name: str) -> Path:
    """Only a name for messages: nothing is read from there, or written."""
    parts = PurePosixPath(name.replace("\\", "/").replace("\0", "")).parts
    return Path(*(each for each in parts if each not in ("/", "//", "..")))


def _is_visible(path: Path) -> bool:
    return bool(path.parts) and not any(part.startswith(".") for part in path.parts)


def _options() -> dict[str, Any]:
    hints = {key: value.strip() for key, value in request.form.items()}
    level = request.form.get("level", type=int)
    if level is not None and not 0 <= level <= HIGHEST_LEVEL:
        raise M6SpellError(error("bad-value", f"a level is from 0 to {HIGHEST_LEVEL}"))
    first, last = (request.form.get(name, type=int) for name in ("first", "last"))
    if not 1 <= (first or 1) <= (last or MOST_PAGES):
        raise M6SpellError(error("bad-value", "pages count from 1, and the first comes first"))
    options = {
        "game": hints["game"] if hints.get("game") in GAMES else None,
        "level": level,
        "source": hints.get("source") or None,
        "credit": hints.get("credit") or None,
        "magic": hints.get("magic") or None,
        "keep_dice": "keep_dice" in hints or None,
        "pages": (range(first or 1, (last or MOST_PAGES) + 1),) if first or last else None,
    }
    return {key: value for key, value in options.items() if value is not None}


def _hints(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options as their form shows them."""
    hints = {key: value for key, value in options.items() if value is not None}
    if pages := hints.get("pages"):
        last = max(each[-1] for each in pages)
        hints |= {
            "first": min(each[0] for each in pages),
            "last": last if last < MOST_PAGES else "",
        }
    return hints


@screen.post("/import/cancel")
def cancel() -> Response:
    if reading := workspace.imports.pop(request.args["reading"], None):
        reading.cancelled.set()
    return done(Notice("Nothing was imported."), url_for("importing.page"))


@screen.post("/import/keep")
def keep() -> Response:
    key, ticked = request.args["reading"], set(request.form.getlist("spell", type=int))
    if not ((reading := workspace.imports.get(key)) and (converted := reading.converted)):
        raise M6SpellError(error("app", "this book is no longer open", hint="import it again"))
    entries = [each for at, each in enumerate(converted.conversion.entries) if at in ticked]
    if not entries:
        raise M6SpellError(error("no-spells", "tick at least one spell"))
    name = request.form["file"].strip().removesuffix(".spell")
    file = project.own_file(workspace.project, f"{name}.spell")
    change = workspace.change(
        lambda now: replace(
            project.import_spells(now, converted, file, ticked), words=f"importing {reading.title}"
        )
    )
    keep_originals(workspace.folder, file, entries)
    workspace.imports.pop(key, None)
    next_step = "Choose a caster's spells", url_for("party.page")
    if all(map(is_sample, workspace.settings.casters.values())):
        next_step = "Add a caster", url_for("party.page", new=1)
    notice = replace(undoable(_told(change.value), change), next_step=next_step)
    return done(notice, url_for("library.page"))


def _told(update: project.Update) -> str:
    sentences = {
        "Added {}.": update.added,
        "Brought back {} that you had deleted.": update.restored,
        "Brought {} up to date.": update.changed,
        "Your edits clash with the book's in {}, now marked for review.": update.clashing,
        "Left out {} that you had deleted.": update.deleted,
    }
    said = (
        words.format(counted(len(names), "spell")) for words, names in sentences.items() if names
    )
    more = [f"Took in {counted(update.guidelines, 'guideline')}."] * bool(update.guidelines)
    return " ".join((*said, *more)) or "There was nothing new in it."
