"""Invented spells, taken through the whole pipeline: read, converted, written and parsed again."""

import json

from m6spell.convert.pipeline import convert_sources
from m6spell.language.effects import write_effect
from m6spell.language.parse import parse_source
from m6spell.model.settings import ConvertSettings, Settings
from m6spell.model.source import Source
from m6spell.model.templates import filled


def block(text="It glows.", *, name="Wisp", game="5e", level=2, classes=(), **fields):
    """A record as a JSON file holds it, and its game."""
    listed = ", ".join(" ".join(map(str, each)) for each in classes)
    record = {"name": name, "level": level, "classes": listed, **fields, "description": text}
    return record, game


def conversion_of(*blocks, settings=None, keep_dice=True, **options):
    source = Source("marsh.json", json.dumps({"spells": [record for record, _ in blocks]}))
    outcome = convert_sources([source], settings, game=blocks[0][1], keep_dice=keep_dice, **options)
    assert outcome.diagnostics == (), outcome.diagnostics
    return outcome.value


def spells_of(*blocks, **options):
    """With the source's dice, unless `keep_dice` is false."""
    parsed = parse_source(Source("marsh.spell", conversion_of(*blocks, **options).text))
    assert parsed.ok, parsed.diagnostics
    return [each.spell for each in parsed.value]


def spell_of(text="It glows.", *, settings=None, keep_dice=True, **more):
    (spell,) = spells_of(block(text, **more), settings=settings, keep_dice=keep_dice)
    return spell


def effects_of(spell):
    return [f"{each.name}: {write_effect(each, spell.level)}" for each in spell.effects]


def remapped(text="It glows.", settings=None, keep_dice=False, **more):
    settings = Settings(convert=settings or ConvertSettings())
    return spell_of(text, settings=settings, keep_dice=keep_dice, **more)


def outcome(text, **options):
    """The text as it prints and its reviews, having checked that converting it again keeps it."""
    spell = remapped(text, **options)
    printed = filled(spell).text
    assert filled(remapped(printed, **options)).text == printed
    return printed, spell.review


def assert_kept(text, *words):
    """The text stays, and one review line holds all the words."""
    new, reviews = outcome(text)
    assert new == text
    assert any(all(word in line for word in words) for line in reviews), reviews


def table(heading, *rows):
    """A pipe table from rows such as "1-2 | rain"."""
    rule = " | ".join("---" for _ in heading.split("|"))
    return "\n".join(f"| {row} |" for row in (heading, rule, *rows))
