"""The Table screen: the party's day, with a button for each spell that a caster can cast."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from flask import Blueprint, Response, render_template, request

from m6spell import project
from m6spell.app.answers import Page, done, spell_with
from m6spell.app.notices import Notice
from m6spell.app.obstacles import obstacles
from m6spell.app.workspace import workspace
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.output.html.markup import Writer
from m6spell.output.play.day import day_summary
from m6spell.output.play.told import Told
from m6spell.output.play.wording import as_cast, casting_with, wording
from m6spell.output.view.casting import percent
from m6spell.project.days import saved_history
from m6spell.rules import ars, ars_casting, casters, monstrous6_casting
from m6spell.rules.casting import forms, require_known
from m6spell.rules.day import Day, casts_today

SPELLS_A_PAGE = 24
WORDING_EMS = 24
# Each number that a casting may have, with what it is called, its least and its most.
NUMBERS = {
    "level": ("a level", 0, HIGHEST_LEVEL),
    "bonus": ("a bonus", -99, 99),
    "ley": ("the number of ley lines", 0, ars.MOST_LEY_LINES),
    "difficulty": ("a wild casting's difficulty", 1, 99),
}
screen = Blueprint("table", __name__)


@dataclass(frozen=True, slots=True)
class Offer:
    """A spell, or one of its tiers or its reversed form, as the next casting of the day."""

    spell: Spell
    place: int  # among the spell and its variants
    form: Spell  # at the level that it would be cast at
    caster: Caster  # with the numbers that they would cast it with
    difficulty: int
    chance: str | None  # None while the caster is locked out


@screen.get("/table")
def page() -> str:
    shelf = workspace.shelf
    grimoire = shelf.project.grimoire
    settings = grimoire.settings
    if not (caster := workspace.caster_shown(request.args.get("caster"))):
        return render_template("table.html")
    seen = project.day_version(workspace.paths, caster)
    day, history = saved_history(workspace.paths, caster)
    known = {spell.id for spell in casters.known_spells(grimoire, caster)}
    rows = shelf.matching({"q": request.args.get("q", "")})
    own = [row for row in rows if row.spell.id in known]
    able = [row for row in own if not casters.obstacle(row.spell, caster, settings)]
    if not request.args.get("q"):
        able.sort(key=lambda row: row.level_for(caster.class_name))
    found = Page.of([row.spell for row in able if "error" not in row.states], SPELLS_A_PAGE)
    told_at, told = workspace.told.get(caster.name, (None, None))
    # A caster with no list is not expected to manage every spell that there is.
    is_wanted = caster.spells or request.args.get("q") or not able
    reasons = [*obstacles((row.spell for row in own if is_wanted), caster, settings)]
    broken = shelf.project.about_spells(row.spell for row in able if "error" in row.states)
    reasons += (each for each in broken if each.severity == "error")
    try:
        offers = [offer for spell in found.items for offer in _offers(spell, caster, settings, day)]
    except M6SpellError as problem:
        offers, reasons = [], list(problem.diagnostics)
    return render_template(
        "table.html",
        shelf=shelf,
        seen=seen,
        party={name: _summary(each) for name, each in settings.casters.items()},
        caster=caster,
        day=day,
        last=history[-1] if history else None,
        casts=casts_today(history),
        told=told if told_at == seen else None,  # a command may have cast since
        found=found,
        offers=offers,
        reasons=reasons,
        arts={"Technique": TECHNIQUES, "Form": FORMS},
    )


def _summary(caster: Caster) -> str:
    try:
        day = project.saved_day(workspace.paths, caster)
    except M6SpellError as problem:
        return problem.diagnostics[0].message
    return "rested" if day == Day() else day_summary(caster, day)


def _offers(spell: Spell, caster: Caster, settings: Settings, day: Day) -> Iterator[Offer]:
    for place, form in enumerate(forms(spell)):
        order = _order(form, caster, settings)
        with suppress(M6SpellError):  # a tier may need an Art that its spell does not
            yield _offer(spell, place, caster, settings, day, order)


def _offer(
    spell: Spell, place: int, caster: Caster, settings: Settings, day: Day, order: project.Order
) -> Offer:
    form = forms(spell)[place]
    if isinstance(caster, ArsCaster):
        pooled = ars_casting.prepare(form, caster, settings, order.level, order.bonus)
        odds = percent(pooled.odds(order.ley, settings.ars).success)
        return Offer(
            spell, place, as_cast(pooled.form, pooled.level), caster, pooled.difficulty, odds
        )
    attempt = monstrous6_casting.prepare(
        form, caster, settings, day, order.level, None, order.bonus
    )
    chance = None if attempt.locked_out else percent(attempt.forecast(1)[0].success)
    now = casting_with(attempt.aptitude, caster)
    return Offer(
        spell, place, as_cast(attempt.form, attempt.level), now, attempt.difficulty, chance
    )


def _order(form: Spell, caster: Caster, settings: Settings) -> project.Order:
    """A level below the spell's own leaves it at its own."""
    level = _number("level")
    is_higher = level is not None and level > casters.spell_level(form, caster, settings)
    return project.Order(
        level=level if is_higher else None, bonus=_number("bonus") or 0, ley=_number("ley") or 0
    )


def _number(name: str, *, is_needed: bool = False) -> int | None:
    called, least, most = NUMBERS[name]
    number = request.values.get(name, type=int)
    if number is not None and least <= number <= most:
        return number
    if is_needed or request.values.get(name, "").strip():
        raise M6SpellError(error("bad-value", f"{called} is a whole number from {least} to {most}"))
    return None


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
    def operation(caster: Caster, seen: str) -> project.Change[Told]:
        loaded = workspace.project
        settings, told = loaded.grimoire.settings, Told()
        if "spell" in request.args:
            form, order, told = _known(loaded, caster)
        elif isinstance(caster, ArsCaster):
            against = _number("difficulty", is_needed=True) or 0
            form = ars_casting.wild_spell(
                caster, request.form.getlist("art"), against, settings.ars
            )
            order = replace(_order(form, caster, settings), level=None, wild=True)
        else:
            raise _out_of_date()
        order = replace(order, roll=_faces("roll"), drain_roll=_faces("drain_roll"))
        change = project.cast(workspace.paths, settings, caster, form, order, seen)
        return change.giving(change.value + told)

    return _play(operation)


def _known(loaded: project.Project, caster: Caster) -> tuple[Spell, project.Order, Told]:
    """The form that was pressed, how it is cast, and its words for this casting."""
    grimoire, settings = loaded.grimoire, loaded.grimoire.settings
    spell, place = spell_with(loaded, request.args["spell"]), request.args.get("place", 0, type=int)
    if errors := [each for each in loaded.about_spells([spell]) if each.severity == "error"]:
        raise M6SpellError(*errors)
    if place not in range(len(forms(spell))):
        raise _out_of_date()
    require_known(grimoire, caster, spell)
    form = forms(spell)[place]
    order = _order(form, caster, settings)
    offer = _offer(
        spell, place, caster, settings, project.saved_day(workspace.paths, caster), order
    )
    words = Writer(WORDING_EMS).blocks(wording(offer.form, grimoire, offer.caster))
    return form, order, Told((), {"wording": words})


def _out_of_date() -> M6SpellError:
    return M6SpellError(error("file-changed", "this page was out of date, so nothing was done"))


@screen.post("/table/pay")
def pay() -> Response:
    def operation(caster: Caster, seen: str) -> project.Change[Told]:
        if not isinstance(caster, Monstrous6Caster):
            raise _out_of_date()
        change = project.pay_for_doubles(workspace.paths, caster, "pay" in request.form, seen)
        told_at, earlier = workspace.told.get(caster.name, ("", Told()))
        return change.giving(earlier + change.value) if told_at == seen else change

    return _play(operation)


@screen.post("/table/rest")
def rest() -> Response:
    return _play(lambda caster, seen: project.take_rest(workspace.paths, caster, seen))


@screen.post("/table/rest-all")
def rest_all() -> Response:
    paths = workspace.paths
    project.play(paths, lambda: project.rest_party(paths, workspace.settings))
    return done(Notice("Everyone has rested."))


@screen.post("/table/undo")
def undo() -> Response:
    return _play(lambda caster, seen: project.take_back(workspace.paths, caster, seen))


def _play(operation: Callable[[Caster, str], project.Change[Told]]) -> Response:
    """`operation` is given the version of the day that the page showed."""
    caster, seen = _caster(), request.args["seen"]
    told = project.play(workspace.paths, lambda: operation(caster, seen))
    # The page has the day so far, and buttons for the choice that doubles leave.
    lines = (line for line in told.lines if not line.startswith(("Today: ", "The next cast needs")))
    version = project.day_version(workspace.paths, caster)
    workspace.told[caster.name] = version, replace(told, lines=tuple(lines))
    return done()
