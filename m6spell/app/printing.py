"""The Print screen: options, a sheet as it will be printed, and every output to download."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from flask import Blueprint, Response, abort, render_template, request, send_file

from m6spell.app.answers import done
from m6spell.app.party import set_values
from m6spell.app.workspace import Notice, workspace
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Outcome
from m6spell.model.print_options import CARD_SIZES, PRESETS, PrintOptions, Selection
from m6spell.output.formats import BOOKLET, default_formats, render_files
from m6spell.output.pdf.deck.preview import DeckPreview
from m6spell.output.selection import Handout
from m6spell.output.sheets import sheets
from m6spell.project import Choices
from m6spell.project.passages import text_of
from m6spell.project.writing import file_stems
from m6spell.settings.toml_editor import setting

# Each option's key under [print], its label and its choices. The first applies without the key.
OPTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "theme": ("Look", {"color": "Colour", "grimoire": "Grimoire", "ink-saver": "Ink saver"}),
    "size": ("Card size", {name: name.title() for name in CARD_SIZES}),
    "paper": ("Paper", {"letter": "US Letter", "a4": "A4", "card": "One card a page"}),
    "backs": (
        "Backs",
        {
            "none": "No backs",
            "long-edge": "Flip on long edge",
            "short-edge": "Flip on short edge",
            "fold": "Fold over",
        },
    ),
    "bleed": ("Bleed", {"0": "No spare edge", "3mm": "3 mm spare edge"}),
    "preset": (
        "Printed by",
        {"": "My own printer", **{key: each.service for key, each in PRESETS.items()}},
    ),
    "reference_cards": ("Rules cards", {"true": "With the deck", "false": "Left out"}),
}
SELECTORS = ("caster", "level", "class", "magic", "school", "art", "tag")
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
    text = text_of(workspace.settings_file) or ""
    usual = {key: setting(text, ["print", key]) for key in OPTIONS}
    shown: dict[str, Any] = {}
    try:
        selected = _selected()
        shown = _sheet(selected.value)
        problems = [*selected.diagnostics, *shown.pop("problems")]
    except M6SpellError as problem:
        problems = [_in_our_words(each) for each in problem.diagnostics]
    return render_template(
        "print.html",
        shelf=shelf,
        choices=OPTIONS,
        usual={key: str(value).lower() for key, value in usual.items() if value is not None},
        is_narrowed=shelf.project.grimoire.settings.print.selection != Selection(),
        asked={key: request.args[key] for key in (*SELECTORS, *OPTIONS) if request.args.get(key)},
        selectors=SELECTORS,
        problems=problems,
        **shown,
    )


def _in_our_words(problem: Diagnostic) -> Diagnostic:
    if problem.code != "no-spells" or problem.app_hint:
        return problem
    return replace(problem, message="there is no spell to print", span=None, hint=None)


def _asked(keys: tuple[str, ...]) -> dict[str, object]:
    flags = {"true": True, "false": False}
    return {key: flags.get(value, value) for key in keys if (value := request.args.get(key))}


def _selected() -> Outcome[Handout]:
    return workspace.project.chosen(Choices(print=_asked((*SELECTORS, *OPTIONS)))).handout()


def _sheet(handout: Handout) -> dict[str, Any]:
    number = max(1, request.args.get("page", 1, type=int))
    needed = max(PLANNED_WHOLE, number * _cards_a_sheet(handout.settings.print))
    is_whole = len(handout.spells) <= needed
    preview = DeckPreview(replace(handout, spells=handout.spells[:needed]), workspace.plans)
    number = min(number, len(preview.sheets))
    return {
        "handout": handout,
        "downloads": _downloads(handout),
        "to_review": [spell for spell in handout.spells if spell.review],
        "number": number,
        "whole": preview if is_whole else None,
        "sheet": b64encode(preview.png(number - 1, PIXELS_A_MM)).decode(),
        "problems": preview.diagnostics,
    }


def _downloads(handout: Handout) -> dict[str, tuple[str, str, str]]:
    """What a print service takes comes first. A caster's files bear their name."""
    options = handout.settings.print
    first = default_formats(options) if options.preset else []
    owner = f"{next(file_stems([handout.caster.name]))}-" if handout.caster else ""
    ordered = {name: DOWNLOADS[name] for name in (*first, *DOWNLOADS)}
    return {name: (label, note, owner + file) for name, (label, note, file) in ordered.items()}


def _cards_a_sheet(options: PrintOptions) -> int:
    return len(sheets(PLANNED_WHOLE, options.for_cards())[0].slots)


@screen.get("/print/<name>")
def download(name: str) -> Response:
    if name not in DOWNLOADS:
        abort(404)
    handout = _selected().value
    book = replace(handout.settings.book, booklet=name == BOOKLET)
    grimoire = replace(handout.grimoire, settings=replace(handout.settings, book=book))
    formats = ["book.pdf" if name == BOOKLET else name]
    rendered = render_files(replace(handout, grimoire=grimoire), formats, workspace.plans)
    if not rendered.ok:
        raise M6SpellError(*rendered.diagnostics)
    file = _downloads(handout)[name][2]
    workspace.notice = Notice(f"{file} is in your downloads.", rendered.diagnostics)
    content = rendered.value.get(DOWNLOADS[name][2]) or _zipped(rendered.value)
    return send_file(BytesIO(content), as_attachment=True, download_name=file, max_age=0)


def _zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(stream := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


@screen.post("/print")
def remember() -> Response:
    """Not the print service, which is for one order and would then overrule the rest."""
    options = _asked(tuple(key for key in OPTIONS if key != "preset"))
    set_values(["print"], options, "changing the print options")
    return done(Notice("These options are now the project's own.", can_undo=True))
