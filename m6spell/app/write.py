"""The Write screen: one spell, or a whole file, with its mistakes, its card and its odds."""

from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from m6spell import project
from m6spell.app.advice import advice
from m6spell.app.answers import done, typed
from m6spell.app.chart import odds_chart
from m6spell.app.inserts import MENUS, new_spell
from m6spell.app.originals import original
from m6spell.app.workspace import Notice, workspace
from m6spell.language.fields import FIELDS
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error, has_errors
from m6spell.model.grimoire import name_key
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.output.pdf.deck.preview import spell_cards
from m6spell.output.selection import chosen_caster
from m6spell.project.loading import with_choices
from m6spell.project.passages import (
    Trial,
    defaults_of,
    passage_at,
    passages,
    text_of,
    trial,
    with_passage,
)
from m6spell.settings.read import read_settings

MOST_CARDS = 6
MOST_MISTAKES = 50
screen = Blueprint("write", __name__)


@screen.get("/write")
def page() -> str:
    """A spell by its id or by a line of its file; a whole file; or else a new spell."""
    shelf, asked = workspace.shelf, request.args
    spell = shelf.project.grimoire.find(asked["spell"]) if "spell" in asked else None
    if spell and spell.span:
        name, line = workspace.name_of(spell.span.file), spell.span.line
    else:
        name = asked.get("file", workspace.name_of(workspace.new_spells))
        line = asked.get("line", 0, type=int)
    file = workspace.file_named(name)
    text = text_of(file) or ""
    passage = passage_at(text, line) if line and file != workspace.settings_file else None
    kind = "spell" if passage else "file" if spell or "file" in asked else "new"
    blank = new_spell(workspace.settings, workspace.caster_shown())
    shown = passage.text + "\n" if passage else text if kind == "file" else blank
    opened = {
        "kind": kind,
        "file": name,
        "title": passage.name if passage else name if kind == "file" else "New spell",
        "text": shown,
        "old": "" if kind == "new" else shown,
        "defaults": "" if kind == "file" else defaults_of(text),
        "line": line - text.count("\n", 0, passage.start) if passage else line,
        "language": "ini" if file == workspace.settings_file else "spell",
        "fields": FIELDS,
    }
    return render_template(
        "write.html",
        opened=opened,
        menus=MENUS,
        shelf=shelf,
        last=next((x.spell for x in shelf.rows if x.spell.id == workspace.last_written), None),
        is_reviewing="review" in asked,
        original=original(file, spell) if spell and "review" in asked else "",
    )


@screen.get("/write/names")
def names() -> Response:
    grimoire = workspace.last_project.grimoire
    return jsonify([each.name for kind in (grimoire.spells, grimoire.terms) for each in kind])


@screen.post("/write/try")
def try_out() -> Response:
    file, text = workspace.file_named(request.form["file"]), typed("text")
    if file == workspace.settings_file:
        return _answer(read_settings(Source(str(file), text)).diagnostics)
    tried = trial(workspace.last_project, file, typed("defaults"), typed("old"), text)
    if not tried.ok or not tried.value.spells:
        return _answer(tried.diagnostics)
    spells, cursor = tried.value.spells, request.form.get("line", 1, type=int)
    line = max((line for line in spells if line <= cursor), default=min(spells))
    try:
        shown, unprintable = _shown(tried.value, spells[line])
    except M6SpellError as problem:
        return _answer(problem.diagnostics)
    header = spells[line].span
    assert header
    on_header = (replace(each, span=replace(header, line=line)) for each in unprintable)
    return _answer((*tried.diagnostics, *on_header), shown)


def _shown(tried: Trial, spell: Spell) -> tuple[str, tuple[Diagnostic, ...]]:
    grimoire = tried.grimoire
    if name := request.form.get("caster"):
        settings = with_choices(grimoire.settings, project.Choices(print={"caster": name}))
        grimoire = replace(grimoire, settings=settings)
    caster = chosen_caster(grimoire.settings)
    preview = spell_cards(spell, grimoire, caster, workspace.plans)
    count = len(preview.sheets)
    cards = [b64encode(preview.svg(number)).decode() for number in range(min(count, MOST_CARDS))]
    chart = odds_chart(spell, grimoire, caster)
    shown = render_template("card.html", spell=spell, cards=cards, count=count, chart=chart)
    return shown, tuple(each for each in preview.diagnostics if each.span == spell.span)


def _answer(diagnostics: tuple[Diagnostic, ...], shown: str | None = None) -> Response:
    def mark(each: Diagnostic) -> dict[str, Any]:
        span, mend = each.span or Span(""), each.mend
        return {
            "kind": "review" if each.code == "review" else each.severity,
            "message": each.message,
            "hint": advice(each),
            **_place(span.within(0, max(1, span.length))),
            "mend": mend and {"label": mend.label, "text": mend.text, **_place(mend.span)},
        }

    in_order = sorted(diagnostics, key=lambda each: each.severity != "error")
    marks = list(map(mark, in_order[:MOST_MISTAKES]))
    return jsonify(marks=marks, shown=shown, failed=has_errors(diagnostics))


def _place(span: Span) -> dict[str, int]:
    line, start = span.source_line, span.column - 1
    return {
        "line": max(1, span.line),
        "start": _column(line[:start]),
        "end": _column(line[: start + span.length]),
    }


def _column(before: str) -> int:
    """A browser counts in UTF-16."""
    return len(before.encode("utf-16-le", "replace")) // 2 + 1


@screen.post("/write/save")
def save() -> Response | tuple[Response, int]:
    """What has changed since it was opened is not replaced, but sent back to be looked at."""
    file, kind = workspace.file_named(request.form["file"]), request.form["kind"]
    old, text = typed("old"), typed("text")
    if kind != "file" and not text.strip():
        hint = "to delete a spell, find it in the Library"
        raise M6SpellError(error("no-spells", "there is nothing here to save", hint=hint))

    def edited(now: str) -> str:
        if kind != "file":
            return with_passage(now, old.rstrip() or None, text)
        if now != old:
            raise M6SpellError(error("file-changed", "this file has changed"))
        return text

    written = passages(text)
    title = written[0].name if written and kind != "file" else file.name
    try:
        workspace.edit(file, edited, f"saving {title}")
    except M6SpellError as problem:
        if problem.diagnostics[0].code != "file-changed":
            raise
        return jsonify(theirs=_theirs(file, kind, old)), 409
    opened = {"kind": "file" if kind == "file" else "spell", "title": title, "old": text}
    address = url_for("write.page", file=request.form["file"])
    namesakes = workspace.project.grimoire.matching(title) if kind != "file" else []
    saved = next((each for each in namesakes if each.span and each.span.file == str(file)), None)
    if saved:
        address = url_for("write.page", spell=saved.id)
        workspace.last_written = saved.id
    if "review" in request.form:
        address = _next_review(saved.id if saved else "")
    givings = [
        (workspace.caster_label(name), url_for("party.give", caster=name, spell=saved.id))
        for name in workspace.settings.casters
        if saved and kind == "new"
    ]
    return jsonify(opened=opened, address=address, givings=givings)


def _theirs(file: Path, kind: str, old: str) -> str:
    """Empty if the spell is there no longer."""
    now = text_of(file) or ""
    if kind == "file":
        return now
    names = [name_key(each.name) for each in passages(old)]
    return next((each.text + "\n" for each in passages(now) if name_key(each.name) in names), "")


@screen.post("/write/review")
def review() -> Response:
    return done(go_to=_next_review(""))


def _next_review(after: str) -> str:
    ids = sorted(row.spell.id for row in workspace.shelf.rows if "review" in row.states)
    if following := next((each for each in ids if each > after), None):
        return url_for("write.page", spell=following, review=1)
    words = "That was the last spell to review." if ids else "Every review is settled."
    workspace.notice = Notice(words)
    return url_for("library.page")
