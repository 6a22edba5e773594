"""The Party screen: casters, their spells and the house rules, each saved as it is changed."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from m6spell.app.answers import Page, done
from m6spell.app.workspace import Notice, workspace
from m6spell.model.arts import FORMS, TECHNIQUES, art_named
from m6spell.model.caster import Caster, Monstrous6Caster
from m6spell.model.diagnostics import Diagnostic, M6SpellError, error, quoted
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.project.editing import is_sample
from m6spell.project.passages import text_of
from m6spell.rules import ars, casters
from m6spell.rules.starting_spells import excess_spells
from m6spell.settings.read import read_settings
from m6spell.settings.toml_editor import setting, with_setting

SPELLS_A_PAGE = 60
ATTRIBUTE, SKILL, DIE = 3, 2, "d6"  # a new caster's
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
    text = text_of(workspace.settings_file) or ""
    shared: dict[str, Any] = {
        "settings": settings,
        "kinds_of_magic": KINDS_OF_MAGIC,
        "setting": lambda keys: setting(text, keys),
        "dice": {each: each for each in map(ars.step_text, ars.STEPS)},
        "mistakes": read_settings(Source(str(workspace.settings_file), text)).diagnostics,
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
        shelf=shelf,
        is_sample=is_sample(caster),
        known=known,
        ids=ids,
        found=Page.of(rows, SPELLS_A_PAGE),
        lack=lack,
        class_first=has_list and not (asked.get("q") or asked.get("class")),
        limit=_limit(caster, known, settings),
        is_foreign=is_foreign,
        # They are mended on this screen, so they need no way into the settings file.
        warnings=list(map(_of_a_form, shelf.project.about_caster(caster))),
        arts={"Techniques": TECHNIQUES, "Forms": FORMS},
        art_keys={art_named(key): key for key in written} if isinstance(written, dict) else {},
        drain=ars.DRAIN_ATTRIBUTES,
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

    def edited(text: str) -> str:
        if (now := setting(text, keys)) not in (was, value):
            shown = "nothing" if now is None else quoted(str(now))
            message = f"{keys[-1]} was changed elsewhere, to {shown}, so yours was not saved"
            raise M6SpellError(
                error("file-changed", message, hint="enter it again to replace that")
            )
        return with_setting(text, keys, value)

    change_settings(edited, f"changing {keys[-1]}")
    return done()


@screen.post("/party/add")
def add_caster() -> Response:
    name, kind = " ".join(request.form["name"].split()), request.form["kind"]
    settings = workspace.settings
    if not name or casters.spelled(name, settings.casters):
        raise M6SpellError(error("bad-value", "a caster needs a name that no other has"))
    system, _, choice = kind.partition(":")
    if system == "ars":
        drain = ars.DRAIN_ATTRIBUTES["cleric" if choice == "cleric" else "mage"]
        skills = dict.fromkeys(ars.GENERAL_SKILLS.values(), DIE)
        values: dict[str, object] = {"role": choice, "attributes": {drain: DIE}, "skills": skills}
    else:
        values = {"attributes": {settings.magic[choice]: ATTRIBUTE}, "skills": {choice: SKILL}}
    set_values(["casters", name], values, f"adding {name}")
    notice = Notice(f"{name} has example numbers. Put in their own: the odds depend on them.")
    return done(notice, url_for("party.page", caster=name))


@screen.post("/party/remove")
def remove_caster() -> Response:
    name = casters.find_caster(workspace.settings, request.args["caster"]).name
    set_values(["casters"], {name: None}, f"removing {name}")
    return done(Notice(f"Removed {name}.", can_undo=True), url_for("party.page"))


@screen.post("/party/magic")
def add_magic() -> Response:
    kind, attribute = request.form["kind"].strip(), request.form["attribute"].strip()
    set_values(["magic"], {kind: attribute}, f"adding {kind} magic")
    return done(Notice(f"Added {kind} magic.", can_undo=True), url_for("party.page", rules=1))


@screen.post("/party/spells")
def tick() -> Response:
    """One spell, or all that the filters let through. An empty list is left out."""
    shelf, asked = workspace.shelf, request.args
    grimoire = shelf.project.grimoire
    caster = casters.find_caster(grimoire.settings, asked["caster"])
    if "spell" in asked:
        spells = [grimoire.find(asked["spell"])]
    else:
        spells = [row.spell for row in shelf.matching(asked)]
    keys = ["casters", caster.name, "spells"]

    def edited(text: str) -> str:
        written = setting(text, keys) or []
        names = list(map(str, written if isinstance(written, list) else [written]))
        return with_setting(
            text, keys, _ticked(names, spells, grimoire, "on" in request.form) or None
        )

    change_settings(edited, f"changing {caster.name}'s spells")
    return done(None if "spell" in asked else Notice("Changed the list.", can_undo=True))


@screen.post("/party/give")
def give() -> Response:
    """A caster with no list has every spell already."""
    caster = casters.find_caster(workspace.settings, request.args["caster"])
    spell = workspace.project.grimoire.find(request.args["spell"])
    if caster.spells is not None:
        tick()
    notice = Notice(f"{caster.name} has {spell.name}.")
    return done(notice, url_for("party.page", caster=caster.name, q=spell.name))


def _ticked(names: list[str], spells: list[Spell], grimoire: Grimoire, is_on: bool) -> list[str]:
    """A spell goes by its id only where another shares its name."""

    def name_of(spell: Spell) -> str:
        return spell.name if len(grimoire.matching(spell.name)) == 1 else spell.id

    changed = {spell.id: spell for spell in spells}
    kept: list[str] = []
    for name in names:
        meant = grimoire.matching(name)
        if is_on:
            kept.append(name)
            for spell in meant:
                changed.pop(spell.id, None)
        elif any(spell.id in changed for spell in meant):
            kept += (name_of(spell) for spell in meant if spell.id not in changed)
        else:
            kept.append(name)
    return kept + [name_of(spell) for spell in changed.values() if is_on]


def set_values(keys: list[str], values: Mapping[str, object], words: str) -> None:
    def edited(text: str) -> str:
        for key, value in values.items():
            text = with_setting(text, [*keys, key], value)
        return text

    change_settings(edited, words)


def change_settings(edited: Callable[[str], str], words: str) -> None:
    """Only sound settings are changed, and only into sound ones."""
    file = workspace.settings_file

    def checked(text: str) -> str:
        if not (before := read_settings(Source(str(file), text))).ok:
            raise M6SpellError(*before.diagnostics)
        text = edited(text)
        if not (after := read_settings(Source(str(file), text))).ok:
            raise M6SpellError(*map(_of_a_form, after.diagnostics))
        return text

    workspace.edit(file, checked, words)


def _of_a_form(problem: Diagnostic) -> Diagnostic:
    """A form has no lines, and no quotes."""
    hint = problem.hint and problem.hint.removesuffix(", with no quotes")
    return replace(problem, span=None, hint=hint)
