"""The Table screen: the party's day, with a button for each spell that a caster can cast."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from m6spell import project
from m6spell.app.answers import Page, done
from m6spell.app.workspace import Notice, workspace
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.grimoire import Grimoire
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.model.templates import as_played
from m6spell.output.html.markup import Writer
from m6spell.output.play.day import day_summary
from m6spell.output.play.told import Told
from m6spell.output.runs import runs_of
from m6spell.output.view.build import spell_view
from m6spell.output.view.casting import percent
from m6spell.output.view.spell import stats_paragraph
from m6spell.project.days import saved_history
from m6spell.prose import Figure, Heading, Paragraph
from m6spell.rules import ars, ars_casting, casters, monstrous6_casting
from m6spell.rules.casting import require_known
from m6spell.rules.day import Day, casts_today

SPELLS_A_PAGE = 24
WORDING_EMS = 24
# Each number that a casting may have, with its least and its most.
NUMBERS = {
    "level": (0, HIGHEST_LEVEL),
    "bonus": (-99, 99),
    "ley": (0, ars.MOST_LEY_LINES),
    "difficulty": (1, 99),
}
screen = Blueprint("table", __name__)


@dataclass(frozen=True, slots=True)
class Offer:
    """A spell, or one of its tiers or its reversed form, as the next casting of the day."""

    spell: Spell
    place: int  # among the spell and its variants
    form: Spell
    level: int
    difficulty: int
    chance: str | None  # None while the caster is locked out


@screen.get("/table")
def page() -> str:
    shelf = workspace.shelf
    grimoire = shelf.project.grimoire
    settings = grimoire.settings
    if not (caster := workspace.caster_shown(request.args.get("caster"))):
        return render_template("table.html")
    day, history = saved_history(workspace.paths, caster)
    known = {spell.id for spell in casters.known_spells(grimoire, caster)}
    rows = shelf.matching({"q": request.args.get("q", "")})
    own = [row for row in rows if row.spell.id in known]
    able = [row for row in own if not casters.obstacle(row.spell, caster, settings)]
    if not request.args.get("q"):
        able.sort(key=lambda row: row.level_for(caster.class_name))
    found = Page.of([row.spell for row in able if "error" not in row.states], SPELLS_A_PAGE)
    told_at, told = workspace.told.get(caster.name, (None, None))
    return render_template(
        "table.html",
        party={name: _summary(each) for name, each in settings.casters.items()},
        caster=caster,
        day=day,
        last=history[-1] if history else None,
        casts=casts_today(history),
        told=told if told_at == (day, history) else None,  # a command may have cast since
        found=found,
        offers=[offer for spell in found.items for offer in _offers(spell, caster, settings, day)],
        others=len(own) - found.total if caster.spells else 0,
        arts={"Technique": TECHNIQUES, "Form": FORMS},
    )


def _summary(caster: Caster) -> str:
    try:
        day = project.saved_day(workspace.paths, caster)
    except M6SpellError as problem:
        return problem.diagnostics[0].message
    return "rested" if day == Day() else day_summary(caster, day)


def _forms(spell: Spell) -> list[Spell]:
    return [as_played(each, spell) for each in (spell, *spell.variants)]


def _offers(spell: Spell, caster: Caster, settings: Settings, day: Day) -> Iterator[Offer]:
    for place, form in enumerate(_forms(spell)):
        with suppress(M6SpellError):  # a tier may need an Art that its spell does not
            yield Offer(spell, place, form, *_odds(form, caster, settings, day))


def _odds(form: Spell, caster: Caster, settings: Settings, day: Day) -> tuple[int, int, str | None]:
    order = _order(form, caster, settings)
    if isinstance(caster, ArsCaster):
        pooled = ars_casting.prepare(form, caster, settings, order.level, order.bonus)
        chance = pooled.odds(order.ley, settings.ars).success
        return pooled.level, pooled.difficulty, percent(chance)
    attempt = monstrous6_casting.prepare(
        form, caster, settings, day, order.level, None, order.bonus
    )
    shown = None if attempt.locked_out else percent(attempt.forecast(1)[0].success)
    return attempt.level, attempt.difficulty, shown


def _order(form: Spell, caster: Caster, settings: Settings) -> project.Order:
    """A level below the spell's own leaves it at its own."""
    level = _number("level")
    is_higher = level is not None and level > casters.spell_level(form, caster, settings)
    return project.Order(
        level=level if is_higher else None, bonus=_number("bonus") or 0, ley=_number("ley") or 0
    )


def _number(name: str) -> int | None:
    least, most = NUMBERS[name]
    number = request.values.get(name, type=int)
    return None if number is None else max(least, min(most, number))


def _faces(name: str) -> tuple[int, ...] | None:
    words = re.findall(r"[^\s,+]+", request.form.get(name, ""))
    if not all(word.isdecimal() and len(word) < 4 for word in words):
        raise M6SpellError(error("wrong-dice", "give what each die shows, such as 4, 5"))
    return tuple(map(int, words)) or None


def _caster() -> Caster:
    """Settings with a mistake in them may not be the rules that were meant, so they stop it."""
    settings = project.load_settings(workspace.paths).value
    return casters.find_caster(settings, request.values["caster"])


@screen.post("/table/cast")
def cast() -> Response:
    caster, loaded = _caster(), workspace.project
    settings = loaded.grimoire.settings
    wording = Markup()
    if "spell" in request.args:
        spell = loaded.grimoire.find(request.args["spell"])
        if errors := [each for each in loaded.about_spells([spell]) if each.severity == "error"]:
            raise M6SpellError(*errors)
        require_known(loaded.grimoire, caster, spell)
        form = next((each for each in _forms(spell)[int(request.args["place"]) :]), spell)
        order = _order(form, caster, settings)
        wording = _wording(spell, loaded.grimoire, caster)
    else:
        assert isinstance(caster, ArsCaster)
        arts, against = request.form.getlist("art"), _number("difficulty") or 1
        form = ars_casting.wild_spell(caster, arts, against, settings.ars)
        order = replace(_order(form, caster, settings), level=None, wild=True)
    order = replace(order, roll=_faces("roll"), drain_roll=_faces("drain_roll"))
    told = project.cast_spell(workspace.paths, settings, caster, form, order)
    return _tell(caster, told + Told((), {"wording": wording}))


def _wording(spell: Spell, grimoire: Grimoire, caster: Caster) -> Markup:
    """As in the caster's book, without the pictures."""
    settings = replace(grimoire.settings, system=casters.system_of(caster))
    view = spell_view(spell, replace(grimoire, settings=settings), caster)
    marks = Paragraph(runs_of(", ".join(view.marks)))
    body = (block for block in view.body if not isinstance(block, Figure))
    return Writer(WORDING_EMS).blocks(
        (Heading(runs_of(view.name)), stats_paragraph(view.stats), marks, *body)
    )


@screen.post("/table/pay")
def pay() -> Response:
    caster = _caster()
    assert isinstance(caster, Monstrous6Caster)
    told_at, earlier = workspace.told.get(caster.name, (None, None))
    is_current = told_at == saved_history(workspace.paths, caster)
    told = project.settle_doubles(workspace.paths, caster, "pay" in request.form)
    return _tell(caster, earlier + told if earlier and is_current else told)


@screen.post("/table/rest")
def rest() -> Response:
    caster = _caster()
    return _tell(caster, project.rest(workspace.paths, caster))


@screen.post("/table/rest-all")
def rest_all() -> Response:
    project.rest_all(workspace.paths, workspace.settings)
    return done(Notice("Everyone has rested."))


@screen.post("/table/undo")
def undo() -> Response:
    caster = _caster()
    return _tell(caster, project.undo(workspace.paths, caster))


def _tell(caster: Caster, told: Told) -> Response:
    """The page has the day so far, and buttons for the choice that doubles leave."""
    lines = (line for line in told.lines if not line.startswith(("Today: ", "The next cast needs")))
    state = saved_history(workspace.paths, caster)
    workspace.told[caster.name] = state, replace(told, lines=tuple(lines))
    return done()
