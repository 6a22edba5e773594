"""Choosing the spells of a handout."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from m6spell.model.caster import Caster
from m6spell.model.diagnostics import M6SpellError, did_you_mean, error, quoted
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.print_options import Selection
from m6spell.model.settings import Settings
from m6spell.model.spell import Listing, Spell
from m6spell.rules.casters import as_own_magic, find_caster, known_spells, obstacle, spell_level

MANY_SPELLS = 600  # above this, a build gives up some speed to save memory
# Each field of Selection that holds names: what one is called, and a spell's own.
NAMES: dict[str, tuple[str, Callable[[Spell], Iterable[str]]]] = {
    "magic": ("kind of magic", lambda spell: (each.name for each in spell.magic)),
    "classes": ("class", lambda spell: (each.name for each in spell.classes)),
    "schools": ("school", lambda spell: [spell.school] if spell.school else []),
    "arts": ("Art", lambda spell: spell.techniques + spell.forms),
    "tags": ("tag", lambda spell: spell.tags),
}


@dataclass(frozen=True)
class Handout:
    """What one printing holds. Links still lead through the whole grimoire."""

    grimoire: Grimoire
    spells: tuple[Spell, ...]  # by level, then name
    caster: Caster | None = None

    @property
    def settings(self) -> Settings:
        return self.grimoire.settings

    @property
    def is_large(self) -> bool:
        return len(self.spells) > MANY_SPELLS


def chosen_caster(settings: Settings) -> Caster | None:
    name = settings.print.selection.caster
    return find_caster(settings, name) if name else None


def select(grimoire: Grimoire, more_names: Iterable[str] = ()) -> Handout:
    """By the selection in the grimoire's print options. Raises M6SpellError if none is left."""
    settings = grimoire.settings
    selection = settings.print.selection
    caster = chosen_caster(settings)
    spells = list(known_spells(grimoire, caster) if caster else grimoire.spells)
    spells = [as_own_magic(spell, caster) for spell in spells]
    if named := {_named(grimoire, name).id for name in (*selection.spells, *more_names)}:
        spells = [spell for spell in spells if spell.id in named]
    elif caster and caster.spells is None:
        spells = [spell for spell in spells if not obstacle(spell, caster, settings)]
    for field, (kind, names_of) in NAMES.items():
        if wanted := getattr(selection, field):
            known = {name for spell in (*grimoire.spells, *spells) for name in names_of(spell)}
            _refuse_unknown(wanted, known, kind)
            spells = [
                spell for spell in spells if any(_is_in(name, wanted) for name in names_of(spell))
            ]

    def levels(spell: Spell) -> list[int]:
        return _listed_levels(spell, selection) or [spell_level(spell, caster, settings)]

    if selection.levels:
        spells = [spell for spell in spells if set(levels(spell)) & set(selection.levels)]
    if not spells:
        only = f"; only the spells that {caster.name} can cast count" if caster else ""
        hint = f"loosen the flags, or the selection under [print] in m6spell.toml{only}"
        none = error("no-spells", "no spell matches the selection", hint=hint)
        raise M6SpellError(none.in_the_app(f"loosen the choices{only}"))
    spells.sort(key=lambda spell: (spell_level(spell, caster, settings), spell.id))
    return Handout(grimoire, tuple(spells), caster)


def _named(grimoire: Grimoire, name: str) -> Spell:
    """A tier's or a reversed form's name stands for its spell."""
    return (not grimoire.matching(name) and grimoire.linked(name, None)) or grimoire.find(name)


def _is_in(name: str, wanted: Iterable[str]) -> bool:
    """ "Evocation (fire)" is of the school evocation too."""
    keys = {name_key(name), name_key(name.partition("(")[0].partition("[")[0])}
    return any(name_key(each) in keys for each in wanted)


def _refuse_unknown(wanted: Iterable[str], known: set[str], kind: str) -> None:
    for name in wanted:
        if not any(_is_in(each, [name]) for each in known):
            choices = sorted(known)
            hint = did_you_mean(name, choices) or (
                f"choose from {', '.join(choices[:20])}" if choices else None
            )
            raise M6SpellError(
                error("no-spells", f"no spell has the {kind} {quoted(name)}", hint=hint)
            )


def _listed_levels(spell: Spell, selection: Selection) -> list[int]:
    """With a class or a kind of magic chosen, "level 3" means level 3 for them."""

    def chosen(listings: tuple[Listing, ...], wanted: tuple[str, ...]) -> list[int]:
        return [each.level for each in listings if _is_in(each.name, wanted)]

    return chosen(spell.classes, selection.classes) or chosen(spell.magic, selection.magic)
