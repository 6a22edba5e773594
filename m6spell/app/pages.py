"""The Flask application: its screens, its files, and what all the pages share.

A GET gives a whole page. A POST changes something and answers with no content, after which the page
fetches itself again. What it did, or what stopped it, is shown as a notice.
"""

import mimetypes
import os
from contextlib import suppress

import rocher
from flask import Flask, Response, redirect, render_template, request, send_from_directory, url_for
from markupsafe import Markup
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as AnyResponse

from m6spell import prose
from m6spell.app import importing, library, party, printing, table, write
from m6spell.app.workspace import Workspace, workspace
from m6spell.model import limits
from m6spell.model.caster import Caster
from m6spell.model.diagnostics import Diagnostic, M6SpellError, error
from m6spell.model.spell import Spell
from m6spell.output import fonts
from m6spell.output.messages import counted, plain
from m6spell.output.runs import blocks_of, field_runs
from m6spell.output.view.build import arts_label, level_label
from m6spell.output.view.casting import Casting
from m6spell.output.view.emblems import FALLBACK, emblem_svg
from m6spell.output.view.palette import spell_look
from m6spell.project import own_file
from m6spell.project.drafts import keep_drafts, kept_drafts

SCREENS = {
    "Import": importing.screen,
    "Library": library.screen,
    "Write": write.screen,
    "Party": party.screen,
    "Print": printing.screen,
    "Table": table.screen,
}
GIST = 300  # characters, which is more than the two lines that are shown
A_DAY = 24 * 60 * 60  # every address changes with the key, so no file can be stale


def pages(opened: Workspace) -> Flask:
    # Some Windows programs register these as plain text, which a browser then refuses to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__package__)
    app.extensions["workspace"] = opened
    app.config.update(
        MAX_CONTENT_LENGTH=limits.DOCUMENT_BYTES,
        MAX_FORM_MEMORY_SIZE=3 * limits.FILE_BYTES,  # a file's text, as it was and as it is
        MAX_FORM_PARTS=2 * limits.SPELLS,
        SEND_FILE_MAX_AGE_DEFAULT=A_DAY,
    )
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        counted=counted, plain=plain, sentence=_sentence, advice=lambda each: each.hint_for("app")
    )
    app.jinja_env.globals.update(
        screens=SCREENS,
        faces=fonts.FACES,
        logo=Markup(emblem_svg(FALLBACK)),
        workspace=opened,
        emblem=_emblem,
        subtitle=_subtitle,
        gist=_gist,
        kept_drafts=lambda: kept_drafts(opened.folder),
        level_label=level_label,
        mend_address=_mend_address,
    )
    for screen in SCREENS.values():
        app.register_blueprint(screen)

    @app.get("/")
    def home() -> AnyResponse:
        return redirect(url_for("library.page"))

    @app.post("/drafts")
    def drafts() -> tuple[str, int]:
        keep_drafts(opened.folder, request.form)
        return "", 204

    @app.get("/editor/vs/<path:name>")
    def editor(name: str) -> Response:
        return send_from_directory(rocher.path(), name)

    @app.get("/fonts/<name>.woff2")
    def font(name: str) -> Response:
        return send_from_directory(fonts.FOLDER, f"{name}.woff2")

    @app.errorhandler(M6SpellError)
    def refused(problem: M6SpellError) -> tuple[str, int]:
        return render_template("refused.html", problems=problem.diagnostics), 422

    @app.errorhandler(HTTPException)
    def failed(problem: HTTPException) -> tuple[str, int]:
        words = {404: "there is no such page", 413: "that is too large for m6spell to read"}
        reason = error("app", words.get(problem.code or 0, "m6spell could not do that"))
        return render_template("refused.html", problems=[reason]), problem.code or 500

    @app.after_request
    def never_stale(response: Response) -> Response:
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app


def _sentence(words: str) -> str:
    return plain(words[:1].upper() + words[1:])


def _emblem(spell: Spell, caster: Caster | None = None) -> Markup:
    look = spell_look(spell, workspace.last_project.grimoire.settings, caster=caster)
    drawing = Markup(emblem_svg(look.emblem))
    tile = Markup(
        '<span class="emblem" aria-hidden="true" style="background: {}; color: {}">{}</span>'
    )
    return tile.format(look.color, look.on_color, drawing)


def _subtitle(spell: Spell, level: int | None = None) -> str:
    system = workspace.last_project.grimoire.settings.system
    kind = arts_label(spell) if system == "ars" else _sentence(spell.school or "")
    parts = (level_label(spell.level if level is None else level, system), kind)
    return " · ".join(filter(None, parts))


def _gist(spell: Spell, caster: Caster | None = None) -> str:
    """How its text starts; for a caster, with its range and their numbers."""
    filling = Casting(spell, workspace.last_project.grimoire, caster).filling
    reach = prose.plain(field_runs(spell.range, filling)) if caster and spell.range else ""
    start = " ".join(prose.texts(blocks_of("\n\n".join(spell.text.split("\n\n")[:2]), filling)))
    return " · ".join(filter(None, (_sentence(reach), start[:GIST])))


def _mend_address(problem: Diagnostic) -> str | None:
    if problem.span and os.path.exists(problem.span.file):  # noqa: PTH110 (a name may be too long)
        with suppress(M6SpellError):
            name = workspace.name_of(problem.span.file)
            own_file(workspace.last_project, name)
            return url_for("write.page", file=name, line=problem.span.line)
    return None
