"""The Write screen: one spell, or a whole file, with its mistakes, its card and its odds."""

from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request, url_for
from markupsafe import Markup

from m6spell import project
from m6spell.analysis.checking import Analysis, of_passage
from m6spell.analysis.completing import completions
from m6spell.analysis.designing import draft_at
from m6spell.analysis.inserts import MENUS, SUMMARY, new_spell
from m6spell.analysis.odds import odds_chart, tier_odds
from m6spell.analysis.places import column_at, units
from m6spell.app.answers import done, spell_with, typed, undoable
from m6spell.app.chart import balance_chart
from m6spell.app.clashes import sides_html
from m6spell.app.notices import Notice, with_notice
from m6spell.app.workspace import workspace
from m6spell.app.write_design import panel_html, redesigned
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error, has_errors
from m6spell.model.grimoire import Grimoire
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.output.pdf.deck.preview import spell_cards
from m6spell.output.selection import chosen_caster
from m6spell.project.adding_pictures import add_picture
from m6spell.project.loading import with_choices
from m6spell.project.originals import original_of
from m6spell.project.passages import defaults_of, passage_at, passages
from m6spell.project.reconciling import merged_spells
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
    file = project.own_file(shelf.project, name)
    text, is_settings = project.text_of(file) or "", file == shelf.project.settings_file
    passage = passage_at(text, line) if line and not is_settings else None
    kind = "spell" if passage else "file" if spell or "file" in asked else "new"
    blank = new_spell(workspace.settings, workspace.caster_shown())
    if reading := workspace.imports.get(asked.get("copied", "")):
        blank = reading.copied or blank
    original = spell and original_of(workspace.folder, file, spell)
    shown = passage.text + "\n" if passage else text if kind == "file" else blank
    opened = {
        "kind": kind,
        "file": name,
        "title": passage.name if passage else name if kind == "file" else "New spell",
        "text": shown,
        "old": "" if kind == "new" else shown,
        "defaults": "" if kind == "file" else defaults_of(text),
        "line": line - text.count("\n", 0, passage.start) if passage else line,
        "language": "ini" if is_settings else "spell",
    }
    is_designing = bool(spell and spell.base) or (kind == "new" and "\n  base:" in blank)
    return render_template(
        "write.html",
        opened=opened,
        menus=MENUS,
        shelf=shelf,
        last=next((x.spell for x in shelf.rows if x.spell.id == workspace.last_written), None),
        is_designing=is_designing and "review" not in asked,
        is_reviewing="review" in asked,
        original=Markup(original.beside(spell)) if spell and original else "",
        printed=spell.id if spell and original and original.book else None,
    )


@screen.get("/write/printed")
def printed() -> str:
    """The parts of its book's pages that an imported spell is printed on."""
    spell = spell_with(workspace.project, request.args["spell"])
    original = spell.span and original_of(workspace.folder, Path(spell.span.file), spell)
    pictures = original.pictures(workspace.folder) if original else []
    return render_template("printed.html", spell=spell, pictures=pictures)


@screen.post("/write/complete")
def complete() -> Response:
    text, line = typed("text"), request.form.get("line", 1, type=int)
    written = "".join(text.split("\n")[line - 1 : line])
    column = column_at(written, request.form.get("column", 1, type=int) - 1)
    return jsonify(
        [
            {"label": each.label, "text": each.text, "note": each.note, **_place(span)}
            for each in completions(text, line, column, workspace.last_project.grimoire)
            for span in [Span("", line, each.start, each.end - each.start, written)]
        ]
    )


def _file() -> Path:
    return project.own_file(workspace.last_project, request.form["file"])


@screen.post("/write/try")
def try_out() -> Response:
    file, text = _file(), typed("text")
    if file == workspace.last_project.settings_file:
        return _answer(read_settings(Source(str(file), text)).diagnostics)
    tried = of_passage(workspace.last_project, file, typed("defaults"), typed("old"), text)
    spells, cursor = tried.spells, request.form.get("line", 1, type=int)
    design = {"design": _design_panel(tried, text, cursor)} if "design" in request.form else {}
    if has_errors(tried.diagnostics) or not spells:
        return _answer(tried.diagnostics, **design)
    line = tried.start_above(cursor) or min(spells)
    try:
        shown, unprintable = _shown(tried, line)
    except M6SpellError as problem:
        return _answer(problem.diagnostics, **design)
    header = spells[line].span
    assert header
    on_header = (replace(each, span=replace(header, line=line)) for each in unprintable)
    return _answer((*tried.diagnostics, *on_header), shown, **design)


@screen.post("/write/design")
def design() -> Response:
    text = typed("text")
    tried = of_passage(workspace.last_project, _file(), typed("defaults"), typed("old"), text)
    draft = draft_at(tried, text, request.form.get("line", 1, type=int))
    return jsonify(text=redesigned(draft, request.form), line=draft and draft.line)


def _design_panel(tried: Analysis, text: str, cursor: int) -> str | None:
    if not (draft := draft_at(tried, text, cursor)):
        return None
    grimoire, odds = _for_the_caster(tried.grimoire), None
    if not has_errors(tried.diagnostics):
        odds = tier_odds(draft.spell, grimoire, chosen_caster(grimoire.settings))
    return panel_html(draft, odds, request.form.get("guideline", ""))


def _for_the_caster(grimoire: Grimoire) -> Grimoire:
    if name := request.form.get("caster"):
        settings = with_choices(grimoire.settings, project.Choices(print={"caster": name}))
        return replace(grimoire, settings=settings)
    return grimoire


def _shown(tried: Analysis, line: int) -> tuple[str, tuple[Diagnostic, ...]]:
    spell, grimoire = tried.spells[line], _for_the_caster(tried.grimoire)
    caster = chosen_caster(grimoire.settings)
    preview = spell_cards(spell, grimoire, caster, workspace.plans)
    count = len(preview.sheets)
    cards = [b64encode(preview.svg(number)).decode() for number in range(min(count, MOST_CARDS))]
    shown = render_template(
        "card.html",
        spell=spell,
        line=line,
        cards=cards,
        count=count,
        spills_over=preview.spills_over,
        summary=SUMMARY,
        odds=tier_odds(spell, grimoire, caster),
        chart=odds_chart(spell, grimoire, caster),
        balance=balance_chart(spell, grimoire.settings),
    )
    return shown, tuple(each for each in preview.diagnostics if each.span in (spell.span, None))


def _answer(
    diagnostics: tuple[Diagnostic, ...], shown: str | None = None, **more: str | None
) -> Response:
    def mark(each: Diagnostic) -> dict[str, Any]:
        span, mend = each.span or Span(""), each.mend
        return {
            "kind": "review" if each.code == "review" else each.severity,
            "message": each.message,
            "hint": each.hint_for("app"),
            **_place(span.within(0, max(1, span.length))),
            "mend": mend and {"label": mend.label, "text": mend.text, **_place(mend.span)},
        }

    in_order = sorted(diagnostics, key=lambda each: each.severity != "error")
    marks = list(map(mark, in_order[:MOST_MISTAKES]))
    return jsonify(marks=marks, shown=shown, failed=has_errors(diagnostics), **more)


def _place(span: Span) -> dict[str, int]:
    """As Monaco counts."""
    return {
        "line": max(1, span.line),
        "start": units(span.source_line, span.column) + 1,
        "end": units(span.source_line, span.column + span.length) + 1,
    }


@screen.post("/write/picture")
def picture() -> Response:
    file, upload = _file(), request.files["picture"]
    name, data = upload.filename or "", upload.read()
    # It is no step to undo: the spell that names it may have been saved since.
    change = project.perform(
        workspace.paths, lambda: add_picture(workspace.project, file, name, data)
    )
    notice = Notice(f"The picture is in the project as {change.value}.", change.notices)
    return with_notice(jsonify(path=change.value), notice)


@screen.post("/write/save")
def save() -> Response | tuple[Response, int]:
    """What has changed since it was opened is not replaced, but sent back to be looked at."""
    file, kind = _file(), request.form["kind"]
    old, text = typed("old"), typed("text")
    if kind != "file" and not text.strip():
        hint = "to delete a spell, find it in the Library"
        raise M6SpellError(error("no-spells", "there is nothing here to save", hint=hint))
    saving = project.save_text if kind == "file" else project.save_spells

    def operation(now: project.Project) -> project.Change[project.Saved]:
        try:
            return saving(now, file, old, text)
        except project.Clash as clash:
            # Only the version that the author has seen is overruled.
            if "overrule" not in request.form or typed("overrule") != clash.theirs:
                raise
        return saving(now, file, old, text, overrule=True)

    try:
        change = workspace.change(operation)
    except project.Clash as clash:
        return jsonify(theirs=clash.theirs, sides=sides_html(clash.mine, clash.theirs)), 409
    opened = _opened(file, kind, change.value.text)
    namesakes = workspace.project.grimoire.matching(opened["title"]) if kind != "file" else []
    spell = next((each for each in namesakes if each.span and each.span.file == str(file)), None)
    notice = _saved(change, file, spell if kind == "new" else None)
    address = url_for("write.page", file=request.form["file"])
    if spell:
        address = url_for("write.page", spell=spell.id)
        workspace.last_written = spell.id
    if "review" in request.form:
        address, last_words = _next_review(spell.id if spell else "")
        notice = replace(notice, words=f"{notice.words} {last_words}")
    return with_notice(jsonify(opened=opened, address=address), notice)


def _opened(file: Path, kind: str, text: str) -> dict[str, str]:
    """What the editor must know of a text that is in its file."""
    if kind == "file":
        return {"kind": kind, "title": workspace.name_of(file), "old": text}
    title = next((each.name for each in passages(text)), file.name)
    defaults = defaults_of(project.text_of(file) or "")
    return {"kind": "spell", "title": title, "old": text, "defaults": defaults}


def _saved(change: project.Change[project.Saved], file: Path, new: Spell | None) -> Notice:
    shelf, whole = workspace.shelf, project.text_of(file) or ""

    def is_in_it(span: Span | None) -> bool:
        if not span or span.file != str(file):
            return False
        passage = passage_at(whole, span.line)
        return not passage or passage.text in change.value.text

    words = "Saved, with the changes made elsewhere" if change.value.merged else "Saved"
    if any(is_in_it(each.span) or is_in_it(each.also) for each in shelf.errors):
        words += ", but it has a mistake, and nothing can be printed until that is mended."
        return Notice(words, change.notices)
    givings = tuple(
        (f"Give it to {label}", url_for("party.give", caster=name, spell=new.id))
        for name, label in shelf.caster_labels.items()
        if new
    )
    return Notice(f"{words}.", change.notices, givings)


@screen.post("/write/stored")
def stored() -> Response:
    """What the file now has of what was opened. If that is gone, the whole file takes its place."""
    file, kind, old = _file(), request.form["kind"], typed("old")
    text = project.text_of(file) or ""
    if kind != "file":
        text = "\n".join(f"{each}\n" for each in merged_spells(old, old, text, is_part=True).theirs)
    if text or kind == "file":
        return jsonify(opened=_opened(file, kind, text))
    name = _opened(file, kind, old)["title"]
    notice = Notice(f"{name} has been renamed or deleted. This is its whole file, as it is now.")
    return with_notice(jsonify(address=url_for("write.page", file=request.form["file"])), notice)


@screen.post("/write/delete")
def delete() -> Response:
    """The spell under review, if its file still has it as it was shown; then the next one."""
    file, old = _file(), typed("old").rstrip()

    def operation(now: project.Project) -> project.Change[Any]:
        text = project.text_of(file) or ""
        for spell in now.grimoire.matching(request.form["name"]):
            is_here = spell.span and spell.span.file == str(file)
            passage = passage_at(text, spell.span.line) if spell.span and is_here else None
            if passage and passage.text == old:
                change: project.Change[Any] = project.delete_spell(now, spell)
                return replace(change, value=spell)
        message = "this spell has been changed or deleted elsewhere, so nothing was done"
        raise M6SpellError(error("file-changed", message))

    change = workspace.change(operation)
    address, words = _next_review(change.value.id)
    return done(undoable(f"Deleted {change.value.name}. {words}".strip(), change), address)


@screen.post("/write/review")
def review() -> Response:
    address, words = _next_review("")
    return done(Notice(words) if words else None, address)


def _next_review(after: str) -> tuple[str, str]:
    """Its address, or else the Library's and a word on why."""
    ids = sorted(row.spell.id for row in workspace.shelf.rows if "review" in row.states)
    if following := next((each for each in ids if each > after), None):
        return url_for("write.page", spell=following, review=1), ""
    words = "That was the last spell to review." if ids else "Every review is settled."
    return url_for("library.page"), words
