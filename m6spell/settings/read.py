"""Reading m6spell.toml, with every wrong value in one run."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from m6spell.language.mistake import Mistake
from m6spell.model import limits
from m6spell.model.book_options import BookOptions
from m6spell.model.diagnostics import Diagnostic, Outcome, closest, error, quoted
from m6spell.model.dice import D6_SIDES
from m6spell.model.print_options import PrintOptions
from m6spell.model.settings import (
    ABILITIES,
    DEFAULT_DICE,
    DEFAULT_MAGIC,
    ArsRules,
    ConvertSettings,
    Monstrous6Rules,
    Settings,
    System,
)
from m6spell.model.source import Source
from m6spell.rules.casters import spelled
from m6spell.settings import values
from m6spell.settings.book_options import BOOK
from m6spell.settings.casters import CASTER_KEYS, read_casters
from m6spell.settings.print_options import PRINT_KEYS, with_print_option
from m6spell.settings.table_walk import Readers, Walk
from m6spell.settings.toml_reader import Table, read_tree

MOST_KINDS = 100
TOP: Readers = {
    **dict.fromkeys(("title", "subtitle", "author"), values.text),
    "system": values.one_of(get_args(System), "a system"),
}
SECTIONS = ("magic", "convert", "monstrous6", "ars", "print", "book", "casters")
CONVERT: Readers = {
    "advantage": values.number_from(1),
    "modifiers": values.one_of(("kept", "scaled"), "a way to treat modifiers"),
}
CONVERT_TABLES = {
    "dice": 'dice = { d4 = "d6-1" }',
    "abilities": 'abilities = { Intelligence = "Knowledge" }',
    "classes": 'classes = { witch = "Arcane" }',
    "wording": 'wording = { "Armor Class" = "Defense" }',
}
MONSTROUS6: Readers = {"minimum_roll": values.number_from(0), "caster_level": values.caster_level}
ARS: Readers = {
    "wild": values.number_from(0),
    "ley_die": values.cortex_die,
    "wounds": values.wounds,
}
HOMES = {
    **dict.fromkeys(BOOK, "under [book]"),
    **dict.fromkeys(PRINT_KEYS, "under [print]"),
    **dict.fromkeys(CASTER_KEYS, "under a caster's heading, such as [casters.mira]"),
    **dict.fromkeys((*CONVERT, *CONVERT_TABLES), "under [convert]"),
    **dict.fromkeys(MONSTROUS6, "under [monstrous6]"),
    **dict.fromkeys(ARS, "under [ars]"),
    **dict.fromkeys(TOP, "to the top of the file, above every [heading]"),
}


def read_settings(source: Source) -> Outcome[Settings]:
    """A setting that has a mistake keeps its default."""
    tree = read_tree(source)
    walk = Walk(HOMES, list(tree.diagnostics))

    def section(name: str) -> Table:
        return walk.table(tree.value.get(name), f"the heading [{name}], with its settings below")

    magic = _magic(walk, section("magic"))
    casters = read_casters(walk, tree.value.get("casters"), magic)
    settings = Settings(
        magic=magic,
        convert=_convert(walk, section("convert"), magic),
        monstrous6=Monstrous6Rules(**walk.fields(section("monstrous6"), MONSTROUS6)),
        ars=ArsRules(**walk.fields(section("ars"), ARS)),
        print=_print_options(walk, section("print")),
        book=BookOptions(**walk.fields(section("book"), BOOK)),
        casters=casters,
        **walk.fields(tree.value, TOP, also=SECTIONS),
    )
    return Outcome(settings, tuple(sorted(walk.diagnostics, key=_place)))


def _place(diagnostic: Diagnostic) -> tuple[int, int]:
    return (diagnostic.span.line, diagnostic.span.column) if diagnostic.span else (0, 0)


def _magic(walk: Walk, table: Table) -> dict[str, str]:
    for key in TOP.keys() & table.keys():
        walk.unknown(table[key], ())
    kinds = {key: entry for key, entry in table.items() if key not in TOP}
    magic = dict(DEFAULT_MAGIC)
    if len(kinds) > MOST_KINDS:
        message = f"this is over the limit of {MOST_KINDS} kinds of magic"
        walk.diagnostics.append(error("too-large", message, [*kinds.values()][MOST_KINDS].key.span))
        return magic
    for kind, attribute in walk.named(kinds, values.text, values.text).items():
        # One spelling for each attribute, so that its kinds of magic are seen to share it.
        magic[spelled(kind, magic) or kind] = spelled(attribute, magic.values()) or attribute
    return magic


def _convert(walk: Walk, table: Table, magic: Mapping[str, str]) -> ConvertSettings:
    dice, abilities, classes, wording = (
        walk.table(table.get(key), example) for key, example in CONVERT_TABLES.items()
    )
    kind = values.one_of(magic, "a kind of magic")
    return ConvertSettings(
        dice=DEFAULT_DICE | walk.named(dice, _sides, values.replacement_dice),
        abilities=walk.named(abilities, _ability, values.text),
        classes=walk.named(classes, lambda name: values.text(name).lower(), kind),
        wording=walk.named(wording, values.text, values.text),
        **walk.fields(table, CONVERT, also=CONVERT_TABLES),
    )


def _ability(key: str) -> str:
    """Games have abilities of their own, so only a near miss of a usual one is refused."""
    name = values.text(key)
    meant = closest(name, ABILITIES, values.NEAR_MISS)
    if meant and not spelled(name, [meant]):
        raise Mistake(f"{quoted(name)} is not an ability", f"did you mean {meant}?")
    return meant or name


def _sides(key: str) -> int:
    die = re.fullmatch(r"1?[dD]([0-9]{1,4})", key)
    if not die or not 2 <= int(die[1]) <= limits.DIE_SIDES:
        raise Mistake(f"{quoted(key)} is not a die", 'name one die, as in d4 = "d6-1"')
    if int(die[1]) in D6_SIDES:
        raise Mistake(f"{key} is never replaced, since six-sided dice roll it", "delete this")
    return int(die[1])


def _print_options(walk: Walk, table: Table) -> PrintOptions:
    options = PrintOptions()
    for key, entry in table.items():
        if key not in PRINT_KEYS:
            walk.unknown(entry, PRINT_KEYS)
        elif key == "colors" and isinstance(entry.content, dict):
            for color in entry.content.values():  # one by one, to show which is wrong
                with walk.noting(color.span):
                    one = with_print_option(options, key, {color.key.text: color.plain()})
                    options = replace(options, colors={**options.colors, **one.colors})
        else:
            with walk.noting(entry.span):
                options = with_print_option(options, key, entry.plain())
    return options
