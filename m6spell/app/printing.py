"""The Print screen: options, a sheet as it will be printed, and every output to download."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from typing import Any
from urllib.parse import quote
from zipfile import ZipFile

from flask import Blueprint, Response, abort, render_template, request, send_file

from m6spell.app.answers import done, undoable
from m6spell.app.notices import Notice, with_notice
from m6spell.app.print_menus import (
    Menu,
    as_chosen,
    as_setting,
    caster_menu,
    option_menus,
    selector_menus,
)
from m6spell.app.shelf import Shelf
from m6spell.app.workspace import workspace
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome
from m6spell.model.print_options import PrintOptions
from m6spell.output.formats import BOOKLET, default_formats, render_files
from m6spell.output.pdf.deck.preview import DeckPreview
from m6spell.output.reminders import booklet_advice
from m6spell.output.selection import Handout
from m6spell.output.sheets import sheets
from m6spell.project import set_settings
from m6spell.project.writing import file_stems

# Each format, its label, what it is, and the name it is downloaded by.
DOWNLOADS = {
    "cards.pdf": ("The deck", "PDF, to print and cut", "cards.pdf"),
    "book.pdf": ("The spellbook", "PDF, to print and bind", "book.pdf"),
    "book.html": ("The web spellbook", "For a player's phone", "book.html"),
    BOOKLET: ("A booklet", "PDF, to fold and staple", BOOKLET),
    "png": ("A picture of each card", "PNG, in a ZIP file", "cards.zip"),
    "sheets": ("A virtual tabletop's deck", "PNG grids, in a ZIP file", "sheets.zip"),
    "notes": ("Notes for Obsidian", "Markdown, in a ZIP file", "notes.zip"),
    "cards.html": ("Cards as a web page", "To restyle", "cards.html"),
    "markdown": ("Text", "Markdown", "spells.md"),
    "csv": ("A spreadsheet", "CSV", "spells.csv"),
    "json": ("A database", "JSON", "spells.json"),
}
PLANNED_WHOLE = 100  # spells; of a larger deck, only as many as reach the sheet that is shown
PIXELS_A_MM = 7
screen = Blueprint("printing", __name__)


@screen.get("/print")
def page() -> str:
    shelf = workspace.shelf
    workspace.caster_shown(request.args.get("caster"))
    shown: dict[str, Any] = {}
    try:
        selected = _selected(shelf, request.args)
        shown = _sheet(selected.value)
        problems = [*shown.pop("problems"), *selected.diagnostics]
    except M6SpellError as problem:
        problems = [_in_our_words(each) for each in problem.diagnostics]
    hows = list(option_menus(shelf, request.args))
    return render_template(
        "print.html",
        shelf=shelf,
        whose=caster_menu(shelf, request.args),
        selectors=selector_menus(shelf, request.args),
        hows=hows,
        is_unusual=any(menu.is_changed for menu in hows),
        asked={menu.key: menu.chosen for menu in _menus(shelf, request.args) if menu.is_changed},
        problems=problems,
        **shown,
    )


def _in_our_words(problem: Diagnostic) -> Diagnostic:
    if problem.code != "no-spells" or problem.app_hint:
        return problem
    return replace(problem, message="there is no spell to print", span=None, hint=None)


def _menus(shelf: Shelf, asked: Mapping[str, str]) -> list[Menu]:
    return [caster_menu(shelf, asked), *selector_menus(shelf, asked), *option_menus(shelf, asked)]


def _selected(shelf: Shelf, asked: Mapping[str, str]) -> Outcome[Handout]:
    """With every warning that bears on it, those on what will be missing from it first."""
    project = as_chosen(shelf.project, _menus(shelf, asked))
    selected = project.handout()
    doubts = [each for each in project.doubts(selected) if each.code != "review"]
    # Those of the cover, the backs, the chapters and the terms belong to no spell.
    shared = (each for each in project.diagnostics if not project.header_above(each.span))
    found = dict.fromkeys((*selected.diagnostics, *doubts, *filter(_is_a_gap, shared)))
    return Outcome(selected.value, tuple(sorted(found, key=lambda each: not _is_a_gap(each))))


def _is_a_gap(problem: Diagnostic) -> bool:
    return "picture" in problem.code or problem.code == "unknown-link"


def _sheet(handout: Handout) -> dict[str, Any]:
    number = max(1, request.args.get("page", 1, type=int))
    needed = max(PLANNED_WHOLE, number * _cards_a_sheet(handout.settings.print))
    is_whole = len(handout.spells) <= needed
    preview = DeckPreview(replace(handout, spells=handout.spells[:needed]), workspace.plans)
    number = min(number, len(preview.sheets))
    return {
        "handout": handout,
        "downloads": _downloads(handout),
        "booklet_advice": booklet_advice(handout.settings),
        "to_review": [spell for spell in handout.spells if spell.review],
        "number": number,
        "whole": preview if is_whole else None,
        "sheet": b64encode(preview.png(number - 1, PIXELS_A_MM)).decode(),
        "problems": preview.diagnostics,
    }


def _downloads(handout: Handout) -> dict[str, tuple[str, str]]:
    """What a print service takes comes first."""
    options = handout.settings.print
    first = default_formats(options) if options.preset else []
    return {name: DOWNLOADS[name][:2] for name in (*first, *DOWNLOADS)}


def _cards_a_sheet(options: PrintOptions) -> int:
    return len(sheets(PLANNED_WHOLE, options.for_cards())[0].slots)


@screen.get("/print/<name>")
def download(name: str) -> Response:
    if name not in DOWNLOADS:
        abort(404)
    selected = _selected(workspace.shelf, request.args)
    handout = selected.value
    book = replace(handout.settings.book, booklet=False)  # which would come with the book
    grimoire = replace(handout.grimoire, settings=replace(handout.settings, book=book))
    rendered = render_files(replace(handout, grimoire=grimoire), [name], workspace.plans)
    if not rendered.ok:
        raise M6SpellError(*rendered.diagnostics)
    usual = DOWNLOADS[name][2]
    file = f"{next(file_stems([handout.caster.name]))}-{usual}" if handout.caster else usual
    content = rendered.value.get(usual) or _zipped(rendered.value)
    response = send_file(BytesIO(content), as_attachment=True, download_name=file, max_age=0)
    response.headers["File-Name"] = quote(file)
    said = (*rendered.diagnostics, *filter(_is_a_gap, selected.diagnostics))
    words = f"{file} is in your downloads"
    words += f": {booklet_advice(handout.settings)}." if name == BOOKLET else "."
    return with_notice(response, Notice(words, said))


def _zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(stream := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


@screen.post("/print")
def remember() -> Response:
    changed = [menu for menu in option_menus(workspace.shelf, request.form) if menu.is_changed]
    values = {menu.keys: as_setting(menu.chosen) for menu in changed}
    change = workspace.change(lambda now: set_settings(now, values, "changing the print options"))
    return done(undoable("These options are now the project's own.", change))
