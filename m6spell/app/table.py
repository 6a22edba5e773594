"""The Table screen: the party's day, with a button for each spell that a caster can cast."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, Response, render_template, request

from m6spell import project
from m6spell.app import orders
from m6spell.app.answers import Page, done, spell_with
from m6spell.app.design_menus import STEP_MENUS, guideline_menu
from m6spell.app.notices import Notice
from m6spell.app.obstacles import obstacles
from m6spell.app.offers import Offer, offer
from m6spell.app.workspace import workspace
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.output.html.markup import Writer
from m6spell.output.play.day import day_summary
from m6spell.output.play.told import Told
from m6spell.output.play.wording import wording
from m6spell.project.days import saved_history
from m6spell.rules import casters
from m6spell.rules.casting import forms, require_known
from m6spell.rules.day import Day, casts_today
from m6spell.rules.design import STEPS, design_of, parameter_named
from m6spell.rules.stretching import stretched, with_base

SPELLS_A_PAGE = 24
WORDING_EMS = 24
screen = Blueprint("table", __name__)


@dataclass(frozen=True, slots=True)
class Button:
    spell: Spell
    place: int  # among the spell and its variants
    offer: Offer
    stretches: bool


@screen.get("/table")
def page() -> str:
    """The caster's spells; or, with `wild` or `spell`, one casting to be designed."""
    shelf = workspace.shelf
    settings = shelf.project.grimoire.settings
    if not (caster := workspace.caster_shown(request.args.get("caster"))):
        return render_template("table.html")
    seen = project.day_version(workspace.paths, caster)
    day, history = saved_history(workspace.paths, caster)
    told_at, told = workspace.told.get(caster.name, (None, None))
    is_designing = "wild" in request.args or "spell" in request.args
    return render_template(
        "table.html",
        shelf=shelf,
        seen=seen,
        party={name: _summary(each) for name, each in settings.casters.items()},
        lacks_caster=_lacks_caster(settings),
        caster=caster,
        day=day,
        life=casters.life(caster) if isinstance(caster, ArsCaster) else None,
        last=history[-1] if history else None,
        casts=casts_today(history),
        told=told if told_at == seen else None,  # a command may have cast since
        **(_designer(caster, day) if is_designing else _spell_list(caster, day)),
    )


def _lacks_caster(settings: Settings) -> str | None:
    """The project's rules, if no one casts by them: a change of rules changes no caster."""
    kind = ArsCaster if settings.system == "ars" else Monstrous6Caster
    return None if any(isinstance(x, kind) for x in settings.casters.values()) else settings.system


def _spell_list(caster: Caster, day: Day) -> dict[str, Any]:
    shelf = workspace.shelf
    grimoire = shelf.project.grimoire
    settings = grimoire.settings
    known = {spell.id for spell in casters.known_spells(grimoire, caster)}
    rows = shelf.matching({"q": request.args.get("q", "")})
    own = [row for row in rows if row.spell.id in known]
    able = [row for row in own if not casters.obstacle(row.spell, caster, settings)]
    if not request.args.get("q"):
        able.sort(key=lambda row: row.level_for(caster.class_name))
    found = Page.of([row.spell for row in able if "error" not in row.states], SPELLS_A_PAGE)
    # A caster with no list is not expected to manage every spell that there is.
    is_wanted = caster.spells or request.args.get("q") or not able
    reasons = [*obstacles((row.spell for row in own if is_wanted), caster, settings)]
    broken = shelf.project.about_spells(row.spell for row in able if "error" in row.states)
    reasons += (each for each in broken if each.severity == "error")
    try:
        buttons = [each for spell in found.items for each in _buttons(spell, caster, settings, day)]
    except M6SpellError as problem:
        buttons, reasons = [], list(problem.diagnostics)
    return {"found": found, "buttons": buttons, "reasons": reasons}


def _designer(caster: Caster, day: Day) -> dict[str, Any]:
    loaded = workspace.shelf.project
    shown: dict[str, Any] = {"step_menus": STEP_MENUS}
    if "spell" in request.args:
        usual = with_base(_pressed(loaded, caster)[1])
        steps = {name: parameter_named(name, getattr(usual, name)) for name in STEPS}
        shown |= {"usual": usual, "usual_steps": steps}
    elif isinstance(caster, ArsCaster):
        arts = orders.wild_arts(caster)
        menu = guideline_menu(loaded.grimoire.guidelines, arts)
        shown |= {"arts": arts, "guidelines": menu, "effect": orders.wild_effect(menu)}
        shown["all_arts"] = {"technique": TECHNIQUES, "form": FORMS}
    else:
        raise orders.out_of_date()
    try:
        form, order = _casting(loaded, caster)
        return shown | {"offer": offer(form, caster, loaded.grimoire.settings, day, order)}
    except M6SpellError as problem:
        return shown | {"reasons": problem.diagnostics}


def _summary(caster: Caster) -> str:
    try:
        day = project.saved_day(workspace.paths, caster)
    except M6SpellError as problem:
        return problem.diagnostics[0].message
    return "rested" if day == Day() else day_summary(caster, day)


def _buttons(spell: Spell, caster: Caster, settings: Settings, day: Day) -> Iterator[Button]:
    for place, form in enumerate(forms(spell)):
        order = orders.order_for(form, caster, settings)
        design = design_of(with_base(form))
        with suppress(M6SpellError):  # a tier may need an Art that its spell does not
            offered = offer(form, caster, settings, day, order)
            yield Button(spell, place, offered, bool(design and design.ars_level))


def _caster() -> Caster:
    """Settings with a mistake in them may not be the rules that were meant, so they stop it."""
    settings = project.load_settings(workspace.paths).value
    return casters.find_caster(settings, request.values["caster"])


@screen.post("/table/cast")
def cast() -> Response:
    def operation(caster: Caster, seen: str) -> project.Change[Told]:
        loaded = workspace.project
        grimoire, settings = loaded.grimoire, loaded.grimoire.settings
        form, order = _casting(loaded, caster)
        order = replace(order, roll=orders.faces("roll"), drain_roll=orders.faces("drain_roll"))
        change = project.cast(workspace.paths, settings, caster, form, order, seen)
        if order.wild:
            return change
        cast = offer(form, caster, settings, project.saved_day(workspace.paths, caster), order)
        words = Writer(WORDING_EMS).blocks(wording(cast.form, grimoire, cast.caster))
        return change.giving(change.value + Told((), {"wording": words}))

    return _play(operation)


def _casting(loaded: project.Project, caster: Caster) -> tuple[Spell, project.Order]:
    """What is cast, and how. A forecast and its cast both come from here."""
    if "spell" in request.args:
        spell, form = _pressed(loaded, caster)
        form = stretched(form, orders.stretch_for(form), spell)
        return form, orders.order_for(form, caster, loaded.grimoire.settings)
    if not isinstance(caster, ArsCaster):
        raise orders.out_of_date()
    return orders.wild_casting(caster, loaded.grimoire)


def _pressed(loaded: project.Project, caster: Caster) -> tuple[Spell, Spell]:
    """A known spell, and the form of it that was asked for."""
    spell, place = spell_with(loaded, request.args["spell"]), request.args.get("place", 0, type=int)
    if errors := [each for each in loaded.about_spells([spell]) if each.severity == "error"]:
        raise M6SpellError(*errors)
    if place not in range(len(forms(spell))):
        raise orders.out_of_date()
    require_known(loaded.grimoire, caster, spell)
    return spell, forms(spell)[place]


@screen.post("/table/pay")
def pay() -> Response:
    def operation(caster: Caster, seen: str) -> project.Change[Told]:
        if not isinstance(caster, Monstrous6Caster):
            raise orders.out_of_date()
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
