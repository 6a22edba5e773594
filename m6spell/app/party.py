"""The Party screen: casters, their spells and the house rules, each saved as it is changed."""

import json
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from m6spell import project
from m6spell.app.answers import Page, done, spell_with, undoable
from m6spell.app.notices import Notice
from m6spell.app.workspace import workspace
from m6spell.model.arts import FORMS, TECHNIQUES, art_named
from m6spell.model.caster import Caster, Monstrous6Caster
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.project.caster_changes import of_a_form
from m6spell.project.editing import is_sample
from m6spell.rules import ars, casters
from m6spell.rules.starting_spells import excess_spells
from m6spell.settings.read import read_settings
from m6spell.settings.toml_editor import setting

SPELLS_A_PAGE = 60
KINDS_OF_MAGIC = {
    "Arcane": "as a wizard casts",
    "Divine": "as a cleric or druid casts",
    "Holiday": "drawn from feasts and festivals",
}
screen = Blueprint("party", __name__)


@dataclass(frozen=True, slots=True)
class Limit:
    """How many spells a starting caster has, and may have."""

    known: int
    allowed: int
    is_passed: bool


@screen.get("/party")
def page() -> str:
    shelf = workspace.shelf
    grimoire = shelf.project.grimoire
    settings, asked = grimoire.settings, request.args
    file = shelf.project.settings_file
    text = project.text_of(file) or ""
    shared: dict[str, Any] = {
        "shelf": shelf,
        "settings": settings,
        "defaults": Settings(),
        "kinds_of_magic": KINDS_OF_MAGIC,
        "setting": lambda keys: setting(text, keys),
        "dice": {each: each for each in map(ars.step_text, ars.STEPS)},
        "mistakes": read_settings(Source(str(file), text)).diagnostics,
    }
    if "rules" in asked:
        return render_template("house_rules.html", **shared)
    if "new" in asked or not (caster := workspace.caster_shown(asked.get("caster"))):
        return render_template("new_caster.html", **shared)
    known = casters.known_spells(grimoire, caster) if caster.spells else ()
    ids = {spell.id for spell in known}
    rows = [row for row in shelf.matching(asked) if "known" not in asked or row.spell.id in ids]
    own_class = (caster.class_name or "").casefold()
    has_list = own_class in shelf.filters.get("class", ("", {}))[1]
    own_lists = {own_class, *map(str.casefold, settings.magic)}  # "divine" is any such caster
    # A book may name only its rarer classes, and leave the usual one's spells unmarked.
    has_names = has_list or any(not row.spell.classes for row in rows)

    def is_foreign(spell: Spell) -> bool:
        listed = [each.name.casefold() for each in spell.classes]
        return bool(own_class and listed and has_names) and not own_lists.intersection(listed)

    def lack(spell: Spell) -> str | None:
        is_unable = casters.obstacle(spell, caster, settings)
        return casters.lacked(spell, caster, settings) if is_unable else None

    if not asked.get("q"):
        by_class = asked.get("class") or caster.class_name
        rows.sort(
            key=lambda row: (bool(lack(row.spell)), is_foreign(row.spell), row.level_for(by_class))
        )
    written = setting(text, ["casters", caster.name, "skills"])
    return render_template(
        "caster.html",
        caster=caster,
        is_sample=is_sample(caster),
        known=known,
        ids=ids,
        found=Page.of(rows, SPELLS_A_PAGE),
        lack=lack,
        class_first=has_list and not (asked.get("q") or asked.get("class")),
        limit=_limit(caster, known, settings),
        is_foreign=is_foreign,
        # They are mended on this screen, so they need no way into the settings file.
        warnings=list(map(of_a_form, shelf.project.about_caster(caster))),
        dead_names=[name for name in caster.spells or () if not grimoire.matching(name)],
        arts={"Techniques": TECHNIQUES, "Forms": FORMS},
        art_keys={art_named(key): key for key in written} if isinstance(written, dict) else {},
        attributes=dict.fromkeys((*ars.DRAIN_ATTRIBUTES.values(), *ars.LIFE_ATTRIBUTES)),
        **shared,
    )


def _limit(caster: Caster, known: tuple[Spell, ...], settings: Settings) -> Limit | None:
    if not (isinstance(caster, Monstrous6Caster) and caster.starting):
        return None
    ways = (way for spell in known for way in casters.aptitudes(spell, caster, settings))
    used = {way.attribute_name for way in ways} or set(settings.magic.values())
    allowed = sum(casters.look_up(name, caster.attributes) or 0 for name in used)
    return Limit(len(known), allowed, bool(excess_spells(known, caster, settings)))


@screen.post("/party/setting")
def change_setting() -> Response:
    """`was` is what the page showed. `value` is empty to leave the setting out."""
    keys, was, value = (json.loads(request.form[name]) for name in ("keys", "was", "value"))
    values, shown = {tuple(keys): value}, {tuple(keys): was}
    words = f"changing {keys[-1]}"
    change = workspace.change(lambda now: project.set_settings(now, values, words, was=shown))
    return done(undoable("Saved.", change) if change.notices else Notice("Saved."))


@screen.post("/party/add")
def add_caster() -> Response:
    name, kind = _name(), request.form["kind"]
    change = workspace.change(lambda now: project.add_caster(now, name, kind))
    words = f"{name} has example numbers. Put in their own: the odds depend on them."
    return done(Notice(words, change.notices), url_for("party.page", caster=name))


@screen.post("/party/rename")
def rename_caster() -> Response:
    old, new = request.args["caster"], _name()
    if old == new:
        return done(Notice("Type the new name first."))
    change = workspace.change(lambda now: project.rename_caster(now, old, new))
    return done(undoable(f"Renamed {old} to {new}.", change), url_for("party.page", caster=new))


def _name() -> str:
    return " ".join(request.form["name"].split())


@screen.post("/party/remove")
def remove_caster() -> Response:
    name = request.args["caster"]
    change = workspace.change(lambda now: project.remove_caster(now, name))
    return done(undoable(f"Removed {name}.", change), url_for("party.page"))


@screen.post("/party/magic")
def add_magic() -> Response:
    kind, attribute = request.form["kind"].strip(), request.form["attribute"].strip()
    change = workspace.change(
        lambda now: project.set_settings(now, {("magic", kind): attribute}, f"adding {kind} magic")
    )
    return done(undoable(f"Added {kind} magic.", change), url_for("party.page", rules=1))


@screen.post("/party/spells")
def tick() -> Response:
    name, spell_id, is_on = request.args["caster"], request.args["spell"], "on" in request.form
    change = workspace.change(
        lambda now: project.set_known(now, name, [spell_with(now, spell_id)], is_on)
    )
    return done(undoable("Changed the list.", change) if change.notices else None)


@screen.post("/party/all-spells")
def tick_all() -> Response:
    """All that the filters let through."""
    name, is_on = request.form["caster"], "on" in request.args
    spells = [row.spell for row in workspace.shelf.matching(request.form)]
    if is_on and "known" in request.form:  # those shown are ticked already
        spells = []
    change = workspace.change(lambda now: project.set_known(now, name, spells, is_on))
    return done(undoable("Changed the list.", change))


@screen.post("/party/forget")
def forget() -> Response:
    name, entry = request.args["caster"], request.args["entry"]
    change = workspace.change(lambda now: project.forget_listed(now, name, entry))
    return done(undoable(f"Took {entry} off the list.", change))


@screen.post("/party/give")
def give() -> Response:
    """A caster with no list has every spell already."""
    caster = casters.find_caster(workspace.settings, request.args["caster"])
    spell = spell_with(workspace.project, request.args["spell"])
    if caster.spells is not None:
        workspace.change(lambda now: project.set_known(now, caster.name, [spell], True))
    notice = Notice(f"{caster.name} has {spell.name}.")
    return done(notice, url_for("party.page", caster=caster.name, q=spell.name))
